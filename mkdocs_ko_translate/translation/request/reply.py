"""Find the lines of a reply, and decide which of their numbers can be trusted."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from mkdocs_ko_translate.checks.source import HANGUL
from mkdocs_ko_translate.segment import printable

_OPENER = re.compile(r"<(p|li|td|h|alt)(\d{1,4})>")
_CLOSER = re.compile(r"</(?:p|li|td|h|alt)\d*>")
_THOUGHTS = re.compile(r"\A\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)|\A.*?</think>", re.DOTALL)
_ENDS_A_SENTENCE = re.compile(r".*[가-힣][.!?:][^\w\n]*\s*")
_CODE_OR_CLOSER = re.compile(rf"`[^`\n]*`|({_CLOSER.pattern})")
_LANDMARK = re.compile(r"`[^`]*`|<[xb]\d+|\d+")

_EDIT = re.compile(rf"{_OPENER.pattern}((?:(?!{_OPENER.pattern}).)*?){_CLOSER.pattern}", re.DOTALL)
_REASON = re.compile(
    r"^[-* `]*(?:item |#|[a-z]{1,3})?(\d{1,4})[*`]*(?: *[:.)|-](.*)| *)$", re.I | re.MULTILINE
)
_ALL_IS_WELL = re.compile(r"^\W*(?:OK|nothing to report)\W*$", re.IGNORECASE | re.MULTILINE)
# Some models answer every item, whatever they are told.
_APPROVAL = r"\W*(?:ok|fine|good|correct|none|no(?: (?:error|issue|problem|change)s?)?|same sense)"
_LONGEST_REASON = 500

TaggedLine = tuple[str, str]
"""A line's tag and its text."""


def _without_thoughts(reply: str) -> str:
    return _THOUGHTS.sub("", reply, count=1)


def read_reply(reply: str, sent: Sequence[TaggedLine], *, is_complete: bool) -> dict[int, str]:
    """Give each line by its index in `sent`, whatever stands around or between the lines."""
    reply = _without_thoughts(reply)
    openers = list(_OPENER.finditer(reply))
    if not openers and len(sent) == 1 and is_complete and len(reply.strip().splitlines()) == 1:
        return {0: _CLOSER.sub("", reply)}
    found: dict[int, TaggedLine] = {}
    repeated: set[int] = set()  # numbers given to two Koreans
    for index, line in _whole_lines(reply, openers, is_complete):
        earlier = found.get(index, line)
        if earlier != line and HANGUL.search(earlier[1]):
            repeated.add(index)
        found[index] = line
    last = max((index + 1 for index, (_, text) in found.items() if text.strip()), default=0)
    if len(found) < len(sent):  # one of the two belongs to a line that is missing
        found = {index: line for index, line in found.items() if index not in repeated}
    if last == len(sent) and _is_padded(found, sent):
        last -= 1
        del found[last]
    trusted = len(sent) if last == len(sent) else _surely_in_place(found, sent, len(sent) - last)
    # An empty last line is believed where the line before it is, as the end of a sentence.
    if trusted == last and last in found:
        trusted += 1
    return {index: text for index, (_, text) in found.items() if 0 <= index < trusted}


def read_edits(reply: str, tags: Sequence[str]) -> tuple[dict[int, str], dict[int, str]] | None:
    """Give the editor's rewrites and its reasons, by index. None if the reply is no sound answer.

    >>> read_edits("<p2>새 글</p>\\n2: It said old.", ["h", "p"])
    ({1: '새 글'}, {1: 'It said old.'})
    """
    reply = _without_thoughts(reply)
    rewrites = {}
    for edit in _EDIT.finditer(reply):
        index = int(edit[2]) - 1
        if not 0 <= index < len(tags):
            return None
        rewrites[index] = re.sub(r"(?s)\A\s*(?:EN:.*\n)?\s*KO:", "", edit[3]).strip()
    rest = _EDIT.sub("\n", reply)
    if _OPENER.search(rest):  # a line was cut off
        return None
    reasons = read_reasons(f"{rest}\nOK" if rewrites else rest, len(tags))
    return None if reasons is None else (rewrites, reasons)


def read_reasons(reply: str, count: int) -> dict[int, str] | None:
    """Give what follows each `number:`, by index. None if the reply is no answer at all.

    >>> read_reasons("2: a verb here", 3), read_reasons("OK", 3), read_reasons("Hm", 3)
    ({1: 'a verb here'}, {}, None)
    """
    reply = _without_thoughts(reply)
    reasons: dict[int, str] = {}
    for number, text in _REASON.findall(reply):
        index = int(number) - 1
        if not 0 <= index < count:
            return None
        reasons[index] = printable(f"{reasons.get(index, '')} {text}")[:_LONGEST_REASON]
    return reasons if reasons or _ALL_IS_WELL.search(reply) else None


def says_nothing(reason: str, *, answers_flags: bool = False) -> bool:
    """Tell a mere "OK" from a reason. "Correct, it is a verb" is one only in answer to a flag."""
    end = r"\W*$" if answers_flags else r"(?!-\w)\W*(?:$|[-–—(,.]|here\b)"
    return not reason or bool(re.match(_APPROVAL + end, reason, re.IGNORECASE))


def _whole_lines(
    reply: str, openers: Sequence[re.Match[str]], is_complete: bool
) -> Iterator[tuple[int, TaggedLine]]:
    for opener, following in zip(openers, [*openers[1:], None], strict=False):
        body = reply[opener.end() : following.start() if following else None]
        closer = next((m for m in _CODE_OR_CLOSER.finditer(body) if m[1]), None)
        # Small models forget the last closing tag.
        if closer or following or (is_complete and _ENDS_A_SENTENCE.fullmatch(body)):
            yield int(opener[2]) - 1, (opener[1], body[: closer.start() if closer else None])


def _is_padded(found: dict[int, TaggedLine], sent: Sequence[TaggedLine]) -> bool:
    """A model that has skipped a line may fill the last number by repeating itself."""
    end = len(sent) - 1
    if not (end in found and end - 1 in found and found[end][1] == found[end - 1][1]):
        return False
    return sent[end][1] != sent[end - 1][1] and len(sent[end][1].split()) > 2


def _surely_in_place(found: dict[int, TaggedLine], sent: Sequence[TaggedLine], shift: int) -> int:
    """Count the lines to trust where the numbers end too soon or too late.

    A model that skips a line, or splits one, and numbers on has shifted all that follows. So lines
    are good up to the last one that fits its own English, by its code, tags and figures, and none
    that it could have been shifted from.
    """
    marks = list(map(_landmarks, sent))
    trusted = 0
    for index in sorted(index for index in found if 0 <= index < len(sent) - max(shift, 0)):
        if shift > 0:
            others = marks[index + 1 : index + 1 + shift]
        else:
            others = marks[max(index + shift, 0) : index]
        own = _landmarks(found[index])
        if own == marks[index] and own not in others:
            trusted = index + 1 if shift > 0 else index  # it may be the line that was split
        elif own != marks[index] and own in others[:2]:
            return trusted
    return trusted


def _landmarks(line: TaggedLine) -> list[str]:
    return [line[0], *sorted(_LANDMARK.findall(line[1]))]
