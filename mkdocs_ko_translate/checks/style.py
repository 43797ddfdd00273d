"""Checks of how the Korean is written: its script, speech level, pronouns and particles."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from mkdocs_ko_translate.checks.fault import Fault, fail, flag
from mkdocs_ko_translate.checks.source import Pair
from mkdocs_ko_translate.korean.particles import UNDECIDED
from mkdocs_ko_translate.korean.register import endings_outside
from mkdocs_ko_translate.segment import ATOM

_OTHER_LETTER = re.compile(rf"[^\x00-\u024f가-힣{ATOM}]")


def check_script(pair: Pair) -> Iterator[Fault]:
    foreign = [
        letter
        for letter in dict.fromkeys(_OTHER_LETTER.findall(pair.target))
        if letter == "\ufffd" or unicodedata.category(letter) in ("Lo", "Ll", "Lu")
        if letter not in pair.source.view and letter != "ㆍ"
    ]
    if foreign:
        yield fail(
            "{found!r} is in a script that the English does not use", found="".join(foreign)[:20]
        )


def check_register(pair: Pair) -> Iterator[Fault]:
    if pair.segment.is_title or pair.segment.is_fragment:
        return
    endings = endings_outside(pair.style, pair.target)
    ending = max(endings, key=lambda each: each.is_certain, default=None)
    if not ending or ending.word in pair.source.view:
        return
    if ending.is_certain:
        yield fail("the ending {found!r} is not {expected}", expected=pair.style, found=ending.word)
    else:
        template = "{found!r} may be a verb that is not in {expected}"
        yield flag(template, expected=pair.style, found=ending.word)


def check_pronoun(pair: Pair) -> Iterator[Fault]:
    if "당신" in pair.target and "당신" not in pair.source.view:
        yield fail("{found!r} must not be used: leave the subject out", found="당신")


def check_particles(pair: Pair) -> Iterator[Fault]:
    for both in UNDECIDED.findall(pair.target):
        yield fail("{found!r} leaves a particle undecided", found=both)
