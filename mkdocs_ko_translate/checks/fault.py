"""What the checks find in one translation.

A *rule* fails a line only where no right translation could. A *flag* is a cheap observation that
may or may not be an error, which the editor decides.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "off"]


class Fault(NamedTuple):
    """What one check found. The message is made from the other fields, and is never parsed."""

    rule: str
    """The name of the check."""
    message: str
    severity: Severity = "error"
    subject: str = ""
    """The term, name or number at fault, as the glossary or the English writes it."""
    expected: str = ""
    found: str = ""
    is_flag: bool = False
    is_binding: bool = False
    """True for a flag of the glossary's, which holds back accepted Korean and a person's too."""
    is_about_repeat: bool = False
    """True where the subject is there, but less often than in the English."""

    @property
    def key(self) -> str:
        """What the editor's reason for clearing this flag is stored under."""
        rule = "repeat" if self.is_about_repeat else self.rule
        return f"{rule}:{self.subject}" if self.subject else rule


@dataclass(slots=True)
class Verdict:
    """What the policy makes of one Korean."""

    korean: str
    errors: list[Fault] = field(default_factory=list)
    """The rules that it breaks."""
    flags: list[Fault] = field(default_factory=list)
    """The flags that nobody has cleared."""
    warnings: list[Fault] = field(default_factory=list)
    cleared: dict[str, str] = field(default_factory=dict)
    """The editor's reason for each flag that it has cleared, by the flag's key."""

    @property
    def passes(self) -> bool:
        return not (self.errors or self.flags)

    @property
    def faults(self) -> list[Fault]:
        return self.errors + self.flags + self.warnings


def fail(template: str, subject: str = "", *, expected: str = "", found: str = "") -> Fault:
    """Report a broken rule. The policy fills in the check's name and severity.

    >>> fail("{subject} is missing", "<x1/>").message
    '<x1/> is missing'
    """
    message = template.format(subject=subject, expected=expected, found=found)
    return Fault("", message, subject=subject, expected=expected, found=found)


def flag(template: str, subject: str = "", *, expected: str = "", found: str = "") -> Fault:
    """Report something for the editor to look at."""
    return fail(template, subject, expected=expected, found=found)._replace(is_flag=True)


def errors_in(faults: Iterable[Fault]) -> list[Fault]:
    return [fault for fault in faults if fault.severity == "error"]
