"""Spare a build from judging again what an earlier build judged.

A key is a digest of all the inputs: the question, the policy's options, and this package's own
source. So an answer cannot go stale, and a build without the memo gives the same site.
"""

from __future__ import annotations

import hashlib
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.storage.cache import Cache, digest

_CACHE_KEY = "memo"
_BUILDS_KEPT = 4  # so that another branch, or an undone edit of the glossary, still finds its own


class Memo:
    """Answers to questions about a policy, which are kept in the cache from build to build.

    A question must hold all that its answer depends on, besides the policy.
    """

    def __init__(self, store: Cache, policy: Policy) -> None:
        self._store, self._policy = store, policy
        self._recalled: dict[str, str] = {}
        """By key."""
        self._noted: dict[str, str] = {}
        """By question, since a key is not worth making for a memo that is never saved."""

    def recall(self, question: str) -> str | None:
        if not self._stored:
            return None
        key = self._key(question)
        if key in self._stored:
            self._recalled[key] = self._stored[key]
        return self._stored.get(key)

    def note(self, question: str, answer: str) -> None:
        self._noted[question] = answer

    def save(self) -> None:
        """A site that has no cache is not given one for this."""
        if not (self._noted and self._store.exists):
            return
        noted = {self._key(question): answer for question, answer in self._noted.items()}
        in_use = noted | self._recalled
        latest_first = (in_use | self._stored).items()
        kept = dict(islice(latest_first, _BUILDS_KEPT * len(in_use)))
        with suppress(RunStoppedError):
            self._store.set_json(_CACHE_KEY, kept)

    def _key(self, question: str) -> str:
        return digest(self._grounds, question)

    @cached_property
    def _grounds(self) -> str:
        return digest(_source_digest(), repr(self._policy.options))

    @cached_property
    def _stored(self) -> dict[str, str]:
        stored = self._store.get_json(_CACHE_KEY)
        items = stored.items() if isinstance(stored, dict) else ()
        return {key: answer for key, answer in items if isinstance(answer, str)}


@cache
def _source_digest() -> str:
    paths = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()
