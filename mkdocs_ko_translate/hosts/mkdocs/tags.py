"""Material's tags, whose plugin writes its listings after the pages have been translated."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.toc import AnchorLink

_TAG_NAME = re.compile(r'(class="md-tag(?: [^"]*)?">\s*)([^<]+?)(\s*<)')


def tag_names(config: MkDocsConfig, front_matters: Iterable[Mapping[str, Any]]) -> list[object]:
    if not any(map(_is_tags, config.plugins)):
        return []
    lists = (meta.get("tags") for meta in front_matters)
    return [tag for tags in lists if isinstance(tags, list) for tag in tags]


def keep_english_order(config: MkDocsConfig, titles: Mapping[str, str]) -> None:
    """List a tag's pages in one order in both languages. `titles` has the English by URL."""

    def english_title(mapping: Any) -> str:
        return titles.get(mapping.item.url, str(mapping.item.title))

    for options in (plugin.config for name, plugin in config.plugins.items() if _is_tags(name)):
        if getattr(options.get("listings_sort_by"), "__name__", "") == "item_title":
            options["listings_sort_by"] = english_title


def translate_toc(items: Iterable[AnchorLink], label: Callable[[str], str]) -> None:
    for item in items:
        if item.id.startswith("tag:"):
            item.title = label(item.title)


def translate_names(output: str, label: Callable[[str], str]) -> str:
    return _TAG_NAME.sub(lambda tag: tag[1] + label(tag[2]) + tag[3], output)


def _is_tags(plugin_name: str) -> bool:
    return re.search(r"tags(?: #\d+)?$", plugin_name) is not None
