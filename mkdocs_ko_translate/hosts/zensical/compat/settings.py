"""Changes to a configuration that Zensical has parsed, whose shape is private to it."""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from mkdocs_ko_translate.hosts.zensical.compat.runtime import Config, unsupported
from mkdocs_ko_translate.site.compat.blog import keep_section_names
from mkdocs_ko_translate.site.english.config_text import korean_date_pattern
from mkdocs_ko_translate.site.languages import KOREAN
from mkdocs_ko_translate.site.tags import TagNames

_MACROS = "zensical.extensions.macros"
# These fill in a page from elsewhere, which only a build can do.
_BUILD_EXTENSIONS = tuple(
    f"zensical.extensions.{name}"
    for name in ("macros", "mkdocstrings", "markdownextradata", "table_reader", "include_markdown")
)


def build_afresh_into(config: Config, site_dir: Path) -> None:
    """Zensical's cache knows nothing of translations, and a page that it serves is not read."""
    _replace(config, "site_dir", str(site_dir.absolute()))
    _replace(config, "plugins_hash", secrets.randbits(63))
    # Pages are finished after the minifier has run, and their tags must stay recognisable.
    minify = _plugin(config, "minify")
    minify["htmlmin_opts"] = {**minify["htmlmin_opts"], "remove_optional_attribute_quotes": False}


def skip_validation(config: Config) -> None:
    config["validation"] = {
        name: is_on and name == "absolute_links_relative_to_docs"  # which changes the links
        for name, is_on in config["validation"].items()
    }
    config["strict"], config["config_warnings"] = False, []


def skip_publishing(config: Config) -> None:
    """Leave out what does not change a page's text. Some of it is slow, or uses the network."""
    for name in ("privacy", "optimize", "rss"):
        _plugin(config, name).clear()
    for name in ("search", "llmstxt", "minify", "git_authors", "git_revision_date_localized"):
        _plugin(config, name)["enabled"] = False


def skip_cards(config: Config) -> None:
    _plugin(config, "social").clear()


def social_options(config: Config) -> list[dict[str, Any]]:
    instances = (instance["config"] for instance in _plugin(config, "social"))
    return [options for options in instances if options.get("enabled", True)]


def exclude_files(config: Config, names: Iterable[str]) -> None:
    patterns = ["/" + re.sub(r"[\\*?\[\]{} ]", r"\\\g<0>", name) for name in names]
    if patterns:
        config["exclude_docs"] = "\n".join([config["exclude_docs"] or "", *patterns])


def add_static_template(config: Config, path: Path) -> None:
    _replace(config, "theme_dirs", [*config["theme_dirs"], str(path.parent)])
    config["theme"]["static_templates"].append(path.name)


def override_templates(config: Config, folder: Path) -> None:
    _replace(config, "theme_dirs", [str(folder), *config["theme_dirs"]])


def link_to_english(config: Config, pages: Mapping[str, tuple[str, str]]) -> None:
    """Turn entries of `nav` into links out of `ko/`. `pages` has a title and an address by name."""
    items = list(config["nav"])
    for item in items:
        items += item if isinstance(item, list) else item["children"]
        if isinstance(item, dict) and item["url"] in pages:
            title, url = pages[item["url"]]
            item.update(title=item["title"] or title, url=f"../{url}")


def use_korean_dates(config: Config) -> None:
    _plugin(config, "git_revision_date_localized")["locale"] = KOREAN.code
    for blog in (instance["config"] for instance in _plugin(config, "blogs")):
        if blog.get("post_date_format"):
            blog["post_date_format"] = korean_date_pattern(blog["post_date_format"])


def name_blog_sections(config: Config, label: Callable[[str], str]) -> None:
    keep_section_names((instance["config"] for instance in _plugin(config, "blogs")), label)


def tag_names(config: Config) -> TagNames | None:
    """Give None without the tags plugin."""
    instances = _plugin(config, "tags")
    if not instances:
        return None
    options = instances[0]["config"]
    if not options.get("tags_hierarchy"):
        return TagNames()
    return TagNames(options.get("tags_hierarchy_separator", "/"))


def macro_openers(config: Config) -> tuple[str, ...]:
    if _MACROS not in config["markdown_extensions"]:
        return ()
    options = config["mdx_configs"].get(_MACROS, {})
    return options.get("j2_variable_start_string", "{{"), options.get("j2_block_start_string", "{%")


def dialect_extensions(config: Config) -> list[str]:
    return [name for name in config["markdown_extensions"] if name not in _BUILD_EXTENSIONS]


def watched_paths(config: Config) -> list[Path]:
    """List what a build reads besides the docs: overrides, macros, Python sources and `watch`."""
    root = Path(config["root_dir"])
    names = [config["theme"]["custom_dir"], *config["watch"], *dict(config["watched_files"])]
    return [root / name for name in names if name]


def _plugin(config: Config, name: str) -> Any:
    try:
        return config["plugins"][name]["config"]
    except (KeyError, TypeError) as error:
        raise unsupported(f"its configuration has no plugin `{name}`") from error


def _replace(config: Config, key: str, value: object) -> None:
    if key not in config:
        raise unsupported(f"its configuration has no `{key}`")
    config[key] = value
