"""Korean search. The engine is assets/search.js, which needs no index beyond the theme's text."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable, Iterable, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.site.compat import search_highlight
from mkdocs_ko_translate.site.korean.page_assets import asset

INDEX = "search/search_index.json"

_ENGINE = (
    "search-tools.js",
    "search-words.js",
    "search-keys.js",
    "search-verbs.js",
    "search-loanwords.js",
    "search-english.js",
    "search-query.js",
    "search.js",
)

_WORD = re.compile(r"[a-z][a-z0-9_]+")
_MARKUP = re.compile(r"</?[a-z]+>|&#?\w+;")
_TOO_COMMON = frozenset(
    """about also an and are as at be been but by can do does for from has have how if in into is
    it its may more not of on only or so such than that the their them then there these they this
    to was we what when which will with would you your""".split()
)

SearchEntry = MutableMapping[str, Any]
"""A page or a section in a theme's index: `location`, `title`, `text`, and perhaps `tags`."""


def read_index(site_dir: Path) -> dict[str, Any]:
    """Give one without entries where a site has no search, or another plugin's format."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        index: dict[str, Any] = json.loads((site_dir / INDEX).read_bytes())
        return index | {"docs": list(index["docs"])}
    return {"docs": []}


def install_search(
    korean_dir: Path, english: Iterable[SearchEntry], tag: Callable[[str], str]
) -> None:
    """Give a built site of Material or of MkDocs' own themes the Korean engine.

    `english` comes from the English index, which holds nothing that a site keeps out of search.
    """
    index = read_index(korean_dir)
    if not index["docs"]:
        return
    add_english(index["docs"], english, tag)
    write_index(korean_dir / INDEX, index)
    for pattern, adapter in (
        ("search/lunr.ko.js", "search-lunr.js"),
        ("assets/javascripts/workers/search.*.js", "search-material.js"),
    ):
        for script in korean_dir.glob(pattern):
            script.write_text(search_script(asset(adapter)), "utf-8")
    replace_highlighter(korean_dir)


def write_index(path: Path, index: object) -> None:
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    path.write_text(text, "utf-8", errors="replace")
    offline = path.with_suffix(".js")  # the theme's copy for file:// pages
    if offline.exists():
        offline.write_text(f"var __index = {text}", "utf-8", errors="replace")


def search_script(adapter: str) -> str:
    """Join the engine and the code that connects it to a theme."""
    return _joined(*map(asset, _ENGINE), adapter)


def replace_highlighter(korean_dir: Path) -> None:
    """Have a result's page mark whole Korean words, in Material and in Zensical."""
    script = _joined(asset("search-words.js"), search_highlight.script())
    search_highlight.install(korean_dir, script)


def _joined(*parts: str) -> str:
    """Make one script with a scope of its own, in ASCII for any server."""
    script = "\n".join(["(()=>{", *parts, "})()"])
    return re.sub(r"[^\0-\x7f]", lambda letter: f"\\u{ord(letter[0]):04x}", script)


def add_english(
    korean: Iterable[SearchEntry], english: Iterable[SearchEntry], tag: Callable[[str], str]
) -> None:
    """Translate each entry's tags, and note the words of its English that its Korean lacks."""
    originals = {entry.get("location"): entry for entry in english}
    entries = list(korean)
    unmatched = _unmatched_text(originals, {entry.get("location") for entry in entries})
    for entry in entries:
        tags = entry.get("tags") or ()
        if tags:
            entry["tags"] = [tag(name) for name in tags]
        original = originals.get(entry.get("location"))
        if original is None:
            continue
        if original.get("title") != entry.get("title"):
            entry["english_title"] = html.unescape(
                re.sub("</?[a-z]+>", "", original["title"] or "")
            )
        known = _TOO_COMMON.union(_words(entry.get("text")))
        texts = [*tags, original.get("text") or "", *unmatched.get(entry["location"], ())]
        words = _words(" ".join(texts))
        new = [word for word in dict.fromkeys(words) if word not in known]
        if new:
            entry["english"] = " ".join(new)


def _unmatched_text(originals: dict[Any, SearchEntry], korean: set[Any]) -> dict[str, list[str]]:
    """Give, by page, the English of the sections that a manual translation lacks or renames."""
    by_page: dict[str, list[str]] = {}
    for location, entry in originals.items():
        if location and location not in korean:
            texts = by_page.setdefault(location.partition("#")[0], [])
            texts += [entry.get("title") or "", entry.get("text") or ""]
    return by_page


def _words(text: str | None) -> list[str]:
    return _WORD.findall(_MARKUP.sub(" ", text or "").lower())
