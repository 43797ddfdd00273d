"""What this plugin relies on in MkDocs beyond its documented API. Each use checks that it holds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.site.project import NAME


class SecondConfig(MkDocsConfig):
    """In a build with such a config, the plugin itself stands aside."""


def unsupported(what: str) -> InputError:
    return InputError(f"This version of MkDocs is not supported: {what}. Install mkdocs 1.6.")


def join_build(config: MkDocsConfig, listener: BasePlugin[Any]) -> None:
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


def set_current_page(config: MkDocsConfig, page: Page) -> None:
    """Say which page is being rendered outside a build, for options such as `!relative`."""
    if not hasattr(config, "_current_page"):
        raise unsupported("it no longer notes the current page in its config")
    config._current_page = page
