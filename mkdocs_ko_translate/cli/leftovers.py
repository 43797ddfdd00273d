"""`ko-translate leftovers`: the English that is still to be seen on the built Korean site."""

from __future__ import annotations

import click

from mkdocs_ko_translate.cli.group import cli, config_option
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import SiteChoice


@cli.command()
@config_option
def leftovers(config_file: SiteChoice) -> None:
    """List the English on the built Korean site, from the theme and other plugins too.

    Example: mkdocs build && ko-translate leftovers
    """
    from mkdocs_ko_translate.commands.workspace import open_host
    from mkdocs_ko_translate.report.progress import counted
    from mkdocs_ko_translate.site.audit.leftovers import english_left_in_site
    from mkdocs_ko_translate.site.project import shown

    with open_host(config_file) as host:
        folder = host.site_dir / host.project.prefix
    if not any(folder.rglob("*.html")):
        raise InputError(f"{shown(folder)} has no pages. Build the site first.")
    found = english_left_in_site(folder)
    for text, (first, *others) in sorted(found.items(), key=lambda item: -len(item[1])):
        more = f" and {counted(len(others), 'more page')}" if others else ""
        click.echo(f"{text}\n    {shown(folder / first)}{more}")
    click.echo(f"{counted(len(found), 'text')} in English")
