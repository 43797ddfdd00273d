"""Send requests to a model: concurrently, within the budget, storing as replies arrive."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass, field
from typing import Any

from anyio import CancelScope
from anyio.from_thread import start_blocking_portal

from mkdocs_ko_translate.errors import OutageError, RejectedError, RunStoppedError, TransientError
from mkdocs_ko_translate.llm.client import Client
from mkdocs_ko_translate.llm.command import CommandClient
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.translation.sending.budget import Meter
from mkdocs_ko_translate.translation.work import ProgressListener, Request, Work

_OUTAGE_AFTER = 2  # requests in a row that ran out of retries


@dataclass
class Dispatcher:
    """One run of one model's work."""

    work: Work[Any]
    client: Client | CommandClient
    meter: Meter
    listener: ProgressListener
    on_reasoning: Callable[[], None]
    """Called when a model turns out to reason, though nothing said that it would."""
    _in_flight: dict[asyncio.Task[Reply], Request] = field(default_factory=dict)
    _outages: int = 0
    _trouble: str = ""
    _stop: RunStoppedError | None = None

    def run(self) -> None:
        """Unlike `asyncio.run`, this works where a notebook or a plugin has a loop running."""
        with start_blocking_portal() as portal:
            result = portal.start_task_soon(self._run)
            while wait([result], 0.2).not_done:  # Windows delivers Ctrl-C only between waits
                pass
        result.result()

    async def _run(self) -> None:
        waiting: Request | None = None  # next in line, but beyond the budget for now
        try:
            while True:
                while self._has_room():
                    waiting = waiting or self.work.next_request()
                    if not waiting:
                        break
                    under_way = (request.prompt for request in self._in_flight.values())
                    if not self.meter.can_afford(self.client.model, waiting.prompt, under_way):
                        break
                    self._in_flight[asyncio.create_task(self._send(waiting))] = waiting
                    waiting = None
                if not self._in_flight:
                    break
                await self._take_replies()
        finally:
            for task in self._in_flight:
                task.cancel()
            with CancelScope(shield=True):
                await asyncio.gather(*self._in_flight, return_exceptions=True)
                await self.client.close()
        if self._stop:
            raise self._stop
        if waiting and not self.listener.wants_pause():
            raise self.meter.exhausted()
        if self._trouble:
            raise OutageError(f"Some requests kept failing ({self._trouble}). {self.client.advice}")

    def _has_room(self) -> bool:
        is_full = len(self._in_flight) >= self.work.model.concurrency
        return not (is_full or self._stop or self.listener.wants_pause())

    async def _send(self, request: Request) -> Reply:
        def on_lost() -> None:
            self.meter.charge(self.client.model, request.prompt, None)
            others = (each.prompt for each in self._in_flight.values() if each is not request)
            if not self.meter.can_afford(self.client.model, request.prompt, others):
                raise self.meter.exhausted()

        return await self.client.complete(request.prompt, on_lost)

    async def _take_replies(self) -> None:
        """Even after a stop, requests that are under way are paid for, so they are awaited."""
        done, _ = await asyncio.wait(self._in_flight, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            try:
                self._settle(self._in_flight.pop(task), task.result)
            except RunStoppedError as error:
                self._stop = self._stop or error
                self.client.stop(error)
        self.listener.advanced(self.work.pending)

    def _settle(self, request: Request, result: Callable[[], Reply]) -> None:
        try:
            reply = result()
        except RejectedError as error:
            self.work.take_refusal(request.memo, str(error))
        except TransientError as error:
            self._outages += 1
            if self._outages >= _OUTAGE_AFTER:
                message = f"The provider keeps failing ({error}). {self.client.advice}"
                raise OutageError(message) from None
            if len(request.memo["keys"]) > 1:  # perhaps one segment upsets the server
                self.work.halve(request.memo)
            else:
                self._trouble = str(error)
        else:
            self._outages = 0
            self.meter.charge(self.client.model, request.prompt, reply)
            if reply.has_reasoned and not self.client.model.reasoning_tokens:
                self.on_reasoning()
            self.work.take_reply(request.memo, reply)
