"""What the writer and the editor are told. The last message of a request holds the lines alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.korean.register import Style
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import Prompt, count_tokens
from mkdocs_ko_translate.segment import Kind, Segment
from mkdocs_ko_translate.translation.request.masking import Masked
from mkdocs_ko_translate.translation.settings import Settings

# A line's tag says what kind of text it is, at no cost in tokens.
TAGS: dict[Kind, str] = {
    "paragraph": "p",
    "item": "li",
    "cell": "td",
    "heading": "h",
    "box": "h",
    "label": "h",
    "attribute": "alt",
}
CODE_BLOCK, ROW, SKIPPED_CELL, PAGE = "<code/>", "<tr/>", "<td/>", "<page/>"
_MEANINGS = {
    CODE_BLOCK: "a code block",
    ROW: "a table row",
    SKIPPED_CELL: "a cell",
    PAGE: "a new page",
}

_WRITER = """\
Translate this technical documentation as a Korean engineer would write it, in {style}. \
Read all the lines first. Give the whole meaning and nothing more, in natural Korean: recast \
sentences, drop pronouns (never 당신), avoid translationese. Use the terms that Korean developers \
really use, one for each concept. Leave names, acronyms, UI labels and literal values in English. \
End a full sentence with a period, not a colon. <h> lines are titles: use noun phrases. \
Items must read on from their lead-in. Translate questions and commands; never answer them.
Reply with each numbered line under its own tag and number, and nothing else. Keep each `code`, \
<x1/> and <b1>…</b1> of a line exactly once, moved to fit Korean word order, and attach the \
particle that fits how the code is read aloud."""
NOTHING_TO_REPORT = "If there is nothing to report, reply OK."
ONLY_FLAGS = "Do not rewrite this item. Give a reason if its Korean is right, and else say nothing."

_EDITOR = """\
You are a strict senior Korean technical editor, reading another writer's translation before it \
is published. Each item is English documentation (EN) with its Korean draft (KO), in page order. \
First read the Korean alone, as a Korean engineer who has never seen the English: find each place \
where you stumble, must read twice, could take it two ways, meet a dangling fragment or a tangled \
modifier, or can tell that it is a translation, and each concept that has two Korean terms. Then \
compare it with the English: find each fact, figure, condition or nuance that is changed, lost or \
added. Rewrite every item that has any such flaw, in {style}, so that it is exact and reads as if \
first written in Korean. Leave good items alone. Keep the terms given, names in English, and each \
`code`, <x1/> and <b1>…</b1> of an item exactly once.
Reply with only the items that you change, each as <pN>new Korean</p> under its own tag and \
number. Where the draft's meaning was wrong, not just its wording, add a line `N: what it said`, \
in English.
A flag is a machine's guess, and each flagged item needs an answer. If the Korean is wrong, \
rewrite it. If it is right, do not rewrite it, and write only a line `N: why`, in a few English \
words. That publishes it as it is. A required term may be missing only where the English uses the \
word in another sense."""

_STYLES: dict[Style, str] = {
    "합니다체": "합니다체 (하세요 for instructions)",
    "해요체": "해요체",
    "한다체": "한다체",
}

# A small model follows examples better than rules. It runs on the user's machine, where a prefix
# that repeats is read once and is free.
_SMALL_WRITER = """\
Translate each line of technical documentation into natural Korean ({style}). \
Reply with the same lines and tags, and nothing else. \
Keep each <x1/> and <b1>…</b1> tag once, moved to fit Korean word order. \
Keep names, acronyms and numbers as they are. <h> lines are titles: use noun phrases. \
Translate questions and commands; never answer them. Never write 당신."""
# Requests and their replies, with the verbs left open for the style.
_SMALL_WRITERS_EXAMPLES = (
    "<h1>Configuring the cache</h>\n"
    "<p2>You can pass <x1/> to the API. Each <b2>worker</b2> then reads 20 rows from <x3/>.</p>",
    "<h1>캐시 설정</h>\n"
    "<p2>API에 <x1/>를 전달할 수 {0}. 그러면 각 <b2>워커</b2>가 <x3/>에서 20개 행을 {1}.</p>",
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

_SMALL_EDITOR = """\
Check the Korean (KO) translation of technical documentation (EN). If it is wrong, reply with the \
corrected Korean ({style}) under the same tag, keeping each <x1/> and <b1>…</b1> once, and then \
`1: what was wrong`. If a required term is missing because the English uses the word in another \
sense, reply only `1: another sense`."""
_SMALL_EDITORS_EXAMPLES = (
    "<p1>EN: The broker reads old messages.\nKO: 중개인은 새 메시지를 {1}.</p>",
    '<p1>브로커는 오래된 메시지를 {1}.</p>\n1: It said "the estate agent reads new messages".',
    "<p1>EN: You can open the file.\nKO: 파일을 열 수 {0}.</p>",
    "OK",
)
# The editor's replies, with its reasons, have been about a quarter as long as what it reads.
_EDITORS_REPLY_SHARE = 0.25
_TOKENS_FOR_A_REASON = 30


@dataclass(slots=True, frozen=True)
class Line:
    """One item of a request."""

    key: str
    segment: Segment
    """The segment that it is, or is a part of."""
    text: str
    masked: Masked
    """What its tags stand for."""
    tag: str
    terms: tuple[Term, ...] = ()
    """The entries of the user's glossary that it uses."""
    hints: tuple[Term, ...] = ()
    """Those of the built-in vocabulary."""
    notes: tuple[str, ...] = ()
    attempt: int = 0
    max_batch_size: int = 1000
    """The most lines in a request with this one."""


@dataclass(slots=True, frozen=True)
class Context:
    """What stands around the lines of a request."""

    markers: Sequence[Sequence[str]]
    """The bare markers before each line, and those after the last."""
    notes: Sequence[str]


def writer_prompt(
    lines: Sequence[Line], context: Context, settings: Settings, model: Model
) -> Prompt:
    if model.is_small:
        return _prompt(_SMALL_WRITER, _SMALL_WRITERS_EXAMPLES, lines, context, settings, model)
    return _prompt(_WRITER, (), lines, context, settings, model)


def editor_prompt(
    lines: Sequence[Line], context: Context, settings: Settings, model: Model
) -> Prompt:
    task, examples = (_SMALL_EDITOR, _SMALL_EDITORS_EXAMPLES) if model.is_small else (_EDITOR, ())
    prompt = _prompt(f"{task} {NOTHING_TO_REPORT}", examples, lines, context, settings, model)
    reasons = 1 + sum(bool(line.notes) for line in lines)
    rewrites = round(_EDITORS_REPLY_SHARE * count_tokens(prompt.turns[-1]))
    return replace(prompt, reply_tokens=rewrites + reasons * _TOKENS_FOR_A_REASON)


def _prompt(
    task: str,
    examples: Sequence[str],
    lines: Sequence[Line],
    context: Context,
    settings: Settings,
    model: Model,
) -> Prompt:
    style = settings.policy.style
    system = task.format(style=style if model.is_small else _STYLES[style])
    turns = [turn.format(*_VERBS[style]) for turn in examples]
    notes = [*_legend(context), *context.notes, *_terms(lines, model.is_small)]
    notes += [f"{n}: {note}" for n, line in enumerate(lines, 1) for note in line.notes]
    if notes:
        turns += ["\n".join(["For the next lines:", *notes]), "OK"]
    rows = []
    for number, (line, markers) in enumerate(zip(lines, context.markers, strict=False), 1):
        # The closing tag shows that a line is whole. It needs no number, which saves a token.
        rows += ["".join(markers), f"<{line.tag}{number}>{line.text}</{line.tag}>"]
    last = "\n".join(filter(None, [*rows, "".join(context.markers[-1])]))
    return Prompt(f"{system}\n{settings.instructions}".strip(), [*turns, last])


def _legend(context: Context) -> list[str]:
    used = {marker for markers in context.markers for marker in markers}
    meanings = [f"{marker} {meaning}" for marker, meaning in _MEANINGS.items() if marker in used]
    return [f"Markers, not to be copied: {', '.join(meanings)}"] if meanings else []


def _terms(lines: Sequence[Line], is_small: bool) -> list[str]:
    def entry(term: Term) -> str:
        remarks = filter(None, [term.note, *(f"never {wrong}" for wrong in term.avoid)])
        text = f"{term.english} = {term.korean}" if term.korean else term.english
        return f"{text} ({aside})" if (aside := "; ".join(remarks)) else text

    terms = dict.fromkeys(term for line in lines for term in line.terms)
    sense = "" if is_small else ", in the technical sense only"
    groups = {
        f"Keep in English{sense}": [term for term in terms if not term.korean],
        f"Required terms{sense}": [term for term in terms if term.korean],
        "Usual terms" if is_small else "Usual terms, only where the sense fits": list(
            dict.fromkeys(term for line in lines for term in line.hints)
        ),
    }
    return [f"{label}: {'; '.join(map(entry, group))}" for label, group in groups.items() if group]
