"""Run the English build, and keep what the Korean one needs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.encryption import Locks
from mkdocs_ko_translate.hosts.zensical.compat import outline, settings
from mkdocs_ko_translate.hosts.zensical.compat.runtime import (
    Config,
    CrossReferences,
    PageSource,
    Rendered,
    run_build,
    unsupported,
)
from mkdocs_ko_translate.hosts.zensical.docs_files import DocsFiles, find_files
from mkdocs_ko_translate.hosts.zensical.origin import ZensicalSite
from mkdocs_ko_translate.hosts.zensical.switcher import Switcher
from mkdocs_ko_translate.hosts.zensical.toc import toc_items
from mkdocs_ko_translate.markup.spelling import Conversion, SpellingExtension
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
from mkdocs_ko_translate.site.project import log
from mkdocs_ko_translate.site.tags import TagNames


@dataclass(slots=True)
class EnglishBuild:
    """One finished English build."""

    origin: ZensicalSite
    folder: Path
    files: DocsFiles
    switcher: Switcher
    stamps: dict[Path, Stamp | None]
    """The state of the files that any page may depend on."""
    site: EnglishSite = field(default_factory=EnglishSite)
    rendered: dict[str, tuple[PageSource, Rendered]] = field(default_factory=dict)
    """What went into the parser and what came out, for each page in any language."""
    titles: dict[str, str] = field(default_factory=dict)
    """The final title of each of those pages."""
    categories: set[str] = field(default_factory=set)
    """The pages that list a category of a blog."""
    references: CrossReferences = field(default_factory=CrossReferences)


def build_english(
    origin: ZensicalSite,
    folder: Path,
    *,
    is_survey: bool = False,
    strict: bool = False,
) -> EnglishBuild:
    """A survey only reads the pages: what it leaves in `folder` is not fit to publish."""
    files = find_files(origin)
    switcher = Switcher(origin.site_url, origin.config["extra"], files.other_languages)
    watched = [origin.path, *settings.watched_paths(origin.config)]
    build = EnglishBuild(origin, folder, files, switcher, {p: stamp_of(p) for p in watched})
    reader = _Reader(build, is_survey)
    try:
        run_build(origin.path, reader, reader.build.references, strict=strict)
        reader.add_outline(outline.read_outline(folder))
    finally:
        (folder / outline.TEMPLATE.name).unlink(missing_ok=True)
    return reader.build


class _Reader:
    def __init__(self, build: EnglishBuild, is_survey: bool) -> None:
        self.build = build
        self._site = build.site
        self._is_survey = is_survey
        self._stamps = {name: stamp_of(path) for name, path in build.files.markdown.items()}
        self._locks = Locks.of(
            build.origin.path, {}
        )  # Zensical encrypts nothing, but the wish stands
        self._spelling = SpellingExtension()
        self._extensions: list[object] = []

    def configure(self, config: Config) -> None:
        build, origin = self.build, self.build.origin
        self._extensions = config["markdown_extensions"]
        settings.build_afresh_into(config, build.folder)
        settings.exclude_files(config, build.files.hidden)
        settings.add_static_template(config, outline.TEMPLATE)
        config["site_url"], config["strict"] = origin.site_url or None, origin.config["strict"]
        if self._is_survey or build.origin.project.korean_only:
            settings.skip_publishing(config)
        else:
            config["extra"]["alternate"] = build.switcher.links.alternates()
        if self._is_survey:
            settings.skip_validation(config)
        for message in config["config_warnings"]:
            log.info(message)

    def render(self, source: PageSource, parse: Callable[[PageSource], Rendered]) -> Rendered:
        rendered, conversion = self._parse(source, parse)
        self.build.rendered[source.name] = source, rendered
        if source.name not in self.build.files.other_languages:
            self._site.pages[source.name] = self._read(source, rendered, conversion)
        return rendered

    def _parse(
        self, source: PageSource, parse: Callable[[PageSource], Rendered]
    ) -> tuple[Rendered, Conversion | None]:
        if self._spelling not in self._extensions:  # only now, since the core expects names there
            self._extensions.append(self._spelling)
        self._spelling.latest = None
        return parse(source), self._spelling.latest

    def add_outline(self, found: outline.Outline) -> None:
        build, site = self.build, self._site
        names = {source.url: name for name, (source, _) in build.rendered.items()}
        if unseen := found.pages.keys() - names.keys():
            raise unsupported(f"it built /{min(unseen)} without calling `render`")
        build.titles = {names[url]: facts.title for url, facts in found.pages.items()}
        site.pages = {n: site.pages[n] for n in sorted(build.titles) if n in site.pages}
        pages = {page.url: page for page in site.pages.values()}
        posts = defaultdict(list)
        for url, page in pages.items():
            page.title = found.pages[url].title
            for category in found.pages[url].category_urls:
                posts[category.removesuffix(".html").rstrip("/")].append(page)
        for url, page in pages.items():  # the later pages of a category lie under its address
            stems = (url.removesuffix(".html"), *(url[: m.start()] for m in re.finditer("/", url)))
            listed = [post for stem in stems for post in posts.get(stem, ())]
            if listed and not page.path:
                page.is_excluded |= privacy.are_all_private(listed)
                build.categories.add(page.name)
        site.nav, site.other_languages = found.nav, build.files.other_languages
        site.orphans = build.files.orphans
        site.labels = list(self._labels(found, pages))
        if folder := build.origin.config["theme"]["custom_dir"]:
            site.templates = read_templates(build.origin.project.root / folder)
        unread = {n: path for n, path in build.files.markdown.items() if n not in build.rendered}
        site.unread = privacy.unread_files(unread, build.origin.project.exclude, build.files.drafts)

    def _read(
        self, source: PageSource, rendered: Rendered, conversion: Conversion | None
    ) -> EnglishPage:
        path = self.build.files.markdown.get(source.name)
        page = EnglishPage(
            name=source.name,
            url=source.url,
            path=path,
            markdown=source.markdown,
            html=rendered["content"],
            toc=toc_items(rendered["toc"]),
            conversion=conversion,
            meta=rendered["meta"],
            title="",
            is_excluded=True,
            written=self.build.files.written.get(source.name),
            stamp=self._stamps.get(source.name),
            source=read_source(path),
        )
        try:
            page.is_excluded = privacy.is_opted_out(
                page, self.build.origin.project.exclude, is_locked=self._locks.cover(page.meta)
            )
        except InputError as error:
            raise InputError(f"{page.name}: {error}") from error
        return page

    def _labels(self, found: outline.Outline, pages: dict[str, EnglishPage]) -> Iterator[str]:
        config = self.build.origin.config
        for item in walk(found.nav):
            if item.url in found.pages and found.pages[item.url].title == item.title:
                continue  # a page's own title is the page's text
            inside = [pages.get(each.url or "") for each in walk([item]) if each.url in found.pages]
            is_private_link = item.url and privacy.leads_to_private_page(item.url, self._site)
            if not (
                is_private_link or privacy.names_private_pages(item.title, inside, config["nav"])
            ):
                yield item.title
        yield from config_texts(config)
        sendable = [page for page in pages.values() if not page.is_excluded]
        if (separator := settings.tag_separator(config)) is not None:
            metas = (page.meta for page in sendable)
            yield from TagNames(separator).texts(metas, config["mdx_configs"]["toc"])
        for page in sendable:
            yield from found.pages[page.url].texts
