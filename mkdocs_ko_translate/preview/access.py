"""Who may change the catalog: only the preview's own pages, in the hands of its owner."""

from __future__ import annotations

import ipaddress
import secrets
import socket
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

TOKEN_PARAMETER = "ko-translate-token"


class Address(NamedTuple):
    """Where the host's server listens."""

    host: str
    port: int
    mount_path: str = "/"
    """The path of the English site's root, with a slash at each end."""


class Access:
    """Holds the token of one run of the server."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._token = secrets.token_urlsafe(24)
        self.is_shared = not _is_loopback(address.host)
        """True where other machines can reach the server."""

    def link(self, prefix: str) -> str:
        """Give the address that lets its holder edit on a shared server."""
        host, port, mount_path = self._address
        ip = _ip_address(host)
        if not host or (ip and ip.is_unspecified):
            host = "[::1]" if ip and ip.version == 6 else "127.0.0.1"
        elif ip and ip.version == 6:
            host = f"[{ip}]"
        return f"http://{host}:{port}{mount_path}{prefix}?{TOKEN_PARAMETER}={self._token}"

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
        own_names = ("localhost", self._address.host.lower(), machine, f"{machine}.local")
        return bool(name) and (name in own_names or _ip_address(name) is not None)


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    ip = _ip_address(host)
    return ip.is_loopback if ip else host.lower() == "localhost"
