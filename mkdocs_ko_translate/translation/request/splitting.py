"""Split a segment that is too long or too hard for the model, and join the Korean."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from mkdocs_ko_translate.checks.source import Source, blank, english_sentences
from mkdocs_ko_translate.llm.prompt import count_tokens
from mkdocs_ko_translate.segment import MARK, TAG, Segment, nesting, retag

_PAIR = re.compile(r"<b(\d+)>(.*?)</b\1>")


def split(segment: Segment, source: Source, limit: int) -> list[Segment]:
    """Make as few parts as fit `limit` tokens each, never cutting markup or a citation."""
    protected = blank(source.view, ((span.start, span.end) for span in source.protected))
    tags = iter(TAG.findall(segment.text))
    parts: list[str] = []
    size = depth = position = 0
    for sentence in english_sentences(source.view):
        own = [next(tags) for _ in MARK.findall(sentence)]
        text = retag(sentence, own)
        size += count_tokens(text)
        if not parts or (size > limit and not depth and protected[position - 1] != "\0"):
            parts.append("")
            size = count_tokens(text)
        parts[-1] += text
        depth += sum(map(nesting, own))
        position += len(sentence)
    return [_part(segment, part) for part in parts if part.strip()]


def lift_phrases(segment: Segment) -> list[Segment]:
    """Give a sentence with a lone slot for each paired one, and then the phrases that they wrap.

    This is for models that keep losing paired tags. It reads less well, so it comes last.
    """
    frame = replace(_part(segment, ""), text=_PAIR.sub(r"<x\1/>", segment.text))
    phrases = [_part(segment, pair[2]) for pair in _PAIR.finditer(segment.text)]
    return [frame, *(replace(phrase, kind="label") for phrase in phrases)]


def _part(whole: Segment, text: str) -> Segment:
    return replace(whole, text=text.strip(), sense="", runs_through=None)


def join(whole: Segment, parts: Sequence[tuple[Segment, str]]) -> str:
    """Put together the Korean for what `split` or `lift_phrases` made."""
    (first, korean), *rest = parts
    if _PAIR.sub(r"<x\1/>", whole.text) != first.text:
        return " ".join(text for _, text in parts)
    for pair, (_, phrase) in zip(_PAIR.finditer(whole.text), rest, strict=True):
        korean = korean.replace(f"<x{pair[1]}/>", f"<b{pair[1]}>{phrase}</b{pair[1]}>")
    return korean
