"""The mkdocs.yml of an exported project: the original, in Korean and without this plugin."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from mkdocs.structure.pages import Page

from mkdocs_ko_translate.hosts.raw_yaml import as_mapping
from mkdocs_ko_translate.site.project import KOREAN_FOLDER

SNIPPETS = "ko-snippets"


def make_standalone(
    raw: dict[str, Any], root: Path, folder: Path, without: Collection[str]
) -> None:
    """Change `raw` so that it builds the Korean files in `folder`, without some plugins."""
    raw["docs_dir"] = "docs"
    raw.pop("site_dir", None)
    raw.pop("watch", None)
    plugins = raw.get("plugins", ["search"])
    if isinstance(plugins, dict):
        raw["plugins"] = {name: options for name, options in plugins.items() if name not in without}
    else:
        raw["plugins"] = [e for e in plugins if as_mapping([e]).keys().isdisjoint(without)]
    handlers = as_mapping(plugins).get("mkdocstrings", {}).get("handlers") or {}
    if "mkdocstrings" in as_mapping(plugins) and isinstance(python := handlers.get("python"), dict):
        python["paths"] = [
            Path(os.path.relpath(root / p, folder)).as_posix() for p in python.get("paths", ["."])
        ]
    extensions = as_mapping(raw.get("markdown_extensions"))
    if (
        not {"attr_list", "markdown.extensions.attr_list", "extra", "pymdownx.extra"}
        & extensions.keys()
    ):
        extensions["attr_list"] = {}  # which pins heading ids
    if "pymdownx.snippets" in extensions:
        # Zensical has no `!relative`, and MkDocs reads a plain path from the working folder.
        extensions["pymdownx.snippets"]["base_path"] = [SNIPPETS, (folder / SNIPPETS).as_posix()]
    raw["markdown_extensions"] = [
        {name: options} if options else name for name, options in extensions.items()
    ]
    theme = raw.get("theme") or "mkdocs"
    raw["theme"] = ({"name": theme} if not isinstance(theme, dict) else theme) | {"language": "ko"}
    if isinstance(raw.get("site_url"), str):
        raw["site_url"] = raw["site_url"].rstrip("/") + f"/{KOREAN_FOLDER}"


def local_resources(raw: dict[str, Any]) -> Iterator[str]:
    """List the files and folders beside mkdocs.yml that the build reads."""
    macros = as_mapping(raw.get("plugins")).get("macros")
    names = [raw["theme"].get("custom_dir"), *(raw.get("hooks") or ())]
    if macros is not None:
        module = macros.get("module_name", "main")
        names += [
            module,
            f"{module}.py",
            macros.get("include_dir"),
            *macros.get("include_yaml", ()),
        ]
    return (name for name in names if isinstance(name, str))


def translate_nav(nav: Any, label: Callable[[str, str], str]) -> Any:
    """`label` takes a page's name, or an empty one for the whole site, and a title."""
    if isinstance(nav, list):
        return [translate_nav(item, label) for item in nav]
    if not isinstance(nav, dict):
        return nav

    def title(english: Any, target: Any) -> Any:
        if not isinstance(english, str):
            return english
        page = target[0] if isinstance(target, list) and target else target
        korean = label(page, english) if isinstance(page, str) else english
        return label("", english) if korean == english else korean

    return {title(english, target): translate_nav(target, label) for english, target in nav.items()}


def spell_out_nav(items: Iterable[Any], titles: Callable[[str], Iterable[str]]) -> list[Any]:
    """Write the navigation that MkDocs or a plugin derives from files with English in them."""

    def entry(item: Any) -> Any:
        children = spell_out_nav(item.children or (), titles)
        if not isinstance(item, Page):
            return {item.title: children or getattr(item, "url", [])}
        name = item.file.src_uri
        if children:  # section-index has made one of a section and its first page
            return {item.title: [name, *children]}
        return {item.title: name} if item.title in titles(name) else name

    return [entry(item) for item in items]
