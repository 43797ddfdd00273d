"""Find a site's pages in languages other than English and Korean: `ja/page.md`, `page.ja.md`.

The name alone is no proof, since `it/` or `ml/` may well hold English.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from mkdocs_ko_translate.checks.exemptions import is_other_language
from mkdocs_ko_translate.site.languages import ENGLISH, KOREAN, Language, base_code, links_to

_CODE = r"[a-z]{2}(?:[-_][A-Za-z]{2,4}){0,2}"
_MARK = re.compile(rf"(?<![^/])({_CODE})/|\.({_CODE})(?=\.\w+$)")
_NOT_PROSE = re.compile(r"(?s:(```+|~~~+).*?(?:\1|\Z))|`[^`\n]*`|<[^<>]*>|\]\([^()]*\)|\w+://\S+")
_SAMPLE_LENGTH = 8_000


class LanguageMark(NamedTuple):
    """The part of a page's name that says its language."""

    code: str
    folder: str
    """Such as `ja/` or `i18n/ja/`. Empty for a suffix."""


def find_other_languages(
    names: Collection[str],
    read: Callable[[str], str],
    alternates: Collection[Mapping[str, Any]] = (),
) -> dict[str, LanguageMark]:
    """Give those pages by name. `read` gives a page's Markdown; `alternates` is `extra.alternate`.

    A language's pages go together, those that nobody has translated yet included.
    """
    groups: dict[LanguageMark, dict[str, bool]] = defaultdict(dict)
    for name in names:
        for mark, originals in _marks(name):
            groups[mark][name] = any(original in names for original in originals)
    found: dict[str, LanguageMark] = {}
    for mark, has_original in groups.items():
        is_listed = bool(mark.folder) and any(links_to(e, mark.folder) for e in alternates)
        is_mirror = 2 * sum(has_original.values()) > len(has_original)
        foreign = sum(_is_foreign(read(name)) for name in has_original)
        is_mostly_foreign = 2 * foreign > len(has_original)
        if is_listed or (is_mirror and foreign) or is_mostly_foreign:
            found = dict.fromkeys(has_original, mark) | found
    return found


def language_folders(
    marks: Iterable[LanguageMark], alternates: Iterable[Mapping[str, Any]]
) -> list[Language]:
    """Give the folders of other languages that the site's own switcher lists."""
    folders = {mark for mark in marks if mark.folder}
    return [
        Language(mark.code, str(entry.get("name", mark.code)), mark.folder)
        for entry in alternates
        for mark in folders
        if links_to(entry, mark.folder)
    ]


def twins_of(url: str, folders: Iterable[Language], urls: Collection[str]) -> dict[str, str]:
    """Give an English page's address in Korean and in those folders. `urls` has every page's."""
    twins = {each.code: each.prefix + url for each in folders if each.prefix + url in urls}
    return twins | {KOREAN.code: KOREAN.prefix + url}


def _marks(name: str) -> Iterator[tuple[LanguageMark, tuple[str, str]]]:
    """Give each possible mark in a name, with the names that its English page would have."""
    for mark in _MARK.finditer(name):
        code, before, after = mark[1] or mark[2], name[: mark.start()], name[mark.end() :]
        if base_code(code) not in (ENGLISH.code, KOREAN.code):
            english = before + mark[0].replace(code, ENGLISH.code) + after
            folder = name[: mark.end()] if mark[1] else ""
            yield LanguageMark(code, folder), (before + after, english)


def _is_foreign(markdown: str) -> bool:
    return is_other_language(_NOT_PROSE.sub(" ", markdown[:_SAMPLE_LENGTH]))
