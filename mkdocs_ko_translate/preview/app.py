"""The preview over HTTP: a WSGI layer in front of the host's own server."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from mkdocs_ko_translate.preview.access import Access
from mkdocs_ko_translate.preview.editing import BadRequestError, Editor
from mkdocs_ko_translate.preview.files import HTML, Response, file_response, json_response
from mkdocs_ko_translate.preview.pages import KoreanPages
from mkdocs_ko_translate.site.korean.page_assets import add_to_body, script_json

_OWN_FOLDER = "__ko-translate__/"
_ASSETS = Path(__file__).with_name("assets")
_MAX_REQUEST_BYTES = 5_000_000


class PreviewApp:
    """Answers for the Korean site and the editor, and passes every other request on."""

    def __init__(
        self,
        english_app: WSGIApplication,
        mount_path: str,
        access: Access,
        pages: KoreanPages,
        editor: Editor,
    ) -> None:
        self._english_app = english_app
        self._mount_path = unquote(mount_path)
        self._access = access
        self._pages = pages
        self._editor = editor

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._route(environ)(environ, start_response)

    def _route(self, environ: WSGIEnvironment) -> WSGIApplication:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "replace")
        if (prefix := self._pages.prefix()) is None:
            return self._english_app
        own, korean = self._mount_path + _OWN_FOLDER, self._mount_path + prefix
        if path.startswith(own):
            return self._own(environ, path.removeprefix(own))
        if path.startswith(korean):
            return self._korean(environ, path.removeprefix(korean))
        if path and f"{path}/" == korean:
            return Response(b"", status=HTTPStatus.FOUND, headers={"Location": quote(korean)})
        # Whoever writes an English page will want its Korean next. An open one polls its server.
        referrer = unquote(urlsplit(environ.get("HTTP_REFERER", "")).path)
        for address in (referrer, path):
            if address.startswith(self._mount_path):
                self._pages.note_open(address.removeprefix(self._mount_path))
        return self._english_app

    def _korean(self, environ: WSGIEnvironment, path: str) -> Response:
        served = self._pages.serve(path, is_part_of_page="HTTP_REFERER" in environ)
        if served.response.content_type != HTML:
            return served.response
        folder = quote(self._mount_path + _OWN_FOLDER)
        token = self._access.token_for_page(environ)
        data = self._pages.first_view(path, served)
        data.update(folder=folder, token=token)
        script = (
            f'<script class="ko-translate-start">import({script_json(f"{folder}assets/main.js")})'
            f".then((layer) => layer.start({script_json(data)}))</script>"
        )
        html = served.response.body.decode(errors="surrogateescape")
        if data["view"]["page"] and "</body>" not in html:  # a minifier may leave it out
            html += "</body>"
        html = add_to_body(html, script)
        return replace(served.response, body=html.encode(errors="surrogateescape"))

    def _own(self, environ: WSGIEnvironment, name: str) -> Response:
        if name.startswith("assets/"):
            return file_response(_ASSETS, name.removeprefix("assets/"))
        if name == "news":
            query = dict(parse_qsl(environ.get("QUERY_STRING", "")))
            version = [*query.get("version", "").split(), "", "", ""][:3]
            news = self._pages.news(query.get("path", ""), version, query.get("seen", ""))
            return json_response(news)
        if environ["REQUEST_METHOD"] != "POST" or not self._access.may_edit(environ):
            return json_response({"outcome": "forbidden"}, HTTPStatus.FORBIDDEN)
        try:
            return json_response(self._editor.act(name, _read_json(environ)))
        except BadRequestError as error:
            problem = {"outcome": "problem", "problem": str(error)}
            return json_response(problem, HTTPStatus.BAD_REQUEST)


def _read_json(environ: WSGIEnvironment) -> object:
    try:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if not 0 <= length <= _MAX_REQUEST_BYTES:
            raise BadRequestError("The request is too long.")
        return json.loads(environ["wsgi.input"].read(length))
    except (ValueError, RecursionError) as error:
        raise BadRequestError("The request is not JSON.") from error
