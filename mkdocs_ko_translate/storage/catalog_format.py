"""A catalog file's text as entries, and back.

polib is not used because it misreads a stray quote in silence, drops the comments of obsolete
entries, and moves those entries to the end, where any two branches conflict.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from mkdocs_ko_translate.errors import CatalogError
from mkdocs_ko_translate.storage.cache import digest
from mkdocs_ko_translate.storage.catalog_entry import Entry, Message, fingerprint, term_verdicts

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
_OUR_MARK = re.compile(f"{_VERSION_HEADER}:|^#\\. machine [0-9a-f]{{8}}".encode(), re.MULTILINE)

_QUOTED = r'"((?:[^"\\\n]++|\\.)*+)"'
_MARGIN = r"[ \t]*+(?:#~[ \t]*+)?"
_STRINGS = rf"[ \t]*+{_QUOTED}[ \t]*+\n(?:\s*+{_MARGIN}{_QUOTED}[ \t]*+\n)*+"
_COMMENTS = r'(?:[ \t]*+(?:#(?!~[ \t]*+["m]).*+)?\n)*+'
# Every part is optional, so that the end of a match shows where a file goes wrong.
_ENTRY = re.compile(
    rf"\s*+(?P<comments>{_COMMENTS})"
    + "".join(rf"(?:\s*+{_MARGIN}{k}(?P<{k}>{_STRINGS}))?" for k in ("msgctxt", "msgid", "msgstr"))
    + r"\s*+"
)
_OBSOLETE = re.compile(r"\s*#~")
_STRING = re.compile(_QUOTED)
_WELL_FORMED = re.compile(rf"#(?!~[ \t]*[\"m])|{_MARGIN}msg(?:ctxt|id|str){_STRINGS}|\Z")
_CONFLICT = re.compile(r"<{7}|={7}|>{7}|\|{7}")
_OUR_NOTE = re.compile(
    rf"#\. (?P<name>verdict|failed|proofread|finding) (?P<value>.+)|#\. {_REVISION_NOTE}"
    r"|#\.? machine (?P<machine>[0-9a-f]{8})"
)
_ESCAPES = dict(zip('\\"\n\r\t\v\b\f\a', '\\"nrtvbfa', strict=True))
_ESCAPED = str.maketrans({char: f"\\{letter}" for char, letter in _ESCAPES.items()})
_UNESCAPED = {f"\\{letter}": char for char, letter in _ESCAPES.items()}
# Joiners are invisible too, but emoji and other scripts need them: only those in Korean go.
_INVISIBLE = re.compile(
    "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|[\u200c\u200d](?:(?<=[ -~가-힣].)|(?=[ -~가-힣]))"
)


@dataclass(slots=True)
class CatalogFile:
    """A file as it was read."""

    entries: list[Entry] = field(default_factory=list)
    """In order. A merge may have left two for one message."""
    blocks: list[str] = field(default_factory=list)
    """The text of each entry, which is written back as it is unless the entry changes."""
    preamble: str = "#\n"
    headers: dict[str, str] = field(default_factory=dict)
    newline: str = "\n"


def is_marked(data: bytes) -> bool:
    """Say whether a PO file shows that this program wrote it."""
    return _OUR_MARK.search(data) is not None


def parse(text: str, name: str) -> CatalogFile:
    file = CatalogFile(newline="\r\n" if "\r\n" in text else "\n")
    text = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    position, counted, line = 0, 0, 1
    while position < len(text) and (match := _ENTRY.match(text, position)):
        position = match.end()
        if not (match["msgid"] and match["msgstr"]):
            if position == len(text) and not any(match.group("msgctxt", "msgid", "msgstr")):
                break
            raise _syntax_error(text, match)
        line += text.count("\n", counted, counted := match.start("msgstr"))
        entry = _entry(match, name, line)
        if entry.english or entry.context:
            file.entries.append(entry)
            file.blocks.append(match[0].strip() + "\n")
        else:
            fields = (header.partition(":") for header in entry.korean.split("\n") if header)
            file.preamble, file.headers = match["comments"], {k: v.strip() for k, _, v in fields}
    if file.headers.get(_VERSION_HEADER, "1") not in ("1", str(FORMAT_VERSION)):
        raise CatalogError("a newer mkdocs-ko-translate wrote this file: upgrade to read it", 1)
    return file


def write(entries: Sequence[Entry], old: CatalogFile) -> str:
    """Give a file's new text, in which whatever has not changed stands as it stood in `old`."""
    headers = old.headers | {k: v for k, v in _HEADERS.items() if k not in old.headers}
    headers |= {"Content-Type": _HEADERS["Content-Type"], _VERSION_HEADER: str(FORMAT_VERSION)}
    lines = "".join(_quoted(f"{key}: {value}\n") + "\n" for key, value in headers.items())
    unchanged = dict(zip(old.entries, old.blocks, strict=True))
    blocks = (unchanged.get(entry) or _block(entry) for entry in entries)
    text = "\n".join([f'{old.preamble}msgid ""\nmsgstr ""\n{lines}', *blocks])
    return text.replace("\n", old.newline)


def as_stored(korean: str, english: str) -> str:
    """Compose the Hangul, and drop the invisible characters that the English does not have."""
    visible = _INVISIBLE.sub(lambda m: m[0] if m[0] in english else "", korean)
    return unicodedata.normalize("NFC", visible)


def may_hold(text: str, message: Message) -> bool:
    """Say whether a file that cannot be parsed seems to have an entry for this English."""
    return f"msgid {_quoted(message.english)}" in text


def _syntax_error(text: str, match: re.Match[str]) -> CatalogError:
    at = match.end()
    if match["msgstr"]:
        cause, at = "this msgstr has no msgid", match.start("msgstr")
    elif _CONFLICT.match(text, at):
        cause = "a merge conflict is unresolved"
    elif not _WELL_FORMED.match(text, at):
        cause = 'expected one string in straight quotes, with \\" inside'
    elif match["msgid"]:
        cause, at = "this msgid has no msgstr", match.start("msgid")
    else:
        cause, at = "this msgctxt has no msgid", match.start("msgctxt")
    return CatalogError(cause, text.count("\n", 0, at) + 1)


def _unquoted(strings: str) -> str:
    text = "".join(_STRING.findall(strings))
    return re.sub(r"\\.", lambda m: _UNESCAPED.get(m[0], m[0]), text) if "\\" in text else text


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPED)}"'


def _pair_fingerprint(english: str, korean: str) -> str:
    return digest(english, korean)[:8]


def _entry(match: re.Match[str], name: str, line: int) -> Entry:
    english = _unquoted(match["msgid"])
    stored = unicodedata.normalize("NFC", _unquoted(match["msgstr"]))
    korean = as_stored(stored, english)
    fields = _comment_fields(match["comments"]) if match["comments"] else {}
    machine = fields.get("machine")
    is_current = bool(machine) and machine == fingerprint(stored)
    is_format_1 = not is_current and machine == fingerprint(stored, is_format_1=True)
    if is_current or is_format_1:
        fields["machine"] = fingerprint(korean)
    elif "verdicts" in fields:
        fields["verdicts"] = term_verdicts(fields["verdicts"])
    pair, findings = fields.pop("pair", None), fields.pop("findings", ())
    return Entry(
        english,
        korean,
        _unquoted(match["msgctxt"]) if match["msgctxt"] else "",
        obsolete=bool(_OBSOLETE.match(match.string, match.end("comments"))),
        is_format_1=is_format_1,
        proofread=findings if pair and pair == _pair_fingerprint(english, korean) else None,
        file=name,
        line=line,
        **fields,
    )


def _comment_fields(comments: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}

    def add(name: str, line: str) -> None:
        fields[name] = f"{fields[name]}\n{line}" if name in fields else line

    for line in filter(None, map(str.strip, comments.split("\n"))):
        if line.startswith("#,"):
            flags = [*fields.get("flags", ()), *filter(None, map(str.strip, line[2:].split(",")))]
            fields["fuzzy"] = fields.get("fuzzy") or "fuzzy" in flags
            fields["flags"] = tuple(flag for flag in flags if flag != "fuzzy")
        elif not (note := _OUR_NOTE.fullmatch(line)):
            if line.startswith(("#|", "#~|")):
                add("previous", line)
            elif line.startswith("#.") and "findings" in fields:  # an editor has wrapped it
                fields["findings"] = (*fields["findings"][:-1], fields["findings"][-1] + line[2:])
            elif line.startswith(("#.", "#:")):
                add("notes", line)
            else:
                add("comment", line[1:].removeprefix(" "))
        elif note["machine"]:
            fields["machine"] = note["machine"]
        elif note["name"] in ("verdict", "finding"):
            name = note["name"] + "s"
            fields[name] = (*fields.get(name, ()), note["value"])
        elif note["name"]:
            fields["pair" if note["name"] == "proofread" else "failed"] = note["value"]
        else:
            fields["is_revision"] = True
    if "previous" in fields:
        fields["previous"] = _unquoted(fields["previous"].partition("| msgid")[2])
    return fields


def _block(entry: Entry) -> str:
    margin = "#~ " if entry.obsolete else ""
    strings = {"msgctxt": entry.context} if entry.context else {}
    strings |= {"msgid": entry.english, "msgstr": entry.korean}
    lines = [*_comments(entry), *(f"{margin}{k} {_quoted(v)}" for k, v in strings.items())]
    return "\n".join(lines) + "\n"


def _comments(entry: Entry) -> Iterator[str]:
    if entry.comment:
        yield from (f"# {line}".rstrip() for line in entry.comment.split("\n"))
    if entry.machine:
        # Other programs drop an obsolete entry's `#.` lines, which would make it a person's.
        mark = "#" if entry.obsolete and not entry.human_edited else "#."
        old = fingerprint(entry.korean, is_format_1=True)
        yield f"{mark} machine {old if entry.is_format_1 else entry.machine}"
    if entry.notes:
        yield entry.notes
    notes = [_REVISION_NOTE] if entry.is_revision else []
    notes += [f"verdict {key}" for key in entry.verdicts]
    if entry.failed:
        notes.append(f"failed {entry.failed}")
    if entry.proofread is not None:
        notes.append(f"proofread {_pair_fingerprint(entry.english, entry.korean)}")
        notes += [f"finding {finding}" for finding in entry.proofread]
    yield from (f"#. {' '.join(note.split())}" for note in notes)
    if flags := ("fuzzy", *entry.flags) if entry.fuzzy else entry.flags:
        yield f"#, {', '.join(flags)}"
    if entry.previous and not entry.obsolete:
        yield f"#| msgid {_quoted(entry.previous)}"
