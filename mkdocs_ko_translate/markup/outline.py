"""Tell each segment of a page what stands around it: blocks, its table row, its list."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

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
class _Table:
    row: int = 0
    column: int = -1
    headers: dict[int, Segment] = field(default_factory=dict)


def with_outline(page: str, places: Sequence[tuple[Segment, int, int]]) -> list[Segment]:
    """Take a page's prose in order, each segment with its start and end in the page."""
    prose = [place for place in places if not re.fullmatch(_RAW_FORMULA, place[0].text)]
    outlined = dict(zip((segment for segment, _, _ in prose), _outlined(page, prose), strict=True))
    return [outlined.get(segment, segment) for segment, _, _ in places]


def _outlined(page: str, places: Sequence[tuple[Segment, int, int]]) -> list[Segment]:
    fields, leaders, code = _walk(page, places)
    segments = [segment for segment, _, _ in places]
    # A sentence through code has a sense of its own, which is in the keys of stored Korean.
    _mark_fragments(segments, fields, _BLOCKS)
    _mark_fragments(segments, fields, ("code",))
    for index, (segment, own) in enumerate(zip(segments, fields, strict=True)):
        if place := own.pop("place", None):
            table, row, column = place
            header = table.headers.get(column)
            own["cell"] = Cell(row, column, header, tuple(code.get(row, ())))
            if header and len(segment.text.split()) <= _SHORT_CELL:
                own["sense"] = header.words[:_SENSE_LENGTH]
        if index in leaders:
            own["lead_in"] = segments[leaders[index]]
        if own:
            segments[index] = replace(segment, **own)
        if place and segment.kind == "label":
            place[0].headers.setdefault(place[2], segments[index])
    return segments


def _walk(
    page: str, places: Sequence[tuple[Segment, int, int]]
) -> tuple[list[dict[str, Any]], dict[int, int], dict[int, list[tuple[int, str]]]]:
    """Give each segment's new fields, each item's lead-in by index, and each row's code."""
    fields: list[dict[str, Any]] = [{} for _ in places]
    leaders: dict[int, int] = {}
    code: dict[int, list[tuple[int, str]]] = {}
    tables: list[_Table] = []
    lists: list[int] = []
    rows = position = 0
    has_title, code_heading = False, ""
    for index in range(len(places) + 1):
        start = places[index][1] if index < len(places) else len(page)
        is_next_to_last = index > 0
        block, awaits_title = None, False
        for tag in _STRUCTURE.finditer(page, position, start):
            name, is_end = tag["name"], bool(tag["end"])
            if tag.lastgroup in _BLOCKS:
                block = next(kind for kind in _BLOCKS if kind in (block, tag.lastgroup))
                if is_next_to_last:
                    fields[index - 1]["block_after"] = block
            elif name:
                block, is_next_to_last = None, False
            elif tag["heading"]:
                code_heading = _code_of_heading(page, tag.end(), start)
                if tag["level"] == "1" and not has_title:
                    awaits_title = has_title = True
            if name in ("table", "ul", "ol") and is_end:
                enclosing = tables if name == "table" else lists
                del enclosing[-1:]
            elif name == "table":
                tables.append(_Table())
            elif name in ("ul", "ol"):
                lists.append(index - 1)
            elif name == "tr" and tables and not is_end:
                rows += 1
                tables[-1].row, tables[-1].column = rows, -1
            elif name in ("td", "th") and tables and not is_end:
                tables[-1].column += 1
                if tag["span"]:
                    cell = tables[-1].column, html.unescape(tag["span"])
                    code.setdefault(tables[-1].row, []).append(cell)
        if index == len(places):
            break
        if block:
            fields[index]["block_before"] = block
        if code_heading:
            fields[index]["code_heading"] = code_heading
        if awaits_title and page.find("</h1>", position, start) < 0:
            fields[index]["is_page_title"] = True
        if tables:
            fields[index]["place"] = tables[-1], tables[-1].row, tables[-1].column
        if lists and lists[-1] >= 0:
            leaders[index] = lists[-1]
        if places[index][0].kind == "label" and _TAB.search(page, max(start - 80, 0), start):
            fields[index]["is_tab"] = True
        position = places[index][2]
    return fields, leaders, code


def _code_of_heading(page: str, start: int, next_segment: int) -> str:
    end = page.find("</h", start, next_segment)
    name = _NAME.search(page, start, end) if end > 0 else None
    return html.unescape(name[1]) if name else ""


def _runs_on(before: Segment, after: Segment) -> bool:
    """A sentence runs on where it has not ended before the block, and goes on in lower case."""
    if before.is_title or after.is_title or _SENTENCE_END.search(plain(before.text)):
        return False
    return plain(after.text).lstrip(f"{EDGE}.…, ")[:1].islower()


def _mark_fragments(
    segments: Sequence[Segment], fields: Sequence[dict[str, Any]], blocks: Sequence[Block]
) -> None:
    sentences: list[list[int]] = []
    for index in range(1, len(segments)):
        between = fields[index - 1].get("block_after"), fields[index].get("block_before")
        is_cut = between[0] in blocks and between[1] in blocks
        if is_cut and _runs_on(segments[index - 1], segments[index]):
            if not sentences or sentences[-1][-1] != index - 1:
                sentences.append([index - 1])
            sentences[-1].append(index)
    half = _SENSE_LENGTH // 2
    for sentence in sentences:
        words = [segments[index].words for index in sentence]
        for number, index in enumerate(sentence):
            before = [text[-half:] for text in words[:number][-2:]]
            after = [text[:half] for text in words[number + 1 :][:2]]
            fields[index]["sense"] = " … ".join([*before, "*", *after])
            fields[index]["runs_through"] = fields[sentence[0]]["block_after"]
