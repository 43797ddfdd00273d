"""Open a site for a command: read it as a build would, and look up every segment."""

from __future__ import annotations

import logging
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from markdown import Extension
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page
from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.config import Options
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.mkdocs.build import project_of
from mkdocs_ko_translate.hosts.mkdocs.reading import survey
from mkdocs_ko_translate.hosts.mkdocs.second_build import Origin, second_config
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.markup.spelling import SpellingExtension
from mkdocs_ko_translate.report.coverage import Coverage
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.findings import Findings
from mkdocs_ko_translate.site.project import NAME, Project, shown
from mkdocs_ko_translate.site.site_text import SiteText
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.runner import ModelRunner


@dataclass(slots=True)
class Site:
    config: MkDocsConfig
    project: Project
    site_dir: Path
    """Where `mkdocs build` would write."""

    def renderer(self) -> Renderer:
        """Leave out extensions that work only in a build, such as mkdocstrings'."""
        self.focus("index.md")
        configs = self.config.mdx_configs
        usable: list[str | Extension] = []
        for given in self.config.markdown_extensions:
            with suppress(TypeError):  # a plugin's own is made anew, if it can do without it
                extension = given if isinstance(given, str) else type(given)()
                if Renderer([*usable, extension], configs).try_html("a"):
                    usable.append(extension)
        return Renderer([e for e in usable if not isinstance(e, SpellingExtension)], configs)

    def refuse_if_published(self, path: Path) -> None:
        for folder in (Path(self.config.docs_dir), self.site_dir):
            if path.resolve().is_relative_to(folder.resolve()):
                raise InputError(
                    f"{path} would be published. Choose a path outside {shown(folder)}."
                )

    def focus(self, name: str) -> None:
        """Say which page is being rendered, for options such as `!relative`."""
        file = File(name, self.config.docs_dir, self.config.site_dir, use_directory_urls=True)
        self.config._current_page = Page(None, file, self.config)


@dataclass(slots=True)
class Workspace(Site):
    text: SiteText
    memory: TranslationMemory
    runner: ModelRunner

    def findings(self) -> Findings:
        return Findings(self.text, self.memory, Path(self.config.config_file_path))

    def segments(self, pages: Sequence[str] | None = None) -> list[Segment]:
        return [
            s
            for page in (self.text.segments if pages is None else pages)
            for s in self.text.segments[page]
        ]

    def coverage(self) -> Coverage:
        policy = self.project.settings.policy
        coverage = Coverage(terms={term: Counter() for term in policy.index.terms})
        for segment in self.segments():
            coverage.add(segment, self.memory.lookup(segment).state, policy)
        return coverage

    def select(self, wanted: Sequence[str]) -> list[str]:
        """Turn paths or patterns into page names. With none, take the whole site."""
        if not wanted:
            return list(self.text.pages)
        docs_dir = Path(self.config.docs_dir).resolve()
        selected: list[str] = []
        for text in wanted:
            path = Path(text).resolve()
            is_inside = path.exists() and path.is_relative_to(docs_dir)
            name = path.relative_to(docs_dir).as_posix() if is_inside else Path(text).as_posix()
            pattern = GitIgnoreSpec.from_lines(["*" if name == "." else f"/{name}"])
            found = [
                page for page in self.text.site.pages if page == name or pattern.match_file(page)
            ]
            if not found:
                raise InputError(
                    f"{text} is not a page of this site. Give a path under {docs_dir}."
                )
            selected += found
        return list(dict.fromkeys(selected))


def find_config(path: Path | None) -> Path | None:
    usual = (Path(name) for name in ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml"))
    return path or next((candidate for candidate in usual if candidate.is_file()), None)


@contextmanager
def open_site(path: Path | None, *, needs_plugin: bool = True) -> Iterator[Site]:
    if (path := find_config(path)) is None:
        raise InputError("There is no mkdocs.yml here. Run this in the site's folder, or pass -f.")
    logging.getLogger("mkdocs").setLevel(logging.ERROR)  # its warnings are for `mkdocs build`
    with ExitStack() as stack:
        try:
            config = stack.enter_context(second_config(Origin(str(path.absolute()))))
            if plugin := config.plugins.get(NAME):
                options = plugin.config
            elif needs_plugin:
                raise InputError(f"Add `{NAME}` to `plugins` in {path}.")
            else:
                (options := Options()).validate()
            site = Site(config, project_of(options, config), Path(config.site_dir))
            config.site_dir = stack.enter_context(tempfile.TemporaryDirectory())
            yield site
        except MkDocsException as error:
            raise InputError(f"MkDocs cannot read {path}: {error}") from error


@contextmanager
def open_workspace(path: Path | None, *, needs_plugin: bool = True) -> Iterator[Workspace]:
    with open_site(path, needs_plugin=needs_plugin) as site:
        settings = site.project.settings
        text = SiteText(survey(site.config, site.project), spelled=True)
        with (
            closing(
                TranslationMemory(
                    settings, Catalog(settings.catalog_dir), text.segments, text.private_text
                )
            ) as memory,
            closing(ModelRunner()) as runner,
        ):
            yield Workspace(site.config, site.project, site.site_dir, text, memory, runner)
