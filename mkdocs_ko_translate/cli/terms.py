"""The arguments of the commands that work on the glossary."""

from __future__ import annotations

from pathlib import Path

import click

from mkdocs_ko_translate.cli.group import (
    cli,
    config_option,
)


@cli.group()
@config_option
def glossary(config_file: Path | None) -> None:
    """Work on the glossary.

    Example: ko-translate glossary suggest
    """


@glossary.command()
@config_option
@click.option("--limit", type=click.IntRange(1), default=25, help="The most terms of each kind.")
@click.pass_context
def suggest(context: click.Context, config_file: Path | None, limit: int) -> None:
    """Print likely terms that the glossary lacks, ready to paste.

    Example: ko-translate glossary suggest --limit 50
    """
    from mkdocs_ko_translate.commands.workspace import open_workspace
    from mkdocs_ko_translate.translation.suggestions import suggest

    assert context.parent
    with open_workspace(
        config_file or context.parent.params["config_file"], needs_plugin=False
    ) as workspace:
        click.echo(suggest(workspace.segments(), workspace.project.settings.policy, limit))
