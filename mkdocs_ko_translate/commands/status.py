"""`ko-translate status`: count what is translated, and estimate the cost of the rest."""

from __future__ import annotations

import click

from mkdocs_ko_translate.commands.console import note, site_options
from mkdocs_ko_translate.commands.ways import missing_segments, ways_table
from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.host import has_plugin
from mkdocs_ko_translate.report.coverage import status_json, status_table
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.site.audit.acceptance import change_since_accepted
from mkdocs_ko_translate.site.audit.left_in_english import EnglishFinder
from mkdocs_ko_translate.translation.pipeline import estimate


@click.command()
@site_options
@click.option("--format", "form", type=click.Choice(["terminal", "json"]), default="terminal")
@click.option(
    "--pages", "every_page", is_flag=True, help="Give each page a row on a large site too."
)
def status(choice: SiteChoice, form: str, every_page: bool) -> None:
    """Count the segments and the English, and estimate the cost to finish. Nothing is sent.

    Example: ko-translate status --format json
    """
    with open_workspace(choice, needs_plugin=False) as workspace:
        memory, findings, site = workspace.memory, workspace.findings(), workspace.text.site
        host = workspace.host
        cost = estimate(memory, memory.jobs(workspace.segments()))
        coverage = workspace.coverage()
        finder = EnglishFinder(workspace.text, memory, findings, locates=False)
        coverage.english = finder.in_site(host.project, host.docs_dir)
        coverage.manual_pages = {
            name: bool(change_since_accepted(page, memory.settings.catalog_dir))
            for name, page in site.pages.items()
            if page.manual_page
        }
        if form == "json":
            click.echo(status_json(coverage, cost))
        else:
            table = status_table(coverage, cost, every_page=every_page)
            if not has_plugin(host.config_path):
                prices = ways_table(workspace, missing_segments(workspace), None)
                table += f"\n\n{prices}\n\nTo add the plugin, run `ko-translate init`."
            click.echo(with_config(table, host.config_path))
        for finding in (*findings.of_catalog(), *findings.of_orphans()):
            note(f"{finding.place}: {finding.message}")
        if memory.cache.problem:
            note(memory.cache.problem)
