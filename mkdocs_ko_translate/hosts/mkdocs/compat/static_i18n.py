"""Work beside mkdocs-static-i18n: it builds its languages, and this plugin builds Korean.

After the default language it runs `build` again for each other one, with the same config and so
with the same plugins. What is used here of its private parts: `building`, `current_language`, and
the `alternates` and `locale` that it sets on files.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import Listener, join_build, page_url
from mkdocs_ko_translate.site.languages import KOREAN, Language, base_code
from mkdocs_ko_translate.site.manual_pages import read_page

# What its entry for Korean may set. The navigation stays the English one, so new pages appear.
SITE_OPTIONS = ("copyright", "extra", "site_author", "site_description", "site_name", "theme")
_KOREAN_OVERRIDES = (*SITE_OPTIONS, "admonition_translations")
_ITS_BUILDS_PRIORITY = -100  # of the `on_post_build` in which it builds its other languages
_FIRST_HEADING = re.compile(r"^# +([^`\[\]{}<>*\n]+?)(?: *\{[^{}\n]*\})? *$", re.MULTILINE)


def _plugin(config: MkDocsConfig) -> Any:
    plugin: Any = config.plugins.get("i18n")
    if plugin is None or not type(plugin).__module__.startswith("mkdocs_static_i18n"):
        return None
    if not all(hasattr(plugin, name) for name in ("building", "current_language")):
        raise InputError(
            "This version of mkdocs-static-i18n is not supported. Install mkdocs-static-i18n 1.3."
        )
    return plugin if plugin.config.get("enabled", True) else None


def _entries(config: MkDocsConfig) -> list[Any]:
    plugin = _plugin(config)
    return list(plugin.config.languages) if plugin else []


def _korean_entry(config: MkDocsConfig) -> Any:
    return next((e for e in _entries(config) if base_code(e.locale) == KOREAN.code), None)


def _default_entry(config: MkDocsConfig) -> Any:
    return next((entry for entry in _entries(config) if entry.default), None)


def builds_other_language(config: MkDocsConfig) -> bool:
    """Say whether the build under way is of one of its other languages, and so none of ours."""
    plugin = _plugin(config)
    if not plugin:
        return False
    only = plugin.config.build_only_locale
    return bool(plugin.building or (only and base_code(only) != "en"))


def current_language(config: MkDocsConfig) -> str | None:
    plugin = _plugin(config)
    return plugin.current_language if plugin else None


def share_build(config: MkDocsConfig, switcher: object) -> None:
    """Keep it from building Korean, and all of this plugin but `switcher` out of its other builds.

    Call this before its `on_config`.
    """
    default = _default_entry(config)
    if not default:
        return
    if base_code(default.locale) != "en":
        raise InputError(
            f"Korean is translated from English, but the default language of `i18n` is "
            f"`{default.locale}`. Set `default: true` on `en`."
        )
    korean = _korean_entry(config)
    if korean:
        korean.build = False
    join_build(config, _StandAside(switcher))


class _StandAside(Listener):
    def __init__(self, switcher: object) -> None:
        self._switcher = switcher
        self._events: dict[str, Any] = {}

    @event_priority(_ITS_BUILDS_PRIORITY + 1)
    def _leave(self, *, config: MkDocsConfig) -> None:
        self._events = config.plugins.events
        config.plugins.events = {
            name: [each for each in handlers if name == "build_error" or self._stays(each)]
            for name, handlers in self._events.items()
        }

    @event_priority(_ITS_BUILDS_PRIORITY - 1)
    def _come_back(self, *, config: MkDocsConfig) -> None:
        config.plugins.events = self._events

    on_post_build = CombinedEvent(_leave, _come_back)

    def _stays(self, handler: object) -> bool:
        plugin = getattr(handler, "__self__", None)
        is_ours = type(plugin).__module__.startswith("mkdocs_ko_translate.")
        return plugin is self._switcher or not is_ours


def languages(config: MkDocsConfig) -> list[Language]:
    """Give its languages in its order, with Korean among them. Empty without that plugin."""
    found, korean = [], _korean_entry(config)
    for entry in _entries(config):
        if entry is korean:
            found.append(Language(KOREAN.code, entry.name, KOREAN.prefix))
        elif entry.build:
            prefix = "" if entry.default else f"{entry.locale}/"
            found.append(Language(entry.locale, entry.name, prefix))
    return [*found, KOREAN] if found and not korean else found


def take_alternates(config: MkDocsConfig) -> object:
    """Give `extra.alternate`. It sets that as an attribute, which templates prefer to the item."""
    return vars(config.extra).pop("alternate", None) or config.extra.get("alternate")


def outside_links(config: MkDocsConfig) -> list[dict[str, str]]:
    """Give the entries that it lists in the switcher but does not build."""
    entries = (entry for entry in _entries(config) if entry.locale == "null")
    return [{"name": e.name, "link": e.fixed_link, "lang": e.locale} for e in entries]


def twins_of(file: File) -> dict[str, str]:
    """Give a page's address in each of its languages that has it."""
    twins: Mapping[str, File] = getattr(file, "alternates", {})
    return {code: page_url(twin) for code, twin in twins.items()}


def english_names(config: MkDocsConfig, name: str) -> list[str]:
    """List what the English file may be called whose plain name is `name`."""
    default = _default_entry(config)
    if not default:
        return [name]
    if _plugin(config).config.docs_structure == "folder":
        return [f"{default.locale}/{name}", name]
    return [re.sub(r"(?=\.\w+$)", f".{default.locale}", name), name]


def korean_labels(config: MkDocsConfig, manual_pages: Mapping[str, Path]) -> dict[str, str]:
    """Give the Korean that its `nav_translations` and its Korean `nav` have for English titles."""
    korean = _korean_entry(config)
    if not korean:
        return {}
    default = _default_entry(config)
    ours = list(_nav_titles(default.nav or config.nav or []))
    theirs: dict[tuple[int, str], str | None] = {}
    for depth, targets, title in _nav_titles(korean.nav or []):
        for target in targets:
            theirs.setdefault((depth, target), title)
    labels = {}
    for depth, targets, english in ours:
        known = [theirs[depth, target] for target in targets if (depth, target) in theirs]
        title = max(known, key=known.count, default=english)
        if title is None:  # the Korean navigation showed the Korean page's own title
            paths = (manual_pages.get(name) for name in english_names(config, targets[0]))
            title = next((_title_of(path) for path in paths if path), None)
        if english and title and title != english:
            labels[english] = title
    labels |= korean.nav_translations or {}
    description = default.site_description or config.site_description
    if description and korean.site_description:
        labels[description] = korean.site_description
    renamed = default.nav_translations or {}
    return {str(renamed.get(english, english)): str(title) for english, title in labels.items()}


def _nav_titles(nav: list[Any], depth: int = 1) -> Iterator[tuple[int, list[str], str | None]]:
    """Give each item's depth (0 for a page or a link), the targets under it, and its title."""
    for item in nav:
        pairs = item.items() if isinstance(item, dict) else [(None, item)]
        for title, target in pairs:
            if isinstance(target, list):
                inner = list(_nav_titles(target, depth + 1))
                yield depth, [targets[0] for level, targets, _ in inner if not level], title
                yield from inner
            else:
                yield 0, [re.sub(r"^(?:en|ko)/|\.(?:en|ko)(?=\.md$)", "", str(target))], title


def _title_of(path: Path) -> str | None:
    markdown, meta = read_page(path)
    heading = _FIRST_HEADING.match(markdown.lstrip())
    return meta.get("title") or (heading and heading[1])


def start_korean_build(config: MkDocsConfig) -> None:
    """Have it lay out the default language alone, with the settings that it has for Korean."""
    plugin = _plugin(config)
    if not plugin:
        return
    default, korean = _default_entry(config), _korean_entry(config) or {}
    plugin.config.reconfigure_search = False
    for entry in _entries(config):
        entry.build = entry is default
    default.site_url = None
    default.update({name: korean[name] for name in _KOREAN_OVERRIDES if korean.get(name)})


def drop_its_sitemap(config: MkDocsConfig) -> None:
    """Its template would list each Korean page as the English one."""
    config.theme.dirs[:] = [d for d in config.theme.dirs if not d.endswith("custom_i18n_sitemap")]


def mark_as_korean(files: Files) -> None:
    """Other plugins, such as git-revision-date-localized, take a page's language from it."""
    for file in files:
        if hasattr(file, "locale"):
            file.locale = KOREAN.code


def mark_context_as_korean(context: MutableMapping[str, Any]) -> None:
    for name in context.keys() & {"i18n_page_locale", "i18n_file_locale", "i18n_current_language"}:
        context[name] = KOREAN.code
