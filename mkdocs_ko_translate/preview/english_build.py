"""One build of the English site, and the segments that it has."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

from mkdocs_ko_translate.preview.marks import Overlay, SegmentIds
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import Project


class Edition(Protocol):
    """What the preview needs of a host: one English build, and a way to build its Korean."""

    @property
    def project(self) -> Project: ...

    @property
    def site(self) -> EnglishSite: ...

    @property
    def config_path(self) -> Path: ...

    def build_korean(self, korean: KoreanText, overlay: Overlay, folder: Path) -> list[str]:
        """Leave the Korean site in `folder`, which is not there yet, and give its warnings."""


class EnglishBuild:
    """One English build. Its text is read when first needed, so a rebuild takes no longer."""

    def __init__(self, edition: Edition, earlier: EnglishBuild | None) -> None:
        self.edition = edition
        self.number: int = earlier.number + 1 if earlier else 1
        self._earlier_text: SiteText | None = None
        self._earlier_segments: dict[str, Segment] = {}
        if earlier:
            self._earlier_text = earlier._read[0] if earlier._read else earlier._earlier_text
            named = earlier._read[1].named_so_far() if earlier._read else {}
            self._earlier_segments = earlier._earlier_segments | named
        self._read: tuple[SiteText, SegmentIds] | None = None
        self._late: dict[str, Sequence[Segment]] = {}
        self._lock = threading.Lock()

    @property
    def text(self) -> SiteText:
        return self._read_once()[0]

    @property
    def ids(self) -> SegmentIds:
        return self._read_once()[1]

    def segments(self, page: str) -> Sequence[Segment]:
        return [*self.text.segments.get(page, ()), *self._late.get(page, ())]

    def body(self, page: str) -> list[Segment]:
        body = self.text.pages[page].body
        return [*(body.segments if body else ()), *self._late.get(page, ())]

    def find(self, page: str, id_: str) -> Segment | None:
        """Give the segment with this id, even if its English has changed since it was shown."""
        current = (segment for segment in self.segments(page) if self.ids.of(segment) == id_)
        return next(current, None) or self._earlier_segments.get(id_)

    def uses_of(self, segment: Segment) -> int:
        """Count the places in the site that have this text."""
        return self._uses[segment.identity]

    def page_at(self, url: str) -> str | None:
        """Name the page at an address, which is quoted and starts from the root of a language."""
        return self._pages_by_url.get(url.removesuffix("index.html"))

    @property
    def late_pages(self) -> int:
        return len(self._late)

    def is_late(self, segment: Segment) -> bool:
        return segment in self._late.get(segment.page, ())

    def add_late(self, page: str, segments: Sequence[Segment]) -> None:
        """Take text that only the Korean build came across, such as a macro's.

        A page is taken once: text that differs in each build would be bought without end.
        """
        if page not in self._late and not self.edition.site.pages[page].is_outdated():
            known = set(self.segments(page))
            self._late[page] = [segment for segment in segments if segment not in known]

    def _read_once(self) -> tuple[SiteText, SegmentIds]:
        with self._lock:
            if self._read is None:
                text = SiteText(self.edition.site, spelled=True, earlier=self._earlier_text)
                self._read, self._earlier_text = (text, SegmentIds(text.segments)), None
            return self._read

    @cached_property
    def _uses(self) -> Counter[object]:
        return Counter(s.identity for segments in self.text.segments.values() for s in segments)

    @cached_property
    def _pages_by_url(self) -> dict[str, str]:
        return {
            page.url.removeprefix("./").removesuffix("index.html"): name
            for name, page in self.edition.site.pages.items()
        }
