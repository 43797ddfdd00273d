"""Which pages may be sent to a model, whatever host read them. When in doubt, a page is not.

A host reports what only it can know, such as drafts. `passages.py` does the same within pages.
"""

from __future__ import annotations

import html
import json
import logging
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.markup.switches import passages_in
from mkdocs_ko_translate.site.english.pages import EnglishPage, EnglishSite, UnreadFile, read_source
from mkdocs_ko_translate.site.english.passages import switched_off
from mkdocs_ko_translate.site.project import Exclude, log

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
# Wider than what MkDocs reads: it may start late, never end or be no YAML, and still has its say.
_MEANT_AS_FRONT_MATTER = re.compile(
    r"(?:\s|<!--.*?-->)*+[-+]{2,}[ \t]*\n(?:.*?\n(?=[-+.]{3})|(?:[^\n]+\n?)*)", re.DOTALL
)
_META_LINES = re.compile(r"\s*(?:[ \t]*[\w-]+ *:[^\n]*\n?)+")  # MkDocs takes these too
_KEY = r"(?im)^[ \t\"'{-]*"
_SAYS_NO = re.compile(rf"{_KEY}(?:ko[-_])?translate[\"']?\s*[:=][\s\"']*(?:false|no|off)\b")
_SAYS_SECRET = re.compile(rf"{_KEY}(?:(?:translate|password|level)\W*[:=]|draft\W*(?:true|yes))")
_SCRIPT_MARK = re.compile(r"(?m)^#(?: %%.*|!.*| )?")  # jupytext's cell markers and comment signs


def is_opted_out(page: EnglishPage, exclude: Exclude, *, is_locked: bool = False) -> bool:
    """Say whether all of a page stays on this machine. `is_locked` is for a site's own password."""
    wish = page.meta.get("translate", not (is_locked or page.meta.get("password")))
    if str(wish).lower() not in (*_YES, *_NO):
        raise InputError(f"`translate` is {wish!r} in its front matter. Write true or false.")
    return (
        exclude.match_file(page.name)
        or str(wish).lower() in _NO
        or _says_no(page.source)
        or _may_say_no(page.markdown)
        or _says_no(_start_of_notebook(page))
        or _has_lost_its_switches(page)
    )


def unread_files(
    paths: Mapping[str, Path], exclude: Exclude, drafts: Collection[str] = ()
) -> dict[str, UnreadFile]:
    """Describe the Markdown files, by name, that are among the docs but that made no page.

    Every name is known by now, so this also warns of the patterns that match none.
    """
    files = {}
    for name, path in paths.items():
        source = read_source(path)
        is_listed = exclude.match_file(name) or name in drafts
        files[name] = UnreadFile(path, is_listed or _says_no(source) or _may_say_no(source))
    level = max(logging.WARNING, log.getEffectiveLevel())  # commands silence a build's warnings
    for pattern in exclude.unmatched():
        log.log(
            level,
            f"option 'exclude': {pattern!r} matches no page, so it holds nothing back. "
            "Write the path of a file or folder among the docs, or remove it.",
        )
    return files


def are_all_private(pages: Iterable[EnglishPage | None]) -> bool:
    """The name of a section or category of only such pages can tell what they are about.

    None stands for a page that the build did not read.
    """
    verdicts = [page is None or page.is_excluded for page in pages]
    return bool(verdicts) and all(verdicts)


def names_private_pages(title: str, pages: Sequence[EnglishPage | None], written_nav: Any) -> bool:
    """Say whether a section's title is private. `written_nav` is the `nav` in the site's config."""
    index = pages[0] if pages else None
    is_named_after_index = (  # as some plugins do
        index is not None
        and index.is_excluded
        and title == (index.meta.get("title") or index.title)
        and title.lower() != Path(index.name).parent.name.lower()
        and repr(title) not in repr(written_nav)
    )
    return is_named_after_index or are_all_private(pages)


def leads_to_private_page(link: str, site: EnglishSite) -> bool:
    """A navigation entry that a host cannot resolve, such as `a.md#part`, is only a link to it."""
    target = unquote(link).partition("#")[0].strip("/")
    if target in site.unread:
        return True
    private = (page for page in site.pages.values() if page.is_excluded)
    return bool(target) and any(target in (page.name, page.url.strip("/")) for page in private)


def _says_no(source: str) -> bool:
    """Find `translate: false` in front matter, however YAML would read it."""
    found = _MEANT_AS_FRONT_MATTER.match(source) or _META_LINES.match(source)
    return bool(found and _SAYS_NO.search(found[0]))


def _may_say_no(markdown: str) -> bool:
    """Front matter with a slip in it is silently left in the text, and so would lose its say."""
    found = _MEANT_AS_FRONT_MATTER.match(markdown)
    return bool(found and _SAYS_SECRET.search(found[0]))


def _start_of_notebook(page: EnglishPage) -> str:
    """Front matter is a notebook's first cell, or a script's first comment. A host may miss it."""
    if page.name.endswith(".py"):
        return _SCRIPT_MARK.sub("", page.source)
    if not page.name.endswith(".ipynb"):
        return ""
    try:
        cells = json.loads(page.source or page.markdown or "{}").get("cells")
    except ValueError as error:
        raise InputError(f"it is not a notebook's JSON: {error}.") from error
    return "".join(cells[0].get("source", "")) if cells else ""


def _has_lost_its_switches(page: EnglishPage) -> bool:
    """A plugin or an extension may strip the comments that mark a passage. Then all is private."""
    had_switch = any(map(switched_off, (page.source, page.parsed_markdown)))
    return had_switch and not passages_in(html.unescape(page.html))
