"""Hide from the model what it must not touch, and put it back into the reply."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mkdocs_ko_translate.checks.protection import PROTECTIONS
from mkdocs_ko_translate.checks.source import Source, blank
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.segment import (
    INNERMOST_PAIR,
    INVISIBLE,
    MARK,
    TAG,
    Segment,
    escape,
    retag,
    rewrite,
    tag_number,
    unescape,
)
from mkdocs_ko_translate.translation.privacy import as_code, code_of, sendable_code

_PRIVATE_USE = re.compile("[\ud800-\uf8ff]")  # and lone surrogates
_CODE = re.compile(r"`([^`\n]*)`")
_SLOPPY_LONE_TAG = re.compile(r"<x(\d{1,4}) ?/?>(?:</x\1>)?")
# What a person may add to the tags of the English: emphasis, and another address for a link.
_OWN_EMPHASIS = re.compile(r"</?b0 \w+>")
_TAG_OPTION = re.compile(r"(</?[bx]\d+) [^<>\s]+?(?=/?>)")
_NOT_AT_A_HYPHEN = "(?!(?<=[A-Za-z0-9])-)"  # the flag `-m` is not in `phi-3-mini`
_SPACE_INSIDE = re.compile(r"(<b\d+>) | (</b\d+>)")


@dataclass(slots=True, frozen=True)
class Masked:
    """A segment as the model sees it."""

    text: str
    """With its tags numbered from 1, and those in `code` spelled out."""
    restores: Mapping[str, str]
    """The tagged text that each of those tags stands for."""
    code: Mapping[str, str]
    """The tags that are shown as code in backticks. They are still restored from the source."""
    hints: tuple[str, ...] = ()
    """What the slots that replace terms mean."""


class _Piece(NamedTuple):
    """A stretch of the English's plain view that becomes a tag."""

    start: int
    end: int
    original: str
    """The tagged text that is restored in its place."""
    meaning: str = ""
    """For a term or a figure, what the model is told that the tag stands for."""


def mask(
    segment: Segment, source: Source, offenders: Collection[str] = (), *, shows_code: bool = True
) -> Masked:
    """`offenders` are terms, names and numbers to hide too, since the model has got them wrong."""
    pieces = _pieces(segment, source, offenders)
    code = {piece: _as_code(segment, piece) if shows_code else "" for piece in pieces}
    # Code takes the last numbers, so that the tags that the model sees have no gaps.
    tags = _new_tags(sorted(pieces, key=lambda piece: bool(code[piece])))
    text, position = "", 0
    for piece in pieces:
        text += escape(source.view[position : piece.start]) + (code[piece] or tags[piece])
        position = piece.end
    return Masked(
        text + escape(source.view[position:]),
        {tags[piece]: piece.original for piece in pieces},
        {tags[piece]: code[piece] for piece in pieces if code[piece]},
        tuple(f"{tags[piece]} stands for {piece.meaning}" for piece in pieces if piece.meaning),
    )


def _pieces(segment: Segment, source: Source, offenders: Collection[str]) -> list[_Piece]:
    """List the slots and the hidden text in order. Of two that overlap, the outer one counts."""
    marks = (mark.start() for mark in MARK.finditer(source.view))
    tags = dict(zip(marks, TAG.findall(segment.text), strict=True))
    meanings = _offending_words(source, offenders)
    originals = {span: escape(meaning) for span, meaning in meanings.items()}
    for kind, start, end, text in source.protected:
        inner = [tags[offset] for offset in range(start, end) if offset in tags]
        is_balanced = 2 * len(set(map(tag_number, inner))) == len(inner)
        if (text in offenders or PROTECTIONS[kind].hidden) and is_balanced:
            originals[start, end] = retag(source.view[start:end], inner)
    originals |= {(offset, offset + 1): tag for offset, tag in tags.items()}

    pieces: list[_Piece] = []
    for start, end in sorted(originals, key=lambda span: (span[0], -span[1])):
        if not pieces or start >= pieces[-1].end:
            pieces.append(_Piece(start, end, originals[start, end], meanings.get((start, end), "")))
    return pieces


def _offending_words(source: Source, offenders: Collection[str]) -> dict[tuple[int, int], str]:
    """Give what the Korean must have for each offending term and figure, by its span."""
    words = {
        (mention.start, mention.end): mention.term.korean or mention.written
        for mention in source.mentions
        if mention.term.english in offenders
    }
    # Figures and compounds can stand in Korean as they are. A number in words cannot.
    literals = [text for text in offenders if re.search(r"[\d-]", text)]
    if not literals:
        return words
    prose = blank(source.prose, words)  # which lacks the kept term of `Starlette-Admin`
    for found in re.finditer(rf"(?<![\w.,-])(?:{_any_of(literals)})(?!\w|[.,]\d)", source.view):
        if prose[found.start() : found.end()].strip("\0"):
            words[found.span()] = found[0]
    return words


def _as_code(segment: Segment, piece: _Piece) -> str:
    if TAG.fullmatch(piece.original):
        return code_of(segment, piece.original)
    if piece.meaning or TAG.search(piece.original):
        return ""
    return as_code(unescape(piece.original))


def _new_tags(pieces: Iterable[_Piece]) -> dict[_Piece, str]:
    """Number the pieces from 1. The two tags of a paired slot share a number."""
    numbers: dict[int | _Piece, int] = {}
    tags = {}
    for piece in pieces:
        if TAG.fullmatch(piece.original):
            number = numbers.setdefault(tag_number(piece.original), len(numbers) + 1)
            tags[piece] = re.sub(r"\d+", str(number), piece.original)
        else:
            numbers[piece] = len(numbers) + 1
            tags[piece] = f"<x{numbers[piece]}/>"
    return tags


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))


def mask_korean(korean: str, masked: Masked) -> str:
    """Give a segment's Korean with the tags and the code that its English is shown with."""
    korean = _OWN_EMPHASIS.sub("", korean)
    korean = _TAG_OPTION.sub(r"\1", korean)
    waiting: dict[str, list[str]] = {}
    for tag, original in masked.restores.items():
        waiting.setdefault(original, []).append(masked.code.get(tag, tag))
    if not waiting:
        return korean

    def as_shown(found: re.Match[str]) -> str:
        forms = waiting[found[0]]
        return forms.pop(0) if len(forms) > 1 else forms[0]

    return re.sub(f"{_NOT_AT_A_HYPHEN}(?:{_any_of(waiting)})", as_shown, korean)


def shown_code(segment: Segment) -> list[str]:
    """Give the text of each slot that a model is shown as code, and nothing for the others."""
    code = [slot.text if sendable_code(slot) else "" for slot in segment.slots]
    return code if any(code) else []


def code_to_tags(reply: str, code: Mapping[str, str], english: str) -> str:
    """Turn code in backticks back into its tags. `english` is the line as it was sent."""
    waiting: dict[str, list[str]] = {}
    for tag, spelled in code.items():
        if tag not in reply:
            waiting.setdefault(unescape(spelled[1:-1]), []).append(tag)
    prose = unescape(TAG.sub(" ", _CODE.sub(" ", english)))

    def restored(span: re.Match[str]) -> str:
        text = " ".join(unescape(span[1]).split())
        if tags := waiting.get(text):
            return tags.pop(0)
        # A second mention of some code, or a word of the prose, is right but for its backticks.
        return escape(text) if text and (text in waiting or text in prose) else span[0]

    reply = _CODE.sub(restored, reply)
    for text, tags in waiting.items():  # and code may have lost them
        found = list(
            re.finditer(rf"(?<![!-'*-+/-~]){re.escape(escape(text))}(?![#-&0-9<-Z_a-z])", reply)
        )
        if len(tags) == len(found) == 1 and text not in prose:
            reply = reply[: found[0].start()] + tags[0] + reply[found[0].end() :]
    return reply


def tidy(reply: str) -> str:
    """Turn whatever a model wrote into well-formed tagged text, in which all else is prose."""
    reply = _SLOPPY_LONE_TAG.sub(r"<x\1/>", reply)
    reply = rewrite(" ".join(reply.split()), _clean_prose, str)
    reply = _SPACE_INSIDE.sub(lambda m: f" {m[1]}" if m[1] else f"{m[2]} ", " ".join(reply.split()))
    return unicodedata.normalize("NFC", re.sub(" +", " ", reply).strip())


def _clean_prose(prose: str) -> str:
    return escape(_PRIVATE_USE.sub("", INVISIBLE.sub("", prose)))


def slot_faults(reply: str, restores: Mapping[str, str]) -> list[str]:
    """Name the lost and the surplus tags by what they stand for."""
    counts = Counter(TAG.findall(reply))
    faults = [
        f"{original.replace('</b', '<b')} is {'repeated' if counts[tag] else 'missing'}"
        for tag, original in restores.items()
        if counts[tag] != 1
    ]
    if counts.keys() - restores.keys():
        faults.append("it has markup that the English lacks")
    return list(dict.fromkeys(faults))


def unmask(reply: str, masked: Masked, pronunciations: Mapping[str, str]) -> str:
    restores = masked.restores
    hidden = {
        t: text for t, text in restores.items() if not TAG.fullmatch(text) and t not in masked.code
    }
    if hidden:  # any other slot is seen to once it has its text, and must lend no sound here
        others = [tag_number(tag) for tag in restores if tag not in hidden]
        reply = correct_particles(
            reply, lambda tag: hidden.get(tag, ""), pronunciations, saw_slots=others
        )

    def restored(tag: re.Match[str]) -> str:
        text = restores.get(tag[0], "")
        # A tag or backticks need no space before them, but the prose that they stood for does.
        runs_in = re.fullmatch(
            "[A-Za-z0-9][A-Za-z]", reply[tag.start() - 1 : tag.start()] + text[:1]
        )
        return f" {text}" if runs_in else text

    return TAG.sub(restored, reply)


def rewrap(reply: str, english: str, terms: Iterable[Term]) -> str:
    """Put lost paired tags back around a name or a glossary term, if it occurs just once."""
    fixed = {term.english.lower(): term.korean for term in terms}
    for pair in INNERMOST_PAIR.finditer(english):
        lower = pair[2].lower()
        words = fixed.get(lower, fixed.get(lower.removesuffix("s"))) or pair[2]
        is_name = words != pair[2] or not words.islower()
        found = list(re.finditer(rf"(?<![A-Za-z0-9<]){re.escape(words)}(?![A-Za-z0-9])", reply))
        if is_name and len(found) == 1 and f"b{pair[1]}>" not in reply:
            start, end = found[0].span()
            reply = f"{reply[:start]}<b{pair[1]}>{words}</b{pair[1]}>{reply[end:]}"
    return reply
