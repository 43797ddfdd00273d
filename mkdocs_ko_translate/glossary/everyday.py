"""Tell everyday English from words that may be terms, with a word list and no tagger."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Literal

from mkdocs_ko_translate.glossary import strict_yaml

WordClass = Literal["plain", "general", "proper", "rare"]
"""The lists of everyday.yml, which explains them. A `rare` word is in none."""

_FILE = Path(__file__).with_suffix(".yml")
_INFLECTION = re.compile(r"(.{2,}?)(?:ed|ing|er|est)")
_ADVERB = re.compile(r"\w{2,}(?<!ma)(?<!mb)(?<!mi)(?<!p)ly|\w+['’]\w+")


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists = strict_yaml.load(_FILE.read_text(encoding="utf-8"), _FILE.name)
    assert isinstance(lists, dict)
    return {name: frozenset(words.split()) for name, words in lists.items()}


def singular(word: str) -> str:
    """Undo a regular plural.

    >>> [singular(word) for word in "proxies batches caches classes corpus biases".split()]
    ['proxy', 'batch', 'cache', 'class', 'corpus', 'bias']
    """
    if re.search(r"(?:ss|us|is|[il]as|ics|series|ernetes)$|^.{,3}$", word):
        return word
    if re.search(r"(?<!ook)(?<!mov)(?<=..)ies$", word):
        return word[:-3] + "y"
    return (
        word[:-2]
        if re.search(r"(?:ss|x|sh|[^a]ch|[oe]ach|ias|tus)es$", word)
        else word.removesuffix("s")
    )


@cache
def class_of(word: str) -> WordClass:
    """Classify a lower-case word, in any regular inflection."""
    lists = _lists()
    forms = [word, singular(word), word.removesuffix("s")]
    if inflected := _INFLECTION.fullmatch(forms[1]):
        stem = inflected[1]
        forms += [stem + "e", stem, re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)]
    for form in forms:
        if form in lists["proper"] and form in forms[:2]:
            return "proper"
        if form in lists["general"]:
            return "general"
        if form in lists["plain"]:
            # A `provider` or a `consumer` is a thing, though its verb is plain.
            is_agent = form != word and forms[1].endswith("er") and len(form) > 5
            return "rare" if is_agent else "plain"
    return "plain" if len(word) < 3 or _ADVERB.fullmatch(word) else "rare"
