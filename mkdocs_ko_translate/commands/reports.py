"""Findings in the form that a command was asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mkdocs_ko_translate.report.coverage import Coverage
from mkdocs_ko_translate.report.finding import Finding
from mkdocs_ko_translate.report.formats import format_report
from mkdocs_ko_translate.review.data import review_data
from mkdocs_ko_translate.review.page import review_page
from mkdocs_ko_translate.review.rows import ReviewedSite

# The forms that are the review page, and the view that it opens with.
_FIRST_VIEWS = {"html": "findings", "review": "texts"}


class Report(NamedTuple):
    """What a command found, and the same written out."""

    findings: Sequence[Finding]
    text: str


def report_of(
    form: str, findings: Sequence[Finding], coverage: Coverage, site: ReviewedSite | None
) -> Report:
    """`site` is None where two folders were compared."""
    if form not in _FIRST_VIEWS:
        return Report(findings, format_report(form, findings, coverage))
    return Report(findings, review_page(review_data(findings, coverage, site), _FIRST_VIEWS[form]))
