"""Work out every file of an export."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.export import config, plugins
from mkdocs_ko_translate.export.docs import KoreanDocs
from mkdocs_ko_translate.export.plugins import STATIC_I18N, StaticI18n
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.hosts.mkdocs.compat import monorepo
from mkdocs_ko_translate.hosts.mkdocs.host import MkDocsHost
from mkdocs_ko_translate.hosts.raw_config import as_mapping, load_raw
from mkdocs_ko_translate.raw_yaml import dump_yaml
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.english.config_text import translate_config
from mkdocs_ko_translate.site.korean.links import rebase_links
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
    absent_pages: list[str]
    """Those that a plugin or a hook brings in from outside the docs."""


def export_project(host: Host, korean: KoreanText, folder: Path) -> ExportedProject:
    raw, root = load_raw(host.config_path), host.project.root.resolve()
    languages = StaticI18n(raw)
    files = _docs_as_they_are(host, korean, languages)
    docs = KoreanDocs(host, korean, as_mapping(raw.get("plugins")))
    absent = []
    for page in korean.text.site.pages.values():
        name = languages.plain_name(page.name)
        if f"docs/{name}" not in files:
            if page.source:  # a generated page will be generated again
                absent.append(page.name)
        elif (source := docs.page(page)) is not None:
            if page.manual_page or name != page.name:  # it may have come out of a language's folder
                source = rebase_links(source, name, lambda target: f"docs/{target}" in files)
            files[f"docs/{name}"] = source.encode()
    files = dict(docs.included_files()) | files
    dropped = plugins.free_from_git(raw)
    if isinstance(host, MkDocsHost) and monorepo.NAME in host.config.plugins:
        raw["nav"] = host.config.nav  # with each `!include` filled in
    without = [NAME, STATIC_I18N, monorepo.NAME, plugins.PAGE_MAKER, *dropped]
    _make_korean(raw, korean, docs, languages, without)
    config.make_standalone(raw, host.name, root, folder.absolute())
    files.setdefault(f"docs/{_STYLESHEET}", asset("korean.css").encode())
    spared = [path.resolve() for path in (host.docs_dir, host.project.site_dir, folder)]
    for name in config.local_resources(raw):
        path = (root / name).resolve()
        if path.is_relative_to(root) and not any(each.is_relative_to(path) for each in spared):
            files = dict(_tree(path, root)) | files
    if isinstance(overrides := raw["theme"].get("custom_dir"), str):
        for name, template in korean.templates().items():
            if (path := (root / overrides / name).resolve()).is_relative_to(root):
                files[path.relative_to(root).as_posix()] = template.encode()
    files["mkdocs.yml"] = dump_yaml(raw).encode()
    stranded = [segment for segment in docs.stranded() if segment.page not in absent]
    return ExportedProject(files, stranded, dropped, absent)


def _docs_as_they_are(host: Host, korean: KoreanText, languages: StaticI18n) -> Files:
    """People's Korean files take the place of the English ones."""
    site, docs = korean.text.site, _docs_of(host)
    files = languages.english_and_korean(docs)
    for name in [name for name in files if name.startswith(KOREAN_FOLDER)]:
        files[name.removeprefix(KOREAN_FOLDER)] = files.pop(name)
    manual_pages = {page.manual_page for page in site.pages.values()}
    for name, path in docs.items():
        if path in manual_pages:
            files.pop(name, None)
    files |= plugins.generated_files(site)
    return {f"docs/{name}": path for name, path in files.items()}


def _docs_of(host: Host) -> dict[str, Path]:
    """A plugin of MkDocs may have gathered the docs in another folder."""
    folder = Path(host.config.docs_dir) if isinstance(host, MkDocsHost) else host.docs_dir
    own_folders = host.project.own_folders_in(folder)
    docs = {name: path for name, path in _tree(folder, folder) if not name.startswith(own_folders)}
    return monorepo.originals(host.config, docs) if isinstance(host, MkDocsHost) else docs


def _make_korean(
    raw: dict[str, Any],
    korean: KoreanText,
    docs: KoreanDocs,
    languages: StaticI18n,
    without: list[str],
) -> None:
    languages.apply_settings(raw)
    names = as_mapping(raw.get("plugins")).keys()
    makers = (*plugins.NAVIGATION_MAKERS, STATIC_I18N)
    is_derived = not raw.get("nav") or not names.isdisjoint(makers)
    if is_derived and not any("blog" in name for name in names):  # which adds its own pages
        raw["nav"] = config.spell_out_nav(korean.text)
        without = [*without, *plugins.NAVIGATION_MAKERS]
    config.remove_plugins(raw, without)
    if raw.get("nav"):
        raw["nav"] = config.translate_nav(raw["nav"], docs.title, languages.plain_name)
    translate_config(raw, partial(korean.label, ""))
    plugins.use_korean_cards(raw)
    raw["extra_css"] = [*(raw.get("extra_css") or ()), _STYLESHEET]


def _tree(path: Path, root: Path) -> Iterator[tuple[str, Path]]:
    """Give each file at or under `path`, with its name from `root`."""
    if path.is_file():
        yield path.relative_to(root).as_posix(), path
    for child in sorted(path.iterdir()) if path.is_dir() else ():
        if child.name not in (".git", "__pycache__"):
            yield from _tree(child, root)
