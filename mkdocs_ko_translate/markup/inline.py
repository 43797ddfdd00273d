"""Tagged text as readable inline Markdown, and back. This is the catalog's notation.

Slots are spelled as the author spelled them. Emphasis is read leniently, since people write
`**조정(tuning)**은` and mean it: the result never meets a Markdown renderer.
"""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token

from mkdocs_ko_translate.markup.spelling import one_line
from mkdocs_ko_translate.segment import Segment, Slot, escape, rewrite

FOREIGN = "<x0/>"
"""Stands for markup that the English does not have. No segment has a slot 0."""

_EMPHASIS = {"*": "em", "_": "em", "**": "strong", "__": "strong"}
_WOULD_BE_MARKUP = re.compile(
    r"[`*]|\\(?=[!-/:-@\[-`{-~]|$)|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])"
    r"|<(?=[A-Za-z/!?])|&(?=#?\w+;)|\](?=\()"
)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_STAND_IN = re.compile("\uf8f0(\\d+)\uf8f1")
_ESCAPE_OR_CODE = r"\\.|(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
_TARGET = (
    r"\]\([^()\s]*(?:\([^()\s]*\)[^()\s]*)*(?:\s+\"[^\"]*\")?\)|<?https?://[^\s<>가-힣]*[\w/>]"
)
_CODE_OR_TARGET = re.compile(f"{_ESCAPE_OR_CODE}|{_TARGET}", re.ASCII)


def to_markdown(segment: Segment, text: str) -> str:
    """Write a segment's English or Korean so that `from_markdown` gives it back."""
    readable = _write(segment, text, cautious=False)
    if text == segment.text or _same(segment, from_markdown(segment, readable), text):
        return readable
    return _write(segment, text, cautious=True)


def from_markdown(segment: Segment, markdown: str) -> str:
    """Read a translation of a segment into tagged text."""
    reader = _Reader(segment)
    return "".join(reader.tagged(_parse(reader.set_slots_aside(markdown)))).strip()


def carry_over(old_english: str, new_english: str, korean: str) -> str:
    """Update a translation whose English changed only in its code spans and link targets."""
    changes: dict[str, deque[str]] = defaultdict(deque)
    olds, news = _CODE_OR_TARGET.finditer(old_english), _CODE_OR_TARGET.finditer(new_english)
    for old, new in zip(olds, news, strict=False):
        changes[old[0]].append(new[0])
    return _CODE_OR_TARGET.sub(
        lambda m: changes[m[0]].popleft() if changes.get(m[0]) else m[0], korean
    )


def skeleton(markdown: str) -> str:
    """Blank the code spans and link targets."""
    return _CODE_OR_TARGET.sub(lambda m: m[0] if m[0][0] == "\\" else "\0", markdown)


def _same(segment: Segment, one: str, other: str) -> bool:
    """Compare as a reader would: two slots with one spelling may trade places."""
    return _write(segment, one, cautious=True) == _write(segment, other, cautious=True)


def _tag_spelling(slot: Slot) -> tuple[str, str]:
    name = slot.closer.strip("</>")
    return f"<{name}>", f"</{name}>"


def _spelling(slot: Slot) -> tuple[str, str]:
    opener, closer, _ = slot.spelling
    if not opener.strip():  # a hard line break, or markup that the author never typed
        return _tag_spelling(slot) if slot.closer else (slot.text or "<br>", "")
    return one_line(opener), one_line(closer)


def _write(segment: Segment, text: str, *, cautious: bool) -> str:
    def spell(tag: str) -> str:
        if tag == FOREIGN:
            return tag
        slot = segment.slot(tag)
        opener, closer = _spelling(slot)
        if cautious and closer in _EMPHASIS:
            opener, closer = _tag_spelling(slot)
        if slot.spelling.reference and text != segment.text:
            closer = f"][{one_line(slot.spelling.reference)}]"
        return closer if tag[1] == "/" else opener

    special = _PUNCTUATION if cautious else _WOULD_BE_MARKUP
    return rewrite(text, lambda prose: special.sub(r"\\\g<0>", prose), spell)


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


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


def _parse(markdown: str) -> list[Token]:
    parser = _parser()
    state = _LenientState(markdown, parser, {}, [])
    parser.inline.tokenize(state)
    for pair_delimiters in parser.inline.ruler2.getRules(""):
        pair_delimiters(state)
    return state.tokens


class _Reader:
    """Hands out each of a segment's slots once, as its spelling turns up."""

    def __init__(self, segment: Segment) -> None:
        self._tags: list[str] = []
        self._used: set[int] = set()
        self._numbers: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, slot in enumerate(segment.slots, 1):
            opener, closer = _spelling(slot)
            if closer in _EMPHASIS:
                self._numbers[_EMPHASIS[closer], "emphasis"].append(number)
                opener, closer = _tag_spelling(slot)
            self._numbers[opener, closer].append(number)
            if reference := one_line(slot.spelling.reference):
                self._numbers[opener, f"][{reference}]"].append(number)

    def _take(self, opener: str, closer: str) -> int | None:
        number = next(
            (n for n in self._numbers.get((opener, closer), ()) if n not in self._used), 0
        )
        self._used.add(number)
        return number or None

    def _stand_in(self, tag: str) -> str:
        self._tags.append(tag)
        return f"\uf8f0{len(self._tags) - 1}\uf8f1"

    def set_slots_aside(self, markdown: str) -> str:
        """Replace every slot but emphasis by a stand-in that the parser takes for a word."""
        pairs = [pair for pair in self._numbers if pair[1] != "emphasis"]
        openers = {opener for opener, closer in pairs if closer}
        spellings = sorted({s for pair in pairs for s in pair if s} | {"]"}, key=len, reverse=True)
        pattern = re.compile("|".join([*map(re.escape, spellings), _ESCAPE_OR_CODE]))
        markdown = one_line(_STAND_IN.sub("", markdown))
        parts: list[str] = []
        awaiting: list[int] = []  # indexes in `parts` of the openers not yet closed
        position = 0
        for match in pattern.finditer(markdown):
            found = match[0]
            parts += [markdown[position : match.start()], found]
            position = match.end()
            if awaiting and (number := self._take(parts[awaiting[-1]], found)):
                parts[awaiting.pop()] = self._stand_in(f"<b{number}>")
                parts[-1] = self._stand_in(f"</b{number}>")
            elif number := self._take(found, ""):
                parts[-1] = self._stand_in(f"<x{number}/>")
            elif found in openers:
                awaiting.append(len(parts) - 1)
            elif found == "]" and awaiting and parts[awaiting[-1]] == "[":
                awaiting.pop()  # plain brackets, as in `[1]`
        return "".join(parts) + markdown[position:]

    def tagged(self, tokens: list[Token]) -> Iterator[str]:
        open_emphasis: list[int | None] = []
        for token in tokens:
            if token.type in ("text", "text_special"):
                yield _STAND_IN.sub(lambda m: self._tags[int(m[1])], escape(token.content))
            elif token.type in ("em_open", "strong_open"):
                open_emphasis.append(number := self._take(token.tag, "emphasis"))
                yield f"<b{number}>" if number else FOREIGN
            elif token.type in ("em_close", "strong_close"):
                yield f"</b{number}>" if (number := open_emphasis.pop()) else ""
            elif token.type != "link_close":
                yield FOREIGN
