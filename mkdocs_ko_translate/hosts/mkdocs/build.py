"""One build of a site in both languages."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.config import Options, load_project
from mkdocs_ko_translate.hosts.mkdocs.compat import static_i18n
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import unsupported
from mkdocs_ko_translate.hosts.mkdocs.parsed_pages import Parse, ParseSharing
from mkdocs_ko_translate.hosts.mkdocs.reading import Reader, survey
from mkdocs_ko_translate.hosts.mkdocs.second_build import (
    Command,
    DuplicateLogFilter,
    Origin,
    second_config,
)
from mkdocs_ko_translate.hosts.mkdocs.switcher import Switcher
from mkdocs_ko_translate.hosts.mkdocs.theme import CompiledTemplates
from mkdocs_ko_translate.site.edition import complete
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import Project

if TYPE_CHECKING:
    from mkdocs_ko_translate.preview.marks import Overlay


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
        self._parses: dict[str, Parse] = dict(earlier._parses) if earlier else {}
        self._config = config
        Reader(project, self.site).join(config)
        ParseSharing(self._parses, repeats=False).join(config)
        self._switcher = Switcher(self.site)
        if not project.korean_only:
            self._switcher.join(config)
        static_i18n.share_build(config, self._switcher)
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
        english_dir, config_path = Path(self._config.site_dir), Path(self.origin.path)
        complete(self.project, self.site, config_path, english_dir, self._folder, self._write)

    def build_korean(self, korean: KoreanText, overlay: Overlay) -> list[str]:
        """Write the Korean site for the preview, and list what is wrong with it."""
        from mkdocs_ko_translate.site.audit.build_warnings import build_messages

        written = self._write(korean, overlay)
        messages = build_messages(korean, written, Path(self.origin.path), None, of_missing=False)
        return [message for _, message in messages]

    @property
    def _folder(self) -> Path:
        return Path(self._config.site_dir, self.project.prefix)

    def _write(self, korean: KoreanText, overlay: Overlay | None = None) -> dict[str, str]:
        from mkdocs_ko_translate.hosts.mkdocs.korean_pass import KoreanPass

        with (
            self.log_filter.muted(),
            second_config(self.origin, str(self._folder), self._templates) as config,
        ):
            korean_pass = KoreanPass(self.project, korean, overlay)
            korean_pass.join(config, self._switcher)
            ParseSharing(self._parses, repeats=True).join(config)
            is_served = self.origin.command == "serve"
            build(config, serve_url=self.origin.overrides["site_url"] if is_served else None)
        return korean_pass.written_html
