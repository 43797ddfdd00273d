"""One Korean for each page title and tab label, wherever it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from mkdocs_ko_translate.segment import INNERMOST_PAIR, Segment, segments_of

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
        for pair in INNERMOST_PAIR.finditer(segment.text):
            slot = segment.slots[int(pair[1]) - 1]
            title = self._titles.get(pair[2]) if slot.is_link else None
            if title and title.page != segment.page and not _EXTERNAL.search(slot.opener):
                yield int(pair[1]), title

    def tabs_like(self, tab: Segment) -> list[Segment]:
        """Material switches all tabs with one label together, on every page."""
        return self._tabs.get(tab.identity, [])

    @cached_property
    def _titles(self) -> dict[str, Segment]:
        titles = (segment for segment in segments_of(self._pages) if segment.is_page_title)
        return {title.text: title for title in titles if not title.slots}

    @cached_property
    def _tabs(self) -> dict[object, list[Segment]]:
        tabs: dict[object, list[Segment]] = {}
        for segment in segments_of(self._pages):
            if segment.is_tab:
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
