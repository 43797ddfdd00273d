"""`ko-translate export`: a Korean project that builds without this plugin."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from mkdocs.utils import is_markdown_file

from mkdocs_ko_translate.commands.workspace import Workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.export import config as export_config
from mkdocs_ko_translate.export.folder import write_folder
from mkdocs_ko_translate.export.page import PageExport, with_front_matter
from mkdocs_ko_translate.export.plugins import (
    NAVIGATION_MAKERS,
    PAGE_MAKER,
    Include,
    generated_files,
    includes_of,
    post_slug,
)
from mkdocs_ko_translate.hosts.raw_yaml import as_mapping, dump_raw, load_raw
from mkdocs_ko_translate.markup.document import Lookup
from mkdocs_ko_translate.report.progress import Progress, counted, pages_of
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.config_text import translate_config
from mkdocs_ko_translate.site.korean_text import KoreanText
from mkdocs_ko_translate.site.manual_pages import english_ids, relink
from mkdocs_ko_translate.site.page_assets import asset
from mkdocs_ko_translate.site.pages import EnglishPage
from mkdocs_ko_translate.site.project import KOREAN_FOLDER, NAME, shown

_STYLESHEET = "assets/korean.css"


def export(workspace: Workspace, folder: Path, say: Callable[[str], None]) -> bool:
    workspace.host.refuse_if_published(folder)
    if workspace.project.root.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder} holds the English project. Export to a folder of its own.")
    memory = workspace.memory
    jobs = [] if memory.settings.reviewed_only else memory.jobs(workspace.segments())
    stopped = workspace.runner.translate(memory, jobs, Progress(say))
    project = _Export(workspace, folder)
    write_folder(folder, project.files)
    missing = sum(memory.lookup(s).state in ("missing", "failed") for s in workspace.segments())
    say(f"Exported {counted(len(workspace.text.site.pages), 'page')} to {shown(folder)}")
    if stranded := project.stranded():
        say(
            f"{counted(len(stranded), 'segment')} left in English, being outside a page's own file "
            f"(docstrings, macros) or unsafe to write as Markdown, in {pages_of(stranded)}"
        )
    if missing:
        say(
            f"{counted(missing, 'segment')} left in English for lack of a translation. "
            f"{stopped or '`ko-translate check` lists them.'}"
        )
    return not missing


def _lookup(korean: Mapping[Segment, str]) -> Lookup:
    """Match by text, handing out the versions of a repeated text in page order."""
    versions: dict[object, list[str]] = {}
    for segment, text in korean.items():
        versions.setdefault(segment.identity, []).append(text)

    def lookup(segment: Segment) -> str | None:
        left = versions.get(segment.identity, [])
        return left.pop(0) if len(left) > 1 else next(iter(left), None)

    return lookup


class _Export:
    """Works out `files`, by their path in the export."""

    def __init__(self, workspace: Workspace, folder: Path) -> None:
        self._workspace = workspace
        self._renderer = workspace.host.renderer()
        self._labels = KoreanText(workspace.text, workspace.memory)
        self._korean = {
            name: workspace.memory.published(page.body.segments)
            for name, page in workspace.text.pages.items()
            if page.body
        }
        self._placed: set[object] = set()
        docs_dir = Path(workspace.host.config.docs_dir)
        self.files: dict[str, bytes | Path] = dict(_tree(docs_dir, "docs"))
        for name in [name for name in self.files if name.startswith(f"docs/{KOREAN_FOLDER}")]:
            self.files[name.replace(f"/{KOREAN_FOLDER}", "/", 1)] = self.files.pop(name)
        site = workspace.text.site
        self.files |= {f"docs/{name}": path for name, path in generated_files(site).items()}
        self._included: dict[str, Include] = {}
        for page in site.pages.values():
            is_markdown = is_markdown_file(page.name)  # and not a notebook
            if f"docs/{page.name}" in self.files and page.path and is_markdown:
                self._add_page(page, page.path, docs_dir)
        self._add_included()
        self._add_config(folder)

    def stranded(self) -> list[Segment]:
        changed = (s for page in self._korean.values() for s in page if page[s] != s.text)
        prose = (segment for segment in changed if segment.kind != "attribute")
        return [s for s in prose if not {(s.page, s.identity), s.identity} & self._placed]

    def _add_page(self, page: EnglishPage, path: Path, docs_dir: Path) -> None:
        self._workspace.host.focus(page.name)
        source = relink(_read(page.written)) if page.written else _read(path)
        for include in includes_of(source, page.name, docs_dir):
            if not include.is_prose or include.target not in self._included:
                self._included[include.target] = include
        rewriter = PageExport(source, self._renderer)
        if page.written:
            self.files.pop(f"docs/{page.written.relative_to(docs_dir).as_posix()}", None)
            source = rewriter.with_ids(english_ids(page.html, rewriter.document.html))
        else:
            lookup = _lookup(self._korean.get(page.name, {}))
            source = rewriter.in_korean(lookup, partial(self._labels.label, page.name))
        self._placed.update((page.name, segment.identity) for segment in rewriter.translated)
        if slug := post_slug(
            page, self._workspace.host.config
        ):  # or it would follow the Korean title
            source = with_front_matter(source, "slug", slug)
        self.files[f"docs/{page.name}"] = source.encode()

    def _add_included(self) -> None:
        everything = {s: text for korean in self._korean.values() for s, text in korean.items()}
        for target, path, is_prose in [*self._snippets(), *self._included.values()]:
            content: bytes | Path = path
            if is_prose:
                rewriter = PageExport(_read(path), self._renderer)
                content = rewriter.in_korean(_lookup(everything), str).encode()
                self._placed.update(segment.identity for segment in rewriter.translated)
            self.files.setdefault(target, content)

    def _snippets(self) -> Iterator[Include]:
        sources = "\n".join(page.markdown for page in self._workspace.text.site.pages.values())
        for name, path in self._renderer.included.items():
            target = posixpath.normpath(f"{export_config.SNIPPETS}/{name}")
            if target.startswith("..") or Path(name).is_absolute():
                raise InputError(
                    f"The snippet {name} lies outside the project, so it cannot be exported."
                )
            # Translation joins wrapped lines, which would shift a range of line numbers.
            is_cut_by_lines = re.search(rf"{re.escape(name)}::?-?\d", sources)
            yield Include(target, path, path.suffix == ".md" and not is_cut_by_lines)

    def _add_config(self, folder: Path) -> None:
        workspace, label = self._workspace, self._labels.label
        raw = load_raw(Path(workspace.host.config.config_file_path))
        plugins = as_mapping(raw.get("plugins"))
        is_derived = not raw.get("nav") or not plugins.keys().isdisjoint(NAVIGATION_MAKERS)
        without = [NAME, PAGE_MAKER]
        if is_derived and not any("blog" in name for name in plugins):  # which adds its own pages
            pages = workspace.text.pages
            raw["nav"] = export_config.spell_out_nav(
                workspace.text.site.nav or (), lambda n: pages[n].labels if n in pages else ()
            )
            without += NAVIGATION_MAKERS
        export_config.make_standalone(raw, workspace.project.root, folder.absolute(), without)
        if raw.get("nav"):
            raw["nav"] = export_config.translate_nav(raw["nav"], label)
        translate_config(raw, partial(label, ""))
        raw["extra_css"] = [*(raw.get("extra_css") or ()), _STYLESHEET]
        self.files.setdefault(f"docs/{_STYLESHEET}", asset("korean.css").encode())
        root = workspace.project.root.resolve()
        for name in export_config.local_resources(raw):
            if (path := (root / name).resolve()).is_relative_to(root):
                self.files = dict(_tree(path, path.relative_to(root).as_posix())) | self.files
        for name, source in self._labels.templates().items():
            path = Path(workspace.host.config.theme.custom_dir or "", name).resolve()
            if path.is_relative_to(root):
                self.files[path.relative_to(root).as_posix()] = source.encode()
        self.files["mkdocs.yml"] = dump_raw(raw).encode()


def _read(path: Path) -> str:
    return path.read_bytes().decode("utf-8")  # as it is: with any byte order mark and line ends


def _tree(path: Path, name: str) -> Iterator[tuple[str, Path]]:
    if path.is_file():
        yield name, path
    for child in sorted(path.iterdir()) if path.is_dir() else ():
        if child.name not in (".git", "__pycache__"):
            yield from _tree(child, f"{name}/{child.name}")
