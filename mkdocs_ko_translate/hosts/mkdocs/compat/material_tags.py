"""The order of a listing of Material's tags plugin, whose default key is known by its name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any

from mkdocs_ko_translate.site.project import log

_KEY = "listings_sort_by"
_BY_TITLE, _BY_ADDRESS = "item_title", "item_url"


def keep_english_order(
    instances: Iterable[MutableMapping[str, Any]], titles: Mapping[str, str]
) -> None:
    """List a tag's pages in one order in both languages. `titles` has the English by URL."""

    def english_title(mapping: Any) -> str:
        return titles.get(mapping.item.url, str(mapping.item.title))

    for options in instances:
        key = options.get(_KEY)
        name, module = getattr(key, "__name__", ""), getattr(key, "__module__", "")
        if name == _BY_TITLE:
            options[_KEY] = english_title
        elif "listings" in options and (
            key is None or (module.startswith("material.") and name != _BY_ADDRESS)
        ):
            log.warning(
                "This version of Material's tags plugin is not supported, so a tag's pages are "
                "in another order in Korean. Install mkdocs-material 9."
            )
