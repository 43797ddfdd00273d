"""Make requests of lines: in page order, whole pages where they fit, and every worker busy."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import groupby

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt, count_tokens
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.request.context import Surroundings
from mkdocs_ko_translate.translation.request.precedents import PrecedentFinder
from mkdocs_ko_translate.translation.request.prompts import Context, Line
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.work import Request

_LINE_TOKENS = 6  # the tags around a line
# Under this many tokens a request is mostly instructions, so splitting costs more than it saves.
_SMALLEST_WORTHWHILE = 400


class RequestPlanner:
    """Writes one model's requests, as the writer or as the editor."""

    def __init__(
        self,
        memory: TranslationMemory,
        model: Model,
        batch_tokens: int,
        write_prompt: Callable[[Sequence[Line], Context, Settings, Model], Prompt],
    ) -> None:
        self._memory, self._model = memory, model
        self._batch_tokens = batch_tokens
        self._write_prompt = write_prompt
        self._surroundings = Surroundings(memory, is_small=model.is_small)
        self._precedents = PrecedentFinder(memory, is_small=model.is_small)
        self._positions: dict[str, dict[Segment, int]] = {}

    def requests(self, lines: Sequence[Line]) -> Iterator[Request]:
        """The page of the first line comes first."""
        names = dict.fromkeys(line.segment.page for line in lines)
        pages = {name: rank for rank, name in enumerate(names)}

        def order(line: Line) -> tuple[int, int, int]:
            return -line.max_batch_size, pages[line.segment.page], self._position(line.segment)

        for most, group in groupby(sorted(lines, key=order), lambda line: line.max_batch_size):
            for batch in self._batches(list(group)):
                for start in range(0, len(batch), most):
                    yield self._request(batch[start : start + most])

    def _batches(self, lines: list[Line]) -> list[list[Line]]:
        segments, sizes = [line.segment for line in lines], list(map(_size, lines))
        pages = (list(page) for _, page in groupby(range(len(lines)), lambda i: segments[i].page))
        batches = [
            part for page in pages for part in _cut(page, segments, sizes, self._batch_tokens)
        ]
        if not self._model.is_small:  # short pages share a request, and so its instructions
            batches = _pack(batches, sizes, self._batch_tokens, self._model.concurrency)
        return [[lines[index] for index in batch] for batch in batches]

    def _request(self, lines: list[Line]) -> Request:
        context = self._surroundings.of([line.segment for line in lines])
        context = replace(context, precedents=self._precedents.of(lines))
        memo = {
            "keys": [line.key for line in lines],
            "attempts": [line.attempt for line in lines],
            "tags": [line.tag for line in lines],
            "lines": [asdict(line.masked) for line in lines],
        }
        return Request(self._write_prompt(lines, context, self._memory.settings, self._model), memo)

    def _position(self, segment: Segment) -> int:
        if segment.page not in self._positions:
            page = self._memory.pages.get(segment.page, ())
            self._positions[segment.page] = {each: n for n, each in enumerate(page)}
        positions = self._positions[segment.page]
        return positions.get(segment, len(positions))


def _size(line: Line) -> int:
    """Count the notes too, at less than the text, which also comes back as the reply."""
    notes = [*line.notes, *(f"{term.english} {term.korean} {term.note}" for term in line.terms)]
    return count_tokens(line.text) + _LINE_TOKENS + count_tokens(" ".join(notes)) // 3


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
    runs_on = after.is_in_code or (after.is_fragment and (before.is_fragment or before.is_in_code))
    if shares_row or before.is_title or runs_on:
        return 2
    return 0.8 if after.cell or after.lead_in else 0.6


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
    sized = [(sum(sizes[index] for index in part), part) for part in parts]
    for size, part in sorted(sized, reverse=True):
        fits = not batches[0][0] or batches[0][0] + size <= limit
        filled, batch = heapq.heappop(batches) if fits else (0, [])
        heapq.heappush(batches, (filled + size, batch + part))
    return sorted(sorted(batch) for _, batch in batches if batch)
