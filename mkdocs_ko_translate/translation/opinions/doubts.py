"""Judge Korean by the checks, and settle their doubts by a model's stored answers."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.policy import GLOSSARY_CHECKS, Policy
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.opinions.inquiry import Answer, Question, Topic
from mkdocs_ko_translate.translation.privacy import shown

DOUBTS = Topic(
    "Asking for a second opinion on",
    "doubt",
    "You give a second opinion on technical documentation translated from English (EN) to Korean "
    "(KO). Report only the exceptions, each on a line as `number: reason`, in a few English words. "
    "An item with a glossary term is an exception if the English uses the word in another sense "
    "than the entry's: as an everyday word, as another part of speech for which the entry's "
    "rendering would be wrong, or as part of a name. "
    "An item with a suspicion is an exception if the Korean really is wrong in that way. A free "
    "but faithful rendering is right, and so is a name, UI label or literal value left in English.",
    0.3,
    (
        '<q1>Term "run" = 실행 (one execution of a job)\nEN: Stocks may run low in winter.</q>',
        "1: an everyday verb",
        '<q1>Term "bucket" = 버킷\nEN: Upload the file to a bucket.</q>',
        "OK",
        "<q1>Suspicion: a negation may be lost\nEN: Never share it.\nKO: 공유하세요.</q>",
        "1: the Korean says to share it",
        '<q1>Term "Swift", kept in English\nEN: The app is written in Swift.</q>',
        "OK",
    ),
)


@dataclass(slots=True)
class Judgement:
    """What the checks, and any second opinions, make of one Korean."""

    korean: str
    errors: list[Fault] = field(default_factory=list)
    """What is certain, or has been confirmed."""
    doubts: list[Fault] = field(default_factory=list)
    """What nobody has settled."""
    warnings: list[Fault] = field(default_factory=list)
    verdicts: list[str] = field(default_factory=list)
    """The keys of the doubts that were settled in its favour."""
    questions: list[Question] = field(default_factory=list)
    """One for each doubt."""

    @property
    def passes(self) -> bool:
        return not (self.errors or self.doubts)

    @property
    def is_doubted(self) -> bool:
        return bool(self.doubts) and not self.errors


class _Pair(NamedTuple):
    segment: Segment
    korean: str
    stored_as: str
    """The Korean before mending, which is the same whatever code the segment holds."""


class Judge:
    """Applies the policy with the answers that `read` finds in the cache."""

    def __init__(
        self, policy: Policy, read: Callable[[str], Any], *, heeds_small_models: bool = True
    ) -> None:
        self._policy = policy
        self._read = read
        self._heeds_small_models = heeds_small_models

    def machine(self, segment: Segment, reply: str, code: Sequence[str] = ()) -> Judgement:
        """Judge a model's Korean, mended. `code` is the text of each slot as the model saw it."""
        pairs = zip(code, segment.slots, strict=False)
        seen = [
            number for number, (text, slot) in enumerate(pairs, 1) if text and text == slot.text
        ]
        mended = self._policy.mend(segment, reply, saw_slots=seen)
        judgement = self.judge(segment, mended, stored_as=reply)
        if judgement.errors and mended != reply:  # mending must never be why it fails
            as_it_came = self.judge(segment, reply)
            return judgement if as_it_came.errors else as_it_came
        return judgement

    def judge(
        self,
        segment: Segment,
        korean: str,
        *,
        stored_as: str = "",
        verdicts: Collection[str] = (),
        by_person: bool = False,
        waived: Collection[str] = (),
    ) -> Judgement:
        """`verdicts` are the keys of doubts that are known to be settled in its favour."""
        judgement, doubts = Judgement(korean), []
        for fault in self._policy.check(segment, korean, by_person=by_person, waived=waived):
            if fault.is_doubt and fault.key in verdicts:
                judgement.verdicts.append(fault.key)
            elif fault.severity != "error":
                judgement.warnings.append(fault)
            elif fault.is_doubt:
                doubts.append(fault)
            else:
                judgement.errors.append(fault)
        suspicions = [fault for fault in doubts if fault.rule not in GLOSSARY_CHECKS]
        pair = _Pair(segment, korean, stored_as or korean)
        for fault in doubts:
            is_about_sense = fault.rule in GLOSSARY_CHECKS
            question = (
                self._about_sense(pair, fault)
                if is_about_sense
                else _about_wording(pair, suspicions)
            )
            self._settle(judgement, fault, question)
        return judgement

    def again(self, earlier: Judgement) -> Judgement:
        """Take in the answers that have come since."""
        judgement = Judgement(
            earlier.korean, [*earlier.errors], [], earlier.warnings, [*earlier.verdicts]
        )
        for fault, question in zip(earlier.doubts, earlier.questions, strict=True):
            self._settle(judgement, fault, question)
        return judgement

    def answer(self, question: Question) -> Answer:
        answer = Answer.read(self._read(question.key))
        return Answer() if answer.is_from_small_model and not self._heeds_small_models else answer

    def can_settle(self, judgement: Judgement) -> bool:
        """Say whether it is in doubt only, and a model may yet be asked about each doubt."""
        return judgement.is_doubted and not any(
            self.answer(q).is_final for q in judgement.questions
        )

    def _settle(self, judgement: Judgement, fault: Fault, question: Question) -> None:
        answer, is_about_sense = self.answer(question), fault.rule in GLOSSARY_CHECKS
        # On a small model's word, a term is neither waived nor forced in where it may not belong.
        if answer.exception is None or (
            is_about_sense and answer.exception and answer.is_from_small_model
        ):
            judgement.doubts.append(fault)
            judgement.questions.append(question)
        elif is_about_sense == bool(answer.exception):
            judgement.verdicts.append(fault.key)
        else:
            message = f"{fault.message}: {answer.exception}" if answer.exception else fault.message
            judgement.errors.append(fault._replace(message=message, is_doubt=False))

    def _about_sense(self, pair: _Pair, fault: Fault) -> Question:
        segment, mentions = pair.segment, self._policy.read(pair.segment).mentions
        term, *repeats = (m.term for m in mentions if m.term.english == fault.subject)
        entry = f'Term "{term.english}"' + (
            f" = {term.korean}" if term.korean else ", kept in English"
        )
        entry += f" ({term.note})" if term.note else ""
        if not repeats:  # a fact about the English alone, which no other Korean changes
            return Question(
                f"sense:{digest(segment.text, entry)}", f"{entry}\nEN: {shown(segment)}"
            )
        text = f"{entry}. Judge only the uses that KO renders otherwise.\n"
        text += side_by_side(segment, pair.korean)
        return Question(f"sense:{digest(segment.text, entry, pair.stored_as)}", text)


def _about_wording(pair: _Pair, faults: Sequence[Fault]) -> Question:
    """One question has all the suspicions about a pair, so that it is sent once."""
    key = digest(pair.segment.text, pair.stored_as, [(f.key, f.expected, f.found) for f in faults])
    suspicions = "; ".join(fault.message for fault in faults)
    return Question(
        f"doubt:{key}", f"Suspicion: {suspicions}\n{side_by_side(pair.segment, pair.korean)}"
    )


def side_by_side(segment: Segment, korean: str, *, with_tags: bool = False) -> str:
    kind = " (a title)" if segment.is_title else " (a table cell)" if segment.cell else ""
    if segment.is_fragment:
        kind = " (part of a sentence that runs through code blocks; words may have moved)"
    english, korean = (shown(segment, text, with_tags=with_tags) for text in (segment.text, korean))
    return f"EN{kind}: {english}\nKO: {korean}"
