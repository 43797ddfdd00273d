"""What the theme itself shows: its language, its strings, and the machine-translation notice."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import escape
from types import CodeType
from typing import Any

from jinja2 import BytecodeCache, ChoiceLoader, DictLoader, Environment
from jinja2.bccache import Bucket

from mkdocs_ko_translate.korean.stock import THEME_STRINGS
from mkdocs_ko_translate.site.page_assets import add_to_head, asset

_HTML_TAG = re.compile(r"<html\b([^<>]*)>")


class CompiledTemplates(BytecodeCache):
    """Lets the Korean build use the templates that the English one compiled."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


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


def finish_page(output: str) -> str:
    def in_korean(tag: re.Match[str]) -> str:
        others = re.sub(r"""\slang=["']?[\w-]*["']?""", "", tag[1])
        return f'<html lang="ko"{others}>'

    output = _HTML_TAG.sub(in_korean, output, count=1)
    output = output.replace("<h1>404 - Not found</h1>", "<h1>404 - 페이지를 찾을 수 없습니다</h1>")
    return add_to_head(output, f"<style>{asset('korean.css')}</style>")


def notice(text: str, english_url: str | None) -> str:
    link = (
        f' <a href="{escape(english_url)}" hreflang="en" target="_self">영어 원문</a>'
        if english_url
        else ""
    )
    return f'<div class="ko-translate-notice" role="note">{escape(text)}{link}</div>\n'
