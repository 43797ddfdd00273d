"""The navigation and the final titles, which only a template can see. So one writes them out."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.hosts.zensical.compat.runtime import unsupported
from mkdocs_ko_translate.site.english.pages import walk

TEMPLATE = Path(__file__).parent / "templates" / "ko-translate-outline.json"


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
        written = json.loads(path.read_bytes())
        pages = {page["url"]: _facts(page) for page in written["pages"]}
        return Outline(_items(written["nav"]["items"]), pages)
    except (FileNotFoundError, ValueError, LookupError, TypeError) as error:
        raise unsupported("its templates do not get the navigation") from error


def _items(items: list[dict[str, Any]]) -> list[NavItem]:
    return [NavItem(i["title"] or "", i.get("url"), _items(i.get("children") or [])) for i in items]


def _facts(page: dict[str, Any]) -> PageFacts:
    texts = [author.get("description") for author in page["authors"]]
    texts += [link.title for link in walk(_items(page["links"]))]
    categories = [category["url"] for category in page["categories"]]
    return PageFacts(page["title"], categories, [text for text in texts if text])
