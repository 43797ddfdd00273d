"""YAML that holds no surprises: every scalar is text, and a repeated key is not lost silently."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import yaml

from mkdocs_ko_translate.errors import InputError


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for key_node, value_node in node.value:
            key, value = self.construct_scalar(key_node), self.construct_object(value_node, deep)
            if mapping.setdefault(key, value) != value and key != "<<":
                problem = f"{key!r} is given twice with different values. Remove one"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key_node.start_mark)
        return mapping


def load(text: str, name: str) -> object:
    with _as_input_error(text, name):
        return yaml.load(text, _Loader)


def refuse_repeats(text: bytes, name: str, plugin: str) -> None:
    """Look at one plugin's options in a mkdocs.yml. The rest is for others to judge."""
    with _as_input_error(text, name):
        nodes = [yaml.compose(text, _Loader)]
        for node in nodes:
            if isinstance(node, yaml.SequenceNode):
                nodes += node.value
            for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
                if key.value == plugin:
                    _Loader("").construct_object(value, deep=True)
                elif key.value == "plugins":
                    nodes.append(value)


@contextmanager
def _as_input_error(text: str | bytes, name: str) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        lines = (text if isinstance(text, str) else text.decode(errors="replace")).splitlines()
        shown = "".join(lines[line - 1 : line])[:60]  # a repr shows tabs
        raise InputError(f"{name}, line {line}: {error.problem}, in {shown!r}.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{name}: {' '.join(str(error).split())}") from error
