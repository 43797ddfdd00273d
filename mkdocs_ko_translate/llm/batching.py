"""Cut work into requests that keep every worker busy to the end."""

from __future__ import annotations

import math
from collections.abc import Sequence

# Under this many tokens a request is mostly instructions, so splitting costs more than it saves.
_SMALLEST_WORTHWHILE = 400


def balanced_batches(sizes: Sequence[int], limit: int, workers: int) -> list[range]:
    """Split items, in order, into batches of near equal size: whole rounds, and none over `limit`.

    >>> balanced_batches([300] * 8, limit=1000, workers=2)
    [range(0, 2), range(2, 4), range(4, 6), range(6, 8)]
    """
    total = sum(sizes)
    count = math.ceil(total / (limit * 0.9))
    if count > workers:
        count = math.ceil(count / workers) * workers
    else:
        count = max(count, min(workers, total // _SMALLEST_WORTHWHILE), 1)
    batches: list[range] = []
    start = filled = 0
    for index, size in enumerate(sizes):
        share = total / max(count - len(batches), 1)
        if filled and (filled + size / 2 > share or filled + size > limit):
            batches.append(range(start, index))
            start, total, filled = index, total - filled, 0
        filled += size
    return [*batches, range(start, len(sizes))] if sizes else []
