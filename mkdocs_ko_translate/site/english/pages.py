"""The English site, as a host has read it."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mkdocs_ko_translate.markup.code_blocks import CodeWanted
from mkdocs_ko_translate.markup.spelling import Conversion
from mkdocs_ko_translate.site.english.other_languages import LanguageMark

Stamp = tuple[float, int]
"""A file's time of change and its size."""


@dataclass(slots=True)
class EnglishPage:
    """One page of the English site, before and after the Markdown parser."""

    name: str
    """The path under the docs folder."""
    url: str
    path: Path | None
    markdown: str
    """As it reached the parser, after macros and other plugins."""
    html: str
    """As it left the parser, before other plugins."""
    toc: list[Any]
    conversion: Conversion | None
    meta: MutableMapping[str, Any]
    title: str
    is_excluded: bool
    """True where none of it may be sent. See `privacy.is_opted_out`."""
    manual_page: Path | None
    """A person's translation of the whole page."""
    stamp: Stamp | None
    """The state of its file just before it was read."""
    source: str = ""
    """Its file as the author wrote it, front matter included. Empty for a generated page."""
    code: frozenset[str] = frozenset()
    """The kinds of prose in its code blocks that are translated."""

    @property
    def code_wanted(self) -> CodeWanted:
        return CodeWanted(self.code, self.parsed_markdown)

    @property
    def parsed_markdown(self) -> str:
        """The Markdown with its snippets in place."""
        return (self.conversion and self.conversion.source) or self.markdown

    @property
    def is_rewritten(self) -> bool:
        """True where a macro or a hook has changed what the author wrote."""
        return bool(self.source) and self.markdown.strip() not in self.source

    def is_outdated(self) -> bool:
        """Say whether the file has been saved again. A generated one may be gone instead."""
        return stamp_of(self.path) not in (self.stamp, None)

    def seconds_since_saved(self) -> float:
        """Give infinity where there is no file, or its time lies in the future."""
        stamp = stamp_of(self.path)
        seconds = time.time() - stamp[0] if stamp else -1
        return seconds if seconds >= 0 else math.inf


class UnreadFile(NamedTuple):
    """A Markdown file among the docs that made no page, such as a draft or a snippet."""

    path: Path
    is_private: bool
    """True where its text is not to be sent even from a page that includes it."""


@dataclass(slots=True)
class EnglishSite:
    """All that a host has read of a site."""

    pages: dict[str, EnglishPage] = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)
    """Text that belongs to no page: section titles, the site's description, tags."""
    templates: dict[str, str] = field(default_factory=dict)
    """The source of the site's own templates, by name."""
    korean_labels: dict[str, str] = field(default_factory=dict)
    """The Korean that the site's config gives for titles, by their English. These are not sent."""
    other_languages: dict[str, LanguageMark] = field(default_factory=dict)
    """The pages that are not English, and so are not among `pages`."""
    nav: Any = None
    files: Any = None
    unread: dict[str, UnreadFile] = field(default_factory=dict)
    orphans: dict[str, Path] = field(default_factory=dict)
    """The manual pages that have no English page, by their own names."""


def walk(items: Iterable[Any]) -> Iterator[Any]:
    """Go through a navigation or a table of contents, depth first."""
    for item in items:
        yield item
        yield from walk(getattr(item, "children", None) or ())


def stamp_of(path: Path | str | None) -> Stamp | None:
    with suppress(OSError):  # an editor may replace the file at any moment
        if path:
            status = Path(path).stat()
            return status.st_mtime, status.st_size
    return None


def read_source(path: Path | None) -> str:
    """Give a file's text, or nothing if it is gone."""
    with suppress(OSError):
        if path:
            return path.read_text(encoding="utf-8-sig", errors="replace")
    return ""


def read_templates(folder: Path | str | None) -> dict[str, str]:
    """Give the source of each of a site's own templates, by name."""
    paths = sorted(Path(folder).rglob("*.html")) if folder else []
    return {
        path.relative_to(folder or "").as_posix(): path.read_text("utf-8", errors="replace")
        for path in paths
        if path.is_file()
    }
