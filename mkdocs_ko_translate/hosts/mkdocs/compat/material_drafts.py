"""What Material's blog shows under `mkdocs serve`, but would not publish.

It is read from what the blog hands to its templates: a post's `config`, and a view's `posts`.
"""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.errors import InputError


def holds_back_future_posts(config: MkDocsConfig) -> bool:
    return any(options.get("draft_if_future_date") for options in _blogs(config))


def is_post(page: Page) -> bool:
    return hasattr(page, "excerpt") or _is_made_by_blog(page, "Post")


def is_view(page: Page) -> bool:
    """Say whether a page lists posts, as the blog's index, a category or an archive does."""
    return _is_made_by_blog(page, "View")


def is_draft(page: Page, config: MkDocsConfig) -> bool:
    if not (_blogs(config) and is_post(page)):
        return False
    post: Any = page
    try:
        draft, created = post.config.draft, post.config.date.created
    except AttributeError as error:
        raise _unsupported() from error
    if isinstance(draft, bool):
        return draft
    return holds_back_future_posts(config) and bool(created > datetime.now(UTC))


def posts_listed_by(page: Page) -> list[str]:
    """Name the posts of a category, an archive or an author's page."""
    if is_view(page) and not hasattr(page, "posts"):
        raise _unsupported()
    return [post.file.src_uri for post in getattr(page, "posts", ()) if isinstance(post, Page)]


def _blogs(config: MkDocsConfig) -> list[Any]:
    options = (getattr(plugin, "config", None) or {} for plugin in config.plugins.values())
    return [each for each in options if "draft_on_serve" in each or "blog_dir" in each]


def _is_made_by_blog(page: Page, name: str) -> bool:
    return any(kind.__name__ == name and ".blog" in kind.__module__ for kind in type(page).__mro__)


def _unsupported() -> InputError:
    return InputError(
        "This version of Material's blog is not supported: its drafts cannot be told from its "
        "posts. Install mkdocs-material 9."
    )
