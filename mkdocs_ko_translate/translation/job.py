"""One segment to ask a model for, and what to ask after each failure.

The first request is plain. The second gives the reason for the failure. From the third, terms,
names and numbers are slots, which the model cannot get wrong; a term only once a second opinion has
found it used in its sense. The last goes sentence by sentence, and phrase by phrase.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mkdocs_ko_translate.storage.cache import Failure, digest, key_of

if TYPE_CHECKING:
    from mkdocs_ko_translate.llm.presets import Model
    from mkdocs_ko_translate.segment import Segment
    from mkdocs_ko_translate.storage.catalog import Entry
    from mkdocs_ko_translate.translation.opinions.doubts import Judgement
    from mkdocs_ko_translate.translation.settings import Settings

TERMS_AS_SLOTS_AFTER = 2
SPLIT_AFTER = 3
MAX_ATTEMPTS = 4
MAX_CHARACTERS = 50_000


@dataclass(slots=True, eq=False)
class Job:
    """A text that needs a translation, or a second opinion on one."""

    segment: Segment
    key: str
    """Where its Korean goes in the cache."""
    previous: Entry | None = None
    """An earlier version of the text, whose wording should stay."""
    doubted: Judgement | None = None
    """Stored Korean that awaits a second opinion. If that clears it, nothing is translated."""
    is_for_opinion_only: bool = False
    """True for a person's Korean, which no model replaces."""
    failure: Failure = field(default_factory=Failure)
    whole: Job | None = None
    """The job that this one is a part of."""
    parts: list[Job] = field(default_factory=list)
    korean: str | None = None

    @classmethod
    def of(cls, segment: Segment, previous: Entry | None = None) -> Job:
        revises = previous.korean if previous and previous.human_edited else ""
        return cls(segment, key_of(segment, revises), previous)

    @property
    def root(self) -> Job:
        return self.whole.root if self.whole else self


def retry_key(settings: Settings, model: Model, segment: Segment) -> str:
    """Digest all that could turn a failure into a success, so that a change earns another try."""
    policy = settings.policy
    source = policy.read(segment)
    terms = [mention.term._replace(place="") for mention in source.mentions]
    rules = (policy.style, policy.severities, terms, source.protected, settings.instructions)
    return digest(model.provider, model.name, model.context_tokens, repr(model.body), rules)
