"""The files of a built site, whoever wrote them."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

_XML_FEED = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]")
_JSON_FEED = re.compile(rb'"version"\s*:\s*"[^"]*jsonfeed\.org/')
_XML_PROLOGUE_SIZE = 1024


def rewrite_file(path: Path, change: Callable[[str], str]) -> None:
    """Change a file if it is there. Its line ends, and any bytes that are no UTF-8, are kept."""
    if not path.is_file():
        return
    before = path.read_bytes().decode(errors="surrogateescape")
    after = change(before)
    if after != before:
        path.write_bytes(after.encode(errors="surrogateescape"))


def is_feed(path: Path) -> bool:
    if path.suffix not in (".xml", ".rss", ".atom", ".json") or not path.is_file():
        return False
    if path.suffix == ".json":  # whose keys come in any order
        return bool(_JSON_FEED.search(path.read_bytes()))
    with path.open("rb") as file:
        return bool(_XML_FEED.search(file.read(_XML_PROLOGUE_SIZE)))
