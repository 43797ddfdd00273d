"""The check that names and other protected text are unchanged."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters, digits

from mkdocs_ko_translate.checks.fault import Fault, doubt, fail
from mkdocs_ko_translate.checks.pair import Pair, squeeze
from mkdocs_ko_translate.checks.protection import PROTECTIONS
from mkdocs_ko_translate.checks.quantities import english_quantities, korean_quantities
from mkdocs_ko_translate.glossary.everyday import class_of

# Abbreviations that Korean keeps or spells out, as the writer likes.
_SPELLED_OUT = {
    "AI": "인공 ?지능",
    "CEO": "대표|최고 ?경영",
    "CTO": "최고 ?기술",
    "DB": "데이터베이스",
    "EUR": "유로",
    "FAQ": "자주",
    "H1": "상반기",
    "H2": "하반기",
    "HR": "인사",
    "ID": "아이디|식별자",
    "IO": "입출력",
    "KRW": "원",
    "ML": "머신 ?러닝|기계 ?학습",
    "OS": "운영 ?체제",
    "PC": "컴퓨터",
    "PR": "풀 ?리퀘스트",
    "QA": "품질|질의",
    "TV": "텔레비전|티비",
    "UI": "인터페이스|화면",
    "USD": "달러",
    "UX": "사용자 경험",
    "VM": "가상 ?머신",
} | dict.fromkeys("CET EDT EST GMT JST KST PDT PST UTC".split(), "표준시|세계시|[부양국본럽] ?시간")
_LETTERS = frozenset(ascii_letters)
_LETTERS_AND_DIGITS = frozenset(ascii_letters + digits)
_RUN_IN = re.compile(
    "(?:of|the|and|for|with|from|by)[A-Z].*|.*[a-z]{3}(?:We|Our|The|This|These|In|It|As|To|For)"
)
_LITERAL_COLUMN = re.compile(
    "(?:parameter|param|argument|option|key|field|flag|property|attribute|setting|default)s?"
    "(?: name| value)?",
    re.IGNORECASE,
)


def check_protected(pair: Pair) -> Iterator[Fault]:
    if pair.is_unchanged or not (pair.source.protected or pair.segment.cell):
        return
    if pair.has_hangul and is_literal_cell(pair):
        yield doubt(
            "{subject!r} may be a literal name or value, which must stay as it is", pair.source.view
        )
    wanted = Counter((span.name, span.text) for span in pair.source.protected)
    for (name, text), count in wanted.items():
        if PROTECTIONS[name].hidden:
            is_kept = pair.target.count(text) >= count
        elif name == "units":
            is_kept = squeeze(pair.target).count(squeeze(text)) >= count or _has_amount(pair, text)
        else:
            # Korean need not repeat a subject, and may count 150M in its own way.
            is_kept = _has_word(pair, text) or (text[0].isdigit() and _has_amount(pair, text))
        if not is_kept:
            yield from _loss(pair, text)


def is_literal_cell(pair: Pair) -> bool:
    """Say whether this is one lower-case word under a header such as Parameter or Default."""
    cell = pair.segment.cell
    if not (cell and cell.header and re.fullmatch("[a-z]+", pair.source.view)):
        return False
    return bool(_LITERAL_COLUMN.fullmatch(cell.header.readable(cell.header.text)))


def _loss(pair: Pair, text: str) -> Iterator[Fault]:
    if text in _SPELLED_OUT and re.search(_SPELLED_OUT[text], pair.target):
        return
    if text in pair.source.guesses and not _is_half_translated(text, pair.target):
        is_title_case = not re.search(r"(?<!\S)[a-z]{4}", pair.source.prose)
        if not (is_title_case and text.istitle()):
            yield doubt("{subject!r} may be a name, which must stay as it is", text)
    elif text in _SPELLED_OUT or _may_be_prose(text) or _may_be_run_in(text, pair):
        yield doubt("{subject!r} may be a name, which must stay as it is", text)
    else:
        yield fail("{subject!r} must stay exactly as it is", text)


def _is_half_translated(name: str, korean: str) -> bool:
    pieces = "|".join(map(re.escape, name.split("-")))
    return bool(re.search(rf"[가-힣]-(?:{pieces})(?![A-Za-z])|(?:{pieces})-[가-힣]", korean))


def _may_be_prose(word: str) -> bool:
    """Two capitals often have usual Korean, and an everyday word such as DELETE may be shouted."""
    if not (word.isalpha() and word.isupper()):
        return False
    if len(word) < 4:
        return len(word) == 2
    forms = (word.lower(), word.lower().removeprefix("un"))
    return any(class_of(form) in ("plain", "general") for form in forms)


def _may_be_run_in(word: str, pair: Pair) -> bool:
    """Text from a PDF runs a footnote's number or another word in: works2, ofLM, SetupWe."""
    if _RUN_IN.fullmatch(word):
        return True
    if noted := re.fullmatch("(_?)([a-z]{3,})\\1([0-9]{1,2})", word):
        return noted[3] in pair.target and noted[2] not in pair.target
    parts = re.fullmatch("[A-Z][a-z]{7,}([A-Z][A-Za-z0-9]*)", word)
    return bool(parts and (parts[1] in pair.target or word in pair.source.view.split()[:3]))


def _has_amount(pair: Pair, text: str) -> bool:
    """`100 ms` may be 100밀리초, and `150M` 1억 5천만."""
    return any(
        (ours.unit or re.fullmatch(r"[\d.]+[BMT]", text))
        and (ours.unit, ours.values) == (theirs.unit, theirs.values)
        for ours in english_quantities(text)
        for theirs in korean_quantities(pair.target)
    )


def _has_word(pair: Pair, word: str) -> bool:
    """Do not take `T5` in `T50` for the word, unless the English runs it into another too."""
    if _stands_apart(word, pair.target):
        return True
    # Korean has no plural, and `base64` is as good as `Base64`.
    stem = word[:-1] if re.search("[a-z]{2}s$", word) and word.isalnum() else word
    may_change_case = word[1:] == word[1:].lower() and "_" not in word
    # Markup may lie inside the word, or be all that parts it from the next.
    for view in (pair.target, pair.korean_view):
        text = re.sub("[\u2010\u2011]", "-", view)
        if _stands_apart(stem, text) or (
            may_change_case and _stands_apart(stem.lower(), text.lower())
        ):
            return True
    return word in pair.target and not _stands_apart(word, pair.source.view)


def _stands_apart(word: str, text: str) -> bool:
    return any(
        before[-1:] not in _LETTERS and after.removeprefix("s")[:1] not in _LETTERS_AND_DIGITS
        for before, after in pairwise(text.split(word))
    )
