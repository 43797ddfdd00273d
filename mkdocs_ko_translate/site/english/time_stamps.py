"""The time stamps that macros and hooks write into a page.

Each becomes a slot, spelled as its macro. The sentence around it then stays the same from build to
build: it is paid for once, and has one entry in the catalog.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache

from mkdocs_ko_translate.markup.switches import Span
from mkdocs_ko_translate.site.english.pages import EnglishPage

_MACRO = re.compile(r"\{\{.*?\}\}|\{%.*?%\}")
_READS_CLOCK = re.compile(r"\{\{.*?(?:\b(?:utc)?now\b|\btoday\b|\bgit\.|time_?stamp|build_|uuid)")
_YEAR_ONLY = re.compile(r"\.year\W*$|\.(?:tag|short_tag|author\w*|message)\b")
_TIME = r"(?:,? |T| at )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?:Z|[-+]\d\d:?\d\d| UTC)?"
_MOST_MACROS = 4  # in one line, which keeps the search for their values short
_LONGEST = 60


def time_stamps(page: EnglishPage) -> dict[Span, str]:
    """Give the place of each time stamp in the HTML, and how to spell it."""
    if not page.is_rewritten:
        return {}
    values = dict(_from_macros(page))
    for found in _this_moment(date.today()).finditer(page.markdown):
        if found[0] not in page.source and not any(found[0] in value for value in values):
            values[found[0]] = "{{ now() }}"
    if not values:
        return {}
    # The Korean build writes a later time, so any digits will do.
    shapes = [re.sub(r"\d+", r"\\d+", re.escape(html.escape(value))) for value in values]
    pattern = re.compile("|".join(["<[^<>]*>", *(rf"(?<!\w)({shape})(?!\w)" for shape in shapes)]))
    spellings = list(values.values())
    stamps = {}
    for found in pattern.finditer(page.html):
        is_time_of_day = ":" in found[0] and found[0] not in page.source
        if found.lastindex and (found[0] in values or is_time_of_day):
            stamps[found.span()] = values.get(found[0], spellings[found.lastindex - 1])
    return stamps


def _from_macros(page: EnglishPage) -> Iterator[tuple[str, str]]:
    """Give the value of each macro that reads the clock or the last commit, and the macro."""
    for line in page.source.splitlines():
        macros, texts = _MACRO.findall(line), _MACRO.split(line)
        wanted = [bool(_READS_CLOCK.match(m)) and not _YEAR_ONLY.search(m) for m in macros]
        if not any(wanted) or not "".join(texts).strip() or len(macros) > _MOST_MACROS:
            continue
        pattern = "^" + f"(.{{0,{_LONGEST}}}?)".join(map(re.escape, texts)) + "$"
        found = re.search(pattern, page.markdown, re.MULTILINE)
        if not found:
            continue
        for macro, value, is_wanted in zip(macros, found.groups(), wanted, strict=True):
            if is_wanted and value != macro and len(value) > 4 and re.search(r"\d", value):
                yield value, macro


@cache
def _this_moment(today: date) -> re.Pattern[str]:
    """Match a time of day on a date that it may be now, in any time zone."""
    days = [today + timedelta(days) for days in (-1, 0, 1)]
    forms = [
        form
        for day in days
        for form in (
            f"{day:%Y}[-/.]{day:%m}[-/.]{day:%d}",
            f"{day:%b}[a-z]* 0?{day.day},? {day.year}",
            f"0?{day.day} {day:%b}[a-z]* {day.year}",
        )
    ]
    return re.compile(f"(?:{'|'.join(forms)}){_TIME}")
