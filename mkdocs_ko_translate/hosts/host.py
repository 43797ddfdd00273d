"""What the commands need of a site generator."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import HostName
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.project import Project, shown


class Host(Protocol):
    """One site, with its configuration loaded by the generator that builds it."""

    name: HostName
    config_path: Path
    docs_dir: Path
    site_dir: Path
    """Where a build would write."""
    project: Project

    def read(self) -> EnglishSite:
        """Render the English pages as a build would, and publish nothing."""

    def read_some(self, is_wanted: Callable[[str], bool]) -> EnglishSite:
        """Render at least the pages with the wanted names. The others may be left unread."""
        return self.read()

    def renderer(self) -> Renderer:
        """Give the site's Markdown dialect, without what works only inside a build."""

    def focus(self, page: str) -> None:
        """Say which page the renderer is about to get, for options such as `!relative`."""

    def refuse_if_published(self, path: Path) -> None:
        for folder in (self.docs_dir, self.site_dir):
            if path.resolve().is_relative_to(folder.resolve()):
                raise InputError(
                    f"{path} would be published. Choose a path outside {shown(folder)}."
                )
