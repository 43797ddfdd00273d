"""A site that Zensical builds, as the commands see it."""

from __future__ import annotations

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mkdocs_ko_translate.hosts.host import Host, standalone_renderer
from mkdocs_ko_translate.hosts.zensical.compat.settings import dialect_extensions
from mkdocs_ko_translate.hosts.zensical.origin import ZensicalSite, load_site
from mkdocs_ko_translate.hosts.zensical.reading import EnglishPass
from mkdocs_ko_translate.hosts.zensical.spare_cache import spare_cache
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.site.english.pages import EnglishSite


class ZensicalHost(Host):
    """Reads a site by building it into a temporary folder."""

    def __init__(self, origin: ZensicalSite) -> None:
        self._origin = origin
        self.name = "zensical"
        self.config_path = origin.path
        self.docs_dir = origin.docs_dir
        self.project = origin.project

    def read(self) -> EnglishSite:
        with tempfile.TemporaryDirectory() as folder:
            english = EnglishPass(self._origin, Path(folder), is_survey=True)
            english.run()
            return english.site

    def renderer(self) -> Renderer:
        config = self._origin.config
        return standalone_renderer(dialect_extensions(config), config["mdx_configs"])


@contextmanager
def open_host(path: Path, *, needs_plugin: bool) -> Iterator[ZensicalHost]:
    logging.getLogger("mkdocs").setLevel(logging.ERROR)  # mkdocstrings' warnings are for a build
    origin = load_site(path, needs_plugin=needs_plugin)
    with spare_cache(origin.project):
        yield ZensicalHost(origin)
