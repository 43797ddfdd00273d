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
from mkdocs_ko_translate.memory.cache import digest
from mkdocs_ko_translate.translation.backlog import Backlog
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.translator import Translator

_MAX_LINE = 5_000_000


def write_requests(translator: Translator, jobs: Sequence[Job], path: Path, *, afresh: bool) -> str:
    backlogs = _backlogs(translator, jobs, afresh)
    # A batch service takes one model a file, so the fallback's turn comes when the first is done.
    backlog = next((backlog for backlog in backlogs if backlog.waiting), backlogs[0])
    lines = []
    while request := backlog.next_request():
        body = request_body(backlog.model, request.prompt)
        keys = [job.key for job in request.jobs]
        custom_id = f"ko-{digest(repr(body), keys, [job.failure.attempts for job in request.jobs])}"
        asked = {"model": backlog.model.name, "keys": keys, "restores": request.restores}
        translator.cache.set_json(f"request:{custom_id}", asked)
        line = {
            "custom_id": custom_id,
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": body,
        }
        lines.append(json.dumps(line, ensure_ascii=False) + "\n")
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    return f"Requests written to {path}: {len(lines):,}"


def read_responses(translator: Translator, jobs: Sequence[Job], path: Path) -> str:
    responses = list(_responses(path))
    stored = [translator.cache.get_json(f"request:{line.get('custom_id')}") for line in responses]
    if responses and not any(stored):
        raise InputError(
            f"No id in {path} is known. Read it with the cache that wrote the requests."
        )
    failed = 0
    for backlog in _backlogs(translator, jobs, afresh=False):
        waiting = {job.key: job for job in backlog.waiting}
        for line, asked in zip(responses, stored, strict=True):
            if asked.get("model") != backlog.model.name or asked.get("read") == digest(line):
                continue
            response = line.get("response") or {}
            try:
                reply = read_response(response.get("status_code", 200), response.get("body"))
            except KoTranslateError:
                failed += 1
                continue
            translator.tally.usage += reply.usage or Usage()
            backlog.take_reply(
                [waiting.pop(key, None) for key in asked["keys"]], asked["restores"], reply
            )
            # Reading a file twice must not count its failures twice.
            translator.cache.set_json(
                f"request:{line['custom_id']}", asked | {"read": digest(line)}
            )
        translator.tally.count(backlog.done)
    translator.forget_misses()
    return f"Responses read from {path}: {len(responses):,}, of which {failed:,} are errors"


def _backlogs(translator: Translator, jobs: Sequence[Job], afresh: bool) -> list[Backlog]:
    backlogs = []
    for model in translator.settings.models:
        if model.preset.wire != "openai":
            raise InputError(
                "Request files are in OpenAI's format: choose a provider that takes it."
            )
        backlogs.append(Backlog(translator.settings, translator.cache, model))
        backlogs[-1].add(jobs, afresh=afresh)
        jobs = list(backlogs[-1].given_up.values())
    return backlogs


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
