"""What a page tells its reader about its Korean. The wording is model-written."""

from __future__ import annotations

from collections.abc import Mapping

from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.acceptance import change_since_accepted
from mkdocs_ko_translate.site.english.pages import EnglishPage
from mkdocs_ko_translate.translation.memory import TranslationMemory

_MACHINE = "이 페이지는 기계 번역되었습니다."
_PARTLY_MACHINE = "이 페이지의 일부는 기계 번역되었으며 아직 검토되지 않았습니다."
_ENGLISH = "이 페이지는 아직 번역이 준비되지 않아 영어로 표시됩니다."
_OUTDATED = "이 번역이 작성된 뒤 영어 원문이 바뀌어, 최신 내용과 다를 수 있습니다."
_PARTLY_ENGLISH = "번역이 준비되지 않은 부분은 영어로 표시됩니다."


def notice_text(
    option: str | bool,
    page: EnglishPage,
    published: Mapping[Segment, str | None],
    memory: TranslationMemory,
) -> str:
    """Give nothing for a page that people vouch for. `published` has all of the page's segments."""
    if not option or page.is_excluded:
        return ""
    if page.manual_page:
        return _OUTDATED if change_since_accepted(page, memory.settings.catalog_dir) else ""
    states = set()
    for segment, korean in published.items():
        state = memory.shown(segment).state
        if state != "exempt":
            states.add(state if korean else "english")
    if states == {"english"}:
        return _ENGLISH
    sentences = []
    if "machine" in states:
        ours = _PARTLY_MACHINE if "reviewed" in states else _MACHINE
        sentences.append(ours if option is True else option)
    if "english" in states:
        sentences.append(_PARTLY_ENGLISH)
    return " ".join(sentences)
