"""The editor: a model that reads Korean beside its English, rewrites it and answers its flags."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.segment import BLANK, TAG, Segment
from mkdocs_ko_translate.storage.cache import Translation
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.storage.catalog_entry import about_sense
from mkdocs_ko_translate.translation.lookup import LookupResult, judge_machine
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.request.masking import Masked, mask, mask_korean, shown_code
from mkdocs_ko_translate.translation.request.phrasing import helpful_notes, read_line, terms_of
from mkdocs_ko_translate.translation.request.planner import RequestPlanner
from mkdocs_ko_translate.translation.request.prompts import ONLY_FLAGS, TAGS, Line, editor_prompt
from mkdocs_ko_translate.translation.request.reply import read_edits, says_nothing
from mkdocs_ko_translate.translation.review import MAX_REFUSALS, Review, review_key, stored_review
from mkdocs_ko_translate.translation.work import Memo, Request, Work

_MOST_LINES = (1000, 16, 2)  # in one request, by how many requests have brought no answer


@dataclass(slots=True, frozen=True, eq=False)
class Reading:
    """One pair for the editor to read."""

    segment: Segment
    korean: str
    flags: Sequence[Fault] = ()
    previous: Entry | None = None
    """An earlier version of the text, whose wording should stay."""
    may_rewrite: bool = True
    then: Callable[[], None] = lambda: None
    """Called once the review is stored."""

    @property
    def key(self) -> str:
        return review_key(self.segment, self.korean)


def usable_rewrite(
    policy: Policy, segment: Segment, review: Review, cleared: Mapping[str, str]
) -> Translation | None:
    """Give the editor's rewrite, if it breaks no rule. Terms that were waived stay so."""
    if not review.rewrite or not set(TAG.findall(review.rewrite)) <= set(TAG.findall(segment.text)):
        return None
    code = [] if review.is_from_small_model else shown_code(segment)
    rewrite = Translation(review.rewrite, code, about_sense(cleared))
    return None if judge_machine(policy, segment, rewrite).errors else rewrite


def checked_fix(
    policy: Policy, segment: Segment, result: LookupResult, review: Review
) -> str | None:
    """Give the rewrite of some published Korean, if it raises no flag that is new."""
    rewrite = usable_rewrite(policy, segment, review, result.cleared)
    if not (rewrite and result.korean):
        return None
    verdict = judge_machine(policy, segment, rewrite)
    settled = policy.judge(segment, result.korean).flags
    if any(flag.is_binding or flag not in settled for flag in verdict.flags):
        return None
    return None if verdict.korean == result.korean else verdict.korean


class Editor(Work[Reading]):
    """Stores a `Review` of each pair. What becomes of the Korean is for its caller to decide."""

    activity = "Editing"

    def __init__(self, memory: TranslationMemory, model: Model, batch_tokens: int) -> None:
        super().__init__(model)
        self._memory, self._cache, self._policy = memory, memory.cache, memory.settings.policy
        # Each line is there twice, so a request is twice the writer's for the same stretch of page.
        self._planner = RequestPlanner(memory, model, 2 * batch_tokens, editor_prompt)

    def add(self, reading: Reading) -> None:
        self._put(reading.key, reading)

    def plan(self, items: Sequence[Reading]) -> Iterator[Request]:
        flags = {item.key: [flag.key for flag in item.flags] for item in items}
        for request in self._planner.requests([self._line(item) for item in items]):
            request.memo["flags"] = [flags[key] for key in request.memo["keys"]]
            yield request

    def take_reply(self, memo: Memo, reply: Reply) -> None:
        edits = read_edits(reply.text, memo["tags"]) if reply.is_complete else None
        if edits is None:  # silence means nothing in a reply that is not whole
            self.take_refusal(memo, "")
            return
        rewrites, reasons = edits
        readings = self._take(memo)
        reviews = {}
        for index, reading in readings:
            flags, reason = memo["flags"][index], reasons.get(index, "")
            masked = Masked(**memo["lines"][index])
            rewrite = self._rewrite(reading, masked, rewrites.get(index))
            if says_nothing(reason, answers_flags=bool(flags)):
                reason = ""
            reviews[reading] = Review(self.model.name, flags, reason, rewrite, self.model.is_small)
        unsafe = _misplaced(reviews) | self._in_broken_sentences(reviews)
        with self._cache.writing():
            self._ask_again([reading for reading in reviews if reading in unsafe])
            self._store({each: review for each, review in reviews.items() if each not in unsafe})

    def take_refusal(self, memo: Memo, why: str) -> None:
        with self._cache.writing():
            self._ask_again([reading for _, reading in self._take(memo)])

    def _line(self, reading: Reading) -> Line:
        segment, is_small = reading.segment, self.model.is_small
        source = self._policy.read(segment)
        masked = mask(segment, source, shows_code=not is_small)
        notes = helpful_notes(segment, reading.previous, masked, self._memory)
        notes += [f"Flag: {mask_korean(flag.message, masked)}" for flag in reading.flags]
        if not reading.may_rewrite:
            notes.append(ONLY_FLAGS)
        refusals = self._refusals(reading)
        return Line(
            reading.key,
            segment,
            f"EN: {masked.text}\nKO: {mask_korean(reading.korean, masked).strip()}",
            masked,
            TAGS[segment.kind],
            terms=terms_of(source, self._policy),
            notes=tuple(notes),
            is_flagged=bool(reading.flags),
            attempt=refusals,
            # A small model mixes up its answers, so it reads one line at a time.
            max_batch_size=1 if is_small else _MOST_LINES[refusals],
        )

    def _rewrite(self, reading: Reading, masked: Masked, line: str | None) -> str | None:
        if line is None:
            return None
        if not reading.may_rewrite:  # so a reason that comes with it does not stand alone
            return ""
        if line == mask_korean(reading.korean, masked).strip():
            return None
        if not line:
            return BLANK if reading.segment.is_fragment else None
        korean, faults = read_line(reading.segment, self._policy, masked, line)
        if faults:
            return ""
        return None if korean == reading.korean else korean

    def _in_broken_sentences(self, reviews: Mapping[Reading, Review]) -> set[Reading]:
        """Words move between a sentence's fragments, so their changes stand or fall together."""
        sentences: dict[str, list[Reading]] = {}
        for reading, review in reviews.items():
            if reading.segment.is_fragment and review.rewrite is not None:
                sentences.setdefault(reading.segment.sense, []).append(reading)
        broken: set[Reading] = set()
        for changed in sentences.values():
            usable = [usable_rewrite(self._policy, r.segment, reviews[r], {}) for r in changed]
            loses_words = all(each and each.korean == BLANK for each in usable)
            if loses_words or (any(usable) and not all(usable)):
                broken.update(changed)
        return broken

    def _refusals(self, reading: Reading) -> int:
        review = stored_review(self._cache.get_json, reading.segment, reading.korean)
        if not review or review.editor != self.model.name:
            return 0
        return review.refusals % MAX_REFUSALS  # whoever asks after the last starts afresh

    def _ask_again(self, readings: Sequence[Reading]) -> None:
        counts = {reading: self._refusals(reading) + 1 for reading in readings}
        for reading, refusals in counts.items():
            flags = [flag.key for flag in reading.flags]
            review = Review(self.model.name, flags, refusals=refusals)
            if refusals >= MAX_REFUSALS:
                self._store({reading: review})
            else:
                self._cache.set_json(reading.key, asdict(review))
                self.add(reading)

    def _store(self, reviews: Mapping[Reading, Review]) -> None:
        for reading, review in reviews.items():
            self._cache.set_json(reading.key, asdict(review))
            reading.then()


def _misplaced(reviews: Mapping[Reading, Review]) -> set[Reading]:
    """Find rewrites that were given the number of a line beside their own, and both such lines."""
    readings = list(reviews)
    misplaced: set[Reading] = set()
    for index, reading in enumerate(readings):
        rewrite = reviews[reading].rewrite
        if not rewrite or reading.segment.is_fragment:
            continue
        own = _likeness(rewrite, reading.korean)
        for other in readings[max(index - 2, 0) : index + 3]:
            if _likeness(rewrite, other.korean) > max(2 * own, 0.4):
                misplaced.update((reading, other))
    return misplaced


def _likeness(one: str, other: str) -> float:
    """Give the share of character bigrams that two texts have in common."""
    first, second = (set(pairwise(TAG.sub("", text))) for text in (one, other))
    return len(first & second) / max(len(first | second), 1)
