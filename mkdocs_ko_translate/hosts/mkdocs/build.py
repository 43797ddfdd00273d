"""One build of a site in both languages."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.config import Options, load_project
from mkdocs_ko_translate.hosts.mkdocs.compat import social, static_i18n
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import join_build, unsupported
from mkdocs_ko_translate.hosts.mkdocs.compat.parse_sharing import Parse, ParseSharing
from mkdocs_ko_translate.hosts.mkdocs.compat.search import QuickIndexing
from mkdocs_ko_translate.hosts.mkdocs.korean_pass import KoreanPass
from mkdocs_ko_translate.hosts.mkdocs.reading import Reader, survey
from mkdocs_ko_translate.hosts.mkdocs.second_build import (
    Command,
    CompiledTemplates,
    DuplicateLogFilter,
    Origin,
    second_config,
)
from mkdocs_ko_translate.hosts.mkdocs.switcher import SwitcherListener
from mkdocs_ko_translate.site.audit.build_warnings import preview_warnings
from mkdocs_ko_translate.site.build import build_korean_site
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.korean.pages import KoreanPages
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import Project

if TYPE_CHECKING:
    from mkdocs_ko_translate.preview.marks import Overlay


def project_of(options: Options, config: MkDocsConfig) -> Project:
    path, docs_dir = Path(config.config_file_path), Path(config.docs_dir)
    return load_project(options, path, docs_dir, Path(config.site_dir), config.site_name)


class BilingualBuild:
    """Joins the English build, and builds the Korean site after it."""

    def __init__(
        self,
        config: MkDocsConfig,
        project: Project,
        command: Command,
        earlier: BilingualBuild | None = None,
    ) -> None:
        """Join the English build of `config`. `earlier` is the last build of a running server."""
        self.project = project
        self.origin = Origin.of(config, command)
        self.site: EnglishSite = EnglishSite(dict(earlier.site.pages) if earlier else {})
        self.log_filter = DuplicateLogFilter()
        self._templates: CompiledTemplates = earlier._templates if earlier else CompiledTemplates()
        self._parses: dict[str, Parse] = dict(earlier._parses) if earlier else {}
        self._config = config
        Reader(project, self.site).join(config)
        ParseSharing(self._parses, repeats=False).join(config)
        self._languages = SwitcherListener(self.site)
        if not project.korean_only:
            join_build(config, self._languages)
        static_i18n.share_build(config, self._languages)
        social.forget_mixed_cards(config)
        self.log_filter.listen()

    def share_templates(self, env: Environment) -> None:
        env.bytecode_cache = env.bytecode_cache or self._templates

    def complete(self, *, dirty: bool) -> None:
        """Translate what is missing, and build the Korean site."""
        if dirty:  # the English build skipped pages, whose Korean may have changed all the same
            with (
                tempfile.TemporaryDirectory() as folder,
                self.log_filter.muted(),
                second_config(self.origin, folder) as config,
            ):
                self.site = survey(config, self.project)
        if self.site.files is None:
            raise unsupported("its build did not show this plugin the English pages")
        config_path, english_dir = Path(self.origin.path), self._site_dir
        korean_dir = english_dir / self.project.prefix
        build_korean_site(
            self.project, self.site, config_path, english_dir, korean_dir, self._write
        )

    def build_korean(self, korean: KoreanText, overlay: Overlay) -> list[str]:
        """Write the Korean site for the preview, and list what is wrong with it."""
        return preview_warnings(korean, self._write(korean, overlay), Path(self.origin.path))

    @property
    def _site_dir(self) -> Path:
        return Path(self._config.site_dir)

    def _write(self, korean: KoreanText, overlay: Overlay | None = None) -> dict[str, str]:
        folder = str(self._site_dir / self.project.prefix)
        decorate = overlay.decorate if overlay else None
        pages = KoreanPages(
            self.project, korean, self._languages.switcher, self._site_dir, decorate
        )
        with (
            self.log_filter.muted(),
            second_config(self.origin, folder, self._templates) as config,
        ):
            KoreanPass(pages, overlay).join(config)
            social.draw_korean_cards(config, self._config)
            ParseSharing(self._parses, repeats=True).join(config)
            join_build(config, QuickIndexing())
            is_served = self.origin.command == "serve"
            build(config, serve_url=self.origin.overrides["site_url"] if is_served else None)
        return pages.manual_html
