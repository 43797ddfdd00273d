"""The catalog as it was at some commit."""

from __future__ import annotations

import io
import subprocess
import tempfile
import zipfile
from pathlib import Path

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.storage.catalog import Catalog


def pairs_at(folder: Path, ref: str) -> set[tuple[str, str]]:
    """Give the English and the Korean of each entry that the catalog had at a git ref."""
    home = next(parent for parent in (folder, *folder.parents) if parent.is_dir())

    def git(*arguments: str) -> bytes:
        done = subprocess.run(["git", *arguments], cwd=home, capture_output=True, check=False)
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip()
            raise InputError(f"git cannot read {ref!r} ({cause}). In CI, fetch that ref first.")
        return done.stdout

    commit = git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
    if home != folder or not git("ls-tree", commit):
        return set()
    with tempfile.TemporaryDirectory() as copy:
        zipfile.ZipFile(io.BytesIO(git("archive", "--format=zip", commit))).extractall(copy)
        files = Catalog(Path(copy)).files.values()
    return {(e.english, e.korean) for entries in files for e in entries if not e.obsolete}
