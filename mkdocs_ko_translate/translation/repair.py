"""The work for one model: what to ask next, and what to make of each reply. No network here."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from mkdocs_ko_translate.checks.policy import Fault, Policy, errors_in
from mkdocs_ko_translate.checks.rules import HANGUL
from mkdocs_ko_translate.llm.batching import balanced_batches
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Item, Prompt, build_prompt, read_reply
from mkdocs_ko_translate.llm.tokens import Usage, count_tokens, expected_usage, price
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.storage.cache import Cache, Failure, key_of
from mkdocs_ko_translate.translation.job import (
    MAX_ATTEMPTS,
    SPLIT_AFTER,
    TERMS_AS_SLOTS_AFTER,
    Job,
    retry_key,
)
from mkdocs_ko_translate.translation.masking import slot_faults, unmask
from mkdocs_ko_translate.translation.phrasing import offenders_in, phrase, read_line
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.splitting import join, lift_phrases, split
from mkdocs_ko_translate.translation.stats import Estimate

_LINE_TOKENS = 6  # the tags around a line


@dataclass(slots=True)
class Request:
    jobs: list[Job]
    restores: list[Mapping[str, str]]
    prompt: Prompt


class RepairQueue:
    def __init__(
        self, settings: Settings, cache: Cache, model: Model, batch_tokens: int = 0
    ) -> None:
        """`batch_tokens` makes requests smaller than the model allows."""
        self.model = model
        self.done: list[Job] = []
        self.given_up: dict[str, Job] = {}
        self.rejections = 0
        self._settings = settings
        self._policy = settings.policy
        self._cache = cache
        self._batch_tokens = min(batch_tokens or model.batch_tokens, model.batch_tokens)
        self.waiting: list[Job] = []
        self._requests: deque[Request] = deque()
        self._proof_key = f"writes-korean:{model.name}"
        self._writes_korean = bool(cache.get_json(self._proof_key))

    def add(self, jobs: Iterable[Job], *, afresh: bool = False) -> None:
        """Take on jobs where this model left them, or from the start if `afresh`."""
        for job in jobs:
            stored = self._cache.get(job.key).failures.get(self._retry_key(job))
            if stored and afresh:
                self._forget_failures(job)
                stored = None
            self._queue(replace(job, failure=stored or Failure(), parts=[]), afresh)

    def _forget_failures(self, job: Job) -> None:
        """Its sentences and phrases have failures of their own, which would end the retry."""
        sentences = split(job.segment, self._policy.read(job.segment), 0)
        pieces = [*sentences, *(piece for part in sentences for piece in lift_phrases(part))]
        for each in (job, *(Job(piece, key_of(piece)) for piece in pieces)):
            if self._retry_key(each) in self._cache.get(each.key).failures:
                self._cache.set_failure(each.key, self._retry_key(each), Failure())

    def next_request(self) -> Request | None:
        if not self._requests:
            self._plan()
        return self._requests.popleft() if self._requests else None

    def estimate(self) -> Estimate:
        """Say what the waiting jobs cost if each passes at once."""
        self._plan()
        usage = sum((expected_usage(request.prompt) for request in self._requests), Usage())
        wholes = {(job.whole or job).key for request in self._requests for job in request.jobs}
        dollars = price(self.model, usage) if wholes else 0.0
        return Estimate(self.model, len(wholes), len(self._requests), usage, dollars)

    def take_reply(
        self, jobs: Sequence[Job | None], restores: Sequence[Mapping[str, str]], reply: Reply
    ) -> None:
        """None stands for a segment of the request that is no longer wanted."""
        lines = read_reply(reply.text, len(jobs), is_complete=reply.is_complete)
        if not self._writes_korean and any(map(HANGUL.search, lines.values())):
            self._writes_korean = True
            self._cache.set_json(self._proof_key, True)
        why = "the reply left it out" if reply.is_complete else "the reply was cut off or refused"
        with self._cache.writing():
            for index, job in enumerate(jobs):
                if job and lines.get(index, "").strip():
                    self._take_line(job, restores[index], lines[index])
                elif job:
                    self.record_missing_reply(job, len(jobs), why)

    def _take_line(self, job: Job, restores: Mapping[str, str], line: str) -> None:
        line = read_line(job, self._policy, restores, line)
        korean = unmask(line, restores, self._policy.readings)
        faults = [Fault("slots", message) for message in slot_faults(line, restores)]
        checked = errors_in(self._policy.check(job.segment, korean))
        faults += [fault for fault in checked if not faults or fault.rule != "slots"]
        # `Django` may stay as it is, if a model that does write Korean says so twice.
        is_believed = job.failure.attempts and self._writes_korean
        is_doubted = self._policy.severities["untranslated"] == "error" and not is_believed
        if not faults and is_doubted and not HANGUL.search(korean):
            faults = [Fault("untranslated", "it is not in Korean; leave it only if it is a name")]
        if faults:
            self._reject(job, faults, korean)
        else:
            self._accept(job, korean)

    def record_missing_reply(self, job: Job, max_batch_size: int, why: str) -> None:
        """Ask again in a smaller request. Only a segment that was alone is to blame."""
        job.failure.max_batch_size = max(max_batch_size // 2, 1)
        if max_batch_size > 1:
            self._cache.set_failure(job.key, self._retry_key(job), job.failure)
            self.waiting.append(job)
        else:
            self._reject(job, [Fault("reply", why)], "")

    def _plan(self) -> None:
        waiting, self.waiting = (
            sorted(self.waiting, key=lambda job: -job.failure.max_batch_size),
            [],
        )
        for max_batch_size, group in groupby(waiting, lambda job: job.failure.max_batch_size):
            jobs = list(group)
            items, restores = zip(*(phrase(job, self._policy) for job in jobs), strict=True)
            sizes = list(map(_size, items))
            for batch in balanced_batches(sizes, self._batch_tokens, self.model.concurrency):
                for start in batch[::max_batch_size]:
                    part = slice(start, min(start + max_batch_size, batch.stop))
                    prompt = build_prompt(
                        items[part],
                        self._policy.style,
                        self._settings.instructions,
                        coach=self.model.is_small,
                    )
                    self._requests.append(Request(jobs[part], list(restores[part]), prompt))

    def _queue(self, job: Job, afresh: bool = False) -> None:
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
                self._start_part(part, afresh)
        elif size > self.model.context_tokens // 4:
            message = "a sentence is too long for the model: shorten it, or raise `context_tokens`"
            job.failure = Failure(MAX_ATTEMPTS, [["limit", message]])
            self._give_up(job)
        else:
            self.waiting.append(job)

    def _start_part(self, part: Job, afresh: bool) -> None:
        assert part.whole
        if self._policy.read(part.segment).is_exempt:
            self._finish(part, part.segment.text)
        elif not afresh and (korean := stored_korean(part, self._cache, self._policy)):
            self._finish(part, korean)
        else:
            so_far = part.whole.failure
            start = Failure(min(so_far.attempts, TERMS_AS_SLOTS_AFTER), offenders=so_far.offenders)
            stored = self._cache.get(part.key).failures.get(self._retry_key(part))
            part.failure = start if afresh else stored or start
            self._queue(part, afresh)

    def _accept(self, job: Job, korean: str) -> None:
        self._cache.add_korean(job.key, korean)
        # A revision will do for the same English once the wording that it revised is out of sight.
        unrevised = Job(job.segment, key_of(job.segment))
        if unrevised.key != job.key and not stored_korean(unrevised, self._cache, self._policy):
            self._cache.add_korean(unrevised.key, korean)
        self._finish(job, korean)

    def _finish(self, job: Job, korean: str) -> None:
        job.korean = korean
        if not job.whole:
            self.done.append(job)
        elif all(part.korean for part in job.whole.parts):
            joined = join(job.whole.segment, [(p.segment, p.korean or "") for p in job.whole.parts])
            if faults := errors_in(self._policy.check(job.whole.segment, joined)):
                job.whole.failure.attempts = MAX_ATTEMPTS
                self._reject(job.whole, faults, joined)
            else:
                self._accept(job.whole, joined)

    def _reject(self, job: Job, faults: Sequence[Fault], korean: str) -> None:
        self.rejections += 1
        told = [[fault.rule, fault.message] for fault in faults[:20]]
        offenders = sorted(
            {*job.failure.offenders, *offenders_in(faults, self._policy.read(job.segment))}
        )
        reply = korean[: 4 * len(job.segment.text) + 200]
        is_usable = reply == korean and bool(HANGUL.search(reply)) and faults[0].rule != "slots"
        attempts, max_batch_size = job.failure.attempts + 1, job.failure.max_batch_size
        job.failure = Failure(attempts, told, reply, max_batch_size, offenders, is_usable)
        self._cache.set_failure(job.key, self._retry_key(job), job.failure)
        self._queue(job)

    def _give_up(self, job: Job) -> None:
        failure = replace(job.failure, is_usable=False) if job.whole else job.failure
        while job.whole:
            job = job.whole
        self.given_up[job.key] = job
        self._cache.set_failure(job.key, self._retry_key(job), failure)

    def _retry_key(self, job: Job) -> str:
        return retry_key(self._settings, self.model, job.segment)


def stored_korean(job: Job, cache: Cache, policy: Policy) -> str | None:
    stored = cache.get(job.key).korean
    return next((text for text in stored if not errors_in(policy.check(job.segment, text))), None)


def _size(item: Item) -> int:
    """Count the notes too, at less than the text, which also comes back as the reply."""
    notes = [*item.notes, *(f"{term.english} {term.korean} {term.note}" for term in item.terms)]
    return count_tokens(item.text) + _LINE_TOKENS + count_tokens(" ".join(notes)) // 3
