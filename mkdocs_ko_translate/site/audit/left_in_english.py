"""List the text that stays in English on purpose, so that none stays so by mistake."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mkdocs_ko_translate.checks.source import LEFT_ON_PURPOSE
from mkdocs_ko_translate.report.coverage import Listed
from mkdocs_ko_translate.site.audit.findings import Findings
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.translation.memory import TranslationMemory

OPTED_OUT_PAGE = "a page that is opted out"
OPTED_OUT_TEXT = "opted out"
SAME_AS_ENGLISH = "its Korean is the same as its English"


def left_in_english(
    text: SiteText,
    memory: TranslationMemory,
    pages: Iterable[str],
    findings: Findings | None = None,
) -> Iterator[Listed]:
    """Only with `findings` do they get their lines. Opted-out words stay out of reports too."""
    for name in pages:
        page = text.site.pages.get(name)
        file = display_path(page.path) if page and page.path and page.source else name
        if page and not page.manual_page:
            if page.is_excluded:
                yield Listed(file, 0, OPTED_OUT_PAGE)
            else:
                yield from (Listed(file, 0, OPTED_OUT_TEXT) for _ in text.withheld_text(name))
        for segment in text.segments[name]:
            result = memory.lookup(segment)
            if result.korean == segment.text and result.state != "exempt":
                place = findings.place(segment, result) if findings else (file, 0)
                yield Listed(*place, SAME_AS_ENGLISH, segment.readable(segment.text))
            if result.state != "exempt" or result.korean:
                continue
            exemption = memory.settings.policy.read(segment).exemption
            if exemption in LEFT_ON_PURPOSE:
                place = findings.place_of_english(segment) if findings else (file, 0)
                yield Listed(*place, LEFT_ON_PURPOSE[exemption], segment.readable(segment.text))
