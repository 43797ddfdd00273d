"""Which English a manual page was accepted for, so that it cannot go out of date in silence.

The record is a file beside the catalog with a digest of each block of the English, in order and
with blank lines between. So it merges wherever the Markdown does, and tells which block changed.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mkdocs_ko_translate.site.english.pages import EnglishPage, read_source
from mkdocs_ko_translate.site.manual_pages import FRONT_MATTER

_HEADER = "# The English that this page's manual translation was accepted for: ko-translate accept"
_BLOCK = re.compile(r"^[ \t]*\S.*(?:\n[ \t]*\S.*)*", re.MULTILINE)
_INCLUDE = re.compile(r"--8<--.*|\{%-?\s*include.*|\{!.*!\}")
_DIGEST = re.compile(r"^[0-9a-f]{16}(?=\s*$)", re.MULTILINE)


class SourceBlock(NamedTuple):
    """A paragraph, a list or the like of the English."""

    digest: str
    line: int
    """0 where it is not in the body of the page's own file."""
    text: str


class EnglishChange(NamedTuple):
    """How the English differs from what was accepted."""

    new: list[SourceBlock]
    """Empty where blocks were only removed or moved."""


def change_since_accepted(page: EnglishPage, catalog_dir: Path) -> EnglishChange | None:
    """Give None for a page that is up to date, has no manual translation, or has no record yet."""
    if not (page.manual_page and (path := _record(page, catalog_dir)).is_file()):
        return None
    accepted, blocks = _DIGEST.findall(read_source(path)), _blocks(page)
    if accepted == [block.digest for block in blocks]:
        return None
    known = set(accepted)
    return EnglishChange([block for block in blocks if block.digest not in known])


def accept(page: EnglishPage, catalog_dir: Path) -> Path | None:
    """Give the record's path, if it had to be written."""
    path = _record(page, catalog_dir)
    text = "\n\n".join([_HEADER, *(block.digest for block in _blocks(page))]) + "\n"
    if read_source(path) == text:
        return None
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    return path


def note_manual_pages(pages: Iterable[EnglishPage], catalog_dir: Path) -> list[Path]:
    """Accept new manual pages, forget those that are gone, and list the files that changed."""
    changed = []
    for page in pages:
        path = _record(page, catalog_dir)
        if page.manual_page and not path.exists():
            accept(page, catalog_dir)
            changed.append(path)
        elif not page.manual_page and read_source(path).startswith(_HEADER):
            path.unlink()
            changed.append(path)
    return changed


def _record(page: EnglishPage, catalog_dir: Path) -> Path:
    return catalog_dir / f"{page.name}.accepted"


def _blocks(page: EnglishPage) -> list[SourceBlock]:
    """Take the English as typed: a macro or a snippet that both pages use changes in both."""
    titles = (page.meta.get(key) for key in ("title", "description"))
    blocks = [_block(text) for text in titles if isinstance(text, str)]
    source = page.source or page.markdown
    front_matter = FRONT_MATTER.match(source)
    line, position = 1, 0
    for found in _BLOCK.finditer(source, front_matter.end() if front_matter else 0):
        line, position = line + source.count("\n", position, found.start()), found.start()
        blocks.append(_block(found[0], line))
    korean = read_source(page.manual_page)
    if any(include.strip() not in korean for include in _INCLUDE.findall(source)):
        typed = {block.digest for block in blocks}
        included = map(_block, _BLOCK.findall(page.parsed_markdown))
        blocks += (block for block in included if block.digest not in typed)
    return blocks


def _block(text: str, line: int = 0) -> SourceBlock:
    text = " ".join(text.split())  # wrapping the lines anew changes nothing
    return SourceBlock(hashlib.sha256(text.encode()).hexdigest()[:16], line, text)
