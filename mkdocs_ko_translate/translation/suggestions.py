"""Mine English prose for terms that probably belong in the glossary."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.protection import SHOUTED
from mkdocs_ko_translate.checks.source import blank
from mkdocs_ko_translate.segment import EDGE, Segment

_EVERYDAY = {word.lower() for word in SHOUTED} | set(
    """
    a about above add additional allow allows another available based because been being below
    between change changes could create default different directly either enable even example
    figure following from get given however i include including instead its just like make many
    might most multiple need needs order our out over own page provide provides rather section see
    set several simple since single some specific still such table take than their them there they
    those through time two under until up used uses using via want way well were where whether
    which while within would
    """.split()
)
# Capitals count only after a lower-case word: a sentence's first word has one anyway.
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,}){0,2}(?![\w-])")
_CLAUSE = re.compile(r"[a-z][a-z -]+[a-z]")
_LEAST_USES = 3


def suggest(segments: Iterable[Segment], policy: Policy, limit: int) -> str:
    """Give YAML to paste under the plugin's options."""
    names: Counter[str] = Counter()
    phrases: Counter[str] = Counter()
    lower_case: Counter[str] = Counter()
    for segment in segments:
        source = policy.read(segment)
        if source.is_exempt or segment.is_title or segment.kind == "attribute":
            continue
        prose = blank(source.prose, ((m.start, m.end) for m in source.mentions)).replace(EDGE, "")
        names.update(_NAME.findall(prose))
        lower_case.update(re.findall(r"\b[a-z]+\b", prose))
        for clause in _CLAUSE.findall(prose.lower()):
            words = [
                word if word not in _EVERYDAY and len(word) > 2 else "" for word in clause.split()
            ]
            pairs = (f"{a} {b}" for a, b in pairwise(words) if a and b)
            compounds = (word for word in words if re.fullmatch(r"\w{3,}(-\w{3,})+", word))
            phrases.update(
                re.sub(r"(?<![sui])s$", "", re.sub("ies$", "y", p)) for p in (*pairs, *compounds)
            )
    keep = [
        (name, uses)
        for name, uses in names.most_common()
        if uses >= 2 and name.lower() not in _EVERYDAY and lower_case[name.lower()] < uses / 2
    ][:limit]
    named = {name.lower() for name, _ in keep}
    translate = [(p, n) for p, n in phrases.most_common() if n >= _LEAST_USES and p not in named][
        :limit
    ]
    lines = ["glossary:", "  keep:"]
    lines += [f"    - {json.dumps(name)}  # {uses} uses" for name, uses in keep]
    lines += ["  translate:", "    # Add the Korean after the colon, and remove the first #."]
    lines += [f"    # {phrase}:   # {uses} uses" for phrase, uses in translate]
    return "\n".join(lines)
