"""What every check is given."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from mkdocs_ko_translate.checks.source import WORD, Source
from mkdocs_ko_translate.korean.register import Style
from mkdocs_ko_translate.segment import Segment

HANGUL = re.compile("[가-힣]")


@dataclass
class Pair:
    """An English segment and a Korean that is offered for it."""

    segment: Segment
    source: Source
    korean: str
    """As tagged text."""
    target: str
    """The plain view of the Korean, without the edges of paired slots."""
    style: Style
    by_person: bool = False
    """True for Korean that a person wrote or approved."""

    @cached_property
    def length_ratio(self) -> tuple[int, float]:
        """Give the English prose's letters, and how many syllables the Korean spends on each."""
        letters = sum(map(len, WORD.findall(self.source.prose)))
        kept = sum(len(word) for word in WORD.findall(self.target) if word in self.source.prose)
        return letters, (len(HANGUL.findall(self.target)) + kept * 0.45) / max(letters, 1)


def squeeze(text: str) -> str:
    """Korean spacing varies: 미세조정 is 미세 조정."""
    return "".join(text.split())
