"""What is still English: its kinds, the step that would change each, and the ways to print it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from mkdocs_ko_translate.report.finding import without_controls
from mkdocs_ko_translate.report.progress import counted
from mkdocs_ko_translate.report.shell import with_config

_MUCH = 1 / 5
_PAGES_NAMED = 5


class Reason(Enum):
    """A kind of text that stays in English. The labels are in JSON reports, so they are fixed."""

    MISSING = "not translated yet", "Run `ko-translate translate`."
    FAILED = "its Korean fails a check", "`ko-translate check` says why, and what mends it."
    UNREVIEWED = "its Korean is not reviewed yet", "Have it reviewed, or unset `publish`."
    COMMENTS = "a comment in code", "Set `code.comments` to true."
    DOCSTRINGS = "a docstring in code", "Set `code.docstrings` to true."
    DIAGRAMS = "a label in a diagram", "Set `code.diagrams` to true."
    OTHER_DIAGRAM = (
        "a diagram whose text cannot be translated",
        "Give its nodes labels, or translate its page yourself, as page.ko.md.",
    )
    OPTED_OUT_PAGE = (
        "a page that is opted out",
        "Take it out of `exclude`, or set `translate: true` in its front matter.",
    )
    OPTED_OUT = "opted out", 'Remove its `translate="no"` or its `ko-translate: off` comment.'
    NAMES = (
        "only names and kept terms",
        "This can stay. The options `glossary` and `protect` say what is a name.",
    )
    BIBLIOGRAPHY = "an entry of a reference list", "Set `protect.bibliography` to false."
    OTHER_LANGUAGE = "not English", "This can stay. To change it, give it Korean in the catalog."
    SAME = (
        "its Korean is the same as its English",
        "This can stay. To change it, correct it in the catalog.",
    )
    MANUAL = "in a page that a person translated", "Have a translator edit that page."
    COPIED = (
        "English in the built site, though it has Korean",
        "Build again. If it stays, another plugin shows the English: please report that.",
    )
    ADDED = (
        "from the theme, a plugin or a script",
        "Put it in a template under `custom_dir`, or see whether that plugin has Korean.",
    )

    def __init__(self, label: str, step: str) -> None:
        self.label = label
        self.step = step


class Leftover(NamedTuple):
    """A text that a reader of the Korean site meets in English."""

    reason: Reason
    words: int
    file: str
    line: int = 0
    english: str = ""
    """Empty where it is opted out, since that text stays out of reports too."""
    other_files: tuple[str, ...] = ()
    """For a text of the built site: the further files that show it. It is counted once."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(slots=True)
class EnglishLeft:
    """All the English of a Korean site, and the number of words that it is a share of."""

    config_path: Path | None = None
    texts: list[Leftover] = field(default_factory=list)
    total: int = 0
    pages: dict[str, float] = field(default_factory=dict)
    """The share of each page's own words."""
    is_built: bool = False
    """True where the built site was read too."""

    @property
    def words(self) -> Counter[Reason]:
        counts: Counter[Reason] = Counter()
        for text in self.texts:
            counts[text.reason] += text.words
        return counts

    def share(self, words: int) -> float:
        return words / self.total if self.total else 0.0

    def step(self, reason: Reason) -> str:
        return with_config(reason.step, self.config_path)


def english_summary(english: EnglishLeft) -> str:
    words = english.words
    amount = f"{words.total():,} of {english.total:,}"
    lines = [f"Still in English: {_percent(english.share(words.total()))} by word count ({amount})"]
    for reason, number in words.most_common():
        lines.append(f"{_percent(english.share(number)):>7} {number:>8,}  {reason.label}")
        lines.append(f"{'':18}{english.step(reason)}")
    much = [name for name, share in english.pages.items() if share > _MUCH]
    if much:
        much.sort(key=lambda name: -english.pages[name])
        named = [
            f"{without_controls(name)} ({english.pages[name]:.0%})" for name in much[:_PAGES_NAMED]
        ]
        more = ", …" if len(much) > _PAGES_NAMED else ""
        amount = f"{len(much):,} of {counted(len(english.pages), 'page')}"
        lines.append(f"Over a fifth English, {amount}: {', '.join(named)}{more}")
    if not english.is_built:
        lines.append("What the theme and plugins add is counted only for a whole, built site.")
    return "\n".join(lines)


def english_listing(english: EnglishLeft) -> str:
    """Give each text once under its kind, with where it is, and then the summary."""
    groups: dict[Reason, dict[str, list[Leftover]]] = defaultdict(lambda: defaultdict(list))
    for text in english.texts:
        groups[text.reason][text.english or f"({text.place})"].append(text)
    paragraphs = []
    for reason, _ in english.words.most_common():
        lines = [f"# {reason.label}"]
        for uses in groups[reason].values():
            lines += filter(None, [uses[0].english, f"    {_where(uses)}"])
        paragraphs.append("\n".join(map(without_controls, lines)))
    return "\n\n".join([*paragraphs, english_summary(english)])


def summary_json(english: EnglishLeft) -> dict[str, Any]:
    words = english.words
    kinds = [
        {
            "reason": reason.label,
            "words": number,
            "share": round(english.share(number), 4),
            "step": english.step(reason),
        }
        for reason, number in words.most_common()
    ]
    return {
        "words": words.total(),
        "total_words": english.total,
        "share": round(english.share(words.total()), 4),
        "kinds": kinds,
        "pages": {name: round(share, 4) for name, share in english.pages.items()},
        "is_built": english.is_built,
    }


def text_json(text: Leftover) -> dict[str, Any]:
    return {
        "file": text.file,
        "line": text.line,
        "reason": text.reason.label,
        "english": text.english,
        "korean": "",
        "words": text.words,
        "other_files": text.other_files,
    }


def _where(uses: Sequence[Leftover]) -> str:
    others = len({file for use in uses for file in (use.file, *use.other_files)}) - 1
    return uses[0].place + (f" and {counted(others, 'more page')}" if others else "")


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.001 else f"{share:.1%}"
