"""Find where segments stand in a Markdown file, for line numbers and for export.

The parser keeps no source positions. A segment, spelled as Markdown, is searched for with
everything ignored that rendering changes: spacing, quote markers, escapes and typography.
"""

from __future__ import annotations

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from mkdocs_ko_translate.markup.switches import HTML_COMMENT, Span
from mkdocs_ko_translate.segment import CodeLine, Segment, is_closer, rewrite

_TYPOGRAPHY = str.maketrans(
    {
        "“": '"',
        "”": '"',
        "‘": "'",
        "’": "'",
        "«": "<<",
        "»": "",
        "–": "--",
        "—": "---",
        "©": "(c)",
        "®": "(r)",
        "™": "(tm)",
        "→": "--",
        "←": "<--",
        "↔": "<--",
        "±": "+/-",
        "≠": "=/=",
        "⁄": "/",
        ">": "",
        "\\": "",
    }
)
_PIECE = re.compile(r"&#?\w+;|[!-%'-=?-\[\]-~]+|\S")
_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+\. +)?(`{3,}(?!.*`)|~{3,})(.*)")
_COMMENT = re.compile(rf"^[ \t]*{HTML_COMMENT.pattern}", re.DOTALL | re.MULTILINE)
_ATTRIBUTE_BEFORE = re.compile(r"""(?:["'(\[]|\]:)\s*$""")
_WORD = re.compile(r"[^\W_]")
_DISTINCTIVE = 30  # characters; shorter segments, such as `Example`, occur inside other text too
_MAX_TRIES = 200


@lru_cache(maxsize=8192)
def _fold(piece: str) -> str:
    if piece.isascii() and piece[0] not in "&>\\":
        return piece
    piece = unicodedata.normalize("NFKD", html.unescape(piece).translate(_TYPOGRAPHY))
    return "".join(piece.translate(_TYPOGRAPHY).split())


def squeeze(text: str) -> str:
    """Drop the spaces, and undo what a parser does to quotes, dashes and entities."""
    return "".join(map(_fold, _PIECE.findall(text)))


def _as_typed(text: str) -> str:
    """Spell `<code>` as its slot is spelled, and `1<sup>st</sup>` as it was typed. Keep lengths.

    The parser does not tell which of `*` and `_` made the inner half of `**_both_**`.
    """
    text = re.sub(r"<sup>(st|nd|rd|th)</sup>", r"\1           ", text).replace("_", "*")
    return text.replace("<code>", "`     ").replace("</code>", "      `")


def without_code(source: str) -> str:
    """Blank fenced code and comments, which often quote the very text that follows them."""
    lines, fence, column = [], "", 0
    for line in source.splitlines(keepends=True):
        found = _FENCE.match(line)
        inside = bool(fence)
        if found and not fence:
            fence, column = found[1], found.start(1)
        elif found and (found[1], found.start(1), found[2].strip()) == (fence, column, ""):
            fence = ""
        lines.append(" " * (len(line) - 1) + "\n" if inside else line)
    return _COMMENT.sub(lambda m: " " * len(m[0]), "".join(lines))


def _markdown_of(segment: Segment) -> str:
    return rewrite(
        segment.text,
        lambda prose: prose.replace("&", "&amp;"),
        lambda tag: segment.slot(tag).spelling[is_closer(tag)],
    )


def _line_pattern(line: CodeLine) -> str:
    """A fence may be indented or quoted, and the parser has expanded its tabs."""
    before, text, after = ("[ \t]+".join(map(re.escape, part.split())) for part in line)
    return rf"^[ \t>]*{before}[ \t]*+({text})[ \t]*+{after}[ \t\r]*+$"


class Locator:
    """Finds segments in the text of one Markdown file."""

    def __init__(self, source: str, start: int = 0) -> None:
        """Search `source` from offset `start`, which is the end of any front matter."""
        self._source = source
        self._line_starts = [0, *(m.end() for m in re.finditer("\n", source))]
        self._spans: list[Span] = []  # of each piece, in the source
        self._offsets: list[int] = []  # of each piece, in the squeezed text
        pieces, length = [], 0
        for match in _PIECE.finditer(_as_typed(without_code(source)), start):
            if folded := _fold(match[0]):
                pieces.append(folded)
                self._spans.append(match.span())
                self._offsets.append(length)
                length += len(folded)
        self._offsets.append(length)
        self._text = "".join(pieces)
        self._taken = {False: bytearray(length), True: bytearray(length)}
        self._absent: set[tuple[str, bool]] = set()

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def locate(self, segments: Sequence[Segment]) -> dict[Segment, Span]:
        """Place the distinctive segments first, then the short ones between them."""
        prose = (segment for segment in segments if not segment.is_in_code)
        needles = {segment: squeeze(_as_typed(_markdown_of(segment))) for segment in prose}
        starts: dict[Segment, int] = {}
        for distinctive in (True, False):
            cursor = 0
            for segment, needle in needles.items():
                is_attribute = segment.kind == "attribute"
                if (len(needle) >= _DISTINCTIVE) == distinctive:
                    start = self._claim(needle, cursor, is_attribute)
                    if start is not None:
                        starts[segment] = start
                if not is_attribute:
                    cursor = starts.get(segment, cursor)
        spans = {s: self._span(starts[s], len(needles[s])) for s in needles if s in starts}
        return spans | {s: lines[0] for s, lines in self.locate_in_code(segments).items()}

    def locate_in_code(self, segments: Sequence[Segment]) -> dict[Segment, list[Span]]:
        """Find each line of the prose in code blocks, by the whole line that it stands on."""
        found: dict[Segment, list[Span]] = {}
        taken, cursor = set(), 0
        for segment in segments:
            if not segment.is_in_code:
                continue
            lines = re.compile("\n".join(map(_line_pattern, segment.lines)), re.MULTILINE)
            matches = chain(lines.finditer(self._source, cursor), lines.finditer(self._source))
            match = next((m for m in matches if m.span(1) not in taken), None)
            if match:
                found[segment] = [match.span(n) for n, _ in enumerate(segment.lines, 1)]
                taken.add(match.span(1))
                cursor = match.start()
        return found

    def _claim(self, needle: str, cursor: int, is_attribute: bool) -> int | None:
        taken = self._taken[is_attribute]  # alt text lies inside a sentence, so each has its own
        if not needle or (needle, is_attribute) in self._absent:
            return None
        for start in self._occurrences(needle, cursor):
            end = start + len(needle)
            if 1 not in taken[start:end] and self._stands_alone(start, len(needle), is_attribute):
                taken[start:end] = b"\1" * len(needle)
                return start
        self._absent.add((needle, is_attribute))
        return None

    def _occurrences(self, needle: str, cursor: int) -> Iterator[int]:
        for start in (cursor, 0):  # footnotes are shown last, wherever they were written
            for _ in range(_MAX_TRIES):
                start = self._text.find(needle, start)
                if start < 0:
                    break
                yield start
                start += 1

    def _stands_alone(self, start: int, length: int, is_attribute: bool) -> bool:
        """Tell a whole segment from the same words inside a longer sentence."""
        first, last = self._span(start, length)
        before = self._source[max(first - 20, 0) : first].rpartition("\n")[2]
        after = self._source[last : last + 20].partition("\n")[0]
        if is_attribute and not _ATTRIBUTE_BEFORE.search(before):
            return False
        beside = before.rstrip()[-1:] + after.lstrip()[:1]
        return not _WORD.search(beside) and not re.match(r"[./-]\w", after)

    def _span(self, start: int, length: int) -> Span:
        first = bisect_right(self._offsets, start) - 1
        last = bisect_right(self._offsets, start + length - 1) - 1
        piece_start, piece_end = self._spans[first]
        # A piece may grow when it is squeezed, as `—` does.
        begin = min(piece_start + start - self._offsets[first], piece_end - 1)
        end = self._spans[last][1] - (self._offsets[last + 1] - start - length)
        if self._source[begin - 1 : begin] == "\\":
            begin -= 1
        return begin, end
