"""Answers to HTTP requests, and static files."""

from __future__ import annotations

import json
import mimetypes
import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

HTML = "text/html; charset=utf-8"
# The system's own table can be wrong about these, and a browser runs no module of another type.
_TYPES = {".html": HTML, ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}


@dataclass(frozen=True, slots=True)
class Response:
    """A whole answer, which is also the WSGI application that gives it."""

    body: bytes
    content_type: str = "text/plain; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        headers = {
            "Content-Type": self.content_type,
            "Content-Length": str(len(self.body)),
            "Cache-Control": "no-store",
            **self.headers,
        }
        start_response(f"{self.status.value} {self.status.phrase}", list(headers.items()))
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self.body]


def json_response(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value).encode(), "application/json", status)


def file_response(folder: Path, path: str) -> Response:
    """Serve the file at an unquoted path under `folder`, or else the folder's 404 page."""
    name = posixpath.normpath(f"/{path}".replace("\\", "/")).lstrip("/")
    file = folder / name
    try:
        if file.is_dir() and path and not path.endswith("/"):
            location = {"Location": f"{file.absolute().as_uri().rpartition('/')[2]}/"}
            return Response(b"", status=HTTPStatus.FOUND, headers=location)
        file = file / "index.html" if file.is_dir() else file
        if file.is_relative_to(folder):  # on Windows a name can hold a drive
            return Response(file.read_bytes(), _content_type(file))
    except (OSError, ValueError):
        pass
    missing = folder / "404.html"
    body = missing.read_bytes() if missing.is_file() else b"<body>404 Not Found</body>"
    return Response(body, HTML, HTTPStatus.NOT_FOUND)


def _content_type(file: Path) -> str:
    guess, encoding = mimetypes.guess_type(file.name)
    return _TYPES.get(file.suffix.lower()) or (not encoding and guess) or "application/octet-stream"
