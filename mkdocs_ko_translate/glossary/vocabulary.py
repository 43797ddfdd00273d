"""The built-in vocabulary: the usual Korean for common software and machine-learning terms."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mkdocs_ko_translate.glossary import strict_yaml
from mkdocs_ko_translate.glossary.matching import Mention, TermIndex
from mkdocs_ko_translate.glossary.terms import Term

_FILE = Path(__file__).with_suffix(".yml")
# A title leaves only short words in lower case.
_RUNNING_TEXT = re.compile(r"(?<![\w-])[a-z]{5}")
_MID_SENTENCE = re.compile(r"(?<=[A-Za-z,] )")


class Vocabulary(NamedTuple):
    """The entries of vocabulary.yml."""

    terms: TermIndex
    basic: frozenset[str]
    """The English of the entries on which good translators agree."""


@cache
def vocabulary() -> Vocabulary:
    """Read the file at first use, which a fully cached build never reaches."""
    tiers = strict_yaml.load(_FILE.read_text(encoding="utf-8"), _FILE.name)
    assert isinstance(tiers, dict)
    terms = [Term(english, korean) for tier in tiers.values() for english, korean in tier.items()]
    return Vocabulary(TermIndex(terms), frozenset(tiers["basic"]))


def hints_in(prose: str) -> list[Term]:
    """List the vocabulary's terms in one segment's prose, each once, in order."""
    is_running_text = bool(_RUNNING_TEXT.search(prose))
    terms = (
        mention.term
        for mention in vocabulary().terms.find(prose)
        if not (is_running_text and _is_in_name(mention, prose))
    )
    return list(dict.fromkeys(terms))


def _is_in_name(mention: Mention, prose: str) -> bool:
    """Tell the library `Requests` and `Azure Storage` from the common nouns."""
    return mention.written[0].isupper() and bool(_MID_SENTENCE.match(prose, mention.start))
