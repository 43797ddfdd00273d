"""Redo the machine's Korean, going on where a run that was stopped left off."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import REFRESH_KEY, digest
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory


class Refresh:
    """One pass over some segments, which may take several runs."""

    def __init__(self, memory: TranslationMemory, segments: Iterable[Segment]) -> None:
        self._memory = memory
        self._jobs = {s: memory.redo_job(s) for s in segments if self._is_machines(s)}

    def begin(self) -> list[Job]:
        """Give the jobs that this pass has not finished."""
        cache, settings = self._memory.cache, self._memory.settings
        # A pass that was begun with another model or other instructions is no use to this one.
        purpose = digest([model.name for model in settings.models], settings.instructions)
        if cache.get_json(REFRESH_KEY).get("purpose") != purpose:
            cache.set_json(REFRESH_KEY, {"purpose": purpose, "id": secrets.token_hex(8)})
        current, jobs = cache.get_json(REFRESH_KEY)["id"], []
        for job in {job.key: job for job in self._jobs.values()}.values():
            record = cache.get(job.key)
            if record.refresh != current:
                jobs.append(job)
            elif record.draft or record.failures:
                jobs.append(replace(job, draft=record.draft, is_afresh=False))
        return jobs

    def renewed(self) -> Sequence[Segment]:
        """List the segments that have new Korean to publish."""
        memory, renewed = self._memory, []
        current = memory.cache.get_json(REFRESH_KEY).get("id")
        for segment, job in self._jobs.items():
            record = memory.cache.get(job.key)
            is_done = not (record.draft or record.failures)
            if record.refresh == current and (is_done or memory.cached_for(segment, job).is_unread):
                renewed.append(segment)
        return renewed

    def end(self) -> None:
        self._memory.cache.set_json(REFRESH_KEY, {})

    def _is_machines(self, segment: Segment) -> bool:
        result = self._memory.lookup(segment)
        return result.state == "machine" and not (result.entry and result.entry.human_edited)
