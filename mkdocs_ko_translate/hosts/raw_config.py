"""Read a configuration as it is written, and write one. YAML's tags are not evaluated."""

from __future__ import annotations

import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import yaml_load

from mkdocs_ko_translate.errors import InputError


@dataclass
class Tagged:
    """A value such as `!ENV KEY`, carried over unevaluated so that no secret is written out."""

    node: yaml.Node


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    pass


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)  # a list too, as MkDocs' manual writes them

    def represent_tuple(self, items: tuple[Any, ...]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=True)


_Loader.add_multi_constructor("", lambda loader, suffix, node: Tagged(node))
_Dumper.add_representer(Tagged, lambda dumper, tagged: tagged.node)
_Dumper.add_representer(tuple, _Dumper.represent_tuple)


def load_raw(path: Path) -> dict[str, Any]:
    """Read a config's options, which a TOML file may have in a table called `project`."""
    document = load_document(path)
    if path.suffix.lower() == ".toml" and isinstance(document.get("project"), dict):
        return dict(document["project"])
    return document


def load_document(path: Path) -> dict[str, Any]:
    """Read a whole config file, with its INHERIT chain merged in."""
    try:
        with path.open("rb") as file:
            raw = tomllib.load(file) if path.suffix.lower() == ".toml" else yaml_load(file, _Loader)
    except (ConfigurationError, tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    except TypeError:  # it looked for INHERIT in a number
        raw = None
    if not isinstance(raw, dict):
        raise InputError(f"{path} cannot be read: it must be a mapping of options.")
    return raw


def parse_yaml(text: str) -> Any:
    return yaml.load(text, _Loader)


def dump_raw(raw: object, *, on_one_line: bool = False) -> str:
    return yaml.dump(
        raw,
        Dumper=_Dumper,
        default_flow_style=on_one_line,
        allow_unicode=True,
        sort_keys=False,
        width=sys.maxsize,
    )


def set_plugin_options(raw: dict[str, Any], name: str, options: dict[str, Any]) -> None:
    def changed(entries: Any) -> dict[str, Any]:
        return {
            n: {**own, **options} if n == name else own for n, own in as_mapping(entries).items()
        }

    plugins = raw["plugins"]
    if isinstance(plugins, dict):
        raw["plugins"] = changed(plugins)
    else:
        raw["plugins"] = [changed([e]) if name in as_mapping([e]) else e for e in plugins]


def as_mapping(entries: Any) -> dict[str, Any]:
    """`plugins` and `markdown_extensions` may each be a list or a mapping."""
    if isinstance(entries, dict):
        return {name: options or {} for name, options in entries.items()}
    mapping: dict[str, Any] = {}
    for entry in entries if isinstance(entries, list) else ():  # a tag's value is not known
        mapping |= as_mapping({entry: None} if isinstance(entry, str) else entry)
    return mapping
