"""Run a Zensical build in this process, and stand between its Rust core and its Python.

`zensical.build` is public. The core looks up some private functions by name each time it needs
them, and a build replaces those: `config.parse_config`, `markdown.render.render`,
`compat.jupyter.render` and `extensions.autorefs.get_autorefs_page_data`. So no derived config is
written to disk. Each replacement passes on the arguments that it does not know.
"""

from __future__ import annotations

import json
import os
import re
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Protocol, TypedDict

import click

from mkdocs_ko_translate.errors import InputError, KoTranslateError
from mkdocs_ko_translate.hosts.raw_config import load_document

OLDEST, TOO_NEW = (0, 1, 6), (0, 2)
REQUIREMENT = f"zensical>={'.'.join(map(str, OLDEST))},<{'.'.join(map(str, TOO_NEW))}"

Config = dict[str, Any]
"""A configuration as Zensical has parsed it, with every default filled in."""

# What rendering has learnt about the whole site. The core forgets it at the start of each build.
_SITE_STATE = (
    ("extensions.autorefs", "AUTOREFS"),
    ("compat.mkdocstrings", "HANDLERS"),
    ("compat.mkdocstrings", "_ENABLE_INVENTORY"),
)


class StrictAbortError(KoTranslateError):
    """Zensical has printed warnings, and a strict build fails on those."""


class PageSource(NamedTuple):
    """What Zensical renders a page from: its Markdown, or the path of a notebook."""

    name: str
    url: str
    meta_json: str
    fallback_title: str | None
    nav_title: str | None
    markdown: str = ""
    notebook: str = ""
    notebook_options: str = ""


# The fields that each module's `render` takes, in its order.
_PAGE_FIELDS = ("name", "url", "meta_json", "fallback_title", "nav_title")
_MARKDOWN = ("markdown.render", ("markdown", *_PAGE_FIELDS))
_NOTEBOOK = ("compat.jupyter", ("notebook", "notebook_options", *_PAGE_FIELDS))


class Rendered(TypedDict):
    """The result of Zensical's `render`. Links are still as the author wrote them."""

    content: str
    title: str | None
    """Set where it overrides the page's own."""
    meta: dict[str, Any]
    toc: list[dict[str, Any]]


class BuildHooks(Protocol):
    """Our part in one build."""

    def configure(self, config: Config) -> None: ...

    def render(self, source: PageSource, parse: Callable[[PageSource], Rendered]) -> Rendered: ...


@dataclass(slots=True)
class CrossReferences:
    """The anchors and inventories that one build collected, for a later one that parses nothing."""

    pages: dict[str, Any] = field(default_factory=dict)
    site: dict[tuple[str, str], Any] = field(default_factory=dict)


def unsupported(what: str) -> InputError:
    return InputError(
        f"This version of Zensical works in a way that ko-translate does not know: {what}. "
        f"Upgrade mkdocs-ko-translate, or install zensical=={'.'.join(map(str, OLDEST))}."
    )


def read_as_written(path: Path) -> dict[str, Any]:
    """Read a configuration with the plugins that Zensical would drop, such as ours."""
    if path.suffix.lower() == ".toml":
        return load_document(path)
    with _as_input_error(path), path.open(encoding="utf-8") as file:
        return dict(_private("config", "_yaml_load")(file))  # which fills in `!ENV`


def parse_config(path: Path) -> Config:
    with _as_input_error(path), warnings.catch_warnings(action="ignore"):  # a build shows them
        return dict(_private("config", "parse_config")(str(path.absolute())))


def is_notebook(config: Config, path: Path) -> bool:
    options = _notebook_options(config)
    if not options:
        return False
    return bool(_private("compat.jupyter", "matches")(str(path), json.dumps(options)))


def run_build(path: Path, hooks: BuildHooks, references: CrossReferences, *, strict: bool) -> None:
    """Build a site. An empty `references` is filled, and a full one is used. One at a time."""
    parse = _private("config", "parse_config")
    take_anchors = _private("extensions.autorefs", "get_autorefs_page_data")
    failures: list[BaseException] = []
    renders = _Renders(hooks, failures)

    def our_config(*arguments: Any, **options: Any) -> Config:
        for (module, attribute), value in references.site.items():
            setattr(_module(module), attribute, value)
        with warnings.catch_warnings(action="ignore"):  # `configure` finds them in the config
            config: Config = parse(*arguments, **options)
        hooks.configure(config)
        if _notebook_options(config):  # only then can the module be imported
            stack.enter_context(renders.of(*_NOTEBOOK))
        return config

    def our_anchors(url: str, *arguments: Any, **options: Any) -> Any:
        return references.pages.setdefault(url, take_anchors(url, *arguments, **options))

    with ExitStack() as stack:
        stack.enter_context(_replaced("config", "parse_config", our_config))
        stack.enter_context(renders.of(*_MARKDOWN))
        stack.enter_context(_replaced("extensions.autorefs", "get_autorefs_page_data", our_anchors))
        stack.enter_context(_interrupts_noted(failures))
        stack.enter_context(_without_stdout())
        try:
            with _as_input_error(path):
                # `clean` would empty all of .cache, where the paid replies are.
                _module("").build(str(path.absolute()), {"clean": False, "strict": strict})
        except (InputError, StrictAbortError) as error:
            failures.append(error)
    if failures:
        raise failures[0]
    references.site = references.site or {place: _private(*place) for place in _SITE_STATE}


class _Renders:
    """Hands each page that the core asks for to the hooks."""

    def __init__(self, hooks: BuildHooks, failures: list[BaseException]) -> None:
        self._hooks = hooks
        self._failures = failures
        self._busy_threads: set[int] = set()

    def of(self, module: str, fields: Sequence[str]) -> AbstractContextManager[None]:
        render: Callable[..., Rendered] = _private(module, "render")

        def ours(*arguments: Any, **options: Any) -> Rendered:
            if threading.get_ident() in self._busy_threads:  # a notebook's cells are no page
                return render(*arguments, **options)
            if len(arguments) < len(fields):
                raise unsupported("`render` has other arguments")

            def parse(source: PageSource) -> Rendered:
                known = [getattr(source, name) for name in fields]
                return render(*known, *arguments[len(fields) :], **options)

            return self._render(PageSource(**dict(zip(fields, arguments, strict=False))), parse)

        return _replaced(module, "render", ours)

    def _render(self, source: PageSource, parse: Callable[[PageSource], Rendered]) -> Rendered:
        """The core cannot be stopped, and its blog panics where its pages fail.

        So a build that is no longer wanted runs to its end on empty pages.
        """
        empty = Rendered(content="", title=None, meta=json.loads(source.meta_json), toc=[])
        if self._failures and not isinstance(self._failures[0], Exception):
            return empty
        self._busy_threads.add(threading.get_ident())
        try:
            return self._hooks.render(source, parse)
        except Exception as error:  # which the core would turn into text
            self._failures.append(_on_page(error, source.name))
            raise
        except BaseException as stop:  # noqa: BLE001 (`run_build` raises it again)
            self._failures.insert(0, stop)
            return empty
        finally:
            self._busy_threads.remove(threading.get_ident())


def _notebook_options(config: Config) -> dict[str, Any] | None:
    """Give None where notebooks are not pages, as in every release before 0.1.7."""
    options = config["plugins"].get("jupyter", {}).get("config")
    return options if options and options["enabled"] else None


def run_command(name: str, path: Path, options: list[str]) -> None:
    """Run one of Zensical's own commands, with no part of ours in it."""
    cli = _private("main", "cli")
    with _as_input_error(path):
        cli.main([name, "--config-file", str(path), *options], standalone_mode=False)


def toc_label(heading_html: str) -> str:
    """Give a heading as a table of contents shows it: without ids, links or images."""
    return str(_private("markdown.render", "_cleanup_toc_label")(heading_html))


def _module(name: str) -> ModuleType:
    try:
        version = str(import_module("zensical").version())
    except ModuleNotFoundError as error:
        raise InputError(
            "This site is built with Zensical, which is not installed. "
            f"Run: pip install '{REQUIREMENT}'"
        ) from error
    if not OLDEST <= tuple(map(int, re.findall(r"\d+", version)[:3])) < TOO_NEW:
        raise InputError(f"Zensical {version} is not supported. Run: pip install '{REQUIREMENT}'")
    try:
        return import_module(f"zensical.{name}".rstrip("."))
    except ModuleNotFoundError as error:
        raise unsupported(f"it has no `{name}`") from error


def _private(module: str, name: str) -> Any:
    found = _module(module)
    if not hasattr(found, name):
        raise unsupported(f"it has no `{module}.{name}`")
    return getattr(found, name)


@contextmanager
def _replaced(module: str, name: str, ours: Callable[..., Any]) -> Iterator[None]:
    theirs = _private(module, name)
    setattr(_module(module), name, ours)
    try:
        yield
    finally:
        setattr(_module(module), name, theirs)


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    try:
        yield
    except KoTranslateError:
        raise
    except Exception as error:  # a wrong option or template raises whatever it runs into
        if "--strict" in str(error):
            raise StrictAbortError(str(error)) from error
        is_plain = isinstance(error, click.ClickException | RuntimeError | ValueError)
        cause = str(error) if is_plain else f"{type(error).__name__}: {error}"
        raise InputError(f"Zensical cannot build {path}: {cause}") from error


def _on_page(error: Exception, page: str) -> Exception:
    if isinstance(error, KoTranslateError):
        return error
    named = InputError(f"Zensical cannot render {page}: {type(error).__name__}: {error}")
    named.__cause__ = error
    return named


@contextmanager
def _interrupts_noted(failures: list[BaseException]) -> Iterator[None]:
    """On Ctrl+C the core would end the process at once, with a status that says all is well."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGINT, lambda *_: failures.insert(0, KeyboardInterrupt()))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


@contextmanager
def _without_stdout() -> Iterator[None]:
    """The core prints "Build started" past `sys.stdout`, where a JSON report may be going."""
    sys.stdout.flush()
    saved = os.dup(1)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
