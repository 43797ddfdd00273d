"""Checks of the glossary's terms. A term binds only in its sense, so most faults are flags."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mkdocs_ko_translate.checks.fault import Fault, fail, flag
from mkdocs_ko_translate.checks.source import (
    Pair,
    blank,
    count_stops,
    english_sentences,
    without_spaces,
)
from mkdocs_ko_translate.glossary.matching import Mention, pattern_for
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.words import find_word
from mkdocs_ko_translate.segment import EDGE

# No everyday word is spelled like LoRA, T5 or C++, so these have one sense.
_NO_WORD = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]|[\d+#_]|\.\w")


def check_kept_terms(pair: Pair) -> Iterator[Fault]:
    kept = [mention for mention in pair.source.mentions if not mention.term.korean]
    for term, count in Counter(mention.term for mention in kept).items():
        found = len(pattern_for(term.english).findall(pair.target))
        found += _count(term.accept, pair.target)
        if found >= count:
            continue
        fault = fail("{subject!r} must stay in English", term.english)
        is_in_hangul = bool(term.pronunciation and _count([term.pronunciation], pair.target))
        is_surely_the_name = bool(_NO_WORD.search(term.english)) or any(
            _is_proper_noun(mention, pair) for mention in kept if mention.term == term
        )
        if is_in_hangul or (is_surely_the_name and not found):
            yield fault
        elif found:
            yield _lost_repeat(term, pair)
        else:  # "Go to the next page."
            yield fault._replace(is_flag=True, is_binding=True)


def check_fixed_terms(pair: Pair) -> Iterator[Fault]:
    fixed = [mention for mention in pair.source.mentions if mention.term.korean]
    for term in dict.fromkeys(mention.term for mention in fixed):
        mentions = [mention for mention in fixed if mention.term == term]
        found = _count(term.renderings, pair.target)
        if found >= _needed(mentions, pair):
            continue
        # A name such as `Requests` need not be the term, and a fragment may hand its words on.
        as_term = [mention for mention in mentions if not _is_kept_as_name(mention, pair)]
        is_binding = found < _needed(as_term, pair) and not pair.segment.is_fragment
        fault = flag("{subject!r} must be {expected!r}", term.english, expected=term.korean)
        yield fault._replace(is_binding=is_binding)


def check_avoided_terms(pair: Pair) -> Iterator[Fault]:
    terms = dict.fromkeys(mention.term for mention in pair.source.mentions)
    for term in terms:
        for wrong in term.avoid:
            rights = [  # 조정 is not at fault inside 미세 조정
                found.span()
                for other in terms
                for form in other.renderings
                if without_spaces(wrong) in without_spaces(form)
                for found in find_word(form, pair.target, in_compounds=True)
            ]
            is_long = len(wrong) > 2  # too long to be a chance part of another word
            if any(find_word(wrong, blank(pair.target, rights), in_compounds=is_long)):
                template = "{found!r} must not be used for {subject!r}"
                fault = flag(template, term.english, expected=term.korean, found=wrong)
                yield fault._replace(is_binding=True)


def _lost_repeat(term: Term, pair: Pair) -> Fault:
    """Only a reader can tell a repeat that is left out from one that is put into Hangul."""
    template = "{subject!r} appears less often: a repeat may be left out, but not put into Hangul"
    return flag(template, term.english)._replace(
        is_about_repeat=True, is_binding=not pair.by_person
    )


def _count(forms: Sequence[str], korean: str) -> int:
    return len({m.end() for form in forms for m in find_word(form, korean, in_compounds=True)})


def _needed(mentions: Sequence[Mention], pair: Pair) -> int:
    """Korean may drop a repeat within a sentence, but each sentence that has the term needs it."""
    if len(mentions) < 2:
        return len(mentions)
    sentences = english_sentences(pair.source.view)
    needed = end = 0
    for sentence in sentences:
        start, end = end, end + len(sentence)
        needed += any(start <= mention.start < end for mention in mentions)
    merged = max(len(sentences) - count_stops(pair.target), 0)
    return max(needed - merged, 1)


def _is_proper_noun(mention: Mention, pair: Pair) -> bool:
    """Say whether a word has a capital that neither a sentence's start nor a title explains."""
    view = pair.source.view
    before = view[: mention.start].replace(EDGE, "").rstrip(" \"'“‘([")
    if not view[mention.start].isupper() or not before or before[-1] in ".!?:":
        return False
    is_title_case = pair.segment.is_title and not re.search(r"(?<!\S)[a-z]{4}", view)
    return not is_title_case


def _is_kept_as_name(mention: Mention, pair: Pair) -> bool:
    if not (mention.term.english[0].islower() and _is_proper_noun(mention, pair)):
        return False
    written = re.escape(pair.source.view[mention.start : mention.end])
    return bool(re.search(rf"(?<![A-Za-z]){written}(?![A-Za-z])", pair.target))
