"""The one judge of fresh replies, cached entries, catalog edits and people's pages."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from mkdocs_ko_translate.checks.fault import Fault as Fault
from mkdocs_ko_translate.checks.fault import Severity
from mkdocs_ko_translate.checks.fault import errors_in as errors_in
from mkdocs_ko_translate.checks.pair import Pair
from mkdocs_ko_translate.checks.protection import PROTECTIONS, Protector, is_bibliography
from mkdocs_ko_translate.checks.rules import ALWAYS_ERRORS, CHECKS
from mkdocs_ko_translate.checks.source import WORD, Exemption, Source, blank
from mkdocs_ko_translate.glossary.matching import TermIndex
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.korean.register import Style
from mkdocs_ko_translate.segment import BLANK, EDGE, Segment, plain

GLOSSARY_CHECKS = ("kept-term", "fixed-term", "avoided-term")
_BIND_PEOPLE = {*ALWAYS_ERRORS, *GLOSSARY_CHECKS, "numbers"}


class Policy:
    """
    >>> policy = Policy([Term("dependency", "의존성")])
    >>> policy.check(Segment("Add a dependency."), "종속성을 추가합니다.")[0].message
    "'dependency' must be '의존성'"
    """

    def __init__(
        self,
        terms: Iterable[Term] = (),
        *,
        style: Style = "합니다체",
        unprotected: Collection[str] = (),
        severities: Mapping[str, Severity] | None = None,
    ) -> None:
        self.style = style
        self.index = TermIndex(terms)
        self.severities = {name: check.severity for name, check in CHECKS.items()}
        self.severities.update(severities or {})
        lenient: dict[str, Severity] = dict.fromkeys(CHECKS.keys() - _BIND_PEOPLE, "warning")
        self._for_people = {**self.severities, **lenient, **(severities or {})}
        self._unprotected = unprotected
        self._sources: dict[str, Source] = {}

    @cached_property
    def _protector(self) -> Protector:
        return Protector(PROTECTIONS.keys() - set(self._unprotected))

    @cached_property
    def readings(self) -> dict[str, str]:
        """How terms are pronounced, by their lower-case English."""
        return {t.english.lower(): t.pronunciation for t in self.index.terms if t.pronunciation}

    def read(self, segment: Segment) -> Source:
        if segment.text not in self._sources:
            self._sources[segment.text] = self._read(plain(segment.text))
        return self._sources[segment.text]

    def check(
        self,
        segment: Segment,
        korean: str,
        *,
        by_person: bool = False,
        waived: Collection[str] = (),
    ) -> list[Fault]:
        """List the failures and doubts. `waived` names checks that a reviewer has set aside.

        Only markup, the glossary and figures can block what a person wrote or approved.
        """
        if korean == BLANK and segment.is_fragment and not segment.slots:
            return []
        severities = self._for_people if by_person else self.severities
        target = plain(korean).replace(EDGE, "")
        pair = Pair(segment, self.read(segment), korean, target, self.style, by_person)
        return [
            fault._replace(rule=name, severity=severity)
            for name, check in CHECKS.items()
            if (severity := severities[name]) != "off"
            if name not in waived or name in ALWAYS_ERRORS
            for fault in check.run(pair)
        ]

    def mend(self, segment: Segment, korean: str) -> str:
        """Put right what a rule can be sure of, in a model's Korean."""
        return correct_particles(korean, segment.text_of, self.readings)

    def _read(self, view: str) -> Source:
        mentions, protected = self.index.find(view), list(self._protector.find(view))
        if mentions and protected:
            # The glossary outranks a guess at the same words, but `config` is no term in
            # `config.yml`, nor is a word inside a citation or a formula.
            spans = blank(view, ((span.start, span.end) for span in protected))
            mentions = [
                m
                for m in mentions
                if spans[m.start - 1 : m.start + 1] != "\0\0" != spans[m.end - 1 : m.end + 1]
            ]
            terms = blank(view, ((mention.start, mention.end) for mention in mentions))
            protected = [span for span in protected if terms[span.start] != "\0"]
        kept = [(m.start, m.end) for m in mentions if not m.term.korean]
        prose = blank(view, kept + [(span.start, span.end) for span in protected])
        words = [word for word in WORD.findall(prose) if not re.fullmatch("st|nd|rd|th", word)]
        exemption: Exemption | None = None
        if _is_korean(view, words):
            exemption = "korean"
        elif not words:
            exemption = "names" if kept or protected else "no-words"
        elif "bibliography" not in self._unprotected and is_bibliography(view):
            exemption = "bibliography"
        return Source(view, mentions, protected, prose, exemption)


def _is_korean(view: str, english_words: list[str]) -> bool:
    """Tell Korean with some English terms from English that quotes some Korean."""
    korean_words = 0 if view.isascii() else len(re.findall("[가-힣]+", view))
    if not korean_words:
        return False
    ends_in_korean = re.search(r"(?:니다|[세어아해에예]요|[한된이있없]다)\W*$", view)
    return bool(ends_in_korean) or korean_words >= sum(word.islower() for word in english_words)
