"""Tagged text as readable inline Markdown, and back. This is the catalog's notation.

Slots are spelled as the author spelled them. Emphasis is read leniently, since people write
`**조정(tuning)**은` and mean it: the result never meets a Markdown renderer.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from weakref import WeakKeyDictionary

from mkdocs_ko_translate.markup.elements import EMPHASIS
from mkdocs_ko_translate.markup.spelling import STAND_IN, kept_label, one_line, stand_in
from mkdocs_ko_translate.segment import (
    BLANK,
    TAG,
    Segment,
    Slot,
    address_option,
    composed,
    escape,
    is_closer,
    link_words,
    rewrite,
    split_at_tags,
    tag_option,
    unescape,
)

FOREIGN = "<x0/>"
"""Stands for markup that the English does not have. No segment has a slot 0."""

_DELIMITERS = {"*": "em", "_": "em", "**": "strong", "__": "strong"}
_WOULD_BE_MARKUP = re.compile(
    r"[`*]|\\(?=[!-/:-@\[-`{-~]|$)|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])"
    r"|<(?=[A-Za-z/!?])|&(?=#?\w+;)|\](?=\()"
)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
CODE_SPAN = r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
_ESCAPE_OR_CODE = rf"\\.|{CODE_SPAN}"
_SKIPPED = re.compile(_ESCAPE_OR_CODE)
_MAY_BE_MARKUP = re.compile(r"[\\`*_<&\0]|\]\(")
_NEW_LINK = re.compile(
    rf"{_ESCAPE_OR_CODE}"
    r"|(?<!!)\[(?P<words>(?:\\.|[^\[\]\\])++)\]"
    r'\((?P<address>https?://(?:[^()\s]|\([^()\s]*+\))++)(?: +"[^"]*+")?\)(?:\{[^{}]*+\})?'
    r'|<a\s[^<>]*?href="(?P<html_address>https?://[^"]++)"[^<>]*+>(?P<html_words>[^<]++)</a>'
)
_HTML_EMPHASIS = re.compile(
    rf"{_ESCAPE_OR_CODE}|<(?P<name>em|strong|b|i)>(?P<words>.+?)</(?P=name)>"
)
_english: WeakKeyDictionary[Segment, str] = WeakKeyDictionary()


def english_of(segment: Segment) -> str:
    """Give a segment's `msgid`."""
    if not (segment.slots or _MAY_BE_MARKUP.search(segment.text)):
        return segment.text
    if segment not in _english:
        _english[segment] = "".join(text for _, text in english_parts(segment))
    return _english[segment]


def to_markdown(segment: Segment, text: str) -> str:
    """Write a segment's English or Korean so that `from_markdown` gives it back."""
    if text == segment.text:
        return english_of(segment)
    readable = _write(segment, text, cautious=False)
    again = from_markdown(segment, readable, by_person=any(map(tag_option, TAG.findall(text))))
    if again == text:
        return readable
    # Two slots with one spelling may have traded places, which no reader would see.
    cautious = _write(segment, text, cautious=True)
    return readable if _write(segment, again, cautious=True) == cautious else cautious


def from_markdown(segment: Segment, markdown: str, *, by_person: bool = False) -> str:
    """Read a translation of a segment into tagged text.

    A person may add emphasis, and give a link another http(s) address.
    """
    if markdown.isspace():
        return BLANK
    if segment.is_in_code and markdown == english_of(segment):  # its slots have no delimiters
        return segment.text
    if not (segment.slots or _MAY_BE_MARKUP.search(markdown) or STAND_IN.search(markdown)):
        return escape(one_line(markdown)).strip()
    return _Reader(segment, by_person).read(markdown).strip()


def english_parts(segment: Segment) -> Iterator[tuple[str, str]]:
    """Cut a segment's `msgid` at its tags. Give each part's tag, if it has one, and its text."""
    for index, part in enumerate(split_at_tags(segment.text)):
        if index % 2:
            yield part, _spelling(segment.slot(part))[is_closer(part)]
        else:
            yield "", _WOULD_BE_MARKUP.sub(_with_backslash, unescape(part))


def korean_spelling(slot: Slot) -> tuple[str, str]:
    """Give what stands for a slot in Korean, whose words cannot be a link's label."""
    opener, closer = _spelling(slot)
    if slot.spelling.reference:
        closer = kept_label(slot.spelling.reference) + "]"
    return opener, closer


def closest_link(links: Mapping[int, Slot], address: str) -> int:
    """Give the number of the link that a person has most likely pointed at `address`."""
    return max(links, key=lambda n: SequenceMatcher(None, links[n].opener, address).ratio())


def _tag_spelling(slot: Slot) -> tuple[str, str]:
    name = slot.closer.strip("</>")
    return f"<{name}>", f"</{name}>"


def _spelling(slot: Slot) -> tuple[str, str]:
    opener, closer, _ = slot.spelling
    if opener.strip():
        return composed(one_line(opener)), composed(one_line(closer))
    # A hard line break, or markup that the author never typed.
    return _tag_spelling(slot) if slot.closer else (slot.text or "<br>", "")


def _write(segment: Segment, text: str, *, cautious: bool) -> str:
    def spell(tag: str) -> str:
        if tag == FOREIGN:
            return tag
        slot = segment.slot(tag)
        spelling = korean_spelling(slot)
        if cautious and spelling[1] in _DELIMITERS:
            spelling = _tag_spelling(slot)
        return spelling[is_closer(tag)]

    special = _PUNCTUATION if cautious else _WOULD_BE_MARKUP
    return rewrite(text, lambda prose: special.sub(_with_backslash, prose), spell)


def _with_backslash(found: re.Match[str]) -> str:
    return f"\\{found[0]}"


class _Reader:
    """Hands out each of a segment's slots once, as its spelling turns up."""

    def __init__(self, segment: Segment, by_person: bool) -> None:
        self._slots = segment.slots
        self._by_person = by_person
        self._tags: list[str] = []
        self._used: set[int] = set()
        self._numbers: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, slot in enumerate(segment.slots, 1):
            opener, closer = _spelling(slot)
            if closer in _DELIMITERS:
                self._numbers[_DELIMITERS[closer], "emphasis"].append(number)
                opener, closer = _tag_spelling(slot)
            self._numbers[opener, closer].append(number)
            if slot.spelling.reference:
                self._numbers[korean_spelling(slot)].append(number)

    def read(self, markdown: str) -> str:
        markdown = self._set_slots_aside(one_line(STAND_IN.sub("", markdown)))
        if self._by_person:
            markdown = _NEW_LINK.sub(self._pointed_elsewhere, markdown)
            markdown = _HTML_EMPHASIS.sub(self._own_emphasis, markdown)
        if _MAY_BE_MARKUP.search(markdown):
            markdown = "".join(self._parsed(markdown))
        return self._with_tags(markdown)

    def _take(self, opener: str, closer: str) -> int | None:
        for number in self._numbers.get((opener, closer), ()):
            if number not in self._used:
                self._used.add(number)
                return number
        return None

    def _stand_in(self, tag: str) -> str:
        self._tags.append(tag)
        return stand_in(len(self._tags) - 1)

    def _with_tags(self, prose: str) -> str:
        return STAND_IN.sub(lambda m: self._tags[int(m[1])], escape(prose))

    def _set_slots_aside(self, markdown: str) -> str:
        """Replace every slot but emphasis by a stand-in that the parser takes for a word."""
        pairs = [pair for pair in self._numbers if pair[1] != "emphasis"]
        if not pairs:
            return markdown
        openers = {opener for opener, closer in pairs if closer}
        parts: list[str] = []
        awaiting: list[int] = []  # indexes in `parts` of the openers not yet closed
        position = 0
        for start, found in _occurrences(markdown, {s for pair in pairs for s in pair if s}):
            parts += [markdown[position:start], found]
            position = start + len(found)
            pair = self._take(parts[awaiting[-1]], found) if awaiting else None
            if pair:
                parts[awaiting.pop()] = self._stand_in(f"<b{pair}>")
                parts[-1] = self._stand_in(f"</b{pair}>")
            elif lone := self._take(found, ""):
                parts[-1] = self._stand_in(f"<x{lone}/>")
            elif found in openers:
                awaiting.append(len(parts) - 1)
            elif found == "]" and awaiting and parts[awaiting[-1]] == "[":
                awaiting.pop()  # plain brackets, as in `[1]`
        return "".join(parts) + markdown[position:]

    def _pointed_elsewhere(self, link: re.Match[str]) -> str:
        """Take a link that the English lacks for the most similar one that the Korean lacks."""
        words = link["words"] or link["html_words"] or ""
        address = link["address"] or link["html_address"]
        free = self._free_links(words)
        if not (free and address):
            return link[0]
        number = closest_link(free, address)
        self._used.add(number)
        option = f"{number} {address_option(unescape(address))}"
        if not free[number].closer:
            return self._stand_in(f"<x{option}/>")
        return self._stand_in(f"<b{option}>") + words + self._stand_in(f"</b{option}>")

    def _free_links(self, words: str) -> dict[int, Slot]:
        """Give the unused links that are these very words, or else those that wrap any words."""
        same_words, paired = {}, {}
        for number, slot in enumerate(self._slots, 1):
            if number in self._used or not slot.has_address:
                continue
            if slot.closer:
                paired[number] = slot
            elif link_words(slot.spelling.opener) == f"[{words}":
                same_words[number] = slot
        return same_words or paired

    def _own_emphasis(self, pair: re.Match[str]) -> str:
        if not pair["name"]:
            return pair[0]
        name = EMPHASIS[pair["name"]]
        words = _HTML_EMPHASIS.sub(self._own_emphasis, pair["words"])
        return self._stand_in(f"<b0 {name}>") + words + self._stand_in(f"</b0 {name}>")

    def _emphasis_tags(self, name: str) -> tuple[str, str]:
        number = self._take(name, "emphasis")
        if number:
            return f"<b{number}>", f"</b{number}>"
        if self._by_person:
            return f"<b0 {name}>", f"</b0 {name}>"
        return FOREIGN, ""

    def _parsed(self, markdown: str) -> Iterator[str]:
        """Give prose and stand-ins. They are escaped later, as `&` and `copy;` come apart here."""
        from mkdocs_ko_translate.markup.compat.markdown_it import parse_inline  # few texts need it

        closers: list[str] = []
        for token in parse_inline(markdown):
            if token.type in ("text", "text_special"):
                yield token.content
            elif token.type in ("em_open", "strong_open"):
                opener, closer = self._emphasis_tags(token.tag)
                closers.append(closer)
                yield self._stand_in(opener)
            elif token.type in ("em_close", "strong_close"):
                yield self._stand_in(closers.pop())
            elif token.type != "link_close":
                yield self._stand_in(FOREIGN)


def _occurrences(markdown: str, spellings: set[str]) -> Iterator[tuple[int, str]]:
    """Find spellings, longest first, and `]`, but not inside other code or after a backslash.

    Compiling a pattern for each segment would take most of the time of reading a catalog.
    """
    by_initial: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(spellings | {"]"}, key=len, reverse=True):
        by_initial[spelling[0]].append(spelling)
    initials = re.compile(f"[{re.escape(''.join(sorted(by_initial)))}`\\\\]")
    position = 0
    while initial := initials.search(markdown, position):
        start = initial.start()
        found = next((s for s in by_initial[initial[0]] if markdown.startswith(s, start)), "")
        if found:
            yield start, found
            position = start + len(found)
        else:
            skipped = _SKIPPED.match(markdown, start)
            position = skipped.end() if skipped else start + 1
