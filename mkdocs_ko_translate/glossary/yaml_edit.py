"""Add items to a YAML text by insertion alone, so that comments and layout stay as they are."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

_INDENT = "  "
_LINE_START = re.compile("^", re.MULTILINE)


class Item(NamedTuple):
    """An item of a list, or an entry of a mapping."""

    text: str
    """One line of YAML that is valid in block and flow style alike."""
    comments: Sequence[str] = ()


def inline(value: object) -> str:
    """Write a value on one line, quoted wherever YAML would read it as something else.

    >>> inline(["no", "a: b", {"ko": "환각"}])
    "['no', 'a: b', {ko: 환각}]"
    """
    text = yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=sys.maxsize
    )
    return text.strip()[1:-1]


def comment(text: str) -> str:
    return "# " + "".join(filter(str.isprintable, " ".join(text.split())))


def block(keys: Sequence[str], items: Sequence[Item], is_list: bool, indent: str = "") -> list[str]:
    """Write the items in block style, under the nested keys."""
    if keys:
        return [f"{indent}{keys[0]}:", *block(keys[1:], items, is_list, indent + _INDENT)]
    dash = "- " if is_list else ""
    lines = (line for i in items for line in (*map(comment, i.comments), dash + i.text))
    return [indent + line for line in lines]


def extend(text: str, keys: Sequence[str], items: Sequence[Item], *, is_list: bool) -> str:
    """Append to the list or mapping under the nested keys, which are made where missing.

    A list may stand for a mapping on the way, as `plugins` does. Aliases and tags can defeat this,
    so the caller must read the result before trusting it.
    """
    root = yaml.compose(text, yaml.BaseLoader)
    if not isinstance(root, CollectionNode):
        return _add_lines(text, len(text), block(keys, items, is_list))
    node: Node = root
    while keys and isinstance(node, CollectionNode) and (found := _entry(node, keys[0])):
        (key, value), keys = found, keys[1:]
        if value is None or (isinstance(value, ScalarNode) and not (value.value or value.style)):
            end = (value or key).end_mark.index
            text = text if value else f"{text[:end]}:{text[end:]}"
            end = end if value else end + 1
            if node.flow_style:
                return f"{text[:end]} {_flow(keys, items, is_list)}{text[end:]}"
            indent = " " * key.start_mark.column + _INDENT
            return _add_lines(text, end, block(keys, items, is_list, indent))
        node = value
    return _append(text, node, keys, items, is_list)


def _entry(node: CollectionNode, name: str) -> tuple[Node, Node | None] | None:
    """Give a key and its value. A bare name in a list has no value, nor a colon."""
    if isinstance(node, MappingNode):
        return next(((key, value) for key, value in node.value if key.value == name), None)
    for item in node.value:
        if item.value == name:
            return item, None
        if isinstance(item, MappingNode) and (found := _entry(item, name)):
            return found
    return None


def _append(
    text: str, node: Node, keys: Sequence[str], items: Sequence[Item], is_list: bool
) -> str:
    start, end = node.start_mark.index, node.end_mark.index
    added = _flow(keys, items, is_list)[1:-1]
    if not isinstance(node, CollectionNode):  # a lone value stands for a list of one
        return f"{text[:start]}[{inline(node.value)}, {added}]{text[end:]}"
    last = _last_child(node)
    if node.flow_style:
        position = last.end_mark.index if last else end - 1
        return f"{text[:position]}{', ' if last else ''}{added}{text[position:]}"
    while isinstance(last, CollectionNode) and not last.flow_style:
        last = _last_child(last)
    first = node.value[0] if isinstance(node, SequenceNode) else node.value[0][0]
    line = text[text.rfind("\n", 0, first.start_mark.index) + 1 : first.start_mark.index]
    column = len(line) - len(line.lstrip()) if isinstance(node, SequenceNode) else len(line)
    lines = block(
        keys, items, isinstance(node, SequenceNode) or (is_list and bool(keys)), " " * column
    )
    return _add_lines(text, (last or node).end_mark.index, lines)


def _last_child(node: CollectionNode) -> Node | None:
    if not node.value:
        return None
    last: Node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return last


def _flow(keys: Sequence[str], items: Sequence[Item], is_list: bool) -> str:
    if keys:
        return f"{{{keys[0]}: {_flow(keys[1:], items, is_list)}}}"
    joined = ", ".join(item.text for item in items)
    return f"[{joined}]" if is_list else f"{{{joined}}}"


def _add_lines(text: str, position: int, lines: Sequence[str]) -> str:
    """Insert whole lines at the first line start from `position` on."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        text += newline
    start = _LINE_START.search(text, position)
    cut = start.start() if start else len(text)
    return text[:cut] + "".join(line + newline for line in lines) + text[cut:]
