"""Carry Korean over to English that has the same words, and markup of the same shape.

The markup may be spelled otherwise, and code, addresses and versions may be new. The old English
shows how each slot was spelled. The Korean is read with those spellings, and written with today's.
"""

from __future__ import annotations

import html
import re
from collections import Counter
from dataclasses import replace

from mkdocs_ko_translate.korean.particles import fit_to_word
from mkdocs_ko_translate.markup.inline import (
    CODE_SPAN,
    FOREIGN,
    english_of,
    english_parts,
    from_markdown,
    korean_spelling,
    to_markdown,
)
from mkdocs_ko_translate.segment import (
    TAG,
    MarkdownSource,
    Segment,
    Slot,
    escape,
    is_closer,
    plain,
    rewrite,
    tag_number,
    tag_option,
)

_ATTRIBUTE_LIST = r"(?:\{[^{}]*+\})?"
_TARGET = rf"\](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])?{_ATTRIBUTE_LIST}"
_ADDRESS = r"https?://[^\s<>\[\]가-힣]*[A-Za-z0-9/]"
# Korean copies a version or an ISO date as it is. It may reword other figures: 2 days, 이틀.
_VERSION = (
    r"(?<![A-Za-z0-9.,])(?:v\d++(?:\.\d++)*+|\d++(?:\.\d++)++|\d{4}-\d\d-\d\d)(?![A-Za-z0-9])"
)
_COPIED = re.compile(f"{_ADDRESS}|{_VERSION}")
_WITH_PARTICLE = re.compile(f"({_COPIED.pattern})([가-힣]*)")

# What stands in a shape for each kind of markup, and the ways to spell that kind.
_KINDS = {
    "code": ("`", rf"{CODE_SPAN}{_ATTRIBUTE_LIST}|<code\b.*?</code>|<kbd>.*?</kbd>|\+\+\w\S*?\+\+"),
    "image": ("\1", rf"!\[[^\[\]]*+{_TARGET}|<img\s[^<>]*+>"),
    "link": ("[", r"\[|<(?:a|autoref)\s[^<>]*+>"),
    "link_end": ("]", rf"{_TARGET}|</(?:a|autoref)>"),
    "address": ("\2", f"<{_ADDRESS}>|{_ADDRESS}"),
    "version": ("\3", _VERSION),
    "em": ("*", r"[*_]|</?(?:em|i)>"),
    "strong": ("**", r"</?(?:strong|b)>"),
    "deleted": ("~~", r"</?(?:del|s)>"),
    "inserted": ("^^", r"</?ins>"),
    "marked": ("==", r"</?mark>"),
    "line_break": ("\n", r"<br ?/?>"),
}
_MARKUP = re.compile(r"\\.|" + "|".join(f"(?P<{k}>{ways})" for k, (_, ways) in _KINDS.items()))
_OPTED_OUT = re.compile(r"""translate=["']?no|notranslate""")
_DETAIL = re.compile(rf'`([^`]+)`|(?:\]\(|\]\[|href="|src=")([^\s")\]]+)|({_COPIED.pattern})')


def shape(markdown: str) -> str:
    """Give what is left of a `msgid` without its spelling, code, addresses and versions.

    >>> shape('<a href="a.md">Go</a> _now_') == shape("[Go][b] *now*")
    True
    """
    return _MARKUP.sub(_shape_of, markdown)


def details(markdown: str) -> set[str]:
    """Give the code, addresses and versions in a `msgid`, which its shape leaves out.

    >>> sorted(details('Run ``make`` 1.2 as in <a href="a.md">this</a> and [that](b.md).'))
    ['1.2', 'a.md', 'b.md', 'make']
    """
    return {"".join(groups) for groups in _DETAIL.findall(markdown)}


def carry_over(segment: Segment, old_english: str, korean: str, *, by_person: bool) -> str | None:
    """Give the Korean of `old_english` for `segment`, if it is certain which piece is which."""
    found = _as_it_was(segment, old_english)
    if not found:
        return None
    old, changes = found
    tagged = from_markdown(old, korean, by_person=by_person)
    if FOREIGN in tagged or not _slots_follow(old, segment, tagged):
        return None
    swapped = _with_copies_changed(tagged, changes)
    return swapped and to_markdown(segment, swapped)


def _shape_of(markup: re.Match[str]) -> str:
    # Words that were opted out have not been translated.
    if not markup.lastgroup or _OPTED_OUT.search(markup[0]):
        return markup[0]
    return _KINDS[markup.lastgroup][0]


def _offsets(markdown: str) -> list[int]:
    """Give where each character of the shape starts in `markdown`, and then its end."""
    offsets: list[int] = []
    position = 0
    for markup in _MARKUP.finditer(markdown):
        offsets += range(position, markup.start() + 1)
        position = markup.end()
        offsets += [position] * (len(_shape_of(markup)) - 1)
    return [*offsets, *range(position, len(markdown) + 1)]


def _as_it_was(segment: Segment, old: str) -> tuple[Segment, list[tuple[str, str]]] | None:
    """Give the segment as it was spelled, and the versions and addresses in it, old and new."""
    english = english_of(segment)
    if shape(old) != shape(english):
        return None
    old_offset = dict(zip(_offsets(english), _offsets(old), strict=True))
    spellings: dict[int, MarkdownSource] = {}
    words_start: dict[int, int] = {}
    changes: list[tuple[str, str]] = []
    position = end = 0
    for tag, text in english_parts(segment):
        position += len(text)
        if position not in old_offset:
            return None
        start, end = end, old_offset[position]
        was = old[start:end]
        if not tag:
            if _COPIED.split(was) != _COPIED.split(text):
                return None
            changes += zip(_COPIED.findall(was), _COPIED.findall(text), strict=True)
        elif is_closer(tag):
            number = tag_number(tag)
            is_label = re.fullmatch(rf"\](?:\[\])?{_ATTRIBUTE_LIST}", was)
            label = old[words_start[number] : start] if is_label else ""
            spellings[number] = MarkdownSource(spellings[number].opener, was, label)
        else:
            spellings[tag_number(tag)] = MarkdownSource(was)
            words_start[tag_number(tag)] = end
    slots = (replace(slot, spelling=spellings[n]) for n, slot in enumerate(segment.slots, 1))
    return replace(segment, slots=tuple(slots)), changes


def _slots_follow(old: Segment, new: Segment, korean: str) -> bool:
    """Say whether the Korean shows the place of each slot, now that some have changed."""
    options = {tag_number(tag): tag_option(tag) for tag in TAG.findall(korean)}
    successors: dict[tuple[str, str], Slot] = {}
    for number, (was, slot) in enumerate(zip(old.slots, new.slots, strict=True), 1):
        # Slots that were spelled alike may stand in any order in the Korean.
        twin = successors.setdefault(korean_spelling(was), slot)
        if (twin.text, twin.targets) != (slot.text, slot.targets):
            return False
        if korean_spelling(was) == korean_spelling(slot) or slot.is_emphasis:
            continue
        if number not in options:
            return False
        # A reviewer's own address was chosen for the address that the English had.
        old_words = re.split(r"""[\s"'()<>]""", html.unescape("".join(was.spelling)))
        if options[number] and not set(slot.targets).issubset(old_words):
            return False
    return True


def _with_copies_changed(korean: str, changes: list[tuple[str, str]]) -> str | None:
    """Swap the versions and addresses in the prose, if the Korean copied each one that changed."""
    new_of = dict(changes)
    copied = Counter(_COPIED.findall(plain(korean)))
    for (old, new), times in Counter(changes).items():
        if new != new_of[old] or (new != old and copied[old] != times):
            return None

    def swapped(match: re.Match[str]) -> str:
        old, ending = match.groups()
        new = new_of.get(old, old)
        return match[0] if new == old else new + fit_to_word(new, ending)

    return rewrite(korean, lambda prose: escape(_WITH_PARTICLE.sub(swapped, prose)), str)
