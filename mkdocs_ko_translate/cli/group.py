"""The `ko-translate` group, and the parameters that its commands share."""

from __future__ import annotations

import sys
from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

config_option = click.option(
    "-f", "--config-file", type=FILE, help="The site's configuration. [default: mkdocs.yml]"
)


def note(message: str) -> None:
    click.echo(message, err=True)


def exit_with(is_fine: bool) -> None:
    sys.exit(0 if is_fine else 1)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-ko-translate")
def cli() -> None:
    """Translate, check and export the Korean edition of an MkDocs site.

    Exit status: 0 if all is well, 1 if text breaks the policy or stays in English, 2 if the command
    could not run, 130 if it was interrupted.

    Example: ko-translate status -f site/mkdocs.yml
    """
