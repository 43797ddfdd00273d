"""One run of a preview server, as a host sees it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from mkdocs_ko_translate.preview.access import Access, Address
from mkdocs_ko_translate.preview.app import PreviewApp
from mkdocs_ko_translate.preview.builder import KoreanBuilder
from mkdocs_ko_translate.preview.editing import Editor
from mkdocs_ko_translate.preview.english_build import Edition
from mkdocs_ko_translate.preview.pages import KoreanPages
from mkdocs_ko_translate.preview.snapshot import Snapshots
from mkdocs_ko_translate.preview.state import OpenPages, SharedState
from mkdocs_ko_translate.preview.terminal import Terminal
from mkdocs_ko_translate.preview.translator import BackgroundTranslator
from mkdocs_ko_translate.site.project import log


class Preview:
    """The host builds the English and serves it. This does the rest, on three threads."""

    def __init__(self, warn: Callable[[str], None] = log.warning) -> None:
        self._shared = SharedState()
        self._open_pages = OpenPages()
        terminal = Terminal(warn)
        self._snapshots = Snapshots(self._shared, terminal)
        self._translator = BackgroundTranslator(self._shared, self._open_pages, terminal)
        self._builder = KoreanBuilder(self._shared, terminal)
        self._unannounced: Access | None = None
        for work in (self._snapshots.watch, self._translator.work, self._builder.work):
            threading.Thread(target=work, name=work.__qualname__, daemon=True).start()

    def english_starts(self) -> None:
        """Call before each English build. It returns once no Korean one is running."""
        self._shared.update(is_building_english=True)
        self._builder.wait_until_idle()

    def english_ends(self, edition: Edition | None, error: str = "") -> None:
        """Call after each English build, with None and the reason if it failed."""
        if edition:
            self._snapshots.take(edition)
        problem = "" if edition else f"The English site could not be built. {error}"
        self._shared.update(is_building_english=False, english_problem=problem)
        self._announce_link()

    def wsgi_app(self, english_app: WSGIApplication, address: Address) -> WSGIApplication:
        """Put the Korean site and its editor in front of the application that serves English."""
        access = self._unannounced = Access(address)
        self._announce_link()
        return PreviewApp(
            english_app,
            address.mount_path,
            access,
            KoreanPages(self._shared, self._snapshots, self._builder, self._open_pages),
            Editor(self._shared, self._snapshots, self._translator),
        )

    def close(self) -> None:
        self._shared.update(is_closed=True)
        self._translator.close()
        self._builder.close()

    def _announce_link(self) -> None:
        access, snapshot = self._unannounced, self._shared.current.snapshot
        if access and access.is_shared and snapshot:
            self._unannounced = None
            link = access.link(snapshot.project.prefix)
            log.info(
                "Other machines can reach this server, so editing needs this link "
                f"(from elsewhere, put in this machine's address): {link}"
            )
