"""The Korean pages as they are now: what to serve, and what to tell one that is open."""

from __future__ import annotations

import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from mkdocs_ko_translate.preview.builder import KoreanBuilder
from mkdocs_ko_translate.preview.built_site import BuiltSite
from mkdocs_ko_translate.preview.cards import pieces_of
from mkdocs_ko_translate.preview.files import HTML, Response, file_response
from mkdocs_ko_translate.preview.marks import frame_digest
from mkdocs_ko_translate.preview.snapshot import Snapshot, Snapshots
from mkdocs_ko_translate.preview.state import POLL_SECONDS, OpenPages, SharedState, State
from mkdocs_ko_translate.preview.view import Views, labels_around
from mkdocs_ko_translate.segment import Segment

_NO_SITE = Response(
    b'<!doctype html><meta charset="utf-8"><title>ko-translate</title><body></body>',
    HTML,
    HTTPStatus.SERVICE_UNAVAILABLE,
)


@dataclass(frozen=True, slots=True)
class Served:
    """A file of the Korean site, and what it was made from."""

    response: Response
    snapshot: Snapshot
    site: BuiltSite | None
    korean: Mapping[Segment, str] | None = None
    """The Korean of its body, where that is newer than the site's."""


class KoreanPages:
    """Serves from the last Korean build where it can, and else waits for the next.

    A `path` is unquoted and starts from the root of the Korean site.
    """

    def __init__(
        self, shared: SharedState, snapshots: Snapshots, builder: KoreanBuilder, opened: OpenPages
    ) -> None:
        self._shared = shared
        self._snapshots = snapshots
        self._builder = builder
        self._open_pages = opened
        self._views = Views()
        self._run = secrets.token_hex(4)  # so that a page can tell a restart

    def prefix(self) -> str | None:
        """Say where the Korean site lies. None before the first English build."""
        snapshot = self._shared.current.snapshot
        return snapshot.project.prefix if snapshot else None

    def note_open(self, path: str) -> None:
        """Have the page at `path` translated first, if there is one."""
        snapshot = self._shared.current.snapshot
        if snapshot and (page := snapshot.english.page_at(quote(path))):
            self._open_pages.note(page)

    def serve(self, path: str, *, is_part_of_page: bool) -> Served:
        """A page's styles and images need not be newer than the build that the page came from."""
        self._builder.note_reader()
        self.note_open(path)
        state = self._shared.current
        if is_part_of_page and state.site and state.snapshot:
            response = file_response(state.site.folder, path)
            if response.status == HTTPStatus.OK and response.content_type != HTML:
                return Served(response, state.snapshot, state.site)
        self._shared.wait_until(lambda state: not state.is_building_english)
        self._snapshots.latest()
        state = self._shared.current
        if served := self._without_a_build(path, state):
            return served
        revision = state.revision
        self._builder.demand(revision)
        state = self._shared.wait_until(lambda state: state.built_revision >= revision)
        return self._without_a_build(path, state) or _as_built(path, state)

    def first_view(self, path: str, served: Served) -> dict[str, Any]:
        """Give what a page starts its review layer with."""
        view = self._view(path, replace(self._shared.current, snapshot=served.snapshot))
        built = _wording(served, view["page"]) if view["cards"] else {}
        return {"path": path, "version": self._version(served), "built": built, "view": view}

    def news(self, path: str, version: list[str], seen: str) -> dict[str, Any]:
        """Wait until there is another view than `seen`, or the page has to be loaded again."""
        self._builder.note_reader()
        deadline = time.monotonic() + POLL_SECONDS
        state = self._shared.current
        while True:
            self.note_open(path)
            now = self._current_version(path, state, version)
            must_reload = (now[0], now[2]) != (version[0], version[2])
            view = self._view(path, state)
            seconds = deadline - time.monotonic()
            if now != version or view["digest"] != seen or seconds <= 0 or state.is_closed:
                return {"version": now, "mustReload": must_reload, "view": view}
            state = self._shared.wait_for_change(state, seconds)

    def _view(self, path: str, state: State) -> dict[str, Any]:
        assert state.snapshot
        return self._views.of(state.snapshot.english.page_at(quote(path)), state)

    def _version(self, served: Served) -> list[str]:
        """Name the English build, the Korean build, and what came of them around the segments."""
        site = served.site
        frame = frame_digest(served.response.body.decode(errors="replace"))
        return [
            *self._builds(served.snapshot, site),
            f"{frame}-{site.assets_digest if site else 0}",
        ]

    def _builds(self, snapshot: Snapshot, site: BuiltSite | None) -> list[str]:
        return [f"{self._run}-{snapshot.english.number}", site.folder.name if site else ""]

    def _current_version(self, path: str, state: State, version: list[str]) -> list[str]:
        """A page keeps its version until the next one can be served without a wait."""
        assert state.snapshot
        builds = self._builds(state.snapshot, state.site)
        if builds == version[:2] or state.is_building_english:
            return version
        if served := self._without_a_build(path, state):
            return self._version(served)
        if state.site and state.site.english_number == state.snapshot.english.number:
            return self._version(_as_built(path, state))
        self._builder.demand(state.revision)
        return version

    def _without_a_build(self, path: str, state: State) -> Served | None:
        served = _as_built(path, state)
        if state.built_revision == state.revision and not state.korean_problem:
            return served
        english, response = served.snapshot.english, served.response
        page = english.page_at(quote(path))
        if served.site and page and response.status == HTTPStatus.OK:
            with suppress(Exception):  # the build will meet the same error, and report it
                korean = served.snapshot.memory.published(english.body(page))
                if html := served.site.updated(response.body.decode(), page, english, korean):
                    response = replace(response, body=html.encode())
                    return replace(served, response=response, korean=korean)
        return served if state.built_revision == state.revision else None


def _wording(served: Served, page: str | None) -> dict[str, list[str]]:
    """Say what a page shows for each segment, so that its script can tell what has changed."""
    english = served.snapshot.english
    body = english.body(page) if page else []
    segments = [*body, *labels_around(page, english)]
    wording = served.site.wording(segments, english) if served.site else {}
    if served.korean is not None:
        wording |= {english.ids.of(s): served.korean.get(s, s.text) for s in body}
    return {id_: pieces_of(text) for id_, text in wording.items()}


def _as_built(path: str, state: State) -> Served:
    assert state.snapshot
    response = file_response(state.site.folder, path) if state.site else _NO_SITE
    return Served(response, state.snapshot, state.site)
