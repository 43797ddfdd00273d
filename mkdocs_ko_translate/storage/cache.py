"""What the model was paid for: one JSON entry a segment, in diskcache, never evicted."""

from __future__ import annotations

import hashlib
import json
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import diskcache

from mkdocs_ko_translate.errors import RunStoppedError
from mkdocs_ko_translate.files import make_ignored_folder
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.compat.diskcache import Store

FORMAT_VERSION = 3
DATABASE = "cache.db"  # diskcache's name for it
_KEY_PREFIX = "1:"  # changes only with the boundaries of segments, which would orphan every record
REFRESH_KEY = "refresh"
"""Holds the `--refresh` that has been begun and not finished."""
_CHECKS_OF_MEANING = ("bounds", "negation", "direction", "numbers")
_STORAGE_ERRORS = (sqlite3.Error, OSError, diskcache.Timeout)


@dataclass(slots=True)
class Translation:
    """One Korean that a model wrote."""

    korean: str
    code: list[str] = field(default_factory=list)
    """The text of each slot as the model saw it."""
    cleared: dict[str, str] = field(default_factory=dict)
    """The editor's reason for each flag that it has cleared, by the flag's key."""
    is_format_1: bool = False


@dataclass(slots=True)
class Failure:
    """How far one model has got with a segment, so that the next run goes on from there."""

    attempts: int = 0
    faults: list[list[str]] = field(default_factory=list)
    """The rule and the message of each fault in the last reply."""
    reply: str = ""
    max_batch_size: int = 1000
    """The most segments in a request with this one. It shrinks when a reply leaves this one out."""
    offenders: list[str] = field(default_factory=list)
    """The terms, names and numbers that the model has got wrong in this segment."""
    is_usable: bool = False
    """True where `reply` is whole Korean for the segment, which other rules might let pass."""


@dataclass(slots=True)
class Record:
    """All that is stored for one English text."""

    accepted: list[Translation] = field(default_factory=list)
    """Every translation that once passed, newest first: undoing a glossary edit costs nothing."""
    draft: Translation | None = None
    """The translation that waits for the editor."""
    failures: dict[str, Failure] = field(default_factory=dict)
    """By a digest of the model and the rules that it failed under."""
    refresh: str = ""
    """The `--refresh` that last requested Korean for it."""

    @classmethod
    def read(cls, value: Any) -> Record:
        """Take a stored value of any format. A damaged one is as good as none."""
        try:
            if "accepted" not in value:
                return _converted(value)
            return cls(
                [Translation(**fields) for fields in value["accepted"]],
                Translation(**value["draft"]) if value["draft"] else None,
                {key: Failure(**fields) for key, fields in value["failures"].items()},
                value["refresh"],
            )
        except (AttributeError, KeyError, TypeError, ValueError):
            return cls()


def _converted(value: Any) -> Record:
    """Read a record of format 1 or 2, which listed bare Korean and kept a draft as a failure."""
    korean = [text for text in value.get("korean", []) if isinstance(text, str)]
    code, format_1 = value.get("code", {}), value.get("format_1", korean)
    record = Record(refresh=value.get("refresh", ""))
    record.accepted = [
        Translation(text, code.get(text, []), {}, text in format_1) for text in korean
    ]
    for key, old in value.get("failures", {}).items():
        # No check would now see what these found, so such a reply must not get a second chance.
        is_wrong = any(rule in _CHECKS_OF_MEANING for rule, _ in old.get("faults", ()))
        if old.get("is_doubted"):
            record.draft = Translation(old["reply"])
        elif old.get("is_usable") and not is_wrong:
            record.failures[key] = Failure(reply=old["reply"], is_usable=True)
    return record


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def key_of(segment: Segment, revises: str = "", *, in_any_sense: bool = False) -> str:
    """Leave out the page, the model, the glossary and the slots' contents: all may change freely.

    `revises` is a person's wording that the translation has to build on.
    """
    sense = [segment.sense] if segment.sense and not in_any_sense else []
    return _KEY_PREFIX + digest(segment.is_title, segment.stored_text, revises, *sense)


class Cache:
    """Reads never raise. After any trouble `problem` says what it was, and writes refuse."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problem = ""
        self.writes = 0
        """How often this object has changed the cache."""
        self._store: Store | None = None
        self._opening = threading.Lock()
        self._copy: tempfile.TemporaryDirectory[str] | None = None

    @property
    def exists(self) -> bool:
        return (self.folder / DATABASE).exists()

    def get(self, key: str) -> Record:
        return Record.read(self.get_json(key))

    def set_draft(self, key: str, draft: Translation | None, *, is_redo: bool = False) -> None:
        with self._changing(key, is_redo) as record:
            record.draft = draft

    def accept(self, key: str, translation: Translation, *, is_redo: bool = False) -> None:
        with self._changing(key, is_redo) as record:
            others = [other for other in record.accepted if other.korean != translation.korean]
            record.accepted, record.draft, record.failures = [translation, *others], None, {}

    def set_failure(self, key: str, retry_key: str, failure: Failure) -> None:
        with self._changing(key) as record:
            record.failures[retry_key] = failure

    def get_json(self, key: str) -> Any:
        try:
            if self._store is None and self.exists:
                self._open_once()
            value = None if self._store is None else self._store.get(key)
        except _STORAGE_ERRORS as error:
            self._note(error)
            return {}
        try:
            return json.loads(value) if isinstance(value, str) else {}
        except ValueError:
            return {}

    def set_json(self, key: str, value: object) -> None:
        with self.writing() as store:
            store.set(key, json.dumps(value, ensure_ascii=False))

    @contextmanager
    def writing(self) -> Iterator[Store]:
        """Open a transaction. Nothing is paid for that could not be kept, so this stops a run."""
        try:
            self._open_once()
            if self._store is None or self.problem:
                raise RunStoppedError(self.problem)
            with self._store.transact():
                yield self._store
            self.writes += 1
        except _STORAGE_ERRORS as error:
            self._note(error)
            raise RunStoppedError(self.problem) from error

    def close(self) -> None:
        if self._store is not None:
            self._store.close()
            self._store = None
        if self._copy:
            self._copy.cleanup()

    @contextmanager
    def _changing(self, key: str, is_redo: bool = False) -> Iterator[Record]:
        with self.writing():
            record = self.get(key)
            yield record
            if is_redo:
                record.refresh = self.get_json(REFRESH_KEY).get("id", "")
            self.set_json(key, asdict(record))

    def _open_once(self) -> None:
        """Threads of the preview share a cache. A second store would wait on the first's lock."""
        with self._opening:
            if self._store is None and not self.problem:
                self._open()

    def _open(self) -> None:
        try:
            make_ignored_folder(self.folder)
            self._store = Store(self.folder)
        except (sqlite3.OperationalError, OSError) as error:
            self._note(error)
            # diskcache writes whenever it opens, so a read-only cache is read through a copy.
            self._copy = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            for file in self.folder.glob(f"{DATABASE}*"):
                shutil.copyfile(file, Path(self._copy.name, file.name))
            self._store = Store(Path(self._copy.name))

    def _note(self, error: Exception) -> None:
        if self.problem:
            return
        if isinstance(error, sqlite3.OperationalError | OSError | diskcache.Timeout):
            self.problem = (
                f"The cache in {self.folder} cannot be written ({error}). Free some disk space, "
                "make the folder writable, or choose another `cache_dir`."
            )
        else:
            self.problem = (
                f"The cache in {self.folder} is corrupt ({error}) and was left as it is. "
                "Restore it from a copy, or delete the folder to start afresh."
            )
