"""Find the paragraphs of prose in the comments and docstrings that a lexer has found.

What is surely no prose stays: directives, output, code and licences. In doubt a line counts as
prose, since the model may give it back unchanged.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from pygments.token import (
    Comment,
    Generic,
    Keyword,
    Punctuation,
    String,
    _TokenType,
    is_token_subtype,
)

from mkdocs_ko_translate.markup.switches import Span
from mkdocs_ko_translate.segment import Kind

Token = tuple[_TokenType, str]
_Key = TypeVar("_Key")

_NO_COMMENTS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_MOST_LINES = 40  # of one paragraph; laying Korean out on them is quadratic
_QUOTES = ('"""', "'''")
_OPENER = re.compile(
    r"""\s*(\"{3}|'{3}|<!--|<\#|\(\*+|\{[-#]-?|--\[\[|--+|/\*+|//+!?|#[:=]|[#;%]+|["'](?= )"""
    r"|\*+(?!\S)|(?i:rem)\b|::|)\s*"
)
_INDENT = re.compile(r"\s*()")
_CLOSER = re.compile(r"""(?:"{3}|'{3}|\*+[/)]|-->|#>|=#|-?[-#]\}|\]\])$""")
# What stays before and after the prose of a line: bullets, tags, rules and annotation markers.
_LEAD = re.compile(
    r"(?:[-*•]|\d+[.)]|\(\d+\)|[-=*#~_]{2,}|(?:TODO|FIXME|XXX|HACK)(?:\([^()]*\))?:?|Deprecated:"
    r"|[@\\](?:param|arg|prop|property|throws)(?: +\{.*\})? +\S+(?: -)?"
    r"|[@\\](?:returns?|brief|description|deprecated)(?: +\{.*\})?"
    r"|:(?:param|returns?|raises?)\b[^:]*:) +"
)
_FIELD = re.compile(r"[*\w.\[\]]*(?:\(\))? ?(?:\([^()]*\))?(?<! ): +")
_NUMPY_FIELD = re.compile(r"\S+|.* : .*")
_SECTION = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?:")
DIRECTIVE = (
    r"(?:(?i:no(?:qa|sec|lint|sonar|inspection|semgrep))|shellcheck|eslint|jshint|pragma"
    r"|#?endregion|#region|(?:type|pylint|pyright|mypy|ruff|isort|vim?|ANCHOR\w*):"
    # Most tools are addressed by their name and a switch.
    r"|(?!re-|auto-)[a-z][\w-]*(?:-|: ?|lint )(?:ignore|disable|enable|fixme)"
    r"|[a-z]\w*(?:-format |: ?)(?:on|off)$|\w+ ignore (?:next|if|else|start|stop)"
    r"|falls? ?through$|more$|@\w+)(?!\w)"
    r"|-\*-|-+8<-|\[(?:START|END|if) |region [A-Z]|Requires -|Code generated .* DO NOT EDIT"
)
_TAIL = re.compile(rf" (?:\(\d+\)$|[-=*#~]{{2,}}$|(?:#|//) *(?:{DIRECTIVE})|#>|\\$)")
_NEVER_PROSE = re.compile(
    rf"{DIRECTIVE}|[=-]*>|[$|%!+^]|\.\. |[:=#]\w|(?:# |\.)[A-Z]{{4}}|.*\(\d+\)!"
    r"|[\w-]+::?\w|[a-z]+(?:-[a-z]+){2,}$|from \S+ import \S|import \S+ as \w+$"
)
_CODE = re.compile(
    r"[\[\]{})<]|[\w.$\[\]\"'*-]+(?:\((?!s\))|(?:: \S+)? ?[-+:|]?=)"
    r"|[a-z_\"][\w.\"-]* ?:(?: |$)"
    r"|(?:import|from|def|class|const|let|var|return|await|async|export|raise|throw|new|assert) "
    r".*(?:[={]|\w[(_]|\w\.[^\W\d])|import \w+$"
    r"|.*(?:[{(\[]|\S[)\]\"];)$|(['\"]).*\1$"
)
_QUOTED = re.compile(r"""(?<!\w)(["'`]).*?\1""")
_SENTENCE = re.compile(r"(?<!\S)[A-Za-z']+,? [A-Za-z']+,? [a-z']+(?![\w(=]|\.\w)|\(\) [a-z]")
_FENCE = re.compile(r"```|~~~|///(?: \w+)?$")
_EXAMPLE = re.compile(r">>>|@example|(?:Unordered o|O)utput:")
_LICENCE = re.compile(
    r"(?i)copyright (?:\(c\)|©|\d{4})|SPDX-|licen[sc]ed (?:under|to)|permission is hereby granted"
)


class _Line(NamedTuple):
    """One line of a comment."""

    kind: Kind
    row: int
    opener: str
    """What marks it as a comment, such as `#`."""
    indent: int
    """The opener's column, as `column` is the text's."""
    column: int
    start: int
    text: str
    """What follows the opener, without any closer."""
    is_closed: bool
    follows_code: bool
    is_glued: bool

    @property
    def is_inside_block(self) -> bool:
        return self.opener in ("", "*")

    def is_same_comment_as(self, above: _Line) -> bool:
        if self.follows_code or (self.kind, self.row) != (above.kind, above.row + 1):
            return False
        return self.is_inside_block or above.is_inside_block or self.indent == above.indent


def joined(pieces: Iterable[tuple[_Key, str]]) -> Iterator[tuple[_Key, str]]:
    """Join the texts of neighbours that have the same key."""
    for key, group in groupby(pieces, lambda piece: piece[0]):
        yield key, "".join(text for _, text in group)


def prose_kind_of(token_type: _TokenType) -> Kind | None:
    """Say which kind of prose a token may hold. A terminal's narration passes for output."""
    if is_token_subtype(token_type, String.Doc):
        return "docstring"
    is_comment = is_token_subtype(token_type, Comment) and token_type not in _NO_COMMENTS
    return "comment" if is_comment or token_type is Generic.Output else None


def paragraphs(code: str, tokens: Iterable[Token]) -> Iterator[tuple[Kind, list[Span]]]:
    """Give each paragraph as the span of its prose on each of its lines."""
    comments: list[list[_Line]] = []
    for line in _lines(code, tokens):
        if comments and line.is_same_comment_as(comments[-1][-1]):
            comments[-1].append(line)
        else:
            comments.append([line])
    for lines in comments:
        if not _LICENCE.search(" ".join(line.text for line in lines)):
            yield from ((lines[0].kind, spans) for spans in _paragraphs_of(lines))


def is_prose(text: str, *, is_glued: bool = False) -> bool:
    """Say whether a line of a comment may be prose. `is_glued` is as in `#cloud-config`.

    >>> [is_prose(t) for t in ("k = how many to keep", "k = 3", "type: ignore", "> 4", "Retry")]
    [True, False, False, False, True]
    """
    if _NEVER_PROSE.match(text):
        return False
    looks_like_code = _CODE.match(text) or (is_glued and not re.match("[A-Z][a-z]", text))
    return not looks_like_code or bool(_SENTENCE.search(_QUOTED.sub('""', text)))


def _kinds(tokens: Iterable[Token]) -> Iterator[tuple[Kind | None, str]]:
    """Tell docstrings from other bare strings, which often show output, and find the narration."""
    keyword, previous, depth = "def", ":", 0  # a module's docstring comes first
    for token_type, text in joined(tokens):
        kind = prose_kind_of(token_type)
        if token_type is Generic.Output:
            for line in text.splitlines(keepends=True):
                yield kind if line.startswith("// ") else None, line
            continue
        is_in_place = keyword in ("def", "class") and previous.endswith(":") and not depth
        is_string = kind == "docstring" and text.startswith(_QUOTES)
        yield None if is_string and not is_in_place else kind, text
        if token_type is Punctuation:
            depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        elif token_type is Keyword and not depth:
            keyword = text.strip()
        if text.strip() and kind != "comment" and (token_type, text) != (String.Affix, "r"):
            previous = text


def _lines(code: str, tokens: Iterable[Token]) -> Iterator[_Line]:
    position = row = 0
    for kind, whole in joined(_kinds(tokens)):
        start = position
        for number, piece in enumerate(whole.removesuffix("\n").split("\n")):
            if kind:
                opener = _INDENT if number and whole.startswith(_QUOTES) else _OPENER
                yield _line(kind, code, row + number, opener.match(code, start, start + len(piece)))
            start += len(piece) + 1
        position += len(whole)
        row += whole.count("\n")


def _line(kind: Kind, code: str, row: int, opener: re.Match[str] | None) -> _Line:
    assert opener
    line_start = code.rfind("\n", 0, opener.start()) + 1
    text, closers = _CLOSER.subn("", code[opener.end() : opener.endpos].rstrip())
    return _Line(
        kind,
        row,
        opener[1],
        indent=opener.start(1) - line_start,
        column=opener.end() - line_start,
        start=opener.end(),
        text=text.rstrip(),
        is_closed=bool(closers),
        follows_code=bool(code[line_start : opener.start()].strip()),
        is_glued=opener[1] not in ("", *_QUOTES) and opener.end(1) == opener.end(),
    )


def _paragraphs_of(lines: Sequence[_Line]) -> list[list[Span]]:
    found: list[list[Span]] = []
    last: _Line | None = None
    hangs = False
    for line, lead, prose in _prose_in(lines):
        if last and not lead and _runs_on(last, line, hangs) and len(found[-1]) < _MOST_LINES:
            hangs = False
        else:
            found.append([])
            hangs = bool(lead)
        found[-1].append((line.start + lead, line.start + lead + len(prose)))
        last = line
    return found


def _runs_on(last: _Line, line: _Line, hangs: bool) -> bool:
    """`hangs` says that `last` has a bullet or a tag, under which its text is indented."""
    if last.row + 1 != line.row or last.is_closed or last.text.endswith(":"):
        return False
    is_second_of_block = last.opener != line.opener and line.is_inside_block
    return line.column == last.column or is_second_of_block or (hangs and line.column > last.column)


def _prose_in(lines: Sequence[_Line]) -> Iterator[tuple[_Line, int, str]]:
    """Give each line that has prose, with where in its text that starts, and the prose."""
    is_fenced = is_example = has_sections = False
    code_column: int | None = None
    for line, below in pairwise([*lines, lines[-1]]):
        text, is_fence = line.text, bool(_FENCE.match(line.text))
        is_fenced ^= is_fence
        is_example = bool(_EXAMPLE.match(text)) or (is_example and text[:1] not in ("", "@"))
        is_body = code_column is not None and line.column > code_column + 1
        if is_fenced or is_fence or is_example or is_body or not re.search(r"\w", text):
            continue
        code_column = None
        if line.kind == "docstring" and (_SECTION.fullmatch(text) or below.text.startswith("---")):
            has_sections = True  # tools know a section by its English title
            continue
        if has_sections and _NUMPY_FIELD.fullmatch(text) and below.column > line.column:
            continue
        lead = _LEAD.match(text) or (_FIELD.match(text) if has_sections else None)
        start = lead.end() if lead else 0
        tail = _TAIL.search(text, start)
        prose = text[start : tail.start() if tail else None].rstrip()
        if is_prose(prose, is_glued=line.is_glued and not start):
            yield line, start, prose
            code_column = line.column if text.endswith("::") else None
        else:
            code_column = line.column
