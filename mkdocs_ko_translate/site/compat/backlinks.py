"""mkdocstrings' backlinks, which it adds once all pages are translated (model-written Korean)."""

from __future__ import annotations

import re
from collections.abc import Callable

_KINDS = {
    "Emitted by": "경고를 내는 곳",
    "Raised by": "발생시키는 곳",
    "Received by": "받는 곳",
    "Referenced by": "참조하는 곳",
    "Returned by": "반환하는 곳",
    "Subclassed by": "하위 클래스",
    "Used by": "사용하는 곳",
    "Yielded by": "yield하는 곳",
}
_KIND = re.compile(r'(class="doc doc-backlink-type">)([^<:]+)')
# A step that is no link is a section of the navigation.
_SECTION = re.compile(r'(class="doc doc-backlink-crumb">\s*<span>)([^<]+)')


def translate_backlinks(output: str, label: Callable[[str], str]) -> str:
    output = _KIND.sub(lambda kind: kind[1] + _KINDS.get(kind[2], kind[2]), output)
    return _SECTION.sub(lambda section: section[1] + label(section[2]), output)
