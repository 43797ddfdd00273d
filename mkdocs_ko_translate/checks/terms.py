"""Checks of the glossary's terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from mkdocs_ko_translate.checks.fault import Fault, doubt
from mkdocs_ko_translate.checks.pair import Pair, squeeze
from mkdocs_ko_translate.checks.sentences import english_sentences
from mkdocs_ko_translate.glossary.matching import pattern_for


def check_kept_terms(pair: Pair) -> Iterator[Fault]:
    kept = Counter(m.term for m in pair.source.mentions if not m.term.korean)
    for term, count in kept.items():
        found = len(pattern_for(term.english).findall(pair.target))
        if found + sum(map(pair.target.count, term.accept)) < count:
            yield doubt("{subject!r} must stay in English", term.english)


def check_fixed_terms(pair: Pair) -> Iterator[Fault]:
    fixed = [mention for mention in pair.source.mentions if mention.term.korean]
    if not fixed:
        return
    # Korean may drop a repeat within a sentence, but each sentence that has the term needs it.
    needed: Counter[object] = Counter()
    end = 0
    for sentence in english_sentences(pair.source.view):
        start, end = end, end + len(sentence)
        needed.update({mention.term for mention in fixed if start <= mention.start < end})
    target = squeeze(pair.target)
    for term in dict.fromkeys(mention.term for mention in fixed):
        if sum(target.count(squeeze(form)) for form in {term.korean, *term.accept}) < needed[term]:
            yield doubt("{subject!r} must be {expected!r}", term.english, expected=term.korean)


def check_avoided_terms(pair: Pair) -> Iterator[Fault]:
    terms = dict.fromkeys(mention.term for mention in pair.source.mentions)
    for term in (term for term in terms if term.avoid):
        for wrong in term.avoid:
            target = squeeze(pair.target)
            for right in (form for other in terms for form in (other.korean, *other.accept)):
                if squeeze(wrong) in squeeze(right):  # 조정 is not at fault inside 미세 조정
                    target = target.replace(squeeze(right), "\0")
            if squeeze(wrong) in target:
                yield doubt(
                    "{found!r} must not be used for {subject!r}",
                    term.english,
                    expected=term.korean,
                    found=wrong,
                )
