"""What is decided across segments: one Korean for each title and tab, and first mentions."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.source import blank
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.words import find_word
from mkdocs_ko_translate.segment import EDGE, TAG, Segment, plain, retag

_PAIR = re.compile(r"<b(\d+)>([^<]+)</b\1>")
_EXTERNAL = re.compile(r'href="(?:\w+:|//)')
# After a noun comes a particle or nothing. Anything else makes the link's words part of a verb.
_AFTER_A_NOUN = re.compile(r"[은는이가을를와과의도]?(?![가-힣])|에|으?로|부터|까지")
_VERB_ENDING = re.compile(r"(?:[다요여고며한된는할될]|려면|하면)$")


class Titles:
    """The titles and tab labels of a site, by their English."""

    def __init__(self, pages: Mapping[str, Sequence[Segment]]) -> None:
        self._pages = pages

    def linked_from(self, segment: Segment) -> Iterator[tuple[int, Segment]]:
        """Give each link into the site whose words are a page's title, by its slot's number."""
        for pair in _PAIR.finditer(segment.text) if segment.slots else ():
            slot = segment.slots[int(pair[1]) - 1]
            title = self._titles.get(pair[2]) if slot.is_link else None
            if title and title.page != segment.page and not _EXTERNAL.search(slot.opener):
                yield int(pair[1]), title

    def tabs_like(self, tab: Segment) -> list[Segment]:
        """Material switches all tabs with one label together, on every page."""
        return self._tabs.get(tab.identity, [])

    @cached_property
    def _titles(self) -> dict[str, Segment]:
        headings = ((s for s in page if s.kind == "heading") for page in self._pages.values())
        titles = filter(None, (next(page, None) for page in headings))
        return {title.text: title for title in titles if not title.slots}

    @cached_property
    def _tabs(self) -> dict[object, list[Segment]]:
        tabs: dict[object, list[Segment]] = {}
        for segment in (s for page in self._pages.values() for s in page if s.is_tab):
            tabs.setdefault(segment.identity, []).append(segment)
        return tabs


def with_title(korean: str, number: int, title: str) -> str:
    """Put a title's Korean into a link, where its words stand as a noun.

    >>> with_title("<b1>입문 안내</b1>를 보세요.", 1, "시작하기")
    '<b1>시작하기</b1>를 보세요.'
    """
    link = re.search(rf"<b{number}>([^<]+)</b{number}>", korean)
    if not link or _VERB_ENDING.search(link[1]) or not _AFTER_A_NOUN.match(korean, link.end()):
        return korean
    return korean[: link.start(1)] + title + korean[link.end(1) :]


def gloss_first_mentions(korean: Mapping[Segment, str], policy: Policy) -> dict[Segment, str]:
    """Take one page's translations, in page order."""
    glossed: set[Term] = set()
    result = dict(korean)
    for segment in korean:
        if segment.kind == "attribute":
            continue
        terms = dict.fromkeys(mention.term for mention in policy.read(segment).mentions)
        for term in terms:
            if not term.bilingual or not term.korean or term in glossed:
                continue
            view = plain(result[segment])
            if (end := _end_of_first(term, view, terms)) is None:
                continue
            glossed.add(term)
            if not view[end:].lstrip(f"{EDGE} ").lower().startswith(f"({term.english.lower()}"):
                view = f"{view[:end]}({term.english}){view[end:]}"
                result[segment] = retag(view, TAG.findall(result[segment]))
    return result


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
