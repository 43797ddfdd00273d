"""Put each gloss, such as the English in 미세 조정(fine-tuning), at a page's first mention only.

A model sees a part of a page, and its Korean is stored by segment. So this is settled each time
that the page is published, and costs nothing when the page changes.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.source import Source, blank
from mkdocs_ko_translate.glossary.matching import pattern_for
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.words import find_word
from mkdocs_ko_translate.segment import EDGE, TAG, Segment, plain, retag

_GLOSS = re.compile(rf"(?<=[가-힣]){EDGE}*( ?\(([A-Za-z][A-Za-z0-9 '-]{{1,60}})\))")
_LAST_WORDS = re.compile(r"(?:[가-힣]+ ){0,2}[가-힣]+$")
_BRACKET = re.compile(rf"[{EDGE} ]*\(")


class _Gloss(NamedTuple):
    """English in brackets that a translation adds after some Korean."""

    english: str
    words: list[str]
    """The Korean words before it. The term is the last one, or more."""
    start: int
    end: int

    @property
    def term(self) -> str:
        return _singular(self.english)


def gloss_first_mentions(
    korean: Mapping[Segment, str], policy: Policy, by_person: Collection[Segment] = ()
) -> dict[Segment, str]:
    """Take one page's translations, in page order. A person's gain only `bilingual` glosses."""
    prose = (s for s in korean if s.kind != "attribute" and not s.is_in_code)
    before = {segment: plain(korean[segment]) for segment in prose}
    views = dict(before)
    bilingual = _add_bilingual(views, policy) if policy.has_bilingual_terms else set()
    # Tabs switch together by their label, so it must be the same on every page.
    fixed = {segment for segment in views if segment.is_tab or segment in by_person}
    _move_forward(views, policy, fixed, bilingual)
    changed = (segment for segment, view in views.items() if view != before[segment])
    return {**korean, **{s: retag(views[s], TAG.findall(korean[s])) for s in changed}}


def _add_bilingual(views: dict[Segment, str], policy: Policy) -> set[str]:
    """Gloss the glossary's `bilingual` terms, and give their English."""
    glossed: set[Term] = set()
    for segment in views:
        if segment.is_tab:
            continue
        terms = dict.fromkeys(mention.term for mention in policy.read(segment).mentions)
        for term in terms:
            if not term.bilingual or not term.korean or term in glossed:
                continue
            view = views[segment]
            end = _end_of_first(term, view, terms)
            if end is None:
                continue
            glossed.add(term)
            bracket = _BRACKET.match(view, end)
            if not (bracket and pattern_for(term.english.lower()).match(view, bracket.end())):
                views[segment] = f"{view[:end]}({term.english}){view[end:]}"
    return {_singular(term.english) for term in glossed}


def _end_of_first(term: Term, view: str, terms: Collection[Term]) -> int | None:
    """Find the term itself: not 노드 in the longer term 노드 풀, nor 로그 in 로그인."""
    longer = [
        found.span()
        for other in terms
        for form in other.renderings
        if other != term and len(form) > len(term.korean)
        for found in find_word(form, view, in_compounds=True)
    ]
    view = blank(view, longer)
    ends = (found.end() for form in term.renderings for found in find_word(form, view))
    return min(ends, default=None)


def _move_forward(
    views: dict[Segment, str],
    policy: Policy,
    fixed: Collection[Segment],
    bilingual: Collection[str],
) -> None:
    seen: set[tuple[str, str]] = set()
    earlier: list[Segment] = []
    for segment, view in views.items():
        surplus = []
        for gloss in _glosses(view, segment, policy):
            # After another Korean word, the same English tells the reader something new.
            key = gloss.term, "" if gloss.term in bilingual else gloss.words[-1]
            is_repeat = key in seen
            seen.add(key)
            if segment in fixed:
                continue
            if is_repeat:
                surplus.append(gloss)
            elif first := _first_mention(gloss, earlier, views, policy):
                other, end = first
                if other not in fixed:
                    views[other] = f"{views[other][:end]}({gloss.english}){views[other][end:]}"
                surplus.append(gloss)
        for gloss in reversed(surplus):
            views[segment] = views[segment][: gloss.start] + views[segment][gloss.end :]
        if not segment.is_title:  # a gloss would clutter the navigation
            earlier.append(segment)


def _glosses(view: str, segment: Segment, policy: Policy) -> Iterator[_Gloss]:
    """Leave out the brackets that the English has too, and those around a name or a value."""
    if "(" not in view:
        return
    for found in _GLOSS.finditer(view):
        english, source = found[2], policy.read(segment)
        words = _LAST_WORDS.search(view[max(found.start() - 40, 0) : found.start()])
        is_added = f"({english.lower()})" not in source.view.replace(EDGE, "").lower()
        is_prose = english not in source.guesses and _mentions(english, source) > 0
        if words and is_added and is_prose:
            yield _Gloss(english, words[0].split(), *found.span(1))


def _first_mention(
    gloss: _Gloss, earlier: list[Segment], views: Mapping[Segment, str], policy: Policy
) -> tuple[Segment, int] | None:
    """Find where the term ends in an earlier segment, if it is certain."""
    for segment in earlier:
        view = views[segment]
        if gloss.words[-1] not in view or pattern_for(gloss.term).search(view):
            continue
        mentions = _mentions(gloss.english, policy.read(segment))
        for start in range(len(gloss.words)):
            found = list(find_word(" ".join(gloss.words[start:]), view))
            if 0 < len(found) <= mentions and not _BRACKET.match(view, found[0].end()):
                return segment, found[0].end()
    return None


def _mentions(english: str, source: Source) -> int:
    return len(pattern_for(_singular(english)).findall(source.prose))


def _singular(english: str) -> str:
    words = " ".join(english.lower().replace("-", " ").split())
    return re.sub("(?<=[a-z][^s])s$", "", re.sub("ies$", "y", words))
