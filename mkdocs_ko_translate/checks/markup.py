"""Checks that code, links and markup come through whole, and that none is added."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from mkdocs_ko_translate.checks.fault import Fault, fail
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.segment import EDGE, TAG, Segment, nesting


def check_slots(pair: Pair) -> Iterator[Fault]:
    expected, tags = TAG.findall(pair.segment.text), TAG.findall(pair.korean)
    if not expected and not tags:
        return
    counts = Counter(tags)
    if counts != Counter(expected):
        lost = [tag for tag in expected if not counts[tag]]
        yield from (
            fail("{subject} is missing", tag)
            for tag in lost
            if tag[1] != "/" or tag.replace("/", "") not in lost
        )
        yield from (fail("{subject} is repeated", tag) for tag in expected if counts[tag] > 1)
        if counts.keys() - expected:
            yield fail("it has a link, code or markup that the English lacks")
        return
    around: list[str] = []
    for tag in tags:
        if tag[1] == "/":
            if not around or around.pop() != tag.replace("/", ""):
                yield fail("{subject} closes out of order", tag)
                return
        elif tag[1] == "b":
            around.append(tag)
    yield from (
        fail("{subject} wraps nothing", tag) for tag in re.findall(r"(<b\d+>)\s*</b", pair.korean)
    )


def check_structure(pair: Pair) -> Iterator[Fault]:
    if len(pair.segment.slots) < 2 or any(check_slots(pair)):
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
                nested.add(tag)
            depth += nesting(tag)
    return nested


_MARKUP = re.compile(
    r"<[A-Za-z/!?][A-Za-z0-9]*|javascript:|\]\(|\{[:{%]|\{ ?[.#]|-8<-|(?:^|\s)#{1,6} |\*\*|`"
    r"|\\[(\[]|\*[^\s*]+\*|https?://[A-Za-z0-9.-]*[A-Za-z0-9]"
)


def check_markup(pair: Pair) -> Iterator[Fault]:
    if found := _MARKUP.findall(pair.target):
        english = pair.source.view.replace(EDGE, "")
        for markup in dict.fromkeys(text.strip() for text in found):
            has_own = "*" in english if "*" in markup else markup in english
            if not has_own and not (markup == "](" and "]" in english):
                yield fail("{found!r} is markup that the English lacks", found=markup)
