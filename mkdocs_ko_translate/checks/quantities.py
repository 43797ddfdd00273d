"""Read the numbers of an English or a Korean text, each with its sign, scale and unit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from mkdocs_ko_translate.korean.dates import MONTH_NUMBERS
from mkdocs_ko_translate.korean.numerals import COUNTERS, SCALES, number_words, read_amount
from mkdocs_ko_translate.korean.words import ends_noun
from mkdocs_ko_translate.segment import EDGE


@dataclass(slots=True, eq=False)
class Quantity:
    """One number in a text."""

    start: int
    end: int
    text: str
    values: set[str]
    """Each value that it may stand for: `2 pm` is 2 or 14. They are text, since 3.10 is not 3.1."""
    unit: str = ""
    """A key of UNITS, or empty."""
    is_negative: bool = False
    is_word: bool = False
    is_certain: bool = True
    """False for what the other language need not say, such as `one` or the 3 of `3rd-party`."""


@dataclass(slots=True, frozen=True)
class Unit:
    """How a unit is written in each language, as words with spaces between."""

    english: str
    korean: str
    seconds: float = 0


UNITS = {
    "milliseconds": Unit("ms millisecond", "밀리초", 0.001),
    "seconds": Unit("sec second", "초", 1),
    "minutes": Unit("min minute", "분", 60),
    "hours": Unit("h hr hour", "시간", 3600),
    "days": Unit("day", "일", 86400),
    "weeks": Unit("week", "주 주일", 604800),
    "months": Unit("month", "개월 달", 2628000),
    "years": Unit("year", "년", 31536000),
    "dollars": Unit("$ usd dollar", "달러"),
    "euros": Unit("€ eur euro", "유로"),
    "won": Unit("₩ krw won", "원"),
    "yen": Unit("¥ jpy yen", "엔"),
    "cents": Unit("cent", "센트"),
    "percent": Unit("% percent", "퍼센트"),
    "bits": Unit("bit", "비트"),
    "bytes": Unit("byte", "바이트"),
    "kilobytes": Unit("kb kilobyte", "킬로바이트"),
    "megabytes": Unit("mb megabyte", "메가바이트"),
    "gigabytes": Unit("gb gigabyte", "기가바이트"),
    "terabytes": Unit("tb terabyte", "테라바이트"),
    "pixels": Unit("px pixel", "픽셀"),
    "millimetres": Unit("mm millimeter millimetre", "밀리미터"),
    "centimetres": Unit("cm centimeter centimetre", "센티미터"),
    "metres": Unit("m meter metre", "미터"),
    "kilometres": Unit("km kilometer kilometre", "킬로미터"),
    "miles": Unit("mile", "마일"),
    "inches": Unit("inch inches", "인치"),
    "kilograms": Unit("kg kilogram", "킬로그램"),
}
_UNIT_OF = {word: name for name, unit in UNITS.items() for word in unit.english.split()}
_KOREAN_UNIT_OF = {word: name for name, unit in UNITS.items() for word in unit.korean.split()}
_NEXT_WORD = re.compile(rf"{EDGE}?[ -]?{EDGE}?([A-Za-z]+|%)")
# 초과 is "over", and the 일 of "3일 때" is "is".
_KOREAN_UNIT = re.compile(
    rf"{EDGE}? ?(?!초과|일 (?:때|경우|수 ))"
    rf"({'|'.join(sorted(_KOREAN_UNIT_OF, key=len, reverse=True))})"
    "(?:간|동안|이?[후전내]|째|짜리|당|치)?"
)

# The 2 of `OAuth2` belongs to a name, which Korean need not repeat as often as English does.
DIGITS = re.compile(r"(?<![A-Za-z\d])(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*)")
_POWERS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_LETTER_POWERS = {"k": 3, "m": 6, "b": 9}
SCALE = re.compile(rf"[ -]?({'|'.join(_POWERS)}|[kmb](?!s))s?(?![A-Za-z])", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:[-–~]|to|or|and|에서) ?\$?(?=\d)")
_SCALE_OF_RANGE = re.compile(rf"{_RANGE.pattern}[\d.,]{{1,30}}+{SCALE.pattern}", re.IGNORECASE)
_MINUS = re.compile(
    rf"(?:(?:^|[\s(\[=:,~]){EDGE}?[-−]|(?:minus|negative|마이너스|음수|영하) )[$€]?$"
)
# The 백 of "5 백업" is no hundred.
_KOREAN_SCALE = r"(?:[십백천만억조]+| [십백천만억조]+(?![가-힣]))"
_KOREAN_AMOUNT = re.compile(
    rf"\d[\d,]{{0,30}}+(?:\.\d+)?{_KOREAN_SCALE}(?: ?\d[\d,]{{0,30}}+{_KOREAN_SCALE})*"
    r"(?:(?P<rest> ?\d{1,4})(?![\d.,]))?"
)
_VERSION = re.compile(r"(?<![A-Za-z])v(\d+(?:\.\d+)*)")
_COUNTED = re.compile(rf" ?(?:{COUNTERS}|행|원|달러|토큰)")
_IDIOM = re.compile(r"\b(?:24[/x]7(?:/365)?|\d(?:st|nd|rd)[ -]part|1(?::|-to-|-on-)1\b|2FA)|:00\b")

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth""".split()
NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_CARDINALS)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **{word: value for value, word in enumerate(_ORDINALS, 1)},
    **{word: 10**power for word, power in _POWERS.items()},
    "once": 1,
    "twice": 2,
}
_MONTH = re.compile(rf"\b(?:{'|'.join(MONTH_NUMBERS)}|Sept)\b")
_ONE_PERIOD = re.compile(r"\b[Aa]n? (minute|hour|day|week|month|year)\b")
_SAID_FREELY = frozenset(["zero", "one", "first", "second", "once", *_POWERS])
# Other words that Korean may rightly turn into a number.
_IMPLIED = {
    word: values
    for words, values in {
        "a an single per each every primary unary daily weekly monthly yearly annual last next": [
            1
        ],
        "both double doubled doubling pair binary secondary dual either between quadratic ii": [2],
        "couple": [2, 3],
        "triple ternary tertiary cubic iii": [3],
        "quad quadruple iv": [4],
        "octal": [8],
        "decimal decade": [10],
        "dozen noon": [12],
        "midnight": [0, 12],
        "hex hexadecimal": [16],
        "century percent": [100],
        "half": [2, 6, 30, 50],
        "quarter": [3, 4, 15, 25],
        "minute hour": [1, 60],
        "day": [1, 24],
        "week": [1, 7],
        "fortnight biweekly": [2, 14],
        "month": [1, 30],
        "year": [1, 12, 365],
    }.items()
    for word in words.split()
}


def english_quantities(view: str) -> list[Quantity]:
    figures = list(_figures(view))
    idioms = {offset for idiom in _IDIOM.finditer(view) for offset in range(*idiom.span())}
    for figure in figures:
        figure.is_certain = figure.start not in idioms
    periods = [
        Quantity(*found.span(), found[0], {"1"}, _UNIT_OF[found[1]], is_word=True, is_certain=False)
        for found in _ONE_PERIOD.finditer(view)
    ]
    return sorted([*figures, *periods, *_english_words(view)], key=lambda quantity: quantity.start)


def korean_quantities(view: str) -> list[Quantity]:
    quantities: list[Quantity] = []
    for figure in _figures(view):
        if quantities and figure.start < quantities[-1].end:
            continue  # the 2 of 1억 2천만
        if amount := _KOREAN_AMOUNT.match(view, figure.start):
            _read_korean_scale(figure, amount)
        elif (to := _RANGE.match(view, figure.end)) and (
            far := _KOREAN_AMOUNT.match(view, to.end())
        ):
            figure.values |= _scaled(figure.values, SCALES.get(far[0][-1], 0))  # 2~3만
        quantities.append(figure)
    quantities += [
        Quantity(start, end, view[start:end], {str(value)}, is_word=True, is_certain=is_certain)
        for start, end, value, is_certain in number_words(view)
    ]
    quantities += [  # "version 2" may be v2
        Quantity(*found.span(1), found[1], {found[1]}, is_certain=False)
        for found in _VERSION.finditer(view)
    ]
    for quantity in quantities:
        if (unit := _KOREAN_UNIT.match(view, quantity.end)) and ends_noun(view, unit.end()):
            quantity.unit = _KOREAN_UNIT_OF[unit[1]]
        elif quantity.text in ("하루", "이틀", "사흘", "나흘", "열흘", "일주일"):
            quantity.unit = "weeks" if quantity.text == "일주일" else "days"
    return sorted(quantities, key=lambda quantity: quantity.start)


def implied_values(english: str) -> set[str]:
    """List what Korean may write as a number: `March`, `a week`, `two`, the 1 of `Q1`."""
    values = set(map(_canonical, re.findall(r"\d+(?:\.\d+)*|\d+", english)))
    values.update(str(MONTH_NUMBERS[month[:3]]) for month in _MONTH.findall(english))
    if _IDIOM.search(english):
        values.add("365")
    for word in re.findall("[a-z]+", english.lower()):
        for form in (word, word.removesuffix("s")):
            values.update(map(str, _IMPLIED.get(form, ())))
            if form in NUMBER_WORDS:
                values.add(str(NUMBER_WORDS[form]))
    return values


def power_of(scale: str) -> int:
    return _POWERS.get(scale.lower()) or _LETTER_POWERS[scale.lower()]


def _figures(view: str) -> Iterator[Quantity]:
    for found in DIGITS.finditer(view):
        start, end = found.span()
        values = {_canonical(found[0])}
        before = view[max(start - 12, 0) : start]
        if scale := SCALE.match(view, end):
            may_be_unit = scale[0] in ("m", " m", "b", " b", " B")
            values = _scaled(values, power_of(scale[1])) | (values if may_be_unit else set())
            end = end if may_be_unit else scale.end()
        elif scale := _SCALE_OF_RANGE.match(view, end):  # 2 to 3 million
            values |= _scaled(values, power_of(scale[1]))
        values |= _other_readings(found[0], before, view[end : end + 9])
        unit = _UNIT_OF.get(before[-1:], "") if before[-1:] in "$€₩¥" else ""
        is_negative = bool(_MINUS.search(view, max(start - 12, 0), start))
        yield Quantity(
            start, end, view[start:end], values, unit or _unit_at(view, end), is_negative
        )


def _other_readings(digits: str, before: str, after: str) -> set[str]:
    """Clock times have two readings, and so do `5.00` and `.5`."""
    if digits.isdecimal() and len(digits) < 3:
        hour = int(digits)
        if re.match(r"(?::\d\d)? ?p\.?m\b", after, re.IGNORECASE):
            return {str(hour + 12)}
        if hour > 12 and re.match(r":\d\d", after):
            return {str(hour - 12)}
    if digits.endswith(".00"):
        return {_canonical(digits[:-3])}
    return {f"0.{digits}"} if before.endswith(" .") else set()


def _english_words(view: str) -> Iterator[Quantity]:
    """Read `three`, `twenty-five` and `two hundred thousand` as one number each."""
    runs: list[list[re.Match[str]]] = []
    for word in re.finditer("[A-Za-z]+", view):
        if word[0].lower() not in NUMBER_WORDS:
            continue
        if view[max(word.start() - 2, 0) : word.start()].rstrip(" -")[-1:].isdigit():
            continue  # the scale or the unit of a figure
        last = runs[-1][-1] if runs else None
        if last and view[last.end() : word.start()] in (" ", "-") and _continues(last[0], word[0]):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        start, end = run[0].start(), run[-1].end()
        text, value = view[start:end], _value_of([word[0].lower() for word in run])
        is_idiom = text.lower() in _SAID_FREELY or view[end + 1 : end + 5].lower() == "part"
        unit = _unit_at(view, end) if text.lower() not in _ORDINALS else ""
        yield Quantity(start, end, text, {str(value)}, unit, is_word=True, is_certain=not is_idiom)


def _continues(last: str, word: str) -> bool:
    last, word = last.lower(), word.lower()
    if word == "second" or last in _ORDINALS:
        return False
    return word in _POWERS or last in _POWERS or (last in _TENS and NUMBER_WORDS[word] < 10)


def _value_of(words: list[str]) -> int:
    total = group = 0
    for word in words[:12]:
        value = NUMBER_WORDS[word]
        if value >= 1000:
            total, group = total + (group or 1) * value, 0
        else:
            group = (group or 1) * value if value == 100 else group + value
    return total + group


def _unit_at(view: str, position: int) -> str:
    following = _NEXT_WORD.match(view, position)
    word = following[1].lower() if following else ""
    return _UNIT_OF.get(word) or (_UNIT_OF.get(word[:-1], "") if word.endswith("s") else "")


def _read_korean_scale(figure: Quantity, amount: re.Match[str]) -> None:
    """만 is also the particle "only", and 조 starts words, unless a counter follows."""
    is_simple = amount[0].removesuffix(amount["rest"] or "")[len(figure.text) :] in ("만", "조")
    if is_simple and amount["rest"] and len(amount["rest"].strip()) < 3:
        figure.end, whole = amount.start("rest"), amount[0].removesuffix(amount["rest"])
    else:
        figure.end, whole = amount.end(), amount[0]
    may_be_plain = is_simple and not _COUNTED.match(amount.string, figure.end)
    figure.text = whole
    figure.values = {_text_of(read_amount(whole)), *(figure.values if may_be_plain else ())}


def _scaled(values: set[str], power: int) -> set[str]:
    return {
        _text_of(Decimal(value) * 10**power) if value.count(".") < 2 else value for value in values
    }


def _text_of(value: Decimal) -> str:
    return f"{value.normalize():f}"


def _canonical(number: str) -> str:
    number = number.replace(",", "")
    return number if "." in number else number.lstrip("0") or "0"
