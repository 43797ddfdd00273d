"""Read what earlier versions stored in today's terms, so that none of it is requested again."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from mkdocs_ko_translate.checks.fault import Fault
from mkdocs_ko_translate.checks.source import Source, without_spaces
from mkdocs_ko_translate.segment import TAG, Segment, composed, tag_number
from mkdocs_ko_translate.storage.cache import Record, digest, key_of
from mkdocs_ko_translate.storage.catalog_entry import ANOTHER_SENSE

Read = Callable[[str], Any]
"""Gives what the cache has under a key."""


def waivers_of_format_1(source: Source, korean: str) -> list[str]:
    """Name the checks that were looser then: endings needed a full stop, and terms no boundary."""
    waivers = ["protected", "untranslated"]
    if not korean.endswith("."):
        waivers.append("register")
    fixed = [without_spaces(mention.term.korean) for mention in source.mentions]
    if all(term in without_spaces(korean) for term in fixed):
        waivers.append("fixed-term")
    return waivers


def from_before_annotations(read: Read, segment: Segment) -> Record:
    """Give what is stored from when annotation markers were prose, with slots in their place.

    Korean that lost a marker then lacks its slot, and so fails.
    """
    markers = {n: slot.opener for n, slot in enumerate(segment.slots, 1) if slot.is_annotation}
    if not markers:
        return Record()
    others = [n for n in range(1, len(segment.slots) + 1) if n not in markers]

    def as_it_was(tag: re.Match[str]) -> str:
        number = tag_number(tag[0])
        return markers.get(number) or tag[0].replace(str(number), str(others.index(number) + 1))

    def as_it_is(tag: re.Match[str]) -> str:
        number = tag_number(tag[0])
        return tag[0].replace(str(number), str(others[number - 1]), 1)

    typed = TAG.sub(as_it_was, segment.stored_text)
    record = Record.read(read(key_of(replace(segment, text=composed(typed), typed=typed))))
    for translation in filter(None, [record.draft, *record.accepted]):
        translation.korean = TAG.sub(as_it_is, translation.korean)
        for number, marker in markers.items():
            translation.korean = translation.korean.replace(marker, f"<x{number}/>", 1)
            translation.code.insert(number - 1, "")
    return record


def cleared_in_format_2(
    read: Read, segment: Segment, source: Source, korean: str, flags: Iterable[Fault]
) -> dict[str, str]:
    """Find the glossary flags that a second opinion cleared. Each answer had a key of its own."""
    cleared = {}
    for flag in flags:
        terms = [
            mention.term for mention in source.mentions if mention.term.english == flag.subject
        ]
        if not terms:
            continue
        term = terms[0]
        question = f'Term "{term.english}"'
        question += f" = {term.korean}" if term.korean else ", kept in English"
        question += f" ({term.note})" if term.note else ""
        about = [korean] if len(terms) > 1 else []
        answer = read(f"sense:{digest(segment.text, question, *about)}")
        if answer.get("exception") and not answer.get("is_from_small_model"):
            cleared[flag.key] = ANOTHER_SENSE
    return cleared


def proofread_in_format_2(read: Read, segment: Segment, korean: str) -> tuple[str, str] | None:
    """Give the model that proofread a pair, and what it found."""
    answer = read(f"proofread:{digest(segment.is_title, segment.text, korean)}")
    if answer.get("exception") is None:
        return None
    return answer.get("model", ""), answer["exception"]
