"""Put the site's Korean into the RSS and JSON feeds that a plugin has written.

A feed's summaries and categories come from the Markdown and the front matter, which are English in
the Korean build too. They are mended in the files, whatever wrote them, and nothing is requested.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path

from mkdocs_ko_translate.markup.document import visible_text
from mkdocs_ko_translate.markup.elements import VOID
from mkdocs_ko_translate.markup.scanner import TOKEN
from mkdocs_ko_translate.site.built_files import is_feed, rewrite_file
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.korean.pages import KoreanPages

_ITEM = re.compile(r"<item>.*?</item>", re.DOTALL)
_LINK = re.compile(r"<link>\s*([^<\s]*)")
_FIELD = re.compile(r"<(category|description)>(?:<!\[CDATA\[(.*?)\]\]>|([^<]*))</\1>", re.DOTALL)
_PERMALINK = re.compile(r'<a class="headerlink".*?</a>', re.DOTALL)
_COMMENT = re.compile(r"(<!--.*?-->)", re.DOTALL)
_WORD = re.compile(r"[^\W_]+")
_ELLIPSIS = "..."


def translate_feeds(pages: KoreanPages, korean_dir: Path) -> None:
    feeds = _Feeds(pages)
    for path in filter(is_feed, korean_dir.rglob("*")):
        rewrite_file(path, feeds.json if path.suffix == ".json" else feeds.rss)


class _Feeds:
    def __init__(self, pages: KoreanPages) -> None:
        self._pages = pages
        self._by_url = {page.url: page for page in pages.site.pages.values()}
        self._generated = {page.title: page for page in self._by_url.values() if not page.source}
        self._summaries: dict[tuple[str, str], str | None] = {}

    def rss(self, text: str) -> str:
        home = _link_in(text)
        return _ITEM.sub(lambda item: self._rss_item(item[0], home), text)

    def json(self, text: str) -> str:
        try:
            feed = json.loads(text)
            items = [(item, item["url"]) for item in feed["items"]]
            home = feed["home_page_url"]
        except (ValueError, LookupError, TypeError):  # a file that only speaks of feeds
            return text
        for item, link in items:
            page = self._page_at(link or "", home or "")
            if page and item.get("tags"):
                item["tags"] = [self._category(str(tag)) for tag in item["tags"]]
            if page and item.get("content_html"):
                item["content_html"] = self._summary(item["content_html"], page)
        return text if feed == json.loads(text) else json.dumps(feed, ensure_ascii=False)

    def _rss_item(self, item: str, home: str) -> str:
        page = self._page_at(_link_in(item), home)
        if not page:
            return item

        def translated(field: re.Match[str]) -> str:
            name, english = field[1], field[2] or unescape(field[3] or "")
            korean = self._category(english) if name == "category" else self._summary(english, page)
            return f"<{name}>{escape(korean, quote=False)}</{name}>"

        return _FIELD.sub(translated, item)

    def _page_at(self, link: str, home: str) -> EnglishPage | None:
        if not (home and link.startswith(home)):
            return None
        return self._by_url.get(link.partition("?")[0].removeprefix(home))

    def _category(self, name: str) -> str:
        """Name it as the blog's page for it does, or else as a tag."""
        page = self._generated.get(name)
        if page:
            return visible_text(self._pages.korean.excerpt(page.name, f"<h1>{escape(name)}</h1>"))
        return unescape(self._pages.tag(name))

    def _summary(self, summary: str, page: EnglishPage) -> str:
        key = page.name, " ".join(summary.split())  # a page is in each of several feeds
        if key not in self._summaries:
            self._summaries[key] = self._korean_summary(summary, page)
        return self._summaries[key] or summary

    def _korean_summary(self, summary: str, page: EnglishPage) -> str | None:
        """Give as much of the Korean page as `summary` has of the English one."""
        if page.is_excluded or not _is_made_from(summary, page.markdown):
            return None
        pages, english = self._pages, _PERMALINK.sub("", page.html)
        korean = pages.manual_html.get(page.name) or pages.korean.body(page.name, page.html)
        korean = _PERMALINK.sub("", korean)
        if korean == english:
            return None
        korean = _same_extent(visible_text(summary), english, korean)
        return korean if pages.project.korean_only else pages.links.in_content(korean, page.url)


def _link_in(xml: str) -> str:
    link = _LINK.search(xml)
    return unescape(link[1]) if link else ""


def _is_made_from(summary: str, markdown: str) -> bool:
    """A description is no HTML, and a summary that was cut from the built page is Korean."""
    words = _WORD.findall(unescape(TOKEN.sub(" ", summary)))
    whole_words = set(words[:-1] or words)  # the last may have been cut
    is_html = summary.startswith("<")
    return is_html and bool(words) and whole_words <= set(_WORD.findall(unescape(markdown)))


def _same_extent(summary: str, english: str, korean: str) -> str:
    """A summary ends with its page, at a comment such as `<!-- more -->`, or after some letters."""
    lengths: dict[str, int] = {}
    length = 0
    pieces = _COMMENT.split(english)
    for html, comment in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        length += len(visible_text(html))
        lengths.setdefault(comment, length)
    end = min(lengths, key=lambda each: abs(lengths[each] - len(summary)))
    is_near = lengths[end] < 1.5 * len(summary)  # the Markdown's own marks are in the summary
    if is_near and end in korean and not summary.endswith(_ELLIPSIS):
        return _closed(korean.partition(end)[0] if end else korean)
    share = len(summary) / max(length, 1)
    return _closed("".join(_beginning(korean, round(share * len(visible_text(korean))))))


def _beginning(html: str, length: int) -> Iterator[str]:
    """Give the tags and the text up to the first space after `length` characters.

    >>> "".join(_beginning("<p>One <em>two three</em> four</p>", 6))
    '<p>One <em>two...'
    """
    position = 0
    for tag in TOKEN.finditer(html):
        for word in re.findall(r"\s+|\S+", html[position : tag.start()]):
            if length <= 0 and word.isspace():
                yield _ELLIPSIS
                return
            length -= 1 if word.isspace() else len(unescape(word))
            yield word
        yield tag[0]
        position = tag.end()
    yield html[position:]


def _closed(html: str) -> str:
    """
    >>> _closed("<ul><li>One<br></li><li><em>two")
    '<ul><li>One<br></li><li><em>two</em></li></ul>'
    """
    still_open: list[str] = []
    for tag in TOKEN.finditer(html):
        is_closer, name = tag[1], tag[2]
        if is_closer and name in still_open:
            while still_open.pop() != name:
                pass
        elif name and not is_closer and name not in VOID and not tag[3].endswith("/"):
            still_open.append(name)
    return html.rstrip() + "".join(f"</{name}>" for name in reversed(still_open))
