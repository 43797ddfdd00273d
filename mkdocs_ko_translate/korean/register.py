"""Speech levels, told apart by how sentences end."""

from __future__ import annotations

import re
from typing import Literal

from mkdocs_ko_translate.segment import EDGE

Style = Literal["합니다체", "해요체", "한다체"]

_QUOTED = re.compile(r"\"[^\"]*\"|“[^“”]*”|‘[^‘’]*’|'[^']*'")
_LAST_WORD = re.compile(rf"(?<![가-힣])[가-힣]++(?={EDGE}*+(?:[.!](?:[\s){EDGE}]|$)|:(?:\s|$)))")


def style_of(word: str) -> Style | None:
    """Name the level of a sentence's last word, or None where every level allows it."""
    if word.endswith(
        ("세요", "십시오", "시다", "마다", "보다", "필요", "중요", "개요", "주요", "이요", "서요")
    ):
        return None  # requests and fragments suit any level, and the rest are not verbs
    if word.endswith("니다") and not word.endswith("아니다"):
        return "합니다체"
    if word.endswith("요"):
        return "해요체"
    return "한다체" if word.endswith("다") else None


def endings_outside(style: Style, korean: str) -> list[str]:
    """List the sentence endings in another style. Quotations keep their own."""
    words = _LAST_WORD.findall(_QUOTED.sub("", korean))
    return [word for word in words if style_of(word) not in (None, style)]
