"""Pair the segments of an English page with those of a translation that a person wrote."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from mkdocs_ko_translate.markup.document import Document, Place
from mkdocs_ko_translate.segment import TAG, Segment, Slot, escape, plain, tag_number

_NAME_OR_NUMBER = re.compile(r"[A-Za-z0-9]*[A-Z0-9][A-Za-z0-9]*")
_TARGET = re.compile(r'\b(?:href|src)="([^"]*)"')
_OPENING_TAG = re.compile(r"<(\w+)[^<>]*>\s*$")
_LARGEST_TABLE = 250_000  # cells; past this, only exact matches of shape are paired
_GAP_COST = 1.0


def align(english: Document, korean: Document) -> list[tuple[Segment, Segment]]:
    """Pair segments in page order, leaving out those with no counterpart."""
    return [
        pair
        for attributes in (False, True)
        for pair in _align(_shapes(english, attributes), _shapes(korean, attributes))
    ]


def in_slots_of(english: Segment, korean: Segment) -> str:
    """Renumber a Korean segment's tags to the English slots that they match, in any order."""
    free: dict[str, list[int]] = defaultdict(list)
    for number, slot in reversed(list(enumerate(english.slots, 1))):
        free[_identity(slot)].append(number)
    numbers = [(free[_identity(slot)] or [0]).pop() for slot in korean.slots]

    def renumbered(match: re.Match[str]) -> str:
        slot, number = korean.slot(match[0]), numbers[tag_number(match[0]) - 1]
        if number:
            return re.sub(r"\d+", str(number), match[0])
        if slot.is_link:
            return "<x0/>" if match[0][1] != "/" else ""
        return escape(slot.text)  # a translator's own emphasis or code style harms nothing

    return TAG.sub(renumbered, korean.text)


def _identity(slot: Slot) -> str:
    name = re.match(r"<[^\s>]*", slot.opener)
    targets = _TARGET.findall(slot.opener)
    return f"{name and name[0]} {bool(slot.closer)} {targets} {slot.text}"


class _Shape:
    """What of a segment is the same in both languages."""

    def __init__(self, document: Document, place: Place) -> None:
        self.segment = segment = place.segment
        opening = _OPENING_TAG.search(document.html, max(place.start - 200, 0), place.start)
        level = opening[1] if opening and segment.kind == "heading" else ""
        self.block = f"{segment.kind} {level}"
        self.marks = Counter(map(_identity, segment.slots))
        self.key = (self.block, *sorted(self.marks.elements()))
        self.marks.update(
            word for word in _NAME_OR_NUMBER.findall(plain(segment.text)) if not word.istitle()
        )
        self.length = len(segment.text.encode())  # Korean takes about as many bytes as English

    def cost(self, other: _Shape) -> float:
        if self.block != other.block:
            return 3 * _GAP_COST
        shared, total = (self.marks & other.marks).total(), (self.marks | other.marks).total()
        lengths = sorted((self.length + 20, other.length + 20))
        return (1 - shared / total if total else 0.1) + 1.3 * (1 - lengths[0] / lengths[1])


def _shapes(document: Document, attributes: bool) -> list[_Shape]:
    places = (p for p in document.places if (p.segment.kind == "attribute") == attributes)
    return [_Shape(document, place) for place in places]


def _align(ours: Sequence[_Shape], theirs: Sequence[_Shape]) -> Iterator[tuple[Segment, Segment]]:
    if [shape.block for shape in ours] == [shape.block for shape in theirs]:
        pairs = list(enumerate(range(len(ours))))
    elif len(ours) * len(theirs) <= _LARGEST_TABLE:
        pairs = _cheapest_path(ours, theirs)
    else:
        matcher = SequenceMatcher(None, [s.key for s in ours], [s.key for s in theirs])
        pairs = [
            (a + n, b + n) for a, b, size in matcher.get_matching_blocks() for n in range(size)
        ]
    return ((ours[a].segment, theirs[b].segment) for a, b in pairs)


def _cheapest_path(ours: Sequence[_Shape], theirs: Sequence[_Shape]) -> list[tuple[int, int]]:
    """Edit distance, where pairing two segments costs more the less alike they are."""
    table = [[column * _GAP_COST for column in range(len(theirs) + 1)]]
    for one in ours:
        above, row = table[-1], [table[-1][0] + _GAP_COST]
        for b, other in enumerate(theirs):
            row.append(min(above[b] + one.cost(other), min(above[b + 1], row[b]) + _GAP_COST))
        table.append(row)
    pairs, a, b = [], len(ours), len(theirs)
    while a and b:
        if table[a][b] == table[a - 1][b] + _GAP_COST:
            a -= 1
        elif table[a][b] == table[a][b - 1] + _GAP_COST:
            b -= 1
        else:
            a, b = a - 1, b - 1
            pairs.append((a, b))
    return pairs[::-1]
