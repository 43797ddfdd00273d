"""Rewrite one Markdown file in Korean, leaving every other byte as it is."""

from __future__ import annotations

import html
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml
from pygments.lexers import find_lexer_class_for_filename

from mkdocs_ko_translate.additions import BOM, newline_of
from mkdocs_ko_translate.markup.code_blocks import ALL_CODE, lay_out
from mkdocs_ko_translate.markup.document import KoreanOf
from mkdocs_ko_translate.markup.elements import READABLE_ATTRIBUTES
from mkdocs_ko_translate.markup.locate import Locator, squeeze, without_code
from mkdocs_ko_translate.markup.portable import attribute_markdown, prose_markdown
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.markup.scanner import TOKEN
from mkdocs_ko_translate.markup.spelling import kept_label
from mkdocs_ko_translate.markup.switches import Span
from mkdocs_ko_translate.segment import Segment, unescape
from mkdocs_ko_translate.site.english.site_text import META_FIELDS
from mkdocs_ko_translate.site.headings import headings_of
from mkdocs_ko_translate.site.manual_pages import FRONT_MATTER

Edit = tuple[int, int, str]

_UNTITLED_BOX = re.compile(
    r"^[ \t>]*(?:[-*+:] +|\d+\. +)?(!!!|\?\?\?\+?|/{3,}) *([\w-]+)(?: [\w-]+)*(?=[ \t\r]*$)", re.M
)
_FENCE = "`" * 20  # longer than any in the file that it is put around
_ABBREVIATION = re.compile(r"^\*\[[^\]\n]+\] ?: *(\S[^\r\n]*?)[ \r]*$", re.MULTILINE)
_HEADING_END = re.compile(r"(?P<list> +\{:?[^{}\n]*\})?(?: +#+)?[ \t\r]*$", re.MULTILINE)
_FREE_ATTRIBUTE = re.compile(rf'\s({"|".join(READABLE_ATTRIBUTES)})="[^"]*"|/(?=>)')


class _Change(NamedTuple):
    """The edits that translate one segment, in two spellings."""

    segment: Segment
    readable: list[Edit]
    cautious: list[Edit]
    """With everything escaped that any extension might read as markup."""


class PageExport:
    """One Markdown file, and where each of its segments stands in it."""

    def __init__(self, source: str, renderer: Renderer) -> None:
        self._source = source
        # The export has attribute lists turned on, so that a heading can be given its id.
        self._verifier = replace(renderer, extensions=[*renderer.extensions, "attr_list"])
        self._front = FRONT_MATTER.match(source.replace("\r", " "))
        self._start = self._front.end() if self._front else len(_bom_of(source))
        self.document = renderer.document(source[self._start :], code=ALL_CODE)
        self._locator = Locator(source, self._start)
        self._spans = self._locator.locate([s for s in self.document.segments if not s.is_in_code])
        self.translated: list[Segment] = []

    def in_korean(self, lookup: KoreanOf, label: Callable[[str], str]) -> str:
        """Keep each translation only if the file then renders as the plugin's own page would."""
        korean = {s: text for s in self.document.segments if (text := lookup(s))}
        edits = self._verified([*self._prose_changes(korean), *self._code_changes(korean)], korean)
        edits += self._verified(list(self._attribute_changes(korean, edits)), {})
        edits += [*self._abbreviation_edits(lookup), *self._front_matter_edits(label)]
        return _apply(self._source, edits)

    def pinned(self, ids: Mapping[str, str]) -> str:
        """Only pin headings, each to what `ids` has for its present id."""
        return _apply(self._source, [edit for pin in self._pins(ids).values() for edit in pin])

    def _prose_changes(self, korean: Mapping[Segment, str]) -> Iterator[_Change]:
        attributes = {
            unescape(segment.text): attribute_markdown(text)
            for segment, text in korean.items()
            if segment.kind == "attribute"
        }
        pins = self._pins({id_: id_ for id_ in headings_of(self.document.html)})
        untitled = defaultdict(list)
        for box in _UNTITLED_BOX.finditer(without_code(self._source)):
            untitled[box[2].lower()].append(box)
        for segment, text in korean.items():
            if segment.kind == "attribute" or segment.is_in_code:
                continue
            spell = partial(prose_markdown, segment, text, attributes)
            span, boxes = self._spans.get(segment), untitled[segment.text.lower()]
            if span and (segment.kind != "box" or self._is_a_title(span)):
                place = partial(self._replacing, span)
            elif segment.kind == "box" and boxes:
                place = partial(_as_title, boxes.pop(0))
            else:
                continue
            pin = pins.get(segment, [])
            readable, cautious = place(spell(cautious=False)), place(spell(cautious=True))
            yield _Change(segment, [readable, *pin], [cautious, *pin])

    def _code_changes(self, korean: Mapping[Segment, str]) -> Iterator[_Change]:
        for segment, spans in self._locator.locate_in_code(list(korean)).items():
            lines = zip(spans, lay_out(segment, korean[segment]), segment.lines, strict=True)
            edits = [(*span, line) for span, line, english in lines if line != english.text]
            yield _Change(segment, edits, edits)

    def _verified(self, changes: Sequence[_Change], korean: Mapping[Segment, str]) -> list[Edit]:
        """Try all the changes together, and then each half. One alone may also be cautious."""
        if not changes:
            return []
        chosen = {change.segment: korean.get(change.segment) for change in changes}
        expected = self.document.render(chosen.get)
        attempts = [[edit for change in changes for edit in change.readable]]
        if len(changes) == 1 and changes[0].cautious not in attempts:
            attempts.append(changes[0].cautious)
        for edits in attempts:
            actual = self._verifier.try_html(_apply(self._source, edits)[self._start :])
            if actual is not None and _shape(actual) == _shape(expected):
                self.translated += chosen
                return edits
        if len(changes) == 1:
            return []
        half = len(changes) // 2
        return self._verified(changes[:half], korean) + self._verified(changes[half:], korean)

    def _pins(self, ids: Mapping[str, str]) -> dict[Segment, list[Edit]]:
        headings = iter(headings_of(self.document.html).items())
        id_, heading = next(headings, ("", None))
        pins: dict[Segment, list[Edit]] = {}
        for place in self.document.places:
            while heading and heading.end < place.start:
                id_, heading = next(headings, ("", None))
            span = self._spans.get(place.segment)
            if heading and heading.start < place.start and span and id_ in ids:
                pins[place.segment] = list(self._pin(span, html.unescape(ids[id_])))
        return pins

    def _pin(self, span: Span, id_: str) -> Iterator[Edit]:
        end = _HEADING_END.search(self._source, span[1])
        assert end
        if re.search(r"</h\d>", self._source[span[1] : end.start()]):
            return  # raw HTML carries its own id
        if not end["list"]:
            yield end.start(), end.start(), f" {{ #{id_} }}"
        elif not re.search(r"[{: ](?:#|id=)", end["list"]):
            yield end.end("list") - 1, end.end("list") - 1, f" #{id_} "

    def _attribute_changes(
        self, korean: Mapping[Segment, str], edits: Sequence[Edit]
    ) -> Iterator[_Change]:
        """Translate the alt text and titles that lie outside any translated sentence."""
        taken = bytearray(len(self._source))
        for start, end, _ in edits:
            taken[start:end] = b"\1" * (end - start)
        for segment, text in korean.items():
            span = self._spans.get(segment)
            if span and segment.kind == "attribute" and 1 not in taken[slice(*span)]:
                edit = self._replacing(span, attribute_markdown(text))
                yield _Change(segment, [edit], [edit])

    def _replacing(self, span: Span, markdown: str) -> Edit:
        """A link whose text was also its label must now name that label."""
        start, end = span
        after = self._source[end : end + 3]
        is_bracketed = self._source[start - 1 : start] == "["
        label = kept_label(self._source[start:end], after) if is_bracketed else ""
        if label and after == "][]":
            end += len("][")
        return start, end, markdown + label

    def _is_a_title(self, span: Span) -> bool:
        """Tell `!!! tip "Note"` from some other `Note` on a page with a default title."""
        before = self._source[max(span[0] - 20, 0) : span[0]]
        return before.rstrip(" *_[").endswith(('"', "|", ">", ":"))

    def _abbreviation_edits(self, lookup: KoreanOf) -> Iterator[Edit]:
        """A file may define abbreviations that only other pages use."""
        for found in _ABBREVIATION.finditer(without_code(self._source)):
            if expansion := lookup(Segment(found[1], kind="attribute")):
                yield *found.span(1), attribute_markdown(expansion)

    def _front_matter_edits(self, label: Callable[[str], str]) -> Iterator[Edit]:
        if not self._front:
            return
        offset, end = self._front.span(1)
        try:
            mapping = yaml.compose(self._source[offset:end], yaml.SafeLoader)
        except yaml.YAMLError:
            return  # MkDocs does not take it for front matter either
        for key, value in mapping.value if isinstance(mapping, yaml.MappingNode) else ():
            if key.value not in META_FIELDS or not isinstance(value, yaml.ScalarNode):
                continue
            korean = label(value.value)
            if korean != value.value:
                start = offset + value.start_mark.index
                length = len(self._source[start : offset + value.end_mark.index].rstrip())
                yield start, start + length, json.dumps(korean.strip(), ensure_ascii=False)


def code_file_in_korean(path: Path, lookup: KoreanOf) -> tuple[bytes, list[Segment]]:
    """Give a source file that a page includes with Korean comments, and the segments of those."""
    lexer = find_lexer_class_for_filename(path.name)
    if not (lexer and lexer.aliases):
        return path.read_bytes(), []
    source = path.read_bytes().decode(errors="surrogateescape")
    bom = _bom_of(source)
    opener, closer = f"{_FENCE}{lexer.aliases[0]}\n", f"\n{_FENCE}"
    page = PageExport(opener + source.removeprefix(bom) + closer, Renderer(["fenced_code"]))
    korean = page.in_korean(lookup, str).removeprefix(opener).removesuffix(closer)
    return (bom + korean).encode(errors="surrogateescape"), page.translated


def with_front_matter(source: str, key: str, value: str) -> str:
    newline = newline_of(source)
    line = f"{key}: {json.dumps(value, ensure_ascii=False)}{newline}"
    if front := FRONT_MATTER.match(source.replace("\r", " ")):
        return source[: front.start(1)] + line + source[front.start(1) :]
    return f"---{newline}{line}---{newline}{source.removeprefix(BOM)}"


def _bom_of(source: str) -> str:
    return BOM if source.startswith(BOM) else ""


def _as_title(box: re.Match[str], markdown: str) -> Edit:
    """Write out the title of a box that had the default one."""
    title = f" | {markdown}" if box[1].startswith("/") else f' "{markdown}"'
    return box.end(), box.end(), title


def _apply(source: str, edits: Sequence[Edit]) -> str:
    parts, position = [], 0
    for start, end, text in sorted(set(edits)):
        if start >= position:
            parts += [source[position:start], text]
            position = end
    return "".join(parts) + source[position:]


def _shape(page: str) -> str:
    """Reduce a page to its tags and text, without what may differ harmlessly."""

    def tag(match: re.Match[str]) -> str:
        if not match[2]:
            return ""  # a comment
        # Footnotes are numbered by where they are cited, and Korean has another order.
        return re.sub(r"fnref\d*", "fnref", _FREE_ATTRIBUTE.sub(r"\1", match[0]))

    return squeeze(TOKEN.sub(tag, page))
