"""Join two sets of changes to the catalog, entry by entry, keeping all that people wrote."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mkdocs_ko_translate.errors import CatalogError
from mkdocs_ko_translate.storage.catalog_entry import Entry, Message


class Change(NamedTuple):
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
        loser, winner = sorted(
            (entry, first), key=lambda e: (e.human_edited, bool(e.korean), not e.obsolete)
        )
        chosen[entry.message] = winner
        if loser.human_edited and loser.korean != winner.korean:
            if not loser.obsolete:
                message = f"line {first.line} translates the same English: remove one"
                raise CatalogError(f"{message}, or give it a msgctxt", entry.line)
            chosen.setdefault(loser.superseded().message, loser.superseded())
    return list(chosen.values())


def in_place(
    entries: Sequence[Entry], others: Iterable[Entry], old: Sequence[Entry]
) -> list[Entry]:
    """Add `others` to `entries`, each after the entry that it followed in `old`.

    Changes then stay near their paragraph, so git merges the catalog where it merges the page.
    """
    staying = {entry.message for entry in entries}
    anchors: dict[tuple[str, str], Message | None] = {}
    anchor = None
    for entry in old:
        anchor = entry.message if entry.message in staying else anchor
        anchors[entry.english, entry.korean] = anchor
    after: dict[Message | None, list[Entry]] = defaultdict(list)
    for entry in {e.message: e for e in others if e.message not in staying}.values():
        after[anchors.get((entry.english, entry.korean), anchor)].append(entry)
    return after[None] + [e for entry in entries for e in (entry, *after.get(entry.message, ()))]


def merge(change: Change, theirs: Sequence[Entry]) -> list[Entry]:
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
    changes: Mapping[str, Change], saved: Mapping[str, Sequence[Entry]]
) -> dict[str, Change]:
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
        name: Change([followed.get(old.place, old) for old in change.before], after[name])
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
    is_corrected = theirs.human_edited and (theirs.korean, theirs.fuzzy) != (
        base.korean,
        base.fuzzy,
    )
    winner, loser = (theirs, ours) if is_corrected or not ours.korean else (ours, theirs)
    winner = replace(
        winner,
        obsolete=ours.obsolete if theirs.obsolete == base.obsolete else theirs.obsolete,
        comment=ours.comment if theirs.comment == base.comment else theirs.comment,
        flags=ours.flags if theirs.flags == base.flags else theirs.flags,
    )
    if loser.human_edited and loser.korean not in (winner.korean, base.korean):
        return [winner, loser.superseded()]
    return [winner]
