"""One build of a site in both languages."""

from __future__ import annotations

import logging
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.edition.complaints import complaints
from mkdocs_ko_translate.edition.korean_pass import KoreanPass, Overlay
from mkdocs_ko_translate.edition.korean_text import KoreanText
from mkdocs_ko_translate.edition.project import Project, log
from mkdocs_ko_translate.edition.reading import EnglishSite, Reader, survey
from mkdocs_ko_translate.edition.second_build import Command, Echoes, Origin, second_config
from mkdocs_ko_translate.edition.site_text import SiteText
from mkdocs_ko_translate.edition.switcher import Switcher
from mkdocs_ko_translate.edition.theme import CompiledTemplates
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.memory.catalog import Catalog
from mkdocs_ko_translate.report.progress import Progress, summary
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.translator import Translator


class Edition:
    def __init__(
        self,
        config: MkDocsConfig,
        project: Project,
        command: Command,
        earlier: Edition | None = None,
    ) -> None:
        """Join the English build of `config`. `earlier` is the last build of a running server."""
        if "i18n" in config.plugins:
            raise InputError(
                "mkdocs-static-i18n also builds languages: remove `i18n` from `plugins`. "
                "Its page.ko.md files keep working."
            )
        self.project = project
        self.origin = Origin.of(config, command)
        self.site: EnglishSite = EnglishSite(dict(earlier.site.pages) if earlier else {})
        self.echoes = Echoes()
        self._templates: CompiledTemplates = earlier._templates if earlier else CompiledTemplates()
        self._config = config
        Reader(config, project, self.site)
        if not project.korean_only:
            Switcher(config, "en")
        self.echoes.listen()

    def share_templates(self, env: Environment) -> None:
        env.bytecode_cache = env.bytecode_cache or self._templates

    def complete(self, *, dirty: bool) -> None:
        """Translate what is missing, and build the Korean site."""
        started = time.monotonic()
        if dirty:  # the English build skipped pages, whose Korean may have changed all the same
            with (
                tempfile.TemporaryDirectory() as folder,
                self.echoes.muted(),
                second_config(self.origin, folder) as config,
            ):
                self.site = survey(config, self.project)
        settings = self.project.settings
        catalog = Catalog(settings.catalog_dir)
        text = SiteText(self.site, spelled=bool(catalog))
        progress = Progress(log.info, quiet=not log.isEnabledFor(logging.INFO))
        with closing(Translator(settings, catalog, text.segments)) as translator:

            def fetch(segments: Sequence[Segment]) -> None:
                if not settings.reviewed_only:  # nothing that a model writes would be shown
                    translator.ask(translator.jobs(segments), progress)

            fetch([segment for segments in text.segments.values() for segment in segments])
            korean = KoreanText(text, translator, lambda _, segments: fetch(segments))
            for message in self.build_korean(korean):
                log.warning(message)
            shown = (segment for segments in korean.shown.values() for segment in segments)
            log.info(summary(translator, shown, time.monotonic() - started))

    def build_korean(self, korean: KoreanText, overlay: Overlay | None = None) -> list[str]:
        """Write the Korean site, and list what is wrong with it."""
        site_dir = Path(self._config.site_dir, self.project.prefix)
        with self.echoes.muted(), second_config(self.origin, str(site_dir)) as config:
            korean_pass = KoreanPass(config, self.project, korean, self._templates, overlay)
            if not self.project.korean_only:
                Switcher(config, "ko")
            is_served = self.origin.command == "serve"
            build(config, serve_url=self.origin.overrides["site_url"] if is_served else None)
        path = Path(self.origin.path)
        return list(complaints(korean, korean_pass.written_html, path, of_missing=not overlay))
