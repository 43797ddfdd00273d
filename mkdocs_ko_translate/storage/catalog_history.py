"""The catalog's earlier versions, as git has them."""

from __future__ import annotations

import io
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from mkdocs_ko_translate.errors import CatalogError, InputError
from mkdocs_ko_translate.git import ask_git, output_of, run
from mkdocs_ko_translate.storage.catalog import Catalog, Entry, parse_bytes

_MOST_COMMITS = 50
_BLOBS = re.compile(r"^:\d+ \d+ (\w+) (\w+) ", re.MULTILINE)


def pairs_at(folder: Path, ref: str) -> set[tuple[str, str]]:
    """Give the English and the Korean of each entry that the catalog had at a git ref."""
    home = next(parent for parent in (folder, *folder.parents) if parent.is_dir())
    try:
        commit = run(home, "git", "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except InputError as error:
        raise InputError(
            f"git cannot read {ref!r} ({error}). In CI, fetch that ref first."
        ) from error
    if home != folder or not run(home, "git", "ls-tree", commit):
        return set()
    archive = output_of(home, "git", "archive", "--format=zip", commit)
    with tempfile.TemporaryDirectory() as copy:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(copy)
        files = Catalog(Path(copy)).files.values()
    return {(e.english, e.korean) for entries in files for e in entries if not e.obsolete}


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
    if not folder.is_dir():
        return
    options = ("--follow", "--raw", "--no-abbrev", "--format=", f"--max-count={_MOST_COMMITS}")
    log = ask_git(folder, "--literal-pathspecs", "log", *options, "--", name)
    blobs = (blob for old, new in _BLOBS.findall(log) for blob in (new, old) if blob.strip("0"))
    for blob in dict.fromkeys(blobs):
        with suppress(CatalogError, InputError):
            yield parse_bytes(output_of(folder, "git", "cat-file", "blob", blob), name).entries
