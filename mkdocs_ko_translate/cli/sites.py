"""The arguments of the commands that write a site."""

from __future__ import annotations

from pathlib import Path

import click

from mkdocs_ko_translate.cli.group import cli, config_option, exit_with
from mkdocs_ko_translate.hosts.choice import SiteChoice


@cli.command()
@config_option
@click.option("-s", "--strict", is_flag=True, help="Fail on any warning, as for missing Korean.")
def build(config_file: SiteChoice, strict: bool) -> None:
    """Build the site in English and Korean, with Zensical or MkDocs.

    Example: ko-translate build --strict
    """
    path, host = config_file.resolve()
    if host == "zensical":
        from mkdocs_ko_translate.hosts.zensical.build import build
    else:
        from mkdocs_ko_translate.hosts.mkdocs.launch import build
    exit_with(build(path, strict=strict))


@cli.command()
@config_option
@click.option("-a", "--dev-addr", metavar="HOST:PORT", help="Where to serve. [default: dev_addr]")
def serve(config_file: SiteChoice, dev_addr: str | None) -> None:
    """Preview both languages as you write, and correct the Korean in the browser.

    Example: ko-translate serve -a 127.0.0.1:8001
    """
    path, host = config_file.resolve()
    if host == "zensical":
        from mkdocs_ko_translate.hosts.zensical.serve import serve
    else:
        from mkdocs_ko_translate.hosts.mkdocs.launch import serve
    serve(path, dev_addr)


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
