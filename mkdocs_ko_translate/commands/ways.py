"""The ways to translate a site, each with its price and its time. Nothing is sent."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.util import find_spec

from mkdocs_ko_translate.commands.workspace import Workspace, workspace_of
from mkdocs_ko_translate.llm.presets import PRESETS, Model, choose_model
from mkdocs_ko_translate.llm.prompt import Usage, price
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.pipeline import estimate

SERVER = "server"
"""`provider: openai` with a `base_url`."""
_WITH_A_MODEL = (
    *(name for name, preset in PRESETS.items() if preset.is_hosted and preset.base_url),
    *(name for name, preset in PRESETS.items() if not preset.is_hosted),
    SERVER,
    "command",
)
WAYS = (*_WITH_A_MODEL, "none")
_TOKENS_A_SECOND = 80  # assumed, for one request, as in the cost benchmark
_WORDS_A_MINUTE = 100  # measured for a model of 3 GB, on two cores


def wrapped(text: str) -> str:
    return textwrap.fill(text, 72, break_long_words=False, break_on_hyphens=False)


def count_words(segments: Iterable[Segment]) -> int:
    return sum(len(segment.words.split()) for segment in segments)


def missing_segments(workspace: Workspace) -> list[Segment]:
    """List the text that has no Korean yet. What is repeated is there once."""
    return [job.segment for job in workspace.memory.jobs(workspace.segments())]


def ways_table(workspace: Workspace, segments: Sequence[Segment], chosen: Model | None) -> str:
    """`chosen` takes the place of its provider's default model."""
    usage, words = _usage(workspace, segments), count_words(segments)
    rows = [("provider", "model", "price", "time", "needs")]
    for way in _WITH_A_MODEL:
        model = chosen if chosen and way_of(chosen) == way else _default_model(way)
        minutes = usage.reply / _TOKENS_A_SECOND / model.concurrency / 60
        time = _duration(words / _WORDS_A_MINUTE if model.is_small else minutes)
        rows.append((way, _name(model), _price(model, usage), time, _needs(model)))
    rows.append(("none", "(people translate)", "free", "", ""))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(["", *map(str.ljust, row, widths)]).rstrip() for row in rows)
    method = (
        f"Prices are list prices for about {usage.total:,} tokens. Times are "
        f"rough: {_TOKENS_A_SECOND} tokens a second for each request under way, or for a small "
        f"model {_WORDS_A_MINUTE} words a minute, as on two CPU cores. A small model makes many "
        "errors of meaning."
    )
    return "\n".join([*lines, "", wrapped(method)])


def way_of(model: Model) -> str:
    return SERVER if model.provider == "openai" and model.base_url else model.provider


def variables_for(model: Model) -> list[str]:
    """List the environment variables without which a model cannot be reached."""
    preset = model.preset
    if model.base_url or not preset.is_hosted:
        return [model.api_key_env] if model.api_key_env else []
    return list(filter(None, [model.api_key_env or preset.key_env, preset.url_env]))


def is_set(variable: str) -> bool:
    return bool(os.environ.get(variable, "").strip())


def lacks_local_extra(model: Model) -> bool:
    return model.provider == "local" and not find_spec("xllamacpp")


def _usage(workspace: Workspace, segments: Sequence[Segment]) -> Usage:
    """Plan the writer's and the editor's requests once: strong models all get much the same."""
    model = choose_model("openai")
    settings = replace(
        workspace.project.settings, models=(model,), editor=model, edits_every_line=True
    )
    catalog = workspace.memory.catalog
    with workspace_of(workspace.host, workspace.text, catalog, settings=settings) as hosted:
        memory = hosted.memory
        return sum((each.usage for each in estimate(memory, memory.jobs(segments))), Usage())


def _default_model(way: str) -> Model:
    if way == SERVER:
        return choose_model("openai", name="any", base_url="http://localhost")
    return choose_model(way, name="any" if way == "command" else None)


def _name(model: Model) -> str:
    if model.provider == "local" and model.name == model.preset.model:
        return "small, embedded"
    return "any" if model.provider == "command" else model.name


def _price(model: Model, usage: Usage) -> str:
    if not model.preset.is_hosted:
        return "free"
    dollars = None if model.base_url else price(model, usage)
    if dollars is None:
        return "unknown"
    return f"${dollars:.2f}" if dollars >= 0.01 else "<$0.01"


def _duration(minutes: float) -> str:
    return f"{max(minutes, 1):.0f} min" if minutes < 90 else f"{minutes / 60:.0f} h"


def _needs(model: Model) -> str:
    if variables := variables_for(model):
        key = variables[0]
        return f"{key} (set)" if is_set(key) else key
    if model.provider == "local":
        return "a download of 3.1 GB"
    if model.provider == "command":
        return "a program, such as llm"
    return "an OpenAI-compatible API" if model.base_url else f"a running {model.provider}"
