"""Change the data of a YAML or TOML text, and leave its other lines exactly as they are.

ruamel.yaml and tomlkit make the change. They would also indent the rest of the file in their own
way, and put additions below the next section's comment. So only the lines that differ between
their dumps before and after the change are carried into the user's text.
"""

from __future__ import annotations

import io
import re
import sys
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError

from mkdocs_ko_translate.errors import InputError


class LayoutError(InputError):
    """A file is written in a way that leaves no safe place for a change."""


def load_yaml(text: str) -> Any:
    return _yaml().load(text) or CommentedMap()


def edit_yaml(text: str, change: Callable[[Any], None]) -> str:
    try:
        tree = load_yaml(text)
        before = _dump_yaml(tree)
        change(tree)
        after = _dump_yaml(tree)
        edited = _carry_over(text, before, after)
        if _bare_data(_dump_yaml(load_yaml(edited))) != _bare_data(after):
            raise LayoutError("the change would alter other values")
    except YAMLError as error:
        raise LayoutError(str(error)) from error
    return edited


def edit_toml(text: str, change: Callable[[Any], None]) -> str:
    tree = tomlkit.parse(text)
    change(tree)
    edited = _carry_over(text, text, tree.as_string())
    try:
        if tomllib.loads(edited) != tree.unwrap():
            raise LayoutError("the change would alter other values")
    except tomllib.TOMLDecodeError as error:
        raise LayoutError(str(error)) from error
    return edited


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes = yaml.allow_duplicate_keys = True
    yaml.width = sys.maxsize
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _dump_yaml(tree: Any) -> str:
    stream = io.StringIO()
    if tree:
        _yaml().dump(tree, stream)
    return stream.getvalue()


def _bare_data(text: str) -> Any:
    return YAML(typ="base").load(text)


def _carry_over(text: str, before: str, after: str) -> str:
    """Make in `text` the changes that turn `before`, which is its dump, into `after`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    lines, old, new = text.splitlines(keepends=True), before.splitlines(), after.splitlines()
    if lines and not text.endswith("\n"):
        lines[-1] += newline
    places = list(_places(old, lines))
    for kind, first, last, start, end in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        if kind == "equal":
            continue
        if kind == "insert":
            while first and not _has_data(old[first - 1]):
                first -= 1  # comments and blank lines belong to what follows them
            position = places[first - 1].stop if first else len(lines)
            place, above = slice(position, position), range(first)
        else:
            place, above = slice(places[first].start, places[last - 1].stop), range(first + 1)
        depths: dict[int, int] = {}
        for number in above:
            if _has_data(old[number]):
                depth = _indent(old[number])
                depths = {outer: theirs for outer, theirs in depths.items() if outer < depth}
                depths[depth] = _indent(lines[places[number].start])
        lines[place] = [_indented(line, depths) + newline for line in new[start:end]]
    edited = "".join(lines)
    if not set(_comments(text)) <= set(_comments(edited)):
        raise LayoutError("the change would drop a comment")
    return edited


def _places(dumped: Sequence[str], lines: Sequence[str]) -> Iterator[slice]:
    """Give for each line of a dump the lines of the text that it stands for."""
    ours, theirs = (["".join(line.split()) for line in each] for each in (dumped, lines))
    for _, first, last, start, end in SequenceMatcher(None, ours, theirs).get_opcodes():
        if last - first == end - start:
            yield from (slice(number, number + 1) for number in range(start, end))
        else:
            yield from [slice(start, end)] * (last - first)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _indented(line: str, depths: Mapping[int, int]) -> str:
    """`depths` has, for each level of the dump that is open here, the user's own indent."""
    depth = _indent(line)
    nearest = max((known for known in depths if known <= depth), default=0)
    return " " * (depths.get(nearest, 0) + depth - nearest) + line.lstrip(" ")


def _has_data(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _comments(text: str) -> list[str]:
    return re.findall(r"(?<!\S)#[^\r\n]*", text)
