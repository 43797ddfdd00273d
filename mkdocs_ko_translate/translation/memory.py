"""Look a segment up: the catalog first, then the cache. Whatever is found is checked again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Literal

from mkdocs_ko_translate.checks.policy import Fault, errors_in
from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.korean.stock import stock_korean
from mkdocs_ko_translate.segment import Segment, escape
from mkdocs_ko_translate.storage.cache import Cache, Record, key_of
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, file_for
from mkdocs_ko_translate.translation.bilingual import gloss_first_mentions
from mkdocs_ko_translate.translation.job import MAX_ATTEMPTS, MAX_CHARACTERS, Job, retry_key
from mkdocs_ko_translate.translation.settings import Settings

if TYPE_CHECKING:
    from mkdocs_ko_translate.translation.catalog_index import CatalogIndex

State = Literal["reviewed", "machine", "missing", "failed", "exempt"]
STATES: tuple[State, ...] = ("reviewed", "machine", "missing", "failed")


@dataclass(slots=True)
class LookupResult:
    """What is known about one segment."""

    state: State
    """`exempt` text needs no translator: names, code, Korean, or a stock label."""
    korean: str | None = None
    """Tagged text that passed the checks."""
    faults: list[Fault] = field(default_factory=list)
    """Warnings about `korean`, or else the errors in `rejected`."""
    rejected: str = ""
    """Korean that was offered and did not pass, as a reader would see it."""
    entry: Entry | None = None
    """The catalog's entry, whether it passed or not."""
    is_from_catalog: bool = False
    is_carried_over: bool = False
    """True where the entry was for other code or link targets, which have been swapped."""
    previous: Entry | None = None
    """The entry for the English that this segment is an edit of."""
    verdicts: tuple[str, ...] = ()
    """The keys of the doubts that were settled in favour of `korean`."""
    failed: str = ""
    """The retry key under which the last model gave up."""
    is_format_1: bool = False
    """True where `korean` was stored before doubts were put to a model."""
    job: Job | None = None
    """What to ask a model. None where a model must not overrule a person."""
    record: Record | None = None
    """What the cache held when `job` was found to be needed."""


class TranslationMemory:
    """All that is stored for a site's segments. It only reads, and never asks a model."""

    def __init__(
        self,
        settings: Settings,
        catalog: Catalog,
        pages: Mapping[str, Sequence[Segment]],
        private_text: Callable[[], str] = str,
    ) -> None:
        """`private_text` gives all the site's English that is opted out, drafted or excluded."""
        self.private_text = cache(private_text)
        self.settings = settings
        self.cache = Cache(settings.cache_dir)
        self.catalog = catalog
        self.pages = pages
        self.index: CatalogIndex | None = None
        self._policy = settings.policy
        self._results: dict[Segment, LookupResult] = {}
        if catalog:
            # Imported here, since a build without a catalog has no use for markdown-it.
            from mkdocs_ko_translate.translation.catalog_index import CatalogIndex

            self.index = CatalogIndex(catalog, pages)

    def close(self) -> None:
        self.cache.close()

    def lookup(self, segment: Segment) -> LookupResult:
        """A miss is looked up again once its record in the cache has changed."""
        known = self._results.get(segment)
        if known is None or (known.job and known.record != self.cache.get(known.job.key)):
            known = self._results[segment] = self._look_up(segment)
        return known

    def lookup_in_cache(self, segment: Segment) -> LookupResult:
        """Look a segment up as though the catalog had nothing for it."""
        return self._from_cache(segment, LookupResult("missing", entry=self.lookup(segment).entry))

    def jobs(self, segments: Iterable[Segment], *, failed: bool = False) -> list[Job]:
        """List what a model should be asked, each text once."""
        jobs: dict[str, Job] = {}
        for result in map(self.lookup, segments):
            if result.job and (failed or result.state != "failed"):
                jobs.setdefault(result.job.key, result.job)
        return list(jobs.values())

    def published(self, segments: Iterable[Segment]) -> dict[Segment, str]:
        """Give the Korean to show for those of a page's segments that have some."""
        korean = {}
        for segment in segments:
            result = self.lookup(segment)
            if result.korean and not (self.settings.reviewed_only and result.state == "machine"):
                korean[segment] = result.korean
        return gloss_first_mentions(korean, self.settings.policy)

    def _look_up(self, segment: Segment) -> LookupResult:
        if len(segment.text) > MAX_CHARACTERS:
            message = f"it has over {MAX_CHARACTERS:,} characters: split it into paragraphs"
            return LookupResult("failed", faults=[Fault("limit", message)])
        entry = self.index.own(segment) if self.index else None
        if not (entry and entry.human_edited) and (
            (ready := self._ready_made(segment)) or self._policy.read(segment).is_exempt
        ):
            return LookupResult("exempt", ready)
        match = self.index.find(segment) if self.index else None
        entry = match.entry if match else None
        result = LookupResult("missing", entry=entry, previous=match.previous if match else None)
        if match and entry and (korean := match.korean):
            result.is_carried_over = match.is_carried_over
            if result.is_carried_over:  # the new code may need another particle
                korean = self._polish(segment, korean)
            result.faults = self._policy.check(segment, korean, by_person=entry.human_edited)
            if not errors_in(result.faults):
                result.state = "machine" if entry.fuzzy else "reviewed"
                result.korean, result.is_from_catalog = korean, True
                return result
            result.rejected = entry.korean
            if entry.human_edited:
                result.state = "failed"
                return result
        return self._from_cache(segment, result)

    def _ready_made(self, segment: Segment) -> str | None:
        mentions = self._policy.read(segment).mentions
        if not mentions:
            return stock_korean(segment)
        term, start, end, _ = mentions[0]
        return escape(term.korean) or None if end - start == len(segment.text) else None

    def _from_cache(self, segment: Segment, result: LookupResult) -> LookupResult:
        previous = result.previous
        key = key_of(segment, previous.korean if previous and previous.human_edited else "")
        record = self.cache.get(key)
        candidates: Iterable[str] = record.korean
        if previous and previous.human_edited and previous.obsolete:
            # That English went a while ago, so text that is known already is no edit of it.
            candidates = chain(candidates, self.cache.get(key_of(segment)).korean)
        if self.index and not (previous and previous.human_edited):
            index = self.index
            candidates = chain(
                candidates, (index.korean(segment, e) for e in index.elsewhere(segment))
            )
        # A mended particle must never be the reason that a translation fails.
        for korean in (text for c in candidates for text in (self._polish(segment, c), c)):
            faults = self._policy.check(segment, korean)
            if not errors_in(faults):
                return LookupResult(
                    "machine", korean, faults, entry=result.entry, previous=previous
                )
            if not result.rejected:
                result.faults, result.rejected = faults, segment.readable(korean)
        # A reply that was paid for and refused may pass now that the user has eased a rule.
        for korean in (failure.reply for failure in record.failures.values() if failure.is_usable):
            if not errors_in(faults := self._policy.check(segment, korean)):
                return LookupResult(
                    "machine", korean, faults, entry=result.entry, previous=previous
                )
        if file_for(segment.page) in self.catalog.broken:
            return result  # its Korean is probably in the file that cannot be read
        result.job, result.record = Job(segment, key, previous), record
        for model in self.settings.models[-1:]:
            failure = record.failures.get(retry_key(self.settings, model, segment))
            if failure and failure.attempts >= MAX_ATTEMPTS:
                result.state, result.rejected = "failed", segment.readable(failure.reply)
                result.faults = [Fault(rule, message) for rule, message in failure.faults]
        return result

    def _polish(self, segment: Segment, korean: str) -> str:
        return correct_particles(korean, segment.text_of, self._policy.readings)
