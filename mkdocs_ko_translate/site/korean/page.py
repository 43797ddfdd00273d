"""One page in Korean: its content, and the titles that a theme shows beside it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.markup.document import Decorate
from mkdocs_ko_translate.site import manual_pages
from mkdocs_ko_translate.site.audit.acceptance import OUTDATED_NOTICE
from mkdocs_ko_translate.site.english.pages import walk
from mkdocs_ko_translate.site.english.site_text import META_FIELDS, is_first_heading
from mkdocs_ko_translate.site.headings import Heading, headings_of
from mkdocs_ko_translate.site.korean.finishing import notice
from mkdocs_ko_translate.site.korean.text import KoreanText, curl_quotes
from mkdocs_ko_translate.site.languages import path_to_root
from mkdocs_ko_translate.site.project import Project
from mkdocs_ko_translate.storage.catalog import file_for


@dataclass(slots=True)
class RenderedPage:
    """A page as the Korean build's parser gave it, which `translate_page` changes in place."""

    name: str
    html: str
    title: str
    meta: MutableMapping[str, Any]
    toc: Iterable[Any]
    """Items with `id`, `title` and `children`."""
    new_ids: list[str] = field(default_factory=list)
    """The English ids that the headings of a person's page were given."""
    headings: dict[str, str] = field(default_factory=dict)
    """The headings that were translated, by id."""


def translate_page(
    page: RenderedPage, korean: KoreanText, decorate: Decorate | None = None
) -> None:
    """A page that a person translated whole must have been rendered from that person's file."""
    english = korean.text.site.pages[page.name]
    if english.written:  # with the English ids, links to a section hold in both languages
        ids = manual_pages.english_ids(english.html, page.html)
        for item in walk(page.toc):
            item.id = ids.get(item.id, item.id)
        page.html, page.new_ids = manual_pages.rename_ids(page.html, ids), list(ids.values())
    else:
        page.html = korean.body(page.name, page.html, decorate)
    headings = headings_of(page.html)
    for key in META_FIELDS:
        if isinstance(page.meta.get(key), str):
            page.meta[key] = korean.label(page.name, page.meta[key])
    page.title = _korean_title(page, korean, headings)
    page.headings = dict(_translate_toc(page, korean, headings))


def notice_for(name: str, korean: KoreanText, project: Project) -> str:
    """Give the note that goes above a machine's Korean, or above a person's that is out of date."""
    english = korean.text.site.pages.get(name)
    if not (project.notice and english):
        return ""
    link = None if project.korean_only else path_to_root(project.prefix + english.url) + english.url
    if english.written:
        return notice(OUTDATED_NOTICE, link) if korean.is_outdated(name) else ""
    return notice(project.notice, link) if any(korean.shown.get(name, {}).values()) else ""


def correction_file(name: str, korean: KoreanText, project: Project) -> Path | None:
    """Give the file in which a reader can correct a page, if there is one."""
    english = korean.text.site.pages.get(name)
    if english and english.written:
        return english.written.resolve()
    path = project.settings.catalog_dir / file_for(name)
    return path if korean.shown.get(name) and path.is_file() else None


def _korean_title(page: RenderedPage, korean: KoreanText, headings: dict[str, Heading]) -> str:
    text, label = korean.text.pages[page.name], korean.label(page.name, page.title)
    is_label = label != page.title or page.title in text.labels
    if not is_label and headings and is_first_heading(page.title, text.headings):
        return curl_quotes(next(iter(headings.values())).title)
    return label


def _translate_toc(
    page: RenderedPage, korean: KoreanText, headings: dict[str, Heading]
) -> Iterator[tuple[str, str]]:
    text = korean.text.pages[page.name]
    for item in walk(page.toc) if text.body else ():
        before, after = text.headings.get(item.id), headings.get(item.id)
        if before and after and before.title != after.title:
            title = curl_quotes(after.title)
            is_custom = unescape(item.title) != unescape(before.title)
            item.title = korean.label(page.name, item.title) if is_custom else title
            yield item.id, title
