"""The mkdocs.yml of an exported project: the original, in Korean and without this plugin."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.files import relative_path
from mkdocs_ko_translate.hosts.choice import HostName
from mkdocs_ko_translate.hosts.raw_config import as_mapping
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.languages import KOREAN

SNIPPETS = "ko-snippets"

_WITH_ATTRIBUTE_LISTS = ("attr_list", "markdown.extensions.attr_list", "extra", "pymdownx.extra")
# Such as `bib_file`, `include_dir`, `data_path` and `custom_templates`, but no cache.
_NAMES_FILES = re.compile(r"^(?!cache).*(?:_(?:files?|dir|path|templates|yaml)|preprocess)$")


def remove_plugins(raw: dict[str, Any], names: Collection[str]) -> None:
    plugins = raw.get("plugins") or []
    if isinstance(plugins, dict):
        raw["plugins"] = {name: options for name, options in plugins.items() if name not in names}
    else:
        raw["plugins"] = [e for e in plugins if as_mapping([e]).keys().isdisjoint(names)]


def merge_option(raw: dict[str, Any], key: str, value: Any) -> None:
    """Add to an option that is a mapping, and replace any other. A theme may be only its name."""
    own = raw.get(key) or {}
    if key == "theme" and not isinstance(own, dict):
        own = {"name": own}
    raw[key] = own | value if isinstance(value, dict) else value


def make_standalone(raw: dict[str, Any], host: HostName, root: Path, folder: Path) -> None:
    """Change `raw` so that it builds the Korean files in `folder`."""
    raw["docs_dir"] = "docs"
    raw.pop("site_dir", None)
    raw.pop("watch", None)
    handlers = as_mapping(raw["plugins"]).get("mkdocstrings", {}).get("handlers") or {}
    if isinstance(python := handlers.get("python"), dict):
        python["paths"] = [relative_path(root / p, folder) for p in python.get("paths", ["."])]
    if host == "mkdocs" or "markdown_extensions" in raw:  # Zensical's own choice has all we need
        raw["markdown_extensions"] = _extensions(raw.get("markdown_extensions"), folder)
    if host == "mkdocs" and not raw.get("theme"):
        raw["theme"] = "mkdocs"
    merge_option(raw, "theme", {"language": KOREAN.code})
    if isinstance(raw.get("site_url"), str):
        raw["site_url"] = raw["site_url"].rstrip("/") + f"/{KOREAN.prefix}"


def _extensions(written: Any, folder: Path) -> Any:
    extensions = as_mapping(written)
    if extensions.keys().isdisjoint(_WITH_ATTRIBUTE_LISTS):
        extensions["attr_list"] = {}  # which pins heading ids
    # In TOML, the dot of `pymdownx.snippets` makes a table within a table.
    snippets = extensions.get("pymdownx.snippets", extensions.get("pymdownx", {}).get("snippets"))
    if snippets is not None:
        # Zensical has no `!relative`, and MkDocs reads a plain path from the working folder.
        snippets["base_path"] = [SNIPPETS, (folder / SNIPPETS).as_posix()]
    if isinstance(written, dict):
        return extensions
    return [{name: options} if options else name for name, options in extensions.items()]


def local_resources(raw: dict[str, Any]) -> Iterator[str]:
    """List what may be files and folders beside mkdocs.yml that the build reads."""
    plugins = as_mapping(raw.get("plugins"))
    names = [raw["theme"].get("custom_dir"), *(raw.get("hooks") or ())]
    if "macros" in plugins:
        module = plugins["macros"].get("module_name", "main")
        names += [module, f"{module}.py"]
    for options in (options for options in plugins.values() if isinstance(options, dict)):
        for value in (value for key, value in options.items() if _NAMES_FILES.search(key)):
            for item in value if isinstance(value, list) else [value]:
                names += item.values() if isinstance(item, dict) else [item]
    return (name for name in names if isinstance(name, str))


def translate_nav(nav: Any, label: Callable[[str, str], str], rename: Callable[[str], str]) -> Any:
    """`label` takes a page's name, or an empty one for the whole site, and a title.

    `rename` gives a page's name in the export.
    """
    if isinstance(nav, list):
        return [translate_nav(item, label, rename) for item in nav]
    if not isinstance(nav, dict):
        return rename(nav) if isinstance(nav, str) else nav

    def title(english: Any, target: Any) -> Any:
        if not isinstance(english, str):
            return english
        page = target[0] if isinstance(target, list) and target else target
        korean = label(page, english) if isinstance(page, str) else english
        return label("", english) if korean == english else korean

    return {
        title(english, target): translate_nav(target, label, rename)
        for english, target in nav.items()
    }


def spell_out_nav(text: SiteText) -> list[Any]:
    """Write the navigation that a host or a plugin derives from files with English in them."""
    names = {page.url: name for name, page in text.site.pages.items()}

    def entry(item: Any) -> Any:
        children = [entry(child) for child in item.children or ()]
        url = getattr(item, "url", None)
        name = item.file.src_uri if hasattr(item, "file") else names.get(url or "")
        if url is None or name is None:
            return {item.title: children or url or []}
        if children:  # section-index has made one of a section and its first page
            return {item.title: [name, *children]}
        has_label = name in text.pages and item.title in text.pages[name].labels
        return {item.title: name} if has_label else name

    return [entry(item) for item in text.site.nav or ()]
