"""Watch the English build and keep what the Korean one needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.hosts.encryption import Locks
from mkdocs_ko_translate.hosts.mkdocs.compat import material, monorepo, static_i18n
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import (
    FIRST,
    LAST,
    Listener,
    join_build,
    unsupported,
)
from mkdocs_ko_translate.markup.spelling import SpellingExtension
from mkdocs_ko_translate.site.english import privacy
from mkdocs_ko_translate.site.english.config_text import config_texts, page_option_texts
from mkdocs_ko_translate.site.english.other_languages import find_other_languages
from mkdocs_ko_translate.site.english.pages import (
    EnglishSite,
    read_source,
    read_templates,
    walk,
)
from mkdocs_ko_translate.site.english.passages import split_markdown
from mkdocs_ko_translate.site.korean.switcher import own_alternates
from mkdocs_ko_translate.site.manual_pages import ManualFiles, find_manual_files
from mkdocs_ko_translate.site.project import NAME, Project, log
from mkdocs_ko_translate.site.reading import PageReader, RenderedPage


@contextmanager
def as_plugin_error() -> Iterator[None]:
    """MkDocs prints a `PluginError` as one line, and anything else with a traceback."""
    try:
        yield
    except KoTranslateError as error:
        raise PluginError(f"{NAME}: {error}") from error


def take_manual_files(files: Files, config: MkDocsConfig, project: Project) -> ManualFiles:
    """Remove from `files` all that is no English source, and give people's translations."""
    own_folders = project.own_folders_in(Path(config.docs_dir))
    for file in [file for file in files if file.src_uri.startswith(own_folders)]:
        files.remove(file)
    pages = {file.src_uri for file in files.documentation_pages(inclusion=InclusionLevel.all)}
    if "mkdocs-jupyter" in config.plugins:  # which has yet to make them pages
        pages |= {name for name in files.src_uris if name.endswith(".ipynb")}
    found = find_manual_files(
        monorepo.originals(config, _paths_of(files)),
        pages,
        {file.src_uri for file in files if file.inclusion.is_excluded()},
        partial(static_i18n.english_names, config),
    )
    for name in found.taken:
        files.remove(files.src_uris[name])
    return found


def is_read_from(files: Files, item: StructureItem) -> bool:
    """Tell a page, whose title is its own text, from a section, a link or a plugin's entry."""
    return isinstance(item, Page) and item.file.src_uri in files.src_uris


class Reader(Listener):
    """Fills an `EnglishSite` from the events of a build."""

    def __init__(self, project: Project, site: EnglishSite) -> None:
        """Pages already in `site` stay, for the sake of --dirty."""
        self.site = site
        self._project = project
        self._reader = PageReader(project, {}, ManualFiles({}, {}, []))
        self._docs: dict[str, File] = {}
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
            manual = take_manual_files(files, config, self._project)
        self.site.orphans = manual.orphans
        self._docs = {file.src_uri: file for file in files if file.is_documentation_page()}
        self._reader = PageReader(self._project, _paths_of(self._docs.values()), manual)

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
        file, title = page.file, str(page.title or "")
        if file.src_uri in self.site.other_languages:
            return
        toc = _copy_toc(page.toc)  # other plugins go on to change it
        with as_plugin_error():
            english = self._reader.read(
                RenderedPage(file.src_uri, page.url, html, title, page.meta, toc),
                page.markdown or "",
                self._spelling.latest,
                Path(file.abs_src_path) if file.abs_src_path else None,
                is_locked=self._locks.cover(self._meta),
                is_generated=bool(file.generated_by),
            )
            # `mkdocs serve` shows drafts.
            english.is_excluded |= file.inclusion.is_excluded() or material.is_draft(page, config)
        self.site.pages[file.src_uri] = english

    @event_priority(LAST)  # after every plugin that adds to the navigation
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.site.nav = nav
        self._find_other_languages(files, config)
        self.site.korean_labels = static_i18n.korean_labels(
            config, self._reader.manual.translations
        )
        # --dirty skips a page whose HTML is newer than its source, and so would miss for good
        # a save that came between the reading of the one and the writing of the other.
        for name, page in self.site.pages.items():
            if name in files.src_uris and page.stamp != self._reader.stamps.get(name):
                Path(files.src_uris[name].abs_dest_path).unlink(missing_ok=True)

    @event_priority(FIRST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        site = self.site
        site.files = files
        site.pages = {name: page for name, page in site.pages.items() if name in files.src_uris}
        with as_plugin_error():
            self._account_for_files(files, config)
        site.labels = [label for label in self._labels(files, config) if isinstance(label, str)]
        site.templates = read_templates(config.theme.custom_dir)

    def _find_other_languages(self, files: Files, config: MkDocsConfig) -> None:
        paths = _paths_of(files.documentation_pages())
        alternates = own_alternates(config.extra.get("alternate"))
        found = find_other_languages(paths, lambda name: read_source(paths[name]), alternates)
        self.site.other_languages = found
        if found:
            places = sorted({mark.folder or f"*.{mark.code}.md" for mark in found.values()})
            log.info(f"Not English, so left out of the Korean site: {', '.join(places)}")

    def _labels(self, files: Files, config: MkDocsConfig) -> Iterator[object]:
        for item in walk(self.site.nav or ()):
            if not is_read_from(files, item) and self._has_public_title(item, config):
                yield item.title
        yield from config_texts(config)
        public = [page for page in self.site.pages.values() if not page.is_excluded]
        for page in public:
            yield from page_option_texts(page.meta, config)
        tags = material.tag_names(config)
        if tags:
            yield from tags.texts((page.meta for page in public), config.mdx_configs.get("toc"))
        posts = (files.src_uris[page.name].page for page in public)
        yield from material.post_texts(filter(None, posts))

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
            posts = material.posts_listed_by(file.page) if name not in self._docs else []
            if privacy.are_all_private(map(site.pages.get, posts)):
                site.pages[name] = replace(site.pages[name], is_excluded=True)
        # mkdocs-static-i18n drops the files of its other languages.
        english = files.src_uris if static_i18n.languages(config) else self._docs
        names = english.keys() - site.pages.keys() - site.other_languages.keys()
        unread = _paths_of(file for name, file in self._docs.items() if name in names)
        drafts = {name for name in unread if self._docs[name].inclusion is InclusionLevel.DRAFT}
        site.unread = privacy.unread_files(unread, self._project.exclude, drafts)

    def _has_public_title(self, item: StructureItem, config: MkDocsConfig) -> bool:
        """Leave out the titles that would tell what a private page is about."""
        if isinstance(item, Page):  # unless a plugin has taken away its file, it never had one
            return item.file.src_uri not in self._docs
        if isinstance(item, Link):
            return not privacy.leads_to_private_page(item.url, self.site)
        pages = [self.site.pages.get(p.file.src_uri) for p in walk([item]) if isinstance(p, Page)]
        return not privacy.names_private_pages(str(item.title), pages, config.nav)


def _paths_of(files: Iterable[File]) -> dict[str, Path]:
    return {file.src_uri: Path(file.abs_src_path) for file in files if file.abs_src_path}


def _copy_toc(items: Iterable[AnchorLink]) -> list[AnchorLink]:
    copies = []
    for item in items:
        copies.append(AnchorLink(item.title, item.id, item.level))
        copies[-1].children = _copy_toc(item.children)
    return copies


class _Read(Exception):
    """Ends a build once its pages are read."""


class _Surveyor(Listener):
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
