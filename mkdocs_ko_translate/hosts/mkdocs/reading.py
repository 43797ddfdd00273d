"""Watch the English build and keep what the Korean one needs."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from mkdocs_ko_translate.hosts.mkdocs.compat import material_blog, static_i18n
from mkdocs_ko_translate.hosts.mkdocs.events import FIRST, LAST, as_plugin_error, join_build
from mkdocs_ko_translate.hosts.mkdocs.languages import pages_in_other_languages
from mkdocs_ko_translate.hosts.mkdocs.manual_files import take_written_pages
from mkdocs_ko_translate.hosts.mkdocs.tags import tag_names
from mkdocs_ko_translate.markup.scanner import SWITCH
from mkdocs_ko_translate.markup.spelling import Conversion, SpellingExtension
from mkdocs_ko_translate.site.config_text import config_texts
from mkdocs_ko_translate.site.pages import EnglishPage, EnglishSite, Stamp, stamp_of, walk
from mkdocs_ko_translate.site.project import NAME, Project


def copy_toc(items: Iterable[AnchorLink]) -> list[AnchorLink]:
    copies = []
    for item in items:
        copies.append(AnchorLink(item.title, item.id, item.level))
        copies[-1].children = copy_toc(item.children)
    return copies


class Reader(BasePlugin):  # type: ignore[type-arg]
    def __init__(self, config: MkDocsConfig, project: Project, site: EnglishSite) -> None:
        """Join the build of `config`. Pages already in `site` stay, for the sake of --dirty."""
        self.site = site
        self._project = project
        self._written: dict[str, Path] = {}
        self._stamps: dict[str, Stamp | None] = {}
        self._is_locked = False
        self._spelling = SpellingExtension()
        config.markdown_extensions.append(self._spelling)  # type: ignore[arg-type]
        join_build(config, self)

    @event_priority(FIRST)  # before the blog takes `post.ko.md` for another post
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        with as_plugin_error():
            self._written = take_written_pages(files, config)
        self._stamps = {f.src_uri: stamp_of(f.abs_src_path) for f in files.documentation_pages()}

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._spelling.latest = None

    @event_priority(1)  # after the meta plugin adds front matter, before encryptcontent hides it
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        keys = ("password", "use_secret", "level")
        self._is_locked = "encryptcontent" in config.plugins and any(map(page.meta.get, keys))

    @event_priority(FIRST)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        name, conversion = page.file.src_uri, self._spelling.latest
        if name in self.site.other_languages:
            return
        self.site.pages[name] = EnglishPage(
            name=name,
            url=page.url,
            path=Path(page.file.abs_src_path) if page.file.abs_src_path else None,
            markdown=page.markdown or "",
            html=html,
            toc=copy_toc(page.toc),  # other plugins go on to change it
            conversion=conversion,
            meta=page.meta,
            title=str(page.title or ""),
            is_excluded=self._is_excluded(page) or _has_lost_its_switches(html, conversion),
            written=self._written.get(name),
            stamp=self._stamps.get(name),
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
        labels = [item.title for item in walk(site.nav or ()) if self._has_own_title(item)]
        labels += config_texts(config)
        labels += tag_names(config, (p.meta for p in site.pages.values() if not p.is_excluded))
        sendable = (files.src_uris[n].page for n, p in site.pages.items() if not p.is_excluded)
        labels += material_blog.post_texts(filter(None, sendable))
        site.labels = [label for label in labels if isinstance(label, str)]
        if folder := config.theme.custom_dir:
            site.templates = {
                path.relative_to(folder).as_posix(): path.read_text("utf-8", errors="replace")
                for path in sorted(Path(folder).rglob("*.html"))
                if path.is_file()
            }

    def _has_own_title(self, item: StructureItem) -> bool:
        """Leave out pages, and sections that hold only excluded ones: a folder's name can tell."""
        pages = [self.site.pages.get(p.file.src_uri) for p in walk([item]) if isinstance(p, Page)]
        is_private = bool(pages) and all(page is None or page.is_excluded for page in pages)
        return not isinstance(item, Page) and not is_private

    def _is_excluded(self, page: Page) -> bool:
        wish = page.meta.get("translate", not self._is_locked)
        if str(wish).lower() not in ("true", "yes", "on", "false", "no", "off"):
            raise PluginError(
                f"{NAME}: `translate` is {wish!r} in its front matter. Write true or false."
            )
        return (
            str(wish).lower() in ("false", "no", "off")
            or self._project.exclude.match_file(page.file.src_uri)
            or page.file.inclusion.is_excluded()  # a draft, which `mkdocs serve` shows
            or bool(getattr(getattr(page, "config", None), "draft", False))  # the blog's drafts
        )


def _has_lost_its_switches(html: str, conversion: Conversion | None) -> bool:
    """An extension may strip the comments that mark a passage as private. Then all of it is."""
    raw = conversion.md.htmlStash.rawHtmlBlocks if conversion else []
    had_switch = any(isinstance(block, str) and SWITCH.search(block) for block in raw)
    return had_switch and not SWITCH.search(html)


class _Read(Exception):
    """Ends a build once its pages are read."""


class _Surveyor(Reader):
    @event_priority(FIRST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        super().on_env(env, config=config, files=files)
        raise _Read


def survey(config: MkDocsConfig, project: Project) -> EnglishSite:
    """Read a site as a build would, and write nothing."""
    surveyor = _Surveyor(config, project, EnglishSite())
    with suppress(_Read):
        build(config)
    return surveyor.site
