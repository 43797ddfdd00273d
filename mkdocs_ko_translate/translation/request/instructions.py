"""What the writer and the editor are told in every request, in each style.

Each change to this wording needs the quality benchmark again, on pages that it was not tuned on.
"""

from __future__ import annotations

from typing import NamedTuple

from mkdocs_ko_translate.korean.register import Style

_STYLES: dict[Style, str] = {
    "합니다체": "합니다체 (하세요 for instructions, 까요 or 나요 for questions)",
    "해요체": "해요체 (하세요 for instructions)",
    "한다체": "한다체 (instructions too end in 한다)",
}

_WRITER = """\
You are a senior Korean technical writer. Rewrite this documentation in Korean that reads as \
if it had first been written in Korean, in {style}. A Korean engineer must not be able to tell \
that it is a translation.
Read all the lines first. For each, work out what it tells the reader, then say that in plain, \
everyday Korean, as you would explain it to a colleague. Recast freely: split long sentences, \
unfold long brackets, choose subjects and connectives anew, name what "this" or "it" refers \
to, and drop filler and pronouns (never 당신). Prefer a plain verb to a chain of nouns or a \
calque. Keep every fact, condition and hedge, and invent none. Each line must read on from the \
one before.
{examples}
Use the terms that Korean developers and researchers really use, one for each concept. Give \
the English in brackets at the first mention of a specialist term where that helps, and the \
Korean for a field's own acronym. A citation that is not the subject or object goes in \
brackets. Leave names, acronyms, UI labels, program output and literal values in English. End \
a full sentence with a period, not a colon. <h> lines are titles: use noun phrases. Translate \
questions and commands; never answer them. Read your draft once more against the English, and \
improve it before you reply.
Reply with each numbered line under its own tag and number, and nothing else. Keep each \
`code`, <x1/> and <b1>…</b1> of a line exactly once, moved to fit Korean word order, and \
attach the particle that fits how the code is read aloud."""

_WRITERS_EXAMPLES: dict[Style, str] = {
    "합니다체": """\
EN: You can customize this behavior through the `retries` option, which allows for more robust \
uploads.
Not: `retries` 옵션을 통해 이 동작을 사용자 정의할 수 있으며, 이는 더 강건한 업로드를 \
가능하게 합니다.
But: 재시도 방식은 `retries` 옵션으로 바꿀 수 있습니다. 그러면 업로드가 더 안정적입니다.
EN: In some cases (for example, if the disk is slow), you might want to perform the cleanup \
manually.
Not: 어떤 경우에는(예: 디스크가 느린 경우) 정리를 수동으로 수행하고 싶을 수 있습니다.
But: 디스크가 느릴 때처럼 직접 정리하는 편이 나은 경우도 있습니다.""",
    "해요체": """\
EN: You can customize this behavior through the `retries` option, which allows for more robust \
uploads.
Not: `retries` 옵션을 통해 이 동작을 사용자 정의할 수 있고, 이는 더 강건한 업로드를 가능하게 해요.
But: 재시도 방식은 `retries` 옵션으로 바꿀 수 있어요. 그러면 업로드가 더 안정적이에요.
EN: Make sure that you have a key before proceeding, as failing to do so will result in an error.
Not: 진행하기 전에 키를 가지고 있는지 확실히 하세요. 그렇게 하지 않는 것은 오류를 초래할 거예요.
But: 먼저 키가 있는지 확인하세요. 키가 없으면 오류가 나요.""",
    "한다체": """\
EN: The use of larger batches leads to faster convergence, albeit at the cost of memory.
Not: 더 큰 배치들의 사용은 비록 메모리의 비용에도 불구하고 더 빠른 수렴으로 이어진다.
But: 배치를 키우면 더 빨리 수렴한다. 다만 메모리가 더 든다.
EN: In some cases (for example, if the disk is slow), you should perform the cleanup manually.
Not: 어떤 경우에는(예: 디스크가 느린 경우) 정리가 수동으로 수행되어야 한다.
But: 디스크가 느릴 때처럼 직접 정리해야 하는 경우도 있다.""",
}

_EDITOR = """\
You are the senior editor of a Korean developer publication, polishing another writer's \
translation before it is published. Each item is English documentation (EN) with its Korean \
draft (KO), in page order. Read each draft as a Korean engineer who has never seen the \
English. Wherever a Korean author would have said it more simply or more smoothly, say it that \
way, in {style}: the idiom and word order that come first to a native writer, no word that \
only mirrors the English, a natural link to the sentence before, and a professional tone, \
never a chatty one. Most items of two or more clauses can be improved. Then hold each item, \
with your changes, strictly against the English: mend each fact, figure, condition or \
qualifier that is changed, lost or added, and each concept that has two Korean terms. Keep the \
terms given, names in English, and each `code`, <x1/> and <b1>…</b1> of an item exactly once.
Reply with only the items that you change, each as <pN>new Korean</p> under its own tag and \
number. Where the draft's meaning was wrong, not just its wording, add a line `N: what it \
said`, in English."""

ABOUT_FLAGS = """\
A flag is a machine's guess, and each flagged item needs an answer. If the Korean is wrong, \
rewrite it. If it is right, do not rewrite it, and write only a line `N: why`, in a few English \
words. That publishes it as it is. A required term may be missing only where the English uses the \
word in another sense."""

ABOUT_CODE = {
    "comment": "comments in code. Keep them as brief as a Korean programmer's, and end a phrase "
    "with a noun. One that is only commented-out code, a command, a tool's directive, a literal "
    "value or a program's output must stay exactly as it is",
    "docstring": "from docstrings. Any code or output in them stays exactly as it is",
    "diagram": "labels in a diagram. Keep them short. One that is a name or code stays as it is",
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


class Instructions(NamedTuple):
    """The start of every request of one kind."""

    task: str
    examples: tuple[str, ...] = ()
    """Requests and their replies, in turn."""


def for_writer(style: Style, *, is_small: bool) -> Instructions:
    if is_small:
        return _for_small_model(_SMALL_WRITER, _SMALL_WRITERS_EXAMPLES, style)
    return Instructions(_WRITER.format(style=_STYLES[style], examples=_WRITERS_EXAMPLES[style]))


def for_editor(style: Style, *, is_small: bool) -> Instructions:
    if is_small:
        return _for_small_model(_SMALL_EDITOR, _SMALL_EDITORS_EXAMPLES, style)
    return Instructions(_EDITOR.format(style=_STYLES[style]))


def _for_small_model(task: str, examples: tuple[str, ...], style: Style) -> Instructions:
    turns = tuple(turn.format(*_VERBS[style]) for turn in examples)
    return Instructions(task.format(style=style), turns)
