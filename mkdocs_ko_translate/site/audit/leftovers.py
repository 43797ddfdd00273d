"""Read the English out of a built Korean site: its pages, feeds and scripts, whoever wrote them.

This reads the files on its own, so that it finds what was never made a segment.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

from mkdocs_ko_translate.checks.source import HANGUL, WORD
from mkdocs_ko_translate.markup import elements
from mkdocs_ko_translate.site.built_files import is_feed
from mkdocs_ko_translate.site.english.pages import read_source

_INLINE = frozenset("a abbr b cite del dfn em i ins mark q s small strong sub sup tspan u".split())
_CODE_TAGS = elements.OPAQUE_TAGS - {"svg"}  # a drawing may have labels
_ADDRESS = re.compile(r"(?<!\S)\S*(?:://|[\w][./@_][\w])\S*|:[\w+-]+:")
_WORD = re.compile(r"(?<![\w-])(?:[A-Za-z][a-z]+|[A-Z]{3,})(?!\w)")
_PHRASE = re.compile(r"(?<![\w-])[A-Za-z]++(?: [A-Za-z]++(?![0-9_-]))+")
# Korean keeps names, such as Visual Studio or Material for MkDocs.
_NAME = re.compile(r"\w+(?: [A-Z]\w*)*(?: [a-z]+)?(?: [A-Z]\w*)+")
# Most values are for scripts: `auto`, `md-top`, `a=1`. One for people has a capital or a space.
_FOR_PEOPLE = re.compile(
    r"(?!None$|True$|False$)\s*+(?:<\w|(?=[A-Z][a-z]|.*[a-z] [a-z])[^{}=\n]*$)"
)
_MAY_BE_SHOWN = re.compile(r"data-|aria-.*(?:description|text)$|(?:content|label|summary|value)$")
_SHOWN_BY_SCRIPT = re.compile(
    r"""\.(?:inner(?:HTML|Text)|textContent|placeholder)\s*=\s*(["'`])(.*?)(?<!\\)\1"""
)
_FILLED_IN = re.compile(r"\$\{[^}]*\}|<[^<>]*$")  # a value, or a tag that another string ends
_FEED_FIELD = re.compile(r"title|subtitle|description|summary|content\w*|encoded|category|tags")
_XML_FIELD = re.compile(
    rf"<(?:\w+:)?(?:{_FEED_FIELD.pattern})(?:\s[^<>]*)?>(?:\s*<!\[CDATA\[(.*?)\]\]>|([^<]+))"
    r'|<category\s[^<>]*\bterm="([^"]*)',
    re.DOTALL,
)


def english_left_in_site(korean_dir: Path) -> dict[str, list[str]]:
    """Give each English text with the files that show it."""
    found: dict[str, list[str]] = {}
    for path in sorted(korean_dir.rglob("*")):
        for text in dict.fromkeys(text for html in _shown_by(path) for text in english_left(html)):
            found.setdefault(text, []).append(path.relative_to(korean_dir).as_posix())
    return found


def english_left(html: str) -> list[str]:
    """Give each English line or attribute once, and each English phrase of a Korean one.

    >>> english_left('<p>먼저 <b>pip</b>을 쓰세요.</p><p title="Big news">Use <code>ls</code></p>')
    ['Big news', 'Use']
    >>> english_left('<a data-side="top" data-caption="A cat">Written by 김</a>')
    ['A cat', 'Written by']
    """
    reader = _VisibleText()
    reader.feed(html)
    reader.close()
    return list(dict.fromkeys(part for text in reader.texts for part in english_in(text)))


def english_in(line: str) -> list[str]:
    without_addresses = _ADDRESS.sub("\0", line)
    if HANGUL.search(line):
        return [text for text in _PHRASE.findall(without_addresses) if not _NAME.fullmatch(text)]
    return [" ".join(line.split())] if _WORD.search(without_addresses) else []


def count_english(text: str) -> int:
    return len(WORD.findall(_ADDRESS.sub("", text)))


def data_files(korean_dir: Path) -> Iterator[Path]:
    """Give the files that programs read, such as llms.txt or a list of tags."""
    for path in sorted(korean_dir.rglob("*")):
        is_data = path.suffix in (".json", ".webmanifest", ".txt", ".md")
        # The search index has English on purpose, so that English queries work.
        if is_data and path.stem not in ("search", "search_index") and not is_feed(path):
            yield path


def texts_of_data(path: Path) -> list[str]:
    source = read_source(path)
    return [text for _, text in _json_texts(source)] or source.splitlines()


def _shown_by(path: Path) -> list[str]:
    """Give the pieces of HTML that a file puts before a reader."""
    if path.suffix in (".html", ".htm"):
        return [read_source(path)]
    if path.suffix == ".js":
        return _script_texts(read_source(path))
    if not is_feed(path):
        return []
    source = read_source(path)
    if path.suffix == ".json":
        return [text for key, text in _json_texts(source) if _FEED_FIELD.fullmatch(key)]
    return [raw or unescape(text or term) for raw, text, term in _XML_FIELD.findall(source)]


def _json_texts(source: str) -> Iterator[tuple[str, str]]:
    """Give each string with the key that it is under, or nothing if this is no JSON."""

    def walk(key: str, value: object) -> Iterator[tuple[str, str]]:
        if isinstance(value, str):
            yield key, value
        elif isinstance(value, list):
            for item in value:
                yield from walk(key, item)
        elif isinstance(value, dict):
            for entry in value.items():
                yield from walk(*entry)

    with suppress(ValueError):
        yield from walk("", json.loads(source))


def _script_texts(script: str) -> list[str]:
    texts = (_FILLED_IN.sub(" ", text) for _, text in _SHOWN_BY_SCRIPT.findall(script))
    return [text for text in texts if "{" not in text]  # which fills a style sheet


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._runs: list[list[str]] = [[]]
        self._attributes: list[str] = []
        self._skipped: list[str] = []  # the open elements of the name that is being passed over
        self._is_in_json = False

    @property
    def texts(self) -> Iterator[str]:
        for value in dict.fromkeys(self._attributes):  # a tooltip or a caption may be HTML
            yield from english_left(value) if "</" in value else [value]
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
            self._attributes += (value for name, value in values.items() if _is_shown(name, value))
        self._is_in_json = values.get("type") == "application/json"
        is_opaque = is_meant or tag in _CODE_TAGS or classes & elements.OPAQUE_CLASSES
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
        elif self._skipped == ["script"] and self._is_in_json:  # such as a theme's messages
            self._attributes += (text for _, text in _json_texts(data) if _FOR_PEOPLE.match(text))
        elif self._skipped == ["script"]:
            self._attributes += _script_texts(data)


def _is_shown(attribute: str, value: str) -> bool:
    if attribute in elements.READABLE_ATTRIBUTES:
        return True
    return bool(_MAY_BE_SHOWN.match(attribute) and _FOR_PEOPLE.match(value))
