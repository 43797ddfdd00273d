"""What may leave the machine. All text in a request is a segment's prose, or has come through here.

The site decides which text becomes segments, by where it stands. This decides the rest: what is
shown of a slot, and whether an old entry of the catalog may go along.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from mkdocs_ko_translate.markup.scanner import has_opt_out
from mkdocs_ko_translate.markup.wording import Wording, Words, phrases_of, words_of
from mkdocs_ko_translate.segment import (
    Segment,
    Slot,
    escape,
    is_lone,
    rewrite,
    segments_of,
)
from mkdocs_ko_translate.storage.catalog import Entry, file_for

_LONGEST_CODE = 60
_INLINE_CODE = re.compile(r'(?:<\w[^<>]*>)*<(?:code|kbd|abbr|span class="arithmatex")[ >]')
_ADDRESS = re.compile(
    r"(?:\w++://|www\.)[!-;=?-~]*|(?<![\w.+-])[\w.+-]++@[\w-]+\.[\w.-]+", re.ASCII
)
_AUTOLINK = re.compile(r"<\w+:[^<>\s]*>|<[^<>\s]*@[^<>\s]*>")
_LINK_LABEL = re.compile(r"\[([^\[\]]*)\]\[[^\[\]]*\]")
_CODE_SPAN = re.compile(r"(`+).+?\1")
# A comment, a tag with attributes or an attribute list may have opted out the words beside it.
_MAY_OPT_OUT = re.compile(r"<!--|<[A-Za-z][^<>]*=|\{[^{}]*[=.#]")


def has_address(text: str) -> bool:
    return _ADDRESS.search(text) is not None


def as_code(text: str) -> str:
    """Give short text in backticks, or nothing if it is not to be shown."""
    text = " ".join(text.split())
    is_fit = 0 < len(text) <= _LONGEST_CODE and "`" not in text and not has_address(text)
    return f"`{escape(text)}`" if is_fit else ""


def sendable_code(slot: Slot) -> str:
    """Give inline code, a formula, a key or an abbreviation in backticks. Hide other slots."""
    is_code = not slot.closer and _INLINE_CODE.match(slot.opener)
    return as_code(slot.text) if is_code and not has_opt_out(slot.opener) else ""


def code_of(segment: Segment, tag: str) -> str:
    """Give the code that may be sent in place of a tag, if any."""
    return sendable_code(segment.slot(tag)) if is_lone(tag) and segment.has_slot(tag) else ""


def sendable(segment: Segment, text: str | None = None, *, with_tags: bool = False) -> str:
    """Give a segment's English or Korean as it may be sent."""

    def spell(tag: str) -> str:
        code = code_of(segment, tag)
        if code or with_tags:
            return code or tag
        return "…" if is_lone(tag) else ""

    def prose(words: str) -> str:
        return escape(_ADDRESS.sub("…", words))

    return " ".join(rewrite(segment.text if text is None else text, prose, spell).split())


class PrivacyGate:
    """Lets through text that is no segment only if it can be traced to public text."""

    def __init__(
        self, pages: Mapping[str, Sequence[Segment]], private_text: Callable[[], str]
    ) -> None:
        self._pages = pages
        self._private_text = private_text

    def allows(self, text: str, beside: str = "") -> bool:
        """Say whether none of a text's phrases may come from private text. `beside` is sent anyway.

        A phrase that public text has too is everyday wording, unless it is all of a private
        passage: then it is the very name that was opted out.
        """
        sent = Wording([beside])
        for written in phrases_of(words_of(text, keeps_case=True)):
            phrase = words_of(" ".join(written))
            if sent.has(phrase) or not self._private.has(phrase):
                continue
            if phrase in self._private_lines or not self._public.has(written):
                return False
        return True

    def earlier_wording(self, segment: Segment, entry: Entry) -> tuple[str, str] | None:
        """Give the English and the Korean of the entry that `segment` is an edit of."""
        if entry.file in self._closed_files:
            return None
        english, korean = _as_sent(segment, entry.english), _as_sent(segment, entry.korean)
        if english is None or korean is None:
            return None
        is_public = all(self.allows(text, sendable(segment)) for text in (english, korean))
        return (english, korean) if is_public else None

    @cached_property
    def _closed_files(self) -> set[str]:
        return {file_for(page) for page, segments in self._pages.items() if page and not segments}

    @cached_property
    def _private(self) -> Wording:
        return Wording([self._private_text()])

    @cached_property
    def _private_lines(self) -> set[Words]:
        return set(map(words_of, self._private_text().split("\n")))

    @cached_property
    def _public(self) -> Wording:
        """With its capitals, since "a falcon" says nothing for "Falcon"."""
        return Wording(map(sendable, segments_of(self._pages)), keeps_case=True)


def _as_sent(segment: Segment, markdown: str) -> str | None:
    """Write an entry's text with the slots of `segment`. None if the two differ in an opt-out."""
    from mkdocs_ko_translate.markup.inline import from_markdown

    markdown = _AUTOLINK.sub("…", markdown)
    # A pair that is still on the page is public, and a lone slot is sent as its tag.
    known = [part for slot in segment.slots for part in slot.spelling[:2] if len(part) > 2]
    unknown = re.sub("|".join(map(re.escape, known)), "", markdown)
    if _MAY_OPT_OUT.search(_CODE_SPAN.sub("", unknown)):
        return None
    tagged = from_markdown(segment, markdown)
    for number, slot in enumerate(segment.slots, 1):
        if has_opt_out(slot.opener) and f"<x{number}/>" not in tagged:
            return None  # what is now in that slot may stand openly in the old text
    return _LINK_LABEL.sub(r"\1", sendable(segment, tagged))
