"""Sentence ends in English and in Korean."""

from __future__ import annotations

import re
from itertools import pairwise

from mkdocs_ko_translate.segment import ATOM, EDGE

_ABBREVIATIONS = "e.g i.e E.g I.e al vs cf Cf Fig Figs Eq Sec Tab No Mr Ms Dr approx resp".split()
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)})" for word in _ABBREVIATIONS)
_STOP = rf"(?=[.!?]){_NOT_ABBREVIATED}(?<!^\d)(?<!\.)[.!?][\"'”’)\]{EDGE}]*+ +"
_MAY_END = re.compile(r"[.!?]\W* ")
_ENGLISH_END = re.compile(rf"(?<!\b[A-Z]){_STOP}(?=[\"“(\[{EDGE}]*+[A-Z0-9{ATOM}])")
_ANY_END = re.compile(rf"(?:{_STOP}|(?<=[다요])[.!?])(?=[^\w{ATOM}]*+.)")


def english_sentences(view: str) -> list[str]:
    """Split a plain view. The pieces, which keep their trailing space, join up to the whole."""
    if not _MAY_END.search(view):
        return [view]
    ends = [0, *(match.end() for match in _ENGLISH_END.finditer(view)), len(view)]
    return [view[start:end] for start, end in pairwise(ends)]


def count_stops(view: str) -> int:
    """Count sentences without the help of capitals, which Korean lacks. It may count too many."""
    return len(_ANY_END.findall(view)) + 1
