"""The catalog: one gettext PO file a page, which people review, correct and commit.

`Catalog` is the folder as it was at one moment. `save` is the only code that changes the folder.
"""

from __future__ import annotations

import glob
import os
import re
import tempfile
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from mkdocs_ko_translate.errors import CatalogError, InputError
from mkdocs_ko_translate.files import replace_file
from mkdocs_ko_translate.storage import catalog_format
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.storage.catalog_entry import Entry, Message, fingerprint
from mkdocs_ko_translate.storage.catalog_format import CatalogFile
from mkdocs_ko_translate.storage.catalog_merge import (
    FileChange,
    follow_moves,
    merge,
    without_duplicates,
)

__all__ = ["Catalog", "Entry", "FileChange", "Message", "file_for", "fingerprint", "save"]

SITE_FILE = "mkdocs.yml.po"
MAX_BYTES = 50_000_000
_LOCK_SECONDS = 120
_FROM_SOURCE_CODE = re.compile(rb"^(?:#: |msgid_plural )", re.MULTILINE)


def file_for(page: str) -> str:
    name = str(PurePosixPath(page).with_suffix(".po")) if page else SITE_FILE
    return unicodedata.normalize("NFC", name)


class Catalog:
    """Our files under one folder, by their path within it. Other programs' files are left out."""

    def __init__(self, folder: Path, names: Iterable[str] | None = None) -> None:
        """`names` limits it to some pages' files."""
        self.folder = folder
        self.files: dict[str, list[Entry]] = {}
        self.broken: dict[str, list[CatalogError]] = {}
        """What is wrong in each file. One that is not also in `files` could not be read at all."""
        self.unreadable: dict[str, list[Entry]] = {}
        """An entry without Korean for each message that a broken file seems to have."""
        self._unmarked: dict[str, bytes] = {}
        self._entry_lines = lru_cache(maxsize=8)(_lines_in)
        for name, path in _paths(folder, None if names is None else set(names)).items():
            try:
                data = _read(path)
            except CatalogError as error:
                self.broken[name] = [error]
                continue
            if names is not None or catalog_format.is_marked(data):
                self._add(name, data)
            else:
                self._unmarked[name] = data

    def __bool__(self) -> bool:
        unmarked = (not _FROM_SOURCE_CODE.search(data) for data in self._unmarked.values())
        return bool(self.files or self.broken) or any(unmarked)

    def claim(self, names: Iterable[str]) -> None:
        """Read these pages' files even if they lack our header, as one that a person began does."""
        for name in self._unmarked.keys() & names:
            self._add(name, self._unmarked.pop(name))

    def locate(self, entry: Entry, page: str) -> tuple[Path, int]:
        """Give the file and the line that a page's entry has now, after any saves."""
        for name in (file_for(page), entry.file):
            for path in _paths(self.folder, [name]).values():
                with suppress(CatalogError):
                    line = self._entry_lines(_read(path)).get((entry.english, entry.korean))
                    if line:
                        return path, line
        return self.folder / entry.file, entry.line

    def errors(self) -> Iterator[tuple[Path, CatalogError]]:
        """List what is wrong in the broken files, at the lines that it has after any saves."""
        for name, errors in Catalog(self.folder, self.broken).broken.items():
            yield from ((self.folder / name, error) for error in errors)

    def is_writable(self, name: str) -> bool:
        return name in self.files or name not in self.broken

    def unreadable_english(self, name: str) -> set[str]:
        """All the entries for such English stay as they are, since their contexts go together."""
        return {entry.english for entry in self.unreadable.get(name, ())}

    def can_store(self, name: str, english: str) -> bool:
        return self.is_writable(name) and english not in self.unreadable_english(name)

    def _add(self, name: str, data: bytes) -> None:
        try:
            file = _parse(data, name)
        except CatalogError as error:
            file = CatalogFile(errors=[error], malformed={0: data.decode(errors="replace")})
        else:
            self.files[name] = without_duplicates(file.entries)
        if file.errors:
            self.broken[name] = file.errors
            self.unreadable[name] = [
                Entry(english, context=context, file=name, line=line)
                for line, text in file.malformed.items()
                for english, context in catalog_format.messages_in(text)
            ]


def save(folder: Path, changes: Mapping[str, FileChange]) -> list[str]:
    """Merge changes into the files as they are now, and list those that changed.

    A file that is left empty is deleted. Whenever the process dies, each entry is in some file.
    """
    if not changes:
        return []
    with _locked(folder):
        paths = {name: folder / name for name in changes} | _paths(folder, changes)
        changes = _one_for_each_file(changes, paths)
        found = {name: _LockedFile(paths[name], name) for name in changes}
        changes = follow_moves(changes, {name: file.entries for name, file in found.items()})
        changed = {name for name, change in _in_safe_order(changes) if found[name].apply(change)}
    return sorted(changed)


def _one_for_each_file(
    changes: Mapping[str, FileChange], paths: Mapping[str, Path]
) -> dict[str, FileChange]:
    """A file has two names through a link, or where the disk ignores case."""
    joined: dict[str, FileChange] = {}
    first_names: dict[object, str] = {}
    for name, change in changes.items():
        identity: object = name
        with suppress(OSError):
            status = paths[name].stat()
            identity = (status.st_dev, status.st_ino or name)
        first = first_names.setdefault(identity, name)
        if first == name:
            joined[name] = change
        else:
            before, after = joined[first]
            entries = without_duplicates([*after, *change.after])
            joined[first] = FileChange(before or change.before, entries)
    return joined


def _in_safe_order(changes: Mapping[str, FileChange]) -> Iterator[tuple[str, FileChange]]:
    """First write each entry that moves to its new file, and only then take any out."""
    for name, (before, after) in changes.items():
        if any(entry.file not in ("", name) for entry in after):
            staying = {entry.message for entry in after}
            leaving = [entry for entry in before if entry.message not in staying]
            yield name, FileChange(before, [*after, *leaving])
    for name, (before, after) in changes.items():
        yield name, FileChange(before, after)


class _LockedFile:
    """One file while the lock is held. Editors take no lock, so it is read before each write."""

    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name
        self._data = b""
        self._file = CatalogFile()
        self.entries: list[Entry] = []
        self._refresh()

    def apply(self, change: FileChange) -> bool:
        self._refresh()
        entries = merge(change, self.entries)
        file = self._file
        if entries == file.entries and all(entry in file.blocks for entry in entries):
            return False
        try:
            if entries or file.has_other_text:
                replace_file(self._path, catalog_format.write(entries, file).encode())
            else:
                self._path.unlink()
        except OSError as error:
            raise InputError(
                f"{self._path} cannot be written ({error.strerror}). "
                "If another program has it open, close that."
            ) from error
        return True

    def _refresh(self) -> None:
        try:
            data = _read(self._path) if self._path.exists() else b""
            if data != self._data:
                self._data, self._file = data, _parse(data, self._name)
                self.entries = without_duplicates(self._file.entries)
        except CatalogError as error:
            raise InputError(f"{self._path}:{error.line}: {error}. It was not written.") from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # most builds never write

    # Outside the project, where git cannot see it. The system frees it if the process dies.
    path = Path(tempfile.gettempdir(), f"ko-translate-{digest(str(folder.resolve()))}.lock")
    try:
        lock = FileLock(path, timeout=_LOCK_SECONDS, mode=0o666).acquire()
    except Timeout as error:
        raise InputError(f"Another ko-translate is still writing to {folder}.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be locked ({error.strerror}).") from error
    with lock:
        yield


def _paths(folder: Path, names: Collection[str] | None) -> dict[str, Path]:
    """Find the PO files, or some of them, but none where gettext keeps an application's own."""
    if names is not None and all(map(str.isascii, names)):  # else the disk may spell them otherwise
        return {name: folder / name for name in names if os.path.lexists(folder / name)}
    # `Path.rglob` would pass over a linked folder.
    on_disk = glob.glob("**/*.po", root_dir=folder, recursive=True, include_hidden=True)
    found = {unicodedata.normalize("NFC", Path(name).as_posix()): folder / name for name in on_disk}
    wanted = found.keys() if names is None else found.keys() & names
    return {name: found[name] for name in sorted(wanted) if "LC_MESSAGES/" not in name}


def _lines_in(data: bytes) -> dict[tuple[str, str], int]:
    return {(e.english, e.korean): e.line for e in reversed(_parse(data, "").entries)}


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CatalogError(f"the file is over {MAX_BYTES // 10**6} MB", 1)
        return path.read_bytes()
    except OSError as error:
        raise CatalogError(f"the file cannot be read ({error.strerror})", 1) from error


def _parse(data: bytes, name: str) -> CatalogFile:
    if not catalog_format.is_marked(data) and _FROM_SOURCE_CODE.search(data):
        raise CatalogError("this is another program's file: move it, or set `catalog_dir`", 1)
    return parse_bytes(data, name)


def read_file(path: Path, name: str) -> CatalogFile:
    """Read a PO file from outside the catalog. Its entries get `name` as their file."""
    return parse_bytes(_read(path), name)


def parse_bytes(data: bytes, name: str) -> CatalogFile:
    try:
        return catalog_format.parse(data.decode("utf-8-sig"), name)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise CatalogError("the file is not UTF-8: save it as UTF-8", line) from error
