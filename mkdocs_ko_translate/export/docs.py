"""The Markdown of an export: the pages, and the files that they include."""

from __future__ import annotations

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.utils import is_markdown_file

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.export.config import SNIPPETS
from mkdocs_ko_translate.export.page import PageExport, code_file_in_korean, with_front_matter
from mkdocs_ko_translate.export.plugins import Include, includes_of, post_slug
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.markup.document import KoreanOf
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.english.site_text import is_first_heading
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.korean.text import KoreanText, curl_quotes
from mkdocs_ko_translate.site.manual_pages import english_ids, relink

_CUT_BY_LINES = re.compile(r"""([^\s"':]+)::?-?\d""")


class KoreanDocs:
    """Rewrites Markdown files in Korean, and keeps count of what found a place."""

    def __init__(self, host: Host, korean: KoreanText, plugins: Mapping[str, Any]) -> None:
        self._host = host
        self._korean = korean
        self._plugins = plugins
        self._renderer = host.renderer()
        self._published = {
            name: korean.memory.published(page.body.segments)
            for name, page in korean.text.pages.items()
            if page.body
        }
        self._includes: dict[str, Include] = {}
        self._placed: set[object] = set()
        self._manual_html: dict[str, str] = {}

    def page(self, page: EnglishPage) -> str | None:
        """Give None for what has no Markdown file, such as a notebook."""
        if not (page.path and is_markdown_file(page.name)):
            return None
        self._host.focus(page.name)
        source = relink(_read(page.manual_page)) if page.manual_page else _read(page.path)
        for include in includes_of(source, page.name, self._host.docs_dir):
            if not include.is_prose or include.target not in self._includes:
                self._includes[include.target] = include
        file = PageExport(source, self._renderer)
        if page.manual_page:
            self._manual_html[page.name] = file.document.html
            source = file.pinned(english_ids(page.html, file.document.html))
        else:
            lookup = _lookup_in(_versions_of([self._published.get(page.name, {})]))
            source = file.in_korean(lookup, partial(self._korean.label, page.name))
            self._placed.update((page.name, segment.identity) for segment in file.translated)
        if slug := post_slug(page, self._plugins):  # or it would follow the Korean title
            source = with_front_matter(source, "slug", slug)
        return source

    def title(self, name: str, english: str) -> str:
        """Translate a title in `nav`. One that repeats its page's heading is no text of its own."""
        text = self._korean.text.pages.get(name)
        if not text or english in text.labels or not is_first_heading(english, text.headings):
            return self._korean.label(name, english)
        html = self._manual_html.get(name, "")
        if text.body:
            html = text.body.render(self._published[name].get)
        return next((curl_quotes(each.title) for each in headings_of(html).values()), english)

    def included_files(self) -> Iterator[tuple[str, bytes | Path]]:
        """Give the files that the pages so far have included, by their path in the export."""
        versions = _versions_of(self._published.values())
        for target, path, is_prose in [*self._includes.values(), *self._snippets()]:
            if is_prose:
                file = PageExport(_read(path), self._renderer)
                korean = file.in_korean(_lookup_in(versions), str).encode()
                translated = file.translated
            else:
                korean, translated = code_file_in_korean(path, _lookup_in(versions))
            yield target, korean if is_prose or translated else path
            self._placed.update(segment.identity for segment in translated)

    def stranded(self) -> list[Segment]:
        changed = (s for page in self._published.values() for s in page if page[s] != s.text)
        prose = (segment for segment in changed if segment.kind != "attribute")
        return [s for s in prose if self._placed.isdisjoint([(s.page, s.identity), s.identity])]

    def _snippets(self) -> Iterator[Include]:
        # Translation joins wrapped lines, which would shift a range of line numbers.
        pages = self._korean.text.site.pages.values()
        cut = set(_CUT_BY_LINES.findall("\n".join(p.markdown for p in pages if "8<" in p.markdown)))
        for name, path in list(self._renderer.included.items()):
            target = posixpath.normpath(f"{SNIPPETS}/{name}")
            if target.startswith("..") or Path(name).is_absolute():
                raise InputError(
                    f"The snippet {name} lies outside the project, so it cannot be exported."
                )
            is_cut = name.rpartition(" ")[2] in cut
            yield Include(target, path, path.suffix == ".md" and not is_cut)


def _versions_of(pages: Iterable[Mapping[Segment, str]]) -> dict[object, list[str]]:
    """Arrange Korean so that it is found again by its text, in another rendering."""
    versions: dict[object, list[str]] = defaultdict(list)
    for page in pages:
        for segment, korean in page.items():
            versions[segment.identity].append(korean)
    return versions


def _lookup_in(versions: Mapping[object, list[str]]) -> KoreanOf:
    """Give a look-up for one file. It hands out the versions of a repeated text in order."""
    used = Counter[object]()

    def next_version(segment: Segment) -> str | None:
        own = versions.get(segment.identity)
        used[segment.identity] += 1
        return own[min(used[segment.identity], len(own)) - 1] if own else None

    return next_version


def _read(path: Path) -> str:
    return path.read_bytes().decode("utf-8")  # as it is: with any byte order mark and line ends
