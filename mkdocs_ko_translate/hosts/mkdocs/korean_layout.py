"""Put the second build under `ko/`, and keep its reader there. Events are in firing order."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import is_error_template
from mkdocs.utils.templates import TemplateContext

from mkdocs_ko_translate.hosts.mkdocs.compat import material, mike, static_i18n
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import FIRST, LAST, Listener, join_build
from mkdocs_ko_translate.site.english.pages import walk
from mkdocs_ko_translate.site.korean.pages import KoreanPages
from mkdocs_ko_translate.site.languages import KOREAN


class KoreanLayout(Listener):
    """Gives the Korean site its address, and mends the links that would lead out of it."""

    def __init__(self, pages: KoreanPages) -> None:
        self._site = pages.site
        self._site_url = pages.switcher.site_url
        self._links = pages.links

    def join(self, config: MkDocsConfig) -> None:
        # At once, since plugins such as llmstxt and rss note the address in their `on_config`.
        self._set_address(config)
        mike.keep_address(config)
        join_build(config, self)

    @event_priority(LAST)  # a hook may have set it again
    def on_config(self, config: MkDocsConfig) -> None:
        self._set_address(config)

    @event_priority(LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for name in self._site.other_languages.keys() & files.src_uris.keys():
            files.src_uris[name].inclusion = InclusionLevel.EXCLUDED  # but links to it resolve

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        for item in walk(nav):
            if isinstance(item, Link):
                item.url = self._links.adjusted(item.url, "")
            elif isinstance(item, Page) and item.file.src_uri in self._site.other_languages:
                item.read_source(config)  # for its title

    @event_priority(FIRST - 1)  # on the Korean, and before a plugin encrypts it
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        english = self._site.pages.get(page.file.src_uri)
        if english and english.manual_page and static_i18n.current_language(config):
            return self._links.in_page(html, page.url)  # it was written for its place under ko/
        return self._links.in_content(html, page.url)

    @event_priority(FIRST)
    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        if is_error_template(template_name):  # without `site_url`, MkDocs links it to `/`
            context["base_url"] = (urlsplit(self._site_url).path or "/") + KOREAN.prefix

    @event_priority(LAST - 1)  # after the excerpts have been translated
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        for post in material.excerpts_in(context):
            post.content = self._links.in_content(post.content, page.url)

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._links.in_written_files(Path(config.site_dir))

    def _set_address(self, config: MkDocsConfig) -> None:
        if self._site_url:
            config.site_url = self._site_url + KOREAN.prefix
