"""Find which of a site's Markdown extensions work outside a build."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from markdown import Extension

from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.markup.spelling import SpellingExtension


def standalone_renderer(
    extensions: Iterable[str | Extension], configs: Mapping[str, dict[str, Any]]
) -> Renderer:
    """Leave out the extensions that need a running plugin, such as mkdocstrings'."""
    candidates: list[str | Extension] = []
    for given in extensions:
        with suppress(TypeError):  # a plugin's own is made anew, if it can do without it
            if not isinstance(given, SpellingExtension):
                candidates.append(given if isinstance(given, str) else type(given)())
    usable: list[str | Extension] = []

    def add(group: Sequence[str | Extension]) -> None:
        """Nearly always all of them work, which takes one parser to find out."""
        if Renderer([*usable, *group], configs).try_html("a"):
            usable.extend(group)
        elif half := len(group) // 2:
            add(group[:half])
            add(group[half:])

    add(candidates)
    return Renderer(usable, configs)
