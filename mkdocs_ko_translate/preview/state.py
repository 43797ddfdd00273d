"""What the preview's threads tell each other."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mkdocs_ko_translate.preview.built_site import BuiltSite
    from mkdocs_ko_translate.preview.snapshot import Snapshot

POLL_SECONDS = 25
"""How long an open page's question for news may go unanswered before it asks again."""


@dataclass(frozen=True, slots=True)
class State:
    """One moment of the preview. Each group of fields has one writer."""

    # The host's thread, through `Preview`.
    is_building_english: bool = False
    english_problem: str = ""
    is_closed: bool = False

    # `Snapshots`.
    snapshot: Snapshot | None = None

    # `BackgroundTranslator`.
    replies: int = 0
    """How many times a model has added to the cache."""
    is_translating: bool = False
    loading: str = ""
    """What the model is waiting for, such as its download."""
    model_problem: str = ""
    will_retry: bool = False

    # `KoreanBuilder`.
    site: BuiltSite | None = None
    built_revision: int = 0
    """The revision that the last Korean build began with, whether or not it succeeded."""
    korean_problem: str = ""

    @property
    def revision(self) -> int:
        """A number that grows whenever the Korean site would come out differently."""
        return self.replies + (self.snapshot.number if self.snapshot else 0)


class SharedState:
    """Holds the current `State`, which is replaced and never changed, and wakes those who wait."""

    def __init__(self) -> None:
        self._state = State()
        self._changed = threading.Condition()

    @property
    def current(self) -> State:
        return self._state

    def update(self, **changes: Any) -> None:
        with self._changed:
            if (state := replace(self._state, **changes)) != self._state:
                self._state = state
                self._changed.notify_all()

    def wait_until(self, is_met: Callable[[State], object], seconds: float | None = None) -> State:
        """Give the state once it meets the condition, the time is up, or the preview closes."""
        with self._changed:
            self._changed.wait_for(lambda: self._state.is_closed or is_met(self._state), seconds)
            return self._state

    def wait_for_change(self, seen: State, seconds: float) -> State:
        return self.wait_until(lambda state: state is not seen, seconds)


class OpenPages:
    """The pages that browsers have asked about lately. Requests write it, and workers read it."""

    def __init__(self) -> None:
        self._seen_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def note(self, page: str) -> None:
        with self._lock:
            self._seen_at[page] = time.monotonic()

    def names(self) -> list[str]:
        """List them, the latest first."""
        since = time.monotonic() - 3 * POLL_SECONDS
        with self._lock:
            self._seen_at = {page: at for page, at in self._seen_at.items() if at > since}
            return sorted(self._seen_at, key=self._seen_at.__getitem__, reverse=True)
