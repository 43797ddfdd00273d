"""What a translator would want to see beside the lines of a request.

None of it enters the cache's key, so editing a paragraph does not pay for its neighbours.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from mkdocs_ko_translate.segment import BLANK, Cell, Segment
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.privacy import as_code, sendable
from mkdocs_ko_translate.translation.request.instructions import ABOUT_CODE
from mkdocs_ko_translate.translation.request.prompts import PAGE, ROW, SKIPPED_CELL, Context

_SHORT_RUN = 3  # lines; a longer run is its own context
_NEIGHBOUR_LENGTH = 180
_LABEL_LENGTH = 100
_SHORT_LABEL = 40
_MOST_SKIPPED_CELLS = 12


@dataclass(slots=True)
class _Page:
    """A page's prose in order. Context is taken only from here, so it is as public as the lines."""

    prose: list[Segment] = field(default_factory=list)
    positions: dict[Segment, int] = field(default_factory=dict)
    headings: dict[Segment, Segment] = field(default_factory=dict)
    """The nearest heading above each segment."""
    title: Segment | None = None
    rows: dict[int, dict[int, Segment]] = field(default_factory=dict)

    @classmethod
    def of(cls, segments: Sequence[Segment]) -> _Page:
        page, heading = cls(), None
        for segment in segments:
            if segment.kind != "attribute" and not segment.is_in_code:
                page.positions[segment] = len(page.prose)
                page.prose.append(segment)
            if segment.is_page_title:
                page.title = segment  # its `#` heading comes after any title from front matter
            if segment.kind == "heading":
                heading = segment
            elif heading:
                page.headings[segment] = heading
            if segment.cell and segment.kind != "attribute":
                page.rows.setdefault(segment.cell.row, {}).setdefault(segment.cell.column, segment)
        return page


class Surroundings:
    """Works out the context of each request."""

    def __init__(self, memory: TranslationMemory, *, is_small: bool) -> None:
        """A small model translates what it is shown, so it is shown little."""
        self._memory = memory
        self._is_small = is_small
        self._pages: dict[str, _Page] = {}

    def of(self, lines: Sequence[Segment]) -> Context:
        """Take the segment that each line is, or is a part of."""
        if self._is_small:
            return Context([()] * (len(lines) + 1), list(self._places(lines)))
        markers = [_markers(*pair) for pair in pairwise([None, *lines, None])]
        sources = (
            self._places,
            self._sentences,
            _kinds_in_code,
            self._lead_ins,
            self._rows,
            self._neighbours,
        )
        return Context(markers, [note for source in sources for note in source(lines)])

    def _page(self, segment: Segment) -> _Page:
        if segment.page not in self._pages:
            self._pages[segment.page] = _Page.of(self._memory.pages.get(segment.page, ()))
        return self._pages[segment.page]

    def _places(self, lines: Sequence[Segment]) -> Iterator[str]:
        """Name each page and heading that is not itself a line of the request."""
        sent = set(lines)

        def place(segment: Segment) -> str:
            page = self._page(segment)
            above = (s for s in (page.title, page.headings.get(segment)) if s and s not in sent)
            names = [sendable(s)[:_LABEL_LENGTH] for s in above]
            if not self._is_small:
                if not segment.page:
                    return "the site's navigation and theme"
                if segment.code_heading and self._memory.gate.allows(segment.code_heading):
                    names.append(as_code(segment.code_heading))
            return " > ".join(filter(None, dict.fromkeys(names)))

        for name, group in groupby(enumerate(lines, 1), lambda line: place(line[1])):
            if name:
                yield f"{_numbers([number for number, _ in group])}: from {name}"

    def _sentences(self, lines: Sequence[Segment]) -> Iterator[str]:
        numbers = [str(n) for n, segment in enumerate(lines, 1) if _is_part_of_sentence(segment)]
        if numbers:
            yield (
                f"{', '.join(numbers)}: these sentences run through a code block, image or "
                "formula, which stays where it is. Make them read whole in Korean, pointing at it "
                "with 다음 or 위: move words between their lines, and leave a line empty if need be"
            )

    def _lead_ins(self, lines: Sequence[Segment]) -> Iterator[str]:
        sent = set(lines)
        runs = groupby(enumerate(lines, 1), lambda line: (line[1].lead_in, line[1].is_in_code))
        for (lead_in, is_in_code), group in runs:
            is_absent = lead_in and lead_in not in sent and lead_in.kind != "heading"
            if lead_in and is_absent and lead_in in self._page(lead_in).positions:
                numbers = _numbers([number for number, _ in group])
                where = "a code block" if is_in_code else "a list"
                yield f"{numbers}: in {where} after {self._quoted(lead_in, from_end=True)}"

    def _rows(self, lines: Sequence[Segment]) -> Iterator[str]:
        """Show the header and the rest of a row, where they are not lines of the request."""
        sent, described = set(lines), set()
        cells = [(n, s, s.cell) for n, s in enumerate(lines, 1) if s.cell and s.kind != "attribute"]
        for _, group in groupby(cells, lambda line: (line[1].page, line[2].row)):
            number, segment, cell = next(group)
            page, header = self._page(segment), cell.header
            if header and header.cell and (segment.page, header.cell.row) not in described:
                described.add((segment.page, header.cell.row))
                if columns := self._row(page, header.cell, sent, hides_sent=False):
                    yield f"{number}: in a table with the columns {columns}"
            if row := self._row(page, cell, sent, hides_sent=True):
                yield f"{number}: in the row {row}"

    def _row(self, page: _Page, cell: Cell, sent: set[Segment], *, hides_sent: bool) -> str:
        """Give nothing if the request shows the whole row already."""
        prose = page.rows.get(cell.row, {})
        gate = self._memory.gate
        texts = {column: as_code(code) for column, code in cell.code if gate.allows(code)}
        if not texts and sent.issuperset(prose.values()):
            return ""
        for column, segment in prose.items():
            is_hidden = hides_sent and segment in sent
            texts[column] = "*" if is_hidden else sendable(segment)[:_LABEL_LENGTH]
        return " | ".join(texts.get(column, "") for column in range(max(texts) + 1))

    def _neighbours(self, lines: Sequence[Segment]) -> Iterator[str]:
        """Show what stands before and after a short run of lines, with its Korean."""
        sent = set(lines)
        runs: list[list[tuple[int, Segment]]] = []
        for number, segment in enumerate(lines, 1):
            if segment.page and segment in self._page(segment).positions:
                if not runs or runs[-1][-1][1] not in (segment, self._beside(segment, -1)):
                    runs.append([])
                runs[-1].append((number, segment))
        for run in runs:
            for side, step, (number, segment) in (("after", -1, run[0]), ("before", 1, run[-1])):
                other = self._beside(segment, step)
                if not other or other in sent or other is segment.lead_in:
                    continue
                result = self._memory.lookup(other)
                is_translated = result.state in ("machine", "reviewed")
                is_same_sentence = segment.is_fragment and other.is_fragment
                is_label = step < 0 and self._is_label(other)
                if is_same_sentence or is_label or (is_translated and len(run) <= _SHORT_RUN):
                    yield f"{number}: {side} {self._quoted(other, from_end=step < 0)}"

    def _is_label(self, segment: Segment) -> bool:
        """Such as an option's type, which is sent once however often it stands."""
        is_english = self._memory.settings.policy.read(segment).exemption in (None, "names")
        return is_english and segment.kind == "paragraph" and len(segment.text) <= _SHORT_LABEL

    def _beside(self, segment: Segment, step: int) -> Segment | None:
        page = self._page(segment)
        index = page.positions[segment] + step
        return page.prose[index] if 0 <= index < len(page.prose) else None

    def _quoted(self, segment: Segment, *, from_end: bool) -> str:
        def clipped(text: str, length: int) -> str:
            if len(text) <= length:
                return text
            return "…" + text[-length:] if from_end else text[:length] + "…"

        english = f'"{clipped(sendable(segment), _NEIGHBOUR_LENGTH)}"'
        korean = self._memory.lookup(segment).korean
        if korean in (None, BLANK):
            return english
        return (
            f'{english}, translated "{clipped(sendable(segment, korean), _NEIGHBOUR_LENGTH // 2)}"'
        )


def _kinds_in_code(lines: Sequence[Segment]) -> Iterator[str]:
    for kind, advice in ABOUT_CODE.items():
        if numbers := [str(n) for n, segment in enumerate(lines, 1) if segment.kind == kind]:
            yield f"{', '.join(numbers)}: {advice}"


def _is_part_of_sentence(segment: Segment) -> bool:
    return segment.is_fragment or (segment.block_before is not None and segment.text[:1].islower())


def _markers(before: Segment | None, after: Segment | None) -> list[str]:
    if before is after:
        return []
    is_new_page = bool(before and after and before.page != after.page)
    markers = [f"<{before.block_after}/>"] if before and before.block_after else []
    if is_new_page:
        markers.append(PAGE)
    if after and after.block_before and markers[-1:] != [f"<{after.block_before}/>"]:
        markers.append(f"<{after.block_before}/>")
    if after and after.cell:
        column = 0
        if before and before.cell and before.cell.row == after.cell.row and not is_new_page:
            column = before.cell.column + 1
        else:
            markers.append(ROW)
        markers += [SKIPPED_CELL] * min(after.cell.column - column, _MOST_SKIPPED_CELLS)
    return markers


def _numbers(numbers: Sequence[int]) -> str:
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
