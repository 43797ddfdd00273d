"""One build of a site in both languages."""

from __future__ import annotations

import logging
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.config import Options, load_project
from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.hosts.mkdocs.compat import static_i18n
from mkdocs_ko_translate.hosts.mkdocs.korean_pass import KoreanPass, Overlay
from mkdocs_ko_translate.hosts.mkdocs.reading import Reader, survey
from mkdocs_ko_translate.hosts.mkdocs.second_build import (
    Command,
    DuplicateLogFilter,
    Origin,
    second_config,
)
from mkdocs_ko_translate.hosts.mkdocs.switcher import Switcher
from mkdocs_ko_translate.hosts.mkdocs.theme import CompiledTemplates
from mkdocs_ko_translate.report.progress import Progress, summary
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.build_warnings import build_warnings
from mkdocs_ko_translate.site.korean_text import KoreanText
from mkdocs_ko_translate.site.pages import EnglishSite
from mkdocs_ko_translate.site.project import Project, log
from mkdocs_ko_translate.site.site_text import SiteText
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.runner import ModelRunner


def project_of(options: Options, config: MkDocsConfig) -> Project:
    paths = (config.config_file_path, config.docs_dir, config.site_dir)
    return load_project(options, *map(Path, paths))


class Edition:
    """Joins the English build, and builds the Korean site after it."""

    def __init__(
        self,
        config: MkDocsConfig,
        project: Project,
        command: Command,
        earlier: Edition | None = None,
    ) -> None:
        """Join the English build of `config`. `earlier` is the last build of a running server."""
        self.project = project
        self.origin = Origin.of(config, command)
        self.site: EnglishSite = EnglishSite(dict(earlier.site.pages) if earlier else {})
        self.log_filter = DuplicateLogFilter()
        self._templates: CompiledTemplates = earlier._templates if earlier else CompiledTemplates()
        self._config = config
        Reader(config, project, self.site)
        self._switcher = Switcher(self.site)
        if not project.korean_only:
            self._switcher.join(config)
        static_i18n.share_build(config, self._switcher)
        self.log_filter.listen()

    def share_templates(self, env: Environment) -> None:
        env.bytecode_cache = env.bytecode_cache or self._templates

    def complete(self, *, dirty: bool) -> None:
        """Translate what is missing, and build the Korean site."""
        started = time.monotonic()
        if dirty:  # the English build skipped pages, whose Korean may have changed all the same
            with (
                tempfile.TemporaryDirectory() as folder,
                self.log_filter.muted(),
                second_config(self.origin, folder) as config,
            ):
                self.site = survey(config, self.project)
        settings = self.project.settings
        catalog = Catalog(settings.catalog_dir)
        text = SiteText(self.site, spelled=bool(catalog))
        progress = Progress(log.info, quiet=not log.isEnabledFor(logging.INFO))
        memory, runner = (
            TranslationMemory(settings, catalog, text.segments, text.private_text),
            ModelRunner(),
        )

        def translate(pages: Mapping[str, Sequence[Segment]]) -> RunStoppedError | None:
            segments = (segment for page in pages.values() for segment in page)
            # With `publish: reviewed`, nothing that a model writes would be shown.
            jobs = [] if settings.reviewed_only else memory.jobs(segments)
            return runner.translate(memory, jobs, progress)

        with closing(memory), closing(runner):
            stopped = translate(text.segments)
            warnings = self.build_korean(korean := KoreanText(text, memory), stopped=stopped)
            # A macro may write other text in the Korean build, which is known only now.
            if korean.late and not stopped:
                bought = runner.stats.usage
                stopped = translate(korean.late)
                if stopped or runner.stats.usage != bought:
                    warnings = self.build_korean(
                        korean := KoreanText(text, memory), stopped=stopped
                    )
            for message in warnings:
                log.warning(message)
            shown = (segment for segments in korean.shown.values() for segment in segments)
            log.info(summary(memory, runner.stats, shown, time.monotonic() - started))

    def build_korean(
        self,
        korean: KoreanText,
        overlay: Overlay | None = None,
        *,
        stopped: RunStoppedError | None = None,
    ) -> list[str]:
        """Write the Korean site, and list what is wrong with it."""
        site_dir = Path(self._config.site_dir, self.project.prefix)
        with self.log_filter.muted(), second_config(self.origin, str(site_dir)) as config:
            korean_pass = KoreanPass(self.project, korean, self._templates, overlay)
            korean_pass.join(config, self._switcher)
            is_served = self.origin.command == "serve"
            build(config, serve_url=self.origin.overrides["site_url"] if is_served else None)
        path = Path(self.origin.path)
        return list(
            build_warnings(korean, korean_pass.written_html, path, stopped, of_missing=not overlay)
        )
