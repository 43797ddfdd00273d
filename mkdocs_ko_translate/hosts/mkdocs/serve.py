"""The Korean site under `mkdocs serve`.

A rebuild does only the English, so it is as quick as without the plugin. The Korean site is built
when a browser asks for it, and open Korean pages reload as their translations arrive.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.hosts.mkdocs.build import Edition
from mkdocs_ko_translate.preview.background import Background, Snapshot
from mkdocs_ko_translate.preview.review import ReviewLayer
from mkdocs_ko_translate.site.korean_text import KoreanText
from mkdocs_ko_translate.site.project import log
from mkdocs_ko_translate.storage.cache import digest

_POLL_PATH = "/livereload/ko-translate"
_POLL_SECONDS = 50
_SECONDS_BETWEEN_PARTIAL_RELOADS = 8


class _Superseded(BaseException):
    """Abandons a Korean build. MkDocs would log an `Exception` as a failure."""


class _Overtaken(_Superseded):
    """The open page's Korean came just too late for this build, so the next is begun at once."""


class Preview:
    def __init__(self) -> None:
        self._site_lock = threading.RLock()  # one build at a time, of either language
        self._news = threading.Condition()
        self._background = Background(self._announce)
        self._server: LiveReloadServer | None = None
        self._built_from: Snapshot | None = None
        self._has_news = False
        self._builds = 0
        self._began = 0.0
        self._said: set[str] = set()
        self._is_strict = False

    def english_starts(self, *, strict: bool) -> None:
        self._background.is_building = True  # which makes a Korean build give way
        self._site_lock.acquire()
        self._began, self._is_strict = time.time(), strict

    def english_ends(self, edition: Edition | None) -> None:
        """Pass None if the build failed."""
        if not self._background.is_building:
            return
        try:
            if edition:
                self._background.take(edition, self._began)
                self._watch_glossaries()
        finally:
            self._background.is_building = False
            self._site_lock.release()
        if edition and self._server is None:  # with --no-livereload no request passes through us
            self._refresh()

    def attach(self, server: LiveReloadServer) -> None:
        self._server = server
        server.set_app(self._serve)
        self._watch_glossaries()

    def close(self) -> None:
        self._background.close()
        self._background.is_building = True
        if self._site_lock.acquire(timeout=1):  # MkDocs is about to delete the site
            self._site_lock.release()

    def _watch_glossaries(self) -> None:
        if self._server and (snapshot := self._background.snapshot):
            for path in snapshot.edition.project.glossary_files:
                self._server.watch(str(path))

    def _announce(self) -> None:
        self._has_news = True
        if problem := self._background.problem:
            self._say(problem)
        with self._news:
            self._news.notify_all()
        snapshot = self._background.snapshot
        if self._server is None and snapshot and snapshot.is_finished:
            self._refresh()

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            # Under --strict, a warning would fail the next rebuild.
            log.log(logging.INFO if self._is_strict else logging.WARNING, message)

    def _refresh(self, *, with_news: bool = True) -> None:
        """Build the Korean site, unless it is up to date."""
        with self._site_lock, suppress(_Superseded):
            snapshot = self._background.snapshot
            is_stale = snapshot is not self._built_from or (with_news and self._has_news)
            if snapshot is None or not is_stale:
                return
            self._checkpoint()
            self._has_news, self._built_from = False, None
            self._builds += 1
            try:
                messages = self._build(snapshot)
            except _Overtaken:
                self._refresh()
                return
            except (KoTranslateError, MkDocsException) as error:
                messages = [f"The Korean site could not be built: {error}"]
            self._built_from = snapshot
            for message in messages:
                self._say(message)

    def _build(self, snapshot: Snapshot) -> list[str]:
        def left_in_english(page: str) -> int:
            """Korean that came in time for this build needs no further reload."""
            if page in korean.late and page not in snapshot.late:
                snapshot.add_late(page, korean.late[page])
                pending[page] = snapshot.pending(page)
            shown = korean.shown.get(page, {})
            return sum(not shown.get(segment) for segment in pending.get(page, ()))

        def checkpoint() -> None:
            self._checkpoint()
            page = self._background.open_page
            is_behind = self._has_news and page in korean.shown and left_in_english(page)
            if is_behind and not snapshot.pending(page):
                raise _Overtaken

        korean = KoreanText(*snapshot.open())
        site = self._site_version(snapshot)
        pending = {page: snapshot.pending(page) for page in korean.text.pages}
        problem = self._background.problem
        layer = ReviewLayer(korean, checkpoint, problem, lambda p: f"{left_in_english(p)}:{site}")
        return snapshot.edition.build_korean(korean, layer)

    def _checkpoint(self) -> None:
        if self._background.is_building:
            raise _Superseded

    def _site_version(self, snapshot: Snapshot) -> str:
        """Sum up what every page shows: the navigation, any problem, and the catalog's state."""
        has_english_titles = bool(snapshot.open()[1].jobs(snapshot.titles))
        state = digest(self._background.problem, has_english_titles, repr(snapshot.catalog_state))
        return f"{state[:8]}@{snapshot.began}"

    def _serve(
        self, environ: dict[str, Any], start_response: Callable[..., Any]
    ) -> Iterable[bytes]:
        assert self._server and self._background.snapshot
        path = environ["PATH_INFO"]
        if path == _POLL_PATH:
            query = {name: values[0] for name, values in parse_qs(environ["QUERY_STRING"]).items()}
            answer = self._await_change(query.get("page", ""), query.get("version", ""))
            start_response(
                "200 OK", [("Content-Type", "text/plain"), ("Cache-Control", "no-store")]
            )
            return [answer]
        is_poll = path.startswith("/livereload/")
        referrer = urlsplit(environ.get("HTTP_REFERER", "")).path  # a poll comes from the open page
        address = referrer if is_poll else quote(path.encode("latin-1"))
        url = address.removeprefix(self._server.mount_path)
        snapshot = self._background.snapshot
        prefix = snapshot.edition.project.prefix
        page = snapshot.page_at.get(url.removeprefix(prefix))
        self._background.open_page = page or self._background.open_page
        if is_poll or not f"{url}/".startswith(prefix):
            return self._server.serve_request(environ, start_response)
        started: list[tuple[Any, ...]] = []
        while True:
            self._refresh(with_news=path.endswith(("/", ".html")))
            builds = self._builds
            body = self._server.serve_request(environ, lambda *arguments: started.append(arguments))
            # Another build may have wiped the Korean site in the meantime.
            is_intact = builds == self._builds and self._built_from is self._background.snapshot
            if is_intact or not started[-1][0].startswith("404"):
                start_response(*started[-1])
                return body

    def _await_change(self, page: str, seen: str) -> bytes:
        self._background.open_page = page
        began = time.monotonic()
        while (waited := time.monotonic() - began) < _POLL_SECONDS:
            snapshot = self._background.snapshot
            # After an English rebuild MkDocs reloads the page itself.
            is_current = snapshot and seen.endswith(f"@{snapshot.began}")
            if snapshot and is_current and not self._background.is_building:
                version = f"{len(snapshot.pending(page))}:{self._site_version(snapshot)}"
                is_complete = version.startswith("0:") or snapshot.is_finished
                if version != seen and (is_complete or waited >= _SECONDS_BETWEEN_PARTIAL_RELOADS):
                    return b"reload"
            with self._news:
                self._news.wait(1)
        return b"wait"
