"""One build of a site in both languages."""

from __future__ import annotations

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from mkdocs.utils import CountHandler

from mkdocs_ko_translate.hosts.zensical.compat.runtime import StrictAbortError
from mkdocs_ko_translate.hosts.zensical.korean_pass import build_korean
from mkdocs_ko_translate.hosts.zensical.origin import ZensicalSite, load_site
from mkdocs_ko_translate.hosts.zensical.reading import EnglishBuild, build_english
from mkdocs_ko_translate.hosts.zensical.spare_cache import spare_cache
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.site.edition import complete
from mkdocs_ko_translate.site.korean.sitemap import add_korean_to_sitemap
from mkdocs_ko_translate.site.project import log, shown


def build(path: Path, *, strict: bool) -> bool:
    """Say whether the build passed."""
    origin = load_site(path)
    project = origin.project
    with (
        logged_to_terminal() as counter,
        spare_cache(project),
        tempfile.TemporaryDirectory() as scratch,
    ):
        log.info(f"Building {shown(origin.site_dir)} with Zensical")
        try:
            folder = Path(scratch) if project.korean_only else origin.site_dir
            english = publish_english(origin, folder, strict=strict)
        except StrictAbortError:
            log.error(
                "Aborted, since Zensical found issues in strict mode. Nothing was translated."
            )
            return False
        _build_korean(english)
        warnings = sum(count for _, count in counter.get_counts())
        if warnings and (strict or origin.config["strict"]):
            log.error(f"Aborted with {counted(warnings, 'warning')} in strict mode.")
            return False
    return True


def _build_korean(english: EnglishBuild) -> None:
    origin = english.origin
    project, folder = origin.project, origin.site_dir / origin.project.prefix
    write = partial(build_korean, english, folder=folder)
    complete(project, english.site, origin.path, english.folder, folder, write)
    if not project.korean_only:
        add_korean_to_sitemap(origin.site_dir)


def publish_english(origin: ZensicalSite, folder: Path, *, strict: bool = False) -> EnglishBuild:
    english = build_english(origin, folder, strict=strict)
    if not origin.project.korean_only:
        urls = {name: english.rendered[name][0].url for name in english.titles}
        english.switcher.finish_english(folder, urls)
    return english


@contextmanager
def logged_to_terminal() -> Iterator[CountHandler]:
    """Show our log as MkDocs would, and count its warnings."""
    logger, terminal, counter = logging.getLogger("mkdocs"), logging.StreamHandler(), CountHandler()
    terminal.setFormatter(logging.Formatter("%(levelname)-7s -  %(message)s"))
    counter.setLevel(logging.WARNING)
    logger.setLevel(logging.INFO)
    logger.addHandler(terminal)
    log.logger.addHandler(counter)  # Zensical's strict mode does not count mkdocstrings' either
    try:
        yield counter
    finally:
        logger.removeHandler(terminal)
        log.logger.removeHandler(counter)
