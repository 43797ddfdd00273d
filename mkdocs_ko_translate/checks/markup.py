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
    is_closer,
    is_lone,
    nesting,
    tag_number,
    tag_option,
)

_ADDRESS = re.compile("https?://")
_HALF_AN_ELEMENT = re.compile(r"</?(?!img|br)\w[^<>]*(?<!/)>")


def check_slots(pair: Pair) -> Iterator[Fault]:
    segment = pair.segment
    if pair.korean == BLANK and not (segment.block_before or segment.block_after):
        yield fail(
            "the Korean is blank, which only text beside a code block, image or formula may be"
        )
    expected, tags = TAG.findall(segment.text), TAG.findall(pair.korean)
    if sorted(tags) == sorted(expected):
        if "<b" in segment.text:
            yield from _check_nesting(pair.korean)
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
    for tag in lost:
        is_reported_by_opener = is_closer(tag) and _opener_of(tag) in lost
        if not is_reported_by_opener:
            yield fail("{subject} is missing", tag)
    for tag in expected:
        if counts[tag] > 1:
            yield fail("{subject} is repeated", tag)
    if counts.keys() - expected:
        yield fail("it has a link, code or markup that the English lacks")


def _opener_of(closer: str) -> str:
    return closer.replace("/", "", 1)


def _as_in_english(segment: Segment, tag: str) -> str:
    """Undo a change that a person may make: a tag's new address, or their own emphasis."""
    option, number = tag_option(tag), tag_number(tag)
    if option in OWN_EMPHASIS and not is_lone(tag) and not number:
        return ""
    if _ADDRESS.match(option) and segment.has_slot(tag) and segment.slots[number - 1].has_address:
        return tag.replace(f" {option}", "")
    return tag


def _check_nesting(korean: str) -> Iterator[Fault]:
    around: list[str] = []
    for tag in TAG.findall(korean):
        if is_closer(tag):
            if not around or around.pop() != _opener_of(tag):
                yield fail("{subject} closes out of order", tag)
                return
        elif not is_lone(tag):
            around.append(tag)
    for tag in around:
        yield fail("{subject} is not closed", tag)
    for tag in re.findall(r"(<b\d[^<>]*>)\s*</b", korean):
        yield fail("{subject} wraps nothing", tag)


def check_addresses(pair: Pair) -> Iterator[Fault]:
    if not pair.by_person:
        return
    for tag in TAG.findall(pair.korean):
        address = tag_option(tag)
        if _ADDRESS.match(address) and not is_closer(tag):
            yield fail("a link leads to {found}, unlike the English", found=address)


def check_structure(pair: Pair) -> Iterator[Fault]:
    segment, slots = pair.segment, pair.segment.slots
    if len(slots) < 2:
        return
    # In code, HTML is text until Mermaid or a documentation tool reads it.
    openers = [s.text if segment.is_in_code else s.opener for s in slots]
    can_go_wrong = any(s.is_link for s in slots) or any(o.startswith("</") for o in openers)
    if not can_go_wrong or any(check_slots(pair)):
        return
    for tag in _nested_links(segment, pair.korean) - _nested_links(segment, segment.text):
        yield fail("{subject} is a link inside another link", tag)

    lone = {tag: openers[tag_number(tag) - 1] for tag in TAG.findall(segment.text) if is_lone(tag)}
    unpaired = [tag for tag, html in lone.items() if _HALF_AN_ELEMENT.fullmatch(html)]
    has_closer = any(lone[tag].startswith("</") for tag in unpaired)
    if has_closer and unpaired != [tag for tag in TAG.findall(pair.korean) if tag in unpaired]:
        yield fail("{expected} must stay in this order", expected=" ".join(unpaired))


def _nested_links(segment: Segment, text: str) -> set[str]:
    nested, depth = set(), 0
    for tag in TAG.findall(text):
        if segment.slot(tag).is_link:
            if depth and not is_closer(tag):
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
    for markup in dict.fromkeys(map(str.strip, _MARKUP.findall(pair.target))):
        if not _has_the_like(pair.source.view.replace(EDGE, ""), markup):
            yield fail("{found!r} is markup that the English lacks", found=markup)


def _has_the_like(english: str, markup: str) -> bool:
    """Korean puts other words between the author's asterisks, and a bracket after their `]`."""
    if "*" in markup:
        return "*" in english
    if markup == "](":
        return "]" in english
    return markup in english
