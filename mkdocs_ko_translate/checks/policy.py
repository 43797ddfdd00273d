"""The one judge of fresh replies, cached entries, catalog edits and people's pages."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from mkdocs_ko_translate.checks.exemptions import is_bibliography, is_korean, is_other_language
from mkdocs_ko_translate.checks.fault import Fault, Severity, Verdict
from mkdocs_ko_translate.checks.protection import PROTECTIONS, Protected, Protector, own_name
from mkdocs_ko_translate.checks.rules import ALWAYS_ERRORS, CHECKS, FLAG_CHECKS, GLOSSARY_CHECKS
from mkdocs_ko_translate.checks.source import WORD, Exemption, Pair, Source, blank
from mkdocs_ko_translate.glossary.matching import Mention, TermIndex
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.particles import correct_particles, fit_to_slots
from mkdocs_ko_translate.korean.register import Style
from mkdocs_ko_translate.korean.spelling import LOANWORDS, close_sentence, standard_loanwords
from mkdocs_ko_translate.segment import ATOM, BLANK, EDGE, INVISIBLE, Segment, plain

_ORDINAL_ENDINGS = frozenset(["st", "nd", "rd", "th"])
_LITERALS = ("true", "false", "null", "nil", "undefined")
# A possessive or an article is all the English that "Uvicorn's `Config`" and "A `dict`" have.
_GRAMMAR_ALONE = re.compile(rf"[\0{ATOM}{EDGE}]['’]s\b|^[Aa] [\0{ATOM}{EDGE}]")


class Policy:
    """A site's glossary, style and checks.

    >>> policy = Policy([Term("dependency", "의존성")])
    >>> policy.judge(Segment("Add a dependency."), "종속성을 추가합니다.").flags[0].message
    "'dependency' must be '의존성'"
    """

    def __init__(
        self,
        terms: Iterable[Term] = (),
        *,
        style: Style = "합니다체",
        unprotected: Collection[str] = (),
        severities: Mapping[str, Severity] | None = None,
        instructions: str = "",
        site_name: str = "",
    ) -> None:
        """`instructions` are the user's words to the model. Mending respects their spellings."""
        self.style = style
        self.site_name = "" if "site_name" in unprotected else own_name(site_name)
        self.index = TermIndex(terms)
        self.severities = {name: check.severity for name, check in CHECKS.items()}
        self.severities.update(severities or {})
        self._checks = [
            (n, check.run) for n, check in CHECKS.items() if self.severities[n] != "off"
        ]
        self._settled = {name for name in FLAG_CHECKS if self.severities[name] == "error"}
        self._chosen_severities = severities or {}
        self._instructions = instructions
        self._unprotected = unprotected
        self._sources: dict[str, Source] = {}
        self.options: dict[str, Any] = {
            "terms": self.index.terms,
            "style": style,
            "unprotected": sorted(unprotected),
            "severities": severities,
            "instructions": instructions,
            "site_name": site_name,
        }
        """Every argument, so that equal options mean equal verdicts."""

    @cached_property
    def _protector(self) -> Protector:
        return Protector(PROTECTIONS.keys() - set(self._unprotected), self.site_name)

    @cached_property
    def pronunciations(self) -> dict[str, str]:
        """How terms are pronounced, by their lower-case English."""
        return {t.english.lower(): t.pronunciation for t in self.index.terms if t.pronunciation}

    @cached_property
    def _own_spellings(self) -> str:
        """The Korean that the user has asked for, and any that stands in for what they avoid."""
        terms = self.index.terms
        avoided = {form for term in terms for form in term.avoid}
        forms = [form for term in terms for form in term.renderings]
        forms += [other for other, standard in LOANWORDS.items() if standard in avoided]
        return " ".join([self._instructions, *forms])

    @cached_property
    def has_bilingual_terms(self) -> bool:
        return any(term.bilingual for term in self.index.terms)

    def with_terms(self, terms: Iterable[Term]) -> Policy:
        """Give the same policy with more terms."""
        options = dict(self.options)
        options["terms"] = [*self.index.terms, *terms]
        return Policy(**options)

    def read(self, segment: Segment) -> Source:
        if segment.text not in self._sources:
            self._sources[segment.text] = self._read(plain(segment.text))
        return self._sources[segment.text]

    def judge(
        self,
        segment: Segment,
        korean: str,
        *,
        by_person: bool = False,
        is_accepted: bool = False,
        cleared: Mapping[str, str] | None = None,
        waived: Collection[str] = (),
    ) -> Verdict:
        """Run the checks on some Korean, which is taken for a model's draft unless one says not.

        Only markup and the glossary can block what a person wrote or approved. The flags of
        accepted Korean are settled, apart from the glossary's, which may have changed since.
        `cleared` has the editor's reasons, and `waived` the checks that a reviewer has set aside.
        """
        verdict = Verdict(korean)
        if is_accepted and not cleared:
            waived = self._settled.union(waived)
        for fault in self._faults(segment, korean, by_person, waived):
            if cleared and fault.key in cleared:
                verdict.cleared[fault.key] = cleared[fault.key]
            elif by_person and is_accepted and fault.is_flag and not fault.is_binding:
                continue  # settled before they approved it
            elif fault.severity != "error":
                verdict.warnings.append(fault)
            elif not fault.is_flag:
                verdict.errors.append(fault)
            elif fault.is_binding or not is_accepted:
                verdict.flags.append(fault)
        return verdict

    def mend(self, segment: Segment, korean: str, *, saw_slots: Collection[int] = ()) -> str:
        """Put right what a rule can be sure of, in a model's Korean.

        `saw_slots` has the number of each lone slot whose present text the model was shown.

        >>> Policy().mend(Segment("Open the directory:"), "디렉토리을 엽니다:")
        '디렉터리를 엽니다.'
        """
        if korean == BLANK:
            return korean
        korean = standard_loanwords(INVISIBLE.sub("", korean), self._own_spellings + segment.text)
        # The dots of a label such as "Loading..." mean that something is under way.
        is_progress = segment.text.endswith(("...", "…")) and segment.text.count(" ") < 2
        if not (segment.is_title or segment.kind == "attribute" or is_progress):
            korean = close_sentence(korean)
        return correct_particles(korean, segment.text_of, self.pronunciations, saw_slots=saw_slots)

    def refit_particles(self, segment: Segment, korean: str) -> str:
        """Fit the particles after lone slots to new code, and leave the writer's words alone."""
        return fit_to_slots(korean, segment.text_of, self.pronunciations)

    def _faults(
        self, segment: Segment, korean: str, by_person: bool, waived: Collection[str]
    ) -> Iterator[Fault]:
        if korean == BLANK and (segment.is_fragment or by_person):
            waived = CHECKS.keys()  # its words went into a neighbour, so only markup can be wrong
        elif segment.is_in_code and korean == segment.text:  # it is dead code, output or a name
            waived = CHECKS.keys()
        elif by_person and korean == segment.text:  # they have chosen to keep the English
            waived = (CHECKS.keys() - {"untranslated"}) | set(waived)
        pair = Pair(segment, self.read(segment), korean, self.style, by_person)
        if not pair.source.mentions:
            waived = {*waived, *GLOSSARY_CHECKS}
        for name, run in self._checks:
            if name in ALWAYS_ERRORS or name not in waived:
                for fault in run(pair):
                    yield fault._replace(rule=name, severity=self._severity(name, fault, by_person))

    def _severity(self, name: str, fault: Fault, by_person: bool) -> Severity:
        if not by_person or name in ALWAYS_ERRORS:
            return self.severities[name]
        if fault.is_flag and not fault.is_binding:
            return "warning"
        if name in GLOSSARY_CHECKS:
            return self.severities[name]
        return self._chosen_severities.get(name, "warning")

    def _read(self, view: str) -> Source:
        mentions = self.index.find(view)
        protected, guesses = self._protector.find(view)
        if mentions and protected:
            mentions, protected = _settle_overlaps(view, mentions, protected, guesses)
        kept = [(m.start, m.end) for m in mentions if not m.term.korean]
        kept += [(span.start, span.end) for span in protected if span.text not in guesses]
        prose = blank(view, kept)
        words = WORD.findall(prose)
        exemption = self._exemption(view, prose, words)
        return Source(view, mentions, protected, prose, sum(map(len, words)), guesses, exemption)

    def _exemption(self, view: str, prose: str, words: list[str]) -> Exemption | None:
        if is_korean(view, words):
            return "korean"
        if is_other_language(prose):
            return "other-language"
        if _ORDINAL_ENDINGS.issuperset(words) and not _GRAMMAR_ALONE.search(prose):
            return "no-words" if prose == view else "names"
        if view in _LITERALS:
            return "names"
        if "bibliography" not in self._unprotected and is_bibliography(view):
            return "bibliography"
        return None


def _settle_overlaps(
    view: str, mentions: list[Mention], protected: list[Protected], guesses: Collection[str]
) -> tuple[list[Mention], list[Protected]]:
    """The glossary outranks a guess at the same words.

    But `config` is no term in `config.yml`, nor is a word inside a name, a citation or a formula.
    """
    sure = blank(view, ((span.start, span.end) for span in protected if span.text not in guesses))

    def is_inside_a_name(mention: Mention) -> bool:
        return any(sure[edge - 1 : edge + 1] == "\0\0" for edge in (mention.start, mention.end))

    mentions = [mention for mention in mentions if not is_inside_a_name(mention)]
    terms = blank(view, ((mention.start, mention.end) for mention in mentions))
    return mentions, [span for span in protected if "\0" not in terms[span.start : span.end]]
