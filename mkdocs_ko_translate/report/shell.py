"""Commands for a reader to copy, which work from the folder that the tool was run in."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from pathlib import Path

_FOUND_WITHOUT_A_FLAG = ("mkdocs.yml", "zensical.toml")
_COMMAND = re.compile(r"`(?![^`]* -f )(ko-translate [a-z][^`]*)`")


def command_line(config_path: Path | None, *arguments: str) -> str:
    """
    >>> command_line(Path("site/mkdocs.yml"), "translate", "index.md")
    'ko-translate translate index.md -f site/mkdocs.yml'
    """
    return _joined(["ko-translate", *arguments, *_config_flag(config_path)])


def with_config(message: str, config_path: Path | None) -> str:
    """Add `-f`, if it is needed, to each of our commands that a message has in backticks."""
    if "`ko-translate " in message and (flag := _config_flag(config_path)):
        return _COMMAND.sub(lambda command: f"`{command[1]} {_joined(flag)}`", message)
    return message


def _config_flag(config_path: Path | None) -> list[str]:
    if config_path is None:
        return []
    path, here = config_path.absolute(), Path.cwd()
    if [here / name for name in _FOUND_WITHOUT_A_FLAG if (here / name).is_file()] == [path]:
        return []
    return ["-f", (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()]


def _joined(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
