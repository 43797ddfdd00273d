"""The last touches to a Korean page, once the theme has rendered it."""

from __future__ import annotations

import re
from html import escape

from mkdocs_ko_translate.site.code_elements import sub_in_html
from mkdocs_ko_translate.site.korean.page_assets import add_to_body, add_to_head, asset, script_call
from mkdocs_ko_translate.site.languages import KOREAN, path_to_root

_HTML_TAG = re.compile(r"<html\b([^<>]*)>")
_EMPHASIS = re.compile(r"<(em|i(?=>)|cite|dfn)\b[^가-힣]{0,500}?</\1>")
# What themes write into their templates past their own translations (model-written Korean).
_THEME_WORDS = {
    "<h1>404 - Not found</h1>": "<h1>404 - 페이지를 찾을 수 없습니다</h1>",
    "Index로 돌아가기": "목록으로 돌아가기",
    'aria-label="breadcrumbs navigation"': 'aria-label="현재 위치"',
    'aria-label="Toggle navigation"': 'aria-label="메뉴 열고 닫기"',
    'aria-label="Toggle theme"': 'aria-label="화면 모드 전환"',
    'role="progressbar" aria-label="Loading"': 'role="progressbar" aria-label="불러오는 중"',
    '" alt="logo">': '" alt="로고">',
    'ms-2">Toggle theme<': 'ms-2">화면 모드 전환<',
    'ms-2">Light<': 'ms-2">밝게<',
    'ms-2">Dark<': 'ms-2">어둡게<',
    'ms-2">Auto<': 'ms-2">자동<',
    'class="btn-close" data-bs-dismiss="modal" aria-label="Close"': (
        'class="btn-close" data-bs-dismiss="modal" aria-label="닫기"'
    ),
}
# One that ends with a quote is an attribute, so the end of its tag follows. In prose it does not.
_THEME_WORD = re.compile(f'(?:{"|".join(map(re.escape, _THEME_WORDS))})(?:(?<!")|(?=[^<>]*>))')
_MADE_WITH = re.compile(
    r'Made with\s+(<a href="https://(?:squidfunk\.github\.io|zensical\.org)/[^<>]*>[^<>]*?)\s*</a>'
)

_SCOPE = re.compile(
    r'(<script[^<>]*>\s*__md_scope=new URL\(")([^"]*)(",location\).*?</script>)', re.DOTALL
)
_ANNOUNCEMENT = re.compile(
    r'<div class="md-banner__inner[^<>]*>(\s*<button class="md-banner__button.*?)</div>\s*<script',
    re.DOTALL,
)


def finish_page(output: str) -> str:
    """Give a page its language, its typography, and Korean for the theme's last words."""

    def in_korean(tag: re.Match[str]) -> str:
        others = re.sub(r"""\slang=["']?[\w-]*["']?""", "", tag[1])
        return f'<html lang="ko"{others}>'

    output = _HTML_TAG.sub(in_korean, output, count=1)
    output = sub_in_html(_THEME_WORD, lambda found: _THEME_WORDS[found[0]], output)
    output = sub_in_html(_MADE_WITH, lambda found: f"제작 도구: {found[1]}</a>", output)
    if _EMPHASIS.search(output):
        output = add_to_body(output, script_call("italics.js"))
    return add_to_head(output, f"<style>{asset('korean.css')}</style>")


def share_settings(output: str, url: str, english_output: str) -> str:
    """Let Material and Zensical remember one set of a reader's choices for both languages.

    `url` is the Korean page's, as in `ko/guide/`, and `english_output` is its finished twin.
    """

    def shared(script: re.Match[str]) -> str:
        scope = script[2]
        if scope.startswith("."):  # else it is the 404 page's, or the site's own `extra.scope`
            scope = path_to_root(url)
        elif f"{scope.rstrip('/')}/".endswith(f"/{KOREAN.prefix}"):
            scope = scope.rstrip("/").removesuffix(KOREAN.code)
        banner = _ANNOUNCEMENT.search(english_output)
        is_instant = '"navigation.instant"' in english_output
        twin = path_to_root(url) + url.removeprefix(KOREAN.prefix).removesuffix("index.html")
        extra = script_call("announcement.js", banner[1], is_instant and twin) if banner else ""
        return script[1] + scope + script[3] + extra

    return _SCOPE.sub(shared, output, count=1)


def notice(text: str, english_url: str | None) -> str:
    """Give the note above a page's content. `english_url` is the link to the original."""
    link = (
        f' <a href="{escape(english_url)}" hreflang="en" target="_self">영어 원문</a>'
        if english_url
        else ""
    )
    return f'<div class="ko-translate-notice" role="note">{escape(text)}{link}</div>\n'
