"""The live preview of a Zensical site.

Zensical's own server cannot be given an editor, so MkDocs' server watches and serves the English.
"""

from __future__ import annotations

import signal
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.base import ValidationError
from mkdocs.config.config_options import IpAddress
from mkdocs.livereload import LiveReloadServer

from mkdocs_ko_translate.errors import InputError, KoTranslateError, MissingFileError
from mkdocs_ko_translate.hosts.watching import Watcher
from mkdocs_ko_translate.hosts.zensical.build import logged_to_terminal, publish_english
from mkdocs_ko_translate.hosts.zensical.compat.runtime import run_command
from mkdocs_ko_translate.hosts.zensical.korean_pass import build_korean
from mkdocs_ko_translate.hosts.zensical.origin import ZensicalSite, is_switched_off, load_site
from mkdocs_ko_translate.hosts.zensical.spare_cache import spare_cache
from mkdocs_ko_translate.preview.app import Preview
from mkdocs_ko_translate.preview.marks import Overlay
from mkdocs_ko_translate.preview.snapshot import HostBuild
from mkdocs_ko_translate.preview.web import Access
from mkdocs_ko_translate.site.audit.build_warnings import preview_warnings
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.languages import ERROR_PAGE
from mkdocs_ko_translate.site.project import log


class _Server:
    def __init__(self, origin: ZensicalSite, address: str, folder: Path) -> None:
        try:
            host, port = IpAddress().run_validation(address)
        except ValidationError as error:
            raise InputError(f"{address} is no address to serve on. {error}") from error
        self._path = origin.path
        self._folder = folder
        self._server = server = LiveReloadServer(
            self._rebuild, host, port, str(folder), urlsplit(origin.site_url).path or "/"
        )
        server.error_handler = self._error_page
        self._watcher = Watcher(server)
        access = Access(host, port, server.mount_path)
        self._preview = Preview(server.serve_request, access, log.warning)
        server.set_app(self._preview)

    def run(self, origin: ZensicalSite) -> None:
        with closing(self._preview):
            self._build(origin)
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # to leave nothing behind
            try:
                with suppress(KeyboardInterrupt):
                    self._server.serve()
            finally:
                self._server.shutdown()

    def _rebuild(self) -> None:
        self._preview.english_starts()
        try:
            self._build(load_site(self._path))
        except (KoTranslateError, OSError) as error:  # the next save may mend it
            if isinstance(error, MissingFileError):
                self._server.watch(str(error.folder), recursive=False)
            log.error(str(error))
            self._preview.english_fails(error)

    def _build(self, origin: ZensicalSite) -> None:
        config = origin.config | {"strict": False}
        origin = replace(origin, site_url=self._server.url, config=config)
        english = publish_english(origin, self._folder)

        def write(korean: KoreanText, overlay: Overlay, folder: Path) -> list[str]:
            manual_html = build_korean(english, korean, folder, overlay)
            return preview_warnings(korean, manual_html, origin.path)

        self._preview.english_ends(HostBuild(origin.project, english.site, origin.path, write))
        written_to = [origin.project.root.resolve() / ".cache", *origin.project.own_folders]
        for path in [origin.docs_dir, *origin.project.glossary_files, *english.watched]:
            self._watcher.watch(path.resolve(), written_to)

    def _error_page(self, status: int) -> bytes | None:
        path = self._folder / ERROR_PAGE
        return path.read_bytes() if status == 404 and path.is_file() else None


def serve(path: Path, address: str | None) -> None:
    if is_switched_off(path):
        run_command("serve", path, ["--dev-addr", address] if address else [])
        return
    origin = load_site(path)
    with (
        logged_to_terminal(),
        spare_cache(origin.project),
        tempfile.TemporaryDirectory(prefix="ko-translate-") as folder,
    ):
        _Server(origin, address or origin.config["dev_addr"], Path(folder)).run(origin)
