"""Checks that all of the English is translated, and nothing else is said."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mkdocs_ko_translate.checks.fault import Fault, doubt, fail
from mkdocs_ko_translate.checks.pair import HANGUL, Pair, squeeze
from mkdocs_ko_translate.checks.sentences import count_stops, english_sentences
from mkdocs_ko_translate.checks.source import WORD, Source
from mkdocs_ko_translate.segment import EDGE

_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"|“[^“”]*”|'[^']*'|‘[^‘’]*’")
_LATIN_RUN = re.compile(r"[A-Za-z][A-Za-z'’]*+(?:,? [A-Za-z][A-Za-z'’]*+){3,}")
_ORDINARY_WORD = re.compile(
    r"(?:[ts]ions?|ing|ments?|ness|ities|ity|ures?|ed|ly|ance|ence|ages?|ables?|ults?|ples?|view)$"
    r"|^(?:the|an?|of|to|for|in|on|is|are|and|or|with|how|what|why|yes|no|not|hello|welcome|home"
    r"|about|guide|setup|install|start|help|next|name|types?|values?|notes?|title)$"
)


# Such as `linux/mac` or `ast.Name`, but not `Input/Output`.
_CODE_LIKE = re.compile(r"(?<!\S)(?=\S{0,200}?(?:(?<![A-Za-z])[a-z]++|\0)(?:[/=|]\S|\.\w))\S+")


def could_be_a_name(source: Source) -> bool:
    """Say whether the English might rightly stay as it is, like `Starlette` or `Google Cloud`."""
    words = WORD.findall(_CODE_LIKE.sub("", source.prose))
    if len(words) > 1 and not all(word[0].isupper() for word in words) and " " in source.view:
        return False
    is_sentence = len(words) > 1 and source.view.rstrip().endswith((".", "!", "?"))
    is_ordinary = any(_ORDINARY_WORD.search(word.lower()) for word in words)
    return len(words) <= 4 and not is_sentence and not is_ordinary


def check_untranslated(pair: Pair) -> Iterator[Fault]:
    if not HANGUL.search(pair.target):
        is_unchanged = squeeze(pair.target) == squeeze(pair.source.view.replace(EDGE, ""))
        words = set(WORD.findall(pair.source.prose.lower()))
        lost_only_articles = words <= {"the", "an"} and not is_unchanged
        if not (lost_only_articles or (is_unchanged and could_be_a_name(pair.source))):
            yield fail("it is not in Korean")
        return
    target = pair.target
    for citation in {span.text for span in pair.source.protected if span.name == "citations"}:
        target = target.replace(citation, "\0")  # or its names would pass for part of the clause
    for run in _LATIN_RUN.findall(_ASIDE.sub("\0", target)):
        lower_case = [word for word in run.split() if word.islower()]
        if len(lower_case) >= 4 and run in pair.source.prose.replace(EDGE, ""):
            yield fail("{found!r} was left in English", found=run[:60])


def check_omission(pair: Pair) -> Iterator[Fault]:
    letters, ratio = pair.length_ratio
    if ratio >= 0.6 or not HANGUL.search(pair.target):
        return
    sentences = english_sentences(pair.source.view)
    lacking = len(sentences) - count_stops(pair.target)
    # Long English words have no longer Korean, so letters alone can mislead.
    has_few_words = len(pair.target.split()) < 0.5 * len(pair.source.view.split())
    if lacking > 0 and ratio < (0.47 if len(sentences) < 3 else 0.52):
        yield doubt("a sentence may be missing")
    elif letters >= 40 and ratio < min(0.14 + letters / 700, 0.28) and has_few_words:
        yield doubt("part of the English may be left out")


def check_addition(pair: Pair) -> Iterator[Fault]:
    letters, ratio = pair.length_ratio
    if ratio <= 0.7:
        return
    extra = count_stops(pair.target) - count_stops(pair.source.view)
    if ratio * letters > (0.7 if extra > 0 else 1.2) * letters + (4 if extra > 0 else 15):
        yield doubt("it may say more than the English does")


# What a model says about its task, and the English words that would make it a translation.
_CHATTER = [
    (re.compile(korean, re.IGNORECASE), re.compile(english, re.IGNORECASE))
    for korean, english in (
        (
            "번역|translat",
            "transl|locali|i18n|l10n|internationali|interpret|conver|render|language",
        ),
        # The titles in the request's examples, which a lost model copies.
        ("^캐시 설정$", "cach"),
        ("^더 빠른 시작$", "start|launch|boot"),
        ("죄송|sorry", "sorry|apolog|unfortunat|afraid|regret"),
        ("도와 ?드릴|도움이 되(?:었|셨|길|기를)|hope this", "help|assist|useful|support"),
        ("(?:언어 모델|AI|인공지능)(?:으)?로서|as an ai", r"\bas (?:an?|the)\b"),
        ("^(?:물론입니다|물론이죠|알겠습니다|sure[!,])", "sure|course|certainly|ok|right|underst"),
    )
]


def check_chatter(pair: Pair) -> Iterator[Fault]:
    for korean, english in _CHATTER:
        if (said := korean.search(pair.target)) and not english.search(pair.source.view):
            yield fail(
                "{found!r} is a remark or a refusal, not part of the translation", found=said[0]
            )


def check_repetition(pair: Pair) -> Iterator[Fault]:
    repeats = _longest_loop(pair.target)
    if repeats > 3 and repeats > _longest_loop(pair.source.view) + 2:
        yield fail("it repeats itself")


def _longest_loop(text: str) -> int:
    """Count how often the most repeated phrase follows itself."""
    words = text.split()
    stutter = re.search(r"([^\0-\x7f]{1,6})\1{4,}", " ".join(w for w in words if len(w) > 4))
    longest = len(stutter[0]) // len(stutter[1]) if stutter else 1
    if len(set(words)) + 3 > len(words):
        return longest
    for period in range(1, min(len(words) // 3, 30) + 1):
        run = 0
        for word, earlier in zip(words[period:], words, strict=False):
            run = run + 1 if word == earlier else 0
            if run >= 2 * period:
                longest = max(longest, run // period + 1)
    return longest
