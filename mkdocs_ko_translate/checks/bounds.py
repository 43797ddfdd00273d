"""The doubt that a limit, such as `at least 2`, is lost or turned around."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from mkdocs_ko_translate.checks.fault import Fault, doubt
from mkdocs_ko_translate.checks.negation import KOREAN_NEGATION
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.segment import TAG, nesting

Side = Literal["upper", "lower"]


class Bound(NamedTuple):
    """A way in which English limits a number."""

    before: str
    after: str
    side: Side
    wrong: str = ""
    """Korean for the same side that would take the number itself in, or leave it out."""
    may_be_implied: bool = False


_BOUNDS = [
    Bound(
        "not? (?:more|greater|later|longer) than|not exceed|at most|up to|(?:a )?maximum of"
        "|less than or equal to",
        "(?:or|and) (?:less|fewer|earlier|lower|older|below|under|smaller)|at most",
        "upper",
        "미만",
    ),
    Bound(
        "not? (?:less|fewer|earlier) than|at least|(?:a )?minimum of|greater than or equal to",
        "(?:or|and) (?:more|later|higher|newer|above|greater|up|over|larger|longer)|at least",
        "lower",
        "초과",
    ),
    Bound("(?:less|fewer|smaller|lower|shorter|earlier|older) than", "", "upper", "이하"),
    Bound("(?:greater|larger|higher) than", "", "lower", "이상"),
    Bound("(?:more|longer|later|newer) than|exceed(?:s|ing)?", "", "lower"),
    Bound("under|below|within|before|until|prior to|previous to", "", "upper", may_be_implied=True),
    Bound("over|above|after|since", "", "lower", may_be_implied=True),
]
_UPPER_WORDS = frozenset(
    """
    most up max maximum limit limited exceed less fewer earlier lower older below under smaller
    shorter within before until prior previous
    """.split()
)
_LOWER_WORDS = frozenset(
    """
    least min minimum exceed exceeds exceeding more later higher newer above greater over
    larger longer after since from starting up
    """.split()
)
_BOUND_WORDS = _UPPER_WORDS | _LOWER_WORDS | {"than"}
_FIGURE = r"\d(?:[\d.,-]*\d)?"
_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten"
_SIDES: dict[Side, str] = {
    "upper": "미만|이하|이내|까지|[안내]에|이전|(?<![가-힣])전|최대|많아야|아래"
    "|보다 (?:\\S+ ){0,2}[작적낮짧]",
    "lower": r"이상|초과|넘|이후|후|뒤|부터|최소|적어도|\+|보다 (?:\S+ ){0,2}[크커큰클큽많높길긴]",
}
_IN_KOREAN = dict(
    zip(
        _WORDS.split("|"),
        "하나|한 둘|두 셋|세 넷|네 다섯 여섯 일곱 여덟 아홉 열".split(),
        strict=True,
    )
)
_KOREAN_BOUND = re.compile(
    r"(?:\d\S{0,4}|하나|둘|[한두세] [개번]) ?(이하|미만)|\d\S{0,4} ?(이상|초과)"
)
_BOUND_MARK = re.compile("이하|미만|이상|초과")
_ANY_NUMBER = re.compile(rf"\d|\b(?:{_WORDS})\b", re.IGNORECASE)


def check_bounds(pair: Pair) -> Iterator[Fault]:
    view = pair.source.view
    if _BOUND_MARK.search(pair.target):
        yield from _added(pair)
    if "+" not in view and pair.words.isdisjoint(_BOUND_WORDS):
        return
    has_number = _ANY_NUMBER.search(view) or not pair.words.isdisjoint(("than", "least", "most"))
    if not (pair.has_hangul and has_number):
        return
    english, korean = _without_pairs(pair.segment.text).lower(), _without_pairs(pair.korean)
    for phrase, number, bound in dict.fromkeys(_bounds_in(english)):
        if number == "one" and bound.side == "lower" and re.search("여러|복수|둘 이상", korean):
            continue
        if not any(_keeps(bound, window) for window in _around(number, korean)):
            yield doubt("the bound in {subject!r} may be lost or changed", phrase)


def _added(pair: Pair) -> Iterator[Fault]:
    for upper, lower in _KOREAN_BOUND.findall(pair.target):
        words, signs = (_UPPER_WORDS, "[<≤]") if upper else (_LOWER_WORDS, "[+>≥]")
        is_negated = not pair.words.isdisjoint(("no", "not")) and "than" in pair.words
        if (
            pair.words.isdisjoint(words)
            and not is_negated
            and not re.search(signs, pair.source.view)
        ):
            yield doubt("the bound {found} may not be in the English", found=upper or lower)
            return


def _without_pairs(text: str) -> str:
    return TAG.sub(lambda tag: "" if nesting(tag[0]) else tag[0], text)


def _bounds_in(english: str) -> Iterator[tuple[str, str, Bound]]:
    """Give each bounded number in lower-case text once, with the first bound that fits."""
    seen = set()
    for bound in _BOUNDS:
        for found in _patterns(bound).finditer(english):
            group = found.lastindex or 0
            if found.start(group) not in seen:
                seen.add(found.start(group))
                yield TAG.sub("…", found[0]), found[group], bound


@cache
def _patterns(bound: Bound) -> re.Pattern[str]:
    lead = rf"\b(?:{bound.before}) (?:\w+ (?=v?\d+\.\d))?[$v]?"  # before Python 3.9
    if bound.may_be_implied:  # before code or a word, a preposition has other uses
        return re.compile(f"{lead}({_FIGURE})")
    number = rf"({_FIGURE}|<x\d+/>|\b(?:{_WORDS})\b)"
    patterns = [lead + number]
    if bound.after:
        patterns.append(rf"{number}%?(?: [a-z]+)?,? (?:{bound.after})\b(?! than| \d)")
    if bound.after and bound.side == "lower":
        patterns.append(rf"({_FIGURE})\+(?![\w+])")
    return re.compile("|".join(patterns))


def _around(number: str, korean: str) -> list[str]:
    """Give the words around each place where the Korean has the number, or else all of it."""
    word = r"(?:(?!<x|[.,] )(?:\([^()]*\)|[^\d]))"
    forms = re.escape(number)
    if number in _IN_KOREAN:
        forms = rf"(?<![가-힣])(?:{_IN_KOREAN[number]})|{list(_IN_KOREAN).index(number) + 1}"
    place = rf"(?:(?:최[대소]|적어도|많아야){word}{{0,16}})?(?<![\d.])(?:{forms})(?!\.?\d)"
    return re.findall(rf"{place}{word}{{0,32}}", korean) or [korean]


def _keeps(bound: Bound, korean: str) -> bool:
    marks = {side: re.search(pattern, korean) for side, pattern in _SIDES.items()}
    own, other = marks[bound.side], marks["lower" if bound.side == "upper" else "upper"]
    if other and (not own or other.start() < own.start()):
        is_turned_back = KOREAN_NEGATION.search(korean, other.end(), other.end() + 9)  # 넘지 않는
        return bool(bound.after and is_turned_back)
    return own[0] != bound.wrong if own else bound.may_be_implied
