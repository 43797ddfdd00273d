"""Cut work into requests: whole pages where they fit, and every worker busy to the end."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from mkdocs_ko_translate.segment import Segment

# Under this many tokens a request is mostly instructions, so splitting costs more than it saves.
_SMALLEST_WORTHWHILE = 400


def plan_batches(
    segments: Sequence[Segment], sizes: Sequence[int], limit: int, workers: int, *, packs: bool
) -> list[list[int]]:
    """Group the indexes of segments that come page by page, into batches of at most `limit`.

    With `packs`, short pages share a request, and so its instructions.
    """
    pages = (list(page) for _, page in groupby(range(len(segments)), lambda i: segments[i].page))
    parts = [part for page in pages for part in _cut(page, segments, sizes, limit)]
    return _pack(parts, sizes, limit, workers) if packs else parts


def _cut(
    indexes: list[int], segments: Sequence[Segment], sizes: Sequence[int], limit: int
) -> Iterator[list[int]]:
    """Split a long page into parts of like size, each time at the best seam near its share."""
    left, start = sum(sizes[index] for index in indexes), 0
    while left > limit and start < len(indexes) - 1:
        share = left / math.ceil(left / (0.9 * limit))
        choices: list[tuple[float, int, int]] = []
        filled = 0
        for end in range(start + 1, len(indexes)):
            filled += sizes[indexes[end - 1]]
            if filled > limit and choices:
                break
            seam = _seam(segments[indexes[end - 1]], segments[indexes[end]])
            choices.append((abs(filled - share) / share + seam, end, filled))
        _, end, filled = min(choices)
        yield indexes[start:end]
        left, start = left - filled, end
    yield indexes[start:]


def _seam(before: Segment, after: Segment) -> float:
    """Say how much it harms to part two segments, in shares of a request."""
    if after.kind == "heading":
        return 0
    shares_row = before.cell and after.cell and before.cell.row == after.cell.row
    is_joined = shares_row or before.is_title or (before.is_fragment and after.is_fragment)
    return 2 if is_joined else 0.8 if after.cell or after.lead_in else 0.6


def _pack(
    parts: list[list[int]], sizes: Sequence[int], limit: int, workers: int
) -> list[list[int]]:
    """Give the largest part to the emptiest request, with requests enough for whole rounds."""
    total = sum(sizes)
    count = math.ceil(total / (0.95 * limit))
    if count > workers:
        count = math.ceil(count / workers) * workers
    else:
        count = max(count, min(workers, total // _SMALLEST_WORTHWHILE), 1)
    batches: list[tuple[int, list[int]]] = [(0, []) for _ in range(count)]
    for size, part in sorted(((sum(sizes[i] for i in part), part) for part in parts), reverse=True):
        fits = not batches[0][0] or batches[0][0] + size <= limit
        filled, batch = heapq.heappop(batches) if fits else (0, [])
        heapq.heappush(batches, (filled + size, batch + part))
    return sorted(sorted(batch) for _, batch in batches if batch)
