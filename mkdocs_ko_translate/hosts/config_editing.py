"""Add this plugin to a site's configuration. The rest stays as it is."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.round_trip import (
    LayoutError,
    append_at,
    load_yaml,
    mapping_at,
)
from mkdocs_ko_translate.glossary.writing import edit_config
from mkdocs_ko_translate.hosts.raw_config import as_mapping, dump_raw, load_raw
from mkdocs_ko_translate.site.project import NAME, display_path


def add_plugin(config: Path, options: Mapping[str, Any]) -> bool:
    """Say whether a list of plugins had to be copied from the file that `config` inherits.

    A list in `config` replaces its parent's. And other sites may inherit the parent too, so that
    is no place for a plugin that sends their pages to a model.
    """
    in_effect = load_raw(config).get("plugins")
    snippet = _yaml_text({NAME: dict(options)})
    is_toml, is_copied = config.suffix.lower() == ".toml", False

    def add(settings: Any) -> None:
        nonlocal is_copied
        entry = {NAME: dict(options)} if is_toml else load_yaml(snippet)
        if isinstance(in_effect, dict) or (in_effect is None and is_toml):
            mapping_at(settings, "plugins").update(entry)
            return
        if in_effect is None:
            settings["plugins"] = ["search"]  # MkDocs' default, which any list turns off
        elif not isinstance(in_effect, list):
            raise LayoutError("`plugins` is set elsewhere")
        elif "plugins" not in settings:
            settings.update(load_yaml(dump_raw({"plugins": in_effect})))
            is_copied = True
        append_at(settings, "plugins", entry)

    try:
        edit_config(config, add)
    except LayoutError as error:
        raise InputError(
            f"{display_path(config)} is unchanged, since {error}. "
            f"Add this to its plugins yourself:\n\n{snippet}"
        ) from error
    return is_copied


def options_as_written(config: Path) -> dict[str, Any]:
    return dict(as_mapping(load_raw(config).get("plugins")).get(NAME, {}))


def _yaml_text(data: object) -> str:
    """PyYAML will read it, and so must choose what to quote: to ruamel.yaml, `No` is a word."""

    class Dumper(yaml.SafeDumper):
        def represent_list(self, data: Any) -> yaml.SequenceNode:
            return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=True)

    Dumper.add_representer(list, Dumper.represent_list)
    return yaml.dump(data, Dumper=Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
