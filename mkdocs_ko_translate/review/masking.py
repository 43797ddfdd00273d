"""Keep opted-out text out of a file that is handed to a reviewer.

Such text is never a segment, but a slot may hold it, and old Korean or a finding may quote it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from mkdocs_ko_translate.markup.inline import english_parts
from mkdocs_ko_translate.markup.scanner import has_opt_out
from mkdocs_ko_translate.report.finding import shorten
from mkdocs_ko_translate.segment import Segment, Slot
from mkdocs_ko_translate.site.english.site_text import SiteText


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

    def restore(self, markdown: str) -> str:
        return _replace_all(markdown, {sign: text for text, sign in self._spellings.items()})

    def hide_quotes(self, message: str) -> str:
        """Take text that has the slots in any form, such as a finding's."""
        return _replace_all(message, self._quotes)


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
