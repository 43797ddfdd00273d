"""A report of findings in the format that was asked for."""

from __future__ import annotations

import json
from dataclasses import asdict

from mkdocs_ko_translate.report.coverage import Coverage, as_list
from mkdocs_ko_translate.report.finding import Finding, as_terminal
from mkdocs_ko_translate.report.github import as_github
from mkdocs_ko_translate.report.page import as_html


def format_report(form: str, findings: list[Finding], coverage: Coverage) -> str:
    if form == "html":
        return as_html(findings, coverage)
    if form == "github":
        return as_github(findings)
    lists = {"exceptions": coverage.exceptions, "left_in_english": coverage.left_in_english}
    if form == "json":
        listed = {
            name: [each._asdict() for each in items] for name, items in lists.items() if items
        }
        return json.dumps({"findings": list(map(asdict, findings)), **listed}, indent=2)
    titled = zip(("Glossary exceptions", "Left in English on purpose"), lists.values(), strict=True)
    return "\n\n".join([*(as_list(*each) for each in titled if each[1]), as_terminal(findings)])
