"""Read a configuration as it is written. YAML's tags are not evaluated."""

from __future__ import annotations

from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

import tomli
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import yaml_load

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.raw_yaml import RawLoader


def load_raw(path: Path) -> dict[str, Any]:
    """Read a config's options, which a TOML file may have in a table called `project`."""
    document = load_document(path)
    if path.suffix.lower() == ".toml" and isinstance(document.get("project"), dict):
        return dict(document["project"])
    return document


def load_document(path: Path) -> dict[str, Any]:
    """Read a whole config file, with its INHERIT chain merged in."""
    try:
        if path.suffix.lower() == ".toml":
            return tomli.loads(path.read_bytes().decode())
        with path.open("rb") as file:
            raw = yaml_load(file, RawLoader)
    except (ConfigurationError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}{_about_encoding(path)}") from error
    except TypeError:  # it looked for INHERIT in a number
        raw = None
    if not isinstance(raw, dict):
        raise InputError(f"{path} cannot be read: it must be a mapping of options.")
    return raw


def _about_encoding(path: Path) -> str:
    """A parser names only the first byte that it did not expect."""
    data = path.read_bytes()
    if data.decode(errors="ignore").encode() != data:
        return "\nSave it as UTF-8."
    if path.suffix.lower() == ".toml" and data.startswith(BOM_UTF8):
        return "\nSave it as UTF-8 without a byte order mark (BOM)."
    return ""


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
