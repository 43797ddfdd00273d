"""`ko-translate status`: count what is translated, and estimate the cost of the rest."""

from __future__ import annotations

from mkdocs_ko_translate.commands.check import Report
from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.report.coverage import status_json, status_table
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.site.audit.acceptance import change_since_accepted
from mkdocs_ko_translate.site.audit.left_in_english import left_in_english
from mkdocs_ko_translate.translation.runner import estimate


def status(workspace: Workspace, form: str, every_page: bool) -> Report:
    memory, findings, site = workspace.memory, workspace.findings(), workspace.text.site
    cost = estimate(memory, memory.jobs(workspace.segments()))
    coverage = workspace.coverage()
    coverage.left_in_english = list(left_in_english(workspace.text, memory, workspace.text.pages))
    coverage.manual_pages = {
        name: bool(change_since_accepted(page, memory.settings.catalog_dir))
        for name, page in site.pages.items()
        if page.written
    }
    problems = [f"{f.place}: {f.message}" for f in (*findings.of_catalog(), *findings.of_orphans())]
    notes = list(filter(None, [*problems, memory.cache.problem]))
    if form == "json":
        return Report(status_json(coverage, cost), notes)
    table = status_table(coverage, cost, every_page=every_page)
    return Report(with_config(table, workspace.host.config_path), notes)
