"""Refuse a built site in which a link between the languages is still the switcher's stand-in.

A plugin that renders a page or a file by itself gets the stand-ins, but not their replacement.
"""

from __future__ import annotations

import mmap
import re
from collections.abc import Iterator
from pathlib import Path

from mkdocs_ko_translate.errors import KoTranslateError
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.site.english.pages import EnglishSite, read_source
from mkdocs_ko_translate.site.project import display_path

# It starts with its rare part, which makes the search several times faster.
_STAND_IN = re.compile(rb"ko-translate(?:(?<=#ko-translate):|(?<=%23ko-translate)(?::|%3A))\w")
_AS_LINK = re.compile(rb"""<(?:a|link)\s[^<>]*href=["']?#ko-translate:""")
_SNIFFED = 1024  # bytes, among which an image or an archive has a NUL


def refuse_stand_ins(site: EnglishSite, site_dir: Path) -> None:
    """`site_dir` has the files of every language."""
    paths = [path for path in _written_files(site_dir) if _has(_STAND_IN, path)]
    if paths and _is_quoted(site):  # then the search index and the feeds quote it too
        paths = [path for path in paths if path.suffix == ".html" and _has(_AS_LINK, path)]
    if paths:
        more = f" and {counted(len(paths) - 1, 'more file')}" if paths[1:] else ""
        raise KoTranslateError(
            f"`#ko-translate:…` stands for the link to another language in "
            f"{display_path(min(paths))}{more}. The plugin or hook that wrote it has copied "
            "`extra.alternate` in a way that mkdocs-ko-translate does not know. Turn that off "
            "to build, and please report it, with the output of `pip freeze`."
        )


def _written_files(site_dir: Path) -> Iterator[Path]:
    for entry in site_dir.iterdir():
        if not entry.name.startswith("."):  # a build leaves these alone, such as .git
            yield from filter(Path.is_file, [entry, *entry.rglob("*")])


def _has(pattern: re.Pattern[bytes], path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_SNIFFED)
        if not start or b"\0" in start:
            return False
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return bool(pattern.search(content))


def _is_quoted(site: EnglishSite) -> bool:
    pages = site.pages.values()
    texts = (text for page in pages for text in (page.html, read_source(page.manual_page)))
    return any(_STAND_IN.search(text.encode(errors="replace")) for text in texts)
