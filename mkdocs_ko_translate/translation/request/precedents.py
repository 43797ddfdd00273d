"""Show a model how the site already says things: its reviewers' wording, and its usual terms.

All of it comes from segments that are public now, and none of it enters the cache's key. So a
correction guides the next request, and causes none.
"""

from __future__ import annotations

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from mkdocs_ko_translate.checks.source import english_sentences, without_spaces
from mkdocs_ko_translate.glossary.candidates import FUNCTION_WORDS, TermCandidate
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.vocabulary import vocabulary
from mkdocs_ko_translate.llm.prompt import count_tokens
from mkdocs_ko_translate.segment import segments_of
from mkdocs_ko_translate.translation.concordance import Concordance, Row, phrase_key, phrases_in
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.privacy import sendable
from mkdocs_ko_translate.translation.request.prompts import Line, Precedents

_LEAST_TOKENS, _MOST_TOKENS = 80, 450  # of reviewed pairs, which get a sixth of a request
_MOST_TERMS = 30
_PAIRS_FOR_A_PHRASE, _PAIRS_COMPARED = 8, 100
_COMMON_SHARE = 0.05  # of the site's texts; a commoner word says nothing about a pair's relevance
_REWORDED_WEIGHT, _CHANGED_TERM_WEIGHT = 2, 30
_SETTLED_SHARE = 0.6
_LEAST_EVIDENCE = 6  # uses times pages, since words go together by chance on one page
_KOREAN_STOP = re.compile(r"(?<=[가-힣][.!?]) ")


class _Pair(NamedTuple):
    """A reviewed sentence, or a whole text where its sentences do not line up."""

    row: Row
    english: str
    korean: str
    phrases: set[str]
    tokens: int


class PrecedentFinder:
    """Reads the site's Korean once, when the first request needs it."""

    def __init__(self, memory: TranslationMemory, *, is_small: bool) -> None:
        """A small model translates any sentence that it is shown, so it gets terms alone."""
        self._memory, self._is_small = memory, is_small
        self._settled = cache(self._find_settled)

    def of(self, lines: Sequence[Line]) -> Precedents:
        site = self._site
        if not site.is_translated or (self._is_small and not self._pairs):
            return Precedents()
        phrases = [phrases_in(line.segment.words) for line in lines]
        wanted = set().union(*phrases)
        candidates = [candidate for key, candidate in self._candidates.items() if key in wanted]
        corrected: list[Term] = []
        usual: list[Term] = []
        changed = set()
        for candidate in candidates:
            english, key = candidate.english, phrase_key(candidate.english)
            change = site.change(english) if key in self._reworded_phrases else None
            if change:
                changed.add(key)
                if change.korean and self._memory.gate.allows(change.korean, english):
                    corrected.append(Term(english, change.korean))
            elif not self._is_small and len(usual) < _MOST_TERMS:
                texts = (x.text for x, own in zip(lines, phrases, strict=True) if key in own)
                usual += self._usual(candidate, texts)
        pairs = [] if self._is_small else self._best_pairs(lines, wanted, changed)
        return Precedents(corrected[:_MOST_TERMS], usual, pairs)

    def _usual(self, candidate: TermCandidate, texts: Iterable[str]) -> list[Term]:
        """Give nothing where the drafts that the editor reads have that Korean already."""
        korean = self._settled(candidate)
        if not korean:
            return []
        is_news = any(without_spaces(korean) not in without_spaces(text) for text in texts)
        is_public = is_news and self._memory.gate.allows(korean, candidate.english)
        return [Term(candidate.english, korean)] if is_public else []

    def _find_settled(self, candidate: TermCandidate) -> str:
        """Give the Korean that most uses of a term have, if any."""
        english = candidate.english
        if candidate.is_name or english in vocabulary().basic:
            return ""
        renderings = self._site.renderings(english)
        for form, count in renderings.counts.most_common(1):
            if form == english or count < _SETTLED_SHARE * renderings.total:
                break
            if form == candidate.usual:
                return form
            # Two syllables are mostly an everyday word, which a hint would only make stiff.
            is_term = candidate.is_all_in(form) and len(form) > 2 and self._site.is_noun(form)
            if is_term and count * len(self._site.pages_with(english, form)) >= _LEAST_EVIDENCE:
                return form
        return ""

    def _best_pairs(
        self, lines: Sequence[Line], wanted: set[str], changed: set[str]
    ) -> list[tuple[str, str]]:
        """Take each time the pair that adds most rare phrases for its length."""
        if not self._pairs:
            return []
        rows = len(self._site.rows)
        frequency = {phrase: len(self._site.rows_with.get(phrase, ())) for phrase in wanted}
        weights = {
            phrase: math.log(1 + rows / max(frequency[phrase], 1))
            for phrase in wanted
            if frequency[phrase] <= max(_COMMON_SHARE * rows, 10) and _has_content(phrase)
        }
        weights |= dict.fromkeys(changed, 0.0)

        def worth(pair: _Pair) -> float:
            shared = pair.phrases & weights.keys()
            weight = sum(weights[phrase] for phrase in sorted(shared))
            if pair.row.is_reworded:
                weight = _REWORDED_WEIGHT * weight + _CHANGED_TERM_WEIGHT * len(shared & changed)
            return weight / math.sqrt(pair.tokens)

        sent = {line.segment.text for line in lines}
        size = sum(count_tokens(line.text) for line in lines)
        room = min(_LEAST_TOKENS + size // 6, _MOST_TOKENS)
        nearest = (n for phrase in weights for n in self._pairs_with.get(phrase, ()))
        pairs = [self._pairs[number] for number in sorted(set(nearest))]
        pairs = [pair for pair in pairs if pair.row.segment.text not in sent]
        pairs = heapq.nlargest(_PAIRS_COMPARED, pairs, key=worth)
        chosen = []
        while pairs := [pair for pair in pairs if pair.tokens <= room and worth(pair)]:
            best = max(pairs, key=worth)
            pairs.remove(best)
            if self._memory.gate.allows(best.korean, best.english):
                chosen.append((best.english, best.korean))
                room -= best.tokens
                weights = {p: weight for p, weight in weights.items() if p not in best.phrases}
        return chosen

    @cached_property
    def _site(self) -> Concordance:
        memory = self._memory
        return Concordance(memory, segments_of(memory.pages), memory.settings.policy)

    @cached_property
    def _candidates(self) -> dict[str, TermCandidate]:
        return {phrase_key(candidate.english): candidate for candidate in self._site.candidates}

    @cached_property
    def _pairs(self) -> list[_Pair]:
        # A fragment's Korean may say what another piece of its sentence does.
        rows = (row for row in self._site.rows if row.is_reviewed and not row.segment.is_fragment)
        return [pair for row in rows for pair in _pairs_in(row)]

    @cached_property
    def _pairs_with(self) -> dict[str, list[int]]:
        """A few pairs for each phrase, by number, so that a request's time is not the site's."""
        index: dict[str, list[int]] = defaultdict(list)
        ranks = [(not pair.row.is_reworded, pair.tokens) for pair in self._pairs]
        for number in sorted(range(len(ranks)), key=ranks.__getitem__):
            for phrase in self._pairs[number].phrases:
                if len(index[phrase]) < _PAIRS_FOR_A_PHRASE:
                    index[phrase].append(number)
        return index

    @cached_property
    def _reworded_phrases(self) -> set[str]:
        return {phrase for pair in self._pairs if pair.row.is_reworded for phrase in pair.phrases}


def _pairs_in(row: Row) -> Iterator[_Pair]:
    english, korean = sendable(row.segment), sendable(row.segment, row.korean)
    sentences, translations = english_sentences(english), _KOREAN_STOP.split(korean)
    if len(sentences) != len(translations):
        sentences, translations = [english], [korean]
    for english, korean in zip(sentences, translations, strict=True):
        if korean and korean != english.strip():
            tokens = count_tokens(f'"{english}" = "{korean}"')
            yield _Pair(row, english.strip(), korean, phrases_in(english), tokens)


def _has_content(phrase: str) -> bool:
    words = phrase.split()
    return len(phrase) > 2 and FUNCTION_WORDS.isdisjoint((words[0], words[-1]))
