"""What is used of PyMdown Extensions' private parts: how its snippets find their files."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from markdown import Markdown

from mkdocs_ko_translate.errors import InputError


def note_snippets(parser: Markdown, included: dict[str, Path]) -> None:
    """Have `included` filled with each file that a `--8<--` line reads, by the name in the line."""
    processors: list[Any] = list(parser.preprocessors)
    for snippets in (p for p in processors if type(p).__module__ == "pymdownx.snippets"):
        if not hasattr(snippets, "get_snippet_path"):
            raise InputError(
                "This version of pymdown-extensions is not supported: the files that its snippets "
                "read cannot be told. Install pymdown-extensions 14."
            )

        def find_and_note(name: str, find: Any = snippets.get_snippet_path) -> Any:
            if path := find(name):
                included[name] = Path(path)
            return path

        snippets.get_snippet_path = find_and_note
