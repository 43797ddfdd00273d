"""Add to a user's YAML or TOML, and leave every other line exactly as it is.

A library's dump would lay out the whole file in its own way. So only what is new is put in, as
text, and the result is read back before anyone gets it.
"""

from __future__ import annotations

import codecs
import re
import textwrap
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import tomli
import tomlkit
import yaml
from tomlkit.exceptions import TOMLKitError

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.files import replace_file
from mkdocs_ko_translate.raw_yaml import dump_items, dump_yaml, parse_yaml

BOM = "\ufeff"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class LayoutError(InputError):
    """A file is written in a way that leaves no safe place for a change."""


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(data: bytes, edit: Callable[[str], str], encoding: str = "utf-8") -> bytes:
    """Change a file's text, and keep its encoding. `edit` gets whole lines and no BOM."""
    encoding = _UTF_16.get(data[:2], encoding)
    text = data.decode(encoding)
    mark = BOM if text.startswith(BOM) else ""
    text = text.removeprefix(BOM)
    if text and not text.endswith("\n"):
        text += newline_of(text)
    # CP949 has all of Hangul, but not every mark in a model's note.
    return (mark + edit(text)).encode(encoding, errors="replace")


def edit_file(path: Path, edit: Callable[[str], str]) -> None:
    replace_file(path, edited(path.read_bytes(), edit))


def newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def add_to_yaml(text: str, add: Callable[[Any], None]) -> str:
    """`add` gets the data. It may add keys and items at the end, and replace a lone value."""
    try:
        old, new = parse_yaml(text) or {}, parse_yaml(text) or {}
        add(new)
        result = _apply(text, list(_YamlText(text).edits(old, new)))
        if parse_yaml(result) != parse_yaml(dump_yaml(new)):
            raise LayoutError("the change would alter other values")
    except yaml.YAMLError as error:
        raise LayoutError(str(error)) from error
    return result


def add_to_toml(text: str, add: Callable[[Any], None]) -> str:
    try:
        tree = tomlkit.parse(text)
        add(tree)
        result = _apply(text, list(_line_edits(text, tree.as_string())))
        if tomli.loads(result) != tree.unwrap():
            raise LayoutError("the change would alter other values")
    except (TOMLKitError, tomli.TOMLDecodeError) as error:
        raise LayoutError(str(error)) from error
    return result


def _line_edits(text: str, dump: str) -> Iterator[_Edit]:
    """tomlkit mixes line ends, and puts additions below the comment of the next section."""
    lines, new = text.splitlines(keepends=True), dump.splitlines()
    differences = SequenceMatcher(None, text.splitlines(), new).get_opcodes()
    for kind, first, last, start, end in differences:
        while kind == "insert" and first and lines[first - 1].lstrip()[:1] in ("", "#"):
            first = last = first - 1
        if kind != "equal":
            span = len("".join(lines[:first])), len("".join(lines[:last]))
            yield _Edit(*span, "".join(f"{line}\n" for line in new[start:end]))


def _apply(text: str, edits: list[_Edit]) -> str:
    """Edits at one place keep their order. An alias repeats those of its anchor."""
    newline = newline_of(text)
    in_order = sorted(dict.fromkeys(edits), key=lambda edit: edit.start)
    for start, end, new in reversed(in_order):
        text = text[:start] + new.replace("\n", newline) + text[end:]
    return text


class _YamlText:
    """Finds where in a text the additions to its data belong."""

    def __init__(self, text: str) -> None:
        # Only the parser in Python counts positions as Python does, and it refuses tabs.
        self._text = text.replace("\t", " ")
        self._tokens: list[Any] = list(yaml.scan(self._text, yaml.SafeLoader))

    def edits(self, old: Any, new: Any) -> Iterator[_Edit]:
        root = yaml.compose(self._text, yaml.SafeLoader)
        if isinstance(root, yaml.CollectionNode):
            yield from self._in_collection(root, old, new)
        else:
            yield _Edit(len(self._text), len(self._text), dump_yaml(new))

    def _in_collection(self, node: Any, old: Any, new: Any) -> Iterator[_Edit]:
        """Each child has the node that it begins with: its key, or itself in a list."""
        children: dict[Any, tuple[Any, Any]]
        if isinstance(old, dict):
            children = {key.value: (key, value) for key, value in node.value if key.value in old}
            added: Any = {key: value for key, value in new.items() if key not in old}
        else:
            children = {number: (item, item) for number, item in enumerate(node.value)}
            added = new[len(old) :]
        for key, (first, child) in children.items():
            if old[key] == new[key]:
                continue
            if isinstance(old[key], dict | list) and old[key]:
                yield from self._in_collection(child, old[key], new[key])
            else:
                entry = {key: new[key]} if isinstance(old, dict) else new[key]
                yield from self._replacing(first, child, entry, node.flow_style)
        if added:
            yield from self._appending(node, added)

    def _replacing(self, first: Any, last: Any, entry: Any, is_flow: bool) -> Iterator[_Edit]:
        start, end = first.start_mark.index, last.end_mark.index
        if re.search(r"\s#", self._text[start:end]):
            raise LayoutError("the change would drop a comment")
        if is_flow:
            yield _Edit(start, end, dump_items(entry))
        else:
            head, _, rest = dump_yaml(entry).partition("\n")
            yield _Edit(start, end, head)
            yield self._below(end, rest, first.start_mark.column)

    def _appending(self, node: Any, items: Any) -> Iterator[_Edit]:
        """Add items at the end of a list or a mapping, above any comments that follow it."""
        start, end = node.start_mark.index, node.end_mark.index
        tokens = [token for token in self._tokens if start <= token.start_mark.index < end]
        if not node.flow_style:
            first = next(token for token in tokens if token.id in ("-", "?"))  # an item or a key
            last = max(token.end_mark.index for token in tokens)
            yield self._below(last - 1, dump_yaml(items), first.start_mark.column)
            return
        *_, before, bracket = tokens
        position, words = before.end_mark.index, dump_items(items)
        if node.value and before.id != ",":
            yield _Edit(position, position, ",")
        if before.end_mark.line == bracket.start_mark.line:
            yield _Edit(position, position, f" {words}" if node.value else words)
        else:
            line = self._text[self._text.rfind("\n", 0, position) + 1 :]
            indent = max(len(line) - len(line.lstrip(" ")), 2)
            yield self._below(position - 1, f"{words},\n", indent)

    def _below(self, position: int, lines: str, indent: int) -> _Edit:
        """Put lines below the one that has `position`."""
        end = self._text.index("\n", position) + 1
        return _Edit(end, end, textwrap.indent(lines, " " * indent))
