"""What the editor has said about one English and one Korean. It is stored once for the pair."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.segment import TAG, Segment
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.old_formats import Read, proofread_in_format_2
from mkdocs_ko_translate.translation.privacy import code_of, sendable
from mkdocs_ko_translate.translation.request.masking import code_to_tags, tidy

MAX_REFUSALS = 3


@dataclass(slots=True, frozen=True)
class Review:
    """The editor's answer for one line."""

    editor: str = ""
    """The model's name."""
    flags: list[str] = field(default_factory=list)
    """The keys of the flags that it was shown."""
    reason: str = ""
    """In English. It explains `rewrite` or, standing alone, clears the flags."""
    rewrite: str | None = None
    """The new Korean as tagged text, or empty for a change that cannot be used."""
    is_from_small_model: bool = False
    refusals: int = 0
    """How many requests have brought no answer. Any answer sets this back to 0."""

    @property
    def has_reason_alone(self) -> bool:
        return bool(self.reason) and self.rewrite is None

    @property
    def cleared(self) -> dict[str, str]:
        """A small model gives reasons for and against alike, so it clears nothing."""
        if self.has_reason_alone and not self.is_from_small_model:
            return dict.fromkeys(self.flags, self.reason)
        return {}

    @property
    def error(self) -> str:
        """What the editor found wrong in the meaning, if anything."""
        return "" if self.flags and self.has_reason_alone else self.reason

    def as_notes(self) -> tuple[str, ...]:
        """Give its form in the catalog."""
        note = f"{self.error} FIX: {self.rewrite}" if self.rewrite else self.error
        return (note.strip(),) if note else ()

    @classmethod
    def from_notes(cls, segment: Segment, notes: Iterable[str], editor: str = "") -> Review:
        reason, *fix = re.split(r"\bFIX: *", " ".join(notes), maxsplit=1)
        if not fix:
            return cls(editor, reason=reason)
        code = {tag: code_of(segment, tag) for tag in TAG.findall(segment.text)}
        code = {tag: spelled for tag, spelled in code.items() if spelled}
        rewrite = tidy(code_to_tags(fix[0], code, sendable(segment, with_tags=True)))
        return cls(editor, reason=reason.strip(" |"), rewrite=rewrite)


def review_key(segment: Segment, korean: str) -> str:
    return f"review:{digest(segment.is_title, segment.text, korean)}"


def stored_review(read: Read, segment: Segment, korean: str) -> Review | None:
    stored = read(review_key(segment, korean))
    if stored:
        try:
            return Review(**stored)
        except TypeError:  # a damaged value is as good as none
            return None
    earlier = proofread_in_format_2(read, segment, korean)
    if not earlier:
        return None
    editor, finding = earlier
    return Review.from_notes(segment, [finding], editor)


def final_review(
    read: Read, editor: Model | None, segment: Segment, korean: str, flags: Iterable[Fault]
) -> Review | None:
    """Give the review that decides about a Korean with these flags. None means: ask the editor."""
    review = stored_review(read, segment, korean)
    if not review or any(flag.key not in review.flags for flag in flags):
        return None
    if 0 < review.refusals < MAX_REFUSALS:
        return None
    is_weak = review.refusals or review.is_from_small_model
    if is_weak and editor and editor.name != review.editor:
        return None
    return review
