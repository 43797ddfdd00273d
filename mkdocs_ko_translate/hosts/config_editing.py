"""Add this plugin to a site's configuration, and leave every other line as it is."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import tomlkit

from mkdocs_ko_translate.additions import (
    LayoutError,
    add_to_toml,
    add_to_yaml,
    edit_file,
    newline_of,
)
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.raw_config import as_mapping, load_raw
from mkdocs_ko_translate.raw_yaml import OneLine, dump_yaml
from mkdocs_ko_translate.site.project import NAME, display_path


def options_as_written(config: Path) -> dict[str, Any]:
    options = as_mapping(load_raw(config).get("plugins")).get(NAME)
    return options if isinstance(options, dict) else {}


def add_plugin(config: Path, options: dict[str, Any]) -> bool:
    """Say whether a list of plugins had to be copied from the file that `config` inherits.

    A list in `config` replaces its parent's. And other sites may inherit the parent too, so that
    is no place for a plugin that sends their pages to a model.
    """
    plugins = load_raw(config).get("plugins")
    is_copied = False

    def add(tree: Any) -> None:
        nonlocal is_copied
        if plugins is None:
            tree["plugins"] = ["search"]  # MkDocs' default, which any list turns off
        elif "plugins" not in tree:
            is_copied = not isinstance(plugins, dict)
            tree["plugins"] = plugins if is_copied else {}
        _add_entry(tree["plugins"], _with_short_lists(options))

    try:
        if config.suffix.lower() == ".toml":
            edit_file(config, lambda text: _in_toml(text, options))
        else:
            edit_file(config, lambda text: add_to_yaml(text, add))
    except LayoutError as error:
        raise InputError(
            f"{display_path(config)} is unchanged, since its `plugins` are written in a way that "
            f"leaves no safe place for another. Add this yourself:\n\n{dump_yaml({NAME: options})}"
        ) from error
    return is_copied


def _add_entry(plugins: Any, options: dict[str, Any]) -> None:
    if isinstance(plugins, list):
        plugins.append({NAME: options})
    elif isinstance(plugins, dict):
        plugins[NAME] = options
    else:
        raise LayoutError("they come from a tag, such as !ENV")


def _in_toml(text: str, options: dict[str, Any]) -> str:
    """Add a table at the end, unless the plugins are a list or an inline table."""
    document, table = tomli.loads(text), {"plugins": {NAME: options}}
    addition = tomlkit.dumps({"project": table} if "project" in document else table)
    longer = text + f"\n{addition}".replace("\n", newline_of(text))
    with suppress(tomli.TOMLDecodeError):
        result = tomli.loads(longer)
        if isinstance(result.get("project", result)["plugins"], dict):
            return longer

    def add(tree: Any) -> None:
        _add_entry(tree.get("project", tree).setdefault("plugins", {}), options)

    return add_to_toml(text, add)


def _with_short_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_short_lists(inner) for key, inner in value.items()}
    return OneLine(value)
