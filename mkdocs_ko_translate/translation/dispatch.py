"""Send one queue's requests: concurrently, within the budget, storing as replies arrive."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from mkdocs_ko_translate.errors import RejectedError, RunStoppedError, TransientError
from mkdocs_ko_translate.llm.client import Client
from mkdocs_ko_translate.llm.tokens import Usage, count_tokens, expected_usage, price
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.repair import RepairQueue, Request
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.stats import ProgressListener, RunStats

_HOPELESS_AFTER = 1000  # rejected segments, with none accepted
_OUTAGE_AFTER = 2  # requests in a row that ran out of retries


@dataclass
class Dispatcher:
    settings: Settings
    queue: RepairQueue
    stats: RunStats
    listener: ProgressListener
    in_flight: dict[asyncio.Task[Reply], Request] = field(default_factory=dict)
    outages: int = 0
    trouble: str = ""
    stop: RunStoppedError | None = None

    async def work(self, client: Client) -> None:
        held: Request | None = None  # next in line, but beyond the budget for now
        try:
            while True:
                while self._has_room() and (held := held or self.queue.next_request()):
                    if not self._can_afford(held):
                        break
                    self.in_flight[asyncio.create_task(client.complete(held.prompt))] = held
                    held = None
                if not self.in_flight:
                    break
                # Even after a stop, requests that are under way are paid for, so they are awaited.
                done, _ = await asyncio.wait(self.in_flight, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    try:
                        self._settle(self.in_flight.pop(task), task.result)
                    except RunStoppedError as error:
                        self.stop = self.stop or error
                        client.throttle.stop(error)
                self.listener.advanced(self.queue.done, len(self.queue.given_up))
        finally:
            for task in self.in_flight:
                task.cancel()
            await asyncio.gather(*self.in_flight, return_exceptions=True)
            await client.close()
        if self.stop:
            raise self.stop
        if held and not self.listener.wants_pause():
            budget = self.settings.budget
            raise RunStoppedError(
                f"The budget of {budget} is reached. Run again to go on, or raise `budget`."
            )
        if self.trouble:
            raise RunStoppedError(f"Some requests kept failing ({self.trouble}). Run again later.")

    def _has_room(self) -> bool:
        is_full = len(self.in_flight) >= self.queue.model.concurrency
        return not (is_full or self.stop or self.listener.wants_pause())

    def _can_afford(self, request: Request) -> bool:
        if not (budget := self.settings.budget):
            return True
        coming = sum(
            (expected_usage(r.prompt) for r in (request, *self.in_flight.values())), Usage()
        )
        if budget.unit == "tokens":
            return (self.stats.usage + coming).total <= budget.amount
        return self.stats.dollars + (price(self.queue.model, coming) or 0) <= budget.amount

    def _settle(self, request: Request, result: Callable[[], Reply]) -> None:
        try:
            reply = result()
        except RejectedError as error:
            self._ask_again(request.jobs, str(error))
        except TransientError as error:
            self.outages += 1
            if self.outages >= _OUTAGE_AFTER:
                raise RunStoppedError(
                    f"The server keeps failing ({error}). Run again later."
                ) from None
            if len(request.jobs) > 1:  # perhaps one segment upsets the server
                self._ask_again(request.jobs, str(error))
            else:
                self.trouble = str(error)
        else:
            self.outages = 0
            usage = reply.usage or Usage(
                expected_usage(request.prompt).prompt, count_tokens(reply.text)
            )
            self.stats.usage += usage
            if self.settings.budget and self.settings.budget.unit == "dollars":
                self.stats.dollars += price(self.queue.model, usage) or 0
            self.queue.take_reply(request.jobs, request.restores, reply)
        if self.queue.rejections >= _HOPELESS_AFTER and not self.queue.done:
            name = self.queue.model.name
            raise RunStoppedError(
                f"Nothing that {name} writes passes the checks. Choose another `model`."
            )

    def _ask_again(self, jobs: Sequence[Job], why: str) -> None:
        for job in jobs:
            self.queue.record_missing_reply(job, len(jobs), why)
