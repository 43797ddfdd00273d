"""Translate in the background while `mkdocs serve` runs, the open page first."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.report.progress import describe_cost
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.korean_text import KoreanText
from mkdocs_ko_translate.site.pages import EnglishSite, Stamp, stamp_of
from mkdocs_ko_translate.site.project import Project, log
from mkdocs_ko_translate.site.site_text import SiteText
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.runner import ModelRunner
from mkdocs_ko_translate.translation.stats import Estimate, ProgressListener

_QUIET_SECONDS = 1.2  # text that is replaced sooner than this is never paid for
_UNWATCHED_SECONDS = 5  # a save that starts no build in this time never will
_TICK = 0.3


class Edition(Protocol):
    """What the preview needs of a host: one English build, and a way to build its Korean."""

    project: Project
    site: EnglishSite

    def build_korean(self, korean: KoreanText, overlay: Any) -> list[str]: ...


class Snapshot:
    """One English build with the catalog of that moment. Nothing is worked out until needed."""

    def __init__(self, edition: Edition, earlier: Snapshot | None, began: float) -> None:
        self.edition = edition
        self.began = began
        self.catalog_state = catalog_state(edition.project.settings.catalog_dir)
        self.late: dict[str, Sequence[Segment]] = {}
        """By page, text that only the Korean build came across, such as a macro's."""
        self.late_pages_done: int | None = None
        self._earlier: SiteText | None = (earlier._text or earlier._earlier) if earlier else None
        self._text: SiteText | None = None
        self._memory: TranslationMemory | None = None
        self._lock = threading.Lock()

    def open(self) -> tuple[SiteText, TranslationMemory]:
        with self._lock:
            if not (self._text and self._memory):
                settings = self.edition.project.settings
                catalog = Catalog(settings.catalog_dir)
                earlier = (
                    self._earlier
                    if self._earlier and self._earlier.spelled == bool(catalog)
                    else None
                )
                self._text = SiteText(self.edition.site, spelled=bool(catalog), earlier=earlier)
                self._memory = TranslationMemory(
                    settings, catalog, self._text.segments, self._text.private_text
                )
                self._earlier = None
            return self._text, self._memory

    @property
    def is_finished(self) -> bool:
        return self.late_pages_done == len(self.late)

    def segments(self, page: str) -> Sequence[Segment]:
        return self.late.get(page) or self.open()[0].segments.get(page, ())

    def pending(self, page: str) -> list[Segment]:
        memory = self.open()[1]
        return [segment for segment in self.segments(page) if memory.jobs([segment])]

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


class Background(ProgressListener):
    batch_tokens = 400

    def __init__(self, on_news: Callable[[], None]) -> None:
        """`on_news` is called, from another thread, whenever the Korean site should change."""
        self.snapshot: Snapshot | None = None
        self.open_page = ""
        self.problem = ""
        self.is_building = False
        self._on_news = on_news
        self._runner = ModelRunner()
        self._working_on: tuple[Snapshot, str] | None = None
        self._is_closed = False
        threading.Thread(target=self._run, name="ko-translate", daemon=True).start()

    def take(self, edition: Edition, began: float) -> None:
        """Start on an English build. `began` tells it from the others."""
        self.snapshot = Snapshot(edition, self.snapshot, began)

    def close(self) -> None:
        self._is_closed = True
        self._runner.close()

    def starting(self, estimate: Estimate) -> None:
        log.info(f"Translating in the background {describe_cost(estimate)}")

    def advanced(self, done: Sequence[Job], failed: int) -> None:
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
        text, memory = snapshot.open()
        first, late_pages = self.open_page, len(snapshot.late)
        everything = [segment for page in text.pages for segment in snapshot.segments(page)]
        jobs = memory.jobs([*snapshot.segments(first), *snapshot.titles, *everything])
        settings = memory.settings
        problem = (
            "" if settings.models or not jobs else "`provider` is `none`, so nothing is translated."
        )
        if jobs and settings.models and not settings.reviewed_only:
            if not _has_settled(snapshot, jobs):
                return
            self._working_on = (snapshot, first)
            stopped = self._runner.translate(memory, jobs, self)
            if not stopped and memory.jobs(everything) and self.wants_pause():
                return
            problem = str(stopped or "")
            if not problem:
                spent = self._runner.stats.usage.total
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
