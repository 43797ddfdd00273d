"""The MkDocs plugin. Events are in the order they fire."""

from __future__ import annotations

import gc
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files

from mkdocs_ko_translate.config import Options
from mkdocs_ko_translate.hosts.mkdocs.build import BilingualBuild, project_of
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import FIRST, LAST, SecondConfig
from mkdocs_ko_translate.hosts.mkdocs.compat.static_i18n import builds_other_language
from mkdocs_ko_translate.hosts.mkdocs.reading import as_plugin_error
from mkdocs_ko_translate.hosts.mkdocs.second_build import Command

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from mkdocs_ko_translate.hosts.mkdocs.serve import MkDocsPreview

# Both builds keep nearly all that they make, so Python's usual searches for garbage find little.
_RARE_COLLECTIONS = (50_000, 100)


class KoTranslatePlugin(BasePlugin[Options]):
    """One instance lasts through all the rebuilds of `mkdocs serve`."""

    def __init__(self) -> None:
        self._command: Command = "build"
        self._is_dirty = False
        self._build: BilingualBuild | None = None
        self._preview: MkDocsPreview | None = None
        self._usual_collections = gc.get_threshold()

    def on_startup(self, *, command: Command, dirty: bool) -> None:
        self._command, self._is_dirty = command, dirty
        if command != "serve":  # where each build becomes garbage
            gc.set_threshold(*_RARE_COLLECTIONS)

    @event_priority(FIRST)  # before mike changes `site_url`
    def on_config(self, config: MkDocsConfig) -> None:
        if isinstance(config, SecondConfig) or builds_other_language(config):
            return
        if self._command == "serve":
            from mkdocs_ko_translate.hosts.mkdocs.serve import MkDocsPreview

            self._preview = self._preview or MkDocsPreview()
            self._preview.english_starts(strict=config.strict)
        with as_plugin_error():
            earlier = self._build if self._preview else None
            self._build = BilingualBuild(
                config, project_of(self.config, config), self._command, earlier
            )

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._build:
            self._build.share_templates(env)

    @event_priority(LAST)  # after other plugins have finished the English site
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not self._build:
            return
        self._build.log_filter.stop_listening()
        with as_plugin_error():
            if self._preview:
                self._preview.english_ends(self._build, Path(config.site_dir))
            else:
                self._build.complete(dirty=self._is_dirty)

    def on_build_error(self, *, error: Exception) -> None:
        if self._build:
            self._build.log_filter.stop_listening()
        if self._preview:
            self._preview.english_fails(error)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., None]
    ) -> None:
        if self._preview:
            self._preview.attach(server, Path(config.docs_dir))

    def on_shutdown(self) -> None:
        if self._preview:
            self._preview.close()
        self._build = self._preview = None
        if self._command != "serve":
            gc.set_threshold(*self._usual_collections)
