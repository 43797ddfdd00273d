"""The text that a site's author writes in mkdocs.yml for the theme or a plugin to show."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from typing import Any

from mkdocs_ko_translate.site.languages import ENGLISH, KOREAN, base_code

# A list on the way is gone through, and `*` stands for every key.
_FIELD_PATHS = """
    site_description
    theme.palette.toggle.name
    mdx_configs.toc.title
    markdown_extensions.toc.title
    extra.analytics.feedback.title
    extra.analytics.feedback.ratings.name
    extra.analytics.feedback.ratings.note
    extra.consent.title
    extra.consent.description
    extra.consent.cookies.*
    extra.consent.cookies.*.name
    extra.social.name
    extra.status.*
""".split()

# Plugins' options, such as `print_page_title`. One that is no plain line is a choice or a template.
# A plugin may look for its section by title, so that is translated later, with the navigation.
_TEXT_OPTION = re.compile(r"(?!.*(?:nav|section))(?:\w*_)?(?:title|subtitle|description)")
_PLAIN_LINE = re.compile(r"[A-Z][^\n{}%\[]*")

# A copyright line stays as it is, but for the link that Material's manual puts in it.
_CONSENT_LINK = re.compile(r"""(<a [^<>]*href=["']?#__consent\b[^<>]*>\s*)([^<>]+?)(\s*</a>)""")

_DATE_PARTS = {"y": "y년", "[ML]": "M월", "d": "d일", "E": "EEEE", "H": "H:mm", "h": "a h:mm"}

Field = tuple[MutableMapping[str, Any], str]
"""A mapping, and the key under which it has some text."""


def config_texts(config: MutableMapping[str, Any]) -> list[str]:
    links = _CONSENT_LINK.finditer(str(config.get("copyright") or ""))
    return [holder[key] for holder, key in _fields(config)] + [link[2] for link in links]


def translate_config(config: MutableMapping[str, Any], label: Callable[[str], str]) -> None:
    for holder, key in _fields(config):
        english, korean = holder[key], label(holder[key])
        # Material takes a feedback note for a format string, which a stray brace would break.
        if all(korean.count(brace) == english.count(brace) for brace in "{}"):
            holder[key] = korean
    line = config.get("copyright")
    if isinstance(line, str):
        config["copyright"] = _CONSENT_LINK.sub(lambda a: a[1] + label(a[2]) + a[3], line)
    for options in _options_in(config.get("plugins")):
        # A plugin's own language, such as that of its dates, wins over the theme's.
        if isinstance(options, MutableMapping) and base_code(options.get("locale")) == ENGLISH.code:
            options["locale"] = KOREAN.code


def page_option_texts(meta: Mapping[str, Any], config: Mapping[str, Any]) -> list[str]:
    """List the text of the options that a page's front matter gives to plugins."""
    return [holder[key] for holder, key in _page_fields(meta, config)]


def translate_page_options(
    meta: Mapping[str, Any], config: Mapping[str, Any], label: Callable[[str], str]
) -> None:
    for holder, key in _page_fields(meta, config):
        holder[key] = label(holder[key])


def korean_date_pattern(pattern: str) -> str:
    """A pattern that names the month has the English order, whatever language fills it in.

    >>> korean_date_pattern("MMMM d, yyyy"), korean_date_pattern("yyyy-MM-dd")
    ('y년 M월 d일', 'yyyy-MM-dd')
    """
    symbols = re.sub("'[^']*'", "", pattern)
    if not re.search("MMM|LLL", symbols):
        return pattern
    return " ".join(part for symbol, part in _DATE_PARTS.items() if re.search(symbol, symbols))


def _fields(config: MutableMapping[str, Any]) -> list[Field]:
    fields = [field for path in _FIELD_PATHS for field in _find(config, path.split("."))]
    for options in _options_in(config.get("plugins")):
        fields += _text_options(options)
    return fields


def _page_fields(meta: Mapping[str, Any], config: Mapping[str, Any]) -> list[Field]:
    plugins = config["plugins"]  # Zensical lists those that are not in use too, with no options
    names = {name.rpartition("/")[2] for name in plugins if any(_find_options(plugins[name]))}
    return [field for name in meta if name in names for field in _text_options(meta[name])]


def _options_in(plugins: Any) -> Iterator[Any]:
    """Give each plugin's options, from the list as it is written or as either host has read it."""
    for entry in plugins if isinstance(plugins, list) else [plugins]:
        if isinstance(entry, Mapping):
            yield from _find_options(list(entry.values()))


def _find_options(plugin: Any) -> Iterator[Any]:
    if isinstance(plugin, list):  # Zensical has one of instances too
        for instance in plugin:
            yield from _find_options(instance)
    elif isinstance(plugin, Mapping) and "config" in plugin:
        yield from _find_options(plugin["config"])
    else:
        yield getattr(plugin, "config", plugin)


def _text_options(options: Any, depth: int = 2) -> Iterator[Field]:
    if not (depth and isinstance(options, MutableMapping)):
        return
    for key, value in options.items():
        if not isinstance(value, str):
            yield from _text_options(value, depth - 1)
        elif _TEXT_OPTION.fullmatch(str(key)) and _PLAIN_LINE.fullmatch(value):
            yield options, key


def _find(value: Any, path: Sequence[str]) -> Iterator[Field]:
    if isinstance(value, list):
        for item in value:
            yield from _find(item, path)
    elif isinstance(value, MutableMapping):
        for key in (key for key in value if path[0] in (key, "*")):
            if path[1:]:
                yield from _find(value[key], path[1:])
            elif isinstance(value[key], str):
                yield value, key
