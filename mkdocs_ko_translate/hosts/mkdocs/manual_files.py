"""Find the files that people translated whole among those of a build."""

from __future__ import annotations

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.mkdocs.compat import static_i18n
from mkdocs_ko_translate.site.project import KOREAN_FOLDER

_SUFFIX = re.compile(r"\.ko(?=\.\w+$)")


def take_written_pages(files: Files, config: MkDocsConfig) -> dict[str, Path]:
    """Remove people's translations from `files`, and give them by the English file's name.

    Images under `ko/` count too. They replace the English ones in the Korean site.
    """
    written: dict[str, Path] = {}
    for file in list(files):
        is_page, in_folder = file.is_documentation_page(), file.src_uri.startswith(KOREAN_FOLDER)
        if not file.abs_src_path or not (in_folder or is_page or "i18n" in config.plugins):
            continue
        name = (
            file.src_uri.removeprefix(KOREAN_FOLDER) if in_folder else _SUFFIX.sub("", file.src_uri)
        )
        if name == file.src_uri:
            continue
        name = next(
            (n for n in static_i18n.english_names(config, name) if n in files.src_uris), name
        )
        if is_page and name not in files.src_uris:
            if not in_folder or file.inclusion.is_excluded():
                continue
            raise InputError(
                f"{file.src_uri} has no English page {name}. The Korean site is built at ko/, so "
                "that folder of the docs can hold only translations: move or rename the file."
            )
        if name in written:
            raise InputError(f"{name} has two translations, beside it and under ko/. Remove one.")
        files.remove(file)
        if not file.inclusion.is_excluded():
            written[name] = Path(file.abs_src_path)
    return written


def add_korean_assets(files: Files, written: dict[str, Path], site_dir: str) -> None:
    for name, path in written.items():
        file = File(name, None, site_dir, use_directory_urls=False)
        if not file.is_documentation_page():
            file.abs_src_path = str(path)
            if name in files.src_uris:
                files.remove(files.src_uris[name])
            files.append(file)
