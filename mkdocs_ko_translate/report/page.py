"""The report as one HTML file that needs nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment

from mkdocs_ko_translate.report.coverage import Coverage
from mkdocs_ko_translate.report.finding import Finding
from mkdocs_ko_translate.translation.memory import STATES


def as_html(findings: Sequence[Finding], coverage: Coverage) -> str:
    source = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(
        source
    )
    return template.render(findings=findings, coverage=coverage, states=STATES)
