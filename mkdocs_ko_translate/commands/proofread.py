"""`ko-translate proofread`: have a model say, in English, where the Korean means something else."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.commands.console import (
    exit_with,
    format_option,
    note,
    output_option,
    read_responses_option,
    site_options,
    write_report,
    write_requests_option,
)
from mkdocs_ko_translate.commands.workspace import Workspace, open_workspace
from mkdocs_ko_translate.errors import InputError, RunStoppedError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.report.finding import Finding
from mkdocs_ko_translate.report.formats import format_report
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.segment import BLANK, Segment
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.storage.history import pairs_at
from mkdocs_ko_translate.translation.catalog.update import entry_for, machine_entry, update_catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.opinions import proofreading
from mkdocs_ko_translate.translation.opinions.proofreading import Note


@dataclass(frozen=True, slots=True)
class ProofreadOptions:
    """The arguments of the command."""

    pages: Sequence[str] = ()
    fix: bool = False
    since: str | None = None
    model: str | None = None
    write_requests: Path | None = None
    read_responses: Path | None = None


@click.command()
@click.argument("pages", nargs=-1)
@site_options
@click.option("--fix", is_flag=True, help="Use the proposed Korean for the machine's entries.")
@click.option("--since", metavar="REF", help="Read only the entries changed since this git ref.")
@click.option("--model", help="Another model of the same provider. [default: `proofread_model`]")
@format_option
@output_option
@write_requests_option
@read_responses_option
def proofread(choice: SiteChoice, form: str, output: Path | None, **options: Any) -> None:
    """Have a model report errors of meaning, in English. PAGES limits it to some pages or folders.

    Example: ko-translate proofread --since origin/main --format github
    """
    with open_workspace(choice) as workspace:
        if output:
            workspace.host.refuse_if_published(output)
        findings, is_done = _proofread(workspace, ProofreadOptions(**options), note)
        write_report(format_report(form, findings, workspace.coverage()), form, output)
    exit_with(is_done and not findings)


def _proofread(
    workspace: Workspace, options: ProofreadOptions, say: Callable[[str], None]
) -> tuple[list[Finding], bool]:
    """Give the errors that are left, and say whether the model has done what it was asked."""
    memory = workspace.memory
    pages = workspace.select(options.pages)
    korean = _korean_to_read(memory, workspace.segments(pages), options.since)
    stopped = _ask(workspace, korean, options, say)
    notes = {
        s: _notes(memory, s, text, trusts_catalog=not options.since) for s, text in korean.items()
    }
    fixes = _fixes(memory, notes) if options.fix else {}
    for segment, fix in fixes.items():
        memory.cache.add_korean(memory.fresh_job(segment).key, fix)
    if memory.catalog and (fixes or not options.since):
        update_catalog(memory, pages, _entries(memory, notes, fixes), prune=False)
    findings = workspace.findings()  # now, since the notes have moved the entries down
    found = list(findings.of_catalog())
    for segment in (segment for segment in korean if segment not in fixes):
        for each in notes[segment] or ():
            (finding,) = findings.of_segment(segment, [Fault("meaning", each.message)])
            found.append(replace(finding, fix=f"Proposed: {each.fix}") if each.fix else finding)
    unread = sum(each is None for each in notes.values())
    say(
        f"{counted(len(korean) - unread, 'segment')} proofread, {unread:,} not yet; "
        f"{len(fixes):,} fixed; {workspace.runner.stats.usage.total:,} tokens"
    )
    if stopped:
        say(str(stopped))
    return list(dict.fromkeys(found)), not (stopped or (unread and not options.write_requests))


def _korean_to_read(
    memory: TranslationMemory, segments: Sequence[Segment], since: str | None
) -> dict[Segment, str]:
    earlier = pairs_at(memory.settings.catalog_dir, since) if since else None
    korean = {}
    for segment in segments:
        result = memory.lookup(segment)
        entry = result.entry if result.is_from_catalog else None
        is_wanted = earlier is None or (entry and (entry.english, entry.korean) not in earlier)
        if is_wanted and result.korean and result.korean != BLANK and result.state != "exempt":
            korean[segment] = result.korean
    return korean


def _ask(
    workspace: Workspace,
    korean: dict[Segment, str],
    options: ProofreadOptions,
    say: Callable[[str], None],
) -> RunStoppedError | None:
    memory, model = workspace.memory, workspace.memory.settings.proofreader
    if not model:
        raise InputError(
            "This needs a model, but `provider` is `none` and no `proofread_model` is set."
        )
    model = model.named(options.model) if options.model else model
    questions = [
        proofreading.question(segment, text)
        for segment, text in korean.items()
        if _is_unread(memory, segment, text, model, options)
    ]
    topic = proofreading.topic(memory.settings)
    return workspace.inquire(
        model,
        topic,
        questions,
        say,
        requests=options.write_requests,
        responses=options.read_responses,
    )


def _is_unread(
    memory: TranslationMemory,
    segment: Segment,
    korean: str,
    model: Model,
    options: ProofreadOptions,
) -> bool:
    """What one model has read is read again only by a model that was brought in for the purpose."""
    answer = proofreading.answer_to(memory, segment, korean)
    if answer.exception is not None:
        return answer.model != model.name and model not in memory.settings.models[:1]
    return (
        _notes(memory, segment, korean, trusts_catalog=not (options.since or options.model)) is None
    )


def _notes(
    memory: TranslationMemory, segment: Segment, korean: str, *, trusts_catalog: bool
) -> list[Note] | None:
    """Whoever changed an entry could also have marked it as proofread."""
    is_known = (
        trusts_catalog or proofreading.answer_to(memory, segment, korean).exception is not None
    )
    return proofreading.stored_notes(memory, segment) if is_known else None


def _fixes(
    memory: TranslationMemory, notes: dict[Segment, list[Note] | None]
) -> dict[Segment, str]:
    fixes = {}
    for segment, own in notes.items():
        result = memory.lookup(segment)
        if own and not (result.entry and result.entry.human_edited):
            fix = proofreading.checked_fix(memory, segment, own[0])
            if fix and fix != result.korean:
                fixes[segment] = fix
    return fixes


def _entries(
    memory: TranslationMemory, notes: dict[Segment, list[Note] | None], fixes: dict[Segment, str]
) -> dict[Segment, Entry]:
    entries = {}
    for segment, own in notes.items():
        entry = entry_for(memory, segment)
        if segment in fixes:
            entries[segment] = machine_entry(
                segment, fixes[segment], entry, memory.lookup(segment).previous
            )
        elif entry and own is not None:
            entries[segment] = replace(entry, proofread=tuple(map(str, own)))
    return entries
