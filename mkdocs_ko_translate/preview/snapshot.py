"""What the preview works from: the last English build, with the catalog of one moment."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs_ko_translate.preview.marks import Overlay, SegmentIds, marked_ids
from mkdocs_ko_translate.segment import Segment, segments_of
from mkdocs_ko_translate.site.audit.findings import Findings
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import Project
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory


@dataclass(frozen=True, slots=True, eq=False)
class HostBuild:
    """What the preview needs of a host: one English build, and a way to build its Korean."""

    project: Project
    site: EnglishSite
    config_path: Path
    build_korean: Callable[[KoreanText, Overlay, Path], list[str]]
    """Leaves the Korean site in a folder that is not there yet, and gives its warnings."""


class ServedEnglish:
    """The segments of one English build, each with the id that a browser knows it by."""

    def __init__(self, build: HostBuild, earlier: ServedEnglish | None) -> None:
        self.build = build
        self.number: int = earlier.number + 1 if earlier else 1
        known_text, named = (earlier.text, earlier.ids.ever_named) if earlier else (None, {})
        self.text: SiteText = SiteText(build.site, spelled=True, earlier=known_text)
        self.ids: SegmentIds = SegmentIds(self.text.segments, named)
        self.korean_build_only: dict[str, Sequence[Segment]] = {}
        """Text that only the Korean build came across, such as a macro's, by page."""
        self._quoted: dict[str, list[Segment]] = {}
        self.uses = Counter(s.identity for s in segments_of(self.text.segments))
        self._pages_by_url = {
            page.url.removeprefix("./").removesuffix("index.html"): name
            for name, page in build.site.pages.items()
        }

    def page_at(self, path: str) -> str | None:
        """Name the page at an unquoted path from the root of a language."""
        return self._pages_by_url.get(quote(path).removesuffix("index.html"))

    def segments(self, page: str) -> Sequence[Segment]:
        return [*self.text.segments.get(page, ()), *self.korean_build_only.get(page, ())]

    def body(self, page: str | None) -> list[Segment]:
        """Give the segments in a page's content, which may quote other pages, as a blog does."""
        if not page:
            return []
        body = self.text.pages[page].body
        own = [*(body.segments if body else ()), *self.korean_build_only.get(page, ())]
        return [*own, *self._quoted.get(page, ())]

    def note_quoted(self, page: str, html: str) -> None:
        """Learn from a built page which segments of other pages it shows."""
        ids = dict.fromkeys(marked_ids(html))
        others = {self.ids.ever_named[id_].page for id_ in ids if id_ in self.ids.ever_named}
        segments = (s for other in sorted(others - {page}) for s in self.segments(other))
        self._quoted[page] = [segment for segment in segments if self.ids.of(segment) in ids]

    def labels_around(self, page: str | None) -> Iterator[Segment]:
        """Give what a theme may show around a page: its labels, the site's, and all titles."""
        for name, text in self.text.pages.items():
            documents = [*text.labels.values(), *text.templates.values()]
            labels = [segment for document in documents for segment in document.segments]
            if name in ("", page):
                yield from labels
            elif titles := [segment for segment in labels if segment.is_title]:
                yield from titles
            elif text.body:
                yield from (first for first in text.body.segments[:1] if first.kind == "heading")

    def find(self, page: str, id_: str) -> Segment | None:
        """Give the segment with this id, even if its English has changed since it was shown."""
        current = (segment for segment in self.segments(page) if self.ids.of(segment) == id_)
        return next(current, None) or self.ids.ever_named.get(id_)

    def add_korean_build_only(self, page: str, segments: Sequence[Segment]) -> None:
        """A page is taken once: text that differs in each build would be paid for without end."""
        if page not in self.korean_build_only and not self.build.site.pages[page].is_outdated():
            known = set(self.segments(page))
            self.korean_build_only[page] = [segment for segment in segments if segment not in known]


class Snapshot:
    """An English build, and the Korean that is stored for it."""

    def __init__(
        self, build: HostBuild, earlier: Snapshot | None, number: int, has_same_catalog: bool
    ) -> None:
        """`number` is the revision that it begins. What is unchanged since `earlier` is reused."""
        english = earlier.english if earlier else None
        if not english or english.build is not build:
            english = ServedEnglish(build, english)
        self.english: ServedEnglish = english
        # Unlike a build, the preview shows the machine's Korean whatever `publish` says.
        settings, text = replace(build.project.settings, reviewed_only=False), english.text
        if earlier and has_same_catalog and earlier.memory.catalog.files:
            catalog = earlier.memory.catalog
        else:
            catalog = Catalog(settings.catalog_dir)
        self.memory: TranslationMemory = TranslationMemory(
            settings, catalog, text.segments, text.private_text
        )
        self.number = number
        self.taken_at = time.monotonic()
        self.cards: dict[Segment, tuple[object, dict[str, Any]]] = {}
        """The cards that have been made, each with the look-up that it shows."""

    def findings(self) -> Findings:
        return Findings(self.english.text, self.memory, self.english.build.config_path)
