"""Have a model read the English and the Korean side by side, for errors of meaning."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from mkdocs_ko_translate.checks.pair import HANGUL
from mkdocs_ko_translate.segment import TAG, Segment
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.opinions.doubts import Judge, side_by_side
from mkdocs_ko_translate.translation.opinions.inquiry import Answer, Question, Topic
from mkdocs_ko_translate.translation.privacy import shown, shown_slot
from mkdocs_ko_translate.translation.request.masking import code_to_tags, tidy
from mkdocs_ko_translate.translation.settings import Settings

if TYPE_CHECKING:
    from mkdocs_ko_translate.translation.memory import TranslationMemory

_INSTRUCTIONS = """\
Proofread Korean (KO) translations of technical documentation (EN), for a maintainer who reads no \
Korean. Report each item whose Korean would mislead or baffle a reader: \
a word or term in the wrong sense, a non-word, something left out or added, a reversed or garbled \
statement, a confusion of who does what. Do not report style, or a free but faithful rendering. \
Write one line for each: `number: what the Korean actually says and what is wrong, in English \
FIX: the whole corrected Korean`. Write the fix in {style}, keep the item's terms, and keep each \
`code`, <x1/> and <b1>…</b1> once."""
_EXAMPLES = (
    "<q1>EN: The broker drops old messages.\nKO: 중개인은 새 메시지를 버립니다.</q>",
    '1: It says "the estate agent drops new messages". FIX: 브로커는 오래된 메시지를 버립니다.',
    "<q1>EN: Open the file.\nKO: 파일을 여세요.</q>",
    "OK",
)


class Note(NamedTuple):
    """An error that proofreading found."""

    message: str
    """In English: what the Korean says, and what is wrong with that."""
    fix: str = ""
    """The Korean that was proposed, as the model wrote it."""

    def __str__(self) -> str:
        return f"{self.message} FIX: {self.fix}" if self.fix else self.message

    @classmethod
    def read(cls, text: str) -> Note:
        message, *fix = re.split(r"\bFIX: *", text, maxsplit=1)
        return cls(message.strip(" |"), "".join(fix).strip())


def topic(settings: Settings) -> Topic:
    instructions = _INSTRUCTIONS.format(style=settings.policy.style)
    return Topic("Proofreading", "segment", instructions, 0.3, _EXAMPLES)


def question(segment: Segment, korean: str) -> Question:
    text = side_by_side(segment, korean, with_tags=True)
    return Question(f"proofread:{digest(segment.is_title, segment.text, korean)}", text)


def answer_to(memory: TranslationMemory, segment: Segment, korean: str) -> Answer:
    return Answer.read(memory.cache.get_json(question(segment, korean).key))


def note_on(memory: TranslationMemory, segment: Segment, korean: str) -> Note | None:
    exception = answer_to(memory, segment, korean).exception
    return Note.read(exception) if exception else None


def stored_notes(memory: TranslationMemory, segment: Segment) -> list[Note] | None:
    """Give what is known about the published Korean, or None if it has not been proofread."""
    result = memory.lookup(segment)
    if not result.korean:
        return None
    exception = answer_to(memory, segment, result.korean).exception
    if exception is not None:
        return [Note.read(exception)] if exception else []
    kept = result.entry.proofread if result.entry and result.is_from_catalog else None
    return None if kept is None else [Note.read(text) for text in kept]


def checked_fix(memory: TranslationMemory, segment: Segment, note: Note) -> str | None:
    """Give the proposed Korean as tagged text, if it passes the checks."""
    if not HANGUL.search(note.fix):
        return None
    lone = (tag for tag in TAG.findall(segment.text) if tag[1] == "x")
    code = {tag: spelled for tag in lone if (spelled := shown_slot(segment.slot(tag)))}
    korean = tidy(code_to_tags(note.fix, code, shown(segment, with_tags=True)))
    if not set(TAG.findall(korean)) <= set(TAG.findall(segment.text)):
        return None
    judge = Judge(memory.settings.policy, memory.cache.get_json)
    judgement = judge.machine(segment, korean, [slot.text for slot in segment.slots])
    return judgement.korean if judgement.passes else None
