"""Find the files that people translated whole among those of a build."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from mkdocs_ko_translate.hosts.mkdocs.compat import static_i18n
from mkdocs_ko_translate.site.manual_pages import sort_out


def take_manual_files(
    files: Files, config: MkDocsConfig
) -> tuple[dict[str, Path], dict[str, Path]]:
    """Remove people's translations from `files`. Give them by English name, and the orphans."""
    paths = {file.src_uri: Path(file.abs_src_path) for file in files if file.abs_src_path}
    found = sort_out(
        paths,
        {file.src_uri for file in files if file.is_documentation_page()},
        {file.src_uri for file in files if file.inclusion.is_excluded()},
        partial(static_i18n.english_names, config),
    )
    for name in found.taken:
        files.remove(files.src_uris[name])
    written = {english: paths[name] for english, name in found.translations.items()}
    return written, {name: paths[name] for name in found.orphans}


def add_korean_assets(files: Files, written: dict[str, Path], site_dir: str) -> None:
    for name, path in written.items():
        file = File(name, None, site_dir, use_directory_urls=False)
        if not file.is_documentation_page():
            file.abs_src_path = str(path)
            if name in files.src_uris:
                files.remove(files.src_uris[name])
            files.append(file)
