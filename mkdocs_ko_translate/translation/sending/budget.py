"""Count what a run spends, and keep it within the user's budget."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import (
    PROMPT_MARGIN,
    Prompt,
    Usage,
    count_tokens,
    expected_usage,
    price,
)
from mkdocs_ko_translate.llm.wire import Reply, reply_limit
from mkdocs_ko_translate.translation.settings import Budget
from mkdocs_ko_translate.translation.work import RunStats


def _tokens_within(budget: Budget | None, model: Model) -> float:
    """Say roughly how many tokens the whole budget pays for."""
    if not budget:
        return float("inf")
    if budget.unit == "tokens":
        return budget.amount
    per_token = (price(model, Usage(1000, 1000)) or 0) / 2000
    return budget.amount / per_token if per_token else float("inf")


def batch_tokens(budget: Budget | None, model: Model, most: int = 0) -> int:
    """Keep requests small enough that a small budget still pays for some."""
    affordable = max(_tokens_within(budget, model) / 12, 50)
    return int(min(model.batch_tokens, most or model.batch_tokens, affordable))


def fitted_to(budget: Budget | None, model: Model) -> Model:
    """Leave a reasoning model less room to think, where a small budget could not pay for it."""
    room = min(model.reasoning_tokens, _tokens_within(budget, model) / 3)
    return replace(model, reasoning_tokens=int(room))


class Meter:
    """Adds each request to `stats`, and says whether another is sure to fit the budget."""

    def __init__(self, budget: Budget | None, stats: RunStats) -> None:
        self._budget = budget
        self._stats = stats
        self._surprise: Usage | None = None  # the most that a request has cost beyond our estimate

    def can_afford(self, model: Model, prompt: Prompt, under_way: Iterable[Prompt]) -> bool:
        """Every request is taken to cost the most that it may."""
        budget = self._budget
        if not budget:
            return True
        prompts = [prompt, *under_way]
        if self._surprise is None and len(prompts) > 1:
            return False  # one reply first, to learn what this model bills
        coming = sum((self._worst_case(model, each) for each in prompts), Usage())
        if budget.unit == "tokens":
            return (self._stats.usage + coming).total <= budget.amount
        return self._stats.dollars + (price(model, coming) or 0) <= budget.amount

    def charge(self, model: Model, prompt: Prompt, reply: Reply | None) -> None:
        """Without a reply the provider may still have billed one, so the estimate is counted."""
        usage = expected = expected_usage(prompt)
        if reply:
            usage = reply.usage or Usage(expected.prompt, count_tokens(reply.text))
            before = self._surprise or Usage()
            self._surprise = Usage(
                max(before.prompt, usage.prompt - expected.prompt),
                max(before.reply, usage.reply - expected.reply),
            )
        self._stats.usage += usage
        if self._budget and self._budget.unit == "dollars":
            self._stats.dollars += price(model, usage) or 0

    def exhausted(self) -> RunStoppedError:
        return RunStoppedError(
            f"The budget of {self._budget} is reached. Run again to go on, or raise `budget`."
        )

    def _worst_case(self, model: Model, prompt: Prompt) -> Usage:
        expected, surprise = expected_usage(prompt), self._surprise or Usage()
        return Usage(
            max(round(PROMPT_MARGIN * expected.prompt), expected.prompt + surprise.prompt),
            max(reply_limit(model, prompt), expected.reply + surprise.reply),
        )
