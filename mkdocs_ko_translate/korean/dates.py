"""Dates that stand alone, as in a changelog. They have one Korean form, so no model is asked."""

from __future__ import annotations

import re

MONTHS = """January February March April May June July August September October November
    December""".split()
MONTH_NUMBERS = {name: n for n, month in enumerate(MONTHS, 1) for name in (month, month[:3])}
_DAY = r"([0-3]?\d)(?:st|nd|rd|th)?"
_DATE = re.compile(rf"(?:{_DAY} )?({'|'.join(MONTH_NUMBERS)})\.?(?: {_DAY})?,? (\d{{4}})")


def korean_date(english: str) -> str | None:
    """
    >>> korean_date("24 July 2026"), korean_date("Jul. 4th, 2026"), korean_date("May 2026")
    ('2026년 7월 24일', '2026년 7월 4일', '2026년 5월')
    """
    found = _DATE.fullmatch(english)
    if not found or (found[1] and found[3]):
        return None
    day = found[1] or found[3]
    return f"{found[4]}년 {MONTH_NUMBERS[found[2]]}월" + (f" {day}일" if day else "")
