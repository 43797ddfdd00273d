"""Redo the machine's Korean, going on where a run that was stopped left off."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence

from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import REFRESH_KEY, digest
from mkdocs_ko_translate.translation.job import Job
from mkdocs_ko_translate.translation.memory import TranslationMemory


class Refresh:
    """One pass over some segments, which may take several runs."""

    def __init__(self, memory: TranslationMemory, segments: Iterable[Segment]) -> None:
        self._memory = memory
        self._jobs = {s: memory.fresh_job(s) for s in segments if self._is_machines(s)}

    def begin(self) -> list[Job]:
        """Give the jobs that this pass has not bought yet."""
        cache, settings = self._memory.cache, self._memory.settings
        # A pass that was begun with another model or other instructions is no use to this one.
        purpose = digest([model.name for model in settings.models], settings.instructions)
        if cache.get_json(REFRESH_KEY).get("purpose") != purpose:
            cache.set_json(REFRESH_KEY, {"purpose": purpose, "id": secrets.token_hex(8)})
        renewed = set(self.renewed())
        return list({job.key: job for s, job in self._jobs.items() if s not in renewed}.values())

    def renewed(self) -> Sequence[Segment]:
        cache = self._memory.cache
        current = cache.get_json(REFRESH_KEY).get("id")
        return [s for s, job in self._jobs.items() if cache.get(job.key).refresh == current]

    def end(self) -> None:
        self._memory.cache.set_json(REFRESH_KEY, {})

    def _is_machines(self, segment: Segment) -> bool:
        result = self._memory.lookup(segment)
        return result.state == "machine" and not (result.entry and result.entry.human_edited)
