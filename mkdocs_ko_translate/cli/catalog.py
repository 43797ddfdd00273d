"""The arguments of the commands that take people's Korean in."""

from __future__ import annotations

from pathlib import Path

import click

from mkdocs_ko_translate.cli.group import (
    FOLDER,
    cli,
    config_option,
    exit_with,
)


@cli.command("import")
@config_option
@click.option("--source", type=FOLDER, required=True, help="The English that was translated.")
@click.option("--target", type=FOLDER, required=True, help="The folder of its translations.")
def import_(config_file: Path | None, source: Path, target: Path) -> None:
    """Adopt an existing translation as reviewed entries, and list what does not line up.

    Example: ko-translate import --source docs --target old/ko
    """
    from mkdocs_ko_translate.commands.adopt import adopt
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        exit_with(adopt(workspace, source, target, click.echo))
