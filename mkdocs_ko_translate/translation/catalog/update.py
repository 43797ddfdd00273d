"""Bring the catalog up to date, without losing anything that a person wrote."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from mkdocs_ko_translate.markup.inline import english_of, to_markdown
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import (
    Entry,
    FileChange,
    Message,
    file_for,
    fingerprint,
    save,
)
from mkdocs_ko_translate.storage.catalog_entry import is_about_sense
from mkdocs_ko_translate.storage.catalog_merge import in_place
from mkdocs_ko_translate.translation.catalog.contexts import PageUses, always_has_context
from mkdocs_ko_translate.translation.catalog.index import CatalogIndex
from mkdocs_ko_translate.translation.lookup import LookupResult
from mkdocs_ko_translate.translation.memory import TranslationMemory


def update_catalog(
    memory: TranslationMemory,
    pages: Collection[str],
    overrides: Mapping[Segment, Entry],
    *,
    prune: bool,
    spared: Collection[str] = (),
) -> list[str]:
    """Write the files of `pages`, and list those that changed.

    `overrides` take the place of what `memory` knows. `prune` drops entries that no page uses,
    except from the files of the `spared` pages.
    """
    return save(memory.catalog.folder, _Update(memory, pages, overrides, prune, spared).changes())


def entry_for(memory: TranslationMemory, segment: Segment) -> Entry | None:
    """Give the entry that stores what is known about a segment, if it needs one."""
    result = memory.lookup(segment)
    return None if result.state == "exempt" else entry_of(memory, segment, result)


def entry_of(memory: TranslationMemory, segment: Segment, result: LookupResult) -> Entry:
    entry, found = result.entry or Entry(english_of(segment)), result.candidate
    if not (result.korean and found):
        is_writers_failure = result.given_up and not entry.human_edited
        return replace(entry, failed=result.given_up) if is_writers_failure else entry

    if not found.is_from_catalog:
        entry = _machine_entry(segment, result.korean, result.entry, result.previous)
        entry = replace(entry, is_format_1=found.translation.is_format_1)
    elif result.korean != found.translation.korean:  # its particles were fitted to new code
        entry = entry.adapted(to_markdown(segment, result.korean))
    # Any other flag is settled once the Korean is accepted.
    lasting = {k: v for k, v in result.cleared.items() if is_about_sense(k) or "repeat:" in k}
    review = memory.review_of(segment, result, trusts_catalog=False)
    return replace(
        entry,
        failed="",
        cleared=tuple((dict(entry.cleared) | lasting).items()),
        is_draft=found.is_draft,
        proofread=review.as_notes() if review else entry.proofread,
    )


def _machine_entry(
    segment: Segment, korean: str, base: Entry | None, previous: Entry | None
) -> Entry:
    """Put a model's Korean in place of `base`'s. `previous` is the wording that it was shown."""
    english, markdown = english_of(segment), to_markdown(segment, korean)
    entry = base or Entry(english, comment=previous.comment if previous else "")
    if previous and previous.english != english:
        entry = replace(entry, previous=previous.english)
    return replace(
        entry.reworded(markdown),
        fuzzy=True,
        machine=fingerprint(markdown),
        is_revision=bool(previous and previous.human_edited),
    )


def page_entries(uses: PageUses, wanted: Mapping[Segment, Entry]) -> dict[Segment, Entry]:
    """Give the entries for a page's segments as they are to be written, in the page's order."""
    named = {s: replace(e, obsolete=False) if e.obsolete else e for s, e in wanted.items()}
    for segments in uses.of.values():
        group = {segment: named[segment] for segment in segments if segment in named}
        if len(group) > 1 or any(e.context or always_has_context(s) for s, e in group.items()):
            named |= uses.with_contexts(group)
    return {segment: named[segment] for segment in uses.segments if segment in named}


def one_each(entries: Iterable[Entry]) -> list[Entry]:
    return list({entry.message: entry for entry in entries}.values())


def _is_shared(old: Entry, now: Mapping[Message, Entry]) -> bool:
    """Say whether an entry with a context has become the same as the one without."""
    general = now.get(Message(old.english))
    if not (general and old.context) or old.comment:
        return False
    return general.human_edited and general.korean == old.korean


class _Update:
    """Decides what becomes of each entry."""

    def __init__(
        self,
        memory: TranslationMemory,
        pages: Collection[str],
        overrides: Mapping[Segment, Entry],
        prune: bool,
        spared: Collection[str],
    ) -> None:
        self._memory, self._overrides = memory, overrides
        self._prune, self._spared = prune, spared
        self._catalog = memory.catalog
        self._index = memory.index or CatalogIndex(memory.catalog, memory.pages)
        self._is_whole_site = len(pages) == len(memory.pages)
        # An entry may leave its file only once it has moved to another, and no page still needs it.
        self._moved: set[tuple[str, int]] = set()
        self._live: dict[str, list[Entry]] = {}
        for page in pages:
            if self._catalog.is_writable(file_for(page)):
                self._add(page)
        self._needed = set(self._needed_places())

    def changes(self) -> dict[str, FileChange]:
        files = self._catalog.files
        after = {file_for(page): self._for_page(page) for page in self._live}
        gone = files.keys() - map(file_for, self._memory.pages)
        if gone and self._is_whole_site:
            live = {entry for entries in self._live.values() for entry in entries}
            for name in gone:
                after[name] = [old for old in files[name] if self._outlives_its_page(old)]
                # A run that was cut short leaves the file of a renamed page beside its new one.
                if all(old in live and not self._is_private(old) for old in after[name]):
                    after[name] = []
        return {name: FileChange(files.get(name, []), entries) for name, entries in after.items()}

    def _add(self, page: str) -> None:
        uses, unreadable = self._index.uses[page], self._catalog.unreadable_english(file_for(page))
        wanted = {}
        for segment in uses.segments:
            if self._index.is_unreadable(segment) or english_of(segment) in unreadable:
                continue
            entry = self._overrides.get(segment) or entry_for(self._memory, segment)
            if entry:
                wanted[segment] = entry
        named = page_entries(uses, wanted)
        self._live[page] = one_each(named.values())
        self._moved.update(e.place for use, e in named.items() if self._has_moved(e, use))

    def _has_moved(self, entry: Entry, use: Segment) -> bool:
        """Say whether `entry`, as written for `use`, makes the one that it was read as needless."""
        own = self._index.own(use)
        if own and own.korean and not own.obsolete and own.file != entry.file:
            return False  # it has passed to a copy of its text, and the original may yet return
        if entry.is_revision and not entry.human_edited:
            originals = self._catalog.files.get(entry.file, ())
            return not any(old.line == entry.line and old.human_edited for old in originals)
        return bool(entry.korean)

    def _needed_places(self) -> Iterator[tuple[str, int]]:
        if not self._catalog.files:
            return
        for page, segments in self._memory.pages.items():
            for segment in segments:
                if segment in self._overrides:
                    continue
                result = self._memory.lookup(segment)
                if result.entry and page not in self._live:
                    yield result.entry.place
                if result.previous and not result.korean:
                    yield result.previous.place

    def _is_private(self, old: Entry) -> bool:
        return old.has_human_work and self._index.is_private(old)

    def _is_wanted(self, old: Entry) -> bool:
        # The page of a broken file may be the one that the text has moved to.
        return old.place in self._needed or (bool(self._catalog.broken) and bool(old.korean))

    def _for_page(self, page: str) -> list[Entry]:
        live, before = self._live[page], self._catalog.files.get(file_for(page), [])
        now = {entry.message: entry for entry in live}
        unreadable = self._catalog.unreadable_english(file_for(page))
        others = (e if e.english in unreadable else self._left_over(e, page, now) for e in before)
        return in_place(live, filter(None, others), before)

    def _left_over(self, old: Entry, page: str, now: Mapping[Message, Entry]) -> Entry | None:
        """Give what is to be kept of an old entry besides the entries that its page now uses."""
        may_drop = self._prune and page not in self._spared
        if new := now.get(old.message):
            is_overruled = old.human_edited and new.korean != old.korean
            lives_on = old.place in self._moved and new.place != old.place
            if not is_overruled or lives_on or may_drop or _is_shared(old, now):
                return None
            return old.superseded()
        if self._is_private(old) or self._index.is_unmatched(old, page):
            return old
        if old.place in self._moved or _is_shared(old, now):
            return None
        if old.has_human_work and not may_drop:
            return old.retired()
        return old if self._is_wanted(old) else None

    def _outlives_its_page(self, old: Entry) -> bool:
        if self._is_private(old):
            return True
        return old.place not in self._moved and (not self._prune or self._is_wanted(old))
