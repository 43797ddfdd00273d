"""Segments and slots: the types that every layer speaks.

A segment's text, English or Korean, is *tagged text*: prose with `<x1/>` where slot 1 stands and
`<b2>…</b2>` around the words that slot 2 wraps. A literal `<` is written `&lt;`.

A person's Korean may also have tags with an *option*: `<b2 https://…>` for link 2 with another
address, and `<b0 em>` or `<b0 strong>` for emphasis of their own.
"""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple
from urllib.parse import quote

CodeKind = Literal["comment", "docstring", "diagram"]
Kind = Literal["paragraph", "item", "cell", "heading", "box", "label", "attribute", CodeKind]
Block = Literal["code", "image", "formula"]
"""What may stand between two runs of prose."""

TAG = re.compile(r"<x\d{1,6}(?: [^<>\s]+)?/>|</?b\d{1,6}(?: [^<>\s]+)?>")
INNERMOST_PAIR = re.compile(r"<b(\d+)>([^<]+)</b\1>")
"""A paired slot with nothing but prose inside: its number, and that prose."""

# In the plain view of a text each tag is one character, so prose rules need no tag syntax.
ATOM = "\ufffc"
EDGE = "\ufffa"
MARK = re.compile(f"[{ATOM}{EDGE}]")

ANNOTATION = re.compile(r"\([1-9]\d?\)")
"""Material's marker, where it attaches a note."""

BLANK = " "
"""The Korean of a fragment whose words went into another. Empty Korean means none yet."""

# Joiners are invisible too, but emoji and other scripts need them: only those in Korean count.
INVISIBLE = re.compile(
    "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff]|[\u200c\u200d](?:(?<=[ -~가-힣].)|(?=[ -~가-힣]))"
)

_TAG_KEPT = re.compile(f"({TAG.pattern})")
_ENTITY = re.compile(r"&#?\w+;")
_LINK = re.compile(r"<(?:a|autoref)\s")
_HREF = re.compile(r"""(<a(?:\s[^<>]*?)?\shref=)(?:"[^"]*"|'[^']*')""")
_TARGET = re.compile(r"""\s(?:href|src|identifier)=(["'])(.*?)\1""")
_UNSAFE_IN_ADDRESS = re.compile(r"""[\s\0-\x1f<>"'`\\{}\[\]|^\ue000-\uf8ff\ufff9-\ufffc]""")
_EMPHASIS = re.compile("<(?:em|strong|b|i|u|ins|mark)>")
_NEEDS_ESCAPE = re.compile(rf"<|&(?=#?\w+;)|{ATOM}|{EDGE}")


class MarkdownSource(NamedTuple):
    """How the author wrote a slot in Markdown."""

    opener: str
    """All of a lone slot, or what stands before the words of a paired one."""
    closer: str = ""
    """What stands after the words of a paired slot."""
    reference: str = ""
    """For a link such as `[guide]`, whose words are also its target: the target's label."""


@dataclass(slots=True, frozen=True)
class Slot:
    """Something inside a segment that is restored from the source, whatever a translator says."""

    opener: str
    """The HTML of a lone slot, or the opening tag of a paired one."""
    closer: str = ""
    """The closing tag of a paired slot."""
    text: str = ""
    """What a reader sees of a lone slot. Its sound chooses the particle that follows."""
    spelling: MarkdownSource = MarkdownSource("")  # noqa: RUF009 (immutable)
    """The same in the author's Markdown."""

    @property
    def is_link(self) -> bool:
        return _LINK.search(self.opener) is not None

    @property
    def is_emphasis(self) -> bool:
        """True for a pair that only changes how its words look."""
        return bool(self.closer and _EMPHASIS.fullmatch(self.opener))

    @property
    def is_annotation(self) -> bool:
        return ANNOTATION.fullmatch(self.opener) is not None

    @property
    def has_address(self) -> bool:
        return _HREF.match(self.opener) is not None

    @property
    def targets(self) -> tuple[str, ...]:
        """Where its links, images and cross-references lead."""
        return tuple(html.unescape(target) for _, target in _TARGET.findall(self.opener))

    def pointed_at(self, address: str) -> Slot:
        """Give this link with another address."""
        target = f"]({address.replace('(', '%28').replace(')', '%29')})"
        if self.closer:
            spelling = MarkdownSource("[", target)
        else:
            spelling = MarkdownSource(link_words(self.spelling.opener) + target)
        return Slot(with_address(self.opener, address), self.closer, self.text, spelling)


OWN_EMPHASIS = {
    name: Slot(f"<{name}>", f"</{name}>", "", MarkdownSource(delimiter, delimiter))
    for name, delimiter in (("em", "*"), ("strong", "**"))
}


class Cell(NamedTuple):
    """Where in a table a segment stands."""

    row: int
    """Counted through the page, so that two cells with one number share a row."""
    column: int
    header: Segment | None = None
    """The column's header."""
    code: tuple[tuple[int, str], ...] = ()
    """The cells of the row that hold only a code span, such as a parameter's name, by column."""


class CodeLine(NamedTuple):
    """A line of a code block that has some of a segment on it."""

    before: str
    text: str
    after: str


@dataclass(slots=True, frozen=True, eq=False, weakref_slot=True)
class Segment:
    """One run of prose, at one place in the site."""

    text: str
    """The English, as tagged text."""
    slots: tuple[Slot, ...] = ()
    """The slot numbered n is `slots[n - 1]`."""
    kind: Kind = "paragraph"
    """`box` is an admonition's title; `label` a tab, column, term or navigation title."""
    page: str = ""
    """The page's path under the docs folder; empty for text that belongs to the whole site."""
    heading: str = ""
    """The nearest heading above, as context for the model."""
    code_heading: str = ""
    """The nearest heading above if that is only code, and so is no segment: an API's name."""
    cell: Cell | None = None
    lead_in: Segment | None = None
    """The text that leads into its list, or into its code block."""
    block_before: Block | None = None
    block_after: Block | None = None
    runs_through: Block | None = None
    """For a *fragment*, which is a piece of a sentence: what cuts that sentence."""
    is_page_title: bool = False
    is_tab: bool = False
    sense: str = ""
    """What tells this use of a short text from other uses: a cell's column, a fragment's
    sentence, or its kind in code. It is readable, and empty for text that means the same
    anywhere."""
    typed: str = ""
    """`text` as its author typed it, before it was composed."""
    lines: tuple[CodeLine, ...] = ()
    """For prose in a code block, the lines that it stands on. Their code is never sent."""

    @property
    def is_in_code(self) -> bool:
        return bool(self.lines)

    @property
    def stored_text(self) -> str:
        """What the cache knows the English by. A part of a segment has its own."""
        return self.typed if composed(self.typed) == self.text else self.text

    @property
    def is_fragment(self) -> bool:
        """A fragment's words may move to another piece, so its Korean may be BLANK."""
        return self.runs_through is not None

    @property
    def is_title(self) -> bool:
        """Titles are translated as noun phrases, so they never share Korean with sentences."""
        return self.kind in ("heading", "box", "label")

    @property
    def identity(self) -> tuple[object, ...]:
        """What stays the same in another rendering of the page, where link targets may differ."""
        role = self.kind if self.kind == "attribute" or self.is_in_code else self.is_title
        return role, self.text, *(slot.text for slot in self.slots)

    @property
    def words(self) -> str:
        """The English without its slots, which may hold text that must not be sent."""
        return " ".join(rewrite(self.text, str, self._marker_of).split())

    def _marker_of(self, tag: str) -> str:
        if self.has_slot(tag) and self.slot(tag).is_annotation:
            return self.slot(tag).opener
        return ""

    def has_slot(self, tag: str) -> bool:
        return 0 < tag_number(tag) <= len(self.slots)

    def slot(self, tag: str) -> Slot:
        option = tag_option(tag)
        if option in OWN_EMPHASIS:
            return OWN_EMPHASIS[option]
        slot = self.slots[tag_number(tag) - 1]
        return slot.pointed_at(option) if option else slot

    def readable(self, text: str) -> str:
        """Give this segment's English or Korean as a reader would see it."""
        return rewrite(text, str, self.text_of)

    def text_of(self, tag: str) -> str:
        return self.slot(tag).text if self.has_slot(tag) else ""


def composed(text: str) -> str:
    """Give Unicode's composed form. A Mac decomposes Hangul and accents, in names and in text."""
    if text.isascii():
        return text
    # With U+0338, the `>` that ends a tag would become another character.
    return "\u0338".join(unicodedata.normalize("NFC", part) for part in text.split("\u0338"))


def printable(text: str) -> str:
    """Put text from outside on one line, without what could act on a terminal or end a comment."""
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(filter(str.isprintable, line)).strip()


def segments_of(pages: Mapping[str, Iterable[Segment]]) -> Iterator[Segment]:
    return chain.from_iterable(pages.values())


def tag_number(tag: str) -> int:
    return int(tag.partition(" ")[0].strip("</xb>"))


def is_lone(tag: str) -> bool:
    return tag[1] == "x"


def is_closer(tag: str) -> bool:
    return tag[1] == "/"


def tag_option(tag: str) -> str:
    end = "/>" if is_lone(tag) else ">"
    return tag.partition(" ")[2].removesuffix(end)


def address_option(address: str) -> str:
    """Encode whatever could end the address in a tag, in HTML, in Markdown or in a template."""
    return _UNSAFE_IN_ADDRESS.sub(lambda m: quote(m[0]), address)


def with_address(link: str, address: str) -> str:
    """Put an address into HTML that starts with a link."""
    return _HREF.sub(lambda m: f'{m[1]}"{html.escape(address)}"', link, count=1)


def link_words(markdown: str) -> str:
    """Cut an inline or reference link's Markdown off before its target."""
    return re.sub(r"\](?:\(.*\)|\[[^\[\]]*\])?(?:\{[^{}]*\})?$", "", markdown)


def nesting(tag: str) -> int:
    """Give 1 for a tag that opens a pair, -1 for one that closes it, and 0 for a lone slot."""
    return {"b": 1, "/": -1, "x": 0}[tag[1]]


def escape(prose: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda m: {"<": "&lt;", "&": "&amp;"}.get(m[0], ""), prose)


def unescape(text: str) -> str:
    # `html.unescape` alone would also read the `&copy` of `?a=1&copy=2`.
    return _ENTITY.sub(_character_of, text) if "&" in text else text


def _character_of(entity: re.Match[str]) -> str:
    """No entity may pass for the mark of a tag."""
    return MARK.sub("", html.unescape(entity[0]))


def split_at_tags(text: str) -> list[str]:
    """Give stretches of prose and tags in turn. The first and the last are prose."""
    return _TAG_KEPT.split(text)


def rewrite(text: str, on_prose: Callable[[str], str], on_tag: Callable[[str], str]) -> str:
    """Join what the two functions make of each stretch of prose and of each tag."""
    if "<" not in text:
        return on_prose(unescape(text))
    parts = split_at_tags(text)
    for index, part in enumerate(parts):
        parts[index] = on_tag(part) if index % 2 else on_prose(unescape(part))
    return "".join(parts)


def plain(text: str) -> str:
    """Give the plain view: `Use <x1/> <b2>now</b2>` with one mark in place of each tag."""
    if "<" in text:
        text = TAG.sub(lambda m: ATOM if m[0][1] == "x" else EDGE, text)
    return unescape(text)


def retag(view: str, tags: Iterable[str]) -> str:
    """Undo `plain`: put the tags back in place of the marks, in order."""
    first, *rest = MARK.split(view)
    return escape(first) + "".join(tag + escape(p) for tag, p in zip(tags, rest, strict=True))
