"""Lay out a request to the writer or the editor. Its last message holds the lines alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt, count_tokens
from mkdocs_ko_translate.segment import Kind, Segment
from mkdocs_ko_translate.translation.request.instructions import (
    ABOUT_FLAGS,
    Instructions,
    for_editor,
    for_writer,
)
from mkdocs_ko_translate.translation.request.masking import Masked
from mkdocs_ko_translate.translation.settings import Settings

# A line's tag says what kind of text it is, at no cost in tokens.
TAGS: dict[Kind, str] = {
    "paragraph": "p",
    "item": "li",
    "cell": "td",
    "heading": "h",
    "box": "h",
    "label": "h",
    "attribute": "alt",
    "comment": "p",
    "docstring": "p",
    "diagram": "p",
}
ROW, SKIPPED_CELL, PAGE = "<tr/>", "<td/>", "<page/>"
_MEANINGS = {
    "<code/>": "a code block",
    "<image/>": "an image",
    "<formula/>": "a display formula",
    ROW: "a table row",
    SKIPPED_CELL: "a cell",
    PAGE: "a new page",
}

NOTHING_TO_REPORT = "If there is nothing to report, reply OK."
ONLY_FLAGS = "Do not rewrite this item. Give a reason if its Korean is right, and else say nothing."
# The editor's replies, with its reasons, have been about a quarter as long as what it reads.
_EDITORS_REPLY_SHARE = 0.25
_TOKENS_FOR_A_REASON = 30


@dataclass(slots=True, frozen=True)
class Line:
    """One item of a request."""

    key: str
    segment: Segment
    """The segment that it is, or is a part of."""
    text: str
    masked: Masked
    """What its tags stand for."""
    tag: str
    terms: tuple[Term, ...] = ()
    """The entries of the user's glossary that it uses."""
    hints: tuple[Term, ...] = ()
    """Those of the built-in vocabulary."""
    notes: tuple[str, ...] = ()
    is_flagged: bool = False
    attempt: int = 0
    max_batch_size: int = 1000
    """The most lines in a request with this one."""


@dataclass(slots=True, frozen=True)
class Precedents:
    """How the site already says what the lines of a request say."""

    corrected: Sequence[Term] = ()
    """The terms that reviewers have changed, with their wording."""
    usual: Sequence[Term] = ()
    """Other terms, with the Korean that most of the site has."""
    pairs: Sequence[tuple[str, str]] = ()
    """Reviewed English and Korean."""


@dataclass(slots=True, frozen=True)
class Context:
    """What stands around the lines of a request."""

    markers: Sequence[Sequence[str]]
    """The bare markers before each line, and those after the last."""
    notes: Sequence[str]
    precedents: Precedents = Precedents()


def writer_prompt(
    lines: Sequence[Line], context: Context, settings: Settings, model: Model
) -> Prompt:
    instructions = for_writer(settings.policy.style, is_small=model.is_small)
    return _prompt(instructions, lines, context, settings, model)


def editor_prompt(
    lines: Sequence[Line], context: Context, settings: Settings, model: Model
) -> Prompt:
    task, examples = for_editor(settings.policy.style, is_small=model.is_small)
    flagged = [str(number) for number, line in enumerate(lines, 1) if line.is_flagged]
    if flagged and not model.is_small:
        task = f"{task}\n{ABOUT_FLAGS}"
        reminder = f"Your reply must have a rewrite or a reason for {', '.join(flagged)}"
        context = replace(context, notes=[*context.notes, reminder])
    instructions = Instructions(f"{task} {NOTHING_TO_REPORT}", examples)
    prompt = _prompt(instructions, lines, context, settings, model)
    reasons = 1 + sum(bool(line.notes) for line in lines)
    rewrites = round(_EDITORS_REPLY_SHARE * count_tokens(prompt.turns[-1]))
    return replace(prompt, reply_tokens=rewrites + reasons * _TOKENS_FOR_A_REASON)


def _prompt(
    instructions: Instructions,
    lines: Sequence[Line],
    context: Context,
    settings: Settings,
    model: Model,
) -> Prompt:
    system, turns = instructions.task, [*instructions.examples]
    notes = [*_legend(context), *context.notes]
    notes += [*_terms(lines, context.precedents, model.is_small), *_pairs(context.precedents)]
    notes += [f"{n}: {note}" for n, line in enumerate(lines, 1) for note in line.notes]
    if notes:
        turns += ["\n".join(["For the next lines:", *notes]), "OK"]
    rows = []
    for number, (line, markers) in enumerate(zip(lines, context.markers, strict=False), 1):
        # The closing tag shows that a line is whole. It needs no number, which saves a token.
        rows += ["".join(markers), f"<{line.tag}{number}>{line.text}</{line.tag}>"]
    last = "\n".join(filter(None, [*rows, "".join(context.markers[-1])]))
    return Prompt(f"{system}\n{settings.instructions}".strip(), [*turns, last])


def _legend(context: Context) -> list[str]:
    used = {marker for markers in context.markers for marker in markers}
    meanings = [f"{marker} {meaning}" for marker, meaning in _MEANINGS.items() if marker in used]
    return [f"Markers, not to be copied: {', '.join(meanings)}"] if meanings else []


def _terms(lines: Sequence[Line], precedents: Precedents, is_small: bool) -> list[str]:
    def entry(term: Term) -> str:
        remarks = [term.note, *(f"never {wrong}" for wrong in term.avoid)]
        aside = "; ".join(filter(None, remarks))
        text = f"{term.english} = {term.korean}" if term.korean else term.english
        return f"{text} ({aside})" if aside else text

    terms = dict.fromkeys(term for line in lines for term in line.terms)
    hints = dict.fromkeys(term for line in lines for term in line.hints)
    corrected = {term.english for term in precedents.corrected}
    sense = "" if is_small else ", in the technical sense only"
    groups: dict[str, Sequence[Term]] = {
        f"Keep in English{sense}": [term for term in terms if not term.korean],
        f"Required terms{sense}": [term for term in terms if term.korean],
        f"The reviewers' terms{sense}": precedents.corrected,
        "Usual terms": [term for term in hints if term.english not in corrected],
        "Terms that this site uses, where the sense is the same": precedents.usual,
    }
    return [f"{label}: {'; '.join(map(entry, group))}" for label, group in groups.items() if group]


def _pairs(precedents: Precedents) -> list[str]:
    if not precedents.pairs:
        return []
    pairs = [f'"{english}" = "{korean}"' for english, korean in precedents.pairs]
    return ["From pages that people have reviewed. Use their words for the same things:", *pairs]
