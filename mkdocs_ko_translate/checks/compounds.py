"""Tell a hyphenated name, such as `phi-3-mini`, from hyphenated prose, such as `LLM-based`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Compound(NamedTuple):
    """A hyphenated name in an English text."""

    start: int
    text: str
    is_certain: bool
    """False where it may be prose: `Hybrid-Dial` is a dataset, but `Multi-Head` is not."""


_PIECE = r"[A-Za-z0-9]++(?:(?<=\d)\.\d[A-Za-z0-9]*+)*+"
_COMPOUND = re.compile(
    rf"(?<![\w.@#$-])(?=[A-Za-z][\w.]*+-|\d++-[A-Z]){_PIECE}(?:-{_PIECE})++(?!_)"
)
_MIXED = re.compile("(?<![A-Za-z])([A-Za-z]{3,})-[가-힣]|[가-힣]-([A-Za-z]{3,})")
_NAME_SHAPE = re.compile(r"[A-Za-z][A-Z]|[A-Za-z]\d|\d(?!st|nd|rd|th)[A-Za-z]")

# What tells the members of a family of models or datasets apart.
_VARIANTS = frozenset(
    """
    base large small medium tiny mini nano micro turbo instruct chat pro flash lite plus max ultra
    preview latest cased uncased xl xxl hf it eval bench easy hard challenge vision coder math
    reasoning thinking embed embedding distilled verified sonnet opus haiku
    """.split()
)
_ONLY_IN_NAMES = frozenset("instruct uncased xl xxl hf".split())
_NAME_ENDINGS = frozenset(
    "bench chat coder eval flash large lite mini nano plus pro small tiny turbo".split()
)

# Ordinary English that joins a name with a hyphen.
_SUFFIXES = frozenset(
    """
    able agnostic aware bound built capable centric class compatible compliant dependent driven
    equivalent era first free friendly grade heavy independent intensive level like native only
    ready safe scale serializable side specific style type wide wise fine pre well
    """.split()
)
_PREFIXES = frozenset("anti cross in inter intra multi non off on per single sub".split())
_COUNTED = frozenset(
    """
    after base before day early extra figure late level mid over page part phase post pre section
    stage step table tier top type under up version very
    """.split()
)
_JOINTS = frozenset("and as by or per to vs".split())
_MEASURES = frozenset("bit byte character day digit hour minute month second week year".split())


def hyphenated_names(view: str) -> Iterator[Compound]:
    """
    >>> [name.text for name in hyphenated_names("A top-10, well-known gpt-4o-mini-based tool")]
    ['gpt-4o-mini']
    """
    if "-" not in view:
        return
    for found in _COMPOUND.finditer(view):
        start, pieces = found.start(), found[0].split("-")
        while pieces and _is_suffix(pieces[-1]):
            pieces.pop()
        if len(pieces) > 1 and _is_prefix(pieces[0]) and _NAME_SHAPE.search(pieces[1]):
            start += len(pieces.pop(0)) + 1
        is_certain = _certainty(pieces) if len(pieces) > 1 else None
        if is_certain is not None:
            yield Compound(start, "-".join(pieces), is_certain)


def half_translated(english: str, korean: str) -> str | None:
    """Find an English compound that is part Hangul and part Latin in the Korean.

    >>> half_translated("Use scikit-learn, a Python-based tool.", "Python-기반 scikit-학습")
    'scikit-learn'
    """
    for head, tail in dict.fromkeys(_MIXED.findall(korean)):
        kept = head or tail
        pattern = rf"\b{kept}-([A-Za-z]+)" if head else rf"\b([A-Za-z]+)-{kept}\b"
        found = re.search(pattern, english) if not kept.isupper() else None
        if found and not (_is_suffix(found[1]) or _is_prefix(found[1])):
            return found[0]
    return None


def _is_suffix(piece: str) -> bool:
    word = piece.lower()
    is_participle = len(word) > 4 and word.endswith(("ed", "ing")) and word not in _VARIANTS
    return is_participle or (word in _SUFFIXES and piece != "Type")  # as in Content-Type


def _is_prefix(piece: str) -> bool:
    return piece.lower() in _PREFIXES or piece in ("pre", "post")


def _certainty(pieces: Sequence[str]) -> bool | None:
    """Give True for a name, False for what may be one, and None for prose."""
    head, tail = pieces[0], pieces[-1]
    shaped = [bool(_NAME_SHAPE.search(piece)) for piece in pieces]
    has_number = any(piece[0].isdigit() for piece in pieces)
    if head.lower() in _COUNTED or head[0].isdigit() or tail.lower() in _MEASURES:
        return None
    if not _JOINTS.isdisjoint(pieces):  # Text-to-SQL, English-to-Korean
        return False if any(shaped) else None
    if has_number:
        return len(pieces) > 2 or any(shaped) or head[0].isupper()
    is_variant = tail.lower() in _VARIANTS or len(tail) == 1
    if any(shaped):
        if shaped[-1]:
            return len(pieces) > 2 or not head.islower() or not tail.isupper()
        if head.isupper() and head.isalpha() and tail.islower() and not is_variant:
            return None  # an acronym and an ordinary word: API-key
        return is_variant or (tail[0].isupper() and shaped[0] and not head.isupper())
    if tail.lower() in _ONLY_IN_NAMES or (len(head) == 1 and head.isupper() and tail in _VARIANTS):
        return True
    if len(pieces) > 2 and _VARIANTS.issuperset(pieces[1:]):  # bert-base-cased
        return True
    if tail in _NAME_ENDINGS or (head[0].isupper() and tail[0].isupper()):
        return False
    return None
