"""Requests and responses as files in the OpenAI Batch format, for work that runs elsewhere.

What each request asked for is kept in the cache under its id, so replies may come in any order,
days later, and after the docs have changed.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import NoneType
from typing import Any

from mkdocs_ko_translate.errors import InputError, KoTranslateError, RejectedError, RunStoppedError
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Usage
from mkdocs_ko_translate.llm.wire import is_complete, read_response, request_body
from mkdocs_ko_translate.segment import printable
from mkdocs_ko_translate.storage.cache import Cache, digest
from mkdocs_ko_translate.translation.work import Memo, Request, RunStats, Work

_Response = dict[str, Any]

MAX_REQUESTS, MAX_BYTES = 50_000, 200_000_000  # OpenAI's limits for one file
_MAX_LINE = 5_000_000
_CAUSES_SHOWN = 5
_MAX_ERRORS = 3  # for one request, so that "repeat until the file is empty" ends
_LAST_WRITTEN = "requests:last"


class BatchFiles:
    """Takes the place of the network: replies come from files, and requests go to another."""

    def __init__(
        self,
        cache: Cache,
        *,
        responses: Sequence[Path] = (),
        requests: Path | None = None,
        retries_errors: bool = False,
    ) -> None:
        """`retries_errors` writes even the requests that the service has kept failing."""
        self.requests_path = requests
        self._cache = cache
        self._retries_errors = retries_errors
        self._responses_paths = responses
        lines = [line for path in responses for line in self._responses_in(path)]
        self._unread = list({digest(line): line for line in lines}.values())  # files may overlap
        self._response_count = len(lines)
        self._used = 0
        self._errors: Counter[str] = Counter()
        self._unanswered = self._left_unanswered() if responses else set()
        self._requests: dict[str, bytes] = {}
        self._model = ""
        self._bytes = self._left_out = self._put_off = 0

    def exchange(self, stages: Sequence[Work[Any]], stats: RunStats) -> None:
        """Read the replies that the stages wait for, and then collect their next requests."""
        # Chosen first: a reply must not be taken for the answer to the retry that it has caused.
        awaited = []
        for line in self._unread:
            memo = self._memo(line["custom_id"])
            awaited += [(line, memo, work) for work in stages if _is_for(work, line, memo)]
        self._unread = []
        for line, memo, work in awaited:
            self._read(line, memo, work, stats)
        if not self.requests_path:
            return
        # A batch service takes one model a file, so any other waits for a later round.
        for work in stages:
            if self._model in ("", work.model.name):
                for request in iter(work.next_request, None):
                    self._add(work.model, request)
        self._cache.set_json(_LAST_WRITTEN, {"ids": list(self._requests)})
        if self._left_out and not self._requests:
            raise RunStoppedError(
                f"The service has failed what is left {_MAX_ERRORS} times. To write those requests "
                "again, pass --retry-failed."
            )

    def finish(self) -> str:
        """Write the requests, and say what was read and written."""
        report = self._what_was_read() if self._responses_paths else []
        if self.requests_path:
            self.requests_path.write_bytes(b"".join(self._requests.values()))
            report.append(f"Requests written to {self.requests_path}: {len(self._requests):,}")
        if self._model:
            report.append(f"  They ask for the model {self._model}.")
        if self._put_off:
            report.append(f"  {self._put_off:,} more wait for a later round, as the file is full.")
        return "\n".join(report)

    def _what_was_read(self) -> list[str]:
        names = " and ".join(map(str, self._responses_paths))
        count, errors = self._response_count, self._errors.total()
        report = [f"Responses read from {names}: {count:,}, of which {errors:,} are errors"]
        report += [f"  {n:,} × {cause}" for cause, n in self._errors.most_common(_CAUSES_SHOWN)]
        if count > self._used:
            report.append(
                f"  {count - self._used:,} not used: read before, no longer needed, or written "
                "for another `model`."
            )
        if self._unanswered:
            report.append(
                f"Requests with no response: {len(self._unanswered):,}. If the service gave an "
                "error file, pass that with another --read-responses."
            )
        return report

    def _responses_in(self, path: Path) -> list[_Response]:
        lines = list(_responses(path))
        if lines and not any(self._memo(line["custom_id"]) for line in lines):
            raise InputError(
                f"No id in {path} is known. Read it with the cache that wrote the requests."
            )
        return lines

    def _left_unanswered(self) -> set[str]:
        written = set(self._cache.get_json(_LAST_WRITTEN).get("ids", ()))
        absent = written - {line["custom_id"] for line in self._unread}
        return {name for name in absent if "read" not in self._memo(name)}

    def _add(self, model: Model, request: Request) -> None:
        body = request_body(model, request.prompt)
        name = f"ko-{digest(repr(body), request.memo)}"
        errors = self._memo(name).get("errors", 0)
        # Some people answer a few requests at a time, so only a round that brings nothing counts.
        if name in self._unanswered and not self._used:
            errors += 1
        if self._retries_errors:
            errors = 0
        line = {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": body}
        data = f"{json.dumps(line, ensure_ascii=False)}\n".encode()
        if len(self._requests) >= MAX_REQUESTS or self._bytes + len(data) > MAX_BYTES:
            self._put_off += 1
            return
        memo = request.memo | {"model": model.name, "errors": errors}
        self._cache.set_json(f"request:{name}", memo)
        if errors >= _MAX_ERRORS:
            self._left_out += 1
            return
        self._requests[name], self._model = data, model.name
        self._bytes += len(data)

    def _memo(self, name: str) -> Memo:
        memo: Memo = self._cache.get_json(f"request:{name}")
        return memo

    def _read(self, line: _Response, memo: Memo, work: Work[Any], stats: RunStats) -> None:
        self._used += 1
        response = line.get("response") or {}
        body = {"error": line["error"]} if line.get("error") else response.get("body")
        try:
            reply = read_response(response.get("status_code") or 200, body)
        except KoTranslateError as error:
            cause = printable(str(error)).replace("HTTP 200: ", "")
            self._errors[cause] += 1
            if isinstance(error, RejectedError):
                work.take_refusal(memo, cause)
            else:  # which says nothing about the text, so only the request remembers it
                memo["errors"] = memo.get("errors", 0) + 1
        else:
            stats.usage += reply.usage or Usage()
            work.take_reply(memo, reply)
        # Reading a file twice must not count its failures twice.
        self._cache.set_json(f"request:{line['custom_id']}", memo | {"read": digest(line)})


def _is_for(work: Work[Any], line: _Response, memo: Memo) -> bool:
    is_new = memo.get("model") == work.model.name and memo.get("read") != digest(line)
    return is_new and work.awaits(memo)


def _responses(path: Path) -> Iterator[_Response]:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))  # PowerShell's `>` writes UTF-16
    with path.open(encoding=encoding) as file:
        number = 1
        try:
            for text in iter(lambda: file.readline(_MAX_LINE), ""):
                if text.strip():
                    line = json.loads(text)
                    _check_shape(line, f"{path}, line {number}")
                    yield line
                number += 1
        except UnicodeError as error:
            raise InputError(f"{path} is not UTF-8.") from error
        except (ValueError, RecursionError) as error:
            message = f"{path}, line {number}: this is not one whole JSON object."
            raise InputError(message) from error


def _check_shape(line: Any, place: str) -> None:
    """Refuse a line of the wrong shape. What a service says of a failure may have any shape."""

    def field(parent: Any, name: str, *kinds: type) -> Any:
        key = name.rpartition(".")[2]
        if not isinstance(parent, dict) or key not in parent:
            raise InputError(f"{place}: this is not a batch response, as it has no `{name}`.")
        if not isinstance(parent[key], kinds):
            found = json.dumps(parent[key], ensure_ascii=False)[:40]
            raise InputError(f"{place}: this is not a batch response, as `{name}` is {found}.")
        return parent[key]

    field(line, "custom_id", str)
    if line.get("error") and not line.get("response"):
        return
    response = field(line, "response", dict)
    status = field({"status_code": 200} | response, "response.status_code", int, NoneType)
    if line.get("error") or status not in (200, None):
        return
    body = field(response, "response.body", dict)
    if body.get("error"):
        return
    for choice in field(body, "response.body.choices", list, NoneType) or ():
        if isinstance(choice, dict) and not is_complete(choice):
            continue
        message = field(choice, "response.body.choices[0].message", dict)
        if not message.get("refusal"):
            field(message, "response.body.choices[0].message.content", str, list, NoneType)
