"""The Korean pages as they are now: each is its last build, with today's text in its body."""

from __future__ import annotations

import re
import shutil
import tempfile
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path

from mkdocs_ko_translate.preview.marks import Overlay, frame_digest, replace_body
from mkdocs_ko_translate.preview.snapshot import ServedEnglish, Snapshot
from mkdocs_ko_translate.preview.state import OPEN_SECONDS, PreviewState, describe
from mkdocs_ko_translate.preview.web import HTML, Response, file_response
from mkdocs_ko_translate.site.korean.text import KoreanText

_QUIET_SECONDS = 0.5  # the saved page is served first, and another save may follow
_SECONDS_TO_NOTICE = 1.5  # a host polls for changed files
_NOTICE = re.compile(r"<div [^<>]*\bko-translate-notice\b.*?</div>", re.DOTALL)
_IMAGES = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif"}


class _Abandoned(BaseException):
    """Ends a Korean build. A host would log an `Exception` as a failure."""


@dataclass(frozen=True, slots=True)
class BuiltSite:
    """A finished Korean site, which goes on being served until the next one is ready."""

    folder: Path
    english: ServedEnglish
    korean: KoreanText
    wording: dict[str, str]
    """The tagged text that it shows for each segment, by id."""
    assets_digest: int


@dataclass(frozen=True, slots=True)
class Served:
    """A file of the Korean site, and what it was made from."""

    response: Response
    snapshot: Snapshot
    site: BuiltSite
    wording: dict[str, str]

    def frame(self) -> str:
        """Sum up what a browser cannot update in place."""
        html = _NOTICE.sub("", self.response.body.decode(errors="replace"), count=1)
        return f"{frame_digest(html)}-{self.site.assets_digest}"


class ServedPages:
    """Builds for a request that cannot do without, on its thread, and else for the worker."""

    def __init__(self, state: PreviewState) -> None:
        self.site: BuiltSite | None = None
        self._state = state
        self._root = tempfile.TemporaryDirectory(prefix="ko-translate-", ignore_cleanup_errors=True)
        self._built_revision = 0  # that the last build began with, whether or not it succeeded
        self._read_until = 0.0

    def close(self) -> None:
        self._root.cleanup()

    def note_reader(self) -> None:
        """Keep the site up to date for a while."""
        self._read_until = time.monotonic() + OPEN_SECONDS

    def is_behind(self, english: ServedEnglish) -> bool:
        """Say whether the site is of older English, with no build under way to replace it."""
        is_older = self.site is not None and self.site.english is not english
        return is_older and not self._state.is_building_korean

    def serve(self, path: str) -> Served | None:
        """Take an unquoted path from the root of the Korean site. None if none could be built."""
        served = self._current(path)
        page = served and served.snapshot.english.page_at(path)
        if served and page:
            served.snapshot.english.note_quoted(page, served.response.body.decode(errors="replace"))
        return served

    def _current(self, path: str) -> Served | None:
        state, revision = self._state, None
        while not state.is_closed:
            if not (snapshot := state.after_english()):
                break
            revision = revision or state.revision  # later replies are not waited for
            is_built, site = self._built_revision >= revision, self.site
            if site:
                built = Served(file_response(site.folder, path), snapshot, site, site.wording)
                if served := _with_current_body(built, path):
                    return served
            if is_built:
                return built if site else None
            self._build(is_awaited=True)
        return None

    def catch_up(self) -> None:
        """Bring the navigation, the contents lists and the search up to date, if anyone reads."""
        state = self._state
        if time.monotonic() < self._read_until and self._built_revision != state.revision:
            state.wait_until(lambda: state.is_building_english, _QUIET_SECONDS)
            self._build(is_awaited=False)

    def _build(self, *, is_awaited: bool) -> None:
        """Build, unless the build that is under way turns out to be enough."""
        state = self._state
        with state.changing():
            state.wait_until(lambda: not state.is_building_korean)
            snapshot, revision = state.latest(), state.revision
            if not snapshot or state.is_building_english or self._built_revision == revision:
                return
            state.is_building_korean = True

        def checkpoint() -> None:
            is_outdated = state.snapshot is not snapshot and not is_awaited
            if state.is_closed or state.is_building_english or is_outdated:
                raise _Abandoned

        try:
            with suppress(_Abandoned):
                self._try_to_build(snapshot, Overlay(snapshot.english.ids.mark, checkpoint))
                self._built_revision = revision
        finally:
            with state.changing():
                state.is_building_korean = False

    def _try_to_build(self, snapshot: Snapshot, overlay: Overlay) -> None:
        state, english, earlier = self._state, snapshot.english, self.site
        folder = Path(self._root.name, str(state.changes))
        rendered = earlier.korean if earlier and earlier.english is english else None
        korean = KoreanText(english.text, snapshot.memory, rendered)
        try:
            warnings = english.build.build_korean(korean, overlay, folder)
        except Exception as error:  # noqa: BLE001 (any plugin of the site may fail in any way)
            # A file may have come or gone since the English build. Then another is about to start.
            state.wait_until(lambda: state.is_building_english, _SECONDS_TO_NOTICE)
            overlay.checkpoint()
            state.report("korean", f"The Korean site could not be built. {describe(error)}")
            return
        for page, segments in korean.own_segments.items():
            english.add_korean_build_only(page, segments)
        shown = (each for page in korean.published.values() for each in page.items())
        wording = {english.ids.of(segment): text for segment, text in shown if text}
        self.site = BuiltSite(folder, english, korean, wording, _assets_digest(folder))
        state.report("korean")
        state.report("warnings", *(w for w in warnings if w not in state.problems["files"]))
        # A request may still be reading from the site before this one.
        for old in Path(self._root.name).glob("*"):
            if old not in (folder, earlier and earlier.folder):
                shutil.rmtree(old, ignore_errors=True)


def _with_current_body(built: Served, path: str) -> Served | None:
    """Put the text that a page has now into its last build. None if that takes a new build."""
    site, english, response = built.site, built.snapshot.english, built.response
    page = english.page_at(path)
    is_page = response.status == HTTPStatus.OK and response.content_type == HTML
    if not (page and is_page):
        return None
    if page not in site.english.text.pages or page in site.korean.own_segments:
        return None
    before, now = site.english.text.pages[page].body, english.text.pages[page].body
    if not (before and now):
        return None
    korean = built.snapshot.memory.published(now.segments)
    old = before.render(site.korean.published.get(page, {}).get, site.english.ids.mark)
    new = now.render(korean.get, english.ids.mark)
    if old == new:
        # After a rebuild that left this text alone, the news is in the theme or the navigation.
        return built if english is site.english else None
    html = replace_body(response.body.decode(errors="surrogateescape"), old, new)
    if html is None:
        return None
    response = replace(response, body=html.encode(errors="surrogateescape"))
    wording = {english.ids.of(segment): korean.get(segment, "") for segment in now.segments}
    return replace(built, response=response, wording=built.wording | wording)


def _assets_digest(folder: Path) -> int:
    """Sum up the styles and images, so that a page that has loaded older ones can tell."""
    total = 0
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        if path.suffix == ".css":
            total = zlib.crc32(path.read_bytes(), total)
        elif path.suffix in _IMAGES:
            total = zlib.crc32(b"%d" % path.stat().st_size, total)
    return total
