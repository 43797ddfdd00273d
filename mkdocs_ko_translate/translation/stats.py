"""What a run is expected to cost, what it did cost, and how to watch it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.llm.tokens import Usage, expected_usage, price
from mkdocs_ko_translate.translation.job import Job


@dataclass(frozen=True, slots=True)
class Estimate:
    """What some work costs if each request succeeds at once."""

    model: Model
    segments: int
    requests: int
    usage: Usage
    dollars: float | None
    """None where the price is unknown."""
    activity: str = "Translating"
    unit: str = "segment"

    @classmethod
    def of(cls, model: Model, count: int, prompts: Sequence[Prompt], *names: str) -> Estimate:
        usage = sum(map(expected_usage, prompts), Usage())
        return cls(model, count, len(prompts), usage, price(model, usage) if count else 0.0, *names)


@dataclass(slots=True)
class RunStats:
    """What has been bought so far."""

    translated: set[str] = field(default_factory=set)
    """The cache keys that were filled."""
    repaired: int = 0
    """How many of them did not pass at the first try."""
    usage: Usage = field(default_factory=Usage)
    dollars: float = 0.0
    """Counted only under a budget in dollars."""

    def count(self, done: Sequence[Job]) -> None:
        self.translated.update(job.key for job in done)
        self.repaired += sum(any(j.failure.attempts for j in (job, *job.parts)) for job in done)


class ProgressListener:
    """Receives progress events during a translation run. This one ignores them."""

    batch_tokens = 0
    """If set, requests are no larger than this, so that the first replies come sooner."""

    def waiting(self) -> None:
        """Another process is translating into the same cache."""

    def loading(self, message: str) -> None:
        """The embedded model is being downloaded or loaded."""

    def starting(self, estimate: Estimate) -> None:
        """The first request to a model is about to be sent."""

    def advanced(self, done: Sequence[Any], failed: int) -> None:
        """A reply has been stored. Both figures are for the model's run so far."""

    def finished(self) -> None:
        """The model's run has ended, for whatever reason."""

    def wants_pause(self) -> bool:
        """Say True to end the run once the requests under way are in."""
        return False
