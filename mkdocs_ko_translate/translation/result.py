"""What a look-up finds for one segment."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from mkdocs_ko_translate.checks.fault import Fault
    from mkdocs_ko_translate.storage.catalog import Entry
    from mkdocs_ko_translate.translation.job import Job

State = Literal["reviewed", "machine", "missing", "failed", "exempt"]
STATES: tuple[State, ...] = ("reviewed", "machine", "missing", "failed")


@dataclass(slots=True)
class LookupResult:
    """What is known about one segment."""

    state: State
    """`exempt` text needs no translator: names, code, Korean, or a stock label."""
    korean: str | None = None
    """Tagged text that passed the checks."""
    faults: list[Fault] = field(default_factory=list)
    """Warnings about `korean`, or else the errors in `rejected`."""
    rejected: str = ""
    """Korean that was offered and did not pass, as a reader would see it."""
    entry: Entry | None = None
    """The catalog's entry, whether it passed or not."""
    is_from_catalog: bool = False
    is_carried_over: bool = False
    """True where the entry was for other code, links or versions, which have been swapped."""
    is_borrowed: bool = False
    """True where `korean` is another sentence's, until a model translates this one."""
    previous: Entry | None = None
    """The entry for the English that this segment is an edit of."""
    verdicts: tuple[str, ...] = ()
    """The keys of the doubts that were settled in favour of `korean`."""
    failed: str = ""
    """The retry key under which the last model gave up."""
    is_format_1: bool = False
    """True where `korean` was stored before doubts were put to a model."""
    job: Job | None = None
    """What to ask a model. None where a model must not overrule a person."""
    deferred_job: Job | None = None
    """What only `translate` asks, about Korean of format 1 that is published meanwhile."""
