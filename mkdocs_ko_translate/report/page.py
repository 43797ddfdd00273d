"""The report as one HTML file that needs nothing else. Its tables are made from its findings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from mkdocs_ko_translate.checks.policy import GLOSSARY_CHECKS
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.report.coverage import SITE_ROW, Coverage
from mkdocs_ko_translate.report.finding import Finding, total_of
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.translation.result import STATES, State

Numbered = tuple[int, Finding]
"""A finding with its place in the list, which is its address in the report."""


@dataclass(slots=True)
class _Page:
    name: str
    counts: Counter[State] = field(default_factory=Counter)
    findings: list[Numbered] = field(default_factory=list)

    @property
    def missing(self) -> list[Numbered]:
        return [item for item in self.findings if item[1].rule == "missing"]

    @property
    def others(self) -> list[Numbered]:
        others = (item for item in self.findings if item[1].rule != "missing")
        return sorted(others, key=lambda item: item[1].severity != "error")


@dataclass(slots=True)
class _TermUse:
    term: Term
    segments: int
    findings: list[Numbered]


@dataclass(slots=True)
class _Step:
    """One thing to do, which mends all of these findings."""

    fix: str
    findings: list[Numbered] = field(default_factory=list)

    @property
    def is_required(self) -> bool:
        return any(finding.severity == "error" for _, finding in self.findings)


def as_html(findings: Sequence[Finding], coverage: Coverage) -> str:
    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.filters |= {
        "code": _with_code,
        "counted": counted,
        "percent": _percent_in_korean,
        "total": lambda numbered: total_of([finding for _, finding in numbered]),
    }
    source = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    numbered = list(enumerate(findings, 1))
    return environment.from_string(source).render(
        findings=numbered,
        steps=_steps(numbered),
        pages=_pages(numbered, coverage),
        terms=_terms(numbered, coverage),
        coverage=coverage,
        states=STATES,
    )


def _steps(findings: Sequence[Numbered]) -> list[_Step]:
    steps: dict[str, _Step] = {}
    for item in findings:
        fix = item[1].fix or item[1].message
        steps.setdefault(fix, _Step(fix)).findings.append(item)
    return sorted(steps.values(), key=lambda step: (not step.is_required, -len(step.findings)))


def _pages(findings: Sequence[Numbered], coverage: Coverage) -> list[_Page]:
    """A finding about a whole file, such as a broken catalog, goes under that file's name."""
    pages = {name: _Page(name, counts) for name, counts in coverage.pages.items()}
    for item in findings:
        name = item[1].file if item[1].page is None else item[1].page or SITE_ROW
        pages.setdefault(name, _Page(name)).findings.append(item)
    return list(pages.values())


def _terms(findings: Sequence[Numbered], coverage: Coverage) -> list[_TermUse]:
    """A term is blamed only by a finding that names it, whatever else is wrong in its segment."""
    blamed: dict[str, list[Numbered]] = {}
    for item in findings:
        if item[1].rule in GLOSSARY_CHECKS:
            blamed.setdefault(item[1].subject, []).append(item)
    uses = (_TermUse(t, n.total(), blamed.get(t.english, [])) for t, n in coverage.terms.items())
    return sorted(uses, key=lambda use: (-len(use.findings), not use.segments))


def _percent_in_korean(counts: Counter[State]) -> int:
    """Rounded down, so that 100 means all."""
    return 100 * (counts["reviewed"] + counts["machine"]) // (counts.total() or 1)


def _with_code(message: str) -> Markup:
    """Set what a message has in backticks as code."""
    pieces = message.split("`") if message.count("`") % 2 == 0 else [message]
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(p) if i % 2 else escape(p) for i, p in enumerate(pieces))
