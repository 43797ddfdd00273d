"""Count the names and phrases in a site's English. A model chooses which deserve an entry."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from mkdocs_ko_translate.glossary.matching import TermIndex, pattern_for
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.vocabulary import vocabulary
from mkdocs_ko_translate.korean.stock import MONTHS
from mkdocs_ko_translate.segment import ATOM

_BEFORE_NOUN = frozenset("a an the each every any no your our their its of for with in".split())
FUNCTION_WORDS = _BEFORE_NOUN | frozenset(
    """
    about above additional after all also and another are as at be because been before being below
    between both but by can could did different do does first following from had has have here how
    if into is it just like many may more most multiple must need new next not now on one only or
    other others out over own previous same several should so some such than that them then there
    these they this those through to two under up use used uses using very via was we were what when
    where which while will without would you
    """.split()
)
# English gives these a capital, though Korean has words for them.
_NOT_NAMES = frozenset(
    """
    English Korean Chinese Japanese French German Spanish Italian Russian Arabic American European
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday
    """.split()
    + MONTHS
)
_WORD = r"[A-Za-z]{1,30}(?:-[A-Za-z]{1,30}){0,4}"
_CLAUSE = re.compile(rf"(?<![\w'’-]){_WORD}(?: {_WORD})*(?![\w-]|['’](?!s\b))")
_CAPITAL = r"[A-Z][A-Za-z]{1,30}(?:-[A-Z][A-Za-z]{1,30})*"
_CAPITALISED = re.compile(rf"(?<![\w'’-]){_CAPITAL}(?: {_CAPITAL}){{0,3}}(?![\w-]|['’]t)")
_WORD_PAIR = re.compile(r"\b([A-Za-z]++) (?=([a-z]++)(?![\w/-]|\.\w))")
_MID_SENTENCE = re.compile(r"(?<=[a-z,] )|(?<=[a-z] \()")
_SENTENCE_START = re.compile(r"^|(?<=[.!?:] )")
_NUMBERED = re.compile(rf"\.?\s[\d{ATOM}]|\s[A-Z]\b")  # as in Fig. 2 and Appendix C
# Names are seldom spelled like Installation, Cloning, Deprecated or Norwegian.
_ENGLISH_ENDING = re.compile(r"\w{3}(?:[st]ion|ing|ed|al|[ae]nce|ment|ity|ian|ese|ish)s?\b")
_AFTER_VERB = re.compile(r" (?:the|an?|your|this|these|here|on|to|up|back)\b")
_LONGEST_PHRASE = 3
_LEAST_USES = 2
_MOST_USES_ON_A_PAGE = 3


class Passage(NamedTuple):
    """One segment's English. Its two texts have the same length, since blanking keeps offsets."""

    text: str
    """The plain view, with the glossary's terms blanked."""
    prose: str
    """The same, with protected text blanked too."""
    is_title: bool = False
    """True where capitals say nothing about a word."""
    page: str = ""


class TermCandidate(NamedTuple):
    """A name or term that the glossary lacks."""

    english: str
    own_uses: int
    """Its uses outside longer candidates."""
    is_name: bool = False
    is_sure: bool = False
    """True for a name that can be kept with no model's opinion."""
    usual: str = ""
    """The built-in vocabulary's Korean."""

    def is_all_in(self, korean: str) -> bool:
        """One Korean word may render only part of a phrase."""
        return korean == self.usual or " " in korean or " " not in self.english


@lru_cache(maxsize=1)  # the editor reads the same site as the writer
def find_candidates(passages: tuple[Passage, ...]) -> list[TermCandidate]:
    """List names and terms, the likeliest first."""
    lower_case = Counter(word for p in passages for word in re.findall(r"\b[a-z]+\b", p.prose))
    names = _names(passages, lower_case)
    sure = {name.lower() for name, is_sure in names.items() if is_sure}
    usual = {t.english: t.korean for t in vocabulary().terms.terms if _is_term(t.english)}
    phrases = _phrases(passages, {*lower_case, *usual}, FUNCTION_WORDS | sure) - sure
    index = TermIndex(map(Term, sorted({*names, *usual, *phrases})))
    uses = Counter(
        mention.term.english
        for passage in passages
        for mention in index.find(passage.text)
        if _is_prose(passage, mention.start, mention.end)
    )

    def score(english: str) -> float:
        """An entry matters most where translators differ. Short words are everyday ones."""
        if english in vocabulary().basic:
            weight = 1.5
        elif english in usual or names.get(english):
            weight = 4.0
        else:
            weight = 2.5 if " " in english else min(len(english) / 8, 1.5)
        return weight * math.log2(1 + uses[english])

    return [
        TermCandidate(e, uses[e], e in names, names.get(e, False), usual.get(e, ""))
        for e in sorted(uses, key=lambda english: (-score(english), english))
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


def uses_as_verb(name: str, passages: Sequence[Passage]) -> tuple[str, ...]:
    """Give the openings, such as `Click the` and `Go to`, that only look like a name."""
    phrases = set()
    for passage in passages:
        for use in pattern_for(name).finditer(passage.text):
            after = _AFTER_VERB.match(passage.text, use.end())
            if after and _SENTENCE_START.match(passage.text, use.start()):
                phrases.add(name + after[0])
    return tuple(sorted(phrases))


def _is_prose(passage: Passage, start: int, end: int) -> bool:
    """The plural ending of a protected name, as in `LLMs`, is no prose."""
    return bool(re.search(r"[A-Za-z]{2}", passage.prose[start:end]))


def _is_term(english: str) -> bool:
    """The vocabulary also has idioms and participles, whose Korean varies with the sentence."""
    return english.split()[0] not in FUNCTION_WORDS and not english.endswith("ed")


def _names(passages: Sequence[Passage], lower_case: Counter[str]) -> dict[str, bool]:
    """Give the capitalised words that may be names, and say of each whether it surely is one."""
    capitalised = Counter(w.lower() for p in passages for w in re.findall(_CAPITAL, p.prose))
    # Only a use in a sentence shows an everyday word: `a click`, but not `import click`.
    pairs = (pair for p in passages for pair in _WORD_PAIR.findall(p.prose))
    everyday = Counter(_singular(w, lower_case) for by, w in pairs if by.lower() in FUNCTION_WORDS)
    titles = {run for p in passages if p.is_title for run in _CAPITALISED.findall(p.text)}
    pages = defaultdict[str, Counter[str]](Counter)
    for passage in passages:
        for run in _capitalised_runs(passage, lower_case):
            pages[run][passage.page] += 1
    # The larger a site, the more words have a capital now and then for some other reason.
    enough = max(_LEAST_USES, math.sqrt(lower_case.total()) / 36)

    names: dict[str, bool] = {}
    for name in sorted(pages.keys() - _NOT_NAMES, key=len):
        words = [word.lower() for word in name.split() if not word.isupper()]
        is_coined = any(capitalised[w] > 5 * everyday[_singular(w, lower_case)] for w in words)
        if not is_coined and pages[name].total() < _LEAST_USES:
            continue
        # One page that repeats a word, as a list of authors does, is little evidence.
        evidence = sum(min(uses, _MOST_USES_ON_A_PAGE) for uses in pages[name].values())
        evidence += capitalised[name.lower()] > pages[name].total()  # it opens a sentence too
        is_title = " " in name and name in titles
        is_english = _ENGLISH_ENDING.search(name) or vocabulary().terms.find(name.lower())
        is_covered = any(map(names.get, name.split()))  # as `Typer CLI` is by `Typer`
        is_doubtful = is_title or is_english or is_covered or evidence < enough
        names[name] = is_coined and not is_doubtful
    return names


def _capitalised_runs(passage: Passage, lower_case: Collection[str]) -> Iterator[str]:
    """Give the capitalised words that stand where only a name has a capital."""
    for run in () if passage.is_title else _CAPITALISED.finditer(passage.text):
        start, end = run.span()
        if not _MID_SENTENCE.match(passage.text, start):
            first = run[0].split()[0].lower()
            if first not in lower_case and first not in FUNCTION_WORDS:
                continue
            start += len(first) + 1  # the `Install` of `Install Docker Compose`
        if _is_prose(passage, start, end) and not _NUMBERED.match(passage.text, end):
            yield passage.text[start:end]


def _phrases(
    passages: Sequence[Passage], known: Collection[str], stops: Collection[str]
) -> set[str]:
    """Give the repeated phrases that end a run of content words, and have stood as a noun does."""
    uses = Counter[str]()
    nouns = set()
    for passage in passages:
        for before, (*modifiers, head) in _content_runs(passage.prose, stops):
            words = [*modifiers, _singular(head, known)]
            uses.update({" ".join(words[-length:]) for length in range(1, _LONGEST_PHRASE + 1)})
            if before in _BEFORE_NOUN:
                nouns.add(" ".join(words))
    return {phrase for phrase in nouns if uses[phrase] >= _LEAST_USES and len(phrase) > 2}


def _content_runs(prose: str, stops: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """Give each run of words between `stops`, with the word before it."""
    for clause in _CLAUSE.findall(prose):
        before = ""
        for is_stop, group in groupby(clause.lower().split(), stops.__contains__):
            words = list(group)
            if not is_stop:
                yield before, words
            before = words[-1]


def _singular(word: str, known: Collection[str]) -> str:
    """Undo a plural where the singular is among the `known` words."""
    forms = (word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    return next((form for form in forms if form != word and form in known), word)
