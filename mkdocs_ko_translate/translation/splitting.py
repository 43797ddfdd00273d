"""Split a long segment at sentence ends."""

from __future__ import annotations

from dataclasses import replace

from mkdocs_ko_translate.llm.tokens import count_tokens
from mkdocs_ko_translate.policy.sentences import english_sentences
from mkdocs_ko_translate.policy.source import Source, blank
from mkdocs_ko_translate.segment import MARK, TAG, Segment, retag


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
        depth += sum({"b": 1, "/": -1, "x": 0}[tag[1]] for tag in own)
        position += len(sentence)
    return [replace(segment, text=part.strip()) for part in parts]
