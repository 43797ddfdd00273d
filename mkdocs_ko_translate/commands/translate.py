"""`ko-translate translate`: fill in what is missing, and write the catalog."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click

from mkdocs_ko_translate.checks.fault import errors_in
from mkdocs_ko_translate.commands.console import (
    exit_with,
    read_responses_option,
    site_options,
    write_requests_option,
)
from mkdocs_ko_translate.commands.workspace import Workspace, open_workspace
from mkdocs_ko_translate.errors import InputError, RunStoppedError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.report.finding import as_terminal
from mkdocs_ko_translate.report.progress import Progress, counted, summary
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.acceptance import note_manual_pages
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.catalog.update import entry_of, update_catalog
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.refresh import Refresh
from mkdocs_ko_translate.translation.sending.batch_files import BatchFiles


@dataclass(frozen=True, slots=True)
class TranslateOptions:
    """The command's flags."""

    refresh: bool
    retry_failed: bool
    revise: bool
    prune: bool


@click.command()
@click.argument("pages", nargs=-1)
@site_options
@click.option("--refresh", is_flag=True, help="Redo the entries that no person has touched.")
@click.option("--retry-failed", is_flag=True, help="Ask again for segments that kept failing.")
@click.option("--revise", is_flag=True, help="Have people's entries that break a rule revised.")
@click.option("--prune", is_flag=True, help="Drop entries whose English is gone, corrections too.")
@write_requests_option
@read_responses_option
def translate(
    choice: SiteChoice,
    pages: Sequence[str],
    write_requests: Path | None,
    read_responses: Sequence[Path],
    **flags: bool,
) -> None:
    """Translate what is missing, and write the catalog. PAGES limits it to some pages or folders.

    Example: ko-translate translate docs/guide --refresh
    """
    with open_workspace(choice, write_requests, read_responses) as workspace:
        exit_with(_translate(workspace, workspace.select(pages), TranslateOptions(**flags)))


def _translate(workspace: Workspace, pages: Sequence[str], options: TranslateOptions) -> bool:
    """Say whether everything that was asked for is done."""
    started, memory = time.monotonic(), workspace.memory
    settings = memory.settings
    segments = workspace.segments(pages)
    redoes = options.refresh or options.revise
    if redoes and not settings.models:
        raise InputError("This needs a model, but `provider` is `none`.")
    if workspace.uses_files and redoes:
        raise InputError(
            "--refresh and --revise cannot be combined with request or response files."
        )
    overrides: dict[Segment, Entry] = {}
    if workspace.uses_files:
        stopped = _exchange_files(workspace, segments, options.retry_failed)
        if not (workspace.responses or stopped):
            return True
    else:
        stopped, overrides = _ask_the_model(workspace, segments, options)
    english = [workspace.text.site.pages[name] for name in pages if name]
    spared = [page.name for page in english if page.manual_page]
    changed = [
        *update_catalog(memory, pages, overrides, prune=options.prune, spared=spared),
        *note_manual_pages(english, settings.catalog_dir),
    ]
    findings = workspace.findings()
    found = list(findings.of_catalog())
    for segment in segments:
        if (result := memory.lookup(segment)).state == "failed" and segment not in overrides:
            found += findings.of_segment(segment, errors_in(result.faults))
    if listed := [*found, *findings.of_manual_pages(english)]:
        click.echo(as_terminal(listed))
    has_missing = any(not memory.lookup(job.segment).korean for job in memory.jobs(segments))
    if stopped:
        click.echo(str(stopped))
    elif has_missing and not settings.models:
        click.echo("No model was asked, since `provider` is `none`.")
    seconds = time.monotonic() - started
    click.echo(summary(memory, workspace.runner.stats, segments, seconds, redone=overrides))
    click.echo(f"{counted(len(changed), 'file')} changed in {display_path(settings.catalog_dir)}")
    return not (found or stopped or (has_missing and not workspace.uses_files))


def _ask_the_model(
    workspace: Workspace, segments: Sequence[Segment], options: TranslateOptions
) -> tuple[RunStoppedError | None, dict[Segment, Entry]]:
    """Give what stopped the run, and the entries that take the place of the catalog's."""
    memory, runner, progress = workspace.memory, workspace.runner, Progress(click.echo)
    refresh = Refresh(memory, segments) if options.refresh else None
    jobs = memory.jobs(segments, retry_failed=options.refresh or options.retry_failed)
    if refresh:
        redos = refresh.begin()
        taken = {job.key for job in redos}
        jobs = redos + [job for job in jobs if job.correction or job.key not in taken]
    stopped = runner.translate(memory, jobs, progress)

    redone = {}
    if refresh:
        redone = {segment: memory.redo_job(segment) for segment in refresh.renewed()}
        if not stopped:
            refresh.end()
    if options.revise and not stopped:
        revisions = _revisions(memory, segments)
        wanted = [job for s, job in revisions.items() if not memory.cached_for(s, job).korean]
        stopped = runner.translate(memory, wanted, progress)
        redone |= revisions
    results = {segment: memory.cached_for(segment, job) for segment, job in redone.items()}
    return stopped, {
        s: entry_of(memory, s, result) for s, result in results.items() if result.korean
    }


def _revisions(memory: TranslationMemory, segments: Sequence[Segment]) -> dict[Segment, Job]:
    """Give a job for each person's entry that breaks a rule, with their wording as its guide."""
    jobs = {}
    for segment in segments:
        result = memory.lookup(segment)
        if result.state == "failed" and result.entry and result.entry.human_edited:
            job = Job.of(segment, result.entry)
            draft = memory.cache.get(job.key).draft  # of an earlier run that was stopped
            jobs[segment] = replace(job, draft=draft, is_afresh=not draft, is_redo=True)
    return jobs


def _exchange_files(
    workspace: Workspace, segments: Sequence[Segment], retry_failed: bool
) -> RunStoppedError | None:
    """Read replies for any page, and then write the requests that are left for `segments`."""
    memory, runner, progress = workspace.memory, workspace.runner, Progress(click.echo)
    batch = BatchFiles(memory.cache, responses=workspace.responses, retries_errors=retry_failed)
    stopped = None
    if workspace.responses:
        stopped = runner.translate(memory, memory.jobs(workspace.segments()), progress, batch)
    if workspace.requests and not stopped:
        batch.requests_path = workspace.requests
        jobs = memory.jobs(segments, retry_failed=retry_failed)
        stopped = runner.translate(memory, jobs, progress, batch)
    click.echo(batch.finish())
    return stopped
