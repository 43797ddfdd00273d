"""The `ko-translate` group, and the parameters that its commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from mkdocs_ko_translate.hosts.choice import HostName, SiteChoice

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

Command = TypeVar("Command", bound=Callable[..., Any])


def config_option(command: Command) -> Command:
    """Add `-f` and `--host`, which reach the command as one `SiteChoice` named `config_file`."""

    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value:  # `meta` is shared with the group, so its options count too
            context.meta[f"{__name__}.{option.name}"] = value

    def choose(context: click.Context, option: click.Parameter, value: Path | None) -> SiteChoice:
        remember(context, option, value)
        return SiteChoice(*(context.meta.get(f"{__name__}.{n}") for n in ("config_file", "host")))

    host = click.option(
        "--host",
        type=click.Choice(get_args(HostName)),
        is_eager=True,
        expose_value=False,
        callback=remember,
        help="The site generator. [default: the one that the configuration is for]",
    )
    path = click.option(
        "-f",
        "--config-file",
        type=FILE,
        callback=choose,
        help="The site's configuration. [default: mkdocs.yml or zensical.toml]",
    )
    return path(host(command))


def note(message: str) -> None:
    click.echo(message, err=True)


def exit_with(is_fine: bool) -> None:
    sys.exit(0 if is_fine else 1)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-ko-translate")
def cli() -> None:
    """Translate, check and build the Korean edition of an MkDocs or Zensical site.

    Exit status: 0 if all is well, 1 if text breaks the policy or stays in English, 2 if the command
    could not run, 130 if it was interrupted.

    Example: ko-translate status -f site/mkdocs.yml
    """
