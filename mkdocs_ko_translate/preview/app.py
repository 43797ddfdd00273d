"""One run of a preview server: what its host tells it, and a WSGI layer before the host's own."""

from __future__ import annotations

import json
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from mkdocs_ko_translate.preview.cards import pieces_of, view_of
from mkdocs_ko_translate.preview.editing import BadRequestError, Corrections
from mkdocs_ko_translate.preview.pages import BuiltSite, Served, ServedPages
from mkdocs_ko_translate.preview.review import ServedReview
from mkdocs_ko_translate.preview.snapshot import HostBuild, Snapshot
from mkdocs_ko_translate.preview.state import POLL_SECONDS, PreviewState
from mkdocs_ko_translate.preview.web import (
    HTML,
    Access,
    Response,
    file_response,
    json_response,
    not_ready,
    redirect,
)
from mkdocs_ko_translate.preview.worker import Worker
from mkdocs_ko_translate.site.korean.page_assets import add_to_body, script_json
from mkdocs_ko_translate.site.project import log

_OWN_FOLDER = "__ko-translate__/"
_PACKAGE = Path(__file__).parents[1]
# Served as they lie in the package, so that one script imports another by its path.
_ASSET_FOLDERS = ("preview/assets/", "review/assets/common/")
_MAX_REQUEST_BYTES = 5_000_000


class _Version(NamedTuple):
    """What an open page was made from."""

    english_build: str = ""
    korean_build: str = ""
    frame: str = ""
    """What came of those around the segments."""


class Preview:
    """The host builds the English and serves it. This answers for the Korean and its form."""

    def __init__(
        self, english_app: WSGIApplication, access: Access, warn: Callable[[str], None]
    ) -> None:
        self._english_app = english_app
        self._access = access
        self._mount_path = unquote(access.mount_path)
        self._run = secrets.token_hex(4)  # so that a page can tell a restart
        self._state = PreviewState(warn)
        self._pages = ServedPages(self._state)
        self._worker = Worker(self._state, self._pages)
        self._corrections = Corrections(self._state, self._worker)
        self._review = ServedReview(self._state, self._run)
        threading.Thread(target=self._worker.work, name="ko-translate", daemon=True).start()

    def english_starts(self) -> None:
        """Call before each English build. It returns once no Korean one is running."""
        with self._state.changing():
            self._state.is_building_english = True
        self._state.wait_until(lambda: not self._state.is_building_korean)

    def english_ends(self, build: HostBuild) -> None:
        if self._access.is_shared and not self._state.build:
            log.info(
                "Other machines can reach this server, so editing needs this link (from elsewhere, "
                f"put in this machine's address): {self._access.link(build.project.prefix)}"
            )
        with self._state.changing():
            self._state.build, self._state.is_building_english = build, False
            self._state.english_problem = ""

    def english_fails(self, error: Exception) -> None:
        with self._state.changing():
            self._state.is_building_english = False
            self._state.english_problem = f"The English site could not be built. {error}"

    def close(self) -> None:
        with self._state.changing():
            self._state.is_building_english = True  # which ends a Korean build
            self._state.wait_until(lambda: not self._state.is_building_korean, 1)
            self._state.is_closed = True
        self._worker.runner.close()
        self._pages.close()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._route(environ)(environ, start_response)

    def _route(self, environ: WSGIEnvironment) -> WSGIApplication:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "replace")
        if not (build := self._state.build):
            return self._english_app
        own, korean = self._mount_path + _OWN_FOLDER, self._mount_path + build.project.prefix
        if path.startswith(own):
            return self._own(environ, path.removeprefix(own))
        if path.startswith(korean):
            return self._korean(environ, path.removeprefix(korean))
        if path and f"{path}/" == korean:
            return redirect(quote(korean))
        # Whoever writes an English page will want its Korean next. An open one polls its server.
        referrer = unquote(urlsplit(environ.get("HTTP_REFERER", "")).path)
        for address in (referrer, path):
            if address.startswith(self._mount_path):
                self._state.note_open(address.removeprefix(self._mount_path))
        return self._english_app

    def _korean(self, environ: WSGIEnvironment, path: str) -> Response:
        self._pages.note_reader()
        self._state.note_open(path)
        # A page's styles and images need not be newer than the build that the page came from.
        if self._pages.site and "HTTP_REFERER" in environ:
            response = file_response(self._pages.site.folder, path)
            if response.status == HTTPStatus.OK and response.content_type != HTML:
                return response
        if not (served := self._pages.serve(path)):
            return not_ready(self._state.site_problems())
        if served.response.content_type != HTML:
            return served.response
        return self._with_form(served, path, self._access.token_for_page(environ))

    def _with_form(self, served: Served, path: str, token: str) -> Response:
        english, folder = served.snapshot.english, quote(self._mount_path + _OWN_FOLDER)
        page = english.page_at(path)
        segments = [*english.body(page), *english.labels_around(page)]
        texts = {english.ids.of(segment): segment.text for segment in segments}
        data = {
            "path": path,
            "folder": folder,
            "token": token,
            "version": self._version(served.snapshot, served.site, served.frame()),
            "built": {id_: pieces_of(served.wording.get(id_) or texts[id_]) for id_ in texts},
            "view": view_of(path, served.snapshot, self._state),
        }
        module = script_json(f"{folder}preview/assets/main.js")
        script = (
            f'<script class="ko-translate-start">import({module})'
            f".then((layer) => layer.start({script_json(data)}))</script>"
        )
        html = served.response.body.decode(errors="surrogateescape")
        if page and "</body>" not in html:  # a minifier may leave it out
            html += "</body>"
        html = add_to_body(html, script)
        return replace(served.response, body=html.encode(errors="surrogateescape"))

    def _own(self, environ: WSGIEnvironment, name: str) -> Response:
        query = environ.get("QUERY_STRING", "")
        for folder in _ASSET_FOLDERS:
            if name.startswith(folder):
                return file_response(_PACKAGE / folder, name.removeprefix(folder))
        if name == "review":
            return redirect(f"review/?{query}" if query else "review/")
        if name == "review/":
            return self._review.page(self._access.token_for_page(environ))
        if name == "news":
            asked = dict(parse_qsl(query))
            version = _Version(*asked.get("version", "").split()[:3])
            return json_response(self._news(asked.get("path", ""), version, asked.get("seen", "")))
        if environ["REQUEST_METHOD"] != "POST" or not self._access.may_edit(environ):
            return json_response({"outcome": "forbidden"}, HTTPStatus.FORBIDDEN)
        try:
            request = _read_json(environ)
            if name == "glossary":
                return json_response(self._review.add_term(request))
            return json_response(self._corrections.act(name, request))
        except BadRequestError as error:
            problem = {"outcome": "problem", "problem": str(error)}
            return json_response(problem, HTTPStatus.BAD_REQUEST)

    def _news(self, path: str, version: _Version, seen: str) -> dict[str, Any] | None:
        """Wait until there is another view than `seen`, or the page has to be loaded again."""
        state, deadline = self._state, time.monotonic() + POLL_SECONDS
        self._pages.note_reader()
        state.note_open(path)
        news = None
        while not state.is_closed and time.monotonic() < deadline:
            snapshot, changes = state.latest(), state.changes
            news = self._news_now(path, version, snapshot) if snapshot else None
            if not news or news["version"] != version or news["view"]["digest"] != seen:
                break
            state.wait_for_change(changes, deadline - time.monotonic())
        return news

    def _news_now(self, path: str, version: _Version, snapshot: Snapshot) -> dict[str, Any]:
        """A page keeps its version until the next one can be served without a wait."""
        now, site = version, self._pages.site
        has_these_builds = site and version == self._version(snapshot, site, version.frame)
        if not (has_these_builds or self._state.is_building_english):
            served = self._pages.serve(path)
            if served:
                snapshot = served.snapshot
                now = self._version(snapshot, served.site, served.frame())
        must_reload = now.english_build != version.english_build or now.frame != version.frame
        view = view_of(path, snapshot, self._state)
        return {"version": now, "mustReload": must_reload, "view": view}

    def _version(self, snapshot: Snapshot, site: BuiltSite, frame: str) -> _Version:
        return _Version(f"{self._run}-{snapshot.english.number}", site.folder.name, frame)


def _read_json(environ: WSGIEnvironment) -> object:
    try:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if not 0 <= length <= _MAX_REQUEST_BYTES:
            raise BadRequestError("The request is too long.")
        return json.loads(environ["wsgi.input"].read(length))
    except (ValueError, RecursionError) as error:
        raise BadRequestError("The request is not JSON.") from error
