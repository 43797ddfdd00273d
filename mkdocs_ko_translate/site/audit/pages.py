"""Judge the stored Korean of a site's pages, and count it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from mkdocs_ko_translate.checks.fault import Fault, Severity, errors_in
from mkdocs_ko_translate.checks.rules import GLOSSARY_CHECKS
from mkdocs_ko_translate.report.coverage import Coverage, Listed
from mkdocs_ko_translate.report.finding import Finding
from mkdocs_ko_translate.site.audit.findings import Findings
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.storage.catalog import file_for
from mkdocs_ko_translate.translation.lookup import LookupResult, State
from mkdocs_ko_translate.translation.memory import TranslationMemory


def check_pages(
    text: SiteText,
    memory: TranslationMemory,
    findings: Findings,
    pages: Sequence[str],
    *,
    counts_cache: bool = False,
) -> tuple[list[Finding], Coverage]:
    """The cache is not committed, so beside a catalog it does not count, unless `counts_cache`."""
    policy = memory.settings.policy
    needs_entry = bool(memory.catalog) and not counts_cache
    found = [*findings.of_catalog(), *findings.of_contexts()]
    if "" not in pages:
        files = {display_path(memory.catalog.folder / file_for(page)) for page in pages}
        found = [finding for finding in found if finding.file in files]
    coverage = Coverage(terms={term: Counter() for term in policy.index.terms})
    for segment in (segment for page in pages for segment in text.segments[page]):
        result = memory.lookup(segment)
        lack = _lack(result, needs_entry, memory.settings.missing)
        faults = [*result.faults, lack] if lack else result.faults
        found += findings.of_segment(segment, (f for f in faults if f.severity != "off"))
        state: State = "missing" if lack else result.state
        if errors_in(result.faults):
            state = "failed"
        coverage.add(segment, state, policy)
        for reason in term_exceptions(result):
            texts = segment.readable(segment.text), segment.readable(result.korean or "")
            coverage.exceptions.append(Listed(*findings.place(segment, result), reason, *texts))
    found += (*findings.of_manual_pages(manual_pages_among(text, pages)), *findings.of_orphans())
    coverage.exceptions = list(dict.fromkeys(coverage.exceptions))
    return list(dict.fromkeys(found)), coverage


def manual_pages_among(text: SiteText, names: Sequence[str]) -> list[EnglishPage]:
    return [page for page in map(text.site.pages.get, names) if page and page.manual_page]


def is_settled(result: LookupResult) -> bool:
    return result.state == "exempt" or result.is_from_catalog


def term_exceptions(result: LookupResult) -> Iterator[str]:
    """Say which glossary terms do not bind this Korean, and why."""
    for key, reason in result.cleared.items():
        rule, _, term = key.partition(":")
        if rule in GLOSSARY_CHECKS:
            yield f"'{term}' is waived: {reason}"


def _lack(result: LookupResult, needs_entry: bool, severity: Severity) -> Fault | None:
    if is_settled(result) or (result.faults and not result.korean):
        return None
    if needs_entry and (result.job or result.korean):
        return Fault("missing", "the catalog has no Korean for this English", severity)
    if result.job and not result.korean:
        mild: Severity = "off" if severity == "off" else "warning"
        return Fault("missing", "this has not been translated yet", mild)
    return None
