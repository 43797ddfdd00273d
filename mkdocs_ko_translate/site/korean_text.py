"""Hand the Korean build its text, and remember which segments it showed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mkdocs_ko_translate.markup.document import Decorate, Document
from mkdocs_ko_translate.markup.jinja import restore_code
from mkdocs_ko_translate.segment import MarkdownSource, Segment
from mkdocs_ko_translate.site.site_text import SiteText
from mkdocs_ko_translate.translation.memory import TranslationMemory


class KoreanText:
    """Renders pages and labels with the Korean that is stored."""

    def __init__(self, text: SiteText, memory: TranslationMemory) -> None:
        self.text = text
        self.memory = memory
        self.shown: dict[str, dict[Segment, str | None]] = {}
        self.late: dict[str, Sequence[Segment]] = {}
        """The segments of each page that came out unlike the English, as a macro's may."""

    def body(self, page: str, html: str, decorate: Decorate | None = None) -> str:
        known = self.text.pages.get(page)
        if known is None or known.body is None:
            return html
        document = known.body
        if document.html != html:
            spellings: dict[int, MarkdownSource] | None = {} if self.text.spelled else None
            document = Document(html, page, spellings, code_classes=document.code_classes)
            document.borrow_segments(known.body)
            self.late[page] = document.segments
        return document.render(self._show(page, document).get, decorate)

    def excerpt(self, page: str, html: str) -> str:
        """Translate a part of a page that another page shows."""
        korean = {(s.is_title, s.text): k for s, k in self.shown.get(page, {}).items()}
        return Document(html).render(lambda segment: korean.get((segment.is_title, segment.text)))

    def label(self, page: str, english: str) -> str:
        if given := self.text.site.korean_labels.get(english):
            return curl_quotes(given)
        known = self.text.pages.get(page)
        document = known and known.labels.get(english)
        if not document:
            return english
        korean = document.render(self._show(page, document).get)
        return english if korean == english else curl_quotes(korean)

    def templates(self) -> dict[str, str]:
        """Give the source of each of the site's own templates that has Korean in it."""
        sources = {}
        for name, document in self.text.pages[""].templates.items():
            # Jinja is going to read this text, so it must not be able to open any code.
            if korean := {s: k for s, k in self._show("", document).items() if "{" not in k}:
                sources[name] = restore_code(document.render(korean.get))
        return sources

    def _show(self, page: str, document: Document) -> dict[Segment, str]:
        korean = self.memory.published(document.segments)
        self.shown.setdefault(page, {}).update({s: korean.get(s) for s in document.segments})
        return korean


def curl_quotes(title: str) -> str:
    """Themes put titles into attributes unescaped, where a straight quote would end the value."""

    def curled(quote: re.Match[str]) -> str:
        opens = not title[quote.start() - 1 : quote.start()].strip(" (")
        return {'"': "”“", "'": "’‘"}[quote[0]][opens] if len(quote[0]) == 1 else quote[0]

    return re.sub(r"""<[^<>]*>|["']""", curled, title)
