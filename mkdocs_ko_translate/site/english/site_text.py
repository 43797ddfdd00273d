"""All the text of a site, as segments. What is opted out never becomes one."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from mkdocs_ko_translate.markup.code_blocks import ALL_CODE
from mkdocs_ko_translate.markup.document import Document, visible_text
from mkdocs_ko_translate.markup.jinja import hide_code
from mkdocs_ko_translate.markup.switches import Span, merged, passages_in
from mkdocs_ko_translate.markup.wording import Wording
from mkdocs_ko_translate.segment import MarkdownSource, Segment
from mkdocs_ko_translate.site.english.copies import PrivateCopies
from mkdocs_ko_translate.site.english.pages import EnglishPage, EnglishSite, read_source, walk
from mkdocs_ko_translate.site.english.passages import (
    SOURCE_COMMENT,
    displaced_text,
    marked_in,
    private_markdown,
    quotes_private_words,
    split_markdown,
)
from mkdocs_ko_translate.site.english.time_stamps import time_stamps
from mkdocs_ko_translate.site.headings import Heading, headings_of
from mkdocs_ko_translate.site.manual_pages import read_page

META_FIELDS = ("title", "description", "subtitle")


@dataclass(slots=True)
class PageText:
    """What there is to translate on one page."""

    body: Document | None
    """None where the body is not the machine's to translate."""
    labels: dict[str, Document]
    """Titles and the like, by their English."""
    headings: dict[str, Heading]
    templates: dict[str, Document] = field(default_factory=dict)
    """These belong to the whole site."""
    withheld: list[Span] = field(default_factory=list)
    """Where the page's HTML has private text that is not marked there."""

    @property
    def segments(self) -> list[Segment]:
        documents = [*self.labels.values(), *self.templates.values(), *filter(None, [self.body])]
        return [segment for document in documents for segment in document.segments]


class SiteText:
    """The segments of each page. The page named "" has those of the whole site."""

    def __init__(
        self, site: EnglishSite, *, spelled: bool, earlier: SiteText | None = None
    ) -> None:
        """`spelled` gives slots their Markdown. Pages unchanged since `earlier` are reused."""
        self.site = site
        self.spelled = spelled
        labels = {text: self.label(text, "") for text in site.labels}
        self._copies = PrivateCopies(site)
        if earlier and earlier._copies.sources != self._copies.sources:
            earlier = None
        self.pages = {"": PageText(None, labels, {}, _templates(site.templates))}
        self._inputs = {name: _inputs_of(page) for name, page in site.pages.items()}
        for name, page in site.pages.items():
            known = None
            if earlier and earlier._inputs.get(name) == self._inputs[name]:
                known = earlier.pages[name]
            self.pages[name] = self._read(page, known, spelled)
        self.segments = {name: page.segments for name, page in self.pages.items()}

    def private_text(self) -> str:
        """Give the English that is still there, but is not to be sent: as typed, and as shown."""
        unread = (file for file in self.site.unread.values() if not file.is_private)
        return "\n\n".join([*(read_source(file.path) for file in unread), self.opted_out_text()])

    def opted_out_text(self) -> str:
        """Give the private text but for files that merely made no page, such as snippets."""
        texts = [read_source(file.path) for file in self.site.unread.values() if file.is_private]
        for page in self.site.pages.values():
            if page.is_excluded:
                texts += (page.title, page.source, page.parsed_markdown, visible_text(page.html))
            else:
                texts += (*private_markdown(page), *self.withheld_text(page.name))
        for source in self.site.templates.values():
            texts += split_markdown(source)[1]
        return "\n\n".join(dict.fromkeys(texts))

    def withheld_text(self, name: str) -> list[str]:
        """Give each opted-out passage of a public page, as its reader sees it."""
        html = self.site.pages[name].html
        spans = merged([*marked_in(html), *self.pages[name].withheld])
        texts = (visible_text(html[start:end]) for start, end in spans)
        return [text for text in texts if text]

    def code_prose(self, name: str) -> dict[str, list[Segment]]:
        """Give the prose in a page's code blocks under each switch of `code`, on or off.

        This cuts the page again, so it is for commands and not for a build.
        """
        found: dict[str, list[Segment]] = {kind: [] for kind in sorted(ALL_CODE)}
        if self.pages[name].body:
            document, _ = self.cut(replace(self.site.pages[name], code=ALL_CODE), spelled=False)
            for segment in document.segments:
                if segment.is_in_code:
                    found[f"{segment.kind}s"].append(segment)
        return found

    def written_by_plugins(self, is_wanted: Callable[[Segment], bool]) -> set[Segment]:
        """Give the wanted segments that a macro or a hook wrote, in whole or in part."""
        found: set[Segment] = set()
        for name, page in self.site.pages.items():
            body = self.pages[name].body
            if not (body and page.is_rewritten):
                continue
            if wanted := list(filter(is_wanted, body.segments)):
                typed, made = Wording([page.source]), Wording([page.markdown])
                found.update(s for s in wanted if typed.share_of(s.text) < made.share_of(s.text))
        return found

    def label(self, text: str, page: str, *, is_sentence: bool = False) -> Document:
        if text in self.site.korean_labels:
            return Document("", page)
        is_sentence = is_sentence or text.rstrip().endswith(".")
        return Document(text, page, {}, "paragraph" if is_sentence else "label")

    def spelled_twins(self, page: str) -> dict[Segment, Segment]:
        """Give each of a page's segments with the Markdown of its slots, as its file has them."""
        segments = twins = self.segments.get(page, [])
        if page and not self.spelled:
            twins = self._read(self.site.pages[page], None, spelled=True).segments
        return dict(zip(segments, twins, strict=True))

    def cut(self, page: EnglishPage, *, spelled: bool) -> tuple[Document, list[Span]]:
        """Cut a page into segments. Also give the spans that were withheld though unmarked."""
        conversion, stamps = page.conversion, time_stamps(page)
        code = conversion.code_classes() if conversion else frozenset()
        spellings = None
        if spelled:
            spellings = dict(conversion.spellings(page.html)) if conversion else {}
            spellings |= {start: MarkdownSource(macro) for (start, _), macro in stamps.items()}

        def without(spans: list[Span]) -> Document:
            return Document(page.html, page.name, spellings, None, code, spans, page.code_wanted)

        document = without([*stamps])
        withheld = merged([*displaced_text(page, document), *self._copies.spans(page, document)])
        if withheld:
            document = without([*stamps, *withheld])  # so that it is no other segment's context
        return document, withheld

    def _read(self, page: EnglishPage, earlier: PageText | None, spelled: bool) -> PageText:
        if page.is_excluded:
            return PageText(None, {}, {})
        headings = headings_of(page.html)
        if earlier and earlier.body:
            document, withheld = earlier.body, earlier.withheld
        else:
            document, withheld = self.cut(page, spelled=spelled and not page.manual_page)
        body = None if page.manual_page else document
        private = merged([*marked_in(page.html), *withheld])
        own_meta = read_page(page.manual_page)[1] if page.manual_page else {}
        labels = {}
        for key in META_FIELDS:
            text = page.meta.get(key)
            if isinstance(text, str) and key not in own_meta:
                labels[text] = self.label(text, page.name, is_sentence=key == "description")
        titles = list(_custom_toc_labels(page, body, headings, private)) if body else []
        if _has_own_title(page, document, headings, private):
            titles.append(page.title)
        labels |= {text: self.label(text, page.name) for text in titles}
        if page.title in labels:
            labels[page.title].mark_as_page_title()
        return PageText(body, labels, headings, withheld=withheld)


def _inputs_of(page: EnglishPage) -> tuple[object, ...]:
    return page.html, page.source, page.parsed_markdown, page.code


def _templates(sources: dict[str, str]) -> dict[str, Document]:
    templates = {}
    for name, source in sources.items():
        if html := hide_code(source):
            # A switch may be a Jinja comment, which the scanner would not see.
            passages = passages_in(html, SOURCE_COMMENT)
            template = templates[name] = Document(html, "", {}, withheld=passages)
            # A brace is, or could become, the template's code.
            template.segments = [s for s in template.segments if "{" not in s.text]
    return templates


def _has_own_title(
    page: EnglishPage, body: Document, headings: dict[str, Heading], private: list[Span]
) -> bool:
    """Say whether the title needs a translation of its own, and may have one."""
    if page.title == page.meta.get("title") or is_first_heading(page.title, headings):
        return False
    if private and not body.segments:  # all that is left of the page is its file's name
        return False
    first = next(iter(headings.values()), None)
    return not (first and quotes_private_words(page.title, first, page.html, private))


def is_first_heading(title: str, headings: dict[str, Heading]) -> bool:
    first = next(iter(headings.values()), None)
    return first is not None and visible_text(first.title) == visible_text(title)


def _custom_toc_labels(
    page: EnglishPage, body: Document, headings: dict[str, Heading], private: list[Span]
) -> Iterator[str]:
    for item in walk(page.toc):
        heading = headings.get(item.id)
        if heading and visible_text(heading.title) != visible_text(item.title):
            index = bisect_left(body.places, heading.start, key=lambda place: place.start)
            inside = (place for place in body.places[index : index + 3] if place.end <= heading.end)
            is_private = quotes_private_words(item.title, heading, page.html, private)
            if not is_private and any(place.segment.kind == "heading" for place in inside):
                yield item.title
