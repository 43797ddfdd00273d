"""The door to this layer: a site's segments go in, and their Korean comes out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from mkdocs_ko_translate.memory.cache import Cache
from mkdocs_ko_translate.memory.catalog import Catalog
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.bilingual import gloss_first_mentions
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.recall import Recall
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.tally import Estimate, Observer, Tally

if TYPE_CHECKING:
    from mkdocs_ko_translate.translation.asking import Asker


class Translator(Recall):
    def __init__(
        self,
        settings: Settings,
        catalog: Catalog,
        pages: Mapping[str, Sequence[Segment]],
        asker: Asker | None = None,
    ) -> None:
        """Pass an `asker` to share one loaded model between several translators."""
        super().__init__(settings, Cache(settings.cache_dir), catalog, pages)
        self.stopped = ""
        """Why the model could not be asked for everything."""
        self._asker = asker
        self._owns_asker = asker is None
        self.tally = asker.tally if asker else Tally()

    def close(self) -> None:
        self.cache.close()
        if self._asker and self._owns_asker:
            self._asker.close()

    def jobs(self, segments: Iterable[Segment], *, failed: bool = False) -> list[Job]:
        """List what a model should be asked, each text once."""
        jobs: dict[str, Job] = {}
        for outcome in map(self.outcome, segments):
            if outcome.job and (failed or outcome.state != "failed"):
                jobs.setdefault(outcome.job.key, outcome.job)
        return list(jobs.values())

    def estimate(self, jobs: Sequence[Job]) -> Estimate | None:
        from mkdocs_ko_translate.translation.backlog import Backlog

        if not self.settings.models:
            return None
        backlog = Backlog(self.settings, self.cache, self.settings.models[0])
        backlog.add(jobs)
        return backlog.estimate()

    def ask(self, jobs: Sequence[Job], observer: Observer, *, afresh: bool = False) -> None:
        if not jobs or not self.settings.models or self.stopped:
            return
        # Imported here, so that a build with nothing to ask loads no HTTP or model code.
        from mkdocs_ko_translate.translation.asking import Asker

        self._asker = self._asker or Asker(self.tally)
        try:
            self.stopped = self._asker.ask(self.settings, self.cache, jobs, observer, afresh=afresh)
        finally:
            self.forget_misses()

    def published(self, segments: Iterable[Segment]) -> dict[Segment, str]:
        """Give the Korean to show for those of a page's segments that have some."""
        korean = {}
        for segment in segments:
            outcome = self.outcome(segment)
            if outcome.korean and not (self.settings.reviewed_only and outcome.state == "machine"):
                korean[segment] = outcome.korean
        return gloss_first_mentions(korean, self.settings.policy)
