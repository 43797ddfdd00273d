"""The doubt that a negation is lost or added."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from mkdocs_ko_translate.checks.fault import Fault, doubt
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.checks.sentences import english_sentences
from mkdocs_ko_translate.segment import EDGE

_NEGATORS = frozenset("not t never no cannot without none nothing neither unless nobody".split())
_NEGATION = re.compile(
    r"\b(?:(?<!whether or )not(?! only| just)|never|no(?!\. ?\d| matter)|cannot|without"
    r"|nothing|neither|unless|nobody"
    r"|(?-i:none|None of))\b|n['’]t\b",
    re.IGNORECASE,
)
# Korean has positive words for these.
_IDIOM = re.compile(
    r"\b(?:(?<!whether )or not|not? (?:more|less|fewer|later|earlier|greater) than"
    r"|(?:don['’]t|do not) (?:forget|hesitate)|why not|if not,|nothing but|no doubt)",
    re.IGNORECASE,
)
KOREAN_NEGATION = re.compile(
    r"않|없|못(?<!잘못)|아[니닙닌님닐녜]|안(?<![가-힣]안)(?= ?[되돼됩됨된될하합함해했])"
    r"|지[는도]? ?(?:마(?:세요|십|시|라|\b)|말)|말고|불가|금지|모[르릅른를]|몰라"
)
# English has positive words for these: regardless, as well as, or, otherwise, might, raw.
_KOREAN_IDIOM = re.compile(
    "(?:상관|관계|끊임|틀림|빠짐|다름|끝|밖에) ?없|[뿐만]이? ?아니라|(?<![이가] )아니면|아닌지"
    "|그렇지 않[으다]|잊지 [마말]|지도 모[르릅른]|가공되지 않"
)
# English words that have a negation in them, each with the Korean that may spell it out.
_IMPLIED = [
    (re.compile(english, re.IGNORECASE), re.compile(korean))
    for english, korean in (
        (
            r"\b(?:un(?!der|i[ctqfovx]|til|less)\w{3,}|non(?!e\b)|(?!nevertheless|regardless)\w{3,}less\b|miss(?:ing)\b"
            r"|i(?:n(?:val|comp|corr|acti|suff|se[cn]|fin|cons[it]|acc|vis)|m(?:pos|mut)|rre))",
            "않은|없[는이]|아닌|불가|(?<=[되하]지 )않는",
        ),
        (r"\b(?:instead|rather than)\b", "아니라|아닌|않고|말고"),
        (r"\b(?:avoid|prevent)", "않도록|않게|못하[도게]"),
        (r"\b(?:fail|struggl)", "못"),
    )
]


def check_negation(pair: Pair) -> Iterator[Fault]:
    if pair.words.isdisjoint(_NEGATORS) and not KOREAN_NEGATION.search(pair.target):
        return
    if pair.segment.is_fragment or not pair.has_hangul:
        return
    english = pair.source.view.replace(EDGE, "")
    ours, theirs = english_sentences(english), re.split(r"(?<=[가-힣][.!?]) ", pair.target)
    # Where the sentences pair off, a negation gained in one cannot hide one lost in another.
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [(english, pair.target)]
    if change := next(filter(None, (_change(*sentences) for sentences in pairs)), None):
        yield doubt("a negation may be {found}", found=change)


def _change(english: str, korean: str) -> Literal["lost", "added"] | None:
    # "404 Not Found" may stay in English.
    ours = len(_NEGATION.findall(english)) - len(_NEGATION.findall(korean))
    theirs = len(KOREAN_NEGATION.findall(korean := _KOREAN_IDIOM.sub("", korean)))
    if theirs:
        theirs -= sum(
            min(len(words.findall(english)), count)
            for words, spelled_out in _IMPLIED
            if (count := len(spelled_out.findall(korean)))
        )
    if theirs > max(ours, 0):
        return "added"
    return "lost" if theirs < ours and theirs < ours - len(_IDIOM.findall(english)) else None
