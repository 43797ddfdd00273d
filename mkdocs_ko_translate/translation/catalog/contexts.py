"""Tell apart the uses of one English text on a page, with gettext's `msgctxt`.

An entry without a context serves every use that no other entry names. We write a context only
where the Korean differs, and a reviewer may add one with any words from around a use.

A fragment is the exception. Its Korean may hold words from the rest of its sentence, so an entry
serves one sentence only. Beside an image or a formula it always names that sentence, since an entry
with no context there was written as whole Korean for every use.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from mkdocs_ko_translate.markup.inline import english_of
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Entry

_TITLE = "title"
_SENTENCE = "sentence: "
_OURS = re.compile(rf"{_TITLE}$|(?:column|sentence|section|after):")
_QUOTED_LENGTH = 40


def is_reviewers_context(entry: Entry) -> bool:
    return bool(entry.context) and not entry.is_superseded and not _OURS.match(entry.context)


def always_has_context(use: Segment) -> bool:
    return use.runs_through in ("image", "formula")


class PageUses:
    """A page's segments, grouped by their English."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        self.position = {segment: index for index, segment in enumerate(segments)}
        self.of: dict[str, list[Segment]] = {}
        for segment in segments:
            self.of.setdefault(english_of(segment), []).append(segment)

    def assign(self, entries: Sequence[Entry]) -> dict[Segment, Entry]:
        """Give each use the entry that serves it, out of one file's entries in their order."""
        by_english: dict[str, list[tuple[Entry, int]]] = defaultdict(list)
        last = -1  # the position in the page that the file has reached
        for entry in entries:
            uses = self.of.get(entry.english)
            if uses and not entry.is_superseded:
                by_english[entry.english].append((entry, last))
                if len(uses) == 1:
                    last = self.position[uses[0]]
        assigned: dict[Segment, Entry] = {}
        for english, placed in by_english.items():
            uses = self.of[english]
            if len(placed) == 1 and not placed[0][0].context:
                served = dict.fromkeys(uses, placed[0][0])
            else:
                served = self._assign(uses, placed)
            if _spans_sentences(uses):
                served = self._one_sentence_each(served, placed)
            assigned |= served
        return assigned

    def with_contexts(self, wanted: Mapping[Segment, Entry]) -> dict[Segment, Entry]:
        """Give entries that `assign` will hand back to these uses, which share one English."""
        wanted = _shared(wanted)
        if _spans_sentences(wanted):
            wanted = _by_sentence(wanted)
        for use, entry in wanted.items():
            if always_has_context(use) and not is_reviewers_context(entry):
                wanted[use] = replace(entry, context=_SENTENCE + use.sense)
        if len(set(wanted.values())) == 1 and not any(map(always_has_context, wanted)):
            entry = next(iter(wanted.values()))
            if not is_reviewers_context(entry):
                return dict.fromkeys(wanted, replace(entry, context=""))
        names = self._names(list(wanted))
        users: dict[Entry, list[Segment]] = defaultdict(list)
        entries_under: dict[str, set[Entry]] = defaultdict(set)
        for use, entry in wanted.items():
            users[entry].append(use)
            for name in names[use]:
                entries_under[name].add(entry)
        # These stay as they are: contexts that still fit, and one entry that has none.
        named = [
            entry
            for entry, uses in users.items()
            if is_reviewers_context(entry) or all(entry.context in names[use] for use in uses)
        ]
        general = min(
            (entry for entry in users if not entry.context),
            key=lambda e: (not e.file, all(use.is_title for use in users[e])),
            default=None,
        )
        result = dict(wanted)
        for use, entry in wanted.items():
            ranks = self._ranks(named, use, names[use])
            served_by = min(ranks, key=ranks.__getitem__, default=general)
            if served_by != entry:
                # The broadest name that outranks the others, and catches no use of another entry.
                best_rank = min(ranks.values(), default=len(names[use]))
                narrower = names[use][: max(best_rank, 1)]
                context = next(n for n in reversed(narrower) if len(entries_under[n]) == 1)
                result[use] = replace(entry, context=context)
        return result

    def contexts_for(self, english: str) -> list[str]:
        """List the simplest context that would name each use alone."""
        names = self._names(self.of[english])
        counts = Counter(name for own in names.values() for name in own)
        return [next(n for n in reversed(own) if counts[n] == 1) for own in names.values()]

    def _assign(
        self, uses: Sequence[Segment], placed: Sequence[tuple[Entry, int]]
    ) -> dict[Segment, Entry]:
        names = self._names(uses)
        entries = [entry for entry, _ in placed]
        assigned: dict[Segment, Entry] = {}
        for use in uses:
            if ranks := self._ranks(entries, use, names[use]):
                assigned[use] = min(ranks, key=ranks.__getitem__)
        # Where the heading or column that we named is reworded, the entry's place shows its use.
        current = {name for own in names.values() for name in own} | {_TITLE}
        for entry, last in placed:
            is_stale = _OURS.match(entry.context) and entry.context not in current
            if is_stale and not entry.obsolete and len(uses) >= len(entries):
                free = [u for u in uses if u not in assigned and self.position[u] > last]
                if free:
                    assigned[free[0]] = entry
        general = min(entries, key=lambda e: (bool(e.context), not e.human_edited, e.obsolete))
        if not is_reviewers_context(general) or general not in assigned.values():
            return dict.fromkeys(uses, general) | assigned
        return assigned

    def _one_sentence_each(
        self, served: Mapping[Segment, Entry], placed: Sequence[tuple[Entry, int]]
    ) -> dict[Segment, Entry]:
        """Leave an entry to the sentence that it names, or else to the one at its place."""
        kept = dict(served)
        for entry, last in placed:
            uses = sorted((u for u in served if served[u] is entry), key=self.position.__getitem__)
            if uses and not (entry.is_format_1 or is_reviewers_context(entry)):
                named = [use for use in uses if entry.context == _SENTENCE + use.sense] or uses
                owner = next((use for use in named if self.position[use] > last), named[0])
                for use in uses:
                    is_whole = always_has_context(use) and not entry.context
                    if _sentence(use) != _sentence(owner) and not is_whole:
                        del kept[use]
        return kept

    def _names(self, uses: Sequence[Segment]) -> dict[Segment, list[str]]:
        """List the contexts that we may write for each use, from the narrowest, which is unique."""
        names, seen = {}, Counter[str]()
        for use in uses:
            position = self.position[use]
            # Prose keeps its contexts when the `code` option is switched.
            while not use.is_in_code and position and self.segments[position - 1].is_in_code:
                position -= 1
            words_before = self.segments[position - 1].words if position else ""
            after = f"after: {words_before[-_QUOTED_LENGTH:]}".strip()
            seen[after] += 1
            names[use] = [f"{after} ({seen[after]})", after]
            if use.heading:
                names[use].append(f"section: {use.heading}")
            if use.sense and not use.is_in_code:
                names[use].append((_SENTENCE if use.is_fragment else "column: ") + use.sense)
            if use.is_title:
                names[use].append(_TITLE)
        return names

    def _ranks(self, entries: Sequence[Entry], use: Segment, names: list[str]) -> dict[Entry, int]:
        """Give the entries whose context names a use, each with how narrowly, from 0."""
        ranks = {}
        for entry in entries:
            if entry.context in names:
                ranks[entry] = names.index(entry.context)
            elif is_reviewers_context(entry):
                words = _stems(entry.context)
                if words and words <= _stems(self._words_around(use)):
                    ranks[entry] = len(names)
        return ranks

    def _words_around(self, use: Segment) -> str:
        near = [use.lead_in, use.cell.header if use.cell else None]
        if use.cell:
            start = self.position[use] - use.cell.column
            row = self.segments[max(start, 0) : self.position[use]]
            near += [s for s in row if s.cell and s.cell.row == use.cell.row]
        return " ".join([use.heading, use.sense, *(segment.words for segment in near if segment)])


def _sentence(use: Segment) -> str:
    return use.sense if use.is_fragment else ""


def _spans_sentences(uses: Iterable[Segment]) -> bool:
    return len(set(map(_sentence, uses))) > 1


def _by_sentence(wanted: Mapping[Segment, Entry]) -> dict[Segment, Entry]:
    """Give each further sentence its own copy of an entry, so that one can be corrected alone."""
    first: dict[Entry, str] = {}
    result = dict(wanted)
    for use in sorted(wanted, key=lambda use: use.is_fragment):
        entry = wanted[use]
        is_shared = first.setdefault(entry, _sentence(use)) != _sentence(use)
        if is_shared and not (entry.is_format_1 or is_reviewers_context(entry)):
            result[use] = replace(entry, context=_SENTENCE + use.sense)
    return result


def _shared(wanted: Mapping[Segment, Entry]) -> dict[Segment, Entry]:
    """Give one entry to all uses whose entries a reviewer would take for the same."""

    def look(entry: Entry) -> tuple[object, ...]:
        context = entry.context if is_reviewers_context(entry) else ""
        return entry.korean, entry.fuzzy, entry.human_edited, entry.waived, entry.comment, context

    shared: dict[tuple[object, ...], Entry] = {}
    entries = dict.fromkeys(wanted.values())
    for entry in sorted(entries, key=lambda e: (bool(e.context), not e.file)):
        first = shared.setdefault(look(entry), entry)
        cleared = dict(entry.cleared) | dict(first.cleared)
        if len(cleared) > len(first.cleared):
            shared[look(entry)] = replace(first, cleared=tuple(cleared.items()))
    return {use: shared[look(entry)] for use, entry in wanted.items()}


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}
