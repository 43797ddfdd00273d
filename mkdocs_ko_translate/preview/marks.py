"""The marks around segments, by which a built page is brought up to date without a build."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import digest

_MARK = re.compile(r'(?=<span class="ko-translate-segment" )')
_ID = re.compile(r'data-segment="(\w+)"')
_LINK_IN_SITE = re.compile(r'\b(?:href|src)="(?!#|\w+:)[^"]*"')
_COMMENT_OR_TAG = re.compile(r"(<!--.*?-->|<[^<>]*>)", re.DOTALL)


class SegmentIds:
    """Names each segment of one English build, in a way that lasts as long as its English does."""

    def __init__(self, pages: Mapping[str, Sequence[Segment]], named: dict[str, Segment]) -> None:
        self.ever_named = named
        """Shared with the earlier builds, whose pages may still be open."""
        self._pages = pages
        self._ids: dict[str, dict[Segment, str]] = {}

    def of(self, segment: Segment) -> str:
        if segment.page not in self._ids:
            seen: Counter[str] = Counter()
            ids = {}
            for each in self._pages.get(segment.page, ()):
                name = _name(each)
                ids[each] = f"{name}_{seen[name]}"
                self.ever_named[ids[each]] = each
                seen[name] += 1
            self._ids[segment.page] = ids
        return self._ids[segment.page].get(segment) or f"{_name(segment)}_late"

    def mark(self, segment: Segment, html: str) -> str:
        """Only a build can lay Korean out in code, so there the wording is part of the frame."""
        line = f' data-code-line="{digest(html)[:8]}"' if segment.is_in_code else ""
        opener = f'<span class="ko-translate-segment" data-segment="{self.of(segment)}"{line}>'
        return f"{opener}{html}</span>"


def _name(segment: Segment) -> str:
    slots = [(slot.opener, slot.closer) for slot in segment.slots]
    return digest(segment.page, segment.kind, segment.text, slots)[:12]


def marked_ids(html: str) -> list[str]:
    return _ID.findall(html)


class Overlay(NamedTuple):
    """What a host's Korean build does for the preview."""

    decorate: Callable[[Segment, str], str]
    checkpoint: Callable[[], None]
    """Raises if the build is no longer wanted."""


def replace_body(page: str, old: str, new: str) -> str | None:
    """Give a finished page that was built around the body `old`, with `new` in its place.

    Other plugins work on a body too. What they made of the parts that stay is kept. If they
    touched a part that changes, or it has a new link for the host to resolve, only a build can tell
    what it should be, and this gives None.

    >>> mark = SegmentIds({}, {}).mark
    >>> one, two = mark(Segment("One"), "하나"), mark(Segment("Two"), "둘")
    >>> page = replace_body(f"<main>{one}</main>", one, one + two)
    >>> page == f"<main>{one}{two}</main>"
    True
    """
    built, olds, news = _MARK.split(page), _MARK.split(old), _MARK.split(new)
    if len(olds) < 2 or marked_ids(page) != marked_ids(old):
        return None
    # The first and the last piece of the page hold the theme as well.
    head = tail = ""
    if built[0].endswith(olds[0]):
        head, built[0] = built[0].removesuffix(olds[0]), olds[0]
    if built[-1].startswith(olds[-1]):
        tail, built[-1] = built[-1].removeprefix(olds[-1]), olds[-1]
    elif news[-1] != olds[-1]:
        return None
    pieces = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, olds, news).get_opcodes():
        if change == "equal":
            pieces += built[start:end]
            continue
        added = "".join(news[new_start:new_end])
        has_new_link = any(link not in page for link in _LINK_IN_SITE.findall(added))
        if has_new_link or built[start:end] != olds[start:end]:
            return None
        pieces.append(added)
    return head + "".join(pieces) + tail


def frame_digest(page: str) -> str:
    """Sum up all of a page but the wording of its segments, which a browser updates in place."""
    frame: list[str] = []
    inside: list[str] = []
    depth = 0
    for piece in _COMMENT_OR_TAG.split(page):
        if depth or _MARK.match(piece):
            depth += piece.startswith("<span") - piece.startswith("</span")
            if piece.startswith("<"):
                inside.append(piece)
        elif not piece.startswith("<!--"):  # a theme may note the time of the build there
            frame.append(piece)
    return digest(frame, sorted(inside))[:12]
