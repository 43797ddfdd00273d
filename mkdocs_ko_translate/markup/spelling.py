"""Learn how the author spelled each inline element, from the site's own Markdown parser.

The catalog, line numbers and export need `[guide](guide.md)` where the page has `<a href=…>`.
Watching the real parser gets that right for every extension, including ones we have never met.
"""

from __future__ import annotations

import html
import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import accumulate
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.util import HTML_PLACEHOLDER_RE, INLINE_PLACEHOLDER_RE, AtomicString

from mkdocs_ko_translate.markup.compat.python_markdown import (
    div_fence_classes,
    nodes_set_aside,
    watch_inline_patterns,
)
from mkdocs_ko_translate.markup.steps import OnLines, OnTree
from mkdocs_ko_translate.segment import MarkdownSource

STAND_IN = re.compile("\uf8f0(\\d+)\uf8f1")
_OPENING_TAG = re.compile(r"<([A-Za-z][^\s/>]*)[^<]*")
_ATTRIBUTE_LIST = re.compile(r"\{:?[ ]*[^}\n ][^}\n]*\}")
_DELIMITERS = {"em": "*", "strong": "**", "del": "~~", "ins": "^^", "mark": "=="}
_CRITIC = {
    '<ins class="critic">': MarkdownSource("{++", "++}"),
    '<del class="critic">': MarkdownSource("{--", "--}"),
    '<mark class="critic">': MarkdownSource("{==", "==}"),
    '<span class="critic comment">': MarkdownSource("{>>", "<<}"),
}


def one_line(markdown: str) -> str:
    return re.sub(r"[ \t\r]*+\n\s*", " ", markdown) if "\n" in markdown else markdown


def stand_in(number: int) -> str:
    """Give a numbered marker that a Markdown parser takes for a word."""
    return f"\uf8f0{number}\uf8f1"


def kept_label(english: str, after: str = "]") -> str:
    """The words of `[guide]` are also its target, so Korean words must be followed by them.

    `after` is the Markdown that follows the words.

    >>> "[안내서" + kept_label("guide") + "]", kept_label("guide", "](guide.md)")
    ('[안내서][guide]', '')
    """
    return f"][{one_line(english)}" if re.match(r"\](?![(:]|\[[^\]])", after) else ""


def default_spelling(opener: str, closer: str) -> MarkdownSource:
    """Spell an element that the parser was not seen making: raw HTML stays as it is."""
    if code := re.fullmatch(r"<code>([^<`]+)</code>", opener):
        return MarkdownSource(f"`{html.unescape(code[1])}`")
    return _CRITIC.get(opener, MarkdownSource(opener, closer))


def _same_tags(one: str, other: str) -> dict[int, int]:
    """Map the offsets of the opening tags in a page to those in a slightly different copy."""
    tags: dict[str, tuple[list[re.Match[str]], list[re.Match[str]]]] = defaultdict(lambda: ([], []))
    for side, page in enumerate((one, other)):
        for tag in _OPENING_TAG.finditer(page):
            tags[tag[1]][side].append(tag)
    places: dict[int, int] = {}
    for ours, theirs in tags.values():
        runs = [(0, 0, len(ours))]
        if len(ours) != len(theirs):
            matcher = SequenceMatcher(None, [t[0] for t in ours], [t[0] for t in theirs])
            runs = list(matcher.get_matching_blocks())
        for a, b, size in runs:
            places |= {ours[a + n].start(): theirs[b + n].start() for n in range(size)}
    return places


class SpellingExtension(Extension):
    """Watches conversions without changing their result. `latest` is the last one finished."""

    def __init__(self) -> None:
        super().__init__()
        self.latest: Conversion | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        conversion = Conversion(md)

        def note_source(lines: list[str]) -> list[str]:
            conversion.source = "\n".join(lines)
            return lines

        def finish(root: Element) -> None:
            conversion.root = root
            self.latest = conversion

        # Snippets are put in at 32, and fenced code is set aside at 25.
        md.preprocessors.register(OnLines(note_source), "ko-translate-source", 28)
        # Python-Markdown's inline parser runs at 20, and attribute lists are consumed at 8.
        md.treeprocessors.register(OnTree(conversion.watch_patterns), "ko-translate-watch", 20.5)
        md.treeprocessors.register(OnTree(conversion.note_suffixes), "ko-translate-suffix", 19.999)
        md.treeprocessors.register(OnTree(finish), "ko-translate-finish", -1000)


class Conversion:
    """What one Markdown instance made of its latest text."""

    def __init__(self, md: Markdown) -> None:
        self.md = md
        self.source = ""
        """The Markdown, with its snippets in place."""
        self.root = Element("div")
        self._made: dict[Element | str, tuple[str, str]] = {}  # node: (its source, its words)
        self._suffixes: dict[Element | str, str] = {}
        self._set_aside: dict[str, Element | str] = {}
        self._watching = False

    def watch_patterns(self, _root: Element) -> None:
        self._made, self._suffixes = {}, {}
        if not self._watching:
            self._watching = True
            watch_inline_patterns(self.md, self._note)

    def _note(self, node: Element | str, source: str) -> None:
        words = ""
        if not (isinstance(node, str) or isinstance(node.text, AtomicString) or len(node)):
            words = node.text or ""
        self._made[node] = (source, words)
        self._set_aside = nodes_set_aside(self.md)

    def note_suffixes(self, _root: Element) -> None:
        if "attr_list" in self.md.treeprocessors:
            for node in self._made:
                found = None if isinstance(node, str) else _ATTRIBUTE_LIST.match(node.tail or "")
                if found:
                    self._suffixes[node] = found[0]

    def code_classes(self) -> frozenset[str]:
        return div_fence_classes(self.md)

    def spellings(self, page: str) -> dict[int, MarkdownSource]:
        """Map offsets in `page`, this conversion's HTML, to the Markdown of the element there.

        The tree is written out once more with a numbered marker before each inline element.
        """
        found: list[MarkdownSource] = []

        def marker(node: Element | str) -> str:
            spelling = self._spelling(node)
            if spelling is None:
                return ""
            found.append(spelling)
            return stand_in(len(found) - 1)

        def marked(text: str | None) -> str:
            return HTML_PLACEHOLDER_RE.sub(lambda m: marker(m[0]) + m[0], text) if text else ""

        def twin_of(element: Element) -> Element:
            twin = Element(element.tag, element.attrib)
            markers = [*map(marker, element), ""]
            twin.text = marked(element.text) + markers[0]
            for child, next_marker in zip(element, markers[1:], strict=True):
                twin.append(twin_of(child))
                twin[-1].tail = marked(child.tail) + next_marker
            return twin

        output = self.md.serializer(twin_of(self.root)).strip()
        output = output[output.find(">") + 1 : output.rfind("<")].strip()
        for postprocessor in self.md.postprocessors:
            after = postprocessor.run(output)
            if STAND_IN.search(after) or not found:  # one that rewrites the markers is left out
                output = after
        parts = STAND_IN.split(output.strip())
        offsets = dict(zip(accumulate(map(len, parts[::2])), parts[1::2], strict=False))
        unmarked = "".join(parts[::2])
        if unmarked != page:  # a postprocessor minded the markers, or depends on something else
            places = _same_tags(unmarked, page)
            offsets = {places[at]: number for at, number in offsets.items() if at in places}
        return {at: found[int(number)] for at, number in offsets.items()}

    def _spelling(self, node: Element | str) -> MarkdownSource | None:
        if node not in self._made:
            if isinstance(node, str):
                return None
            if node.tag in ("abbr", "sup"):  # added to plain words, as in `CSV` and `1st`
                return MarkdownSource("")
            delimiter = _DELIMITERS.get(node.tag)  # the inner half of `***both***`
            return MarkdownSource(delimiter, delimiter) if delimiter else None
        source, words = self._made[node]
        if isinstance(node, str):
            # Raw HTML spells itself, and a marker would keep a block from leaving its paragraph.
            return None if source.startswith(("<", "&")) else MarkdownSource(self._expand(source))
        suffix = self._suffixes.get(node, "")
        delimiter = _DELIMITERS.get(node.tag)
        if delimiter and source[0] in "*_~^=":
            delimiter = source[0] * len(delimiter)
            return MarkdownSource(delimiter, delimiter + suffix)
        opener, _, closer = source.partition(words) if words else (source, "", "")
        if not (opener and closer):
            return MarkdownSource(self._expand(source + suffix))
        are_words_the_label = opener == "[" and closer in ("]", "][]")
        reference = self._expand(words) if are_words_the_label else ""
        return MarkdownSource(self._expand(opener), self._expand(closer + suffix), reference)

    def _expand(self, source: str) -> str:
        """Put back the Markdown that the parser had already set aside."""

        def original(placeholder: re.Match[str]) -> str:
            node = self._set_aside.get(placeholder[1], "")
            return self._expand(self._made[node][0]) if node in self._made else ""

        return INLINE_PLACEHOLDER_RE.sub(original, source)
