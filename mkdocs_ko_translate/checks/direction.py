"""Doubts that something is turned into its reverse: from and to, or maximum and minimum."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from mkdocs_ko_translate.checks.fault import Fault, doubt
from mkdocs_ko_translate.checks.pair import Pair


class Opposites(NamedTuple):
    """Two English words of opposite meaning, and the Korean of each, as patterns."""

    english: tuple[str, str]
    korean: tuple[str, str]


_OPPOSITES = [
    Opposites((r"\bmax|\bmost\b", r"\bmin(?:\b|im)|\bleast\b"), ("최대|최댓", "최소|최솟")),
    Opposites((r"\d ?a\.?m\b|morning", r"\d ?p\.?m\b|afternoon"), ("오전", "오후")),
    Opposites((r"\benabl", r"disabl|deactiv|inactiv|\boff\b"), ("(?<!비)활성화", "비활성화")),
    Opposites(
        (r"increas|\brais|gr[oe]w|\br[io]se", r"decreas|reduc|lower|\bf[ae]ll|\bdrop"),
        ("증가|늘[리립어]", "감소|줄[이입어]"),
    ),
]
_ANY_OPPOSITE = re.compile("최[대댓소솟]|오[전후]|활성화|증가|감소|늘[리립어]|줄[이입어]")
_THING = r"(<x\d+/>|\bv\d(?:[\d.]*\d)?)"
_MOVE = re.compile(f"{_THING} (?:to|into) {_THING}")


def check_direction(pair: Pair) -> Iterator[Fault]:
    if pair.segment.is_fragment:
        return
    if _ANY_OPPOSITE.search(pair.target):
        yield from _opposites(pair.source.view.lower(), pair.target)
    for origin, goal in set(_MOVE.findall(pair.segment.text)) if "to " in pair.segment.text else ():
        # "Copy A to B" makes A the object. Only the exact reverse is doubted.
        is_object = re.search(f"{goal}(?:[을를]|에서|부터) ", pair.korean)
        if is_object and re.search(f"{origin}(?:에|으?로|까지) ", pair.korean):
            yield doubt("the origin and the destination may have changed places")


def _opposites(english: str, korean: str) -> Iterator[Fault]:
    for words, renderings in _OPPOSITES:
        ours = [bool(re.search(word, english)) for word in words]
        theirs = [re.search(rendering, korean) for rendering in renderings]
        for side, other in ((0, 1), (1, 0)):
            if ours[side] and not ours[other] and not theirs[side] and (said := theirs[other]):
                yield doubt("{found!r} may be the opposite of what the English says", found=said[0])
