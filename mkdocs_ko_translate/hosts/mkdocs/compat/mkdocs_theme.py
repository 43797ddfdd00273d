"""A theme that lists its files without its hidden folders.

MkDocs goes through every file of a theme to find those to copy, and it never copies hidden ones.
Material hides some 14,000 icons, which would be a sixth of the cost of a small second build.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from mkdocs.theme import Theme


class QuickTheme(Theme):
    """The same theme, with a loader that does not walk hidden folders."""

    compiled: BytecodeCache | None = None
    """Shared by all its environments: Material's search makes one for each string it needs."""

    @classmethod
    def like(cls, theme: Theme, compiled: BytecodeCache | None = None) -> QuickTheme:
        options: dict[str, Any] = {**theme, "locale": str(theme.locale)}
        quick = cls(custom_dir=theme.custom_dir, static_templates=theme.static_templates, **options)
        quick.compiled = compiled
        return quick

    def get_env(self) -> Environment:
        env = super().get_env()
        env.loader = _VisibleFilesLoader(self.dirs)
        env.bytecode_cache = self.compiled
        return env


class _VisibleFilesLoader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        names: set[str] = set()
        for root in self.searchpath:
            for folder, subfolders, files in os.walk(root):
                subfolders[:] = [name for name in subfolders if not name.startswith(".")]
                names.update(Path(folder, name).relative_to(root).as_posix() for name in files)
        return sorted(names)
