"""Find our options among a configuration's plugins."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from mkdocs_ko_translate.config import Options
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.raw_config import as_mapping
from mkdocs_ko_translate.site.project import NAME, shown


def plugin_missing(path: Path) -> InputError:
    is_toml = path.suffix.lower() == ".toml"
    addition = f"`[project.plugins.{NAME}]` to" if is_toml else f"`{NAME}` to `plugins` in"
    return InputError(f"Add {addition} {shown(path)}.")


def without_plugin(path: Path, *, needs_plugin: bool) -> Options:
    """A site that has not asked for translation can be read, but no model is used for it."""
    if needs_plugin:
        raise plugin_missing(path)
    return _validated({"provider": "none"})


def options_among(plugins: Any, path: Path, *, needs_plugin: bool) -> Options:
    """`plugins` is the configuration's entry as written, for a host that does not run them."""
    written = as_mapping(plugins).get(NAME)
    if written is not None and not isinstance(written, dict):
        raise InputError(f"The options of `{NAME}` in {shown(path)} must be a mapping.")
    if written is None or written.get("enabled") is False:
        return without_plugin(path, needs_plugin=needs_plugin)
    return _validated(written)


def _validated(written: dict[str, Any]) -> Options:
    options = Options()
    options.load_dict(written)
    for name, error in options.validate()[0]:
        raise InputError(f"option '{name}': {error}")
    return options
