"""What the commands need of a site generator, and what both hosts use to give it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from markdown import Extension

from mkdocs_ko_translate.config import Options
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import HostName
from mkdocs_ko_translate.hosts.raw_config import as_mapping, load_raw
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.markup.spelling import SpellingExtension
from mkdocs_ko_translate.report.shell import command_line
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.project import NAME, Project, display_path


class Host(Protocol):
    """One site, with its configuration loaded by the generator that builds it."""

    name: HostName
    config_path: Path
    docs_dir: Path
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
        return  # a host may have no such option

    def refuse_if_published(self, path: Path) -> None:
        for folder in (self.docs_dir, self.project.site_dir):
            if path.resolve().is_relative_to(folder.resolve()):
                raise InputError(
                    f"{path} would be published. Choose a path outside {display_path(folder)}."
                )


def standalone_renderer(
    extensions: Iterable[str | Extension], configs: Mapping[str, dict[str, Any]]
) -> Renderer:
    """Leave out the extensions that need a running plugin, such as mkdocstrings'."""
    candidates: list[str | Extension] = []
    for given in extensions:
        if isinstance(given, str):
            candidates.append(given)
        elif not isinstance(given, SpellingExtension):
            with suppress(TypeError):  # a plugin's own is made anew, if it can do without it
                candidates.append(type(given)())
    usable: list[str | Extension] = []

    def add(group: Sequence[str | Extension]) -> None:
        """Nearly always all of them work, which takes one parser to find out."""
        if Renderer([*usable, *group], configs).try_html("a"):
            usable.extend(group)
        elif len(group) > 1:
            half = len(group) // 2
            add(group[:half])
            add(group[half:])

    add(candidates)
    return Renderer(usable, configs)


def plugin_missing(path: Path) -> InputError:
    name = display_path(path)
    if has_plugin(path):
        return InputError(f"`{NAME}` is switched off by its `enabled` option in {name}.")
    is_toml = path.suffix.lower() == ".toml"
    addition = f"`[project.plugins.{NAME}]` to" if is_toml else f"`{NAME}` to `plugins` in"
    return InputError(f"Add {addition} {name}, or run `{command_line(path, 'init')}`.")


def has_plugin(path: Path) -> bool:
    return NAME in as_mapping(load_raw(path).get("plugins"))


def without_plugin(path: Path, *, needs_plugin: bool) -> Options:
    """A site that has not asked for translation can be read, but no model is used for it."""
    if needs_plugin:
        raise plugin_missing(path)
    options = Options()
    options.load_dict({"provider": "none"})
    options.validate()
    return options
