"""Find the paragraphs of prose in the comments and docstrings that a lexer has found.

What is surely no prose stays: directives, output, code and licences. In doubt a line counts as
prose, since the model may give it back unchanged.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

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

_NO_COMMENTS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_MOST_LINES = 40  # of one paragraph; laying Korean out on them is quadratic
_QUOTES = ('"""', "'''")
_OPENER = re.compile(
    r"""\s*(\"{3}|'{3}|<!--|<\#|\(\*+|\{[-#]-?|--\[\[|--+|/\*+|//+!?|#:|[#;%]+|\*+(?!\S)|["'](?= )"""
    r"|(?i:rem)\b|::|)\s*"
)
_CLOSER = re.compile(r"""(?:"{3}|'{3}|\*+[/)]|-->|#>|-?[-#]\}|\]\])$""")
# What stays before and after the prose of a line: bullets, tags, rules and annotation markers.
_LEAD = re.compile(
    r"(?:[-*+•]|\d+[.)]|\(\d+\)|[-=*#~_]{2,}|(?:TODO|FIXME|XXX|HACK)(?:\([^()]*\))?:?"
    r"|[@\\](?:param|arg|prop|property|throws)(?: +\{.*\})? +\S+(?: -)?"
    r"|[@\\](?:returns?|brief|description|deprecated)(?: +\{.*\})?"
    r"|:(?:param|returns?|raises?)\b[^:]*:) +"
)
_FIELD = re.compile(r"[*\w.\[\]]*(?:\(\))? ?(?:\([^()]*\))?(?<! ): +")
_NUMPY_FIELD = re.compile(r"\S+|.* : .*")
_SECTION = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?:")
DIRECTIVE = (
    r"(?:noqa|nosec|nolint|NOLINT|NOSONAR|noinspection|shellcheck|eslint|jshint|#?endregion|#region"
    r"|(?:type|fmt|pragma|pylint|pyright|mypy|ruff|isort|vim?|ANCHOR\w*):"
    r"|\w+ ignore (?:next|if|else)|[\w-]+-(?:ignore|disable|enable)"
    r"|more$|@\w+)(?!\w)|-\*-|-+8<-|\[(?:START|END) |region [A-Z]"
)
_TAIL = re.compile(rf" (?:\(\d+\)$|[-=*#~]{{2,}}$|(?:#|//) *(?:{DIRECTIVE})|#>|\\$)")
_NEVER_PROSE = re.compile(rf"{DIRECTIVE}|[=-]*>|[$|%!+]|\.\. |:\w|.*\(\d+\)!|[\w-]+:\w+ ")
_CODE = re.compile(
    r"[\[\]{})<]|[\w.$\[\]\"'*-]+(?:\((?!s\))|(?:: \S+)? ?[-+:|]?=)"
    r"|[a-z_\"][\w.\"-]* ?:(?: |$)"
    r"|(?:import|from|def|class|const|let|var|return|await|export) .*[=(._]|import \w+$"
    r"|.*(?:[{(\[]|\S[)\]\"];)$"
)
_IMPORT = re.compile(r"from \S+ import \S")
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
    column: int
    start: int
    text: str
    """What follows the opener, without any closer."""
    is_closed: bool
    follows_code: bool


def kind_of(token_type: _TokenType) -> Kind | None:
    """Say which kind of prose a token may hold. A terminal's narration passes for output."""
    if is_token_subtype(token_type, String.Doc):
        return "docstring"
    is_comment = is_token_subtype(token_type, Comment) and token_type not in _NO_COMMENTS
    return "comment" if is_comment or token_type is Generic.Output else None


def paragraphs(code: str, tokens: Iterable[Token]) -> Iterator[tuple[Kind, list[Span]]]:
    """Give each paragraph as the span of its prose on each of its lines."""
    comments: list[list[_Line]] = []
    for line in _lines(code, tokens):
        last = comments[-1][-1] if comments else None
        if last and not line.follows_code and (last.kind, last.row + 1) == (line.kind, line.row):
            comments[-1].append(line)
        else:
            comments.append([line])
    for lines in comments:
        if not _LICENCE.search(" ".join(line.text for line in lines)):
            yield from ((lines[0].kind, spans) for spans in _paragraphs_of(lines))


def is_prose(text: str) -> bool:
    """Say whether a line of a comment may be prose.

    >>> [is_prose(t) for t in ("k = how many to keep", "k = 3", "type: ignore", "> 4", "Retry")]
    [True, False, False, False, True]
    """
    if _NEVER_PROSE.match(text) or _IMPORT.match(text):
        return False
    return not _CODE.match(text) or bool(_SENTENCE.search(_QUOTED.sub('""', text)))


def _kinds(tokens: Iterable[Token]) -> Iterator[tuple[Kind | None, str]]:
    """Tell docstrings from other bare strings, which often show output, and find the narration."""
    keyword, previous, depth = "def", ":", 0  # a module's docstring comes first
    for token_type, group in groupby(tokens, lambda token: token[0]):
        text, kind = "".join(text for _, text in group), kind_of(token_type)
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
    for kind, group in groupby(_kinds(tokens), lambda token: token[0]):
        whole = "".join(text for _, text in group)
        pieces = whole.split("\n")
        for number, piece in enumerate(pieces if kind else ()):
            opener = _OPENER.match(piece)
            assert kind and opener
            if piece or number < len(pieces) - 1:
                is_in_string = number > 0 and whole.startswith(_QUOTES)
                marker = "" if is_in_string else opener[1]
                start = len(piece) - len(piece.lstrip()) if is_in_string else opener.end()
                text, is_closed = _CLOSER.subn("", piece[start:].rstrip())
                before = code[code.rfind("\n", 0, position) + 1 : position]
                place = len(before) + start, position + start
                flags = bool(is_closed), bool(before.strip())
                yield _Line(kind, row + number, marker, *place, text.rstrip(), *flags)
            position += len(piece) + 1
        position += -1 if kind else len(whole)
        row += len(pieces) - 1


def _paragraphs_of(lines: Sequence[_Line]) -> Iterator[list[Span]]:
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
    yield from found


def _runs_on(last: _Line, line: _Line, hangs: bool) -> bool:
    if last.row + 1 != line.row or last.is_closed or last.text.endswith(":"):
        return False
    is_second_of_block = last.opener != line.opener and line.opener in ("", "*")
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
        if is_prose(prose):
            yield line, start, prose
            code_column = line.column if text.endswith("::") else None
        else:
            code_column = line.column
