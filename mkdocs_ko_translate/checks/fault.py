"""What a check finds: a failure, which is certain, or a doubt, which a model may settle."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "off"]


class Fault(NamedTuple):
    """What one check found. The message is made from the other fields, and is never parsed."""

    rule: str
    message: str
    severity: Severity = "error"
    subject: str = ""
    """The term, name or number at fault, as the glossary or the English writes it."""
    expected: str = ""
    found: str = ""
    is_doubt: bool = False
    """True where a rule of thumb fired, and no model or person has settled it yet."""

    @property
    def key(self) -> str:
        """What a verdict on this doubt is stored under."""
        return f"{self.rule}:{self.subject}" if self.subject else self.rule


def fail(template: str, subject: str = "", *, expected: str = "", found: str = "") -> Fault:
    """Report what is certainly wrong. The policy fills in the rule and its severity.

    >>> fail("{subject} is missing", "<x1/>").message
    '<x1/> is missing'
    """
    message = template.format(subject=subject, expected=expected, found=found)
    return Fault("", message, subject=subject, expected=expected, found=found)


def doubt(template: str, subject: str = "", *, expected: str = "", found: str = "") -> Fault:
    """Report what only looks wrong. A model reads the message, so it is a neutral suspicion."""
    return fail(template, subject, expected=expected, found=found)._replace(is_doubt=True)


def errors_in(faults: Iterable[Fault]) -> list[Fault]:
    return [fault for fault in faults if fault.severity == "error"]
