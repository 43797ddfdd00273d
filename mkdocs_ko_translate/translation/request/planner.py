"""Put jobs in their pages' order, and make requests of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.tokens import count_tokens
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.request.batches import plan_batches
from mkdocs_ko_translate.translation.request.context import Surroundings
from mkdocs_ko_translate.translation.request.format import Line, build_prompt
from mkdocs_ko_translate.translation.request.phrasing import phrase
from mkdocs_ko_translate.translation.work import Request

_LINE_TOKENS = 6  # the tags around a line


class RequestPlanner:
    """Writes the requests for translation to one model."""

    def __init__(self, memory: TranslationMemory, model: Model, batch_tokens: int) -> None:
        self._memory = memory
        self._model = model
        self._batch_tokens = min(batch_tokens, model.batch_tokens)
        self._surroundings = Surroundings(memory, is_small=model.is_small)
        self._positions: dict[str, dict[Segment, int]] = {}

    def requests(self, jobs: Sequence[Job], most: int) -> Iterator[Request]:
        """`most` limits the lines of a request. The page of the first job comes first."""
        model, settings = self._model, self._memory.settings
        pages = {page: n for n, page in enumerate(dict.fromkeys(job.segment.page for job in jobs))}
        jobs = sorted(
            jobs, key=lambda job: (pages[job.segment.page], self._position(job.root.segment))
        )
        phrased = [phrase(job, self._memory, is_small=model.is_small) for job in jobs]
        segments = [job.root.segment for job in jobs]
        sizes = [_size(line) for line, _ in phrased]
        batches = plan_batches(
            segments, sizes, self._batch_tokens, model.concurrency, packs=not model.is_small
        )
        for indexes in (
            batch[n : n + most] for batch in batches for n in range(0, len(batch), most)
        ):
            lines = [phrased[index][0] for index in indexes]
            context = self._surroundings.of([segments[index] for index in indexes])
            prompt = build_prompt(
                lines,
                context,
                settings.policy.style,
                settings.instructions,
                is_small=model.is_small,
            )
            memo = {
                "keys": [jobs[index].key for index in indexes],
                "attempts": [(jobs[i].failure.attempts, jobs[i].failure.errors) for i in indexes],
                "tags": [line.tag for line in lines],
                "lines": [asdict(phrased[index][1]) for index in indexes],
            }
            yield Request(prompt, memo)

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
