"""The translation memory: all that is stored for a site's segments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from mkdocs_ko_translate.segment import TAG, Segment
from mkdocs_ko_translate.storage.cache import Cache
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.bilingual import gloss_first_mentions
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.lookup import Lookup
from mkdocs_ko_translate.translation.privacy import PrivacyGate
from mkdocs_ko_translate.translation.result import LookupResult
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.titles import Titles

if TYPE_CHECKING:
    from mkdocs_ko_translate.translation.catalog.index import CatalogIndex


class TranslationMemory:
    """Looks segments up in the catalog and the cache. It only reads, and never asks a model."""

    def __init__(
        self,
        settings: Settings,
        catalog: Catalog,
        pages: Mapping[str, Sequence[Segment]],
        private_text: Callable[[], str] = str,
    ) -> None:
        """`private_text` gives all the site's English that is opted out, drafted or excluded."""
        self.settings = settings
        self.cache = Cache(settings.cache_dir)
        self.catalog = catalog
        self.pages = pages
        self.private_text = cache(private_text)
        self.gate = PrivacyGate(pages, self.private_text)
        self.titles = Titles(pages)
        self.index: CatalogIndex | None = None
        self._results: dict[Segment, tuple[LookupResult, dict[str, Any], int]] = {}
        if catalog:
            # Imported here, since a build without a catalog has no use for markdown-it.
            from mkdocs_ko_translate.translation.catalog.index import CatalogIndex

            self.index = CatalogIndex(catalog, pages, self.private_text)

    def close(self) -> None:
        self.cache.close()

    def lookup(self, segment: Segment) -> LookupResult:
        """A result holds for as long as the cache has what it was made from."""
        writes = self.cache.writes
        if segment in self._results:
            result, reads, seen = self._results[segment]
            # Another process may have bought what is missing.
            is_settled = seen == writes and not (result.job or result.deferred_job)
            if is_settled or all(self.cache.get_json(k) == value for k, value in reads.items()):
                self._results[segment] = result, reads, writes
                return result
        lookup = Lookup(self, segment)
        result = lookup.run()
        self._results[segment] = result, lookup.reads, writes
        return result

    def lookup_in_cache(self, segment: Segment, job: Job | None = None) -> LookupResult:
        """Find what `job`, or else `fresh_job`, has bought, whatever the catalog has."""
        job = job or self.fresh_job(segment)
        return Lookup(self, segment).in_cache(
            LookupResult("missing", entry=self.lookup(segment).entry, previous=job.previous)
        )

    def fresh_job(self, segment: Segment) -> Job:
        """Give the job that translates a segment anew, guided by a person's earlier wording."""
        previous = self.lookup(segment).previous
        return Job.of(segment, previous if previous and previous.human_edited else None)

    def jobs(
        self, segments: Iterable[Segment], *, failed: bool = False, deferred: bool = False
    ) -> list[Job]:
        """List what a model should be asked, each text once."""
        jobs: dict[object, Job] = {}
        for result in map(self.lookup, segments):
            job = result.job or (result.deferred_job if deferred else None)
            if job and (failed or not result.failed):
                jobs.setdefault((job.key, job.doubted and job.doubted.korean), job)
        return list(jobs.values())

    def published(self, segments: Iterable[Segment]) -> dict[Segment, str]:
        """Give the Korean to show for those of a page's segments that have some."""
        korean = {}
        for segment in segments:
            result = self.lookup(self._leading_tab(segment) if segment.is_tab else segment)
            if result.korean and not (self.settings.reviewed_only and result.state == "machine"):
                korean[segment] = result.korean
        return gloss_first_mentions(korean, self.settings.policy)

    def korean_title(self, title: Segment) -> str | None:
        korean = self.lookup(title).korean
        return TAG.sub("", korean) if korean else None

    def is_ambiguous(self, segment: Segment) -> bool:
        """Say whether the site has this English in another sense too."""
        return len(self._senses.get((segment.is_title, segment.text), ())) > 1

    @cached_property
    def has_format_1(self) -> bool:
        entries = (entry for file in self.catalog.files.values() for entry in file)
        return self.cache.get_json("format") == {"version": 1} or any(
            e.is_format_1 for e in entries
        )

    @cached_property
    def _senses(self) -> dict[tuple[bool, str], set[str]]:
        senses: dict[tuple[bool, str], set[str]] = {}
        for segment in (segment for page in self.pages.values() for segment in page):
            senses.setdefault((segment.is_title, segment.text), set()).add(segment.sense)
        return senses

    def _leading_tab(self, tab: Segment) -> Segment:
        """Tabs switch together by their label, so all take one Korean: a person's, if any."""

        def rank(each: Segment) -> tuple[bool, bool]:
            result = self.lookup(each)
            return bool(result.korean), bool(result.entry and result.entry.human_edited)

        return max(self.titles.tabs_like(tab), key=rank, default=tab)
