"""Material's blog and tags, which show text outside a page's own content.

It is read from their options and from the objects that they hand to templates. Where those have
changed, the text stays English with a warning. A blog whose drafts cannot be told stops the build.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.site.compat.blog import keep_section_names
from mkdocs_ko_translate.site.english.config_text import korean_date_pattern
from mkdocs_ko_translate.site.english.pages import walk
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.korean.text import curl_quotes
from mkdocs_ko_translate.site.project import log
from mkdocs_ko_translate.site.tags import TagNames

BLOG_FILES_PRIORITY = -50
"""When the blog names its archives and gives its posts their addresses."""

_UNSUPPORTED = "This version of Material's {} is not supported, so {}. Install mkdocs-material 9."
_UNKNOWN_DRAFTS = _UNSUPPORTED.format("blog", "its drafts cannot be told from its posts")


def is_draft(page: Page, config: MkDocsConfig) -> bool:
    """Say whether a page is a post that `mkdocs serve` shows, but a build would not publish."""
    blogs = _blog_options(config)
    if not (blogs and _is_post(page)):
        return False
    post: Any = page
    try:
        draft, created = post.config.draft, post.config.date.created
    except AttributeError as error:
        raise InputError(_UNKNOWN_DRAFTS) from error
    if isinstance(draft, bool):
        return draft
    hides_future_posts = any(options.get("draft_if_future_date") for options in blogs)
    return hides_future_posts and bool(created > datetime.now(UTC))


def posts_listed_by(page: Page) -> list[str]:
    """Name the posts of a category, an archive or an author's page."""
    if _is_made_by_blog(page, "View") and not hasattr(page, "posts"):
        raise InputError(_UNKNOWN_DRAFTS)
    return [post.file.src_uri for post in getattr(page, "posts", ()) if isinstance(post, Page)]


def post_texts(pages: Iterable[Page]) -> list[str]:
    return [getattr(holder, name) for holder, name in _post_fields(pages)]


def translate_posts(pages: Iterable[Page], label: Callable[[str], str]) -> None:
    for holder, name in _post_fields(pages):
        setattr(holder, name, label(getattr(holder, name)))


def use_korean_dates(config: MkDocsConfig) -> None:
    for options in _blog_options(config):
        if options.get("post_date_format"):
            options["post_date_format"] = korean_date_pattern(options["post_date_format"])


def name_blog_sections(config: MkDocsConfig, label: Callable[[str], str]) -> None:
    keep_section_names(_blog_options(config), label)


def excerpts_in(context: Mapping[str, Any]) -> list[Any]:
    """Give the starts of the posts that a page lists. Each has `file` and `content`."""
    return list(context.get("posts") or ())


def translate_excerpts(context: Mapping[str, Any], translate: Callable[[str, str], str]) -> None:
    """`translate` takes a post's name and a part of its HTML."""
    page = context["page"]
    if _is_made_by_blog(page, "View") and page.posts and "posts" not in context:
        outcome = f"the excerpts of {page.file.src_uri} stay in English"
        log.warning(_UNSUPPORTED.format("blog", outcome))
    for post in excerpts_in(context):
        post.content = translate(post.file.src_uri, post.content)
        headings = list(headings_of(post.content).values())
        if headings and post.toc.items:  # with `blog_toc`, the view's contents list has this item
            post.toc.items[0].title = curl_quotes(headings[0].title)


def tag_names(config: MkDocsConfig) -> TagNames | None:
    """Give None without the tags plugin."""
    instances = _tags_options(config)
    for options in instances:
        if options.get("tags_hierarchy"):
            return TagNames(options["tags_hierarchy_separator"])
    return TagNames() if instances else None


def keep_tag_icons(config: MkDocsConfig, korean: Callable[[str], str]) -> None:
    """Search results find a tag's icon by the name that they show."""
    icons = config.extra.get("tags")
    if isinstance(icons, dict):
        config.extra["tags"] = {korean(str(name)): icon for name, icon in icons.items()} | icons


def keep_english_order(config: MkDocsConfig, titles: Mapping[str, str]) -> None:
    """List a tag's pages in one order in both languages. `titles` has the English by URL."""

    def english_title(mapping: Any) -> str:
        return titles.get(mapping.item.url, str(mapping.item.title))

    for options in _tags_options(config):
        key = options.get("listings_sort_by")
        name = getattr(key, "__name__", "")
        is_materials = key is None or getattr(key, "__module__", "").startswith("material.")
        if name == "item_title":
            options["listings_sort_by"] = english_title
        elif "listings" in options and is_materials and name != "item_url":
            outcome = "a tag's pages are in another order in Korean"
            log.warning(_UNSUPPORTED.format("tags plugin", outcome))


def _post_fields(pages: Iterable[Page]) -> Iterator[tuple[Any, str]]:
    """Give each object beside a post that has text, with the name of that attribute."""
    post: Any
    for post in filter(_is_post, pages):
        try:
            authors = [author for author in post.authors if author.description]
            links = [link for link in walk(post.config.links or ()) if isinstance(link.title, str)]
        except AttributeError:
            log.warning(_UNSUPPORTED.format("blog", "its authors and links stay in English"))
            return
        yield from ((author, "description") for author in authors)
        yield from ((link, "title") for link in links)


def _is_post(page: Page) -> bool:
    return hasattr(page, "excerpt") or _is_made_by_blog(page, "Post")


def _is_made_by_blog(page: Page, name: str) -> bool:
    return any(kind.__name__ == name and ".blog" in kind.__module__ for kind in type(page).__mro__)


def _blog_options(config: MkDocsConfig) -> list[Any]:
    options = (getattr(plugin, "config", None) or {} for plugin in config.plugins.values())
    return [each for each in options if "draft_on_serve" in each or "blog_dir" in each]


def _tags_options(config: MkDocsConfig) -> list[Any]:
    plugins = config.plugins.items()
    return [plugin.config for name, plugin in plugins if re.search(r"tags(?: #\d+)?$", name)]
