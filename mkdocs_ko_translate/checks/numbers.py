"""The check that no number is lost, changed or invented, allowing what Korean rightly does."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from mkdocs_ko_translate.checks.fault import Fault, doubt, fail
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.checks.quantities import (
    DIGITS,
    NUMBER_WORDS,
    UNITS,
    Quantity,
    english_quantities,
    implied_values,
    korean_quantities,
    power_of,
)
from mkdocs_ko_translate.korean.dates import MONTH_NUMBERS, MONTHS
from mkdocs_ko_translate.korean.numerals import COUNTERS, write_amount

Matches = dict[Quantity, Quantity]
"""The Korean number for each English one that has one."""

_LIKENESSES: list[Callable[[Quantity], object]] = [
    lambda quantity: (quantity.unit, quantity.is_negative, quantity.is_word),
    lambda quantity: quantity.unit,
    lambda quantity: None,
]
_CLOCK_UNITS = ("milliseconds", "seconds", "minutes", "hours")
_MOST_FAULTS = 50  # keeps the work linear on a reply that has every number wrong
_COUNTING_WORDS = frozenset([*NUMBER_WORDS, "minute", "hour", "day", "week", "month", "year"])
_MAY_HAVE_NUMBER = re.compile(r"\d|[두세네] |[다여]섯|일곱|여덟|아홉")
_LARGE_AMOUNT = re.compile(
    r"(?<![\w.,])([1-9][\d,]{0,8}(?:\.\d{1,6})?)[ -]((?:m|b|tr)illion)\b", re.IGNORECASE
)
# A range or a list names its unit once: 5~10초.
_IN_SERIES = re.compile(r" ?(?:[~–,/-]|에서|또는|[와과]) ?\$?\d")
_NO_SUCH_MONTH = re.compile(r"(?:\d{3}|[2-9]\d|1[3-9])월")
_MONTH_AND_DAY = re.compile(
    rf"\b({'|'.join(MONTH_NUMBERS)})\.? \d|\d(?:st|nd|rd|th)? ({'|'.join(MONTHS)})\b"
)
_NUMBERED_NAME = re.compile(r"(?<![A-Za-z])(([A-Za-z]++)\d+(?:\.\d+)*)")
# Korean says the two sides of these in the opposite order: "2 of 8" is 8개 중 2개.
_REVERSING = re.compile(
    r"(?: \w+){0,3} (?:of|per|in|for|with|on|at|after|before|every|than|over|across|within)"
    r"(?! least| most)(?: \w+){0,2} \$?"
)
# Labels that stand next to their number in both languages.
_LABELS = {
    "figure fig": "그림",
    "table": "표",
    "section chapter": "절|장|섹션",
    "step phase stage": "단계",
    "layer": "레이어|층",
    "port": "포트",
    "version": "버전",
    "theorem": "정리",
}
_LABEL_OF = {word: korean for words, korean in _LABELS.items() for word in words.split()}


def korean_amounts(english: str) -> dict[str, str]:
    """Korean counts in ten thousands, so models often get `16 million` wrong by themselves.

    >>> korean_amounts("It has 16 million rows, 1.5 billion words and 7B weights.")
    {'16 million': '1600만', '1.5 billion': '15억'}
    """
    return {
        found[0]: write_amount(int(Decimal(found[1].replace(",", "")) * 10 ** power_of(found[2])))
        for found in _LARGE_AMOUNT.finditer(english)
    }


def check_numbers(pair: Pair) -> Iterator[Fault]:
    english = pair.source.view
    has_words = not pair.words.isdisjoint(_COUNTING_WORDS)
    if not (has_words or _MAY_HAVE_NUMBER.search(pair.target) or DIGITS.search(english)):
        return
    ours, theirs = english_quantities(english), korean_quantities(pair.korean_view)
    matches = _match(ours, theirs)
    taken = set(matches.values())
    spare = [quantity for quantity in theirs if quantity not in taken and quantity.is_certain]
    added = _unexplained(pair, ours, spare)
    lost = [quantity for quantity in ours if quantity not in matches and quantity.is_certain]
    for quantity in lost[:_MOST_FAULTS]:
        yield _loss(pair, quantity, theirs, added if quantity.is_word else spare)
    for quantity in added if not lost else ():
        # Korean adds a 1 or a 2 to words such as "primary", and counts what English only lists.
        is_certain = not (quantity.is_word or quantity.values & {"1", "2"} or pair.by_person)
        if is_certain:
            yield fail("the number {found} is not in the English", found=quantity.text)
        else:
            yield doubt("the number {found} may not be in the English", found=quantity.text)
    yield from _changed_names(pair)
    for quantity in theirs:
        if quantity.is_negative and not re.search(
            r"(?<![A-Za-z\d])[-−–] ?\$?\d|minus|negative|below zero", english
        ):
            yield doubt("{found} may have gained a minus sign", found=quantity.text)
    for ours_one, theirs_one in matches.items():
        yield from _changes(pair, ours_one, theirs_one)
    is_swapped = len(matches) > 1 and not lost and _may_be_swapped(pair, matches)
    if is_swapped or _NO_SUCH_MONTH.search(pair.target) or _has_other_month(pair):
        yield doubt("two numbers may have changed places")


def _has_other_month(pair: Pair) -> bool:
    theirs = {int(month) for month in re.findall(r"(?<!\d)(\d\d?)월", pair.target)}
    named = _MONTH_AND_DAY.findall(pair.source.view) if theirs else []
    return any(MONTH_NUMBERS[before or after] not in theirs for before, after in named)


def _match(ours: Sequence[Quantity], theirs: Sequence[Quantity]) -> Matches:
    """Pair numbers off, the most alike first, and at last durations in other units."""
    matches: Matches = {}
    for is_certain in (True, False):
        for likeness in _LIKENESSES:
            free: dict[object, list[Quantity]] = {}
            taken = set(matches.values())
            for other in reversed(theirs):
                for value in other.values:
                    free.setdefault((value, likeness(other)), []).append(other)
            for one in (q for q in ours if q.is_certain == is_certain and q not in matches):
                stacks = (free.get((value, likeness(one)), []) for value in sorted(one.values))
                popped = (stack.pop() for stack in stacks for _ in range(len(stack)))
                if match := next((other for other in popped if other not in taken), None):
                    matches[one] = match
                    taken.add(match)
            if len(matches) == len(ours):
                return matches
    durations = [other for other in theirs if other not in taken and _seconds(other)]
    for one in [q for q in ours if q not in matches and _seconds(q)][:_MOST_FAULTS]:
        if match := next((other for other in durations if _last_as_long(one, other)), None):
            matches[one] = match
            durations.remove(match)
    return matches


def _seconds(quantity: Quantity) -> float:
    value = min(quantity.values)
    return (
        UNITS[quantity.unit].seconds * float(value) if quantity.unit and value.count(".") < 2 else 0
    )


def _last_as_long(one: Quantity, other: Quantity) -> bool:
    """30 days may be 한 달, though a month is a little longer."""
    slack = 0.02 if {one.unit, other.unit} & {"months", "years"} else 1e-9
    return (
        one.unit != other.unit and abs(_seconds(one) - _seconds(other)) <= slack * _seconds(one) > 0
    )


def _unexplained(pair: Pair, ours: Sequence[Quantity], spare: Sequence[Quantity]) -> list[Quantity]:
    if not spare:
        return []
    code = (slot.text for slot in pair.segment.slots)
    required = (form for mention in pair.source.mentions for form in mention.term.renderings)
    known = implied_values(" ".join([pair.source.view, *code, *required]))
    known.update(value for quantity in ours for value in quantity.values)
    if "than" in pair.words or not any(quantity.is_word for quantity in ours):
        spare = [
            q for q in spare if not (q.is_word and "2" in q.values)
        ]  # "these", "more than one"
    return [quantity for quantity in spare if known.isdisjoint(quantity.values)]


def _loss(
    pair: Pair, lost: Quantity, theirs: Sequence[Quantity], others: Sequence[Quantity]
) -> Fault:
    """`others` are the Korean numbers that may have taken its place."""
    others = [quantity for quantity in others if lost.is_word or not quantity.is_word]
    if _seconds(lost) and abs(sum(map(_seconds, others)) - _seconds(lost)) < 1e-9:  # 1시간 30분
        return doubt("{subject} {expected} may be converted wrongly", lost.text, expected=lost.unit)
    if others and not (pair.by_person and lost.is_word):
        return fail("the number {subject} is missing", lost.text, found=others[0].text)
    is_repeat = any(quantity.values & lost.values for quantity in theirs)
    counts_noun = re.match(r"\S*[ -][a-z]|/", pair.source.view[lost.end : lost.end + 8])
    is_implied = ("1" in lost.values and counts_noun and not lost.is_negative) or (
        "0" in lost.values and re.search("[없않]", pair.target)
    )
    if lost.is_word or is_repeat or is_implied or "절반" in pair.target:
        return doubt("the number {subject} may be lost or changed", lost.text)
    return fail("the number {subject} is missing", lost.text)


def _changed_names(pair: Pair) -> Iterator[Fault]:
    """Find a v3 or an OAuth3 that the English lacks."""
    names = dict(_NUMBERED_NAME.findall(pair.target))
    if not names:
        return
    english = " ".join([pair.source.view, *(slot.text for slot in pair.segment.slots)]).lower()
    joined = re.sub("[ -]|(?<=v)ersion", "", english)
    for name, stem in names.items():
        if name.lower() in joined:
            continue
        if re.search(rf"\b{stem.lower()}\d", english):
            yield fail("the number in {found} is not that of the English", found=name)
        else:
            yield doubt("{found} may not be in the English", found=name)


def _changes(pair: Pair, ours: Quantity, theirs: Quantity) -> Iterator[Fault]:
    if ours.is_negative and not theirs.is_negative:
        yield fail("-{subject} has lost its minus sign", ours.text)
    if not ours.is_word and ours.is_certain and _may_be_no_number(pair, theirs):
        yield doubt("the number {subject} may be lost or changed", ours.text)
    if not ours.unit and theirs.unit in _CLOCK_UNITS:  # "in seconds. The default is 10."
        named = [unit for unit in _CLOCK_UNITS if pair.words & {unit, unit[:-1]}]
        if named and theirs.unit not in named:
            yield doubt("the unit of {subject!r} may be changed", ours.text)
    if not ours.unit or ours.unit == theirs.unit or _last_as_long(ours, theirs):
        return
    if theirs.unit and theirs.is_certain and ours.is_certain:
        template = "{subject} is in {expected}, not in {found}"
        yield fail(template, ours.text, expected=ours.unit, found=theirs.unit)
    elif theirs.unit:
        yield doubt("the unit of {subject!r} may be changed", ours.text)
    elif ours.is_certain and not _IN_SERIES.match(pair.korean_view, theirs.end):
        yield doubt("the unit of {subject} ({expected}) may be lost", ours.text, expected=ours.unit)


def _may_be_no_number(pair: Pair, word: Quantity) -> bool:
    """한 is also a verb and 모두 is "all", unless they count something."""
    if not word.is_word or word.is_certain or word.unit or word.text in ("하나", "둘"):
        return False
    return not re.match(f" ?(?:{COUNTERS})", pair.korean_view[word.end : word.end + 4])


def _may_be_swapped(pair: Pair, matches: Matches) -> bool:
    """A number that a unit, a name or a label holds in place cannot move unseen. Others can."""
    view, prose = pair.source.view, pair.source.prose
    units = Counter(quantity.unit for quantity in matches)
    loose = []
    for ours, theirs in sorted(matches.items(), key=lambda match: match[0].start):
        is_in_name = prose[ours.start] == "\0" and not _stands_alone(view, ours)
        is_in_date = not ours.unit and pair.korean_view.startswith(("년", "월", "일"), theirs.end)
        if is_in_name or is_in_date or (theirs.is_word and not ours.is_certain):
            continue
        labelled = _labelled_as(pair, ours)
        if labelled and labelled.isdisjoint(range(theirs.start, theirs.end)):
            return True
        if not labelled and not (ours.unit and units[ours.unit] == 1):
            loose.append(ours)
    return any(
        matches[one].start > matches[two].start or _REVERSING.fullmatch(view, one.end, two.start)
        for one, two in pairwise(loose)
        if one.values.isdisjoint(two.values)
    )


def _labelled_as(pair: Pair, ours: Quantity) -> set[int]:
    """Find where the Korean has a digit beside this number's name or label: Python 3, 그림 4."""
    view = pair.source.view
    found = re.search(r"([A-Za-z]+)\.? $", view[max(ours.start - 30, 0) : ours.start])
    if not found or len(re.findall(rf"{found[1]}\.? \d", view)) > 1:
        return set()
    label = _LABEL_OF.get(found[1].lower())
    pattern = rf"(?:{label}) ?(\d)|(\d) ?(?:{label})" if label else rf"\b{found[1]} (\d)"
    return {place.start(place.lastindex or 0) for place in re.finditer(pattern, pair.korean_view)}


def _stands_alone(view: str, quantity: Quantity) -> bool:
    """Tell `40%` and `3.11.7` from the figures of `GPT-4` and of a citation."""
    is_measure = bool(quantity.unit) or quantity.text.count(".") > 1 or not quantity.text.isdigit()
    return is_measure and view[quantity.start - 1 : quantity.start] in ("", " ", "(")
