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
from socksio import SOCKSError
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception_type,
    wait_exponential,
    wait_random,
)

from mkdocs_ko_translate.errors import (
    EffortError,
    KoTranslateError,
    LengthFieldError,
    OutageError,
    RejectedError,
    RunStoppedError,
    TransientError,
)
from mkdocs_ko_translate.llm.endpoint import Endpoint
from mkdocs_ko_translate.llm.network import advice_on_connecting, open_connections
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.llm.stream import has_ended, is_stream, join_events
from mkdocs_ko_translate.llm.wire import (
    ANTHROPIC_VERSION,
    MAX_REPLY_BYTES,
    Reply,
    path_for,
    read_response,
    request_body,
)

_MAX_STREAM_BYTES = 20_000_000  # each token comes in an event of about 300 bytes
_EFFORT_FIELDS = ("reasoning_effort", "thinking", "output_config")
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
        self._users_fields = set(model.body)
        self._has_connected = False
        address, _, query = endpoint.base_url.partition("?")
        self._url = path_for(model, address) + (query and f"?{query}")
        headers = httpx.Headers({"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {})
        if model.preset.wire == "anthropic":
            headers["anthropic-version"] = ANTHROPIC_VERSION
        headers.update({name: value.strip() for name, value in model.headers.items()})
        self._http = open_connections(endpoint, model.concurrency, transport)
        self._http.headers.update(headers)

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
            fix = advice_on_connecting(self._endpoint, str(error))
            raise OutageError(f"{self._endpoint.host} cannot be reached ({error}). {fix}") from None

    def _wait(self, state: RetryCallState) -> float:
        error = _error_of(state)
        if not error.throttled and error.wait is None:
            return _backoff(state)
        self.throttle.back_off(max(error.wait or _backoff(state), 0.05))
        return 0  # the pause is served in `Throttle.turn`, by every request

    async def _attempt(self, body: dict[str, Any], on_lost: Callable[[], None]) -> Reply:
        async with self.throttle.turn():
            response, content = await self._post(body, on_lost)
        try:
            reply = self._read(response.status_code, _parse(content), body)
        except LengthFieldError as error:
            field = self.model.preset.length_field
            if self.model.preset.wire == "anthropic" or field not in body:
                raise RejectedError(str(error)) from None
            self._change(body, field, None)
            raise
        except EffortError as error:
            self._allow_more_effort(body, error)
            raise TransientError(str(error)) from None
        except TransientError as error:
            error.wait = _retry_after(response.headers) or error.wait
            if error.wait and error.wait > _LONGEST_WAIT:
                message = f"The provider asks for a pause of {error.wait:.0f} s ({error})."
                raise OutageError(f"{message} Run again later.") from None
            raise
        self.throttle.recover()
        return reply

    def _allow_more_effort(self, body: dict[str, Any], error: EffortError) -> None:
        """A preset only guesses from a model's name. Try `low`, and then leave it to the model."""
        guessed = [name for name in _EFFORT_FIELDS if name in body.keys() - self._users_fields]
        if not guessed:
            raise error
        field = guessed[0]
        self._change(body, field, "low" if body[field] in ("none", "minimal") else None)

    def _change(self, body: dict[str, Any], field: str, value: str | None) -> None:
        """Change a field in this request and in all later ones. None removes it."""
        self.model = replace(self.model, body={**self.model.body, field: value})
        body[field] = value
        if value is None:
            del body[field]

    def _read(self, status: int, payload: Any, body: dict[str, Any]) -> Reply:
        """Keep the key out of messages, and out of what is stored."""
        try:
            reply = read_response(status, payload)
        except KoTranslateError as error:
            error.args = (self._secrets.redact(str(error)),)
            raise
        if len(reply.text) > MAX_REPLY_BYTES:  # a stream, which has a wider limit
            raise RejectedError(f"the reply is over {MAX_REPLY_BYTES // 10**6} MB")
        return replace(reply, text="") if self._secrets.are_in(reply.text, body) else reply

    async def _post(
        self, body: dict[str, Any], on_lost: Callable[[], None]
    ) -> tuple[httpx.Response, bytes]:
        # Causes are not chained here, since httpx can quote a header, and so a key.
        try:
            async with (
                asyncio.timeout(self.model.timeout),
                self._http.stream("POST", self._url, json=body) as response,
            ):
                self._has_connected = True
                return response, await _content_of(response)
        except TimeoutError:
            on_lost()
            self._has_connected = True
            raise _UnansweredError(
                f"no reply within the `timeout` of {self.model.timeout} s"
            ) from None
        # httpx lets an OSError from the system's certificate store through.
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, OSError) as error:
            said = self._secrets.redact(str(error)) or type(error).__name__
            is_dropped = isinstance(
                error, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError
            )
            if is_dropped:
                on_lost()
            raise (TransientError if is_dropped else _UnansweredError)(said) from None


async def _content_of(response: httpx.Response) -> bytes:
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        limit = _MAX_STREAM_BYTES if is_stream(content) else MAX_REPLY_BYTES
        if len(content) > limit:
            raise RejectedError(f"the reply is over {limit // 10**6} MB")
        if has_ended(content):
            break
    return bytes(content)


def _parse(content: bytes) -> Any:
    if is_stream(content):
        return join_events(content)
    text = content.decode("utf-8-sig", "replace")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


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
