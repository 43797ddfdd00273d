"""The prose in a code block as segments, and the block with their Korean in it.

Korean takes the place of the English on each line, inside the highlighter's own tags. The block is
then lexed again, and is used only if its code has the same tokens.
"""

from __future__ import annotations

import html
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, tee, zip_longest
from typing import NamedTuple, get_args

from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES, _TokenType
from pygments.util import ClassNotFound

from mkdocs_ko_translate.markup import comments, mermaid
from mkdocs_ko_translate.markup.comments import Token
from mkdocs_ko_translate.markup.scanner import TOKEN
from mkdocs_ko_translate.markup.switches import Span
from mkdocs_ko_translate.segment import (
    ANNOTATION,
    CodeKind,
    CodeLine,
    Kind,
    MarkdownSource,
    Segment,
    Slot,
    composed,
    escape,
    rewrite,
)

Lex = Callable[[str], Iterable[Token]]

_OWN_LANGUAGE = re.compile(r'(?:<pre[^<>]*>)?<[^<>]*["\s](?:language-|(?=mermaid\b))([\w+#-]+)')
_HAS_COMMENTS = re.compile(r'<span class="(?:c[1ms]?|sd)[" ]|<span class="go">// ')
_LANGUAGE = re.compile(r"""(?:(?:```|~~~) *\{? *\.?|:::|#!|["\s](?:language|hl)-)([\w+#-]+)""")
# A highlighter drops a fence's attributes.
_MARKED_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^\n`]*\btranslate\W{1,4}no\b.*\n((?s:.*?))\1")
_SPACING = re.compile(r"[\s>]")  # a fence may be indented or quoted
_PIECE = re.compile(
    rf'<span class="linenos[^<>]*>[^<]*</span>|{TOKEN.pattern}|(?P<text>&#?\w+;|.[^<&]*)', re.DOTALL
)
_TRIMMED_LINE = re.compile(r"\S(?:.*\S)?")
_CLASS = re.compile(r'<span class="(?!hll|linenos)(\w+)')
# No Hangul may stand in such a file, and cgo compiles its comments.
_OFF_LIMITS = re.compile(r"""(?im)^(?:#|<\?xml).*coding[:=] *["']?(?!utf)\w|^import "C"$""")

_IDENTIFIER = (
    r"(?<![\w-])(?=[a-z]+[A-Z]|--?[A-Za-z]|[^\s(`\\]{0,80}?(?:_|\w\((?!s\))|\w\w\.\w\w|://|\w=\S))"
    r"""[\w@$./~*-](?:[^\s()`"'<\[\]\\]|\([^()]*\)|\[[^\[\]]*\])*(?<![.,:;!?])"""
)
_CODE_IN_PROSE = (
    r"\[?(?::\w+:)?(`++)(?P<code>.+?)\1(?:\](?:\[[^\[\]]*\]|\([^()]*\)))?|</?\w[^<>]*>"
    rf"|\$\$.+?\$\$|\$?\{{++[^{{}}]*\}}+|{ANNOTATION.pattern}"
)
_SLOT = re.compile(rf"{_CODE_IN_PROSE}|(?<![^\s(\"'])[\w:.]*\\\S*(?<![.,)])|{_IDENTIFIER}")
_LABEL_SLOT = re.compile(rf"{_CODE_IN_PROSE}|[#&]\w+;|\\n|\bfa\w?:fa-[\w-]+|{_IDENTIFIER}")
_LINE_END = r"[\0-\x1f\x85\u2028\u2029]"
# What may end a comment or mean something in one, in some language, whether its lexer knows or not.
_TRAP = re.compile(
    r"""\\$|\\[uUxN"']?|\*/|/\*|--+|[?%#]>|[-#]\}|\(\*|\*\)|\]\]|"{3,}|'{3,}|\?\?/|\$[({]|</|\{@"""
    rf"|{ANNOTATION.pattern}!?|coding[:=]|(?:#|//) *(?:{comments.DIRECTIVE})|{_LINE_END}"
)
_LINE_TRAP = re.compile(rf"^(?:{comments.DIRECTIVE}|>>>)")
_DIAGRAM_TRAP = re.compile(rf"direction\b|end note|%%|[-=][-=.][xo]|[xo][-=.][-=]|{_LINE_END}")
_GLUE = "\ud800"  # for a space at which no line may break; no text has a lone surrogate
_REACH = 3  # characters of the code beside a line that may make a trap with it
_WORTH_OF_A_STOP = 10  # characters by which a break moves, to fall at the end of a sentence


class CodeWanted(NamedTuple):
    """Which prose to take from a page's code blocks."""

    kinds: frozenset[str] = frozenset()
    """As the `code` option names them."""
    markdown: str = ""
    """The page's source, whose fences name the languages that its HTML may not."""


NO_CODE = CodeWanted()
ALL_CODE = frozenset(f"{kind}s" for kind in get_args(CodeKind))


class CodeBlock:
    """A `pre` element or a diagram, at `start` in its page."""

    def __init__(self, source: str, start: int) -> None:
        self.html, self.start, self.end = source, start, start + len(source)
        self.passages: list[tuple[Segment, list[Span]]] = []
        """Each segment, and where in `code` it stands on each of its lines."""
        self._lex: Lex | None = None
        self._skeleton: list[tuple[object, str]] = []
        self._pieces: list[tuple[str, str]] = []  # of text, each with its token's class
        self._piece_spans: list[Span] = []  # in the HTML
        css_class = ""
        for piece in _PIECE.finditer(source):
            if piece["text"]:
                self._pieces.append((css_class, html.unescape(piece[0])))
                self._piece_spans.append(piece.span())
            else:
                opened = _CLASS.match(piece[0])
                css_class = opened[1] if opened else ""
        self._starts = [0, *accumulate(len(text) for _, text in self._pieces)]
        self.code = "".join(text for _, text in self._pieces)

    def find_prose(self, languages: Iterable[str]) -> Iterator[tuple[Kind, list[Span]]]:
        tokens = self._tokens(languages)
        # A lexer may drop something, and then no offset is known.
        is_whole = "".join(text for _, text in tokens).startswith(self.code)
        if not is_whole or _OFF_LIMITS.search(self.code):
            return
        self._skeleton = _skeleton(tokens)
        yield from comments.paragraphs(self.code, tokens)
        position = 0
        for token_type, text in tokens:
            if token_type is mermaid.LABEL:
                lines = _TRIMMED_LINE.finditer(self.code, position, position + len(text))
                yield "diagram", [line.span() for line in lines]
            position += len(text)

    def in_html(self, start: int, end: int) -> Span:
        """Give where in the block's HTML a stretch of its code lies."""
        first = bisect_right(self._starts, start) - 1
        last = bisect_left(self._starts, end) - 1
        # Each counts from its own side of a piece, since an entity is longer than its text.
        return (
            self._piece_spans[first][0] + start - self._starts[first],
            self._piece_spans[last][1] + end - self._starts[last + 1],
        )

    def render(
        self,
        korean: Sequence[tuple[Segment, str | None]],
        decorate: Callable[[Segment, str], str] | None,
    ) -> str | None:
        """Give the block's HTML, or None if the Korean would change its code.

        `korean` has each passage's segment as its page knows it, and the Korean for that.
        """
        assert self._lex
        code, parts, done, copied = [], [], 0, 0
        for (segment, tagged), (own, spans) in zip(korean, self.passages, strict=True):
            lines = lay_out(own, tagged or own.text)
            for (start, end), line in zip(spans, lines, strict=True):
                first, last = self.in_html(start, end)
                text, tags = self.html[first:last], ""
                if line != self.code[start:end]:  # its tags follow it, so that they still pair
                    tags = "".join(tag[0] for tag in TOKEN.finditer(text))
                    text = html.escape(line, quote=False)
                if decorate and segment.kind != "diagram" and "<" not in text:
                    text = decorate(segment, text)
                parts += [self.html[copied:first], text, tags]
                code += [self.code[done:start], line]
                done, copied = end, last
        new = "".join(code) + self.code[done:]
        if new != self.code and _skeleton_of(self._lex, new) != self._skeleton:
            return None
        return "".join(parts) + self.html[copied:]

    def _tokens(self, languages: Iterable[str]) -> list[Token]:
        """Use the language that the block names, or one that gives the highlighter's tokens."""
        own = _OWN_LANGUAGE.match(self.html)
        for lex in filter(None, map(_lexer, [own[1]] if own else languages)):
            tokens, trial = tee(lex(self.code))
            pieces = ((_class_of(token_type), text) for token_type, text in trial)
            if own or _are_alike(self._pieces, pieces):
                self._lex = lex
                return list(tokens)
        return []


def blocks_in(page: str, spans: Iterable[Span], wanted: CodeWanted) -> Iterator[CodeBlock]:
    """Give those of the blocks at `spans` in a page's HTML that have prose."""
    # API docs and notebooks have Python that no fence names.
    languages = dict.fromkeys(["python", *_LANGUAGE.findall(wanted.markdown + page), "pycon"])
    opted_out = {_SPACING.sub("", fence[2]) for fence in _MARKED_FENCE.finditer(wanted.markdown)}
    for start, end in spans:
        if not (_OWN_LANGUAGE.match(page, start, end) or _HAS_COMMENTS.search(page, start, end)):
            continue
        block = CodeBlock(page[start:end], start)
        if _SPACING.sub("", block.code) in opted_out:
            continue
        for kind, lines in block.find_prose(languages):
            segment = _segment(kind, block.code, lines)
            if f"{kind}s" in wanted.kinds and re.search("[A-Za-z]{2}", segment.words):
                block.passages.append((segment, lines))
        if block.passages:
            yield block


def lay_out(segment: Segment, korean: str) -> list[str]:
    """Give what stands on each of a segment's lines. A line that came back unchanged stays."""
    english = [line.text for line in segment.lines]
    if korean == segment.text:
        return english
    is_label = segment.kind == "diagram"
    is_quoted = segment.lines[0].before.rstrip("` ").endswith('"')

    def prose(text: str) -> str:
        return mermaid.escape_label(text, segment.words, is_quoted=is_quoted) if is_label else text

    def slot(tag: str) -> str:
        is_own = tag[1] == "x" and tag in segment.text
        return segment.slot(tag).spelling.opener.replace(" ", _GLUE) if is_own else ""

    words = filter(None, rewrite(korean, prose, slot).split(" "))
    lines = _wrapped([word.replace(_GLUE, " ") for word in words], english)
    return list(map(mermaid.kept_as_title, lines, segment.lines)) if is_label else lines


def traps_in(segment: Segment, korean: str) -> list[str]:
    """List what the Korean brings into a comment or a label that could end it, or be obeyed."""

    def traps(lines: Iterable[str]) -> Iterator[str]:
        for (before, _, after), text in zip(segment.lines, lines, strict=True):
            line = (before[-_REACH:] + text + after[:_REACH]).rstrip(" ")
            if segment.kind == "diagram":
                yield from _DIAGRAM_TRAP.findall(line)
            else:
                yield from _TRAP.findall(line) + _LINE_TRAP.findall(text)

    english = (line.text for line in segment.lines)
    return list(Counter(traps(lay_out(segment, korean))) - Counter(traps(english)))


def _wrapped(words: list[str], english: Sequence[str]) -> list[str]:
    """A line that is there word for word, as dead code is, keeps a line to itself."""
    for index, line in enumerate(english):
        own, above, below = line.split(), english[:index], english[index + 1 :]
        if len(own) < 2:
            continue
        for start in range(len(words)):
            before, after = words[:start], words[start + len(own) :]
            has_room = (above or not before) and (below or not after)
            if has_room and words[start : start + len(own)] == own:
                return [*_shared(before, above), line, *_wrapped(after, below)]
    return list(_shared(words, english))


def _shared(words: list[str], english: Sequence[str]) -> Iterator[str]:
    """Share words among lines as the English shares its own, and prefer to break at a stop."""
    for index, line in enumerate(english):
        count = len(words)
        if words and index < len(english) - 1:
            ends = list(accumulate(len(word) + 1 for word in words))
            goal = ends[-1] * len(line) / sum(map(len, english[index:]))
            misses = [abs(end - goal) for end in ends]
            for number, word in enumerate(words[:-1]):
                if word.endswith((".", "?", "!")):
                    misses[number] -= _WORTH_OF_A_STOP
            count = misses.index(min(misses)) + 1
        yield " ".join(words[:count])
        words = words[count:]


def _segment(kind: Kind, code: str, spans: Sequence[Span]) -> Segment:
    lines = []
    for start, end in spans:
        before = code[code.rfind("\n", 0, start) + 1 : start]
        after = code[end:].partition("\n")[0]
        lines.append(CodeLine(before, code[start:end], after))
    text = " ".join(" ".join(line.text for line in lines).split())
    parts, slots, position = [], [], 0
    for found in (_LABEL_SLOT if kind == "diagram" else _SLOT).finditer(text):
        shown = found["code"] or found[0]
        as_code = f"<code>{html.escape(shown)}</code>"
        slots.append(Slot(as_code, "", shown, MarkdownSource(found[0])))
        parts += [escape(text[position : found.start()]), f"<x{len(slots)}/>"]
        position = found.end()
    tagged = composed("".join(parts) + escape(text[position:]))
    return Segment(tagged, tuple(slots), kind, sense=kind, lines=tuple(lines))


@cache
def _lexer(language: str) -> Lex | None:
    if language == "mermaid":
        return mermaid.tokens_of
    try:
        return get_lexer_by_name(language, stripnl=False).get_tokens
    except ClassNotFound:
        return None


@lru_cache(maxsize=256)  # a page is rendered several times over
def _skeleton_of(lex: Lex, code: str) -> list[tuple[object, str]]:
    return _skeleton(lex(code))


def _skeleton(tokens: Iterable[Token]) -> list[tuple[object, str]]:
    """Reduce what may be prose to its kind and its line ends."""
    skeleton: list[tuple[object, str]] = []
    kinds = ((comments.prose_kind_of(token[0]) or token[0], token[1]) for token in tokens)
    for kind, text in comments.joined(kinds):
        is_prose = isinstance(kind, str) or kind is mermaid.LABEL
        skeleton.append((kind, "\n" * text.count("\n") if is_prose else text))
    return skeleton


@cache
def _class_of(token_type: _TokenType) -> str:
    while token_type not in STANDARD_TYPES and token_type.parent is not None:
        token_type = token_type.parent
    return STANDARD_TYPES[token_type]


def _are_alike(one: Iterable[tuple[str, str]], other: Iterable[tuple[str, str]]) -> bool:
    """Compare tokens by their classes, and stop at the first difference."""

    def runs(stream: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        squeezed = ((css_class, "".join(text.split())) for css_class, text in stream)
        return comments.joined(piece for piece in squeezed if piece[1])

    return all(a == b for a, b in zip_longest(runs(one), runs(other)))
