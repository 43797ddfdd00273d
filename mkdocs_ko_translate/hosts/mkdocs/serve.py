"""The live preview under `mkdocs serve`.

A rebuild does only the English, so it is as quick as without the plugin. The Korean site is built
by the preview, when a browser asks for it.
"""

from __future__ import annotations

import logging
import shutil
from dataclasses import dataclass
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from mkdocs_ko_translate.hosts.mkdocs.build import Edition
from mkdocs_ko_translate.hosts.mkdocs.compat.dev_server import running_server
from mkdocs_ko_translate.preview.access import Address
from mkdocs_ko_translate.preview.marks import Overlay
from mkdocs_ko_translate.preview.session import Preview
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import Project, log


@dataclass(frozen=True, slots=True)
class _ServedEdition:
    """An English build, in the form that the preview takes."""

    project: Project
    site: EnglishSite
    config_path: Path
    edition: Edition
    site_dir: Path

    def build_korean(self, korean: KoreanText, overlay: Overlay, folder: Path) -> list[str]:
        warnings = self.edition.build_korean(korean, overlay)
        # MkDocs empties its own folder for each rebuild, and this site is to outlast that.
        folder.mkdir()
        for path in list((self.site_dir / self.project.prefix).iterdir()):
            shutil.move(path, folder)
        return warnings


class MkDocsPreview:
    """Joins a preview to the builds and the server of `mkdocs serve`."""

    def __init__(self) -> None:
        self._preview = Preview(self._warn)
        self._server: LiveReloadServer | None = None
        self._is_strict = False
        self._is_reloading = False
        self._project: Project | None = None
        # Without live reload, which some versions of click turn off, there is no `on_serve`.
        if server := running_server():
            self._mount(server)
        else:
            log.warning("This MkDocs hides its server, so Korean needs `serve --livereload`.")

    def english_starts(self, *, strict: bool) -> None:
        self._is_strict = strict
        self._preview.english_starts()

    def english_ends(self, edition: Edition, site_dir: Path) -> None:
        self._project, config_path = edition.project, Path(edition.origin.path)
        self._preview.english_ends(
            _ServedEdition(edition.project, edition.site, config_path, edition, site_dir)
        )
        self._watch_glossaries()

    def english_fails(self, error: Exception) -> None:
        self._preview.english_ends(None, str(error))

    def attach(self, server: LiveReloadServer) -> None:
        """Take the server that is about to watch files."""
        self._mount(server)
        self._is_reloading = True
        self._watch_glossaries()

    def close(self) -> None:
        self._preview.close()

    def _mount(self, server: LiveReloadServer) -> None:
        if server is not self._server:
            self._server = server
            host, port = server.server_address[:2]
            address = Address(str(host), port, server.mount_path)
            server.set_app(
                self._preview.wsgi_app(server.get_app() or server.serve_request, address)
            )

    def _watch_glossaries(self) -> None:
        if self._server and self._is_reloading and self._project:
            for path in self._project.glossary_files:
                self._server.watch(str(path))

    def _warn(self, message: str) -> None:
        # Under --strict, a warning would fail the next rebuild.
        log.log(logging.INFO if self._is_strict else logging.WARNING, message)
