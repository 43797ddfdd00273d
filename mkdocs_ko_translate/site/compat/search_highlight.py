"""Replace the code with which Material and Zensical mark a search's words on a page."""

from __future__ import annotations

from pathlib import Path

from mkdocs_ko_translate.site.korean.page_assets import asset

BUNDLE = "assets/javascripts/bundle.*.js"

_READS_WORDS = b'.searchParams.get("h")'
_READS_NOTHING = b'.searchParams.get("")'


def script() -> str:
    return asset("search-highlight.js", __package__)


def install(site_dir: Path, highlighter: str) -> None:
    """The theme's code stays, and finds no words to mark. It still puts them into links."""
    for path in site_dir.glob(BUNDLE):
        bundle = path.read_bytes()
        if _READS_WORDS in bundle:
            bundle = bundle.replace(_READS_WORDS, _READS_NOTHING)
            path.write_bytes(b"%s\n;%s\n" % (bundle, highlighter.encode()))
