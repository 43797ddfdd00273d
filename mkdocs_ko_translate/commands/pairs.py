"""Read two folders of Markdown, one English and one translated, as pairs of pages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mkdocs_ko_translate.commands.workspace import Site
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.markup.renderer import COMMON_EXTENSIONS, Renderer
from mkdocs_ko_translate.site.manual_pages import read_page


@dataclass(slots=True)
class PagePair:
    name: str
    source: Path
    target: Path
    english: Document
    korean: Document | None
    """None where the page has not been translated."""


def read_pairs(source: Path, target: Path, site: Site | None) -> Iterator[PagePair]:
    renderer = site.renderer() if site else Renderer(COMMON_EXTENSIONS)
    is_nested = source.resolve() != target.resolve() and target.resolve().is_relative_to(
        source.resolve()
    )
    paths = [
        path
        for path in sorted(source.rglob("*.md"))
        if not path.name.endswith(".ko.md")
        and not (is_nested and target.resolve() in path.resolve().parents)
    ]
    if not paths:
        raise InputError(f"{source} has no Markdown files.")
    for path in paths:
        name = path.relative_to(source).as_posix()
        if site:
            site.focus(name)
        twin = (target / name).with_suffix(".ko.md")
        if not twin.is_file() and source.resolve() != target.resolve():
            twin = target / name
        english = renderer.document(read_page(path)[0], name)
        korean = renderer.document(read_page(twin)[0], name) if twin.is_file() else None
        yield PagePair(name, path, twin, english, korean)
