"""`ko-translate check`: judge what is stored or written. No model, and no network."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import click

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.commands.console import (
    FOLDER,
    exit_with,
    format_option,
    output_option,
    site_options,
    write_report,
)
from mkdocs_ko_translate.commands.pairs import read_pairs
from mkdocs_ko_translate.commands.reports import Report, report_of
from mkdocs_ko_translate.commands.selection import Selection
from mkdocs_ko_translate.commands.workspace import Workspace, open_host, workspace_of
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.report.coverage import Coverage
from mkdocs_ko_translate.report.finding import Finding, finding_for, for_site
from mkdocs_ko_translate.review.rows import ReviewedSite
from mkdocs_ko_translate.site.audit.findings import check_written
from mkdocs_ko_translate.site.audit.left_in_english import EnglishFinder
from mkdocs_ko_translate.site.audit.pages import check_pages, is_settled, manual_pages_among
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.manual_pages import read_page
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.storage.catalog import Catalog, file_for


@click.command()
@site_options
@click.argument("pages", nargs=-1)
@click.option("--source", type=FOLDER, help="Check a folder of English Markdown against --target.")
@click.option("--target", type=FOLDER, help="The folder of its translations.")
@format_option
@output_option
@click.option("--list-english", is_flag=True, help="Also list what is still English, and why.")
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
        report = _check_folders(source, target, None, form)
    else:
        with open_host(choice, needs_plugin=not source) as host:
            if output:
                host.refuse_if_published(output)
            if source and target:
                report = _check_folders(source, target, host, form)
            else:
                report = check_site(host, pages, form, list_english=list_english)
    write_report(report.text, form, output)
    exit_with(all(finding.severity != "error" for finding in report.findings))


def check_site(
    host: Host, arguments: Sequence[str], form: str, *, list_english: bool = False
) -> Report:
    selection = Selection(arguments, host)
    site = host.read() if selection.is_everything else host.read_some(selection.__contains__)
    if not (selection.is_everything or selection.is_met_by(site)):
        # It names a file that is no page, which any page may include. A host reads only once.
        with open_host(SiteChoice(host.config_path, host.name)) as again:
            return check_site(again, (), form, list_english=list_english)
    site.orphans = {name: path for name, path in site.orphans.items() if name in selection}
    text = SiteText(site, spelled=True)
    pages = [name for name in text.pages if name in selection]
    with _workspace_for(host, text, pages) as workspace:
        memory, findings = workspace.memory, workspace.findings()
        found, coverage = check_pages(text, memory, findings, pages)
        found += _check_manual_pages(host, manual_pages_among(text, pages), coverage)
        finder = EnglishFinder(text, memory, findings)
        if form in ("html", "review"):
            coverage.left_in_english = list(finder.on_purpose(pages))
        elif list_english and selection.is_everything:
            coverage.english = finder.in_site(host.project, host.docs_dir)
        elif list_english:
            coverage.english = finder.in_pages(pages)
        found = for_site(dict.fromkeys(found), host.config_path)
        reviewed = ReviewedSite(host.project.site_name, text, memory, findings)
        return report_of(form, found, coverage, reviewed)


@contextmanager
def _workspace_for(host: Host, text: SiteText, pages: Sequence[str]) -> Iterator[Workspace]:
    """Read only these pages' catalog files, unless some Korean may be in another page's."""
    if "" not in pages:
        own_files = Catalog(host.project.settings.catalog_dir, set(map(file_for, pages)))
        with workspace_of(host, text, own_files) as workspace:
            if all(is_settled(workspace.memory.lookup(s)) for s in workspace.segments(pages)):
                yield workspace
                return
    with workspace_of(host, text) as workspace:
        yield workspace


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


def _check_folders(source: Path, target: Path, site: Host | None, form: str) -> Report:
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
    return report_of(form, found, coverage, None)
