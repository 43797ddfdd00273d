"""Short stand-ins for files, folders and the like, which change whenever the thing does."""

from __future__ import annotations

import hashlib
import marshal
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

Fingerprints = dict[str, dict[str, str]]
"""By the way in which something is fingerprinted, and then by its path."""

BY_PRODUCTS = ("__pycache__", ".cache", "node_modules")
_SHELLS_OWN = ("_", "OLDPWD", "SHLVL")
_LARGEST_READ = 2**20


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode(errors="replace")).hexdigest()[:32]


def circumstances() -> str:
    """A config or a hook may read any variable, and a page may depend on the date."""
    variables = sorted(item for item in os.environ.items() if item[0] not in _SHELLS_OWN)
    dates = date.today(), datetime.now(UTC).date()
    return digest([variables, sys.executable, sys.version, os.getcwd(), dates])


def _content(path: str) -> str:
    if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_READ:
        return _status(path)
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _status(path: str) -> str:
    status = os.stat(path)
    return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"


def _listing(path: str) -> str:
    return digest(sorted(name for name in os.listdir(path) if name not in BY_PRODUCTS))


def _rows(path: str) -> str:
    """A database's file changes whenever it is opened, so only what it holds counts."""
    import sqlite3

    try:
        with closing(sqlite3.connect(f"{Path(path).as_uri()}?mode=rw", uri=True)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            names = [name for (name,) in tables]
            database.text_factory = bytes  # decoding would take most of the time
            return digest(_unordered(database.execute(f'SELECT * FROM "{n}"')) for n in names)
    except sqlite3.Error:
        return _status(path)


def _unordered(rows: Iterable[tuple[bytes | float | None, ...]]) -> bytes:
    # Later versions of the format write equal values differently if they are one object.
    return hashlib.sha256(b"".join(sorted(marshal.dumps(row, 2) for row in rows))).digest()


def _commits(path: str) -> str:
    import subprocess

    command = ["git", "show-ref", "--head"]
    return digest([subprocess.run(command, cwd=path, capture_output=True, check=False).stdout])


WAYS: dict[str, Callable[[str], str]] = {
    "content": _content,
    "status": _status,
    "listing": _listing,
    "rows": _rows,
    "commits": _commits,
}


def fingerprint(way: str, path: str) -> str:
    try:
        return WAYS[way](path)
    except OSError as error:
        return type(error).__name__


def are_unchanged(fingerprints: Fingerprints) -> bool:
    return all(
        way in WAYS and fingerprint(way, path) == known
        for way, paths in fingerprints.items()
        for path, known in paths.items()
    )
