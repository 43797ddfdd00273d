"""Turn the files that a command is given, as by pre-commit, into the pages that they bear on."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.host import Host
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.storage.catalog import file_for

# What a page's name has in common with those of its manual translation and its catalog file.
_LANGUAGE_OR_TYPE = re.compile(r"^(?:ko|en)/|(?:\.ko|\.en)?\.(?:md|markdown|po)(?:\.accepted)?$")


class Selection:
    """Some of a site's pages, named by their files, their translations, folders or patterns."""

    def __init__(self, arguments: Sequence[str], host: Host) -> None:
        self._folders = (host.project.settings.catalog_dir.resolve(), host.docs_dir.resolve())
        self._patterns = {text: self._pattern(text) for text in arguments}

    @property
    def is_everything(self) -> bool:
        """A file such as the config, a glossary or a snippet may bear on any page."""
        return not self._patterns or None in self._patterns.values()

    def __contains__(self, page: str) -> bool:
        if self.is_everything:
            return True
        # The site's own text, such as its navigation, has the empty name and is on no page.
        return bool(page) and any(_matches(pattern, page) for pattern in self._patterns.values())

    def is_met_by(self, site: EnglishSite) -> bool:
        """Say whether each argument names a page. One that names no file either is an error."""
        is_met = True
        for text, pattern in self._patterns.items():
            if not pattern or any(_matches(pattern, n) for n in (*site.pages, *site.orphans)):
                continue
            if not (Path(text).exists() or any(_matches(pattern, n) for n in site.unread)):
                raise self._no_page(text)
            is_met = False
        return is_met

    def named_pages(self, site: EnglishSite) -> list[str]:
        """For a command that spends money, a stray file must not pass for all pages."""
        named: list[str] = []
        for text, pattern in self._patterns.items():
            found = [name for name in site.pages if name == text or _matches(pattern, name)]
            if not found or not (pattern or Path(text).resolve() in self._folders):
                raise self._no_page(text)
            named += found
        return list(dict.fromkeys(named))

    def _no_page(self, text: str) -> InputError:
        docs_dir = self._folders[1]
        return InputError(f"{text} is not a page of this site. Give a path under {docs_dir}.")

    def _pattern(self, text: str) -> GitIgnoreSpec | None:
        """Give None for a file or folder that bears on every page."""
        path, name = Path(text).resolve(), Path(text).as_posix()
        if path.exists():
            folder = next((each for each in self._folders if path.is_relative_to(each)), None)
            if folder is None or folder == path:
                return None
            name = path.relative_to(folder).as_posix()
            if name == file_for(""):
                return None
            name = literal_pattern(name)
        stem = _LANGUAGE_OR_TYPE.sub("", name)
        is_page = name.endswith((".md", ".markdown", ".po", ".accepted"))
        return GitIgnoreSpec.from_lines([f"/{stem}.md" if is_page else f"/{stem}"])


def literal_pattern(path: str) -> str:
    """Give the gitignore pattern for a path, whatever characters it has."""
    return re.sub(r"[\\*?\[\]]|^[!#]", r"\\\g<0>", path)


def _matches(pattern: GitIgnoreSpec | None, page: str) -> bool:
    return pattern is None or pattern.match_file(f"{_LANGUAGE_OR_TYPE.sub('', page)}.md")
