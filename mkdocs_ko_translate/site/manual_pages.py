"""Pages that people translated whole: `page.ko.md`, or `ko/page.md`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from mkdocs.utils.meta import YAML_RE, get_data

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.site.code_elements import sub_in_markdown
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.project import KOREAN_FOLDER

FRONT_MATTER = re.compile("\ufeff?" + YAML_RE.pattern.removeprefix("^"), YAML_RE.flags)
"""What MkDocs takes for front matter, when matched at the start of a file. Group 1 is the YAML."""

_LINK_TO_MANUAL_PAGE = re.compile(r"(\]\([^():\s]+?|\]: +[^:\s]+?)\.ko(\.md\b)")
_ID = re.compile(r'( id="| href="#)([^"<>]*)(?="[^<>]*>)')
_SUFFIX = re.compile(r"\.ko(?=\.\w+$)")


class ManualFiles(NamedTuple):
    """The files among the docs that people made for the Korean site."""

    translations: dict[str, Path]
    """By the name of the English file that each stands in for. Images count too."""
    orphans: dict[str, Path]
    """Pages that have no English. One beside other pages is built as it is; one in ko/ is not."""
    taken: list[str]
    """What must be left out of the English site."""


def find_manual_files(
    paths: Mapping[str, Path],
    pages: Container[str],
    excluded: Container[str] = (),
    english_names: Callable[[str], Sequence[str]] = lambda name: [name],
) -> ManualFiles:
    """Find people's translations among all files by name, of which `pages` are Markdown.

    `english_names` lists what else an English file may be called, as `en/a.md` for `a.md`.
    """
    found = ManualFiles({}, {}, [])
    for name, path in paths.items():
        in_folder = name.startswith(KOREAN_FOLDER)
        plain = name.removeprefix(KOREAN_FOLDER) if in_folder else _SUFFIX.sub("", name)
        if plain == name:
            continue
        candidates = english_names(plain)
        english = next((other for other in candidates if other in paths), None)
        # `logo.ko.png` is a translation only on a site that names its languages so.
        has_suffix = english and (name in pages or len(candidates) > 1)
        if in_folder or has_suffix:
            found.taken.append(name)
        if name in excluded:
            continue
        if name in pages and not english:
            found.orphans[name] = path
        elif in_folder or has_suffix:
            if (english or plain) in found.translations:
                raise InputError(
                    f"{english} has two translations, beside it and under ko/. Remove one."
                )
            found.translations[english or plain] = path
    return found


def read_page(path: Path) -> tuple[str, dict[str, Any]]:
    """Give a page's Markdown and its front matter."""
    try:
        source = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8: save it as UTF-8.") from error
    return get_data(relink(source))


def relink(markdown: str) -> str:
    """Both languages of a page have one address, under the English file's name."""
    return sub_in_markdown(_LINK_TO_MANUAL_PAGE, lambda link: link[1] + link[2], markdown)


def english_ids(english: str, korean: str) -> dict[str, str]:
    """Map the ids of a person's headings to those of the English headings that they translate."""
    ours, theirs = _outline(english), _outline(korean)
    shared = ours.keys() & theirs.keys()  # pinned by the translator

    def shapes(outline: dict[str, tuple[int, str]]) -> list[object]:
        return [id_ if id_ in shared else shape for id_, shape in outline.items()]

    def corresponding() -> Iterator[tuple[str, str]]:
        if [level for level, _ in ours.values()] == [level for level, _ in theirs.values()]:
            yield from zip(theirs, ours, strict=True)
            return
        our_ids, their_ids = list(ours), list(theirs)
        matcher = SequenceMatcher(None, shapes(ours), shapes(theirs), autojunk=False)
        for a, b, size in matcher.get_matching_blocks():
            yield from zip(their_ids[b : b + size], our_ids[a : a + size], strict=True)

    return {old: new for old, new in corresponding() if old not in shared and new not in shared}


def _outline(html: str) -> dict[str, tuple[int, str]]:
    """Give each heading's level, and its section's code, which is alike in both languages."""
    headings = headings_of(html)
    starts = [heading.start for heading in headings.values()]
    marks: list[set[str]] = [set() for _ in starts]
    for place in Document(html).places:
        if section := bisect_right(starts, place.start):
            marks[section - 1].update(slot.text for slot in place.segment.slots if slot.text)
    return {
        id_: (heading.level, " ".join(sorted(texts)))
        for (id_, heading), texts in zip(headings.items(), marks, strict=True)
    }


def rename_ids(html: str, ids: dict[str, str]) -> str:
    return _ID.sub(lambda found: found[1] + ids.get(found[2], found[2]), html)
