"""The writer: a model that drafts Korean, and repairs what breaks a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from mkdocs_ko_translate.checks.fault import Fault, Verdict
from mkdocs_ko_translate.checks.source import HANGUL
from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import count_tokens
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.segment import BLANK, Segment
from mkdocs_ko_translate.storage.cache import Failure, Translation, key_of
from mkdocs_ko_translate.translation.job import (
    MAX_ATTEMPTS,
    SPLIT_AFTER,
    TERMS_AS_SLOTS_AFTER,
    Job,
    retry_key,
)
from mkdocs_ko_translate.translation.lookup import judge_machine
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.request.masking import Masked, shown_code
from mkdocs_ko_translate.translation.request.phrasing import offenders_in, phrase, read_line
from mkdocs_ko_translate.translation.request.planner import RequestPlanner
from mkdocs_ko_translate.translation.request.prompts import writer_prompt
from mkdocs_ko_translate.translation.request.reply import read_reply
from mkdocs_ko_translate.translation.request.splitting import join, lift_phrases, split
from mkdocs_ko_translate.translation.work import Estimate, Memo, Request, Work

_HOPELESS_AFTER = 1000  # rejected lines, with no draft among them
_MOST_FAULTS = 20


class Writer(Work[Job]):
    """Takes each job through one model's attempts, until it has a draft or is given up."""

    activity = "Translating"

    def __init__(
        self,
        memory: TranslationMemory,
        model: Model,
        batch_tokens: int,
        on_draft: Callable[[Job, Translation], None],
        on_giving_up: Callable[[Job], None],
    ) -> None:
        super().__init__(model)
        self._memory, self._cache, self._policy = memory, memory.cache, memory.settings.policy
        self._planner = RequestPlanner(memory, model, batch_tokens, writer_prompt)
        self._on_draft, self._on_giving_up = on_draft, on_giving_up
        self._drafts = self._rejections = 0

    @property
    def pending(self) -> int:
        return len({job.root.key for jobs in self._open.values() for job in jobs})

    def estimate(self) -> Estimate:
        is_repair = all(job.failure.attempts for jobs in self._open.values() for job in jobs)
        return replace(super().estimate(), activity="Repairing" if is_repair else self.activity)

    def add(self, job: Job) -> None:
        """Take on a job where this model left it."""
        self._queue(replace(job, failure=self.failure_of(job), parts=[]))

    def repair(self, job: Job, verdict: Verdict, *, is_final: bool) -> None:
        """Take a draft back. With `is_final` it is given up at once."""
        job = replace(job, failure=self.failure_of(job), parts=[])
        if is_final:
            job.failure.attempts = MAX_ATTEMPTS
        self._reject(job, verdict.errors or verdict.flags, verdict.korean)

    def failure_of(self, job: Job) -> Failure:
        failures = self._cache.get(job.key).failures
        return failures.get(self._retry_key(job), Failure()) if failures else Failure()

    def has_given_up(self, job: Job) -> bool:
        return self.failure_of(job).attempts >= MAX_ATTEMPTS

    def forget_failures(self, job: Job) -> None:
        """Its sentences and phrases have failures of their own, which would end the retry."""
        sentences = split(job.segment, self._policy.read(job.segment), 0)
        pieces = [*sentences, *(piece for part in sentences for piece in lift_phrases(part))]
        for part in (_part_of(job, piece) for piece in pieces):
            if self.failure_of(part) != Failure():
                self._store(part, Failure())
        self._store(job, Failure())  # which also outranks a failure in the catalog

    def plan(self, items: Sequence[Job]) -> Iterator[Request]:
        is_small = self.model.is_small
        return self._planner.requests([phrase(j, self._memory, is_small=is_small) for j in items])

    def take_reply(self, memo: Memo, reply: Reply) -> None:
        masks = _masks_in(memo)
        tags = memo.get("tags") or ["p"] * len(masks)
        sent = [(tag, masked.text) for tag, masked in zip(tags, masks, strict=True)]
        lines = read_reply(reply.text, sent, is_complete=reply.is_complete)
        has_korean = any(map(HANGUL.search, lines.values()))
        why = "the reply left it out" if reply.is_complete else "the reply was cut off or refused"
        with self._cache.writing():
            jobs = self._take(memo)
            may_be_dead_code = all(job.segment.is_in_code for _, job in jobs)
            is_echo = not (has_korean or may_be_dead_code)
            for index, job in jobs:
                if lines.get(index, "").strip():
                    self._take_line(job, masks[index], lines[index], is_echo)
                elif job.segment.is_fragment and _has_given_words_away(lines, index):
                    self._take_korean(job, BLANK)
                else:
                    self._take_nothing(job, len(masks), why)
        if self._rejections >= _HOPELESS_AFTER and not self._drafts:
            raise RunStoppedError(
                f"Nothing that {self.model.name} writes passes the checks. Choose another `model`."
            )

    def take_refusal(self, memo: Memo, why: str) -> None:
        with self._cache.writing():
            for _, job in self._take(memo):
                self._take_nothing(job, len(memo["keys"]), why)

    def _queue(self, job: Job) -> None:
        if job.failure.attempts >= MAX_ATTEMPTS:
            self._give_up(job)
            return
        parts = self._split(job)
        if len(parts) > 1:
            job.parts = [_part_of(job, part) for part in parts]
            for part in job.parts:
                self._start_part(part, job)
        elif count_tokens(job.segment.text) > self.model.context_tokens // 4:
            message = "a sentence is too long for the model: shorten it, or raise `context_tokens`"
            job.failure = Failure(MAX_ATTEMPTS, [["limit", message]])
            self._give_up(job)
        else:
            self._put(job.key, job)

    def _split(self, job: Job) -> list[Segment]:
        """Cut what is too long for the model, and at the last attempt as finely as may help."""
        segment = job.segment
        is_last_attempt = job.failure.attempts >= SPLIT_AFTER
        limit = 0 if is_last_attempt else self.model.segment_tokens
        if count_tokens(segment.text) <= limit:
            return [segment]
        parts = split(segment, self._policy.read(segment), limit)
        loses_markup = any(rule == "slots" for rule, _ in job.failure.faults)
        if len(parts) == 1 and is_last_attempt and loses_markup:
            return lift_phrases(segment)
        return parts

    def _start_part(self, part: Job, whole: Job) -> None:
        if self._policy.read(part.segment).is_exempt:
            self._finish(part, Translation(part.segment.text))
            return
        is_new_wording_wanted = whole.is_afresh and not whole.failure.attempts
        earlier = [] if is_new_wording_wanted else self._cache.get(part.key).accepted
        for stored in earlier:
            if not self._faults(part, stored):
                self._finish(part, stored)
                return
        part.failure = self.failure_of(part)
        if part.failure == Failure():
            attempts = min(whole.failure.attempts, TERMS_AS_SLOTS_AFTER)
            part.failure = Failure(attempts, offenders=whole.failure.offenders)
        self._queue(part)

    def _take_line(self, job: Job, masked: Masked, line: str, is_echo: bool) -> None:
        korean, faults = read_line(job.segment, self._policy, masked, line)
        wants_korean = self._policy.severities["untranslated"] == "error"
        if faults:
            others = self._faults(job, Translation(korean))
            self._reject(job, faults + [fault for fault in others if fault.rule != "slots"], korean)
        elif is_echo and wants_korean and not job.failure.attempts:
            # An echo of the whole request is no ruling that its names should stay in English.
            fault = Fault("untranslated", "it is not in Korean; leave it only if it is a name")
            self._reject(job, [fault], korean)
        else:
            self._take_korean(job, korean)

    def _take_korean(self, job: Job, korean: str) -> None:
        translation = Translation(korean, [] if self.model.is_small else shown_code(job.segment))
        faults = self._faults(job, translation)
        if faults:
            if job.parts:  # each part has had its attempts
                job.failure.attempts = MAX_ATTEMPTS
            self._reject(job, faults, korean)
            return
        if job.whole:
            self._cache.accept(job.key, translation)
        self._finish(job, translation)

    def _faults(self, job: Job, translation: Translation) -> list[Fault]:
        """The editor reads no parts, so a part fails on the flags that sent its whole back."""
        verdict = judge_machine(self._policy, job.segment, translation)
        if verdict.errors or not job.whole:
            return verdict.errors
        uncleared = {rule for rule, _ in job.root.failure.faults}
        return [flag for flag in verdict.flags if flag.rule in uncleared]

    def _finish(self, job: Job, translation: Translation) -> None:
        self._drafts += 1
        whole = job.whole
        if not whole:
            self._on_draft(job, translation)
            return
        job.draft = translation
        pieces = [(part.segment, part.draft.korean) for part in whole.parts if part.draft]
        if len(pieces) == len(whole.parts):
            self._take_korean(whole, join(whole.segment, pieces))

    def _take_nothing(self, job: Job, batch_size: int, why: str) -> None:
        """Ask again in a smaller request. Only a segment that was alone is to blame."""
        job.failure.max_batch_size = max(batch_size // 2, 1)
        if batch_size > 1:
            self._store(job, job.failure)
            self._queue(job)
        else:
            self._reject(job, [Fault("reply", why)], "")

    def _reject(self, job: Job, faults: Sequence[Fault], korean: str) -> None:
        self._rejections += 1
        reply = korean[: 4 * len(job.segment.text) + 200]
        job.failure = Failure(
            attempts=job.failure.attempts + 1,
            faults=[[fault.rule, fault.message] for fault in faults[:_MOST_FAULTS]],
            reply=reply,
            max_batch_size=job.failure.max_batch_size,
            offenders=sorted({*job.failure.offenders, *offenders_in(faults)}),
            is_usable=reply == korean and bool(HANGUL.search(reply)) and faults[0].rule != "slots",
        )
        self._store(job, job.failure)
        self._queue(job)

    def _give_up(self, job: Job) -> None:
        root = job.root
        if job is not root:
            if root.failure.attempts >= MAX_ATTEMPTS:  # another part has ended it already
                return
            root.failure = replace(job.failure, is_usable=False)
        self._store(root, root.failure)
        self._on_giving_up(root)

    def _store(self, job: Job, failure: Failure) -> None:
        self._cache.set_failure(job.key, self._retry_key(job), failure)

    def _retry_key(self, job: Job) -> str:
        return retry_key(self._memory.settings, self.model, job.segment)


def _part_of(whole: Job, part: Segment) -> Job:
    """Its key is one that no look-up reads, since the editor has not seen it."""
    return Job(part, f"part:{key_of(part)}", whole=whole)


def _has_given_words_away(lines: dict[int, str], index: int) -> bool:
    neighbours = (lines.get(index + step, "") for step in (-1, 1))
    return index in lines and any(map(HANGUL.search, neighbours))


def _masks_in(memo: Memo) -> list[Masked]:
    if "lines" not in memo:  # a request file that was written with a cache of format 1
        return [Masked("", restores, {}) for restores in memo["restores"]]
    return [Masked(**line) for line in memo["lines"]]
