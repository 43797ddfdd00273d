"""One segment that needs a model, and what is known of it so far."""

from __future__ import annotations

from dataclasses import dataclass, field

from mkdocs_ko_translate.checks.fault import Verdict
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import Failure, Translation, digest, key_of
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.settings import Settings

# The first request is plain. The second gives the reason for the failure. From the third, the
# terms, names and numbers at fault are slots. The last goes sentence by sentence.
TERMS_AS_SLOTS_AFTER = 2
SPLIT_AFTER = 3
MAX_ATTEMPTS = 4


@dataclass(slots=True, eq=False)
class Job:
    """A text that needs the writer or the editor."""

    segment: Segment
    key: str
    """Where its Korean goes in the cache."""
    previous: Entry | None = None
    """An earlier version of the text, whose wording should stay."""
    draft: Translation | None = None
    """Korean that waits for the editor. None while it needs the writer."""
    correction: Verdict | None = None
    """A person's Korean with a glossary flag, which the editor may clear but never change."""
    is_afresh: bool = False
    """True to forget how the models have failed at it."""
    is_redo: bool = False
    """True where it is wanted though a look-up finds Korean."""
    failure: Failure = field(default_factory=Failure)
    """How far the present writer has got."""
    whole: Job | None = None
    """The job that this one is a part of."""
    parts: list[Job] = field(default_factory=list)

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
