"""Ask each configured model in turn, as the only process that is paying."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.embedded import EmbeddedServer
from mkdocs_ko_translate.llm.endpoint import Endpoint, endpoint_for
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.storage.cache import FORMAT_VERSION, Cache
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.opinions import proofreading
from mkdocs_ko_translate.translation.opinions.doubts import DOUBTS
from mkdocs_ko_translate.translation.opinions.inquiry import Inquiry, Question, Topic
from mkdocs_ko_translate.translation.repair import RepairQueue
from mkdocs_ko_translate.translation.sending.batch_files import BatchFiles
from mkdocs_ko_translate.translation.sending.budget import Meter, fitted_to, tokens_within
from mkdocs_ko_translate.translation.stats import Estimate, ProgressListener, RunStats
from mkdocs_ko_translate.translation.work import Work

if TYPE_CHECKING:
    import httpx


@dataclass(slots=True, frozen=True)
class _Run:
    memory: TranslationMemory
    listener: ProgressListener
    batch: BatchFiles | None

    def batch_tokens(self, model: Model) -> int:
        """Keep requests small enough that a small budget still buys something."""
        limit = self.listener.batch_tokens or model.batch_tokens
        return max(int(min(limit, tokens_within(self.memory.settings.budget, model) / 12)), 50)

    def inquiry(self, model: Model, topic: Topic, questions: Sequence[Question]) -> Inquiry:
        # Answers are short, so a request has room for more than one for translation.
        return Inquiry(topic, questions, self.memory.cache, model, 2 * self.batch_tokens(model))


def estimate(memory: TranslationMemory, jobs: Sequence[Job]) -> Estimate | None:
    """Say what the jobs cost if each passes at once. None where there is no model."""
    if not memory.settings.models:
        return None
    queue = RepairQueue(memory, memory.settings.models[0])
    queue.add(jobs)
    return queue.estimate()


class ModelRunner:
    """Keeps the embedded model loaded, and counts what is spent, until it is closed.

    Each method stores what it buys in the cache, and gives what stopped it, if anything. With
    `batch`, files take the place of the network.
    """

    def __init__(self, transport: httpx.AsyncBaseTransport | None = None) -> None:
        """`transport` takes the place of the network, as in httpx."""
        self.stats = RunStats()
        self._transport = transport
        self._servers: dict[tuple[str, int, int], EmbeddedServer] = {}
        self._meters: dict[object, Meter] = {}

    def close(self) -> None:
        for server in self._servers.values():
            server.stop()

    def translate(
        self,
        memory: TranslationMemory,
        jobs: Sequence[Job],
        listener: ProgressListener,
        *,
        afresh: bool = False,
        batch: BatchFiles | None = None,
    ) -> RunStoppedError | None:
        """Buy the jobs' Korean, and second opinions on its doubts."""
        if not (jobs and memory.settings.models):
            return None
        run = _Run(memory, listener, batch)
        try:
            with _sole_writer(memory.cache, listener):
                if not afresh:  # another build may have bought them since they were looked up
                    results = ((job, memory.lookup(job.segment)) for job in jobs)
                    jobs = [job for job, result in results if result.job or result.deferred_job]
                wanted = jobs
                for model in memory.settings.models:
                    jobs = self._translate_with(run, model, jobs, afresh)
                if memory.settings.proofreads and not batch:
                    self._proofread_new(
                        run, [job for job in wanted if job.key in self.stats.translated]
                    )
        except RunStoppedError as error:
            return error
        return None

    def inquire(
        self,
        memory: TranslationMemory,
        model: Model,
        topic: Topic,
        questions: Sequence[Question],
        listener: ProgressListener,
        *,
        batch: BatchFiles | None = None,
    ) -> RunStoppedError | None:
        """Buy the answers to some questions."""
        if not questions:
            return None
        run = _Run(memory, listener, batch)
        try:
            with _sole_writer(memory.cache, listener):
                self._do(run, run.inquiry(model, topic, questions))
        except RunStoppedError as error:
            return error
        return None

    def _translate_with(
        self, run: _Run, model: Model, jobs: Sequence[Job], afresh: bool
    ) -> list[Job]:
        """Translate, ask about the doubts, and repair what is confirmed. Give the failed jobs."""
        given_up: dict[str, Job] = {}
        while jobs:
            queue = RepairQueue(run.memory, model, run.batch_tokens(model))
            queue.add(jobs, afresh=afresh)
            try:
                self._do(run, queue)
            finally:
                self.stats.count(queue.done)
            given_up |= queue.given_up
            if run.listener.wants_pause():
                break
            inquiry = run.inquiry(model, DOUBTS, queue.questions)
            try:
                self._do(run, inquiry)
            except RunStoppedError:
                # Store what has been cleared, or a later `--refresh` would take it for its own.
                cleared = RepairQueue(run.memory, model)
                cleared.add(dict.fromkeys(queue.doubted))
                self.stats.count(cleared.done)
                raise
            jobs, afresh = list(dict.fromkeys(queue.doubted)) if inquiry.done else [], False
        return list(given_up.values())

    def _proofread_new(self, run: _Run, jobs: Sequence[Job]) -> None:
        """Keep each fix that passes the checks, in place of the Korean that was just bought."""
        memory, model = run.memory, run.memory.settings.proofreader
        found = [(job, memory.lookup_in_cache(job.segment, job).korean) for job in jobs]
        pairs = [(job, korean) for job, korean in found if korean]
        if model and pairs:
            questions = [proofreading.question(job.segment, korean) for job, korean in pairs]
            self._do(run, run.inquiry(model, proofreading.topic(memory.settings), questions))
        for job, korean in pairs:
            note = proofreading.note_on(memory, job.segment, korean)
            if note and (fix := proofreading.checked_fix(memory, job.segment, note)):
                memory.cache.add_korean(job.key, fix)

    def _do(self, run: _Run, work: Work) -> None:
        if run.batch:
            run.batch.exchange(work, self.stats)
        elif (plan := work.estimate()).segments:
            self._send(run, work, plan)

    def _send(self, run: _Run, work: Work, plan: Estimate) -> None:
        # Imported here, so that a build with nothing to ask loads no HTTP code.
        from mkdocs_ko_translate.llm.client import Client
        from mkdocs_ko_translate.translation.sending.dispatch import Dispatcher

        model, budget, cache = work.model, run.memory.settings.budget, run.memory.cache
        if budget and budget.unit == "dollars" and plan.dollars is None:
            raise RunStoppedError(f"The price of {model.name} is unknown: give `budget` in tokens.")
        endpoint = None if model.provider == "local" else endpoint_for(model)
        run.listener.starting(plan)

        def allow_reasoning() -> None:
            client.model = fitted_to(budget, client.model.with_reasoning())
            cache.set_json(f"reasons:{model.name}", True)

        try:
            client = Client(
                fitted_to(budget, model), endpoint or self._embedded(model, run), self._transport
            )
            if cache.get_json(f"reasons:{model.name}"):
                allow_reasoning()
            meter = self._meters.setdefault((model.name, budget), Meter(budget, self.stats))
            Dispatcher(work, client, meter, run.listener, allow_reasoning).run()
        finally:
            run.listener.finished()

    def _embedded(self, model: Model, run: _Run) -> Endpoint:
        key = (model.name, model.concurrency, model.context_tokens)
        return self._servers.setdefault(key, EmbeddedServer(model)).start(run.listener.loading)


@contextmanager
def _sole_writer(cache: Cache, listener: ProgressListener) -> Iterator[None]:
    """Let one process at a time pay, so that two builds do not buy the same segments."""
    from filelock import FileLock, Timeout

    cache.set_json("format", {"version": FORMAT_VERSION})  # proves that replies can be kept
    lock = FileLock(cache.folder / "translating.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        listener.waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
