"""Find in git the version of a catalog file that a copy of it was made from."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from mkdocs_ko_translate.errors import CatalogError
from mkdocs_ko_translate.storage.catalog import Entry, parse_bytes

_MOST_COMMITS = 50
_BLOBS = re.compile(rb"^:\d+ \d+ (\w+) (\w+) ", re.MULTILINE)


def origin_of(copy: Sequence[Entry], folder: Path, name: str) -> list[Entry]:
    """Give the committed entries that a copy began as, or none if git does not know them.

    Of versions that fit equally it takes the oldest, so a doubt ends as a conflict.
    """
    wordings = set(map(_wording, copy))
    untouched = {_wording(entry) for entry in copy if entry.korean and not entry.human_edited}
    best: list[Entry] = []
    most = -1
    for version in _versions(folder, name):
        shared = wordings.intersection(map(_wording, version))
        if untouched <= shared and len(shared) >= most:
            best, most = version, len(shared)
    return best


def _wording(entry: Entry) -> tuple[object, ...]:
    return entry.message, entry.korean, entry.human_edited


def _versions(folder: Path, name: str) -> Iterator[list[Entry]]:
    """List a file's committed versions, the newest first."""
    options = ("--follow", "--raw", "--no-abbrev", "--format=", f"--max-count={_MOST_COMMITS}")
    log = _git(folder, "--literal-pathspecs", "log", *options, "--", name)
    blobs = (blob for old, new in _BLOBS.findall(log) for blob in (new, old) if blob.strip(b"0"))
    for blob in dict.fromkeys(blobs):
        with suppress(CatalogError):
            yield parse_bytes(_git(folder, "cat-file", "blob", blob.decode()), name).entries


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        return subprocess.run(
            ["git", *arguments], cwd=folder, capture_output=True, check=False
        ).stdout
    except OSError:  # there is no git, or no catalog yet
        return b""
