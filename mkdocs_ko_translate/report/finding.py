"""A fault at a place in a file, and the ways to print it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mkdocs_ko_translate.checks.fault import Fault, Severity
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.report.remedies import MANUAL_PAGE, PROPOSED, Situation, effect_of, fix_for
from mkdocs_ko_translate.report.shell import with_config
from mkdocs_ko_translate.segment import TAG, Segment


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault, with where it is and how to mend it."""

    file: str
    line: int
    """From 1, or 0 where the text is not in the file itself."""
    rule: str
    severity: Severity
    message: str
    english: str = ""
    korean: str = ""
    fix: str = ""
    """The command or the edit that mends it."""
    page: str | None = None
    """The page whose text it is about; empty for the site's own text, and None for a whole file."""
    subject: str = ""
    """The term, name or number at fault."""
    effect: str = ""
    """What readers see now, in plain English."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


def finding_for(
    fault: Fault,
    segment: Segment | None,
    korean: str,
    file: str,
    line: int,
    situation: Situation = MANUAL_PAGE,
) -> Finding:
    found = Finding(file, line, fault.rule, fault.severity, fault.message, korean=korean)
    found = replace(found, fix=fix_for(fault, situation), effect=effect_of(fault, situation))
    if not segment:
        return found
    return replace(
        found,
        message=explain(fault, segment),
        english=segment.readable(segment.text),
        page=segment.page,
        subject=name_slots(fault.subject, segment),
    )


def for_site(findings: Iterable[Finding], config_path: Path | None) -> list[Finding]:
    """Make the commands in their fixes work as they are printed."""
    adapted = []
    for finding in findings:
        steps, label, korean = finding.fix.partition(PROPOSED)  # which may quote a command too
        adapted.append(replace(finding, fix=with_config(steps, config_path) + label + korean))
    return adapted


def explain(fault: Fault, segment: Segment) -> str:
    is_about_slots = fault.rule in ("slots", "structure")
    return name_slots(fault.message, segment) if is_about_slots else fault.message


def name_slots(text: str, segment: Segment) -> str:
    """Name slots as their author would know them."""
    known = set(TAG.findall(segment.text))

    def name(tag: re.Match[str]) -> str:
        if tag[0] not in known:
            return "some markup"
        slot = segment.slot(tag[0])
        opener, closer, _ = slot.spelling
        if not opener:
            opener, closer = slot.text or slot.opener, slot.closer
        return shorten(f"{opener}…{closer}" if closer else opener)

    return TAG.sub(name, text)


def shorten(text: str, length: int = 70) -> str:
    text = without_controls(text)
    return text if len(text) <= length else text[: length - 1] + "…"


def without_controls(text: str) -> str:
    """Keep text from a page or a model from steering the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def as_terminal(findings: Sequence[Finding]) -> str:
    blocks = []
    for finding in findings:
        details = (
            ("en", finding.english),
            ("ko", finding.korean),
            ("now", finding.effect),
            ("fix", finding.fix),
        )
        lines = [f"{finding.place}: {finding.severity} [{finding.rule}] {finding.message}"]
        lines += [f"  {label}: {text}" for label, text in details if text]
        blocks.append("\n".join(map(without_controls, lines)))
    errors = sum(finding.severity == "error" for finding in findings)
    total = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
    return "\n\n".join([*blocks, total])
