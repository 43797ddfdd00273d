"""`ko-translate check`: judge what is stored or written. No model, and no network."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from mkdocs_ko_translate.checks.policy import Fault, Policy
from mkdocs_ko_translate.commands.pairs import read_pairs
from mkdocs_ko_translate.commands.workspace import Site, Workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.report.coverage import Coverage
from mkdocs_ko_translate.report.finding import Finding, as_github, as_json, as_terminal, finding_for
from mkdocs_ko_translate.report.page import as_html
from mkdocs_ko_translate.site.findings import check_written
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.site.project import shown
from mkdocs_ko_translate.translation.memory import LookupResult


def check_site(workspace: Workspace) -> tuple[list[Finding], Coverage]:
    findings = workspace.findings()
    found = list(findings.of_catalog())
    for segment in workspace.segments():
        result = workspace.memory.lookup(segment)
        found += findings.of_segment(segment, _faults(result, bool(workspace.memory.catalog)))
    coverage = workspace.coverage()
    get_renderer = cache(workspace.renderer)  # it tries out each extension; most sites need none
    policy = workspace.project.settings.policy
    for page in workspace.text.site.pages.values():
        if page.written and page.path:
            renderer = get_renderer()
            workspace.focus(page.name)
            english, korean = (
                renderer.document(read_page(p)[0], page.name) for p in (page.path, page.written)
            )
            found += check_written(english, korean, page.written, policy, coverage)
    return list(dict.fromkeys(found)), coverage


def check_folders(source: Path, target: Path, site: Site | None) -> tuple[list[Finding], Coverage]:
    policy = site.project.settings.policy if site else Policy()
    found: list[Finding] = []
    coverage = Coverage()
    for pair in read_pairs(source, target, site):
        if pair.korean:
            found += check_written(pair.english, pair.korean, pair.target, policy, coverage)
        else:
            fault = Fault("unmatched", f"there is no {shown(pair.target)}", "warning")
            found.append(finding_for(fault, None, "", shown(pair.source), 1))
    if not coverage.pages:
        raise InputError(f"No page in {target} has the name of a page in {source}.")
    return found, coverage


def format_report(form: str, findings: list[Finding], coverage: Coverage) -> str:
    if form == "html":
        return as_html(findings, coverage)
    return {"terminal": as_terminal, "json": as_json, "github": as_github}[form](findings)


def _faults(result: LookupResult, has_catalog: bool) -> Iterator[Fault]:
    yield from result.faults
    if result.state == "exempt" or result.is_from_catalog or (result.faults and not result.korean):
        return
    if has_catalog and (
        result.job or result.korean
    ):  # the cache is not committed, so it does not count
        yield Fault("missing", "the catalog has no Korean for this English")
    elif result.job:
        yield Fault("missing", "this has not been translated yet", "warning")
