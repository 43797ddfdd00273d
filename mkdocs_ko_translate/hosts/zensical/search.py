"""Korean for Zensical's search, which finds a word by its beginning and wants every word found.

It cuts pages and queries at one pattern. With endings in that pattern, 프록시를 and 프록시는 both
become 프록시. Where a noun only seems to have an ending, both sides lose it alike.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path

_PARTICLE = "에서|에게|으로|부터|까지|보다|처럼|마다|라는|입니다|[은는이가을를의에로와과도만들란]"
_VERB = "[하한할함합해했되된될됨됩돼됐][가-힣]{0,4}"
_ENDING = f"(?:(?:{_PARTICLE})*(?:{_VERB})|(?:{_PARTICLE})+)(?![가-힣])"
_SEPARATOR = (
    "[“”‘’·?;]+"
    f"|(?<=[가-힣]{{2}}|[^가-힣\\s]){_ENDING}"  # after a noun, a name or a piece of code
    "|(?<=[가-힣])[은는을를](?![가-힣])"  # a noun of one syllable, as in 값을
)


def korean_separator(own: str) -> str:
    return f"{_SEPARATOR}|{own}"


def translate_index(
    site_dir: Path, section: Callable[[str], str], tag: Callable[[str], str]
) -> None:
    """Translate the sections and tags that the core has copied into the index."""
    path = site_dir / "search.json"
    if not path.is_file():
        return
    index = json.loads(path.read_bytes())
    for item in index["items"]:
        item["path"], item["tags"] = [*map(section, item["path"])], [*map(tag, item["tags"])]
        if "#tag:" in item["location"]:
            item["title"] = tag(item["title"])
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    path.write_text(text, "utf-8")
    if (offline := path.with_suffix(".js")).is_file():  # the copy for file:// pages
        start = offline.read_text("utf-8").partition("{")[0]
        offline.write_text(start + text, "utf-8")
