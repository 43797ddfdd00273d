"""The order of a listing of Material's tags plugin, whose default key is known by its name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any


def keep_english_order(
    instances: Iterable[MutableMapping[str, Any]], titles: Mapping[str, str]
) -> None:
    """List a tag's pages in one order in both languages. `titles` has the English by URL."""

    def english_title(mapping: Any) -> str:
        return titles.get(mapping.item.url, str(mapping.item.title))

    for options in instances:
        if getattr(options.get("listings_sort_by"), "__name__", "") == "item_title":
            options["listings_sort_by"] = english_title
