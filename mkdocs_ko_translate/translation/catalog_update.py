"""Bring the catalog up to date, without losing anything that a person wrote."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from mkdocs_ko_translate.markup.inline import to_markdown
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Entry, file_for, fingerprint
from mkdocs_ko_translate.translation.catalog_index import TITLE
from mkdocs_ko_translate.translation.memory import TranslationMemory


def update_catalog(
    memory: TranslationMemory,
    pages: Collection[str],
    overrides: Mapping[Segment, Entry],
    *,
    prune: bool,
) -> list[str]:
    """Write the files of `pages`, and list those that changed.

    `overrides` take the place of what `memory` knows. `prune` drops entries that no page uses.
    """
    catalog = memory.catalog
    current = {
        file_for(page): _entries(memory, segments, overrides)
        for page, segments in memory.pages.items()
    }
    written = {file_for(page) for page in pages} - catalog.broken.keys()
    # An entry may leave its file only once it is safe in another, and no other page still needs it.
    kept = {(e.file, e.line) for name in written for e in current[name] if e.korean}
    needed = {(e.file, e.line) for name in current.keys() - written for e in current[name]}
    for segments in memory.pages.values():
        results = map(memory.lookup, segments)
        needed |= {
            (o.previous.file, o.previous.line) for o in results if o.previous and not o.korean
        }
    updates = {}
    for name in written:
        now = {(entry.english, entry.context): entry.korean for entry in current[name]}
        updates[name] = current[name] + [
            _retired(old, now)
            for old in catalog.files.get(name, [])
            if (old.file, old.line) not in kept
            if (old.english, old.context) not in now or old.human_edited
            if now.get((old.english, old.context)) != old.korean
            if (old.file, old.line) in needed or (not prune and (old.human_edited or old.comment))
        ]
    if len(pages) == len(memory.pages):  # files whose page is gone, renamed or excluded
        for name in catalog.files.keys() - current.keys():
            left = [old for old in catalog.files[name] if (old.file, old.line) not in kept]
            updates[name] = [old for old in left if not prune or (old.file, old.line) in needed]
    # Files that gain are written before those that lose, in case the run is cut short.
    order = sorted(
        updates, key=lambda name: (len(catalog.files.get(name, [])) - len(updates[name]), name)
    )
    return sorted(name for name in order if catalog.write(name, updates[name]))


def _retired(entry: Entry, current: Collection[tuple[str, str]]) -> Entry:
    """gettext allows one entry for each English and context, obsolete ones included."""
    clashes = (entry.english, entry.context) in current
    context = f"earlier {fingerprint(entry.korean)}" if clashes else entry.context
    machine = "" if entry.human_edited else entry.machine
    return replace(entry, obsolete=True, previous="", machine=machine, context=context)


def machine_entry(
    segment: Segment, korean: str, base: Entry | None, previous: Entry | None = None
) -> Entry:
    markdown = to_markdown(segment, korean)
    # A revision of a person's wording is still theirs, so it is not marked as the machine's.
    machine = "" if previous and previous.human_edited else fingerprint(markdown)
    return replace(
        base
        or Entry(to_markdown(segment, segment.text), comment=previous.comment if previous else ""),
        korean=markdown,
        fuzzy=True,
        machine=machine,
        previous=previous.english if previous else "",
    )


def _entries(
    memory: TranslationMemory, segments: Sequence[Segment], overrides: Mapping[Segment, Entry]
) -> list[Entry]:
    entries: dict[tuple[str, bool], Entry] = {}
    for segment in segments:
        result = memory.lookup(segment)
        english = to_markdown(segment, segment.text)
        if segment in overrides:
            entry = overrides[segment]
        elif result.state == "exempt":
            continue
        elif result.korean and not result.is_from_catalog:
            entry = machine_entry(segment, result.korean, result.entry, result.previous)
        elif result.korean and result.entry and result.is_carried_over:
            korean = to_markdown(segment, result.korean)
            machine = "" if result.entry.human_edited else fingerprint(korean)
            entry = replace(result.entry, korean=korean, machine=machine)
        else:
            entry = result.entry or Entry(english)
        entries.setdefault((english, segment.is_title), entry)
    # A title has an entry of its own only where it needs other Korean than the same text elsewhere.
    for (english, is_title), entry in list(entries.items()):
        other = entries.get((english, False))
        if is_title and other and other.korean == entry.korean and entry.context != TITLE:
            del entries[english, True]
    uses = Counter(english for english, _ in entries)
    return [
        replace(entry, context=TITLE if is_title and uses[english] > 1 else "", obsolete=False)
        for (english, is_title), entry in entries.items()
    ]
