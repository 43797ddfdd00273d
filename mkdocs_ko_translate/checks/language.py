"""Tell text in a third language from English. Korean counts as neither."""

from __future__ import annotations

import re

_ENGLISH = frozenset(
    """a all an and are as at be but by can for from has have how if in into is it its means not of
    on or our that the their then there these this to use we when which will with you
    your""".split()
)
# The commonest words of the languages that docs are most often translated into, less English ones.
_FOREIGN = frozenset(
    """aber auch auf aus bei das dem der diese dieser dies ein eine einen für ist nicht oder sich
    sie sind und von werden wir wird zu zum zur
    aux avec ce cette dans des du est et il la le les nous pas pour qui sont sur un une vous
    al como con de del el en es esta este las los para por que se una y
    ao com da em não são seu sua um uma você é
    che della di gli nel questa questo sono è
    deze een het niet op voor wordt zijn att det för och som är
    bir bu için ile ve jest nie się że adalah dan dengan ini untuk yang
    các của là và được""".split()
)
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
# Greek is left out: in English it is mathematics.
_OTHER_SCRIPT = re.compile(r"[\u0400-\u10ff\u3040-\u30ff\u3400-\u9fff]|[α-ωά-ώ]{4}")


def is_other_language(prose: str) -> bool:
    """Say whether there is more evidence of a third language than of English.

    >>> is_other_language("API を使います。"), is_other_language("Dies ist die Anleitung.")
    (True, True)
    >>> is_other_language("The word 設定 means settings."), is_other_language("Reset passwords")
    (False, False)
    """
    words = _LATIN_WORD.findall(prose)
    english = sum(word.lower() in _ENGLISH for word in words)
    if letters := len(_OTHER_SCRIPT.findall(prose)):
        ordinary = sum(word.islower() for word in words)
        if letters > 2 * (english + ordinary):
            return True
    foreign = sum(word.lower() in _FOREIGN and not word.isupper() for word in words)
    accented = sum(word.islower() and not word.isascii() for word in words)
    return foreign + accented >= max(2, 2 * english + 1, len(words) / 8)
