"""Trace text to where it was written, once it has lost its place: by its words and their order."""

from __future__ import annotations

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from mkdocs_ko_translate.segment import TAG

Words = tuple[str, ...]

TELLING_LENGTH = 4
"""In words. A shorter text turns up inside others by chance."""

# Thai, Lao, Myanmar, Khmer, kana and Han put no space around a name, so each letter is a word.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\U00020000-\U0003ffff"
# Hangul ends any other word, since it is glued to a name as its particle.
_WORD = re.compile(rf"[{_UNSPACED}]|[가-힣]+|[^\W_가-힣{_UNSPACED}]+")


def words_of(text: str, *, keeps_case: bool = False) -> Words:
    """Give the words of plain or tagged text, the same in any of Unicode's forms.

    >>> words_of("Cafe\\u0301 <b1>青鳥</b1> API를")
    ('café', '青', '鳥', 'api', '를')
    """
    text = unicodedata.normalize("NFKC", html.unescape(TAG.sub(" ", text)))
    return tuple(_WORD.findall(text if keeps_case else text.casefold()))


def phrases_of(words: Words) -> Iterator[Words]:
    for length in range(1, TELLING_LENGTH + 1):
        for start in range(len(words) - length + 1):
            yield words[start : start + length]


class Wording:
    """Some texts, searched by phrase."""

    def __init__(self, texts: Iterable[str], *, keeps_case: bool = False) -> None:
        self._words = [w for text in texts for w in (*words_of(text, keeps_case=keeps_case), "")]
        self._vocabulary = set(self._words)
        self._starts: dict[Words, list[int]] = defaultdict(list)
        for start, pair in enumerate(pairwise(self._words)):
            self._starts[pair].append(start)

    def has(self, words: Words) -> bool:
        """Say whether these words stand in a row in one of the texts."""
        if len(words) < 2:
            return self._vocabulary.issuperset(words)
        found = (self._starts.get(pair, ()) for pair in pairwise(words))
        offset, starts = min(enumerate(found), key=lambda each: len(each[1]))  # the rarest pair
        firsts = (start - offset for start in starts)
        return any(tuple(self._words[first : first + len(words)]) == words for first in firsts)

    def share_of(self, tagged: str) -> float:
        """Give how much of a tagged text is written here, from 0 to 1."""
        pieces: list[Words] = []
        for words in filter(None, map(words_of, TAG.split(tagged))):
            pieces += list(pairwise(words)) or [words]
        return sum(map(self.has, pieces)) / len(pieces) if pieces else 0.0
