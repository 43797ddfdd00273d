"""markdown-it-py's inline parser, with emphasis that may touch punctuation and particles."""

from __future__ import annotations

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token

from mkdocs_ko_translate.errors import InputError


class _LenientState(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        marker = self.src[start]
        end = start
        while end < self.posMax and self.src[end] == marker:
            end += 1
        before, after = self.src[max(start - 1, 0) : start], self.src[end : end + 1]
        in_word = marker == "_" and re.fullmatch("[A-Za-z0-9]{2}", before + after)
        opens, closes = bool(after.strip()), bool(before.strip())
        return Scanned(opens and not in_word, closes and not in_word, end - start)


def parse_inline(markdown: str) -> list[Token]:
    """
    >>> [token.type for token in parse_inline("**조정(tuning)**은") if token.tag]
    ['strong_open', 'strong_close']
    """
    return _parse(_parser(), markdown)


def _parse(parser: MarkdownIt, markdown: str) -> list[Token]:
    state = _LenientState(markdown, parser, {}, [])
    parser.inline.tokenize(state)
    for pair_delimiters in parser.inline.ruler2.getRules(""):
        pair_delimiters(state)
    return state.tokens


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark")
    # A `javascript:` link must be seen as a link, so that it is refused.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    if not any(token.tag == "em" for token in _parse(parser, "*(a)*b")):
        raise InputError("This markdown-it-py parses emphasis differently: install version 4.")
    return parser
