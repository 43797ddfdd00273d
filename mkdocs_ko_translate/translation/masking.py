"""Hide from the model what it must not touch, and put it back into the reply."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from mkdocs_ko_translate.checks.numbers import amounts_in
from mkdocs_ko_translate.checks.protection import PROTECTIONS
from mkdocs_ko_translate.checks.source import Source, blank
from mkdocs_ko_translate.korean.particles import correct_particles
from mkdocs_ko_translate.llm.prompt import Item
from mkdocs_ko_translate.segment import MARK, TAG, Segment, escape, retag, rewrite, tag_number

_UNPRINTABLE = re.compile(
    "[\0-\x08\x0e-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ud800-\uf8ff\ufeff]"
)
_SLOPPY_LONE_TAG = re.compile(r"<x(\d{1,4}) ?/?>(?:</x\1>)?")
_SPACE_INSIDE = re.compile(r"(<b\d+>) | (</b\d+>)")


@dataclass(slots=True, frozen=True)
class Masked:
    text: str
    """What the model sees, with its tags numbered from 1."""
    restores: Mapping[str, str]
    """The tagged text that each of those tags stands for."""
    hints: tuple[str, ...] = ()
    """What the slots that replace terms mean."""


def mask(segment: Segment, source: Source, offenders: Collection[str] = ()) -> Masked:
    """`offenders` are terms, names and numbers to hide too, since the model has got them wrong."""
    marks = (mark.start() for mark in MARK.finditer(source.view))
    tags = dict(zip(marks, TAG.findall(segment.text), strict=True))
    terms = {
        (mention.start, mention.end): mention.term.korean or mention.written
        for mention in source.mentions
        if mention.term.english in offenders
    }
    if offenders:
        free = blank(source.prose, terms)  # not the digits of a name or a term
        terms |= {(a, b): free[a:b] for a, b in amounts_in(free) if free[a:b] in offenders}
    spans = {span: escape(text) for span, text in terms.items()}
    for name, start, end, text in source.protected:
        inner = [tags[offset] for offset in range(start, end) if offset in tags]
        is_balanced = 2 * len(set(map(tag_number, inner))) == len(inner)
        if (text in offenders or PROTECTIONS[name].hidden) and is_balanced:
            spans[start, end] = retag(source.view[start:end], inner)
    spans |= {(offset, offset + 1): tag for offset, tag in tags.items()}
    numbers: dict[object, int] = {}
    restores, hints, parts, position = {}, [], [], 0
    for (start, end), original in sorted(spans.items(), key=lambda s: (s[0][0], -s[0][1])):
        if start < position:
            continue
        is_slot = TAG.fullmatch(original)
        number = numbers.setdefault(tag_number(original) if is_slot else (start,), len(numbers) + 1)
        tag = re.sub(r"\d+", str(number), original) if is_slot else f"<x{number}/>"
        restores[tag] = original
        if (start, end) in terms:
            hints.append(f"{tag} stands for {terms[start, end]}")
        parts += [escape(source.view[position:start]), tag]
        position = end
    return Masked("".join(parts) + escape(source.view[position:]), restores, tuple(hints))


def code_spans(segment: Segment, restores: Mapping[str, str]) -> dict[str, str]:
    """Spell the tags that stand for short inline code. Models drop these less than a bare tag."""
    own = {tag: old for tag, old in restores.items() if TAG.fullmatch(old) and old[1] == "x"}
    slots = {tag: segment.slot(old) for tag, old in own.items()}
    return {
        tag: f"`{slot.text}`"
        for tag, slot in slots.items()
        if re.fullmatch(r"<code>[^<>&`]{1,40}</code>", slot.opener)
    }


def tidy(reply: str) -> str:
    """Turn whatever a model wrote into well-formed tagged text, in which all else is prose."""
    reply = _SLOPPY_LONE_TAG.sub(r"<x\1/>", reply)
    reply = rewrite(reply, lambda prose: escape(_UNPRINTABLE.sub("", prose)), str)
    reply = _SPACE_INSIDE.sub(lambda m: f" {m[1]}" if m[1] else f"{m[2]} ", " ".join(reply.split()))
    return unicodedata.normalize("NFC", re.sub(" +", " ", reply).strip())


def slot_faults(reply: str, restores: Mapping[str, str]) -> list[str]:
    """Name the lost and the surplus tags by what they stand for."""
    counts = Counter(TAG.findall(reply))
    faults = [
        f"{original.replace('</b', '<b')} is {'repeated' if counts[tag] else 'missing'}"
        for tag, original in restores.items()
        if counts[tag] != 1
    ]
    is_foreign = bool(counts.keys() - restores.keys())
    return [*dict.fromkeys(faults), *["it has markup that the English lacks"] * is_foreign]


def unmask(reply: str, restores: Mapping[str, str], readings: Mapping[str, str]) -> str:
    hidden = {tag: text for tag, text in restores.items() if not TAG.fullmatch(text)}
    # A slot of the page has no sound yet, and must not lend that of the word before it.
    reply = correct_particles(reply, lambda tag: hidden.get(tag, "아" * (tag[1] == "x")), readings)
    return TAG.sub(lambda match: restores.get(match[0], ""), reply)


def rewrap(reply: str, item: Item) -> str:
    """Put lost paired tags back around a name or a glossary term, if it occurs just once."""
    fixed = {term.english.lower(): term.korean for term in item.terms}
    for pair in re.finditer(r"<b(\d+)>([^<]+)</b\1>", item.text):
        words = fixed.get(pair[2].lower(), fixed.get(pair[2].lower().removesuffix("s"))) or pair[2]
        is_name = words != pair[2] or not words.islower()
        found = list(re.finditer(rf"(?<![A-Za-z0-9<]){re.escape(words)}(?![A-Za-z0-9])", reply))
        if is_name and len(found) == 1 and f"b{pair[1]}>" not in reply:
            start, end = found[0].span()
            reply = f"{reply[:start]}<b{pair[1]}>{words}</b{pair[1]}>{reply[end:]}"
    return reply
