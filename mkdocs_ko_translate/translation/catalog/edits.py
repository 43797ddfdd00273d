"""Save what a reviewer types or approves in the preview."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.rules import CHECKS
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.markup.inline import english_of, from_markdown, to_markdown
from mkdocs_ko_translate.markup.spelling import one_line
from mkdocs_ko_translate.segment import BLANK, Segment, segments_of
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, FileChange, file_for, save
from mkdocs_ko_translate.storage.catalog_format import as_stored
from mkdocs_ko_translate.storage.catalog_merge import in_place
from mkdocs_ko_translate.translation.catalog.contexts import PageUses
from mkdocs_ko_translate.translation.catalog.update import entry_for, one_each, page_entries
from mkdocs_ko_translate.translation.memory import TranslationMemory


@dataclass(slots=True, frozen=True)
class Correction:
    """A reviewer's last word on one segment."""

    segment: Segment
    korean: str
    """Inline Markdown. To approve the Korean as it is, repeat `seen`."""
    seen: str
    """What `shown_korean` gave when the reviewer began."""
    waive: Sequence[str] = ()
    """The checks to switch off for this entry. One that has nothing to object to stays on."""
    everywhere: bool = False
    """True to correct every use of this English, on every page."""
    drops_other_waivers: bool = False
    """True if `waive` replaces the entry's waivers. Otherwise it adds to them."""


class Conflict(NamedTuple):
    """A correction that is kept as an obsolete entry, since its text changed meanwhile."""

    segment: Segment
    cause: Literal["korean", "english"]
    korean: str = ""
    """What the catalog has now."""


@dataclass(slots=True)
class Saved:
    """What one save did."""

    folder: Path
    entries: dict[Segment, Entry] = field(default_factory=dict)
    conflicts: list[Conflict] = field(default_factory=list)
    changes: dict[str, FileChange] = field(default_factory=dict)


def shown_korean(memory: TranslationMemory, segment: Segment) -> str:
    """Give a segment's Korean as the Markdown that a reviewer edits, even if it fails a check."""
    if entry := entry_for(memory, segment):
        return entry.korean
    return to_markdown(segment, memory.lookup(segment).korean or "")


def read_correction(segment: Segment, markdown: str) -> str:
    """Give what a reviewer typed as tagged text, as the catalog will read it back."""
    return from_markdown(segment, _to_store(segment, markdown), by_person=True)


def faults_of(
    memory: TranslationMemory, segment: Segment, entry: Entry, waived: Collection[str] = ()
) -> list[Fault]:
    """Judge an entry's Korean as a person's, with only these checks waived."""
    korean, policy = read_correction(segment, entry.korean), memory.settings.policy
    verdict = policy.judge(
        segment,
        korean,
        by_person=True,
        is_accepted=not entry.has_open_flags,
        cleared=dict(entry.cleared),
        waived=waived,
    )
    return verdict.faults


def reviewed_elsewhere(
    memory: TranslationMemory, correction: Correction
) -> Iterator[tuple[Segment, Entry]]:
    """Give the other uses where a correction would replace a person's wording."""
    korean = _to_store(correction.segment, correction.korean)
    for segment in _uses_corrected(memory, correction):
        entry = memory.lookup(segment).entry
        is_elsewhere = segment is not correction.segment
        if is_elsewhere and entry and entry.human_edited and entry.korean != korean:
            yield segment, entry


def save_corrections(memory: TranslationMemory, corrections: Iterable[Correction]) -> Saved:
    """Store corrections as reviewed entries. `memory` may be older than the files."""
    by_page: dict[str, dict[Segment, Correction]] = defaultdict(dict)
    for correction in corrections:
        correction = replace(correction, korean=_to_store(correction.segment, correction.korean))
        for segment in _uses_corrected(memory, correction):
            by_page[segment.page][segment] = correction
    saved = Saved(memory.catalog.folder)
    names = [file_for(page) for page in by_page]
    catalog = Catalog(saved.folder, names)
    for name, (page, own) in zip(names, by_page.items(), strict=True):
        if not all(catalog.can_store(name, english_of(segment)) for segment in own):
            error = catalog.broken[name][0]
            raise InputError(f"{saved.folder / name}:{error.line}: {error}.")
        before = catalog.files.get(name, [])
        edit = _PageEdit(memory, page, before, saved)
        for segment, correction in own.items():
            edit.apply(segment, correction)
        saved.changes[name] = FileChange(before, edit.entries())
    save(saved.folder, saved.changes)
    return saved


def undo(saved: Saved) -> list[Segment]:
    """Put back the entries that a save changed. Give those that have changed again, which stay."""
    files = Catalog(saved.folder, list(saved.changes)).files
    now = {(name, e.message, e.korean, e.fuzzy) for name in files for e in files[name]}
    spared = [
        segment
        for segment, entry in saved.entries.items()
        if (file_for(segment.page), entry.message, entry.korean, entry.fuzzy) not in now
    ]
    if len(spared) < len(saved.entries):
        reverse = {name: FileChange(c.after, c.before) for name, c in saved.changes.items()}
        save(saved.folder, reverse)
    return spared


def _to_store(segment: Segment, markdown: str) -> str:
    korean = as_stored(one_line(markdown), english_of(segment)).strip()
    if not (korean or segment.is_fragment):
        raise InputError("The Korean is empty. To keep the English, type it as it is.")
    return korean or BLANK


def _uses_corrected(memory: TranslationMemory, correction: Correction) -> Iterator[Segment]:
    segment = correction.segment
    yield segment
    if correction.everywhere:
        for other in segments_of(memory.pages):
            is_alike = other is not segment and other.identity == segment.identity
            if is_alike and english_of(other) == english_of(segment):
                yield other


class _PageEdit:
    """Changes some entries of one file, and leaves the rest as they are."""

    def __init__(
        self, memory: TranslationMemory, page: str, before: list[Entry], saved: Saved
    ) -> None:
        self._memory, self._before, self._saved = memory, before, saved
        self._uses = PageUses(memory.pages.get(page, ()))
        self._stored = self._uses.assign(before)
        self._corrected: dict[Segment, Entry] = {}
        self._set_aside: list[Entry] = []

    def apply(self, segment: Segment, correction: Correction) -> None:
        if any(conflict.segment is correction.segment for conflict in self._saved.conflicts):
            return  # what is not saved where it was typed is saved nowhere else
        typed = Entry(english_of(segment), correction.korean)
        if segment not in self._uses.position:
            self._saved.conflicts.append(Conflict(segment, "english"))
            self._set_aside.append(typed.retired())
            return
        stored, known = self._stored.get(segment), self._memory.lookup(segment).entry
        expected = {"", correction.seen, correction.korean}
        if stored and stored.korean not in expected:
            is_news = not known or known.korean != stored.korean or stored.human_edited
            if segment is correction.segment and is_news:
                self._saved.conflicts.append(Conflict(segment, "korean", stored.korean))
                self._set_aside.append(typed.superseded())
                return
            if stored.human_edited:
                self._set_aside.append(stored.superseded())
        base = stored if stored and stored != known else entry_for(self._memory, segment)
        entry = (base or typed).reworded(correction.korean)
        waived = self._needed_waivers(segment, entry, correction)
        self._corrected[segment] = replace(
            entry, fuzzy=False, waived=waived, previous="", is_revision=False, file="", line=0
        )

    def _needed_waivers(
        self, segment: Segment, entry: Entry, correction: Correction
    ) -> frozenset[str]:
        """A waiver that the Korean does not need would only hide a later mistake."""
        waived = frozenset(correction.waive)
        if not correction.drops_other_waivers:
            waived |= entry.waived
        if not waived:
            return waived
        objecting = {fault.rule for fault in faults_of(self._memory, segment, entry)}
        return waived - (CHECKS.keys() - objecting)

    def entries(self) -> list[Entry]:
        texts = {entry.english for entry in self._corrected.values()}
        # The other uses of these texts need an entry, or the correction would serve them too.
        wanted = {
            use: self._stored.get(use) or entry_for(self._memory, use) or Entry(text)
            for text in texts
            for use in self._uses.of[text]
        }
        named = page_entries(self._uses, wanted | self._corrected)
        self._saved.entries |= {segment: named[segment] for segment in self._corrected}
        replaced = {self._stored[use].message for use in named if use in self._stored}
        current = {(entry.english, entry.korean) for entry in named.values()}
        rest = [
            entry
            for entry in self._before
            if entry.message not in replaced
            if not (entry.is_superseded and (entry.english, entry.korean) in current)
        ]
        outdated = {entry.message for entry in self._set_aside}
        rest = [entry for entry in rest if entry.has_human_work or entry.message not in outdated]
        entries = self._inserted(named, rest)
        taken = {entry.message for entry in entries}
        aside = (e.superseded() if e.message in taken else e for e in self._set_aside)
        return in_place(entries, aside, entries)

    def _inserted(self, named: dict[Segment, Entry], rest: list[Entry]) -> list[Entry]:
        """Put the page's entries in its order, and leave the others where they were."""
        everyone = self._stored | named
        ordered = one_each(everyone[use] for use in self._uses.segments if use in everyone)
        return in_place(ordered, rest, self._before)
