"""Run the English build, and keep what the Korean one needs."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.hosts.encryption import Locks
from mkdocs_ko_translate.hosts.zensical.compat import outline, settings
from mkdocs_ko_translate.hosts.zensical.compat.runtime import (
    Config,
    CrossReferences,
    PageSource,
    Rendered,
    is_notebook,
    run_build,
    unsupported,
)
from mkdocs_ko_translate.hosts.zensical.origin import ZensicalSite
from mkdocs_ko_translate.markup.spelling import SpellingExtension
from mkdocs_ko_translate.site.english import privacy
from mkdocs_ko_translate.site.english.config_text import config_texts, page_option_texts
from mkdocs_ko_translate.site.english.other_languages import find_other_languages, language_folders
from mkdocs_ko_translate.site.english.pages import (
    EnglishPage,
    EnglishSite,
    read_source,
    read_templates,
    walk,
)
from mkdocs_ko_translate.site.korean.switcher import Switcher, own_alternates
from mkdocs_ko_translate.site.languages import ENGLISH, KOREAN
from mkdocs_ko_translate.site.manual_pages import find_manual_files
from mkdocs_ko_translate.site.project import log
from mkdocs_ko_translate.site.reading import PageReader, RenderedPage


class EnglishPass:
    """One English build. Each name here is a path under the docs folder."""

    def __init__(self, origin: ZensicalSite, folder: Path, *, is_survey: bool = False) -> None:
        """A survey only reads the pages: what it leaves in `folder` is not fit to publish."""
        self.origin = origin
        self.folder = folder
        self.site = EnglishSite()
        self.rendered: dict[str, tuple[PageSource, Rendered]] = {}
        """What went into the parser and what came out, for each page in any language."""
        self.titles: dict[str, str] = {}
        """The final title of each of those pages that was published."""
        self.categories: set[str] = set()
        """The pages that list a category of a blog."""
        self.references = CrossReferences()
        self.watched = [origin.path, *settings.watched_paths(origin.config)]
        """What the build reads besides the docs."""
        self._is_survey = is_survey
        self._locks = Locks.of(origin.path, {})  # Zensical encrypts nothing, but the wish stands
        self._spelling = SpellingExtension()
        self._extensions: list[object] = []
        self._sort_files()

    def run(self, *, strict: bool = False) -> None:
        try:
            run_build(self.origin.path, self, self.references, strict=strict)
            self._add_outline(outline.read_outline(self.folder))
        finally:
            (self.folder / outline.TEMPLATE.name).unlink(missing_ok=True)

    def url_of(self, name: str) -> str:
        return self.rendered[name][0].url

    def configure(self, config: Config) -> None:
        self._extensions = config["markdown_extensions"]
        settings.build_afresh_into(config, self.folder)
        settings.exclude_files(config, self.hidden)
        settings.add_static_template(config, outline.TEMPLATE)
        config["site_url"] = self.origin.site_url or None
        config["strict"] = self.origin.config["strict"]
        if self._is_survey or self.origin.project.korean_only:
            settings.skip_publishing(config)
        else:
            config["extra"]["alternate"] = self.switcher.alternates()
        if self._is_survey:
            settings.skip_validation(config)
            settings.skip_cards(config)  # otherwise the Korean cards need their fonts
        for message in config["config_warnings"]:
            log.info(message)

    def render(self, source: PageSource, parse: Callable[[PageSource], Rendered]) -> Rendered:
        if self._spelling not in self._extensions:  # only now, since the core expects names there
            self._extensions.append(self._spelling)
        self._spelling.latest = None
        rendered = parse(source)
        self.rendered[source.name] = source, rendered
        if source.name not in self.site.other_languages:
            html, meta, toc = rendered["content"], rendered["meta"], rendered["toc"]
            self.site.pages[source.name] = self._reader.read(
                RenderedPage(source.name, source.url, html, "", meta, outline.toc_items(toc)),
                source.markdown,
                self._spelling.latest,
                self._sources.get(source.name),
                is_locked=self._locks.cover(meta),
            )
        return rendered

    def _sort_files(self) -> None:
        """Tell the English pages from drafts, people's Korean and other languages."""
        origin, config = self.origin, self.origin.config
        skipped = origin.project.own_folders_in(origin.docs_dir)
        paths = _files_in(origin.docs_dir, skipped)
        self._drafts = _matching(config["draft_docs"], paths)
        unpublished = self._drafts | _matching(config["exclude_docs"], paths)
        pages = {name for name in paths if name.endswith(".md") or is_notebook(config, paths[name])}
        self.manual = find_manual_files(paths, pages, unpublished)
        self.hidden = [*self.manual.taken, *skipped]
        """The files and folders that neither site publishes under their own name."""
        self._sources = {name: paths[name] for name in pages.difference(self.manual.taken)}
        self._reader = PageReader(origin.project, self._sources, self.manual)
        own = own_alternates(config["extra"].get("alternate"))
        published = self._sources.keys() - unpublished
        others = find_other_languages(published, lambda name: read_source(paths[name]), own)
        self.site.other_languages, self.site.orphans = others, self.manual.orphans
        languages = [ENGLISH, KOREAN, *language_folders(others.values(), own)]
        self.switcher = Switcher(origin.site_url, languages, own)

    def _add_outline(self, found: outline.Outline) -> None:
        site, project = self.site, self.origin.project
        names = {self.url_of(name): name for name in self.rendered}
        unseen = found.pages.keys() - names.keys()
        if unseen:
            raise unsupported(f"it built /{min(unseen)} without calling `render`")
        self.titles = {names[url]: facts.title for url, facts in found.pages.items()}
        self.switcher.pair_pages({names[url]: url for url in found.pages}, site.other_languages)
        site.pages = {name: site.pages[name] for name in sorted(self.titles) if name in site.pages}
        for name, page in site.pages.items():
            page.title = self.titles[name]
        self._find_categories(found)
        site.nav = found.nav
        site.labels = list(self._labels(found))
        custom_dir = self.origin.config["theme"]["custom_dir"]
        if custom_dir:
            site.templates = read_templates(project.root / custom_dir)
        unread = {name: path for name, path in self._sources.items() if name not in self.rendered}
        site.unread = privacy.unread_files(unread, project.exclude, self._drafts)

    def _find_categories(self, found: outline.Outline) -> None:
        """A category of private posts alone is private too."""
        posts: dict[str, list[EnglishPage]] = defaultdict(list)
        for page in self.site.pages.values():
            for category in found.pages[page.url].category_urls:
                posts[category.removesuffix(".html").rstrip("/")].append(page)
        for page in self.site.pages.values():
            # The later pages of a category lie under its address.
            parents = [page.url[: slash.start()] for slash in re.finditer("/", page.url)]
            stems = [page.url.removesuffix(".html"), *parents]
            listed = [post for stem in stems for post in posts.get(stem, ())]
            if listed and not page.path:
                page.is_excluded |= privacy.are_all_private(listed)
                self.categories.add(page.name)

    def _labels(self, found: outline.Outline) -> Iterator[str]:
        config = self.origin.config
        pages = {page.url: page for page in self.site.pages.values()}
        for item in walk(found.nav):
            if item.url in found.pages and found.pages[item.url].title == item.title:
                continue  # a page's own title is the page's text
            if item.url and privacy.leads_to_private_page(item.url, self.site):
                continue
            inside = [pages.get(each.url) for each in walk([item]) if each.url in found.pages]
            if not privacy.names_private_pages(item.title, inside, config["nav"]):
                yield item.title
        yield from config_texts(config)
        public = [page for page in pages.values() if not page.is_excluded]
        tags = settings.tag_names(config)
        if tags:
            yield from tags.texts((page.meta for page in public), config["mdx_configs"]["toc"])
        for page in public:
            yield from found.pages[page.url].texts
            yield from page_option_texts(page.meta, config)


def _files_in(docs_dir: Path, skipped: Iterable[str]) -> dict[str, Path]:
    skipped_paths = [docs_dir / name for name in skipped]
    paths: list[Path] = []
    for parent, folders, files in os.walk(docs_dir, followlinks=True):
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f) not in skipped_paths]
        paths += (Path(parent, file) for file in files if file[0] != ".")
    return dict(sorted((path.relative_to(docs_dir).as_posix(), path) for path in paths))


def _matching(patterns: str | None, paths: dict[str, Path]) -> set[str]:
    return set(GitIgnoreSpec.from_lines((patterns or "").splitlines()).match_files(paths))
