"""Spare Material's search the tags of highlighted code, which it parses only to drop them.

This wraps a method of the plugin's index. Without that method, a build is only slower.
"""

from __future__ import annotations

import re
from copy import copy

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import LAST, Listener

_HIGHLIGHTED = re.compile(r"<pre\b[^<>]*><span></span><code\b.*?</pre>", re.DOTALL)
_TOKEN_TAG = re.compile(r"</?(?:span|a)\b[^<>]*>")


class QuickIndexing(Listener):
    @event_priority(LAST)  # after search has made its index
    def on_config(self, config: MkDocsConfig) -> None:
        index = getattr(config.plugins.get("material/search"), "search_index", None)
        add = getattr(index, "add_entry_from_context", None)
        if index and add:
            index.add_entry_from_context = lambda page: add(_with_plain_code(page))


def _with_plain_code(page: Page) -> Page:
    twin = copy(page)
    twin.content = _HIGHLIGHTED.sub(lambda code: _TOKEN_TAG.sub("", code[0]), page.content or "")
    return twin
