"""The arguments of the commands that ask a model about the pages."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from mkdocs_ko_translate.cli.group import FILE, NEW_FILE, cli, config_option, exit_with, note
from mkdocs_ko_translate.cli.reports import format_option, give, output_option
from mkdocs_ko_translate.hosts.choice import SiteChoice

write_requests = click.option(
    "--write-requests", type=NEW_FILE, help="Send nothing: write an OpenAI Batch file."
)
read_responses = click.option(
    "--read-responses", type=FILE, help="Send nothing: take the replies in this file."
)


@cli.command()
@click.argument("pages", nargs=-1)
@config_option
@click.option("--refresh", is_flag=True, help="Redo the entries that no person has touched.")
@click.option("--retry-failed", is_flag=True, help="Ask again for segments that kept failing.")
@click.option("--revise", is_flag=True, help="Have people's entries that break a rule revised.")
@click.option("--prune", is_flag=True, help="Drop entries whose English is gone, corrections too.")
@write_requests
@read_responses
def translate(config_file: SiteChoice, **options: Any) -> None:
    """Translate what is missing, and write the catalog. PAGES limits it to some pages or folders.

    Example: ko-translate translate docs/guide --refresh
    """
    from mkdocs_ko_translate.commands.translate import TranslateOptions, translate
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        exit_with(translate(workspace, TranslateOptions(**options), click.echo))


@cli.command()
@click.argument("pages", nargs=-1)
@config_option
@click.option("--fix", is_flag=True, help="Use the proposed Korean for the machine's entries.")
@click.option("--since", metavar="REF", help="Read only the entries changed since this git ref.")
@click.option("--model", help="Another model of the same provider. [default: `proofread_model`]")
@format_option
@output_option
@write_requests
@read_responses
def proofread(config_file: SiteChoice, form: str, output: Path | None, **options: Any) -> None:
    """Have a model report errors of meaning, in English. PAGES limits it to some pages or folders.

    Example: ko-translate proofread --since origin/main --format github
    """
    from mkdocs_ko_translate.commands.check import Report, format_report
    from mkdocs_ko_translate.commands.proofread import ProofreadOptions, proofread
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        if output:
            workspace.host.refuse_if_published(output)
        findings, is_done = proofread(workspace, ProofreadOptions(**options), note)
        report = format_report(form, findings, workspace.coverage())
    give(Report(report, [], is_done and not findings), output, is_html=form == "html")
