"""Requests and responses as files in the OpenAI Batch format, for work that runs elsewhere.

What each request asked for is kept in the cache under its id, so replies may come in any order,
days later, and after the docs have changed.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.errors import InputError, KoTranslateError
from mkdocs_ko_translate.llm.tokens import Usage
from mkdocs_ko_translate.llm.wire import read_response, request_body
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.repair import RepairQueue
from mkdocs_ko_translate.translation.stats import RunStats

_MAX_LINE = 5_000_000


def write_requests(
    memory: TranslationMemory, jobs: Sequence[Job], path: Path, *, afresh: bool
) -> str:
    queues = _queues(memory, jobs, afresh)
    # A batch service takes one model a file, so the fallback's turn comes when the first is done.
    queue = next((queue for queue in queues if queue.waiting), queues[0])
    lines = []
    while request := queue.next_request():
        body = request_body(queue.model, request.prompt)
        keys = [job.key for job in request.jobs]
        custom_id = f"ko-{digest(repr(body), keys, [job.failure.attempts for job in request.jobs])}"
        asked = {"model": queue.model.name, "keys": keys, "restores": request.restores}
        memory.cache.set_json(f"request:{custom_id}", asked)
        line = {
            "custom_id": custom_id,
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": body,
        }
        lines.append(json.dumps(line, ensure_ascii=False) + "\n")
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    return f"Requests written to {path}: {len(lines):,}"


def read_responses(
    memory: TranslationMemory, jobs: Sequence[Job], path: Path, stats: RunStats
) -> str:
    responses = list(_responses(path))
    stored = [memory.cache.get_json(f"request:{line.get('custom_id')}") for line in responses]
    if responses and not any(stored):
        raise InputError(
            f"No id in {path} is known. Read it with the cache that wrote the requests."
        )
    failed = 0
    for queue in _queues(memory, jobs, afresh=False):
        waiting = {job.key: job for job in queue.waiting}
        for line, asked in zip(responses, stored, strict=True):
            if asked.get("model") != queue.model.name or asked.get("read") == digest(line):
                continue
            response = line.get("response") or {}
            try:
                reply = read_response(response.get("status_code", 200), response.get("body"))
            except KoTranslateError:
                failed += 1
                continue
            stats.usage += reply.usage or Usage()
            queue.take_reply(
                [waiting.pop(key, None) for key in asked["keys"]], asked["restores"], reply
            )
            # Reading a file twice must not count its failures twice.
            memory.cache.set_json(f"request:{line['custom_id']}", asked | {"read": digest(line)})
        stats.count(queue.done)
    return f"Responses read from {path}: {len(responses):,}, of which {failed:,} are errors"


def _queues(memory: TranslationMemory, jobs: Sequence[Job], afresh: bool) -> list[RepairQueue]:
    queues = []
    for model in memory.settings.models:
        if model.preset.wire != "openai":
            raise InputError(
                "Request files are in OpenAI's format: choose a provider that takes it."
            )
        queues.append(RepairQueue(memory.settings, memory.cache, model))
        queues[-1].add(jobs, afresh=afresh)
        jobs = list(queues[-1].given_up.values())
    return queues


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
                or not isinstance(value.get("response", 0) or {}, dict)
                or "url" in value
            ):
                raise InputError(f"{path}, line {number}: this is not a batch response.")
            yield value
