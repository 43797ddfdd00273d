"""Requests and responses as files in the OpenAI Batch format, for work that runs elsewhere.

What each request asked for is kept in the cache under its id, so replies may come in any order,
days later, and after the docs have changed.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.errors import InputError, KoTranslateError, RejectedError
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.tokens import Usage
from mkdocs_ko_translate.llm.wire import read_response, request_body
from mkdocs_ko_translate.storage.cache import Cache, digest
from mkdocs_ko_translate.translation.stats import RunStats
from mkdocs_ko_translate.translation.work import Memo, Work

_MAX_LINE = 5_000_000
_CAUSES_SHOWN = 5


class BatchFiles:
    """Takes the place of the network: replies come from one file, and requests go to another."""

    def __init__(
        self, cache: Cache, *, responses: Path | None = None, requests: Path | None = None
    ) -> None:
        self._cache = cache
        self._responses_path, self._requests_path = responses, requests
        self._responses = list(_responses(responses)) if responses else []
        self._requests: list[dict[str, Any]] = []
        self._model: Model | None = None
        self._errors: Counter[str] = Counter()
        if self._responses and not any(map(self._memo, self._responses)):
            raise InputError(
                f"No id in {responses} is known. Read it with the cache that wrote the requests."
            )

    def exchange(self, work: Work, stats: RunStats) -> None:
        if work.model.provider == "local":
            raise InputError(
                "The embedded model takes no request files. Set `provider` and `model` to those of "
                "the service that will run them."
            )
        if work.model.preset.wire != "openai":
            raise InputError(
                "Request files are in OpenAI's format: choose a provider that takes it."
            )
        # Chosen first: a reply must not be taken for the answer to the retry that it has caused.
        memos = [(line, self._memo(line)) for line in self._responses]
        for line, memo in [pair for pair in memos if _is_for(work, *pair)]:
            self._read(line, memo, work, stats)
        # A batch service takes one model a file, so the fallback waits for the first.
        while (
            self._requests_path
            and self._model in (None, work.model)
            and (request := work.next_request())
        ):
            self._model, body = work.model, request_body(work.model, request.prompt)
            custom_id = f"ko-{digest(repr(body), request.memo)}"
            self._cache.set_json(f"request:{custom_id}", request.memo | {"model": work.model.name})
            line = {"custom_id": custom_id, "method": "POST", "url": "/v1/chat/completions"}
            self._requests.append(line | {"body": body})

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

    def _memo(self, line: dict[str, Any]) -> Memo:
        memo: Memo = self._cache.get_json(f"request:{line.get('custom_id')}")
        return memo

    def _read(self, line: dict[str, Any], memo: Memo, work: Work, stats: RunStats) -> None:
        response = line.get("response") or {}
        body = {"error": line["error"]} if line.get("error") else response.get("body")
        try:
            reply = read_response(response.get("status_code") or 200, body)
        except KoTranslateError as error:
            cause = "".join(filter(str.isprintable, str(error))).replace("HTTP 200: ", "")
            self._errors[cause] += 1
            (work.take_refusal if isinstance(error, RejectedError) else work.take_error)(
                memo, cause
            )
        else:
            stats.usage += reply.usage or Usage()
            work.take_reply(memo, reply)
        # Reading a file twice must not count its failures twice.
        self._cache.set_json(f"request:{line['custom_id']}", memo | {"read": digest(line)})


def _is_for(work: Work, line: dict[str, Any], memo: Memo) -> bool:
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
