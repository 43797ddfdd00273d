"""How much of each page is translated, and how each term is used."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wcwidth import wcswidth

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.llm.prompt import Usage
from mkdocs_ko_translate.report.english import EnglishLeft, english_summary, summary_json
from mkdocs_ko_translate.report.finding import without_controls
from mkdocs_ko_translate.report.progress import counted, describe_cost
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.lookup import STATES, State
from mkdocs_ko_translate.translation.work import Estimate

SITE_ROW = "(navigation)"
_ABOUT_COUNTS = "Segments (paragraphs, headings and cells), counted each time that they appear:"
_MOST_ROWS = 20


class Listed(NamedTuple):
    """Text that is no fault, but that someone may want to look over."""

    file: str
    line: int
    """From 1, or 0 where it is not known."""
    reason: str
    english: str = ""
    korean: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass
class Coverage:
    """The states of a site's segments, counted by page and by glossary term."""

    pages: dict[str, Counter[State]] = field(default_factory=dict)
    terms: dict[Term, Counter[State]] = field(default_factory=dict)
    segments: dict[Segment, State] = field(default_factory=dict)
    """Each segment that was counted, with the state that it was counted in."""
    exceptions: list[Listed] = field(default_factory=list)
    """Where a glossary term does not bind, since the English uses it in another sense."""
    left_in_english: list[Listed] = field(default_factory=list)
    """The part of `english` that the review page shows."""
    english: EnglishLeft | None = None
    """What is still English, if that was asked for."""
    manual_pages: dict[str, bool] = field(default_factory=dict)
    """For each page that a person translated whole, whether it is out of date."""

    unread: int = 0
    """How many drafts are published while they wait for the editor."""

    def add(self, segment: Segment, state: State, policy: Policy) -> None:
        self.segments[segment] = state
        if state != "exempt":
            self.pages.setdefault(segment.page or SITE_ROW, Counter())[state] += 1
        for term in {mention.term for mention in policy.read(segment).mentions}:
            self.terms.setdefault(term, Counter())[state] += 1

    @property
    def total(self) -> Counter[State]:
        return sum(self.pages.values(), Counter())


def status_table(coverage: Coverage, estimates: Sequence[Estimate], *, every_page: bool) -> str:
    rows = list(coverage.pages.items()) if every_page else _summarised(coverage.pages)
    rows = [*((without_controls(name), counts) for name, counts in rows), ("total", coverage.total)]
    width = max(wcswidth(name) for name, _ in rows)
    lines = [_ABOUT_COUNTS, "page".ljust(width) + "".join(state.rjust(10) for state in STATES)]
    for name, counts in rows:
        padding = " " * (width - wcswidth(name))
        lines.append(name + padding + "".join(f"{counts[state]:>10,}" for state in STATES))
    paragraphs = ["\n".join(lines)]
    if not every_page and len(coverage.pages) > _MOST_ROWS:
        paragraphs.append("`ko-translate status --pages` gives a row for each page.")
    if coverage.english and coverage.english.texts:
        summary = english_summary(coverage.english)
        paragraphs.append(f"{summary}\n`ko-translate check --list-english` says where.")
    if coverage.manual_pages:
        paragraphs.append(_about_manual_pages(coverage.manual_pages))
    if coverage.unread:
        paragraphs.append(f"Published, but unread by the editor: {coverage.unread:,}.")
    for label, estimate in zip(("To finish:", "Editing"), estimates, strict=False):
        if estimate.items:
            paragraphs.append(f"{label} {describe_cost(estimate)}")
    if coverage.total["failed"]:
        paragraphs.append("`ko-translate check` says why segments failed.")
    return "\n\n".join(paragraphs)


def _summarised(pages: dict[str, Counter[State]]) -> list[tuple[str, Counter[State]]]:
    """On a large site, give a row only to the pages with the most left to do."""
    if len(pages) <= _MOST_ROWS:
        return list(pages.items())
    unfinished = [name for name, counts in pages.items() if counts["failed"] or counts["missing"]]
    unfinished.sort(key=lambda name: (-pages[name]["failed"], -pages[name]["missing"]))
    named = unfinished[: _MOST_ROWS // 2]
    rest = [counts for name, counts in pages.items() if name not in named]
    label = f"({counted(len(rest), 'other page' if named else 'page')})"
    return [*((name, pages[name]) for name in named), (label, sum(rest, Counter()))]


def _about_manual_pages(pages: dict[str, bool]) -> str:
    outdated = [without_controls(name) for name, is_outdated in pages.items() if is_outdated]
    text = f"{counted(len(pages), 'manual page')}, {len(outdated):,} out of date"
    if not outdated:
        return f"{text}."
    more = ", …" if len(outdated) > _MOST_ROWS else ""
    return (
        f"{text}: {', '.join(outdated[:_MOST_ROWS])}{more}. `ko-translate check` says what changed."
    )


def status_json(coverage: Coverage, estimates: Sequence[Estimate]) -> str:
    def row(counts: Counter[State]) -> dict[str, int]:
        return {state: counts[state] for state in STATES}

    english, cost = coverage.english or EnglishLeft(), None
    if estimates:
        writer, editor = estimates
        cost = _cost_of([writer, editor]) | {"editor": _cost_of([editor])}
    report = {
        "pages": {name: row(counts) for name, counts in coverage.pages.items()},
        "total": row(coverage.total),
        "unread": coverage.unread,
        "to_finish": cost,
        "left_in_english": Counter(text.reason.label for text in english.texts),
        "english": summary_json(english),
        "outdated": [name for name, is_outdated in coverage.manual_pages.items() if is_outdated],
    }
    return json.dumps(report, indent=2)


def _cost_of(estimates: Sequence[Estimate]) -> dict[str, Any]:
    """Add costs up, under the first one's model and count."""
    usage = sum((each.usage for each in estimates), Usage())
    prices = [each.dollars for each in estimates]
    return {
        "model": estimates[0].model.name,
        "segments": estimates[0].items,
        "requests": sum(each.requests for each in estimates),
        "prompt_tokens": usage.prompt,
        "reply_tokens": usage.reply,
        "tokens": usage.total,
        "usd": None if None in prices else sum(filter(None, prices)),
    }
