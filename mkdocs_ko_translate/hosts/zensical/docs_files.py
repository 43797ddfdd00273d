"""The files among the docs, sorted into English, people's Korean, and other languages."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.hosts.zensical.compat.runtime import Config
from mkdocs_ko_translate.site import manual_pages
from mkdocs_ko_translate.site.other_languages import LanguageMark, find_other_languages
from mkdocs_ko_translate.site.pages import read_source
from mkdocs_ko_translate.site.switcher import own_alternates


@dataclass(frozen=True, slots=True)
class DocsFiles:
    """Every name here is a path under the docs folder."""

    folder: Path
    markdown: dict[str, Path]
    """The Markdown files that are no translation of ours, published or not."""
    drafts: set[str]
    written: dict[str, Path]
    """People's Korean pages and images, by the name of the English file."""
    hidden: list[str]
    """The files that neither site publishes under their own name."""
    other_languages: dict[str, LanguageMark]


def find_files(config: Config, site_dir: Path) -> DocsFiles:
    folder = Path(config["root_dir"], config["docs_dir"])
    excluded, drafts = (
        GitIgnoreSpec.from_lines((config[key] or "").splitlines())
        for key in ("exclude_docs", "draft_docs")
    )
    names = sorted(_names(folder, site_dir))
    published = [n for n in names if not (excluded.match_file(n) or drafts.match_file(n))]
    found = manual_pages.sort_out(published)
    hidden = {*found.translations.values(), *found.orphans}
    markdown = {n: folder / n for n in names if n.endswith(".md") and n not in hidden}
    others = find_other_languages(
        markdown.keys() & published,
        lambda name: read_source(folder / name),
        own_alternates(config["extra"].get("alternate")),
    )
    written = {english: folder / name for english, name in found.translations.items()}
    return DocsFiles(folder, markdown, set(drafts.match_files(names)), written, sorted(hidden), others)


def _names(folder: Path, site_dir: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder, followlinks=True):
        # With `docs_dir = "."`, the built site lies among the docs.
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f) != site_dir]
        yield from (Path(parent, f).relative_to(folder).as_posix() for f in files if f[0] != ".")
