"""What the English build shows of a site's other languages."""

from __future__ import annotations

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from mkdocs_ko_translate.site.english.other_languages import LanguageMark, find_other_languages
from mkdocs_ko_translate.site.english.pages import read_source
from mkdocs_ko_translate.site.korean.switcher import own_alternates
from mkdocs_ko_translate.site.project import log


def pages_in_other_languages(files: Files, config: MkDocsConfig) -> dict[str, LanguageMark]:
    paths = {f.src_uri: Path(f.abs_src_path) for f in files.documentation_pages() if f.abs_src_path}
    alternates = own_alternates(config.extra.get("alternate"))
    found = find_other_languages(paths, lambda name: read_source(paths[name]), alternates)
    if places := sorted({mark.folder or f"*.{mark.code}.md" for mark in found.values()}):
        log.info(f"Not English, so left out of the Korean site: {', '.join(places)}")
    return found
