"""Each step that makes a page Korean, for either host. The steps are in the order they run."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path

from mkdocs_ko_translate.markup.document import Decorate
from mkdocs_ko_translate.site import manual_pages
from mkdocs_ko_translate.site.code_elements import code_in
from mkdocs_ko_translate.site.compat import themes
from mkdocs_ko_translate.site.compat.backlinks import translate_backlinks
from mkdocs_ko_translate.site.compat.blog import excerpt_segments
from mkdocs_ko_translate.site.english.pages import read_source, walk
from mkdocs_ko_translate.site.english.site_text import META_FIELDS, is_first_heading
from mkdocs_ko_translate.site.headings import Heading, headings_of
from mkdocs_ko_translate.site.korean.links import KoreanLinks, edit_url_of, translate_tooltips
from mkdocs_ko_translate.site.korean.notice import notice_text
from mkdocs_ko_translate.site.korean.page_assets import add_to_body, add_to_head, asset, script_call
from mkdocs_ko_translate.site.korean.switcher import Switcher, version_menu
from mkdocs_ko_translate.site.korean.text import KoreanText, curl_quotes
from mkdocs_ko_translate.site.languages import KOREAN, file_at, path_to_root
from mkdocs_ko_translate.site.project import Project
from mkdocs_ko_translate.site.reading import RenderedPage
from mkdocs_ko_translate.site.tags import TagNames
from mkdocs_ko_translate.storage.catalog import file_for

_HTML_TAG = re.compile(r"<html\b([^<>]*)>")
_LANGUAGE_ATTRIBUTE = re.compile(r"""\slang=["']?[\w-]*["']?""")
_LATIN_EMPHASIS = re.compile(r"<(em|i(?=>)|cite|dfn)\b[^가-힣]{0,500}?</\1>")


class KoreanPages:
    """The pages of one Korean build. A page's `url` is always that of its English twin."""

    def __init__(
        self,
        project: Project,
        korean: KoreanText,
        switcher: Switcher,
        english_dir: Path,
        decorate: Decorate | None = None,
    ) -> None:
        """`switcher` is the English build's, and `english_dir` is where that build wrote."""
        self.project = project
        self.korean = korean
        self.site = korean.text.site
        self.switcher = switcher
        self.english_dir = english_dir
        urls = [page.url for page in self.site.pages.values()]
        self.links = KoreanLinks(switcher.site_url, urls, switcher.other_languages)
        self.tags = TagNames()
        self.versions: object = None
        """The site's `extra.version` where it needs a version menu, and else None."""
        self.manual_html: dict[str, str] = {}
        """The content of each page that a person translated whole, by name."""
        self._decorate = decorate
        self._headings: dict[str, str] = {}  # the translated ones, by their address

    def label(self, english: str) -> str:
        """Translate text that belongs to the whole site."""
        return self.korean.label("", english)

    def tag(self, english: str) -> str:
        return self.tags.korean(english, self.label)

    def templates(self, theme_dirs: Iterable[str]) -> dict[str, str]:
        """Give the source of each template that the Korean site has in place of the English's."""
        better = themes.better_language_file(theme_dirs, self.site.templates)
        return self.korean.templates() | better

    def translate(self, page: RenderedPage) -> list[str]:
        """Change a page in place, and give the English ids that a manual page's headings got.

        A manual page must have been rendered from the translator's file.
        """
        english, ids = self.site.pages[page.name], {}
        if english.manual_page:  # with the English ids, links to a section hold in both languages
            self.manual_html[page.name] = page.html
            ids = manual_pages.english_ids(english.html, page.html)
            page.html = manual_pages.rename_ids(page.html, ids)
            for item in walk(page.toc):
                item.id = ids.get(item.id, item.id)
        else:
            self.korean.code[english.url] |= code_in(page.html)
            page.html = self.korean.body(page.name, page.html, self._decorate)
        for key in META_FIELDS:
            if isinstance(page.meta.get(key), str):
                page.meta[key] = self.korean.label(page.name, page.meta[key])
        headings = headings_of(page.html)
        page.title = self._title(page, headings)
        self._translate_toc(page, headings)
        return list(ids.values())

    def translate_tooltips(self, html: str, english_html: str, url: str) -> str:
        """Call this once every page is translated, and autorefs has made its links."""
        return translate_tooltips(html, english_html, url, self._headings)

    def notice(self, name: str, posts: Iterable[str] = ()) -> str:
        """Give the note above a page, which shows the excerpts of `posts`.

        With nothing to say, the preview gets a hidden one, which its script can fill.
        """
        english, korean = self.site.pages.get(name), self.korean
        if not (self.project.notice and english):
            return ""
        published = dict(korean.published.get(name, {}))
        for post in korean.published.keys() & set(posts):
            excerpt = excerpt_segments(korean.text.pages[post].body)
            published |= {segment: korean.published[post].get(segment) for segment in excerpt}
        text = notice_text(self.project.notice, english, published, korean.memory)
        if not (text or self._decorate):
            return ""
        content = f"<span>{escape(text)}</span>"
        if not self.project.korean_only:
            address = escape(path_to_root(KOREAN.prefix + english.url) + english.url)
            content += f' <a href="{address}" hreflang="en" target="_self">영어 원문</a>'
        hidden = "" if text else " hidden"
        return f'<div class="ko-translate-notice" role="note"{hidden}>{content}</div>\n'

    def edit_url(self, name: str, english_url: str, docs_dir: Path) -> str:
        """Lead the edit button to the file in which a reader can correct the page, if any."""
        english = self.site.pages.get(name)
        file = self.project.settings.catalog_dir / file_for(name)
        if english and english.manual_page:
            file = english.manual_page.resolve()
        elif not (self.korean.published.get(name) and file.is_file()):
            return english_url
        return edit_url_of(file, english_url, docs_dir.resolve(), name)

    def finish_page(self, output: str, url: str, *, is_template: bool = False) -> str:
        """Finish what the theme has rendered. A template, such as 404.html, has no Markdown."""
        self.korean.code[url] |= code_in(output)
        output = _HTML_TAG.sub(_with_korean_language, output, count=1)
        output = self.tags.translate_page(output, self.label)
        output = themes.translate_words(output)
        output = translate_backlinks(output, self.label)
        if _LATIN_EMPHASIS.search(output):
            output = add_to_body(output, script_call("italics.js"))
        output = add_to_head(output, f"<style>{asset('korean.css')}</style>")
        if self.project.korean_only:
            return output
        output = self.links.in_page(output, url)
        output = themes.share_settings(output, url, self.english_output(url))
        korean_url = KOREAN.prefix + url
        if is_template:
            return self.switcher.add_to_template(output, korean_url, KOREAN.code)
        output = self.switcher.add_to_page(output, korean_url, KOREAN.code)
        if self.versions is None:
            return output
        return add_to_body(output, version_menu(path_to_root(korean_url), self.versions))

    def english_output(self, url: str) -> str:
        return read_source(file_at(self.english_dir, url))

    def _title(self, page: RenderedPage, headings: dict[str, Heading]) -> str:
        english = self.korean.text.pages[page.name]
        label = self.korean.label(page.name, page.title)
        if label != page.title or page.title in english.labels:
            return label
        if headings and is_first_heading(page.title, english.headings):
            return curl_quotes(next(iter(headings.values())).title)
        return page.title

    def _translate_toc(self, page: RenderedPage, headings: dict[str, Heading]) -> None:
        english = self.korean.text.pages[page.name]
        if not english.body:
            return
        for item in walk(page.toc):
            before, after = english.headings.get(item.id), headings.get(item.id)
            if not (before and after) or before.title == after.title:
                continue
            title = self._headings[f"/{page.url}#{item.id}"] = curl_quotes(after.title)
            has_own_label = unescape(item.title) != unescape(before.title)
            item.title = self.korean.label(page.name, item.title) if has_own_label else title


def _with_korean_language(html_tag: re.Match[str]) -> str:
    return f'<html lang="ko"{_LANGUAGE_ATTRIBUTE.sub("", html_tag[1])}>'
