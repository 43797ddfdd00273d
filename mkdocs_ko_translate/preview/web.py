"""HTTP: responses, static files, and who may change the catalog."""

from __future__ import annotations

import ipaddress
import json
import mimetypes
import posixpath
import secrets
import socket
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

TOKEN_PARAMETER = "ko-translate-token"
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


def redirect(location: str) -> Response:
    return Response(b"", status=HTTPStatus.FOUND, headers={"Location": location})


def not_ready(problems: Iterable[str]) -> Response:
    """Say what is wrong, and have the browser ask again soon."""
    body = "\n".join(problems).strip().encode(errors="replace")
    return Response(body, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Refresh": "2"})


def file_response(folder: Path, path: str) -> Response:
    """Serve the file at an unquoted path under `folder`, or else the folder's 404 page."""
    name = posixpath.normpath(f"/{path}".replace("\\", "/")).lstrip("/")
    file = folder / name
    try:
        if file.is_dir() and path and not path.endswith("/"):
            return redirect(f"{quote(file.name)}/")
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
    if encoding or not guess:
        guess = "application/octet-stream"
    return _TYPES.get(file.suffix.lower(), guess)


class Access:
    """Lets only the preview's own pages edit, in the hands of its owner. A token lasts one run."""

    def __init__(self, host: str, port: int, mount_path: str) -> None:
        """`mount_path` is that of the English site's root, with a slash at each end."""
        self._host, self._port, self.mount_path = host, port, mount_path
        self._token = secrets.token_urlsafe(24)
        self.is_shared = not _is_loopback(host)
        """True where other machines can reach the server."""

    def link(self, prefix: str) -> str:
        """Give the address that lets its holder edit on a shared server."""
        host, ip = self._host, _ip_address(self._host)
        if not host or (ip and ip.is_unspecified):
            host = "[::1]" if ip and ip.version == 6 else "127.0.0.1"
        elif ip and ip.version == 6:
            host = f"[{ip}]"
        return (
            f"http://{host}:{self._port}{self.mount_path}{prefix}?{TOKEN_PARAMETER}={self._token}"
        )

    def token_for_page(self, environ: WSGIEnvironment) -> str:
        """Give the token to put into a page, or nothing if its reader could be a stranger."""
        is_framed = environ.get("HTTP_SEC_FETCH_DEST") in ("iframe", "frame", "embed", "object")
        if is_framed and environ.get("HTTP_SEC_FETCH_SITE") != "same-origin":
            return ""  # another site could lead the reader's clicks
        return self._token if not self.is_shared and self._is_own_host(environ) else ""

    def may_edit(self, environ: WSGIEnvironment) -> bool:
        token = environ.get("HTTP_X_KO_TRANSLATE_TOKEN", "")
        origin = environ.get("HTTP_ORIGIN", "").partition("://")[2]
        return (
            secrets.compare_digest(token.encode(), self._token.encode())
            and self._is_own_host(environ)
            and origin == environ["HTTP_HOST"]
        )

    def _is_own_host(self, environ: WSGIEnvironment) -> bool:
        """Refuse other names: their owner could have pointed them at this machine."""
        try:
            name = urlsplit(f"//{environ.get('HTTP_HOST', '')}").hostname or ""
        except ValueError:
            return False
        if not self.is_shared:
            return _is_loopback(name)
        machine = socket.gethostname().lower()
        own_names = ("localhost", self._host.lower(), machine, f"{machine}.local")
        return bool(name) and (name in own_names or _ip_address(name) is not None)


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    ip = _ip_address(host)
    return ip.is_loopback if ip else host.lower() == "localhost"
