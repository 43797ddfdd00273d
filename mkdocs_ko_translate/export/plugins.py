"""What an export must bring along for other plugins, or do in their place."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.site.pages import EnglishPage, EnglishSite

# Their work is in the export already: titles in Korean, and pages as files.
NAVIGATION_MAKERS = ("awesome-nav", "awesome-pages", "literate-nav", "monorepo")
PAGE_MAKER = "gen-files"

_INCLUDE = re.compile(r"""\{%\s*include(?:-markdown)?\s+["']([^"']+)["'](.*?)%\}""", re.DOTALL)
_CUTS_AT_PROSE = re.compile(r"""\b(?:start|end)=["'](?!<!--)""")


class Include(NamedTuple):
    target: str
    """Its path in the export."""
    path: Path
    is_prose: bool
    """False for code, and for Markdown that is cut at words which translation would change."""


def includes_of(source: str, name: str, docs_dir: Path) -> Iterator[Include]:
    """List the files outside the docs that include-markdown reads for the page `name`."""
    for found in _INCLUDE.finditer(source):
        base = posixpath.dirname(name) if found[1].startswith(("./", "../")) else ""
        relative = posixpath.normpath(posixpath.join(base, found[1]))
        path = docs_dir / relative
        if relative.startswith("../") and not relative.startswith("../../") and path.is_file():
            is_prose = path.suffix == ".md" and not _CUTS_AT_PROSE.search(found[2])
            yield Include(relative.removeprefix("../"), path, is_prose)


def generated_files(site: EnglishSite) -> dict[str, Path]:
    return {
        file.src_uri: Path(file.abs_src_path)
        for file in site.files or ()
        if file.abs_src_path and PAGE_MAKER in (file.generated_by or "")
    }


def post_slug(page: EnglishPage, config: MkDocsConfig) -> str:
    """Give the slug that Material's blog makes of a post's English title, if this is a post."""
    for options in (plugin.config for name, plugin in config.plugins.items() if "blog" in name):
        if (slugify := options.get("post_slugify")) and "slug" not in page.meta:
            posts = options["post_dir"].format(blog=options["blog_dir"])
            if page.name.startswith(f"{posts}/"):
                return str(slugify(page.title, options["post_slugify_separator"]))
    return ""
