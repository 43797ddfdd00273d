"""Join two sets of changes to the catalog, entry by entry, keeping all that people wrote."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mkdocs_ko_translate.storage.catalog_entry import Entry, Message


class FileChange(NamedTuple):
    """A file's entries as a writer read them, and as it wants them."""

    before: Sequence[Entry]
    after: Sequence[Entry]


def without_duplicates(entries: Iterable[Entry]) -> list[Entry]:
    """Settle what a clean merge in git leaves when both branches have added one message."""
    chosen: dict[Message, Entry] = {}
    for entry in entries:
        first = chosen.setdefault(entry.message, entry)
        if first is entry:
            continue
        loser, winner = sorted((entry, first), key=_authority)
        if loser.human_edited and loser.korean != winner.korean:
            chosen.setdefault(loser.superseded().message, loser.superseded())
        elif loser.comment not in winner.comment:
            winner = replace(winner, comment=f"{winner.comment}\n{loser.comment}".strip())
        chosen[entry.message] = winner
    return list(chosen.values())


def _authority(entry: Entry) -> tuple[bool, ...]:
    return entry.human_edited, bool(entry.korean), not entry.obsolete, not entry.fuzzy


def in_place(
    entries: Sequence[Entry], others: Iterable[Entry], old: Sequence[Entry]
) -> list[Entry]:
    """Add `others` to `entries`, each beside the entry that it stood beside in `old`.

    Changes then stay near their paragraph, so git merges the catalog where it merges the page.
    """
    positions = {entry.message: index for index, entry in enumerate(entries)}
    places: dict[tuple[str, str], float] = {}  # between the positions
    above = -1
    obsolete: list[Entry] = []
    for entry in old:
        if entry.message in positions:
            above = positions[entry.message]
            # They are its earlier versions, more likely than not.
            places |= {(e.english, e.korean): above - 0.25 for e in obsolete}
        places[entry.english, entry.korean] = above + 0.25
        if entry.obsolete and entry.message not in positions:
            obsolete.append(entry)
        else:
            obsolete = []
    placed: dict[Message, tuple[float, Entry]] = {}
    for entry in others:
        placed[entry.message] = places.get((entry.english, entry.korean), above + 0.25), entry
    placed |= {entry.message: (index, entry) for index, entry in enumerate(entries)}
    return [entry for _, entry in sorted(placed.values(), key=lambda pair: pair[0])]


def merge(change: FileChange, theirs: Sequence[Entry]) -> list[Entry]:
    """Apply a change to a file that someone else may have saved since it was read."""
    if theirs == change.before:
        return list(change.after)
    before = {entry.message: entry for entry in change.before}
    saved = {entry.message: entry for entry in theirs}
    merged: dict[Message, Entry] = {}
    for ours in change.after:
        for entry in _merged(before.get(ours.message), ours, saved.pop(ours.message, None)):
            merged[entry.message] = entry
    added_or_corrected = [
        entry
        for message, entry in saved.items()
        if message not in before or (entry != before[message] and entry.has_human_work)
    ]
    return in_place(list(merged.values()), added_or_corrected, theirs)


def follow_moves(
    changes: Mapping[str, FileChange], saved: Mapping[str, Sequence[Entry]]
) -> dict[str, FileChange]:
    """Where an entry is moving to another file and has just been corrected, move the correction."""
    corrected: dict[tuple[str, int], Entry] = {}
    for name, change in changes.items():
        now = {entry.message: entry for entry in saved[name]}
        for old in change.before:
            if (new := now.get(old.message, old)) != old and new.human_edited:
                corrected[old.place] = new
    if not corrected:
        return dict(changes)

    followed: dict[tuple[str, int], Entry] = {}

    def moved(entry: Entry, name: str) -> Entry:
        new = corrected.get(entry.place)
        if not new or entry.file == name or new.english != entry.english:
            return entry
        followed[entry.place] = new
        return replace(new, context=entry.context, obsolete=entry.obsolete)

    after = {name: [moved(e, name) for e in change.after] for name, change in changes.items()}
    return {
        name: FileChange([followed.get(old.place, old) for old in change.before], after[name])
        for name, change in changes.items()
    }


def _merged(before: Entry | None, ours: Entry, theirs: Entry | None) -> list[Entry]:
    if theirs in (before, ours):
        return [ours]
    if ours == before:
        return [theirs] if theirs else []
    if theirs is None:
        return [ours]
    base = before or Entry(ours.english)
    has_changed = theirs.korean != base.korean or theirs.fuzzy != base.fuzzy
    winner, loser = ours, theirs
    if (has_changed and theirs.human_edited) or not ours.korean:
        winner, loser = theirs, ours
    for name in ("obsolete", "comment", "waived", "flags"):  # these are merged one by one
        side = ours if getattr(theirs, name) == getattr(base, name) else theirs
        winner = replace(winner, **{name: getattr(side, name)})
    if loser.human_edited and loser.korean not in (winner.korean, base.korean):
        return [winner, loser.superseded()]
    return [winner]
