"""Translate in the background, the open pages first. This thread alone talks to the model."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from queue import SimpleQueue

from mkdocs_ko_translate.errors import OutageError
from mkdocs_ko_translate.preview.english_build import EnglishBuild
from mkdocs_ko_translate.preview.snapshot import Snapshot
from mkdocs_ko_translate.preview.state import OpenPages, SharedState
from mkdocs_ko_translate.preview.terminal import Terminal, describe
from mkdocs_ko_translate.report.progress import describe_cost
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.pages import stamp_of
from mkdocs_ko_translate.site.project import log
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.runner import ModelRunner
from mkdocs_ko_translate.translation.stats import Estimate, ProgressListener

NO_MODEL = "`provider` is `none`, so nothing is translated."
_LEFT_OVER = "Some text has no Korean yet. `ko-translate check` lists it."
_QUIET_SECONDS = 1.2  # text that is replaced sooner than this is never paid for
_UNWATCHED_SECONDS = 5  # a save that starts no build in this time never will
_SECONDS_BETWEEN_CORRECTIONS = 2  # while they come faster, the whole site is not gone through
_FIRST_RETRY, _LONGEST_RETRY_IN_VIEW, _LONGEST_RETRY = 2.0, 20.0, 300.0
# Small requests are answered sooner, but repeat the instructions and show the model less. Those
# for other pages are still limited, since a page that is opened waits for the ones under way.
_BATCH_TOKENS_IN_VIEW, _BATCH_TOKENS = 400, 1200
_TICK = 0.25


class _Run(ProgressListener):
    """Passes one run's progress on to the open pages."""

    def __init__(
        self, shared: SharedState, should_pause: Callable[[], bool], batch_tokens: int = 0
    ) -> None:
        self.batch_tokens = batch_tokens
        self.has_paused = False
        self._shared = shared
        self._should_pause = should_pause

    def waiting(self) -> None:
        self.loading("Waiting for another run that is translating into the same cache")

    def loading(self, message: str) -> None:
        self._shared.update(loading=message)

    def starting(self, estimate: Estimate) -> None:
        log.info(f"{estimate.activity} in the background {describe_cost(estimate)}")
        self.loading("")

    def advanced(self, done: Sequence[object], failed: int) -> None:
        self._shared.update(replies=self._shared.current.replies + 1, loading="")

    def wants_pause(self) -> bool:
        # A run that has been told to pause ends early, even if the reason has passed by then.
        self.has_paused = self.has_paused or self._should_pause()
        return self.has_paused


class BackgroundTranslator:
    """Works until nothing is left to ask a model, and again whenever the site has changed."""

    def __init__(self, shared: SharedState, open_pages: OpenPages, terminal: Terminal) -> None:
        self._shared = shared
        self._open_pages = open_pages
        self._terminal = terminal
        self._runner = ModelRunner()
        self._errands: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._done_with: tuple[Snapshot, int] | None = None  # and its number of late pages
        self._stopped_on: EnglishBuild | None = None
        self._retry_at = math.inf
        self._retry_seconds = _FIRST_RETRY
        self._has_bought = False

    def close(self) -> None:
        self._runner.close()

    def try_again(self) -> None:
        """Go on now, whatever stopped the last run. Any thread may call this."""
        self._errands.put(self._resume)

    def ask_again(self, snapshot: Snapshot, segment: Segment) -> Future[str]:
        """Buy other Korean for one segment. The result is what went wrong, or empty."""
        outcome: Future[str] = Future()

        def ask() -> None:
            try:
                jobs, run = [snapshot.memory.fresh_job(segment)], _Run(self._shared, lambda: False)
                stopped = self._runner.translate(snapshot.memory, jobs, run, afresh=True)
                outcome.set_result(str(stopped or ""))
            except Exception as error:  # noqa: BLE001 (a request is waiting for the outcome)
                outcome.set_result(describe(error))

        self._errands.put(ask)
        return outcome

    def work(self) -> None:
        """Run until the preview closes."""
        while not (state := self._shared.current).is_closed:
            while not self._errands.empty():
                self._errands.get()()
            if state.snapshot and not state.is_building_english and self._is_due(state.snapshot):
                try:
                    self._step(state.snapshot)
                except Exception as error:  # noqa: BLE001 (nothing would restart this thread)
                    self._stop(state.snapshot, error)
            self._shared.wait_for_change(state, _TICK)

    def _is_due(self, snapshot: Snapshot) -> bool:
        if self._stopped_on is snapshot.english:
            return time.monotonic() >= self._retry_at
        return self._done_with != (snapshot, snapshot.english.late_pages)

    def _step(self, snapshot: Snapshot) -> None:
        """Translate the open pages if they need it, and then all others."""
        self._shared.update(is_translating=True)
        late_pages, first = snapshot.english.late_pages, self._open_pages.names()
        has_model = bool(snapshot.memory.settings.models)
        if has_model and not self._translate(snapshot, first, first):
            return
        is_correction = self._done_with and self._done_with[0].english is snapshot.english
        if is_correction and time.monotonic() - snapshot.taken_at < _SECONDS_BETWEEN_CORRECTIONS:
            return
        pages = snapshot.english.text.pages
        if has_model and not self._translate(snapshot, pages, first):
            return
        config_path = snapshot.english.edition.config_path
        problem = with_config(_LEFT_OVER, config_path) if has_model else NO_MODEL
        self._finish(snapshot, late_pages, problem if _jobs(snapshot, pages) else "")

    def _translate(self, snapshot: Snapshot, pages: Iterable[str], first: Sequence[str]) -> bool:
        """Say whether the pages were seen through. A page opened since `first` cuts that short."""
        if not (jobs := _jobs(snapshot, pages)):
            return True
        if not _has_settled(snapshot.english, jobs):
            return False

        def should_pause() -> bool:
            state = self._shared.current
            if state.is_closed or state.is_building_english or state.snapshot is not snapshot:
                return True
            opened = (page for page in self._open_pages.names() if page not in first)
            return not self._errands.empty() or bool(_jobs(snapshot, opened))

        batch_tokens = _BATCH_TOKENS_IN_VIEW if pages is first else _BATCH_TOKENS
        run, replies = _Run(self._shared, should_pause, batch_tokens), self._shared.current.replies
        if run.wants_pause():
            return False
        if stopped := self._runner.translate(snapshot.memory, jobs, run):
            raise stopped
        self._resume()
        has_advanced = self._shared.current.replies > replies
        self._has_bought = self._has_bought or has_advanced
        # After any reply the jobs are listed again, so only an empty list ends the work.
        return not (run.has_paused or has_advanced)

    def _finish(self, snapshot: Snapshot, late_pages: int, problem: str) -> None:
        self._resume(problem)
        self._done_with = (snapshot, late_pages)
        self._shared.update(is_translating=False, loading="")
        if self._has_bought and not problem:
            self._has_bought = False
            spent = self._runner.stats.usage.total
            log.info(f"The Korean is up to date; {spent:,} tokens since the server started")

    def _resume(self, problem: str = "") -> None:
        self._stopped_on, self._retry_seconds = None, _FIRST_RETRY
        self._shared.update(model_problem=problem, will_retry=False)
        self._terminal.report("model", [problem])

    def _stop(self, snapshot: Snapshot, error: Exception) -> None:
        """Wait for the next save. An outage, or a file that was being replaced, may end sooner."""
        will_retry = isinstance(error, OutageError | OSError)
        longest = _LONGEST_RETRY_IN_VIEW if self._open_pages.names() else _LONGEST_RETRY
        seconds = min(self._retry_seconds, longest)
        self._retry_at = time.monotonic() + seconds if will_retry else math.inf
        self._retry_seconds = 2 * seconds
        self._stopped_on, self._done_with = snapshot.english, None
        problem = describe(error)
        self._shared.update(
            is_translating=False, loading="", model_problem=problem, will_retry=will_retry
        )
        self._terminal.report("model", [problem])


def _jobs(snapshot: Snapshot, pages: Iterable[str]) -> list[Job]:
    return snapshot.memory.jobs(s for page in pages for s in snapshot.english.segments(page))


def _has_settled(english: EnglishBuild, jobs: Sequence[Job]) -> bool:
    """Wait out a burst of saves. If a page was saved again, another build is on its way."""
    pages = [english.edition.site.pages[name] for name in {j.segment.page for j in jobs} if name]

    def seconds_unchanged() -> float:
        stamps = (stamp_of(page.path) for page in pages)
        ages = (time.time() - stamp[0] for stamp in stamps if stamp)
        return min((age for age in ages if age >= 0), default=math.inf)

    time.sleep(max(_QUIET_SECONDS - seconds_unchanged(), 0))
    is_current = not any(page.is_outdated() for page in pages)
    return is_current or seconds_unchanged() > _UNWATCHED_SECONDS
