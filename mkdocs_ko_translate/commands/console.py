"""The options that commands share, and how a command speaks and ends."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, get_args

import click

from mkdocs_ko_translate.hosts.choice import HostName, SiteChoice

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "json", "github", "html"]),
    default="terminal",
)
output_option = click.option("-o", "--output", type=NEW_FILE, help="Write the report to this file.")
write_requests_option = click.option(
    "--write-requests", type=NEW_FILE, help="Send nothing: write an OpenAI Batch file."
)
read_responses_option = click.option(
    "--read-responses",
    type=FILE,
    multiple=True,
    help="Send nothing: take the replies in this file. Repeat it for an error file.",
)


def site_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add `-f` and `--host`, which reach the command as one `SiteChoice` named `choice`."""
    host = click.option(
        "--host",
        type=click.Choice(get_args(HostName)),
        is_eager=True,
        expose_value=False,
        callback=_choose,
        help="The site generator. [default: the one that the configuration is for]",
    )
    path = click.option(
        "-f",
        "--config-file",
        "choice",
        type=FILE,
        callback=_choose,
        help="The site's configuration. [default: mkdocs.yml or zensical.toml]",
    )
    return path(host(command))


def _choose(context: click.Context, option: click.Parameter, value: Any) -> SiteChoice:
    given = context.meta.setdefault(__name__, {})  # shared with a group, whose options count too
    if value:
        given[option.name] = value
    return SiteChoice(given.get("choice"), given.get("host"))


def note(message: str) -> None:
    click.echo(message, err=True)


def write_report(report: str, form: str, output: Path | None) -> None:
    if output:
        output.write_text(report + "\n", encoding="utf-8")
    elif form == "html":
        click.echo(report.encode())  # it declares UTF-8, whatever the terminal's encoding
    else:
        click.echo(report)


def exit_with(is_fine: bool) -> NoReturn:
    sys.exit(0 if is_fine else 1)
