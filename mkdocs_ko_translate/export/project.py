"""Work out every file of an export."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.export import config, plugins
from mkdocs_ko_translate.export.docs import KoreanDocs
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.hosts.raw_config import as_mapping, dump_raw, load_raw
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.config_text import translate_config
from mkdocs_ko_translate.site.korean.page_assets import asset
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.site.project import KOREAN_FOLDER, NAME

_STYLESHEET = "assets/korean.css"

Files = dict[str, bytes | Path]
"""By their path in the export: the content, or a file to copy."""


@dataclass(frozen=True, slots=True)
class ExportedProject:
    """An export, before anything is written."""

    files: Files
    stranded: list[Segment]
    """The segments that have Korean, but no place in any file to put it."""
    dropped_plugins: list[str]


def export_project(host: Host, korean: KoreanText, folder: Path) -> ExportedProject:
    raw, root = load_raw(host.config_path), host.project.root.resolve()
    files = _docs_as_they_are(host, korean)
    docs = KoreanDocs(host, korean, as_mapping(raw.get("plugins")))
    for page in korean.text.site.pages.values():
        if f"docs/{page.name}" in files and (source := docs.page(page)) is not None:
            files[f"docs/{page.name}"] = source.encode()
    files = dict(docs.included_files()) | files
    dropped = plugins.free_from_git(raw)
    _make_korean(raw, korean, without=[NAME, plugins.PAGE_MAKER, *dropped])
    config.make_standalone(raw, host.name, root, folder.absolute())
    files.setdefault(f"docs/{_STYLESHEET}", asset("korean.css").encode())
    spared = [path.resolve() for path in (host.docs_dir, host.site_dir, folder)]
    for name in config.local_resources(raw):
        path = (root / name).resolve()
        if path.is_relative_to(root) and not any(each.is_relative_to(path) for each in spared):
            files = dict(_tree(path, path.relative_to(root).as_posix())) | files
    if isinstance(overrides := raw["theme"].get("custom_dir"), str):
        for name, template in korean.templates().items():
            if (path := (root / overrides / name).resolve()).is_relative_to(root):
                files[path.relative_to(root).as_posix()] = template.encode()
    files["mkdocs.yml"] = dump_raw(raw).encode()
    return ExportedProject(files, docs.stranded(), dropped)


def _docs_as_they_are(host: Host, korean: KoreanText) -> Files:
    """People's Korean files take the place of the English ones."""
    site = korean.text.site
    files: Files = dict(_tree(host.docs_dir, "docs"))
    for name in [name for name in files if name.startswith(f"docs/{KOREAN_FOLDER}")]:
        files[name.replace(f"/{KOREAN_FOLDER}", "/", 1)] = files.pop(name)
    for written in filter(None, (page.written for page in site.pages.values())):
        files.pop(f"docs/{written.relative_to(host.docs_dir).as_posix()}", None)
    return files | {f"docs/{name}": path for name, path in plugins.generated_files(site).items()}


def _make_korean(raw: dict[str, Any], korean: KoreanText, without: list[str]) -> None:
    names = as_mapping(raw.get("plugins")).keys()
    is_derived = not raw.get("nav") or not names.isdisjoint(plugins.NAVIGATION_MAKERS)
    if is_derived and not any("blog" in name for name in names):  # which adds its own pages
        raw["nav"] = config.spell_out_nav(korean.text)
        without = [*without, *plugins.NAVIGATION_MAKERS]
    config.remove_plugins(raw, without)
    if raw.get("nav"):
        raw["nav"] = config.translate_nav(raw["nav"], korean.label)
    translate_config(raw, partial(korean.label, ""))
    raw["extra_css"] = [*(raw.get("extra_css") or ()), _STYLESHEET]


def _tree(path: Path, name: str) -> Iterator[tuple[str, Path]]:
    if path.is_file():
        yield name, path
    for child in sorted(path.iterdir()) if path.is_dir() else ():
        if child.name not in (".git", "__pycache__"):
            yield from _tree(child, f"{name}/{child.name}")
