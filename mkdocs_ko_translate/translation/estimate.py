"""Price what is left to do, without sending or storing anything."""

from __future__ import annotations

from collections.abc import Sequence

from mkdocs_ko_translate.llm.tokens import count_tokens, reply_tokens
from mkdocs_ko_translate.translation.editor import Editor, Reading
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.lookup import judge_machine
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.work import Estimate
from mkdocs_ko_translate.translation.writer import Writer


def estimate(memory: TranslationMemory, jobs: Sequence[Job]) -> list[Estimate]:
    """Give the writer's cost and the editor's, if each line passes at once. Empty with no model."""
    settings = memory.settings
    if not (settings.models and settings.editor):
        return []
    model = settings.models[0]
    writer = Writer(memory, model, model.batch_tokens, lambda *_: None, lambda _: None)
    editor = Editor(memory, settings.editor, settings.editor.batch_tokens)
    for job in jobs:
        verdict = job.correction
        if job.draft:
            verdict = judge_machine(settings.policy, job.segment, job.draft)
        if verdict:
            editor.add(Reading(job.segment, verdict.korean, verdict.flags))
            continue
        writer.add(job)
        if settings.edits_every_line:
            editor.add(Reading(job.segment, _as_long_as_its_korean(job.segment.text)))
    return [writer.estimate(), editor.estimate()]


def _as_long_as_its_korean(english: str) -> str:
    return english + " 글" * (reply_tokens(english) - count_tokens(english))
