"""Findings as workflow commands, which GitHub shows as annotations."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mkdocs_ko_translate.report.finding import Finding, total_of

_SHOWN_BY_GITHUB = 10  # of each severity, in one step


def as_github(findings: Sequence[Finding]) -> str:
    """The log shows only a message, so each names its own place."""
    root, lines = _repository_root(), []
    # Missing text comes in dozens, and would crowd out what takes a person to mend.
    for found in sorted(findings, key=lambda finding: finding.rule == "missing"):
        finding = replace(found, file=_from_root(found.file, root))
        parts = (
            f"{finding.place}: {finding.message}",
            finding.english,
            finding.korean,
            finding.fix,
        )
        file, body = _escaped(finding.file, ":,"), _escaped("\n".join(filter(None, parts)))
        properties = f"file={file},line={finding.line or 1},title={finding.rule}"
        lines.append(f"::{finding.severity} {properties}::{body}")
    if findings:
        total = f"{total_of(findings)} in all."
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


def _from_root(file: str, root: Path) -> str:
    path = Path(file).resolve()
    is_in_repository = path.exists() and path.is_relative_to(root)
    return path.relative_to(root).as_posix() if is_in_repository else file
