"""Keep the last Korean site, and put it back in place of a build that would only repeat it.

That is so if the English site came out the same, and all that the Korean build read is unchanged.
A build that warned, left work for a model or wrote outside the site is never kept.
"""

from __future__ import annotations

import filecmp
import json
import logging
import os
import re
import shutil
import time
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from mkdocs.utils import CountHandler

from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.project import Project, log
from mkdocs_ko_translate.storage import inputs
from mkdocs_ko_translate.storage.fingerprints import are_unchanged, circumstances, digest

Build = Callable[[], list[str] | None]
"""Builds the Korean site. Gives what a repeat would say, or None if a repeat would do more."""

_MANIFEST = ".ko-translate.json"
# MkDocs' own themes end the home page with this, in a comment.
_BUILD_TIME = re.compile(rb"Build Date UTC *: [^\n]*")


def restore_or_build(
    project: Project, site: EnglishSite, site_dir: Path, origin: object, build: Build
) -> None:
    """Call this once the English site is written. `origin` is what the command line set."""
    # With `korean_only` there is no whole English site to compare. Each run of a CI job has
    # variables of its own, so there a copy would only swell the job's cache.
    if project.korean_only or os.environ.get("CI"):
        build()
    elif not (last := _LastBuild(project, site, site_dir, origin)).restore():
        last.replace(build)


class _LastBuild:
    """The Korean site of one config, as it was last built."""

    def __init__(self, project: Project, site: EnglishSite, site_dir: Path, origin: object) -> None:
        self._project = project
        self._site_dir = site_dir
        self._prefix = project.prefix
        self._archive = project.settings.cache_dir / "last-build" / "korean.zip"
        # The level decides which warnings a build gives at all.
        level = logging.getLogger("mkdocs").getEffectiveLevel()
        self._english_files = set(_files_in(site_dir))
        self._key = digest([circumstances(), origin, site_dir, level, *self._describe(site)])

    def restore(self) -> bool:
        """Write the Korean site and repeat what its build said, if that is all there is to do."""
        started = time.monotonic()
        with (
            suppress(OSError, zipfile.BadZipFile, ValueError, KeyError, TypeError),
            zipfile.ZipFile(self._archive) as archive,
        ):
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["key"] == self._key and are_unchanged(manifest["inputs"]):
                archive.extractall(self._site_dir, set(archive.namelist()) - {_MANIFEST})
                for name in set(manifest["as_in_english"]) & self._english_files:
                    korean = self._site_dir / self._prefix / name
                    korean.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(self._site_dir / name, korean)
                *notes, summary = manifest["messages"]
                for message in (*notes, f"{summary}; {time.monotonic() - started:.1f} s"):
                    log.info(message)
                return True
        return False

    def replace(self, build: Build) -> None:
        settings, root = self._project.settings, inputs.repository_of(self._project.root)
        logger, warnings = logging.getLogger("mkdocs"), CountHandler(level=logging.WARNING)
        logger.addHandler(warnings)
        try:
            with inputs.recording(root, own=(self._site_dir, settings.cache_dir)) as read:
                read.watch_tree(root)
                read.watch_files(self._project.glossary_files)
                read.watch_folder(settings.catalog_dir)
                messages = build()
        finally:
            logger.removeHandler(warnings)
        is_clean = read.is_repeatable and not (read.has_side_effects() or warnings.get_counts())
        if messages and is_clean:
            read.watch_database(settings.cache_dir / "cache.db")  # with what the build has bought
            manifest = {"key": self._key, "inputs": read.fingerprints(), "messages": messages}
            with suppress(OSError, ValueError):  # the next build only takes longer
                self._store(manifest, read.written)

    def _store(self, manifest: dict[str, Any], written: Collection[str]) -> None:
        """Keep what was added to the site or written anew, such as the English sitemap."""
        names = _files_in(self._site_dir)
        if not self._english_files.issubset(names):
            return
        inputs.make_ignored_folder(self._archive.parent)
        draft, shared = self._archive.with_suffix(f".{os.getpid()}"), []
        try:
            with zipfile.ZipFile(draft, "w") as archive:
                for name in names:
                    path, twin = self._site_dir / name, name.removeprefix(self._prefix)
                    if name in self._english_files and os.path.abspath(path) not in written:
                        continue
                    has_twin = twin != name and twin in self._english_files
                    if has_twin and filecmp.cmp(path, self._site_dir / twin, shallow=False):
                        shared.append(twin)
                    else:
                        archive.write(path, name)
                archive.writestr(_MANIFEST, json.dumps(manifest | {"as_in_english": shared}))
            draft.replace(self._archive)
        finally:
            draft.unlink(missing_ok=True)

    def _describe(self, site: EnglishSite) -> Iterator[object]:
        """Whatever depends on the time or on chance shows in the English site too."""
        yield site.labels, site.templates, site.unread, site.orphans
        for page in site.pages.values():
            text = f"{page.source}\0{page.html}".encode(errors="replace")
            yield page.name, page.is_excluded, sha256(text).digest()
        for name in sorted(self._english_files):
            path = self._site_dir / name
            if name.endswith((".html", ".xml")):
                yield name, sha256(_BUILD_TIME.sub(b"", path.read_bytes())).digest()
            else:
                yield name, path.stat().st_size


def _files_in(folder: Path) -> list[str]:
    """MkDocs does not clean away what is hidden at the top of a site, such as a `.git`."""
    tops = (path for path in folder.iterdir() if not path.name.startswith("."))
    paths = (path for top in tops for path in (top.rglob("*") if top.is_dir() else [top]))
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())
