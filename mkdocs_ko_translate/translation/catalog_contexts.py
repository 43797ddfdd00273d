"""Tell apart the uses of one English text on a page, with gettext's `msgctxt`.

An entry without a context serves every use that no other entry names. We write a context only
where the Korean differs, and a reviewer may add one with any words from around a use.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from mkdocs_ko_translate.markup.inline import english_of
from mkdocs_ko_translate.segment import Segment, rewrite
from mkdocs_ko_translate.storage.catalog import Entry

_TITLE = "title"
_OURS = re.compile(rf"{_TITLE}$|(?:column|sentence|section|after):")
_QUOTED_LENGTH = 40


def is_reviewers_context(entry: Entry) -> bool:
    return bool(entry.context) and not entry.is_superseded and not _OURS.match(entry.context)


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
            if (uses := self.of.get(entry.english)) and not entry.is_superseded:
                by_english[entry.english].append((entry, last))
                last = self.position[uses[0]] if len(uses) == 1 else last
        assigned: dict[Segment, Entry] = {}
        for english, placed in by_english.items():
            if len(placed) == 1 and not placed[0][0].context:
                assigned |= dict.fromkeys(self.of[english], placed[0][0])
            else:
                assigned |= self._assign(self.of[english], placed)
        return assigned

    def with_contexts(self, wanted: Mapping[Segment, Entry]) -> dict[Segment, Entry]:
        """Give entries that `assign` will hand back to these uses, which share one English."""
        wanted = _shared(wanted)
        if len(set(wanted.values())) == 1:
            entry = next(iter(wanted.values()))
            if not is_reviewers_context(entry):
                return dict.fromkeys(wanted, replace(entry, context=""))
        names = self._names(list(wanted))
        users: dict[Entry, list[Segment]] = defaultdict(list)
        for use, entry in wanted.items():
            users[entry].append(use)
        plain = min(
            (entry for entry in users if not entry.context),
            key=lambda e: (not e.file, all(use.is_title for use in users[e])),
            default=None,
        )
        kept = {
            entry.context: entry
            for entry, uses in users.items()
            if is_reviewers_context(entry) or all(entry.context in names[use] for use in uses)
        }
        korean_under: dict[str, set[Entry]] = defaultdict(set)
        for use, entry in wanted.items():
            for name in names[use]:
                korean_under[name].add(entry)
        result = {}
        for use, entry in wanted.items():
            rivals = [n for n in kept if kept[n] != entry and self._rank(n, use, names) is not None]
            limit = min((self._rank(n, use, names) or 0 for n in rivals), default=len(names[use]))
            own = (n for n in reversed(names[use][: limit or 1]) if len(korean_under[n]) == 1)
            is_settled = not rivals and (entry == plain or kept.get(entry.context) == entry)
            is_settled |= kept.get(entry.context) == entry and entry.context in names[use][:limit]
            result[use] = entry if is_settled else replace(entry, context=next(own))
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
            ranks = {e: r for e in entries if (r := self._rank(e.context, use, names)) is not None}
            if ranks:
                assigned[use] = min(ranks, key=ranks.__getitem__)
        # Where the heading or column that we named is reworded, the entry's place shows its use.
        for entry, last in placed:
            if _OURS.match(entry.context) and not entry.obsolete and entry not in assigned.values():
                free = (u for u in uses if u not in assigned and self.position[u] > last)
                found = next(free, None)
                if found and entry.context != _TITLE and len(uses) >= len(entries):
                    assigned[found] = entry
        general = min(entries, key=lambda e: (bool(e.context), not e.human_edited, e.obsolete))
        if not is_reviewers_context(general) or general not in assigned.values():
            return dict.fromkeys(uses, general) | assigned
        return assigned

    def _names(self, uses: Sequence[Segment]) -> dict[Segment, list[str]]:
        """List the contexts that we may write for each use, from the narrowest, which is unique."""
        names, seen = {}, Counter[str]()
        for use in uses:
            before = self.segments[max(self.position[use] - 1, 0) : self.position[use]]
            after = f"after: {_prose(before[0])[-_QUOTED_LENGTH:] if before else ''}".strip()
            seen[after] += 1
            names[use] = [f"{after} ({seen[after]})", after]
            if use.heading:
                names[use].append(f"section: {use.heading}")
            if use.sense:
                names[use].append(f"{'sentence' if use.is_fragment else 'column'}: {use.sense}")
            if use.is_title:
                names[use].append(_TITLE)
        return names

    def _rank(self, context: str, use: Segment, names: Mapping[Segment, list[str]]) -> int | None:
        """Say how narrowly a context names a use, from 0, or give None if it does not."""
        own = names[use]
        if context in own:
            return own.index(context)
        if not context or _OURS.match(context):
            return None
        words = _stems(context)
        if words and words <= _stems(" ".join([use.heading, use.sense, *self._around(use)])):
            return len(own)
        return None

    def _around(self, use: Segment) -> list[str]:
        near = [use.lead_in, use.cell.header if use.cell else None]
        if use.cell:
            start = self.position[use] - use.cell.column
            row = self.segments[max(start, 0) : self.position[use]]
            near += [s for s in row if s.cell and s.cell.row == use.cell.row]
        return [_prose(segment) for segment in near if segment]


def _shared(wanted: Mapping[Segment, Entry]) -> dict[Segment, Entry]:
    """Give one entry to all uses whose entries a reviewer would take for the same."""

    def look(entry: Entry) -> tuple[object, ...]:
        context = entry.context if is_reviewers_context(entry) else ""
        return entry.korean, entry.fuzzy, entry.human_edited, entry.flags, entry.comment, context

    shared: dict[tuple[object, ...], Entry] = {}
    for entry in sorted(
        dict.fromkeys(wanted.values()), key=lambda e: (bool(e.context), not e.file)
    ):
        first = shared.setdefault(look(entry), entry)
        if added := [key for key in entry.verdicts if key not in first.verdicts]:
            shared[look(entry)] = replace(first, verdicts=(*first.verdicts, *added))
    return {use: shared[look(entry)] for use, entry in wanted.items()}


def _prose(segment: Segment) -> str:
    return " ".join(rewrite(segment.text, str, lambda _: "").split())


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}
