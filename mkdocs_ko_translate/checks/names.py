"""The check that names and other protected text are unchanged."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from mkdocs_ko_translate.checks.fault import Fault, fail
from mkdocs_ko_translate.checks.pair import Pair, squeeze
from mkdocs_ko_translate.checks.protection import PROTECTIONS
from mkdocs_ko_translate.segment import plain


def check_protected(pair: Pair) -> Iterator[Fault]:
    wanted = Counter((span.name, span.text) for span in pair.source.protected)
    for (name, text), count in wanted.items():
        if name == "units":
            found = squeeze(pair.target).count(squeeze(text))
        elif PROTECTIONS[name].hidden:
            found = pair.target.count(text)
        else:
            found, count = _has_word(pair, text), 1  # Korean need not repeat a subject
        if found < count:
            yield fail("{subject!r} must stay exactly as it is", text)


def _has_word(pair: Pair, word: str) -> bool:
    """Do not take `T5` in `T50` for the word, unless the English runs it into another too."""

    def stands_apart(text: str) -> bool:
        return any(
            not re.match("[A-Za-z]", before[-1:]) and not re.match("[A-Za-rt-z0-9]", after)
            for before, after in pairwise(text.split(word))
        )

    if word not in pair.target:
        return False
    # Markup may lie inside the word, or be all that parts it from the next.
    views = (pair.target, plain(pair.korean))
    return any(map(stands_apart, views)) or not stands_apart(pair.source.view)
