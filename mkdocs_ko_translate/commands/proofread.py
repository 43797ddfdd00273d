"""`ko-translate proofread`: have the editor say, in English, where the Korean is wrong."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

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
from mkdocs_ko_translate.commands.reports import report_of
from mkdocs_ko_translate.commands.workspace import Workspace, open_workspace
from mkdocs_ko_translate.errors import InputError, RunStoppedError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.llm.presets import MODEL_ARGUMENT, Model
from mkdocs_ko_translate.report.finding import Finding
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.review.rows import ReviewedSite
from mkdocs_ko_translate.segment import BLANK, Segment
from mkdocs_ko_translate.storage.cache import Translation
from mkdocs_ko_translate.storage.catalog_entry import Entry, about_sense
from mkdocs_ko_translate.storage.catalog_history import pairs_at
from mkdocs_ko_translate.translation.catalog.update import entry_of, update_catalog
from mkdocs_ko_translate.translation.editor import Editor, Reading, checked_fix
from mkdocs_ko_translate.translation.lookup import LookupResult
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.request.masking import shown_code
from mkdocs_ko_translate.translation.review import Review, review_key
from mkdocs_ko_translate.translation.sending.budget import batch_tokens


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
def proofread(
    choice: SiteChoice,
    pages: Sequence[str],
    fix: bool,
    since: str | None,
    model: str | None,
    form: str,
    output: Path | None,
    write_requests: Path | None,
    read_responses: Sequence[Path],
) -> None:
    """Have a model report errors of meaning, in English. PAGES limits it to some pages or folders.

    Example: ko-translate proofread --since origin/main --format github
    """
    with open_workspace(choice, write_requests, read_responses) as workspace:
        if output:
            workspace.host.refuse_if_published(output)
        findings, is_done = _proofread(workspace, workspace.select(pages), since, model, fix=fix)
        name, text, memory = workspace.project.site_name, workspace.text, workspace.memory
        site = ReviewedSite(name, text, memory, workspace.findings())
        write_report(report_of(form, findings, workspace.coverage(), site).text, form, output)
    exit_with(is_done and not findings)


def _proofread(
    workspace: Workspace, pages: Sequence[str], since: str | None, model: str | None, *, fix: bool
) -> tuple[list[Finding], bool]:
    """Give the errors that are left, and say whether the editor has done what it was asked."""
    memory = workspace.memory
    results = _results_to_read(memory, workspace.segments(pages), since)
    stopped = _ask_the_editor(workspace, results, since, model)

    reviews = {}
    for segment, result in results.items():
        # Whoever changed an entry could also have marked it as proofread.
        review = memory.review_of(segment, result, trusts_catalog=not since)
        if review:
            reviews[segment] = review
    fixes = _fixes(memory, results, reviews)
    fixed = {}
    if fix:
        fixed = {s: _apply(memory, s, korean, reviews[s]) for s, korean in fixes.items()}
    if memory.catalog and (fixed or not since):
        update_catalog(memory, pages, fixed, prune=False)

    findings = workspace.findings()  # now, since the notes have moved the entries down
    found = list(findings.of_catalog())
    for segment, review in reviews.items():
        if review.error and segment not in fixed:
            found += findings.of_segment(segment, [Fault("meaning", review.error)])

    unread = len(results) - len(reviews)
    note(
        f"{counted(len(reviews), 'segment')} proofread, {unread:,} not yet; "
        f"{len(fixed):,} fixed; {workspace.runner.stats.usage.total:,} tokens"
    )
    reworded = sum(not reviews[segment].error for segment in fixes)
    if reworded and not fix:
        note(f"The editor has better wording for {counted(reworded, 'segment')}: pass --fix.")
    if stopped:
        note(str(stopped))
    is_done = not stopped and (not unread or bool(workspace.requests))
    return list(dict.fromkeys(found)), is_done


def _results_to_read(
    memory: TranslationMemory, segments: Sequence[Segment], since: str | None
) -> dict[Segment, LookupResult]:
    earlier = pairs_at(memory.settings.catalog_dir, since) if since else None
    results = {}
    for segment in segments:
        result = memory.lookup(segment)
        if result.korean in (None, BLANK) or result.state == "exempt":
            continue
        entry = result.entry if result.is_from_catalog else None
        if earlier is None or (entry and (entry.english, entry.korean) not in earlier):
            results[segment] = result
    return results


def _ask_the_editor(
    workspace: Workspace,
    results: Mapping[Segment, LookupResult],
    since: str | None,
    name: str | None,
) -> RunStoppedError | None:
    memory, settings = workspace.memory, workspace.memory.settings
    if not settings.editor:
        raise InputError(
            "This needs a model, but `provider` is `none` and no `proofread_model` is set."
        )
    if name and not settings.editor.takes_a_name:
        raise InputError(f"--model needs '{MODEL_ARGUMENT}' among the arguments in `command`.")
    model = settings.editor.named(name) if name else settings.editor
    editor = Editor(memory, model, batch_tokens(settings.budget, model))
    trusts_catalog = not (since or name)
    for segment, result in results.items():
        review = memory.review_of(segment, result, trusts_catalog=trusts_catalog)
        if result.korean and not (review and _is_enough(review, model, memory)):
            editor.add(Reading(segment, result.korean, previous=result.previous))
    return workspace.do(editor)


def _is_enough(review: Review, model: Model, memory: TranslationMemory) -> bool:
    """What one model has read is read again only by a model that was brought in for the purpose."""
    return review.editor in ("", model.name) or model in memory.settings.models[:1]


def _fixes(
    memory: TranslationMemory,
    results: Mapping[Segment, LookupResult],
    reviews: Mapping[Segment, Review],
) -> dict[Segment, str]:
    """Give the rewrites that pass the checks, except of what a person wrote or approved."""
    fixes = {}
    for segment, review in reviews.items():
        result = results[segment]
        fix = checked_fix(memory.settings.policy, segment, result, review)
        if fix and not (result.entry and result.entry.human_edited):
            fixes[segment] = fix
    return fixes


def _apply(memory: TranslationMemory, segment: Segment, korean: str, review: Review) -> Entry:
    """Accept a rewrite, as read, and give its entry."""
    job, cleared = memory.redo_job(segment), memory.lookup(segment).cleared
    with memory.cache.writing():
        memory.cache.accept(job.key, Translation(korean, shown_code(segment), about_sense(cleared)))
        memory.cache.set_json(review_key(segment, korean), asdict(Review(review.editor)))
    return entry_of(memory, segment, memory.cached_for(segment, job))
