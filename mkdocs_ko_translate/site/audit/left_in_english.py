"""The one answer to "what is still English?", from a site's sources and from its last build.

The sources say why a text stays. The built files add what never was a segment.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path

from mkdocs_ko_translate.checks.source import HANGUL, WORD, Exemption
from mkdocs_ko_translate.markup import mermaid
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.markup.scanner import TOKEN, Scanner, has_opt_out
from mkdocs_ko_translate.markup.switches import Span
from mkdocs_ko_translate.markup.wording import words_of
from mkdocs_ko_translate.report.coverage import Listed
from mkdocs_ko_translate.report.english import EnglishLeft, Leftover, Reason
from mkdocs_ko_translate.segment import Segment, plain, rewrite
from mkdocs_ko_translate.site.audit.findings import Findings
from mkdocs_ko_translate.site.audit.origins import english_beyond_sources
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import Project, display_path
from mkdocs_ko_translate.translation.memory import TranslationMemory

_EXEMPTIONS: dict[Exemption | None, Reason] = {
    "names": Reason.NAMES,
    "bibliography": Reason.BIBLIOGRAPHY,
    "other-language": Reason.OTHER_LANGUAGE,
}
_UNPUBLISHED = {"missing": Reason.MISSING, "failed": Reason.FAILED, "machine": Reason.UNREVIEWED}


class EnglishFinder:
    """Finds the English that is left in one site."""

    def __init__(
        self, text: SiteText, memory: TranslationMemory, findings: Findings, *, locates: bool = True
    ) -> None:
        """Finding each text's line takes time, so a count does without: `locates` is off."""
        self._text, self._memory, self._findings = text, memory, findings
        self._locates = locates

    def in_site(self, project: Project, docs_dir: Path) -> EnglishLeft:
        english = self.in_pages(self._text.pages)
        korean_dir = project.korean_dir
        english.is_built = any(korean_dir.rglob("*.html"))
        if english.is_built:
            built = list(
                english_beyond_sources(
                    self._text, self._memory, project.site_name, docs_dir, korean_dir
                )
            )
            english.texts += built
            # The words of the other kinds are among the sources' too, though maybe less often.
            added = sum(text.words for text in built if text.reason is Reason.ADDED)
            english.total = max(english.total + added, english.words.total())
        return english

    def in_pages(self, names: Iterable[str]) -> EnglishLeft:
        english = EnglishLeft(self._findings.config_path)
        for name in names:
            texts = [*self._opted_out(name), *self._in_code(name)]
            total = sum(text.words for text in texts) + _count(self._prose_of(name))
            for segment, reason in self._segments_left(name):
                place = self._place(segment, reason)
                texts.append(Leftover(reason, _count([segment]), *place, _quoted(segment)))
            english.texts += texts
            english.total += total
            if name and total:
                english.pages[name] = sum(text.words for text in texts) / total
        return english

    def on_purpose(self, names: Iterable[str]) -> Iterator[Listed]:
        """Give the review page what is no finding, and is for a reviewer to look over."""
        for name in names:
            yield from (Listed(text.file, 0, text.reason.label) for text in self._opted_out(name))
            for segment, reason in self._segments_left(name):
                if reason not in _UNPUBLISHED.values():
                    place = self._place(segment, reason)
                    yield Listed(*place, reason.label, segment.readable(segment.text))

    def _prose_of(self, name: str) -> list[Segment]:
        page = self._text.site.pages.get(name)
        translated_whole = Document(page.html).segments if page and page.manual_page else []
        return self._text.segments[name] + translated_whole

    def _opted_out(self, name: str) -> Iterator[Leftover]:
        page = self._text.site.pages.get(name)
        if not page or page.manual_page:
            return
        if page.is_excluded:
            prose = " ".join(segment.words for segment in Document(page.html).segments)
            yield Leftover(Reason.OPTED_OUT_PAGE, len(WORD.findall(prose)), self._file(name))
            return
        for passage in self._text.withheld_text(name):
            yield Leftover(Reason.OPTED_OUT, len(WORD.findall(passage)), self._file(name))

    def _segments_left(self, name: str) -> Iterator[tuple[Segment, Reason]]:
        segments = self._text.segments[name]
        published = self._memory.published(segments)
        for segment in segments:
            state, korean = self._memory.lookup(segment).state, published.get(segment)
            if state == "exempt":
                if not korean and self._exemption(segment) in _EXEMPTIONS:
                    yield segment, _EXEMPTIONS[self._exemption(segment)]
            elif not korean:
                yield segment, _UNPUBLISHED.get(state, Reason.MISSING)
            elif WORD.search(plain(korean)) and not HANGUL.search(korean):
                yield segment, Reason.SAME

    def _place(self, segment: Segment, reason: Reason) -> tuple[str, int]:
        if not self._locates:
            return self._file(segment.page), 0
        if reason is Reason.SAME:
            return self._findings.place(segment, self._memory.lookup(segment))
        return self._findings.place_of_english(segment)

    def _in_code(self, name: str) -> Iterator[Leftover]:
        """Give the prose in code blocks that the `code` option does not make segments of."""
        if not self._text.pages[name].body:
            return
        page, file = self._text.site.pages[name], self._file(name)
        for switch, segments in self._text.code_prose(name).items():
            wanted = [s for s in segments if switch not in page.code and self._is_english(s)]
            for segment in wanted:
                reason, line = Reason[switch.upper()], _line_of(segment.lines[0].text, page.source)
                yield Leftover(reason, _count([segment]), file, line, _quoted(segment))
        for text in _diagrams_without_labels(page.html, self._text.pages[name].withheld):
            yield Leftover(Reason.OTHER_DIAGRAM, len(WORD.findall(text)), file, 0, text)

    def _is_english(self, segment: Segment) -> bool:
        return self._exemption(segment) not in ("korean", "no-words")

    def _exemption(self, segment: Segment) -> Exemption | None:
        return self._memory.settings.policy.read(segment).exemption

    def _file(self, name: str) -> str:
        page = self._text.site.pages.get(name)
        return display_path(page.path) if page and page.path and page.source else name


def _count(segments: Iterable[Segment]) -> int:
    return sum(len(words_of(segment.text)) for segment in segments)


def _quoted(segment: Segment) -> str:
    def slot(tag: str) -> str:
        return "…" if has_opt_out(segment.slot(tag).opener) else segment.text_of(tag)

    return rewrite(segment.text, str, slot)


def _line_of(text: str, source: str) -> int:
    """Give 0 for text that comes from another file."""
    before, found, _ = source.partition(text)
    return before.count("\n") + 1 if found else 0


def _diagrams_without_labels(html: str, withheld: list[Span]) -> Iterator[str]:
    """Such a diagram shows its ids, or is of a kind that is not read."""
    for start, end in Scanner(html, withheld=withheld).code_blocks() if "mermaid" in html else ():
        opener, _, rest = html[start:end].partition(">")
        source = unescape(TOKEN.sub("", rest))
        if "mermaid" in opener and mermaid.LABEL not in dict(mermaid.tokens_of(source)):
            yield " ".join(source.split())
