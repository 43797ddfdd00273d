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

    markdown: dict[str, Path]
    """The Markdown files that are no translation of ours, published or not."""
    drafts: set[str]
    written: dict[str, Path]
    """People's Korean pages and images, by the name of the English file."""
    orphans: dict[str, Path]
    hidden: list[str]
    """The files that neither site publishes under their own name."""
    other_languages: dict[str, LanguageMark]


def find_files(config: Config, site_dir: Path) -> DocsFiles:
    folder = Path(config["root_dir"], config["docs_dir"])
    excluded, drafts = (
        GitIgnoreSpec.from_lines((config[key] or "").splitlines())
        for key in ("exclude_docs", "draft_docs")
    )
    names = dict.fromkeys(sorted(_names(folder, site_dir)))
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
        hidden=found.taken,
        other_languages=others,
    )


def _names(folder: Path, site_dir: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder, followlinks=True):
        # With `docs_dir = "."`, the built site lies among the docs.
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f) != site_dir]
        yield from (Path(parent, f).relative_to(folder).as_posix() for f in files if f[0] != ".")
