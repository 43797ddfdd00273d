"""The arguments of the commands that report on a site."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mkdocs_ko_translate.cli.group import (
    FOLDER,
    NEW_FILE,
    cli,
    config_option,
    exit_with,
    note,
)
from mkdocs_ko_translate.hosts.choice import SiteChoice

if TYPE_CHECKING:
    from mkdocs_ko_translate.commands.check import Report

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "json", "github", "html"]),
    default="terminal",
)
output_option = click.option("-o", "--output", type=NEW_FILE, help="Write the report to this file.")


@cli.command()
@config_option
@click.option("--format", "form", type=click.Choice(["terminal", "json"]), default="terminal")
@click.option(
    "--pages", "every_page", is_flag=True, help="Give each page a row on a large site too."
)
def status(config_file: SiteChoice, form: str, every_page: bool) -> None:
    """Count each page's segments, and estimate the cost to finish. Nothing is sent.

    Example: ko-translate status --format json
    """
    from mkdocs_ko_translate.commands.status import status
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        give(status(workspace, form, every_page))


@cli.command()
@config_option
@click.argument("pages", nargs=-1)
@click.option("--source", type=FOLDER, help="Check a folder of English Markdown against --target.")
@click.option("--target", type=FOLDER, help="The folder of its translations.")
@format_option
@output_option
@click.option("--list-english", is_flag=True, help="Also list what is left in English on purpose.")
def check(
    config_file: SiteChoice, source: Path | None, target: Path | None, **options: Any
) -> None:
    """Check every translation against the policy, with no model and no network.

    PAGES limits it to some pages or folders. A page's catalog file or manual translation will do.

    Example: ko-translate check --format html -o report.html
    """
    from mkdocs_ko_translate.commands.check import CheckOptions, check
    from mkdocs_ko_translate.commands.workspace import open_host

    form, output = options["form"], options["output"]
    if bool(source) != bool(target):
        raise click.UsageError("--source and --target go together.")
    if source and target:
        from mkdocs_ko_translate.commands.check import check_folders

        if options["pages"] or options["list_english"]:
            raise click.UsageError("PAGES and --list-english are for a site, not for --source.")
        report = check_folders(config_file, source, target, form, output)
    else:
        with open_host(config_file) as host:
            report = check(host, CheckOptions(**options, host=config_file.host))
    give(report, output, is_html=form == "html")


@cli.command()
@config_option
@click.argument("pages", nargs=-1)
def accept(config_file: SiteChoice, pages: tuple[str, ...]) -> None:
    """Say that manual pages (page.ko.md) match their English again: PAGES, or else all of them.

    Example: ko-translate accept docs/guide.ko.md
    """
    from mkdocs_ko_translate.commands.accept import accept_pages
    from mkdocs_ko_translate.commands.workspace import open_host

    with open_host(config_file) as host:
        click.echo("\n".join(accept_pages(host, pages)))


def give(report: Report, output: Path | None = None, *, is_html: bool = False) -> None:
    if output:
        output.write_text(report.text + "\n", encoding="utf-8")
    else:
        click.echo(report.text.encode() if is_html else report.text)
    for line in report.notes:
        note(line)
    exit_with(report.is_fine)
