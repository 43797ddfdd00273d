"""Look one segment up: the catalog first, then the cache. Whatever is found is checked again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from mkdocs_ko_translate.checks.fault import Fault, errors_in
from mkdocs_ko_translate.korean.stock import stock_korean
from mkdocs_ko_translate.segment import Segment, escape
from mkdocs_ko_translate.storage.cache import Record, key_of
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation import format_1
from mkdocs_ko_translate.translation.job import MAX_ATTEMPTS, MAX_CHARACTERS, Job, retry_key
from mkdocs_ko_translate.translation.opinions.doubts import Judge, Judgement
from mkdocs_ko_translate.translation.result import LookupResult
from mkdocs_ko_translate.translation.titles import with_title

if TYPE_CHECKING:
    from mkdocs_ko_translate.translation.memory import TranslationMemory


class Lookup:
    """One look-up, which notes what it reads from the cache."""

    def __init__(self, memory: TranslationMemory, segment: Segment) -> None:
        self.reads: dict[str, Any] = {}
        self._memory = memory
        self._segment = segment
        self._policy = memory.settings.policy
        self._judge = Judge(self._policy, self._read)
        self._doubted: Judgement | None = None
        self._outdated: Judgement | None = None  # Korean of format 1 that newer checks refuse

    def run(self) -> LookupResult:
        segment, index = self._segment, self._memory.index
        if len(segment.text) > MAX_CHARACTERS:
            message = f"it has over {MAX_CHARACTERS:,} characters: split it into paragraphs"
            return LookupResult("failed", faults=[Fault("limit", message)])
        source = self._policy.read(segment)
        stock = None if source.mentions else stock_korean(segment)
        if (stock or source.is_exempt) and not (index and index.is_corrected(segment)):
            return LookupResult("exempt", stock)
        if not index:
            return self.in_cache(LookupResult("missing"))
        match = index.find(segment)
        if match.is_unreadable:  # its Korean, perhaps a person's, is in a file that cannot be read
            return LookupResult("missing")
        result = LookupResult("missing", entry=match.entry, previous=match.previous)
        if match.entry and match.korean:
            result.is_carried_over = match.is_carried_over
            if self._take_entry(result, match.entry, match.korean):
                return result
        return self.in_cache(result)

    def in_cache(self, result: LookupResult) -> LookupResult:
        """Go on from `result`, which has no Korean from the catalog."""
        job = Job.of(self._segment, result.previous)
        for judgement, is_format_1 in self._candidates(job):
            found = LookupResult("machine", entry=result.entry, previous=result.previous)
            if self._publish(found, judgement, is_format_1):
                found.korean = self._with_titles(judgement)
                return found
            self._note_rejection(result, judgement)
        result.job = replace(job, doubted=self._doubted)
        if not self._doubted:
            self._note_failure(result, Record.read(self._read(job.key)))
        if not (result.failed or self._doubted) and (stand_in := self._stand_in(result.entry)):
            return replace(stand_in, deferred_job=job)
        return result

    def _take_entry(self, result: LookupResult, entry: Entry, korean: str) -> bool:
        """Say whether the entry decides the matter, as a person's does even where it fails."""
        if result.is_carried_over:  # the new code may need another particle
            korean = self._policy.refit_particles(self._segment, korean)
        judgement = self._judge.judge(
            self._segment,
            korean,
            verdicts=entry.verdicts,
            by_person=entry.human_edited,
            waived=entry.waived,
        )
        if self._publish(result, judgement, entry.is_format_1):
            result.state, result.is_from_catalog = "machine" if entry.fuzzy else "reviewed", True
            return True
        self._note_rejection(result, judgement)
        result.rejected = entry.korean
        if entry.human_edited:
            result.state = "failed"
            if self._doubted:
                result.job = Job(
                    self._segment,
                    judgement.questions[0].key,
                    doubted=judgement,
                    is_for_opinion_only=True,
                )
        return entry.human_edited

    def _candidates(self, job: Job) -> Iterator[tuple[Judgement, bool]]:
        """Judge each Korean that might do, best first, and say whether it is of format 1."""
        segment, memory, previous = self._segment, self._memory, job.previous
        record = Record.read(self._read(job.key))
        yield from self._stored(record)
        is_revision = bool(previous and previous.human_edited)
        # Where a person's English went a while ago, text that is known already is no edit of it.
        if not is_revision or (previous and previous.obsolete):
            if is_revision:
                yield from self._stored(Record.read(self._read(key_of(segment))))
            if segment.sense and not (memory.index and memory.index.shared_use(segment)):
                general = Record.read(self._read(key_of(segment, in_any_sense=True)))
                if segment.is_fragment or memory.is_ambiguous(segment):
                    general.korean = general.format_1  # bought when senses were not told apart
                yield from self._stored(general)
        if (
            memory.index
            and not is_revision
            and not (segment.sense and memory.is_ambiguous(segment))
        ):
            for entry in memory.index.elsewhere(segment):
                korean = memory.index.korean(segment, entry)
                yield self._judge.judge(segment, korean, verdicts=entry.verdicts), entry.is_format_1
        # A reply that was paid for and held back may pass, now that a rule is eased.
        for failure in record.failures.values():
            if (
                failure.is_usable
                and (judgement := self._judge.machine(segment, failure.reply)).passes
            ):
                yield judgement, False

    def _stored(self, record: Record) -> Iterator[tuple[Judgement, bool]]:
        for korean in record.korean:
            code = record.code.get(korean, ())
            yield self._judge.machine(self._segment, korean, code), korean in record.format_1

    def _publish(self, result: LookupResult, judgement: Judgement, is_format_1: bool) -> bool:
        if not (judgement.passes or (is_format_1 and self._passed_in_format_1(judgement))):
            return False
        if judgement.errors:
            self._outdated = self._outdated or judgement
            return False
        _fill(result, judgement, is_format_1)
        if self._judge.can_settle(judgement):
            result.deferred_job = replace(Job.of(self._segment, result.previous), doubted=judgement)
        return True

    def _passed_in_format_1(self, judgement: Judgement) -> bool:
        """A doubt that a model has confirmed is never excused."""
        korean = judgement.korean
        faults = self._policy.check(self._segment, korean) if judgement.errors else []
        return all(error in faults for error in judgement.errors) and all(
            format_1.let_pass(fault, korean) for fault in judgement.errors + judgement.doubts
        )

    def _note_rejection(self, result: LookupResult, judgement: Judgement) -> None:
        if not self._doubted and self._judge.can_settle(judgement):
            self._doubted = judgement
        if not result.rejected:
            result.faults = judgement.errors + judgement.doubts + judgement.warnings
            result.rejected = self._segment.readable(judgement.korean)

    def _note_failure(self, result: LookupResult, record: Record) -> None:
        """Mark a segment that the last model has given up, here or on another machine."""
        settings = self._memory.settings
        for model in settings.models[-1:]:
            key = retry_key(settings, model, self._segment)
            failure = record.failures.get(key)
            if failure and failure.attempts >= MAX_ATTEMPTS:
                result.rejected = self._segment.readable(failure.reply)
                result.faults = [Fault(rule, message) for rule, message in failure.faults]
            elif not failure and result.entry and result.entry.failed == key:
                result.faults = [
                    Fault("reply", f"{model.name} found no Korean that passes the checks")
                ]
            else:
                return
            result.state, result.failed = "failed", key

    def _stand_in(self, entry: Entry | None) -> LookupResult | None:
        """Give what format 1 showed for text that needs a model now. `translate` replaces it."""
        segment, memory = self._segment, self._memory
        if self._outdated:
            is_from_catalog = bool(entry and entry.is_format_1)
            result = LookupResult("machine", entry=entry, is_from_catalog=is_from_catalog)
            _fill(result, self._outdated, is_format_1=True)
            return result
        if memory.settings.models and not memory.has_format_1:
            return None
        source = self._policy.read(segment)
        for mention in source.mentions[:1]:
            if mention.end - mention.start == len(segment.text) and mention.term.korean:
                return LookupResult("exempt", escape(mention.term.korean), entry=entry)
        if memory.index and (use := memory.index.shared_use(segment)):
            return self._borrowed(use, holds_other_words=memory.index.has_blank_neighbour(use))
        if memory.has_format_1 and not entry and format_1.left_in_english(source):
            return LookupResult("exempt")
        return None

    def _borrowed(self, use: Segment, *, holds_other_words: bool) -> LookupResult | None:
        if not holds_other_words:
            lent = self._memory.lookup(use)
            return replace(lent, entry=None, is_borrowed=True) if lent.korean else None
        if self._memory.settings.models:
            return None
        message = "it stays in English, since its entry was written for another sentence"
        return LookupResult("exempt", faults=[Fault("missing", message, "warning")])

    def _with_titles(self, judgement: Judgement) -> str:
        """Give a link whose words are a page's title the Korean of that title."""
        korean = judgement.korean
        for number, title in self._memory.titles.linked_from(self._segment):
            if words := self._memory.korean_title(title):
                korean = with_title(korean, number, words)
            elif job := self._memory.lookup(title).job:
                self._read(job.key)  # so that this result lapses when the title comes
        if korean == judgement.korean:
            return korean
        korean = self._policy.mend(
            self._segment, korean, saw_slots=range(1, len(self._segment.slots) + 1)
        )
        faults = errors_in(self._policy.check(self._segment, korean))
        return (
            korean if all(fault.key in judgement.verdicts for fault in faults) else judgement.korean
        )

    def _read(self, key: str) -> Any:
        if key not in self.reads:
            self.reads[key] = self._memory.cache.get_json(key)
        return self.reads[key]


def _fill(result: LookupResult, judgement: Judgement, is_format_1: bool) -> None:
    result.korean, result.is_format_1 = judgement.korean, is_format_1
    result.verdicts = tuple(judgement.verdicts)
    excused = (fault._replace(severity="warning") for fault in judgement.errors + judgement.doubts)
    result.faults = [*judgement.warnings, *excused]
