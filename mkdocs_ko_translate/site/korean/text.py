"""Hand the Korean build its text, and remember which segments it showed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from mkdocs_ko_translate.markup.code_blocks import NO_CODE
from mkdocs_ko_translate.markup.document import Decorate, Document
from mkdocs_ko_translate.markup.jinja import restore_code
from mkdocs_ko_translate.report.finding import shorten
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.code_elements import code_in, sub_in_html
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import log
from mkdocs_ko_translate.translation.memory import TranslationMemory

_TAG_OR_QUOTE = re.compile(r"""<[^<>]*>|(["'])""")
_CURLED = {'"': ("“", "”"), "'": ("‘", "’")}


class KoreanText:
    """Renders pages and labels with the Korean that is stored."""

    def __init__(
        self, text: SiteText, memory: TranslationMemory, earlier: KoreanText | None = None
    ) -> None:
        """`earlier` is a Korean build of the same text, whose own pages are used again."""
        self.text = text
        self.memory = memory
        self.published: dict[str, dict[Segment, str | None]] = {}
        """The segments that each page has, with the Korean that was published for them."""
        self.code: dict[str, Counter[str]] = defaultdict(Counter)
        """The code that this build's parser and theme have put on each page, by its address."""
        self.proved_code: dict[str, Counter[str]] = defaultdict(Counter)
        """The blocks with Korean in them that each page must have, by its address."""
        self._own_pages: dict[str, Document] = dict(earlier._own_pages) if earlier else {}

    @property
    def own_segments(self) -> dict[str, Sequence[Segment]]:
        """The segments of each page that came out unlike the English, as a macro's may."""
        return {page: document.segments for page, document in self._own_pages.items()}

    def body(self, page: str, html: str, decorate: Decorate | None = None) -> str:
        known = self.text.pages.get(page)
        if known is None or known.body is None:
            return html
        # A macro might write yet other text each time, so the translated text is kept.
        document = self._own_pages.get(page) or known.body
        if page not in self._own_pages and document.html != html:
            document = self._cut_again(page, html, known.body)
        korean = self._show(page, document)
        self._note_code(page, document, korean)
        return document.render(korean.get, decorate)

    def _note_code(self, page: str, document: Document, korean: dict[Segment, str]) -> None:
        """Have the audit look for each proved block in place of its English."""
        url = self.text.site.pages[page].url
        proved: Counter[str] = Counter()
        for block, html in document.render_code(korean.get):
            if html is None:
                first = shorten(block.passages[0][0].lines[0].text)
                log.warning(
                    f'{page}: the code block with "{first}" stays in English, since its Korean '
                    "would change its code. Reword that Korean in the catalog."
                )
            elif html != block.html:
                self.code[url] -= code_in(block.html)
                proved += code_in(html)
        self.proved_code[url] = proved

    def _cut_again(self, page: str, html: str, english: Document) -> Document:
        again = replace(self.text.site.pages[page], html=html)
        document, _ = self.text.cut(again, spelled=self.text.spelled)
        document.borrow_segments(english)
        known, borrowed = set(english.segments), set(document.segments)
        unused = {(s.kind, s.text): s for s in english.segments if s not in borrowed}
        for place in document.places:  # those that differ only in a slot, such as a time stamp
            if place.segment not in known:
                place.segment = unused.get((place.segment.kind, place.segment.text), place.segment)
        document.segments = [place.segment for place in document.places]
        if not known.issuperset(document.segments):
            self._own_pages[page] = document
        return document

    def excerpt(self, page: str, html: str, decorate: Decorate | None = None) -> str:
        """Translate the start of a page, which another page shows."""
        korean = self.published.get(page, {})
        first_uses = {(s.is_title, s.lines, s.text): s for s in reversed(korean)}

        def original_of(segment: Segment) -> Segment | None:
            return first_uses.get((segment.is_title, segment.lines, segment.text))

        def korean_of(segment: Segment) -> str | None:
            return korean.get(original_of(segment) or segment)

        def as_on_its_page(segment: Segment, text: str) -> str:
            original = original_of(segment)
            return decorate(original, text) if decorate and original else text

        english = self.text.site.pages.get(page)
        code = english.code_wanted if english else NO_CODE
        return Document(html, code=code).render(korean_of, as_on_its_page)

    def label(self, page: str, english: str) -> str:
        given = self.text.site.korean_labels.get(english)
        if given:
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
            korean = {s: k for s, k in self._show("", document).items() if "{" not in k}
            if korean:
                sources[name] = restore_code(document.render(korean.get))
        return sources

    def _show(self, page: str, document: Document) -> dict[Segment, str]:
        korean = self.memory.published(document.segments)
        self.published.setdefault(page, {}).update({s: korean.get(s) for s in document.segments})
        return korean


def curl_quotes(title: str) -> str:
    """Themes put titles into attributes unescaped, where a straight quote would end the value."""

    def curled(quote: re.Match[str]) -> str:
        if not quote[1]:
            return quote[0]
        opening, closing = _CURLED[quote[0]]
        before = title[quote.start() - 1 : quote.start()]
        return closing if before.strip(" (") else opening

    title = sub_in_html(_TAG_OR_QUOTE, curled, title)
    # Those that are left are in code, which must show the same character.
    return _TAG_OR_QUOTE.sub(lambda found: escape(found[1]) if found[1] else found[0], title)
