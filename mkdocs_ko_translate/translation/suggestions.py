"""Propose glossary entries: the evidence on a site's terms, and a model's ruling on each."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.rules import GLOSSARY_CHECKS
from mkdocs_ko_translate.glossary.candidates import TermCandidate
from mkdocs_ko_translate.glossary.matching import pattern_for
from mkdocs_ko_translate.glossary.renderings import Renderings
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.vocabulary import vocabulary
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.segment import Segment, composed, printable
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.concordance import Concordance, TermChange
from mkdocs_ko_translate.translation.inquiry import Question, Topic
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.privacy import sendable

_INSTRUCTIONS = """\
You prepare the glossary for a Korean translation of technical documents. Each item is a \
candidate, with its number of uses, any Korean that is in use for it, and an example. Report \
only the candidates that deserve an entry, each on a line in one of these forms:
number: candidate | keep | what it is
number: candidate | Korean | its sense in these documents
`keep` is for the name of a product, model, dataset, library or organisation, which Korean \
engineers leave in Latin letters. Korean is for a technical term that should read the same on \
every page: give one noun in Hangul, in standard spelling, with no particle and no brackets, and \
prefer Korean that is in use if it is right. The last part is in English, in at most 12 words, \
for someone who cannot read Korean. Leave out everyday words, chance combinations, pieces of \
longer names, titles of pages, and words that such documents use in several senses."""
_EXAMPLES = (
    "<q1>Borealis (uses: 4)\nJobs are sent to Borealis in batches.</q>",
    "1: Borealis | keep | a job scheduler",
    "<q1>next morning (uses: 3)\nThe report is ready the next morning.</q>",
    "OK",
    "<q1>garbage collector (uses: 9)\nThe garbage collector frees it later.</q>",
    "1: garbage collector | 가비지 컬렉터 | the part of a runtime that frees memory",
)
_REPLY_SHARE = 0.5
_KOREAN = re.compile(r"(?=.*[가-힣])[가-힣A-Za-z0-9][가-힣A-Za-z0-9 ·-]{0,39}")
_QUOTES = " *`\"'“”‘’."
_LONGEST_NOTE = 120

_SEARCHED_FOR_RENDERINGS = 300
_TRUSTED_COUNT = 3
_EXAMPLE_WORDS = 10
_EXAMPLES_COMPARED = 20


def topic_for(house_style: str) -> Topic:
    """`house_style` is the site's `instructions`, which may well rule on terms."""
    style = f"\nThe translators are told:\n{house_style}\n" if house_style else ""
    return Topic("Asking about", "candidate", _INSTRUCTIONS + style, _REPLY_SHARE, _EXAMPLES)


def read_ruling(english: str, answer: str) -> Term | None:
    """Give None for an answer that is unusable, or that is about some other candidate.

    >>> read_ruling("hallucination", "hallucination | 환각(幻覺) | a made-up fact").korean
    '환각'
    """
    name, _, rest = printable(composed(answer)).partition("|")
    ruling, _, note = rest.partition("|")
    if _bare(name).lower() != english.lower():
        return None
    korean, note = _bare(ruling), textwrap.shorten(note, _LONGEST_NOTE, placeholder="…")
    if korean.lower() in ("keep", english.lower()):
        return Term(english, note=note)
    return Term(english, korean, note=note) if _KOREAN.fullmatch(korean) else None


def _bare(text: str) -> str:
    """Drop quotes, a gloss in brackets, and any second choice."""
    return re.split(r"[(,/;]", text)[0].strip(_QUOTES)


@dataclass(slots=True)
class Suggestion:
    """A candidate, its evidence, and the entry that it would get."""

    candidate: TermCandidate
    uses: int
    example: str
    """As it may be sent: tagged text with no tags."""
    renderings: Renderings
    term: Term
    """It is unfinished where nobody has Korean for a term."""
    is_name: bool
    is_proposed: bool
    change: TermChange | None = None
    """Set where reviewers keep changing it. Their wording needs no model's ruling."""

    def question(self, model: Model, topic: Topic) -> Question:
        """Its key leaves out the counts and the example, so editing a page asks nothing again."""
        english, usual = self.candidate.english, self.candidate.usual
        counts = self.renderings.counts
        forms = [f"{form} {count}" for form, count in counts.most_common()]
        if usual and usual not in counts:
            forms.append(f"{usual} in other documents")
        in_use = f"; in use: {', '.join(forms)}" if forms else ""
        rivals = sorted(counts) if self.renderings.dissent else []
        key = f"term:{digest(model.name, topic.instructions, english, rivals)}"
        return Question(key, f"{english} (uses: {self.uses}{in_use})\n{self.example}")

    def heed(self, answer: str, model: Model) -> bool:
        """Take the model's ruling, and say whether it was usable. Silence rules a candidate out."""
        if not answer:
            self.is_proposed = False
            return True
        term = read_ruling(self.candidate.english, answer)
        if not term:
            return False
        if model.is_small and self.candidate.usual:  # an entry is enforced, so it must be sound
            term = term._replace(korean=self.term.korean)
        if not term.korean:
            term = term._replace(exceptions=self.term.exceptions)
        self.term, self.is_name, self.is_proposed = term, not term.korean, True
        return True


class SiteTerms:
    """A site's English and Korean, searched for the terms that its glossary lacks."""

    def __init__(
        self, memory: TranslationMemory, segments: Iterable[Segment], policy: Policy
    ) -> None:
        self._site = Concordance(memory, segments, policy)
        self.candidates = self._site.candidates

    def suggestion(self, candidate: TermCandidate) -> Suggestion:
        """Say what the counts alone propose, for when there is no model to ask."""
        english = candidate.english
        uses, renderings = self._site.uses(english), self._site.renderings(english, candidate.usual)
        texts = (sendable(self._site.rows[number].segment) for number in uses[:_EXAMPLES_COMPARED])
        example = max((_excerpt(text, english) for text in texts), key=len, default="")
        change = self._reviewers_change(candidate)
        is_name = candidate.is_name
        if change:
            is_name, is_proposed = change.korean == english, True
            term = Term(english, "" if is_name else change.korean)
        elif is_name:
            term = Term(english, exceptions=self._site.uses_as_verb(english))
            is_proposed = candidate.is_sure
        else:
            korean, is_proposed = _known_korean(candidate, renderings.counts)
            term = Term(english, korean)
        return Suggestion(
            candidate, len(uses), example, renderings, term, is_name, is_proposed, change
        )

    def shortlist(self, limit: int) -> list[Suggestion]:
        """Give what reviewers keep changing, and up to `limit` other names and as many terms.

        Of these, the ones that the site disagrees on come first.
        """
        searched = max(limit, _SEARCHED_FOR_RENDERINGS if self._site.is_translated else 0)
        changed = list(filter(self._reviewers_change, self.candidates))
        others = [candidate for candidate in self.candidates if candidate not in changed]
        shortlist = list(map(self.suggestion, changed))
        for is_name in (True, False):
            kind = [candidate for candidate in others if candidate.is_name == is_name]
            found = list(map(self.suggestion, kind[:searched]))
            found.sort(key=lambda each: not (each.is_proposed and each.renderings.dissent))
            shortlist += found[:limit]
        return shortlist

    def _reviewers_change(self, candidate: TermCandidate) -> TermChange | None:
        change = self._site.change(candidate.english)
        return change if change and change.korean else None


@dataclass(slots=True)
class Impact:
    """What new glossary entries would do to the Korean that a site has."""

    translated: int = 0
    redone: int = 0
    """Segments of machine text that break one."""
    blocked: Counter[str] = field(default_factory=Counter)
    """For each term, the segments that break it and that a person wrote or approved."""


def impact_of(
    terms: Collection[Term], memory: TranslationMemory, segments: Iterable[Segment]
) -> Impact:
    policy = memory.settings.policy.with_terms(terms)
    added = {term.english for term in terms}
    stored = {}
    for segment in segments:
        result = memory.lookup(segment)
        if result.korean and result.state != "exempt":
            entry = result.entry if result.is_from_catalog else None
            by_person = result.is_by_person
            waived = entry.waived if entry else frozenset()
            stored[segment.is_title, segment.text, result.korean, by_person, waived] = segment
    impact = Impact(translated=len(stored))
    for (*_, korean, by_person, waived), segment in stored.items():
        source = policy.read(segment)
        if added.isdisjoint(mention.term.english for mention in source.mentions):
            continue
        korean = korean if by_person else policy.mend(segment, korean)
        verdict = policy.judge(segment, korean, by_person=by_person, waived=waived)
        faults = verdict.errors + [flag for flag in verdict.flags if flag.is_binding]
        broken = {fault.subject for fault in faults if fault.rule in GLOSSARY_CHECKS} & added
        if by_person:
            impact.blocked.update(broken)
        elif broken and not source.is_exempt:
            impact.redone += 1
    return impact


def _known_korean(candidate: TermCandidate, counts: Counter[str]) -> tuple[str, bool]:
    """Give the site's Korean or the vocabulary's, and say whether it is safe to enforce unread."""
    english, usual = candidate.english, candidate.usual
    if usual and english in vocabulary().basic:  # it has one Korean, but may have other senses
        return usual, usual in counts or " " in english
    forms = (form for form in counts if form != english)
    commonest = max(forms, key=lambda form: (counts[form], form == usual), default="")
    if counts[commonest] < _TRUSTED_COUNT or not candidate.is_all_in(commonest):
        return usual, bool(usual)
    return commonest, bool(usual) or " " in english  # a word alone may be an everyday one


def _excerpt(text: str, english: str) -> str:
    """Quote the first use, with some words on each side."""
    text = " ".join(text.split())
    use = pattern_for(english).search(text)
    if not use:
        return ""
    before, after = text[: use.start()].split(" "), text[use.end() :].split(" ")
    if len(before) > _EXAMPLE_WORDS:
        before = ["…", *before[-_EXAMPLE_WORDS:]]
    if len(after) > _EXAMPLE_WORDS:
        after = [*after[:_EXAMPLE_WORDS], "…"]
    return " ".join(before) + use[0] + " ".join(after)
