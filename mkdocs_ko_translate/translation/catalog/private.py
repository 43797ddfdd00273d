"""Find the entries whose English is still in the docs, but is drafted, excluded or opted out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from mkdocs_ko_translate.storage.catalog import Entry

_RUN = 4  # words; a shorter text turns up inside others by chance
_WORD = re.compile(r"[^\W_]+")
_BOUNDARY = re.compile(r"[\n|\"':\[\]{}<>]")


class PrivateEnglish:
    """Compares words alone, since an entry is not wrapped or quoted as its source is."""

    def __init__(self, text: str) -> None:
        self._runs = set(_runs(_WORD.findall(text)))
        pieces = map(_WORD.findall, [*text.split("\n"), *_BOUNDARY.split(text)])
        self._short = {_without_number(words) for words in pieces if 0 < len(words) <= _RUN}

    def among(self, entries: Sequence[Entry], *, has_segments: bool) -> list[Entry]:
        """Pick them out of the entries that a page, which may be gone, does not use."""
        found = [entry for entry in entries if self._has(_WORD.findall(entry.english))]
        if has_segments:
            return found
        live = [entry for entry in entries if not entry.obsolete]
        if live and 2 * sum(not entry.obsolete for entry in found) >= len(live):
            return live + found  # the page is there, and the rest may be its snippets or macros
        return [entry for entry in found if len(_WORD.findall(entry.english)) >= _RUN]

    def _has(self, words: list[str]) -> bool:
        if len(words) < _RUN:
            return _without_number(words) in self._short
        return all(run in self._runs for run in _runs(words))


def _runs(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(_RUN)), strict=False)


def _without_number(words: list[str]) -> tuple[str, ...]:
    """A line of a numbered list starts with a number that its entry lacks."""
    return tuple(words[1:] if len(words) > 1 and words[0].isdigit() else words)
