"""What the theme itself shows: its language, its strings and its templates."""

from __future__ import annotations

from collections.abc import Mapping
from types import CodeType
from typing import Any

from jinja2 import BytecodeCache, ChoiceLoader, DictLoader, Environment
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.localization import parse_locale

from mkdocs_ko_translate.korean.stock import THEME_STRINGS
from mkdocs_ko_translate.site.languages import KOREAN


class CompiledTemplates(BytecodeCache):
    """Lets the Korean build use the templates that the English one compiled."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


def use_korean(config: MkDocsConfig) -> None:
    """Call this before other plugins read the language, and the search plugins their options."""
    config.theme["language"] = KOREAN.code
    config.theme["locale"] = parse_locale(KOREAN.code)
    if search := config.plugins.get("search"):  # which then loads the script that we replace
        search.config.update(lang=[KOREAN.code], min_search_length=1, prebuild_index=False)


def use_korean_strings(env: Environment) -> None:
    """Fill in where the theme's own translations, if it has any, leave a string in English."""
    themes_own: Any = env.globals["gettext"]

    def gettext(text: str) -> str:
        korean: str = themes_own(text)
        return THEME_STRINGS.get(" ".join(text.split()), text) if korean == text else korean

    env.globals["gettext"] = gettext


def use_templates(env: Environment, sources: Mapping[str, str]) -> None:
    if env.loader:
        env.loader = ChoiceLoader([DictLoader(sources), env.loader])
