"""Checks that code, links and markup come through whole, and that none is added."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from mkdocs_ko_translate.checks.fault import Fault, fail
from mkdocs_ko_translate.checks.source import Pair
from mkdocs_ko_translate.markup.code_blocks import traps_in
from mkdocs_ko_translate.segment import (
    BLANK,
    EDGE,
    OWN_EMPHASIS,
    TAG,
    Segment,
    nesting,
    tag_number,
    tag_option,
)

_ADDRESS = re.compile("https?://")


def check_slots(pair: Pair) -> Iterator[Fault]:
    segment = pair.segment
    if pair.korean == BLANK and not (segment.block_before or segment.block_after):
        yield fail(
            "the Korean is blank, which only text beside a code block, image or formula may be"
        )
    expected, tags = TAG.findall(segment.text), TAG.findall(pair.korean)
    if "<b" not in segment.text and sorted(tags) == sorted(expected):
        return
    counts = Counter(tags)
    if pair.by_person:
        counts = Counter(filter(None, (_as_in_english(segment, tag) for tag in tags)))
        dropped = {t for t in expected if not counts[t] and segment.slot(t).is_emphasis}
        expected = [tag for tag in expected if tag not in dropped]
    if counts == Counter(expected):
        yield from _check_nesting(pair.korean)
        return
    lost = [tag for tag in expected if not counts[tag]]
    yield from (
        fail("{subject} is missing", tag)
        for tag in lost
        if tag[1] != "/" or tag.replace("/", "") not in lost
    )
    yield from (fail("{subject} is repeated", tag) for tag in expected if counts[tag] > 1)
    if counts.keys() - expected:
        yield fail("it has a link, code or markup that the English lacks")


def _as_in_english(segment: Segment, tag: str) -> str:
    """Undo a change that a person may make: a tag's new address, or their own emphasis."""
    option, number = tag_option(tag), tag_number(tag)
    if option in OWN_EMPHASIS and tag[1] != "x" and not number:
        return ""
    if _ADDRESS.match(option) and 0 < number <= len(segment.slots):
        return tag.replace(f" {option}", "") if segment.slots[number - 1].has_address else tag
    return tag


def _check_nesting(korean: str) -> Iterator[Fault]:
    around: list[str] = []
    for tag in TAG.findall(korean):
        if tag[1] == "/":
            if not around or around.pop() != tag.replace("/", "", 1):
                yield fail("{subject} closes out of order", tag)
                return
        elif tag[1] == "b":
            around.append(tag)
    yield from (fail("{subject} is not closed", tag) for tag in around)
    for tag in re.findall(r"(<b\d[^<>]*>)\s*</b", korean):
        yield fail("{subject} wraps nothing", tag)


def check_addresses(pair: Pair) -> Iterator[Fault]:
    for tag in TAG.findall(pair.korean) if pair.by_person else ():
        if tag[1] != "/" and _ADDRESS.match(address := tag_option(tag)):
            yield fail("a link leads to {found}, unlike the English", found=address)


def check_structure(pair: Pair) -> Iterator[Fault]:
    slots = pair.segment.slots
    can_go_wrong = len(slots) > 1 and any(s.is_link or s.opener.startswith("</") for s in slots)
    if not can_go_wrong or any(check_slots(pair)):
        return
    for tag in _nested_links(pair.segment, pair.korean) - _nested_links(pair.segment):
        yield fail("{subject} is a link inside another link", tag)
    unpaired = [
        tag
        for tag in TAG.findall(pair.segment.text)
        if tag[1] == "x"
        and re.fullmatch(r"</?(?!img|br)\w[^<>]*(?<!/)>", pair.segment.slot(tag).opener)
    ]
    if any(pair.segment.slot(tag).opener.startswith("</") for tag in unpaired):
        order = [tag for tag in TAG.findall(pair.korean) if tag in unpaired]
        if order != unpaired:
            yield fail("{expected} must stay in this order", expected=" ".join(unpaired))


def _nested_links(segment: Segment, text: str | None = None) -> set[str]:
    nested, depth = set(), 0
    for tag in TAG.findall(text or segment.text):
        if segment.slot(tag).is_link:
            if depth and tag[1] != "/":
                nested.add(_as_in_english(segment, tag))
            depth += nesting(tag)
    return nested


_MARKUP = re.compile(
    r"<[A-Za-z/!?][A-Za-z0-9]*|javascript:|\]\(|\{[:{%]|\{ ?[.#]|-8<-|(?:^|\s)#{1,6} |\*\*|`"
    r"|\\[(\[]|\*[^\s*]+\*|https?://[A-Za-z0-9.-]*[A-Za-z0-9]"
)


def check_markup(pair: Pair) -> Iterator[Fault]:
    if pair.segment.is_in_code:
        for trap in traps_in(pair.segment, pair.korean):
            yield fail("{found!r} could change the code if it stood there: reword it", found=trap)
    if found := _MARKUP.findall(pair.target):
        english = pair.source.view.replace(EDGE, "")
        for markup in dict.fromkeys(text.strip() for text in found):
            has_own = "*" in english if "*" in markup else markup in english
            if not has_own and not (markup == "](" and "]" in english):
                yield fail("{found!r} is markup that the English lacks", found=markup)
