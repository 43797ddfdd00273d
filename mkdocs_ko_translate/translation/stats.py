"""What a run is expected to cost, what it did cost, and how to watch it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.tokens import Usage
from mkdocs_ko_translate.translation.job import Job


@dataclass(frozen=True, slots=True)
class Estimate:
    model: Model
    segments: int
    requests: int
    usage: Usage
    dollars: float | None
    """None where the price is unknown."""


@dataclass(slots=True)
class RunStats:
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

    def starting(self, estimate: Estimate) -> None:
        """The first request to a model is about to be sent."""

    def advanced(self, done: Sequence[Job], failed: int) -> None:
        """A reply has been stored. Both figures are for the model's run so far."""

    def finished(self) -> None:
        """The model's run has ended, for whatever reason."""

    def wants_pause(self) -> bool:
        """Say True to end the run once the requests under way are in."""
        return False
