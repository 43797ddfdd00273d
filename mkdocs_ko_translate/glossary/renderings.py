"""Find which Korean a translated site uses for a term, from the words that go with it.

A form is a rendering when it occurs in the segments that have the term and seldom elsewhere, and no
other English word accounts for it better. Each one found is set aside with its segments, and the
rest are searched again.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from mkdocs_ko_translate.glossary.everyday import singular
from mkdocs_ko_translate.glossary.matching import pattern_for
from mkdocs_ko_translate.korean.words import ends_noun, find_word

_AFTER_NOUN = re.compile("[하한할함합해했되된될됨됩돼됐]|시[키킨킬킵켜켰]|적[인으]")
_INFLECTED = re.compile(
    r".*(?:[을를는은]|니다|세요|에서|으로|지만|[하되]지|하[여고면기지며게]|[된될할])"
)
_RUN = re.compile("[가-힣]+(?: [가-힣]+)*")
_GLOSS = re.compile(r"(?<=[가-힣])\([A-Za-z -]+\)")
_LONGEST_FORM = 3
_LEAST_ASSOCIATION = 0.25
_NEAR_TIE = 0.9
_SAME_WORD = 0.8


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
        self._english, self._korean = english, korean
        self._with_word: dict[str, set[int]] = defaultdict(set)
        self._with_form: dict[str, set[int]] = defaultdict(set)
        for number, text in enumerate(korean):
            if text:
                for word in _english_words(english[number]):
                    self._with_word[word].add(number)
                for form in _forms(text):
                    self._with_form[_squeezed(form)].add(number)

    def __bool__(self) -> bool:
        return bool(self._with_form)

    def renderings(self, term: str, uses: Iterable[int], usual: str = "") -> Renderings:
        """Count the forms in the texts numbered `uses`. `usual` is known to be a rendering."""
        texts = {number for number in uses if self._korean[number]}
        forms = [usual] if usual else []
        forms += self._whole_texts(term, texts)
        left = {n for n in texts if pattern_for(term).search(_GLOSS.sub("", self._korean[n]))}
        rest = {n for n in texts - left if not any(self._has(n, form) for form in forms)}
        while form := self._best_form(term, rest, texts, forms):
            forms.append(form)
            rest = {n for n in rest if not self._has(n, form)}
        forms += self._respellings(forms, rest)
        # Where a text has two, the likelier is the one that this term alone gives rise to.
        forms.sort(key=lambda form: -self._precision(form, texts))
        counts: Counter[str] = Counter()
        for number in sorted(texts):
            if found := next((form for form in forms if self._has(number, form)), None):
                counts[found] += 1
            elif number in left:
                counts[term] += 1
        return Renderings(counts, len(texts) - counts.total())

    def _has(self, number: int, form: str) -> bool:
        return any(find_word(form, self._korean[number], in_compounds=True))

    def _precision(self, form: str, texts: set[int]) -> float:
        having = self._with_form.get(_squeezed(form), set())
        return len(having & texts) / max(len(having), 1)

    def _whole_texts(self, term: str, texts: set[int]) -> list[str]:
        """A heading that is the term alone shows its Korean outright."""
        alone = (n for n in sorted(texts) if pattern_for(term).fullmatch(self._english[n]))
        runs = (_RUN.fullmatch(self._korean[number]) for number in alone)
        return [re.sub("(?<=..)(?:들| ?하기)$", "", run[0]) for run in runs if run][:1]

    def _best_form(self, term: str, rest: set[int], texts: set[int], known: Sequence[str]) -> str:
        seen = Counter(form for number in sorted(rest) for form in _forms(self._korean[number]))
        scores = {
            form: _dice(rest, self._with_form[_squeezed(form)])
            for form, count in seen.items()
            # A word of a known form is no second rendering.
            if count > 1 and not any(f" {form} " in f" {other} " for other in known)
        }
        own = _english_words(term)
        nouns = (
            form
            for form in sorted(scores, key=lambda f: (-scores[f], len(f) == 1, len(f)))
            if scores[form] >= _LEAST_ASSOCIATION
            and (seen[form] > 2 or self._precision(form, texts) > 0.5)
            and not self._has_particle(form)
            and not any(self._is_explained(part, rest, texts, own) for part in _parts(form, own))
        )
        best = next(nouns, "")
        # 미세 조정 is better than 미세, and 쿼리 매개변수 than 쿼리, where it does nearly as well.
        near = takewhile(lambda form: scores[form] >= _NEAR_TIE * scores[best], nouns)
        wider = (form for form in near if f" {best} " in f" {form} ")
        return max(wider, key=lambda form: form.count(" "), default=best)

    def _has_particle(self, form: str) -> bool:
        """매개변수로 is 매개변수 with a particle, since that is found in many more texts."""
        whole, stem = (len(self._with_form.get(_squeezed(f), ())) for f in (form, form[:-1]))
        return len(form) > 2 and ends_noun(form, len(form) - 1) and stem > 2 * whole

    def _is_explained(
        self, form: str, rest: set[int], texts: set[int], own: Collection[str]
    ) -> bool:
        """Say whether another English word goes with this form at least as well as the term."""
        having = self._with_form[_squeezed(form)]
        shared = having & rest
        nearby = Counter(word for n in shared for word in _english_words(self._english[n]))
        # A single word may render only one word of a phrase.
        rivals = nearby.keys() - (own if len(own) < 2 or " " in form else ())
        ours = max(_dice(rest, having), _dice(texts, having))
        return any(
            _dice(self._with_word[word], having) >= ours
            for word in rivals
            if 2 * nearby[word] > len(shared) and self._with_word[word] != texts
        )

    def _respellings(self, forms: Sequence[str], rest: set[int]) -> list[str]:
        """One 디렉토리 beside 디렉터리 needs no statistics."""
        others = dict.fromkeys(form for n in sorted(rest) for form in _forms(self._korean[n]))
        return [
            other
            for other in others
            for form in forms
            if len(other) == len(form) > 2
            and " " not in other
            and SequenceMatcher(None, _letters(form), _letters(other)).ratio() > _SAME_WORD
        ]


def _parts(form: str, english_words: Collection[str]) -> list[str]:
    """A form with more words than its term may have taken in a neighbour, so each is tested."""
    words = form.split()
    return [form, *words] if len(words) > len(english_words) else [form]


def _dice(one: set[int], other: set[int]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


def _squeezed(korean: str) -> str:
    return korean.replace(" ", "")


def _letters(korean: str) -> str:
    return unicodedata.normalize("NFD", korean)


def _english_words(text: str) -> set[str]:
    return {singular(word) for word in re.findall("[a-z]+", text.lower())}


def _forms(korean: str) -> list[str]:
    """List the nouns and noun phrases that the text may hold, each once."""
    forms = []
    for run in _RUN.findall(korean):
        words = run.split()
        for last, word in enumerate(words):
            for modifiers in _modifiers(words, last):
                forms += [modifiers + stem for stem in _stems(word)]
    return list(dict.fromkeys(forms))


def _modifiers(words: Sequence[str], last: int) -> Iterator[str]:
    yield ""
    for first in range(last - 1, max(last - _LONGEST_FORM, -1), -1):
        if _INFLECTED.fullmatch(words[first]) or re.fullmatch("..+[에의]", words[first]):
            return
        yield " ".join(words[first:last]) + " "


@cache
def _stems(word: str) -> list[str]:
    """Give every reading, since 경로 may be a noun, or 경 with the particle 로."""
    ends = range(1, len(word) + 1)
    stems = (word[:end] for end in ends if ends_noun(word, end) or _starts_verb(word, end))
    return [stem for stem in stems if not (_INFLECTED.fullmatch(stem) or _is_ending(stem))]


def _starts_verb(word: str, position: int) -> bool:
    """The 관 of 관한 is no noun, unlike the 배포 of 배포한."""
    return position > 1 and bool(_AFTER_NOUN.match(word, position))


def _is_ending(stem: str) -> bool:
    """A particle stands alone after code or a name."""
    return len(stem) == 1 and bool(ends_noun(stem, 0) or _AFTER_NOUN.match(stem))
