"""The comments that turn translation off and on, and the stretches of text between them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

Span = tuple[int, int]
"""Where a stretch of text starts and ends."""

HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_NAME = r"\bko[-_ ]?translate"
# Only a plain `on` ends a passage. Whatever else is addressed to this plugin starts one.
_ON = re.compile(rf"(?:{_NAME}|^\W*translate)[\s:=-]*on\b\s*(?:[^\w\s]|$)", re.IGNORECASE)
_OFF = re.compile(
    rf"{_NAME}\s*[:=]|(?:{_NAME}|^\W*translate)[\s:=-]*(?:off|no|false|disable|ignore|skip)\b",
    re.IGNORECASE,
)


def passages_in(text: str, comments: re.Pattern[str] = HTML_COMMENT) -> list[Span]:
    """Find what lies from each `off` to its own `on`, or else to the end. Passages may nest.

    >>> passages_in("a <!-- ko-translate: off (NDA) --> b <!-- ko-translate: on --> c")
    [(2, 62)]
    """
    spans = []
    start = depth = 0
    for comment in comments.finditer(text):
        off = _OFF.search(comment[0])
        on = _ON.search(comment[0])
        if on and not (off and off.start() < on.start()):
            if depth == 1:
                spans.append((start, comment.end()))
            depth = max(depth - 1, 0)
        elif off:
            start = start if depth else comment.start()
            depth += 1
    return [*spans, (start, len(text))] if depth else spans


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort spans, and join those that overlap."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result


def overlaps(spans: Sequence[Span], span: Span) -> bool:
    """Say whether `span` shares anything with `spans`, which are merged."""
    index = bisect_left(spans, (span[1],))
    return index > 0 and spans[index - 1][1] > span[0]
