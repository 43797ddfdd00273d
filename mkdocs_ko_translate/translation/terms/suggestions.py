"""Gather the evidence on a site's terms, and decide what to propose for each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress

from mkdocs_ko_translate.checks.fault import errors_in
from mkdocs_ko_translate.checks.policy import GLOSSARY_CHECKS, Policy
from mkdocs_ko_translate.checks.source import blank
from mkdocs_ko_translate.glossary.candidates import Candidate, Passage, find_candidates, find_uses
from mkdocs_ko_translate.glossary.everyday import class_of
from mkdocs_ko_translate.glossary.matching import pattern_for
from mkdocs_ko_translate.glossary.renderings import ParallelText, Renderings
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.vocabulary import vocabulary
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.segment import EDGE, Segment, plain
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.opinions.inquiry import Question, Topic
from mkdocs_ko_translate.translation.privacy import shown
from mkdocs_ko_translate.translation.terms.questions import Opinion, read_opinion

_SEARCHED_FOR_RENDERINGS = 300
_TRUSTED_COUNT = 3
_EXAMPLE_REACH = 60
_EXAMPLES_COMPARED = 20


@dataclass(slots=True)
class Suggestion:
    """A candidate, with what the site and a model say of it."""

    candidate: Candidate
    uses: int
    example: str
    """As it may be sent: tagged text with no tags."""
    renderings: Renderings
    opinion: Opinion | None = None
    """None until a model has given one."""

    def question(self, model: Model, topic: Topic) -> Question:
        """Its key leaves out the counts and the example, so editing a page buys nothing again."""
        english, usual, counts = (
            self.candidate.english,
            self.candidate.usual,
            self.renderings.counts,
        )
        forms = [f"{form} {count}" for form, count in counts.most_common()]
        if usual and usual not in counts:
            forms.append(f"{usual} in other documents")
        in_use = f"; in use: {', '.join(forms)}" if forms else ""
        rivals = sorted(counts) if self.renderings.dissent else []
        key = f"term:{digest(model.name, topic.instructions, english, rivals)}"
        return Question(key, f"{english} (uses: {self.uses}{in_use})\n{self.example}")

    def heed(self, answer: str, model: Model) -> None:
        """A small model's Korean gives way to the vocabulary's, since an entry is enforced."""
        self.opinion = read_opinion(self.candidate.english, answer)
        if self.opinion and self.opinion.is_wanted and model.is_small and self.candidate.usual:
            self.opinion = self.opinion._replace(korean=self.known_korean)

    @property
    def term(self) -> Term:
        """The entry. It is unfinished where nobody has Korean for a term."""
        if self.opinion and self.opinion.is_wanted:
            return Term(self.candidate.english, self.opinion.korean, note=self.opinion.note)
        return Term(self.candidate.english, "" if self.candidate.is_name else self.known_korean)

    @property
    def is_name(self) -> bool:
        if self.opinion and self.opinion.is_wanted:
            return not self.opinion.korean
        return self.candidate.is_name

    @property
    def is_proposed(self) -> bool:
        if self.opinion:
            return self.opinion.is_wanted
        if self.candidate.is_name:
            return self.candidate.is_sure
        # Nobody has checked the sense, so an everyday word needs the site's own Korean behind it.
        is_everyday = class_of(self.candidate.english) == "general"
        return bool(self.term.korean) and (
            self.term.korean in self.renderings.counts or not is_everyday
        )

    @property
    def known_korean(self) -> str:
        """Follow the site, which costs least, except where only one Korean is right."""
        english, usual, counts = (
            self.candidate.english,
            self.candidate.usual,
            self.renderings.counts,
        )
        if usual and english in vocabulary().basic and class_of(english) != "general":
            return usual
        forms = (form for form in counts if form != english and _may_be_whole(form, english, usual))
        commonest = max(forms, key=lambda form: (counts[form], form == usual), default="")
        return commonest if counts[commonest] >= _TRUSTED_COUNT else usual


class SiteTerms:
    """A site's English and Korean, searched for the terms that its glossary lacks."""

    def __init__(
        self, memory: TranslationMemory, segments: Iterable[Segment], policy: Policy
    ) -> None:
        # Text that is repeated counts once, as it is translated once.
        pairs = {
            (segment.text, memory.lookup(segment).korean or ""): segment
            for segment in segments
            if segment.kind != "attribute" and not policy.read(segment).is_exempt
        }
        self._segments = list(pairs.values())
        self._passages = [_passage(segment, policy) for segment in self._segments]
        self._parallel = ParallelText(
            [passage.text for passage in self._passages],
            [plain(korean).replace(EDGE, "") for _, korean in pairs],
        )
        listed = {term.english.replace("-", " ") for term in policy.index.terms}
        self.candidates = [
            candidate if memory.settings.vocabulary else candidate._replace(usual="")
            for candidate in find_candidates(self._passages)
            if candidate.english.replace("-", " ") not in listed
        ]

    def suggestion(self, candidate: Candidate) -> Suggestion:
        uses = find_uses(candidate.english, self._passages)
        renderings = self._parallel.renderings(candidate.english, uses, candidate.usual)
        return Suggestion(candidate, len(uses), self._example(candidate.english, uses), renderings)

    def shortlist(self, limit: int) -> list[Suggestion]:
        """Give up to `limit` names and as many terms, first those that the site disagrees on."""
        commonest = sorted(self.candidates, key=lambda candidate: -candidate.own_uses)
        searched = set(commonest[:_SEARCHED_FOR_RENDERINGS] if self._parallel else ())
        shortlist = []
        for is_name in (True, False):
            kind = [candidate for candidate in self.candidates if candidate.is_name == is_name]
            found = [self.suggestion(c) for n, c in enumerate(kind) if n < limit or c in searched]
            shortlist += sorted(found, key=lambda each: -each.renderings.dissent)[:limit]
        return shortlist

    def _example(self, english: str, uses: Sequence[int]) -> str:
        """Quote the use with the most words around it."""
        texts = (shown(self._segments[number]) for number in uses[:_EXAMPLES_COMPARED])
        return max((_excerpt(text, english) for text in texts), key=len, default="")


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
        if (result := memory.lookup(segment)).korean and result.state != "exempt":
            entry = result.entry if result.is_from_catalog else None
            by_person, waived = (
                (entry.human_edited, entry.waived) if entry else (False, frozenset())
            )
            stored[segment.is_title, segment.text, result.korean, by_person, waived] = segment
    impact = Impact(translated=len(stored))
    for (*_, korean, by_person, waived), segment in stored.items():
        source = policy.read(segment)
        if added.isdisjoint(mention.term.english for mention in source.mentions):
            continue
        korean = korean if by_person else policy.mend(segment, korean)
        faults = errors_in(policy.check(segment, korean, by_person=by_person, waived=waived))
        broken = {fault.subject for fault in faults if fault.rule in GLOSSARY_CHECKS} & added
        if by_person:
            impact.blocked.update(broken)
        elif broken and not source.is_exempt:
            impact.redone += 1
    return impact


def _may_be_whole(form: str, english: str, usual: str) -> bool:
    """One word that was found for a phrase may render only a part of it."""
    return form == usual or " " in form or " " not in english


def _passage(segment: Segment, policy: Policy) -> Passage:
    source = policy.read(segment)
    listed = [(mention.start, mention.end) for mention in source.mentions]
    text, prose = blank(source.view, listed), blank(source.prose, listed)
    if EDGE in text:  # emphasis may cover part of a phrase
        kept = [mark != EDGE for mark in text]
        text, prose = "".join(compress(text, kept)), "".join(compress(prose, kept))
    return Passage(text, prose, segment.is_title)


def _excerpt(text: str, english: str) -> str:
    text = " ".join(text.split())
    if not (use := pattern_for(english).search(text)):
        return ""
    before = re.split(r"(?<=[.?!]) (?=[A-Z])", text[: use.start()] + "A")[-1][:-1]
    after = re.split(r"(?<=[.?!]) (?=[A-Z])", text[use.end() :])[0]
    if len(before) > _EXAMPLE_REACH:
        before = "…" + before[-_EXAMPLE_REACH:].partition(" ")[2]
    if len(after) > _EXAMPLE_REACH:
        after = after[:_EXAMPLE_REACH].rpartition(" ")[0] + "…"
    return before + use[0] + after
