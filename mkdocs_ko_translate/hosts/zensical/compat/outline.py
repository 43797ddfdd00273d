"""A site's navigation and titles, and its pages' contents lists, in Zensical's own shapes.

Only a template can see the navigation and the final titles, so one writes them out.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.hosts.zensical.compat.runtime import toc_label, unsupported
from mkdocs_ko_translate.site.english.pages import walk
from mkdocs_ko_translate.site.headings import BESIDE_TITLE, Heading

TEMPLATE = Path(__file__).parent / "templates" / "ko-translate-outline.json"

_NOT_SHOWN = re.compile(rf"</?h\d\b[^<>]*>|{BESIDE_TITLE.pattern}", re.DOTALL)
_PREVIEW_MARK = re.compile(r'<span class="ko-translate[^<>]*>')


@dataclass(frozen=True, slots=True)
class NavItem:
    """A page, a link or a section of the navigation."""

    title: str
    url: str | None
    children: list[NavItem]


@dataclass(frozen=True, slots=True)
class PageFacts:
    """What Zensical's core has added to a page after rendering it."""

    title: str
    category_urls: list[str]
    texts: list[str]
    """What a blog post shows beside its content: about its authors, and the titles of its links."""


@dataclass(frozen=True, slots=True)
class Outline:
    """A built site's navigation, and its pages by their address."""

    nav: list[NavItem]
    pages: dict[str, PageFacts]


def read_outline(site_dir: Path) -> Outline:
    """Read what `TEMPLATE` has written."""
    path = site_dir / TEMPLATE.name
    try:
        site = json.loads(path.read_bytes())
        pages = {page["url"]: _facts(page) for page in site["pages"]}
        return Outline(_items(site["nav"]["items"]), pages)
    except (FileNotFoundError, ValueError, LookupError, TypeError) as error:
        raise unsupported("its templates do not get the navigation") from error


def _items(items: list[dict[str, Any]]) -> list[NavItem]:
    return [NavItem(i["title"] or "", i.get("url"), _items(i.get("children") or [])) for i in items]


def _facts(page: dict[str, Any]) -> PageFacts:
    texts = [author.get("description") for author in page["authors"]]
    texts += [link.title for link in walk(_items(page["links"]))]
    categories = [category["url"] for category in page["categories"]]
    return PageFacts(page["title"], categories, [text for text in texts if text])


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
