"""The files among the docs, sorted into English, people's Korean, and other languages."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.hosts.zensical.origin import ZensicalSite
from mkdocs_ko_translate.site import manual_pages
from mkdocs_ko_translate.site.english.other_languages import LanguageMark, find_other_languages
from mkdocs_ko_translate.site.english.pages import read_source
from mkdocs_ko_translate.site.korean.switcher import own_alternates


@dataclass(frozen=True, slots=True)
class DocsFiles:
    """Every name here is a path under the docs folder."""

    markdown: dict[str, Path]
    """The Markdown files that are no translation of ours, published or not."""
    drafts: set[str]
    written: dict[str, Path]
    """People's Korean pages and images, by the name of the English file."""
    orphans: dict[str, Path]
    hidden: list[str]
    """The files and folders that neither site publishes under their own name."""
    other_languages: dict[str, LanguageMark]


def find_files(origin: ZensicalSite) -> DocsFiles:
    config, folder = origin.config, origin.docs_dir
    inside = (own for own in origin.own_folders() if own.is_relative_to(folder.resolve()))
    skipped = [own.relative_to(folder.resolve()).as_posix() for own in inside]
    excluded, drafts = (
        GitIgnoreSpec.from_lines((config[key] or "").splitlines())
        for key in ("exclude_docs", "draft_docs")
    )
    names = dict.fromkeys(sorted(_names(folder, [folder / name for name in skipped])))
    unpublished = {*excluded.match_files(names), *drafts.match_files(names)}
    pages = {name for name in names if name.endswith(".md")}
    found = manual_pages.sort_out(names, pages, unpublished)
    markdown = {name: folder / name for name in pages.difference(found.taken)}
    others = find_other_languages(
        markdown.keys() - unpublished,
        lambda name: read_source(folder / name),
        own_alternates(config["extra"].get("alternate")),
    )
    return DocsFiles(
        markdown=markdown,
        drafts=set(drafts.match_files(names)),
        written={english: folder / name for english, name in found.translations.items()},
        orphans={name: folder / name for name in found.orphans},
        hidden=[*found.taken, *skipped],
        other_languages=others,
    )


def _names(folder: Path, skipped: list[Path]) -> Iterator[str]:
    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f) not in skipped]
        yield from (Path(parent, f).relative_to(folder).as_posix() for f in files if f[0] != ".")
