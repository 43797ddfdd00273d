"""Give Zensical's search dialog the Korean engine. Its index and messages are private."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from pathlib import Path

from mkdocs_ko_translate.hosts.zensical.compat.runtime import unsupported
from mkdocs_ko_translate.site.compat.search_highlight import BUNDLE
from mkdocs_ko_translate.site.korean.page_assets import asset
from mkdocs_ko_translate.site.korean.search import (
    add_english,
    replace_highlighter,
    search_script,
    write_index,
)

_INDEX = "search.json"
_WORKER = "assets/javascripts/workers/search.*.js"
_MESSAGE_FIELDS = (b"aggregations", b"pagination", b"highlight", b"operands")
# As in `link(items[result.id].location)`, where a result is what the worker sent.
_RESULT_LINK = re.compile(rb"(?<==)[\w$]+\([\w$]+\[([\w$]+)\.id\]\.location\)")

# The dialog has its English in the theme's script (model-written Korean).
_DIALOG = {
    'placeholder:"Search"': 'placeholder:"검색"',
    '"aria-label":"Search"': '"aria-label":"검색"',
    '"Close search"': '"검색 닫기"',
    '"Filters"': '"필터"',
    '"Search results"': '"검색 결과"',
    'children:"Tags"': 'children:"태그"',
    '"No results"': '"검색 결과가 없습니다"',
    '"result":"results"': '"건":"건"',
    '"Loading search': '"검색을 불러오는 중',
    '"Search is unavailable. Reload the page to try again."': (
        '"검색을 쓸 수 없습니다. 페이지를 새로 고치세요."'
    ),
    '"Use Up and Down arrow keys to move between tags. Press Space or Enter to toggle a tag."': (
        '"위아래 화살표 키로 태그 사이를 이동하고, Space나 Enter 키로 태그를 선택하세요."'
    ),
}


def install_search(
    korean_dir: Path, english_dir: Path, section: Callable[[str], str], tag: Callable[[str], str]
) -> None:
    """`section` and `tag` translate the names that the core has copied into the index."""
    _adapt_dialog(korean_dir)
    path = korean_dir / _INDEX
    if not path.is_file():
        return
    index = json.loads(path.read_bytes())
    english = english_dir / _INDEX
    originals = json.loads(english.read_bytes())["items"] if english.is_file() else []
    for item in index["items"]:
        item["path"] = [*map(section, item["path"])]
        if "#tag:" in item["location"]:
            item["title"] = tag(item["title"])
    add_english(index["items"], originals, tag)
    write_index(path, index)
    _replace_worker(korean_dir)
    replace_highlighter(korean_dir)


def _replace_worker(site_dir: Path) -> None:
    workers = list(site_dir.glob(_WORKER))
    if not workers or any(f not in w.read_bytes() for w in workers for f in _MESSAGE_FIELDS):
        raise unsupported("its search has another worker")
    for worker in workers:
        worker.write_text(search_script(asset("search-worker.js", __package__)), "utf-8")


def _adapt_dialog(site_dir: Path) -> None:
    with_words = asset("search-link.js", __package__).encode()

    def link(call: re.Match[bytes]) -> bytes:
        return b"(%s)(%s,%s.words)" % (with_words, call[0], call[1])

    for path in site_dir.glob(BUNDLE):
        script = _RESULT_LINK.sub(link, path.read_bytes())
        for english, korean in _DIALOG.items():  # in ASCII, for any server
            script = script.replace(english.encode(), korean.encode("ascii", "backslashreplace"))
        path.write_bytes(script)
