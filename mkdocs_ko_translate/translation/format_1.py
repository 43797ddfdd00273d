"""What version 0.1 published under its looser rules, which an upgrade must not take away."""

from __future__ import annotations

import re

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.pair import squeeze
from mkdocs_ko_translate.checks.policy import GLOSSARY_CHECKS
from mkdocs_ko_translate.checks.source import WORD, Source
from mkdocs_ko_translate.segment import EDGE

_TIGHTENED = ("protected", "numbers", "untranslated")
_STARTS_WITH_NAMES = re.compile(r"(?:[A-Z][\w'’.-]*,? ){1,12}[A-Z][\w'’-]*[.:,] ")
_YEAR = re.compile(r"\b(?:19|20)\d\d")


def let_pass(fault: Fault, korean: str) -> bool:
    """Say whether a fault is of a kind that went unnoticed, rather than of a changed policy."""
    if fault.rule in GLOSSARY_CHECKS:  # terms were matched as substrings
        return fault.rule == "fixed-term" and squeeze(fault.expected) in squeeze(korean)
    if fault.rule == "register":  # endings were checked only before a full stop
        return fault.is_doubt or f"{fault.found}." not in korean
    return fault.is_doubt or fault.rule in _TIGHTENED


def left_in_english(source: Source) -> bool:
    """Words in capitals were all names, and what began with names and had a year a reference."""
    text = source.view.replace(EDGE, "")
    return all(word.removesuffix("s").isupper() for word in WORD.findall(source.prose)) or bool(
        _STARTS_WITH_NAMES.match(text) and _YEAR.search(text)
    )
