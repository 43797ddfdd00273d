"""What may leave the machine. All text in a request is a segment's prose, or has come through here.

The site decides which text becomes segments. This decides the rest: what is shown of a slot, and
whether text from anywhere else, such as an old catalog entry, may go along as context.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from mkdocs_ko_translate.markup.scanner import has_opt_out
from mkdocs_ko_translate.segment import Segment, Slot, escape, plain, rewrite, tag_number
from mkdocs_ko_translate.storage.catalog import Entry, file_for

LONGEST_CODE = 60
_INLINE_CODE = re.compile(r'(?:<\w[^<>]*>)*<(?:code|kbd|abbr|span class="arithmatex")[ >]')
_ADDRESS = re.compile(
    r"(?:\w++://|www\.)[!-;=?-~]*|(?<![\w.+-])[\w.+-]++@[\w-]+\.[\w.-]+", re.ASCII
)
_AUTOLINK = re.compile(r"<\w+:[^<>\s]*>|<[^<>\s]*@[^<>\s]*>")
_LINK_LABEL = re.compile(r"\[([^\[\]]*)\]\[[^\[\]]*\]")
_CODE_SPAN = re.compile(r"(`+).+?\1")
# A comment, a tag with attributes or an attribute list may have opted out the words beside it.
_MAY_OPT_OUT = re.compile(r"<!--|<[A-Za-z][^<>]*=|\{[^{}]*[=.#]")
_WORD = re.compile(r"[a-z0-9]+|[가-힣]+")
_PHRASE_WORDS = 4


def as_code(text: str) -> str:
    """Give short text in backticks, or nothing if it is not to be shown."""
    text = " ".join(text.split())
    is_fit = 0 < len(text) <= LONGEST_CODE and "`" not in text and not _ADDRESS.search(text)
    return f"`{escape(text)}`" if is_fit else ""


def shown_slot(slot: Slot) -> str:
    """Give inline code, a formula, a key or an abbreviation in backticks. Hide other slots."""
    is_code = not slot.closer and _INLINE_CODE.match(slot.opener)
    return as_code(slot.text) if is_code and not has_opt_out(slot.opener) else ""


def shown(segment: Segment, text: str | None = None, *, with_tags: bool = False) -> str:
    """Give a segment's English or Korean as it may be sent."""

    def spell(tag: str) -> str:
        is_own = 0 < tag_number(tag) <= len(segment.slots)
        code = shown_slot(segment.slot(tag)) if is_own and tag[1] == "x" else ""
        return code or (tag if with_tags else "…" if tag[1] == "x" else "")

    def prose(words: str) -> str:
        return escape(_ADDRESS.sub("…", words))

    return " ".join(rewrite(segment.text if text is None else text, prose, spell).split())


class PrivacyGate:
    """Lets through text that is no segment only if it has nothing that the site keeps private."""

    def __init__(
        self, pages: Mapping[str, Sequence[Segment]], private_text: Callable[[], str]
    ) -> None:
        self._pages = pages
        self._private_text = private_text

    def allows(self, text: str) -> bool:
        return self._private.isdisjoint(_phrases([text]))

    def earlier_wording(self, segment: Segment, entry: Entry) -> tuple[str, str] | None:
        """Give the English and the Korean of the entry that `segment` is an edit of."""
        from mkdocs_ko_translate.markup.inline import from_markdown

        if entry.file in self._closed_files:
            return None
        known = [part for slot in segment.slots for part in slot.spelling[:2] if len(part) > 2]
        texts = []
        for markdown in (entry.english, entry.korean):
            markdown = _AUTOLINK.sub("…", markdown)
            # A pair that is still on the page is public, and a lone slot is sent as its tag.
            unknown = re.sub("|".join(map(re.escape, known)) or "(?!)", "", markdown)
            if _MAY_OPT_OUT.search(_CODE_SPAN.sub("", unknown)):
                return None
            texts.append(_LINK_LABEL.sub(r"\1", shown(segment, from_markdown(segment, markdown))))
        return (texts[0], texts[1]) if all(map(self.allows, texts)) else None

    @cached_property
    def _closed_files(self) -> set[str]:
        return {file_for(page) for page, segments in self._pages.items() if page and not segments}

    @cached_property
    def _private(self) -> set[tuple[str, ...]]:
        """The words and the phrases that only private text has."""
        if not (private := _phrases([self._private_text()])):
            return private
        segments = [segment for page in self._pages.values() for segment in page]
        return private - _phrases([*map(shown, segments), *(plain(s.text) for s in segments)])


def _phrases(texts: Iterable[str]) -> set[tuple[str, ...]]:
    found: set[tuple[str, ...]] = set()
    for text in texts:
        words = _WORD.findall(text.lower())
        found.update(zip(words, strict=True))
        found.update(zip(*(words[start:] for start in range(_PHRASE_WORDS)), strict=False))
    return found
