"""Find our options among a configuration's plugins."""

from __future__ import annotations

from pathlib import Path

from mkdocs_ko_translate.config import Options
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.site.project import NAME, shown


def plugin_missing(path: Path) -> InputError:
    is_toml = path.suffix.lower() == ".toml"
    addition = f"`[project.plugins.{NAME}]` to" if is_toml else f"`{NAME}` to `plugins` in"
    return InputError(f"Add {addition} {shown(path)}.")


def without_plugin(path: Path, *, needs_plugin: bool) -> Options:
    """A site that has not asked for translation can be read, but no model is used for it."""
    if needs_plugin:
        raise plugin_missing(path)
    options = Options()
    options.load_dict({"provider": "none"})
    options.validate()
    return options
