"""The user's options, validated and resolved."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.translation.settings import Settings

NAME = "ko-translate"
log = get_plugin_logger(NAME)


@dataclass(frozen=True, slots=True)
class Project:
    settings: Settings
    root: Path
    """The folder of mkdocs.yml."""
    exclude: GitIgnoreSpec
    glossary_files: tuple[Path, ...]
    korean_only: bool
    notice: str
    """Empty for no notice."""

    @property
    def prefix(self) -> str:
        """Where the Korean site lies within the built site."""
        return "" if self.korean_only else "ko/"


def shown(path: Path | str) -> str:
    """Write a path from the working folder if it lies within, so that terminals can link it."""
    path = Path(path).absolute()
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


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
