"""Hide from the model what it must not touch, and put it back into the reply."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from mkdocs_ko_translate.checks.protection import PROTECTIONS
from mkdocs_ko_translate.checks.source import Source, blank
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.segment import (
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
from mkdocs_ko_translate.translation.privacy import as_code, shown_slot

_PRIVATE_USE = re.compile("[\ud800-\uf8ff]")  # and lone surrogates
_CODE = re.compile(r"`([^`\n]*)`")
_SLOPPY_LONE_TAG = re.compile(r"<x(\d{1,4}) ?/?>(?:</x\1>)?")
# What a person may add to the tags of the English: emphasis, and another address for a link.
_OWN_EMPHASIS = re.compile(r"</?b0 \w+>")
_TAG_OPTION = re.compile(r"(</?[bx]\d+) [^<>\s]+?(?=/?>)")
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


def mask(
    segment: Segment, source: Source, offenders: Collection[str] = (), *, shows_code: bool = True
) -> Masked:
    """`offenders` are terms, names and numbers to hide too, since the model has got them wrong."""
    marks = (mark.start() for mark in MARK.finditer(source.view))
    tags = dict(zip(marks, TAG.findall(segment.text), strict=True))
    terms = {
        (mention.start, mention.end): mention.term.korean or mention.written
        for mention in source.mentions
        if mention.term.english in offenders
    }
    if literals := [re.escape(text) for text in offenders if re.search(r"[\d-]", text)]:
        # Figures and compounds can stand in Korean as they are. A number in words cannot.
        pattern = (
            rf"(?<![\w.,-])(?:{'|'.join(sorted(literals, key=len, reverse=True))})(?!\w|[.,]\d)"
        )
        prose = blank(source.prose, terms)  # which lacks the kept term of `Starlette-Admin`
        found = re.finditer(pattern, source.view)
        terms |= {m.span(): m[0] for m in found if prose[m.start() : m.end()].strip("\0")}
    spans = {span: escape(text) for span, text in terms.items()}
    for name, start, end, text in source.protected:
        inner = [tags[offset] for offset in range(start, end) if offset in tags]
        is_balanced = 2 * len(set(map(tag_number, inner))) == len(inner)
        if (text in offenders or PROTECTIONS[name].hidden) and is_balanced:
            spans[start, end] = retag(source.view[start:end], inner)
    spans |= {(offset, offset + 1): tag for offset, tag in tags.items()}
    pieces, position = [], 0
    for (start, end), original in sorted(spans.items(), key=lambda s: (s[0][0], -s[0][1])):
        if start >= position:
            pieces.append((start, end, original))
            position = end

    def as_shown(start: int, end: int, original: str) -> str:
        if not shows_code or (start, end) in terms:
            return ""
        if TAG.fullmatch(original):
            return shown_slot(segment.slot(original)) if original[1] == "x" else ""
        return "" if TAG.search(original) else as_code(unescape(original))

    spelled = {piece: as_shown(*piece) for piece in pieces}
    numbers: dict[object, int] = {}
    new_tags = {}
    # Code takes the last numbers, so that the tags that the model sees have no gaps.
    for start, end, original in sorted(pieces, key=lambda piece: bool(spelled[piece])):
        is_slot = TAG.fullmatch(original)
        number = numbers.setdefault(tag_number(original) if is_slot else (start,), len(numbers) + 1)
        new_tags[start, end, original] = (
            re.sub(r"\d+", str(number), original) if is_slot else f"<x{number}/>"
        )
    parts, position = [], 0
    for piece in pieces:
        parts += [escape(source.view[position : piece[0]]), spelled[piece] or new_tags[piece]]
        position = piece[1]
    return Masked(
        "".join(parts) + escape(source.view[position:]),
        {new_tags[piece]: piece[2] for piece in pieces},
        {new_tags[piece]: spelled[piece] for piece in pieces if spelled[piece]},
        tuple(f"{new_tags[p]} stands for {terms[p[:2]]}" for p in pieces if p[:2] in terms),
    )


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

    return re.sub(
        "|".join(map(re.escape, sorted(waiting, key=len, reverse=True))), as_shown, korean
    )


def shown_code(segment: Segment) -> list[str]:
    """Give the text of each slot that a model is shown as code, and nothing for the others."""
    code = [slot.text if shown_slot(slot) else "" for slot in segment.slots]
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
    reply = rewrite(" ".join(reply.split()), _printable, str)
    reply = _SPACE_INSIDE.sub(lambda m: f" {m[1]}" if m[1] else f"{m[2]} ", " ".join(reply.split()))
    return unicodedata.normalize("NFC", re.sub(" +", " ", reply).strip())


def _printable(prose: str) -> str:
    return escape(_PRIVATE_USE.sub("", INVISIBLE.sub("", prose)))


def slot_faults(reply: str, restores: Mapping[str, str]) -> list[str]:
    """Name the lost and the surplus tags by what they stand for."""
    counts = Counter(TAG.findall(reply))
    faults = [
        f"{original.replace('</b', '<b')} is {'repeated' if counts[tag] else 'missing'}"
        for tag, original in restores.items()
        if counts[tag] != 1
    ]
    is_foreign = bool(counts.keys() - restores.keys())
    if is_foreign:
        faults.append("it has markup that the English lacks")
    return list(dict.fromkeys(faults))


def unmask(reply: str, masked: Masked, readings: Mapping[str, str]) -> str:
    restores = masked.restores
    hidden = {
        t: text for t, text in restores.items() if not TAG.fullmatch(text) and t not in masked.code
    }
    if hidden:  # any other slot is seen to once it has its text, and must lend no sound here
        others = [tag_number(tag) for tag in restores if tag not in hidden]
        reply = correct_particles(
            reply, lambda tag: hidden.get(tag, ""), readings, saw_slots=others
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
    for pair in re.finditer(r"<b(\d+)>([^<]+)</b\1>", english):
        words = fixed.get(pair[2].lower(), fixed.get(pair[2].lower().removesuffix("s"))) or pair[2]
        is_name = words != pair[2] or not words.islower()
        found = list(re.finditer(rf"(?<![A-Za-z0-9<]){re.escape(words)}(?![A-Za-z0-9])", reply))
        if is_name and len(found) == 1 and f"b{pair[1]}>" not in reply:
            start, end = found[0].span()
            reply = f"{reply[:start]}<b{pair[1]}>{words}</b{pair[1]}>{reply[end:]}"
    return reply
