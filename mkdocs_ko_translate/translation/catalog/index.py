"""Find a segment's catalog entry, even after its text has moved or changed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from mkdocs_ko_translate.markup.carry_over import carry_over, details, shape
from mkdocs_ko_translate.markup.inline import english_of, from_markdown
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, file_for
from mkdocs_ko_translate.translation.catalog.contexts import PageUses, is_reviewers_context
from mkdocs_ko_translate.translation.catalog.orphans import Predecessors, PrivateEnglish

_UNAMBIGUOUS_WORDS = 3


@dataclass(slots=True, frozen=True)
class CatalogMatch:
    """What the catalog has for one segment."""

    entry: Entry | None = None
    korean: str | None = None
    """The entry's Korean as tagged text, if it has any."""
    is_carried_over: bool = False
    """True where the entry was for other code, links, versions or spellings of markup."""
    previous: Entry | None = None
    """The wording to build on: the entry for the English that this segment is an edit of, or
    the person's entry that `entry` is a model's revision of."""
    is_unreadable: bool = False
    """True where the entry is probably one that cannot be read, so no other Korean may stand in."""


class CatalogIndex:
    """A catalog, matched to a site's segments.

    An *orphan* is an entry that the page of its file no longer uses. A *private* entry is
    unused only because its English is drafted, excluded or opted out.
    """

    def __init__(
        self,
        catalog: Catalog,
        pages: Mapping[str, Sequence[Segment]],
        private_text: Callable[[], str] = str,
    ) -> None:
        self.uses = {page: PageUses(segments) for page, segments in pages.items()}
        self._catalog = catalog
        self._private_text = private_text
        self._names = {page: file_for(page) for page in pages}
        self._own: dict[Segment, Entry] = {}
        self._unused: dict[str, list[Entry]] = defaultdict(list)  # by shape
        self._unused_in: dict[str, list[Entry]] = {}
        self._private_lines = cache(self._find_private_lines)
        self._kinship = cache(self._count_kinship)
        self._details = cache(details)
        self._gaps = cache(self._find_gaps)
        self._inherited = cache(self._inherit)
        catalog.claim(self._names.values())
        self._uses_in = {name: self.uses[page] for page, name in self._names.items()}
        self._unreadable: set[Segment] = set()
        # Of the unreadable entries that are for no segment of their file's page.
        self._stray_files: set[str] = set()
        self._stray_shapes: set[str] = set()
        for name in {**catalog.files, **catalog.unreadable}:
            self._add(name)

    def find(self, segment: Segment) -> CatalogMatch:
        if self.is_unreadable(segment):
            return CatalogMatch(is_unreadable=True)
        entry = self._entry(segment)
        if not (entry and entry.korean):
            previous = self._predecessor(segment)
            if previous and self._has_only_moved(previous, segment.page):
                previous = replace(previous, obsolete=True)  # it may guide, but demands no revision
            return CatalogMatch(entry, previous=previous)
        is_carried_over = entry.english != english_of(segment)
        if is_carried_over:
            entry = entry.adapted(carried_korean(entry, segment) or "")
            entry = replace(entry, english=english_of(segment), proofread=None)
        return CatalogMatch(
            entry, self.korean(segment, entry), is_carried_over, self._original(entry)
        )

    def is_unreadable(self, segment: Segment) -> bool:
        """Say whether a segment's entry is probably one that cannot be read."""
        if not self._catalog.broken:
            return False
        name = file_for(segment.page)
        if segment in self._unreadable or not self._catalog.is_writable(name):
            return True
        if self.own(segment):
            return False
        # The fault may be in its msgid, or its text may have moved.
        return name in self._stray_files or shape(english_of(segment)) in self._stray_shapes

    def own(self, segment: Segment) -> Entry | None:
        """Give the entry that the file of a segment's page has for it."""
        return self._own.get(segment)

    def is_corrected(self, segment: Segment) -> bool:
        """Say whether a person has given Korean for a segment, wherever it then stood."""
        entry = self._entry(segment)
        return bool(entry and entry.human_edited)

    def korean(self, segment: Segment, entry: Entry) -> str:
        return from_markdown(segment, entry.korean, by_person=entry.human_edited)

    def shared_entry(self, fragment: Segment) -> Entry | None:
        """Give another sentence's entry for the same fragment, unless its words have moved."""
        uses = self.uses.get(fragment.page)
        if not (uses and fragment.is_fragment):
            return None
        for use in uses.of.get(english_of(fragment), ()):
            entry, start = self.own(use), max(uses.position[use] - 1, 0)
            around = filter(None, map(self.own, uses.segments[start : start + 3]))
            if entry and entry.korean and not any(each.korean.isspace() for each in around):
                return entry
        return None

    def elsewhere(self, segment: Segment) -> Iterable[Entry]:
        """List other pages' entries with this English, to save requesting it again."""
        return sorted(self._by_english.get(english_of(segment), ()), key=lambda e: e.human_edited)

    def heirs_of(self, correction: Entry) -> list[Segment]:
        """List the text that would take a correction over, were it an orphan of its file."""
        origin = correction.file, correction.english
        stored = self._unused_in.get(correction.file, ())
        line = next((entry.line for entry in stored if entry.english == correction.english), 0)
        orphan = replace(correction, line=line)  # by which it is known to be private

        def takes_it(segment: Segment) -> bool:
            entry = self._entry(segment)
            if not (entry and entry.korean) or (entry.file, entry.english) == origin:
                return True
            if entry.english != english_of(segment):  # another orphan is carried over to it
                return not entry.human_edited
            return self._overrules(orphan, entry, segment)

        alike = self.by_shape.get(shape(orphan.english), ())
        return [use for use in alike if takes_it(use) and carried_korean(orphan, use)]

    def unmatched_contexts(self) -> Iterator[tuple[Entry, str]]:
        """List the entries whose `msgctxt` names no use of their English, with advice."""
        for page, uses in self.uses.items():
            for entry in self._catalog.files.get(self._names[page], ()):
                if self.is_unmatched(entry, page):
                    contexts = ", ".join(f'"{c}"' for c in uses.contexts_for(entry.english)[:6])
                    yield entry, f'msgctxt "{entry.context}" names no use: write one of {contexts}'

    def is_unmatched(self, entry: Entry, page: str) -> bool:
        if entry.obsolete or not is_reviewers_context(entry):
            return False
        uses = self.uses[page].of.get(entry.english, ())
        return bool(uses) and all(self.own(use) != entry for use in uses)

    def is_private(self, entry: Entry) -> bool:
        return entry.line in self._private_lines(entry.file)

    def _find_private_lines(self, name: str) -> set[int]:
        unused, uses = self._unused_in.get(name), self._uses_in.get(name)
        if not unused:
            return set()
        shapes = [replace(entry, english=shape(entry.english)) for entry in unused]
        return {
            entry.line
            for entries in (unused, shapes)  # the source may spell its markup otherwise
            for entry in self._private.among(entries, has_segments=bool(uses and uses.segments))
        }

    def _add(self, name: str) -> None:
        entries = self._catalog.files.get(name, [])
        unreadable = self._catalog.unreadable.get(name, [])
        uses = self._uses_in.get(name) or PageUses(())
        assigned = uses.assign(sorted([*entries, *unreadable], key=lambda entry: entry.line))
        unreadable_lines = {entry.line for entry in unreadable}
        for segment, entry in assigned.items():
            if entry.line in unreadable_lines:
                self._unreadable.add(segment)
            else:
                self._own[segment] = entry
        for entry in unreadable:
            if entry.english not in uses.of:
                self._stray_files.add(name)
                self._stray_shapes.add(shape(entry.english))
        used = {entry.line for entry in assigned.values()}
        unused = [e for e in entries if e.line not in used and e.korean and not e.is_superseded]
        self._unused_in[name] = unused
        for entry in unused:
            if entry.english not in uses.of:
                self._unused[shape(entry.english)].append(entry)

    @cached_property
    def _private(self) -> PrivateEnglish:
        text = self._private_text()
        return PrivateEnglish(f"{text}\n\n{shape(text)}")

    @cached_property
    def _by_english(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entries in self._catalog.files.values():
            for entry in entries:
                if entry.korean:
                    found[entry.english].append(entry)
        return found

    @cached_property
    def _predecessors(self) -> Predecessors:
        unused = (entry for entries in self._unused.values() for entry in entries)
        return Predecessors(entry for entry in unused if not self.is_private(entry))

    @cached_property
    def all_english(self) -> set[str]:
        return {english for uses in self.uses.values() for english in uses.of}

    @cached_property
    def by_shape(self) -> dict[str, list[Segment]]:
        found: dict[str, list[Segment]] = defaultdict(list)
        for uses in self.uses.values():
            for english, segments in uses.of.items():
                found[shape(english)] += segments
        return found

    @cached_property
    def _heirs(self) -> dict[tuple[str, int], set[str]]:
        """Give the pages that have taken over each orphan, by its place."""
        heirs = defaultdict(set)
        for page, uses in self.uses.items():
            for segment in uses.segments:
                entry = self._entry(segment)
                if entry and entry is not self.own(segment):
                    heirs[entry.place].add(page)
        return heirs

    def _has_only_moved(self, orphan: Entry, page: str) -> bool:
        """Say whether a correction lives on in other text, and `page` has not lost it."""
        if orphan.obsolete or not orphan.human_edited or orphan.place not in self._heirs:
            return False
        return page in self._heirs[orphan.place] or not self._kinship(page)[orphan.file]

    def _is_gone(self, entry: Entry) -> bool:
        return entry.english not in self.all_english and not self.is_private(entry)

    def _count_kinship(self, page: str) -> Counter[str]:
        """A renamed page is recognised by how much of its text another file has lost."""
        texts = self.uses[page].of if page in self.uses else {}
        lost = (e.file for text in texts for e in self._unused.get(shape(text), ()))
        return Counter(lost) + Counter({file_for(page): len(texts) + 1})

    def _entry(self, segment: Segment) -> Entry | None:
        """Give a segment's own entry, unless an orphan has a better claim."""
        own = self.own(segment)
        if not self._unused or (own and own.human_edited and not own.obsolete):
            return own
        orphans = self._orphans_like(segment)
        if own and own.korean:
            orphans = [orphan for orphan in orphans if self._overrules(orphan, own, segment)]
        best, is_outdated = None, False
        for orphan in orphans:
            if is_outdated and orphan.human_edited:
                continue
            if carried_korean(orphan, segment):
                best = orphan
                break
            if orphan.human_edited and not orphan.obsolete:
                break  # the latest correction guides a new translation: no older Korean returns
            is_outdated |= orphan.human_edited  # only a model's revision of it can be newer
        if not best:
            return own
        if sum(e.file == best.file and e.english == best.english for e in orphans) == 1:
            return best
        # Its page had several Koreans for that English.
        by_use = self._inherited(segment.page, best.file, best.english, english_of(segment))
        chosen = by_use.get(segment, best)
        return chosen if carried_korean(chosen, segment) else own

    def _orphans_like(self, segment: Segment) -> list[Entry]:
        """List the orphans whose English has the shape of a segment's, the likeliest first."""
        english = english_of(segment)

        def rank(orphan: Entry) -> tuple[int, ...]:
            kinship = self._kinship(segment.page)[orphan.file]
            is_same = orphan.english == english
            # Entries have no dates, but the latest has most in common with today's English.
            shared = len(self._details(orphan.english) & self._details(english))
            return is_same, orphan.human_edited, not orphan.obsolete, shared, kinship

        return sorted(self._unused.get(shape(english), ()), key=rank, reverse=True)

    def _inherit(self, page: str, name: str, old: str, new: str) -> dict[Segment, Entry]:
        """Assign a file's entries to a page on which the English `old` has become `new`."""
        by_line = {entry.line: entry for entry in self._catalog.files[name]}
        entries = [replace(e, english=new) if e.english == old else e for e in by_line.values()]
        return {use: by_line[entry.line] for use, entry in self.uses[page].assign(entries).items()}

    def _overrules(self, orphan: Entry, own: Entry, segment: Segment) -> bool:
        """A correction passes to a copy of its text once the original has gone.

        A word or two may mean something else there, so the copy must show that it is one.
        """
        if not orphan.human_edited or orphan.english != own.english or self.is_private(orphan):
            return False
        if own.human_edited and orphan.obsolete:
            return False
        return (
            orphan.machine_wrote(own.korean)
            or (len(own.english.split()) >= _UNAMBIGUOUS_WORDS and not segment.sense)
            or 2 * self._kinship(segment.page)[orphan.file] >= len(self.uses[segment.page].of)
        )

    def _predecessor(self, segment: Segment) -> Entry | None:
        if not self._unused:
            return None
        for orphan in self._orphans_like(segment):  # which could not be carried over
            if orphan.human_edited and not self.is_private(orphan):
                return orphan
        neighbours = self._gaps(segment.page).get(segment, [])
        entry = self._predecessors.of(english_of(segment), self._kinship(segment.page), neighbours)
        return entry and (self._original(entry) or entry)

    def _find_gaps(self, page: str) -> dict[Segment, list[Entry]]:
        """Give each new segment the orphans that follow the same unchanged text."""
        uses = self.uses.get(page)
        if not uses:
            return {}
        after: dict[str | None, list[Entry]] = defaultdict(list)
        anchor = None
        for entry in self._catalog.files.get(self._names[page], ()):
            if entry.english in uses.of:
                anchor = entry.english
            elif entry.korean and not entry.obsolete and self._is_gone(entry):
                after[anchor].append(entry)
        gaps, anchor, seen = {}, None, set()
        for segment in uses.segments:
            own = self.own(segment)
            if not own:
                gaps[segment] = after.get(anchor, [])
            elif own.message not in seen:
                seen.add(own.message)
                anchor = own.english
        return gaps

    def _original(self, entry: Entry) -> Entry | None:
        """Give the person's entry that a model's revision builds on."""
        if not entry.is_revision or entry.human_edited:
            return None
        same = self._by_english.get(entry.previous or entry.english, ())
        theirs = (e for e in same if e.human_edited and e.obsolete)
        # Once `--prune` has dropped it, the revision is all that is left of their wording.
        stand_in = replace(entry, machine="", is_revision=False)
        return max(theirs, key=lambda e: e.file == entry.file, default=stand_in)


def carried_korean(orphan: Entry, segment: Segment) -> str | None:
    """Give an entry's Korean as it reads for a segment of the same shape, if that is certain."""
    if orphan.english == english_of(segment):
        return orphan.korean
    return carry_over(segment, orphan.english, orphan.korean, by_person=orphan.human_edited)
