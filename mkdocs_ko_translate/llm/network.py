"""Connections as the user's machine is set up for them: its proxy, and its certificates."""

from __future__ import annotations

import os
import ssl
import sys
from urllib.parse import urlsplit
from urllib.request import getproxies

import httpx
import truststore

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.endpoint import Endpoint

_ASKS_THE_SYSTEM = sys.platform in ("win32", "darwin")  # elsewhere the store is OpenSSL's files


def open_connections(
    endpoint: Endpoint, kept_alive: int, transport: httpx.AsyncBaseTransport | None
) -> httpx.AsyncClient:
    is_plain = urlsplit(endpoint.base_url).scheme == "http"
    certificates = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_plain else _trusted_certificates()
    try:
        return httpx.AsyncClient(
            transport=transport,
            verify=certificates,
            timeout=httpx.Timeout(None, connect=4),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=kept_alive),
            follow_redirects=False,  # a redirect could carry the key to another host
            trust_env=not endpoint.is_loopback,  # httpx would proxy even 127.0.0.1
        )
    except (ValueError, httpx.InvalidURL):  # its message may quote the proxy's password
        raise RunStoppedError(
            "HTTPS_PROXY, HTTP_PROXY, ALL_PROXY or NO_PROXY has an address that cannot be used. "
            "A proxy's starts with http://, https:// or socks5://."
        ) from None


def advice_on_connecting(endpoint: Endpoint, error: str) -> str:
    if "certificate" in error.lower():
        return "Add its certificate authority to the system's store, or name it in SSL_CERT_FILE."
    if getproxies().keys() & {"http", "https", "all"} and not endpoint.is_loopback:
        return "Check the proxy (HTTPS_PROXY, HTTP_PROXY or ALL_PROXY) and `base_url`."
    return "Check `base_url`, and that the server is running."


def _trusted_certificates() -> ssl.SSLContext:
    """Trust what the environment names, or else the system's authorities and the public ones."""
    try:
        context = httpx.create_ssl_context()
    except OSError as error:
        raise RunStoppedError(f"The file in SSL_CERT_FILE cannot be used ({error}).") from None
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return context
    if not _ASKS_THE_SYSTEM:
        context.load_default_certs()  # truststore would load these again for each connection
        return context
    system = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    system.load_verify_locations(cadata=b"".join(context.get_ca_certs(binary_form=True)))
    return system
