"""The arguments of the commands that take people's Korean in."""

from __future__ import annotations

from pathlib import Path

import click

from mkdocs_ko_translate.cli.group import FOLDER, cli, config_option, exit_with
from mkdocs_ko_translate.hosts.choice import SiteChoice


@cli.command("import")
@config_option
@click.option("--source", type=FOLDER, required=True, help="The English that was translated.")
@click.option("--target", type=FOLDER, required=True, help="The folder of its translations.")
@click.option(
    "--as-machine",
    is_flag=True,
    help="Store it as a machine's unreviewed Korean, which `translate` redoes if it breaks a rule.",
)
def import_(config_file: SiteChoice, source: Path, target: Path, as_machine: bool) -> None:
    """Adopt an existing translation as reviewed entries, and list what does not line up.

    Example: ko-translate import --source docs --target old/ko
    """
    from mkdocs_ko_translate.commands.adopt import adopt
    from mkdocs_ko_translate.commands.workspace import open_host

    with open_host(config_file) as host:
        exit_with(adopt(host, source, target, click.echo, as_machine=as_machine))
