"""What Python-Markdown and pymdown-extensions know of a conversion, but have no API for."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor

from mkdocs_ko_translate.errors import InputError

InlineNode = Element | str


def watch_inline_patterns(md: Markdown, on_node: Callable[[InlineNode, str], None]) -> None:
    """Hear of each node that an inline pattern makes, with the Markdown that it was made of."""

    def handle_and_tell(handle: Callable[..., Any], match: re.Match[str], data: str) -> Any:
        node, start, end = result = handle(match, data)
        if node is not None and start is not None:
            on_node(node, data[start:end])
        return result

    for pattern in set(md.inlinePatterns):
        if isinstance(pattern, InlineProcessor):
            pattern.handleMatch = partial(handle_and_tell, pattern.handleMatch)  # type: ignore[method-assign]


def nodes_set_aside(md: Markdown) -> dict[str, InlineNode]:
    """Give the nodes that the inline parser has replaced by placeholders, by their number."""
    nodes: dict[str, InlineNode] | None = getattr(
        md.treeprocessors["inline"], "stashed_nodes", None
    )
    if nodes is None:
        raise InputError("This Python-Markdown hides its inline nodes: install an older version.")
    return nodes


def div_fence_classes(md: Markdown) -> frozenset[str]:
    """Give the classes of the site's custom fences that put their code into a plain `div`."""
    return frozenset(
        name
        for extension in md.registeredExtensions
        if isinstance(extension, Extension)
        for fence in extension.getConfigs().get("custom_fences") or ()
        if getattr(fence.get("format"), "__name__", "") == "fence_div_format"
        for name in fence["class"].split()[:1]
    )
