"""One pause and one limit on concurrency, shared by all requests to a provider."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from mkdocs_ko_translate.errors import RunStoppedError


class Throttle:
    """Halves the limit when the provider objects, and raises it again as requests succeed."""

    def __init__(self, most: int) -> None:
        self.limit: float = most
        self._most = most
        self._active = 0
        self._resume_at = 0.0
        self._changed = asyncio.Event()
        self._stop: RunStoppedError | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        while not self._stop:
            pause = self._resume_at - time.monotonic()
            if pause <= 0 and self._active < int(self.limit):
                break
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), pause if pause > 0 else None)
        if self._stop:
            raise self._stop
        self._active += 1
        try:
            yield
        finally:
            self._active -= 1
            self._changed.set()

    def back_off(self, seconds: float) -> None:
        now = time.monotonic()
        if now >= self._resume_at:  # the requests of one burst all hear the same objection
            self.limit = max(self.limit / 2, 1)
        self._resume_at = max(self._resume_at, now + seconds)

    def recover(self) -> None:
        self.limit = min(self.limit + 0.5 / self.limit, self._most)

    def stop(self, error: RunStoppedError) -> None:
        """Fail every request that has not been sent yet."""
        self._stop = self._stop or error
        self._changed.set()
