"""The plugin of the second build, which puts the Korean in. Events are in the order they fire."""

from __future__ import annotations

import html as markup
from pathlib import Path
from pkgutil import iter_modules
from typing import Protocol
from urllib.parse import urlsplit

from jinja2 import BytecodeCache, Environment
from markdown import extensions as markdown_extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.localization import parse_locale
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents
from mkdocs.utils.templates import TemplateContext

from mkdocs_ko_translate.hosts.mkdocs import manual_files, search, tags, theme
from mkdocs_ko_translate.hosts.mkdocs.events import FIRST, LAST, join_build
from mkdocs_ko_translate.hosts.mkdocs.reading import copy_toc
from mkdocs_ko_translate.hosts.mkdocs.switcher import path_to_english_root
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site import manual_pages
from mkdocs_ko_translate.site.config_text import translate_config
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.korean_text import KoreanText, curl_quotes
from mkdocs_ko_translate.site.links import adjust_links, translate_tooltips
from mkdocs_ko_translate.site.pages import EnglishPage, walk
from mkdocs_ko_translate.site.project import Project
from mkdocs_ko_translate.site.site_text import META_FIELDS, is_first_heading

# These only turn Markdown into HTML. Other extensions may also feed a plugin or write files.
_PURE_EXTENSIONS = ("markdown.extensions.", "pymdownx.", "material.extensions.")
_BUILT_IN_EXTENSIONS = {module.name for module in iter_modules(markdown_extensions.__path__)}


class Overlay(Protocol):
    """What the live preview adds to Korean pages."""

    def checkpoint(self) -> None:
        """Raise to abandon the build."""

    def decorate(self, segment: Segment, html: str) -> str: ...

    def finish_page(self, output: str, page: str) -> str: ...


class KoreanPass(BasePlugin):  # type: ignore[type-arg]
    def __init__(
        self,
        config: MkDocsConfig,
        project: Project,
        korean: KoreanText,
        templates: BytecodeCache,
        overlay: Overlay | None = None,
    ) -> None:
        self.written_html: dict[str, str] = {}
        self._project = project
        self._korean = korean
        self._english = korean.text.site.pages
        self._urls = {page.url for page in self._english.values()}
        self._templates = templates
        self._overlay = overlay
        self._written: dict[str, Path] = {}
        self._reused: tuple[str, list[str]] | None = None  # what `_skip_parsing` has set aside
        self._site_path = "/"
        self._nav: Navigation | None = None
        self._headings: dict[str, str] = {}  # the translated ones, by their address
        config.theme["language"] = "ko"
        config.theme["locale"] = parse_locale("ko")
        search.configure_search(config)
        join_build(config, self)

    @event_priority(LAST)  # after mike has put its version into `site_url`
    def on_config(self, config: MkDocsConfig) -> None:
        if config.site_url:
            self._site_path = urlsplit(config.site_url.rstrip("/") + "/").path
            config.site_url = f"{config.site_url.rstrip('/')}/{self._project.prefix}"
        translate_config(config, self._site_label)
        tags.keep_english_order(config, {page.url: page.title for page in self._english.values()})

    @event_priority(FIRST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._written = manual_files.take_written_pages(files)
        manual_files.add_korean_assets(files, self._written, config.site_dir)

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    @event_priority(FIRST)  # so that macros and the blog see a person's page as the page
    def _use_written(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        if self._overlay:
            self._overlay.checkpoint()
        if path := self._written.get(page.file.src_uri):
            markdown, meta = manual_pages.read_page(path)
            page.meta.update(meta)
            if page.edit_url:
                before, _, after = page.edit_url.rpartition(page.file.src_uri)
                name = path.relative_to(config.docs_dir).as_posix()
                page.edit_url = before + name + after if before else page.edit_url
        return markdown

    @event_priority(LAST)
    def _skip_parsing(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        """Spare the parser a page that it has just rendered in English, with the same result."""
        english = self._english.get(page.file.src_uri)
        is_pure = all(map(_is_pure, config.markdown_extensions))
        if not (english and english.conversion and is_pure and english.markdown == markdown):
            return markdown
        # Setting up the extensions takes longer than all else that is left of the parse.
        self._reused, config.markdown_extensions = (markdown, config.markdown_extensions), []
        has_heading = len(english.conversion.root) and english.conversion.root[0].tag == "h1"
        return "# Title" if has_heading else ""  # the blog asks whether there was one

    on_page_markdown = CombinedEvent(_use_written, _skip_parsing)

    @event_priority(FIRST)  # so that other plugins work on the Korean, as they did on the English
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        name = page.file.src_uri
        if (english := self._english.get(name)) is None:
            return html
        if self._reused is not None:
            page.markdown, config.markdown_extensions = self._reused
            html, self._reused = english.html, None
            page.toc = TableOfContents(copy_toc(english.toc))
            page.present_anchor_ids, page.links_to_anchors = set(english.anchors), {}
            page.title = english.title
        if name in self._written:
            self.written_html[name] = html
            html = self._keep_english_ids(page, english, html)
        else:
            html = self._korean.body(name, html, self._overlay.decorate if self._overlay else None)
        self._translate_titles(page, english, html)
        if self._project.korean_only:
            return html
        return adjust_links(html, page.url, self._site_path, self._urls)

    @event_priority(FIRST)
    def _translate_nav(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = env.bytecode_cache or self._templates
        theme.use_korean_strings(env)
        theme.use_templates(env, self._korean.templates())
        for item in walk(self._nav or ()):
            if not isinstance(item, Page) and isinstance(item.title, str):
                item.title = self._site_label(item.title)

    @event_priority(LAST)  # after the tags plugin has added its listings
    def _translate_tags(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        for file in files.documentation_pages():
            tags.translate_toc(walk(file.page.toc if file.page else ()), self._site_label)

    @event_priority(LAST)  # after autorefs has made its links
    def _translate_tooltips(
        self, env: Environment, /, *, config: MkDocsConfig, files: Files
    ) -> None:
        english_files = self._korean.text.site.files
        for page in (file.page for file in files.documentation_pages()):
            if page and page.content:
                twin = english_files and english_files.get_file_from_path(page.file.src_uri)
                english = (twin and twin.page and twin.page.content) or ""
                page.content = translate_tooltips(page.content, english, page.url, self._headings)

    on_env = CombinedEvent(_translate_nav, _translate_tags, _translate_tooltips)

    @event_priority(LAST)  # after search has indexed the page, and the blog has cut its excerpts
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        if self._overlay:
            self._overlay.checkpoint()
        for post in dict(context).get("posts") or ():  # type: ignore[attr-defined]
            post.content = self._korean.excerpt(post.file.src_uri, post.content)
        name = page.file.src_uri
        is_machines = name not in self._written and any(self._korean.shown.get(name, {}).values())
        if self._project.notice and is_machines:
            url = (
                None
                if self._project.korean_only
                else path_to_english_root(page.url, "ko") + page.url
            )
            page.content = theme.notice(self._project.notice, url) + (page.content or "")

    @event_priority(FIRST)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        output = theme.finish_page(tags.translate_names(output, self._site_label))
        return self._overlay.finish_page(output, page.file.src_uri) if self._overlay else output

    @event_priority(FIRST)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        return theme.finish_page(output) if template_name.endswith(".html") else output

    @event_priority(LAST)  # after search has copied its scripts
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        search.install_tokenizer(config)

    def _site_label(self, english: str) -> str:
        return self._korean.label("", english)

    def _keep_english_ids(self, page: Page, english: EnglishPage, html: str) -> str:
        ids = manual_pages.english_ids(english.html, html)
        for item in walk(page.toc):
            item.id = ids.get(item.id, item.id)
        page.present_anchor_ids = {*(page.present_anchor_ids or ()), *ids.values()}
        return manual_pages.rename_ids(html, ids)

    def _translate_titles(self, page: Page, english: EnglishPage, html: str) -> None:
        text = self._korean.text.pages[english.name]
        headings = headings_of(html)
        title = str(page.title or "")
        for key in META_FIELDS:
            if isinstance(page.meta.get(key), str):
                page.meta[key] = self._korean.label(english.name, page.meta[key])
        if title in text.labels:
            page.title = self._korean.label(english.name, title)
        elif headings and is_first_heading(title, text.headings):
            page.title = curl_quotes(next(iter(headings.values())).title)
        for item in walk(page.toc) if text.body else ():
            before, after = text.headings.get(item.id), headings.get(item.id)
            if before and after and before.title != after.title:
                self._headings[f"/{page.url}#{item.id}"] = curl_quotes(after.title)
                is_custom = markup.unescape(item.title) != markup.unescape(before.title)
                item.title = (
                    self._korean.label(english.name, item.title)
                    if is_custom
                    else curl_quotes(after.title)
                )


def _is_pure(extension: object) -> bool:
    return isinstance(extension, str) and (
        extension.startswith(_PURE_EXTENSIONS) or extension in _BUILT_IN_EXTENSIONS
    )
