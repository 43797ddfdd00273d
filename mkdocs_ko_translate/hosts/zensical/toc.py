"""A page's table of contents, between Zensical's dictionaries and the objects that site/ takes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from mkdocs_ko_translate.hosts.zensical.compat.runtime import toc_label
from mkdocs_ko_translate.site.headings import Heading

# The heading's own tags, its permalink and its footnotes.
_NOT_SHOWN = re.compile(
    r'</?h\d\b[^<>]*>|<a [^<>]*\bheaderlink\b[^<>]*>.*?</a>|<sup id="fnref.*?</sup>', re.DOTALL
)
_PREVIEW_MARK = re.compile(r'<span class="ko-translate[^<>]*>')


@dataclass(slots=True)
class TocItem:
    """A heading in the contents list. `original` is Zensical's entry for it."""

    id: str
    title: str
    children: list[TocItem]
    original: Mapping[str, Any]


def toc_items(entries: Iterable[Mapping[str, Any]]) -> list[TocItem]:
    return [TocItem(e["id"], e["title"], toc_items(e["children"]), e) for e in entries]


def toc_entries(
    items: Iterable[TocItem], html: str, headings: Mapping[str, Heading]
) -> list[dict[str, Any]]:
    """Zensical shows a heading with its code and emphasis, so those are taken from `html`."""

    def content(item: TocItem) -> str:
        if item.title == item.original["title"]:
            return str(item.original["content"])
        if item.original["content"] == item.original["title"] or item.id not in headings:
            return item.title
        heading = html[headings[item.id].start : headings[item.id].end]
        return toc_label(_PREVIEW_MARK.sub("<span>", _NOT_SHOWN.sub("", heading)))

    return [
        {
            **item.original,
            "id": item.id,
            "url": f"#{item.id}",
            "title": item.title,
            "content": content(item),
            "children": toc_entries(item.children, html, headings),
        }
        for item in items
    ]
