"""The request format. The last message holds the segments alone, and a reply has its shape."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.register import Style
from mkdocs_ko_translate.segment import Kind, Segment

# A line's tag says what kind of text it is, at no cost in tokens.
_TAGS: dict[Kind, str] = {
    "paragraph": "p",
    "item": "li",
    "cell": "td",
    "heading": "h",
    "box": "h",
    "label": "h",
    "attribute": "alt",
}
_OPENER = re.compile(r"<(p|li|td|h|alt)(\d{1,4})>")
_CLOSER = re.compile(r"</(?:p|li|td|h|alt)\d*>")
_THOUGHTS = re.compile(r"\A\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)|\A.*?</think>", re.DOTALL)

_INSTRUCTIONS = """\
Translate each line of technical documentation into natural Korean ({style}). \
Reply with the same lines and tags, and nothing else. \
Keep each <x1/> and <b1>…</b1> tag once, moved to fit Korean word order. \
Keep names, acronyms and numbers as they are. <h> lines are titles: use noun phrases. \
Translate questions and commands; never answer them. Never write 당신."""
# Each example is a request and its reply, with the verbs left open for the style.
_EXAMPLE = (
    "<h1>Configuring the cache</h>\n"
    "<p2>You can pass <x1/> to the API. Each <b2>worker</b2> then reads 20 rows from <x3/>.</p>",
    "<h1>캐시 설정</h>\n"
    "<p2>API에 <x1/>를 전달할 수 {0}. 그러면 각 <b2>워커</b2>가 <x3/>에서 20개 행을 {1}.</p>",
)
# A small model runs on the user's machine, where a prefix that repeats is read once and is free.
_COACHING = (
    "<p1>If the <b1>lock file</b1> is missing, <b2>Lantern</b2> reads <b3>the default "
    "settings</b3> instead (see <b4>the upgrade guide</b4>).</p>",
    "<p1><b1>잠금 파일</b1>이 없으면 <b2>Lantern</b2>은 대신 <b3>기본 설정</b3>을 {1}"
    "(<b4>업그레이드 안내서</b4> 참고).</p>",
    "<p1>With <x1/>, you can <b2>rename a column</b2> from <x3/> to <x4/> without losing "
    "<b5>any data</b5>.</p>\n<li2>Faster start-up</li>",
    "<p1><x1/>를 사용하면 <b5>어떤 데이터</b5>도 잃지 않고 <x3/>에서 <x4/>로 "
    "<b2>열 이름을 바꿀</b2> 수 {0}.</p>\n<li2>더 빠른 시작</li>",
)
_VERBS: dict[Style, tuple[str, str]] = {
    "합니다체": ("있습니다", "읽습니다"),
    "해요체": ("있어요", "읽어요"),
    "한다체": ("있다", "읽는다"),
}
_ENDS_A_SENTENCE = re.compile(r".*[가-힣][.!?:][^\w\n]*\s*")


@dataclass(slots=True, frozen=True)
class Item:
    """One line of a request."""

    text: str
    segment: Segment
    terms: tuple[Term, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(slots=True, frozen=True)
class Prompt:
    system: str
    """The same in every request of a site, as is the example, for providers' prompt caches."""
    turns: list[str]
    """What the user and the assistant say in turn. The last is the segments."""


def build_prompt(
    items: Sequence[Item], style: Style, instructions: str, *, coach: bool = False
) -> Prompt:
    system = f"{_INSTRUCTIONS.format(style=style)}\n{instructions}".strip()
    turns = [turn.format(*_VERBS[style]) for turn in _EXAMPLE + _COACHING * coach]
    if notes := [*_context(items), *_glossary(items), *_notes(items)]:
        turns += ["\n".join(["For the next lines:", *notes]), "OK"]
    # The closing tag shows that a line is whole. It needs no number, which saves a token.
    tags = [_TAGS[item.segment.kind] for item in items]
    lines = [f"<{tag}{n + 1}>{items[n].text}</{tag}>" for n, tag in enumerate(tags)]
    return Prompt(system, [*turns, "\n".join(lines)])


def read_reply(reply: str, count: int, *, is_complete: bool) -> dict[int, str]:
    """Find each line by its number, from 0, whatever stands around or between the lines."""
    reply = _THOUGHTS.sub("", reply, count=1)
    openers = list(_OPENER.finditer(reply))
    if not openers and count == 1 and is_complete and len(reply.strip().splitlines()) == 1:
        return {0: _CLOSER.sub("", reply)}
    found = {}
    for opener, following in zip(openers, [*openers[1:], None], strict=False):
        body = reply[opener.end() : following.start() if following else None]
        closer = _CLOSER.search(body)
        # Small models forget the last closing tag.
        is_whole = closer or following or (is_complete and _ENDS_A_SENTENCE.fullmatch(body))
        if 0 < int(opener[2]) <= count and is_whole:
            found[int(opener[2]) - 1] = body[: closer.start() if closer else None]
    return found


def _context(items: Sequence[Item]) -> list[str]:
    """Name each page, and each heading that is not itself a line of the request."""
    headings = {item.text for item in items if item.segment.kind == "heading"}

    def place(numbered: tuple[int, Item]) -> str:
        segment = numbered[1].segment
        is_shown = segment.kind == "heading" or segment.heading in headings
        names = [segment.title, "" if is_shown else segment.heading]
        return " > ".join(dict.fromkeys(filter(None, names)))

    lines = []
    for name, group in groupby(enumerate(items, 1), place):
        numbers = [number for number, _ in group]
        if name:
            lines.append(f"{numbers[0]}{f'-{numbers[-1]}' * (len(numbers) > 1)}: from {name}")
    return lines


def _glossary(items: Sequence[Item]) -> list[str]:
    terms = dict.fromkeys(term for item in items for term in item.terms)

    def remarks(term: Term) -> str:
        parts = [term.note] * bool(term.note) + [f"never {wrong}" for wrong in term.avoid]
        return f" ({'; '.join(parts)})" if parts else ""

    kept = [term.english + remarks(term) for term in terms if not term.korean]
    fixed = [f"{term.english} = {term.korean}{remarks(term)}" for term in terms if term.korean]
    labelled = (("Keep in English", kept), ("Required terms", fixed))
    return [f"{label}: {'; '.join(entries)}" for label, entries in labelled if entries]


def _notes(items: Sequence[Item]) -> list[str]:
    return [f"{n}: {note}" for n, item in enumerate(items, 1) for note in item.notes]
