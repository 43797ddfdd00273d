"""The doubt that a negation is lost or added."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from mkdocs_ko_translate.checks.fault import Fault, doubt
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.checks.sentences import english_sentences
from mkdocs_ko_translate.segment import EDGE

_NEGATORS = frozenset(
    "not t never no cannot without none nothing neither unless nobody nowhere".split()
)
_NEGATION = re.compile(
    r"\b(?:(?<!whether or )not(?! only| just)|never|no(?!\. ?\d| matter)|cannot|without"
    r"|nothing|neither|unless|nobody|nowhere"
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
# Words that a prefix turns round in both languages: the English, and the Korean, without it.
_PREFIXED = {
    "supported": "지원(?=[되됩된])",
    "valid": "유효",
    "possible": "가능(?!성)",
    "safe": "안전",
    "secure": "안전",
    "necessary": "필요",
    "compatible": "호환",
    "stable": "안정",
    "complete": "완전(?=[하합한])",
    "correct": "올바[르른릅]",
    "sufficient": "충분",
    "limited": "제한(?=[되됩된])",
    "changed": "변경(?=[되됩된])",
    "authorized": "(?:승인|인가|허가)(?=된)",
    "available": "사용(?: ?가능|할 수 있)",
}
_TURNED = re.compile(rf"\b(?:un|in|im)({'|'.join(_PREFIXED)})\b", re.IGNORECASE)
_TURNED_WORDS = frozenset(prefix + word for prefix in ("un", "in", "im") for word in _PREFIXED)
_KOREAN_TURNED = re.compile("(?<![가-힣])(?:미지원|미포함|미사용|비권장|비추천|불필요)")
_NEGATIVE_WORD = re.compile(
    r"\b(?:un|non|in|im|dis|de|re[dm]|ex[ct]|omit|lack|avoid|optional|only)|less\b", re.IGNORECASE
)
_AVOID = re.compile(r"(?:^|[.:] )Avoid \w+ing\b")
# English words that have a negation in them, each with the Korean that may spell it out.
_IMPLIED = [
    (re.compile(english, re.IGNORECASE), re.compile(korean))
    for english, korean in (
        (
            r"\b(?:un(?!der|i[ctqfovx]|til|less)\w{3,}|non(?!e\b)|(?!nevertheless|regardless)\w{3,}less\b|miss(?:ing)\b"
            r"|i(?:n(?:val|comp|corr|acti|suff|se[cn]|fin|cons[it]|acc|vis)|m(?:pos|mut)|rre))",
            "않은|없[는이]|아닌|불가|(?<=[되하]지 )않는",
        ),
        (_TURNED.pattern, "[않없][습으아어고다]"),
        (r"\b(?:instead|rather than)\b", "아니라|아닌|않고|말고"),
        (r"\b(?:avoid|prevent)", "않도록|않게|못하[도게]"),
        (r"\b(?:fail|struggl)", "못"),
        (r"\b(?:absent|lack(?:s|ed|ing)?|rarely|seldom|hardly)\b", "없|못|않"),
        (r"\b(?:held|holds?|left|leaves?) (?:back|out|alone)\b", "않|마세요"),
    )
]


def check_negation(pair: Pair) -> Iterator[Fault]:
    if not pair.segment.is_fragment and (change := _prefix_change(pair)):
        yield doubt("a negation may be {found}", found=change)
        return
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


def _prefix_change(pair: Pair) -> Literal["lost", "added"] | None:
    """Find a negation inside a word that the other language has nowhere."""
    english, korean = pair.source.view, pair.target
    if _KOREAN_TURNED.search(korean):
        return None if _NEGATION.search(english) or _NEGATIVE_WORD.search(english) else "added"
    if pair.words.isdisjoint(_TURNED_WORDS) and "Avoid" not in english:
        return None
    stems = [_PREFIXED[word.lower()] for word in _TURNED.findall(english)]
    is_plain = any(re.search(f"(?<![가-힣]){stem}", korean) for stem in stems) or (
        _AVOID.search(english)
        and pair.has_hangul
        and not re.search("피[하합해]|삼가|자제|지양", korean)
    )
    is_lost = is_plain and not (KOREAN_NEGATION.search(korean) or _NEGATION.search(english))
    return "lost" if is_lost else None


def _change(english: str, korean: str) -> Literal["lost", "added"] | None:
    # "404 Not Found" may stay in English.
    ours = len(_NEGATION.findall(english)) - len(_NEGATION.findall(korean))
    theirs = len(KOREAN_NEGATION.findall(korean := _KOREAN_IDIOM.sub("", korean)))
    theirs += min(len(_KOREAN_TURNED.findall(korean)), max(ours - theirs, 0))
    if theirs:
        theirs -= sum(
            min(len(words.findall(english)), count)
            for words, spelled_out in _IMPLIED
            if (count := len(spelled_out.findall(korean)))
        )
    if theirs > max(ours, 0):
        return "added"
    return "lost" if theirs < ours and theirs < ours - len(_IDIOM.findall(english)) else None
