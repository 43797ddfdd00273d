"""The live preview under `mkdocs serve`.

A rebuild does only the English, so it is as quick as without the plugin. The Korean site is built
by the preview, when a browser asks for it.
"""

from __future__ import annotations

import logging
import shutil
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from mkdocs_ko_translate.errors import MissingFileError
from mkdocs_ko_translate.hosts.mkdocs.build import BilingualBuild
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import running_server
from mkdocs_ko_translate.hosts.watching import Watcher
from mkdocs_ko_translate.preview.app import Preview
from mkdocs_ko_translate.preview.marks import Overlay
from mkdocs_ko_translate.preview.snapshot import HostBuild
from mkdocs_ko_translate.preview.web import Access
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import log


class MkDocsPreview:
    """Joins a preview to the builds and the server of `mkdocs serve`."""

    def __init__(self) -> None:
        self._preview: Preview | None = None
        self._build: HostBuild | None = None
        self._watcher: Watcher | None = None
        self._docs_dirs: list[Path] = []  # where MkDocs' own watch would see our folders
        self._is_strict = False
        # Without live reload, which some versions of click turn off, there is no `on_serve`.
        if server := running_server():
            self._mount(server)
        else:
            log.warning("This MkDocs hides its server, so Korean needs `serve --livereload`.")

    def english_starts(self, *, strict: bool) -> None:
        self._is_strict = strict
        if self._preview:
            self._preview.english_starts()

    def english_ends(self, build: BilingualBuild, site_dir: Path) -> None:
        def build_korean(korean: KoreanText, overlay: Overlay, folder: Path) -> list[str]:
            warnings = build.build_korean(korean, overlay)
            # MkDocs empties its own folder for each rebuild, and this site is to outlast that.
            folder.mkdir()
            for path in list((site_dir / build.project.prefix).iterdir()):
                shutil.move(path, folder)
            return warnings

        config_path = Path(build.origin.path)
        self._build = HostBuild(build.project, build.site, config_path, build_korean)
        if self._preview:
            self._preview.english_ends(self._build)
        self._watch()

    def english_fails(self, error: Exception) -> None:
        cause = error.__context__  # ours, which MkDocs was given as its own kind of error
        if self._watcher and isinstance(cause, MissingFileError):
            self._watcher.server.watch(str(cause.folder), recursive=False)
        if self._preview:
            self._preview.english_fails(error)

    def attach(self, server: LiveReloadServer, docs_dir: Path) -> None:
        """Take the server that is about to watch files."""
        if not self._preview:
            self._mount(server)
        self._watcher = Watcher(server)
        if self._build and self._build.project.own_folders_in(docs_dir):
            server.unwatch(str(docs_dir))
            self._docs_dirs = [docs_dir.resolve()]
        self._watch()

    def close(self) -> None:
        if self._preview:
            self._preview.close()

    def _mount(self, server: LiveReloadServer) -> None:
        host, port = server.server_address[:2]
        access = Access(str(host), port, server.mount_path)
        self._preview = Preview(server.get_app() or server.serve_request, access, self._warn)
        server.set_app(self._preview)
        if self._build:
            self._preview.english_ends(self._build)

    def _watch(self) -> None:
        if self._watcher and self._build:
            project = self._build.project
            for path in (*self._docs_dirs, *project.glossary_files):
                self._watcher.watch(path, project.own_folders)

    def _warn(self, message: str) -> None:
        # Under --strict, a warning would fail the next rebuild.
        log.log(logging.INFO if self._is_strict else logging.WARNING, message)
