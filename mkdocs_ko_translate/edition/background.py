"""Translate in the background while `mkdocs serve` runs, the open page first."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from mkdocs_ko_translate.edition.edition import Edition
from mkdocs_ko_translate.edition.project import log
from mkdocs_ko_translate.edition.reading import Stamp, stamp_of
from mkdocs_ko_translate.edition.site_text import SiteText
from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.memory.catalog import Catalog
from mkdocs_ko_translate.report.progress import describe_cost
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.asking import Asker
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.tally import Estimate, Observer, Tally
from mkdocs_ko_translate.translation.translator import Translator

_QUIET_SECONDS = 1.2  # text that is replaced sooner than this is never paid for
_UNWATCHED_SECONDS = 5  # a save that starts no build in this time never will
_TICK = 0.3


class Snapshot:
    """One English build with the catalog of that moment. Nothing is worked out until needed."""

    def __init__(
        self, edition: Edition, asker: Asker, earlier: Snapshot | None, began: float
    ) -> None:
        self.edition = edition
        self.began = began
        self.catalog_state = catalog_state(edition.project.settings.catalog_dir)
        self.late: dict[str, Sequence[Segment]] = {}
        """By page, text that only the Korean build came across, such as a macro's."""
        self.late_pages_done: int | None = None
        self._asker = asker
        self._earlier: SiteText | None = (earlier._text or earlier._earlier) if earlier else None
        self._text: SiteText | None = None
        self._translator: Translator | None = None
        self._lock = threading.Lock()

    def open(self) -> tuple[SiteText, Translator]:
        with self._lock:
            if not (self._text and self._translator):
                settings = self.edition.project.settings
                catalog = Catalog(settings.catalog_dir)
                earlier = (
                    self._earlier
                    if self._earlier and self._earlier.spelled == bool(catalog)
                    else None
                )
                self._text = SiteText(self.edition.site, spelled=bool(catalog), earlier=earlier)
                self._translator = Translator(settings, catalog, self._text.segments, self._asker)
                self._earlier = None
            return self._text, self._translator

    @property
    def is_finished(self) -> bool:
        return self.late_pages_done == len(self.late)

    def segments(self, page: str) -> Sequence[Segment]:
        return self.late.get(page) or self.open()[0].segments.get(page, ())

    def pending(self, page: str) -> list[Segment]:
        translator = self.open()[1]
        return [segment for segment in self.segments(page) if translator.jobs([segment])]

    def add_late(self, page: str, segments: Sequence[Segment]) -> None:
        """Take a page once only: text that differs in each build would be bought without end."""
        if page not in self.late and not self.edition.site.pages[page].is_outdated():
            self.late[page] = [*segments, *self.segments(page)]

    @cached_property
    def titles(self) -> list[Segment]:
        """The segments that the navigation and the theme show on every page."""
        pages = self.open()[0].pages.values()
        documents = [d for page in pages for d in (*page.labels.values(), *page.templates.values())]
        labels = [segment for document in documents for segment in document.segments]
        return labels + [s for page in pages if page.body for s in page.body.segments[:1]]

    @cached_property
    def page_at(self) -> dict[str, str]:
        return {page.url: name for name, page in self.edition.site.pages.items()}


def catalog_state(folder: Path) -> list[tuple[Path, Stamp | None]]:
    try:
        return [(path, stamp_of(path)) for path in sorted(folder.rglob("*.po"))]
    except FileNotFoundError:  # replaced while being listed
        return []


class Background(Observer):
    batch_tokens = 400

    def __init__(self, on_news: Callable[[], None]) -> None:
        """`on_news` is called, from another thread, whenever the Korean site should change."""
        self.snapshot: Snapshot | None = None
        self.open_page = ""
        self.problem = ""
        self.is_building = False
        self._on_news = on_news
        self._asker = Asker(Tally())
        self._working_on: tuple[Snapshot, str] | None = None
        self._is_closed = False
        threading.Thread(target=self._run, name="ko-translate", daemon=True).start()

    def take(self, edition: Edition, began: float) -> None:
        """Start on an English build. `began` tells it from the others."""
        self.snapshot = Snapshot(edition, self._asker, self.snapshot, began)

    def close(self) -> None:
        self._is_closed = True
        self._asker.close()

    def starting(self, estimate: Estimate) -> None:
        log.info(f"Translating in the background {describe_cost(estimate)}")

    def advanced(self, done: Sequence[Job], failed: int) -> None:
        assert self._working_on
        self._working_on[0].open()[1].forget_misses()
        self._on_news()

    def wants_pause(self) -> bool:
        assert self._working_on
        snapshot, first = self._working_on
        if self._is_closed or self.is_building or snapshot is not self.snapshot:
            return True
        return self.open_page != first and bool(snapshot.pending(self.open_page))

    def _run(self) -> None:
        while not self._is_closed:
            time.sleep(_TICK)
            if (snapshot := self.snapshot) is None or self.is_building:
                continue
            if snapshot.catalog_state != catalog_state(
                snapshot.edition.project.settings.catalog_dir
            ):
                if snapshot is self.snapshot:
                    self.take(snapshot.edition, snapshot.began)
                self._on_news()
            elif not snapshot.is_finished:
                try:
                    self._work(snapshot)
                except KoTranslateError as error:
                    snapshot.late_pages_done, self.problem = len(snapshot.late), str(error)
                    self._on_news()

    def _work(self, snapshot: Snapshot) -> None:
        text, translator = snapshot.open()
        translator.forget_misses()  # an earlier snapshot's last replies may have come in since
        first, late_pages = self.open_page, len(snapshot.late)
        everything = [segment for page in text.pages for segment in snapshot.segments(page)]
        jobs = translator.jobs([*snapshot.segments(first), *snapshot.titles, *everything])
        settings = translator.settings
        problem = (
            "" if settings.models or not jobs else "`provider` is `none`, so nothing is translated."
        )
        if jobs and settings.models and not settings.reviewed_only:
            if not _has_settled(snapshot, jobs):
                return
            self._working_on = (snapshot, first)
            translator.ask(jobs, self)
            if not translator.stopped and translator.jobs(everything) and self.wants_pause():
                return
            problem = translator.stopped
            if not problem:
                spent = translator.tally.usage.total
                log.info(f"The Korean is up to date; {spent:,} tokens since the server started")
        snapshot.late_pages_done = late_pages
        if (jobs and not problem) or problem != self.problem:
            self.problem = problem
            self._on_news()


def _has_settled(snapshot: Snapshot, jobs: Sequence[Job]) -> bool:
    """Wait out a burst of saves. If a page was saved again, another build is on its way."""
    pages = [snapshot.edition.site.pages[name] for name in {j.segment.page for j in jobs} if name]

    def seconds_unchanged() -> float:
        stamps = (stamp_of(page.path) for page in pages)
        ages = (time.time() - stamp[0] for stamp in stamps if stamp)
        return min((age for age in ages if age >= 0), default=math.inf)

    time.sleep(max(_QUIET_SECONDS - seconds_unchanged(), 0))
    is_current = not any(page.is_outdated() for page in pages)
    return is_current or seconds_unchanged() > _UNWATCHED_SECONDS
