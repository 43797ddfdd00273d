"""What the blogs of Material and Zensical share: the names of their sections, and excerpts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.segment import Segment

# An option, its default, which is a key to the theme's words, and their English.
_SECTIONS = (
    ("archive_name", "blog.archive", "Archive"),
    ("categories_name", "blog.categories", "Categories"),
    ("authors_profiles_name", "blog.authors", "Authors"),
)


def keep_section_names(blogs: Iterable[Any], label: Callable[[str], str]) -> None:
    """Keep a name's English for the catalog to translate, or the theme's Korean would win."""
    for options in blogs:
        for option, key, english in _SECTIONS:
            if options.get(option, key) == key and label(english) != english:
                options[option] = english


def excerpt_segments(post: Document | None) -> list[Segment]:
    """Give what a list of posts shows of one. Without the usual separator, that is all of it."""
    if post is None:
        return []
    end = len(post.html.partition("<!-- more -->")[0])
    return [place.segment for place in post.places if place.start < end]
