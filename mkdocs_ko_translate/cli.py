"""The `ko-translate` program. It imports only the command that is run, so `--help` is quick."""

from __future__ import annotations

import io
import sys
from importlib import import_module

import click

from mkdocs_ko_translate.errors import KoTranslateError

# Each command's function in commands/, and its line in `--help`.
COMMANDS = {
    "accept": ("accept.accept", "Say that manual pages match their English again."),
    "build": ("build.build", "Build the site in English and Korean."),
    "check": ("check.check", "Check every translation, with no model and no network."),
    "export": ("export.export", "Write a Korean project that builds without this plugin."),
    "glossary": ("glossary.glossary", "Propose entries for the glossary, and adopt them."),
    "import": ("adopt.adopt", "Merge a reviewer's PO files, or adopt a translation."),
    "init": ("init.init", "Set up a site: show the prices, and add the plugin."),
    "leftovers": ("build.leftovers", "List the English on the built Korean site."),
    "proofread": ("proofread.proofread", "Have a model report errors of meaning, in English."),
    "pull-request": ("pull_request.pull_request", "Translate, and open a pull request on GitHub."),
    "review": ("review.review", "Write one file in which to review the whole site."),
    "serve": ("build.serve", "Preview both languages, and correct the Korean."),
    "status": ("status.status", "Count what is translated, and estimate the cost to finish."),
    "translate": ("translate.translate", "Translate what is missing, and write the catalog."),
}


class _LazyGroup(click.Group):
    """Lists stand-ins, and swaps in the real command when one is chosen."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name:
            module, function = COMMANDS[name][0].split(".")
            command = getattr(import_module(f"mkdocs_ko_translate.commands.{module}"), function)
        return name, command, rest


@click.group(
    cls=_LazyGroup,
    commands=[click.Command(name, help=summary) for name, (_, summary) in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="mkdocs-ko-translate")
def cli() -> None:
    """Translate, check and build the Korean edition of an MkDocs or Zensical site.

    Exit status: 0 if all is well, 1 if text breaks the policy or stays in English, 2 if the command
    could not run, 130 if it was interrupted. `build` gives 1 for such text only with --strict.

    Example: ko-translate init
    """


def _prepare_output() -> None:
    """Files, pipes and CI logs get UTF-8, where Windows would use its code page and lose Hangul.

    A terminal that cannot show Hangul gets escapes.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main() -> None:
    _prepare_output()
    try:
        cli(prog_name="ko-translate", standalone_mode=False)
    except click.Abort:
        click.echo("Interrupted. Any replies that had arrived are stored.", err=True)
        sys.exit(130)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (KoTranslateError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)


if __name__ == "__main__":  # as `pull-request` runs the other commands
    main()
