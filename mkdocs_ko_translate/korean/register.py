"""Speech levels, told apart by how sentences end."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from mkdocs_ko_translate.korean.sounds import final_of

Style = Literal["합니다체", "해요체", "한다체"]


class Ending(NamedTuple):
    """The last word of a sentence, and its speech level."""

    word: str
    level: Style | Literal["반말"]
    is_certain: bool = True
    """False where the word may be a noun: 서버다 is a sentence, but 캐나다 is a country."""


_QUOTED = re.compile(r"\"[^\"]*\"|“[^“”]*”|‘[^‘’]*’|'[^']*'")
_LAST_WORD = re.compile(r"([가-힣](?<![가-힣]{2})[가-힣]*+)(?:([.!?:])[.!?]*(?![\w/])|\)?$)")

# Requests and polite questions suit any level. The rest are nouns and particles.
_NEUTRAL = re.compile(
    "(?:세요|십시오|시다|[나가까]요|[이서]요|마다|보다|^[최과]?다"
    "|람다|캐나다|바다|소다|판다|젠다|콘다|혼다|쿠다|란다|완다|우간다|파간다|로리다"
    "|[위대통의인비관향]해|이해|[방피손오침분올견저유재상화]해)$"
)
_POLITE = re.compile("[어아해돼워와려져줘봐라러에예네군래게데든써켜쳐내커꿔셔혀겨빠]요$")
_PLAIN = re.compile("(?:[하이되르크]다|아니다|하라|..하자|[해어아]라|^말라|^보[라자])$")
_CASUAL = re.compile(
    "(?:..해|[이거니]야|[있없했었았됐겠]어|[않같좋]아|[줘봐돼꿔]|[있없]지|[하되있없][니냐])$"
)


@lru_cache(maxsize=4096)
def ending_of(word: str) -> Ending | None:
    """Name the level of a sentence's last word. None where it is no verb or suits every level."""
    if word.endswith(("니다", "니까")) and len(word) > 2 and final_of(word[-3]) == "ㅂ":
        return Ending(word, "합니다체")
    if _NEUTRAL.search(word):
        return None
    if _POLITE.search(word):
        return Ending(word, "해요체")
    if _PLAIN.search(word):
        return Ending(word, "한다체")
    if word.endswith("다"):
        return Ending(word, "한다체", is_certain=final_of(word[-2]) not in ("", "ㅁ"))
    if _CASUAL.search(word):
        return Ending(word, "반말")
    if re.search(".[^분시해어아여]야$", word):
        return Ending(word, "반말", is_certain=False)
    return None


def is_predicate(word: str) -> bool:
    """Say whether a word surely ends a sentence."""
    ending = ending_of(word)
    if ending is None:
        return word.endswith(("세요", "십시오", "봅시다", "합시다"))
    return ending.is_certain and ending.level != "반말"


def endings_outside(style: Style, korean: str) -> Iterator[Ending]:
    """Give the sentence endings in another style. Quotations keep their own."""
    for word, stop in _LAST_WORD.findall(_QUOTED.sub("\0", korean)):
        ending = ending_of(word)
        if ending is None or ending.level == style:
            continue
        if stop in (".", "!", "?"):
            yield ending
        elif ending.is_certain:  # with no stop, 시작해 may lead on into a list
            yield ending._replace(is_certain=ending.level != "반말")
