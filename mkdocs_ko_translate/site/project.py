"""The user's options, validated and resolved."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.translation.settings import Settings

NAME = "ko-translate"
KOREAN_FOLDER = "ko/"
"""Where Korean lives, in the built site and among the docs. English is at the root."""


class _PrefixedLogger(logging.LoggerAdapter[logging.Logger]):
    def process(self, msg: Any, kwargs: Any) -> tuple[str, Any]:
        return f"{NAME}: {msg}", kwargs


# Under MkDocs' own logger, so that its --strict counts our warnings.
log = _PrefixedLogger(logging.getLogger(f"mkdocs.plugins.{NAME}"))


@dataclass(frozen=True, slots=True)
class Project:
    """A site's options, with every path resolved."""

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
        return "" if self.korean_only else KOREAN_FOLDER


def shown(path: Path | str) -> str:
    """Write a path from the working folder if it lies within, so that terminals can link it."""
    path = Path(path).absolute()
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()
