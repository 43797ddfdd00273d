"""Pair the segments of an English page with those of a translation that a person wrote."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from mkdocs_ko_translate.markup.document import Document, Place
from mkdocs_ko_translate.markup.elements import EMPHASIS
from mkdocs_ko_translate.markup.inline import FOREIGN, closest_link
from mkdocs_ko_translate.segment import (
    TAG,
    Segment,
    Slot,
    address_option,
    escape,
    is_closer,
    plain,
    tag_number,
)

MeaningsOf = Callable[[str], Iterable[str]]
"""Names what the words of a text mean, alike in both languages, as far as it knows them."""

_NAME_OR_NUMBER = re.compile(r"\b(?:[A-Za-z]+[A-Z0-9]|[0-9])[A-Za-z0-9]*", re.ASCII)
_TAG_NAME = re.compile(r"<[^\s>]*")
_FOLDERS_AND_SUFFIX = re.compile(r"^(?:\.\.?/?)+|/?(?:(?:index|README)?\.(?:md|html))?(?=#|$)")
_OPENING_TAG = re.compile(r"<(\w+)[^<>]*>\s*$")
_LARGEST_TABLE = 250_000  # cells; past this, only equal profiles are paired
_GAP_COST = 1.0
_SHIFTS = (-3, -2, -1, 1, 2, 3)
_CLEARLY_BETTER = 0.25
_GOOD_MATCH = 0.5


class Paired(NamedTuple):
    """An English segment and the Korean that stands in its place."""

    english: Segment
    korean: Segment
    is_sure: bool
    """False where text has been added, dropped or replaced nearby, and nothing ties the two."""


def align(english: Document, korean: Document) -> list[tuple[Segment, Segment]]:
    """Pair segments in page order, leaving out those with no counterpart."""
    return [
        (ours[a].segment, theirs[b].segment)
        for ours, theirs in _both_profiles(english, korean, lambda _: ())
        for a, b in _path(ours, theirs)
    ]


def align_with_care(english: Document, korean: Document, meanings: MeaningsOf) -> Iterator[Paired]:
    """Pair segments as `align` does, and say which pairs can be relied on."""
    for ours, theirs in _both_profiles(english, korean, meanings):
        path = _path(ours, theirs)
        unsure = _unsure(path, ours, theirs)
        for a, b in path:
            yield Paired(ours[a].segment, theirs[b].segment, a not in unsure)


def in_slots_of(english: Segment, korean: Segment, *, by_person: bool = False) -> str:
    """Renumber a Korean segment's tags to the English slots that they match, in any order.

    `by_person` keeps the translator's own emphasis, and links that they pointed elsewhere.
    """
    if not korean.slots:
        return korean.text
    names: dict[int, str] = {}
    free = dict(enumerate(english.slots, 1))
    for identity in (_identity, _loose_identity):
        numbers: dict[str, list[int]] = defaultdict(list)
        for number, slot in reversed(free.items()):
            numbers[identity(slot)].append(number)
        for own, slot in enumerate(korean.slots, 1):
            found = numbers.get(identity(slot))
            if found and own not in names:
                names[own] = str(found[-1])
                del free[found.pop()]
    for own, slot in enumerate(korean.slots, 1):
        if by_person and own not in names:
            names[own] = _own_markup(slot, free)

    def renumbered(match: re.Match[str]) -> str:
        slot, own = korean.slot(match[0]), tag_number(match[0])
        if names.get(own):
            return match[0].replace(str(own), names[own])
        if slot.is_link:
            return "" if is_closer(match[0]) else FOREIGN
        return escape(slot.text)  # a translator's own emphasis or code style harms nothing

    return TAG.sub(renumbered, korean.text)


def _own_markup(slot: Slot, free: dict[int, Slot]) -> str:
    emphasis = EMPHASIS.get(slot.opener.strip("<>"))
    if slot.closer and emphasis:
        return f"0 {emphasis}"
    if not (slot.has_address and slot.targets[0].startswith(("http://", "https://"))):
        return ""
    alike = {n: other for n, other in free.items() if other.has_address and other.text == slot.text}
    if not alike:
        return ""
    number = closest_link(alike, slot.opener)
    del free[number]
    return f"{number} {address_option(slot.targets[0])}"


def _identity(slot: Slot, address: Callable[[str], str] = str) -> str:
    name = _TAG_NAME.match(slot.opener)
    # The name of an object in a cross-reference may be given in full or in short.
    is_object = not slot.closer and "<autoref" in slot.opener
    targets = [] if is_object else [*map(address, slot.targets)]
    return f"{name and name[0]} {bool(slot.closer)} {targets} {slot.text}"


def _loose_identity(slot: Slot) -> str:
    """`guide.md` is the `../guide/` of a built page, and the `../guide.md` of another folder."""
    return _identity(slot, lambda address: _FOLDERS_AND_SUFFIX.sub("", address))


class _Profile:
    """What of a segment is the same in both languages."""

    def __init__(self, document: Document, place: Place, meanings: MeaningsOf) -> None:
        self.segment = segment = place.segment
        self.block = f"{segment.kind} {segment.cell.column if segment.cell else ''}"
        if segment.kind == "heading":
            opening = _OPENING_TAG.search(document.html, max(place.start - 200, 0), place.start)
            self.block += opening[1] if opening else ""
        slots = [_loose_identity(slot) for slot in segment.slots if not slot.is_emphasis]
        self.key = (self.block, *sorted(slots))
        view = plain(segment.text)
        self.named = {*slots, *_NAME_OR_NUMBER.findall(view), *meanings(view)}
        self.marks = self.named
        self.length = float(len(view.encode()))

    def likeness(self, other: _Profile) -> float:
        """Give the share of their marks that both have. A single one counts for less."""
        return 2 * len(self.marks & other.marks) / (len(self.marks) + len(other.marks) + 1)

    def cost(self, other: _Profile) -> float:
        if self.block != other.block:
            return 3 * _GAP_COST
        ratio = (min(self.length, other.length) + 20) / (max(self.length, other.length) + 20)
        return 0.9 * (1 - self.likeness(other)) + 1.1 * (1 - ratio)

    def contradicts(self, other: _Profile) -> bool:
        """Say whether both name several things, and none of the same."""
        return min(len(self.named), len(other.named)) >= 2 and self.named.isdisjoint(other.named)


def _both_profiles(
    english: Document, korean: Document, meanings: MeaningsOf
) -> Iterator[tuple[list[_Profile], list[_Profile]]]:
    """Give the profiles of the prose, then those of the attributes."""

    def profiles(document: Document, attributes: bool) -> list[_Profile]:
        places = (p for p in document.places if (p.segment.kind == "attribute") == attributes)
        return [_Profile(document, place, meanings) for place in places]

    for attributes in (False, True):
        ours, theirs = profiles(english, attributes), profiles(korean, attributes)
        if ours and theirs:
            _make_comparable(ours, theirs)
            yield ours, theirs


def _make_comparable(ours: Sequence[_Profile], theirs: Sequence[_Profile]) -> None:
    """Allow for a translator who is wordy throughout, or has words that we do not know."""
    scale = fmean(profile.length for profile in ours) / fmean(profile.length for profile in theirs)
    for profile in theirs:
        profile.length *= scale
    for side, other in ((ours, theirs), (theirs, ours)):
        known = {mark for profile in other for mark in profile.named}
        for profile in side:
            profile.marks = profile.named & known


def _path(ours: Sequence[_Profile], theirs: Sequence[_Profile]) -> list[tuple[int, int]]:
    if [profile.block for profile in ours] == [profile.block for profile in theirs]:
        return [(index, index) for index in range(len(ours))]
    if len(ours) * len(theirs) <= _LARGEST_TABLE:
        return _cheapest_path(ours, theirs)
    matcher = SequenceMatcher(None, [s.key for s in ours], [s.key for s in theirs])
    return [(a + n, b + n) for a, b, size in matcher.get_matching_blocks() for n in range(size)]


def _cheapest_path(ours: Sequence[_Profile], theirs: Sequence[_Profile]) -> list[tuple[int, int]]:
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


def _unsure(
    path: Sequence[tuple[int, int]], ours: Sequence[_Profile], theirs: Sequence[_Profile]
) -> set[int]:
    """List the English that may be paired wrongly.

    Good matches are fixed points. Between two of them, one sign of trouble puts in doubt every
    pair of the same kind of block, since nothing shows how far the trouble reaches.
    """
    shifted = {a for shift in _SHIFTS for a in _better_shifted(path, ours, theirs, shift)}
    fixed = {a for a, b in path if a not in shifted and ours[a].likeness(theirs[b]) >= _GOOD_MATCH}
    unsure = {a for a, b in path if ours[a].contradicts(theirs[b])}
    edges = [(-1, -1), *path, (len(ours), len(theirs))]
    troubled: dict[int, set[str]] = defaultdict(set)
    stretch_of, stretch = {}, 0
    for (last_a, last_b), (a, b) in pairwise(edges):
        skipped = [*ours[last_a + 1 : a], *theirs[last_b + 1 : b]]
        troubled[stretch].update(profile.block for profile in skipped)
        if a in fixed:
            stretch += 1
        elif a < len(ours):
            stretch_of[a] = stretch
            if a in shifted:
                troubled[stretch].add(ours[a].block)
    return unsure | {a for a, number in stretch_of.items() if ours[a].block in troubled[number]}


def _better_shifted(
    path: Sequence[tuple[int, int]],
    ours: Sequence[_Profile],
    theirs: Sequence[_Profile],
    shift: int,
) -> Iterator[int]:
    """List the runs of English that fit the Korean some places further on clearly better."""

    def gain(pair: tuple[int, int]) -> float:
        a, b = pair
        if not 0 <= b + shift < len(theirs):
            return -1
        return ours[a].cost(theirs[b]) - ours[a].cost(theirs[b + shift])

    gains = [(gain(pair), pair[0]) for pair in path]
    for _, group in groupby(gains, key=lambda item: item[0] > 0):
        run = list(group)
        if sum(value for value, _ in run) > _CLEARLY_BETTER:
            yield from (a for _, a in run)
