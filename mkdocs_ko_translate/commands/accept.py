"""`ko-translate accept`: say that manual pages are up to date with their English."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from mkdocs_ko_translate.commands.selection import Selection
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.site.audit.acceptance import accept
from mkdocs_ko_translate.site.project import shown


def accept_pages(host: Host, arguments: Sequence[str]) -> list[str]:
    """Give the lines to print. With no arguments, take all manual pages."""
    selection = Selection(arguments, host)
    site = host.read_some(selection.__contains__)
    selection.is_met_by(site)
    pages = [page for name, page in site.pages.items() if page.written and name in selection]
    # A stray file must not pass for all pages, as it does in `check`.
    is_stray = selection.is_everything and not all(Path(text).is_dir() for text in arguments)
    if arguments and (is_stray or not pages):
        raise InputError(
            f"No manual translation belongs to {', '.join(arguments)}. Name a page that has a "
            "page.ko.md beside it, or a twin under ko/."
        )
    catalog_dir = host.project.settings.catalog_dir
    changed = [path for page in pages if (path := accept(page, catalog_dir))]
    lines = [f"Wrote {shown(path)}" for path in changed]
    return [*lines, f"{counted(len(pages), 'manual page')} accepted, {len(changed):,} of them anew"]
