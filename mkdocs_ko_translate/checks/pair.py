"""What every check is given."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from mkdocs_ko_translate.checks.source import Source
from mkdocs_ko_translate.korean.register import Style
from mkdocs_ko_translate.segment import EDGE, Segment, plain

HANGUL = re.compile("[가-힣]")
_HANGUL_RUN = re.compile("[가-힣]+")
_LATIN_RUN = re.compile("[A-Za-z]{2,}")


@dataclass(slots=True)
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
    ratio: float = field(init=False)
    """How many syllables the Korean spends on each letter of the English prose."""

    def __post_init__(self) -> None:
        self.korean_view = plain(self.korean)
        self.target = self.korean_view.replace(EDGE, "")
        self.has_hangul = bool(HANGUL.search(self.target))
        self.is_unchanged = self.korean_view == self.source.view
        self.ratio = self._weigh()

    def _weigh(self) -> float:
        syllables = sum(map(len, _HANGUL_RUN.findall(self.target)))
        kept = sum(
            len(word) for word in _LATIN_RUN.findall(self.target) if word in self.source.prose
        )
        return (syllables + kept * 0.45) / max(self.source.letters, 1)


def without_spaces(text: str) -> str:
    """Korean spacing varies: 미세조정 is 미세 조정."""
    return "".join(text.split())
