"""Read two folders of Markdown, one English and one translated, as pairs of pages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.markup.renderer import COMMON_EXTENSIONS, CrossReferenceExtension, Renderer
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.findings import lines_of
from mkdocs_ko_translate.site.english.other_languages import find_other_languages
from mkdocs_ko_translate.site.english.pages import read_source
from mkdocs_ko_translate.site.english.site_text import META_FIELDS
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.site.project import KOREAN_FOLDER

_HIGHLIGHTERS = ("pymdownx.highlight", "codehilite", "markdown.extensions.codehilite")


@dataclass
class PagePair:
    """An English page and its translation."""

    name: str
    source: Path
    target: Path
    english: Document
    korean: Document | None
    """None where the page has not been translated."""
    labels: dict[str, str] = field(default_factory=dict)
    """The Korean of the titles in its front matter, by their English."""

    @cached_property
    def lines(self) -> dict[Segment, int]:
        """Where the Korean segments stand in their file."""
        return lines_of(self.target, self.korean.segments if self.korean else ())


def read_pairs(source: Path, target: Path, host: Host | None) -> Iterator[PagePair]:
    renderer = _renderer(host)
    for name, path in _english_files(source, target).items():
        twin = _twin(name, source, target)
        if not twin.is_file():
            yield PagePair(name, path, twin, Document("", name), None)
            continue
        if host:
            host.focus(name)
        (markdown, meta), (own_markdown, own_meta) = read_page(path), read_page(twin)
        titles = ((meta.get(key), own_meta.get(key)) for key in META_FIELDS)
        labels = {a: b for a, b in titles if isinstance(a, str) and isinstance(b, str)}
        english, korean = renderer.document(markdown, name), renderer.document(own_markdown, name)
        yield PagePair(name, path, twin, english, korean, labels)


def _twin(name: str, source: Path, target: Path) -> Path:
    beside = target / re.sub(r"(?:\.en)?\.md$", ".ko.md", name)
    return beside if beside.is_file() or source.samefile(target) else target / name


def _renderer(host: Host | None) -> Renderer:
    """Code blocks are never compared, and colouring them is most of the work on many pages."""
    renderer = host.renderer() if host else Renderer(COMMON_EXTENSIONS)
    extensions = [*renderer.extensions, CrossReferenceExtension()]
    if "pymdownx.superfences" in extensions and "pymdownx.highlight" not in extensions:
        extensions.insert(0, "pymdownx.highlight")
    plain = {n: {**renderer.configs.get(n, {}), "use_pygments": False} for n in _HIGHLIGHTERS}
    return replace(renderer, extensions=extensions, configs={**renderer.configs, **plain})


def _english_files(source: Path, target: Path) -> dict[str, Path]:
    source_root, target_root = source.resolve(), target.resolve()
    korean = [KOREAN_FOLDER]
    if target_root != source_root and target_root.is_relative_to(source_root):
        korean.append(f"{target_root.relative_to(source_root).as_posix()}/")
    paths = {}
    for path in sorted(source.rglob("*.md")):
        name = path.relative_to(source).as_posix()
        if not (name.startswith(tuple(korean)) or name.endswith(".ko.md")):
            paths[name] = path
    others = find_other_languages(paths, lambda name: read_source(paths[name]))
    if english := {name: path for name, path in paths.items() if name not in others}:
        return english
    raise InputError(f"{source} has no Markdown files in English.")
