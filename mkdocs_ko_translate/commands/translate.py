"""`ko-translate translate`: fill in what is missing, and write the catalog."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mkdocs_ko_translate.checks.policy import errors_in
from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.report.finding import as_terminal
from mkdocs_ko_translate.report.progress import Progress, counted, summary
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.project import shown
from mkdocs_ko_translate.storage.cache import key_of
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.batch_files import read_responses, write_requests
from mkdocs_ko_translate.translation.catalog_update import machine_entry, update_catalog
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.stats import RunStats


@dataclass(frozen=True, slots=True)
class TranslateOptions:
    pages: Sequence[str] = ()
    refresh: bool = False
    retry_failed: bool = False
    prune: bool = False
    write_requests: Path | None = None
    read_responses: Path | None = None


def translate(workspace: Workspace, options: TranslateOptions, say: Callable[[str], None]) -> bool:
    """Say whether everything that was asked for is done."""
    started, memory = time.monotonic(), workspace.memory
    settings, stats = memory.settings, workspace.runner.stats
    pages = workspace.select(options.pages)
    segments = workspace.segments(pages)
    is_offline = bool(options.write_requests or options.read_responses)
    if not settings.models and (is_offline or options.refresh):
        raise InputError("This needs a model, but `provider` is `none`.")
    if is_offline and options.refresh:
        raise InputError("--refresh cannot be combined with request or response files.")
    stale = [s for s in segments if options.refresh and _is_machines(memory, s)]
    redo = {key_of(segment): Job(segment, key_of(segment)) for segment in stale}
    afresh = options.refresh or options.retry_failed
    if options.read_responses:
        say(
            read_responses(
                memory,
                memory.jobs(workspace.segments(), failed=True),
                options.read_responses,
                stats,
            )
        )
    jobs = memory.jobs(segments, failed=afresh)
    if options.write_requests:
        say(write_requests(memory, jobs, options.write_requests, afresh=afresh))
        if not options.read_responses:
            return True
    stopped = None
    if not is_offline:
        stopped = workspace.runner.translate(
            memory,
            list((redo | {job.key: job for job in jobs}).values()),
            Progress(say),
            afresh=afresh,
        )
    changed = update_catalog(memory, pages, _refreshed(memory, stats, stale), prune=options.prune)
    findings = workspace.findings()
    found = list(findings.of_catalog())
    for segment in segments:
        if (result := memory.lookup(segment)).state == "failed":
            found += findings.of_segment(segment, errors_in(result.faults))
    if found:
        say(as_terminal(found))
    missing = memory.jobs(segments)
    if stopped or (missing and not settings.models):
        say(str(stopped) if stopped else "No model was asked, since `provider` is `none`.")
    say(summary(memory, stats, segments, time.monotonic() - started))
    say(f"{counted(len(changed), 'file')} changed in {shown(settings.catalog_dir)}")
    return not (found or stopped or (missing and not is_offline))


def _is_machines(memory: TranslationMemory, segment: Segment) -> bool:
    result = memory.lookup(segment)
    human_edited = any(entry and entry.human_edited for entry in (result.entry, result.previous))
    return result.state == "machine" and not human_edited


def _refreshed(
    memory: TranslationMemory, stats: RunStats, stale: Sequence[Segment]
) -> dict[Segment, Entry]:
    renewed = (segment for segment in stale if key_of(segment) in stats.translated)
    results = ((segment, memory.lookup_in_cache(segment)) for segment in renewed)
    return {s: machine_entry(s, o.korean, o.entry) for s, o in results if o.korean}
