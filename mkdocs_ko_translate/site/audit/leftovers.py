"""List the English that a reader still meets on a finished Korean page, the theme's included.

This reads the HTML on its own, so that it finds what was never made a segment.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from mkdocs_ko_translate.markup import elements

_INLINE = frozenset("a abbr b cite del dfn em i ins mark q s small strong sub sup u".split())
_ADDRESS = re.compile(r"\S*(?:://|[\w][./@_][\w])\S*|:[\w+-]+:")
_WORD = re.compile(r"(?<![\w-])[A-Z]?[a-z]{2,}(?!\w)")


def english_left(html: str) -> list[str]:
    """Give each run of text or attribute that has an English word and no Hangul, once.

    >>> english_left('<p>먼저 <b>pip</b>을 쓰세요.</p><p title="Big news">Use <code>ls</code></p>')
    ['Big news', 'Use']
    """
    reader = _VisibleText()
    reader.feed(html)
    reader.close()
    texts = (" ".join(text.split()) for text in reader.texts)
    without_hangul = (text for text in texts if not re.search("[가-힣]", text))
    english = (text for text in without_hangul if _WORD.search(_ADDRESS.sub("", text)))
    return list(dict.fromkeys(english))


def english_left_in_site(korean_dir: Path) -> dict[str, list[str]]:
    """Give each such text with the pages that show it."""
    found: dict[str, list[str]] = {}
    for path in sorted(korean_dir.rglob("*.html")):
        for text in english_left(path.read_text("utf-8", errors="replace")):
            found.setdefault(text, []).append(path.relative_to(korean_dir).as_posix())
    return found


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._runs: list[list[str]] = [[]]
        self._attributes: list[str] = []
        self._skipped: list[str] = []  # the open elements of the name that is being passed over

    @property
    def texts(self) -> Iterator[str]:
        yield from self._attributes
        yield from map("".join, self._runs)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped:
            if tag == self._skipped[0]:
                self._skipped.append(tag)
            return
        values = {name: value or "" for name, value in attrs}
        classes = set(values.get("class", "").split())
        is_meant = values.get("translate") == "no" or "notranslate" in classes
        is_meant |= "hreflang" in values and tag == "a"  # a language's name
        if not is_meant and tag != "link":
            self._attributes += [
                values[name] for name in elements.READABLE_ATTRIBUTES & set(values)
            ]
        if tag == "meta" and values.get("name") == "description":
            self._attributes.append(values.get("content", ""))
        is_opaque = is_meant or tag in elements.OPAQUE_TAGS or classes & elements.OPAQUE_CLASSES
        if is_opaque and tag not in elements.VOID:
            self._skipped = [tag]
        elif tag not in _INLINE:
            self._runs.append([])

    def handle_endtag(self, tag: str) -> None:
        if self._skipped:
            if tag == self._skipped[0]:
                self._skipped.pop()
        elif tag not in _INLINE:
            self._runs.append([])

    def handle_data(self, data: str) -> None:
        if not self._skipped:
            self._runs[-1].append(data)
