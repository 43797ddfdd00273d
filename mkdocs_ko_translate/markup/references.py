"""Read ``[`X`][pkg.X]`` as a link outside a build, where autorefs is not there to do it."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import INLINE_PLACEHOLDER_RE

_REFERENCE = r"(?<![!\]A-Za-z0-9_])\[([^\[\]]+)\]\[([^\[\]\s]*)\]"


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
