"""The check that names and other protected text are unchanged."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from mkdocs_ko_translate.checks.fault import Fault, fail, flag
from mkdocs_ko_translate.checks.protection import PROTECTIONS
from mkdocs_ko_translate.checks.source import Pair, without_spaces


def check_protected(pair: Pair) -> Iterator[Fault]:
    if pair.is_unchanged or not pair.source.protected:
        return
    wanted = Counter((span.kind, span.text) for span in pair.source.protected)
    for (kind, text), count in wanted.items():
        broken = fail("{subject!r} must stay exactly as it is", text)
        if PROTECTIONS[kind].hidden:
            if pair.target.count(text) < count:
                yield broken
            continue

        found = _count(text, pair)
        if found >= count:
            continue
        if _is_half_translated(text, pair.target):
            yield broken
        elif not found:
            yield flag("{subject!r} is missing, or is written in another way", text)
        elif not pair.by_person:
            template = "{subject!r} appears less often: a repeat may be left out, but not changed"
            yield flag(template, text)._replace(is_about_repeat=True)


def _is_half_translated(name: str, korean: str) -> bool:
    if "-" not in name:
        return False
    pieces = "|".join(map(re.escape, name.split("-")))
    return bool(re.search(rf"[가-힣]-(?:{pieces})(?![A-Za-z])|(?:{pieces})-[가-힣]", korean))


def _count(text: str, pair: Pair) -> int:
    """Count a name as a word of its own, so that `T50` is not taken for `T5`."""
    if " " in text or text.endswith("%"):  # a figure and its unit
        return without_spaces(pair.target).count(without_spaces(text))
    # Korean has no plural, and `base64` is as good as `Base64`.
    stem = text[:-1] if text.isalnum() and re.search("[a-z]{2}s$", text) else text
    may_change_case = text[1:] == text[1:].lower() and "_" not in text
    word = re.compile(
        rf"(?<![A-Za-z]){re.escape(stem)}s?(?![A-Za-z0-9])", re.IGNORECASE if may_change_case else 0
    )
    if not word.search(pair.source.view):  # the English runs it into another word too
        return pair.target.count(text)
    # Markup may lie inside the word, or be all that parts it from the next.
    views = (re.sub("[\u2010\u2011]", "-", view) for view in (pair.target, pair.korean_view))
    return max(len(word.findall(view)) for view in views)
