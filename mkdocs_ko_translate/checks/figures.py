"""The flag that the Korean has other figures than the English. It knows nothing of units."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from mkdocs_ko_translate.checks.fault import Fault, flag
from mkdocs_ko_translate.checks.source import Pair, without_spaces
from mkdocs_ko_translate.korean.stock import MONTH_NUMBERS

_MOST_FLAGS = 20

# The 2 of `OAuth2` belongs to a name. A minus sign counts, but a hyphen does not.
_FIGURE = re.compile(
    r"(?:(?<![^\s(=])[-−]|(?<![A-Za-z\d]))(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)*"
)
_LARGE_AMOUNT = re.compile(
    r"(?<![\w.,])([1-9][\d,]{0,8}(?:\.\d{1,6})?)[ -]((?:m|b|tr)illion)\b", re.IGNORECASE
)
_POWERS = {"million": 6, "billion": 9, "trillion": 12}
_KOREAN_POWERS = {"조": 12, "억": 8, "만": 4}

# Korean may write any of these words as a figure.
_CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_CARDINALS)},
    **{word: number for number, word in enumerate(_ORDINALS, 1)},
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
}


def check_figures(pair: Pair) -> Iterator[Fault]:
    english, korean = pair.source.view, pair.korean_view
    converted = {}
    for amount, in_korean in korean_amounts(english).items():
        if without_spaces(in_korean) in without_spaces(korean).replace(",", ""):
            converted[amount] = in_korean
        elif amount not in korean:
            yield flag("{subject} should be {expected}", amount, expected=in_korean)
            return
    if converted:
        english = _LARGE_AMOUNT.sub(lambda found: converted.get(found[0], found[0]), english)
    ours, theirs = _figures(english), _figures(korean)
    lost = [ours[value] for value in ours if value not in theirs]
    for figure in lost[:_MOST_FLAGS]:
        yield flag("the figure {subject} is missing", figure)

    added = [value for value in theirs if value not in ours]
    if added and not lost:
        known = _mentioned_numbers(pair)
        for value in [value for value in added if value not in known][:_MOST_FLAGS]:
            yield flag("the figure {found} is not in the English", found=theirs[value])


def korean_amounts(english: str) -> dict[str, str]:
    """Korean counts in ten thousands, so models often get `16 million` wrong by themselves.

    >>> korean_amounts("It has 16 million rows, 1.25 billion words and 7B weights.")
    {'16 million': '1600만', '1.25 billion': '12억 5000만'}
    """
    amounts = {}
    for found in _LARGE_AMOUNT.finditer(english):
        rest = int(Decimal(found[1].replace(",", "")) * 10 ** _POWERS[found[2].lower()])
        parts = []
        for unit, power in _KOREAN_POWERS.items():
            count, rest = divmod(rest, 10**power)
            if count:
                parts.append(f"{count}{unit}")
        if rest:
            parts.append(str(rest))
        amounts[found[0]] = " ".join(parts)
    return amounts


def _figures(text: str) -> dict[str, str]:
    """Give each figure as it is written, by its value. Values are text, since 3.10 is not 3.1."""
    figures = {}
    for written in _FIGURE.findall(text):
        value = written.replace(",", "").replace("−", "-")
        figures[re.sub(r"^0+(?=\d)", "", value)] = written
    return figures


def _mentioned_numbers(pair: Pair) -> set[str]:
    """List the numbers that the English has in words, in names and code, or through its terms."""
    texts = [pair.source.view, *(slot.text for slot in pair.segment.slots)]
    texts += [form for mention in pair.source.mentions for form in mention.term.renderings]
    words = re.findall(r"[A-Za-z]+|\d+(?:\.\d+)*", " ".join(texts))
    return {str(MONTH_NUMBERS.get(word) or _NUMBER_WORDS.get(word.lower(), word)) for word in words}
