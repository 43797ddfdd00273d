"""The plugin that puts the second build under `ko/`, and keeps its reader there.

Events are in the order they fire.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import is_error_template
from mkdocs.utils.templates import TemplateContext

from mkdocs_ko_translate.hosts.mkdocs.compat import static_i18n
from mkdocs_ko_translate.hosts.mkdocs.events import FIRST, LAST, join_build
from mkdocs_ko_translate.site.english.pages import EnglishSite, walk
from mkdocs_ko_translate.site.korean.finishing import share_settings
from mkdocs_ko_translate.site.korean.links import KoreanLinks
from mkdocs_ko_translate.site.korean.sitemap import add_korean_to_sitemap
from mkdocs_ko_translate.site.languages import KOREAN


class KoreanLayout(BasePlugin):  # type: ignore[type-arg]
    """Gives the Korean site its address, and mends the links that would lead out of it."""

    def __init__(self, site: EnglishSite, site_url: str) -> None:
        """`site_url` is the English site's, after every plugin has had its say, or empty."""
        self._site = site
        self._site_url = site_url
        self._links = KoreanLinks(site_url, ())

    def join(self, config: MkDocsConfig) -> None:
        # At once, since plugins such as llmstxt and rss note the address in their `on_config`.
        self._set_address(config)
        if mike := config.plugins.get("mike"):
            mike.config["canonical_version"] = ""  # its version is in the address already
        join_build(config, self)

    @event_priority(LAST)  # a hook may have set it again
    def on_config(self, config: MkDocsConfig) -> None:
        self._set_address(config)

    @event_priority(LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        others = [
            files.src_uris[name] for name in self._site.other_languages if name in files.src_uris
        ]
        for file in others:  # still known, so that links to them resolve
            file.inclusion = InclusionLevel.EXCLUDED
        urls = (page.url for page in self._site.pages.values())
        self._links = KoreanLinks(self._site_url, urls, (file.url for file in others))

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
        if english and english.written and static_i18n.current_language(config):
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
        for post in cast("dict[str, Any]", context).get("posts") or ():
            post.content = self._links.in_content(post.content, page.url)

    @event_priority(FIRST + 1)  # before the switcher adds its links
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._finish(output, page.file.dest_uri, config)

    @event_priority(FIRST + 1)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        is_page = template_name.endswith(".html")
        return self._finish(output, template_name, config) if is_page else output

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._links.in_text_files(Path(config.site_dir))
        add_korean_to_sitemap(Path(config.site_dir).parent)

    def _set_address(self, config: MkDocsConfig) -> None:
        if self._site_url:
            config.site_url = self._site_url + KOREAN.prefix

    def _finish(self, output: str, name: str, config: MkDocsConfig) -> str:
        english = ""
        if "md-banner__button" in output:
            with suppress(OSError):
                english = Path(config.site_dir).parent.joinpath(name).read_text("utf-8")
        return share_settings(self._links.in_page(output, name), KOREAN.prefix + name, english)
