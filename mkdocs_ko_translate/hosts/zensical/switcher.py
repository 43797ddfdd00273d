"""Link each finished page to its twins in the other languages."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs_ko_translate.site.english.other_languages import (
    LanguageMark,
    language_folders,
    twins_of,
)
from mkdocs_ko_translate.site.korean.switcher import LanguageLinks, own_alternates
from mkdocs_ko_translate.site.languages import ENGLISH, KOREAN

ERROR_PAGE = "404.html"


class Switcher:
    """Knows a site's languages, and which of them have each page."""

    def __init__(
        self, site_url: str, extra: Mapping[str, Any], others: Mapping[str, LanguageMark]
    ) -> None:
        own = own_alternates(extra.get("alternate"))
        self._others = others
        self._folders = language_folders(others.values(), own)
        self.links = LanguageLinks(site_url, [ENGLISH, KOREAN, *self._folders], own)

    def twins(self, url: str, urls: Collection[str]) -> dict[str, str]:
        return {ENGLISH.code: url} | twins_of(url, self._folders, urls)

    def finish_english(self, folder: Path, urls: Mapping[str, str]) -> None:
        """`urls` has the address of each page of the first build, by its name."""
        known = set(urls.values())
        groups = [self.twins(url, known) for name, url in urls.items() if name not in self._others]
        twins_of = {url: twins for twins in groups for url in twins.values()}
        for name, url in urls.items():
            code = self._others[name].code if name in self._others else ENGLISH.code
            for path, output in read_page_file(folder, url):
                twins = twins_of.get(url, {code: url})
                path.write_bytes(self.links.add_to_page(output, url, code, twins).encode())
        for path, output in read_page_file(folder, ERROR_PAGE):
            path.write_bytes(self.links.add_to_error_page(output, ENGLISH.code).encode())


def read_page_file(folder: Path, url: str) -> Iterator[tuple[Path, str]]:
    """Give the page at an address, if the site has one."""
    path = folder / unquote(url)
    path = path / "index.html" if path.is_dir() else path
    if path.is_file():
        yield path, path.read_bytes().decode()
