"""What is opted out within a public page, wherever Markdown has moved or copied it.

The scanner skips what is marked in the HTML. But a footnote, an abbreviation or a table of
contents shows text far from its marks, so the page's words are also traced to its Markdown.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from mkdocs_ko_translate.markup.document import Document, visible_text
from mkdocs_ko_translate.markup.scanner import Scanner
from mkdocs_ko_translate.markup.switches import HTML_COMMENT, Span, merged, overlaps, passages_in
from mkdocs_ko_translate.markup.wording import Wording, words_of
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.headings import Heading, headings_of

# Jinja's and Markdown's own comments never reach the HTML, but their author meant them.
SOURCE_COMMENT = re.compile(
    rf"{HTML_COMMENT.pattern}|\{{#[^\n]{{0,200}}?#\}}|^\[[^\]\n]*\]: *(?:#|<>) [^\n]*",
    re.DOTALL | re.MULTILINE,
)
_HIDDEN = re.compile(r"hidden\b(?<![-\w]hidden)[^<>]{0,2000}>")
_CODE = re.compile(
    r"^[ \t>]*+(`{3,}+|~{3,}+)[^\n`]*\n.*?^[ \t>]*+\1|(?<!`)(`++)[^\n]{1,500}?(?<!`)\2(?!`)",
    re.DOTALL | re.MULTILINE,
)
_MARK = r"(?:\bnotranslate\b|\btranslate\W{1,4}no\b)"
_MARKED_BLOCK = re.compile(
    rf"^( *)(?:!!!|\?\?\?)[^\n\"]*{_MARK}[^\n]*(?:\n(?:\1[ \t][^\n]*|(?=\n)))*"
    rf"|^ *(/{{3,}}) (?:[^\n]|\n {{4}})*?{_MARK}.*?(?:^ *\2 *$|\Z)",
    re.DOTALL | re.MULTILINE,
)
_LINK_IN_PAGE = re.compile(r'<a href="#([^"]*)">(.*?)</a>')
_FOOTNOTE = re.compile(
    r'<li id="(fn[^"]*)">.*?(?=<a class="footnote-backref"|<li id="fn|\Z)', re.DOTALL
)
_FOOTNOTE_MARK = re.compile(r'<a class="footnote-ref" href="#([^"]*)"')
_MOSTLY = 0.6  # the parser changes a few words, such as (c) and 1st


def switched_off(markdown: str) -> list[Span]:
    """Find the passages between switches, leaving out those that are only shown as code."""
    if not _may_opt_out(markdown):
        return []
    return passages_in(_without_code(markdown), SOURCE_COMMENT)


def split_markdown(markdown: str) -> tuple[list[str], list[str]]:
    """Give the public stretches of some Markdown, and the opted-out ones."""
    if not _may_opt_out(markdown):
        return [markdown], []
    prose = _without_code(markdown)
    blocks = (block.span() for block in _MARKED_BLOCK.finditer(prose))
    spans = merged([*Scanner(prose).opted_out, *switched_off(markdown), *blocks])
    edges = [0, *(edge for span in spans for edge in span), len(markdown)]
    stretches = [markdown[start:end] for start, end in pairwise(edges)]
    return stretches[::2], stretches[1::2]


@lru_cache(maxsize=8)  # it is asked for several times in a row
def marked_in(page_html: str) -> list[Span]:
    """Find what the HTML itself marks as opted out."""
    return Scanner(page_html).opted_out if _may_opt_out(page_html) else []


def private_markdown(page: EnglishPage) -> list[str]:
    versions = dict.fromkeys([page.source, page.markdown, page.parsed_markdown])
    return [text for version in versions for text in split_markdown(version)[1]]


def displaced_text(page: EnglishPage, document: Document) -> Iterator[Span]:
    """Find the opted-out text of a page that its HTML shows outside the marks."""
    marked, passages = marked_in(document.html), private_markdown(page)
    if not (marked or passages):
        return
    public, private = Wording(split_markdown(page.parsed_markdown)[0]), Wording(passages)
    moved = []
    for place in document.places:
        public_share = public.share_of(place.segment.text)
        if public_share < 1 and private.share_of(place.segment.text) > max(public_share, _MOSTLY):
            moved.append((place.start, place.end))
    marked = merged([*marked, *moved])
    yield from moved
    yield from _footnotes_of(document.html, marked)
    headings = headings_of(document.html)
    for link in _LINK_IN_PAGE.finditer(document.html):  # as in a table of contents
        heading = headings.get(link[1])
        if not heading or f"[{visible_text(link[2])}](#{link[1]}" in page.parsed_markdown:
            continue  # the author gave it its words
        if quotes_private_words(link[2], heading, document.html, marked):
            yield link.span()


def quotes_private_words(title: str, heading: Heading, page_html: str, marked: list[Span]) -> bool:
    """Say whether a title for a heading gives away some of it. Titles lose a heading's marks."""
    index = max(bisect_left(marked, (heading.start,)) - 1, 0)
    words = set(words_of(visible_text(title)))
    for start, end in marked[index : bisect_left(marked, (heading.end,))]:
        if start <= heading.start < end:
            return True
        if start > heading.start and not words.isdisjoint(_all_words(page_html[start:end])):
            return True
    return False


def _all_words(fragment: str) -> tuple[str, ...]:
    """A title has an image's alt text in place of the image."""
    return words_of(" ".join([visible_text(fragment), *re.findall(r'alt="([^"]*)"', fragment)]))


def _footnotes_of(page_html: str, marked: list[Span]) -> list[Span]:
    """Find the footnotes that only opted-out text refers to, wherever they were written."""
    citations: dict[str, list[Span]] = {}
    for mark in _FOOTNOTE_MARK.finditer(page_html):
        citations.setdefault(mark[1], []).append(mark.span())
    notes = {note[1]: note.span() for note in _FOOTNOTE.finditer(page_html) if note[1] in citations}
    found: list[Span] = []
    while private := [id_ for id_ in notes if all(overlaps(marked, c) for c in citations[id_])]:
        found += map(notes.pop, private)  # which may refer to further notes
        marked = merged([*marked, *found])
    return found


def _may_opt_out(text: str) -> bool:
    """Spare most pages a second scan."""
    text = text.encode("ascii", "replace").lower().decode()  # far quicker than in Unicode
    return "translate" in text or _HIDDEN.search(text) is not None


def _without_code(markdown: str) -> str:
    return _CODE.sub(lambda code: " " * len(code[0]), markdown)
