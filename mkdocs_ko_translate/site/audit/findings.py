"""Turn what is known about a site's segments into findings, each at a file and line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from mkdocs_ko_translate.checks.fault import Fault, errors_in
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.korean.stock import stock_korean
from mkdocs_ko_translate.markup.align import align, in_slots_of
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.markup.inline import to_markdown
from mkdocs_ko_translate.markup.locate import Locator
from mkdocs_ko_translate.report.coverage import Coverage
from mkdocs_ko_translate.report.finding import Finding, finding_for, for_site
from mkdocs_ko_translate.report.remedies import Situation, excepted_term
from mkdocs_ko_translate.report.shell import command_line
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.acceptance import change_since_accepted
from mkdocs_ko_translate.site.english.pages import EnglishPage, read_source
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import KOREAN_FOLDER, display_path
from mkdocs_ko_translate.translation.editor import checked_fix
from mkdocs_ko_translate.translation.lookup import LookupResult, State
from mkdocs_ko_translate.translation.memory import TranslationMemory

NO_COUNTERPART = Fault("unmatched", "this English has no counterpart in the translation", "warning")


def lines_of(path: Path | None, segments: Iterable[Segment]) -> dict[Segment, int]:
    if not (path and path.is_file()):
        return {}
    source = read_source(path)
    locator = Locator(source)
    return {s: locator.line_of(start) for s, (start, _) in locator.locate(list(segments)).items()}


class Findings:
    """Makes findings about one site, and knows the file and line of each segment."""

    def __init__(self, text: SiteText, memory: TranslationMemory, config_path: Path) -> None:
        self._text = text
        self._memory = memory
        self.config_path = config_path
        self._lines = cache(self._find_lines)

    def of_contexts(self) -> Iterator[Finding]:
        """Report each `msgctxt` of a reviewer's that names no use of its English."""
        index = self._memory.index
        for entry, advice in index.unmatched_contexts() if index else ():
            file = display_path(self._memory.catalog.folder / entry.file)
            fix = "Change the msgctxt to one of those, or delete the entry."
            effect = "Readers do not see this entry's Korean."
            yield Finding(file, entry.line, "catalog", "warning", advice, fix=fix, effect=effect)

    def of_manual_pages(self, pages: Iterable[EnglishPage]) -> Iterator[Finding]:
        """Report each block of English that changed after its page's translation was accepted."""
        for page in pages:
            change = change_since_accepted(page, self._memory.settings.catalog_dir)
            if not (change and page.manual_page):
                continue
            korean, file = display_path(page.manual_page), display_path(page.path or page.name)
            command = command_line(self.config_path, "accept", page.name)
            fix = f"Update {korean}, then run `{command}`."
            message = f"this English is newer than {korean}"
            found = Finding(file, 1, "outdated", "warning", message, fix=fix, page=page.name)
            found = replace(found, effect="Readers see the Korean of the older English.")
            yield from (replace(found, line=new.line, english=new.text) for new in change.new)
            if not change.new:
                yield replace(
                    found, message=f"English was removed or moved since {korean} was accepted"
                )

    def of_orphans(self) -> Iterator[Finding]:
        fix = "Give it the name of its English page, or delete it."
        for name, path in self._text.site.orphans.items():
            message = "this Korean page has no English page"
            effect = "Readers see it as a page of its own, on the English site too."
            if name.startswith(KOREAN_FOLDER):
                effect = "Readers cannot see it, since it is not published."
            yield Finding(
                display_path(path), 1, "orphan", "warning", message, fix=fix, effect=effect
            )

    def of_catalog(self) -> Iterator[Finding]:
        for path, error in self._memory.catalog.errors():
            yield finding_for(
                Fault("catalog", str(error)), None, "", display_path(path), error.line
            )

    def of_segment(self, segment: Segment, faults: Iterable[Fault]) -> Iterator[Finding]:
        result = self._memory.lookup(segment)
        korean = segment.readable(result.korean or result.rejected)
        for fault in faults:
            situation = self._situation(segment, result, fault)
            found = finding_for(fault, segment, korean, *self.place(segment, result), situation)
            yield from for_site([found], self.config_path)

    def place(self, segment: Segment, result: LookupResult) -> tuple[str, int]:
        """Point at the catalog's Korean if there is some, and else at the English."""
        if result.entry and result.entry.korean:
            path, line = self._memory.catalog.locate(result.entry, segment.page)
            return display_path(path), line
        return self.place_of_english(segment)

    def place_of_english(self, segment: Segment) -> tuple[str, int]:
        path = self._path(segment.page)
        file = display_path(path) if path and path.is_file() else segment.page
        return file, self._lines(segment.page).get(segment, 0)

    def _situation(self, segment: Segment, result: LookupResult, fault: Fault) -> Situation:
        settings, entry = self._memory.settings, result.entry
        proposed = None
        if fault.rule == "meaning" and (review := self._memory.review_of(segment, result)):
            proposed = checked_fix(settings.policy, segment, result, review)
        return Situation(
            "reviewer" if entry and entry.human_edited else "machine",
            has_korean=bool(result.korean),
            is_withheld=settings.reviewed_only and result.state == "machine",
            has_model=bool(settings.models),
            is_given_up=bool(result.given_up or (entry and entry.failed and not settings.models)),
            page=segment.page,
            proposed=to_markdown(segment, proposed) if proposed else "",
            excepted=excepted_term(fault, segment, settings.policy),
        )

    def _find_lines(self, page: str) -> dict[Segment, int]:
        twins = self._text.spelled_twins(page)
        lines = lines_of(self._path(page), twins.values())
        return {segment: lines[twin] for segment, twin in twins.items() if twin in lines}

    def _path(self, page: str) -> Path | None:
        return self._text.site.pages[page].path if page else self.config_path


def check_written(
    english: Document,
    korean: Document,
    path: Path,
    policy: Policy,
    coverage: Coverage | None = None,
) -> Iterator[Finding]:
    """Check a page that a person translated, segment by segment."""
    pairs = dict(align(english, korean))
    lines = cache(lambda: lines_of(path, korean.segments))  # a sound page has no use for them
    so_far: list[Segment] = []
    for ours in english.segments:
        theirs = pairs.get(ours)
        if theirs:
            so_far.append(theirs)
        if not needs_translator(ours, policy):
            continue
        if theirs:
            wording = in_slots_of(ours, theirs, by_person=True)
            faults = policy.judge(ours, wording, by_person=True).faults
            state: State = "failed" if errors_in(faults) else "reviewed"
        else:
            state = "missing"
            faults = [NO_COUNTERPART]
        if coverage:
            coverage.add(ours, state, policy)
        for fault in faults:
            line = next((lines()[s] for s in reversed(so_far) if s in lines()), 0)
            yield finding_for(
                fault,
                ours,
                theirs.readable(theirs.text) if theirs else "",
                display_path(path),
                line,
                Situation("manual", excepted=excepted_term(fault, ours, policy)),
            )


def needs_translator(segment: Segment, policy: Policy) -> bool:
    return not (policy.read(segment).is_exempt or stock_korean(segment))
