"""The `ko-translate` command. Each command imports its work late, so that `--help` is quick."""

from __future__ import annotations

import io
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from mkdocs_ko_translate.errors import KoTranslateError

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)

config_option = click.option(
    "-f", "--config-file", type=_FILE, help="The site's configuration. [default: mkdocs.yml]"
)


def _note(message: str) -> None:
    click.echo(message, err=True)


def _exit(is_fine: bool) -> None:
    sys.exit(0 if is_fine else 1)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-ko-translate")
def cli() -> None:
    """Translate, check and export the Korean edition of an MkDocs site.

    Exit status: 0 if all is well, 1 if text breaks the policy or stays in English, 2 if the command
    could not run, 130 if it was interrupted.

    Example: ko-translate status -f site/mkdocs.yml
    """


@cli.command()
@config_option
@click.option("--format", "form", type=click.Choice(["terminal", "json"]), default="terminal")
def status(config_file: Path | None, form: str) -> None:
    """Count each page's segments, and estimate the cost to finish. Nothing is sent.

    Example: ko-translate status --format json
    """
    from mkdocs_ko_translate.commands.workspace import open_workspace
    from mkdocs_ko_translate.report.coverage import status_json, status_table

    with open_workspace(config_file) as workspace:
        translator = workspace.translator
        estimate = translator.estimate(translator.jobs(workspace.segments()))
        click.echo(
            (status_json if form == "json" else status_table)(workspace.coverage(), estimate)
        )
        problems = [f"{f.place}: {f.message}" for f in workspace.findings().of_catalog()]
        for problem in filter(None, [*problems, translator.cache.problem]):
            _note(problem)


@cli.command()
@click.argument("pages", nargs=-1)
@config_option
@click.option("--refresh", is_flag=True, help="Redo the entries that no person has touched.")
@click.option("--retry-failed", is_flag=True, help="Ask again for segments that kept failing.")
@click.option("--prune", is_flag=True, help="Drop entries whose English is gone, corrections too.")
@click.option("--write-requests", type=_NEW_FILE, help="Send nothing: write an OpenAI Batch file.")
@click.option("--read-responses", type=_FILE, help="Send nothing: take the replies in this file.")
def translate(config_file: Path | None, **wishes: Any) -> None:
    """Translate what is missing, and write the catalog. PAGES limits it to some pages or folders.

    Example: ko-translate translate docs/guide --refresh
    """
    from mkdocs_ko_translate.commands.translate import Wishes, translate
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        _exit(translate(workspace, Wishes(**wishes), click.echo))


@cli.command()
@config_option
@click.option("--source", type=_FOLDER, help="Check a folder of English Markdown against --target.")
@click.option("--target", type=_FOLDER, help="The folder of its translations.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "json", "github", "html"]),
    default="terminal",
)
@click.option("-o", "--output", type=_NEW_FILE, help="Write the report to this file.")
def check(
    config_file: Path | None,
    source: Path | None,
    target: Path | None,
    form: str,
    output: Path | None,
) -> None:
    """Check every translation against the policy, with no model and no network.

    Example: ko-translate check --format html -o report.html
    """
    from mkdocs_ko_translate.commands import check, workspace

    if bool(source) != bool(target):
        raise click.UsageError("--source and --target go together.")
    with ExitStack() as stack:
        site: workspace.Site | None = None
        if source and target:
            if workspace.find_config(config_file):
                site = stack.enter_context(workspace.open_site(config_file, needs_plugin=False))
            findings, coverage = check.check_folders(source, target, site)
        else:
            site = stack.enter_context(workspace.open_workspace(config_file))
            findings, coverage = check.check_site(site)
        report = check.format_report(form, findings, coverage)
        if output and site:
            site.refuse_if_published(output)
    if output:
        output.write_text(report + "\n", encoding="utf-8")
    else:
        click.echo(report.encode() if form == "html" else report)
    _exit(all(finding.severity != "error" for finding in findings))


@cli.command("import")
@config_option
@click.option("--source", type=_FOLDER, required=True, help="The English that was translated.")
@click.option("--target", type=_FOLDER, required=True, help="The folder of its translations.")
def import_(config_file: Path | None, source: Path, target: Path) -> None:
    """Adopt an existing translation as reviewed entries, and list what does not line up.

    Example: ko-translate import --source docs --target old/ko
    """
    from mkdocs_ko_translate.commands.adopt import adopt
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        _exit(adopt(workspace, source, target, click.echo))


@cli.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@config_option
def export(folder: Path, config_file: Path | None) -> None:
    """Write a Korean project that builds without this plugin, in MkDocs or Zensical.

    Example: ko-translate export ../docs-ko
    """
    from mkdocs_ko_translate.commands.export import export
    from mkdocs_ko_translate.commands.workspace import open_workspace

    with open_workspace(config_file) as workspace:
        _exit(export(workspace, folder, click.echo))


@cli.group()
@config_option
def glossary(config_file: Path | None) -> None:
    """Work on the glossary.

    Example: ko-translate glossary suggest
    """


@glossary.command()
@config_option
@click.option("--limit", type=click.IntRange(1), default=25, help="The most terms of each kind.")
@click.pass_context
def suggest(context: click.Context, config_file: Path | None, limit: int) -> None:
    """Print likely terms that the glossary lacks, ready to paste.

    Example: ko-translate glossary suggest --limit 50
    """
    from mkdocs_ko_translate.commands.workspace import open_workspace
    from mkdocs_ko_translate.policy.suggestions import suggest

    assert context.parent
    with open_workspace(
        config_file or context.parent.params["config_file"], needs_plugin=False
    ) as workspace:
        click.echo(suggest(workspace.segments(), workspace.project.settings.policy, limit))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that cannot show Hangul gets escapes
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="ko-translate", standalone_mode=False)
    except click.Abort:
        _note("Interrupted. The replies that had arrived are stored.")
        sys.exit(130)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (KoTranslateError, OSError) as error:
        _note(f"Error: {error}")
        sys.exit(2)
