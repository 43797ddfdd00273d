"""A page's HTML as segments, and the same HTML with Korean in their place.

Korean enters the page as escaped text between tags copied from the English. No parser reads it,
so it cannot become markup, and the page keeps its structure and its ids. A reviewer can add
only `em` and `strong`, and an escaped http(s) address in a link that the English has.
"""

from __future__ import annotations

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from mkdocs_ko_translate.markup import elements
from mkdocs_ko_translate.markup.code_blocks import NO_CODE, CodeBlock, CodeWanted, blocks_in
from mkdocs_ko_translate.markup.outline import NAME_OPENERS, with_outline
from mkdocs_ko_translate.markup.scanner import TOKEN, Node, Scanner
from mkdocs_ko_translate.markup.spelling import default_spelling
from mkdocs_ko_translate.markup.switches import Span, overlaps
from mkdocs_ko_translate.segment import (
    ANNOTATION,
    BLANK,
    OWN_EMPHASIS,
    Kind,
    MarkdownSource,
    Segment,
    Slot,
    composed,
    escape,
    is_closer,
    rewrite,
    tag_number,
    tag_option,
    with_address,
)

KoreanOf = Callable[[Segment], str | None]
"""Gives a segment's Korean as tagged text, or None to leave it in English."""
Decorate = Callable[[Segment, str], str]
"""Wraps the HTML of a segment."""

_SPACE = re.compile(r"[\t\r\n][ \t\r\n]*| [ \t\r\n]+")  # any run but a lone space
_NO_BREAK_SPACE = re.compile("&nbsp;|&#160;|&#xa0;", re.IGNORECASE)
_LETTER = re.compile(r"[A-Za-z가-힣]")
_ADDRESS = re.compile(r"(?:\w+://|www\.|mailto:)\S+|[^\s@]+@\S+")
_LOWER_CASE_WORD = re.compile(r"\b[A-Z]?[a-z]{3,}\b|[가-힣]")
_CONTEXT_LENGTH = 100


@dataclass(slots=True)
class Place:
    """Where a segment and each of its slots lie in the page."""

    segment: Segment
    start: int
    end: int
    nodes: list[Node]


def visible_text(fragment: str) -> str:
    return _SPACE.sub(" ", html.unescape(TOKEN.sub("", fragment))).strip()


class Document:
    """Some HTML, cut into segments that can be replaced by their Korean.

    >>> page = Document("<p>Run <code>ls</code> first.</p>")
    >>> page.segments[0].text
    'Run <x1/> first.'
    >>> page.render(lambda segment: "먼저 <x1/>를 실행하세요.")
    '<p>먼저 <code>ls</code>를 실행하세요.</p>'
    """

    def __init__(
        self,
        source: str,
        page: str = "",
        spellings: Mapping[int, MarkdownSource] | None = None,
        kind: Kind | None = None,
        code_classes: frozenset[str] = frozenset(),
        withheld: Iterable[Span] = (),
        code: CodeWanted = NO_CODE,
    ) -> None:
        """`spellings` maps offsets in `source` to Markdown; `kind` overrides what tags imply.

        `code_classes` are those that this site gives to code, besides the usual ones.
        `withheld` are further spans of `source` that are opted out.
        """
        self.html = source
        self.code_classes = code_classes
        self._spellings = spellings
        self._is_plain = kind is not None  # a title, which a theme may put into an attribute
        self._page = page
        self._heading = ""
        scanner = Scanner(source, code_classes, withheld)
        self._annotated = scanner.annotated
        self._prose: list[Place] = []
        for run in scanner.runs:
            for nodes in self._sentences(run.nodes):
                self._add_prose(nodes, kind or run.kind)
        places = [(place.segment, place.start, place.end) for place in self._prose]
        outlined = with_outline(_without_code_tags(source, scanner.opted_out), places)
        for place, segment in zip(self._prose, outlined, strict=True):
            place.segment = segment
        self._attributes: list[Place] = []
        for start, end in scanner.attributes:
            typed = self._prose_at(start, end).strip()
            if _LETTER.search(typed):
                segment = Segment(composed(typed), (), "attribute", page, typed=typed)
                self._attributes.append(Place(segment, start, end, []))
        self._blocks = dict(self._code_blocks(scanner, code)) if code.kinds else {}
        in_code = [place for places in self._blocks.values() for place in places]
        self.places = sorted(self._prose + self._attributes + in_code, key=lambda p: p.start)
        self.segments = [place.segment for place in self.places]

    def mark_as_page_title(self) -> None:
        for place in self._prose:
            place.segment = replace(place.segment, is_page_title=True)
        self.segments = [place.segment for place in self.places]

    def borrow_segments(self, other: Document) -> None:
        """Use the equal segments of another rendering of this page, for their spellings."""
        known: dict[tuple[object, ...], list[Segment]] = {}
        for segment in reversed(other.segments):
            known.setdefault(segment.identity, []).append(segment)
        for place in self.places:
            place.segment = (known.get(place.segment.identity) or [place.segment]).pop()
        self.segments = [place.segment for place in self.places]

    def render(self, lookup: KoreanOf, decorate: Decorate | None = None) -> str:
        edits = [(b.start, b.end, new or b.html) for b, new in self.render_code(lookup, decorate)]
        for place in self._prose:
            text = self._render_place(place, lookup)
            text = decorate(place.segment, text) if decorate else text
            edits.append((place.start, place.end, text))
        parts, position = [], 0
        for start, end, text in sorted(edits):
            parts += [self._copy(position, start, lookup), text]
            position = end
        return "".join(parts) + self._copy(position, len(self.html), lookup)

    def render_code(
        self, lookup: KoreanOf, decorate: Decorate | None = None
    ) -> Iterator[tuple[CodeBlock, str | None]]:
        """Give each block that has prose with its new HTML, or None if its code would change."""
        for block, places in self._blocks.items():
            yield block, block.render([(p.segment, lookup(p.segment)) for p in places], decorate)

    def _code_blocks(
        self, scanner: Scanner, wanted: CodeWanted
    ) -> Iterator[tuple[CodeBlock, list[Place]]]:
        for block in blocks_in(self.html, scanner.code_blocks(), wanted):
            index = bisect_left(self._prose, block.start, key=lambda place: place.start)
            earlier = (self._prose[number].segment for number in reversed(range(index)))
            above = next((s for s in earlier if s.kind != "label"), None)  # not a tab or a title
            places = []
            for segment, spans in block.passages:
                segment = replace(segment, page=self._page, lead_in=above)
                start, end = block.in_html(spans[0][0], spans[-1][1])
                places.append(Place(segment, block.start + start, block.start + end, []))
            yield block, places

    def _render_place(self, place: Place, lookup: KoreanOf) -> str:
        korean = lookup(place.segment)
        if korean == BLANK:
            return ""
        if not korean:
            return self._copy(place.start, place.end, lookup)
        return rewrite(korean, _escape_text, lambda tag: self._restore(place, tag, lookup))

    def _restore(self, place: Place, tag: str, lookup: KoreanOf) -> str:
        """Give the HTML that a tag stands for."""
        option = tag_option(tag)
        if own := OWN_EMPHASIS.get(option):
            if self._is_plain:
                return ""
            return own.closer if is_closer(tag) else own.opener
        node = place.nodes[tag_number(tag) - 1]
        if is_closer(tag):
            return self._copy(node.inner_end, node.end, lookup)
        opener = self._copy(node.start, node.end if tag[1] == "x" else node.inner_start, lookup)
        return with_address(opener, option) if option else opener

    def _copy(self, start: int, end: int, lookup: KoreanOf) -> str:
        """Give a stretch of the HTML, with Korean only in attributes such as alt text."""
        first = bisect_left(self._attributes, start, key=lambda place: place.start)
        last = bisect_right(self._attributes, end, key=lambda place: place.end)
        parts = []
        for place in self._attributes[first:last]:
            if korean := lookup(place.segment):
                parts += [self.html[start : place.start], rewrite(korean, html.escape, _drop)]
                start = place.end
        return "".join(parts) + self.html[start:end]

    def _sentences(self, nodes: list[Node]) -> Iterator[list[Node]]:
        """Peel off what merely surrounds the prose, so that it costs no tokens and cannot move."""
        first, last = 0, len(nodes)
        while first < last and self._is_margin(nodes[first], leading=True):
            first += 1
        while first < last and self._is_margin(nodes[last - 1], leading=False):
            last -= 1
        nodes = nodes[first:last]
        worded = [node for node in nodes if self._has_prose(node)]
        is_link_row = len(worded) > 1 and all(node.name == "a" for node in worded)
        is_wrapped = len(nodes) == 1 and nodes[0].role == "pair"
        if is_link_row or is_wrapped:
            for node in worded:
                yield from self._sentences(node.children)
        elif worded:
            yield nodes

    def _is_margin(self, node: Node, *, leading: bool) -> bool:
        if node.role == "text":
            return not _NO_BREAK_SPACE.sub("", self.html[node.start : node.end]).strip()
        if node.name != "passage" and elements.FURNITURE.match(self.html, node.start, node.end):
            return True
        # A closing icon is often the object of the sentence, which Korean puts before the verb.
        is_icon = leading and elements.ICON.match(self.html, node.start, node.end)
        return bool(is_icon) and not self._has_prose(node)

    def _has_prose(self, node: Node) -> bool:
        if node.role == "text":
            raw = self.html[node.start : node.end]
            is_literal = "&" not in raw and "<" not in raw
            return bool(_LETTER.search(raw if is_literal else self._prose_at(node.start, node.end)))
        if not any(map(self._has_prose, node.children)):
            return False
        if node.name not in ("a", "abbr", "autoref", "sub", "sup"):
            return True
        words = visible_text(self.html[node.inner_start : node.inner_end])
        if node.name == "a":
            return not _ADDRESS.fullmatch(words)
        if node.name == "abbr":
            return bool(_LOWER_CASE_WORD.search(words))
        if node.name == "autoref":  # the name of an object, unless the author gave it words
            return not re.search(
                rf'identifier="(?:[^"]*\.)?{re.escape(words)}"(?! slug=)',
                self.html[node.start : node.inner_start],
            )
        return " " in words

    def _prose_at(self, start: int, end: int) -> str:
        return escape(_SPACE.sub(" ", html.unescape(self.html[start:end])))

    def _add_prose(self, nodes: list[Node], kind: Kind) -> None:
        slots: list[Slot] = []
        slot_nodes: list[Node] = []

        def tagged(node: Node) -> str:
            if node.role == "text":
                return self._prose_at(node.start, node.end)
            slot_nodes.append(node)
            number = len(slot_nodes)
            if node.name == "annotation":  # it has no sound, so a particle fits the word before it
                marker = self.html[node.start : node.end]
                slots.append(Slot(marker, "", "", MarkdownSource(marker)))
                return f"<x{number}/>"
            if not self._has_prose(node):
                whole = self.html[node.start : node.end]
                spelling = MarkdownSource(self._spell_whole(node))
                slots.append(Slot(whole, "", visible_text(whole), spelling))
                return f"<x{number}/>"
            opener = self.html[node.start : node.inner_start]
            closer = self.html[node.inner_end : node.end]
            spelling = self._spell(node)
            if spelling.opener and not spelling.closer:  # its words are not in its Markdown
                spelling = MarkdownSource(opener, closer)
            slots.append(Slot(opener, closer, "", spelling))
            return (
                f"<b{number}>{''.join(map(tagged, self._with_markers(node.children)))}</b{number}>"
            )

        typed = "".join(map(tagged, self._with_markers(nodes))).strip(" \xa0")
        segment = Segment(
            composed(typed), tuple(slots), kind, self._page, self._heading, typed=typed
        )
        start, end = nodes[0].start, nodes[-1].end
        raw = self.html[start:end]
        spaced = _NO_BREAK_SPACE.sub(" " * 6, raw)  # such as the one before a footnote's arrow
        start += len(raw) - len(spaced.lstrip(" \t\r\n\xa0"))
        end -= len(raw) - len(spaced.rstrip(" \t\r\n\xa0"))
        self._prose.append(Place(segment, start, end, slot_nodes))
        if kind == "heading":
            self._heading = segment.words[:_CONTEXT_LENGTH]

    def _with_markers(self, nodes: list[Node]) -> Iterator[Node]:
        """Cut Material's annotation markers out of the text, where it would look for them."""
        for node in nodes:
            if node.role != "text" or not overlaps(self._annotated, (node.start, node.end)):
                yield node
                continue
            position = node.start
            for marker in ANNOTATION.finditer(self.html, node.start, node.end):
                yield Node("text", position, marker.start())
                yield Node("lone", *marker.span(), "annotation")
                position = marker.end()
            yield Node("text", position, node.end)

    def _spell(self, node: Node) -> MarkdownSource:
        if self._spellings is None:
            return MarkdownSource("")
        if node.start in self._spellings:
            return self._spellings[node.start]
        if node.role == "pair":
            opener = self.html[node.start : node.inner_start]
            return default_spelling(opener, self.html[node.inner_end : node.end])
        return default_spelling(self.html[node.start : node.end], "")

    def _spell_whole(self, node: Node) -> str:
        if self._spellings is None:
            return ""
        if node.role == "text":
            return self.html[node.start : node.end]
        opener, closer, _ = self._spell(node)
        if opener and not closer:
            return opener
        inner = "".join(map(self._spell_whole, node.children))
        return opener + (inner or visible_text(self.html[node.start : node.end])) + closer


def _without_code_tags(source: str, opted_out: Iterable[Span]) -> str:
    """Blank them in opted-out text, so that no cell or heading of it is taken for context."""
    parts, position = [], 0
    for start, end in opted_out:
        private = source[start:end]
        for opener in NAME_OPENERS:
            private = private.replace(opener, " " * len(opener))
        parts += [source[position:start], private]
        position = end
    return "".join(parts) + source[position:]


def _drop(_tag: str) -> str:
    return ""


def _escape_text(prose: str) -> str:
    return html.escape(prose, quote=False)
