"""Add this plugin to a site's configuration, and leave every other line as it is.

The entry is put in as text, where the parser that MkDocs uses says that the plugins end. The
result is read back before it replaces the file.
"""

from __future__ import annotations

import re
import textwrap
import tomllib
from pathlib import Path
from typing import Any

import tomlkit
import yaml

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.files import replace_file
from mkdocs_ko_translate.glossary.round_trip import LayoutError, edit_toml
from mkdocs_ko_translate.glossary.writing import decoded
from mkdocs_ko_translate.hosts.raw_config import as_mapping, dump_raw, load_raw, parse_yaml
from mkdocs_ko_translate.site.project import NAME, display_path


def options_as_written(config: Path) -> dict[str, Any]:
    options = as_mapping(load_raw(config).get("plugins")).get(NAME)
    return options if isinstance(options, dict) else {}


def add_plugin(config: Path, options: dict[str, Any]) -> bool:
    """Say whether a list of plugins had to be copied from the file that `config` inherits.

    A list in `config` replaces its parent's. And other sites may inherit the parent too, so that
    is no place for a plugin that sends their pages to a model.
    """
    encoding, mark, text = decoded(config.read_bytes())
    newline = "\r\n" if "\r\n" in text else "\n"
    text += "" if text.endswith("\n") else newline
    plugins, is_copied = load_raw(config).get("plugins"), False
    try:
        if config.suffix.lower() == ".toml":
            text = _in_toml(text, options, newline)
        else:
            is_copied = isinstance(plugins, list) and "plugins" not in parse_yaml(text)
            text = _in_yaml(text, plugins, {NAME: _compact(options)}, newline)
            if as_mapping(parse_yaml(text).get("plugins")).get(NAME) != options:
                raise LayoutError("they would not be read back")
    except (LayoutError, yaml.YAMLError) as error:
        raise InputError(
            f"{display_path(config)} is unchanged, since its `plugins` are written in a way that "
            f"leaves no safe place for another. Add this yourself:\n\n{dump_raw({NAME: options})}"
        ) from error
    replace_file(config, (mark + text).encode(encoding))
    return is_copied


def _in_toml(text: str, options: dict[str, Any], newline: str) -> str:
    table: dict[str, Any] = {"plugins": {NAME: options}}
    document = tomllib.loads(text)
    settings = document.get("project", document)

    def add(tree: Any) -> None:
        plugins = tree.get("project", tree)["plugins"]
        (plugins.append if isinstance(plugins, list) else plugins.update)({NAME: options})

    if isinstance(settings.get("plugins"), list) or re.search(r"(?m)^\s*plugins *= *{", text):
        return edit_toml(text, add)
    addition = tomlkit.dumps(table if settings is document else {"project": table})
    text += f"\n{addition}".replace("\n", newline)
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise LayoutError(str(error)) from error
    return text


def _in_yaml(text: str, plugins: Any, entry: dict[str, Any], newline: str) -> str:
    """`plugins` are those in effect, which may be inherited."""
    root: Any = yaml.compose(text, yaml.SafeLoader)
    pairs = {key.value: (key, value) for key, value in root.value}  # a repeated key's last counts
    if plugins is None:
        plugins = ["search"]  # MkDocs' default, which any list turns off
    if not isinstance(plugins, list | dict):
        raise LayoutError("they come from a tag, such as !ENV")
    value = [*plugins, entry] if isinstance(plugins, list) else entry
    if "plugins" not in pairs:
        return _appended(text, root, {"plugins": value}, newline)
    key, own = pairs["plugins"]
    if isinstance(own, yaml.CollectionNode):
        return _appended(text, own, [entry] if isinstance(plugins, list) else entry, newline)
    text = f"{text[: key.end_mark.index]}:{text[own.end_mark.index :]}"  # it was empty, or `~`
    lines = dump_raw({"plugins": value}).partition("\n")[2]
    return _below(text, key.end_mark.index, lines, key.start_mark.column, newline)


def _appended(text: str, node: Any, items: Any, newline: str) -> str:
    """Add items at the end of a list or a mapping, above any comments that follow it."""
    start, end = node.start_mark.index, node.end_mark.index
    every_token: Any = yaml.scan(text, yaml.SafeLoader)
    tokens = [t for t in every_token if start <= t.start_mark.index < end]
    if not node.flow_style:
        first = next(t for t in tokens if t.id in ("-", "?"))  # an item or a key
        last = max(token.end_mark.index for token in tokens)
        return _below(text, last - 1, dump_raw(items), first.start_mark.column, newline)
    *_, before, bracket = tokens
    item, position = dump_raw(items, on_one_line=True).strip()[1:-1], before.end_mark.index
    comma = "," if node.value and before.id != "," else ""
    if before.end_mark.line == bracket.start_mark.line:
        return f"{text[:position]}{comma}{' ' * bool(node.value)}{item}{text[position:]}"
    line = text[text.rfind("\n", 0, position) + 1 :]
    indent = max(len(line) - len(line.lstrip(" ")), 2)
    text = _below(text, position - 1, f"{item},\n", indent, newline)
    return text[:position] + comma + text[position:]


def _below(text: str, position: int, lines: str, indent: int, newline: str) -> str:
    """Put lines below the one that has `position`."""
    end = text.index("\n", position) + 1
    return text[:end] + textwrap.indent(lines, " " * indent).replace("\n", newline) + text[end:]


def _compact(value: Any) -> Any:
    """Turn lists into tuples, which are written on one line."""
    if isinstance(value, dict):
        return {key: _compact(inner) for key, inner in value.items()}
    return tuple(value) if isinstance(value, list) else value
