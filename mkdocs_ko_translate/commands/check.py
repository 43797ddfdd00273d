"""`ko-translate check`: judge what is stored or written. No model, and no network."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import click

from mkdocs_ko_translate.checks.fault import Fault, Severity, errors_in
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.rules import GLOSSARY_CHECKS
from mkdocs_ko_translate.commands.console import (
    FOLDER,
    exit_with,
    format_option,
    output_option,
    site_options,
    write_report,
)
from mkdocs_ko_translate.commands.pairs import read_pairs
from mkdocs_ko_translate.commands.selection import Selection
from mkdocs_ko_translate.commands.workspace import Workspace, open_host, workspace_of
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.report.coverage import Coverage, Listed
from mkdocs_ko_translate.report.finding import Finding, finding_for, for_site
from mkdocs_ko_translate.report.formats import format_report
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.findings import Findings, check_written
from mkdocs_ko_translate.site.audit.left_in_english import left_in_english
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.storage.catalog import Catalog, file_for
from mkdocs_ko_translate.translation.lookup import LookupResult, State


@click.command()
@site_options
@click.argument("pages", nargs=-1)
@click.option("--source", type=FOLDER, help="Check a folder of English Markdown against --target.")
@click.option("--target", type=FOLDER, help="The folder of its translations.")
@format_option
@output_option
@click.option("--list-english", is_flag=True, help="Also list what is left in English on purpose.")
def check(
    choice: SiteChoice,
    pages: Sequence[str],
    source: Path | None,
    target: Path | None,
    form: str,
    output: Path | None,
    list_english: bool,
) -> None:
    """Check every translation against the policy, with no model and no network.

    PAGES limits it to some pages or folders. A page's catalog file or manual translation will do.

    Example: ko-translate check --format html -o report.html
    """
    if bool(source) != bool(target):
        raise click.UsageError("--source and --target go together.")
    if source and (pages or list_english):
        raise click.UsageError("PAGES and --list-english are for a site, not for --source.")
    # Folders need no site. If there is one, it gives the Markdown dialect and the policy.
    if source and target and not choice.find_config():
        found, coverage = _check_folders(source, target, None)
    else:
        with open_host(choice, needs_plugin=not source) as host:
            if output:
                host.refuse_if_published(output)
            if source and target:
                found, coverage = _check_folders(source, target, host)
            else:
                found, coverage = _check_site(host, pages, list_english or form == "html")
    write_report(format_report(form, found, coverage), form, output)
    exit_with(all(finding.severity != "error" for finding in found))


def _check_site(
    host: Host, arguments: Sequence[str], list_english: bool
) -> tuple[list[Finding], Coverage]:
    selection = Selection(arguments, host)
    site = host.read() if selection.is_everything else host.read_some(selection.__contains__)
    if not (selection.is_everything or selection.is_met_by(site)):
        # It names a file that is no page, which any page may include. A host reads only once.
        with open_host(SiteChoice(host.config_path, host.name)) as again:
            return _check_site(again, (), list_english)
    site.orphans = {name: path for name, path in site.orphans.items() if name in selection}
    text = SiteText(site, spelled=True)
    pages = [name for name in text.pages if name in selection]
    with _workspace_for(host, text, pages) as workspace:
        found, coverage = _check_pages(workspace, pages)
        if list_english:
            listed = left_in_english(text, workspace.memory, pages, workspace.findings())
            coverage.left_in_english = list(listed)
    return for_site(found, host.config_path), coverage


@contextmanager
def _workspace_for(host: Host, text: SiteText, pages: Sequence[str]) -> Iterator[Workspace]:
    """Read only these pages' catalog files, unless some Korean may be in another page's."""
    if "" not in pages:
        own_files = Catalog(host.project.settings.catalog_dir, set(map(file_for, pages)))
        with workspace_of(host, text, own_files) as workspace:
            if all(_is_settled(workspace.memory.lookup(s)) for s in workspace.segments(pages)):
                yield workspace
                return
    with workspace_of(host, text) as workspace:
        yield workspace


def _is_settled(result: LookupResult) -> bool:
    return result.state == "exempt" or result.is_from_catalog


def _check_pages(workspace: Workspace, pages: Sequence[str]) -> tuple[list[Finding], Coverage]:
    memory, findings, site = workspace.memory, workspace.findings(), workspace.text.site
    policy = memory.settings.policy
    found = [*findings.of_catalog(), *findings.of_contexts()]
    if "" not in pages:
        files = {display_path(memory.catalog.folder / file_for(page)) for page in pages}
        found = [finding for finding in found if finding.file in files]
    coverage = Coverage(terms={term: Counter() for term in policy.index.terms})
    for segment in workspace.segments(pages):
        result = memory.lookup(segment)
        lack = _lack(result, bool(memory.catalog), memory.settings.missing)
        faults = [*result.faults, lack] if lack else result.faults
        found += findings.of_segment(segment, (f for f in faults if f.severity != "off"))
        state: State = "missing" if lack else result.state
        if errors_in(result.faults):
            state = "failed"
        coverage.add(segment, state, policy)
        coverage.exceptions += _exceptions(segment, result, findings)
    manual = [page for name in pages if (page := site.pages.get(name)) and page.manual_page]
    found += _check_manual_pages(workspace.host, manual, coverage)
    found += (*findings.of_manual_pages(manual), *findings.of_orphans())
    coverage.exceptions = list(dict.fromkeys(coverage.exceptions))
    return list(dict.fromkeys(found)), coverage


def _check_manual_pages(
    host: Host, pages: Sequence[EnglishPage], coverage: Coverage
) -> Iterator[Finding]:
    get_renderer = cache(host.renderer)  # it tries out each extension; most sites need none
    for page in pages:
        if page.manual_page and page.path:
            renderer = get_renderer()
            host.focus(page.name)
            english, korean = (
                renderer.document(read_page(p)[0], page.name) for p in (page.path, page.manual_page)
            )
            policy = host.project.settings.policy
            yield from check_written(english, korean, page.manual_page, policy, coverage)


def _exceptions(segment: Segment, result: LookupResult, findings: Findings) -> Iterator[Listed]:
    for key, reason in result.cleared.items():
        rule, _, term = key.partition(":")
        if rule in GLOSSARY_CHECKS and result.korean:
            texts = segment.readable(segment.text), segment.readable(result.korean)
            yield Listed(*findings.place(segment, result), f"'{term}' is waived: {reason}", *texts)


def _check_folders(source: Path, target: Path, site: Host | None) -> tuple[list[Finding], Coverage]:
    policy = site.project.settings.policy if site else Policy()
    found: list[Finding] = []
    coverage = Coverage()
    for pair in read_pairs(source, target, site):
        if pair.korean:
            found += check_written(pair.english, pair.korean, pair.target, policy, coverage)
        else:
            fault = Fault("unmatched", f"there is no {display_path(pair.target)}", "warning")
            found.append(finding_for(fault, None, "", display_path(pair.source), 1))
    if not coverage.pages:
        raise InputError(f"No page in {target} has the name of a page in {source}.")
    return found, coverage


def _lack(result: LookupResult, has_catalog: bool, severity: Severity) -> Fault | None:
    """The cache is not committed, so beside a catalog it does not count."""
    if _is_settled(result) or (result.faults and not result.korean):
        return None
    if has_catalog and (result.job or result.korean):
        return Fault("missing", "the catalog has no Korean for this English", severity)
    if result.job and not result.korean:
        mild: Severity = "off" if severity == "off" else "warning"
        return Fault("missing", "this has not been translated yet", mild)
    return None
