"""All the text of a site, as segments."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from mkdocs_ko_translate.markup.document import Document, visible_text
from mkdocs_ko_translate.markup.jinja import hide_code
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.headings import Heading, headings_of
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.site.pages import EnglishPage, EnglishSite, walk

META_FIELDS = ("title", "description", "subtitle")


@dataclass(slots=True)
class PageText:
    body: Document | None
    """None where the body is not the machine's to translate."""
    labels: dict[str, Document]
    """Titles and the like, by their English."""
    headings: dict[str, Heading]
    templates: dict[str, Document] = field(default_factory=dict)
    """These belong to the whole site."""

    @property
    def segments(self) -> list[Segment]:
        documents = [*self.labels.values(), *self.templates.values(), *filter(None, [self.body])]
        return [segment for document in documents for segment in document.segments]


class SiteText:
    def __init__(
        self, site: EnglishSite, *, spelled: bool, earlier: SiteText | None = None
    ) -> None:
        """`spelled` gives slots their Markdown. Pages unchanged since `earlier` are reused."""
        self.site = site
        self.spelled = spelled
        labels = {text: self.label(text, "") for text in site.labels}
        hidden = {name: hide_code(source) for name, source in site.templates.items()}
        templates = {name: Document(html, "", {}) for name, html in hidden.items() if html}
        for template in templates.values():  # a brace is, or could become, the template's code
            template.segments = [s for s in template.segments if "{" not in s.text]
        self.pages = {"": PageText(None, labels, {}, templates)}
        for name, page in site.pages.items():
            old = earlier.pages.get(name) if earlier else None
            self.pages[name] = self._read(page, old.body if old else None, spelled)
        self.segments = {name: page.segments for name, page in self.pages.items()}

    def private_text(self) -> str:
        """Give the English that is still there, but is not to be sent."""
        return "\n".join(page.markdown for page in self.site.pages.values() if page.is_excluded)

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

    def _read(self, page: EnglishPage, earlier: Document | None, spelled: bool) -> PageText:
        if page.is_excluded:
            return PageText(None, {}, {})
        headings = headings_of(page.html)
        if page.written:
            body = None
        elif earlier and earlier.html == page.html:
            body = earlier
        else:
            wanted = page.conversion if spelled else None
            spellings = wanted.spellings(page.html) if wanted else {} if spelled else None
            code = page.conversion.code_classes() if page.conversion else frozenset()
            body = Document(page.html, page.name, spellings, code_classes=code)
        own_meta = read_page(page.written)[1] if page.written else {}
        labels = {
            text: self.label(text, page.name, is_sentence=key == "description")
            for key in META_FIELDS
            if isinstance(text := page.meta.get(key), str) and key not in own_meta
        }
        titles = list(_custom_toc_labels(page, body, headings)) if body else []
        if page.title != page.meta.get("title") and not is_first_heading(page.title, headings):
            titles.append(page.title)
        labels |= {text: self.label(text, page.name) for text in titles}
        return PageText(body, labels, headings)


def is_first_heading(title: str, headings: dict[str, Heading]) -> bool:
    first = next(iter(headings.values()), None)
    return first is not None and visible_text(first.title) == visible_text(title)


def _custom_toc_labels(
    page: EnglishPage, body: Document, headings: dict[str, Heading]
) -> Iterator[str]:
    for item in walk(page.toc):
        heading = headings.get(item.id)
        if heading and visible_text(heading.title) != visible_text(item.title):
            index = bisect_left(body.places, heading.start, key=lambda place: place.start)
            inside = (place for place in body.places[index : index + 3] if place.end <= heading.end)
            if any(place.segment.kind == "heading" for place in inside):
                yield item.title
