"""The translation work for one model: what to ask next, and what to make of each reply."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.pair import HANGUL
from mkdocs_ko_translate.checks.policy import GLOSSARY_CHECKS
from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.tokens import count_tokens
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.segment import BLANK
from mkdocs_ko_translate.storage.cache import Failure, key_of
from mkdocs_ko_translate.translation.job import (
    MAX_ATTEMPTS,
    SPLIT_AFTER,
    TERMS_AS_SLOTS_AFTER,
    Job,
    retry_key,
)
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.opinions.doubts import Judge, Judgement
from mkdocs_ko_translate.translation.opinions.inquiry import Question
from mkdocs_ko_translate.translation.privacy import shown_slot
from mkdocs_ko_translate.translation.request.masking import Masked
from mkdocs_ko_translate.translation.request.phrasing import offenders_in, read_line
from mkdocs_ko_translate.translation.request.planner import RequestPlanner
from mkdocs_ko_translate.translation.request.reply import read_reply
from mkdocs_ko_translate.translation.request.splitting import join, lift_phrases, split
from mkdocs_ko_translate.translation.stats import Estimate
from mkdocs_ko_translate.translation.work import MAX_BATCH_ERRORS, Memo, Request

_HOPELESS_AFTER = 1000  # rejected segments, with none accepted


class RepairQueue:
    """Takes each job through its attempts, until it is done, in doubt, or given up.

    Every step is stored as it happens, so a new queue goes on where an earlier one stopped.
    """

    def __init__(self, memory: TranslationMemory, model: Model, batch_tokens: int = 0) -> None:
        """`batch_tokens` makes requests smaller than the model allows."""
        self.model = model
        self.done: list[Job] = []
        self.given_up: dict[str, Job] = {}
        self.doubted: list[Job] = []
        """The jobs to add to another queue, once `questions` have their answers."""
        self.questions: list[Question] = []
        self._settings, self._policy, self._cache = (
            memory.settings,
            memory.settings.policy,
            memory.cache,
        )
        self._judge = Judge(self._policy, self._cache.get_json, heeds_small_models=model.is_small)
        self._planner = RequestPlanner(memory, model, batch_tokens or model.batch_tokens)
        self._open: dict[str, list[Job]] = {}  # by key: two paragraphs may share a sentence
        self._unplanned: list[Job] = []
        self._requests: deque[Request] = deque()
        self._rejections = 0
        self._is_afresh = False

    @property
    def failed(self) -> int:
        return len(self.given_up)

    def add(self, jobs: Iterable[Job], *, afresh: bool = False) -> None:
        """Take on jobs where this model left them, or from the start if `afresh`."""
        self._is_afresh = afresh
        for job in jobs:
            if afresh:
                self._forget_failures(job)
            self._resume(replace(job, failure=self._stored_failure(job) or Failure(), parts=[]))

    def estimate(self) -> Estimate:
        self._plan()
        wholes = {job.root.key for jobs in self._open.values() for job in jobs}
        return Estimate.of(self.model, len(wholes), [request.prompt for request in self._requests])

    def next_request(self) -> Request | None:
        if not self._requests:
            self._plan()
        return self._requests.popleft() if self._requests else None

    def awaits(self, memo: Memo) -> bool:
        return any(key in self._open for key in memo["keys"])

    def take_reply(self, memo: Memo, reply: Reply) -> None:
        lines = _lines_in(memo, reply)
        why = "the reply left it out" if reply.is_complete else "the reply was cut off or refused"
        has_korean = any(map(HANGUL.search, lines.values()))
        with self._cache.writing():
            for index, job in self._take_jobs(memo):
                line = lines.get(index)
                if line and line.strip():
                    self._take_line(job, _masked(memo, index), line, has_korean)
                elif (
                    line is not None
                    and job.segment.is_fragment
                    and _has_worded_neighbour(lines, index)
                ):
                    self._take_korean(job, BLANK)
                else:
                    self._record_missing_reply(job, len(memo["keys"]), why)
        if self._rejections >= _HOPELESS_AFTER and not self.done:
            name = self.model.name
            raise RunStoppedError(
                f"Nothing that {name} writes passes the checks. Choose another `model`."
            )

    def take_refusal(self, memo: Memo, why: str) -> None:
        for _, job in self._take_jobs(memo):
            self._record_missing_reply(job, len(memo["keys"]), why)

    def take_error(self, memo: Memo, why: str) -> None:
        for _, job in self._take_jobs(memo):
            job.failure.errors += 1
            if job.failure.errors >= MAX_BATCH_ERRORS:
                job.failure = Failure(MAX_ATTEMPTS, [["reply", why]])
            self._store_failure(job)
            self._queue(job)

    def _plan(self) -> None:
        waiting = {job.key: job for job in self._unplanned if job in self._open.get(job.key, ())}
        self._unplanned = []
        jobs = sorted(waiting.values(), key=lambda job: -job.failure.max_batch_size)
        for most, group in groupby(jobs, lambda job: job.failure.max_batch_size):
            self._requests.extend(self._planner.requests(list(group), most))

    def _take_jobs(self, memo: Memo) -> list[tuple[int, Job]]:
        return [(i, job) for i, key in enumerate(memo["keys"]) for job in self._open.pop(key, ())]

    def _resume(self, job: Job) -> None:
        if job.failure.is_doubted:
            self._take_korean(job, job.failure.reply)
        elif job.doubted and not job.failure.attempts:
            self._resume_stored(job, job.doubted)
        else:
            self._queue(job)

    def _resume_stored(self, job: Job, earlier: Judgement) -> None:
        """Settle the doubts about stored Korean, and translate anew only if one is confirmed."""
        judgement = self._judge.again(earlier)
        if self._can_settle(judgement):
            self._await_answers(job, judgement)
        elif not (judgement.passes or job.is_for_opinion_only):
            self._queue(job)

    def _queue(self, job: Job) -> None:
        if job.failure.attempts >= MAX_ATTEMPTS:
            self._give_up(job)
            return
        limit = 0 if job.failure.attempts >= SPLIT_AFTER else self.model.segment_tokens
        size = count_tokens(job.segment.text)
        parts = split(job.segment, self._policy.read(job.segment), limit) if size > limit else []
        if len(parts) == 1 and not limit and any(rule == "slots" for rule, _ in job.failure.faults):
            parts = lift_phrases(job.segment)
        if len(parts) > 1:
            job.parts = [Job(part, key_of(part), whole=job) for part in parts]
            for part in job.parts:
                self._start_part(part, job.failure)
        elif size > self.model.context_tokens // 4:
            message = "a sentence is too long for the model: shorten it, or raise `context_tokens`"
            job.failure = Failure(MAX_ATTEMPTS, [["limit", message]])
            self._give_up(job)
        else:
            twins = self._open.setdefault(job.key, [])
            if not twins:
                self._unplanned.append(job)
            twins.append(job)

    def _start_part(self, part: Job, so_far: Failure) -> None:
        if self._policy.read(part.segment).is_exempt:
            self._finish(part, part.segment.text)
        elif (so_far.attempts or not self._is_afresh) and (korean := self._stored_korean(part)):
            self._finish(part, korean)
        else:
            start = Failure(min(so_far.attempts, TERMS_AS_SLOTS_AFTER), offenders=so_far.offenders)
            part.failure = self._stored_failure(part) or start
            self._resume(part)

    def _stored_korean(self, job: Job) -> str | None:
        stored = self._cache.get(job.key).korean
        return next(
            (text for text in stored if self._judge.machine(job.segment, text).passes), None
        )

    def _take_line(self, job: Job, masked: Masked, line: str, has_korean: bool) -> None:
        korean, faults = read_line(job.segment, self._policy, masked, line)
        if faults:
            others = self._judge.machine(job.segment, korean).errors
            self._reject(job, faults + [fault for fault in others if fault.rule != "slots"], korean)
        elif (
            not (has_korean or job.failure.attempts)
            and self._policy.severities["untranslated"] == "error"
        ):
            # An echo of the whole request is no ruling that its names should stay in English.
            self._reject(
                job,
                [Fault("untranslated", "it is not in Korean; leave it only if it is a name")],
                korean,
            )
        else:
            self._take_korean(job, korean)

    def _take_korean(self, job: Job, korean: str) -> None:
        slots = () if self.model.is_small else job.segment.slots
        code = [slot.text if shown_slot(slot) else "" for slot in slots]
        judgement = self._judge.machine(job.segment, korean, code)
        if judgement.passes:
            self._accept(job, korean, code)
        elif self._can_settle(judgement):
            job.failure = replace(job.failure, reply=korean, is_usable=True, is_doubted=True)
            self._store_failure(job)
            self._await_answers(job, judgement)
        else:
            # Where no model can say that a term is meant, pressing for it could make nonsense.
            is_unsure = not judgement.errors and any(
                f.rule in GLOSSARY_CHECKS for f in judgement.doubts
            )
            if is_unsure or job.parts:
                job.failure.attempts = MAX_ATTEMPTS
            self._reject(job, judgement.errors or judgement.doubts, korean)

    def _can_settle(self, judgement: Judgement) -> bool:
        if self._is_afresh and judgement.is_doubted:
            for question in judgement.questions:
                self._cache.set_json(question.key, {})
        return self._judge.can_settle(judgement)

    def _await_answers(self, job: Job, judgement: Judgement) -> None:
        self.questions += judgement.questions
        self.doubted.append(job.root)

    def _accept(self, job: Job, korean: str, code: Sequence[str]) -> None:
        self._cache.add_korean(job.key, korean, code)
        # It will do for the same English once its column, or the wording that it revised, is gone.
        general = Job(job.segment, key_of(job.segment, in_any_sense=not job.segment.is_fragment))
        if general.key != job.key and not self._stored_korean(general):
            self._cache.add_korean(general.key, korean, code)
        self._finish(job, korean)

    def _finish(self, job: Job, korean: str) -> None:
        job.korean = korean
        if not (whole := job.whole):
            self.done.append(job)
        elif all(part.korean for part in whole.parts):
            self._take_korean(
                whole, join(whole.segment, [(p.segment, p.korean or "") for p in whole.parts])
            )

    def _record_missing_reply(self, job: Job, batch_size: int, why: str) -> None:
        """Ask again in a smaller request. Only a segment that was alone is to blame."""
        job.failure.max_batch_size = max(batch_size // 2, 1)
        if batch_size > 1:
            self._store_failure(job)
            self._queue(job)
        else:
            self._reject(job, [Fault("reply", why)], "")

    def _reject(self, job: Job, faults: Sequence[Fault], korean: str) -> None:
        self._rejections += 1
        reply = korean[: 4 * len(job.segment.text) + 200]
        job.failure = Failure(
            attempts=job.failure.attempts + 1,
            faults=[[fault.rule, fault.message] for fault in faults[:20]],
            reply=reply,
            max_batch_size=job.failure.max_batch_size,
            offenders=sorted({*job.failure.offenders, *offenders_in(faults)}),
            is_usable=reply == korean and bool(HANGUL.search(reply)) and faults[0].rule != "slots",
        )
        self._store_failure(job)
        self._queue(job)

    def _give_up(self, job: Job) -> None:
        root = job.root
        self.given_up[root.key] = root
        failure = replace(job.failure, is_usable=False) if job.whole else job.failure
        self._cache.set_failure(root.key, self._retry_key(root), failure)

    def _forget_failures(self, job: Job) -> None:
        """Its sentences and phrases have failures of their own, which would end the retry."""
        sentences = split(job.segment, self._policy.read(job.segment), 0)
        pieces = [*sentences, *(piece for part in sentences for piece in lift_phrases(part))]
        for each in (job, *(Job(piece, key_of(piece)) for piece in pieces)):
            if (failure := self._stored_failure(each)) and not failure.is_doubted:
                self._cache.set_failure(each.key, self._retry_key(each), Failure())

    def _stored_failure(self, job: Job) -> Failure | None:
        failure = self._cache.get(job.key).failures.get(self._retry_key(job))
        return None if failure == Failure() else failure

    def _store_failure(self, job: Job) -> None:
        self._cache.set_failure(job.key, self._retry_key(job), job.failure)

    def _retry_key(self, job: Job) -> str:
        return retry_key(self._settings, self.model, job.segment)


def _has_worded_neighbour(lines: dict[int, str], index: int) -> bool:
    return any(HANGUL.search(lines.get(index + step, "")) for step in (-1, 1))


def _masked(memo: Memo, index: int) -> Masked:
    if "lines" not in memo:  # a request file that was written with a cache of format 1
        return Masked("", memo["restores"][index], {})
    return Masked(**memo["lines"][index])


def _lines_in(memo: Memo, reply: Reply) -> dict[int, str]:
    tags = memo.get("tags") or ["p"] * len(memo["keys"])
    sent = [(tag, _masked(memo, index).text) for index, tag in enumerate(tags)]
    return read_reply(reply.text, sent, is_complete=reply.is_complete)
