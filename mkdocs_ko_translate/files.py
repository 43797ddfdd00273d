"""Write into a user's project so that neither a crash nor `git add` does harm."""

from __future__ import annotations

import os
import shutil
import time
from pathlib import Path

_DRAFTS = ".ko-translate-tmp"
_PAUSES = (0.01, 0.03, 0.1, 0.3)


def relative_path(path: Path | str, start: Path) -> str:
    """Spell a path for a configuration. From another drive, Windows has only the whole path."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:
        return Path(path).absolute().as_posix()


def make_ignored_folder(folder: Path) -> None:
    """Make a folder that git leaves alone."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_bytes(b"*\n")


def replace_file(path: Path, data: bytes) -> None:
    """Replace a file in one step. It keeps its mode, and a link stays a link."""
    path = path.resolve()
    draft = path.with_name(_DRAFTS) / "draft"
    try:
        make_ignored_folder(draft.parent)  # in case the process dies and leaves it behind
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        _move(draft, path)
    finally:
        shutil.rmtree(draft.parent, ignore_errors=True)


def _move(draft: Path, path: Path) -> None:
    """Windows replaces no file that a program has open.

    A virus scanner soon lets go. A viewer does not, but it allows the file to be written in place.
    """
    for pause in _PAUSES:
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    with path.open("r+b") as file:
        file.write(draft.read_bytes())
        file.truncate()
