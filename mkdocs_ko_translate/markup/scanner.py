"""Cut a page's HTML into runs of inline nodes, each with its offsets in the page.

`html.parser` gives no end offsets and walks every tag of highlighted code, which is most of a
page; this scanner jumps over it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from mkdocs_ko_translate.markup import elements
from mkdocs_ko_translate.markup.switches import HTML_COMMENT, Span, merged, overlaps, passages_in
from mkdocs_ko_translate.segment import Kind

_ATTRIBUTES = r"""(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+"""
TOKEN = re.compile(
    rf"{HTML_COMMENT.pattern}|<[!?][^<>]*+>|<(/?)([A-Za-z][^\s/<>]*+)({_ATTRIBUTES})>", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?""")
_NOT_MARKUP = rf"{HTML_COMMENT.pattern}|<script[\s>].*?(?:</script|\Z)"  # though it may quote a tag
_SHORTCODE = re.compile(r":[\w+-]+:")
_SELECTOR_OR_HTML = re.compile(r"^[.#][\w-]+$|(?:<|&lt;)[A-Za-z]")
_MAX_DEPTH = 40  # deeper tags are lone slots, which keeps recursion shallow


@dataclass(slots=True)
class Node:
    """Text, a lone element, or an element with children. It is `html[start:end]`."""

    role: Literal["text", "lone", "pair"]
    start: int
    end: int
    name: str = ""
    children: list[Node] = field(default_factory=list)
    inner_start: int = 0
    inner_end: int = 0


@dataclass(slots=True)
class Run:
    """What lies between one block-level tag and the next."""

    kind: Kind
    nodes: list[Node]


@dataclass(slots=True, frozen=True)
class _Traits:
    classes: frozenset[str]
    opted_out: bool
    readable: tuple[tuple[int, int], ...]
    """Where the quoted values that people read lie, from the start of the attributes."""


@lru_cache(maxsize=4096)
def _traits(attributes: str) -> _Traits:
    values, readable = {}, []
    for match in _ATTRIBUTE.finditer(attributes):
        name, group = match[1].lower(), match.lastindex or 0
        values[name] = match[group] if group > 1 else ""
        is_for_script = name.startswith("data-") and _SELECTOR_OR_HTML.search(values[name])
        if name in elements.READABLE_ATTRIBUTES and group in (2, 3) and not is_for_script:
            readable.append(match.span(group))
    classes = frozenset(values.get("class", "").split())
    if "data-termynal" in values or "data-ty" in values:  # a terminal demo, or a line of one
        classes |= {"termy"}
    wish = values.get("translate", "").strip(" /“”‘’").lower()
    is_hidden = values.get("hidden", "until-found") != "until-found" and "translate" not in values
    opted_out = wish not in ("", "yes", "true") or "notranslate" in classes or is_hidden
    # Material's tags plugin leaves a heading with such an id where it will list the tags.
    opted_out |= values.get("id", "").endswith("/slug")
    return _Traits(classes, opted_out, tuple(readable))


def has_opt_out(html: str) -> bool:
    """Say whether any of this HTML is marked as not to be translated.

    >>> has_opt_out('<code translate="no">x</code>'), has_opt_out("<code>x</code>")
    (True, False)
    """
    return bool(passages_in(html)) or any(
        _traits(tag[3]).opted_out for tag in TOKEN.finditer(html) if tag[3]
    )


class Scanner:
    """Fills `runs`, and `attributes` with the spans of values such as alt text."""

    def __init__(
        self, html: str, code_classes: frozenset[str] = frozenset(), withheld: Iterable[Span] = ()
    ) -> None:
        """`withheld` spans count as opted out, besides those that the HTML itself marks."""
        self.runs: list[Run] = []
        self.attributes: list[Span] = []
        self.opted_out: list[Span] = []
        self.annotated: list[Span] = []
        """The elements in which Material looks for annotation markers."""
        self._html = html
        self._code: list[Span] = []
        self._around_code: list[Span] = []  # the content of such elements
        self._opaque_classes = elements.OPAQUE_CLASSES | code_classes
        self._kind: Kind = "paragraph"
        self._nodes: list[Node] = []
        self._open: list[int] = []  # indexes in `_nodes` of the tags that await their end
        self._apart: Counter[str] = Counter()  # open inline tags that count as blocks
        self._ends: dict[str, dict[int, int]] = {}
        self._passages = merged([*passages_in(html), *withheld])[::-1]  # the next one is last
        position = 0
        while position < len(html):
            match = TOKEN.search(html, position)
            stop = match.start() if match else len(html)
            while self._passages and self._passages[-1][0] <= stop:
                position = self._add_passage(position, *self._passages.pop())
            if position <= stop:
                self._add_text(position, stop)
                position = self._add_token(match) if match else stop
        self._end_run("paragraph")
        self.opted_out = merged(self.opted_out)
        self.annotated = merged(self.annotated)
        self.attributes = [s for s in self.attributes if not overlaps(self.opted_out, s)]

    def code_blocks(self) -> list[Span]:
        """Find the `pre` elements and the diagrams that have nothing opted out in them."""
        spans = [span for span in self._code if not has_opt_out(self._html[slice(*span)])]
        for offset, end in self._around_code:
            inner = Scanner(self._html[offset:end]).code_blocks()
            spans += [(offset + start, offset + stop) for start, stop in inner]
        return sorted(span for span in spans if not overlaps(self.opted_out, span))

    def _add_text(self, start: int, end: int) -> None:
        if start < end and (self._nodes or not self._html[start:end].isspace()):
            self._nodes.append(Node("text", start, end))

    def _add_token(self, match: re.Match[str]) -> int:
        """Take one tag or comment, and say where scanning goes on."""
        start, end = match.span()
        if not match[2]:
            self._nodes.append(Node("lone", start, end))
            return end
        name = match[2].lower()
        if match[1]:
            self._close(name, start, end)
            return end
        traits = _traits(match[3])
        is_void = name in elements.VOID or (match[3].endswith("/") and name not in elements.BLOCKS)
        is_block = name in elements.BLOCKS
        is_opaque = name in elements.OPAQUE_TAGS or traits.classes & self._opaque_classes
        if is_opaque or traits.opted_out:
            if not is_void:
                hides_rest = traits.opted_out or name in elements.RUN_TO_END
                end_if_unclosed = len(self._html) if hides_rest else end
                end = self._end_of(name, match) or end_if_unclosed
            self._add_opaque(match, end, traits)
            return end
        self._add_attributes(match, traits)
        if "annotate" in traits.classes:
            self.annotated.append((start, self._end_of(name, match) or end))
        if is_block or traits.classes & elements.BLOCK_CLASSES:
            self._end_run(elements.kind_of(name, traits.classes))
            if not is_block:
                self._apart[name] += 1
        else:
            if not is_void and len(self._open) < _MAX_DEPTH:
                self._open.append(len(self._nodes))
            self._nodes.append(Node("lone", start, end, name))
        return end

    def _add_opaque(self, opener: re.Match[str], end: int, traits: _Traits) -> None:
        """Take an element that has no prose for us, as a whole."""
        start, name = opener.start(), opener[2].lower()
        is_block = name in elements.BLOCKS
        if traits.opted_out:
            self.opted_out.append((start, end))
        elif name == "pre" or (is_block and "mermaid" in traits.classes):
            self._code.append((start, end))
        elif is_block and traits.classes & elements.AROUND_CODE_CLASSES:
            self._around_code.append((opener.end(), end))
        elif name == "span" and "twemoji" in traits.classes:  # an icon may have a tooltip
            self._add_attributes(opener, traits)
        if is_block:
            self._end_run("paragraph")
        else:
            self._nodes.append(Node("lone", start, end, name))

    def _add_attributes(self, tag: re.Match[str], traits: _Traits) -> None:
        inner = TOKEN.match(self._html, tag.end()) if "glightbox" in traits.classes else None
        if inner and inner[3] and _traits(inner[3]).opted_out:
            return  # Zensical copies an image's caption to the link around it, but not its opt-out
        spans = ((tag.start(3) + start, tag.start(3) + end) for start, end in traits.readable)
        self.attributes += (s for s in spans if not _SHORTCODE.fullmatch(self._html, *s))

    def _add_passage(self, position: int, start: int, end: int) -> int:
        """Take the text up to a passage and then the passage, and say where scanning goes on."""
        self.opted_out.append((start, end))
        if end <= position:  # it lay within a tag, or an element that was jumped over
            return position
        self._add_text(position, start)
        start = max(start, position)
        names = (tag[2] or "" for tag in TOKEN.finditer(self._html, start, end))
        if any(name.lower() in elements.BLOCKS for name in names):
            self._end_run("paragraph")
        else:
            self._nodes.append(Node("lone", start, end, "passage"))
        return end

    def _close(self, name: str, start: int, end: int) -> None:
        if name in elements.BLOCKS:
            self._end_run("paragraph")
            return
        for depth in range(len(self._open) - 1, -1, -1):
            index = self._open[depth]
            opener = self._nodes[index]
            if opener.name == name:
                children = self._nodes[index + 1 :]
                pair = Node("pair", opener.start, end, name, children, opener.end, start)
                self._nodes[index:] = [pair]
                del self._open[depth:]
                return
        if self._apart[name]:
            self._apart[name] -= 1
            self._end_run("paragraph")
        else:
            self._nodes.append(Node("lone", start, end, "/"))

    def _end_run(self, next_kind: Kind) -> None:
        if self._nodes:
            self.runs.append(Run(self._kind, self._nodes))
            self._nodes, self._open = [], []
        self._kind = next_kind

    def _end_of(self, name: str, opener: re.Match[str]) -> int | None:
        """Find where an element ends. All elements of its name are paired in one sweep."""
        if name in ("script", "style", "textarea"):  # their content is not HTML
            closer = re.compile(rf"</{name}\s*>", re.IGNORECASE).search(self._html, opener.end())
            return closer.end() if closer else None
        if name not in self._ends:
            ends = self._ends[name] = {}
            starts = []
            own = rf"<(?:(?P<end>/){re.escape(name)}\s*>|(?P<start>{re.escape(name)})(?=[\s>]))"
            tags = re.compile(f"{own}|{_NOT_MARKUP}", re.IGNORECASE | re.DOTALL)
            for tag in tags.finditer(self._html, opener.start()):
                if tag["start"]:
                    starts.append(tag.start())
                elif tag["end"] and starts:
                    ends[starts.pop()] = tag.end()
        return self._ends[name].get(opener.start())
