"""How a job is put to the model at each attempt, and how the answer is read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.figures import korean_amounts
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.rules import GLOSSARY_CHECKS
from mkdocs_ko_translate.checks.source import Source, blank
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.vocabulary import hints_in
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.translation.job import TERMS_AS_SLOTS_AFTER, Job
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.privacy import has_address
from mkdocs_ko_translate.translation.request.masking import (
    Masked,
    code_to_tags,
    mask,
    mask_korean,
    rewrap,
    slot_faults,
    tidy,
    unmask,
)
from mkdocs_ko_translate.translation.request.prompts import TAGS, Line

_TERM_RULES = (*GLOSSARY_CHECKS, "protected", "numbers")
_LOOKS_LIKE_CODE = re.compile(r"`[^`]*`|\b(?:[A-Z][a-z]++(?:/[A-Za-z]++)+|[A-Z]{2,}+)\b")
_MOST_REASONS = 4


def phrase(job: Job, memory: TranslationMemory, *, is_small: bool) -> Line:
    """Give the line to send to the writer."""
    policy = memory.settings.policy
    source, failure = policy.read(job.segment), job.failure
    has_failed_twice = failure.attempts >= TERMS_AS_SLOTS_AFTER
    rules = {rule for rule, _ in failure.faults}
    # A name is shown as code, which costs the model nothing, so it need not fail twice.
    names = {span.text for span in source.protected if span.kind == "names"} - source.guesses
    offenders = [text for text in failure.offenders if has_failed_twice or text in names]
    # A small model translates code that it sees, so it starts with bare tags. Any model that has
    # failed twice may do better the other way.
    if is_small:
        shows_code = has_failed_twice
    else:
        shows_code = failure.attempts != TERMS_AS_SLOTS_AFTER or "slots" not in rules
    masked = mask(job.segment, source, offenders, shows_code=shows_code)

    text = masked.text
    if has_failed_twice and "untranslated" in rules:
        text = _plainer(text, source)
    hints = []
    if is_small and memory.settings.vocabulary:  # they make a strong model stiffer
        unlisted = blank(source.prose, ((m.start, m.end) for m in source.mentions))
        hints = hints_in(unlisted)
    notes = helpful_notes(job.segment, job.previous, masked, memory)
    return Line(
        job.key,
        job.root.segment,
        text,
        masked,
        TAGS[job.segment.kind],
        terms=tuple(t for t in terms_of(source, policy) if t.english not in offenders),
        hints=tuple(hints),
        notes=(*_reasons(job, masked, has_failed_twice), *notes, *masked.hints),
        attempt=failure.attempts,
        max_batch_size=failure.max_batch_size,
    )


def terms_of(source: Source, policy: Policy) -> tuple[Term, ...]:
    """Give the glossary's entries that a text uses, and the site's own name if it has that."""
    own_name = [Term(policy.site_name)] if policy.site_name in source.guesses else []
    return tuple(dict.fromkeys([*(mention.term for mention in source.mentions), *own_name]))


def read_line(
    segment: Segment, policy: Policy, masked: Masked, line: str
) -> tuple[str, list[Fault]]:
    """Give the model's line as the segment's tagged Korean, and what it did to the slots."""
    terms = (mention.term for mention in policy.read(segment).mentions)
    line = rewrap(tidy(code_to_tags(line, masked.code, masked.text)), masked.text, terms)
    faults = [Fault("slots", message) for message in slot_faults(line, masked.restores)]
    return unmask(line, masked, policy.pronunciations), faults


def offenders_in(faults: Iterable[Fault]) -> set[str]:
    """Give the terms, names and numbers that these faults are about."""
    rules = (*_TERM_RULES, "untranslated")
    return {f.subject for f in faults if f.rule in rules and f.subject}


def _reasons(job: Job, masked: Masked, has_failed_twice: bool) -> Iterator[str]:
    # Once terms are slots, a reason that names them would only make the model write them twice.
    stale = ("slots", "reply", *(_TERM_RULES if has_failed_twice and masked.hints else ()))
    reasons = []
    for rule, message in job.failure.faults:
        quotes_hidden_address = rule == "protected" and has_address(message)
        if rule in stale or quotes_hidden_address:
            continue
        quotes_tags = rule == "structure"
        reasons.append(mask_korean(message, masked) if quotes_tags else message)
    if masked.restores and any(rule == "slots" for rule, _ in job.failure.faults):
        reasons.append(
            f"write each of {' '.join(masked.code.get(t, t) for t in masked.restores)} once"
        )
    if reasons:
        yield f"Fix your last try: {'; '.join(reasons[-_MOST_REASONS:])}"


def helpful_notes(
    segment: Segment, previous: Entry | None, masked: Masked, memory: TranslationMemory
) -> list[str]:
    """Give what both the writer and the editor should know about a line."""
    notes = [f"{amount} = {korean}" for amount, korean in korean_amounts(masked.text).items()]
    for _, title in memory.titles.linked_from(segment):
        korean = memory.korean_title(title)
        if korean:
            notes.append(f'the link "{title.text}" is the title of a page: "{korean}"')
    old = memory.gate.earlier_wording(segment, previous) if previous else None
    if old:
        notes.append(
            f'it was "{old[0]}", translated "{old[1]}". Keep that wording where it still fits.'
        )
    return notes


def _plainer(text: str, source: Source) -> str:
    """Reword prose that a model takes for code and copies: `DO NOT RUN`, `Input/Output`."""
    prose = set(_LOOKS_LIKE_CODE.findall(source.prose))
    return _LOOKS_LIKE_CODE.sub(
        lambda found: found[0].lower().replace("/", " / ") if found[0] in prose else found[0], text
    )
