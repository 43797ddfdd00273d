"""Read numbers as Korean writes them: 1억 2천만, 세 개, 이틀."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from mkdocs_ko_translate.korean.words import ends_noun

SCALES = {"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12}
COUNTERS = "개|번|가지|배|명|줄|단계|째|시간|달|쪽|곳|건|대|회|자리|글자|종류|부분|차례|초|분|주"


class NumberWord(NamedTuple):
    """A number that is written without digits."""

    start: int
    end: int
    value: int
    is_certain: bool
    """False where the word may be something else: 열 is also a column, and 한 a verb."""


_TENS = {"열": 10, "스물": 20, "스무": 20, "서른": 30, "마흔": 40, "쉰": 50}
_ONES = {
    word: value
    for value, words in enumerate("한,하나 두,둘 세,셋 네,넷 다섯 여섯 일곱 여덟 아홉".split(), 1)
    for word in words.split(",")
}
_OTHERS = {
    word: value
    for value, words in {
        0: "영 제로",
        1: "첫 처음 최초 단일 하루 일주일 한두 매",
        2: "이중 양쪽 양측 쌍 모두 이틀 한두 두세",
        3: "삼중 사흘 두세 서너",
        4: "사중 나흘 서너",
        10: "십 열흘",
        100: "백",
        10**3: "천",
        10**4: "만",
        10**6: "백만",
        10**9: "십억",
    }.items()
    for word in words.split()
}
_WORD = re.compile(
    rf"(?<![가-힣\d])(?:(?P<other>{'|'.join(sorted(_OTHERS, key=len, reverse=True))})"
    rf"|(?=[가-힣])(?P<tens>{'|'.join(_TENS)})?(?P<ones>(?(tens) ?)(?:{'|'.join(_ONES)}))?"
    r"(?<=[가-힣]))"
)
_COUNTER = re.compile(f" ?(?:{COUNTERS})")


def number_words(korean: str) -> Iterator[NumberWord]:
    """
    >>> [word.value for word in number_words("세션 세 개와 네트워크 열두 개, 백업 둘")]
    [3, 12, 2]
    """
    for found in _WORD.finditer(korean):
        is_counting = bool(_COUNTER.match(korean, found.end()))
        if not (is_counting or ends_noun(korean, found.end())):
            continue
        if found["other"]:
            values = (2, 3) if found[0] == "두세" else (1, 2) if found[0] == "한두" else ()
            for value in values or (_OTHERS[found[0]],):
                yield NumberWord(*found.span(), value, is_certain=False)
            continue
        ones = _ONES.get((found["ones"] or "").strip(), 0)
        needs_noun = found[0] in ("한", "두", "세", "네")  # not the 세 of 세로, or the 네 of "네,"
        if is_counting or not needs_noun or korean[found.end() : found.end() + 1] == " ":
            is_certain = ones > 1 and (is_counting or ones > 4 or found[0] in ("두", "세"))
            yield NumberWord(*found.span(), _TENS.get(found["tens"], 0) + ones, is_certain)


def read_amount(amount: str) -> Decimal:
    """
    >>> read_amount("1억 2천만"), read_amount("1,600만")
    (Decimal('120000000'), Decimal('16000000'))
    """
    total = group = Decimal(0)
    for digits, scale in re.findall(r"([\d.]*) ?([십백천만억조]?)", amount.replace(",", "")):
        power = SCALES.get(scale, 0)
        if power >= 4:
            total, group = total + (group + Decimal(digits or 0)) * 10**power, Decimal(0)
        else:
            group += Decimal(digits or bool(scale)) * 10**power
    return total + group


def write_amount(value: int) -> str:
    """
    >>> write_amount(1_250_000_000)
    '12억 5000만'
    """
    parts = []
    for unit in "조억만":
        count, value = divmod(value, 10 ** SCALES[unit])
        if count:
            parts.append(f"{count}{unit}")
    return " ".join([*parts, str(value)] if value else parts)
