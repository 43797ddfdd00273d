"""Find which Korean a translated site uses for a term, from the words that go with it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from mkdocs_ko_translate.glossary.matching import lower_words, pattern_for
from mkdocs_ko_translate.korean.words import ends_noun, find_word

_RUN = re.compile("[가-힣]+(?: [가-힣]+)*")
_GLOSS = re.compile(r"(?<=[가-힣])\([A-Za-z -]+\)")
_LIGHT_VERB = re.compile("(?<=..)[하한할함합해했되된될됨됩돼됐].*")
_INFLECTED = re.compile(r".*(?:[을를는은]|니다|세요|에서|으로)|..+[에의]")
_LEAST_ASSOCIATION = 0.25


class Renderings(NamedTuple):
    """How the translated segments that have one term render it."""

    counts: Counter[str]
    """Segments for each form. The term's own English stands for `left in English`."""
    unknown: int
    """Segments that reword the term, drop it, or have a form too rare to recognise."""

    @property
    def total(self) -> int:
        return self.counts.total() + self.unknown

    @property
    def dissent(self) -> int:
        """The segments that have some other form than the commonest."""
        return self.counts.total() - max(self.counts.values(), default=0)


class ParallelText:
    """English texts and their Korean, indexed by word. A text with no Korean yet has ``""``."""

    def __init__(self, english: Sequence[str], korean: Sequence[str]) -> None:
        self._korean = korean
        self._words = [{word.removesuffix("s") for word in lower_words(text)} for text in english]
        self._forms = [_noun_phrases(text) for text in korean]
        self._texts_with: dict[str, set[int]] = defaultdict(set)
        for number, forms in enumerate(self._forms):
            for item in (*forms, *self._words[number]) if forms else ():
                self._texts_with[item].add(number)

    def renderings(self, term: str, uses: Iterable[int], usual: str = "") -> Renderings:
        """Count the forms in the texts numbered `uses`. `usual` is known to be a rendering."""
        texts = {number for number in uses if self._korean[number]}
        in_english = self.having(term, term, texts)
        rest = texts - in_english
        counts = Counter({term: len(in_english)})
        form = usual or self._likeliest(term, rest, counts)
        while form:
            found = self.having(form, term, rest)
            counts[form] = len(found)
            rest -= found
            form = self._likeliest(term, rest, counts)
        return Renderings(+counts, len(rest))

    def having(self, form: str, term: str, texts: Iterable[int]) -> set[int]:
        """Give those of the texts that render a term in this form."""
        if form == term:
            return {n for n in texts if pattern_for(term).search(_GLOSS.sub("", self._korean[n]))}
        return {n for n in texts if any(find_word(form, self._korean[n], in_compounds=True))}

    def _likeliest(self, term: str, texts: set[int], known: Counter[str]) -> str:
        """Give the form that is most in these texts and least elsewhere, if there is one."""
        seen = Counter(form for number in texts for form in self._forms[number])
        scores = {
            form: _dice(texts, self._texts_with[form])
            for form, count in seen.items()
            if count > 1 and not any(f" {form} " in f" {other} " for other in known)
        }
        for form in sorted(scores, key=lambda form: (-scores[form], -form.count(" "), form)):
            if scores[form] < _LEAST_ASSOCIATION:
                break
            if not self._belongs_to_other_word(form, term, texts):
                return form
        return ""

    def _belongs_to_other_word(self, form: str, term: str, texts: set[int]) -> bool:
        """Say whether an English word, even one of a phrase's own, goes better with a part."""
        own = {word.removesuffix("s") for word in lower_words(term)}
        is_wider = form.count(" ") >= len(own)
        for part in form.split() if is_wider else [form]:
            having = self._texts_with[part]
            nearby = Counter(word for number in having & texts for word in self._words[number])
            ours = _dice(texts, having)
            for word, count in nearby.items():
                is_rival = word not in own or (len(own) > 1 and " " not in form)
                is_frequent = 2 * count > len(having & texts)
                if is_rival and is_frequent and _dice(self._texts_with[word], having) > ours:
                    return True
        return False


def _dice(one: set[int], other: set[int]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


def _noun_phrases(korean: str) -> set[str]:
    """Give the nouns that a text may hold, each alone and with up to two words before it."""
    forms = set()
    for run in _RUN.findall(korean):
        before: list[str] = []
        for word in run.split():
            for stem in _stems(word):
                forms |= {stem, " ".join([*before[-1:], stem]), " ".join([*before[-2:], stem])}
            before = [] if _INFLECTED.fullmatch(word) else [*before, word]
    return forms


@cache
def _stems(word: str) -> list[str]:
    """Give every reading, since 경로 may be a noun, or 경 with the particle 로."""
    word = _LIGHT_VERB.sub("", word)
    stems = (word[:end] for end in range(1, len(word) + 1) if ends_noun(word, end))
    # A particle stands alone after code or a name.
    return [stem for stem in stems if not (_INFLECTED.fullmatch(stem) or ends_noun(stem, 0))]
