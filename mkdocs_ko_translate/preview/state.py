"""All that the host's thread, the worker and the requests share, under one lock."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.preview.snapshot import HostBuild, Snapshot
from mkdocs_ko_translate.site.english.pages import Stamp, stamp_of
from mkdocs_ko_translate.site.project import log

ModelTrouble = Literal["outage", "stopped", "noModel", "leftOver"]

POLL_SECONDS = 25
"""How long an open page's question for news may go unanswered before it asks again."""
OPEN_SECONDS = 3 * POLL_SECONDS
_SOURCES = ("files", "korean", "warnings", "model")
_WATCH_SECONDS = 0.5
_UNWATCHED_SECONDS = 5  # a save that starts no build in this time never will


class PreviewState:
    """Any thread may read a field, and changes one only within `changing`."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.build: HostBuild | None = None
        self.snapshot: Snapshot | None = None
        self.changes = 0
        self.revision = 0
        """Grows whenever the Korean site would come out differently."""
        self.is_building_english = False
        self.is_building_korean = False
        self.is_closed = False
        self.english_problem = ""
        self.problems: dict[str, list[str]] = {source: [] for source in _SOURCES}
        """What is wrong at present, by its source."""
        self.model_trouble: ModelTrouble = "stopped"
        """The kind of the model's problem, if there is one."""
        self.loading = ""
        """What the model is waiting for, such as its download."""
        self._read_build: HostBuild | None = None
        self._stamps: dict[Path, Stamp | None] | None = None
        self._opened_at: dict[str, float] = {}
        self._warn = warn
        self._lock = threading.Condition()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and then wake all who wait."""
        with self._lock:
            yield
            self.changes += 1
            self._lock.notify_all()

    def wait_until(self, is_met: Callable[[], object], seconds: float | None = None) -> None:
        """Return once the condition is met, the time is up, or the preview closes."""
        with self._lock:
            self._lock.wait_for(lambda: self.is_closed or is_met(), seconds)

    def wait_for_change(self, seen: int, seconds: float = _WATCH_SECONDS) -> None:
        """Wait until `changes` has moved on from `seen`. Edits to the catalog count too."""
        deadline = time.monotonic() + seconds
        while self.changes == seen and not self.is_closed and time.monotonic() < deadline:
            self.wait_until(lambda: self.changes != seen, _WATCH_SECONDS)
            self.latest()

    def report(self, source: str, *messages: str) -> None:
        """Replace the problems of one source. The terminal hears of each when it begins."""
        problems = [message for message in dict.fromkeys(messages) if message]
        if problems == self.problems[source]:
            return
        with self.changing():
            known = {message for each in self.problems.values() for message in each}
            self.problems[source] = problems
        for message in problems:
            if message not in known:
                self._warn(message)

    def site_problems(self) -> list[str]:
        """List what every page is to show. A build's warnings are for the terminal."""
        return [self.english_problem, *self.problems["korean"], *self.problems["files"]]

    def note_open(self, path: str) -> None:
        """Have the page at `path` translated first, if there is one."""
        snapshot = self.snapshot or self.latest()
        if snapshot and (page := snapshot.english.page_at(path)):
            self._opened_at[page] = time.monotonic()

    def open_pages(self) -> list[str]:
        """List the pages that browsers have asked about lately, the latest first."""
        opened_at, since = self._opened_at.copy(), time.monotonic() - OPEN_SECONDS
        pages = (page for page, moment in opened_at.items() if moment > since)
        return sorted(pages, key=opened_at.__getitem__, reverse=True)

    def latest(self) -> Snapshot | None:
        """Give the snapshot, taken anew if the English was built or the catalog changed since."""
        with self._lock:
            if self.build and not self.is_building_english:
                stamps = _stamps(self.build.project.settings.catalog_dir)
                if (self.build, stamps) != (self._read_build, self._stamps):
                    has_same_catalog = stamps == self._stamps and not self.problems["files"]
                    self._take_snapshot(self.build, has_same_catalog)
                    self._read_build, self._stamps = self.build, stamps
            return self.snapshot

    def after_english(self) -> Snapshot | None:
        """Give the latest snapshot once no English build is under way."""
        self.wait_until(lambda: not self.is_building_english)
        return self.latest()

    def forget_catalog(self) -> None:
        """Have it read again, even if the times of its files do not show a change."""
        self.revision += 1
        self._stamps = None

    def is_current(self, snapshot: Snapshot) -> bool:
        """Only then may its text be sent: a newer build may have opted some out."""
        is_busy = self.is_closed or self.is_building_english
        return not is_busy and snapshot is self.snapshot and snapshot.english.build is self.build

    def expects_rebuild(self, names: Iterable[str]) -> bool:
        """Say whether one of these pages has just been saved, so that its English will change."""
        pages = self.build.site.pages if self.build else {}
        saved = (page for page in map(pages.get, names) if page and page.is_outdated())
        return any(page.seconds_since_saved() < _UNWATCHED_SECONDS for page in saved)

    def _take_snapshot(self, build: HostBuild, has_same_catalog: bool) -> None:
        try:
            snapshot = Snapshot(build, self.snapshot, self.revision + 1, has_same_catalog)
            found = list(snapshot.findings().of_catalog())
        except Exception as error:  # noqa: BLE001 (the next save may mend whatever it is)
            self.report("files", describe(error))
            return
        with self.changing():
            self.snapshot, self.revision = snapshot, snapshot.number
            self.report("files", *(f"{f.place}: {f.message}. {f.fix}" for f in found))


def _stamps(folder: Path) -> dict[Path, Stamp | None]:
    try:
        return {p: stamp_of(p) for p in folder.rglob("*") if p.suffix in (".po", ".accepted")}
    except OSError:  # replaced while being listed
        return {}


def describe(error: Exception) -> str:
    """Put into words an error that the preview has survived."""
    if isinstance(error, KoTranslateError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    log.debug("The preview goes on after this error:", exc_info=error)
    return f"{type(error).__name__}: {error}"
