"""What a build says about the text that it could not put into Korean."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from mkdocs_ko_translate.checks.fault import errors_in
from mkdocs_ko_translate.checks.rules import GLOSSARY_CHECKS
from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.report.progress import counted, pages_of
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.acceptance import change_since_accepted
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import display_path
from mkdocs_ko_translate.translation.memory import TranslationMemory

_ALL_PRIVATE = (
    "Every page is opted out or has a password, so none was translated. A page with a password "
    "is sent only if its front matter says `translate: true`."
)


def build_messages(
    korean: KoreanText,
    manual_html: Mapping[str, str],
    config_path: Path,
    stopped: RunStoppedError | None,
    *,
    of_missing: bool = True,
) -> Iterator[tuple[int, str]]:
    """Give a message for each fault, and one for all the text that no model was asked about.

    Each comes with its log level. A warning fails a strict build.
    """
    memory, site = korean.memory, korean.text.site
    problem = str(stopped) if stopped else memory.cache.problem
    may_lag = memory.settings.missing != "error"
    failed, missing = [], []
    for segments in korean.published.values():
        english = {(s.is_title, s.text): s for s, text in segments.items() if not text}
        for segment in english.values():
            result = memory.lookup(segment)
            is_missing = result.state == "missing" and of_missing
            is_rejected = is_missing and result.rejected and (may_lag or not problem)
            if result.state == "failed" or is_rejected:
                failed.append(segment)
            elif is_missing and not memory.settings.reviewed_only:
                missing.append(segment)
    level = logging.INFO if may_lag and not memory.cache.problem else logging.WARNING
    if missing:
        amount = counted(len(missing), "segment")
        yield level, f"{amount} left in English, in {pages_of(missing)}. {problem or _why(memory)}"
    elif problem:
        yield level, problem
    if site.pages and all(page.is_excluded for page in site.pages.values()):
        yield logging.INFO, _ALL_PRIVATE
    for name, path in site.orphans.items():
        if name not in site.pages:
            yield (
                logging.WARNING,
                f"{display_path(path)} has no English page, so it is not published.",
            )
    for name in manual_html:
        if change_since_accepted(site.pages[name], memory.settings.catalog_dir):
            yield logging.INFO, f"{name} has changed since its manual translation was accepted."
    if failed or manual_html or memory.catalog.broken:
        for message in _faults(korean, failed, manual_html, config_path):
            yield logging.WARNING, message


def preview_warnings(
    korean: KoreanText, manual_html: Mapping[str, str], config_path: Path
) -> list[str]:
    """Missing Korean is no fault in the preview, which is still translating."""
    messages = build_messages(korean, manual_html, config_path, None, of_missing=False)
    return [message for _, message in messages]


def _why(memory: TranslationMemory) -> str:
    if memory.catalog.broken:
        return "Text whose catalog entry cannot be read is not sent to a model."
    return "With `provider: none` no model is asked: run `ko-translate translate` with a provider."


def _faults(
    korean: KoreanText, failed: Sequence[Segment], manual_html: Mapping[str, str], config_path: Path
) -> Iterator[str]:
    # Imported here, since a sound build has no use for line numbers or alignment.
    from mkdocs_ko_translate.report.finding import shorten
    from mkdocs_ko_translate.site.audit.findings import Findings, check_written

    memory = korean.memory
    findings = Findings(korean.text, memory, config_path)
    yield from (f"{f.place}: {f.message}. {f.fix}" for f in findings.of_catalog())
    for segment in failed:
        found = list(findings.of_segment(segment, errors_in(memory.lookup(segment).faults)))
        where = "" if found[0].file.endswith(segment.page) else f" on {segment.page}"
        causes = "; ".join(f"{shorten(f.message, 120)} [{f.rule}]" for f in found[:3])
        yield f'{found[0].place}: "{shorten(found[0].english)}" stays in English{where}: {causes}'
    for name, html in manual_html.items():
        page, policy = korean.text.site.pages[name], memory.settings.policy
        assert page.manual_page
        for finding in check_written(Document(page.html), Document(html), page.manual_page, policy):
            if finding.rule in GLOSSARY_CHECKS and finding.severity == "error":
                yield f"{finding.place}: {finding.message} [{finding.rule}]"
