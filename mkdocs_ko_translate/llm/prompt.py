"""A conversation to send, whatever the provider."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(slots=True, frozen=True)
class Prompt:
    """The messages of one request."""

    system: str
    """The same in every request of its kind, so that a local model reads it once."""
    turns: list[str]
    """What the user and the assistant say in turn. The user has the first and the last."""
    reply_tokens: int | None = None
    """How long the reply should be. None for a translation of the last turn."""
