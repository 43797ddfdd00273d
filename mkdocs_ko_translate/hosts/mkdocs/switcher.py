"""The plugin that links each page to its twins, in the build of every language."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import is_error_template
from mkdocs.utils.templates import TemplateContext

from mkdocs_ko_translate.hosts.mkdocs.compat import static_i18n
from mkdocs_ko_translate.hosts.mkdocs.events import FIRST, LAST, join_build
from mkdocs_ko_translate.site.english.other_languages import language_folders, twins_of
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.korean.page_assets import add_to_body
from mkdocs_ko_translate.site.korean.switcher import LanguageLinks, own_alternates, version_menu
from mkdocs_ko_translate.site.languages import ENGLISH, KOREAN, path_to_root


class Switcher(BasePlugin):  # type: ignore[type-arg]
    """Learns the site's languages in the English build, and adds the links to them."""

    def __init__(self, site: EnglishSite) -> None:
        self.links = LanguageLinks("")
        self._site = site
        self._is_korean = False
        self._english_code = ENGLISH.code
        self._twins: dict[str, dict[str, str]] = {}  # by the address of any of them

    def join(self, config: MkDocsConfig) -> None:
        join_build(config, self)

    def for_korean(self) -> Switcher:
        """Give the switcher of the Korean build, once the English one is over."""
        switcher = copy(self)
        switcher._is_korean = True
        return switcher

    @event_priority(LAST - 1)  # after the reader has found the other languages' pages
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._is_korean or static_i18n.builds_other_language(config):
            return
        self._english_code = static_i18n.current_language(config) or ENGLISH.code
        languages = static_i18n.languages(config)
        own = own_alternates(config.extra.get("alternate"))
        folders = language_folders(self._site.other_languages.values(), own)
        site_url = config.site_url.rstrip("/") + "/" if config.site_url else ""
        self.links = LanguageLinks(
            site_url, [*languages, *folders] if languages else [ENGLISH, *folders, KOREAN]
        )
        pages = files.documentation_pages()
        urls = {_url_of(file) for file in pages}
        for file in (file for file in pages if file.src_uri not in self._site.other_languages):
            url = _url_of(file)
            twins = static_i18n.twins_of(file) | {self._english_code: url}
            twins |= twins_of(url, folders, urls)
            self._twins |= dict.fromkeys(twins.values(), twins)

    @event_priority(LAST)  # after mkdocs-static-i18n and hooks have set their own list
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self._offer_alternates(config)

    @event_priority(LAST)
    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        self._offer_alternates(config)

    @event_priority(FIRST)  # before a minifier rewrites the tags that are looked for
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        url = self._prefix + _url_of(page.file)
        mark = None if self._is_korean else self._site.other_languages.get(page.file.src_uri)
        code = mark.code if mark else self._code(config)
        twins = self._twins.get(url) or static_i18n.twins_of(page.file) | {code: url}
        output = self.links.add_to_page(output, url, code, twins)
        mike = config.plugins.get("mike")
        if self._is_korean and mike and mike.config.get("version_selector"):
            return add_to_body(output, version_menu(path_to_root(url), config.extra.get("version")))
        return output

    @event_priority(FIRST)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if not template_name.endswith(".html"):
            return output
        if is_error_template(template_name):
            return self.links.add_to_error_page(output, self._code(config))
        return self.links.add_to_template(output, self._prefix + template_name, self._code(config))

    @property
    def _prefix(self) -> str:
        return KOREAN.prefix if self._is_korean else ""

    def _code(self, config: MkDocsConfig) -> str:
        return KOREAN.code if self._is_korean else static_i18n.current_language(config) or "en"

    def _offer_alternates(self, config: MkDocsConfig) -> None:
        own = own_alternates(static_i18n.take_alternates(config))
        outside = [link for link in static_i18n.outside_links(config) if link not in own]
        self.links = replace(self.links, own=[*own, *outside])
        if "material" in (config.theme.name or "") or "features" in config.theme:
            config.extra["alternate"] = self.links.alternates()


def _url_of(file: File) -> str:
    return "" if file.url in (".", "./") else file.url
