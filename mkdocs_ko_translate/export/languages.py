"""Take mkdocs-static-i18n out of an export, which has one language and plain file names."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.export.config import merge_option
from mkdocs_ko_translate.hosts.mkdocs.compat.static_i18n import SITE_OPTIONS
from mkdocs_ko_translate.hosts.raw_config import as_mapping
from mkdocs_ko_translate.site.languages import KOREAN, base_code

PLUGIN = "i18n"


class Languages:
    """That plugin's options. Without it there are no entries, and nothing changes."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        options = as_mapping(raw.get("plugins")).get(PLUGIN, {})
        self._entries: list[dict[str, Any]] = options.get("languages") or []
        self._has_folders = options.get("docs_structure") == "folder"

    def plain_name(self, name: str) -> str:
        """Give `a.md` for `en/a.md` or `a.en.md`."""
        return self._split(name)[0]

    def english_and_korean(self, files: Mapping[str, Path]) -> dict[str, Path]:
        """Give the English files under their plain names, and the Korean ones under `ko/`."""
        unmarked, marked = {}, {}
        for name, content in files.items():
            plain, entry = self._split(name)
            if entry is None:
                unmarked[name] = content
            elif entry.get("default"):
                marked[plain] = content
            elif _is_korean(entry):
                marked[KOREAN.prefix + plain] = content
        return unmarked | marked

    def apply_settings(self, raw: dict[str, Any]) -> None:
        """Move into `raw` what is set for the default language, and then what is set for Korean."""
        defaults = [entry for entry in self._entries if entry.get("default")]
        if defaults and defaults[0].get("nav"):
            raw["nav"] = defaults[0]["nav"]
        for entry in (*defaults, *filter(_is_korean, self._entries)):
            for key in filter(entry.get, SITE_OPTIONS):
                merge_option(raw, key, entry[key])

    def _split(self, name: str) -> tuple[str, dict[str, Any] | None]:
        for entry in self._entries:
            code = re.escape(str(entry.get("locale")))
            mark = rf"^{code}/" if self._has_folders else rf"\.{code}(?=\.\w+$)"
            if (plain := re.sub(mark, "", name)) != name:
                return plain, entry
        return name, None


def _is_korean(entry: Mapping[str, Any]) -> bool:
    return base_code(entry.get("locale")) == KOREAN.code
