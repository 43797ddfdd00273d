"""What the policy sees in one English text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from mkdocs_ko_translate.checks.protection import Protected
from mkdocs_ko_translate.glossary.matching import Mention
from mkdocs_ko_translate.segment import ATOM, EDGE

Exemption = Literal["no-words", "korean", "names", "bibliography", "other-language"]
LEFT_ON_PURPOSE: dict[Exemption, str] = {
    "names": "only names and kept terms",
    "bibliography": "an entry of a reference list",
    "other-language": "not English",
}
"""The exemptions that leave a reader with words that are not Korean, and so are worth listing."""

WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z'’]++(?![0-9])")

_ABBREVIATIONS = "e.g i.e E.g I.e al vs cf Cf Fig Figs Eq Sec Tab No Mr Ms Dr approx resp".split()
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)})" for word in _ABBREVIATIONS)
_STOP = rf"(?=[.!?]){_NOT_ABBREVIATED}(?<!^\d)(?<!\.)[.!?][\"'”’)\]{EDGE}]*+ +"
_MAY_END = re.compile(r"[.!?]\W* ")
_ENGLISH_END = re.compile(rf"(?<!\b[A-Z]){_STOP}(?=[\"“(\[{EDGE}]*+[A-Z0-9{ATOM}])")
_ANY_END = re.compile(rf"(?:{_STOP}|(?<=[다요])[.!?])(?=[^\w{ATOM}]*+.)")


@dataclass(slots=True)
class Source:
    """An English text, with its glossary terms and protected text marked."""

    view: str
    """The plain view of the English. The offsets below refer to it."""
    mentions: list[Mention]
    """The glossary terms in it."""
    protected: list[Protected]
    """What else must come back unchanged."""
    prose: str
    """The view with kept terms and surely protected text blanked: what there is to translate."""
    letters: int
    """How many letters the words of `prose` have."""
    guesses: frozenset[str]
    """The texts among `protected` that may be prose after all, and so stay in `prose`."""
    exemption: Exemption | None
    """Why the text is left as it is, if it is."""

    @property
    def is_exempt(self) -> bool:
        return self.exemption is not None


def blank(text: str, spans: Iterable[tuple[int, int]]) -> str:
    parts, position = [], 0
    for start, end in sorted(spans):
        start = max(start, position)
        parts += [text[position:start], "\0" * (end - start)]
        position = max(end, position)
    return "".join(parts) + text[position:]


def english_sentences(view: str) -> list[str]:
    """Split a plain view. The pieces, which keep their trailing space, join up to the whole."""
    if not _MAY_END.search(view):
        return [view]
    ends = [0, *(match.end() for match in _ENGLISH_END.finditer(view)), len(view)]
    return [view[start:end] for start, end in pairwise(ends)]


def count_stops(view: str) -> int:
    """Count sentences without the help of capitals, which Korean lacks. It may count too many."""
    return len(_ANY_END.findall(view)) + 1
