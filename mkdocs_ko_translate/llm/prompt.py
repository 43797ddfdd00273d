"""A conversation to send, and its tokens and price, estimated with no tokenizer or network."""

from __future__ import annotations

import re
from dataclasses import dataclass

from mkdocs_ko_translate.llm.presets import Model

_TOKEN = re.compile(r"[A-Za-z]{1,10}|[가-힣]{1,2}|\d{1,3}|[^\w\s]{1,3}\n?|\w")
_WORD = re.compile(r"(?<![</\w])[A-Za-z]{2,}")
_EXTRA_PER_WORD = 0.45  # Korean takes this many more tokens than each English word
_PER_MESSAGE = 3
PROMPT_MARGIN = 1.3  # tokenizers differ from our estimate by less than this


@dataclass(slots=True, frozen=True)
class Prompt:
    """The messages of one request."""

    system: str
    """The same in every request of its kind, so that a local model reads it once."""
    turns: list[str]
    """What the user and the assistant say in turn. The user has the first and the last."""
    reply_tokens: int | None = None
    """How long the reply should be. None for a translation of the last turn."""


@dataclass(slots=True, frozen=True)
class Usage:
    """Tokens sent and received. Hidden reasoning counts as reply."""

    prompt: int = 0
    reply: int = 0

    def __add__(self, other: Usage) -> Usage:
        return Usage(self.prompt + other.prompt, self.reply + other.reply)

    @property
    def total(self) -> int:
        return self.prompt + self.reply


def count_tokens(text: str) -> int:
    return len(_TOKEN.findall(text))


def reply_tokens(english: str) -> int:
    return count_tokens(english) + round(_EXTRA_PER_WORD * len(_WORD.findall(english)))


def expected_usage(prompt: Prompt) -> Usage:
    sent = sum(count_tokens(text) + _PER_MESSAGE for text in (prompt.system, *prompt.turns))
    return Usage(sent, prompt.reply_tokens or reply_tokens(prompt.turns[-1]))


def price(model: Model, usage: Usage) -> float | None:
    """Give the list price in US dollars, or None where it is unknown."""
    if not model.preset.is_hosted:
        return 0.0
    if not model.preset.prices:
        return None
    import genai_prices  # slow to import

    # Priced as requests of a typical size: one huge request would fall in a dearer tier.
    requests = max(usage.prompt // 2000, 1)
    one = genai_prices.Usage(
        input_tokens=usage.prompt // requests, output_tokens=usage.reply // requests
    )
    try:
        cost = genai_prices.calc_price(one, model.name, provider_id=model.preset.prices)
    except LookupError:
        return None
    return float(cost.total_price) * requests
