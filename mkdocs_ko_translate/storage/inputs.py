"""Record all that a piece of work reads, to tell later whether it would give the same answer.

What a site depends on cannot be listed beforehand: plugins and hooks read any file they like.
Python's audit events tell of each one. Work that uses a network, or a program whose answer cannot
be foreseen, is never taken to be repeatable.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from threading import get_ident
from typing import Any

from mkdocs_ko_translate.storage.fingerprints import BY_PRODUCTS, WAYS, Fingerprints, fingerprint

# mkdocstrings formats signatures with ruff, and `platform` asks uname.
_FORESEEABLE_PROGRAMS = ("ruff", "uname")
_UNFORESEEABLE = ("socket.connect", "socket.getaddrinfo", "os.system", "os.exec", "os.spawn")
_MOST_FOLDERS = 20_000


def repository_of(folder: Path) -> Path:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)


def make_ignored_folder(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")


class Inputs:
    """Takes the fingerprint of each thing just before the work first reads it."""

    def __init__(self, root: Path, own: Iterable[Path]) -> None:
        """Files under `root` are compared by content, since a checkout gives them new times.

        `own` are the folders that the work writes to.
        """
        self.is_repeatable = True
        self.written: set[str] = set()
        """The files that the work has opened for writing."""
        self._root = os.path.join(root, "")
        self._found: Fingerprints = {way: {} for way in WAYS}
        self._folders = set(map(os.path.abspath, own))  # and the temporary ones
        if sys.pycache_prefix:  # it takes the place of each `__pycache__`
            self._folders.add(os.path.abspath(sys.pycache_prefix))
        self._own = set(self._folders)  # and all else that it has made
        self._busy: set[int] = set()  # the threads that are taking a fingerprint

    def watch_tree(self, folder: Path, skipped: Iterable[Path] = ()) -> None:
        """Looking for a file that is not there raises no event, so note which files there are."""
        skipped_paths = set(map(os.path.abspath, skipped))
        with self._unheard():
            for number, (path, folders, files) in enumerate(os.walk(os.path.abspath(folder))):
                if number == _MOST_FOLDERS:
                    self.is_repeatable = False
                    return
                if path in skipped_paths or path in self._own or "pyvenv.cfg" in files:
                    folders.clear()
                    continue
                self._note("listing", path)
                folders[:] = (f for f in folders if f[0] != "." and f not in BY_PRODUCTS)

    def watch_files(self, paths: Iterable[Path]) -> None:
        """Name files that are read out of Python's sight, or whose absence counts."""
        with self._unheard():
            for path in paths:
                self._note_file(os.path.abspath(path))

    def watch_folder(self, path: Path) -> None:
        with self._unheard():
            self._note("listing", os.path.abspath(path))

    def watch_database(self, path: Path) -> None:
        """Take it as it is now, even if the work has written to it."""
        with self._unheard():
            self._found["rows"][os.path.abspath(path)] = fingerprint("rows", os.path.abspath(path))

    def has_side_effects(self) -> bool:
        """Say whether the work wrote a file that is neither in its own folders nor a by-product."""
        return not all(
            path.startswith(("/dev/", *(os.path.join(folder, "") for folder in self._folders)))
            or path in self._folders
            or not set(BY_PRODUCTS).isdisjoint(Path(path).parts)
            for path in self.written
        )

    def fingerprints(self) -> Fingerprints:
        """Call this when the work is done."""
        with self._unheard():
            # Those that were compiled earlier are not opened.
            for module in list(sys.modules.values()):
                if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str):
                    self._note_file(os.path.abspath(file))
            for folder in sys.path:
                self._note("listing", os.path.abspath(folder))
        return self._found

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if get_ident() in self._busy:
            return
        with self._unheard():
            if event in _UNFORESEEABLE:
                self.is_repeatable = False
            elif event == "subprocess.Popen":
                self._note_program(arguments[0] or "")
            elif event == "os.fork":  # git-revision-date-localized asks git from other processes
                self._note_program("git" if "git" in sys.modules else "")
            elif isinstance(arguments[0], str | bytes | os.PathLike):
                self._note_path(event, os.path.abspath(os.fsdecode(arguments[0])), arguments)

    def _note_path(self, event: str, path: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self.written.add(path)
        if event.startswith("tempfile."):
            self._folders.add(path)
        if event.startswith("tempfile.") or (event == "open" and arguments[2] & os.O_TRUNC):
            self._own.add(path)
        elif event == "sqlite3.connect":
            self._note("rows", path)
        elif event != "open":
            self._note("listing", path)
        elif "__pycache__" in path or path.endswith(".pyc"):
            # Python reads this in place of a module that is unchanged.
            with suppress(ValueError):
                self._note_file(source_from_cache(path))
        elif not arguments[2] & os.O_WRONLY:
            self._note_file(path)

    def _note_program(self, program: Any) -> None:
        name = Path(os.fsdecode(program)).stem
        if name == "git":
            self._note("commits", self._root)
        elif name not in _FORESEEABLE_PROGRAMS:
            self.is_repeatable = False

    def _note_file(self, path: str) -> None:
        if path.startswith(("/dev/", "/proc/", "/sys/")):
            return
        is_the_sites = path.startswith(self._root) and "site-packages" not in path
        self._note("content" if is_the_sites else "status", path)

    def _note(self, way: str, path: str) -> None:
        if path not in self._found[way] and not self._is_own(path):
            self._found[way][path] = fingerprint(way, path)

    def _is_own(self, path: str) -> bool:
        while path not in self._own:
            if (parent := os.path.dirname(path)) == path:
                return False
            path = parent
        return True

    @contextmanager
    def _unheard(self) -> Iterator[None]:
        self._busy.add(get_ident())
        try:
            yield
        finally:
            self._busy.discard(get_ident())


_EVENTS = frozenset(
    (
        *_UNFORESEEABLE,
        *"open os.listdir os.scandir os.fork sqlite3.connect subprocess.Popen".split(),
        *("tempfile.mkdtemp", "tempfile.mkstemp"),
    )
)


_RECORDING: list[Inputs] = []


@cache
def _hear_events() -> None:
    """An audit hook cannot be removed, so there is one for all recordings."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS:
            for inputs in _RECORDING:
                inputs.hear(event, arguments)

    sys.addaudithook(hook)


@contextmanager
def recording(root: Path, own: Iterable[Path] = ()) -> Iterator[Inputs]:
    _hear_events()
    _RECORDING.append(inputs := Inputs(root, own))
    try:
        yield inputs
    finally:
        _RECORDING.remove(inputs)


@contextmanager
def unrecorded() -> Iterator[None]:
    """Leave out work whose whole result is stored where the recorded work then reads it."""
    paused = _RECORDING[:]
    _RECORDING.clear()
    try:
        yield
    finally:
        _RECORDING.extend(paused)
