"""What a build says about the text that it could not put into Korean."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from mkdocs_ko_translate.edition.korean_text import KoreanText
from mkdocs_ko_translate.policy.policy import GLOSSARY_CHECKS, errors_in
from mkdocs_ko_translate.report.progress import counted

_PAGES_NAMED = 5


def complaints(
    korean: KoreanText, written_html: Mapping[str, str], config_path: Path, *, of_missing: bool
) -> Iterator[str]:
    """Give one message for each fault, and one for all the text that no model was asked about."""
    translator = korean.translator
    failed, missing = [], []
    for segments in korean.shown.values():
        for segment in {
            (s.is_title, s.text): s for s, text in segments.items() if not text
        }.values():
            outcome = translator.outcome(segment)
            if outcome.state == "failed" or (
                outcome.rejected and not outcome.korean and of_missing
            ):
                failed.append(segment)
            elif outcome.state == "missing" and not translator.settings.reviewed_only:
                missing.append(segment)
    if missing and of_missing:
        pages = list(dict.fromkeys(segment.page or "the navigation" for segment in missing))
        more = f" and {len(pages) - _PAGES_NAMED} more" * (len(pages) > _PAGES_NAMED)
        where = f"{counted(len(missing), 'segment')} left in English, in {', '.join(pages[:_PAGES_NAMED])}{more}"
        yield f"{where}. {_why_not_asked(korean)}"
    elif problem := translator.stopped or translator.cache.problem:
        yield problem
    if not (failed or written_html or translator.catalog.broken):
        return
    # Imported here, since a sound build has no use for line numbers or alignment.
    from mkdocs_ko_translate.edition.findings import Findings, check_written
    from mkdocs_ko_translate.markup.document import Document
    from mkdocs_ko_translate.report.finding import shorten

    findings = Findings(korean.text, translator, config_path)
    yield from (f"{f.place}: {f.message}. {f.fix}" for f in findings.of_catalog())
    for segment in failed:
        first, *_ = found = list(
            findings.of_segment(segment, errors_in(translator.outcome(segment).faults))
        )
        page = f" on {segment.page}" * (not first.file.endswith(segment.page))
        causes = "; ".join(f"{shorten(f.message, 120)} [{f.rule}]" for f in found[:3])
        yield f'{first.place}: "{shorten(first.english)}" stays in English{page}: {causes}'
    for name, html in written_html.items():
        page = korean.text.site.pages[name]
        assert page.written
        for f in check_written(
            Document(page.html), Document(html), page.written, translator.settings.policy
        ):
            if f.rule in GLOSSARY_CHECKS and f.severity == "error":
                yield f"{f.place}: {f.message} [{f.rule}]"


def _why_not_asked(korean: KoreanText) -> str:
    translator = korean.translator
    if problem := translator.stopped or translator.cache.problem:
        return problem
    if translator.catalog.broken:
        return "Pages whose catalog file cannot be read are not sent to a model."
    return "With `provider: none` no model is asked: run `ko-translate translate` with a provider."
