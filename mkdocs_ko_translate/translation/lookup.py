"""Find one segment's Korean in the catalog and the cache, and judge it. Nothing is written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from mkdocs_ko_translate.checks.fault import Fault, Verdict
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.korean.stock import stock_korean
from mkdocs_ko_translate.segment import Segment, escape
from mkdocs_ko_translate.storage.cache import Cache, Failure, Record, Translation, key_of
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.job import MAX_ATTEMPTS, Job, retry_key
from mkdocs_ko_translate.translation.memo import Memo
from mkdocs_ko_translate.translation.old_formats import (
    cleared_in_format_2,
    from_before_annotations,
    waivers_of_format_1,
)
from mkdocs_ko_translate.translation.review import final_review
from mkdocs_ko_translate.translation.settings import Settings

if TYPE_CHECKING:  # a build without a catalog never loads it
    from mkdocs_ko_translate.translation.catalog.index import CatalogIndex

MAX_CHARACTERS = 50_000

State = Literal["reviewed", "machine", "missing", "failed", "exempt"]
STATES: tuple[State, ...] = ("reviewed", "machine", "missing", "failed")


class Candidate(NamedTuple):
    """Some stored Korean for a segment, judged by today's policy."""

    translation: Translation
    verdict: Verdict
    is_draft: bool = False
    is_from_catalog: bool = False
    """True for the Korean of the segment's own entry."""


@dataclass(slots=True, frozen=True)
class LookupResult:
    """What is known about one segment."""

    state: State
    """What a reader gets. A draft is `machine` Korean, or `missing` while it has a flag.
    `exempt` text needs no translator: names, code, Korean, or a stock label."""
    korean: str | None = None
    """The tagged text to publish."""
    faults: list[Fault] = field(default_factory=list)
    """Warnings about `korean`, or else why there is none."""
    candidate: Candidate | None = None
    """Where `korean` comes from, or else the Korean that `faults` are about."""
    entry: Entry | None = None
    """The catalog's entry, whether it passed or not."""
    previous: Entry | None = None
    """The entry for the English that this segment is an edit of."""
    job: Job | None = None
    """What a model could do for it."""
    given_up: str = ""
    """Set where the models have had their turn: the writer's retry key, or the editor's name."""

    @property
    def is_from_catalog(self) -> bool:
        return bool(self.korean and self.candidate and self.candidate.is_from_catalog)

    @property
    def is_by_person(self) -> bool:
        return bool(self.is_from_catalog and self.entry and self.entry.human_edited)

    @property
    def is_unread(self) -> bool:
        """True for a draft that is published while it waits for the editor."""
        return bool(self.korean and self.candidate and self.candidate.is_draft)

    @property
    def rejected(self) -> str:
        """Korean that was offered and did not pass, as tagged text."""
        return self.candidate.verdict.korean if self.candidate and not self.korean else ""

    @property
    def cleared(self) -> dict[str, str]:
        return self.candidate.verdict.cleared if self.korean and self.candidate else {}


def judge_machine(
    policy: Policy, segment: Segment, translation: Translation, *, is_accepted: bool = False
) -> Verdict:
    """Mend a model's Korean, and judge it."""
    waived = []
    if translation.is_format_1:
        waived = waivers_of_format_1(policy.read(segment), translation.korean)

    def judge(korean: str) -> Verdict:
        return policy.judge(
            segment, korean, is_accepted=is_accepted, cleared=translation.cleared, waived=waived
        )

    slots = enumerate(zip(translation.code, segment.slots, strict=False), 1)
    seen = [number for number, (text, slot) in slots if text and text == slot.text]
    mended = policy.mend(segment, translation.korean, saw_slots=seen)
    verdict = judge(mended)
    if verdict.errors and mended != translation.korean:  # mending must never be why it fails
        as_it_came = judge(translation.korean)
        if not as_it_came.errors:
            return as_it_came
    return verdict


class Lookup:
    """One look-up, which notes what it reads from the cache."""

    def __init__(
        self,
        settings: Settings,
        cache: Cache,
        memo: Memo,
        index: CatalogIndex | None,
        segment: Segment,
        *,
        is_ambiguous: bool,
    ) -> None:
        """`is_ambiguous` says that the site has this English in another sense too."""
        self.reads: dict[str, Any] = {}
        self._settings, self._policy = settings, settings.policy
        self._cache, self._memo, self._index = cache, memo, index
        self._segment = segment
        self._question = repr(segment)
        self._is_ambiguous = is_ambiguous

    def run(self) -> LookupResult:
        segment, index = self._segment, self._index
        if len(segment.text) > MAX_CHARACTERS:
            message = f"it has over {MAX_CHARACTERS:,} characters: split it into paragraphs"
            return LookupResult("failed", faults=[Fault("limit", message)])

        exempt = self._as_exempt()
        if exempt and not (index and index.is_corrected(segment)):
            return exempt
        if not index:
            return self.for_job(Job.of(segment), None)

        match = index.find(segment)
        if match.is_unreadable:  # its Korean, perhaps a person's, is in text that cannot be read
            return LookupResult("missing")
        job = Job.of(segment, match.previous)
        if not (match.entry and match.korean):
            return self.for_job(job, match.entry)
        own = self._of_entry(match.entry, match.korean, is_carried_over=match.is_carried_over)
        if match.entry.human_edited:
            return self._for_person(job, match.entry, own)
        return self.for_job(job, match.entry, own)

    def for_job(self, job: Job, entry: Entry | None, own: Candidate | None = None) -> LookupResult:
        """Take the first of the machine's translations that passes, or say what is to be done."""
        refused = []
        for candidate in self._candidates(job, own):
            if candidate.verdict.passes:
                return self._published(job, entry, candidate)
            refused.append(candidate)
        return self._unpublished(job, entry, refused)

    def _as_exempt(self) -> LookupResult | None:
        if self._memo.recall(self._question):
            return None
        source = self._policy.read(self._segment)
        stock = None if source.mentions else stock_korean(self._segment)
        if stock or source.is_exempt:
            return LookupResult("exempt", stock)
        self._memo.note(self._question, "needs a translator")
        return None

    def _for_person(self, job: Job, entry: Entry, own: Candidate) -> LookupResult:
        """A person's entry decides the matter, even where it fails."""
        verdict, editor = own.verdict, self._settings.editor
        review = None
        if verdict.flags and not verdict.errors:
            review = final_review(self._read, editor, self._segment, verdict.korean, verdict.flags)
        if review and review.cleared:
            cleared = verdict.cleared | {flag.key: review.reason for flag in verdict.flags}
            own = own._replace(verdict=replace(verdict, flags=[], cleared=cleared))
        if own.verdict.passes:
            return self._published(job, entry, own)

        failed = LookupResult("failed", None, verdict.faults, own, entry, job.previous)
        if verdict.errors:
            return failed
        given_up = review.editor if review else ""
        return replace(failed, job=replace(job, correction=verdict), given_up=given_up)

    def _published(self, job: Job, entry: Entry | None, candidate: Candidate) -> LookupResult:
        verdict, settings = candidate.verdict, self._settings
        is_reviewed = candidate.is_from_catalog and entry and not entry.fuzzy
        state: State = "reviewed" if is_reviewed else "machine"
        result = LookupResult(
            state, verdict.korean, verdict.warnings, candidate, entry, job.previous
        )
        if not (candidate.is_draft and settings.edits_every_line):
            return result
        review = final_review(self._read, settings.editor, self._segment, verdict.korean, [])
        given_up = review.editor if review and review.refusals else ""
        return replace(result, job=replace(job, draft=candidate.translation), given_up=given_up)

    def _unpublished(self, job: Job, entry: Entry | None, refused: list[Candidate]) -> LookupResult:
        record = self._record(job.key)
        models = self._settings.models
        has_failed = bool(record.failures) or bool(entry and entry.failed)
        keys = [retry_key(self._settings, m, self._segment) for m in models] if has_failed else []
        missing = LookupResult("missing", entry=entry, previous=job.previous, job=job)

        # Korean with nothing but flags against it goes to the editor, unless it is in repair.
        waiting = [each for each in refused if not each.verdict.errors]
        if any(key in record.failures for key in keys):
            waiting = [each for each in waiting if each.translation == record.draft]
        has_new_draft = bool(waiting) and waiting[0].translation == record.draft
        if keys and not has_new_draft:
            failure = record.failures.get(keys[-1]) or self._failure_in(entry, keys[-1])
            if failure.attempts >= MAX_ATTEMPTS:
                faults = [Fault(rule, message) for rule, message in failure.faults]
                last = Candidate(Translation(failure.reply), Verdict(failure.reply, faults))
                return replace(
                    missing, state="failed", faults=faults, candidate=last, given_up=keys[-1]
                )
        if waiting:
            missing = replace(missing, job=replace(job, draft=waiting[0].translation))
        if refused:
            best = (waiting or refused)[0]
            return replace(missing, faults=best.verdict.faults, candidate=best)
        stand_in = None if models else self._stand_in()
        return LookupResult("exempt", stand_in) if stand_in else missing

    def _failure_in(self, entry: Entry | None, key: str) -> Failure:
        """The catalog remembers a failure for machines that lack the cache."""
        if not entry or entry.failed != key:
            return Failure()
        message = f"{self._settings.models[-1].name} found no Korean that passes the checks"
        return Failure(MAX_ATTEMPTS, [["reply", message]])

    def _stand_in(self) -> str | None:
        """Give Korean that will do where there is no model to ask."""
        segment = self._segment
        for mention in self._policy.read(segment).mentions:
            if mention.end - mention.start == len(segment.text) and mention.term.korean:
                return escape(mention.term.korean)
        shared = self._index.shared_entry(segment) if self._index else None
        if self._index and shared:
            verdict = self._of_entry(shared, self._index.korean(segment, shared)).verdict
            return verdict.korean if verdict.passes else None
        return None

    def _candidates(self, job: Job, own: Candidate | None) -> Iterator[Candidate]:
        """Judge each Korean that might do, best first."""
        if own and not own.is_draft:
            yield own
        record = self._record(job.key)
        for stored in (record, from_before_annotations(self._read, self._segment)):
            if stored.draft:
                yield self._of_cache(stored.draft, is_draft=True)
            yield from map(self._of_cache, stored.accepted)
        if own and own.is_draft:  # after the cache, which may have the editor's work on it
            yield own
        yield from self._from_other_uses(job)
        # A reply that was paid for and refused may pass, now that a rule is eased.
        for failure in record.failures.values():
            if failure.is_usable:
                yield self._of_cache(Translation(failure.reply), is_draft=True)

    def _from_other_uses(self, job: Job) -> Iterator[Candidate]:
        """Give what is stored for the same English in another place."""
        segment, previous = self._segment, job.previous
        is_revision = False
        if previous and previous.human_edited:
            # Where a person's English went a while ago, text that is known is no edit of it.
            if not previous.obsolete:
                return
            is_revision = True
            yield from map(self._of_cache, self._record(key_of(segment)).accepted)
        if segment.sense:
            # Korean in no sense is whole, and is all that format 2 has beside an image or formula.
            needs_own = (
                segment.runs_through == "code" if segment.is_fragment else self._is_ambiguous
            )
            for translation in self._record(key_of(segment, in_any_sense=True)).accepted:
                if translation.is_format_1 or not needs_own:  # format 1 told no senses apart
                    yield self._of_cache(translation)
        if self._index and not is_revision and not self._is_ambiguous:
            for entry in self._index.elsewhere(segment):
                yield self._of_entry(entry, self._index.korean(segment, entry), is_own=False)

    def _of_cache(self, translation: Translation, *, is_draft: bool = False) -> Candidate:
        verdict = self._judged(judge_machine, translation, is_accepted=not is_draft)
        return Candidate(translation, self._with_old_answers(verdict, translation.korean), is_draft)

    def _of_entry(
        self, entry: Entry, korean: str, *, is_own: bool = True, is_carried_over: bool = False
    ) -> Candidate:
        """Another page's entry is only a machine's Korean here, whoever wrote it."""
        segment, policy = self._segment, self._policy
        translation = Translation(korean, [], dict(entry.cleared), entry.is_format_1)
        waived = set(entry.waived if is_own else ())
        if entry.is_format_1:
            waived.update(waivers_of_format_1(policy.read(segment), korean))
        is_draft = entry.is_draft and not entry.human_edited
        by_person = is_own and entry.human_edited
        has_open_flags = entry.has_open_flags if by_person else is_draft
        verdict = self._judged(
            Policy.judge,
            policy.refit_particles(segment, korean) if is_carried_over else korean,
            by_person=by_person,
            is_accepted=not has_open_flags,
            cleared=translation.cleared,
            waived=sorted(waived),
        )
        return Candidate(translation, self._with_old_answers(verdict, korean), is_draft, is_own)

    def _judged(self, judge: Callable[..., Verdict], *arguments: Any, **options: Any) -> Verdict:
        """Call `judge` on the policy and the segment, unless it has had nothing to say before."""
        question = f"{self._question}{judge.__name__}{arguments!r}{options!r}"
        if (korean := self._memo.recall(question)) is not None:
            return Verdict(korean)
        verdict = judge(self._policy, self._segment, *arguments, **options)
        if verdict == Verdict(verdict.korean):
            self._memo.note(question, verdict.korean)
        return verdict

    def _with_old_answers(self, verdict: Verdict, korean: str) -> Verdict:
        if verdict.passes:
            return verdict
        source = self._policy.read(self._segment)
        old = cleared_in_format_2(self._read, self._segment, source, korean, verdict.faults)
        errors = [fault for fault in verdict.errors if fault.key not in old]
        flags = [fault for fault in verdict.flags if fault.key not in old]
        return replace(verdict, errors=errors, flags=flags, cleared=verdict.cleared | old)

    def _record(self, key: str) -> Record:
        return Record.read(self._read(key))

    def _read(self, key: str) -> Any:
        if key not in self.reads:
            self.reads[key] = self._cache.get_json(key)
        return self.reads[key]
