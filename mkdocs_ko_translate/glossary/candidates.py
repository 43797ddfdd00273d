"""Find the names and terms in a site's English that may deserve a glossary entry."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from mkdocs_ko_translate.glossary.everyday import class_of, singular
from mkdocs_ko_translate.glossary.matching import TermIndex, pattern_for
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.vocabulary import vocabulary

_WORD = r"[A-Za-z]{1,30}(?:-[A-Za-z]{1,30}){0,4}"
_CLAUSE = re.compile(rf"(?<![\w'’-]){_WORD}(?: {_WORD})*(?![\w-]|['’](?!s\b))")
_NAME_PART = r"[A-Z][A-Za-z]{1,30}(?:-[A-Z][A-Za-z]{1,30})*"
_CAPITALISED = re.compile(rf"(?<![\w'’-]){_NAME_PART}(?: {_NAME_PART})*(?!\w|['’]t|-(?!based))")
_MID_SENTENCE = re.compile(r"[a-z,] [(\"“‘']*$")
_ADJECTIVE = re.compile(
    r"(?:[^e]ed|ous|ful|less|[ai]ble|ical|ional|ive|[ai]tory|ize|ify"
    r"|-specific|-like|-only|-free|-level)$"
)
_DERIVED = re.compile(
    r"(?:ing|ed|ions?|ments?|ness|ity|ities|[ae]nces?|ors|ers|al|ic|ive|[ai]ble)$"
)
_BEFORE_NOUN = frozenset(
    "a an the this each every any no your our their its of for with in".split()
)
_LONGEST_PHRASE, _LONGEST_NAME = 3, 4
_SURE_USES = 2

# How much a use counts. An entry matters most where translators differ, which they do on the
# vocabulary's first tier and on whatever a site has coined.
_VARYING_JARGON, _COINED_PHRASE, _COINED_WORD, _EVERYDAY, _SETTLED = 4.0, 2.5, 2.0, 1.5, 1.0
_SURE_NAME, _POSSIBLE_NAME, _UNLIKELY_NAME = 3.0, 1.5, 0.5


class Passage(NamedTuple):
    """One segment's English. Its two texts have the same length, since blanking keeps offsets."""

    text: str
    """The plain view, with the glossary's terms blanked."""
    prose: str
    """The same, with protected text blanked too."""
    is_title: bool = False
    """True where capitals say nothing about a word."""


class Candidate(NamedTuple):
    """A name or term that the glossary lacks."""

    english: str
    own_uses: int
    """Its uses outside longer candidates."""
    is_name: bool = False
    is_sure: bool = False
    """True for a name that can be kept with no model's opinion."""
    usual: str = ""
    """The built-in vocabulary's Korean."""


def find_candidates(passages: Sequence[Passage]) -> list[Candidate]:
    """List names and terms, the likeliest first."""
    names = _names(passages)
    sure = {name for name, weight in names.items() if weight == _SURE_NAME}
    known = vocabulary().terms.terms
    usual = {term.english: term.korean for term in known if _is_term(term.english)}
    weights = {english: _vocabulary_weight(english) for english in usual} | names
    taken = {_letters(english) for english in (*sure, *(term.english for term in known))}
    for phrase, weight in _phrases(passages, {name.lower() for name in sure}).items():
        if _letters(phrase) not in taken:
            taken.add(_letters(phrase))
            weights[phrase] = weight
    index = TermIndex(map(Term, weights))
    uses = Counter(
        mention.term.english
        for passage in passages
        for mention in index.find(passage.text)
        if _is_prose(passage, mention.start, mention.end)
    )
    ranked = sorted(uses, key=lambda e: (-weights[e] * math.log2(1 + uses[e]), e))
    return [
        Candidate(e, uses[e], e in names, e in sure and uses[e] >= _SURE_USES, usual.get(e, ""))
        for e in ranked
    ]


def find_uses(english: str, passages: Sequence[Passage]) -> list[int]:
    """Give the index of the passage for each use, inside a longer term or not."""
    pattern, stem = pattern_for(english), re.split("[ -]", english.lower())[0].rstrip("y")
    return [
        number
        for number, passage in enumerate(passages)
        if stem in passage.text.lower()
        for use in pattern.finditer(passage.text)
        if _is_prose(passage, *use.span())
    ]


def _is_prose(passage: Passage, start: int, end: int) -> bool:
    """The plural ending of a protected name, as in `LLMs`, is no prose."""
    return bool(re.search(r"[A-Za-z]{2}", passage.prose[start:end]))


def _vocabulary_weight(english: str) -> float:
    if english in vocabulary().basic:
        return _SETTLED
    is_jargon = any(class_of(word) == "rare" for word in re.split("[ -]", english))
    return _VARYING_JARGON if is_jargon else _EVERYDAY


def _is_term(english: str) -> bool:
    """The vocabulary also has idioms and participles, whose Korean varies with the sentence."""
    first, *rest = english.split()
    is_idiom = bool(rest) and first in ("by", "for", "from", "on", "out", "under")
    return not (is_idiom or english.endswith("ed"))


def _letters(english: str) -> str:
    return re.sub("[ -]", "", english.lower())


def _names(passages: Sequence[Passage]) -> dict[str, float]:
    """Weigh each run of capitalised words."""
    lower_case = Counter(
        singular(word) for p in passages for word in re.findall(r"\b[a-z]+\b", p.prose)
    )
    anywhere: Counter[str] = Counter()
    mid_sentence: Counter[str] = Counter()
    for passage in passages:
        for name, is_mid_sentence in _capitalised(passage):
            anywhere[name] += 1
            mid_sentence[name] += is_mid_sentence
    weights = {}
    for name, uses in anywhere.items():
        words = [word.lower() for word in name.split() if not word.isupper()]
        telling = mid_sentence[name]
        capitalised = [word for word in words if lower_case[singular(word)] * 4 < uses]
        # With few uses to go by, a word that is built like an English one is taken for one.
        is_coined = any(
            class_of(word) == "rare"
            and (telling > _SURE_USES or not _DERIVED.search(word))
            and not vocabulary().terms.find(word)
            for word in capitalised
        )
        if telling and is_coined:
            weights[name] = _SURE_NAME
        elif telling >= _SURE_USES and capitalised:
            weights[name] = _POSSIBLE_NAME
        elif telling >= _SURE_USES or is_coined:
            weights[name] = _UNLIKELY_NAME
    return weights


def _capitalised(passage: Passage) -> Iterator[tuple[str, bool]]:
    """Give each possible name, and whether it stands where only a name has a capital."""
    for run in _CAPITALISED.finditer(passage.text):
        start, words = run.start(), run[0].split()
        before = passage.text[max(start - 6, 0) : start]
        is_mid_sentence = not passage.is_title and bool(_MID_SENTENCE.search(before))
        if not is_mid_sentence and class_of(words[0].lower()) != "rare":
            start += len(words.pop(0)) + 1  # the `Install` of `Install Docker Compose`
            is_mid_sentence = not passage.is_title
        while words and class_of(words[-1].lower()) == "proper":
            words.pop()
        name = " ".join(words)
        is_too_long = len(words) > (1 if passage.is_title else _LONGEST_NAME)
        if not is_too_long and _is_prose(passage, start, start + len(name)):
            yield name, is_mid_sentence


def _phrases(passages: Sequence[Passage], names: Collection[str]) -> dict[str, float]:
    """Weigh the noun phrases: those that end a run of content words, and follow as a noun does."""
    uses: Counter[str] = Counter()
    introduced: set[str] = set()
    for passage in passages:
        for before, run in _content_runs(passage.prose, names):
            while run and _ADJECTIVE.search(run[-1]):
                run.pop()
            for length in range(1, min(len(run), _LONGEST_PHRASE) + 1):
                *modifiers, head = run[-length:]
                if any(singular(word) != word for word in modifiers):
                    break  # a plural ends a phrase, and what follows is its verb
                phrase = " ".join([*modifiers, singular(head)])
                uses[phrase] += 1
                if length == len(run) and before in _BEFORE_NOUN:
                    introduced.add(phrase)
    weights = {
        phrase: _weight(phrase, count, phrase in introduced) for phrase, count in uses.items()
    }
    return {phrase: weight for phrase, weight in weights.items() if weight}


def _content_runs(prose: str, names: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """Give each run of words that may be in a term, with the word before it."""
    for clause in _CLAUSE.findall(prose):
        before = ""
        for is_plain, group in groupby(clause.lower().split(), lambda w: _is_plain(w, names)):
            words = list(group)
            if not is_plain:
                yield before, list(words)
            before = words[-1]


def _is_plain(word: str, names: Collection[str]) -> bool:
    parts = word.split("-")
    return parts[0] in names or all(class_of(part) in ("plain", "proper") for part in parts)


def _weight(phrase: str, uses: int, is_introduced: bool) -> float:
    words = re.split("[ -]", phrase)
    rare = sum(class_of(word) == "rare" for word in words)
    if len(words) == 1:
        return _COINED_WORD if rare and is_introduced and uses > 1 else 0
    if uses == 1:  # a phrase of rare words alone is jargon, however seldom it is used
        return _COINED_PHRASE if rare == len(words) == 2 else 0
    if rare:
        return _COINED_PHRASE if is_introduced or uses > 2 else 0
    return _EVERYDAY if uses > 2 else 0
