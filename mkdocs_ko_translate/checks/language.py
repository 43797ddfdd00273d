"""Tell English from text that is already in Korean, or in a third language."""

from __future__ import annotations

import re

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
_HANGUL_RUN = re.compile("[가-힣]+")
_KOREAN_END = re.compile(r"(?:니다|[세어아해에예]요|[한된이있없]다)\W*$")


def is_korean(view: str, english_words: list[str]) -> bool:
    """Tell Korean with some English terms from English that quotes some Korean."""
    korean_words = 0 if view.isascii() else len(_HANGUL_RUN.findall(view))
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
