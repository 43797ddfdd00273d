"""Links between the two languages of a page: the switcher, and hreflang for search engines."""

from __future__ import annotations

import re
from html import escape
from typing import Literal
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.pages import Page
from mkdocs.utils import is_error_template

from mkdocs_ko_translate.hosts.mkdocs.events import FIRST, join_build
from mkdocs_ko_translate.site.page_assets import add_to_body, add_to_head, asset, script_json
from mkdocs_ko_translate.site.project import KOREAN_FOLDER

Language = Literal["en", "ko"]
_NAMES: dict[Language, str] = {"en": "English", "ko": "한국어"}
_PREFIXES: dict[Language, str] = {"en": "", "ko": KOREAN_FOLDER}
# Material has one list of links for the whole site, so it gets stand-ins that each page replaces.
_STAND_IN = "ko-translate:"
_STAND_IN_LINK = re.compile(rf'<link [^<>]*"{_STAND_IN}\w+"[^<>]*>')


def path_to_english_root(url: str, language: Language) -> str:
    return "../" * (_PREFIXES[language] + url).count("/")


class Switcher(BasePlugin):  # type: ignore[type-arg]
    def __init__(self, config: MkDocsConfig, language: Language) -> None:
        self._language = language
        if "material" in (config.theme.name or "") or "language" in config.theme:
            others = config.extra.get("alternate") or []
            config.extra["alternate"] = [
                *(
                    {"name": name, "link": _STAND_IN + code, "lang": code}
                    for code, name in _NAMES.items()
                ),
                *(other for other in others if other.get("lang") not in _NAMES),
            ]
        join_build(config, self)

    @event_priority(FIRST)  # before a minifier rewrites the tags that are looked for
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        root = path_to_english_root(page.url, self._language)
        public = self._english_site_url(config) or root
        links = {**_links(public, page.url), "x-default": public + page.url or "./"}
        tags = (
            f'<link rel="alternate" hreflang="{c}" href="{escape(u)}">' for c, u in links.items()
        )
        output = add_to_head(self._add_switcher(output, _links(root, page.url)), "".join(tags))
        return add_to_body(output, _version_menu(config, root) * (self._language == "ko"))

    @event_priority(FIRST)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if not template_name.endswith(".html"):
            return output
        if is_error_template(template_name):  # served at any depth
            return self._add_switcher(
                output, _links(urlsplit(self._english_site_url(config)).path or "/", "")
            )
        root = path_to_english_root(template_name, self._language)
        return self._add_switcher(output, _links(root, template_name))

    def _english_site_url(self, config: MkDocsConfig) -> str:
        url = config.site_url.rstrip("/") + "/" if config.site_url else ""
        return url.removesuffix(_PREFIXES[self._language])

    def _add_switcher(self, output: str, links: dict[str, str]) -> str:
        output = _STAND_IN_LINK.sub("", output, count=len(_NAMES))
        menu = ""
        if f'"{_STAND_IN}' in output:
            for code, link in links.items():
                attributes = f'"{escape(link)}" target="_self" data-ko-translate="{code}"'
                output = output.replace(f'"{_STAND_IN}{code}"', attributes)
        else:
            items = (
                f'<a href="{escape(links[code])}" lang="{code}" hreflang="{code}"'
                f' data-ko-translate="{code}"'
                f"{' aria-current=page' * (code == self._language)}>{name}</a>"
                for code, name in _NAMES.items()
            )
            label = "언어" if self._language == "ko" else "Language"
            menu = f'<nav class="ko-translate-switcher" aria-label="{label}">{"".join(items)}</nav>'
            output = add_to_head(output, f"<style>{asset('switcher.css')}</style>")
        data = " ".join(f'data-{code}="{escape(link)}"' for code, link in links.items())
        holder = f'<span class="ko-translate-links" hidden {data}></span>'
        return add_to_body(output, f"{menu}{holder}<script>{asset('switcher.js')}</script>")


def _version_menu(config: MkDocsConfig, root: str) -> str:
    mike, options = config.plugins.get("mike"), config.extra.get("version")
    if not (mike and mike.config.get("version_selector")):
        return ""
    default = (options.get("default") if isinstance(options, dict) else None) or "latest"
    arguments = script_json([root, default if isinstance(default, list) else [default]])
    return f"<script>({asset('versions.js')})(...{arguments})</script>"


def _links(root: str, url: str) -> dict[str, str]:
    return {code: root + prefix + url or "./" for code, prefix in _PREFIXES.items()}
