"""Which pages the encryptcontent plugin locks, going by its documented options."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.hosts.raw_config import as_mapping, load_raw
from mkdocs_ko_translate.site.english.pages import read_source


@dataclass(frozen=True, slots=True)
class Locks:
    """What a site's config says about passwords."""

    is_in_use: bool = False
    has_global_password: bool = False
    has_global_level: bool = False

    @classmethod
    def of(cls, path: Path, running: Mapping[str, Any]) -> Locks:
        """Go by the file as written too: the password, or the plugin, is often on only in CI.

        `running` has the plugins that the host has loaded, by name.
        """
        if not re.search("encryptcontent|INHERIT", read_source(path)):
            return cls()
        plugins = as_mapping(load_raw(path).get("plugins"))
        if "encryptcontent" not in plugins.keys() | running.keys():
            return cls()
        options = dict(plugins.get("encryptcontent", {}))
        plugin = running.get("encryptcontent")
        if plugin:
            options |= {name: value for name, value in plugin.config.items() if value}
        levels = options.get("password_inventory") or {}
        has_level = not isinstance(levels, Mapping) or "_global" in levels
        file = options.get("password_file")
        if file:
            text = read_source(path.parent / file) if isinstance(file, str) else ""
            has_level |= not text or "_global" in text  # a file that is not here may have it
        return cls(True, bool(options.get("global_password")), has_level)

    def cover(self, meta: Mapping[str, Any]) -> bool:
        """Only an empty string takes a page out from under a global password or level."""

        def is_set(key: str, *, by_default: bool) -> bool:
            return bool(meta[key] != "") if key in meta else by_default

        return self.is_in_use and (
            is_set("password", by_default=self.has_global_password)
            or is_set("level", by_default=self.has_global_level)
            or bool(meta.get("obfuscate") or meta.get("use_secret"))
        )
