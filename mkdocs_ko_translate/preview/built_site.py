"""A finished Korean site, which goes on being served until the next one is ready."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from mkdocs_ko_translate.preview.english_build import EnglishBuild
from mkdocs_ko_translate.preview.marks import replace_body
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.korean.text import KoreanText

_STYLES_AND_IMAGES = {".css", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif"}


class BuiltSite:
    """A folder of finished pages, with the text that went into them."""

    def __init__(self, folder: Path, english: EnglishBuild, korean: KoreanText) -> None:
        self.folder = folder
        self.english_number = english.number
        self._english = english
        self._korean = korean
        self._shown = korean.shown
        self._late = set(korean.late)

    def text_of(self, english: EnglishBuild) -> KoreanText | None:
        """Give the text that it was built with, if that was from this English build."""
        return self._korean if english is self._english else None

    def wording(self, segments: Iterable[Segment], english: EnglishBuild) -> dict[str, str]:
        """Give the tagged text that it shows for these segments of any build, by their ids."""
        wanted = {english.ids.of(segment): segment for segment in segments}
        found = {id_: segment.text for id_, segment in wanted.items()}
        for page in {segment.page for segment in wanted.values()}:
            for segment, korean in self._shown.get(page, {}).items():
                if korean and (id_ := self._english.ids.of(segment)) in wanted:
                    found[id_] = korean
        return found

    def updated(
        self, html: str, page: str, english: EnglishBuild, korean: Mapping[Segment, str]
    ) -> str | None:
        """Give one of its pages with newer text in the body, or None if that takes a build."""
        before, now = self._english.text.pages.get(page), english.text.pages[page]
        if not (before and before.body and now.body) or page in self._late:
            return None
        old = before.body.render(self._shown.get(page, {}).get, self._english.ids.mark)
        new = now.body.render(korean.get, english.ids.mark)
        if old != new:
            return replace_body(html, old, new)
        # After a rebuild that left this text alone, the news is in the theme or the navigation.
        return html if english is self._english else None

    @cached_property
    def assets_digest(self) -> int:
        """Sum up the styles and images, so that a page that has loaded older ones can tell."""
        total = 0
        for path in sorted(self.folder.rglob("*")):
            if path.suffix in _STYLES_AND_IMAGES and path.is_file():
                content = (
                    path.read_bytes() if path.suffix == ".css" else b"%d" % path.stat().st_size
                )
                total = zlib.crc32(content, total)
        return total
