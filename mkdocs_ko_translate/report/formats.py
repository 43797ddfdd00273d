"""A report of findings for the terminal, for scripts or for GitHub."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from mkdocs_ko_translate.report.coverage import Coverage, Listed
from mkdocs_ko_translate.report.english import english_listing, summary_json, text_json
from mkdocs_ko_translate.report.finding import Finding, as_terminal, without_controls
from mkdocs_ko_translate.report.progress import counted

_SHOWN_BY_GITHUB = 10  # of each severity, in one step


def format_report(form: str, findings: Sequence[Finding], coverage: Coverage) -> str:
    if form == "github":
        return _as_github(findings)
    if form == "json":
        return _as_json(findings, coverage)
    english = english_listing(coverage.english) + "\n\n" if coverage.english else ""
    return _exceptions(coverage.exceptions) + english + as_terminal(findings)


def _as_json(findings: Sequence[Finding], coverage: Coverage) -> str:
    report: dict[str, object] = {"findings": list(map(asdict, findings))}
    if coverage.exceptions:
        report["exceptions"] = list(map(Listed._asdict, coverage.exceptions))
    if coverage.english:
        report["left_in_english"] = list(map(text_json, coverage.english.texts))
        report["english"] = summary_json(coverage.english)
    return json.dumps(report, indent=2)


def _exceptions(items: Sequence[Listed]) -> str:
    lines = ["Glossary exceptions:"]
    for item in items:
        lines.append(f"  {item.place}: {item.reason}")
        texts = (("en", item.english), ("ko", item.korean))
        lines += (f"    {label}: {text}" for label, text in texts if text)
    return "\n".join(map(without_controls, lines)) + "\n\n" if items else ""


def _total(findings: Sequence[Finding]) -> str:
    severities = Counter(finding.severity for finding in findings)
    return ", ".join(counted(number, severity) for severity, number in sorted(severities.items()))


def _as_github(findings: Sequence[Finding]) -> str:
    """Write workflow commands. The log shows only their messages, so each names its own place."""
    root, lines = _repository_root(), []
    # Missing text comes in dozens, and would crowd out what takes a person to mend.
    for found in sorted(findings, key=lambda finding: finding.rule == "missing"):
        path = Path(found.file).resolve()
        if path.exists() and path.is_relative_to(root):
            found = replace(found, file=path.relative_to(root).as_posix())
        parts = (
            f"{found.place}: {found.message}",
            found.english,
            found.korean,
            found.effect,
            found.fix,
        )
        body = _escaped("\n".join(filter(None, parts)))
        properties = f"file={_escaped(found.file, ':,')},line={found.line or 1},title={found.rule}"
        lines.append(f"::{found.severity} {properties}::{body}")
    if findings:
        total = f"{_total(findings)} in all."
        if len(findings) > _SHOWN_BY_GITHUB:
            total += f" GitHub marks {_SHOWN_BY_GITHUB} of each kind; the step's log has the rest."
        lines.append(f"::notice title=ko-translate::{total}")
    return "\n".join(lines)


def _escaped(text: str, special: str = "") -> str:
    return re.sub(f"[%\r\n{special}]", lambda match: f"%{ord(match[0]):02X}", text)


def _repository_root() -> Path:
    """A checkout without git, which is made from an archive, has no `.git`."""
    here = Path.cwd()
    checkouts = (folder for folder in (here, *here.parents) if (folder / ".git").exists())
    return next(checkouts, Path(os.environ.get("GITHUB_WORKSPACE", here))).resolve()
