"""mkdocs-monorepo-plugin, which builds from a temporary copy of several docs folders."""

from __future__ import annotations

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.errors import InputError

NAME = "monorepo"


def originals(config: MkDocsConfig, paths: dict[str, Path]) -> dict[str, Path]:
    """Give the Markdown files that people edit in place of their copies."""
    plugin = config.plugins.get(NAME)
    if not plugin:
        return paths
    if not hasattr(plugin, "files_source_dir"):
        raise InputError("This version of mkdocs-monorepo-plugin is not supported. Install 1.1.")
    sources = {Path(copy): Path(source) for copy, source in plugin.files_source_dir.items()}
    return {name: sources.get(path, path) for name, path in paths.items()}
