"""`ko-translate review`: write the review page as one file. No model, and no network."""

from __future__ import annotations

from pathlib import Path

import click

from mkdocs_ko_translate.commands.check import check_site
from mkdocs_ko_translate.commands.console import NEW_FILE, note, site_options, write_report
from mkdocs_ko_translate.commands.workspace import open_host
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.report.shell import command_line
from mkdocs_ko_translate.site.project import display_path


@click.command()
@site_options
@click.argument("pages", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=NEW_FILE,
    default="review.html",
    show_default=True,
    help="The file to write.",
)
def review(choice: SiteChoice, pages: tuple[str, ...], output: Path) -> None:
    """Write one file in which to review the site, with nothing installed but a browser.

    PAGES limits it to some pages or folders.

    Example: ko-translate review -o review.html
    """
    with open_host(choice) as host:
        host.refuse_if_published(output)
        write_report(check_site(host, pages, "review").text, "html", output)
        command = command_line(host.config_path, "import", "FILE.po")
    note(f"Wrote {display_path(output)}. Merge the file that it saves with `{command}`.")
