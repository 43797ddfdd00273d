"""Put the Korean into the second build. Events are in the order they fire."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from jinja2 import BaseLoader, Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.localization import parse_locale
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import is_markdown_file
from mkdocs.utils.templates import TemplateContext

from mkdocs_ko_translate.hosts.mkdocs.compat import material, mike, print_site, static_i18n
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import (
    FIRST,
    LAST,
    Listener,
    QuickTheme,
    join_build,
)
from mkdocs_ko_translate.hosts.mkdocs.korean_layout import KoreanLayout
from mkdocs_ko_translate.hosts.mkdocs.plugin_pages import finish_plugin_pages
from mkdocs_ko_translate.hosts.mkdocs.reading import is_read_from, take_manual_files
from mkdocs_ko_translate.hosts.mkdocs.switcher import offer_alternates
from mkdocs_ko_translate.korean.stock import THEME_STRINGS
from mkdocs_ko_translate.site import manual_pages
from mkdocs_ko_translate.site.compat import themes
from mkdocs_ko_translate.site.english.config_text import translate_config, translate_page_options
from mkdocs_ko_translate.site.english.pages import walk
from mkdocs_ko_translate.site.korean import search
from mkdocs_ko_translate.site.korean.feeds import translate_feeds
from mkdocs_ko_translate.site.korean.links import rebase_links
from mkdocs_ko_translate.site.korean.pages import KoreanPages
from mkdocs_ko_translate.site.languages import KOREAN
from mkdocs_ko_translate.site.reading import RenderedPage
from mkdocs_ko_translate.site.tags import TagNames

if TYPE_CHECKING:
    from mkdocs_ko_translate.preview.marks import Overlay


class KoreanPass(Listener):
    """Turns an ordinary second build of the English docs into the Korean site."""

    def __init__(self, pages: KoreanPages, overlay: Overlay | None) -> None:
        self._pages = pages
        self._site = pages.site
        self._overlay = overlay
        self._manual_files: dict[str, Path] = {}
        self._nav: Navigation | None = None
        self._files = Files([])
        self._docs_dir = Path()
        self._edit_urls: dict[str, str | None] = {}  # as MkDocs made them
        self._english_index = search.read_index(pages.english_dir)["docs"]

    def join(self, config: MkDocsConfig) -> None:
        _use_korean(config)
        translate_config(config, self._pages.label)  # at once, for those that copy it at the start
        self._docs_dir = Path(config.docs_dir)  # a plugin may go on to work in a copy
        static_i18n.start_korean_build(config)
        join_build(config, self)
        if not self._pages.project.korean_only:
            KoreanLayout(self._pages).join(config)

    @event_priority(LAST)
    def on_config(self, config: MkDocsConfig) -> None:
        _use_korean(config)  # again, for mkdocs-static-i18n has set its default language
        static_i18n.drop_its_sitemap(config)
        translate_config(config, self._pages.label)  # again, for what plugins and hooks have set
        self._pages.tags = material.tag_names(config) or TagNames()
        self._pages.versions = mike.version_options(config)
        material.use_korean_dates(config)
        material.name_blog_sections(config, self._pages.label)
        material.keep_tag_icons(config, self._pages.tag)
        material.keep_english_order(config, {p.url: p.title for p in self._site.pages.values()})

    @event_priority(FIRST)
    def _take_manual_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._manual_files = take_manual_files(files, config, self._pages.project).translations
        for name, path in self._manual_files.items():
            asset = File(name, None, config.site_dir, use_directory_urls=False)
            if asset.is_documentation_page():
                continue
            asset.abs_src_path = str(path)
            if name in files.src_uris:
                files.remove(files.src_uris[name])
            files.append(asset)

    @event_priority(material.BLOG_FILES_PRIORITY + 1)
    def _lay_out_in_english(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """A month's name may be part of an address, and an archive's title is a page's text."""
        config.theme["language"] = "en"

    @event_priority(material.BLOG_FILES_PRIORITY - 1)
    def _go_on_in_korean(self, files: Files, /, *, config: MkDocsConfig) -> None:
        config.theme["language"] = KOREAN.code

    @event_priority(LAST)  # mkdocs-static-i18n and mkdocs-jupyter make files anew, from their names
    def _keep_korean_assets(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files:
            if file.src_uri in self._manual_files and not is_markdown_file(file.src_uri):
                file.abs_src_path = str(self._manual_files[file.src_uri])

    on_files = CombinedEvent(
        _take_manual_files, _lay_out_in_english, _go_on_in_korean, _keep_korean_assets
    )

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav, self._files = nav, files
        static_i18n.mark_as_korean(files)

    @event_priority(FIRST)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._edit_urls[page.file.src_uri] = page.edit_url

    @event_priority(FIRST)  # so that macros and the blog see a person's page as the page
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        if self._overlay:
            self._overlay.checkpoint()
        name = page.file.src_uri
        if name not in self._manual_files:
            return markdown
        markdown, meta = manual_pages.read_page(self._manual_files[name])
        page.meta.update(meta)
        return rebase_links(markdown, name, files.get_file_from_path)

    @event_priority(FIRST)  # so that other plugins work on the Korean, as they did on the English
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        name, title = page.file.src_uri, str(page.title or "")
        if name not in self._site.pages:
            return html
        rendered = RenderedPage(name, page.url, html, title, page.meta, list(page.toc))
        new_ids = self._pages.translate(rendered)
        page.title = rendered.title
        translate_page_options(page.meta, config, self._pages.label)
        page.present_anchor_ids = {*(page.present_anchor_ids or ()), *new_ids}
        return rendered.html

    @event_priority(FIRST)  # before the blog fills in the titles of a post's links
    def _translate_labels(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        prepare = partial(_use_korean_templates, self._pages.templates(config.theme.dirs))
        prepare(env)
        if isinstance(config.theme, QuickTheme):  # for a plugin that renders a page by itself
            config.theme.prepare = prepare
        material.translate_posts(_pages_of(files), self._pages.label)
        for item in walk(self._nav or ()):
            if not is_read_from(files, item) and isinstance(item.title, str):
                item.title = self._pages.label(item.title)

    @event_priority(LAST)  # after the tags plugin has added its listings, and autorefs its links
    def _translate_additions(
        self, env: Environment, /, *, config: MkDocsConfig, files: Files
    ) -> None:
        english = {page.file.src_uri: page.content for page in _pages_of(self._site.files)}
        for page in _pages_of(files):
            for item in walk(page.toc):
                if item.id not in (page.present_anchor_ids or ()):  # so a listing has added it
                    item.title = self._pages.tag(item.title)
            if page.content:
                original = english.get(page.file.src_uri) or ""
                page.content = self._pages.translate_tooltips(page.content, original, page.url)

    on_env = CombinedEvent(_translate_labels, _translate_additions)

    @event_priority(LAST)
    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        self._set_languages(context, config)

    @event_priority(LAST)  # after search has indexed the page, and the blog has cut its excerpts
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        if self._overlay:
            self._overlay.checkpoint()
        self._set_languages(context, config)
        decorate = self._overlay.decorate if self._overlay else None
        material.translate_excerpts(context, partial(self._pages.korean.excerpt, decorate=decorate))
        name = page.file.src_uri
        if page.edit_url:
            page.edit_url = self._edit_url(name, page.edit_url)
        posts = [post.file.src_uri for post in material.excerpts_in(context)]
        page.content = self._pages.notice(name, posts) + (page.content or "")

    @event_priority(FIRST)  # before a minifier rewrites the tags that are looked for
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._pages.finish_page(output, page.url)

    @event_priority(FIRST)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if not template_name.endswith(".html"):
            return output
        return self._pages.finish_page(output, template_name, is_template=True)

    @event_priority(LAST)  # after search has written its index and copied its scripts
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site_dir = Path(config.site_dir)
        themes.translate_script(site_dir)
        search.install_search(site_dir, self._english_index, self._pages.tag)
        finish_plugin_pages(config, self._files, self._finish_plugin_page)
        translate_feeds(self._pages, site_dir)

    def _finish_plugin_page(self, output: str, url: str) -> str:
        return self._pages.finish_page(print_site.translate_words(output), url)

    def _edit_url(self, name: str, english_url: str) -> str:
        """A plugin may lead the button to a folder or a repository that has no Korean."""
        for url in filter(None, (english_url, self._edit_urls.get(name))):
            korean_url = self._pages.edit_url(name, url, self._docs_dir)
            if korean_url != url:
                return korean_url
        return english_url

    def _set_languages(self, context: TemplateContext, config: MkDocsConfig) -> None:
        static_i18n.mark_context_as_korean(cast("dict[str, Any]", context))
        if not self._pages.project.korean_only:
            offer_alternates(self._pages.switcher, config)


def _use_korean(config: MkDocsConfig) -> None:
    """Call this before other plugins read the language, and the search plugins their options."""
    config.theme["language"] = KOREAN.code
    config.theme["locale"] = parse_locale(KOREAN.code)
    plugin = config.plugins.get("search")
    if plugin:  # which then loads the script that we replace
        plugin.config.update(lang=[KOREAN.code], min_search_length=1, prebuild_index=False)


def _use_korean_templates(sources: dict[str, str], env: Environment) -> None:
    _fill_in_theme_strings(env)
    if env.loader:
        env.loader = _KoreanLoader(env.loader, sources)


class _KoreanLoader(BaseLoader):
    """Gives some templates another source. Each keeps its file's name, which plugins go by."""

    def __init__(self, english: BaseLoader, sources: dict[str, str]) -> None:
        self._english = english
        self._sources = sources

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str | None, Callable[[], bool] | None]:
        source, filename, is_up_to_date = self._english.get_source(environment, template)
        return self._sources.get(template, source), filename, is_up_to_date

    def list_templates(self) -> list[str]:
        return self._english.list_templates()


def _fill_in_theme_strings(env: Environment) -> None:
    """Fill in where the theme's own translations, if it has any, leave a string in English."""
    themes_own: Any = env.globals["gettext"]

    def gettext(text: str) -> str:
        korean: str = themes_own(text)
        return THEME_STRINGS.get(" ".join(text.split()), text) if korean == text else korean

    env.globals["gettext"] = gettext


def _pages_of(files: Files) -> list[Page]:
    return [file.page for file in files.documentation_pages() if file.page]
