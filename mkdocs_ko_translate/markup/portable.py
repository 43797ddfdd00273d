"""Write Korean as Markdown that renders alike under any extensions, in any version.

A particle touches the markup before it, and no Markdown spelling of emphasis survives that
everywhere, so emphasis is written as HTML. Entities stand in for backslashes, which show when the
extension that would read the character is off.
"""

from __future__ import annotations

import html
import re
from collections.abc import Mapping

from mkdocs_ko_translate.markup.spelling import kept_label, one_line
from mkdocs_ko_translate.segment import (
    BLANK,
    Segment,
    Slot,
    is_closer,
    rewrite,
    tag_number,
    tag_option,
)

_RISKY = re.compile(
    r"[\\`*<|~^$]|&(?=#?\w+;)|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|\](?=[(\[])|^\(|!$|=(?==)|\+(?=\+)"
    r"|\((?=(?:c|r|tm)\))|\{(?=[{%#])"
)
_ANY_PUNCTUATION = re.compile(r"[!-+/:-@\[-`{-~]")
_BLOCK_MARKER = re.compile(r"^\d+[.)](?= )|^[#>:!?/+-]")
_WRAPPED_CODE = re.compile(r"<code>([^<\n]*\n[^<]*)</code>")
_ALT_OR_TITLE = re.compile(r'(?<=!\[)[^\]]+|(?<=")[^"]+(?=")')
_IN_ATTRIBUTE = re.compile(r"[\"'\[\]<>\\`*|{}]|&(?=#?\w+;)")


def _entity(match: re.Match[str]) -> str:
    return f"{match[0][:-1]}&#{ord(match[0][-1])};"


def attribute_markdown(korean: str) -> str:
    return rewrite(korean, lambda prose: _IN_ATTRIBUTE.sub(_entity, prose), lambda _: "")


def prose_markdown(
    segment: Segment, korean: str, attributes: Mapping[str, str], *, cautious: bool
) -> str:
    """`attributes` has the Korean of alt text and titles. `cautious` gives up readability."""
    if korean == BLANK:
        return "&#32;"  # the paragraph stays, as it does in the plugin's own page
    special = _ANY_PUNCTUATION if cautious else _RISKY
    same_words = {m[1] for m in re.finditer(r"<b(\d+)>[^<]*</b\1>", segment.text) if m[0] in korean}

    def spell(tag: str) -> str:
        slot = segment.slot(tag)
        opener, closer = _spelling(slot, cautious)
        if cautious and tag_option(tag):  # HTML keeps the link's title and classes
            return slot.closer if is_closer(tag) else slot.opener
        if slot.spelling.reference and str(tag_number(tag)) in same_words and not cautious:
            opener, closer, _ = slot.spelling  # they are still the link's label
        markdown = closer if is_closer(tag) else opener
        return markdown if markdown[:1] == "`" else _ALT_OR_TITLE.sub(in_korean, markdown)

    def in_korean(english: re.Match[str]) -> str:
        new = attributes.get(" ".join(english[0].split()))
        if not new:
            return english[0]
        return new + kept_label(english[0], english.string[english.end() :])  # as in `![alt]`

    markdown = rewrite(korean, lambda prose: special.sub(_entity, prose), spell)
    # An abbreviation or a bare URL is recognised only where its word ends.
    touching = r"\S" if cautious else "[가-힣]"
    markdown = re.sub(f"(?<={touching})\0|\0(?={touching})", "<!---->", markdown).replace("\0", "")
    return markdown if korean[0] in "<&" else _BLOCK_MARKER.sub(_entity, markdown)


def _spelling(slot: Slot, cautious: bool) -> tuple[str, str]:
    opener, closer, reference = map(one_line, slot.spelling)
    if reference:
        return opener, f"{kept_label(reference)}]{closer.lstrip('][')}"
    if slot.closer:
        is_emphasis = not opener.strip("*_~^=")
        return (slot.opener, slot.closer) if is_emphasis else (opener, closer)
    if code := _WRAPPED_CODE.fullmatch(slot.opener):  # a line end could not be written as it is
        return f"<code>{re.sub('[^A-Za-z0-9.,: -]', _entity, html.unescape(code[1]))}</code>", ""
    if not opener.strip() or (cautious and slot.opener.startswith("<code>")):
        return slot.opener, ""
    if opener[0] in "`[<" or slot.is_annotation:
        return opener, ""
    return f"\0{opener}\0", ""  # a word, whose ends `prose_markdown` keeps apart from the Korean
