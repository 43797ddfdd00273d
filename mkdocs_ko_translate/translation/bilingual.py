"""Write `미세 조정(fine-tuning)` at a term's first mention on a page. Nothing stored has this."""

from __future__ import annotations

import re
from collections.abc import Mapping

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.segment import EDGE, TAG, Segment, plain, retag


def gloss_first_mentions(korean: Mapping[Segment, str], policy: Policy) -> dict[Segment, str]:
    """Take one page's translations, in page order."""
    glossed: set[Term] = set()
    result = dict(korean)
    for segment in korean:
        for term, *_ in policy.read(segment).mentions if segment.kind != "attribute" else ():
            if term.bilingual and term.korean and term not in glossed:
                view = plain(result[segment])
                forms = (
                    " ?".join(map(re.escape, f.replace(" ", "")))
                    for f in (term.korean, *term.accept)
                )
                if found := re.search("|".join(forms), view):
                    glossed.add(term)
                    before, after = view[: found.end()], view[found.end() :]
                    if not after.lstrip(f"{EDGE} ").lower().startswith(f"({term.english.lower()}"):
                        view = f"{before}({term.english}){after}"
                        result[segment] = retag(view, TAG.findall(result[segment]))
    return result
