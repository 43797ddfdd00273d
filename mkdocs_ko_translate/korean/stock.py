"""Korean that needs no model: dates, and what extensions and themes write (model-written)."""

from __future__ import annotations

import re

from mkdocs_ko_translate.segment import TAG, Segment

MONTHS = """January February March April May June July August September October November
    December""".split()
MONTH_NUMBERS = {name: n for n, month in enumerate(MONTHS, 1) for name in (month, month[:3])}
_DAY = r"([0-3]?\d)(?:st|nd|rd|th)?"
_DATE = re.compile(rf"(?:{_DAY} )?({'|'.join(MONTH_NUMBERS)})\.?(?: {_DAY})?,? (\d{{4}})")

_BOX_TITLES = {
    "abstract": "요약",
    "attention": "주의",
    "bug": "버그",
    "caution": "주의",
    "check": "확인",
    "danger": "위험",
    "details": "자세히",
    "error": "오류",
    "example": "예제",
    "failure": "실패",
    "hint": "힌트",
    "important": "중요",
    "info": "정보",
    "note": "참고",
    "question": "질문",
    "quote": "인용",
    "success": "성공",
    "summary": "요약",
    "tip": "팁",
    "warning": "경고",
}

_GENERATED = {
    "Permanent link": "이 위치의 링크",
    "Jump back to footnote # in the text": "본문의 각주 # 위치로 돌아가기",
    "Figure #.": "그림 #.",
    "Table #.": "표 #.",
    "Home": "홈",
}
_NUMBER = re.compile(r"\d+(?:\.\d+)*")

# API references write these in capitals, where they would pass for names. Elsewhere than over a
# column or before a colon they may be names indeed, such as SQL's keywords.
_FIELDS = {
    "ATTRIBUTE": "속성",
    "BOUND": "상한",
    "CLASS": "클래스",
    "CLASS TYPE PARAMETER": "클래스 타입 매개변수",
    "CONSTRAINTS": "제약 조건",
    "DEFAULT": "기본값",
    "DESCRIPTION": "설명",
    "FUNCTION": "함수",
    "INIT TYPE PARAMETER": "초기화 타입 매개변수",
    "METHOD": "메서드",
    "MODULE": "모듈",
    "NAME": "이름",
    "PARAMETER": "매개변수",
    "RAISES": "예외",
    "RECEIVES": "수신값",
    "RETURNS": "반환값",
    "TYPE": "타입",
    "TYPE ALIAS": "타입 별칭",
    "TYPE PARAMETER": "타입 매개변수",
    "VALUE": "값",
    "WARNS": "경고",
    "YIELDS": "생성값",
}
_FIELD = re.compile(f"(?:{'|'.join(_FIELDS)})(?=:)")
_ONLY_FIELDS = re.compile(f"(?:{TAG.pattern}| |{_FIELD.pattern}:)+")

# In lower case these may be literal values, and `No` over a column may be a number.
_ANSWERS = {"Yes": "예", "No": "아니요"}
_ANSWER_CELL = re.compile(r"((?:<b\d+>|<x\d+/>|[^\w<\"“'‘])*)(Yes|No)((?:</b\d+>|<x\d+/>|[^\w<])*)")

# The `mkdocs` and `readthedocs` themes ship no Korean of their own.
THEME_STRINGS = {
    "Action": "동작",
    "Breadcrumb Navigation": "현재 위치",
    "Built with %(mkdocs_link)s using a %(sphinx_link)s provided by %(rtd_link)s.": (
        "%(rtd_link)s에서 제공하는 %(sphinx_link)s와 %(mkdocs_link)s로 만들었습니다."
    ),
    "Close": "닫기",
    "Docs": "문서",
    "Documentation built with %(mkdocs_link)s.": "%(mkdocs_link)s로 만든 문서입니다.",
    "Edit": "편집",
    "Edit on %(repo_name)s": "%(repo_name)s에서 편집",
    "Footer Navigation": "하단 탐색",
    "From here you can search these documents. Enter your search terms below.": (
        "이 문서를 검색할 수 있습니다. 아래에 검색어를 입력하세요."
    ),
    "Keyboard Shortcuts": "키보드 단축키",
    "Keys": "키",
    "Logo": "로고",
    "Mobile navigation menu": "모바일 탐색 메뉴",
    "Navigation menu": "탐색 메뉴",
    "Next": "다음",
    "Next page": "다음 페이지",
    "No results found": "검색 결과가 없습니다",
    "Open this help": "이 도움말 열기",
    "Page not found": "페이지를 찾을 수 없습니다",
    "Previous": "이전",
    "Previous page": "이전 페이지",
    "Search": "검색",
    "Search Results": "검색 결과",
    "Search docs": "문서 검색",
    "Search the Docs": "문서 검색",
    "Search...": "검색...",
    "Searching...": "검색 중...",
    "Table of Contents": "목차",
    "Type search term here": "검색어를 입력하세요",
    "Versions": "버전",
    "theme": "테마",
}


def stock_korean(segment: Segment) -> str | None:
    """Give the usual Korean for a generated label, a date or Yes and No. No model need be paid."""
    if date := korean_date(segment.text):
        return date
    if segment.kind == "cell" and (answer := _ANSWER_CELL.fullmatch(segment.text)):
        if re.search(r"No\.? <x", segment.text):
            return None  # "No `timeout`" is a phrase
        return answer[1] + _ANSWERS[answer[2]] + answer[3]
    if segment.kind == "label" and segment.cell and segment.text in _FIELDS:
        return _FIELDS[segment.text]
    if _ONLY_FIELDS.fullmatch(segment.text):
        return _FIELD.sub(lambda field: _FIELDS[field[0]], segment.text)
    if segment.kind == "box":
        return _BOX_TITLES.get(segment.text.lower())
    if segment.kind in ("attribute", "label") and len(segment.text) < 50:
        number = _NUMBER.search(segment.text)
        korean = _GENERATED.get(_NUMBER.sub("#", segment.text))
        return korean.replace("#", number[0]) if korean and number else korean
    return None


def korean_date(english: str) -> str | None:
    """A date that stands alone, as in a changelog, has one Korean form.

    >>> korean_date("24 July 2026"), korean_date("Jul. 4th, 2026"), korean_date("May 2026")
    ('2026년 7월 24일', '2026년 7월 4일', '2026년 5월')
    """
    found = _DATE.fullmatch(english)
    if not found or (found[1] and found[3]):
        return None
    day = found[1] or found[3]
    return f"{found[4]}년 {MONTH_NUMBERS[found[2]]}월" + (f" {int(day)}일" if day else "")
