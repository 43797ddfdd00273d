"""What the catalog holds: messages, and an entry for each."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from mkdocs_ko_translate.storage.cache import digest

_SUPERSEDED = re.compile("earlier [0-9a-f]{8}")
ANOTHER_SENSE = "it is used in another sense"
"""The reason for a term that was waived before reasons were kept."""


@lru_cache(maxsize=65_536)  # it is asked for when an entry is read, and at each look-up
def fingerprint(korean: str, *, is_format_1: bool = False) -> str:
    """Each format has its own, so an entry shows its age wherever it is moved or merged."""
    return (digest(korean) if is_format_1 else digest(korean, 2))[:8]


def is_about_sense(flag_key: str) -> bool:
    """Say whether clearing a flag was a ruling on the English, which holds for any Korean."""
    return flag_key.startswith(("kept-term:", "fixed-term:", "avoided-term:"))


def about_sense(cleared: Mapping[str, str]) -> dict[str, str]:
    """Give those of the editor's reasons that outlast a change to the Korean."""
    return {key: reason for key, reason in cleared.items() if is_about_sense(key)}


class Message(NamedTuple):
    """Which text of a page an entry is for. A file has one entry for each."""

    english: str
    context: str = ""


@dataclass(slots=True, frozen=True)
class Entry:
    """One message with its Korean, and all that is known about that Korean."""

    english: str
    """Inline Markdown, as is `korean`."""
    korean: str = ""
    context: str = ""
    """Names some uses of the English, where a page needs more than one Korean for it."""
    fuzzy: bool = False
    """True until a person approves the Korean."""
    machine: str = ""
    """The fingerprint of what the machine wrote, which shows whether a person has changed it."""
    previous: str = ""
    """The English that this entry translated before the page was edited."""
    obsolete: bool = False
    comment: str = ""
    """A reviewer's own remarks."""
    notes: str = ""
    """The comment lines of other programs, as they stand in the file."""
    waived: frozenset[str] = frozenset()
    """The checks that a reviewer has switched off for this entry."""
    flags: tuple[str, ...] = ()
    """The flags of other programs."""
    cleared: tuple[tuple[str, str], ...] = ()
    """The glossary's flags that the editor has cleared: the key of each, and the reason."""
    is_draft: bool = False
    """True where the machine's Korean waits for the editor."""
    failed: str = ""
    """The retry key under which a model gave up on this English."""
    is_format_1: bool = False
    """True where the machine wrote this Korean under the looser checks of format 1."""
    is_revision: bool = False
    """True where the machine built this Korean on a person's wording."""
    proofread: tuple[str, ...] | None = None
    """What the editor found in this very pair. None if it has not read it."""
    file: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)

    @property
    def message(self) -> Message:
        return Message(self.english, self.context)

    @property
    def place(self) -> tuple[str, int]:
        """Where it was read. A copy that has been changed or moved keeps its original's."""
        return self.file, self.line

    @property
    def human_edited(self) -> bool:
        """True once a person has approved or reworded the Korean."""
        return bool(self.korean) and (not self.fuzzy or self.machine != fingerprint(self.korean))

    @property
    def is_reworded(self) -> bool:
        """True where the Korean is not what the machine wrote, be it approved or not."""
        return not self.machine_wrote(self.korean)

    @property
    def has_open_flags(self) -> bool:
        """False for Korean that the pipeline accepted. To approve it opens none again."""
        return self.is_draft or self.is_reworded

    @property
    def has_human_work(self) -> bool:
        return self.human_edited or bool(self.comment or self.waived)

    @property
    def is_superseded(self) -> bool:
        return bool(self.context and _SUPERSEDED.fullmatch(self.context))

    def machine_wrote(self, korean: str) -> bool:
        """Say whether this is the Korean that the entry began as, in either format."""
        return self.machine in (fingerprint(korean), fingerprint(korean, is_format_1=True))

    def reworded(self, korean: str) -> Entry:
        """Give it other Korean, and forget what was known only of the old."""
        if korean == self.korean:
            return self
        return replace(
            self,
            korean=korean,
            cleared=tuple(about_sense(dict(self.cleared)).items()),
            is_draft=False,
            failed="",
            is_format_1=False,
            proofread=None,
        )

    def adapted(self, korean: str) -> Entry:
        """Give it Korean that code has derived from its own, which stays its author's."""
        return replace(
            self, korean=korean, machine="" if self.human_edited else fingerprint(korean)
        )

    def retired(self) -> Entry:
        """Keep it for the day that its English returns."""
        return replace(self, obsolete=True, previous="", failed="")

    def superseded(self) -> Entry:
        """Keep it beside the entry that took its place. gettext demands another context."""
        return replace(self.retired(), context=f"earlier {fingerprint(self.korean)}")
