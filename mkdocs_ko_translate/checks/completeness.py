"""Checks that all of the English is translated, and nothing else is said."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from mkdocs_ko_translate.checks.compounds import half_translated
from mkdocs_ko_translate.checks.fault import Fault, doubt, fail
from mkdocs_ko_translate.checks.names import is_literal_cell
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.checks.sentences import count_stops, english_sentences
from mkdocs_ko_translate.checks.source import WORD
from mkdocs_ko_translate.segment import EDGE

_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"|“[^“”]*”|'[^']*'|‘[^‘’]*’")
_LATIN_RUN = re.compile(r"[A-Za-z][A-Za-z'’]*+(?:,? [A-Za-z][A-Za-z'’]*+){2,}[.!?]?")
_FUNCTION_WORDS = frozenset(
    """
    a an and are as at be by can do for from has have if in is it not of on or that the this to we
    when will with you your
    """.split()
)
_JOINT = "(?:to|of|the|in|on|as|by|and|for|per|a)"
_HYBRID = re.compile(rf"[가-힣]-{_JOINT}-|-{_JOINT}-[가-힣]")
_SPLICED = re.compile("[가-힣] (?:to|of|the) [가-힣]")


def check_untranslated(pair: Pair) -> Iterator[Fault]:
    if not pair.has_hangul:
        yield from _without_hangul(pair)
        return
    if "-" in pair.target and (hybrid := _hybrid_word(pair)):
        template = "{found!r} is half English: translate it whole, or keep it whole"
        yield fail(template, _compound_behind(hybrid, pair), found=hybrid)
    elif spliced := _SPLICED.search(pair.target):
        yield doubt("the English word {found!r} may be left in by mistake", found=spliced[0][2:-2])
    if _LATIN_RUN.search(pair.target):
        yield from _english_clauses(pair)


def _hybrid_word(pair: Pair) -> str | None:
    if joint := _HYBRID.search(pair.target):
        return next(word for word in pair.target.split() if joint[0] in word)
    compound = half_translated(pair.source.view, pair.target)
    is_name = compound and any(compound in span.text for span in pair.source.protected)
    return None if is_name else compound  # a name is for the `protected` check


def _compound_behind(hybrid: str, pair: Pair) -> str:
    """Find the English of a half-translated word, so that repair can keep it whole."""
    pieces = set(re.findall("[A-Za-z0-9]+", hybrid))
    compounds = (
        word for word in re.findall(r"[A-Za-z0-9][A-Za-z0-9/.-]*+", pair.source.view) if "-" in word
    )
    return next((w.rstrip(".") for w in compounds if pieces & set(re.split("[/.-]", w))), "")


def _without_hangul(pair: Pair) -> Iterator[Fault]:
    english = set(WORD.findall(pair.source.prose.lower()))
    kept = set(WORD.findall(pair.target.lower()))
    is_from_english = (
        kept <= set(WORD.findall(pair.source.view.replace(EDGE, "").lower())) | pair.words
    )
    if english <= {"the", "an"} and not pair.is_unchanged and is_from_english:
        return  # Korean has no articles
    is_label = is_from_english and pair.target.strip() and not _is_sentence(pair)
    if not is_label or (not pair.is_unchanged and english - kept - _FUNCTION_WORDS):
        yield fail("it is not in Korean")
    elif not is_literal_cell(pair):
        yield doubt("it is left in English, and may be ordinary text rather than a name or a label")


def _is_sentence(pair: Pair) -> bool:
    """Tell what must be translated from what may be a name, a label or a quoted message."""
    if pair.segment.is_title:
        return False
    prose = _ASIDE.sub("", pair.source.prose.replace(EDGE, "")).strip()
    words = WORD.findall(prose)
    ordinary = [word.lower() for word in words if word.islower() or word.isupper()]
    has_stop = prose.endswith((".", "!", "?", ":")) and not prose.endswith("...")
    if has_stop and " " in prose:
        return bool(ordinary) and (len(words) > 2 or not prose.endswith(":"))
    # A cell may quote a long label from some program's interface.
    is_long = len(ordinary) >= 6 and not pair.segment.cell
    return is_long and not _FUNCTION_WORDS.isdisjoint(ordinary)


def _english_clauses(pair: Pair) -> Iterator[Fault]:
    target, english = pair.target, pair.source.prose.replace(EDGE, "")
    for citation in {span.text for span in pair.source.protected if span.name == "citations"}:
        target = target.replace(citation, "\0")  # or its names would pass for part of the clause
    is_prose = _is_sentence(pair)
    sentences = set(map(str.strip, english_sentences(english)))
    for run in dict.fromkeys(_LATIN_RUN.findall(_ASIDE.sub("\0", target))):
        ordinary = [word.strip(",.!?") for word in run.split() if word.islower()]
        is_sentence = ordinary and run[-1] in ".!?" and run in sentences
        if not is_sentence and (len(ordinary) < 4 or run.rstrip(".!?") not in english):
            continue
        # Markup sets a label or a title apart, and a command has no grammar.
        is_set_apart = f"{EDGE}{run.rstrip('.!?')}" in pair.korean_view
        if (
            is_set_apart
            or not is_prose
            or not (is_sentence or _FUNCTION_WORDS.intersection(ordinary))
        ):
            yield doubt("{subject!r} may be left in English by mistake", run[:60])
        else:
            yield fail("{found!r} was left in English", found=run[:60])


def check_omission(pair: Pair) -> Iterator[Fault]:
    if pair.segment.is_fragment or not pair.has_hangul:
        return
    letters, ratio = pair.source.letters, pair.ratio
    if ratio >= 0.6:
        return
    sentences = english_sentences(pair.source.view)
    if len(sentences) > 1 and len(sentences) > count_stops(pair.target):
        yield doubt("a sentence may be missing")
    elif letters >= 40 and ratio < min(0.16 + letters / 700, 0.3) and _has_few_words(pair):
        yield doubt("part of the English may be left out")


def _has_few_words(pair: Pair) -> bool:
    """Long English words have no longer Korean, so letters alone can mislead."""
    return len(pair.target.split()) < 0.5 * len(pair.source.view.split())


def check_addition(pair: Pair) -> Iterator[Fault]:
    letters, ratio = pair.source.letters, pair.ratio
    if ratio <= 0.7 or pair.segment.is_fragment:
        return
    extra = count_stops(pair.target) - count_stops(pair.source.view)
    if ratio * letters > (0.7 if extra > 0 else 1.2) * letters + (4 if extra > 0 else 15):
        yield doubt("it may say more than the English does")


class Remark(NamedTuple):
    """What a model says about its task, and the English that would make it a translation."""

    korean: str
    english: str
    is_certain: bool = True


_ABOUT_TRANSLATING = "transl|locali|i18n|l10n|internationali|interpret|conver|render|language"
_REMARKS = [
    Remark(
        "번역(?:본|문| 결과)? ?:|번역(?:입니다|했|해 ?드|할 수 없|한 (?:내용|것))|translat",
        _ABOUT_TRANSLATING,
    ),
    Remark("번역", f"{_ABOUT_TRANSLATING}|korean|english", is_certain=False),
    # The titles in the request's examples, which a lost model copies.
    Remark("^캐시 설정$", "cach"),
    Remark("^더 빠른 시작$", "start|launch|boot"),
    Remark("죄송|sorry", "sorry|apolog|unfortunat|afraid|regret"),
    Remark("도와 ?드릴까|도움이 되(?:었|셨|길|기를)|hope this", "help|assist|useful|support"),
    Remark("도와 ?드[릴리]", "help|assist|useful|support|guide", is_certain=False),
    Remark("(?:언어 모델|ai|인공지능)(?:으)?로서|as an ai", r"\bas (?:an?|the)\b"),
    Remark(
        "^(?:물론입니다|물론이죠|알겠습니다|sure[!,])", "sure|course|certainly|ok|right|underst"
    ),
]
_ANY_REMARK = re.compile(
    "번역|translat|캐시 설정|더 빠른|죄송|sorry|도[와움]|hope|로서|as an|물론|알겠|sure"
)


def check_chatter(pair: Pair) -> Iterator[Fault]:
    english, korean = pair.source.view.rstrip(f"{EDGE} "), pair.target.lower()
    if (
        english.endswith("?")
        and pair.has_hangul
        and "?" not in korean
        and not pair.segment.is_title
    ):
        yield doubt("the question may be answered rather than translated")
    for remark in _REMARKS if _ANY_REMARK.search(korean) else ():
        said = re.search(remark.korean, korean)
        if said and not re.search(remark.english, english, re.IGNORECASE):
            if remark.is_certain:
                yield fail(
                    "{found!r} is a remark or a refusal, not part of the translation", found=said[0]
                )
            else:
                yield doubt("{found!r} may be a remark that is not in the English", found=said[0])
            return


_STUTTER = re.compile(r"([^\0-\x7f]{1,6})\1{4,}")
_MAY_STUTTER = re.compile(r"([^\0-\x7f])(?:\1{4}|[^\0-\x7f]{9})")


def check_repetition(pair: Pair) -> Iterator[Fault]:
    repeats = _longest_loop(pair.target)
    if repeats > 3 and repeats > _longest_loop(pair.source.view) + 2:
        yield fail("it repeats itself")


def _longest_loop(text: str) -> int:
    """Count how often the most repeated phrase follows itself."""
    words = text.split()
    stutter = _MAY_STUTTER.search(text) and _STUTTER.search(text)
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
