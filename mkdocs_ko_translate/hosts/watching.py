"""Have MkDocs' server watch a site's files, though a build may write among them."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from mkdocs.livereload import LiveReloadServer


class Watcher:
    """Watches each path once."""

    def __init__(self, server: LiveReloadServer) -> None:
        self.server = server
        self._watched: set[Path] = set()

    def watch(self, path: Path, written_to: Collection[Path] = ()) -> None:
        """Watch around the folders that a build writes to, or each would start the next."""
        if path in written_to or self._watched.intersection([path, *path.parents]):
            return
        if any(folder.is_relative_to(path) for folder in written_to):
            self.server.watch(str(path), recursive=False)
            for child in path.glob("[!.]*/"):
                self.watch(child, written_to)
        elif path.exists():
            self._watched.add(path)
            self.server.watch(str(path))
