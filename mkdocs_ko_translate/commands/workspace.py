"""Open a site for a command: read it as a build would, and look up every segment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.commands.console import note
from mkdocs_ko_translate.commands.selection import Selection
from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.report.coverage import Coverage
from mkdocs_ko_translate.report.progress import Progress
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.findings import Findings
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.project import Project
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.runner import ModelRunner
from mkdocs_ko_translate.translation.sending.batch_files import BatchFiles
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.work import Work


@dataclass(slots=True)
class Workspace:
    """A site that has been read, with its stored Korean and the model that can write more."""

    host: Host
    text: SiteText
    memory: TranslationMemory
    runner: ModelRunner
    requests: Path | None = None
    """The batch file to write, in place of sending anything."""
    responses: Sequence[Path] = ()
    """The batch files to read."""

    @property
    def uses_files(self) -> bool:
        return bool(self.requests or self.responses)

    @property
    def project(self) -> Project:
        return self.host.project

    def findings(self) -> Findings:
        return Findings(self.text, self.memory, self.host.config_path)

    def segments(self, pages: Sequence[str] | None = None) -> list[Segment]:
        names = self.text.segments if pages is None else pages
        return [segment for name in names for segment in self.text.segments[name]]

    def coverage(self) -> Coverage:
        policy = self.project.settings.policy
        coverage = Coverage(terms={term: Counter() for term in policy.index.terms})
        for segment in self.segments():
            result = self.memory.lookup(segment)
            coverage.add(segment, result.state, policy)
            coverage.unread += result.is_unread
        return coverage

    def select(self, wanted: Sequence[str]) -> list[str]:
        """Turn paths or patterns into page names. With none, take the whole site."""
        if not wanted:
            return list(self.text.pages)
        return Selection(wanted, self.host).named_pages(self.text.site)

    def do(self, work: Work[Any]) -> RunStoppedError | None:
        """Have a model do some work, through batch files if any are named."""
        batch = None
        if self.uses_files:
            batch = BatchFiles(self.memory.cache, responses=self.responses, requests=self.requests)
        stopped = self.runner.do(self.memory, work, Progress(note), batch)
        if batch:
            note(batch.finish())
        return stopped


def open_host(choice: SiteChoice, *, needs_plugin: bool = True) -> AbstractContextManager[Host]:
    """Load a site's configuration, and read none of its pages yet."""
    path, name = choice.resolve()
    if name == "zensical":
        from mkdocs_ko_translate.hosts.zensical import host as zensical

        return zensical.open_host(path, needs_plugin=needs_plugin)
    from mkdocs_ko_translate.hosts.mkdocs import host as mkdocs

    return mkdocs.open_host(path, needs_plugin=needs_plugin)


@contextmanager
def open_workspace(
    choice: SiteChoice,
    requests: Path | None = None,
    responses: Sequence[Path] = (),
    *,
    needs_plugin: bool = True,
) -> Iterator[Workspace]:
    with open_host(choice, needs_plugin=needs_plugin) as host:
        text, settings = SiteText(host.read(), spelled=True), host.project.settings
        if (requests or responses) and settings.for_files:
            settings = settings.for_files
        with workspace_of(host, text, settings=settings) as workspace:
            yield replace(workspace, requests=requests, responses=responses)


@contextmanager
def workspace_of(
    host: Host, text: SiteText, catalog: Catalog | None = None, *, settings: Settings | None = None
) -> Iterator[Workspace]:
    """`catalog` and `settings` take the place of the site's own."""
    settings = settings or host.project.settings
    catalog = Catalog(settings.catalog_dir) if catalog is None else catalog
    memory = TranslationMemory(settings, catalog, text.segments, text.private_text)
    with closing(memory), closing(ModelRunner()) as runner:
        yield Workspace(host, text, memory, runner)
