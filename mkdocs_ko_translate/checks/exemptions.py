"""Recognise text that needs no translator: Korean, a third language, or a reference list."""

from __future__ import annotations

import re

from mkdocs_ko_translate.checks.protection import YEAR
from mkdocs_ko_translate.checks.source import HANGUL_RUN
from mkdocs_ko_translate.korean.stock import MONTHS
from mkdocs_ko_translate.segment import EDGE

_ENGLISH = frozenset(
    """
    about all and are at be but by can for from has have how if into is it its means not of or our
    see that the their then there these this to use used uses we when which will with you your
    """.split()
)
# The commonest words of the languages that docs are most often translated into, less English ones.
_FOREIGN = frozenset(
    """
    aber auch auf aus bei das dem der diese dieser dies ein eine einen für ist kann können mit nicht
    oder sich sie sind und von wenn werden wir wird zu zum zur
    aux avec ce cette dans des du est et il la le les nous pas pour qui sont sur un une vous
    al como con de del el en es esta este las los para por puede que se una
    ao com da em não são seu sua um uma você é
    che della di gli nel questa questo sono è
    deze een het niet op voor wordt zijn att det för och som är
    bir bu için ile ve jest nie się że adalah dan dengan ini untuk yang các của là và được
    """.split()
)
# English borrows these in phrases and names: et al., de facto, à la carte, Los Angeles.
_BORROWED = re.compile(
    r"\bet al\b|\bde (?:facto|jure)\b|\b[aà] la\b|\bper se\b|\ben (?:route|dash)\b"
)
_LATIN_WORD = re.compile(r"(?<![\w./-])[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]++(?![\w/-]|\.\w)")
# Short runs of Greek are mathematics.
_OTHER_SCRIPT = re.compile(r"[\u0400-\u10ff]{2,}|[\u3040-\u30ff\u3400-\u9fff]{1,2}|[ά-ώ]{4,}")
_FOREIGN_LETTER = re.compile("[À-ỿ\u3040-\u9fff]")
_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"|“[^“”]*”|「[^「」]*」")
_KOREAN_END = re.compile(r"(?:니다|[세어아해에예]요|[한된이있없]다)\W*$")

_ANY_YEAR = re.compile(YEAR)
_AUTHOR = (
    r"(?:[A-Z][\w'’-]+,(?: [A-Z]\.-?)+|(?:[A-Z](?:\.|[\w'’-]*) ){1,3}[A-Z][\w'’-]+"
    r"|[A-Z][\w'’-]+, [A-Z][\w'’-]+(?: [A-Z]\.)?(?=,? (?:et al|and [A-Z])|\. [\"“]|, [A-Z]))"  # MLA
)
_LABEL = rf"\[\d+\] |[A-Z][\w'’-]+(?: et al\.| (?:and|&) [A-Z][\w'’-]+)? \({YEAR}\) "
_AUTHOR_LIST = (
    rf"(?P<label>{_LABEL})?(?P<authors>{_AUTHOR}(?:(?:,? and |,? & |, ){_AUTHOR}){{0,200}}+"
    rf"(?:,? et al)?)(?:(?<=\.):? |\. |,? (?=\({YEAR}\)\. )|, (?=[\"“]))"
    rf"(?!(?:\({YEAR}\),? )?[a-z]+ )"
)
# A year that is a field of its own, not one in a sentence, such as "ends in 2025".
_DATE = (
    rf"\({YEAR}\)|(?:[,.;] (?:(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]*\.? )?"
    rf"|\b(?:[A-Z][a-z]*[A-Z]\w*) ){YEAR}(?=[.,;)]|$)"
)
_VENUE = (
    r"\b(?:arXiv|Proceedings|Proc\.|Journal|Conference|Advances in|Transactions on|doi[:.]|DOI"
    r"|pp\. ?\d|pages \d|(?<=[A-Za-z] )Press[,.])"
)
# Words that address a reader. Titles have a few, so only what follows the last field is read.
_COMMENT = r"[.:] [A-Z]\w*(?: [a-z]+,?){3}"


def is_korean(view: str, english_words: list[str]) -> bool:
    """Tell Korean with some English terms from English that quotes some Korean."""
    korean_words = 0 if view.isascii() else len(HANGUL_RUN.findall(view))
    if not korean_words:
        return False
    is_mostly_korean = korean_words >= sum(word.islower() for word in english_words)
    return is_mostly_korean or bool(_KOREAN_END.search(view))


def is_other_language(prose: str) -> bool:
    """Say whether text is surely in neither English nor Korean. A word or two may not show it.

    >>> is_other_language("API を使います。"), is_other_language("Dies ist die Anleitung.")
    (True, True)
    >>> is_other_language("The word 設定 means settings."), is_other_language("Japanese (日本語)")
    (False, False)
    """
    if not _FOREIGN_LETTER.search(prose) and len(_FOREIGN.intersection(prose.lower().split())) < 2:
        return False
    own = _ASIDE.sub(" ", prose)  # English may quote any language
    own = own if re.search(r"[^\W\d]", own) else prose
    words = _LATIN_WORD.findall(_BORROWED.sub(" ", own))
    english = sum(word.lower() in _ENGLISH for word in words)
    if runs := len(_OTHER_SCRIPT.findall(own)):
        ordinary = sum(word.islower() for word in words)
        if runs > 2 * english + ordinary / 2:
            return True
    # A capital in mid-sentence marks a name, such as Los Angeles or José.
    common = [word.lower() for word in words[:1] if not word.isupper()]
    common += [word for word in words[1:] if word.islower()]
    markers = [word for word in common if word in _FOREIGN]
    accented = sum(not word.isascii() and word not in _FOREIGN for word in common)
    is_list = len(markers) * 4 > len(words) * 3 or own.count(",") * 2 >= len(words)  # de, en, es
    evidence = len(set(markers)) + accented
    is_enough = evidence >= 3 or (evidence == 2 and bool(markers) and len(words) <= 12)
    return is_enough and not is_list and len(markers) + accented > max(2 * english, len(words) / 8)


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
    if not entry:
        return False
    dates = list(re.finditer(_DATE, text))
    if not dates:
        return False
    authors, venues = entry["authors"], list(re.finditer(_VENUE, text))
    has_initials = re.search(r", [A-Z]\.|\b[A-Z]\. [A-Z]", authors)
    if not (venues or has_initials or authors.count(",") > 1 or entry["label"]):
        return False
    last_field = max(found.end() for found in (*dates, *venues))
    comments = re.findall(_COMMENT, text[last_field:])
    title_follows = last_field <= entry.end() + len("(2021a)")
    return len(comments) <= (1 if title_follows else 0)
