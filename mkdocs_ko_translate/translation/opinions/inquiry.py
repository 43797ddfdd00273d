"""Put short questions to a model in batches, and keep each answer.

A reply lists only the exceptions, so a batch in which all is well costs one token to answer.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt
from mkdocs_ko_translate.llm.tokens import count_tokens
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.storage.cache import Cache
from mkdocs_ko_translate.translation.request.reply import without_thoughts
from mkdocs_ko_translate.translation.stats import Estimate
from mkdocs_ko_translate.translation.work import Memo, Request

NOTHING_TO_REPORT = "If there is nothing to report, reply OK."
MAX_TRIES = 2
_EXCEPTION = re.compile(r"^[-* `]*(?:item |#|q)?(\d{1,4})[*`]*(?: *[:.)|-](.*)| *)$", re.I | re.M)
_ALL_IS_WELL = re.compile(r"^\W*(?:OK|nothing to report)\W*$", re.IGNORECASE | re.MULTILINE)
# Some models answer every item, whatever they are told.
_NO_EXCEPTION = re.compile(
    r"\W*(?:(?:ok|fine|correct|none|no)(?!-\w)\W*(?:$|[-–—(,.])"
    r"|no (?:error|issue|problem)|same sense)",
    re.I,
)
_LONGEST_ANSWER = 4000


class Question(NamedTuple):
    """One item of an inquiry."""

    key: str
    """Where its answer goes in the cache."""
    text: str


class Topic(NamedTuple):
    """A kind of question."""

    activity: str
    unit: str
    instructions: str
    reply_share: float
    """How long a reply is expected to be, against the questions."""
    examples: tuple[str, ...] = ()
    """Requests and their replies, for a small model."""


@dataclass(slots=True, frozen=True)
class Answer:
    """What a model said to one question."""

    exception: str | None = None
    """Empty where there was nothing to report, and None where no reply could be read."""
    model: str = ""
    is_from_small_model: bool = False
    tries: int = 0

    @classmethod
    def read(cls, value: Any) -> Answer:
        try:
            return cls(**value)
        except TypeError:
            return cls()

    @property
    def is_final(self) -> bool:
        return self.exception is not None or self.tries >= MAX_TRIES


class Inquiry:
    """The work of asking one model some questions."""

    def __init__(
        self, topic: Topic, questions: Iterable[Question], cache: Cache, model: Model, limit: int
    ) -> None:
        """`limit` is the most tokens of questions in one request."""
        self.model = model
        self.done: list[str] = []
        self.failed = 0
        self._topic = topic
        self._cache = cache
        self._open = dict(questions)
        self._batches: deque[list[str]] = deque()
        filled = limit
        for key, text in self._open.items():
            # A small model mixes up its answers, so it gets one question at a time.
            if (filled := filled + count_tokens(text) + 6) > limit or model.is_small:
                self._batches.append([])
                filled = count_tokens(text)
            self._batches[-1].append(key)

    def estimate(self) -> Estimate:
        prompts = [self._prompt(keys) for keys in self._batches]
        return Estimate.of(
            self.model, len(self._open), prompts, self._topic.activity, self._topic.unit
        )

    def next_request(self) -> Request | None:
        while self._batches:
            if keys := [key for key in self._batches.popleft() if key in self._open]:
                return Request(self._prompt(keys), {"keys": keys})
        return None

    def awaits(self, memo: Memo) -> bool:
        return any(key in self._open for key in memo["keys"])

    def take_reply(self, memo: Memo, reply: Reply) -> None:
        keys = memo["keys"]
        exceptions = read_exceptions(reply.text, len(keys)) if reply.is_complete else None
        if exceptions is None:
            self.take_refusal(memo, "")
            return
        with self._cache.writing():
            for number, key in enumerate(keys, 1):
                if key in self._open:
                    self._store(key, exceptions.get(number, ""), 0)

    def take_refusal(self, memo: Memo, why: str) -> None:
        keys = [key for key in memo["keys"] if key in self._open]
        with self._cache.writing():
            for key in keys:
                self._store(key, None, Answer.read(self._cache.get_json(key)).tries + 1)
        middle = len(keys) // 2
        self._batches.extend((keys[:middle], keys[middle:]))

    take_error = take_refusal

    def _store(self, key: str, exception: str | None, tries: int) -> None:
        answer = Answer(exception, self.model.name, self.model.is_small, tries)
        self._cache.set_json(key, asdict(answer))
        if answer.is_final:
            del self._open[key]
            self.done.append(key)

    def _prompt(self, keys: Sequence[str]) -> Prompt:
        topic = self._topic
        items = "\n".join(f"<q{n}>{self._open[key]}</q>" for n, key in enumerate(keys, 1))
        examples = topic.examples if self.model.is_small else ()
        reply_tokens = 20 + round(topic.reply_share * count_tokens(items))
        return Prompt(f"{topic.instructions} {NOTHING_TO_REPORT}", [*examples, items], reply_tokens)


def read_exceptions(reply: str, count: int) -> dict[int, str] | None:
    """Give what is reported, by item. None if the reply is no answer at all.

    >>> read_exceptions("2: a verb here", 3), read_exceptions("OK", 3), read_exceptions("Hm", 3)
    ({2: 'a verb here'}, {}, None)
    """
    reply = without_thoughts(reply)
    found = [(int(m[1]), (m[2] or "").strip()) for m in _EXCEPTION.finditer(reply)]
    if not all(0 < number <= count for number, _ in found):
        return None
    if not found:
        return {} if _ALL_IS_WELL.search(reply) else None
    exceptions = ((number, text) for number, text in found if not _NO_EXCEPTION.match(text))
    return {number: text[:_LONGEST_ANSWER] or "reported" for number, text in exceptions}
