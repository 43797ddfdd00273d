"""A Zensical site's configuration, with our options in it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from mkdocs_ko_translate.config import load_project
from mkdocs_ko_translate.hosts.zensical.compat.runtime import Config, parse_config
from mkdocs_ko_translate.hosts.zensical.options import read_options
from mkdocs_ko_translate.site.project import Project


@dataclass(frozen=True, slots=True)
class ZensicalSite:
    """What is known of a site before it is built. Each build parses a `config` of its own."""

    path: Path
    config: Config
    project: Project
    docs_dir: Path
    site_dir: Path
    site_url: str
    """The English site's address with its closing slash, or empty."""

    def own_folders(self) -> list[Path]:
        """List the folders that a build writes to. None of them holds docs."""
        settings = self.project.settings
        return [self.site_dir.resolve(), settings.catalog_dir, settings.cache_dir]


def load_site(path: Path, *, needs_plugin: bool = True) -> ZensicalSite:
    path = path.absolute()
    options = read_options(path, needs_plugin=needs_plugin)
    config = parse_config(path)
    docs_dir, site_dir = (path.parent / config[key] for key in ("docs_dir", "site_dir"))
    site_url = f"{config['site_url'].rstrip('/')}/" if config["site_url"] else ""
    # Zensical lets the docs be the whole project. Our own folders are then kept out of the site.
    is_root = docs_dir.resolve() == path.parent.resolve()
    project = load_project(options, path, site_dir if is_root else docs_dir, site_dir)
    return ZensicalSite(path, config, project, docs_dir, site_dir, site_url)
