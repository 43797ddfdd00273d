"""`ko-translate build` and `serve`, and `leftovers`, which reads what a build wrote."""

from __future__ import annotations

import click

from mkdocs_ko_translate.commands.console import exit_with, site_options
from mkdocs_ko_translate.commands.workspace import open_host, workspace_of
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.report.english import english_listing
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.site.audit.left_in_english import EnglishFinder
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import display_path


@click.command()
@site_options
@click.option("-s", "--strict", is_flag=True, help="Fail on any warning, as for missing Korean.")
def build(choice: SiteChoice, strict: bool) -> None:
    """Build the site in English and Korean, with Zensical or MkDocs.

    Example: ko-translate build --strict
    """
    path, host = choice.resolve()
    if host == "zensical":
        from mkdocs_ko_translate.hosts.zensical.build import build
    else:
        from mkdocs_ko_translate.hosts.mkdocs.launch import build
    exit_with(build(path, strict=strict))


@click.command()
@site_options
@click.option("-a", "--dev-addr", metavar="HOST:PORT", help="Where to serve. [default: dev_addr]")
def serve(choice: SiteChoice, dev_addr: str | None) -> None:
    """Preview both languages as you write, and correct the Korean in the browser.

    Example: ko-translate serve -a 127.0.0.1:8001
    """
    path, host = choice.resolve()
    if host == "zensical":
        from mkdocs_ko_translate.hosts.zensical.serve import serve
    else:
        from mkdocs_ko_translate.hosts.mkdocs.launch import serve
    serve(path, dev_addr)


@click.command()
@site_options
def leftovers(choice: SiteChoice) -> None:
    """List the English on the built Korean site, from the theme and other plugins too.

    Example: mkdocs build && ko-translate leftovers
    """
    with open_host(choice) as host:
        folder = host.project.korean_dir
        if not any(folder.rglob("*.html")):
            raise InputError(f"{display_path(folder)} has no pages. Build the site first.")
        with workspace_of(host, SiteText(host.read(), spelled=True)) as workspace:
            finder = EnglishFinder(workspace.text, workspace.memory, workspace.findings())
            english = finder.in_site(host.project, host.docs_dir)
    click.echo(english_listing(english))
    click.echo(f"{counted(len(english.texts), 'text')} in English")
