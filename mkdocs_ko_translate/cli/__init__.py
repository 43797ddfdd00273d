"""The `ko-translate` command. Each command imports its work late, so that `--help` is quick."""

from __future__ import annotations

import io
import sys

import click

from mkdocs_ko_translate.cli import (  # noqa: F401 (they add the commands)
    catalog,
    leftovers,
    reports,
    sites,
    terms,
    translation,
)
from mkdocs_ko_translate.cli.group import cli, note
from mkdocs_ko_translate.errors import KoTranslateError

__all__ = ["cli", "main"]


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that cannot show Hangul gets escapes
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="ko-translate", standalone_mode=False)
    except click.Abort:
        note("Interrupted. The replies that had arrived are stored.")
        sys.exit(130)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (KoTranslateError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(2)
