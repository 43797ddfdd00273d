"""Find the entries whose English is still in the docs, but is drafted, excluded or opted out."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mkdocs_ko_translate.markup.wording import TELLING_LENGTH, Wording, Words, words_of
from mkdocs_ko_translate.storage.catalog import Entry

_BOUNDARY = re.compile(r"[\n|\"':\[\]{}<>]")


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
