"""A catalog file's text as entries, and back.

polib is not used because it misreads a stray quote in silence, drops the comments of obsolete
entries, and moves those entries to the end, where any two branches conflict.

Other programs keep an entry's plain `#` comments with its Korean. They drop flags that they do not
know, and msgmerge takes the `#.` comments from another file. So what must last is a plain comment.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from mkdocs_ko_translate.errors import CatalogError
from mkdocs_ko_translate.segment import INVISIBLE, composed
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.storage.catalog_entry import (
    ANOTHER_SENSE,
    Entry,
    Message,
    about_sense,
    fingerprint,
    is_about_sense,
)

FORMAT_VERSION = 2
_VERSION_HEADER = "X-Ko-Translate-Format"
_HEADERS = {
    "Project-Id-Version": "docs",
    "Language": "ko",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=1; plural=0;",
}
_REVISION_NOTE = "revises a correction"
_DRAFT_NOTE = "unread by the editor"
_WAIVER = "ignore-"
_MSGCAT_CONFLICT = "#-#-#-#-#"
_GIT_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})", re.MULTILINE)
_OUR_MARK = re.compile(f"{_VERSION_HEADER}:|^#\\. machine [0-9a-f]{{8}}".encode(), re.MULTILINE)

_MARGIN = r"[ \t]*+(?:#~[ \t]*+)?"
_COMMENT_START = r'#(?!~[ \t]*+(?:"|msg))'
# A block is the lines that seem meant as one entry, whether they are well formed or not.
_BLOCK = re.compile(
    rf"(?=.)(?:(?!{_MARGIN}msg(?:id|str)).*+\n)*+"
    rf"(?P<body>.++\n(?:\s*+{_MARGIN}(?:\"|msgstr).*+\n"
    rf"|(?!{_MARGIN}msg(?:ctxt|id)\b)[ \t]*+[^#\s].*+\n)*+)?"
)
_QUOTED = r'"((?:[^"\\\n]++|\\.)*+)"'
_STRING = re.compile(_QUOTED)
_STRINGS = rf"[ \t]*+{_QUOTED}[ \t]*+\n(?:\s*+{_MARGIN}{_QUOTED}[ \t]*+\n)*+"
# Every part is optional, so that the end of a match shows where a block goes wrong.
_ENTRY = re.compile(
    rf"(?P<comments>(?:[ \t]*+(?:{_COMMENT_START}.*+)?\n)*+)"
    + "".join(rf"(?:\s*+{_MARGIN}{k}(?P<{k}>{_STRINGS}))?" for k in ("msgctxt", "msgid", "msgstr"))
    + r"\s*+"
)
_WELL_FORMED = re.compile(rf"{_COMMENT_START}|{_MARGIN}msg(?:ctxt|id|str){_STRINGS}|\Z")
_LOOSE_STRINGS = rf'(.*(?:\n{_MARGIN}".*)*)'
_LOOSE_MESSAGE = re.compile(
    rf"^(?:{_MARGIN}msgctxt{_LOOSE_STRINGS}\s*)?{_MARGIN}msgid\b{_LOOSE_STRINGS}", re.MULTILINE
)
_COMMENT = re.compile(
    rf"#\.? (?P<separator>{_MSGCAT_CONFLICT}).*"
    r"|#\.? machine (?P<machine>[0-9a-f]{8})|# english (?P<english>[0-9a-f]{8})"
    r"|#\. verdict (?P<verdict>.+)|#\. failed (?P<failed>.+)"
    r"|#\. proofread (?P<proofread>.+)|#\. finding (?P<finding>.+)"
    rf"|#\. (?P<revision>{_REVISION_NOTE})|#\. (?P<draft>{_DRAFT_NOTE})"
    rf"|# *(?P<waivers>(?:{_WAIVER}[\w-]++[, ]*)+)"
    # Older versions of gettext write a `#=` line back as `# =`.
    rf"|#(?:[,=]| =(?= *(?:fuzzy|{_WAIVER})))(?P<flags>.*)"
    r"|#~?\|(?P<previous>.*)|(?P<note>#[.:].*)|# ?(?P<remark>.*)"
)
_FLAG = re.compile(r"[^,\s:]*:[^,]*|[^,\s]+")  # one with a value may have spaces
_ESCAPES = dict(zip('\\"\n\r\t\v\b\f\a', '\\"nrtvbfa', strict=True))
_ESCAPED = str.maketrans({char: f"\\{letter}" for char, letter in _ESCAPES.items()})
_UNESCAPED = {letter.encode(): char.encode() for char, letter in _ESCAPES.items()}
_ESCAPE = re.compile(rb"\\(?:(?P<octal>[0-7]{1,3})|x(?P<hex>[0-9A-Fa-f]+)|(?P<letter>.))")

_Comments = dict[str, list[str]]


@dataclass(slots=True)
class CatalogFile:
    """A file as it was read."""

    entries: list[Entry] = field(default_factory=list)
    """In order. A merge may have left two for one message."""
    blocks: dict[Entry, str] = field(default_factory=dict)
    """The text of each entry that can be written back as it stands."""
    errors: list[CatalogError] = field(default_factory=list)
    malformed: dict[int, str] = field(default_factory=dict)
    """The blocks that are no entry, by their first line. They stay for a person to mend."""
    preamble: str = "#\n"
    ending: str = ""
    """What stands below the last entry."""
    headers: dict[str, str] = field(default_factory=dict)
    newline: str = "\n"

    @property
    def has_other_text(self) -> bool:
        """True if a person wrote something here that is in no entry."""
        return bool(self.malformed or re.search(r"\w", self.preamble + self.ending))


def is_marked(data: bytes) -> bool:
    """Say whether a PO file shows that this program wrote it."""
    return _OUR_MARK.search(data) is not None


def parse(text: str, name: str) -> CatalogFile:
    """Read the entries that are well formed. Raise only where none can be relied on."""
    file = CatalogFile(newline="\r\n" if "\r\n" in text else "\n")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip() + "\n"
    if conflict := _GIT_CONFLICT.search(text):
        raise CatalogError("a merge conflict is unresolved", _line_at(text, conflict.start(), 1))
    corrections: dict[Message, Entry] = {}
    line, counted = 1, 0
    for block in _BLOCK.finditer(text):
        line += text.count("\n", counted, block.start())
        counted = block.start()
        if not block["body"]:
            file.ending = block[0]
        try:
            _read_block(file, block[0], name, line, corrections)
        except CatalogError as error:
            if block["body"]:
                file.malformed[line] = block[0]
            file.errors.append(error)
            if Message("") in messages_in(block[0]) and not file.headers:
                raise  # the header, which says whether this version can read the rest
    if file.headers.get(_VERSION_HEADER, "1") not in ("1", str(FORMAT_VERSION)):
        raise CatalogError("a newer mkdocs-ko-translate wrote this file: upgrade to read it", 1)
    return file


def write(entries: Sequence[Entry], old: CatalogFile) -> str:
    """Give a file's new text, in which whatever has not changed stands as it stood in `old`."""
    headers = old.headers | {k: v for k, v in _HEADERS.items() if k not in old.headers}
    headers |= {"Content-Type": _HEADERS["Content-Type"], _VERSION_HEADER: str(FORMAT_VERSION)}
    lines = "".join(_quoted(f"{key}: {value}\n") + "\n" for key, value in headers.items())
    malformed = _malformed_after(entries, old)
    blocks = [f'{old.preamble}msgid ""\nmsgstr ""\n{lines}', *malformed.pop(None, ())]
    for entry in entries:
        blocks += [old.blocks.get(entry) or _block(entry), *malformed.pop(entry.message, ())]
    if old.ending:
        blocks.append(old.ending)
    return "\n".join(blocks).replace("\n", old.newline)


def as_stored(korean: str, english: str) -> str:
    """Compose the Hangul, and drop the invisible characters that the English does not have."""
    visible = INVISIBLE.sub(lambda m: m[0] if m[0] in english else "", korean)
    return unicodedata.normalize("NFC", visible)


def messages_in(text: str) -> list[Message]:
    """Give the messages that malformed text seems to have entries for."""

    def loosely(strings: str) -> str:
        lines = (re.sub(r'^[\s#~]*["“”]?|["“”]?\s*$', "", line) for line in strings.split("\n"))
        return _unescaped("".join(lines)).decode(errors="replace")

    found = _LOOSE_MESSAGE.findall(text)
    return [Message(loosely(english), loosely(context)) for context, english in found]


def _malformed_after(entries: Sequence[Entry], old: CatalogFile) -> dict[Message | None, list[str]]:
    """File each malformed block under the last entry above it that stays."""
    staying = {entry.message for entry in entries}
    messages = {entry.line: entry.message for entry in old.entries if entry.message in staying}
    after: dict[Message | None, list[str]] = defaultdict(list)
    above = None
    for line in sorted([*messages, *old.malformed]):
        above = messages.get(line, above)
        if line in old.malformed:
            after[above].append(old.malformed[line])
    return after


def _read_block(
    file: CatalogFile, block: str, name: str, line: int, corrections: dict[Message, Entry]
) -> None:
    """Add a block to `file`. `corrections` are those of the blocks above."""
    match = _ENTRY.match(block)
    assert match
    if match["comments"] == block:
        return
    if not (match["msgid"] and match["msgstr"]) or match.end() < len(block):
        cause, offset = _syntax_error(match)
        raise CatalogError(cause, _line_at(block, offset, line))
    line = _line_at(block, match.start("msgstr"), line)
    comments = _comments_by_kind(match["comments"])
    try:
        entry = _entry(match, comments, name, line)
    except UnicodeDecodeError as error:
        raise CatalogError("an escape is not UTF-8: write a backslash as \\\\", line) from error
    if not (entry.english or entry.context):
        fields = (header.partition(":") for header in entry.korean.split("\n"))
        file.headers |= {key: value.strip() for key, colon, value in fields if colon}
        file.preamble = match["comments"]
        return
    if _MSGCAT_CONFLICT in entry.korean and _MSGCAT_CONFLICT not in entry.english:
        raise CatalogError("msgcat has joined several translations here: keep one", line)
    marks = comments["english"]
    has_own_mark = _english_mark(entry) in marks
    if not has_own_mark and _is_guess(entry, marks):
        file.entries.append(_set_aside(entry, marks))
        return
    if entry.human_edited and not entry.obsolete:
        first = corrections.setdefault(entry.message, entry)
        if first.korean != entry.korean:
            cause = f"line {first.line} translates the same English"
            raise CatalogError(f"{cause}: remove one, or give it a msgctxt", line)
    file.entries.append(entry)
    if (has_own_mark or not marks) and _WAIVER not in "".join(comments["flags"]):
        file.blocks[entry] = block


def _line_at(text: str, offset: int, first_line: int) -> int:
    return first_line + text.count("\n", 0, offset)


def _syntax_error(match: re.Match[str]) -> tuple[str, int]:
    """Give the cause, and its offset in the block."""
    if not _WELL_FORMED.match(match.string, match.end()):
        return 'expected one string in straight quotes, with \\" inside', match.end()
    if match["msgid"] and not match["msgstr"]:
        return "this msgid has no msgstr", match.start("msgid")
    if match["msgstr"]:
        return "this msgstr has no msgid", match.end() if match["msgid"] else match.start("msgstr")
    return "this msgctxt has no msgid", match.start("msgctxt")


def _english_mark(entry: Entry) -> str:
    """Name the English that an entry's Korean is for. Superseded Korean is for none."""
    return digest(entry.context if entry.is_superseded else entry.english)[:8]


def _is_guess(entry: Entry, other_marks: Sequence[str]) -> bool:
    """Say whether msgmerge has copied this Korean from other English, and nobody approved it."""
    if not (entry.fuzzy and entry.korean):
        return False
    return bool(other_marks) or (entry.human_edited and entry.previous not in ("", entry.english))


def _set_aside(guess: Entry, marks: Sequence[str]) -> Entry:
    """Give the Korean back to the English that it came from, where that is known."""
    original = replace(guess, english=guess.previous)
    if guess.previous and (not marks or _english_mark(original) in marks):
        return original.retired()
    return guess.superseded()


def _unescaped(text: str) -> bytes:
    def byte(escape: re.Match[bytes]) -> bytes:
        if escape["letter"]:
            return _UNESCAPED.get(escape["letter"], escape[0])
        number = int(escape["octal"], 8) if escape["octal"] else int(escape["hex"], 16)
        return bytes([number % 256])

    return _ESCAPE.sub(byte, text.encode())


def _unquoted(strings: str) -> str:
    pieces = _STRING.findall(strings)
    if "\\" not in strings:
        return "".join(pieces)
    return b"".join(map(_unescaped, pieces)).decode()


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPED)}"'


def _pair_fingerprint(english: str, korean: str) -> str:
    return digest(english, korean)[:8]


def _comments_by_kind(text: str) -> _Comments:
    comments: _Comments = defaultdict(list)
    for line in text.split("\n"):
        match = _COMMENT.fullmatch(line.strip())
        if not (match and match.lastgroup):
            continue
        if match.lastgroup == "note" and match[0][1] == "." and comments["finding"]:
            comments["finding"][-1] += match[0][2:]  # an editor has wrapped it
        else:
            comments[match.lastgroup].append(match[match.lastgroup])
    return comments


def _entry(match: re.Match[str], comments: _Comments, name: str, line: int) -> Entry:
    english = composed(_unquoted(match["msgid"]))
    stored = unicodedata.normalize("NFC", _unquoted(match["msgstr"]))
    korean = as_stored(stored, english)
    machine, cleared = "".join(comments["machine"][-1:]), _cleared(comments["verdict"])
    is_current = fingerprint(stored) in comments["machine"]
    is_format_1 = not is_current and fingerprint(stored, is_format_1=True) in comments["machine"]
    if is_current or is_format_1:
        machine = fingerprint(korean)
    else:
        cleared = about_sense(cleared)
    proofread = None
    if comments["proofread"] and _pair_fingerprint(english, korean) in comments["proofread"]:
        proofread = tuple(comments["finding"])
    flags = _FLAG.findall(",".join(comments["flags"] + comments["waivers"]))
    return Entry(
        english,
        korean,
        composed(_unquoted(match["msgctxt"] or "")),
        fuzzy="fuzzy" in flags,
        machine=machine,
        previous=_unquoted("\n".join(comments["previous"]).partition(" msgid ")[2]),
        obsolete=match.string[match.end("comments") :].lstrip().startswith("#~"),
        comment="\n".join(comments["remark"]).strip("\n"),
        notes="\n".join(comments["note"]),
        waived=frozenset(f.removeprefix(_WAIVER) for f in flags if f.startswith(_WAIVER)),
        flags=tuple(f for f in flags if f != "fuzzy" and not f.startswith(_WAIVER)),
        cleared=tuple(cleared.items()),
        is_draft=bool(comments["draft"]),
        failed="".join(comments["failed"][-1:]),
        is_format_1=is_format_1,
        is_revision=bool(comments["revision"]),
        proofread=proofread,
        file=name,
        line=line,
    )


def _cleared(verdicts: Sequence[str]) -> dict[str, str]:
    """Read `key | reason`. A bare key is an earlier version's, which also covered repeats."""
    cleared = {}
    for verdict in verdicts:
        key, _, reason = verdict.partition(" | ")
        if reason:
            cleared[key] = reason
        elif is_about_sense(key):
            cleared[key] = cleared[key.replace("kept-term:", "repeat:")] = ANOTHER_SENSE
    return cleared


def _block(entry: Entry) -> str:
    margin = "#~ " if entry.obsolete else ""
    strings = {"msgctxt": entry.context} if entry.context else {}
    strings |= {"msgid": entry.english, "msgstr": entry.korean}
    lines = [*_comment_lines(entry), *(f"{margin}{k} {_quoted(v)}" for k, v in strings.items())]
    return "\n".join(lines) + "\n"


def _comment_lines(entry: Entry) -> Iterator[str]:
    if entry.comment:
        yield from (f"# {line}".rstrip() for line in entry.comment.split("\n"))
    yield from (f"# {_WAIVER}{check}" for check in sorted(entry.waived))
    yield f"# english {_english_mark(entry)}"
    if entry.machine:
        # Other programs drop an obsolete entry's `#.` lines, which would make it a person's.
        mark = "#" if entry.obsolete and not entry.human_edited else "#."
        old = fingerprint(entry.korean, is_format_1=True)
        yield f"{mark} machine {old if entry.is_format_1 else entry.machine}"
    if entry.notes:
        yield entry.notes
    notes = [_REVISION_NOTE] if entry.is_revision else []
    if entry.is_draft:
        notes.append(_DRAFT_NOTE)
    notes += [f"verdict {key} | {reason}" for key, reason in entry.cleared]
    if entry.failed:
        notes.append(f"failed {entry.failed}")
    if entry.proofread is not None:
        notes.append(f"proofread {_pair_fingerprint(entry.english, entry.korean)}")
        notes += [f"finding {finding}" for finding in entry.proofread]
    yield from (f"#. {' '.join(note.split())}" for note in notes)
    flags = ("fuzzy", *entry.flags) if entry.fuzzy else entry.flags
    if flags:
        yield f"#, {', '.join(flags)}"
    if entry.previous and not entry.obsolete:
        yield f"#| msgid {_quoted(entry.previous)}"
