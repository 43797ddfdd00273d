"""A site's English beside its Korean, searched by term: how it is rendered, and by whom."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import compress, pairwise
from typing import NamedTuple

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.source import blank
from mkdocs_ko_translate.glossary.candidates import (
    FUNCTION_WORDS,
    Passage,
    TermCandidate,
    find_candidates,
    find_uses,
    uses_as_verb,
)
from mkdocs_ko_translate.glossary.matching import lower_words
from mkdocs_ko_translate.glossary.renderings import ParallelText, Renderings
from mkdocs_ko_translate.segment import EDGE, Segment, plain
from mkdocs_ko_translate.storage.cache import key_of
from mkdocs_ko_translate.translation.memory import TranslationMemory

_LEAST_CORRECTIONS = 2


class Row(NamedTuple):
    """One English text of the site, and what is published for it."""

    segment: Segment
    korean: str
    """Tagged text, or empty where there is none yet."""
    is_reviewed: bool = False
    """True where a person wrote or approved it."""
    is_reworded: bool = False
    """True where it is not what the machine wrote."""


class TermChange(NamedTuple):
    """What reviewers have done to one term."""

    rejected: list[str]
    """The machine's Korean that most of their corrections lack."""
    korean: str
    """What most of their corrections have. Empty if that is unclear, as after only one."""
    corrections: int


class Concordance:
    """The rows of a site, and the terms in them that its glossary lacks."""

    def __init__(
        self, memory: TranslationMemory, segments: Iterable[Segment], policy: Policy
    ) -> None:
        self._memory, self._policy = memory, policy
        prose = (s for s in segments if s.kind != "attribute" and not policy.read(s).is_exempt)
        # Text that is repeated counts once, as it is translated once.
        rows = sorted(map(self._row, prose), key=lambda row: row.is_reviewed)
        self.rows = list({(row.segment.text, row.korean): row for row in rows}.values())
        self.is_translated = any(row.korean for row in self.rows)
        self.uses = cache(self._find_uses)
        self.change = cache(self._find_change)

    @cached_property
    def candidates(self) -> list[TermCandidate]:
        listed = {term.english.replace("-", " ") for term in self._policy.index.terms}
        return [
            candidate if self._memory.settings.vocabulary else candidate._replace(usual="")
            for candidate in find_candidates(tuple(self._passages))
            if candidate.english.replace("-", " ") not in listed
        ]

    @cached_property
    def rows_with(self) -> dict[str, list[int]]:
        """The index of each row that has a phrase, by its `phrase_key`."""
        index = defaultdict(list)
        for number, row in enumerate(self.rows):
            for phrase in phrases_in(row.segment.words):
                index[phrase].append(number)
        return dict(index)

    def renderings(self, english: str, usual: str = "") -> Renderings:
        return self._parallel.renderings(english, self.uses(english), usual)

    def pages_with(self, english: str, form: str) -> set[str]:
        """Give the pages that render a term in this form."""
        numbers = self._parallel.having(form, english, self.uses(english))
        return {self.rows[number].segment.page for number in numbers}

    def uses_as_verb(self, name: str) -> tuple[str, ...]:
        return uses_as_verb(name, [self._passages[number] for number in set(self.uses(name))])

    def is_noun(self, form: str) -> bool:
        """Say whether some Korean is the subject or the object of a sentence on the site."""
        return any(form + particle in self._all_korean for particle in "이가을를")

    @cached_property
    def _all_korean(self) -> str:
        return "\n".join(self._korean)

    @cached_property
    def _korean(self) -> list[str]:
        return [_prose_of(row.korean) for row in self.rows]

    def _find_uses(self, english: str) -> list[int]:
        """Give the index of the row for each use."""
        numbers = self.rows_with.get(phrase_key(english).partition(" ")[0], [])
        return [numbers[n] for n in find_uses(english, [self._passages[n] for n in numbers])]

    def _find_change(self, english: str) -> TermChange | None:
        uses = set(self.uses(english))
        theirs = {number for number in uses if self.rows[number].is_reworded}
        if not theirs:
            return None
        parallel = self._parallel
        replaced = {self._replaced[number] for number in theirs if number in self._replaced}
        machines = parallel.renderings(english, (uses - theirs) | replaced).counts
        counts = Counter({form: len(parallel.having(form, english, theirs)) for form in machines})
        rejected = [form for form, _ in machines.most_common() if 2 * counts[form] < len(theirs)]
        counts |= parallel.renderings(english, theirs).counts
        for form, count in counts.most_common(1):
            if count >= _LEAST_CORRECTIONS and 2 * count > len(theirs):
                # Corrections that merely left the machine's word alone say nothing about it.
                left_alone = len(parallel.having(form, english, replaced))
                is_change = count - left_alone >= _LEAST_CORRECTIONS and bool(rejected)
                return TermChange(rejected, form, count - left_alone) if is_change else None
        return TermChange(rejected, "", len(theirs)) if rejected else None

    def _row(self, segment: Segment) -> Row:
        result = self._memory.lookup(segment)
        is_reworded = bool(result.is_by_person and result.entry and result.entry.is_reworded)
        return Row(segment, result.korean or "", result.is_by_person, is_reworded)

    @cached_property
    def _passages(self) -> list[Passage]:
        return [_passage(row.segment, self._policy) for row in self.rows]

    @cached_property
    def _originals(self) -> dict[int, str]:
        """The machine's Korean that each correction replaced, where the cache still has it."""
        originals = {}
        for number, row in enumerate(self.rows):
            if row.is_reworded:
                record = self._memory.cache.get(key_of(row.segment))
                original = next(iter(record.accepted), record.draft)
                if original:
                    originals[number] = original.korean
        return originals

    @cached_property
    def _replaced(self) -> dict[int, int]:
        """The number that each of those has in the parallel text, where they follow the rows."""
        return {number: len(self.rows) + n for n, number in enumerate(self._originals)}

    @cached_property
    def _parallel(self) -> ParallelText:
        numbers = [*range(len(self.rows)), *self._originals]
        english = [self._passages[number].text for number in numbers]
        return ParallelText(english, [*self._korean, *map(_prose_of, self._originals.values())])


def _prose_of(korean: str) -> str:
    return plain(korean).replace(EDGE, "")


def _passage(segment: Segment, policy: Policy) -> Passage:
    source = policy.read(segment)
    listed = [(mention.start, mention.end) for mention in source.mentions]
    text, prose = blank(source.view, listed), blank(source.prose, listed)
    if EDGE in text:  # emphasis may cover part of a phrase
        kept = [mark != EDGE for mark in text]
        text, prose = "".join(compress(text, kept)), "".join(compress(prose, kept))
    return Passage(text, prose, segment.is_title, segment.page)


def phrases_in(english: str) -> set[str]:
    """Give each word outside code, and each run of two or three."""
    words = phrase_key(re.sub("`[^`]*`", " ", english)).split()
    twos = list(pairwise(words))
    threes = ((*first, second[1]) for first, second in pairwise(twos))
    return {*words, *map(" ".join, twos), *map(" ".join, threes)}


def phrase_key(english: str) -> str:
    """Spell a phrase alike in the singular and the plural.

    >>> phrase_key("Response, query, cookie") == phrase_key("responses queries cookies")
    True
    """
    return " ".join(map(_stem, lower_words(english)))


def _stem(word: str) -> str:
    return word if word in FUNCTION_WORDS else word[:2] + word[2:].rstrip("eisy")
