"""Keep opted-out text out of a file that is handed to a reviewer.

Such text is never a segment, but a slot may hold it, and old Korean or a finding may quote it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from mkdocs_ko_translate.markup.inline import english_of, english_parts
from mkdocs_ko_translate.markup.scanner import has_opt_out
from mkdocs_ko_translate.report.finding import shorten
from mkdocs_ko_translate.segment import Segment, Slot
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.catalog.review_file import addresses_of, read_entry


class Mask:
    """Puts ⟦1⟧, ⟦2⟧ and so on in place of a segment's opted-out slots. It is false if it has none.

    >>> from mkdocs_ko_translate.markup.document import Document
    >>> mask = Mask(Document('<p>Ask <i translate="no">Kim</i>.</p>', spellings={}).segments[0])
    >>> mask.hide_quotes("Kim is missing"), mask.hide(mask.restore("⟦1⟧에게"))
    ('⟦1⟧ is missing', '⟦1⟧에게')
    """

    def __init__(self, segment: Segment, text: SiteText | None = None) -> None:
        """Only with `text` does it know private text that the page does not mark."""
        self._spellings: dict[str, str] = {}
        self._quotes: dict[str, str] = {}
        if not segment.slots:
            return
        copies = _unmarked_passages(segment.page, text) if text else []
        for tag, spelling in english_parts(segment):
            if tag.startswith("<x") and _is_private(slot := segment.slot(tag), copies):
                sign = self._spellings.setdefault(spelling, f"⟦{len(self._spellings) + 1}⟧")
                quotes = (spelling, shorten(slot.spelling.opener or slot.opener), slot.text)
                self._quotes |= dict.fromkeys(filter(None, quotes), sign)

    def __bool__(self) -> bool:
        return bool(self._spellings)

    def hide(self, markdown: str) -> str:
        """Take the segment's English or Korean. `restore` gives it back."""
        return _replace_all(markdown, self._spellings)

    def restore(self, markdown: str, escape: Callable[[str], str] = str) -> str:
        spellings = {sign: escape(spelling) for spelling, sign in self._spellings.items()}
        return _replace_all(markdown, spellings)

    def hide_quotes(self, message: str) -> str:
        """Take text that has the slots in any form, such as a finding's."""
        return _replace_all(message, self._quotes)


def unmasked(entry: Entry, text: SiteText) -> Entry:
    """Put the opted-out text back into an entry of the file that the review page saved.

    It stays as it is if its English is gone, or if it could be for several texts.
    """
    if "⟦" not in entry.english:
        return entry
    page = read_entry(entry)[1].page
    segments = text.segments.get(page, [])
    masks = {segment: Mask(segment, text) for segment in segments}
    uses = [use for use in segments if masks[use].hide(english_of(use)) == entry.english]
    if len(set(map(english_of, uses))) > 1:  # they differ only in what is hidden
        addresses = addresses_of(page, segments)
        uses = [use for use in uses if addresses[use] == entry.context]
    if len(set(map(english_of, uses))) != 1:
        return entry
    mask = masks[uses[0]]
    comment = mask.restore(entry.comment, lambda spelling: json.dumps(spelling)[1:-1])  # `# seen`
    korean = mask.restore(entry.korean)
    return replace(entry, english=english_of(uses[0]), korean=korean, comment=comment)


def _unmarked_passages(page: str, text: SiteText) -> list[str]:
    return [text.site.pages[page].html[start:end] for start, end in text.pages[page].withheld]


def _is_private(slot: Slot, copies: list[str]) -> bool:
    is_copy = any(copy in slot.opener or slot.opener in copy for copy in copies)
    return is_copy or "<!--" in slot.opener or has_opt_out(slot.opener)


def _replace_all(text: str, replacements: Mapping[str, str]) -> str:
    if not replacements:
        return text
    longest_first = sorted(replacements, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda m: replacements[m[0]], text)
