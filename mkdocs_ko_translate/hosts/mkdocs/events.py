"""Taking part in a build's events."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from mkdocs.exceptions import PluginError

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import join_build
from mkdocs_ko_translate.site.project import NAME

__all__ = ["FIRST", "LAST", "as_plugin_error", "join_build"]

FIRST, LAST = 1000, -1000


@contextmanager
def as_plugin_error() -> Iterator[None]:
    """MkDocs prints a `PluginError` as one line, and anything else with a traceback."""
    try:
        yield
    except KoTranslateError as error:
        raise PluginError(f"{NAME}: {error}") from error
