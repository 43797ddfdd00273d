"""Measure translation quality on a real model, beside one plain prompt to the same model.

python -m benchmarks.quality fastapi/en fastapi/ko --provider local --model smollm3.gguf
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
import zlib
from contextlib import closing
from pathlib import Path

from mkdocs_ko_translate.translation.translator import Translator
from sacrebleu import corpus_chrf

from benchmarks.parallel_text import GLOSSARY, parallel_segments, policy_from
from mkdocs_ko_translate.checks.policy import Policy, errors_in
from mkdocs_ko_translate.llm.client import Client
from mkdocs_ko_translate.llm.embedded import EmbeddedServer
from mkdocs_ko_translate.llm.endpoint import endpoint_for
from mkdocs_ko_translate.llm.presets import PRESETS, Model, choose_model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.markup.inline import from_markdown, to_markdown
from mkdocs_ko_translate.report.progress import Progress
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.settings import Settings

PLAIN_PROMPT = "Translate this Markdown from English to Korean. Reply with the translation only."


def sample(pairs: list[tuple[Segment, str]], split: str, count: int) -> list[tuple[Segment, str]]:
    """Split by page, so that a prompt is never tuned on the pages that it is scored on."""
    half = {
        s.text: (s, k) for s, k in pairs if zlib.crc32(s.page.encode()) % 2 == (split == "test")
    }
    chosen = set(random.Random(0).sample(sorted(half), min(count, len(half))))
    return [pair for text, pair in half.items() if text in chosen]


def with_plugin(
    model: Model, policy: Policy, segments: list[Segment]
) -> tuple[list[str | None], dict]:
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(policy, (model,), Path(folder, "cache"), Path(folder, "catalog"))
        with closing(Translator(settings, Catalog(settings.catalog_dir), {})) as translator:
            jobs = translator.jobs(segments)
            translator.ask(jobs, Progress(print))
            if translator.stopped:
                raise SystemExit(translator.stopped)
            outcomes = [translator.outcome(segment) for segment in segments]
    tally = translator.tally
    counts = {
        "asked": len(jobs),
        "passed at once": len(tally.translated) - tally.repaired,
        "passed after repair": tally.repaired,
        "left in English": sum(outcome.state == "failed" for outcome in outcomes),
        "tokens": tally.usage.total,
    }
    return [
        o.korean and to_markdown(s, o.korean) for s, o in zip(segments, outcomes, strict=True)
    ], counts


def with_plain_prompt(
    model: Model, policy: Policy, segments: list[Segment]
) -> tuple[list[str], dict]:
    server = EmbeddedServer(model)

    async def ask() -> list:
        client = Client(model, server.start() if model.provider == "local" else endpoint_for(model))
        prompts = [Prompt(PLAIN_PROMPT, [to_markdown(s, s.text)]) for s in segments]
        try:
            return await asyncio.gather(*map(client.complete, prompts))
        finally:
            await client.close()
            server.stop()

    replies = asyncio.run(ask())
    texts = [reply.text.strip() for reply in replies]
    sound = sum(
        not errors_in(policy.check(s, from_markdown(s, t)))
        for s, t in zip(segments, texts, strict=True)
    )
    return texts, {
        "pass the checks": sound,
        "tokens": sum(r.usage.total for r in replies if r.usage),
    }


def score(policy: Policy, pairs: list[tuple[Segment, str]], outputs: list[str | None]) -> dict:
    """A segment left in English is scored as its English. Terms count in what is published."""
    references = [to_markdown(segment, korean) for segment, korean in pairs]
    shown = [text or to_markdown(s, s.text) for (s, _), text in zip(pairs, outputs, strict=True)]
    terms = [
        (term.korean or term.english).replace(" ", "") in text.replace(" ", "")
        for (segment, _), text in zip(pairs, outputs, strict=True)
        if text
        for term in {mention.term for mention in policy.read(segment).mentions}
    ]
    return {
        "chrF": round(corpus_chrf(shown, [references]).score, 1),
        "terms": f"{sum(terms)}/{len(terms)}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--provider", choices=list(PRESETS), default="local")
    for name in ("--model", "--base-url", "--api-key-env"):
        parser.add_argument(name)
    parser.add_argument("--glossary", type=Path, default=GLOSSARY)
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="tune on dev only")
    parser.add_argument("--segments", type=int, default=120)
    parser.add_argument("--only", choices=["plugin", "plain"])
    parser.add_argument("--save", type=Path, help="write every translation to this JSON file")
    args = parser.parse_args()
    model = choose_model(
        args.provider, name=args.model, base_url=args.base_url, api_key_env=args.api_key_env
    )
    policy = policy_from(args.glossary)
    pairs = sample(parallel_segments(args.source, args.target), args.split, args.segments)
    segments = [segment for segment, _ in pairs]
    texts = {"english": [to_markdown(segment, segment.text) for segment in segments]}
    for name, method in (("plugin", with_plugin), ("plain", with_plain_prompt)):
        if args.only in (None, name):
            started = time.monotonic()
            texts[name], counts = method(model, policy, segments)
            figures = score(policy, pairs, texts[name]) | counts
            print(name, model.name, figures, f"{time.monotonic() - started:.0f} s", flush=True)
    if args.save:
        rows = [dict(zip(texts, row, strict=True)) for row in zip(*texts.values(), strict=True)]
        args.save.write_text(json.dumps(rows, ensure_ascii=False, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
