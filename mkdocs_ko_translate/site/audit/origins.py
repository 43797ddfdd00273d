"""Trace the English of a built site to where it came from, so that none is counted twice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from mkdocs_ko_translate.markup.wording import TELLING_LENGTH, Wording, words_of
from mkdocs_ko_translate.report.english import Leftover, Reason
from mkdocs_ko_translate.segment import Segment, escape, rewrite
from mkdocs_ko_translate.site.audit.leftovers import (
    count_english,
    data_files,
    english_in,
    english_left_in_site,
    texts_of_data,
)
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.languages import file_at
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.translation.memory import TranslationMemory

_ALIKE = 0.8  # a summary is cut short, and a page has no code where its segment has a slot


def english_beyond_sources(
    text: SiteText, memory: TranslationMemory, site_name: str, docs_dir: Path, korean_dir: Path
) -> Iterator[Leftover]:
    """Give the English of the built site that its sources do not account for."""
    origins = _Origins(text, memory, site_name)
    pages = text.site.pages.values()
    manual = {file_at(korean_dir, page.url) for page in pages if page.manual_page}
    private = {file_at(korean_dir, page.url) for page in pages if page.is_excluded} - manual
    for english, names in english_left_in_site(korean_dir).items():
        paths = [korean_dir / name for name in names if korean_dir / name not in private]
        reason = origins.reason_for(english)
        if paths and reason:
            reason = Reason.MANUAL if manual.issuperset(paths) else reason
            file, *others = map(display_path, paths)
            yield Leftover(reason, count_english(english), file, 0, english, tuple(others))
    for path in data_files(korean_dir):
        if (docs_dir / path.relative_to(korean_dir)).exists():
            continue  # the author's own download, such as a schema
        # Nobody knows how much of such a file is shown, so one text stands for it.
        copied = next(filter(origins.is_copied, texts_of_data(path)), None)
        if copied:
            yield Leftover(Reason.COPIED, count_english(copied), display_path(path), 0, copied)


class _Texts:
    def __init__(self, texts: Iterable[str]) -> None:
        escaped = list(map(escape, set(texts)))
        self._whole = {words_of(text, keeps_case=True) for text in escaped}
        self._wording = Wording(escaped)

    def has(self, text: str) -> bool:
        return words_of(escape(text), keeps_case=True) in self._whole

    def likeness(self, text: str) -> float:
        is_telling = len(words_of(text)) >= TELLING_LENGTH
        return self._wording.share_of(escape(text)) if is_telling else 0


class _Origins:
    def __init__(self, text: SiteText, memory: TranslationMemory, site_name: str) -> None:
        counted: list[str] = []
        translated: list[str] = []
        names: list[str] = []
        for page, segments in text.segments.items():
            published = memory.published(segments)
            for segment in segments:
                shown = _forms(segment, published.get(segment, segment.text))
                counted += (english for form in shown for english in english_in(form))
                names += (slot.text for slot in segment.slots)
                if segment in published:
                    translated += _forms(segment, segment.text)
            names += (heading.title for heading in text.pages[page].headings.values())
        private = text.opted_out_text()
        self._site_name = site_name
        self._private = Wording([private], keeps_case=True)
        self._names = _Texts([site_name, *names])
        self._translated = _Texts(translated)
        self._known = {_Texts([*counted, private]): None, self._translated: Reason.COPIED}

    def reason_for(self, english: str) -> Reason | None:
        """Give None for text that is counted among the sources."""
        english = english.removesuffix(f" - {self._site_name}")  # as in a page's <title>
        if english == self._site_name:
            return Reason.NAMES
        for texts, reason in self._known.items():
            if texts.has(english):
                return reason
        words = words_of(escape(english), keeps_case=True)
        if self._private.has(words) or not english_in(english):
            return None
        if self._names.has(english):
            return Reason.NAMES
        closest = max(self._known, key=lambda texts: texts.likeness(english))
        return self._known[closest] if closest.likeness(english) >= _ALIKE else Reason.ADDED

    def is_copied(self, english: str) -> bool:
        """A single word may as well be a key or a name."""
        return " " in english.strip() and self._translated.has(english)


def _forms(segment: Segment, tagged: str) -> set[str]:
    """A built page is read without its code, and a title or a summary has it as plain text."""
    return {segment.readable(tagged), rewrite(tagged, str, lambda _: "")}
