"""Watch the English build and keep what the Korean one needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from mkdocs_ko_translate.hosts.encryption import Locks
from mkdocs_ko_translate.hosts.mkdocs.compat import material_blog, material_drafts, static_i18n
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import unsupported
from mkdocs_ko_translate.hosts.mkdocs.events import FIRST, LAST, as_plugin_error, join_build
from mkdocs_ko_translate.hosts.mkdocs.languages import pages_in_other_languages
from mkdocs_ko_translate.hosts.mkdocs.manual_files import take_manual_files
from mkdocs_ko_translate.hosts.mkdocs.tags import tag_names
from mkdocs_ko_translate.markup.spelling import SpellingExtension
from mkdocs_ko_translate.site.english import privacy
from mkdocs_ko_translate.site.english.config_text import config_texts
from mkdocs_ko_translate.site.english.pages import (
    EnglishPage,
    EnglishSite,
    Stamp,
    read_source,
    read_templates,
    stamp_of,
    walk,
)
from mkdocs_ko_translate.site.english.passages import split_markdown
from mkdocs_ko_translate.site.project import Project


def copy_toc(items: Iterable[AnchorLink]) -> list[AnchorLink]:
    copies = []
    for item in items:
        copies.append(AnchorLink(item.title, item.id, item.level))
        copies[-1].children = copy_toc(item.children)
    return copies


class Reader(BasePlugin):  # type: ignore[type-arg]
    """Fills an `EnglishSite` from the events of a build."""

    def __init__(self, project: Project, site: EnglishSite) -> None:
        """Pages already in `site` stay, for the sake of --dirty."""
        self.site = site
        self._project = project
        self._written: dict[str, Path] = {}
        self._docs: dict[str, File] = {}
        self._stamps: dict[str, Stamp | None] = {}
        self._locks = Locks()
        self._meta: dict[str, Any] = {}
        self._spelling = SpellingExtension()

    def join(self, config: MkDocsConfig) -> None:
        self._locks = Locks.of(Path(config.config_file_path), config.plugins)
        config.markdown_extensions.append(self._spelling)  # type: ignore[arg-type]
        join_build(config, self)

    @event_priority(FIRST)  # before the blog takes `post.ko.md` for another post
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        with as_plugin_error():
            self._written, self.site.orphans = take_manual_files(files, config)
        self._docs = {file.src_uri: file for file in files if file.is_documentation_page()}
        self._stamps = {name: stamp_of(file.abs_src_path) for name, file in self._docs.items()}

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._spelling.latest = None

    @event_priority(1)  # after the meta plugin adds front matter, before encryptcontent hides it
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        self._meta = dict(page.meta)

    @event_priority(FIRST)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        name, conversion = page.file.src_uri, self._spelling.latest
        if name in self.site.other_languages:
            return
        path = Path(page.file.abs_src_path) if page.file.abs_src_path else None
        english = self.site.pages[name] = EnglishPage(
            name=name,
            url=page.url,
            path=path,
            markdown=page.markdown or "",
            html=html,
            toc=copy_toc(page.toc),  # other plugins go on to change it
            conversion=conversion,
            meta=page.meta,
            title=str(page.title or ""),
            is_excluded=True,
            written=self._written.get(name),
            stamp=self._stamps.get(name),
            source="" if page.file.generated_by else read_source(path),
        )
        is_locked = self._locks.cover(self._meta)
        with as_plugin_error():
            english.is_excluded = (
                privacy.is_opted_out(english, self._project.exclude, is_locked=is_locked)
                or page.file.inclusion.is_excluded()  # a draft, which `mkdocs serve` shows
                or material_drafts.is_draft(page, config)
            )

    @event_priority(LAST)  # after every plugin that adds to the navigation
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.site.nav = nav
        self.site.other_languages = pages_in_other_languages(files, config)
        self.site.korean_labels = static_i18n.korean_labels(config, self._written)
        # --dirty skips a page whose HTML is newer than its source, and so would miss for good
        # a save that came between the reading of the one and the writing of the other.
        for name, page in self.site.pages.items():
            if name in files.src_uris and page.stamp != self._stamps.get(name):
                Path(files.src_uris[name].abs_dest_path).unlink(missing_ok=True)

    @event_priority(FIRST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        site = self.site
        site.files = files
        site.pages = {name: page for name, page in site.pages.items() if name in files.src_uris}
        with as_plugin_error():
            self._account_for_files(files, config)
        items = (item for item in walk(site.nav or ()) if self._has_own_title(item, config))
        labels = [item.title for item in items]
        labels += config_texts(config)
        labels += tag_names(config, (p.meta for p in site.pages.values() if not p.is_excluded))
        sendable = (files.src_uris[n].page for n, p in site.pages.items() if not p.is_excluded)
        labels += material_blog.post_texts(filter(None, sendable))
        site.labels = [label for label in labels if isinstance(label, str)]
        site.templates = read_templates(config.theme.custom_dir)

    def _account_for_files(self, files: Files, config: MkDocsConfig) -> None:
        """Note the files that made no page, and the pages that were made only for private ones."""
        site = self.site
        for name, page in site.pages.items():  # --dirty skips them after a change of config too
            is_draft = files.src_uris[name].inclusion.is_excluded()
            if not page.is_excluded and (is_draft or self._project.exclude.match_file(name)):
                site.pages[name] = replace(page, is_excluded=True)
        for file in files.documentation_pages(inclusion=InclusionLevel.all):
            name = file.src_uri
            if not (file.page and file.page.content) or name in site.other_languages:
                continue
            if name not in site.pages:
                raise unsupported(f"its build did not show this plugin the content of {name}")
            posts = material_drafts.posts_listed_by(file.page) if name not in self._docs else []
            if privacy.are_all_private(map(site.pages.get, posts)):
                site.pages[name] = replace(site.pages[name], is_excluded=True)
        # mkdocs-static-i18n drops the files of its other languages.
        english = files.src_uris if static_i18n.languages(config) else self._docs
        unread = {
            name: Path(file.abs_src_path)
            for name, file in self._docs.items()
            if file.abs_src_path and name in english
            if name not in site.pages and name not in site.other_languages
        }
        drafts = {name for name in unread if self._docs[name].inclusion is InclusionLevel.DRAFT}
        site.unread = privacy.unread_files(unread, self._project.exclude, drafts)

    def _has_own_title(self, item: StructureItem, config: MkDocsConfig) -> bool:
        """Leave out pages, and the titles that would tell what a private page is about."""
        if isinstance(item, Page):
            return False
        if isinstance(item, Link):
            return not privacy.leads_to_private_page(item.url, self.site)
        pages = [self.site.pages.get(p.file.src_uri) for p in walk([item]) if isinstance(p, Page)]
        return not privacy.names_private_pages(str(item.title), pages, config.nav)


class _Read(Exception):
    """Ends a build once its pages are read."""


class _Surveyor(BasePlugin):  # type: ignore[type-arg]
    def __init__(self, is_wanted: Callable[[str], bool]) -> None:
        self._is_wanted = is_wanted

    @event_priority(LAST - 1)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        for file in files.documentation_pages():
            # A wanted page may include another's opted-out passage.
            if not (self._is_wanted(file.src_uri) or _has_passages(file)):
                file.inclusion = InclusionLevel.EXCLUDED

    @event_priority(FIRST - 1)  # just after the reader
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        raise _Read


def _has_passages(file: File) -> bool:
    return bool(file.abs_src_path and split_markdown(read_source(Path(file.abs_src_path)))[1])


def survey(
    config: MkDocsConfig, project: Project, is_wanted: Callable[[str], bool] = lambda name: True
) -> EnglishSite:
    """Read a site as a build would, and write nothing. Pages that are not wanted stay unread."""
    site = EnglishSite()
    Reader(project, site).join(config)
    join_build(config, _Surveyor(is_wanted))
    try:
        build(config)
    except _Read:
        return site
    raise unsupported("its build did not show this plugin the English pages")
