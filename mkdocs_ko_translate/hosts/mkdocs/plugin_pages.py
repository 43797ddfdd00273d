"""Pages that a plugin renders with the theme and writes itself, so that no event shows them."""

from __future__ import annotations

from collections.abc import Callable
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
    styles = [f.url for f in files if f.is_css() and f.src_dir in config.theme.dirs]
    for path in sorted(site_dir.rglob("*.html")):
        name = path.relative_to(site_dir).as_posix()
        if name in known:
            continue
        output = read_source(path)
        if any(style in output for style in styles):
            is_folder = config.use_directory_urls and path.name == "index.html"
            finished = finish(output, quote(name.removesuffix("index.html") if is_folder else name))
            if finished != output:
                path.write_bytes(finished.encode())
