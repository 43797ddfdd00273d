"""The doubt that two code spans have exchanged roles."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mkdocs_ko_translate.checks.fault import Fault, doubt
from mkdocs_ko_translate.checks.pair import Pair

# "Copy A to B" marks A as the object. Only the exact reverse is doubted.
_MOVE = re.compile(r"(<x\d+/>) (?:to|into) (<x\d+/>)")


def check_direction(pair: Pair) -> Iterator[Fault]:
    if len(pair.segment.slots) < 2:
        return
    for origin, goal in _MOVE.findall(pair.segment.text):
        if re.search(f"{goal}(?:[을를]|에서|부터) ", pair.korean) and re.search(
            f"{origin}(?:에|으?로|까지) ", pair.korean
        ):
            names = " and ".join(f"`{pair.segment.text_of(tag)[:40]}`" for tag in (origin, goal))
            yield doubt("{found} may have changed places", found=names)
