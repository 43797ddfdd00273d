"""Get work done by the models, directly or through batch files, as the only process that pays."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.embedded import EmbeddedServer
from mkdocs_ko_translate.llm.endpoint import Endpoint, endpoint_for
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.storage.cache import FORMAT_VERSION, Cache
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.sending.budget import Meter, batch_tokens, fitted_to
from mkdocs_ko_translate.translation.work import ProgressListener, RunStats, Work

if TYPE_CHECKING:
    import httpx

    from mkdocs_ko_translate.translation.sending.batch_files import BatchFiles


class ModelRunner:
    """Keeps the embedded model loaded, and counts what is spent, until it is closed.

    Each method stores the replies in the cache, and gives what stopped it, if anything. With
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
        batch: BatchFiles | None = None,
    ) -> RunStoppedError | None:
        """Have the jobs written, edited and repaired."""
        if not (jobs and memory.settings.models):
            return None
        # Imported here, so that a build with nothing to ask loads no writer and no editor.
        from mkdocs_ko_translate.translation.pipeline import Pipeline

        def stages() -> list[Work[Any]]:
            size = partial(batch_tokens, memory.settings.budget, most=listener.batch_tokens)
            pipeline = Pipeline(memory, size, self.stats)
            current = (_as_it_stands(job, memory) for job in jobs)
            pipeline.add(filter(None, current))
            return pipeline.stages

        return self._run(memory, stages, listener, batch)

    def do(
        self,
        memory: TranslationMemory,
        work: Work[Any],
        listener: ProgressListener,
        batch: BatchFiles | None = None,
    ) -> RunStoppedError | None:
        """Have one model do some other work."""
        return self._run(memory, lambda: [work], listener, batch) if work.pending else None

    def _run(
        self,
        memory: TranslationMemory,
        get_stages: Callable[[], list[Work[Any]]],
        listener: ProgressListener,
        batch: BatchFiles | None,
    ) -> RunStoppedError | None:
        try:
            with _sole_payer(memory.cache, listener):
                stages = get_stages()
                if batch:
                    batch.exchange(stages, self.stats)
                    return None
                # Drafts come first, since they can be published while they wait for the editor.
                while not listener.wants_pause():
                    work = next((stage for stage in stages if stage.pending), None)
                    if not work:
                        break
                    self._send(memory, work, listener)
        except RunStoppedError as error:
            return error
        return None

    def _send(self, memory: TranslationMemory, work: Work[Any], listener: ProgressListener) -> None:
        # Imported here, so that a build with nothing to ask loads no HTTP code.
        from mkdocs_ko_translate.llm.client import Client
        from mkdocs_ko_translate.llm.command import CommandClient
        from mkdocs_ko_translate.translation.sending.dispatch import Dispatcher

        model, budget, cache = work.model, memory.settings.budget, memory.cache
        estimate = work.estimate()
        if budget and budget.unit == "dollars" and estimate.dollars is None:
            raise RunStoppedError(f"The price of {model.name} is unknown: give `budget` in tokens.")
        model = fitted_to(budget, model)
        client: Client | CommandClient
        # A missing key or program is reported before any work is announced.
        if model.command:
            client = CommandClient(model)
        elif model.provider != "local":
            client = Client(model, endpoint_for(model), self._transport)
        listener.starting(estimate)

        def allow_reasoning() -> None:
            client.model = fitted_to(budget, client.model.with_reasoning())
            cache.set_json(f"reasons:{model.name}", True)

        try:
            if model.provider == "local":
                client = Client(model, self._embedded(model, listener), self._transport)
            if cache.get_json(f"reasons:{model.name}"):
                allow_reasoning()
            meter = self._meters.setdefault((model.name, budget), Meter(budget, self.stats))
            Dispatcher(work, client, meter, listener, allow_reasoning).run()
        finally:
            listener.finished()

    def _embedded(self, model: Model, listener: ProgressListener) -> Endpoint:
        key = (model.name, model.concurrency, model.context_tokens)
        return self._servers.setdefault(key, EmbeddedServer(model)).start(listener.loading)


def _as_it_stands(job: Job, memory: TranslationMemory) -> Job | None:
    """Another build may have done a job since it was looked up."""
    return job if job.is_redo or job.is_afresh else memory.job_for(job.segment)


@contextmanager
def _sole_payer(cache: Cache, listener: ProgressListener) -> Iterator[None]:
    """Let one process at a time pay, so that two builds do not request the same segments."""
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
