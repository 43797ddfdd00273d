"""`ko-translate check`: judge what is stored or written. No model, and no network."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mkdocs_ko_translate.checks.fault import Fault, Severity, errors_in
from mkdocs_ko_translate.checks.policy import GLOSSARY_CHECKS, Policy
from mkdocs_ko_translate.commands.pairs import read_pairs
from mkdocs_ko_translate.commands.selection import Selection
from mkdocs_ko_translate.commands.workspace import Workspace, open_host, workspace_of
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import HostName, SiteChoice
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.report.coverage import Coverage, Listed, as_list
from mkdocs_ko_translate.report.finding import Finding, as_terminal, finding_for, for_site
from mkdocs_ko_translate.report.github import as_github
from mkdocs_ko_translate.report.page import as_html
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.findings import Findings, check_written
from mkdocs_ko_translate.site.audit.left_in_english import left_in_english
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.site.project import shown
from mkdocs_ko_translate.storage.catalog import Catalog, file_for
from mkdocs_ko_translate.translation.result import LookupResult, State


class Report(NamedTuple):
    """What a command that only reads has to say."""

    text: str
    notes: list[str]
    """For standard error."""
    is_fine: bool = True


@dataclass(frozen=True, slots=True)
class CheckOptions:
    """The arguments of the command."""

    pages: Sequence[str] = ()
    form: str = "terminal"
    output: Path | None = None
    list_english: bool = False
    host: HostName | None = None


def check(host: Host, options: CheckOptions) -> Report:
    if options.output:
        host.refuse_if_published(options.output)
    selection = Selection(options.pages, host)
    if selection.is_everything:
        text = SiteText(host.read(), spelled=True)
        return _check_pages(host, text, list(text.pages), options)
    site = host.read_some(selection.__contains__)
    if not selection.is_met_by(site):  # it is no page, but any page may include it
        with open_host(SiteChoice(host.config_path, options.host)) as again:
            return check(again, replace(options, pages=()))
    site.orphans = {name: path for name, path in site.orphans.items() if name in selection}
    pages = [name for name in site.pages if name in selection]
    return _check_pages(host, SiteText(site, spelled=True), pages, options)


def _check_pages(host: Host, text: SiteText, pages: list[str], options: CheckOptions) -> Report:
    catalog_dir = host.project.settings.catalog_dir
    own_files = None if "" in pages else Catalog(catalog_dir, set(map(file_for, pages)))
    with ExitStack() as stack:
        workspace = stack.enter_context(workspace_of(host, text, own_files))
        results = map(workspace.memory.lookup, workspace.segments(pages))
        # Text that has moved here has its Korean in another page's file.
        if own_files is not None and not all(map(_is_settled, results)):
            workspace = stack.enter_context(workspace_of(host, text))
        found, coverage = check_site(workspace, pages)
        if options.list_english or options.form == "html":
            listed = left_in_english(text, workspace.memory, pages, workspace.findings())
            coverage.left_in_english = list(listed)
    return report_of(options.form, for_site(found, host.config_path), coverage)


def _is_settled(result: LookupResult) -> bool:
    return result.state == "exempt" or result.is_from_catalog


def check_site(workspace: Workspace, pages: Sequence[str]) -> tuple[list[Finding], Coverage]:
    memory, findings, site = workspace.memory, workspace.findings(), workspace.text.site
    policy = memory.settings.policy
    found = [*findings.of_catalog(), *findings.of_contexts()]
    if "" not in pages:
        files = {shown(memory.catalog.folder / file_for(page)) for page in pages}
        found = [finding for finding in found if finding.file in files]
    coverage = Coverage(terms={term: Counter() for term in policy.index.terms})
    for segment in workspace.segments(pages):
        result = memory.lookup(segment)
        lack = _lack(result, bool(memory.catalog), memory.settings.missing)
        faults = [*result.faults, *filter(None, [lack])]
        found += findings.of_segment(segment, (f for f in faults if f.severity != "off"))
        state: State = "failed" if errors_in(result.faults) else "missing" if lack else result.state
        coverage.add(segment, state, policy)
        coverage.exceptions += _exceptions(segment, result, findings)
    manual = [page for name in pages if (page := site.pages.get(name)) and page.written]
    found += _check_manual_pages(workspace.host, manual, coverage)
    found += (*findings.of_manual_pages(manual), *findings.of_orphans())
    coverage.exceptions = list(dict.fromkeys(coverage.exceptions))
    return list(dict.fromkeys(found)), coverage


def _check_manual_pages(
    host: Host, pages: Sequence[EnglishPage], coverage: Coverage
) -> Iterator[Finding]:
    get_renderer = cache(host.renderer)  # it tries out each extension; most sites need none
    for page in pages:
        if page.written and page.path:
            renderer = get_renderer()
            host.focus(page.name)
            english, korean = (
                renderer.document(read_page(p)[0], page.name) for p in (page.path, page.written)
            )
            policy = host.project.settings.policy
            yield from check_written(english, korean, page.written, policy, coverage)


def _exceptions(segment: Segment, result: LookupResult, findings: Findings) -> Iterator[Listed]:
    for rule, _, term in (key.partition(":") for key in result.verdicts):
        if rule in GLOSSARY_CHECKS and result.korean:
            texts = segment.readable(segment.text), segment.readable(result.korean)
            reason = f"'{term}' is used in another sense"
            yield Listed(*findings.place(segment, result), reason, *texts)


def check_folders(
    choice: SiteChoice, source: Path, target: Path, form: str, output: Path | None
) -> Report:
    """A site's config, if there is one, gives the Markdown dialect and the policy."""
    with open_host(choice, needs_plugin=False) if choice.find_config() else nullcontext() as host:
        if host and output:
            host.refuse_if_published(output)
        return report_of(form, *_check_pairs(source, target, host))


def _check_pairs(source: Path, target: Path, site: Host | None) -> tuple[list[Finding], Coverage]:
    policy = site.project.settings.policy if site else Policy()
    found: list[Finding] = []
    coverage = Coverage()
    for pair in read_pairs(source, target, site):
        if pair.korean:
            found += check_written(pair.english, pair.korean, pair.target, policy, coverage)
        else:
            fault = Fault("unmatched", f"there is no {shown(pair.target)}", "warning")
            found.append(finding_for(fault, None, "", shown(pair.source), 1))
    if not coverage.pages:
        raise InputError(f"No page in {target} has the name of a page in {source}.")
    return found, coverage


def report_of(form: str, findings: list[Finding], coverage: Coverage) -> Report:
    return Report(
        format_report(form, findings, coverage),
        [],
        not any(finding.severity == "error" for finding in findings),
    )


def format_report(form: str, findings: list[Finding], coverage: Coverage) -> str:
    if form == "html":
        return as_html(findings, coverage)
    if form == "github":
        return as_github(findings)
    lists = {"exceptions": coverage.exceptions, "left_in_english": coverage.left_in_english}
    if form == "json":
        listed = {
            name: [each._asdict() for each in items] for name, items in lists.items() if items
        }
        return json.dumps({"findings": list(map(asdict, findings)), **listed}, indent=2)
    titled = zip(("Glossary exceptions", "Left in English on purpose"), lists.values(), strict=True)
    return "\n\n".join([*(as_list(*each) for each in titled if each[1]), as_terminal(findings)])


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
