"""Find glossary terms in prose, in time that does not depend on the size of the glossary."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.segment import EDGE

# ASCII only, so that `API를` has a boundary after `API`.
_WORD = re.compile(r"[A-Za-z0-9]+")
_WORDS_ONLY = bytes(ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 32 for c in range(256))
_JOINER = r"[\s\u2010\u2011-]+"
_REACH = 200  # how far an excepted phrase may extend on each side of its term


class Mention(NamedTuple):
    """One place where an English text has a glossary term."""

    term: Term
    start: int
    end: int
    """After any plural ending."""
    written: str
    """The term as it stands in the text, without that ending."""


def lower_words(text: str) -> list[str]:
    """Give the runs of ASCII letters and digits in lower case, faster than a pattern can."""
    return text.encode("ascii", "replace").translate(_WORDS_ONLY).decode().split()


@cache
def pattern_for(english: str) -> re.Pattern[str]:
    """Match a term: in any case if it is all lower case, and in the plural."""
    body = _JOINER.join(map(re.escape, re.split(r"(?<=\w)[ -]+(?=\w)", english)))
    ending = ""
    if re.search("[^aeiou]y$", english):
        body, ending = f"{body[:-1]}(?:y|ie(?=s))", "s?"
    elif english[-1].isalnum():
        ending = "(?:es)?" if re.search("(?:[sxz]|[cs]h)$", english) else "s?"
    before = r"(?<![A-Za-z0-9])(?<![A-Za-z0-9]_)"
    after = r"(?![A-Za-z0-9]|_[A-Za-z0-9])" + (r"(?![+]{2}|#)" if english[-1].isalpha() else "")
    flags = re.IGNORECASE if english == english.lower() else 0
    return re.compile(f"{before}({body}){ending}{after}", flags)


class TermIndex:
    """A glossary, arranged for looking its terms up word by word."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = list(terms)
        self._by_words: dict[str, list[Term]] = {}
        self._prefixes: set[str] = set()
        self._first_words: set[str] = set()
        for term in self.terms:
            words = _WORD.findall(term.english.lower())
            self._by_words.setdefault(" ".join(words), []).append(term)
            for word in words[:1]:
                self._first_words.update((word, f"{word}s", f"{word}es", f"{word[:-1]}ies"))
            for count in range(1, len(words)):
                self._prefixes.add(" ".join(words[:count]))

    def find(self, text: str) -> list[Mention]:
        """List the mentions in order. Where two overlap, the longer one wins."""
        found = list(self._candidates(text)) if self.terms else []
        if len(found) < 2:
            return found
        # At equal length, a term that insists on its capitals is the more specific.
        found.sort(key=lambda m: (m.start - m.end, -len(m.written), m.term.english.islower()))
        taken = bytearray(len(text))
        chosen = []
        for mention in found:
            if 1 not in taken[mention.start : mention.end]:
                taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
                chosen.append(mention)
        return sorted(chosen, key=lambda mention: mention.start)

    def _candidates(self, text: str) -> Iterator[Mention]:
        words = lower_words(text)
        if self._first_words.isdisjoint(words):
            return
        matches = list(_WORD.finditer(text))
        for first, key in enumerate(words):
            if key not in self._first_words:
                continue
            following = first + 1
            while True:
                singulars = (key[:-1], key[:-2], key[:-3] + "y") if key[-1] == "s" else ()
                for form in (key, *singulars):
                    for term in self._by_words.get(form, ()):
                        if mention := _mention_at(term, text, matches[first].start()):
                            yield mention
                if key not in self._prefixes or following == len(words):
                    break
                key, following = f"{key} {words[following]}", following + 1


def _mention_at(term: Term, text: str, word_start: int) -> Mention | None:
    lead = _WORD.search(term.english)  # the dot of `.NET`
    start = word_start - (lead.start() if lead else 0)
    hit = pattern_for(term.english).match(text, start) if start >= 0 else None
    if not hit or _is_excepted(term, hit):
        return None
    return Mention(term, start, hit.end(), _singular(hit[1], term))


def _is_excepted(term: Term, hit: re.Match[str]) -> bool:
    """Say whether a match lies in one of the term's excepted phrases. Markup does not part one."""
    if not term.exceptions:
        return False
    before = hit.string[max(hit.start() - _REACH, 0) : hit.start()].replace(EDGE, "")
    text = before + hit.string[hit.start() : hit.end() + _REACH].replace(EDGE, "")
    return any(
        found.start() <= len(before) < found.end()
        for phrase in term.exceptions
        for found in pattern_for(phrase).finditer(text)
    )


def _singular(written: str, term: Term) -> str:
    return written[:-2] + "y" if term.english.endswith("y") and written.endswith("ie") else written
