"""`ko-translate build` and `serve` on an MkDocs site, which are MkDocs' own commands."""

from __future__ import annotations

from importlib.metadata import distribution
from pathlib import Path

import click

from mkdocs_ko_translate.hosts.host import has_plugin, plugin_missing


def build(path: Path, *, strict: bool) -> bool:
    return _run("build", path, ["--strict"] if strict else [])


def serve(path: Path, address: str | None) -> None:
    # Some versions of click turn live reload off unless it is asked for.
    if not _run("serve", path, ["--livereload", *(["--dev-addr", address] if address else [])]):
        raise SystemExit(1)


def _run(command: str, path: Path, options: list[str]) -> bool:
    if not has_plugin(path):
        raise plugin_missing(path)
    cli = distribution("mkdocs").entry_points.select(group="console_scripts")["mkdocs"].load()
    try:
        cli.main([command, "--config-file", str(path), *options], standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return False
    return True
