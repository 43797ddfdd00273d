"""The preview's one thread: it translates, the open pages first, and then builds the Korean."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence

from mkdocs_ko_translate.errors import OutageError
from mkdocs_ko_translate.preview.pages import ServedPages
from mkdocs_ko_translate.preview.snapshot import ServedEnglish, Snapshot
from mkdocs_ko_translate.preview.state import ModelTrouble, PreviewState, describe
from mkdocs_ko_translate.report.progress import WAITING, describe_cost
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.project import log
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.runner import ModelRunner
from mkdocs_ko_translate.translation.work import Estimate, ProgressListener

NO_MODEL = "`provider` is `none`, so nothing is translated."
_LEFT_OVER = "Some text has no Korean yet. `ko-translate check` lists it."
_QUIET_SECONDS = 1.2  # text that is replaced sooner than this is never paid for
_SECONDS_BETWEEN_CORRECTIONS = 2  # while they come faster, the whole site is not gone through
_FIRST_RETRY, _LONGEST_RETRY_IN_VIEW, _LONGEST_RETRY = 2.0, 20.0, 300.0
# Small requests are answered sooner, but repeat the instructions and show the model less. Those
# for other pages are still limited, since a page that is opened waits for the ones under way.
_BATCH_TOKENS_IN_VIEW, _BATCH_TOKENS = 400, 1200


class _Listener(ProgressListener):
    """Passes one run's progress on to the open pages."""

    def __init__(
        self, state: PreviewState, should_pause: Callable[[], bool], batch_tokens: int
    ) -> None:
        self.batch_tokens = batch_tokens
        self.has_paused = False
        self._state = state
        self._should_pause = should_pause
        self._pending_at_start = 0

    def waiting(self) -> None:
        self.loading(WAITING)

    def loading(self, message: str) -> None:
        with self._state.changing():
            self._state.loading = message

    def starting(self, estimate: Estimate) -> None:
        log.info(f"{estimate.activity} {describe_cost(estimate)} (in the background)")
        self._pending_at_start = estimate.items
        self.loading("")

    def advanced(self, pending: int) -> None:
        with self._state.changing():
            self._state.revision += 1
            self._state.loading = ""
            has_reply = pending < self._pending_at_start
            if has_reply and self._state.model_trouble == "outage":
                self._state.report("model")

    def wants_pause(self) -> bool:
        # A run that has been told to pause ends early, even if the reason has passed by then.
        self.has_paused = self.has_paused or self._should_pause()
        return self.has_paused


class Worker:
    """Works until nothing is left to ask a model, and again whenever the site has changed."""

    def __init__(self, state: PreviewState, pages: ServedPages) -> None:
        self.runner = ModelRunner()
        self._state = state
        self._pages = pages
        self._asking: list[Segment] = []
        self._done_with: tuple[Snapshot, int] | None = None  # and the size of korean_build_only
        self._stopped_on: ServedEnglish | None = None
        self._retry_at = math.inf
        self._retry_seconds = _FIRST_RETRY
        self._tokens_reported = 0

    def try_again(self) -> None:
        """Go on now, whatever stopped the last run."""
        with self._state.changing():
            self._retry_at, self._done_with = 0, None

    def ask_again(self, snapshot: Snapshot, segment: Segment) -> None:
        """Request other Korean on the caller's thread. The worker's own run makes way for it."""
        self._asking.append(segment)
        try:
            listener = _Listener(self._state, lambda: False, 0)
            self._run(snapshot, [snapshot.memory.redo_job(segment)], listener)
            if self._retry_at < math.inf:  # the provider is back
                self.try_again()
        finally:
            self._asking.remove(segment)

    def work(self) -> None:
        """Run until the preview closes."""
        while not self._state.is_closed:
            seen, snapshot = self._state.changes, self._state.latest()
            if snapshot and self._state.is_current(snapshot):
                try:
                    self._step(snapshot)
                except Exception as error:  # noqa: BLE001 (nothing would restart this thread)
                    self._stop(snapshot, error)
            self._state.wait_for_change(seen)

    def _step(self, snapshot: Snapshot) -> None:
        english, open_pages = snapshot.english, self._state.open_pages()
        task = snapshot, len(english.korean_build_only)
        is_stopped = self._stopped_on is english and time.monotonic() < self._retry_at
        if is_stopped or task == self._done_with:
            self._pages.catch_up()
            return
        done_with = self._done_with  # which a request may reset
        is_correction = done_with and done_with[0].english is english
        if is_correction and time.monotonic() - snapshot.taken_at < _SECONDS_BETWEEN_CORRECTIONS:
            return
        if not self._translate(snapshot, open_pages, open_pages, _BATCH_TOKENS_IN_VIEW):
            return
        if self._pages.is_behind(english):  # the other pages may take hours
            self._pages.catch_up()
        if self._translate(snapshot, english.text.pages, open_pages, _BATCH_TOKENS):
            self._done_with = task
            self._finish(snapshot)

    def _translate(
        self, snapshot: Snapshot, pages: Iterable[str], first: Sequence[str], batch_tokens: int
    ) -> bool:
        """Say whether the pages were seen through. A page opened since `first` cuts that short."""
        state, jobs = self._state, _jobs(snapshot, pages)
        if not (jobs and snapshot.memory.settings.models):
            return True
        names = {job.segment.page for job in jobs}
        saved = filter(None, map(snapshot.english.build.site.pages.get, names))
        seconds = min((page.seconds_since_saved() for page in saved), default=math.inf)
        time.sleep(max(_QUIET_SECONDS - seconds, 0))

        def should_pause() -> bool:
            opened = (page for page in state.open_pages() if page not in first)
            return not state.is_current(snapshot) or bool(self._asking or _jobs(snapshot, opened))

        listener, revision = _Listener(state, should_pause, batch_tokens), state.revision
        if state.expects_rebuild(names) or listener.wants_pause():
            return False
        self._run(snapshot, jobs, listener)
        self._resume()
        # After any reply the jobs are listed again, so only a run without one ends the work.
        return not listener.has_paused and state.revision == revision

    def _run(self, snapshot: Snapshot, jobs: list[Job], listener: _Listener) -> None:
        try:
            stopped = self.runner.translate(snapshot.memory, jobs, listener)
            if stopped:
                raise stopped
        finally:
            listener.loading("")

    def _finish(self, snapshot: Snapshot) -> None:
        memory, spent = snapshot.memory, self.runner.stats.usage.total
        jobs = _jobs(snapshot, snapshot.english.text.pages)
        if all(memory.lookup(job.segment).korean for job in jobs):
            self._resume()
            if spent > self._tokens_reported:
                self._tokens_reported = spent
                log.info(f"The Korean is up to date; {spent:,} tokens since the server started")
        elif memory.settings.models:
            self._resume("leftOver", with_config(_LEFT_OVER, snapshot.english.build.config_path))
        else:
            self._resume("noModel", NO_MODEL)

    def _resume(self, kind: ModelTrouble = "stopped", problem: str = "") -> None:
        with self._state.changing():
            self._stopped_on, self._retry_seconds = None, _FIRST_RETRY
            self._retry_at, self._state.model_trouble = math.inf, kind
            self._state.report("model", problem)

    def _stop(self, snapshot: Snapshot, error: Exception) -> None:
        """Wait for the next save. An outage, or a file that was being replaced, may end sooner."""
        will_retry = isinstance(error, OutageError | OSError)
        longest = _LONGEST_RETRY_IN_VIEW if self._state.open_pages() else _LONGEST_RETRY
        seconds = min(self._retry_seconds, longest)
        with self._state.changing():
            self._stopped_on, self._done_with = snapshot.english, None
            self._retry_at = time.monotonic() + seconds if will_retry else math.inf
            self._retry_seconds = 2 * seconds
            self._state.model_trouble = "outage" if will_retry else "stopped"
            self._state.report("model", describe(error))


def _jobs(snapshot: Snapshot, pages: Iterable[str]) -> list[Job]:
    return snapshot.memory.jobs(s for page in pages for s in snapshot.english.segments(page))
