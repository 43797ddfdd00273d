"""The words of print-site's own cover and banner, which no option sets (model-written Korean)."""

from __future__ import annotations

import re

_COVER_OR_BANNER = re.compile(
    r'<section id="print-site-cover-page">.*?</section>|<div id="print-site-banner">.*?</div>',
    re.DOTALL,
)
_WORDS = {
    "<td>Description</td>": "<td>설명</td>",
    "<td>Author(s)</td>": "<td>작성자</td>",
    "<td>Repository</td>": "<td>저장소</td>",
    "<td>Copyright</td>": "<td>저작권</td>",
    "This box will disappear when printing": "이 상자는 인쇄되지 않습니다",
    "This page has combined all site pages into one.": "모든 페이지를 하나로 모았습니다.",
    "You can export to PDF using <b>File > Print > Save as PDF</b>.": (
        "<b>파일 > 인쇄 > PDF로 저장</b>을 선택하면 PDF로 내보낼 수 있습니다."
    ),
    "See also <a": "참고: <a",
    ">export to PDF</a> and ": ">PDF로 내보내기</a>, ",
    ">export to standalone HTML</a>.": ">단일 HTML 파일로 내보내기</a>",
}
_WORD = re.compile("|".join(map(re.escape, _WORDS)))


def translate_words(output: str) -> str:
    def translated(part: re.Match[str]) -> str:
        return _WORD.sub(lambda words: _WORDS[words[0]], part[0])

    return _COVER_OR_BANNER.sub(translated, output)
