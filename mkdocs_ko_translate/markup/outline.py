"""Tell each segment of a page what stands around it: blocks, its table row, its list."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from mkdocs_ko_translate.segment import EDGE, Block, Cell, Segment, plain

# MathJax also finds formulas that no extension has marked.
_RAW_FORMULA = r"\$\$(?:(?!\$\$|</p>).)++\$\$"
# Highlighted code with line numbers is a table, and may come with a file's name above it.
_STRUCTURE = re.compile(
    r'(?P<code><table class="\w*(?:highlight|codehilite)table".*?</table>|<pre\b.*?</pre>)'
    r"|(?P<image><img\b[^<>]*>(?=\s*<)|<p>\s*<svg\b.*?</svg>)"
    rf'|(?P<formula><\w+ class="(?:arithmatex|math)\b|<math\b|<p>{_RAW_FORMULA}</p>)'
    r"|(?P<heading><h(?P<level>[1-6])\b)|<!--.*?-->|<(?P<end>/?)(?P<name>table|tr|t[dh]|[uo]l|li)\b[^<>]*>"
    r"(?:(?<=<t[dh]>)<code>(?P<span>[^<>]{1,60})</code>(?=</t[dh]>))?",
    re.DOTALL,
)
_BLOCKS: tuple[Block, ...] = ("code", "formula", "image")  # where several stand, the first counts
# Where a name starts: in plain code, in a highlighted signature, or as mkdocstrings marks it.
NAME_OPENERS = ("<code>", '<span class="n">', '<span class="doc doc-object-name')
_NAME = re.compile(rf"(?:{'|'.join(NAME_OPENERS)}[^<>]*>)([^<>]+)<")
_TAB = re.compile(r'<label for="__tabbed_[^<>]*>$')
_SENTENCE_END = re.compile(rf"[.!?][\"'”’)\]{EDGE}]*$")
_SHORT_CELL = 3  # words; a longer cell says by itself what it is about
_SENSE_LENGTH = 80


@dataclass(slots=True)
class _Row:
    number: int = 0
    column: int = -1
    """Of the latest cell."""
    code: list[tuple[int, str]] = field(default_factory=list)


@dataclass(slots=True)
class _Table:
    row: _Row = field(default_factory=_Row)
    headers: dict[int, Segment] = field(default_factory=dict)


def with_outline(page: str, places: Sequence[tuple[Segment, int, int]]) -> list[Segment]:
    """Take a page's prose in order, each segment with its start and end in the page."""
    prose = [place for place in places if not re.fullmatch(_RAW_FORMULA, place[0].text)]
    outlined = dict(zip((segment for segment, _, _ in prose), _outlined(page, prose), strict=True))
    return [outlined.get(segment, segment) for segment, _, _ in places]


def _outlined(page: str, places: Sequence[tuple[Segment, int, int]]) -> list[Segment]:
    walk = _Walk(page, places)
    segments = walk.segments
    # A sentence through code has a sense of its own, which is in the keys of stored Korean.
    _mark_fragments(segments, _BLOCKS)
    _mark_fragments(segments, ("code",))
    # These refer to earlier segments, which must be complete by then.
    for index, segment in enumerate(segments):
        if index in walk.lead_ins:
            segment = replace(segment, lead_in=segments[walk.lead_ins[index]])
        if index in walk.cells:
            segment = _in_cell(segment, *walk.cells[index])
        segments[index] = segment
    return segments


def _in_cell(segment: Segment, table: _Table, row: _Row, column: int) -> Segment:
    header = table.headers.get(column)
    segment = replace(segment, cell=Cell(row.number, column, header, tuple(row.code)))
    if header and len(segment.text.split()) <= _SHORT_CELL:
        segment = replace(segment, sense=header.words[:_SENSE_LENGTH])
    if segment.kind == "label":
        table.headers.setdefault(column, segment)
    return segment


class _Walk:
    """Reads the tags between one segment and the next."""

    def __init__(self, page: str, places: Sequence[tuple[Segment, int, int]]) -> None:
        self.segments: list[Segment] = []
        self.lead_ins: dict[int, int] = {}
        """For each segment in a list, the one before that list. Both are indexes."""
        self.cells: dict[int, tuple[_Table, _Row, int]] = {}
        """The table, row and column of each segment in a table, by its index."""
        self._page = page
        self._tables: list[_Table] = []
        self._lists: list[int] = []  # the index of the segment before each open list
        self._row_numbers = count(1)
        self._has_title = False
        self._code_heading = ""
        position = 0
        for segment, start, end in places:
            block, is_title = self._cross(position, start)
            self._add(segment, start, block, is_title)
            position = end
        self._cross(position, len(page))

    def _cross(self, start: int, end: int) -> tuple[Block | None, bool]:
        """Give the block just before `end`, and whether that is inside the page's title."""
        block: Block | None = None
        follows_segment, opens_title = bool(self.segments), False
        for tag in _STRUCTURE.finditer(self._page, start, end):
            if tag.lastgroup in _BLOCKS:
                block = next(kind for kind in _BLOCKS if kind in (block, tag.lastgroup))
                if follows_segment:
                    self.segments[-1] = replace(self.segments[-1], block_after=block)
            elif tag["name"]:
                block, follows_segment = None, False
                self._follow_table_or_list(tag)
            elif tag["heading"]:
                self._code_heading = _code_of_heading(self._page, tag.end(), end)
                if tag["level"] == "1" and not self._has_title:
                    opens_title = self._has_title = True
        return block, opens_title and self._page.find("</h1>", start, end) < 0

    def _follow_table_or_list(self, tag: re.Match[str]) -> None:
        name = tag["name"]
        if tag["end"]:
            if name == "table":
                del self._tables[-1:]
            elif name in ("ul", "ol"):
                del self._lists[-1:]
        elif name == "table":
            self._tables.append(_Table())
        elif name in ("ul", "ol"):
            self._lists.append(len(self.segments) - 1)
        elif name == "tr" and self._tables:
            self._tables[-1].row = _Row(next(self._row_numbers))
        elif name in ("td", "th") and self._tables:
            row = self._tables[-1].row
            row.column += 1
            if tag["span"]:
                row.code.append((row.column, html.unescape(tag["span"])))

    def _add(self, segment: Segment, start: int, block: Block | None, is_title: bool) -> None:
        if self._tables:
            table = self._tables[-1]
            self.cells[len(self.segments)] = table, table.row, table.row.column
        if self._lists and self._lists[-1] >= 0:
            self.lead_ins[len(self.segments)] = self._lists[-1]
        if block or self._code_heading:
            segment = replace(segment, block_before=block, code_heading=self._code_heading)
        if is_title:
            segment = replace(segment, is_page_title=True)
        if segment.kind == "label" and _TAB.search(self._page, max(start - 80, 0), start):
            segment = replace(segment, is_tab=True)
        self.segments.append(segment)


def _code_of_heading(page: str, start: int, next_segment: int) -> str:
    end = page.find("</h", start, next_segment)
    name = _NAME.search(page, start, end) if end > 0 else None
    return html.unescape(name[1]) if name else ""


def _runs_on(before: Segment, after: Segment) -> bool:
    """A sentence runs on where it has not ended before the block, and goes on in lower case."""
    if before.is_title or after.is_title or _SENTENCE_END.search(plain(before.text)):
        return False
    return plain(after.text).lstrip(f"{EDGE}.…, ")[:1].islower()


def _mark_fragments(segments: list[Segment], blocks: Sequence[Block]) -> None:
    sentences: list[list[int]] = []
    for index in range(1, len(segments)):
        is_cut = (
            segments[index - 1].block_after in blocks and segments[index].block_before in blocks
        )
        if is_cut and _runs_on(segments[index - 1], segments[index]):
            if not sentences or sentences[-1][-1] != index - 1:
                sentences.append([index - 1])
            sentences[-1].append(index)
    half = _SENSE_LENGTH // 2
    for sentence in sentences:
        words = [segments[index].words for index in sentence]
        block = segments[sentence[0]].block_after
        for number, index in enumerate(sentence):
            before = [text[-half:] for text in words[:number][-2:]]
            after = [text[:half] for text in words[number + 1 :][:2]]
            sense = " … ".join([*before, "*", *after])
            segments[index] = replace(segments[index], sense=sense, runs_through=block)
