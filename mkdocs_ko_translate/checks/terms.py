"""Checks of the glossary's terms. A term binds only in its sense, so most faults are doubts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mkdocs_ko_translate.checks.fault import Fault, doubt, fail
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.checks.sentences import count_stops, english_sentences
from mkdocs_ko_translate.checks.source import blank
from mkdocs_ko_translate.glossary.matching import Mention, pattern_for
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.words import find_word
from mkdocs_ko_translate.segment import EDGE

# No everyday word is spelled like LoRA, T5 or C++, so these have one sense.
_NO_WORD = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]|[\d+#_]|\.\w")


def check_kept_terms(pair: Pair) -> Iterator[Fault]:
    if not pair.source.mentions:
        return
    kept = Counter(m.term for m in pair.source.mentions if not m.term.korean)
    for term, count in kept.items():
        found = len(pattern_for(term.english).findall(pair.target))
        if found < count and found + _count(term.accept, pair.target) < count:
            report = fail if _NO_WORD.search(term.english) else doubt
            yield report("{subject!r} must stay in English", term.english)


def check_fixed_terms(pair: Pair) -> Iterator[Fault]:
    fixed = [m for m in pair.source.mentions if m.term.korean and not _is_name(m, pair)]
    if not fixed or pair.segment.is_fragment:
        return
    for term, count in Counter(mention.term for mention in fixed).items():
        found = _count(term.renderings, pair.target)
        if not found or (found < count and found < _needed(term, fixed, pair)):
            yield doubt("{subject!r} must be {expected!r}", term.english, expected=term.korean)


def check_avoided_terms(pair: Pair) -> Iterator[Fault]:
    terms = dict.fromkeys(mention.term for mention in pair.source.mentions)
    for term in terms:
        for wrong in term.avoid:
            rights = [  # 조정 is not at fault inside 미세 조정
                found.span()
                for other in terms
                for form in other.renderings
                if wrong.replace(" ", "") in form.replace(" ", "")
                for found in find_word(form, pair.target, in_compounds=True)
            ]
            is_long = len(wrong) > 2  # too long to be a chance part of another word
            if any(find_word(wrong, blank(pair.target, rights), in_compounds=is_long)):
                template = "{found!r} must not be used for {subject!r}"
                yield doubt(template, term.english, expected=term.korean, found=wrong)


def _count(forms: Sequence[str], korean: str) -> int:
    return len({m.end() for form in forms for m in find_word(form, korean, in_compounds=True)})


def _needed(term: Term, mentions: Sequence[Mention], pair: Pair) -> int:
    """Korean may drop a repeat within a sentence, but each sentence that has the term needs it."""
    sentences = english_sentences(pair.source.view)
    starts = [mention.start for mention in mentions if mention.term == term]
    needed = end = 0
    for sentence in sentences:
        start, end = end, end + len(sentence)
        needed += any(start <= position < end for position in starts)
    merged = max(len(sentences) - count_stops(pair.target), 0)
    return needed - merged


def _is_name(mention: Mention, pair: Pair) -> bool:
    """A word with a capital in mid-sentence that the Korean leaves as written, like `Requests`."""
    view = pair.source.view
    if not (view[mention.start].isupper() and mention.term.english[0].islower()):
        return False
    before = view[: mention.start].replace(EDGE, "").rstrip(" \"'“‘([")
    is_title_case = not re.search(r"(?<!\S)[a-z]{4}", view) and pair.segment.is_title
    if not before or before[-1] in ".!?:" or is_title_case:
        return False
    written = re.escape(view[mention.start : mention.end])
    return bool(re.search(rf"(?<![A-Za-z]){written}(?![A-Za-z])", pair.target))
