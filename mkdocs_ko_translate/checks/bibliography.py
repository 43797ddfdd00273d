"""Recognise an entry of a reference list, which stays in English whole."""

from __future__ import annotations

import re

from mkdocs_ko_translate.korean.stock import MONTHS
from mkdocs_ko_translate.segment import EDGE

_YEAR = r"(?:19|20)\d\d[a-z]?"
_ANY_YEAR = re.compile(r"(?:19|20)\d\d")
_AUTHOR = r"(?:[A-Z][\w'’-]+,(?: [A-Z]\.-?)+|(?:[A-Z](?:\.|[\w'’-]*) ){1,3}[A-Z][\w'’-]+)"
_LABEL = rf"\[\d+\] |[A-Z][\w'’-]+(?: et al\.| (?:and|&) [A-Z][\w'’-]+)? \({_YEAR}\) "
_AUTHOR_LIST = (
    rf"(?P<label>{_LABEL})?(?P<authors>{_AUTHOR}(?:(?:,? and |,? & |, ){_AUTHOR}){{0,200}}+"
    rf"(?:,? et al)?)(?:(?<=\.):? |\. |,? (?=\({_YEAR}\)\. )|, (?=[\"“]))"
    rf"(?!(?:\({_YEAR}\),? )?[a-z]+ )"
)
# A year that is a field of its own, not one in a sentence, such as "ends in 2025".
_DATE = (
    rf"\({_YEAR}\)|(?:[,.;] (?:(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]*\.? )?"
    rf"|\b(?:[A-Z][a-z]*[A-Z]\w*) ){_YEAR}(?=[.,;)]|$)"
)
_VENUE = (
    r"\b(?:arXiv|Proceedings|Proc\.|Journal|Conference|Advances in|Transactions on|doi[:.]|DOI"
    r"|pp\. ?\d|pages \d|(?<=[A-Za-z] )Press[,.])"
)
# Words that address a reader. Titles have a few, so only what follows the last field is read.
_COMMENT = r"[.:] [A-Z]\w*(?: [a-z]+,?){3}"


def is_bibliography(view: str) -> bool:
    """A reference is a list of authors, then a title and a date, and no comment on it.

    >>> is_bibliography("Byron, A. (2021). On sums. Journal of Sums, 3, 1-9.")
    True
    >>> is_bibliography("Plan B. If the upgrade to the 2024 release fails, restore the backup.")
    False
    """
    if not _ANY_YEAR.search(view):
        return False
    text = view.replace(EDGE, "")
    entry = re.match(_AUTHOR_LIST, text)
    dates = list(re.finditer(_DATE, text)) if entry else []
    if not entry or not dates:
        return False
    authors, venues = entry["authors"], list(re.finditer(_VENUE, text))
    has_initials = re.search(r", [A-Z]\.|\b[A-Z]\. [A-Z]", authors)
    if not (venues or has_initials or authors.count(",") > 1 or entry["label"]):
        return False
    last_field = max(found.end() for found in (*dates, *venues))
    comments = re.findall(_COMMENT, text[last_field:])
    title_follows = last_field <= entry.end() + len("(2021a)")
    return len(comments) <= (1 if title_follows else 0)
