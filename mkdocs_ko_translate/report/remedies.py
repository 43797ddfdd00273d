"""What a fault means for readers, and what mends it, for a maintainer who reads no Korean."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.rules import ALWAYS_ERRORS, CHECKS, GLOSSARY_CHECKS
from mkdocs_ko_translate.glossary.matching import TermIndex
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.report.shell import command_line
from mkdocs_ko_translate.segment import Segment

ASK_A_REVIEWER = "have a reviewer correct it, in the page from `ko-translate review -o review.html`"
PROPOSED = " Proposed: "
WAIVABLE = [name for name in CHECKS if name not in ALWAYS_ERRORS]
_CAN_STAY = f"This can stay. To change it, {ASK_A_REVIEWER}."
_TABLE = re.compile(r"\.[ct]sv\b", re.IGNORECASE)


class Situation(NamedTuple):
    """All but the fault itself that decides what is to be done about it."""

    author: Literal["machine", "reviewer", "manual", "imported", "old"]
    """Whose Korean it is. `imported` is in a reviewer's PO file, `old` in a page being adopted."""
    has_korean: bool = False
    """True where some Korean passes the checks."""
    is_withheld: bool = False
    """True where `publish: reviewed` keeps that Korean from readers."""
    has_model: bool = False
    is_given_up: bool = False
    page: str = ""
    proposed: str = ""
    """The editor's rewrite, if it passes the checks."""
    excepted: Term | None = None
    """The glossary's entry as it would be if it did not cover this English."""


MANUAL_PAGE = Situation("manual")


def effect_of(fault: Fault, situation: Situation) -> str:
    """Say what readers see now."""
    author = situation.author
    if fault.rule == "catalog":
        return "Readers see the English of whatever cannot be read."
    if author == "old":
        return "Readers do not see this Korean, since it was not adopted."
    if author == "imported" and fault.severity == "error":
        return "Readers see what they saw before. This Korean is kept as an obsolete entry."
    if author == "manual":
        if fault.rule == "unmatched":
            return "Readers of the translation may miss what this English says."
        return "Readers see this Korean as it is, since a person translated the whole page."
    if situation.is_withheld:
        return "Readers see the English, since only reviewed Korean is published."
    if situation.has_korean and fault.rule == "missing":
        return "Readers see Korean only if the site is built with this machine's cache."
    whose = "the machine's" if author == "machine" else "a reviewer's"
    if situation.has_korean:
        return f"Readers see this Korean, which is {whose}."
    cause = f"{whose} Korean fails a check" if fault.rule in CHECKS else "it has no Korean"
    if author == "machine" and situation.has_model and not situation.is_given_up:
        return f"Readers see the English, since {cause}, unless the build can ask the model."
    return f"Readers see the English, since {cause}."


def fix_for(fault: Fault, situation: Situation) -> str:
    """Say which command or edit mends a fault."""
    if fault.rule == "catalog":
        return "Mend it in a text editor. Until then its text shows in English."
    if fault.rule == "limit":
        return "Split the English into shorter paragraphs, and run `ko-translate translate`."
    if fault.rule == "unmatched":
        return "Have a translator bring the translation up to date with the English."
    if fault.rule == "meaning":
        return _for_meaning(situation)
    if fault.rule == "missing":
        return _with_model("`ko-translate translate` and commit the catalog", situation)
    steps = [_for_author(fault, situation), _exception(situation.excepted)]
    return " ".join(filter(None, steps))


def excepted_term(fault: Fault, segment: Segment, policy: Policy) -> Term | None:
    """Give the term at fault with an `except` for this English, if a phrase can be one."""
    if fault.rule not in GLOSSARY_CHECKS or fault.severity != "error":
        return None
    source = policy.read(segment)
    mentions = [each for each in source.mentions if each.term.english == fault.subject]
    if not mentions:
        return None
    phrases = []
    for mention in mentions:
        before = re.search(r"(?:[A-Za-z]+ )?$", source.view[: mention.start])
        after = re.match(r"(?: [A-Za-z]+)?", source.view[mention.end :])
        assert before and after
        phrases.append(before[0] + source.view[mention.start : mention.end] + after[0])
    term = mentions[0].term
    for phrase in phrases:  # the glossary refuses any other exception
        is_longer = phrase.count(" ") > term.english.count(" ")
        if not (is_longer and term.english.lower() in phrase.lower()):
            return None
    term = term._replace(exceptions=tuple(dict.fromkeys([*term.exceptions, *phrases])))
    return None if TermIndex([term]).find(source.view) else term


def _for_author(fault: Fault, situation: Situation) -> str:
    if situation.author == "machine":
        return _for_machine(situation)
    if situation.author == "reviewer":
        return _for_reviewer(fault, situation)
    if situation.author == "manual":
        return f"Have a translator edit that line: {_advice(fault)}"
    if situation.author == "old":
        return (
            "Run `ko-translate translate` to have a model translate it. "
            f"Or have a translator edit that line, and import it again: {_advice(fault)}"
        )
    if situation.has_korean:
        return _CAN_STAY
    waiver = _waiver(fault, "that entry")
    return f"Have the reviewer correct it, and import the file again: {_advice(fault)}{waiver}"


def _for_machine(situation: Situation) -> str:
    if not situation.has_korean:
        command = "translate --retry-failed" if situation.is_given_up else "translate"
        redo = _with_model(f"`ko-translate {command}` to have the model redo it", situation)
        return f"{redo} Or {ASK_A_REVIEWER}."
    if not (situation.has_model and situation.page):
        return _CAN_STAY
    refresh = command_line(None, "translate", "--refresh", situation.page)
    return f"{_CAN_STAY} Or run `{refresh}`, which redoes all the machine's Korean on that page."


def _for_reviewer(fault: Fault, situation: Situation) -> str:
    waiver = _waiver(fault, "its entry")
    if situation.has_korean:
        return _CAN_STAY + waiver
    revise = "`ko-translate translate --revise` to have the model mend it from their wording"
    return f"{_with_model(revise, situation)} Or {ASK_A_REVIEWER}.{waiver}"


def _for_meaning(situation: Situation) -> str:
    if not situation.proposed:
        return f"To mend it, {ASK_A_REVIEWER}."
    if situation.author == "reviewer":
        step = f"`--fix` spares a person's Korean, so {ASK_A_REVIEWER}."
    else:
        step = _with_model("`ko-translate proofread --fix` to use the editor's Korean", situation)
    return step + PROPOSED + situation.proposed


def _with_model(command: str, situation: Situation) -> str:
    if situation.has_model:
        return f"Run {command}."
    return f"No model is set up here: with a `provider` other than `none`, run {command}."


def _advice(fault: Fault) -> str:
    advice = CHECKS[fault.rule].fix if fault.rule in CHECKS else "Write the Korean."
    return advice[0].lower() + advice[1:]


def _waiver(fault: Fault, entry: str) -> str:
    if fault.rule not in WAIVABLE:
        return ""
    return f" If the reviewer says it is right, put the line `# ignore-{fault.rule}` above {entry}."


def _exception(term: Term | None) -> str:
    if not term:
        return ""
    start = f"If {term.english!r} means something else here,"
    if _TABLE.search(term.place):
        cell = "; ".join(term.exceptions)
        return f"{start} write `{cell}` in a column named `except`, at {term.place}."
    from mkdocs_ko_translate.glossary.writing import yaml_entry  # a sound build needs no tomlkit

    return f"{start} change its glossary entry to `{yaml_entry(term)}`."
