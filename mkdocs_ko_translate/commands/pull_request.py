"""`ko-translate pull-request`: translate on a branch, and open or update its pull request."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

import click

from mkdocs_ko_translate.commands.console import exit_with, note, site_options
from mkdocs_ko_translate.commands.workspace import open_host, open_workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.git import ask_git, run
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.report.progress import counted

_PREFIX = "ko-translate/"
_TITLE = "Update the Korean"
_BOT = (
    *("-c", "user.name=github-actions[bot]"),
    *("-c", "user.email=41898282+github-actions[bot]@users.noreply.github.com"),
)
# Two such reports fit the 65,536 characters that GitHub allows a comment.
_LINES_QUOTED, _LONGEST_LINE = 100, 300


@click.command("pull-request")
@site_options
def pull_request(choice: SiteChoice) -> None:
    """Translate and proofread what is new, and push it to a pull request. It needs git and gh.

    While that pull request is open, later runs add to it. The status is 1 if the model did not
    finish, though what it wrote is pushed.

    Example: ko-translate pull-request
    """
    with open_host(choice) as host:
        catalog_dir = host.project.settings.catalog_dir
    base = _git("branch", "--show-current")
    if not base or base.startswith(_PREFIX):
        raise InputError("Check out the branch that the pull request is to be merged into.")
    changed = _git("status", "--short", "--untracked-files=no")
    changed = changed or _git("status", "--short", "--", str(catalog_dir))
    if changed:
        raise InputError(f"This switches branches, so commit these changes first:\n{changed}")
    branch = _open_branch(base)
    try:
        _switch(base, branch)
        report = _quoted("Translation and cost", choice, "translate")
        report += _quoted("Proofreading", choice, "proofread", "--since", "HEAD")
        with open_workspace(choice) as workspace:
            missing = workspace.coverage().total["missing"]
        note(_publish(catalog_dir, base, branch, report) or "There is no new Korean.")
    finally:
        ask_git(Path(), "switch", base)
    if missing:
        note(f"The model did not finish: {counted(missing, 'segment')} still in English.")
    exit_with(not missing)


def _git(*arguments: str) -> str:
    return run(Path(), "git", *arguments)


def _as_author(*arguments: str) -> None:
    """A runner has no identity to commit with."""
    identity = () if ask_git(Path(), "config", "user.email") else _BOT
    _git(*identity, *arguments)


def _open_branch(base: str) -> str:
    """Give the branch of our open pull request, if there is one. A fork's may have any name."""
    fields = "headRefName,isCrossRepository"
    listed = run(Path(), "gh", "pr", "list", "--base", base, "--limit", "1000", "--json", fields)
    branches = (each["headRefName"] for each in json.loads(listed) if not each["isCrossRepository"])
    return next((branch for branch in branches if branch.startswith(_PREFIX)), "")


def _switch(base: str, branch: str) -> None:
    """Go on from the pull request, which has Korean that is paid for and may have corrections."""
    if not branch:
        _git("switch", "--detach")
        return
    _git("fetch", "origin", branch)
    _git("switch", "--detach", "FETCH_HEAD")
    try:
        _as_author("merge", "--no-edit", base)
    except InputError as error:
        ask_git(Path(), "merge", "--abort")
        raise InputError(
            f"{error}\nMerge {base} into {branch} yourself, or close its pull request."
        ) from error


def _quoted(title: str, choice: SiteChoice, *arguments: str) -> str:
    """Run one of our commands, and give the end of what it says as a block of code."""
    path, host = choice.resolve()
    program = [sys.executable, "-P", "-m", "mkdocs_ko_translate.cli"]
    lines = deque[str](maxlen=_LINES_QUOTED)
    with subprocess.Popen(
        [*program, *arguments, "-f", str(path), "--host", host],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            click.echo(line, nl=False)
            lines.append(f"    {line.rstrip()[:_LONGEST_LINE]}\n")
    if process.returncode not in (0, 1):  # 1 is text that needs a person, as the report will say
        raise InputError(f"`ko-translate {arguments[0]}` could not run, so nothing was pushed.")
    return f"## {title}\n\n{''.join(lines)}\n"


def _publish(catalog_dir: Path, base: str, branch: str, report: str) -> str:
    """Give the address of the pull request or its comment, or nothing if nothing has changed."""
    if catalog_dir.exists():
        _git("add", "--", str(catalog_dir))
    if not _git("diff", "--cached", "--name-only"):
        return ""
    _as_author("commit", "--message", _TITLE)
    # A closed pull request may have left its branch behind, so a new one has a new name.
    head = branch or _PREFIX + time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    _git("push", "origin", f"HEAD:refs/heads/{head}")
    create = ("create", "--head", head, "--base", base, "--title", _TITLE)
    action = ("comment", branch) if branch else create
    return run(Path(), "gh", "pr", *action, "--body-file", "-", given=report)
