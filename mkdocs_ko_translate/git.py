"""Run git, and find a site's repository."""

from __future__ import annotations

import subprocess
from pathlib import Path

from mkdocs_ko_translate.errors import InputError


def output_of(folder: Path, *command: str, given: str = "") -> bytes:
    """Give what a program prints. `given` is its input."""
    try:
        done = subprocess.run(command, cwd=folder, input=given.encode(), capture_output=True)
    except FileNotFoundError:
        raise InputError(f"This needs the program `{command[0]}`. Install it.") from None
    if done.returncode:
        cause = (done.stderr.strip() or done.stdout.strip()).decode(errors="replace")
        raise InputError(f"`{' '.join(command[:3])}` failed: {cause}")
    return done.stdout


def run(folder: Path, *command: str, given: str = "") -> str:
    return output_of(folder, *command, given=given).decode(errors="replace").strip()


def ask_git(folder: Path, *arguments: str) -> str:
    """Give nothing where git has no answer."""
    try:
        return run(folder, "git", *arguments)
    except InputError:
        return ""


def folders_to_root(folder: Path) -> list[Path]:
    """List a folder and its parents, up to the root of its repository if it is in one."""
    folders = [folder, *folder.parents]
    root = next((each for each in folders if (each / ".git").exists()), folder)
    return folders[: folders.index(root) + 1]
