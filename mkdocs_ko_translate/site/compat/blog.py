"""The blog's names for its sections, whose options Material and Zensical share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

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
