"""The arguments of the commands that report on a site."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

import click

from mkdocs_ko_translate.cli.group import (
    FOLDER,
    NEW_FILE,
    cli,
    config_option,
    exit_with,
    note,
)


@cli.command()
@config_option
@click.option("--format", "form", type=click.Choice(["terminal", "json"]), default="terminal")
def status(config_file: Path | None, form: str) -> None:
    """Count each page's segments, and estimate the cost to finish. Nothing is sent.

    Example: ko-translate status --format json
    """
    from mkdocs_ko_translate.commands.workspace import open_workspace
    from mkdocs_ko_translate.report.coverage import status_json, status_table
    from mkdocs_ko_translate.translation.runner import estimate

    with open_workspace(config_file) as workspace:
        memory = workspace.memory
        cost = estimate(memory, memory.jobs(workspace.segments()))
        click.echo((status_json if form == "json" else status_table)(workspace.coverage(), cost))
        problems = [f"{f.place}: {f.message}" for f in workspace.findings().of_catalog()]
        for problem in filter(None, [*problems, memory.cache.problem]):
            note(problem)


@cli.command()
@config_option
@click.option("--source", type=FOLDER, help="Check a folder of English Markdown against --target.")
@click.option("--target", type=FOLDER, help="The folder of its translations.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "json", "github", "html"]),
    default="terminal",
)
@click.option("-o", "--output", type=NEW_FILE, help="Write the report to this file.")
def check(
    config_file: Path | None,
    source: Path | None,
    target: Path | None,
    form: str,
    output: Path | None,
) -> None:
    """Check every translation against the policy, with no model and no network.

    Example: ko-translate check --format html -o report.html
    """
    from mkdocs_ko_translate.commands import check, workspace

    if bool(source) != bool(target):
        raise click.UsageError("--source and --target go together.")
    with ExitStack() as stack:
        site: workspace.Site | None = None
        if source and target:
            if workspace.find_config(config_file):
                site = stack.enter_context(workspace.open_site(config_file, needs_plugin=False))
            findings, coverage = check.check_folders(source, target, site)
        else:
            site = stack.enter_context(workspace.open_workspace(config_file))
            findings, coverage = check.check_site(site)
        report = check.format_report(form, findings, coverage)
        if output and site:
            site.refuse_if_published(output)
    if output:
        output.write_text(report + "\n", encoding="utf-8")
    else:
        click.echo(report.encode() if form == "html" else report)
    exit_with(all(finding.severity != "error" for finding in findings))
