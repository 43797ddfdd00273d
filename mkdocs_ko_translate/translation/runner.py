"""Ask each configured model in turn, as the only process that is paying."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.embedded import EmbeddedServer
from mkdocs_ko_translate.llm.endpoint import Endpoint, endpoint_for
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.tokens import Usage, price
from mkdocs_ko_translate.storage.cache import FORMAT_VERSION, Cache
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.repair import RepairQueue, stored_korean
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.stats import Estimate, ProgressListener, RunStats

if TYPE_CHECKING:
    import httpx


def estimate(memory: TranslationMemory, jobs: Sequence[Job]) -> Estimate | None:
    """Say what the jobs cost if each passes at once. None where there is no model."""
    if not memory.settings.models:
        return None
    queue = RepairQueue(memory.settings, memory.cache, memory.settings.models[0])
    queue.add(jobs)
    return queue.estimate()


class ModelRunner:
    """Keeps the embedded model loaded, and counts what is spent, until it is closed."""

    def __init__(self, transport: httpx.AsyncBaseTransport | None = None) -> None:
        """`transport` takes the place of the network, as in httpx."""
        self.stats = RunStats()
        self._transport = transport
        self._servers: dict[tuple[str, int, int], EmbeddedServer] = {}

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
    ) -> RunStoppedError | None:
        """Buy the jobs' Korean, which `memory` then has. Give what stopped the run, if anything."""
        settings, cache = memory.settings, memory.cache
        if not (jobs and settings.models):
            return None
        try:
            with _sole_writer(cache, listener):
                if not afresh:  # another build may have bought them since they were looked up
                    jobs = [job for job in jobs if not stored_korean(job, cache, settings.policy)]
                for model in settings.models:
                    limit = _batch_limit(settings, model, listener)
                    queue = RepairQueue(settings, cache, model, limit)
                    queue.add(jobs, afresh=afresh)
                    if (plan := queue.estimate()).segments:
                        self._drain(settings, queue, plan, listener)
                    jobs = list(queue.given_up.values())
        except RunStoppedError as error:
            return error
        return None

    def _drain(
        self, settings: Settings, queue: RepairQueue, plan: Estimate, listener: ProgressListener
    ) -> None:
        # Imported here, so that a build with nothing to ask loads no HTTP code.
        from mkdocs_ko_translate.llm.client import Client
        from mkdocs_ko_translate.llm.loop import run_to_end
        from mkdocs_ko_translate.translation.dispatch import Dispatcher

        model, stats = queue.model, self.stats
        if settings.budget and settings.budget.unit == "dollars" and plan.dollars is None:
            raise RunStoppedError(f"The price of {model.name} is unknown: give `budget` in tokens.")
        endpoint = None if model.provider == "local" else endpoint_for(model)
        listener.starting(plan)
        endpoint = endpoint or self._embedded(model)
        try:
            run_to_end(
                Dispatcher(settings, queue, stats, listener).work(
                    Client(model, endpoint, self._transport)
                )
            )
        finally:
            stats.count(queue.done)
            listener.finished()

    def _embedded(self, model: Model) -> Endpoint:
        key = (model.name, model.concurrency, model.context_tokens)
        return self._servers.setdefault(key, EmbeddedServer(model)).start()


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


def _batch_limit(settings: Settings, model: Model, listener: ProgressListener) -> int:
    """Keep requests small enough that a small budget still buys something."""
    limit = listener.batch_tokens or model.batch_tokens
    if budget := settings.budget:
        per_token = (
            1.0 if budget.unit == "tokens" else (price(model, Usage(1000, 1000)) or 0) / 2000
        )
        limit = min(limit, int(budget.amount / per_token / 8)) if per_token else limit
    return max(limit, 50)
