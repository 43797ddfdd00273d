"""The words, markup and scripts of Material, Zensical and MkDocs' own themes that are private."""

from __future__ import annotations

import json
import re
from collections.abc import Container, Iterable
from pathlib import Path

from mkdocs_ko_translate.site.built_files import rewrite_file
from mkdocs_ko_translate.site.code_elements import sub_in_html
from mkdocs_ko_translate.site.compat.search_highlight import BUNDLE
from mkdocs_ko_translate.site.korean.page_assets import add_to_body, script_call
from mkdocs_ko_translate.site.languages import KOREAN, path_to_root
from mkdocs_ko_translate.site.project import log

_LANGUAGE_FILE = "partials/languages/ko.html"
_END_OF_LANGUAGE = re.compile(r"(?=,?\s*}\[key\])")
# Where the Korean of Material and Zensical is missing or reads badly (model-written Korean).
_BETTER_WORDS = {
    "action.copy": "Markdown으로 복사",
    "action.view": "페이지 소스 보기",
    "announce.dismiss": "다시 보지 않기",
    "blog.authors": "작성자",
    "blog.draft": "초안",
    "blog.index": "목록으로 돌아가기",
    "clipboard.error": "클립보드에 복사하지 못했습니다",
    "consent.accept": "동의",
    "consent.manage": "설정 관리",
    "consent.reject": "거부",
    "footer": "바닥글",
    "header": "머리글",
    "nav": "탐색 메뉴",
    "progress": "불러오는 중",
    "readtime.one": "읽는 데 1분",
    "readtime.other": "읽는 데 #분",
    "rss.created": "RSS 피드",
    "rss.updated": "수정된 글의 RSS 피드",
    "search.result.initializer": "검색을 준비하는 중",
    "source.file.contributors": "기여자",
    "top": "맨 위로",
}
_SCRIPT_WORDS = ('"Toggle line selection"', json.dumps("줄 선택 켜고 끄기"))

# What themes write into their templates past their own translations (model-written Korean).
_THEME_WORDS = {
    "<h1>404 - Not found</h1>": "<h1>404 - 페이지를 찾을 수 없습니다</h1>",
    'aria-label="breadcrumbs navigation"': 'aria-label="현재 위치"',
    'aria-label="Toggle navigation"': 'aria-label="메뉴 열고 닫기"',
    'aria-label="Toggle theme"': 'aria-label="화면 모드 전환"',
    '" alt="logo">': '" alt="로고">',
    'ms-2">Toggle theme<': 'ms-2">화면 모드 전환<',
    'ms-2">Light<': 'ms-2">밝게<',
    'ms-2">Dark<': 'ms-2">어둡게<',
    'ms-2">Auto<': 'ms-2">자동<',
    'class="btn-close" data-bs-dismiss="modal" aria-label="Close"': (
        'class="btn-close" data-bs-dismiss="modal" aria-label="닫기"'
    ),
    # A notebook's cells, from mkdocs-jupyter and nbconvert.
    'aria-label="Copy to Clipboard"': 'aria-label="클립보드로 복사"',
    '<span class="notice" hidden="">Copied!<': '<span class="notice" hidden="">복사했습니다<',
    'alt="No description has been provided for this image"': 'alt="설명이 없는 이미지"',
}
# One that ends with a quote is an attribute, so the end of its tag follows. In prose it does not.
_END_OF_WORD = '(?:(?<!")|(?=[^<>]*>))'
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
_TAB_LABELS = re.compile(r'<div class="?tabbed-labels\b.*?</div>', re.DOTALL)


def better_language_file(folders: Iterable[str], own: Container[str]) -> dict[str, str]:
    """Give the theme's Korean template with our words, by name. One of the site's `own` stays."""
    paths = (Path(folder, _LANGUAGE_FILE) for folder in folders)
    path = next(filter(Path.is_file, paths), None)
    if not path or _LANGUAGE_FILE in own:
        return {}
    ours = "".join(f', "{key}": "{words}"' for key, words in _BETTER_WORDS.items())
    return {_LANGUAGE_FILE: _END_OF_LANGUAGE.sub(ours, path.read_text("utf-8"), count=1)}


def translate_script(site_dir: Path) -> None:
    for path in site_dir.glob(BUNDLE):
        rewrite_file(path, lambda script: script.replace(*_SCRIPT_WORDS))


def translate_words(output: str) -> str:
    present = "|".join(re.escape(word) for word in _THEME_WORDS if word in output)
    if present:  # a search for them all would be several times slower
        words = re.compile(f"(?:{present}){_END_OF_WORD}")
        output = sub_in_html(words, lambda found: _THEME_WORDS[found[0]], output)
    return sub_in_html(_MADE_WITH, lambda found: f"제작 도구: {found[1]}</a>", output)


def share_settings(output: str, url: str, english_output: str) -> str:
    """Let Material and Zensical remember one set of a reader's choices for both languages.

    `url` is the English page's, and `english_output` is that page as it was published.
    """
    root = path_to_root(KOREAN.prefix + url)

    def shared(script: re.Match[str]) -> str:
        scope = script[2]
        if scope.startswith("."):  # else it is the 404 page's, or the site's own `extra.scope`
            scope = root
        elif f"{scope.rstrip('/')}/".endswith(f"/{KOREAN.prefix}"):
            scope = scope.rstrip("/").removesuffix(KOREAN.code)
        return script[1] + scope + script[3] + _share_announcement(root + url, english_output)

    output = _SCOPE.sub(shared, output, count=1)
    if '"content.tabs.link"' not in english_output:
        return output
    labels = "".join(_TAB_LABELS.findall(english_output))
    if not labels:
        return output
    return add_to_body(output, script_call("linked-tabs.js", labels, package=__package__))


def _share_announcement(english_link: str, english_output: str) -> str:
    """Give the script by which dismissing either language's announcement dismisses both."""
    banner = _ANNOUNCEMENT.search(english_output)
    if not banner:
        return ""
    if "__md_hash=" not in english_output:
        log.warning("This version of the theme is not supported: it has no `__md_hash`.")
        return ""
    is_instant = '"navigation.instant"' in english_output
    page = is_instant and english_link.removesuffix("index.html")
    return script_call("announcement.js", banner[1], page, package=__package__)
