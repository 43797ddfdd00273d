"""The file that the review page saves, and the addresses by which it names each use of a text.

An address is a page and some *marks*: digests of what told that use from the page's other uses of
its English. So it holds no text of the page, and still finds its use after most edits.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple

from mkdocs_ko_translate.errors import CatalogError
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.storage.catalog_format import CatalogFile, as_stored
from mkdocs_ko_translate.translation.catalog.contexts import PageUses

GLOSSARY_CONTEXT = "glossary"
_HEADER = "X-Ko-Translate-Review"
_ADDRESS = re.compile(r"(?P<page>.*)#(?P<number>only|\d+)(?P<marks>(?:\.[0-9a-f]*){5})")
_HOLD_ANYWHERE = 2  # the later marks tell a use only from the others on its own page
_SEEN = re.compile(r'^seen (".*)$\n?', re.MULTILINE)


class Address(NamedTuple):
    """One use of an English text, as it stood when the review page was made."""

    page: str
    number: str
    """Which use it was, or `only` for a text that the page had once, and whole."""
    marks: tuple[str, ...]
    """The surest first. One that another use shared is empty."""

    def __str__(self) -> str:
        return f"{self.page}#{'.'.join((self.number, *self.marks))}"

    @property
    def is_only_use(self) -> bool:
        return self.number == "only"

    def has_neighbours_of(self, other: Address) -> bool:
        return bool(self.marks[0]) and self.marks[0] == other.marks[0]

    def among(self, uses: Mapping[Segment, Address]) -> list[Segment]:
        """Pick it out of a page's uses of its English today. Give none if that is unsure."""
        if self.is_only_use and len(uses) == 1:
            return list(uses)
        is_same_page = all(now.page == self.page for now in uses.values())
        for kind, mark in enumerate(self.marks if is_same_page else self.marks[:_HOLD_ANYWHERE]):
            found = [use for use, now in uses.items() if mark and now.marks[kind] == mark]
            if found:
                return found
        return []


def addresses_of(page: str, segments: Sequence[Segment]) -> dict[Segment, str]:
    """Give each of a page's segments an address, unique among the site's uses of its English."""
    return {use: str(address) for use, address in use_addresses(page, PageUses(segments)).items()}


def use_addresses(page: str, uses: PageUses) -> dict[Segment, Address]:
    addresses = {}
    for alike in uses.of.values():
        marks = [_marks(uses, use, (n, len(alike))) for n, use in enumerate(alike)]
        counts = Counter(mark for own in marks for mark in own)
        for number, (use, own) in enumerate(zip(alike, marks, strict=True), 1):
            telling = tuple(mark if counts[mark] == 1 else "" for mark in own)
            is_only = len(alike) == 1 and not use.is_fragment
            addresses[use] = Address(page, "only" if is_only else str(number), telling)
    return addresses


def is_review_file(file: CatalogFile) -> bool:
    """A tool may have replaced the header, but each keeps an entry's plain comments."""
    if file.headers.get(_HEADER, "1") != "1":
        raise CatalogError("a newer mkdocs-ko-translate wrote this file: upgrade to read it", 1)
    return _HEADER in file.headers or any(_ADDRESS.fullmatch(e.context) for e in file.entries)


def read_entry(entry: Entry) -> tuple[Entry, Address, str]:
    """Give an entry as the catalog would have it, its address, and the Korean that was seen."""
    found = _ADDRESS.fullmatch(entry.context)
    if not (found and _is_page_name(found["page"])):
        raise CatalogError("this msgctxt is no address that the review page wrote", entry.line)
    address = Address(found["page"], found["number"], tuple(found["marks"].split(".")[1:]))
    comment = _SEEN.search(entry.comment)
    try:
        seen = as_stored(json.loads(comment[1]), entry.english) if comment else ""
        seen.encode()  # JSON can spell half of a character
    except ValueError as error:
        raise CatalogError("the `# seen` line of this entry is damaged", entry.line) from error
    return replace(entry, context="", comment=_SEEN.sub("", entry.comment).strip()), address, seen


def _marks(uses: PageUses, use: Segment, rank: tuple[int, int]) -> list[str]:
    position = uses.position[use]
    before = uses.segments[position - 1].words if position else ""
    after = uses.segments[position + 1].words if position + 1 < len(uses.segments) else ""
    traits = [
        (before, after),
        (use.heading,),
        (),  # no other use is a title, or is in this column or sentence
        # One neighbour is too little: a use takes over the neighbour of a twin that is deleted.
        (rank, before),
        (rank, after),
    ]
    return [digest(n, use.is_title, use.sense, trait)[:6] for n, trait in enumerate(traits)]


def _is_page_name(page: str) -> bool:
    """A page that is gone still names a file to write, which must lie in the catalog's folder."""
    path = PureWindowsPath(page)  # which knows both kinds of slash
    if path.anchor or ".." in path.parts or "\0" in page:
        return False
    return not page or bool(PurePosixPath(page).name)
