"""Finish the Korean site on disk. Zensical has no event between its templates and its files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from pathlib import Path

from mkdocs_ko_translate.hosts.zensical.compat import search, settings, theme
from mkdocs_ko_translate.hosts.zensical.reading import EnglishBuild
from mkdocs_ko_translate.hosts.zensical.switcher import ERROR_PAGE, read_page_file
from mkdocs_ko_translate.site.code_elements import code_in
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.korean import finishing
from mkdocs_ko_translate.site.korean.links import KoreanLinks, edit_url_of, translate_tooltips
from mkdocs_ko_translate.site.korean.page import RenderedPage, correction_file, notice_for
from mkdocs_ko_translate.site.korean.page_assets import add_to_body
from mkdocs_ko_translate.site.korean.switcher import version_menu
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.languages import KOREAN, path_to_root
from mkdocs_ko_translate.site.tags import TagNames


class Finisher:
    """Adds the notice and the switcher, and translates what the core put around the content."""

    def __init__(
        self,
        english: EnglishBuild,
        korean: KoreanText,
        links: KoreanLinks,
        pages: Mapping[str, RenderedPage],
    ) -> None:
        self._english = english
        self._korean = korean
        self._links = links
        self._project = english.origin.project
        self._tags = TagNames(settings.tag_separator(english.origin.config) or "")
        self._urls = {source.url for source, _ in english.rendered.values()}
        originals = english.site.pages
        self._headings = {
            f"/{originals[name].url}#{id_}": title
            for name, page in pages.items()
            for id_, title in page.headings.items()
        }
        names = {originals[n].title: pages[n].title for n in english.categories & pages.keys()}
        names |= {label: self._label(label) for label in english.site.labels}
        names |= {tag: self._tag(tag) for tag in _nested_tags(originals.values(), self._tags)}
        names.pop(english.origin.config["site_name"], None)
        self._navigation = theme.NavigationNames(names)

    def finish(self, folder: Path) -> None:
        for page in self._english.site.pages.values():
            for path, output in read_page_file(folder, page.url):
                path.write_bytes(self._finish_page(output, page).encode())
        for path, output in read_page_file(folder, ERROR_PAGE):
            output = self._finish_frame(output, ERROR_PAGE, self._english_output(ERROR_PAGE))
            if not self._project.korean_only:
                output = self._english.switcher.links.add_to_error_page(output, KOREAN.code)
            path.write_bytes(output.encode())
        search.install_search(folder, self._english.folder, self._label, self._tag)
        if not self._project.korean_only:
            self._links.in_text_files(folder)

    def _finish_page(self, output: str, page: EnglishPage) -> str:
        original = self._english_output(page.url)
        output = theme.in_english_order(output, original)
        if 'class="autorefs ' in output:
            output = translate_tooltips(output, original, page.url, self._headings)
        output = self._finish_frame(output, page.url, original)
        output = theme.start_content_with(
            output, notice_for(page.name, self._korean, self._project)
        )
        if file := correction_file(page.name, self._korean, self._project):
            docs_dir = self._english.origin.docs_dir.resolve()
            output = theme.change_edit_link(
                output, lambda url: edit_url_of(file, url, docs_dir, page.name)
            )
        if self._project.korean_only:
            return output
        if versions := self._english.origin.config["extra"].get("version"):
            output = add_to_body(
                output, version_menu(path_to_root(KOREAN.prefix + page.url), versions)
            )
        switcher = self._english.switcher
        twins = switcher.twins(page.url, self._urls)
        return switcher.links.add_to_page(output, KOREAN.prefix + page.url, KOREAN.code, twins)

    def _finish_frame(self, output: str, url: str, original: str) -> str:
        self._korean.code[url] |= code_in(output)
        output = self._tags.translate_page(self._navigation.translate(output), self._label)
        if not self._project.korean_only:
            output = self._links.in_page(output, url)
            output = finishing.share_settings(output, KOREAN.prefix + url, original)
        return finishing.finish_page(output)

    def _english_output(self, url: str) -> str:
        return "".join(output for _, output in read_page_file(self._english.folder, url))

    def _tag(self, english: str) -> str:
        return self._tags.korean(english, self._label)

    def _label(self, english: str) -> str:
        return self._korean.label("", english)


def _nested_tags(pages: Iterable[EnglishPage], names: TagNames) -> Iterator[str]:
    """A contents list shows `Tools/Build tools` whole, and likewise each of its parents."""
    for page in pages if names.separator else ():
        for tag in TagNames().texts([page.meta]):
            yield from accumulate(tag.split(names.separator), lambda a, b: a + names.separator + b)
