"""Make the Korean site from an English one that a host has read: translate, write and audit."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.report.progress import Progress, summary
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.segment import Segment, segments_of
from mkdocs_ko_translate.site.audit.build_warnings import build_messages
from mkdocs_ko_translate.site.audit.outcome import audit_site, published_code
from mkdocs_ko_translate.site.audit.stand_ins import refuse_stand_ins
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.korean.links import add_korean_to_sitemap
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import Project, log
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.runner import ModelRunner

Write = Callable[[KoreanText], Mapping[str, str]]
"""Writes the Korean site, and gives the HTML of each manual page by its English page's name."""


def build_korean_site(
    project: Project,
    site: EnglishSite,
    config_path: Path,
    english_dir: Path,
    folder: Path,
    write: Write,
) -> None:
    """Translate what is missing, have `write` fill `folder`, and log what is wrong.

    `english_dir` is where the host has just written the English site.
    """
    started = time.monotonic()
    settings = project.settings
    english_code = published_code(site, english_dir)  # now, since `korean_only` writes over it
    catalog = Catalog(settings.catalog_dir)
    text = SiteText(site, spelled=bool(catalog))
    progress = Progress(log.info, quiet=not log.isEnabledFor(logging.INFO))
    memory = TranslationMemory(settings, catalog, text.segments, text.private_text)

    def translate(segments: Iterable[Segment]) -> RunStoppedError | None:
        # With `publish: reviewed`, nothing that a model writes would be shown.
        jobs = [] if settings.reviewed_only else memory.jobs(segments)
        return runner.translate(memory, jobs, progress)

    with closing(memory), closing(ModelRunner()) as runner:
        # A macro may write other text in the Korean build, so its text waits until it is shown.
        deferred = text.written_by_plugins(lambda segment: bool(memory.jobs([segment])))
        segments = segments_of(text.segments)
        stopped = translate(segment for segment in segments if segment not in deferred)
        korean = KoreanText(text, memory)
        manual_html = write(korean)
        own_pages = korean.own_segments
        if (deferred or own_pages) and not stopped:
            usage = runner.stats.usage
            stopped = translate(s for s in _shown(korean) if s in deferred or s.page in own_pages)
            if runner.stats.usage != usage:
                korean = KoreanText(text, memory, korean)
                manual_html = write(korean)
        if not project.korean_only:
            add_korean_to_sitemap(english_dir)
        for problem in audit_site(korean, manual_html, english_code, folder):
            log.warning(problem)
        for level, message in build_messages(korean, manual_html, config_path, stopped):
            log.log(level, with_config(message, config_path))
        log.info(summary(memory, runner.stats, _shown(korean), time.monotonic() - started))
        memory.memo.save()
    refuse_stand_ins(site, folder if project.korean_only else english_dir)


def _shown(korean: KoreanText) -> list[Segment]:
    return [segment for segments in korean.published.values() for segment in segments]
