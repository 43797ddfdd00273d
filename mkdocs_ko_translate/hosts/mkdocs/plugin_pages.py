"""Pages that a plugin renders with the theme and writes itself, so that no event shows them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from mkdocs_ko_translate.site.english.pages import read_source


def finish_plugin_pages(
    config: MkDocsConfig, files: Files, finish: Callable[[str, str], str]
) -> None:
    """`finish` takes such a page, as print-site's is, and its address.

    A redirect, a frame or a report is none: it has no style sheet of the theme.
    """
    site_dir = Path(config.site_dir)
    known = {file.dest_uri for file in files}
    known.update(config.theme.static_templates, config.extra_templates)
    styles = [file.url for file in files if file.is_css() and file.src_dir in config.theme.dirs]
    if not styles:
        return
    for path in _html_files(site_dir, styles[0]):
        name = path.relative_to(site_dir).as_posix()
        if name in known:
            continue
        output = read_source(path)
        if any(style in output for style in styles):
            is_folder = config.use_directory_urls and path.name == "index.html"
            url = quote(name.removesuffix("index.html") if is_folder else name)
            path.write_bytes(finish(output, url).encode())


def _html_files(site_dir: Path, style: str) -> Iterator[Path]:
    """A folder with its own copy of the theme is another site, such as a subproject."""
    for parent, folders, names in os.walk(site_dir):
        folders[:] = [f for f in folders if not Path(parent, f, style).exists()]
        yield from (Path(parent, name) for name in names if name.endswith(".html"))
