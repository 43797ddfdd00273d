"""Recognise the same things in English and Korean, as evidence that two texts belong together."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.vocabulary import vocabulary

_FILE = Path(__file__).with_suffix(".txt")
_WORD = re.compile("[a-z]{3,}|[가-힣]+")
_ENDING = re.compile(r"(?:ies|ied|ing|ed|es|e|s|y)$")
_LONGEST_KOREAN = 7


class Meanings:
    """Gives the meanings that a text has words for, in either language.

    >>> meanings = Meanings()
    >>> meanings("Stopping the servers.") == meanings("서버를 중지하세요.") == {"stop", "server"}
    True
    """

    def __init__(self, glossary: Iterable[Term] = ()) -> None:
        self._known: dict[str, str] = {}
        for english, korean in [*_listed_words(), *_single_words(glossary)]:
            meaning = self._known.get(_stem(english[0])) or self._known.get(korean[0], english[0])
            for word in (*map(_stem, english), *korean):
                self._known.setdefault(word, meaning)
        self._of_word = cache(self._look_up)

    def __call__(self, text: str) -> set[str]:
        return set(filter(None, map(self._of_word, _WORD.findall(text.lower()))))

    def _look_up(self, word: str) -> str | None:
        if word.isascii():
            return self._known.get(_stem(word))
        beginnings = (word[:length] for length in range(_LONGEST_KOREAN, 0, -1))
        return next(filter(None, map(self._known.get, beginnings)), None)


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word))


def _listed_words() -> Iterator[tuple[list[str], list[str]]]:
    for line in _FILE.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            english, korean = line.split(":")
            yield english.split(), korean.split()


def _single_words(glossary: Iterable[Term]) -> Iterator[tuple[list[str], list[str]]]:
    for term in (*glossary, *vocabulary().terms.terms):
        if len(term.korean) > 1 and " " not in term.english + term.korean:
            yield [term.english.lower()], [term.korean, *term.accept]
