"""Find a segment's catalog entry, even after its text has moved or changed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache

from mkdocs_ko_translate.markup.inline import carry_over, from_markdown, skeleton, to_markdown
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, file_for, fingerprint

TITLE = "title"
_SIMILAR = 0.55
_MOST_COMPARED = 20


@dataclass(slots=True, frozen=True)
class CatalogMatch:
    """What the catalog has for one segment."""

    entry: Entry | None = None
    korean: str | None = None
    """The entry's Korean as tagged text, if it has any."""
    is_carried_over: bool = False
    """True where the entry was for other code or link targets, which have been swapped."""
    previous: Entry | None = None
    """Where there is no Korean: the entry for the English that this segment is an edit of."""


class CatalogIndex:
    """An *orphan* is an entry whose English is no longer on the page that its file is for."""

    def __init__(self, catalog: Catalog, pages: Mapping[str, Sequence[Segment]]) -> None:
        self.english = cache(lambda segment: to_markdown(segment, segment.text))
        self._own: dict[tuple[str, str, str], Entry] = {}
        self._anywhere: dict[str, list[Entry]] = defaultdict(list)
        self._orphans: dict[str, list[Entry]] = defaultdict(list)  # by skeleton
        self._orphans_with_word: dict[str, list[Entry]] = defaultdict(list)
        wanted = {
            file_for(page): set(map(self.english, segments)) for page, segments in pages.items()
        }
        for name, entries in catalog.files.items():
            for entry in sorted(
                entries,
                key=lambda entry: (entry.human_edited, bool(entry.korean), not entry.obsolete),
            ):
                self._own[name, entry.english, entry.context] = entry
                if entry.korean:
                    self._anywhere[entry.english].append(entry)
                if entry.korean and entry.english not in wanted.get(name, ()):
                    self._orphans[skeleton(entry.english)].append(entry)
                    for word in set(entry.english.lower().split()):
                        self._orphans_with_word[word].append(entry)
        # A renamed page is recognised by how much of its text another file has lost.
        self._kinship: dict[str, Counter[str]] = {}
        for name, texts in wanted.items() if self._orphans else ():
            lost = (e.file for text in texts for e in self._orphans.get(skeleton(text), ()))
            self._kinship[name] = Counter(lost) + Counter({name: len(texts) + 1})

    def find(self, segment: Segment) -> CatalogMatch:
        entry = self.own(segment)
        if not (entry and entry.korean):
            entry = self.moved(segment) or entry
        if entry and entry.korean:
            return CatalogMatch(entry, self.korean(segment, entry), not self.is_stored(entry))
        return CatalogMatch(entry, previous=self.predecessor(segment))

    def own(self, segment: Segment) -> Entry | None:
        name, english = file_for(segment.page), self.english(segment)
        contexts = (TITLE, "") if segment.is_title else ("", TITLE)
        return next((e for c in contexts if (e := self._own.get((name, english, c)))), None)

    def moved(self, segment: Segment) -> Entry | None:
        """Give an orphan with this English, or one that differs only in code and link targets."""
        if not self._orphans:
            return None
        english = self.english(segment)
        kinship = self._kinship.get(file_for(segment.page), Counter())
        orphan = max(
            self._orphans.get(skeleton(english), ()),
            key=lambda e: (e.english == english, kinship[e.file], e.human_edited, not e.obsolete),
            default=None,
        )
        if orphan is None or orphan.english == english:
            return orphan
        korean = carry_over(orphan.english, english, orphan.korean)
        machine = "" if orphan.human_edited else fingerprint(korean)
        return replace(orphan, english=english, korean=korean, machine=machine)

    def is_stored(self, entry: Entry) -> bool:
        return (entry.file, entry.english, entry.context) in self._own

    def korean(self, segment: Segment, entry: Entry) -> str:
        return from_markdown(segment, entry.korean)

    def elsewhere(self, segment: Segment) -> Iterable[Entry]:
        return sorted(self._anywhere.get(self.english(segment), ()), key=lambda e: e.human_edited)

    def predecessor(self, segment: Segment) -> Entry | None:
        """Give the orphan that this segment is most likely an edit of."""
        if not self._orphans:
            return None
        english = self.english(segment).lower()
        kinship = self._kinship.get(file_for(segment.page), Counter())
        lists = sorted(
            (self._orphans_with_word.get(w, []) for w in sorted(set(english.split()))), key=len
        )
        shared = Counter(e for entries in [x for x in lists if x][:12] for e in entries[:200])
        best, best_score = None, _SIMILAR
        for entry, _ in shared.most_common(_MOST_COMPARED):
            old, new = entry.english.lower(), english
            pieces = (old, new) if len(new) < 60 else (old.split(), new.split())
            score = SequenceMatcher(None, *pieces).ratio() - (0 if kinship[entry.file] else 0.2)
            if score - 0.01 * entry.obsolete > best_score:
                best, best_score = entry, score - 0.01 * entry.obsolete
        return best
