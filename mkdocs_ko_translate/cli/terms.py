"""The arguments of the commands that work on the glossary."""

from __future__ import annotations

import sys
from typing import Any

import click

from mkdocs_ko_translate.cli.group import cli, config_option, exit_with, note
from mkdocs_ko_translate.cli.translation import read_responses, write_requests
from mkdocs_ko_translate.hosts.choice import SiteChoice


@cli.group()
@config_option
def glossary(config_file: SiteChoice) -> None:
    """Work on the glossary.

    Example: ko-translate glossary suggest
    """


@glossary.command()
@config_option
@click.option(
    "--adopt",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Add the proposals to FILE and put it in use. [default: the site's, or glossary.yml]",
)
@click.option("--limit", type=click.IntRange(1), help="The most terms of each kind.")
@click.option("--no-model", is_flag=True, help="Send nothing: use the catalog and the vocabulary.")
@write_requests
@read_responses
def suggest(config_file: SiteChoice, **options: Any) -> None:
    """Propose names to keep and terms with their Korean, and say what adopting them would redo.

    Example: ko-translate glossary suggest --adopt
    """
    from mkdocs_ko_translate.commands.suggest import SuggestOptions, suggest
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file, needs_plugin=False) as workspace:
        exit_with(suggest(workspace, SuggestOptions(**options), _print_file, note))


def _print_file(text: str) -> None:
    """What is redirected to a file must be UTF-8, whatever the terminal's encoding."""
    click.echo(text if sys.stdout.isatty() else text.encode())
