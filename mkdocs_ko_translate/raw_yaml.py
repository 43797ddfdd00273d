"""Read and write YAML without evaluating its tags."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

import yaml


@dataclass
class Tagged:
    """A value such as `!ENV KEY`, carried over unevaluated so that no secret is written out."""

    node: yaml.Node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tagged) and repr(self.node) == repr(other.node)


@dataclass
class OneLine:
    """A value to be written in brackets or braces."""

    value: Any


class RawLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Gives a `Tagged` for each tag that is not YAML's own."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)  # a list too, as MkDocs' manual writes them

    def represent_one_line(self, data: OneLine) -> yaml.Node:
        node = self.represent_data(data.value)
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = True
        return node


RawLoader.add_multi_constructor("", lambda loader, suffix, node: Tagged(node))
_Dumper.add_representer(Tagged, lambda dumper, tagged: tagged.node)
_Dumper.add_representer(OneLine, _Dumper.represent_one_line)


def parse_yaml(text: str) -> Any:
    return yaml.load(text, RawLoader)


def dump_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)


def dump_items(items: object) -> str:
    """Write the items of a list or a mapping as they stand between its brackets.

    >>> dump_items({"no": ["a, b"]})
    "'no': ['a, b']"
    """
    return dump_yaml(OneLine(items)).strip()[1:-1]
