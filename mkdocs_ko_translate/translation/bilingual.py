"""Write `미세 조정(fine-tuning)` at a term's first mention on a page. Nothing stored has this."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.source import blank
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.words import find_word
from mkdocs_ko_translate.segment import EDGE, TAG, Segment, plain, retag


def gloss_first_mentions(korean: Mapping[Segment, str], policy: Policy) -> dict[Segment, str]:
    """Take one page's translations, in page order."""
    glossed: set[Term] = set()
    result = dict(korean)
    for segment in korean:
        if segment.kind == "attribute":
            continue
        terms = dict.fromkeys(mention.term for mention in policy.read(segment).mentions)
        for term in terms:
            if not term.bilingual or not term.korean or term in glossed:
                continue
            view = plain(result[segment])
            if (end := _end_of_first(term, view, terms)) is None:
                continue
            glossed.add(term)
            if not view[end:].lstrip(f"{EDGE} ").lower().startswith(f"({term.english.lower()}"):
                view = f"{view[:end]}({term.english}){view[end:]}"
                result[segment] = retag(view, TAG.findall(result[segment]))
    return result


def _end_of_first(term: Term, view: str, terms: Collection[Term]) -> int | None:
    """Find the term itself: not 노드 in the longer term 노드 풀, nor 로그 in 로그인."""
    longer = [
        found.span()
        for other in terms
        for form in other.renderings
        if other != term and len(form) > len(term.korean)
        for found in find_word(form, view, in_compounds=True)
    ]
    view = blank(view, longer)
    ends = (found.end() for form in term.renderings for found in find_word(form, view))
    return min(ends, default=None)
