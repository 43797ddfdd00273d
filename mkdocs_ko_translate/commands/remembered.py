"""Give a report again without reading the site, if nothing that it was made from has changed."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.storage.fingerprints import are_unchanged, circumstances, digest
from mkdocs_ko_translate.storage.inputs import (
    Inputs,
    make_ignored_folder,
    recording,
    repository_of,
)

if TYPE_CHECKING:
    from mkdocs_ko_translate.commands.workspace import Workspace
    from mkdocs_ko_translate.hosts.host import Host

DEFAULT_CACHE_DIR = ".cache/plugin/ko-translate"
_CACHE_DIR = re.compile(r"""\bcache_dir *[:=] *["']?([^"'\n,}#]+)""")
_TEXT_FILES = (".md", ".yml", ".yaml")
_MOST_KEPT = 8


class Report(NamedTuple):
    """What a command that only reads has to say."""

    text: str
    notes: list[str]
    """For standard error."""
    is_fine: bool = True


def remembered(
    choice: SiteChoice, question: object, make: Callable[[Host], tuple[Report, Workspace]]
) -> Report:
    """`question` is the command and its arguments. `make` also gives the site that it has read."""
    config_path = (choice.find_config() or choice.resolve()[0]).absolute()
    name = f"reports/{digest([question, choice, config_path, Path.cwd()])}.json"
    now = circumstances()
    for folder in _likely_cache_dirs(config_path):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            stored = json.loads((folder / name).read_bytes())
            if stored["circumstances"] == now and are_unchanged(stored["inputs"]):
                return Report(*stored["report"])
    root = repository_of(config_path.parent)
    with recording(root) as inputs:
        from mkdocs_ko_translate.commands.workspace import open_host

        with open_host(choice) as host:
            cache_dir = host.project.settings.cache_dir
            inputs.watch_tree(root, skipped=(host.site_dir, cache_dir))
            _watch_site(inputs, host)
            report, workspace = make(host)
            is_lasting = not (workspace.memory.cache.problem or _may_come_due(workspace))
    if inputs.is_repeatable and is_lasting:
        stored = {"circumstances": now, "inputs": inputs.fingerprints(), "report": report}
        with suppress(OSError):  # the next run only takes longer
            _store(cache_dir, name, json.dumps(stored))
    return report


def _likely_cache_dirs(config_path: Path) -> list[Path]:
    """Loading the config would take longer than all the rest. A wrong guess only costs time."""
    named = _CACHE_DIR.findall(config_path.read_text("utf-8", errors="replace"))
    return [config_path.parent / name.strip() for name in (*named, DEFAULT_CACHE_DIR)]


def _watch_site(inputs: Inputs, host: Host) -> None:
    """Name what may be read out of Python's sight, as by Zensical, or may not be there yet."""
    settings = host.project.settings
    docs = [path for path in host.docs_dir.rglob("*") if path.suffix in _TEXT_FILES]
    inputs.watch_files([host.config_path, *docs])
    inputs.watch_database(settings.cache_dir / "cache.db")
    inputs.watch_folder(settings.catalog_dir)


def _may_come_due(workspace: Workspace) -> bool:
    """A post that is held back until a time of day may be published before the date changes."""
    from mkdocs_ko_translate.site.english.pages import read_source

    days = [str(date.today() + timedelta(days)) for days in (-1, 0, 1)]
    site = workspace.text.site
    held_back = [read_source(file.path) for file in site.unread.values()]
    held_back += (page.source for page in site.pages.values() if page.is_excluded)
    return any(re.search(rf"(?:date|created): *\W?(?:{'|'.join(days)})", s) for s in held_back)


def _store(cache_dir: Path, name: str, text: str) -> None:
    path = cache_dir / name
    make_ignored_folder(path.parent)
    path.write_text(text, encoding="utf-8")  # half a file is no JSON, and so is not believed
    for old in sorted(path.parent.glob("*.json"), key=os.path.getmtime)[:-_MOST_KEPT]:
        old.unlink()
