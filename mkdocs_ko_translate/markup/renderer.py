"""Render Markdown with a site's extensions, outside any build."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import INLINE_PLACEHOLDER_RE

from mkdocs_ko_translate.markup.code_blocks import CodeWanted
from mkdocs_ko_translate.markup.compat.pymdownx import note_snippets
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.markup.spelling import SpellingExtension

# What most documentation assumes, for folders that come without a mkdocs.yml.
COMMON_EXTENSIONS = """
    toc tables admonition attr_list def_list footnotes md_in_html pymdownx.betterem pymdownx.details
    pymdownx.superfences pymdownx.tabbed pymdownx.blocks.admonition pymdownx.blocks.details
    pymdownx.blocks.tab
""".split()

_REFERENCE = r"(?<![!\]A-Za-z0-9_])\[([^\[\]]+)\]\[([^\[\]\s]*)\]"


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

    def document(
        self, markdown: str, page: str = "", code: frozenset[str] = frozenset()
    ) -> Document:
        """`code` names the kinds of prose to take from code blocks."""
        spelling = SpellingExtension()
        html = self._parser(spelling).convert(markdown)
        if not (conversion := spelling.latest):
            return Document(html, page, {})
        spellings, wanted = conversion.spellings(html), CodeWanted(code, conversion.source)
        return Document(html, page, spellings, None, conversion.code_classes(), code=wanted)

    def _parser(self, *more: SpellingExtension) -> Markdown:
        parser = Markdown(extensions=[*self.extensions, *more], extension_configs=self.configs)
        note_snippets(parser, self.included)
        return parser


class CrossReferenceExtension(Extension):
    """Makes the element that autorefs makes of a reference that the page does not define."""

    def extendMarkdown(self, md: Markdown) -> None:
        # After references that are defined (170) and autorefs (168), before `[short]` ones (130).
        md.inlinePatterns.register(_CrossReference(_REFERENCE, md), "ko-translate-reference", 167)


class _CrossReference(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        element = Element("autoref", identifier=INLINE_PLACEHOLDER_RE.sub("", m[2] or m[1]))
        element.text = m[1]
        return element, m.start(), m.end()
