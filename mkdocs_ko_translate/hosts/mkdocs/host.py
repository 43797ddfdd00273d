"""A site that MkDocs builds, as the commands see it."""

from __future__ import annotations

import logging
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.config import Options
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.host import Host, standalone_renderer, without_plugin
from mkdocs_ko_translate.hosts.mkdocs.build import project_of
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import set_current_page
from mkdocs_ko_translate.hosts.mkdocs.reading import survey
from mkdocs_ko_translate.hosts.mkdocs.second_build import Origin, second_config
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.project import NAME


class MkDocsHost(Host):
    """Reads a site with its plugins and hooks running, as `mkdocs build` would."""

    def __init__(self, config: MkDocsConfig, options: Options) -> None:
        self.name = "mkdocs"
        self.config = config
        self.config_path = Path(config.config_file_path)
        self.docs_dir = Path(config.docs_dir)
        self.project = project_of(options, config)

    def read(self) -> EnglishSite:
        return survey(self.config, self.project)

    def read_some(self, is_wanted: Callable[[str], bool]) -> EnglishSite:
        return survey(self.config, self.project, is_wanted)

    def renderer(self) -> Renderer:
        self.focus("index.md")
        return standalone_renderer(self.config.markdown_extensions, self.config.mdx_configs)

    def focus(self, page: str) -> None:
        file = File(page, self.config.docs_dir, self.config.site_dir, use_directory_urls=True)
        set_current_page(self.config, Page(None, file, self.config))


@contextmanager
def open_host(path: Path, *, needs_plugin: bool) -> Iterator[MkDocsHost]:
    logging.getLogger("mkdocs").setLevel(logging.ERROR)  # its warnings are for `mkdocs build`
    try:
        with (
            second_config(Origin(str(path.absolute()))) as config,
            tempfile.TemporaryDirectory() as scratch,
        ):
            plugin = config.plugins.get(NAME)
            options = plugin.config if plugin else without_plugin(path, needs_plugin=needs_plugin)
            host = MkDocsHost(config, options)
            config.site_dir = scratch  # reading a site empties it
            yield host
    except MkDocsException as error:
        raise InputError(f"MkDocs cannot read {path}: {error}") from error
