"""The translation memory: all that is stored for a site's segments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from mkdocs_ko_translate.segment import TAG, Segment, segments_of
from mkdocs_ko_translate.storage.cache import Cache
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.glosses import gloss_first_mentions
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.lookup import Lookup, LookupResult
from mkdocs_ko_translate.translation.memo import Memo
from mkdocs_ko_translate.translation.privacy import PrivacyGate
from mkdocs_ko_translate.translation.review import Review, stored_review
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.titles import Titles, with_title

if TYPE_CHECKING:
    from mkdocs_ko_translate.translation.catalog.index import CatalogIndex


class _Remembered(NamedTuple):
    """A look-up's result, which holds until a cache record that it read has changed."""

    result: LookupResult
    reads: dict[str, Any]
    writes: int
    """`Cache.writes` when those records were last compared."""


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
        self.memo = Memo(self.cache, settings.policy)
        self.catalog = catalog
        self.pages = pages
        self.private_text = cache(private_text)
        self.gate = PrivacyGate(pages, self.private_text)
        self.titles = Titles(pages)
        self.index: CatalogIndex | None = None
        self._results: dict[Segment, _Remembered] = {}
        if catalog:
            # Imported here, since a build without a catalog has no use for markdown-it.
            from mkdocs_ko_translate.translation.catalog.index import CatalogIndex

            self.index = CatalogIndex(catalog, pages, self.private_text)

    def close(self) -> None:
        self.cache.close()

    def lookup(self, segment: Segment) -> LookupResult:
        writes = self.cache.writes
        known = self._results.get(segment)
        if not (known and self._holds(known)):
            lookup = self._new_lookup(segment)
            result = self._with_titles(segment, lookup.run(), lookup.reads)
            known = _Remembered(result, lookup.reads, writes)
        self._results[segment] = known if known.writes == writes else known._replace(writes=writes)
        return known.result

    def cached_for(self, segment: Segment, job: Job) -> LookupResult:
        """Find what the cache has for a job, whatever the catalog has."""
        result = self._new_lookup(segment).for_job(job, self.lookup(segment).entry)
        return self._with_titles(segment, result, {})

    def job_for(self, segment: Segment, *, retry_failed: bool = False) -> Job | None:
        result = self.lookup(segment)
        if result.job and result.given_up:
            return replace(result.job, is_afresh=True) if retry_failed else None
        return result.job

    def jobs(self, segments: Iterable[Segment], *, retry_failed: bool = False) -> list[Job]:
        """List what the writer and the editor have to do, each text once."""
        jobs: dict[object, Job] = {}
        for segment in segments:
            job = self.job_for(segment, retry_failed=retry_failed)
            if job:
                jobs.setdefault((job.key, job.correction and job.correction.korean), job)
        return list(jobs.values())

    def redo_job(self, segment: Segment) -> Job:
        """Give the job that translates a segment anew, guided by a person's earlier wording."""
        previous = self.lookup(segment).previous
        job = Job.of(segment, previous if previous and previous.human_edited else None)
        return replace(job, is_afresh=True, is_redo=True)

    def review_of(
        self, segment: Segment, result: LookupResult, *, trusts_catalog: bool = True
    ) -> Review | None:
        """Give what the editor said of the Korean that is published. None if it has not read it."""
        if not (result.korean and result.candidate):
            return None
        for korean in dict.fromkeys((result.korean, result.candidate.verdict.korean)):
            review = stored_review(self.cache.get_json, segment, korean)
            if review and not review.refusals:
                return review
        entry = result.entry if result.is_from_catalog and trusts_catalog else None
        if entry and entry.proofread is not None:
            return Review.from_notes(segment, entry.proofread)
        return None

    def shown(self, segment: Segment) -> LookupResult:
        """Look up what stands in a segment's place, which for a tab may be another's Korean."""
        return self.lookup(self._leading_tab(segment) if segment.is_tab else segment)

    def published(self, segments: Iterable[Segment]) -> dict[Segment, str]:
        """Give the Korean to show for those of a page's segments that have some."""
        korean, by_person = {}, set()
        for segment in segments:
            result = self.shown(segment)
            if result.korean and not (self.settings.reviewed_only and result.state == "machine"):
                korean[segment] = result.korean
            if result.is_by_person:
                by_person.add(segment)
        return gloss_first_mentions(korean, self.settings.policy, by_person)

    def korean_title(self, title: Segment) -> str | None:
        korean = self.lookup(title).korean
        return TAG.sub("", korean) if korean else None

    def _holds(self, known: _Remembered) -> bool:
        # Another process may have done a job, but has no reason to touch anything else.
        if known.writes == self.cache.writes and not known.result.job:
            return True
        return all(self.cache.get_json(key) == value for key, value in known.reads.items())

    def _new_lookup(self, segment: Segment) -> Lookup:
        senses = self._senses.get((segment.is_title, segment.text), ()) if segment.sense else ()
        return Lookup(
            self.settings, self.cache, self.memo, self.index, segment, is_ambiguous=len(senses) > 1
        )

    def _with_titles(
        self, segment: Segment, result: LookupResult, reads: dict[str, Any]
    ) -> LookupResult:
        """Give a link whose words are a page's title the Korean of that title."""
        if not (result.korean and result.candidate) or result.is_from_catalog:
            return result
        korean, policy = result.korean, self.settings.policy
        for number, title in self.titles.linked_from(segment):
            words = self.korean_title(title)
            reads.update(self._results[title].reads)
            if words:
                korean = with_title(korean, number, words)
        if korean == result.korean:
            return result
        korean = policy.mend(segment, korean, saw_slots=range(1, len(segment.slots) + 1))
        verdict = policy.judge(segment, korean, is_accepted=True, cleared=result.cleared)
        return replace(result, korean=korean) if verdict.passes else result

    @cached_property
    def _senses(self) -> dict[tuple[bool, str], set[str]]:
        senses: dict[tuple[bool, str], set[str]] = {}
        for segment in segments_of(self.pages):
            senses.setdefault((segment.is_title, segment.text), set()).add(segment.sense)
        return senses

    def _leading_tab(self, tab: Segment) -> Segment:
        """Tabs switch together by their label, so all take one Korean: a person's, if any."""

        def rank(each: Segment) -> tuple[bool, bool]:
            result = self.lookup(each)
            return bool(result.korean), bool(result.entry and result.entry.human_edited)

        return max(self.titles.tabs_like(tab), key=rank, default=tab)
