"""The checks. To add one, write a function and give it a line in `CHECKS`.

A check yields one message for each fault that it finds. The messages are read by people and by
the model that is asked to repair the fault.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from mkdocs_ko_translate.checks.numbers import compare_numbers
from mkdocs_ko_translate.checks.protection import PROTECTIONS
from mkdocs_ko_translate.checks.sentences import count_stops, english_sentences
from mkdocs_ko_translate.checks.source import WORD, Source
from mkdocs_ko_translate.glossary.matching import pattern_for
from mkdocs_ko_translate.korean.particles import UNDECIDED
from mkdocs_ko_translate.korean.register import Style, endings_outside
from mkdocs_ko_translate.segment import EDGE, TAG, Segment, nesting, plain

Severity = Literal["error", "warning", "off"]


@dataclass
class Pair:
    """An English segment and a Korean that is offered for it."""

    segment: Segment
    source: Source
    korean: str
    """As tagged text."""
    target: str
    """The plain view of the Korean, without the edges of paired slots."""
    style: Style

    @cached_property
    def length_ratio(self) -> tuple[int, float]:
        """Give the English prose's letters, and how many syllables the Korean spends on each."""
        letters = sum(map(len, WORD.findall(self.source.prose)))
        kept = sum(len(word) for word in WORD.findall(self.target) if word in self.source.prose)
        return letters, (len(HANGUL.findall(self.target)) + kept * 0.45) / max(letters, 1)


class Check(NamedTuple):
    run: Callable[[Pair], Iterator[str]]
    severity: Severity
    about: str
    fix: str


HANGUL = re.compile("[가-힣]")


def check_slots(pair: Pair) -> Iterator[str]:
    expected, tags = TAG.findall(pair.segment.text), TAG.findall(pair.korean)
    if not expected and not tags:
        return
    counts = Counter(tags)
    if counts != Counter(expected):
        lost = [tag for tag in expected if not counts[tag]]
        yield from (
            f"{tag} is missing" for tag in lost if tag[1] != "/" or tag.replace("/", "") not in lost
        )
        yield from (f"{tag} is repeated" for tag in expected if counts[tag] > 1)
        if counts.keys() - expected:
            yield "it has a link, code or markup that the English lacks"
        return
    around: list[str] = []
    for tag in tags:
        if tag[1] == "/":
            if not around or around.pop() != tag.replace("/", ""):
                yield f"{tag} closes out of order"
                return
        elif tag[1] == "b":
            around.append(tag)
    yield from (f"{tag} wraps nothing" for tag in re.findall(r"(<b\d+>)\s*</b", pair.korean))


def check_structure(pair: Pair) -> Iterator[str]:
    if len(pair.segment.slots) < 2 or any(check_slots(pair)):
        return
    for tag in _nested_links(pair.segment, pair.korean) - _nested_links(pair.segment):
        yield f"{tag} is a link inside another link"
    unpaired = [
        tag
        for tag in TAG.findall(pair.segment.text)
        if tag[1] == "x"
        and re.fullmatch(r"</?(?!img|br)\w[^<>]*(?<!/)>", pair.segment.slot(tag).opener)
    ]
    if any(pair.segment.slot(tag).opener.startswith("</") for tag in unpaired):
        order = [tag for tag in TAG.findall(pair.korean) if tag in unpaired]
        if order != unpaired:
            yield f"{' '.join(unpaired)} must stay in this order"


def _nested_links(segment: Segment, text: str | None = None) -> set[str]:
    nested, depth = set(), 0
    for tag in TAG.findall(text or segment.text):
        if segment.slot(tag).is_link:
            if depth and tag[1] != "/":
                nested.add(tag)
            depth += nesting(tag)
    return nested


_MARKUP = re.compile(
    r"<[A-Za-z/!?][A-Za-z0-9]*|javascript:|\]\(|\{[:{%]|\{ ?[.#]|-8<-|(?:^|\s)#{1,6} |\*\*|`"
    r"|\\[(\[]|\*[^\s*]+\*|https?://[A-Za-z0-9.-]*[A-Za-z0-9]"
)


def check_markup(pair: Pair) -> Iterator[str]:
    if found := _MARKUP.findall(pair.target):
        english = pair.source.view.replace(EDGE, "")
        for markup in dict.fromkeys(text.strip() for text in found):
            has_own = "*" in english if "*" in markup else markup in english
            if not has_own and not (markup == "](" and "]" in english):
                yield f"{markup!r} is markup that the English lacks"


def check_kept_terms(pair: Pair) -> Iterator[str]:
    kept = Counter(m.term for m in pair.source.mentions if not m.term.korean)
    for term, count in kept.items():
        found = len(pattern_for(term.english).findall(pair.target))
        if found + sum(map(pair.target.count, term.accept)) < count:
            yield f"{term.english!r} must stay in English{_each_time(count)}"


def check_protected(pair: Pair) -> Iterator[str]:
    wanted = Counter((span.name, span.text) for span in pair.source.protected)
    for (name, text), count in wanted.items():
        if name == "units":
            found = _squeeze(pair.target).count(_squeeze(text))
        elif PROTECTIONS[name].hidden:
            found = pair.target.count(text)
        else:
            found, count = _has_word(pair, text), 1  # Korean need not repeat a subject
        if found < count:
            yield f"{text!r} must stay exactly as it is{_each_time(count)}"


def _has_word(pair: Pair, word: str) -> bool:
    """Do not take `T5` in `T50` for the word, unless the English runs it into another too."""

    def stands_apart(text: str) -> bool:
        return any(
            not re.match("[A-Za-z]", before[-1:]) and not re.match("[A-Za-rt-z0-9]", after)
            for before, after in pairwise(text.split(word))
        )

    if word not in pair.target:
        return False
    # Markup may lie inside the word, or be all that parts it from the next.
    views = (pair.target, plain(pair.korean))
    return any(map(stands_apart, views)) or not stands_apart(pair.source.view)


def check_fixed_terms(pair: Pair) -> Iterator[str]:
    fixed = [mention for mention in pair.source.mentions if mention.term.korean]
    if not fixed:
        return
    # Korean may drop a repeat within a sentence, but each sentence that has the term needs it.
    needed: Counter[object] = Counter()
    end = 0
    for sentence in english_sentences(pair.source.view):
        start, end = end, end + len(sentence)
        needed.update({mention.term for mention in fixed if start <= mention.start < end})
    target = _squeeze(pair.target)
    for term in dict.fromkeys(mention.term for mention in fixed):
        if sum(target.count(_squeeze(form)) for form in {term.korean, *term.accept}) < needed[term]:
            yield f"{term.english!r} must be {term.korean!r}{_each_time(needed[term])}"


def check_avoided_terms(pair: Pair) -> Iterator[str]:
    terms = dict.fromkeys(mention.term for mention in pair.source.mentions)
    for term in (term for term in terms if term.avoid):
        for wrong in term.avoid:
            target = _squeeze(pair.target)
            for right in (form for other in terms for form in (other.korean, *other.accept)):
                if _squeeze(wrong) in _squeeze(right):  # 조정 is not at fault inside 미세 조정
                    target = target.replace(_squeeze(right), "\0")
            if _squeeze(wrong) in target:
                yield f"{wrong!r} must not be used for {term.english!r}"


_NUMBERED_NAME = re.compile(r"(?<![A-Za-z])[A-Za-z]++\d+")


def check_numbers(pair: Pair) -> Iterator[str]:
    missing, added = compare_numbers(pair.source.view, plain(pair.korean))
    yield from (f"the number {number} is missing" for number in missing)
    english = pair.source.view + "".join(slot.text for slot in pair.segment.slots)
    added += [name for name in _NUMBERED_NAME.findall(pair.target) if name not in english]
    required = "".join(mention.term.korean for mention in pair.source.mentions)
    yield from (f"the number {n} is not in the English" for n in added if n not in required)


_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"|“[^“”]*”|'[^']*'|‘[^‘’]*’")
_LATIN_RUN = re.compile(r"[A-Za-z][A-Za-z'’]*+(?:,? [A-Za-z][A-Za-z'’]*+){3,}")
_ORDINARY_WORD = re.compile(
    r"(?:[ts]ions?|ing|ments?|ness|ities|ity|ures?|ed|ly|ance|ence|ages?|ables?|ults?|ples?|view)$"
    r"|^(?:the|an?|of|to|for|in|on|is|are|and|or|with|how|what|why|yes|no|not|hello|welcome|home"
    r"|about|guide|setup|install|start|help|next|name|types?|values?|notes?|title)$"
)


# Such as `linux/mac` or `ast.Name`, but not `Input/Output`.
_CODE_LIKE = re.compile(r"(?<!\S)(?=\S{0,200}?(?:(?<![A-Za-z])[a-z]++|\0)(?:[/=|]\S|\.\w))\S+")


def could_be_a_name(source: Source) -> bool:
    """Say whether the English might rightly stay as it is, like `Starlette` or `Google Cloud`."""
    words = WORD.findall(_CODE_LIKE.sub("", source.prose))
    if len(words) > 1 and not all(word[0].isupper() for word in words) and " " in source.view:
        return False
    is_sentence = len(words) > 1 and source.view.rstrip().endswith((".", "!", "?"))
    is_ordinary = any(_ORDINARY_WORD.search(word.lower()) for word in words)
    return len(words) <= 4 and not is_sentence and not is_ordinary


def check_untranslated(pair: Pair) -> Iterator[str]:
    if not HANGUL.search(pair.target):
        is_unchanged = _squeeze(pair.target) == _squeeze(pair.source.view.replace(EDGE, ""))
        words = set(WORD.findall(pair.source.prose.lower()))
        lost_only_articles = words <= {"the", "an"} and not is_unchanged
        if not (lost_only_articles or (is_unchanged and could_be_a_name(pair.source))):
            yield "it is not in Korean"
        return
    target = pair.target
    for citation in {span.text for span in pair.source.protected if span.name == "citations"}:
        target = target.replace(citation, "\0")  # or its names would pass for part of the clause
    for run in _LATIN_RUN.findall(_ASIDE.sub("\0", target)):
        lower_case = [word for word in run.split() if word.islower()]
        if len(lower_case) >= 4 and run in pair.source.prose.replace(EDGE, ""):
            yield f"{run[:60]!r} was left in English"


def check_omission(pair: Pair) -> Iterator[str]:
    letters, ratio = pair.length_ratio
    if ratio >= 0.6 or not HANGUL.search(pair.target):
        return
    sentences = english_sentences(pair.source.view)
    lacking = len(sentences) - count_stops(pair.target)
    # Long English words have no longer Korean, so letters alone can mislead.
    has_few_words = len(pair.target.split()) < 0.5 * len(pair.source.view.split())
    if lacking > 0 and ratio < (0.47 if len(sentences) < 3 else 0.52):
        yield f"a sentence is missing: the English has {len(sentences)}"
    elif letters >= 40 and ratio < min(0.14 + letters / 700, 0.28) and has_few_words:
        yield "it is too short to say all that the English says"


def check_addition(pair: Pair) -> Iterator[str]:
    letters, ratio = pair.length_ratio
    if ratio <= 0.7:
        return
    extra = count_stops(pair.target) - count_stops(pair.source.view)
    if ratio * letters > (0.7 if extra > 0 else 1.2) * letters + (4 if extra > 0 else 15):
        yield "it says more than the English does"


# What a model says about its task, and the English words that would make it a translation.
_CHATTER = [
    (re.compile(korean, re.IGNORECASE), re.compile(english, re.IGNORECASE))
    for korean, english in (
        (
            "번역|translat",
            "transl|locali|i18n|l10n|internationali|interpret|conver|render|language",
        ),
        # The titles in the request's examples, which a lost model copies.
        ("^캐시 설정$", "cach"),
        ("^더 빠른 시작$", "start|launch|boot"),
        ("죄송|sorry", "sorry|apolog|unfortunat|afraid|regret"),
        ("도와 ?드릴|도움이 되(?:었|셨|길|기를)|hope this", "help|assist|useful|support"),
        ("(?:언어 모델|AI|인공지능)(?:으)?로서|as an ai", r"\bas (?:an?|the)\b"),
        ("^(?:물론입니다|물론이죠|알겠습니다|sure[!,])", "sure|course|certainly|ok|right|underst"),
    )
]


def check_chatter(pair: Pair) -> Iterator[str]:
    for korean, english in _CHATTER:
        if (said := korean.search(pair.target)) and not english.search(pair.source.view):
            yield f"{said[0]!r} is a remark or a refusal, not part of the translation"


def check_repetition(pair: Pair) -> Iterator[str]:
    repeats = _longest_loop(pair.target)
    if repeats > 3 and repeats > _longest_loop(pair.source.view) + 2:
        yield "it repeats itself"


def _longest_loop(text: str) -> int:
    """Count how often the most repeated phrase follows itself."""
    words = text.split()
    stutter = re.search(r"([^\0-\x7f]{1,6})\1{4,}", " ".join(w for w in words if len(w) > 4))
    longest = len(stutter[0]) // len(stutter[1]) if stutter else 1
    if len(set(words)) + 3 > len(words):
        return longest
    for period in range(1, min(len(words) // 3, 30) + 1):
        run = 0
        for word, earlier in zip(words[period:], words, strict=False):
            run = run + 1 if word == earlier else 0
            if run >= 2 * period:
                longest = max(longest, run // period + 1)
    return longest


def check_script(pair: Pair) -> Iterator[str]:
    foreign = [
        letter
        for letter in dict.fromkeys(re.findall(r"[^\x00-\u024f가-힣]", pair.target))
        if letter == "\ufffd" or unicodedata.category(letter) in ("Lo", "Ll", "Lu")
        if letter not in pair.source.view and letter != "ㆍ"
    ]
    if foreign:
        yield f"{''.join(foreign)[:20]!r} is in a script that the English does not use"


def check_register(pair: Pair) -> Iterator[str]:
    if not pair.segment.is_title and (endings := endings_outside(pair.style, pair.target)):
        yield f"the ending {endings[0]!r} is not {pair.style}"


def check_pronoun(pair: Pair) -> Iterator[str]:
    if "당신" in pair.target and "당신" not in pair.source.view:
        yield "'당신' must not be used: leave the subject out"


def check_particles(pair: Pair) -> Iterator[str]:
    yield from (f"{both!r} leaves a particle undecided" for both in UNDECIDED.findall(pair.target))


def _squeeze(text: str) -> str:
    """Korean spacing varies: 미세조정 is 미세 조정."""
    return "".join(text.split())


def _each_time(count: int) -> str:
    return f" ({count} times)" if count > 1 else ""


_RETRANSLATE = "Correct the Korean, or run `ko-translate translate` to redo machine entries."

# Nothing could be published safely without these, so their severity is fixed.
ALWAYS_ERRORS = ("slots", "structure", "markup")

CHECKS: dict[str, Check] = {
    "slots": Check(
        check_slots,
        "error",
        "Each code span, link, formula and piece of markup appears once, well nested.",
        "Copy the code, links and markup of the English exactly, in any order.",
    ),
    "structure": Check(
        check_structure,
        "error",
        "The new order of the markup gives the page the same structure.",
        "Keep links apart from each other, and raw HTML tags in their order.",
    ),
    "markup": Check(
        check_markup,
        "error",
        "No HTML, Markdown, template syntax or URL is added.",
        "Remove the added markup.",
    ),
    "kept-term": Check(
        check_kept_terms,
        "error",
        "Terms under `keep` stay in English, each time.",
        "Write the term in English, or add the rendering under `accept`.",
    ),
    "protected": Check(
        check_protected,
        "error",
        "Names, identifiers, citations and other protected text are unchanged.",
        "Copy the text exactly, or give it a rendering under `translate`.",
    ),
    "fixed-term": Check(
        check_fixed_terms,
        "error",
        "Terms under `translate` have their Korean.",
        "Use the glossary's Korean, or add the rendering under `accept`.",
    ),
    "avoided-term": Check(
        check_avoided_terms,
        "error",
        "No rendering under `avoid` is used.",
        "Use the glossary's rendering instead.",
    ),
    "numbers": Check(
        check_numbers,
        "error",
        "No number is lost, changed or invented.",
        "Give the numbers of the English.",
    ),
    "untranslated": Check(
        check_untranslated,
        "error",
        "The text is Korean, with no clause left in English.",
        "Translate it, or list it under `keep` if it is a name.",
    ),
    "omission": Check(check_omission, "error", "No sentence is dropped.", _RETRANSLATE),
    "addition": Check(check_addition, "error", "No sentence is added.", _RETRANSLATE),
    "chatter": Check(check_chatter, "error", "No remark or refusal of the model's.", _RETRANSLATE),
    "repetition": Check(check_repetition, "error", "No phrase loops.", _RETRANSLATE),
    "script": Check(
        check_script,
        "error",
        "No Han, Kana or other script that the English lacks.",
        "Write it in Hangul.",
    ),
    "register": Check(
        check_register,
        "error",
        "Sentences end in the chosen `style`.",
        "Change the ending, or the `style` option.",
    ),
    "pronoun": Check(check_pronoun, "error", "No `당신`.", "Drop the subject, or write 여러분."),
    "particle": Check(
        check_particles,
        "warning",
        "No undecided particle such as `을(를)`.",
        "Choose the form that fits the sound before it.",
    ),
}
