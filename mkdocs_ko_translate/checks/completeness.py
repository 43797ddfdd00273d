"""Checks that all of the English is translated, and nothing else is said."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from mkdocs_ko_translate.checks.compounds import half_translated
from mkdocs_ko_translate.checks.fault import Fault, fail, flag
from mkdocs_ko_translate.checks.source import WORD, Pair, blank, count_stops, english_sentences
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
_COMPOUND = re.compile(r"[A-Za-z0-9]++(?:[/.-][A-Za-z0-9]++)+")
_LITERAL_COLUMN = re.compile(
    "(?:parameter|param|argument|option|key|field|flag|property|attribute|setting|default)s?"
    "(?: name| value)?",
    re.IGNORECASE,
)
# What a model says about its task, with the English that would make it a translation.
_REMARKS = {
    "번역|translat": "transl|locali|i18n|l10n|internationali|language|korean|english",
    "죄송|sorry": "sorry|apolog|unfortunat|afraid|regret",
    "도와 ?드[릴리]|도움이 되(?:었|셨|길|기를)|hope this": "help|assist|useful|support|guide",
    "^캐시 설정$|^더 빠른 시작$": "cach|start|launch|boot",  # a lost model copies its examples
}
_ANY_REMARK = re.compile("|".join(_REMARKS))
_STUTTER = re.compile(r"(?=[^\0-\x7f]{5})([^\0-\x7f]{1,6})\1{4,}")


def check_untranslated(pair: Pair) -> Iterator[Fault]:
    if not pair.has_hangul:
        yield from _without_hangul(pair)
        return
    if "-" in pair.target:
        yield from _hybrid_word(pair)
    if _LATIN_RUN.search(pair.target):
        yield from _english_clauses(pair)


def _without_hangul(pair: Pair) -> Iterator[Fault]:
    english = set(WORD.findall(pair.source.prose.lower()))
    kept = set(WORD.findall(pair.target.lower()))
    view = pair.source.view.lower()
    is_from_english = kept <= {*WORD.findall(view), *WORD.findall(view.replace(EDGE, ""))}
    if english <= {"the", "an"} and is_from_english and not pair.is_unchanged:
        return  # Korean has no articles

    is_label = is_from_english and bool(pair.target.strip()) and not _is_sentence(pair)
    has_lost_words = not pair.is_unchanged and bool(english - kept - _FUNCTION_WORDS)
    if not is_label or has_lost_words:
        yield fail("it is not in Korean")
    elif not (pair.by_person or _is_literal_cell(pair) or _is_only_literals(pair)):
        yield flag("it is left in English, which suits only a name, a label or a literal value")


def _is_literal_cell(pair: Pair) -> bool:
    """Say whether this is one lower-case word under a header such as Parameter or Default."""
    cell = pair.segment.cell
    if not (cell and cell.header and re.fullmatch("[a-z]+", pair.source.view)):
        return False
    return bool(_LITERAL_COLUMN.fullmatch(cell.header.readable(cell.header.text)))


def _is_only_literals(pair: Pair) -> bool:
    """Say whether the English is no more than quoted values or the site's name."""
    spans = [(s.start, s.end) for s in pair.source.protected if s.kind in ("literals", "site_name")]
    return bool(spans) and not WORD.search(blank(pair.source.prose, spans))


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


def _hybrid_word(pair: Pair) -> Iterator[Fault]:
    """Find a compound such as 텍스트-to-이미지. Its English is the subject, for repair to keep."""
    joint = _HYBRID.search(pair.target)
    if joint:
        hybrid = next(word for word in pair.target.split() if joint[0] in word)
    else:
        hybrid = half_translated(pair.source.view, pair.target) or ""
        if not hybrid or any(hybrid in span.text for span in pair.source.protected):
            return  # a name is for the `protected` check
    pieces = set(re.findall("[A-Za-z0-9]+", hybrid))
    compounds = (word for word in _COMPOUND.findall(pair.source.view) if "-" in word)
    english = next((word for word in compounds if pieces & set(re.split("[/.-]", word))), "")
    template = "{found!r} is half English: translate it whole, or keep it whole"
    yield fail(template, english, found=hybrid)


def _english_clauses(pair: Pair) -> Iterator[Fault]:
    target, english = pair.target, pair.source.prose.replace(EDGE, "")
    for citation in {span.text for span in pair.source.protected if span.kind == "citations"}:
        target = target.replace(citation, "\0")  # or its names would pass for part of the clause
    sentences = set(map(str.strip, english_sentences(english)))
    for run in dict.fromkeys(_LATIN_RUN.findall(_ASIDE.sub("\0", target))):
        words = run.rstrip(".!?")
        ordinary = [word.strip(",") for word in words.split() if word.islower()]
        is_sentence = bool(ordinary) and words != run and run in sentences
        if not is_sentence and (len(ordinary) < 4 or words not in english):
            continue
        # Markup sets a label apart, a comment has none to quote with, and a command has no grammar.
        is_set_apart = f"{EDGE}{words}" in pair.korean_view or pair.segment.is_in_code
        has_grammar = is_sentence or not _FUNCTION_WORDS.isdisjoint(ordinary)
        if has_grammar and not is_set_apart and _is_sentence(pair):
            yield fail("{found!r} was left in English", found=run[:60])
        else:
            yield flag("{subject!r} is left in English", run[:60])


def check_omission(pair: Pair) -> Iterator[Fault]:
    if pair.segment.is_fragment or not pair.has_hangul or pair.ratio >= 0.6:
        return
    letters = pair.source.letters
    # Long English words have no longer Korean, so letters alone can mislead.
    has_few_words = 2 * len(pair.target.split()) < len(pair.source.view.split())
    if len(english_sentences(pair.source.view)) > count_stops(pair.target):
        yield flag("it has fewer sentences than the English")
    elif letters >= 40 and has_few_words and pair.ratio < min(0.16 + letters / 700, 0.3):
        yield flag("it is much shorter than the English")


def check_addition(pair: Pair) -> Iterator[Fault]:
    if pair.segment.is_fragment or pair.ratio <= 0.7:
        return
    letters = pair.source.letters
    has_more_sentences = count_stops(pair.target) > count_stops(pair.source.view)
    most_syllables = 0.7 * letters + 4 if has_more_sentences else 1.2 * letters + 15
    if pair.ratio * letters > most_syllables:
        yield flag("it is much longer than the English")


def check_chatter(pair: Pair) -> Iterator[Fault]:
    english, korean = pair.source.view.rstrip(f"{EDGE} "), pair.target.lower()
    is_question = english.endswith("?") and not pair.segment.is_title
    if is_question and pair.has_hangul and "?" not in korean:
        yield flag("the question may be answered rather than translated")
    if not _ANY_REMARK.search(korean):
        return
    for remark, its_english in _REMARKS.items():
        said = re.search(remark, korean)
        if said and not re.search(its_english, english, re.IGNORECASE):
            yield flag("{found!r} may be a remark or a refusal of the model's", found=said[0])
            return


def check_repetition(pair: Pair) -> Iterator[Fault]:
    repeats = _longest_loop(pair.target)
    if repeats > 3 and repeats > _longest_loop(pair.source.view) + 2:
        yield fail("it repeats itself")


def _longest_loop(text: str) -> int:
    """Count how often the most repeated phrase follows itself."""
    words = text.split()
    stutter = _STUTTER.search(text)
    longest = len(stutter[0]) // len(stutter[1]) if stutter else 1
    if len(set(pairwise(words))) + 1 >= len(words):  # no two words recur together
        return longest
    for period in range(1, min(len(words) // 3, 30) + 1):
        run = 0
        for word, earlier in zip(words[period:], words, strict=False):
            run = run + 1 if word == earlier else 0
            if run >= 2 * period:
                longest = max(longest, run // period + 1)
    return longest
