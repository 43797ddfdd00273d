"""What a run says while it works, and when it is done."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Container, Iterable
from typing import Any

from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.work import Estimate, ProgressListener, RunStats

WAITING = "Waiting for another run that is translating into the same cache"
_SECONDS_BETWEEN_LINES = 10
_PAGES_NAMED = 5


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def pages_of(segments: Iterable[Segment]) -> str:
    pages = list(dict.fromkeys(segment.page or "the navigation" for segment in segments))
    more = len(pages) - _PAGES_NAMED
    return ", ".join(pages[:_PAGES_NAMED]) + (f" and {more} more" if more > 0 else "")


def describe_cost(estimate: Estimate) -> str:
    if not estimate.model.preset.is_hosted:
        money = "no charge"
    elif estimate.dollars is None:
        money = "price unknown"
    else:
        money = f"about ${estimate.dollars:.{2 if estimate.dollars >= 0.1 else 4}f}"
    return (
        f"{counted(estimate.items, estimate.unit)} with {estimate.model.name}: "
        f"about {estimate.usage.total:,} tokens, {money}"
    )


def summary(
    memory: TranslationMemory,
    stats: RunStats,
    segments: Iterable[Segment],
    seconds: float,
    *,
    redone: Container[Segment] = (),
) -> str:
    """Count each distinct text once, as it is paid for once.

    `redone` have Korean that `memory` does not show yet.
    """
    uses = {(s.is_title, s.text, s.sense): s for s in segments}.values()
    in_korean = in_english = unread = 0
    for segment in uses:
        result = memory.lookup(segment)
        if result.state == "exempt":
            continue
        if result.korean or segment in redone:
            in_korean += 1
        else:
            in_english += 1
        unread += result.is_unread

    translated = min(len(stats.translated), in_korean)
    repaired = len(stats.repaired & stats.translated)
    parts = [f"{counted(translated, 'segment')} translated"]
    if repaired:
        parts[0] += f" ({repaired:,} after repair)"
    parts += [f"{in_korean - translated:,} reused", f"{in_english:,} left in English"]
    if stats.edited:
        parts.append(f"{len(stats.edited):,} changed by the editor")
    if unread:
        parts.append(f"{unread:,} unread by the editor")
    return f"{', '.join(parts)}; {stats.usage.total:,} tokens; {seconds:.1f} s"


def _time_left(seconds: float, done: int, total: int) -> str:
    if not 0 < done < total:
        return ""
    left = seconds * (total - done) / done
    return f", about {left / 60:.0f} min left" if left >= 90 else f", about {left:.0f} s left"


class Progress(ProgressListener):
    """A bar on a terminal, and a line now and then anywhere else."""

    def __init__(self, say: Callable[[str], None], *, quiet: bool = False) -> None:
        self._say = say
        self._wants_bar = not quiet and sys.stderr.isatty()
        self._bar: Any = None
        self._total = 0
        self._said_at = self._began = 0.0
        self._unit = ""

    def waiting(self) -> None:
        self._say(WAITING)

    def loading(self, message: str) -> None:
        self._say(message)
        self._began = time.monotonic()

    def starting(self, estimate: Estimate) -> None:
        self._say(f"{estimate.activity} {describe_cost(estimate)}")
        self._total, self._unit = estimate.items, estimate.unit
        self._said_at = self._began = time.monotonic()
        if self._wants_bar:
            from tqdm import tqdm

            self._bar = tqdm(total=self._total, unit=f" {self._unit}s", leave=False)

    def advanced(self, pending: int) -> None:
        settled = max(self._total - pending, 0)
        if self._bar is not None:
            self._bar.update(settled - self._bar.n)
        elif time.monotonic() - self._said_at >= _SECONDS_BETWEEN_LINES:
            self._said_at = time.monotonic()
            left = _time_left(self._said_at - self._began, settled, self._total)
            self._say(f"{settled:,} of {counted(self._total, self._unit)} done{left}")

    def finished(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
