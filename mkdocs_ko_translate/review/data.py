"""All that the review page's script is told about a site."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mkdocs_ko_translate.checks.rules import GLOSSARY_CHECKS
from mkdocs_ko_translate.korean.particles import particle_forms, particle_pattern
from mkdocs_ko_translate.korean.sounds import sound_of_hangul
from mkdocs_ko_translate.report.coverage import SITE_ROW, Coverage, Listed
from mkdocs_ko_translate.report.finding import Finding
from mkdocs_ko_translate.report.remedies import WAIVABLE
from mkdocs_ko_translate.review.masking import Mask
from mkdocs_ko_translate.review.rows import ReviewedSite, Row, row_of
from mkdocs_ko_translate.segment import Segment

_WITHHELD = "the details would quote opted-out text: `ko-translate check` prints them"
_FINALS = 28  # Hangul's syllables go through their final consonants in turn


def review_data(
    findings: Sequence[Finding], coverage: Coverage, site: ReviewedSite | None
) -> dict[str, Any]:
    """Without a site there is nothing to correct, and so there are only counts and findings."""
    texts = _Texts(findings, coverage, site)
    rows = {page: texts.rows_on(site, page) for page in site.text.segments} if site else {}
    pages = {"" if name == SITE_ROW else name: counts for name, counts in coverage.pages.items()}
    return {
        "site": site.name if site else "",
        "madeAt": round(time.time() * 1000),
        "pages": [
            {"name": name, "counts": counts, "rows": rows.get(name, [])}
            for name, counts in pages.items()
        ],
        "findings": [texts.describe(number) for number in range(len(findings))],
        "terms": [
            {"english": term.english, "korean": term.korean, "uses": uses.total()}
            for term, uses in coverage.terms.items()
        ],
        "exceptions": list(map(texts.describe_listed, coverage.exceptions)),
        "leftInEnglish": list(map(texts.describe_listed, coverage.left_in_english)),
        "waivable": WAIVABLE,
        "particles": {
            "pattern": particle_pattern(),
            "forms": particle_forms(),
            "sounds": [sound_of_hangul(chr(ord("가") + final)) for final in range(_FINALS)],
        },
    }


class _Texts:
    """Matches findings with the texts that they are about, and keeps private text out of both."""

    def __init__(
        self, findings: Sequence[Finding], coverage: Coverage, site: ReviewedSite | None
    ) -> None:
        self._findings, self._states, self._site = list(findings), coverage.segments, site
        self._hides = not site or site.hides_private_text
        self._in_rows: set[int] = set()
        self._numbers: dict[str | None, dict[str, list[int]]] = defaultdict(dict)
        """Of the findings, by page and English."""
        for number, finding in enumerate(findings):
            self._numbers[finding.page].setdefault(finding.english, []).append(number)
        self._masks: dict[Segment, Mask] = {}
        self._masks_by_english: dict[str, list[Mask]] = {}
        for segment in self._states if self._hides else ():
            masks = self._masks_by_english.setdefault(segment.readable(segment.text), [])
            if mask := Mask(segment, site.text if site else None):
                self._masks[segment] = mask
                masks.append(mask)

    def rows_on(self, site: ReviewedSite, page: str) -> list[Row]:
        names, rows = site.names_on(page), []
        for segment in site.text.segments[page]:
            state = self._states.get(segment, "exempt")
            if state == "exempt":
                continue
            row = row_of(site, segment, self._masks.get(segment))
            row |= names[segment] | {"state": state}
            if numbers := self._findings_about(site, segment):
                row["findings"] = numbers
                self._in_rows.update(numbers)
            if row.get("isWithheld"):
                for number in numbers:
                    self._findings[number] = _withheld(self._findings[number])
            rows.append(row)
        return rows

    def describe(self, number: int) -> dict[str, Any]:
        """Call it once the rows are made. A finding that a row has repeats none of its text."""
        finding = self._findings[number]
        if self._may_quote_private_text(finding):
            finding = _withheld(finding)
        texts = {"message": finding.message, "effect": finding.effect, "fix": finding.fix}
        if finding.rule in GLOSSARY_CHECKS:
            texts["term"] = finding.subject
        if number not in self._in_rows:
            texts |= {"english": finding.english, "korean": finding.korean}
        return {
            # A finding about a whole file, such as a broken catalog, goes under that file's name.
            "page": finding.file if finding.page is None else finding.page,
            "place": finding.place,
            "rule": finding.rule,
            "severity": finding.severity,
            **self._masked(texts, finding.english),
        }

    def describe_listed(self, item: Listed) -> dict[str, str]:
        texts = {"reason": item.reason, "english": item.english, "korean": item.korean}
        texts = self._masked(texts, item.english)
        site, is_masked = self._site, texts["english"] != item.english
        if site and is_masked and not site.memory.gate.allows(texts["korean"], texts["english"]):
            texts["korean"] = ""
        return {"place": item.place, **texts}

    def _findings_about(self, site: ReviewedSite, segment: Segment) -> list[int]:
        on_page = self._numbers.get(segment.page)
        numbers = on_page and on_page.get(segment.readable(segment.text))
        if not numbers:
            return []
        place = site.findings.place(segment, site.memory.lookup(segment))
        return [n for n in numbers if (self._findings[n].file, self._findings[n].line) == place]

    def _may_quote_private_text(self, finding: Finding) -> bool:
        """Its English may be a stretch of source, or from an opted-out page with a translation."""
        if not (self._site and self._hides and finding.english):
            return False
        page = self._site.text.site.pages.get(finding.page or "")
        if page and page.is_excluded:
            return True
        is_segment = finding.english in self._masks_by_english
        return not (is_segment or self._site.memory.gate.allows(finding.english))

    def _masked(self, texts: dict[str, str], english: str) -> dict[str, str]:
        for mask in self._masks_by_english.get(english, ()):
            texts = {name: mask.hide_quotes(text) for name, text in texts.items()}
        return texts


def _withheld(finding: Finding) -> Finding:
    return replace(finding, message=_WITHHELD, english="", korean="", subject="", fix="")
