"""Spelling and punctuation that have one right form."""

from __future__ import annotations

import re

from mkdocs_ko_translate.korean.register import is_predicate

# Common misspellings of loanwords. Each ends in its standard form's sound, so particles still fit.
# Spellings on which Korean projects differ, such as 리포지토리 and 워크플로우, are left out.
LOANWORDS = dict(
    pair.split(">")
    for pair in """
    디렉토리>디렉터리 어플리케이션>애플리케이션 메세지>메시지 컨텐츠>콘텐츠 라이센스>라이선스
    쓰레드>스레드 메소드>메서드 데이타>데이터 캐쉬>캐시 해쉬>해시 푸쉬>푸시 플래쉬>플래시
    슬래쉬>슬래시 크래쉬>크래시 리프레쉬>리프레시 대쉬보드>대시보드 스케쥴>스케줄 엑세스>액세스
    억세스>액세스 네비게이션>내비게이션 트랜젝션>트랜잭션 아키텍쳐>아키텍처 캡쳐>캡처
    시그니쳐>시그니처 비지니스>비즈니스 릴리즈>릴리스 콤포넌트>컴포넌트 파라메터>파라미터
    버젼>버전 매니져>매니저 브라우져>브라우저 프리젠테이션>프레젠테이션 멤버쉽>멤버십
    리더쉽>리더십 파트너쉽>파트너십 플랫홈>플랫폼
    """.split()
)
_MISSPELLED = re.compile("|".join(LOANWORDS))
_OPEN_END = re.compile(r"([가-힣]+)((?:</b\d+>)*) ?(?::|\.\.\.|…)((?:</b\d+>)*)$")


def standard_loanwords(korean: str, wanted: str = "") -> str:
    """Respell loanwords, except those that are spelled so in `wanted`.

    >>> standard_loanwords("메세지를 디렉토리에", wanted="작업 디렉토리")
    '메시지를 디렉토리에'
    """
    return _MISSPELLED.sub(lambda m: m[0] if m[0] in wanted else LOANWORDS[m[0]], korean)


def close_sentence(korean: str) -> str:
    """End a full sentence with a full stop, where English leads on with a colon or dots.

    >>> close_sentence("다음을 실행합니다:"), close_sentence("예를 들면:")
    ('다음을 실행합니다.', '예를 들면:')
    """
    may_be_open = korean.endswith((":", "...", "…", ">"))
    found = _OPEN_END.search(korean, max(len(korean) - 60, 0)) if may_be_open else None
    if not found or not is_predicate(found[1]):
        return korean
    return f"{korean[: found.end(2)]}.{found[3]}"
