"""Look a segment up: the catalog first, then the cache. Whatever is found is checked again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Literal

from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.korean.stock import stock_korean
from mkdocs_ko_translate.memory.cache import Cache, key_of
from mkdocs_ko_translate.memory.catalog import Catalog, Entry, file_for
from mkdocs_ko_translate.policy.policy import Fault, errors_in
from mkdocs_ko_translate.segment import Segment, escape
from mkdocs_ko_translate.translation.job import MAX_ATTEMPTS, MAX_CHARACTERS, Job, conditions
from mkdocs_ko_translate.translation.settings import Settings

if TYPE_CHECKING:
    from mkdocs_ko_translate.translation.adoption import CatalogIndex

State = Literal["reviewed", "machine", "missing", "failed", "exempt"]
STATES: tuple[State, ...] = ("reviewed", "machine", "missing", "failed")


@dataclass(slots=True)
class Outcome:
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
    job: Job | None = None
    """What to ask a model. None where a model must not overrule a person."""


class Recall:
    def __init__(
        self,
        settings: Settings,
        cache: Cache,
        catalog: Catalog,
        pages: Mapping[str, Sequence[Segment]],
    ) -> None:
        self.settings = settings
        self.cache = cache
        self.catalog = catalog
        self.pages = pages
        self.index: CatalogIndex | None = None
        self._policy = settings.policy
        self._outcomes: dict[Segment, Outcome] = {}
        if catalog:
            # Imported here, since a build without a catalog has no use for markdown-it.
            from mkdocs_ko_translate.translation.adoption import CatalogIndex

            self.index = CatalogIndex(catalog, pages)

    def outcome(self, segment: Segment) -> Outcome:
        outcomes = self._outcomes  # another thread may replace it, to forget this very miss
        if segment not in outcomes:
            outcomes[segment] = self._look_up(segment)
        return outcomes[segment]

    def forget_misses(self) -> None:
        """Look again for what was missing, since the cache has grown."""
        self._outcomes = {s: o for s, o in self._outcomes.copy().items() if o.korean or not o.job}

    def fresh_outcome(self, segment: Segment) -> Outcome:
        """Look a segment up as though the catalog had nothing for it."""
        return self._from_cache(segment, Outcome("missing", entry=self.outcome(segment).entry))

    def _look_up(self, segment: Segment) -> Outcome:
        if len(segment.text) > MAX_CHARACTERS:
            message = f"it has over {MAX_CHARACTERS:,} characters: split it into paragraphs"
            return Outcome("failed", faults=[Fault("limit", message)])
        entry = self.index.own(segment) if self.index else None
        if not (entry and entry.is_persons) and (
            (ready := self._ready_made(segment)) or self._policy.read(segment).is_exempt
        ):
            return Outcome("exempt", ready)
        if not (entry and entry.korean):
            entry = (self.index and self.index.moved(segment)) or entry
        outcome = Outcome("missing", entry=entry)
        if entry and entry.korean:
            assert self.index
            korean = self.index.korean(segment, entry)
            outcome.is_carried_over = not self.index.is_stored(entry)
            if outcome.is_carried_over:  # the new code may need another particle
                korean = self._polish(segment, korean)
            outcome.faults = self._policy.check(segment, korean, by_person=entry.is_persons)
            if not errors_in(outcome.faults):
                outcome.state = "machine" if entry.fuzzy else "reviewed"
                outcome.korean, outcome.is_from_catalog = korean, True
                return outcome
            outcome.rejected = entry.korean
            if entry.is_persons:
                outcome.state = "failed"
                return outcome
        elif self.index:
            outcome.previous = self.index.predecessor(segment)
        return self._from_cache(segment, outcome)

    def _ready_made(self, segment: Segment) -> str | None:
        mentions = self._policy.read(segment).mentions
        if not mentions:
            return stock_korean(segment)
        term, start, end, _ = mentions[0]
        return escape(term.korean) or None if end - start == len(segment.text) else None

    def _from_cache(self, segment: Segment, outcome: Outcome) -> Outcome:
        previous = outcome.previous
        key = key_of(segment, previous.korean if previous and previous.is_persons else "")
        record = self.cache.get(key)
        candidates: Iterable[str] = record.korean
        if previous and previous.is_persons and previous.obsolete:
            # That English went a while ago, so text that is known already is no edit of it.
            candidates = chain(candidates, self.cache.get(key_of(segment)).korean)
        if self.index and not (previous and previous.is_persons):
            index = self.index
            candidates = chain(
                candidates, (index.korean(segment, e) for e in index.elsewhere(segment))
            )
        # A mended particle must never be the reason that a translation fails.
        for korean in (text for c in candidates for text in (self._polish(segment, c), c)):
            faults = self._policy.check(segment, korean)
            if not errors_in(faults):
                return Outcome("machine", korean, faults, entry=outcome.entry, previous=previous)
            if not outcome.rejected:
                outcome.faults, outcome.rejected = faults, segment.readable(korean)
        # A reply that was paid for and refused may pass now that the user has eased a rule.
        for korean in (failure.reply for failure in record.failures.values() if failure.is_usable):
            if not errors_in(faults := self._policy.check(segment, korean)):
                return Outcome("machine", korean, faults, entry=outcome.entry, previous=previous)
        if file_for(segment.page) in self.catalog.broken:
            return outcome  # its Korean is probably in the file that cannot be read
        outcome.job = Job(segment, key, previous)
        for model in self.settings.models[-1:]:
            failure = record.failures.get(conditions(self.settings, model, segment))
            if failure and failure.attempts >= MAX_ATTEMPTS:
                outcome.state, outcome.rejected = "failed", segment.readable(failure.reply)
                outcome.faults = [Fault(rule, message) for rule, message in failure.faults]
        return outcome

    def _polish(self, segment: Segment, korean: str) -> str:
        return correct_particles(korean, segment.text_of, self._policy.readings)
