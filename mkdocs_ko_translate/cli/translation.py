"""The arguments of the commands that ask a model about the pages."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from mkdocs_ko_translate.cli.group import (
    FILE,
    NEW_FILE,
    cli,
    config_option,
    exit_with,
)


@cli.command()
@click.argument("pages", nargs=-1)
@config_option
@click.option("--refresh", is_flag=True, help="Redo the entries that no person has touched.")
@click.option("--retry-failed", is_flag=True, help="Ask again for segments that kept failing.")
@click.option("--prune", is_flag=True, help="Drop entries whose English is gone, corrections too.")
@click.option("--write-requests", type=NEW_FILE, help="Send nothing: write an OpenAI Batch file.")
@click.option("--read-responses", type=FILE, help="Send nothing: take the replies in this file.")
def translate(config_file: Path | None, **options: Any) -> None:
    """Translate what is missing, and write the catalog. PAGES limits it to some pages or folders.

    Example: ko-translate translate docs/guide --refresh
    """
    from mkdocs_ko_translate.commands.translate import TranslateOptions, translate
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        exit_with(translate(workspace, TranslateOptions(**options), click.echo))
