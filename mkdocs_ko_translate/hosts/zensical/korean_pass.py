"""The second build, which is handed the English build's pages with the Korean in them."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

from mkdocs_ko_translate.hosts.zensical.compat import outline, search, settings, theme
from mkdocs_ko_translate.hosts.zensical.compat.runtime import (
    Config,
    PageSource,
    Rendered,
    run_build,
)
from mkdocs_ko_translate.hosts.zensical.reading import EnglishPass
from mkdocs_ko_translate.preview.marks import Overlay
from mkdocs_ko_translate.site.built_files import rewrite_file
from mkdocs_ko_translate.site.code_elements import code_in
from mkdocs_ko_translate.site.compat import themes
from mkdocs_ko_translate.site.compat.cards import KoreanCards
from mkdocs_ko_translate.site.english.config_text import translate_config, translate_page_options
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.korean.feeds import translate_feeds
from mkdocs_ko_translate.site.korean.links import rebase_links
from mkdocs_ko_translate.site.korean.pages import KoreanPages
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.languages import ERROR_PAGE, KOREAN, file_at
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.site.reading import RenderedPage
from mkdocs_ko_translate.site.tags import TagNames


def build_korean(
    english: EnglishPass, korean: KoreanText, folder: Path, overlay: Overlay | None = None
) -> dict[str, str]:
    """Write the Korean site, and give the HTML of each page that a person translated whole."""
    origin = english.origin
    decorate = overlay.decorate if overlay else None
    pages = KoreanPages(origin.project, korean, english.switcher, english.folder, decorate)
    pages.tags = settings.tag_names(origin.config) or TagNames()
    pages.versions = origin.config["extra"].get("version") or None
    with tempfile.TemporaryDirectory() as templates:
        for name, source in pages.templates(origin.config["theme_dirs"]).items():
            path = Path(templates, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source.encode())
        korean_pass = _KoreanPass(english, pages, folder, Path(templates), overlay)
        run_build(origin.path, korean_pass, english.references, strict=False)
    korean_pass.finish()
    return pages.manual_html


def rewrite_page(site_dir: Path, url: str, change: Callable[[str], str]) -> None:
    """Zensical has no event between its templates and its files, so pages are finished on disk."""
    rewrite_file(file_at(site_dir, url), change)


class _KoreanPass:
    def __init__(
        self,
        english: EnglishPass,
        pages: KoreanPages,
        folder: Path,
        templates: Path,
        overlay: Overlay | None,
    ) -> None:
        self._english = english
        self._pages = pages
        self._folder = folder
        self._templates = templates
        self._overlay = overlay
        self._origin = english.origin
        self._names = {page.url: name for name, page in english.site.pages.items()}
        self._category_names: dict[str, str] = {}
        self._cards: list[KoreanCards] = []

    def configure(self, config: Config) -> None:
        english, project = self._english, self._origin.project
        settings.build_afresh_into(config, self._folder)
        settings.skip_validation(config)  # the English build has reported the same links
        settings.exclude_files(config, english.hidden)
        settings.override_templates(config, self._templates)
        config["theme"]["language"] = KOREAN.code
        translate_config(config, self._pages.label)
        settings.use_korean_dates(config)
        settings.name_blog_sections(config, self._pages.label)
        font = config["theme"].get("font")
        for social in settings.social_options(config):
            self._cards.append(KoreanCards(social, font, project.root, english.folder))
        site_url = self._origin.site_url
        config["site_url"] = site_url + project.prefix if site_url else None
        if not project.korean_only:
            config["extra"]["alternate"] = english.switcher.alternates()
            others = english.site.other_languages.keys() & english.titles.keys()
            settings.exclude_files(config, sorted(others))
            links = {name: (english.titles[name], english.url_of(name)) for name in others}
            settings.link_to_english(config, links)

    def render(self, source: PageSource, parse: Callable[[PageSource], Rendered]) -> Rendered:
        if self._overlay:
            self._overlay.checkpoint()
        english = self._english.site.pages.get(source.name)
        if english is None:
            return parse(source)
        rendered, title = self._untranslated(english, source, parse)
        html, toc = rendered["content"], outline.toc_items(rendered["toc"])
        page = RenderedPage(english.name, english.url, html, title, rendered["meta"], toc)
        self._pages.translate(page)
        translate_page_options(page.meta, self._origin.config, self._pages.label)
        if english.name in self._english.categories:
            self._category_names[english.title] = page.title
        entries = outline.toc_entries(toc, page.html, headings_of(page.html))
        if not self._origin.project.korean_only:
            # Its links are still relative to the Markdown file.
            page.html = self._pages.links.in_content(page.html, page.name)
        korean = Rendered(content=page.html, title=page.title, meta=dict(page.meta), toc=entries)
        return rendered | korean

    def finish(self) -> None:
        """Translate what the core put around the content, which it never shows to Python."""
        pages, folder = self._pages, self._folder
        navigation = theme.NavigationNames(self._navigation_names())

        def finish_error_page(output: str) -> str:
            if not (self._origin.site_url or pages.project.korean_only):
                output = theme.root_in_korean(output, folder)
            return pages.finish_page(navigation.translate(output), ERROR_PAGE, is_template=True)

        for page in pages.site.pages.values():
            rewrite_page(folder, page.url, partial(self._finish_page, page, navigation))
        rewrite_page(folder, ERROR_PAGE, finish_error_page)
        themes.translate_script(folder)
        search.install_search(folder, pages.english_dir, pages.label, pages.tag)
        translate_feeds(pages, folder)
        for cards in self._cards:
            cards.finish(folder)
        for name, path in self._english.manual.translations.items():
            if name not in self._english.rendered and not name.endswith(".md"):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, folder / name)
        if not pages.project.korean_only:
            pages.links.in_written_files(folder)

    def _untranslated(
        self, english: EnglishPage, source: PageSource, parse: Callable[[PageSource], Rendered]
    ) -> tuple[Rendered, str]:
        """Give a page and its title. It is parsed again only where the result may differ."""
        if english.manual_page and source.notebook:
            rendered = parse(source._replace(notebook=str(english.manual_page)))
            return rendered, source.nav_title or rendered["title"] or english.title
        if english.manual_page:
            markdown, meta = read_page(english.manual_page)
            docs_dir = self._origin.docs_dir
            markdown = rebase_links(markdown, english.name, lambda n: (docs_dir / n).is_file())
            meta_json = json.dumps(json.loads(source.meta_json) | meta, default=str)
            rendered = parse(source._replace(markdown=markdown, meta_json=meta_json))
            return rendered, source.nav_title or str(meta.get("title") or english.title)
        openers = settings.macro_openers(self._origin.config)
        if any(opener in source.markdown for opener in openers):  # it can ask for the language
            return parse(source), english.title
        before, rendered = self._english.rendered[english.name]
        # The core adds to the front matter in each build's language, as with dates from git.
        given = json.loads(before.meta_json)
        changed = {key: value for key, value in rendered["meta"].items() if given.get(key) != value}
        return rendered | {"meta": json.loads(source.meta_json) | changed}, english.title

    def _finish_page(
        self, page: EnglishPage, navigation: theme.NavigationNames, output: str
    ) -> str:
        pages, docs_dir = self._pages, self._origin.docs_dir
        pages.korean.code[page.url] |= code_in(output)  # for the audit, before any change
        english_output = pages.english_output(page.url)
        output = theme.in_english_order(output, english_output)
        output = pages.translate_tooltips(output, english_output, page.url)
        output = navigation.translate(output)
        posts = [self._names.get(url, "") for url in theme.excerpt_urls(output, page.url)]
        output = theme.start_content_with(output, pages.notice(page.name, filter(None, posts)))
        output = theme.change_edit_link(output, lambda u: pages.edit_url(page.name, u, docs_dir))
        return pages.finish_page(output, page.url)

    def _navigation_names(self) -> dict[str, str]:
        pages = self._pages
        names = self._category_names | {label: pages.label(label) for label in pages.site.labels}
        names |= {tag: pages.tag(tag) for tag in self._nested_tags()}
        names.pop(self._origin.config["site_name"], None)
        return names

    def _nested_tags(self) -> Iterator[str]:
        """A contents list shows `Tools/Build tools` whole, and likewise each of its parents."""
        separator = self._pages.tags.separator
        if not separator:
            return
        for tag in TagNames().texts(page.meta for page in self._pages.site.pages.values()):
            yield from accumulate(tag.split(separator), lambda a, b: a + separator + b)
