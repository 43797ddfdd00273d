"""Compare the numbers of an English text and its Korean, allowing what Korean rightly does."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from mkdocs_ko_translate.checks.fault import Fault, fail
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.korean.dates import MONTHS
from mkdocs_ko_translate.segment import plain

# The 2 of `OAuth2` belongs to a name, which Korean need not repeat as often as English does.
DIGITS = re.compile(r"(?<![A-Za-z\d])(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*)")

_SCALES = {
    "hundred": 2,
    "thousand": 3,
    "k": 3,
    "million": 6,
    "m": 6,
    "billion": 9,
    "b": 9,
    "trillion": 12,
}
_SCALE_AFTER = re.compile(rf"[ -]?({'|'.join(_SCALES)})s?(?![A-Za-z])", re.IGNORECASE)
_LARGE_AMOUNT = re.compile(
    r"(?<![\w.,])([1-9][\d,]{0,8}(?:\.\d{1,6})?)[ -]((?:m|b|tr)illion)\b", re.IGNORECASE
)
_KOREAN_SCALES = {"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12}
_KOREAN_AMOUNT = re.compile(r"(?:\d[\d,]*+(?:\.\d+)? ?[십백천만억조]+ ?)+(?:\d+(?![\d.,]))?")

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_MONTHS = [month.lower() for month in MONTHS]
_WORD_VALUES = {
    **{word: value for value, word in enumerate(_CARDINALS)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **{word: value for value, word in enumerate(_ORDINALS, 1)},
    **{word: value for value, word in enumerate(_MONTHS, 1)},
    **{word[:3]: value for value, word in enumerate(_MONTHS, 1)},
    **dict.fromkeys("a an single once per each every primary unary".split(), 1),
    **dict.fromkeys("both twice double doubles doubling doubled pair binary secondary".split(), 2),
    "half": 2,
    "triple": 3,
    "quarter": 4,
    "octal": 8,
    "decimal": 10,
    "decade": 10,
    "dozen": 12,
    "hex": 16,
    "hexadecimal": 16,
    "hundred": 100,
    "thousand": 1000,
    "million": 10**6,
    "billion": 10**9,
    "sept": 9,
    "noon": 12,
    "midnight": 12,
}
_KOREAN_WORDS = {
    "0": "영|제로",
    "1": "한|하나|첫|단일",
    "2": "두|둘|이중",
    "3": "세|셋",
    "4": "네|넷",
    "5": "다섯",
    "6": "여섯",
    "7": "일곱",
    "8": "여덟",
    "9": "아홉",
    "10": "열|십",
    "100": "백",
    "1000": "천",
}


class Differences(NamedTuple):
    missing: list[str]
    added: list[str]


def amounts_in(english: str) -> Iterator[tuple[int, int]]:
    """Give the span of each number, with any `million` after it."""
    for number in DIGITS.finditer(english):
        yield number.start(), (_SCALE_AFTER.match(english, number.end()) or number).end()


def korean_amounts(english: str) -> dict[str, str]:
    """Korean counts in ten thousands, so models often get `16 million` wrong by themselves.

    >>> korean_amounts("It has 16 million rows, 1.5 billion words and 7B weights.")
    {'16 million': '1600만', '1.5 billion': '15억'}
    """
    amounts = {}
    for found in _LARGE_AMOUNT.finditer(english):
        rest = int(Decimal(found[1].replace(",", "")) * 10 ** _SCALES[found[2].lower()])
        parts = []
        for unit in "조억만":
            count, rest = divmod(rest, 10 ** _KOREAN_SCALES[unit])
            parts += [f"{count}{unit}"] * bool(count)
        amounts[found[0]] = " ".join(parts + [str(rest)] * bool(rest))
    return amounts


def compare_numbers(english: str, korean: str) -> Differences:
    ours, theirs = DIGITS.findall(english), DIGITS.findall(korean)
    if sorted(ours) == sorted(theirs) and not any(
        _SCALE_AFTER.match(english, number.end()) for number in DIGITS.finditer(english)
    ):
        return Differences([], [])
    amounts: Counter[Decimal] = Counter()
    digits_of: dict[Decimal, list[str]] = {}
    for amount in _KOREAN_AMOUNT.finditer(korean):
        amounts[value := _korean_value(amount[0])] += 1
        digits_of[value] = [_canonical(number) for number in DIGITS.findall(amount[0])]
    left = Counter(map(_canonical, theirs))

    def take_amount(value: Decimal) -> bool:
        if not amounts[value]:
            return False
        amounts[value] -= 1
        left.subtract(digits_of[value])
        return True

    missing = []
    for match in DIGITS.finditer(english):
        number, scale = _canonical(match[0]), _SCALE_AFTER.match(english, match.end())
        value = Decimal(number if number.count(".") < 2 else "-1")
        if scale:
            value *= 10 ** _SCALES[scale[1].lower()]
        if take_amount(value):
            continue
        # `1 million` is not `1만`, but `7B` may stay `7B`.
        keeps_digits = not scale or scale[1].lower() in korean.lower()
        forms = [number] * keeps_digits + [f"{value.normalize():f}"] * bool(scale)
        if form := next((form for form in forms if left[form] > 0), None):
            left[form] -= 1
        elif not re.search(rf"(?<![가-힣])(?:{_KOREAN_WORDS.get(number, '(?!)')})", korean):
            missing.append(match[0] + (scale[0] if scale else ""))
    spelled_out = _spelled_out(english)
    for whole_number in spelled_out:
        take_amount(Decimal(whole_number))
    explained = {*map(str, spelled_out), *map(_canonical, ours)}  # Korean may repeat a number
    return Differences(missing, [number for number in +left if number not in explained])


def _canonical(number: str) -> str:
    number = number.replace(",", "")
    return number if "." in number else number.lstrip("0") or "0"


def _korean_value(amount: str) -> Decimal:
    """Read `1억 2천만` or `150만`."""
    total = group = Decimal(0)
    for digits, scale in re.findall(r"([\d.]*) ?([십백천만억조]?)", amount.replace(",", "")):
        power = _KOREAN_SCALES.get(scale, 0)
        if power >= 4:
            total, group = total + (group + Decimal(digits or 0)) * 10**power, Decimal(0)
        else:
            group += Decimal(digits or bool(scale)) * 10**power
    return total + group


def _spelled_out(english: str) -> set[int]:
    """List the values that English words stand for: `March`, `two`, `twenty-five`."""
    values: set[int] = set()
    running = 0
    for word in re.findall("[a-z]+", english.lower()):
        value = _WORD_VALUES.get(word, _WORD_VALUES.get(word.removesuffix("s")))
        if value is None:
            running = 0
        else:
            running = min((running or 1) * value if value >= 100 else running + value, 10**15)
            values |= {value, running}
    return values


_NUMBERED_NAME = re.compile(r"(?<![A-Za-z])[A-Za-z]++\d+")


def check_numbers(pair: Pair) -> Iterator[Fault]:
    missing, added = compare_numbers(pair.source.view, plain(pair.korean))
    yield from (fail("the number {subject} is missing", number) for number in missing)
    english = pair.source.view + "".join(slot.text for slot in pair.segment.slots)
    added += [name for name in _NUMBERED_NAME.findall(pair.target) if name not in english]
    required = "".join(mention.term.korean for mention in pair.source.mentions)
    yield from (
        fail("the number {found} is not in the English", found=n)
        for n in added
        if n not in required
    )
