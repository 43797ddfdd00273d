"""What this plugin relies on in MkDocs beyond its documented API. Each use checks that it holds."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from mkdocs.config import config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.site.project import NAME

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

FIRST, LAST = 1000, -1000
"""Priorities beyond the range that MkDocs documents, so before and after every other plugin."""


class Listener(BasePlugin):  # type: ignore[type-arg]
    """A plugin with no options, which takes part in one build through `join_build`."""

    @event_priority(LAST)
    def on_shutdown(self) -> None:
        """Let go of the site. MkDocs keeps its last config, which Python walks often on exit."""
        vars(self).clear()


class SecondConfig(MkDocsConfig):
    """In a build with such a config, the plugin itself stands aside."""


def unsupported(what: str) -> InputError:
    return InputError(f"This version of MkDocs is not supported: {what}. Install mkdocs 1.6.")


def join_build(config: MkDocsConfig, listener: Listener) -> None:
    """Give `listener` the build's events, but keep it off the list: some plugins must be last.

    Adding a plugin registers its events, and removing it leaves them registered.
    """
    config.plugins[f"{NAME}/listener"] = listener
    del config.plugins[f"{NAME}/listener"]
    handlers = (handler for event in config.plugins.events.values() for handler in event)
    if not any(getattr(handler, "__self__", None) is listener for handler in handlers):
        raise unsupported("a plugin cannot join a build that has begun")


def config_with_new_plugins(path: str) -> MkDocsConfig:
    """Give an empty config whose plugins and hooks will be new objects.

    `load_config` would share hooks, and every plugin that has `on_startup`, with the first build.
    They are cached on these two options, so declaring them again gives new ones.
    """

    class FreshConfig(SecondConfig):
        plugins = config_options.Plugins(theme_key="theme", default=["search"])
        hooks = config_options.Hooks("plugins")

    return FreshConfig(config_file_path=path)


def refuse_shared_plugins(config: MkDocsConfig, first_builds: Iterable[object]) -> None:
    if not set(map(id, first_builds)).isdisjoint(map(id, config.plugins.values())):
        raise unsupported("a second build gets the plugins of the first")


def page_url(file: File) -> str:
    """Spell the home page's address as `Page.url` does. A file may have no page yet."""
    return "" if file.url in (".", "./") else file.url


def set_current_page(config: MkDocsConfig, page: Page) -> None:
    """Say which page is being rendered outside a build, for options such as `!relative`."""
    if not hasattr(config, "_current_page"):
        raise unsupported("it no longer notes the current page in its config")
    config._current_page = page


class QuickTheme(Theme):
    """The same theme, with a loader that does not walk hidden folders.

    MkDocs goes through every file of a theme to find those to copy, and never copies hidden ones.
    Material hides some 14,000 icons, which would be a sixth of the cost of a small second build.
    """

    compiled: BytecodeCache | None = None
    """Shared by all its environments: Material's search makes one for each string it needs."""
    prepare: Callable[[Environment], None] | None = None
    """Changes each environment that is made from now on."""

    @classmethod
    def like(cls, theme: Theme, compiled: BytecodeCache | None = None) -> QuickTheme:
        options: dict[str, Any] = {**theme, "locale": str(theme.locale)}
        quick = cls(custom_dir=theme.custom_dir, static_templates=theme.static_templates, **options)
        quick.compiled = compiled
        return quick

    def get_env(self) -> Environment:
        env = super().get_env()
        env.loader = _VisibleFilesLoader(self.dirs)
        env.bytecode_cache = self.compiled
        if self.prepare:
            self.prepare(env)
        return env


class _VisibleFilesLoader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        names: set[str] = set()
        for root in self.searchpath:
            for folder, subfolders, files in os.walk(root):
                subfolders[:] = [name for name in subfolders if not name.startswith(".")]
                names.update(Path(folder, name).relative_to(root).as_posix() for name in files)
        return sorted(names)


def running_server() -> LiveReloadServer | None:
    """Look among the callers, during the first build."""
    from mkdocs.livereload import LiveReloadServer  # a build has no use for its file watcher

    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        for value in frame.f_locals.values() if frame.f_code.co_name == "serve" else ():
            if isinstance(value, LiveReloadServer):
                return value
    return None
