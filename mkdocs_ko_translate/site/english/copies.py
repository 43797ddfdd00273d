"""Private text that a snippet, a macro or a plugin has copied into a public page.

Words that the author of the public page typed there are public, wherever else they stand.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise

from mkdocs_ko_translate.korean.stock import stock_korean
from mkdocs_ko_translate.markup.code_blocks import CodeWanted
from mkdocs_ko_translate.markup.document import Document, visible_text
from mkdocs_ko_translate.markup.switches import Span, overlaps
from mkdocs_ko_translate.markup.wording import TELLING_LENGTH, Wording, Words, words_of
from mkdocs_ko_translate.site.english.pages import EnglishPage, EnglishSite, read_source
from mkdocs_ko_translate.site.english.passages import marked_in, split_markdown
from mkdocs_ko_translate.site.headings import headings_of

_TITLE = re.compile(
    r"^(?:#+|title:|description:)[ \t]*([^\n{]+)|^([^\n]+)\n(?:===|---)", re.MULTILINE
)
_MARKS = re.compile(r"<!--.*?-->|\b(?:no)?translate\b(?==|[\"' }])|\bhidden\b(?=[ =>])", re.DOTALL)
_LINKS = ("a", "autoref")


class PrivateCopies:
    """Knows the site's private text, and finds it again in public pages."""

    def __init__(self, site: EnglishSite) -> None:
        self._site = site
        private = [page for page in site.pages.values() if page.is_excluded]
        public = [page for page in site.pages.values() if not page.is_excluded]
        self.sources = [
            *(page.source for page in private),
            *(read_source(file.path) for file in site.unread.values() if file.is_private),
            # A name that is opted out in one sentence is no reason to hold back others.
            *(text for page in public for text in split_markdown(page.source)[1] if "\n" in text),
        ]
        """The Markdown of all private text, as its authors wrote it."""
        titles = [m[1] or m[2] for source in self.sources for m in _TITLE.finditer(source)]
        titles += (page.title for page in private)
        titles += (title for page in public for title in _marked_headings(page))
        self._titles = {words_of(visible_text(title)) for title in titles} - {()}

    def spans(self, page: EnglishPage, document: Document) -> Iterator[Span]:
        if not (self.sources or self._titles):
            return
        typed = cache(lambda: Wording(split_markdown(page.source)[0]))
        has_additions = page.parsed_markdown.strip() not in page.source

        def is_foreign(tagged: str) -> bool:
            return typed().share_of(tagged) < 1 and not self._is_common(tagged)

        for place in document.places:
            text = place.segment.text
            for number, node in enumerate(place.nodes, 1):
                if node.name not in _LINKS:
                    continue
                link = re.search(f"<b{number}>.*</b{number}>", text)
                if link and words_of(link[0]) in self._titles and is_foreign(link[0]):
                    text = text.replace(link[0], f"<x{number}/>")
                    yield node.start, node.end
            words = words_of(text)
            is_private = words in self._titles or (has_additions and self._quotes(words))
            if is_private and is_foreign(text) and not stock_korean(place.segment):
                yield place.start, place.end

    def _quotes(self, words: Words) -> bool:
        """Say whether these words are a private text, or have one among them."""
        for index, opening in enumerate(pairwise(words)):
            texts = self._by_opening.get(opening, ())
            if any(words[index : index + len(text)] == text for text in texts):
                return True
        return words in self._texts

    def _is_common(self, tagged: str) -> bool:
        """A word or two that some public page has too, such as "Usage", tell nothing."""
        return len(words_of(tagged)) <= 2 and self._public.share_of(tagged) == 1

    @cached_property
    def _texts(self) -> set[Words]:
        # Imported here, since most sites include nothing and so never get this far.
        from mkdocs_ko_translate.markup.renderer import COMMON_EXTENSIONS, Renderer

        renderer = Renderer(COMMON_EXTENSIONS).reusing_parser()
        pages = [renderer.try_html(_MARKS.sub("", source)) or source for source in self.sources]
        kinds = frozenset().union(*(page.code for page in self._site.pages.values()))
        code = (CodeWanted(kinds, source) for source in self.sources)
        documents = (Document(html, code=each) for html, each in zip(pages, code, strict=True))
        texts = {words_of(s.text) for document in documents for s in document.segments}
        # The site's own extensions may read a page otherwise. Its snippets are not its own.
        for page in self._site.pages.values():
            if page.is_excluded:
                own = Wording([page.source])
                segments = Document(page.html, code=page.code_wanted).segments
                texts.update(words_of(s.text) for s in segments if own.share_of(s.text) == 1)
        return texts - {()}

    @cached_property
    def _by_opening(self) -> dict[Words, list[Words]]:
        found: dict[Words, list[Words]] = {}
        sentences = {text for text in self._texts if len(text) >= TELLING_LENGTH}
        for text in sentences | self._titles:
            found.setdefault(text[:2], []).append(text)
        return found

    @cached_property
    def _public(self) -> Wording:
        pages = (page for page in self._site.pages.values() if not page.is_excluded)
        return Wording(text for page in pages for text in split_markdown(page.source)[0])


def _marked_headings(page: EnglishPage) -> list[str]:
    marked = marked_in(page.html)
    headings = headings_of(page.html).values() if marked else ()
    return [each.title for each in headings if overlaps(marked, (each.start, each.end))]
