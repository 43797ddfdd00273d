"""Where a Mermaid diagram has its labels and its links. Pygments has no lexer for it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from pygments.token import String, Text, _TokenType

LABEL = String.Other

_HEADER = re.compile(
    r"\s*(?:---[ \t]*\n(?:.*\n)*?[ \t]*---[ \t]*\n)?(?:\s*%%\{(?s:.*?)\}%%|\s*%%.*)*+\s*(\w+)"
)
# In these patterns each group is a label, and all else that they match is passed over.
_QUOTED = r'"`([^"`]*)`"|"([^"]*)"'
_TO_LINE_END = r"((?:[^\n;#]|#\w+;)+)"
_COMMON = (
    r"%%\{(?s:.*?)\}%%|%%.*|^[ \t]*acc(?:Title|Descr) *:(.*)|^[ \t]*accDescr *\{([^}]*)\}"
    r"|^[ \t]*(?:style|classDef|linkStyle|click|links?|callback|cssClass|properties) .*"
)
_SHAPE = r"(?:\(\(\(|\(\(|\(\[|\[\[|\[\(|\[[/\\]|\{\{|[\[({]|(?<=\w)>)"
_FLOWCHART = (
    rf'@\{{(?:[^{{}}"]*?\blabel: *"([^"\\]*)")?(?:[^{{}}"]|"[^"]*")*+\}}'
    rf'|{_SHAPE} *+(?:{_QUOTED}|([^\[\](){{}}|"\n]+?)(?=[/\\]?[\])}}]))'
    rf'|\| *+(?:{_QUOTED}|([^|"\n]+)) *\|'
    rf'|(?:--|==|-\.)(?![-=.>]|[xo]\s) *+(?:{_QUOTED}|([^"\n]+?))'
    r" *(?:--+[-xo>]|==+[=xo>]|\.+-[xo>]?)"
    r'|[-=.]{2,}[xo>]?|"[^"]*"'
)
_SEQUENCE = (
    rf"^[ \t]*(?:create )?(?:participant|actor) [^\n]+? as {_TO_LINE_END}"
    rf"|^[ \t]*(?:loop|alt|else|opt|par|and|critical|option|break|title:?) +{_TO_LINE_END}"
    r"|^[ \t]*(?:(?i:note) [^:\n]+|[^:\n]+?-(?:>|[x)])[^:\n]+):(?: *(?:no)?wrap:)?"
    rf"{_TO_LINE_END}"
)
_STATE = (
    r'^[ \t]*state +"([^"]*)" +as |^[ \t]*note (?:left|right) of [^:\n]+\n((?s:.*?))end note'
    rf'|^(?:[^:\n"]|:::)++:{_TO_LINE_END}'
)
_CLASS = (
    r'^[ \t]*(?:note (?:for \S+ +)?|class \w+\[)"([^"]*)"'
    r'|^(?:[^:\n"]|"[^"\n]*")*?(?:--|\.\.)(?:[^:\n"(]|"[^"\n]*")*+:((?:[^\n;:#]|#\w+;)+)$'
)
_LABELS = {
    "graph": _FLOWCHART,
    "flowchart": _FLOWCHART,
    "sequenceDiagram": _SEQUENCE,
    "stateDiagram": _STATE,
    "classDiagram": _CLASS,
}
_PUNCTUATION = re.compile(r"(?<=^\d)\.|(?<!\w)[-/.]|[-/](?!\w)|[\"-+:->@\[-`{-~]")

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


def escape_label(korean: str, english: str) -> str:
    """Write punctuation as Mermaid's entities, but for what this label is known to bear.

    >>> escape_label("요청(1), 응답]", "Ask")
    '요청#40;1#41;, 응답#93;'
    """
    harmless = set("()*'") & set(english)
    return _PUNCTUATION.sub(lambda m: m[0] if m[0] in harmless else f"#{ord(m[0])};", korean)


def change_click_links(html: str, change: Callable[[str], str]) -> str:
    """Change the address of each `click`, and of each link in a label, in a page's diagrams."""
    if "mermaid" not in html:
        return html
    return _DIAGRAM.sub(lambda found: _CLICK.sub(lambda m: m[1] + change(m[2]), found[0]), html)
