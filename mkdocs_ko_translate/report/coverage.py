"""How much of each page is translated, and how each term is used."""

from __future__ import annotations

import json
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.report.finding import printable
from mkdocs_ko_translate.report.progress import describe_cost
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.memory import STATES, State
from mkdocs_ko_translate.translation.stats import Estimate

SITE_ROW = "(navigation)"


@dataclass
class Coverage:
    pages: dict[str, Counter[State]] = field(default_factory=dict)
    terms: dict[Term, Counter[State]] = field(default_factory=dict)

    def add(self, segment: Segment, state: State, policy: Policy) -> None:
        if state != "exempt":
            self.pages.setdefault(segment.page or SITE_ROW, Counter())[state] += 1
        for term in {mention.term for mention in policy.read(segment).mentions}:
            self.terms.setdefault(term, Counter())[state] += 1

    @property
    def total(self) -> Counter[State]:
        return sum(self.pages.values(), Counter())


def status_table(coverage: Coverage, estimate: Estimate | None) -> str:
    rows = [(printable(name), counts) for name, counts in coverage.pages.items()]
    rows.append(("total", coverage.total))
    width = max(_columns(name) for name, _ in rows)
    lines = ["page".ljust(width) + "".join(state.rjust(10) for state in STATES)]
    for name, counts in rows:
        padding = " " * (width - _columns(name))
        lines.append(name + padding + "".join(f"{counts[state]:>10,}" for state in STATES))
    if estimate and estimate.segments:
        lines += ["", f"To finish: {describe_cost(estimate)}"]
    if coverage.total["failed"]:
        lines += ["", "`ko-translate check` says why segments failed."]
    return "\n".join(lines)


def status_json(coverage: Coverage, estimate: Estimate | None) -> str:
    def row(counts: Counter[State]) -> dict[str, int]:
        return {state: counts[state] for state in STATES}

    cost = estimate and {
        "model": estimate.model.name,
        "segments": estimate.segments,
        "requests": estimate.requests,
        "prompt_tokens": estimate.usage.prompt,
        "reply_tokens": estimate.usage.reply,
        "tokens": estimate.usage.total,
        "usd": estimate.dollars,
    }
    pages = {name: row(counts) for name, counts in coverage.pages.items()}
    return json.dumps({"pages": pages, "total": row(coverage.total), "to_finish": cost}, indent=2)


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in text)
