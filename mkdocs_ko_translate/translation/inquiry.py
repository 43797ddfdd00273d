"""Put short questions to a model in batches, and keep each answer.

A reply lists only the exceptions, so a batch in which all is well costs one token to answer.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt, count_tokens
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.storage.cache import Cache
from mkdocs_ko_translate.translation.request.prompts import NOTHING_TO_REPORT
from mkdocs_ko_translate.translation.request.reply import read_reasons, says_nothing
from mkdocs_ko_translate.translation.work import Memo, Request, Work

MAX_TRIES = 2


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


class Inquiry(Work[Question]):
    """The work of asking one model some questions."""

    def __init__(
        self, topic: Topic, questions: Iterable[Question], cache: Cache, model: Model, limit: int
    ) -> None:
        """`limit` is the most tokens of questions in one request."""
        super().__init__(model)
        self.activity, self.unit = topic.activity, topic.unit
        self._topic, self._cache, self._limit = topic, cache, limit
        for question in questions:
            self._put(question.key, question)

    def plan(self, items: Sequence[Question]) -> Iterator[Request]:
        batch: list[Question] = []
        filled = 0
        for question in items:
            size = count_tokens(question.text) + 6
            # A small model mixes up its answers, so it gets one question at a time.
            if batch and (filled + size > self._limit or self.model.is_small):
                yield self._request(batch)
                batch, filled = [], 0
            batch.append(question)
            filled += size
        if batch:
            yield self._request(batch)

    def take_reply(self, memo: Memo, reply: Reply) -> None:
        answers = read_reasons(reply.text, len(memo["keys"])) if reply.is_complete else None
        if answers is None:
            self.take_refusal(memo, "")
            return
        with self._cache.writing():
            for index, question in self._take(memo):
                text = answers.get(index, "")
                self._store(question, "" if says_nothing(text) else text, 0)

    def take_refusal(self, memo: Memo, why: str) -> None:
        with self._cache.writing():
            for _, question in self._take(memo):
                tries = Answer.read(self._cache.get_json(question.key)).tries + 1
                self._store(question, None, tries)
                if tries < MAX_TRIES:
                    self._put(question.key, question)

    def _store(self, question: Question, exception: str | None, tries: int) -> None:
        answer = Answer(exception, self.model.name, self.model.is_small, tries)
        self._cache.set_json(question.key, asdict(answer))

    def _request(self, questions: Sequence[Question]) -> Request:
        topic = self._topic
        items = "\n".join(f"<q{n}>{question.text}</q>" for n, question in enumerate(questions, 1))
        examples = topic.examples if self.model.is_small else ()
        reply_tokens = 20 + round(topic.reply_share * count_tokens(items))
        system = f"{topic.instructions} {NOTHING_TO_REPORT}"
        prompt = Prompt(system, [*examples, items], reply_tokens)
        return Request(prompt, {"keys": [question.key for question in questions]})
