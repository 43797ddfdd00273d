"""Where a Mermaid diagram has its labels and its links. Pygments has no lexer for it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from pygments.token import String, Text, _TokenType

from mkdocs_ko_translate.segment import CodeLine

LABEL = String.Other

_HEADER = re.compile(
    r"\s*(?:---[ \t]*\n(?:.*\n)*?[ \t]*---[ \t]*\n)?(?:\s*%%\{(?s:.*?)\}%%|\s*%%.*)*+\s*(\w+)"
)
# In these patterns each group is a label, and all else that they match is passed over.
_QUOTED = r'"`([^"`]*)`"|"([^"]*)"'
_START = r"(?<![^\n;])[ \t]*"  # of a statement
_TO_END = r"((?:[^\n;#]|#\w+;)+)"
_COMMON = (
    r"%%\{(?s:.*?)\}%%|%%.*|^[ \t]*acc(?:Title|Descr) *:(.*)|^[ \t]*accDescr *\{([^}]*)\}"
    rf"|{_START}(?:style|classDef|linkStyle|click|links?|callback|cssClass|properties) .*"
)
_SHAPE = r"(?:\(\(\(|\(\(|\(\[|\[\[|\[\(|\[[/\\]|\{\{|[\[({]|(?<=\w)>)"
_FLOWCHART = (
    rf'@\{{(?:[^{{}}"]*?\blabel: *"([^"\\]*)")?(?:[^{{}}"]|"[^"]*")*+\}}'
    rf'|{_SHAPE} *+(?:{_QUOTED}|([^\[\](){{}}|"\n]+?)(?=[/\\]?[\])}}]))'
    rf'|\| *+(?:{_QUOTED}|([^|"\n]+)) *\|'
    r'|subgraph +"([^"`]* [^"`]*)"(?! *\[)'
    rf'|(?:--|==|-\.)(?![-=.>xo]) *+(?:{_QUOTED}|([^"\n]+?))'
    r" *(?:--+[-xo>]|==+[=xo>]|\.+-[xo>]?)"
    r'|[-=.]{2,}[xo>]?|"[^"]*"'
)
_SEQUENCE = (
    rf"{_START}(?i:(?:create )?(?:participant|actor) [^\n;]+? as "
    r"|(?:loop|alt|else|opt|par|par_over|and|critical|option|break|title:?) "
    rf"|(?:note |[^:;\n]+?-[>x)])[^:;\n]+:)(?: *(?:no)?wrap:)?{_TO_END}"
)
_STATE = (
    r'^[ \t]*state +"([^"]*)" +as |^[ \t]*note (?:left|right) of [^:\n]+\n((?s:.*?))end note'
    rf'|^(?:[^:\n"]|:::)++:{_TO_END}'
)
_CLASS = (
    r'^[ \t]*(?:note (?:for \S+ +)?|class \w+\[)"([^"]*)"|\{[^{}"]*\}'
    r'|^(?:[^:\n"]|"[^"\n]*")*?(?:--|\.\.)(?:[^:\n"(]|"[^"\n]*")*+:((?:[^\n;:#]|#\w+;)+)$'
)
_LABELS = {
    "graph": _FLOWCHART,
    "flowchart": _FLOWCHART,
    "sequenceDiagram": _SEQUENCE,
    "stateDiagram": _STATE,
    "classDiagram": _CLASS,
}
_PUNCTUATION = re.compile(
    r"(?P<mild>[()*']|(?<=[^\W\d])\.)|(?<!\w)[-/]|[-/](?!\w)|[\"-+.:->@\[-`{-~]"
)
_SAFE_IN_QUOTES = "()':;/|%"

_DIAGRAM = re.compile(r'<(pre|div|code) class="[^"]*\bmermaid\b.*?</\1>', re.DOTALL)
_CLICK = re.compile(
    r"""((?:^[ \t]*(?:click|link) +\S+ +(?:href +)?|&lt;a href=)(?:["']|&quot;|&#x27;))"""
    r"""([^"'&#?<>\s]+)""",
    re.MULTILINE,
)


def tokens_of(diagram: str) -> Iterator[tuple[_TokenType, str]]:
    """Cut a diagram into its labels and the rest, as a lexer would.

    >>> [text for kind, text in tokens_of("graph LR; A[Ask] -->|no| B") if kind is LABEL]
    ['Ask', 'no']
    """
    header, position = _HEADER.match(diagram), 0
    if header and header[1] in _LABELS:
        pattern = re.compile(f"{_COMMON}|{_LABELS[header[1]]}", re.MULTILINE)
        for found in pattern.finditer(diagram, header.end()):
            if found.lastindex:
                yield Text, diagram[position : found.start(found.lastindex)]
                yield LABEL, found[found.lastindex]
                position = found.end(found.lastindex)
    yield Text, diagram[position:]


def escape_label(korean: str, english: str, *, is_quoted: bool) -> str:
    """Write punctuation as Mermaid's entities, but for what this label is known to bear.

    Without `htmlLabels` a flowchart shows an entity as it is, so the fewer the better.

    >>> escape_label("요청(1), 응답]", "Ask", is_quoted=False)
    '요청#40;1#41;, 응답#93;'
    """

    def escaped(found: re.Match[str]) -> str:
        if is_quoted and found[0] in _SAFE_IN_QUOTES:
            return found[0]
        return found[0] if found["mild"] and found[0] in english else f"#{ord(found[0])};"

    return _PUNCTUATION.sub(escaped, korean)


def kept_as_title(korean: str, line: CodeLine) -> str:
    """A subgraph's title with no space in it would be its id too, and two alike would merge."""
    is_title = re.search(r'subgraph +"$', line.before)
    return f"{korean} " if is_title and " " not in korean else korean


def change_click_links(html: str, change: Callable[[str], str]) -> str:
    """Change the address of each `click`, and of each link in a label, in a page's diagrams."""
    if "mermaid" not in html:
        return html
    return _DIAGRAM.sub(lambda found: _CLICK.sub(lambda m: m[1] + change(m[2]), found[0]), html)
