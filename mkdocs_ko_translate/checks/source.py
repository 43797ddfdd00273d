"""What every check is given: the English as the policy sees it, and a Korean beside it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from mkdocs_ko_translate.checks.protection import Protected
from mkdocs_ko_translate.glossary.matching import Mention
from mkdocs_ko_translate.korean.register import Style
from mkdocs_ko_translate.segment import ATOM, EDGE, Segment, plain

Exemption = Literal["no-words", "korean", "names", "bibliography", "other-language"]

WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z'’]++(?![0-9])")

_ABBREVIATIONS = "e.g i.e E.g I.e al vs cf Cf Fig Figs Eq Sec Tab No Mr Ms Dr approx resp".split()
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)})" for word in _ABBREVIATIONS)
_STOP = rf"(?=[.!?]){_NOT_ABBREVIATED}(?<!^\d)(?<!\.)[.!?][\"'”’)\]{EDGE}]*+ +"
_MAY_END = re.compile(r"[.!?]\W* ")
_ENGLISH_END = re.compile(rf"(?<!\b[A-Z]){_STOP}(?=[\"“(\[{EDGE}]*+[A-Z0-9{ATOM}])")
_ANY_END = re.compile(rf"(?:{_STOP}|(?<=[다요])[.!?])(?=[^\w{ATOM}]*+.)")

HANGUL = re.compile("[가-힣]")
HANGUL_RUN = re.compile("[가-힣]+")
_LATIN_RUN = re.compile("[A-Za-z]{2,}")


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


@dataclass
class Pair:
    """An English segment and a Korean that is offered for it."""

    segment: Segment
    source: Source
    korean: str
    """As tagged text."""
    style: Style
    by_person: bool = False
    """True for Korean that a person wrote or approved."""
    korean_view: str = field(init=False)
    """The plain view of the Korean."""
    target: str = field(init=False)
    """The same without the edges of paired slots."""
    has_hangul: bool = field(init=False)
    is_unchanged: bool = field(init=False)
    """True where the English was left exactly as it was."""

    def __post_init__(self) -> None:
        self.korean_view = plain(self.korean)
        self.target = self.korean_view.replace(EDGE, "")
        self.has_hangul = bool(HANGUL.search(self.target))
        self.is_unchanged = self.korean_view == self.source.view

    @cached_property
    def ratio(self) -> float:
        """How many syllables the Korean spends on each letter of the English prose."""
        syllables = sum(map(len, HANGUL_RUN.findall(self.target)))
        kept = sum(
            len(word) for word in _LATIN_RUN.findall(self.target) if word in self.source.prose
        )
        return (syllables + kept * 0.45) / max(self.source.letters, 1)


def without_spaces(text: str) -> str:
    """Korean spacing varies: 미세조정 is 미세 조정."""
    return "".join(text.split())
