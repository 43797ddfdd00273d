"""Choose the particle that fits the sound of the code, name or number before it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Literal

from mkdocs_ko_translate.segment import ATOM, EDGE, MARK, TAG, plain, retag

Sound = Literal["vowel", "rieul", "consonant"]

# (after a vowel, after a consonant)
_PAIRS = [("는", "은"), ("가", "이"), ("를", "을"), ("와", "과"), ("로", "으로")]
_PAIRS += [("라", "이라"), ("나", "이나"), ("란", "이란")]
_PAIR_OF = {form: pair for pair in _PAIRS for form in pair}

# What may follow a particle inside the same word, as in 와는, 로부터 and 라고.
_PARTICLE = r"""
    (?:[은는을를이가]|이?[나란])(?![가-힣])
  | [와과](?=[는의도]?(?![가-힣]))
  | 으?로(?=(?:[는도만의]|[서써]는?|부터[의는]?)?(?![가-힣]))
  | 이?라(?=(?:는|면|고[도는]?)(?![가-힣]))
"""
# Only forms that are never a word of their own are pulled up to the word before them.
_DETACHED = re.compile(rf"(?<=[A-Za-z0-9{ATOM}{EDGE}]) (?=(?:[은는을를와과]|으?로)(?![가-힣]))")
_AFTER_FOREIGN = re.compile(rf"(?<=[A-Za-z0-9%+#)\]\"'”’{ATOM}{EDGE}])(?:{_PARTICLE})", re.VERBOSE)
UNDECIDED = re.compile(
    r"[은는] ?\([은는]\)|[을를] ?\([을를]\)|[이가] ?\([이가]\)|[와과] ?\([와과]\)"
    r"|\(으\)로|\(이\)[라나란]|은/는|을/를|이/가|와/과"
)
_FOREIGN = re.compile(r"[A-Za-z0-9%+#(/]")
_GLOSS = re.compile(r"(?<=[^\s(])\([^()]+\)$")
_LAST_PIECE = re.compile(r"(?:[가-힣%+#]|\d+|[A-Z]?[a-z]+|[A-Z]+)(?=[^A-Za-z0-9가-힣%+#]*$)")
_LOOK_BACK = 60

# Common in software writing, and not read as they are spelled.
_READINGS = {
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


def sound_of(word: str, readings: Mapping[str, str]) -> tuple[Sound, bool] | None:
    """Say how a word ends when read in Korean, and whether that is certain."""
    word = _GLOSS.sub("", word)  # 인가(authorization)를: the gloss is not read aloud
    last = _LAST_PIECE.search(word)
    if not last:
        return None
    words = re.findall(r"[A-Za-z0-9.+#-]+", word[: last.end()].lower())
    names = (" ".join(words[start:]) for start in range(len(words)))
    said = next((readings[name] for name in names if name in readings), None)
    piece = said if said and word[last.start()].isascii() else last[0]
    piece = _READINGS.get(piece.lower(), piece)
    if "가" <= piece[-1] <= "힣":
        return _sound_of_hangul(piece[-1]), True
    if piece.isdigit():  # uncertain, since the 3 of `S3` may be read in English
        digit = piece[-1]
        return "consonant" if digit in "036" else "rieul" if digit in "178" else "vowel", False
    return _sound_of_latin(piece)


def _sound_of_hangul(syllable: str) -> Sound:
    final = (ord(syllable) - 0xAC00) % 28
    return "vowel" if final == 0 else "rieul" if final == 8 else "consonant"


def _sound_of_latin(piece: str) -> tuple[Sound, bool]:
    lower = piece.lower()
    if len(piece) == 1 or not re.search("[aeiouy]", lower) or (piece.isupper() and len(piece) < 4):
        letter = lower[-1]
        return "rieul" if letter in "lr" else "consonant" if letter in "mn" else "vowel", True
    if re.search("le?$", lower):
        return "rieul", True
    if re.search("(?:[mn]e?|ng|mb)$", lower):
        return "consonant", True
    if re.search("(?:ck|ook|(?<![aeiou])[aeiou][pkcbt])$", lower):
        return "consonant", False
    return "vowel", not re.search("[ptkcbg]e?$", lower)


def choose(particle: str, sound: Sound) -> str:
    after_vowel, after_consonant = _PAIR_OF[particle]
    if sound == "vowel" or (sound == "rieul" and after_vowel == "로"):
        return after_vowel
    return after_consonant


def correct_particles(
    korean: str, text_of: Callable[[str], str], readings: Mapping[str, str]
) -> str:
    """Mend the particles after slots and foreign words in tagged text.

    `text_of` gives what a reader sees of a tag. A translator cannot see into a slot, so the rules
    always decide there. After a word that it could see, they overrule it only when certain.
    """
    if "으로" in korean:  # wrong after any Korean word that ends in a vowel or ㄹ
        korean = re.sub(
            r"([가-힣])으로", lambda m: m[1] + choose("로", _sound_of_hangul(m[1])), korean
        )
    if not _FOREIGN.search(korean):
        return korean
    view = _DETACHED.sub("", plain(korean))
    tags = TAG.findall(korean)

    def decided(match: re.Match[str]) -> str:
        particle = re.sub(r"^\(.\)| ?\(.\)$|/.$", "", match[0])
        found = sound_of(before(match), readings)
        return choose(particle, found[0] if found else "vowel")

    def corrected(match: re.Match[str]) -> str:
        found = sound_of(before(match), readings)
        unseen = match.string[max(match.start() - 3, 0) : match.start()].rstrip(EDGE).endswith(ATOM)
        return choose(match[0], found[0]) if found and (found[1] or unseen) else match[0]

    def before(match: re.Match[str]) -> str:
        start = max(match.start() - _LOOK_BACK, 0)
        text = match.string
        following = iter(tags[text.count(ATOM, 0, start) + text.count(EDGE, 0, start) :])
        seen = MARK.sub(lambda _: text_of(next(following)), text[start : match.start()])
        return seen[-_LOOK_BACK:]

    return retag(_AFTER_FOREIGN.sub(corrected, UNDECIDED.sub(decided, view)), tags)
