"""Segments of an English folder, each beside its published Korean."""

from pathlib import Path

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.commands.pairs import read_pairs
from mkdocs_ko_translate.glossary.files import read_glossary
from mkdocs_ko_translate.markup.align import align, in_slots_of
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.site.audit.findings import needs_translator

GLOSSARY = Path(__file__).with_name("fastapi-glossary.yml")


def policy_from(path: Path) -> Policy:
    return Policy(read_glossary(path, str(path)))


def parallel_segments(
    source: Path, target: Path, pages: slice = slice(None)
) -> list[tuple[Segment, str]]:
    policy = Policy()
    return [
        (english, in_slots_of(english, korean))
        for pair in list(read_pairs(source, target, None))[pages]
        if pair.korean
        for english, korean in align(pair.english, pair.korean)
        if needs_translator(english, policy)
    ]
