"""mike, whose plugin adds the version to `site_url` and a menu of versions to each page."""

from __future__ import annotations

from mkdocs.config.defaults import MkDocsConfig

from mkdocs_ko_translate.errors import InputError


def keep_address(config: MkDocsConfig) -> None:
    """Stop it adding the version to an address that has the version already."""
    mike = config.plugins.get("mike")
    if not mike:
        return
    if "canonical_version" not in mike.config:
        raise InputError("This version of mike is not supported. Install mike 2.")
    mike.config["canonical_version"] = ""


def version_options(config: MkDocsConfig) -> object:
    """Give `extra.version` if the site has a menu of versions, and else None."""
    mike = config.plugins.get("mike")
    if not (mike and mike.config.get("version_selector")):
        return None
    return config.extra.get("version", {})
