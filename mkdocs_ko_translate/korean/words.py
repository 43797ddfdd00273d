"""Find a Korean word as a word: 로그 is in 로그를 and 로그입니다, but not in 로그인 or 블로그."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

# What may follow a noun without a space: a suffix, then particles, the copula or a light verb.
_SUFFIXES = "들|별|용|명|값|당|상|적|화|형|식|자|량|률|율|성|간|시|수|측|부|째|짜리|끼리"
_PARTICLES = (
    "에게|에서|한테|께서|으로|부터|까지|처럼|보다|마다|만큼|밖에|대로|조차|마저|같이|이나|이란|이든"
    "|든지|든|뿐|씩|쯤|[은는이가을를의에와과도만로나란]|(?<=로)[서써]"
)
_COPULA = (
    "입니|이[다며고면라지어었에기므던자니든거]|[였예]|라[는고면도서]|[인일임]지|인[데가]"
    "|여[서야도]|[며고면다인일임]$"
)
_VERBS = "[하한할함합해했되된될됨됩돼됐받]|시[키킨킬킵켜켰]|[없있]"
_PARTICLE_TAIL = rf"(?:{_PARTICLES}){{0,3}}(?:$|{_COPULA})"
_TAIL = re.compile(rf"(?:{_SUFFIXES}){{0,2}}(?:{_PARTICLE_TAIL}|{_VERBS})")
_BARE_TAIL = re.compile(rf"들?{_PARTICLE_TAIL}")

# Words that look like a shorter word with an ending.
_LOOKALIKES = tuple(
    """
    로그인 플러그인 체크인 옵트인 빌트인 락인 키로 잡다 잡는 잡고 잡지 잡음 잡화 잡하 잡한
    풀고 풀면 셋째 뷰어 맵시
    """.split()
)
# Words that writers join to a loanword without a space: 에러로그, 포트번호.
_JOINED_BEFORE = frozenset(
    """
    재 비 미 무 웹 상위 하위 서브 멀티 기본 에러 오류 서버 공개 비밀 개인 외래 소스 하이퍼 크론
    """.split()
)
_JOINED_AFTER = re.compile(
    "파일|번호|이름|목록|레벨|수준|서버|정보|설정|관리|메시지|데이터|타입|유형"
)
# Syllables that spell foreign sounds. Such a word is often a chance part of another loanword.
_LOANWORD = re.compile("[그드르브스즈츠크트프카캐커케코쿠큐키큰버더]")

_HANGUL_BEFORE = re.compile("[가-힣]*$")
_HANGUL_AFTER = re.compile("[가-힣]*")


def find_word(word: str, text: str, *, in_compounds: bool = False) -> Iterator[re.Match[str]]:
    """Give each place where the word stands, with or without an ending.

    >>> text = "리포트의 포트를 포트번호로"
    >>> [found.start() for found in find_word("포트", text)]
    [5]
    >>> [found.start() for found in find_word("포트", text, in_compounds=True)]
    [5, 9]
    """
    for found in _pattern(word).finditer(text):
        before = _run(_HANGUL_BEFORE.search(text, max(found.start() - 8, 0), found.start()))
        after = _run(_HANGUL_AFTER.match(text, found.end()))
        is_lookalike = after and (found[0] + after).startswith(_LOOKALIKES)
        if is_lookalike and not word.startswith(_LOOKALIKES):
            continue
        starts, ends = not before, bool(_TAIL.match(after))
        if in_compounds:
            joins_freely = len(word) > 2 or (len(word) == 2 and not _LOANWORD.search(word))
            starts = starts or joins_freely or before in _JOINED_BEFORE
            ends = ends or joins_freely or bool(_JOINED_AFTER.match(after))
        if starts and ends:
            yield found


def ends_noun(text: str, position: int) -> bool:
    """Say whether only particles follow: true after the 분 of 5분을, but not of 5 분석."""
    return bool(_BARE_TAIL.match(_run(_HANGUL_AFTER.match(text, position))))


def _run(found: re.Match[str] | None) -> str:
    return found[0] if found else ""


@cache
def _pattern(word: str) -> re.Pattern[str]:
    """Spacing varies in longer words (미세조정, 매개 변수), and a verb is listed as 배포하다."""
    letters = re.sub("(?<=..)하다$", "", word).replace(" ", "")
    joiner = " ?" if len(word) > 2 else ""
    return re.compile(joiner.join(map(re.escape, letters)))
