"""A diskcache store that holds only text, and whose connections end with their threads."""

from __future__ import annotations

import sqlite3
from contextlib import suppress
from pathlib import Path

import diskcache
from diskcache.core import MODE_RAW


class Store(diskcache.Cache):  # type: ignore[misc]
    """diskcache opens a connection for each thread, and leaves it to the garbage collector.

    Zensical's core calls back as a new thread for each page, which would use up the files that a
    process may have open.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(
            str(folder),
            timeout=20,
            disk=_TextOnlyDisk,
            eviction_policy="none",
            cull_limit=0,
            disk_min_file_size=2**30,
        )

    @property
    def _con(self) -> sqlite3.Connection:
        connection: sqlite3.Connection = super()._con
        closer = getattr(self._local, "closer", None)
        if closer is None or closer.connection is not connection:
            self._local.closer = _Closer(connection)
        return connection


class _Closer:
    """Unlike a connection, it is in no reference cycle, so it goes with its thread's locals."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # where another thread has dropped the store
            self.connection.close()


class _TextOnlyDisk(diskcache.Disk):  # type: ignore[misc]
    """Never unpickles (CVE-2025-69872), nor opens a file that the database names."""

    def fetch(self, mode: int, filename: str, value: object, read: bool) -> object:
        return value if mode == MODE_RAW else None

    def get(self, key: object, raw: bool) -> object:
        return key if raw else None

    def remove(self, file_path: str) -> None:
        pass
