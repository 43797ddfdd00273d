"""Work for a model, apart from how the requests travel; what it costs, and how to watch it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt, Usage, expected_usage, price
from mkdocs_ko_translate.llm.wire import Reply

Item = TypeVar("Item")

Memo = dict[str, Any]
"""What a request asked, as JSON: enough to read its reply days later, in another process.
Under `keys` it has the key of each item."""


class Request(NamedTuple):
    """A prompt, and what is needed to read its reply."""

    prompt: Prompt
    memo: Memo


@dataclass(frozen=True, slots=True)
class Estimate:
    """What some work costs if each request succeeds at once."""

    activity: str
    unit: str
    model: Model
    items: int
    requests: int
    usage: Usage

    @property
    def dollars(self) -> float | None:
        """None where the price is unknown."""
        return price(self.model, self.usage) if self.items else 0.0


class Work(ABC, Generic[Item]):
    """A queue of items for one model, which it makes into requests and whose replies it stores."""

    activity: str
    unit = "segment"

    def __init__(self, model: Model) -> None:
        self.model = model
        self._open: dict[str, list[Item]] = {}  # items with one key are sent once
        self._unplanned: list[str] = []
        self._requests: deque[Request] = deque()

    @abstractmethod
    def plan(self, items: Sequence[Item]) -> Iterable[Request]:
        """Write the requests for some items."""

    @abstractmethod
    def take_reply(self, memo: Memo, reply: Reply) -> None:
        """Store what a reply brings, and queue again what it lacks."""

    @abstractmethod
    def take_refusal(self, memo: Memo, why: str) -> None:
        """The provider would not take this request, but may take smaller ones."""

    @property
    def pending(self) -> int:
        return len(self._open)

    def estimate(self) -> Estimate:
        self._plan_the_rest()
        usage = sum((expected_usage(request.prompt) for request in self._requests), Usage())
        requests = len(self._requests)
        return Estimate(self.activity, self.unit, self.model, self.pending, requests, usage)

    def next_request(self) -> Request | None:
        if not self._requests:
            self._plan_the_rest()
        return self._requests.popleft() if self._requests else None

    def awaits(self, memo: Memo) -> bool:
        """Say whether anything that a request asked is still wanted."""
        return any(key in self._open for key in memo["keys"])

    def halve(self, memo: Memo) -> None:
        """Ask again in two requests. Nothing is stored, since the items may be blameless."""
        items = [self._open[key][0] for key in memo["keys"] if key in self._open]
        middle = len(items) // 2
        for half in (items[:middle], items[middle:]):
            self._requests.extend(self.plan(half))

    def _put(self, key: str, item: Item) -> None:
        if key not in self._open:
            self._unplanned.append(key)
        self._open.setdefault(key, []).append(item)

    def _take(self, memo: Memo) -> list[tuple[int, Item]]:
        """Take a request's items out of the queue, each with its index in the request."""
        keys = enumerate(memo["keys"])
        return [(index, item) for index, key in keys for item in self._open.pop(key, ())]

    def _plan_the_rest(self) -> None:
        keys, self._unplanned = dict.fromkeys(self._unplanned), []
        items = [self._open[key][0] for key in keys if key in self._open]
        if items:
            self._requests.extend(self.plan(items))


@dataclass(slots=True)
class RunStats:
    """What has been paid for so far. The sets hold cache keys."""

    translated: set[str] = field(default_factory=set)
    repaired: set[str] = field(default_factory=set)
    """Those that did not pass at the first try."""
    edited: set[str] = field(default_factory=set)
    """Those that the editor changed."""
    usage: Usage = field(default_factory=Usage)
    dollars: float = 0.0
    """Counted only under a budget in dollars."""


class ProgressListener:
    """Receives progress events during a run. This one ignores them."""

    batch_tokens = 0
    """If set, requests are no larger than this, so that the first replies come sooner."""

    def waiting(self) -> None:
        """Another process is translating into the same cache."""

    def loading(self, message: str) -> None:
        """The embedded model is being downloaded or loaded."""

    def starting(self, estimate: Estimate) -> None:
        """The first request of some work is about to be sent."""

    def advanced(self, pending: int) -> None:
        """A reply has been stored, and so many items of that work are left."""

    def finished(self) -> None:
        """That work has ended, for whatever reason."""

    def wants_pause(self) -> bool:
        """Say True to end the run once the requests under way are in."""
        return False
