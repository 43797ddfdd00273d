"""Run a second, ordinary MkDocs build in this process, without disturbing the first."""

from __future__ import annotations

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, Literal

from jinja2 import BytecodeCache
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import (
    QuickTheme,
    config_with_new_plugins,
    refuse_shared_plugins,
)
from mkdocs_ko_translate.site.project import NAME

Command = Literal["build", "gh-deploy", "serve"]
_LOGGERS = ("mkdocs", "properdocs")


@dataclass(frozen=True, slots=True)
class Origin:
    """How to load a site's configuration again."""

    path: str
    command: Command = "build"
    overrides: dict[str, Any] = field(default_factory=dict)
    theme: str | None = None
    plugins: tuple[object, ...] = field(default=(), compare=False, repr=False)
    """Those of the first build, which the second must leave alone."""

    @classmethod
    def of(cls, config: MkDocsConfig, command: Command) -> Origin:
        """Note what the command line may have set, before any plugin changes it."""
        if not config.config_file_path:
            raise InputError("The configuration is read twice, so `-f -` cannot work: name a file.")
        overrides = {name: config[name] for name in ("site_url", "use_directory_urls", "docs_dir")}
        plugins = tuple(config.plugins.values())
        return cls(config.config_file_path, command, overrides, config.theme.name, plugins)


@contextmanager
def second_config(
    origin: Origin, site_dir: str | None = None, templates: BytecodeCache | None = None
) -> Iterator[MkDocsConfig]:
    """`templates` are those that the first build has compiled."""
    config = config_with_new_plugins(origin.path)
    with open(origin.path, "rb") as file:
        config.load_file(file)
    theme = config["theme"]
    theme_name = theme.get("name") if isinstance(theme, dict) else theme
    if origin.theme and origin.theme != theme_name:
        config["theme"] = origin.theme
    # Under --strict the first build is still counting warnings, this one's included.
    config.load_dict(
        {**origin.overrides, "site_dir": site_dir or config["site_dir"], "strict": False}
    )
    errors, _ = config.validate()
    if errors:
        raise InputError(f"{origin.path}, `{errors[0][0]}`: {errors[0][1]}")
    refuse_shared_plugins(config, origin.plugins)
    config.theme = QuickTheme.like(config.theme, templates)
    config.plugins.on_startup(command=origin.command, dirty=False)
    try:
        yield config
    finally:
        config.plugins.on_shutdown()


class CompiledTemplates(BytecodeCache):
    """Lets the Korean build use the templates that the English one compiled."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


class DuplicateLogFilter(logging.Handler):
    """Remembers the first build's warnings, so that the second does not repeat them."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._messages: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        self._messages.add(record.getMessage())

    def listen(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).addHandler(self)

    def stop_listening(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).removeHandler(self)

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Let through, from this thread, only new warnings and this plugin's own lines."""
        thread = threading.get_ident()

        def is_news(record: logging.LogRecord) -> bool:
            if record.thread != thread or record.name.endswith(NAME):
                return True
            if record.name.endswith(".localization"):  # "the theme has no Korean": we bring it
                return False
            return record.levelno >= logging.WARNING and record.getMessage() not in self._messages

        handlers = [handler for name in _LOGGERS for handler in logging.getLogger(name).handlers]
        for handler in handlers:
            handler.addFilter(is_news)
        try:
            yield
        finally:
            for handler in handlers:
                handler.removeFilter(is_news)
