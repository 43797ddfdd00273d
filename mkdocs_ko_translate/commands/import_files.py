"""`ko-translate import FILE…`: merge reviewers' PO files, and say what became of each entry."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import click

from mkdocs_ko_translate.checks.fault import Severity
from mkdocs_ko_translate.commands.glossary import adopt_terms, unlisted_terms
from mkdocs_ko_translate.commands.workspace import Workspace, workspace_of
from mkdocs_ko_translate.errors import CatalogError, InputError
from mkdocs_ko_translate.glossary.terms import Term, make_term, merge
from mkdocs_ko_translate.report.finding import Finding, as_terminal, finding_for, for_site
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.report.remedies import ASK_A_REVIEWER, Situation, excepted_term
from mkdocs_ko_translate.report.shell import command_line
from mkdocs_ko_translate.review.masking import unmasked
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.storage.catalog import Entry, read_file
from mkdocs_ko_translate.translation.catalog.importing import Import, Outcome, Result
from mkdocs_ko_translate.translation.catalog.index import CatalogIndex
from mkdocs_ko_translate.translation.catalog.proposals import Proposal, ProposalReader
from mkdocs_ko_translate.translation.catalog.review_file import GLOSSARY_CONTEXT, is_review_file
from mkdocs_ko_translate.translation.suggestions import impact_of

_KEPT = "This Korean is kept as an obsolete entry."
_NOT_TAKEN = "Readers see what they saw before. This was not imported."
_TRY_AGAIN = "Mend it in a text editor, and import the file again."
# The severity, message, effect and fix of each result that no check explains.
_REPORTS: dict[Result, tuple[Severity, str, str, str]] = {
    "conflict": (
        "error",
        "a person has given this English other Korean here",
        f"Readers see the catalog's Korean. {_KEPT}",
        "To keep the catalog's, do nothing. To take the file's every time, run `{overwrite}`.",
    ),
    "changed": (
        "warning",
        "this English has been changed or removed since it was reviewed",
        f"Readers do not see it, since it is for other English. {_KEPT}",
        "Run `ko-translate translate` if the new English has no Korean yet. "
        "Then have the new Korean reviewed.",
    ),
    "unsure": (
        "warning",
        "the site has changed, and it is not certain which use of this English was meant",
        f"Readers see what they saw before. {_KEPT}",
        f"To use it, {ASK_A_REVIEWER}.",
    ),
    "unwritable": (
        "error",
        "the catalog cannot be read where this belongs",
        _NOT_TAKEN,
        "Mend what `ko-translate check` reports in the catalog, and import the file again.",
    ),
}
_COUNTS: dict[Result, str] = {
    "corrected": "corrected",
    "approved": "approved",
    "unchanged": "already in the catalog",
    "conflict": "in conflict",
    "refused": "refused by a check",
    "changed": "for English that has changed",
    "unsure": "with no certain place",
    "unwritable": "not written",
}


@dataclass(slots=True)
class _Contents:
    """What the imported files hold."""

    proposals: list[Proposal] = field(default_factory=list)
    terms: list[Entry] = field(default_factory=list)
    malformed: list[Finding] = field(default_factory=list)


def import_files(
    workspace: Workspace, paths: Sequence[Path], page: str | None, *, overwrite: bool
) -> bool:
    """Say whether nothing is left that needs a person."""
    memory = workspace.memory
    index = memory.index or CatalogIndex(memory.catalog, memory.pages, memory.private_text)
    reader, contents = ProposalReader(memory.catalog, index), _Contents()
    if page is not None:
        page = _page_named(page, workspace, paths)
    for path in paths:  # all of them, before anything is written
        _read(path, page, reader, workspace.text, contents)
    merger = Import(memory, index, overwrite=overwrite)
    merger.consider(contents.proposals)
    outcomes = merger.save()
    found = [finding for each in outcomes for finding in _findings(each, workspace, page)]
    are_terms_in_use = not contents.terms or _add_terms(workspace, contents.terms, found)
    found = sorted({*contents.malformed, *found}, key=lambda f: (f.file, f.line, f.message))
    if found:
        click.echo(as_terminal(for_site(found, workspace.host.config_path)))
    click.echo(_summary(outcomes))
    return are_terms_in_use and all(finding.severity != "error" for finding in found)


def _page_named(argument: str, workspace: Workspace, paths: Sequence[Path]) -> str:
    if Path(argument).resolve() == workspace.host.config_path.resolve():
        pages = [""]
    else:
        pages = workspace.select([argument])
    if len(pages) != 1 or len(paths) != 1:
        raise InputError("--page names the one page that one file is for.")
    return pages[0]


def _read(
    path: Path, page: str | None, reader: ProposalReader, text: SiteText, contents: _Contents
) -> None:
    name = display_path(path)
    try:
        file = read_file(path, name)
        is_review = is_review_file(file)
    except CatalogError as error:
        raise InputError(f"{name}:{error.line}: {error}. Nothing was imported.") from error
    if not (file.entries or file.headers):
        raise InputError(f"{name} is not a PO file, or is empty. Nothing was imported.")
    errors = list(file.errors)
    if is_review:
        for entry in (entry for entry in file.entries if not entry.obsolete):
            if entry.context == GLOSSARY_CONTEXT:
                contents.terms.append(entry)
                continue
            try:
                contents.proposals.append(reader.of_review_entry(unmasked(entry, text)))
            except CatalogError as error:
                errors.append(error)
    elif file.entries:
        if page is None:
            page = _the_page(reader.likely_pages(file.entries, path), name)
        contents.proposals += reader.of_catalog_file(file.entries, page)
    contents.malformed += (
        Finding(name, e.line, "malformed", "error", str(e), fix=_TRY_AGAIN, effect=_NOT_TAKEN)
        for e in errors
    )


def _the_page(pages: Sequence[str], name: str) -> str:
    if len(pages) == 1:
        return pages[0]
    doubt = "matches no page of this site"
    if pages:
        doubt = "could be for " + " or ".join(page or "the configuration" for page in pages[:6])
    raise InputError(f"{name} {doubt}. Name its page with --page. Nothing was imported.")


def _findings(outcome: Outcome, workspace: Workspace, page: str | None) -> Iterator[Finding]:
    entry, use = outcome.proposal.entry, outcome.use
    if outcome.result in _REPORTS:
        severity, message, effect, fix = _REPORTS[outcome.result]
        options = [] if page is None else ["--page", page or str(workspace.host.config_path)]
        again = command_line(None, "import", entry.file, *options, "--overwrite")
        found = _about(entry, outcome.result, severity, message)
        yield replace(found, effect=effect, fix=fix.format(overwrite=again))
    elif use:
        settings = workspace.memory.settings
        for fault in outcome.faults:
            situation = Situation(
                "imported",
                has_korean=outcome.result != "refused",
                is_withheld=settings.reviewed_only and entry.fuzzy,
                excepted=excepted_term(fault, use, settings.policy),
            )
            yield finding_for(fault, use, entry.korean, entry.file, entry.line, situation)


def _about(entry: Entry, rule: str, severity: Severity, message: str) -> Finding:
    return Finding(entry.file, entry.line, rule, severity, message, entry.english, entry.korean)


def _add_terms(workspace: Workspace, entries: Sequence[Entry], found: list[Finding]) -> bool:
    """Add the terms that reviewers ask for, and report the others. Say whether they are in use."""
    host, path = workspace.host, workspace.project.glossary_file
    in_use, unlisted = workspace.memory.settings.policy.index.terms, unlisted_terms(host, path)
    wanted: dict[Term, Entry] = {}
    for entry in entries:
        known = merge([*in_use, *unlisted, *wanted])
        try:
            term = make_term(entry.english, {"ko": entry.korean}, "in this file", keep=False)
            if len(merge([*known, term])) > len(known):
                wanted[term] = entry
        except InputError as error:
            fix = "Change the glossary or this entry, and import the file again."
            refusal = _about(entry, "glossary", "error", str(error))
            found.append(replace(refusal, fix=fix, effect=_NOT_TAKEN))
    if not wanted:
        return True
    with workspace_of(host, workspace.text) as now:  # with the corrections that go with the terms
        impact = impact_of([*unlisted, *wanted], now.memory, now.segments())
    for term, entry in wanted.items():
        if blocked := impact.blocked[term.english]:
            message = f"this term would block {counted(blocked, 'segment')} that a person reviewed"
            fix = "Have a reviewer use the term in those too, and import the file again."
            refusal = _about(entry, "glossary", "warning", message)
            found.append(replace(refusal, fix=fix, effect=_NOT_TAKEN))
    if all(impact.blocked[term.english] for term in wanted):
        return True
    is_in_use = adopt_terms(host, path, dict.fromkeys(wanted, ()), impact)
    if impact.redone:
        click.echo(
            f"The new terms hold back the machine's Korean in up to "
            f"{counted(impact.redone, 'segment')}, "
            f"until you run `{command_line(host.config_path, 'translate')}`."
        )
    return is_in_use


def _summary(outcomes: Sequence[Outcome]) -> str:
    entries = {(each.result, each.proposal.entry.place) for each in outcomes}
    counts = Counter(result for result, _ in entries)
    parts = [f"{counts[result]:,} {words}" for result, words in _COUNTS.items() if counts[result]]
    return f"Entries: {', '.join(parts)}" if parts else "No entry differs from the catalog"
