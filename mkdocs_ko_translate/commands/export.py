"""`ko-translate export`: a Korean project that builds without this plugin."""

from __future__ import annotations

from pathlib import Path

import click

from mkdocs_ko_translate.commands.console import exit_with, site_options
from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.export.folder import write_folder
from mkdocs_ko_translate.export.project import export_project
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.report.progress import Progress, counted, pages_of
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import display_path


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@site_options
def export(folder: Path, choice: SiteChoice) -> None:
    """Write a Korean project that builds without this plugin, in MkDocs or Zensical.

    Example: ko-translate export ../docs-ko
    """
    with open_workspace(choice) as workspace:
        workspace.host.refuse_if_published(folder)
        if workspace.project.root.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{folder} holds the English project. Export to a folder of its own.")
        memory = workspace.memory
        jobs = [] if memory.settings.reviewed_only else memory.jobs(workspace.segments())
        stopped = workspace.runner.translate(memory, jobs, Progress(click.echo))
        project = export_project(workspace.host, KoreanText(workspace.text, memory), folder)
        states = workspace.coverage().total
    write_folder(folder, project.files)
    absent = project.absent_pages
    pages = counted(len(workspace.text.site.pages) - len(absent), "page")
    click.echo(f"Exported {pages} to {display_path(folder)}")
    if absent:
        click.echo(
            "Not exported, since a plugin or a hook brings them in from outside the docs: "
            + ", ".join(absent)
        )
    if names := ", ".join(project.dropped_plugins):
        click.echo(
            f"Left out of its plugins, for they need the English project's repository: {names}"
        )
    if stranded := project.stranded:
        click.echo(
            f"{counted(len(stranded), 'segment')} left in English, being outside a page's own file "
            f"(docstrings, macros) or unsafe to write as Markdown, in {pages_of(stranded)}"
        )
    missing = states["missing"] + states["failed"]
    if missing:
        click.echo(
            f"{counted(missing, 'segment')} left in English for lack of a translation. "
            f"{stopped or '`ko-translate check` lists them.'}"
        )
    exit_with(not (missing or absent))
