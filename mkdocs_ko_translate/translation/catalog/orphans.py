"""Find what became of an unused entry's English: moved, reworded, split, joined or private."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from mkdocs_ko_translate.markup.wording import TELLING_LENGTH, Wording, Words, words_of
from mkdocs_ko_translate.storage.catalog import Entry

_SIMILAR = 0.55
_MOSTLY = 0.8
_MOST_COMPARED = 20
_FEWEST_WORDS = 4
_OTHER_PAGE_PENALTY = 0.2
_COMMON = frozenset("the and for you your with this that are can from not its will".split())

_BOUNDARY = re.compile(r"[\n|\"':\[\]{}<>]")


class Predecessors:
    """Entries whose English has gone, searched by their words."""

    def __init__(self, orphans: Iterable[Entry]) -> None:
        self._with_word: dict[str, list[Entry]] = defaultdict(list)
        for entry in orphans:
            for word in set(_words(entry.english)):
                self._with_word[word].append(entry)

    def of(self, english: str, kin: Collection[str], neighbours: Sequence[Entry]) -> Entry | None:
        """Give the entry that this English is most likely an edit of.

        `kin` are the files that its page has had. `neighbours` stood where it now stands.
        """
        words = _words(english)
        known = sorted(word for word in set(words) if word in self._with_word)
        rarest = sorted(known, key=lambda word: len(self._with_word[word]))[:12]
        shared = Counter(entry for word in rarest for entry in self._with_word[word][:200])
        candidates = [entry for entry, _ in shared.most_common(_MOST_COMPARED)]
        if joined := _joined(words, candidates):
            return joined

        def score(entry: Entry) -> float:
            penalty = 0 if entry.file in kin else _OTHER_PAGE_PENALTY
            tie_break = 0.02 * entry.human_edited - 0.01 * entry.obsolete
            return _similarity(entry, english) - penalty + tie_break

        best = max(candidates, key=score, default=None)
        if best and score(best) > _SIMILAR:
            return best
        # Only a person's wording is worth a guess from its place alone.
        theirs = [entry for entry in neighbours if entry.human_edited or entry.is_revision]
        related = [entry for entry in theirs if _keywords(entry.english) & _keywords(english)]
        if len(neighbours) == 1:
            related = theirs
        return max(related, key=score, default=None)


def _words(markdown: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"\]\([^()]*\)|</?[a-z][^<>]*>", "", markdown.lower()))


def _keywords(markdown: str) -> set[str]:
    return {word[:5] for word in _words(markdown) if len(word) > 2 and word not in _COMMON}


def _share_in(part: list[str], whole: list[str]) -> float:
    """Say how much of `part` stands in `whole`, in runs of words."""
    if len(part) < _FEWEST_WORDS:
        return 0
    blocks = SequenceMatcher(None, part, whole, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 1) / len(part)


def _similarity(entry: Entry, english: str) -> float:
    old, new = _words(entry.english), _words(english)
    pieces = (entry.english.lower(), english.lower()) if len(english) < 60 else (old, new)
    ratio = SequenceMatcher(None, *pieces).ratio()
    if not entry.human_edited:
        return ratio
    shorter, longer = sorted((old, new), key=len)  # a paragraph has been split, or added to
    share = _share_in(shorter, longer)
    return max(ratio, 0.8 * share) if share >= _MOSTLY else ratio


def _joined(words: list[str], candidates: Iterable[Entry]) -> Entry | None:
    """Give one entry for several corrected paragraphs that have become one."""
    parts: dict[int, Entry] = {}
    covered: set[int] = set()
    for entry in candidates:
        own = _words(entry.english)
        if entry.human_edited and _share_in(own, words) >= _MOSTLY:
            _, start, size = SequenceMatcher(None, own, words, autojunk=False).find_longest_match()
            span = range(start, start + size)
            if covered.isdisjoint(span):
                covered.update(span)
                parts[start] = entry
    if len(parts) < 2:
        return None
    entries = [parts[start] for start in sorted(parts)]
    return Entry(" ".join(e.english for e in entries), " ".join(e.korean for e in entries))


class PrivateEnglish:
    """Compares words alone, since an entry is not wrapped or quoted as its source is."""

    def __init__(self, text: str) -> None:
        self._wording = Wording([text])
        pieces = [*text.split("\n"), *_BOUNDARY.split(text)]
        self._pieces = {_without_number(words_of(piece)) for piece in pieces} - {()}

    def among(self, entries: Sequence[Entry], *, has_segments: bool) -> list[Entry]:
        """Pick them out of the entries that a page, which may be gone, does not use."""
        found = [entry for entry in entries if self._has(words_of(entry.english))]
        if has_segments:
            return found
        live = [entry for entry in entries if not entry.obsolete]
        if live and 2 * sum(not entry.obsolete for entry in found) >= len(live):
            return live + found  # the page is there, and the rest may be its snippets or macros
        return [entry for entry in found if len(words_of(entry.english)) >= TELLING_LENGTH]

    def _has(self, words: Words) -> bool:
        if len(words) < TELLING_LENGTH:
            return _without_number(words) in self._pieces
        return self._wording.has(words)


def _without_number(words: Words) -> Words:
    """A line of a numbered list starts with a number that its entry lacks."""
    return words[1:] if len(words) > 1 and words[0].isdigit() else words
