"""How a word ends when it is read in Korean, which is what chooses its particle."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

Sound = Literal["vowel", "rieul", "consonant"]

_FINALS = ["", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"]
_DIGITS = "영일이삼사오육칠팔구"
_LETTER_SOUNDS: dict[str, Sound] = {"l": "rieul", "r": "rieul", "m": "consonant", "n": "consonant"}
_GLOSS = re.compile(r"(?<=[^\s(])\([^()]+\)$")
_LAST_PIECE = re.compile(r"(?:[가-힣%+#]|\d+|[A-Z]?[a-z]+|[A-Z]+)(?=[^A-Za-z0-9가-힣%+#]*$)")

# Common in software writing, and not read as they are spelled.
_PRONUNCIATIONS = {
    "%": "퍼센트",
    "+": "플러스",
    "#": "샵",
    "app": "앱",
    "type": "타입",
    "put": "풋",
    "get": "겟",
    "set": "셋",
    "readme": "리드미",
    "sleep": "슬립",
    "ok": "오케이",
    "pip": "피프",
    "bug": "버그",
}
_DISPUTED = ("pip", "set", "ok")


def sound_of(word: str, pronunciations: Mapping[str, str]) -> tuple[Sound, bool] | None:
    """Say how a word ends when read in Korean, and whether that is certain."""
    if word.endswith(")"):
        word = _GLOSS.sub("", word)  # 인가(authorization)를: the gloss is not read aloud
    last = _LAST_PIECE.search(word, word.rfind(" ") + 1) or _LAST_PIECE.search(word)
    if not last:
        return None
    sound, is_certain = _sound_of_piece(word, last, pronunciations)
    # Readers differ on whether to say the end of `/users/` or `x[0]`.
    return sound, is_certain and not word[last.end() :].removesuffix("()").strip("_\"'”’.!?")


def _sound_of_piece(
    word: str, last: re.Match[str], pronunciations: Mapping[str, str]
) -> tuple[Sound, bool]:
    said = _pronunciation(word[: last.end()], pronunciations) if pronunciations else None
    piece = said if said and word[last.start()].isascii() else last[0]
    if usual := _PRONUNCIATIONS.get(piece.lower()):
        return sound_of_hangul(usual[-1]), piece.lower() not in _DISPUTED
    if "가" <= piece[-1] <= "힣":
        return sound_of_hangul(piece[-1]), True
    if piece.isdecimal():  # uncertain, since the 3 of `S3` may be read in English
        return sound_of_hangul(_DIGITS[int(piece[-1])]), False
    return _sound_of_latin(piece)


def _pronunciation(text: str, pronunciations: Mapping[str, str]) -> str | None:
    """Find how the longest term that ends this text is pronounced."""
    words = re.findall(r"[A-Za-z0-9.+#-]+", text.lower())
    names = (" ".join(words[start:]) for start in range(len(words)))
    return next((pronunciations[name] for name in names if name in pronunciations), None)


def final_of(syllable: str) -> str:
    """Give the consonant that closes a Hangul syllable, or nothing."""
    return _FINALS[(ord(syllable) - 0xAC00) % 28]


def sound_of_hangul(syllable: str) -> Sound:
    final = final_of(syllable)
    if not final:
        return "vowel"
    return "rieul" if final == "ㄹ" else "consonant"


@lru_cache(maxsize=4096)
def _sound_of_latin(piece: str) -> tuple[Sound, bool]:
    lower = piece.lower()
    if len(piece) == 1 or not re.search("[aeiouy]", lower) or (piece.isupper() and len(piece) < 4):
        # `ZIP` may be read as a word, and `ptr` as the word that it stands for.
        may_be_word = re.search("[aeiou][pkcbtr]$", lower) or re.search("[a-z]{2}[rg]$", piece)
        return _LETTER_SOUNDS.get(lower[-1], "vowel"), not may_be_word
    if re.search("le?$", lower):
        return "rieul", True
    if re.search("(?:[mn]|[aeiouy][mn]e|ng|mb)$", lower):
        return "consonant", not lower.endswith("eme")  # `scheme` is 스킴 or 스키마
    if re.search("(?:ck|ook|(?<![aeiou])[aeiou][pkcbt])$", lower):
        return "consonant", False
    return "vowel", not re.search("(?:[ptkcbg]e?|od|och|dir|[mn]e)$", lower)
