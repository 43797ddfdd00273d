"""Doubts about small words that turn a sentence around: not, at least, from and to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mkdocs_ko_translate.checks.fault import Fault, doubt
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.segment import EDGE, TAG, nesting

_NEGATORS = frozenset(
    "not t never no cannot without none nothing neither nor unless nobody".split()
)
_NEGATION = re.compile(
    r"\b(?:not|never|no(?!\. ?\d)|cannot|without|nothing|neither|unless|nobody|(?-i:none|None of))\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
# Korean has positive words for these.
_NEGATIVE_IDIOM = re.compile(
    r"\b(?:not (?:only|just)|or not|no matter|not? (?:more|less|fewer|later|earlier|greater) than"
    r"|(?:don['’]t|do not) (?:forget|hesitate)|why not|if not\b|nothing but|no doubt)",
    re.IGNORECASE,
)
_KOREAN_NEGATION = re.compile(
    r"않|없|(?<!잘)못|아[니닙닌님닐녜]|(?<![가-힣])안(?= ?[되돼됩됨된될하합함해했])"
    r"|지[는도]? ?(?:마(?:세요|십|시|라|\b)|말)|말고|불가|금지|모[르릅른를]|몰라"
)
# 상관없이 is "regardless", 뿐만 아니라 "as well as", and 아니면 "or".
_KOREAN_IDIOM = re.compile(
    r"(?:상관|관계|끊임|틀림|빠짐|문제|다름) ?없|밖에 ?없|뿐만? ?아니라|(?<![이가] )아니면|아닌지|그렇지 않[으다]"
    r"|잊지 [마말]"
)
# What Korean often says with a negation, and the other way round.
_IMPLIES_NEGATION = re.compile(
    r"\b(?:un(?!der|i[ctqfovx]|til|less)\w{3,}|non\w*|\w{3,}less\w*|dis(?:ab|all|cour|reg|conn)\w+"
    r"|i(?:n(?:val|comp|corr|acti|suff|sec|dep|defi|fin|cons|acc|vis|eff|adv|appr)|m(?:pos|mut)|rre)\w+"
    r"|instead|rather|avoid\w*|prevent\w*|fail\w*|miss(?:es|ed|ing)?|lack\w*|absen\w+|ignor\w+|omit\w*"
    r"|skip\w*|optional\w*|except|exclu\w+|free|empty|only|hardly|rarely|seldom|little|few|stop\w*"
    r"|deprecated|forbid\w*|prohibit\w*|refus\w+|off|out|outside|otherwise|false|beyond|yet|still"
    r"|keeps?|remains?|stays?|leaves?|left|safe\w*|regardless|whether|against|than|nor|none)\b",
    re.IGNORECASE,
)
_IMPLIES_KOREAN_NEGATION = re.compile(
    "(?<![가-힣])(?:불[필명완충일안]|미[지설정사완포적]|무[시관제효료]|비[활공권])|대신|제외|외[에의]|어렵|만 "
)


def check_negation(pair: Pair) -> Iterator[Fault]:
    has_negator = not pair.words.isdisjoint(_NEGATORS)
    theirs = len(_KOREAN_NEGATION.findall(pair.target))
    if pair.segment.is_fragment or not (has_negator or theirs) or not pair.has_hangul:
        return
    english = pair.source.view.replace(EDGE, "")
    ours = len(_NEGATION.findall(english))
    idioms = len(_NEGATIVE_IDIOM.findall(english))
    korean_idioms = len(_KOREAN_IDIOM.findall(pair.target))
    if ours - idioms > theirs - korean_idioms and not (ours <= theirs and idioms):
        if ours - idioms > theirs or _IMPLIES_NEGATION.search(english):
            yield doubt("a negation may be lost")
    elif theirs - korean_idioms > ours + _excused(english, pair.target):
        yield doubt("a negation may be added")


def _excused(english: str, korean: str) -> int:
    """Count the Korean negations that words such as `unused` or `instead` may account for.

    Those words seldom account for a negated main verb, so that is always put in doubt.
    """
    inner = [
        found
        for found in _KOREAN_NEGATION.finditer(korean)
        if not re.match(
            r"[가-힣]* ?[가-힣]*(?:[다요]|시오)(?:[.!:]|$)", korean[found.start() :][:14]
        )
    ]
    return min(len(inner), len(_IMPLIES_NEGATION.findall(english)))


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
    Bound("(?:less|fewer|smaller|lower|shorter|earlier) than", "", "upper", "이하"),
    Bound("(?:greater|larger|higher) than", "", "lower", "이상"),
    Bound("(?:more|longer|later|newer) than|exceed(?:s|ing)?", "", "lower"),
    Bound("under|below|within|before|until|prior to", "", "upper", may_be_implied=True),
    Bound("over|above|after|since", "", "lower", may_be_implied=True),
]
_BOUND_WORDS = frozenset(
    """
    than most least up maximum minimum exceed exceeds exceeding less fewer earlier lower older below
    under smaller more later higher newer above greater over larger longer within before until prior
    after since
    """.split()
)
_FIGURE = r"\d(?:[\d.,]*\d)?|<x\d+/>"
_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten"
_SIDES: dict[Side, str] = {
    "upper": "미만|이하|이내|까지|[안내]에|이전|(?<![가-힣])전|최대|많아야|아래|보다 (?:더 )?[작적낮짧]",
    "lower": r"이상|초과|넘|이후|후|뒤|부터|최소|적어도|\+|보다 (?:더 )?[크커큰클큽많높길긴]",
}
_KOREAN_BOUND = re.compile(r"\d\S{0,4} ?(이상|이하|미만|초과)")


def check_bounds(pair: Pair) -> Iterator[Fault]:
    if pair.words.isdisjoint(_BOUND_WORDS):
        found = _KOREAN_BOUND.search(pair.target)
        if found and not re.search(
            r"[+<>≤≥]|\b(?:m[ai][xn]|limit|start|from)", pair.source.view, re.I
        ):
            yield doubt("the bound {found} may not be in the English", found=found[1])
        if "+" not in pair.source.view:
            return
    english, korean = (_without_pairs(text) for text in (pair.segment.text, pair.korean))
    if not re.search(rf"\d|\b(?:{_WORDS})\b", english, re.IGNORECASE) or not pair.has_hangul:
        return
    for phrase, number, bound in _bounds_in(english):
        if not any(_keeps(bound, window) for window in _around(number, korean)):
            yield doubt("the bound in {subject!r} may be lost or changed", phrase)


def _without_pairs(text: str) -> str:
    return TAG.sub(lambda tag: "" if nesting(tag[0]) else tag[0], text)


def _bounds_in(english: str) -> Iterator[tuple[str, str, Bound]]:
    """Give each bounded number once, under the first bound that fits."""
    lower, seen = english.lower(), set()
    for bound in _BOUNDS:
        # Prepositions have other uses before code, and a name may stand before a version.
        number = r"\d(?:[\d.,]*\d)?" if bound.may_be_implied else rf"{_FIGURE}|(?:{_WORDS})\b"
        name = "" if bound.may_be_implied else r"(?:\w+ (?=v?\d+\.))?"
        patterns = [rf"\b(?:{bound.before}) {name}[$v]?({number})"]
        if bound.after:
            patterns.append(rf"({number})%?(?: [a-z]+)?,? (?:{bound.after})\b(?! than)")
        if bound.after and bound.side == "lower":
            patterns.append(r"(\d(?:[\d.,]*\d)?)\+(?![\w+])")
        for found in (found for pattern in patterns for found in re.finditer(pattern, lower)):
            if found.start(1) not in seen:
                seen.add(found.start(1))
                yield re.sub(r"<x\d+/>", "…", found[0]), found[1], bound


def _around(number: str, korean: str) -> list[str]:
    """Give the words around each place where the Korean has the number, or else all of it."""
    word = r"(?:(?!<x|[.,] )[^\d])"
    place = rf"(?:(?:최[대소]|적어도|많아야){word}{{0,16}})?(?<![\d.]){re.escape(number)}(?!\.?\d)"
    return re.findall(rf"{place}{word}{{0,24}}", korean) or [korean]


def _keeps(bound: Bound, korean: str) -> bool:
    marks = {side: re.search(pattern, korean) for side, pattern in _SIDES.items()}
    own, other = marks[bound.side], marks["lower" if bound.side == "upper" else "upper"]
    if other and (not own or other.start() < own.start()):
        is_turned_back = _KOREAN_NEGATION.search(korean, other.end(), other.end() + 9)  # 넘지 않는
        return bool(bound.after and is_turned_back)
    return own[0] != bound.wrong if own else bound.may_be_implied


# "Copy A to B" marks A as the object. Only the exact reverse is doubted.
_MOVE = re.compile(r"(<x\d+/>) (?:to|into|with) (<x\d+/>)")


def check_direction(pair: Pair) -> Iterator[Fault]:
    if len(pair.segment.slots) < 2:
        return
    for origin, goal in _MOVE.findall(pair.segment.text):
        if re.search(f"{goal}(?:[을를]|에서|부터) ", pair.korean) and re.search(
            f"{origin}(?:에|으?로|까지) ", pair.korean
        ):
            names = " and ".join(f"`{pair.segment.text_of(tag)[:40]}`" for tag in (origin, goal))
            yield doubt("{found} may have changed places", found=names)
