"""Material's tags plugin, which writes its listings after the pages have been translated."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.toc import AnchorLink

from mkdocs_ko_translate.site.tags import TagNames


def tag_names(config: MkDocsConfig, front_matters: Iterable[Mapping[str, Any]]) -> list[str]:
    """List the text that the plugin shows for pages with these front matters."""
    toc = config.mdx_configs.get("toc", {})
    return names_of(config).texts(front_matters, toc) if options_of(config) else []


def names_of(config: MkDocsConfig) -> TagNames:
    nested = (options for options in options_of(config) if options.get("tags_hierarchy"))
    return TagNames(next((options["tags_hierarchy_separator"] for options in nested), ""))


def keep_icons(config: MkDocsConfig, korean: Callable[[str], str]) -> None:
    """Search results find a tag's icon by the name that they show."""
    if isinstance(icons := config.extra.get("tags"), dict):
        config.extra["tags"] = {korean(str(name)): icon for name, icon in icons.items()} | icons


def translate_toc(
    items: Iterable[AnchorLink], own_ids: Collection[str], korean: Callable[[str], str]
) -> None:
    """Translate what a listing has added to a contents list. `own_ids` were there before."""
    for item in items:
        if item.id not in own_ids:
            item.title = korean(item.title)


def options_of(config: MkDocsConfig) -> list[Any]:
    """Give the options of each instance of the plugin."""
    plugins = config.plugins.items()
    return [plugin.config for name, plugin in plugins if re.search(r"tags(?: #\d+)?$", name)]
