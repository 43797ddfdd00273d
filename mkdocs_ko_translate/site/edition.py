"""Make the Korean site from an English one that a host has read: buy, write, and verify."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.report.progress import Progress, summary
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.build_warnings import build_messages
from mkdocs_ko_translate.site.audit.outcome import changed_code, missing_korean, published_code
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import Project, log
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.runner import ModelRunner

Write = Callable[[KoreanText], Mapping[str, str]]
"""Writes the Korean site, and gives the HTML of each manual page by its English page's name."""


def complete(
    project: Project,
    site: EnglishSite,
    config_path: Path,
    english_dir: Path,
    folder: Path,
    write: Write,
) -> None:
    """Translate what is missing, have `write` fill `folder`, and log what is wrong."""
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
        # A macro may write other text in the Korean build, so its text is bought once it is shown.
        unsure = text.written_by_plugins(lambda segment: bool(memory.jobs([segment])))
        stopped = translate(s for page in text.segments.values() for s in page if s not in unsure)
        written = write(korean := KoreanText(text, memory))
        if (unsure or korean.late) and not stopped:
            spent = runner.stats.usage
            late = korean.late
            stopped = translate(
                segment
                for page, segments in korean.shown.items()
                for segment in segments
                if segment in unsure or page in late
            )
            if runner.stats.usage != spent:
                written = write(korean := KoreanText(text, memory, korean))
        messages = list(build_messages(korean, written, config_path, stopped))
        if problem := missing_korean(korean, written, folder):
            messages.insert(0, (logging.WARNING, problem))
        messages += [(logging.WARNING, each) for each in changed_code(korean, english_code, folder)]
        for level, message in messages:
            log.log(level, with_config(message, config_path))
        shown = [segment for segments in korean.shown.values() for segment in segments]
        log.info(summary(memory, runner.stats, shown, time.monotonic() - started))
