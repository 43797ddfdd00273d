"""A Zensical site's configuration, with our options in it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.config import Options, load_project
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.host import without_plugin
from mkdocs_ko_translate.hosts.zensical.compat.runtime import Config, parse_config, read_as_written
from mkdocs_ko_translate.site.languages import with_closing_slash
from mkdocs_ko_translate.site.project import NAME, Project, display_path

Keys = tuple[str, ...]
"""The keys that lead to a value."""


@dataclass(frozen=True, slots=True)
class ZensicalSite:
    """What is known of a site before it is built. Each build parses a `config` of its own."""

    path: Path
    config: Config
    project: Project
    docs_dir: Path
    site_url: str
    """The English site's address with its closing slash, or empty."""


def load_site(path: Path, *, needs_plugin: bool = True) -> ZensicalSite:
    path = path.absolute()
    options = read_options(path, needs_plugin=needs_plugin)
    config = parse_config(path)
    docs_dir, site_dir = (path.parent / config[key] for key in ("docs_dir", "site_dir"))
    site_url = with_closing_slash(config["site_url"])
    project = load_project(options, path, docs_dir, site_dir, str(config["site_name"]))
    return ZensicalSite(path, config, project, docs_dir, site_url)


def is_switched_off(path: Path) -> bool:
    table = _our_table(path)
    return table is not None and table.get("enabled") is False


def read_options(path: Path, *, needs_plugin: bool) -> Options:
    table = _our_table(path)
    if table is None or table.get("enabled") is False:
        return without_plugin(path, needs_plugin=needs_plugin)
    if not isinstance(table.get("enabled", True), bool):
        raise InputError(f"option 'enabled' is {table['enabled']!r}. Write true or false.")
    options = Options()
    options.load_dict(table)
    errors, _ = options.validate()
    if errors:
        name, error = errors[0]
        raise InputError(f"option '{name}': {error}")
    return options


def _our_table(path: Path) -> dict[str, Any] | None:
    """Stop at options that would be ignored, since an `exclude` may be among them."""
    document = read_as_written(path)
    is_toml = path.suffix.lower() == ".toml"
    has_project = is_toml and "project" in document
    right = ("project", "plugins", NAME) if has_project else ("plugins", NAME)
    tables = []
    for keys, value in _entries(document, (), right):
        if keys == right:
            tables.append(value or {})
        elif _is_meant_for_us(keys, value):
            meant = f"`[project.plugins.{NAME}]`" if is_toml else f"`{NAME}` under `plugins`"
            raise InputError(
                f"{display_path(path)}: `{'.'.join(keys)}` would be ignored. Did you mean {meant}?"
            )
    if len(tables) > 1:
        raise InputError(
            f"{display_path(path)} lists `{NAME}` twice. Give all its options in one entry."
        )
    if tables and not isinstance(tables[0], dict):
        raise InputError(f"The options of `{NAME}` in {display_path(path)} must be a mapping.")
    return tables[0] if tables else None


def _entries(value: Any, keys: Keys, ours: Keys) -> Iterator[tuple[Keys, Any]]:
    """Give every value outside our own table. A name in a list counts as a key with no value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            inner_keys = (*keys, str(key))
            yield inner_keys, inner
            if inner_keys != ours:
                yield from _entries(inner, inner_keys, ours)
    elif isinstance(value, list):
        for item in value:
            yield from _entries({item: None} if isinstance(item, str) else item, keys, ours)


def _is_meant_for_us(keys: Keys, value: Any) -> bool:
    """Another plugin may be called `translate`, and a page or a variable anything at all."""
    name = re.sub("[^a-z]|mkdocs|plugin", "", keys[-1].lower())
    likeness = SequenceMatcher(None, name, NAME.replace("-", "")).ratio()
    if likeness < 0.8:
        return False
    has_our_options = isinstance(value, dict) and any(key in Options() for key in value)
    if has_our_options:
        return likeness == 1 or "extra" not in keys
    is_among_plugins = len(keys) > 1 and keys[-2].lower().startswith("plugin")
    return is_among_plugins and likeness > 0.9
