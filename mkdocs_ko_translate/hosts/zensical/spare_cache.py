"""Keep the paid replies through `zensical build --clean`, which empties all of .cache."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mkdocs_ko_translate.files import make_ignored_folder
from mkdocs_ko_translate.site.project import Project
from mkdocs_ko_translate.storage.cache import DATABASE

SPARE_FOLDER = ".ko-translate"


@contextmanager
def spare_cache(project: Project) -> Iterator[None]:
    """Restore a cache that Zensical has emptied, and renew the spare copy afterwards.

    Zensical leaves a new .cache behind. Where that is gone too, a person meant to start afresh.
    """
    root, cache_dir = project.root, project.settings.cache_dir
    zensicals, spare = root.resolve() / ".cache", root / SPARE_FOLDER
    if not cache_dir.is_relative_to(zensicals):
        yield
        return
    if not zensicals.exists():
        with suppress(OSError):
            (spare / DATABASE).unlink()
    elif not (cache_dir / DATABASE).exists():
        _copy(spare, cache_dir)
    try:
        yield
    finally:
        _copy(cache_dir, spare)


def _copy(source: Path, target: Path) -> None:
    """Copy a sound database whole or not at all. The cache itself reports a broken one."""
    if not (source / DATABASE).is_file():
        return
    draft = target / f"{DATABASE}.{os.getpid()}"
    with suppress(OSError, sqlite3.Error):
        make_ignored_folder(target)
        try:
            with (
                closing(sqlite3.connect(source / DATABASE)) as original,
                closing(sqlite3.connect(draft)) as copy,
            ):
                original.backup(copy)
            draft.replace(target / DATABASE)
        finally:
            draft.unlink(missing_ok=True)
