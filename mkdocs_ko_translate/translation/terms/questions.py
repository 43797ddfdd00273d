"""What a model is asked about a candidate for the glossary, and how its answer is read."""

from __future__ import annotations

import re
import textwrap
import unicodedata

from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.translation.inquiry import Topic

_INSTRUCTIONS = """\
You prepare the glossary for a Korean translation of technical documents. Each item is a \
candidate, with its number of uses, any Korean that is in use for it, and an example. Report \
only the candidates that deserve an entry, each on a line in one of these forms:
number: candidate | keep | what it is
number: candidate | Korean | its sense in these documents
`keep` is for the name of a product, model, dataset, library or organisation, which Korean \
engineers leave in Latin letters. Korean is for a technical term that should read the same on \
every page: give one noun in Hangul, in standard spelling, with no particle and no brackets, and \
prefer Korean that is in use if it is right. The last part is in English, in at most 12 words, \
for someone who cannot read Korean. Leave out everyday words, chance combinations, pieces of \
longer names, titles of pages, and words that such documents use in several senses."""
_EXAMPLES = (
    "<q1>Borealis (uses: 4)\nJobs are sent to Borealis in batches.</q>",
    "1: Borealis | keep | a job scheduler",
    "<q1>next morning (uses: 3)\nThe report is ready the next morning.</q>",
    "OK",
    "<q1>garbage collector (uses: 9)\nThe garbage collector frees it later.</q>",
    "1: garbage collector | 가비지 컬렉터 | the part of a runtime that frees memory",
)
_REPLY_SHARE = 0.5
_KOREAN = re.compile(r"(?=.*[가-힣])[가-힣A-Za-z0-9][가-힣A-Za-z0-9 ·-]{0,39}")
_QUOTES = " *`\"'“”‘’."
_LONGEST_NOTE = 120


def topic_for(house_style: str) -> Topic:
    """`house_style` is the site's `instructions`, which may well rule on terms."""
    style = f"\nThe translators are told:\n{house_style}\n" if house_style else ""
    return Topic("Asking about", "candidate", _INSTRUCTIONS + style, _REPLY_SHARE, _EXAMPLES)


def read_ruling(english: str, answer: str) -> Term | None:
    """Give None for an answer that is unusable, or that is about some other candidate.

    >>> read_ruling("hallucination", "hallucination | 환각(幻覺) | a made-up fact").korean
    '환각'
    """
    text = " ".join(unicodedata.normalize("NFC", answer).split())
    name, _, rest = "".join(filter(str.isprintable, text)).partition("|")
    ruling, _, note = rest.partition("|")
    if _bare(name).lower() != english.lower():
        return None
    korean, note = _bare(ruling), textwrap.shorten(note, _LONGEST_NOTE, placeholder="…")
    if korean.lower() in ("keep", english.lower()):
        return Term(english, note=note)
    return Term(english, korean, note=note) if _KOREAN.fullmatch(korean) else None


def _bare(text: str) -> str:
    """Drop quotes, a gloss in brackets, and any second choice."""
    return re.split(r"[(,/;]", text)[0].strip(_QUOTES)
