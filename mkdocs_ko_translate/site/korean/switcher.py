"""Links between the languages of a page: the switcher, and hreflang for search engines.

Every address here is counted from the root of the English site, as in `ko/guide/`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import urlsplit

from mkdocs_ko_translate.site.english.other_languages import LanguageMark, twins_of
from mkdocs_ko_translate.site.korean.page_assets import (
    add_to_body,
    add_to_head,
    asset,
    script_call,
    start_head_with,
)
from mkdocs_ko_translate.site.languages import (
    ENGLISH,
    KOREAN,
    Language,
    base_code,
    links_to,
    path_to_root,
)

Alternate = Mapping[str, Any]
"""An entry of `extra.alternate`: `name`, `link` and `lang`."""

# Material has one list of links for the whole site, so it gets stand-ins that each page replaces.
# They start with `#`, which the `url` filter of every host leaves alone.
_STAND_IN = "#ko-translate:"
_STAND_IN_LINK = re.compile(rf'<link [^<>]*"{_STAND_IN}[\w-]+"[^<>]*>')
_STAND_IN_VALUE = re.compile(rf'"{_STAND_IN}([\w-]+)"(?=[^<>]*>)')  # in a tag, not in text
_ERROR_TEMPLATE = re.compile(r"\d{3}\.html")
# The menu goes after the first of these that the page has, and is styled by the name.
_MENU_PLACES = {
    "navbar": re.compile(r'<ul class="nav navbar-nav ms-md-auto">.*?</ul>\s*</div>', re.DOTALL),
    "sidebar": re.compile(r'(?=<div class="wy-menu wy-menu-vertical")'),
    "content": re.compile(r'<(?:main|article|\w+(?=[^<>]*\srole="main"))\b[^<>]*>'),
    "body": re.compile(r"<body\b[^<>]*>"),
}


@dataclass(slots=True)
class Switcher:
    """Writes the links to a site's other languages into its finished pages."""

    site_url: str
    """The address of the English site, with its closing slash. Empty if it is unknown."""
    languages: Sequence[Language] = (ENGLISH, KOREAN)
    own: Sequence[Alternate] = ()
    """The site's own `extra.alternate`."""
    other_languages: dict[str, str] = field(default_factory=dict)
    """The language of each page that is neither English nor Korean, by its address."""
    _twins: dict[str, dict[str, str]] = field(default_factory=dict)

    def pair_pages(
        self,
        urls: Mapping[str, str],
        others: Mapping[str, LanguageMark],
        known_twins: Callable[[str], dict[str, str]] = lambda name: {},
    ) -> None:
        """Find each page's twins. `urls` has the English build's pages by name, with `others`."""
        all_urls = set(urls.values())
        for name, url in urls.items():
            if name in others:
                self.other_languages[url] = others[name].code
                continue
            twins = known_twins(name) | twins_of(url, self.languages, all_urls)
            self._twins |= dict.fromkeys(twins.values(), twins)

    def alternates(self) -> list[Alternate]:
        """Give `extra.alternate` for the theme to render. The site's names and order are kept."""
        entries = list(self.own)
        after = 0  # a language that the site does not list goes after those before it
        for language in self.languages:
            ours = {"name": language.name, "link": _STAND_IN + language.code}
            index = _index_of(language, entries)
            if index is None:
                index = after
                entries.insert(index, {**ours, "lang": language.code})
            else:
                entries[index] = {**ours, **entries[index], "link": ours["link"]}
            after = max(after, index + 1)
        return entries

    def add_to_page(
        self, output: str, url: str, code: str, known_twins: Mapping[str, str] | None = None
    ) -> str:
        """`code` is the build's language. `known_twins` serves for a page that was not paired."""
        code = self.other_languages.get(url, code)
        twins = self._twins.get(url) or {**(known_twins or {}), code: url}
        listed = {each.code: twins[each.code] for each in self.languages if each.code in twins}
        if code in listed:
            output = add_to_head(output, self._hreflang_links(url, listed))
        return self._add_switcher(output, path_to_root(url), code, twins)

    def add_to_template(self, output: str, url: str, code: str) -> str:
        """Finish a page of the theme's own, such as search.html, which needs no hreflang."""
        name = url.removeprefix(KOREAN.prefix)  # the other languages share the English site's
        if _ERROR_TEMPLATE.fullmatch(name):
            # It is served at any depth, and on many hosts for every language.
            root = urlsplit(self.site_url).path or "/"
            script = script_call("not-found.js", root + KOREAN.prefix, code == KOREAN.code)
            return self._add_switcher(start_head_with(output, script), root, code, {})
        twins = {e.code: e.prefix + name for e in self.languages if e.prefix in ("", KOREAN.prefix)}
        return self._add_switcher(output, path_to_root(url), code, twins)

    def _hreflang_links(self, url: str, twins: dict[str, str]) -> str:
        root = self.site_url or path_to_root(url)
        english = next(each.code for each in self.languages if not each.prefix)
        if english in twins:
            twins = twins | {"x-default": twins[english]}
        return "".join(
            f'<link rel="alternate" hreflang="{code.replace("_", "-")}"'
            f' href="{escape(root + twin or "./")}">'
            for code, twin in twins.items()
        )

    def _add_switcher(self, output: str, root: str, code: str, twins: Mapping[str, str]) -> str:
        # A language that lacks this page is entered at its home page.
        links = {e.code: root + twins.get(e.code, e.prefix) or "./" for e in self.languages}
        output = _STAND_IN_LINK.sub("", output)
        if not _STAND_IN_VALUE.search(output):
            output = _place_menu(output, self._menu_items(root, code), code)

        def real_link(stand_in: re.Match[str]) -> str:
            name = stand_in[1]
            if name not in links:
                return stand_in[0]
            return f'"{escape(links[name])}" target="_self" data-ko-translate="{name}"'

        output = _STAND_IN_VALUE.sub(real_link, output)
        data = " ".join(f'data-{name.lower()}="{escape(link)}"' for name, link in links.items())
        holder = f'<span class="ko-translate-links" hidden {data}></span>'
        return add_to_body(output, holder + script_call("switcher.js", root + KOREAN.prefix))

    def _menu_items(self, root: str, code: str) -> str:
        items = []
        for entry in self.alternates():
            link, lang = str(entry.get("link", "")), escape(str(entry.get("lang", "")))
            is_relative = not (urlsplit(link).scheme or link.startswith(("/", "#")))
            current = ' aria-current="page"' if link == _STAND_IN + code else ""
            items.append(
                f'<a href="{escape(root + link if is_relative else link)}" lang="{lang}"'
                f' hreflang="{lang}"{current}>{escape(str(entry.get("name", lang)))}</a>'
            )
        return "".join(items)


def own_alternates(alternates: object) -> list[Alternate]:
    """Give the entries of `extra.alternate`, whatever a site has put there."""
    entries = alternates if isinstance(alternates, list) else []
    return [entry for entry in entries if isinstance(entry, Mapping)]


def _index_of(language: Language, entries: Sequence[Alternate]) -> int | None:
    """Find the site's own entry for a language, which it may call `ko-KR` or `en-US`."""
    tests: list[Callable[[Alternate], bool]] = [
        lambda entry: language.code in (entry.get("lang"), _code_in(entry)),
        lambda entry: bool(language.prefix) and links_to(entry, language.prefix),
        lambda entry: base_code(entry.get("lang")) == language.code and not _code_in(entry),
    ]
    for test in tests:
        for index, entry in enumerate(entries):
            if test(entry):
                return index
    return None


def _code_in(entry: Alternate) -> str:
    """Give the language whose stand-in an entry has, if it has one."""
    return str(entry.get("link")).partition(_STAND_IN)[2]


def _place_menu(output: str, items: str, code: str) -> str:
    label = "언어" if code == KOREAN.code else "Language"
    for name, pattern in _MENU_PLACES.items():
        place = pattern.search(output)
        if place:
            attributes = f'class="ko-translate-switcher" data-place="{name}" aria-label="{label}"'
            output = (
                f"{output[: place.end()]}<nav {attributes}>{items}</nav>{output[place.end() :]}"
            )
            return add_to_head(output, f"<style>{asset('switcher.css')}</style>")
    return output


def version_menu(root: str, options: object) -> str:
    """Give mike's menu for a Korean page. `options` is `extra.version`."""
    default = options.get("default") if isinstance(options, dict) else None
    defaults = default if default and isinstance(default, list) else [default or "latest"]
    return script_call("versions.js", root, KOREAN.prefix, defaults)
