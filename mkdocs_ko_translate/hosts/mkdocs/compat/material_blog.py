"""What Material's blog shows outside a page's content: authors, links, dates and excerpts.

It is read from the objects that the blog hands to its templates. Where those have changed,
the text stays English with a warning, which fails a strict build.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.hosts.mkdocs.compat.material_drafts import is_post, is_view
from mkdocs_ko_translate.site.english.config_text import korean_date_pattern
from mkdocs_ko_translate.site.english.pages import walk
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.korean.text import curl_quotes
from mkdocs_ko_translate.site.project import log

FILES_PRIORITY = -50
"""When the blog names its archives and gives its posts their addresses."""


def post_texts(pages: Iterable[Page]) -> list[str]:
    return [getattr(holder, name) for holder, name in _places(pages)]


def translate_posts(pages: Iterable[Page], label: Callable[[str], str]) -> None:
    for holder, name in _places(pages):
        setattr(holder, name, label(getattr(holder, name)))


def _places(pages: Iterable[Page]) -> Iterator[tuple[Any, str]]:
    post: Any
    for post in filter(is_post, pages):
        try:
            authors = [author for author in post.authors if author.description]
            links = [link for link in walk(post.config.links or ()) if isinstance(link.title, str)]
        except AttributeError:
            _warn_of_change("its authors and links")
            return
        yield from ((author, "description") for author in authors)
        yield from ((link, "title") for link in links)


def use_korean_dates(config: MkDocsConfig) -> None:
    for name, plugin in config.plugins.items():
        if re.search(r"blog(?: #\d+)?$", name) and (
            pattern := plugin.config.get("post_date_format")
        ):
            plugin.config["post_date_format"] = korean_date_pattern(pattern)


def translate_excerpts(context: Mapping[str, Any], translate: Callable[[str, str], str]) -> None:
    """`translate` takes a post's name and a part of its HTML."""
    page = context["page"]
    if is_view(page) and page.posts and "posts" not in context:
        _warn_of_change(f"the excerpts of {page.file.src_uri}")
    for post in context.get("posts") or ():
        post.content = translate(post.file.src_uri, post.content)
        # With `blog_toc`, the view's contents list holds this very item.
        for item, heading in zip(
            post.toc.items[:1], headings_of(post.content).values(), strict=False
        ):
            item.title = curl_quotes(heading.title)


def _warn_of_change(what: str) -> None:
    log.warning(
        f"This version of Material's blog is not supported, so {what} stay in English. "
        "Install mkdocs-material 9."
    )
