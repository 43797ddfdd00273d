"""One build of a site in both languages."""

from __future__ import annotations

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from mkdocs.utils import CountHandler

from mkdocs_ko_translate.hosts.zensical.compat.runtime import StrictAbortError, run_command
from mkdocs_ko_translate.hosts.zensical.korean_pass import build_korean, rewrite_page
from mkdocs_ko_translate.hosts.zensical.origin import ZensicalSite, is_switched_off, load_site
from mkdocs_ko_translate.hosts.zensical.reading import EnglishPass
from mkdocs_ko_translate.hosts.zensical.spare_cache import spare_cache
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.site.build import build_korean_site
from mkdocs_ko_translate.site.languages import ENGLISH, ERROR_PAGE
from mkdocs_ko_translate.site.project import display_path, log


def build(path: Path, *, strict: bool) -> bool:
    """Say whether the build passed."""
    with logged_to_terminal() as counter:
        try:
            if is_switched_off(path):
                run_command("build", path, ["--strict"] if strict else [])
                return True
            origin = load_site(path)
            _build_both(origin, strict=strict)
        except StrictAbortError:
            log.error(
                "Aborted, since Zensical found issues in strict mode. Nothing was translated."
            )
            return False
        warnings = sum(count for _, count in counter.get_counts())
        if warnings and (strict or origin.config["strict"]):
            log.error(f"Aborted with {counted(warnings, 'warning')} in strict mode.")
            return False
    return True


def _build_both(origin: ZensicalSite, *, strict: bool) -> None:
    project = origin.project
    with spare_cache(project), tempfile.TemporaryDirectory() as scratch:
        log.info(f"Building {display_path(project.site_dir)} with Zensical")
        folder = Path(scratch) if project.korean_only else project.site_dir
        english = publish_english(origin, folder, strict=strict)
        korean_dir = project.korean_dir
        write = partial(build_korean, english, folder=korean_dir)
        build_korean_site(project, english.site, origin.path, folder, korean_dir, write)
        log.info(f"Wrote the Korean site to {display_path(korean_dir)}")


def publish_english(origin: ZensicalSite, folder: Path, *, strict: bool = False) -> EnglishPass:
    english = EnglishPass(origin, folder)
    english.run(strict=strict)
    if origin.project.korean_only:
        return english
    switcher, code = english.switcher, ENGLISH.code
    for url in map(english.url_of, english.titles):
        rewrite_page(folder, url, partial(switcher.add_to_page, url=url, code=code))
    rewrite_page(folder, ERROR_PAGE, partial(switcher.add_to_template, url=ERROR_PAGE, code=code))
    return english


@contextmanager
def logged_to_terminal() -> Iterator[CountHandler]:
    """Show our log as MkDocs would, and count its warnings."""
    logger, terminal, counter = logging.getLogger("mkdocs"), logging.StreamHandler(), CountHandler()
    terminal.setFormatter(logging.Formatter("%(levelname)-7s -  %(message)s"))
    counter.setLevel(logging.WARNING)
    logger.setLevel(logging.INFO)
    logger.addHandler(terminal)
    logger.propagate = False  # an extension, such as mdx_include, may give the root a handler too
    log.logger.addHandler(counter)  # Zensical's strict mode does not count mkdocstrings' either
    try:
        yield counter
    finally:
        logger.propagate = True
        logger.removeHandler(terminal)
        log.logger.removeHandler(counter)
