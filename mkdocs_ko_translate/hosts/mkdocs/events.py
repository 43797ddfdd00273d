"""Taking part in a build's events."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.site.project import NAME

FIRST, LAST = 1000, -1000


def join_build(config: MkDocsConfig, listener: BasePlugin[Any]) -> None:
    """Give `listener` the build's events, but keep it off the list: some plugins must be last."""
    config.plugins[f"{NAME}/listener"] = listener
    del config.plugins[f"{NAME}/listener"]


@contextmanager
def as_plugin_error() -> Iterator[None]:
    """MkDocs prints a `PluginError` as one line, and anything else with a traceback."""
    try:
        yield
    except KoTranslateError as error:
        raise PluginError(f"{NAME}: {error}") from error
