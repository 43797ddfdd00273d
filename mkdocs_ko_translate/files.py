"""Write into a user's project so that neither a crash nor `git add` does harm."""

from __future__ import annotations

import shutil
from pathlib import Path

_DRAFTS = ".ko-translate-tmp"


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
        draft.replace(path)
    finally:
        shutil.rmtree(draft.parent, ignore_errors=True)
