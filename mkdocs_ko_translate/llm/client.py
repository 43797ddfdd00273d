"""Send one request over HTTP, retrying what is worth retrying."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception_type,
    wait_exponential,
    wait_random,
)

from mkdocs_ko_translate.errors import (
    KoTranslateError,
    LengthFieldError,
    OutageError,
    RejectedError,
    RunStoppedError,
    TransientError,
)
from mkdocs_ko_translate.llm.endpoint import Endpoint
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.llm.wire import (
    ANTHROPIC_VERSION,
    MAX_REPLY_BYTES,
    Reply,
    path_for,
    read_response,
    request_body,
)

_LONGEST_WAIT = 120
_ATTEMPTS, _ATTEMPTS_WHEN_THROTTLED, _ATTEMPTS_WHEN_UNANSWERED = 6, 9, 2
# The pauses between six attempts add up to 15.5 s, about as long as providers' own SDKs wait.
_backoff = wait_exponential(multiplier=0.5, max=16) + wait_random(0, 0.25)


class Throttle:
    """Halves the limit when the provider objects, and raises it again as requests succeed."""

    def __init__(self, most: int) -> None:
        self.limit: float = most
        self._most = most
        self._active = 0
        self._resume_at = 0.0
        self._changed = asyncio.Event()
        self._stop: RunStoppedError | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        while not self._stop:
            pause = self._resume_at - time.monotonic()
            if pause <= 0 and self._active < int(self.limit):
                break
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), pause if pause > 0 else None)
        if self._stop:
            raise self._stop
        self._active += 1
        try:
            yield
        finally:
            self._active -= 1
            self._changed.set()

    def back_off(self, seconds: float) -> None:
        now = time.monotonic()
        if now >= self._resume_at:  # the requests of one burst all hear the same objection
            self.limit = max(self.limit / 2, 1)
        self._resume_at = max(self._resume_at, now + seconds)

    def recover(self) -> None:
        self.limit = min(self.limit + 0.5 / self.limit, self._most)

    def stop(self, error: RunStoppedError) -> None:
        """Fail every request that has not been sent yet."""
        self._stop = self._stop or error
        self._changed.set()


class _UnansweredError(TransientError):
    """No connection, or no reply in time. Waiting for these again and again helps nobody."""


class Client:
    """Requests to one model, which share its connections and its throttle."""

    advice = "Run again later."

    def __init__(
        self, model: Model, endpoint: Endpoint, transport: httpx.AsyncBaseTransport | None = None
    ) -> None:
        self.throttle = Throttle(model.concurrency)
        self.model = model
        self._endpoint = endpoint
        self._secrets = endpoint.secrets(model)
        self._has_connected = False
        address, _, query = endpoint.base_url.partition("?")
        self._url = path_for(model, address) + (query and f"?{query}")
        headers = httpx.Headers({"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {})
        if model.preset.wire == "anthropic":
            headers["anthropic-version"] = ANTHROPIC_VERSION
        headers.update({name: value.strip() for name, value in model.headers.items()})
        self._http = httpx.AsyncClient(
            headers=headers,
            transport=transport,
            timeout=httpx.Timeout(None, connect=4),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=model.concurrency),
            follow_redirects=False,  # a redirect could carry the key to another host
            trust_env=not endpoint.is_loopback,  # httpx would proxy even 127.0.0.1
        )

    async def close(self) -> None:
        await self._http.aclose()

    def stop(self, error: RunStoppedError) -> None:
        self.throttle.stop(error)

    async def complete(self, prompt: Prompt, on_lost: Callable[[], None] = lambda: None) -> Reply:
        """`on_lost` hears of each attempt that may be billed though no reply came. It may raise."""
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(TransientError),
            wait=self._wait,
            stop=_has_tried_enough,
            reraise=True,
        )
        try:
            return await retrying(self._attempt, request_body(self.model, prompt), on_lost)
        except _UnansweredError as error:
            if self._has_connected:
                raise
            fix = "Check `base_url`, and that the server is running."
            raise OutageError(f"{self._endpoint.host} cannot be reached ({error}). {fix}") from None

    def _wait(self, state: RetryCallState) -> float:
        error = _error_of(state)
        if not error.throttled and error.wait is None:
            return _backoff(state)
        self.throttle.back_off(max(error.wait or _backoff(state), 0.05))
        return 0  # the pause is served in `Throttle.turn`, by every request

    async def _attempt(self, body: dict[str, Any], on_lost: Callable[[], None]) -> Reply:
        async with self.throttle.turn():
            response, text = await self._post(body, on_lost)
        try:
            payload = json.loads(text)
        except (ValueError, RecursionError):
            payload = text
        try:
            reply = self._read(response.status_code, payload, body)
        except LengthFieldError as error:
            field = self.model.preset.length_field
            if self.model.preset.wire == "anthropic" or body.pop(field, None) is None:
                raise RejectedError(str(error)) from None
            self.model = replace(self.model, body={**self.model.body, field: None})
            raise
        except TransientError as error:
            error.wait = _retry_after(response.headers) or error.wait
            if error.wait and error.wait > _LONGEST_WAIT:
                message = f"The provider asks for a pause of {error.wait:.0f} s ({error})."
                raise OutageError(f"{message} Run again later.") from None
            raise
        self.throttle.recover()
        return reply

    def _read(self, status: int, payload: Any, body: dict[str, Any]) -> Reply:
        """Keep the key out of messages, and out of what is stored."""
        try:
            reply = read_response(status, payload)
        except KoTranslateError as error:
            error.args = (self._secrets.redact(str(error)),)
            raise
        return replace(reply, text="") if self._secrets.are_in(reply.text, body) else reply

    async def _post(
        self, body: dict[str, Any], on_lost: Callable[[], None]
    ) -> tuple[httpx.Response, str]:
        # Causes are not chained here, since httpx can quote a header, and so a key.
        try:
            async with (
                asyncio.timeout(self.model.timeout),
                self._http.stream("POST", self._url, json=body) as response,
            ):
                self._has_connected = True
                content = bytearray()
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        raise RejectedError(f"the reply is over {MAX_REPLY_BYTES // 10**6} MB")
                return response, content.decode("utf-8", "replace")
        except TimeoutError:
            on_lost()
            self._has_connected = True
            raise _UnansweredError(
                f"no reply within the `timeout` of {self.model.timeout} s"
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            said = self._secrets.redact(str(error)) or type(error).__name__
            is_dropped = isinstance(
                error, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError
            )
            if is_dropped:
                on_lost()
            raise (TransientError if is_dropped else _UnansweredError)(said) from None


def _error_of(state: RetryCallState) -> TransientError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, TransientError)
    return error


def _has_tried_enough(state: RetryCallState) -> bool:
    error = _error_of(state)
    if isinstance(error, _UnansweredError):
        return state.attempt_number >= _ATTEMPTS_WHEN_UNANSWERED
    return state.attempt_number >= (_ATTEMPTS_WHEN_THROTTLED if error.throttled else _ATTEMPTS)


def _retry_after(headers: httpx.Headers) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None
