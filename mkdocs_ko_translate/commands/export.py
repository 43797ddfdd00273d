"""`ko-translate export`: a Korean project that builds without this plugin."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.export.folder import write_folder
from mkdocs_ko_translate.export.project import export_project
from mkdocs_ko_translate.report.progress import Progress, counted, pages_of
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import shown


def export(workspace: Workspace, folder: Path, say: Callable[[str], None]) -> bool:
    """Say whether all the text had a translation."""
    workspace.host.refuse_if_published(folder)
    if workspace.project.root.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder} holds the English project. Export to a folder of its own.")
    memory = workspace.memory
    jobs = [] if memory.settings.reviewed_only else memory.jobs(workspace.segments())
    stopped = workspace.runner.translate(memory, jobs, Progress(say))
    project = export_project(workspace.host, KoreanText(workspace.text, memory), folder)
    write_folder(folder, project.files)
    say(f"Exported {counted(len(workspace.text.site.pages), 'page')} to {shown(folder)}")
    if project.dropped_plugins:
        names = ", ".join(project.dropped_plugins)
        say(f"Left out of its plugins, for they need the English project's repository: {names}")
    if stranded := project.stranded:
        say(
            f"{counted(len(stranded), 'segment')} left in English, being outside a page's own file "
            f"(docstrings, macros) or unsafe to write as Markdown, in {pages_of(stranded)}"
        )
    missing = sum(memory.lookup(s).state in ("missing", "failed") for s in workspace.segments())
    if missing:
        say(
            f"{counted(missing, 'segment')} left in English for lack of a translation. "
            f"{stopped or '`ko-translate check` lists them.'}"
        )
    return not missing
