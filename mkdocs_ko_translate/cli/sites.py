"""The arguments of the commands that write a site."""

from __future__ import annotations

from pathlib import Path

import click

from mkdocs_ko_translate.cli.group import cli, config_option, exit_with
from mkdocs_ko_translate.hosts.choice import SiteChoice


@cli.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@config_option
def export(folder: Path, config_file: SiteChoice) -> None:
    """Write a Korean project that builds without this plugin, in MkDocs or Zensical.

    Example: ko-translate export ../docs-ko
    """
    from mkdocs_ko_translate.commands.export import export
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        exit_with(export(workspace, folder, click.echo))
