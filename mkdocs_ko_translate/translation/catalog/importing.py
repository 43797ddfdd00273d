"""Decide which of a reviewer's proposals are taken, and keep the others in the catalog too."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from mkdocs_ko_translate.checks.fault import Fault, errors_in
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.markup.carry_over import shape
from mkdocs_ko_translate.markup.inline import english_of
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, FileChange, file_for, save
from mkdocs_ko_translate.translation.catalog.edits import (
    Correction,
    faults_of,
    save_corrections,
)
from mkdocs_ko_translate.translation.catalog.index import CatalogIndex, carried_korean
from mkdocs_ko_translate.translation.catalog.proposals import Proposal
from mkdocs_ko_translate.translation.catalog.update import entry_for
from mkdocs_ko_translate.translation.memory import TranslationMemory

Result = Literal[
    "corrected", "approved", "unchanged", "conflict", "refused", "changed", "unsure", "unwritable"
]


class Outcome(NamedTuple):
    """What became of a proposal, at one use of its English if it has any."""

    result: Result
    proposal: Proposal
    use: Segment | None = None
    faults: tuple[Fault, ...] = ()
    """Why it was refused, or else the warnings about it."""


class Import:
    """One merge of proposals into the catalog. Nothing is written before `save`."""

    def __init__(self, memory: TranslationMemory, index: CatalogIndex, *, overwrite: bool) -> None:
        """`overwrite` settles each conflict for the proposal."""
        self._memory, self._index, self._overwrite = memory, index, overwrite
        self._outcomes: list[Outcome] = []
        self._taken: dict[Segment, Entry] = {}
        self._remarked: dict[Segment, Entry] = {}
        self._kept: dict[str, list[tuple[Entry, str]]] = defaultdict(list)
        """By file: obsolete entries to add, each with the person's Korean that it corrects."""

    def consider(self, proposals: Iterable[Proposal]) -> None:
        # What was written for a text comes before what has only passed to it.
        for proposal in sorted(proposals, key=_is_inherited):
            if not proposal.uses:
                self._outcomes.append(Outcome(self._without_use(proposal), proposal))
            for use in proposal.uses:
                self._outcomes.append(self._at_use(proposal, use))

    def save(self) -> list[Outcome]:
        corrections = [
            Correction(use, entry.korean, self._stored_korean(use), sorted(entry.waived))
            for use, entry in self._taken.items()
        ]
        # Someone may have saved since the catalog was read.
        overtaken = {each.segment for each in save_corrections(self._memory, corrections).conflicts}
        for use in overtaken:
            del self._taken[use]
            self._remarked.pop(use, None)
        self._save_the_rest()
        return [o._replace(result="conflict") if o.use in overtaken else o for o in self._outcomes]

    def _at_use(self, proposal: Proposal, use: Segment) -> Outcome:
        can_store = self._memory.catalog.can_store(file_for(use.page), english_of(use))
        if not can_store or self._index.is_unreadable(use):
            return Outcome("unwritable", proposal, use)
        theirs = replace(proposal.entry, english=english_of(use), korean=proposal.uses[use])
        ours = self._taken.get(use) or entry_for(self._memory, use) or Entry(theirs.english)
        if theirs.waived:  # one that is not needed would only hide a later mistake
            objecting = {f.rule for f in self._faults(use, replace(theirs, waived=frozenset()))}
            theirs = replace(theirs, waived=theirs.waived & objecting)
        is_same = theirs.korean == ours.korean
        is_approval = is_same and not theirs.fuzzy and (ours.fuzzy or ours.obsolete)
        has_new_waiver = is_same and not theirs.waived <= ours.waived
        changes_something = is_approval or has_new_waiver or not is_same
        if not (changes_something and proposal.entry.human_edited):
            waived = theirs.waived if is_same else frozenset()
            if self._index.own(use) or use in self._taken:
                self._remark(use, replace(ours, comment=theirs.comment, waived=waived))
            elif theirs.comment not in ours.comment:  # there is no entry yet to put it on
                self._keep(use.page, theirs.superseded())
            return Outcome("unchanged", proposal, use)

        displaces_person = ours.human_edited and not is_same
        has_seen_it = ours.korean == proposal.seen_at(use) and use not in self._taken
        if displaces_person and not (has_seen_it or self._overwrite):
            self._keep(use.page, theirs.superseded())
            return Outcome("conflict", proposal, use)
        merged = replace(
            ours.reworded(theirs.korean),
            fuzzy=theirs.fuzzy and (ours.fuzzy or not is_same),
            waived=ours.waived | theirs.waived,
            obsolete=False,
        )
        faults = self._faults(use, merged)
        if errors := errors_in(faults):
            self._keep(use.page, theirs.superseded())
            return Outcome("refused", proposal, use, tuple(errors))
        if displaces_person and (proposal.is_seen_inferred or not has_seen_it):
            self._keep(use.page, ours.superseded())
        self._taken[use] = merged
        self._remark(use, replace(merged, comment=theirs.comment, waived=frozenset()))
        return Outcome("approved" if is_same else "corrected", proposal, use, tuple(faults))

    def _without_use(self, proposal: Proposal) -> Result:
        entry = proposal.entry
        if not self._memory.catalog.can_store(file_for(proposal.page), entry.english):
            return "unwritable"
        uses = self._index.uses.get(proposal.page)
        is_on_page = bool(uses and entry.english in uses.of)
        if not is_on_page and self._is_published(entry):  # an earlier import found its new place
            return "unchanged"
        if proposal.may_guide:
            seen = "" if proposal.is_seen_inferred else proposal.seen
            self._keep(proposal.page, entry.retired(), replacing=seen)
        else:
            self._keep(proposal.page, entry.superseded())
        if entry.obsolete:
            return "unchanged"
        return "unsure" if entry.english in self._index.all_english else "changed"

    def _is_published(self, entry: Entry) -> bool:
        for use in self._index.by_shape.get(shape(entry.english), ()):
            own = self._index.own(use)
            if own and own.human_edited and own.korean == carried_korean(entry, use):
                return True
        return False

    def _faults(self, use: Segment, entry: Entry) -> list[Fault]:
        try:
            return faults_of(self._memory, use, entry, entry.waived)
        except InputError:
            return [Fault("empty", "the Korean is empty")]

    def _stored_korean(self, use: Segment) -> str:
        own = self._index.own(use)
        return own.korean if own else ""

    def _keep(self, page: str, entry: Entry, replacing: str = "") -> None:
        self._kept[file_for(page)].append((replace(entry, file="", line=0), replacing))

    def _remark(self, use: Segment, entry: Entry) -> None:
        """Note what no `Correction` carries, such as a remark, or that it is not approved."""
        if entry.comment or entry.waived or (entry.fuzzy and use in self._taken):
            self._remarked[use] = entry

    def _moved(self) -> Iterator[Entry]:
        """List the orphans that served only text which now has a corrected entry of its own."""
        for use in self._taken:
            orphan = self._memory.lookup(use).entry
            if not (orphan and orphan.file) or self._index.own(use):
                continue
            alike = self._index.by_shape[shape(english_of(use))]
            others = (self._memory.lookup(s).entry for s in alike if s not in self._taken)
            is_needed = any(entry and entry.place == orphan.place for entry in others)
            if not (is_needed or self._index.is_private(orphan)):
                stored = self._memory.catalog.files[orphan.file]
                yield next(entry for entry in stored if entry.line == orphan.line)

    def _save_the_rest(self) -> None:
        folder, pages = self._memory.catalog.folder, {use.page for use in self._remarked}
        moved = {(orphan.file, orphan) for orphan in self._moved()}
        names = {*self._kept, *map(file_for, pages), *(name for name, _ in moved)}
        before = Catalog(folder, names).files
        after = {
            name: [e for e in before.get(name, ()) if (name, e) not in moved] for name in names
        }
        for page in pages:
            entries = after[file_for(page)]
            amended: dict[Entry, Entry] = {}
            for use, stored in self._index.uses[page].assign(entries).items():
                if use in self._remarked:
                    amended[stored] = _with_remarks(
                        amended.get(stored, stored), self._remarked[use]
                    )
            entries[:] = [amended.get(entry, entry) for entry in entries]
        for name, kept in self._kept.items():
            for entry, replacing in kept:
                _add_obsolete(after[name], entry, replacing)
        changes = {name: FileChange(before.get(name, []), after[name]) for name in names}
        save(folder, {name: c for name, c in changes.items() if c.before != c.after})


def _is_inherited(proposal: Proposal) -> bool:
    written_for = proposal.page, proposal.entry.english
    return any((use.page, english_of(use)) != written_for for use in proposal.uses)


def _with_remarks(stored: Entry, theirs: Entry) -> Entry:
    lines = stored.comment.splitlines()
    lines += [line for line in theirs.comment.splitlines() if line not in lines]
    stored = replace(stored, comment="\n".join(lines))
    if stored.korean != theirs.korean:
        return stored
    return replace(stored, fuzzy=theirs.fuzzy, waived=stored.waived | theirs.waived)


def _add_obsolete(entries: list[Entry], new: Entry, replacing: str) -> None:
    """Put it beside its English, or in the place of a version of it that nobody would miss."""
    alike = [number for number, old in enumerate(entries) if old.english == new.english]
    for number in alike:
        old = entries[number]
        if old.korean == new.korean and old.human_edited == new.human_edited:
            return
    for number in alike:
        old = entries[number]
        if old.message == new.message:
            if not old.human_edited or old.korean == replacing:
                entries[number] = _with_remarks(new, replace(new, comment=old.comment))
                return
            new = new.superseded()
    entries.insert(alike[-1] + 1 if alike else len(entries), new)
