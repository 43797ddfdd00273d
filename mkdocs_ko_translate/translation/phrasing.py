"""How a job is put to the model at each attempt, and how the answer is read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from mkdocs_ko_translate.checks.numbers import amounts_in, korean_amounts
from mkdocs_ko_translate.checks.policy import Fault, Policy
from mkdocs_ko_translate.checks.source import Source
from mkdocs_ko_translate.llm.prompt import Item
from mkdocs_ko_translate.segment import TAG
from mkdocs_ko_translate.translation.job import TERMS_AS_SLOTS_AFTER, Job
from mkdocs_ko_translate.translation.masking import code_spans, mask, rewrap, tidy

_TERM_RULES = ("kept-term", "fixed-term", "protected", "numbers")
_LOOKS_LIKE_CODE = re.compile(r"\b(?:[A-Z][a-z]++(?:/[A-Za-z]++)+|[A-Z]{2,}+)\b")
_MOST_REASONS = 4


def phrase(job: Job, policy: Policy) -> tuple[Item, Mapping[str, str]]:
    """Give the line to send, and what its tags stand for."""
    source, failure = policy.read(job.segment), job.failure
    is_late = failure.attempts >= TERMS_AS_SLOTS_AFTER
    offenders = failure.offenders if is_late else []
    masked = mask(job.segment, source, offenders)
    code = code_spans(job.segment, masked.restores) if is_late else {}
    # Once terms are slots, a reason that names them would only make the model write them twice.
    stale = ("slots", *(_TERM_RULES if is_late else ()))
    reasons = [message for rule, message in failure.faults if rule not in stale]
    if masked.restores and any(rule == "slots" for rule, _ in failure.faults):
        reasons.append(f"write each of {' '.join(code.get(t, t) for t in masked.restores)} once")
    notes = [f"Fix your last try: {'; '.join(reasons[-_MOST_REASONS:])}"] * bool(reasons)
    notes += [f"{amount} = {korean}" for amount, korean in korean_amounts(masked.text).items()]
    if job.previous:
        notes.append(_revision_note(job))
    terms = dict.fromkeys(m.term for m in source.mentions if m.term.english not in offenders)
    was_copied = is_late and any(rule == "untranslated" for rule, _ in failure.faults)
    text = _plainer(masked.text, source) if was_copied else masked.text
    text = TAG.sub(lambda tag: code.get(tag[0], tag[0]), text)
    return Item(text, job.segment, tuple(terms), (*notes, *masked.hints)), masked.restores


def read_line(job: Job, policy: Policy, restores: Mapping[str, str], line: str) -> str:
    """Give the model's line as tagged text, in the numbering of its request."""
    line = tidy(line)
    for tag, code in code_spans(job.segment, restores).items():
        line = line if tag in line else line.replace(code, tag, 1)
    item, current = phrase(job, policy)
    return rewrap(line, item) if current == restores else line


def offenders_in(faults: Iterable[Fault], source: Source) -> set[str]:
    """Give the terms, names and numbers that these faults are about."""
    named = " ".join(
        fault.message for fault in faults if fault.rule in (*_TERM_RULES, "avoided-term")
    )
    words = [m.term.english for m in source.mentions] + [span.text for span in source.protected]
    numbers = [source.prose[start:end] for start, end in amounts_in(source.prose)]
    return {word for word in words if repr(word) in named} | {
        number for number in numbers if f"number {number} is missing" in named
    }


def _plainer(text: str, source: Source) -> str:
    """Reword prose that a model takes for code and copies: `DO NOT RUN`, `Input/Output`."""
    prose = set(_LOOKS_LIKE_CODE.findall(source.prose))
    return _LOOKS_LIKE_CODE.sub(
        lambda found: found[0].lower().replace("/", " / ") if found[0] in prose else found[0], text
    )


def _revision_note(job: Job) -> str:
    from mkdocs_ko_translate.markup.inline import FOREIGN, from_markdown

    assert job.previous
    english, korean = (
        from_markdown(job.segment, text).replace(FOREIGN, "…")
        for text in (job.previous.english, job.previous.korean)
    )
    return f'it was "{english}", translated "{korean}". Keep that wording where it still fits.'
