"""What a model is asked, apart from how the requests travel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.translation.stats import Estimate

Memo = dict[str, Any]
"""What a request asked, as JSON: enough to read its reply days later, in another process."""


@dataclass(slots=True, frozen=True)
class Request:
    """A prompt, and what is needed to read its reply."""

    prompt: Prompt
    memo: Memo


class Work(Protocol):
    """A source of requests to one model, which stores what each reply brings."""

    model: Model

    @property
    def done(self) -> Sequence[Any]: ...

    @property
    def failed(self) -> int: ...

    def estimate(self) -> Estimate: ...

    def next_request(self) -> Request | None: ...

    def awaits(self, memo: Memo) -> bool:
        """Say whether anything that this request asked is still wanted."""

    def take_reply(self, memo: Memo, reply: Reply) -> None: ...

    def take_refusal(self, memo: Memo, why: str) -> None:
        """The provider would not take this request, but may take smaller ones."""

    def take_error(self, memo: Memo, why: str) -> None:
        """A batch service answered with an error, which says nothing about the text."""


MAX_BATCH_ERRORS = 3
