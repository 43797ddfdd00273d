"""Build the Korean site, on a thread of its own and only for a browser that is reading it."""

from __future__ import annotations

import shutil
import tempfile
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from mkdocs_ko_translate.preview.built_site import BuiltSite
from mkdocs_ko_translate.preview.marks import Overlay
from mkdocs_ko_translate.preview.snapshot import Snapshot
from mkdocs_ko_translate.preview.state import POLL_SECONDS, SharedState, State
from mkdocs_ko_translate.preview.terminal import Terminal, describe
from mkdocs_ko_translate.site.korean.text import KoreanText

_QUIET_SECONDS, _QUIET_SECONDS_WHILE_TRANSLATING = 0.5, 3.0
_SECONDS_TO_NOTICE = 1.5  # a host polls for changed files
_TICK = 0.1


class _Abandoned(BaseException):
    """Ends a Korean build. A host would log an `Exception` as a failure."""


class KoreanBuilder:
    """Builds at once for a request that is waiting, and else catches up in a quiet moment."""

    def __init__(self, shared: SharedState, terminal: Terminal) -> None:
        self._shared = shared
        self._terminal = terminal
        self._root = tempfile.TemporaryDirectory(prefix="ko-translate-", ignore_cleanup_errors=True)
        self._numbers = count()
        self._building = threading.Lock()
        self._asking = threading.Lock()
        self._wanted_revision = 0
        self._read_until = 0.0

    def note_reader(self) -> None:
        """Keep the site up to date for a while. Any thread may call this, and the next two."""
        with self._asking:
            self._read_until = time.monotonic() + 3 * POLL_SECONDS

    def demand(self, revision: int) -> None:
        with self._asking:
            self._wanted_revision = max(self._wanted_revision, revision)

    def wait_until_idle(self, seconds: float = -1) -> None:
        """Return once a build under way has given way to an English one, or to closing."""
        if self._building.acquire(timeout=seconds):
            self._building.release()

    def close(self) -> None:
        self.wait_until_idle(1)
        self._root.cleanup()

    def work(self) -> None:
        """Run until the preview closes."""
        revision, changed_at = 0, 0.0
        while not (state := self._shared.current).is_closed:
            if state.revision != revision:
                revision, changed_at = state.revision, time.monotonic()
            if state.snapshot and self._is_due(state, time.monotonic() - changed_at):
                with self._building, suppress(_Abandoned):
                    self._build(state.snapshot, revision)
            self._shared.wait_for_change(state, _TICK)

    def _is_due(self, state: State, quiet_seconds: float) -> bool:
        if state.is_building_english or state.built_revision == state.revision:
            return False
        if self._wanted_revision > state.built_revision:
            return True
        if time.monotonic() > self._read_until:
            return False
        if not state.is_translating:
            return quiet_seconds > _QUIET_SECONDS
        # Open pages take each reply as it comes, so replies alone are not worth a build yet.
        english = state.snapshot.english.number if state.snapshot else 0
        is_behind = state.site is None or state.site.english_number != english
        return is_behind and quiet_seconds > _QUIET_SECONDS_WHILE_TRANSLATING

    def _build(self, snapshot: Snapshot, revision: int) -> None:
        english, earlier = snapshot.english, self._shared.current.site
        folder = Path(self._root.name, str(next(self._numbers)))

        def checkpoint() -> None:
            state = self._shared.current
            is_awaited = self._wanted_revision > state.built_revision
            is_replaced = not state.snapshot or state.snapshot.english is not english
            if state.is_closed or state.is_building_english or is_replaced:
                raise _Abandoned
            if state.snapshot is not snapshot and not is_awaited:
                raise _Abandoned

        checkpoint()
        try:
            earlier_text = earlier.text_of(english) if earlier else None
            korean = KoreanText(english.text, snapshot.memory, earlier_text)
            warnings = english.edition.build_korean(
                korean, Overlay(english.ids, checkpoint), folder
            )
            known = snapshot.catalog_problems()  # which are reported as soon as the file changes
            for page, segments in korean.late.items():
                english.add_late(page, segments)
            site = BuiltSite(folder, english, korean)
        except Exception as error:  # noqa: BLE001 (any plugin of the site may fail in any way)
            # A file may have come or gone since the English build. Then another is about to start.
            self._shared.wait_until(lambda state: state.is_building_english, _SECONDS_TO_NOTICE)
            checkpoint()
            problem = f"The Korean site could not be built. {describe(error)}"
            self._terminal.report("build", [problem])
            self._shared.update(built_revision=revision, korean_problem=problem)
            return
        self._terminal.report("build", (warning for warning in warnings if warning not in known))
        self._shared.update(site=site, built_revision=revision, korean_problem="")
        # A request may still be reading from the site before this one.
        for old in Path(self._root.name).glob("*"):
            if old not in (folder, earlier and earlier.folder):
                shutil.rmtree(old, ignore_errors=True)
