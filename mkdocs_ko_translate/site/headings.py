"""The headings of a rendered page, as its table of contents shows them."""

from __future__ import annotations

import re
from typing import NamedTuple

from mkdocs_ko_translate.markup.scanner import TOKEN

_HEADING = re.compile(r'<h([1-6])\s(?:[^<>]*\s)?id="([^"]*)"[^<>]*>(.{0,20000}?)</h\1>', re.DOTALL)
BESIDE_TITLE = re.compile(
    r'<a [^<>]*\b(?:headerlink|anchor-link)\b[^<>]*>.*?</a>|<sup id="fnref.*?</sup>', re.DOTALL
)
"""A heading's permalink and its footnotes."""


class Heading(NamedTuple):
    """One heading, and where it lies in its page's HTML."""

    level: int
    start: int
    end: int
    title: str
    """HTML without tags."""


def headings_of(html: str) -> dict[str, Heading]:
    """Give each heading by its id."""
    headings = {}
    for found in _HEADING.finditer(html):
        words = TOKEN.sub("", BESIDE_TITLE.sub("", found[3])).split()
        headings[found[2]] = Heading(int(found[1]), *found.span(), " ".join(words))
    return headings
