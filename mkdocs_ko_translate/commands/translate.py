"""`ko-translate translate`: fill in what is missing, and write the catalog."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.edition.project import shown
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.memory.cache import key_of
from mkdocs_ko_translate.memory.catalog import Entry
from mkdocs_ko_translate.policy.policy import errors_in
from mkdocs_ko_translate.report.finding import as_terminal
from mkdocs_ko_translate.report.progress import Progress, counted, summary
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.batch_files import read_responses, write_requests
from mkdocs_ko_translate.translation.catalog_update import machine_entry, update_catalog
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.translator import Translator


@dataclass(frozen=True, slots=True)
class Wishes:
    pages: Sequence[str] = ()
    refresh: bool = False
    retry_failed: bool = False
    prune: bool = False
    write_requests: Path | None = None
    read_responses: Path | None = None


def translate(workspace: Workspace, wishes: Wishes, say: Callable[[str], None]) -> bool:
    """Say whether everything that was asked for is done."""
    started, translator = time.monotonic(), workspace.translator
    settings = translator.settings
    pages = workspace.select(wishes.pages)
    segments = workspace.segments(pages)
    is_offline = bool(wishes.write_requests or wishes.read_responses)
    if not settings.models and (is_offline or wishes.refresh):
        raise InputError("This needs a model, but `provider` is `none`.")
    if is_offline and wishes.refresh:
        raise InputError("--refresh cannot be combined with request or response files.")
    stale = [s for s in segments if wishes.refresh and _is_machines(translator, s)]
    redo = {key_of(segment): Job(segment, key_of(segment)) for segment in stale}
    afresh = wishes.refresh or wishes.retry_failed
    if wishes.read_responses:
        say(
            read_responses(
                translator,
                translator.jobs(workspace.segments(), failed=True),
                wishes.read_responses,
            )
        )
    jobs = translator.jobs(segments, failed=afresh)
    if wishes.write_requests:
        say(write_requests(translator, jobs, wishes.write_requests, afresh=afresh))
        if not wishes.read_responses:
            return True
    if not is_offline:
        translator.ask(
            list((redo | {job.key: job for job in jobs}).values()), Progress(say), afresh=afresh
        )
    changed = update_catalog(translator, pages, _refreshed(translator, stale), prune=wishes.prune)
    findings = workspace.findings()
    found = list(findings.of_catalog())
    for segment in segments:
        if (outcome := translator.outcome(segment)).state == "failed":
            found += findings.of_segment(segment, errors_in(outcome.faults))
    if found:
        say(as_terminal(found))
    missing = translator.jobs(segments)
    if translator.stopped or (missing and not settings.models):
        say(translator.stopped or "No model was asked, since `provider` is `none`.")
    say(summary(translator, segments, time.monotonic() - started))
    say(f"{counted(len(changed), 'file')} changed in {shown(settings.catalog_dir)}")
    return not (found or translator.stopped or (missing and not is_offline))


def _is_machines(translator: Translator, segment: Segment) -> bool:
    outcome = translator.outcome(segment)
    is_persons = any(entry and entry.is_persons for entry in (outcome.entry, outcome.previous))
    return outcome.state == "machine" and not is_persons


def _refreshed(translator: Translator, stale: Sequence[Segment]) -> dict[Segment, Entry]:
    renewed = (segment for segment in stale if key_of(segment) in translator.tally.translated)
    outcomes = ((segment, translator.fresh_outcome(segment)) for segment in renewed)
    return {s: machine_entry(s, o.korean, o.entry) for s, o in outcomes if o.korean}
