"""What the policy sees in one English text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from mkdocs_ko_translate.checks.protection import Protected
from mkdocs_ko_translate.glossary.matching import Mention

WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z'’]++(?![0-9])")


@dataclass(slots=True)
class Source:
    view: str
    """The plain view of the English. The offsets below refer to it."""
    mentions: list[Mention]
    """The glossary terms in it."""
    protected: list[Protected]
    """What else must come back unchanged."""
    prose: str
    """The view with kept terms and protected text blanked: what there is to translate."""
    is_exempt: bool
    """True where nothing needs translating: names alone, a reference, or Korean already."""


def blank(text: str, spans: Iterable[tuple[int, int]]) -> str:
    parts, position = [], 0
    for start, end in sorted(spans):
        start = max(start, position)
        parts += [text[position:start], "\0" * (end - start)]
        position = max(end, position)
    return "".join(parts) + text[position:]
