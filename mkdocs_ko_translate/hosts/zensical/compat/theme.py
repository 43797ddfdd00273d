"""Changes to pages that Zensical's theme has finished, for what its core never hands to Python."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import unquote, urljoin

from mkdocs_ko_translate.site.code_elements import sub_in_html
from mkdocs_ko_translate.site.languages import KOREAN

_CONTENT_START = re.compile(r'<a id="__skip"[^<>]*></a>|<article\b[^<>]*>(?!\s*<a id="__skip")')
_EDIT_LINK = re.compile(r'(<a href=")([^"]*)(?="[^<>]* rel="edit")')
_FROM_ROOT = re.compile(r'(href=|src=|"base":|"search":)\s*"/(?!/)([^"?#]*)')
_EXCERPT_LINK = re.compile(r'<div class="md-post__content[^<>]*>\s*<h\d[^<>]*><a [^<>]*?href="([^"#]*)')
_CATEGORY_LINK = re.compile(r'(class="md-meta__link"[^<>]*>)([^<>]+)')
_LISTING = re.compile(
    r'(<h\d id="([^"]*)"><span class="md-tag[^\n]{0,2000}?</h\d>\s*<ul>)'
    r'((?:\s*<li>\s*<a href="[^"]*">(?:(?!</a>).)*+</a>\s*</li>)+)',
    re.DOTALL,
)
_LISTED_PAGE = re.compile(r'\s*<li>\s*<a href="([^"]*)">.*?</li>', re.DOTALL)


class NavigationNames:
    """Translates the names of sections, links, tags and categories around a page's content."""

    def __init__(self, korean: Mapping[str, str]) -> None:
        self._korean = {english: name for english, name in korean.items() if name != english}
        names = "|".join(map(re.escape, self._korean))
        self._pattern = re.compile(
            rf'(>\s*+|<nav class="md-nav" aria-label=")({names})(?=\s*+<|">)'
        )

    def translate(self, output: str) -> str:
        def in_korean(found: re.Match[str]) -> str:
            return found[1] + self._korean.get(found[2], found[2])

        if not self._korean:
            return output
        before, start, rest = output.partition("<article")
        content, end, after = rest.rpartition("</article>")
        before, after = (sub_in_html(self._pattern, in_korean, frame) for frame in (before, after))
        return before + start + _CATEGORY_LINK.sub(in_korean, content) + end + after


def start_content_with(output: str, markup: str) -> str:
    """Add to a page what its search entry and its excerpt should not have."""
    start = _CONTENT_START.search(output)
    return output[: start.end()] + markup + output[start.end() :] if start else output


def excerpt_urls(output: str, url: str) -> list[str]:
    """Give the address of each post whose excerpt the page at `url` shows."""
    return [urljoin(f"/{url}", link)[1:] for link in _EXCERPT_LINK.findall(output)]


def change_edit_link(output: str, change: Callable[[str], str]) -> str:
    return _EDIT_LINK.sub(lambda link: link[1] + change(link[2]), output, count=1)


def root_in_korean(error_page: str, korean_dir: Path) -> str:
    """With no `site_url`, the 404 page would take its scripts and its search from `/`."""

    def moved(address: re.Match[str]) -> str:
        if address[1] == '"base":' or (korean_dir / unquote(address[2])).is_file():
            return f'{address[1]}"/{KOREAN.prefix}{address[2]}'
        return address[0]

    return _FROM_ROOT.sub(moved, error_page)


def in_english_order(output: str, english_output: str) -> str:
    """Zensical lists a tag's pages by title. Give both languages the English order."""
    if '"><span class="md-tag' not in output:
        return output
    orders = {
        listing[2]: {link: place for place, link in enumerate(_LISTED_PAGE.findall(listing[3]))}
        for listing in _LISTING.finditer(english_output)
    }

    def reordered(listing: re.Match[str]) -> str:
        order = orders.get(listing[2], {})
        items = sorted(_LISTED_PAGE.finditer(listing[3]), key=lambda item: order.get(item[1], 0))
        return listing[1] + "".join(item[0] for item in items)

    return _LISTING.sub(reordered, output)
