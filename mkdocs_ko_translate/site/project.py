"""The user's options, validated and resolved."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.files import relative_path
from mkdocs_ko_translate.segment import composed
from mkdocs_ko_translate.translation.settings import Settings

NAME = "ko-translate"
KOREAN_FOLDER = "ko/"
"""Where Korean lives, in the built site and among the docs. English is at the root."""


class _PrefixedLogger(logging.LoggerAdapter[logging.Logger]):
    def process(self, msg: Any, kwargs: Any) -> tuple[str, Any]:
        return f"{NAME}: {msg}", kwargs


# Under MkDocs' own logger, so that its --strict counts our warnings.
log = _PrefixedLogger(logging.getLogger(f"mkdocs.plugins.{NAME}"))


class Exclude:
    """The `exclude` option: gitignore patterns, from the docs folder or from that of mkdocs.yml."""

    def __init__(self, patterns: Iterable[str], root: Path, docs_dir: Path) -> None:
        """Raises ValueError for a malformed pattern."""
        self._docs_dir = docs_dir
        self._prefix = composed(relative_path(docs_dir, root))
        readings = [(pattern, list(self._readings(pattern))) for pattern in patterns]
        self._spec = GitIgnoreSpec.from_lines(line for _, lines in readings for line in lines)
        # A `!` that matches nothing only leaves more pages private.
        self._unmatched = {
            pattern: GitIgnoreSpec.from_lines(lines)
            for pattern, lines in readings
            if pattern.strip() and not pattern.startswith(("!", "#"))
        }

    def match_file(self, name: str) -> bool:
        """Take a path under the docs folder."""
        name = composed(name)
        self._unmatched = {p: s for p, s in self._unmatched.items() if not s.match_file(name)}
        return self._spec.match_file(name)

    def unmatched(self) -> list[str]:
        """List the patterns that match no file, and no generated page that was asked about."""
        for folder, _, files in os.walk(self._docs_dir, followlinks=True):
            if not self._unmatched:
                break
            for file in files:
                self.match_file(Path(folder, file).relative_to(self._docs_dir).as_posix())
        return list(self._unmatched)

    def _readings(self, pattern: str) -> Iterator[str]:
        """Give the pattern, and what it means if it starts with the docs folder's own path."""
        pattern = re.sub(r"^(!?)\./", r"\1", composed(pattern))
        yield pattern
        found = re.fullmatch(rf"(!?)(?:/|\*\*/)?{re.escape(self._prefix)}(?:/(.*))?", pattern)
        if not found:
            return
        negation, rest = found.groups()
        if rest:
            yield f"{negation}/{rest}"
        elif not (self._docs_dir / self._prefix).is_dir():  # else `docs/` means docs/docs/
            yield f"{negation}*"


@dataclass(frozen=True, slots=True)
class Project:
    """A site's options, with every path resolved."""

    settings: Settings
    site_name: str
    root: Path
    """The folder of mkdocs.yml."""
    site_dir: Path
    exclude: Exclude
    glossary_files: tuple[Path, ...]
    korean_only: bool
    notice: str | bool
    """Whether pages have a notice, or the site's own words for machine translation."""
    code: frozenset[str]
    """The kinds of prose in code blocks, of `ALL_CODE`, that are translated."""

    @property
    def glossary_file(self) -> Path:
        """Where new terms go: the first of `glossary_files`, or else a new one."""
        return next(iter(self.glossary_files), self.root / "glossary.yml")

    @property
    def own_folders(self) -> tuple[Path, ...]:
        """Those that we write to. They hold no docs, even where they lie among them."""
        return self.site_dir.resolve(), self.settings.catalog_dir, self.settings.cache_dir

    def own_folders_in(self, docs_dir: Path) -> tuple[str, ...]:
        """Name those that lie among the docs, each with its closing slash."""
        docs_dir = docs_dir.resolve()
        inside = (folder for folder in self.own_folders if folder.is_relative_to(docs_dir))
        return tuple(f"{folder.relative_to(docs_dir).as_posix()}/" for folder in inside)

    def name_in_options(self, path: Path) -> str:
        return relative_path(path, self.root)

    @property
    def prefix(self) -> str:
        """Where the Korean site lies within the built site."""
        return "" if self.korean_only else KOREAN_FOLDER

    @property
    def korean_dir(self) -> Path:
        return self.site_dir / self.prefix


def display_path(path: Path | str) -> str:
    """Write a path from the working folder if it lies within, so that terminals can link it."""
    path = Path(path).absolute()
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()
