"""The plugin of the second build, which puts the Korean in. Events are in the order they fire."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from mkdocs_ko_translate.hosts.mkdocs import manual_files, tags, theme
from mkdocs_ko_translate.hosts.mkdocs.compat import material_blog, material_tags, static_i18n
from mkdocs_ko_translate.hosts.mkdocs.events import FIRST, LAST, join_build
from mkdocs_ko_translate.hosts.mkdocs.korean_layout import KoreanLayout
from mkdocs_ko_translate.hosts.mkdocs.switcher import Switcher
from mkdocs_ko_translate.site import manual_pages
from mkdocs_ko_translate.site.code_elements import code_in
from mkdocs_ko_translate.site.english.config_text import translate_config
from mkdocs_ko_translate.site.english.pages import walk
from mkdocs_ko_translate.site.korean import finishing, search
from mkdocs_ko_translate.site.korean.links import edit_url_of, rebase_links, translate_tooltips
from mkdocs_ko_translate.site.korean.page import (
    RenderedPage,
    correction_file,
    notice_for,
    translate_page,
)
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.languages import KOREAN
from mkdocs_ko_translate.site.project import Project
from mkdocs_ko_translate.site.tags import TagNames

if TYPE_CHECKING:
    from mkdocs_ko_translate.preview.marks import Overlay


class KoreanPass(BasePlugin):  # type: ignore[type-arg]
    """Turns an ordinary second build of the English docs into the Korean site."""

    def __init__(
        self,
        project: Project,
        korean: KoreanText,
        overlay: Overlay | None = None,
    ) -> None:
        self.written_html: dict[str, str] = {}
        """The content of each page that a person translated whole."""
        self._project = project
        self._korean = korean
        self._site = korean.text.site
        self._overlay = overlay
        self._written: dict[str, Path] = {}
        self._nav: Navigation | None = None
        self._headings: dict[str, str] = {}  # the translated ones, by their address
        self._tags = TagNames()
        self._english_index: list[search.Entry] = []

    def join(self, config: MkDocsConfig, switcher: Switcher) -> None:
        """Take part in the build of `config`. `switcher` is the English build's."""
        site_dir = Path(config.site_dir)
        english_dir = site_dir if self._project.korean_only else site_dir.parent
        self._english_index = search.read_entries(english_dir)
        theme.use_korean(config)
        static_i18n.start_korean_build(config)
        join_build(config, self)
        if not self._project.korean_only:
            KoreanLayout(self._site, switcher.links.site_url).join(config)
            switcher.for_korean().join(config)

    @event_priority(LAST)
    def on_config(self, config: MkDocsConfig) -> None:
        theme.use_korean(config)  # again, for mkdocs-static-i18n has set its default language
        static_i18n.drop_its_sitemap(config)
        translate_config(config, self._site_label)
        material_blog.use_korean_dates(config)
        self._tags = tags.names_of(config)
        tags.keep_icons(config, self._tag_label)
        material_tags.keep_english_order(
            tags.options_of(config), {p.url: p.title for p in self._site.pages.values()}
        )

    @event_priority(FIRST)
    def _take_written(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._written = manual_files.take_manual_files(files, config)[0]
        manual_files.add_korean_assets(files, self._written, config.site_dir)

    @event_priority(material_blog.FILES_PRIORITY + 1)
    def _lay_out_in_english(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """A month's name may be part of an address, and an archive's title is a page's text."""
        config.theme["language"] = "en"

    @event_priority(material_blog.FILES_PRIORITY - 1)
    def _go_on_in_korean(self, files: Files, /, *, config: MkDocsConfig) -> None:
        config.theme["language"] = KOREAN.code

    @event_priority(LAST)  # mkdocs-static-i18n makes every file anew, from its name
    def _keep_korean_assets(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files:
            if file.src_uri in self._written and not file.is_documentation_page():
                file.abs_src_path = str(self._written[file.src_uri])

    on_files = CombinedEvent(
        _take_written, _lay_out_in_english, _go_on_in_korean, _keep_korean_assets
    )

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav
        static_i18n.mark_as_korean(files)

    @event_priority(FIRST)  # so that macros and the blog see a person's page as the page
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        if self._overlay:
            self._overlay.checkpoint()
        if path := self._written.get(page.file.src_uri):
            markdown, meta = manual_pages.read_page(path)
            markdown = rebase_links(markdown, page.file.src_uri, files.get_file_from_path)
            page.meta.update(meta)
        return markdown

    @event_priority(FIRST)  # so that other plugins work on the Korean, as they did on the English
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        name = page.file.src_uri
        if name not in self._site.pages:
            return html
        if name in self._written:
            self.written_html[name] = html
        rendered = RenderedPage(name, html, str(page.title or ""), page.meta, page.toc)
        translate_page(rendered, self._korean, self._overlay.decorate if self._overlay else None)
        page.title = rendered.title
        page.present_anchor_ids = {*(page.present_anchor_ids or ()), *rendered.new_ids}
        self._headings |= {f"/{page.url}#{id_}": title for id_, title in rendered.headings.items()}
        return rendered.html

    @event_priority(FIRST)  # before the blog fills in the titles of a post's links
    def _translate_labels(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        theme.use_korean_strings(env)
        theme.use_templates(env, self._korean.templates())
        material_blog.translate_posts(_pages_of(files), self._site_label)
        for item in walk(self._nav or ()):
            if not isinstance(item, Page) and isinstance(item.title, str):
                item.title = self._site_label(item.title)

    @event_priority(LAST)  # after the tags plugin has added its listings, and autorefs its links
    def _translate_additions(
        self, env: Environment, /, *, config: MkDocsConfig, files: Files
    ) -> None:
        for page in _pages_of(files):
            tags.translate_toc(walk(page.toc), page.present_anchor_ids or (), self._tag_label)
            twin = self._site.files and self._site.files.get_file_from_path(page.file.src_uri)
            english = (twin and twin.page and twin.page.content) or ""
            if page.content:
                page.content = translate_tooltips(page.content, english, page.url, self._headings)

    on_env = CombinedEvent(_translate_labels, _translate_additions)

    @event_priority(LAST)
    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        static_i18n.mark_context_as_korean(cast("dict[str, Any]", context))

    @event_priority(LAST)  # after search has indexed the page, and the blog has cut its excerpts
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        if self._overlay:
            self._overlay.checkpoint()
        static_i18n.mark_context_as_korean(cast("dict[str, Any]", context))
        material_blog.translate_excerpts(context, self._korean.excerpt)
        name = page.file.src_uri
        if page.edit_url and (source := correction_file(name, self._korean, self._project)):
            page.edit_url = edit_url_of(
                source, page.edit_url, Path(config.docs_dir).resolve(), name
            )
        page.content = notice_for(name, self._korean, self._project) + (page.content or "")

    @event_priority(FIRST)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        self._korean.code[page.url] |= code_in(output)
        return finishing.finish_page(self._tags.translate_page(output, self._site_label))

    @event_priority(FIRST)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        return finishing.finish_page(output) if template_name.endswith(".html") else output

    @event_priority(LAST)  # after search has written its index and copied its scripts
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        search.install_search(Path(config.site_dir), self._english_index, self._tag_label)

    def _site_label(self, english: str) -> str:
        return self._korean.label("", english)

    def _tag_label(self, english: str) -> str:
        return self._tags.korean(english, self._site_label)


def _pages_of(files: Files) -> list[Page]:
    return [file.page for file in files.documentation_pages() if file.page]
