"""The English site, as a host has read it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.markup.spelling import Conversion

Stamp = tuple[float, int]
"""A file's time of change and its size."""


@dataclass(slots=True)
class EnglishPage:
    name: str
    """The path under the docs folder."""
    url: str
    path: Path | None
    markdown: str
    """As it reached the parser, after macros and other plugins."""
    html: str
    """As it left the parser, before other plugins."""
    toc: list[Any]
    anchors: set[str]
    conversion: Conversion | None
    meta: MutableMapping[str, Any]
    title: str
    is_excluded: bool
    written: Path | None
    """A person's translation of the whole page."""
    stamp: Stamp | None
    """The state of its file just before it was read."""

    def is_outdated(self) -> bool:
        """Say whether the file has been saved again. A generated one may be gone instead."""
        return stamp_of(self.path) not in (self.stamp, None)


@dataclass(slots=True)
class EnglishSite:
    pages: dict[str, EnglishPage] = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)
    """Text that belongs to no page: section titles, the site's description, tags."""
    templates: dict[str, str] = field(default_factory=dict)
    """The source of the site's own templates, by name."""
    nav: Any = None
    files: Any = None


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
