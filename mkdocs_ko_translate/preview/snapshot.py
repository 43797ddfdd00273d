"""What the preview works from: the last English build, with the catalog as it is on disk."""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mkdocs_ko_translate.preview.english_build import Edition, EnglishBuild
from mkdocs_ko_translate.preview.state import SharedState
from mkdocs_ko_translate.preview.terminal import Terminal
from mkdocs_ko_translate.site.audit.findings import Findings
from mkdocs_ko_translate.site.english.pages import Stamp, stamp_of
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory

_WATCH_SECONDS = 0.5

CatalogStamps = list[tuple[Path, Stamp | None]]


class Snapshot:
    """An English build with the catalog of one moment. Nothing is read until it is needed."""

    def __init__(self, english: EnglishBuild, earlier: Snapshot | None) -> None:
        self.english = english
        self.project = english.edition.project
        self.number: int = earlier.number + 1 if earlier else 1
        self.taken_at = time.monotonic()
        self.stamps = catalog_stamps(self.project.settings.catalog_dir)
        is_same = earlier and self.stamps and earlier.stamps == self.stamps
        self._catalog: Catalog | None = earlier._catalog if earlier and is_same else None
        self._memory: TranslationMemory | None = None
        self._older_memory: TranslationMemory | None = None
        if earlier and earlier.english is english:
            self._older_memory = earlier._memory or earlier._older_memory
        self._lock = threading.Lock()

    @property
    def recent_memory(self) -> TranslationMemory:
        """One that is at hand, though its catalog may be a few saves old."""
        return self._memory or self._older_memory or self.memory

    @property
    def memory(self) -> TranslationMemory:
        """Unlike a build's, it shows the machine's Korean whatever `publish` says."""
        with self._lock:
            if self._memory is None:
                text = self.english.text
                settings = replace(self.project.settings, reviewed_only=False)
                self._catalog = self._catalog or Catalog(settings.catalog_dir)
                self._memory = TranslationMemory(
                    settings, self._catalog, text.segments, text.private_text
                )
                self._older_memory = None
            return self._memory

    def catalog_problems(self) -> list[str]:
        return [f"{f.place}: {f.message}. {f.fix}" for f in self.findings().of_catalog()]

    def findings(self) -> Findings:
        return Findings(self.english.text, self.memory, self.english.edition.config_path)


class Snapshots:
    """Publishes a new snapshot after each English build and each change to the catalog."""

    def __init__(self, shared: SharedState, terminal: Terminal) -> None:
        self._shared = shared
        self._terminal = terminal
        self._lock = threading.Lock()

    def take(self, edition: Edition) -> None:
        with self._lock:
            earlier = self._shared.current.snapshot
            english = EnglishBuild(edition, earlier.english if earlier else None)
            self._shared.update(snapshot=Snapshot(english, earlier))

    def latest(self) -> Snapshot:
        """Give a snapshot that has the catalog as it is now, once there is an English build."""
        with self._lock:
            snapshot = self._shared.current.snapshot
            assert snapshot
            if snapshot.stamps != catalog_stamps(snapshot.project.settings.catalog_dir):
                snapshot = Snapshot(snapshot.english, snapshot)
                self._shared.update(snapshot=snapshot)
            return snapshot

    def watch(self) -> None:
        """Notice edits to the catalog until the preview closes."""
        while not (state := self._shared.wait_until(lambda _: False, _WATCH_SECONDS)).is_closed:
            if state.snapshot and not state.is_building_english:
                with suppress(Exception):  # the translator meets the same error, and reports it
                    self._terminal.report("catalog", self.latest().catalog_problems())


def catalog_stamps(folder: Path) -> CatalogStamps:
    try:
        paths = (path for path in folder.rglob("*") if path.suffix in (".po", ".accepted"))
        return [(path, stamp_of(path)) for path in sorted(paths)]
    except OSError:  # replaced while being listed
        return []
