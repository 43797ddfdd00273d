"""Spare the Korean build the parsing of a page that the English build has just parsed.

Both builds get one more Markdown extension. In the first it notes what the parser was given and
what it made. In the second, if the parser is given the very same, it answers with what was made.
Plugins see a page's Markdown whole, and MkDocs still takes the title from the page's own heading.

This sets the parser's `htmlStash` and `toc_tokens`, and the anchors that MkDocs notes on a page.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.util import HtmlStash
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from mkdocs_ko_translate.hosts.mkdocs.compat.mkdocs import FIRST, LAST, Listener, join_build
from mkdocs_ko_translate.markup.spelling import SpellingExtension
from mkdocs_ko_translate.markup.steps import OnHtml, OnLines, OnTree

# What these make depends on the text and the options alone, and making it changes nothing else.
# Not so mkdocstrings, which collects anchors, or a site's own code, which may do anything.
_PURE_PACKAGES = ("markdown.extensions.", "pymdownx.", "material.extensions.emoji.")
_BUILT_IN = """
    abbr admonition attr_list codehilite def_list extra fenced_code footnotes legacy_attrs legacy_em
    md_in_html meta nl2br sane_lists smarty tables toc wikilinks
""".split()
_READS_IMAGES = "pymdownx.b64"

_AFTER_SNIPPETS = 31.5  # they are put in at 32, and nothing is set aside before 31.1
_BEFORE_TITLE = 1.5  # MkDocs takes it at 1


@dataclass(slots=True)
class Parse:
    """One page's way through the parser."""

    settings: object
    """All that decides the result besides the text: the options, and the address of each file."""
    lines: list[str] = field(default_factory=list)
    """The Markdown, with its snippets in place."""
    heading: Element | None = None
    """The `h1` that the page starts with."""
    raw_html: HtmlStash = field(default_factory=HtmlStash)
    """What the placeholders in the heading stand for."""
    toc_tokens: list[Any] = field(default_factory=list)
    html: str = ""
    anchors: frozenset[str] = frozenset()
    links_to_anchors: dict[str, dict[str, str]] = field(default_factory=dict)


class ParseSharing(Listener):
    """Notes the parses of an English build in `parses`, or repeats them in a Korean one."""

    def __init__(self, parses: dict[str, Parse], *, repeats: bool) -> None:
        self._parses = parses
        self._repeats = repeats
        self._extension = _Extension()
        self._addresses = b""

    def join(self, config: MkDocsConfig) -> None:
        config.markdown_extensions.append(self._extension)  # type: ignore[arg-type]
        join_build(config, self)

    @event_priority(LAST - 1)  # just before the parser
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        if getattr(page.render, "__func__", None) is not Page.render:  # a notebook, for one
            return
        if not self._addresses:
            addresses = sorted((file.src_uri, file.url) for file in files)
            self._addresses = sha256(repr(addresses).encode()).digest()
        try:
            settings = _options_of(config), self._addresses, page.file.url
        except _Unforeseeable:
            return
        if not self._repeats:
            self._extension.watcher = _Recorder(Parse(settings))
            return
        parse = self._parses.get(page.file.src_uri)
        if parse and parse.settings == settings:
            self._extension.watcher = _Repeater(parse)

    @event_priority(FIRST + 1)  # just after it
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        watcher, self._extension.watcher = self._extension.watcher, None
        if isinstance(watcher, _Recorder):
            parse = self._parses[page.file.src_uri] = watcher.parse
            parse.html, parse.anchors = page.content or "", frozenset(page.present_anchor_ids or ())
            links = page.links_to_anchors or {}
            parse.links_to_anchors = {file.src_uri: dict(links[file]) for file in links}
        elif watcher and watcher.is_same_text:
            page.present_anchor_ids = set(watcher.parse.anchors)
            links_by_name = watcher.parse.links_to_anchors.items()
            page.links_to_anchors = {files.src_uris[name]: dict(to) for name, to in links_by_name}


class _Recorder:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse

    def extend(self, md: Markdown) -> None:
        def note_text(lines: list[str]) -> list[str]:
            self.parse.lines = list(lines)
            return lines

        def note_headings(root: Element) -> None:
            if len(root) and root[0].tag == "h1":
                self.parse.heading, self.parse.raw_html = deepcopy(root[0]), md.htmlStash
            self.parse.toc_tokens = getattr(md, "toc_tokens", [])

        md.preprocessors.register(OnLines(note_text), "ko-translate-text", _AFTER_SNIPPETS)
        md.treeprocessors.register(OnTree(note_headings), "ko-translate-headings", _BEFORE_TITLE)


class _Repeater:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.is_same_text = False

    def extend(self, md: Markdown) -> None:
        parse = self.parse

        def compare_text(lines: list[str]) -> list[str]:
            self.is_same_text = lines == parse.lines
            if not self.is_same_text:
                return lines
            md.treeprocessors.register(OnTree(put_headings), "ko-translate-headings", _BEFORE_TITLE)
            md.treeprocessors.register(OnTree(put_html), "ko-translate-html", LAST)
            return []

        def put_headings(root: Element) -> None:
            root[:] = [] if parse.heading is None else [deepcopy(parse.heading)]
            md.htmlStash = parse.raw_html
            md.toc_tokens = parse.toc_tokens

        def put_html(_root: Element) -> None:
            """No sooner, since the postprocessors are also run on the heading, for the title."""
            md.postprocessors.register(OnHtml(lambda _: parse.html), "ko-translate-html", LAST)

        md.preprocessors.register(OnLines(compare_text), "ko-translate-text", _AFTER_SNIPPETS)


class _Extension(Extension):
    """Does nothing to a parser that is made for anything but a page, such as a blog's excerpt."""

    def __init__(self) -> None:
        super().__init__()
        self.watcher: _Recorder | _Repeater | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        if self.watcher:
            self.watcher.extend(md)


class _Unforeseeable(Exception):
    """The parser is to run code of which nothing is known."""


def _options_of(config: MkDocsConfig) -> object:
    """Give the parser's options as a value that equals another build's if they mean the same."""
    listed: list[object] = list(config.markdown_extensions)
    names = [name for name in listed if not isinstance(name, _Extension | SpellingExtension)]
    for name in names:
        is_pure = isinstance(name, str) and (name in _BUILT_IN or name.startswith(_PURE_PACKAGES))
        if not is_pure or name == _READS_IMAGES:
            raise _Unforeseeable
    return _comparable([names, config.mdx_configs, config.validation.links.absolute_links])


def _comparable(value: object) -> object:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):  # `!relative`
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {key: _comparable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    if isinstance(value, partial):  # `pymdownx.slugs.slugify`
        return _comparable([value.func, value.args, value.keywords])
    if callable(value) and f"{getattr(value, '__module__', '')}.".startswith(_PURE_PACKAGES):
        return value
    raise _Unforeseeable
