"""Render Markdown with a site's extensions, outside any build."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown

from mkdocs_ko_translate.markup.compat.pymdownx import note_snippets
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.markup.spelling import SpellingExtension

# What most documentation assumes, for folders that come without a mkdocs.yml.
COMMON_EXTENSIONS = """
    toc tables admonition attr_list def_list footnotes md_in_html pymdownx.betterem pymdownx.details
    pymdownx.superfences pymdownx.tabbed pymdownx.blocks.admonition pymdownx.blocks.details
    pymdownx.blocks.tab
""".split()


@dataclass
class Renderer:
    """A dialect of Markdown: some extensions and their options."""

    extensions: Sequence[str | Extension]
    configs: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    included: dict[str, Path] = field(default_factory=dict)
    """The files that `--8<--` lines have read, by the name that they were asked for by."""
    _kept: Markdown | None = field(default=None, repr=False)

    def reusing_parser(self) -> Renderer:
        """Give a quicker copy, for `html` only. An extension may carry state from text to text."""
        return replace(self, _kept=self._parser())

    def html(self, markdown: str) -> str:
        return (self._kept.reset() if self._kept else self._parser()).convert(markdown)

    def try_html(self, markdown: str) -> str | None:
        """Give None where an extension will not have this text, or work outside a build."""
        try:
            return self.html(markdown)
        except Exception:  # noqa: BLE001 (extensions have no error in common)
            return None

    def document(self, markdown: str, page: str = "") -> Document:
        spelling = SpellingExtension()
        html = self._parser(spelling).convert(markdown)
        if not (conversion := spelling.latest):
            return Document(html, page, {})
        return Document(html, page, conversion.spellings(html), None, conversion.code_classes())

    def _parser(self, *more: SpellingExtension) -> Markdown:
        parser = Markdown(extensions=[*self.extensions, *more], extension_configs=self.configs)
        note_snippets(parser, self.included)
        return parser
