"""`ko-translate accept`: say that manual pages are up to date with their English."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from mkdocs_ko_translate.commands.console import site_options
from mkdocs_ko_translate.commands.selection import Selection
from mkdocs_ko_translate.commands.workspace import open_host
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.site.audit import acceptance
from mkdocs_ko_translate.site.project import display_path


@click.command()
@site_options
@click.argument("pages", nargs=-1)
def accept(choice: SiteChoice, pages: Sequence[str]) -> None:
    """Say that manual pages (page.ko.md) match their English again: PAGES, or else all of them.

    Example: ko-translate accept docs/guide.ko.md
    """
    with open_host(choice) as host:
        selection = Selection(pages, host)
        site = host.read_some(selection.__contains__)
    selection.is_met_by(site)
    manual = [page for name, page in site.pages.items() if page.manual_page and name in selection]
    # A stray file must not pass for all pages, as it does in `check`.
    is_stray = selection.is_everything and not all(Path(text).is_dir() for text in pages)
    if pages and (is_stray or not manual):
        raise InputError(
            f"No manual translation belongs to {', '.join(pages)}. Name a page that has a "
            "page.ko.md beside it, or a twin under ko/."
        )
    anew = 0
    for page in manual:
        if path := acceptance.accept(page, host.project.settings.catalog_dir):
            click.echo(f"Wrote {display_path(path)}")
            anew += 1
    click.echo(f"{counted(len(manual), 'manual page')} accepted, {anew:,} of them anew")
