"""Requests and responses as files in the OpenAI Batch format, for work that runs elsewhere.

What each request asked for is kept in the cache under its id, so replies may come in any order,
days later, and after the docs have changed.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.errors import InputError, KoTranslateError, RejectedError, RunStoppedError
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Usage
from mkdocs_ko_translate.llm.wire import read_response, request_body
from mkdocs_ko_translate.storage.cache import Cache, digest
from mkdocs_ko_translate.translation.work import Memo, Request, RunStats, Work

_MAX_LINE = 5_000_000
_CAUSES_SHOWN = 5
_MAX_ERRORS = 3  # for one request, so that "repeat until the file is empty" ends


class BatchFiles:
    """Takes the place of the network: replies come from one file, and requests go to another."""

    def __init__(
        self,
        cache: Cache,
        *,
        responses: Path | None = None,
        requests: Path | None = None,
        retries_errors: bool = False,
    ) -> None:
        """`retries_errors` writes even the requests that the service has kept failing."""
        self._left_out = 0
        self._retries_errors = retries_errors
        self._cache = cache
        self._responses_path, self._requests_path = responses, requests
        self._responses = list(_responses(responses)) if responses else []
        self._requests: list[dict[str, Any]] = []
        self._errors: Counter[str] = Counter()
        if self._responses and not any(map(self._memo, self._responses)):
            raise InputError(
                f"No id in {responses} is known. Read it with the cache that wrote the requests."
            )

    def exchange(self, stages: Sequence[Work[Any]], stats: RunStats) -> None:
        """Read the replies that the stages wait for, and then collect their next requests."""
        # Chosen first: a reply must not be taken for the answer to the retry that it has caused.
        memos = [(line, self._memo(line)) for line in self._responses]
        awaited = [
            (line, memo, w) for line, memo in memos for w in stages if _is_for(w, line, memo)
        ]
        for line, memo, work in awaited:
            self._read(line, memo, work, stats)
        if not self._requests_path:
            return
        # A batch service takes one model a file, so any other waits for a later round.
        for work in stages:
            if not self._requests or self._requests[0]["body"]["model"] == work.model.name:
                for request in iter(work.next_request, None):
                    self._add(work.model, request)
        if self._left_out and not self._requests:
            raise RunStoppedError(
                f"The service has failed what is left {_MAX_ERRORS} times. To write those requests "
                "again, pass --retry-failed."
            )

    def finish(self) -> str:
        """Write the requests, and say what was read and written."""
        report = []
        if path := self._responses_path:
            count, errors = len(self._responses), self._errors.total()
            report.append(f"Responses read from {path}: {count:,}, of which {errors:,} are errors")
            report += [f"  {n:,} × {cause}" for cause, n in self._errors.most_common(_CAUSES_SHOWN)]
        if path := self._requests_path:
            lines = (json.dumps(line, ensure_ascii=False) + "\n" for line in self._requests)
            path.write_text("".join(lines), encoding="utf-8", newline="\n")
            report.append(f"Requests written to {path}: {len(self._requests):,}")
        return "\n".join(report)

    def _add(self, model: Model, request: Request) -> None:
        _refuse_unless_it_takes_files(model)
        body = request_body(model, request.prompt)
        line = {"custom_id": f"ko-{digest(repr(body), request.memo)}", "method": "POST"}
        errors = 0 if self._retries_errors else self._memo(line).get("errors", 0)
        if errors >= _MAX_ERRORS:
            self._left_out += 1
            return
        memo = request.memo | {"model": model.name, "errors": errors}
        self._cache.set_json(f"request:{line['custom_id']}", memo)
        self._requests.append(line | {"url": "/v1/chat/completions", "body": body})

    def _memo(self, line: dict[str, Any]) -> Memo:
        memo: Memo = self._cache.get_json(f"request:{line.get('custom_id')}")
        return memo

    def _read(self, line: dict[str, Any], memo: Memo, work: Work[Any], stats: RunStats) -> None:
        response = line.get("response") or {}
        body = {"error": line["error"]} if line.get("error") else response.get("body")
        try:
            reply = read_response(response.get("status_code") or 200, body)
        except KoTranslateError as error:
            cause = "".join(filter(str.isprintable, str(error))).replace("HTTP 200: ", "")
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


def _refuse_unless_it_takes_files(model: Model) -> None:
    if model.provider == "local":
        raise InputError(
            "The embedded model takes no request files. Set `provider` and `model` to those of "
            "the service that will run them."
        )
    if model.preset.wire != "openai":
        raise InputError("Request files are in OpenAI's format: choose a provider that takes it.")


def _is_for(work: Work[Any], line: dict[str, Any], memo: Memo) -> bool:
    is_new = memo.get("model") == work.model.name and memo.get("read") != digest(line)
    return is_new and work.awaits(memo)


def _responses(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE), b""), 1):
            try:
                value = json.loads(line) if line.strip() else None
            except ValueError as error:
                raise InputError(
                    f"{path}, line {number}: this is not one whole JSON object."
                ) from error
            if value is None:
                continue
            if (
                not isinstance(value, dict)
                or not isinstance(value.get("response") or {}, dict)
                or "url" in value
            ):
                raise InputError(f"{path}, line {number}: this is not a batch response.")
            yield value
