"""Replies to a benchmark's own prompts, from any provider or through batch files."""

import asyncio
import json
from pathlib import Path

from mkdocs_ko_translate.llm.client import Client
from mkdocs_ko_translate.llm.embedded import EmbeddedServer
from mkdocs_ko_translate.llm.endpoint import endpoint_for
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.llm.wire import read_response, request_body
from mkdocs_ko_translate.storage.cache import digest


def replies(prompts: list[Prompt], model: Model, stem: Path, *, batch: bool) -> list[str] | None:
    """Give None while STEM-requests.jsonl awaits its STEM-responses.jsonl."""
    store, requests, responses = (
        stem.with_name(f"{stem.name}-{name}")
        for name in ("replies.json", "requests.jsonl", "responses.jsonl")
    )
    known = json.loads(store.read_bytes()) if store.exists() else {}
    for line in map(json.loads, responses.read_bytes().splitlines() if responses.exists() else ()):
        known[line["custom_id"]] = read_response(200, line["response"]["body"]).text
    ids = [digest(model.name, prompt.system, prompt.turns) for prompt in prompts]
    unanswered = {id_: prompt for id_, prompt in zip(ids, prompts, strict=True) if id_ not in known}
    if unanswered and batch:
        lines = (
            {
                "custom_id": id_,
                "method": "POST",
                "url": "/v1/chat/completions",
                "body": request_body(model, prompt),
            }
            for id_, prompt in unanswered.items()
        )
        requests.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
        print(f"Run {requests}, save the result as {responses}, and run this again.")
    elif unanswered:
        known |= zip(unanswered, asyncio.run(_ask(model, list(unanswered.values()))), strict=True)
    store.write_text(json.dumps(known), encoding="utf-8")
    return [known[id_] for id_ in ids] if known.keys() >= set(ids) else None


async def _ask(model: Model, prompts: list[Prompt]) -> list[str]:
    server = EmbeddedServer(model)
    client = Client(model, server.start() if model.provider == "local" else endpoint_for(model))
    try:
        return [reply.text for reply in await asyncio.gather(*map(client.complete, prompts))]
    finally:
        await client.close()
        server.stop()
