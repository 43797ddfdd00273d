"""Ask each configured model in turn, as the only process that is paying."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from filelock import FileLock, Timeout

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.embedded import EmbeddedServer
from mkdocs_ko_translate.llm.endpoint import Endpoint, endpoint_for
from mkdocs_ko_translate.llm.loop import run_to_end
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.tokens import Usage, price
from mkdocs_ko_translate.memory.cache import FORMAT_VERSION, Cache
from mkdocs_ko_translate.translation.backlog import Backlog, stored_korean
from mkdocs_ko_translate.translation.dispatch import Dispatcher
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.tally import Estimate, Observer, Tally


class Asker:
    """Keeps the embedded model loaded, and counts what is spent, until it is closed."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self._servers: dict[tuple[str, int, int], EmbeddedServer] = {}

    def close(self) -> None:
        for server in self._servers.values():
            server.stop()

    def ask(
        self,
        settings: Settings,
        cache: Cache,
        jobs: Sequence[Job],
        observer: Observer,
        *,
        afresh: bool = False,
    ) -> str:
        """Put the jobs' Korean into the cache. Give the reason if the run had to stop early."""
        try:
            with _sole_writer(cache, observer):
                if not afresh:  # another build may have bought them since they were looked up
                    jobs = [job for job in jobs if not stored_korean(job, cache, settings.policy)]
                for model in settings.models:
                    limit = _batch_limit(settings, model, observer)
                    backlog = Backlog(settings, cache, model, limit)
                    backlog.add(jobs, afresh=afresh)
                    if (plan := backlog.estimate()).segments:
                        self._drain(settings, backlog, plan, observer)
                    jobs = list(backlog.given_up.values())
        except RunStoppedError as error:
            return str(error)
        return ""

    def _drain(
        self, settings: Settings, backlog: Backlog, plan: Estimate, observer: Observer
    ) -> None:
        model, tally = backlog.model, self.tally
        if settings.budget and settings.budget.unit == "dollars" and plan.dollars is None:
            raise RunStoppedError(f"The price of {model.name} is unknown: give `budget` in tokens.")
        endpoint = None if model.provider == "local" else endpoint_for(model)
        observer.starting(plan)
        endpoint = endpoint or self._embedded(model)
        try:
            run_to_end(Dispatcher(settings, backlog, tally, observer).work(endpoint))
        finally:
            tally.count(backlog.done)
            observer.finished()

    def _embedded(self, model: Model) -> Endpoint:
        key = (model.name, model.concurrency, model.context_tokens)
        return self._servers.setdefault(key, EmbeddedServer(model)).start()


@contextmanager
def _sole_writer(cache: Cache, observer: Observer) -> Iterator[None]:
    """Let one process at a time pay, so that two builds do not buy the same segments."""
    cache.set_json("format", {"version": FORMAT_VERSION})  # proves that replies can be kept
    lock = FileLock(cache.folder / "translating.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        observer.waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _batch_limit(settings: Settings, model: Model, observer: Observer) -> int:
    """Keep requests small enough that a small budget still buys something."""
    limit = observer.batch_tokens or model.batch_tokens
    if budget := settings.budget:
        per_token = (
            1.0 if budget.unit == "tokens" else (price(model, Usage(1000, 1000)) or 0) / 2000
        )
        limit = min(limit, int(budget.amount / per_token / 8)) if per_token else limit
    return max(limit, 50)
