"""The catalog: one gettext PO file a page, which people review, correct and commit."""

from __future__ import annotations

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from mkdocs_ko_translate.errors import CatalogError, InputError
from mkdocs_ko_translate.storage.cache import digest

FORMAT_VERSION = 1
SITE_FILE = "mkdocs.yml.po"
MAX_BYTES = 50_000_000
_VERSION_HEADER = "X-Ko-Translate-Format"
_HEADERS = {
    "Project-Id-Version": "docs",
    "Language": "ko",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=1; plural=0;",
}
_MACHINE_NOTE = re.compile(r"^machine ([0-9a-f]{8})$\n?", re.MULTILINE)
_CONFLICT = re.compile(r"<{7}|={7}|>{7}|\|{7}")
_WELL_FORMED = re.compile(
    r'(?:#~ *)?(?:(msgctxt|msgid|msgstr)\s+)?"(?:[^"\\]|\\.)*+"|#(?!~ *["m]).*|'
)


def fingerprint(korean: str) -> str:
    return digest(korean)[:8]


@dataclass(slots=True, frozen=True)
class Entry:
    english: str
    """Inline Markdown, as is `korean`."""
    korean: str = ""
    context: str = ""
    """`title` where a page has the same English as a title and as other text."""
    fuzzy: bool = False
    machine: str = ""
    """The fingerprint of what the machine wrote, which shows whether a person has changed it."""
    previous: str = ""
    """The English that this entry translated before the page was edited."""
    obsolete: bool = False
    comment: str = ""
    notes: str = ""
    flags: tuple[str, ...] = ()
    verdicts: tuple[str, ...] = ()
    """The keys of the doubts that a model has settled in this Korean's favour."""
    failed: str = ""
    """The retry key under which a model gave up on this English."""
    is_format_1: bool = False
    """True where this Korean was stored before doubts were put to a model."""
    file: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)

    @property
    def human_edited(self) -> bool:
        """True once a person has approved or reworded the Korean."""
        return bool(self.korean) and (not self.fuzzy or self.machine != fingerprint(self.korean))


def file_for(page: str) -> str:
    name = str(PurePosixPath(page).with_suffix(".po")) if page else SITE_FILE
    return unicodedata.normalize("NFC", name)


class Catalog:
    """All files under one folder, by their path within it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, list[Entry]] = {}
        self.broken: dict[str, CatalogError] = {}
        self._paths: dict[str, Path] = {}
        self._headers: dict[str, tuple[str, dict[str, str]]] = {}
        for path in sorted(folder.rglob("*.po")):
            name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
            self._paths[name] = path
            try:
                self.files[name] = self._read(path, name)
            except CatalogError as error:
                self.broken[name] = error

    def __bool__(self) -> bool:
        return bool(self._paths)

    def write(self, name: str, entries: list[Entry]) -> bool:
        """Replace one file atomically, or delete it if empty. Say whether anything changed."""
        if name in self.broken or entries == self.files.get(name, []):
            return False
        path = self._paths.setdefault(name, self.folder / name)
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            if entries:
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_text(self._format(name, entries), encoding="utf-8", newline="\n")
                draft.replace(path)
            else:
                path.unlink()
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise InputError(f"{path} cannot be written ({error.strerror}).") from error
        self.files[name] = entries
        return True

    def _format(self, name: str, entries: list[Entry]) -> str:
        import polib

        po = polib.POFile(wrapwidth=0)  # one line a string keeps diffs to the entry
        po.header, headers = self._headers.get(name, ("", {}))
        po.metadata = _HEADERS | headers | {"Content-Type": _HEADERS["Content-Type"]}
        po.metadata[_VERSION_HEADER] = str(FORMAT_VERSION)
        for entry in entries:
            notes = [f"machine {entry.machine}"] * bool(entry.machine) + [entry.notes]
            po.append(
                polib.POEntry(
                    msgid=entry.english,
                    msgstr=entry.korean,
                    msgctxt=entry.context or None,
                    flags=["fuzzy"] * entry.fuzzy + list(entry.flags),
                    comment="\n".join(notes).strip(),
                    tcomment=entry.comment,
                    previous_msgid=None if entry.obsolete else entry.previous or None,
                    obsolete=entry.obsolete,
                )
            )
        return str(po)

    def _read(self, path: Path, name: str) -> list[Entry]:
        import polib  # a site without a catalog never needs it

        text = _read_text(path)
        lines = _lines_of_translations(text)
        try:
            po = polib.pofile(text + "\n")
        except OSError as error:
            at = re.search(r"line (\d+)", str(error))
            raise CatalogError("this is not valid PO syntax", int(at[1]) if at else 1) from error
        if po.metadata.get(_VERSION_HEADER, "1") != str(FORMAT_VERSION):
            raise CatalogError("a newer mkdocs-ko-translate wrote this file: upgrade to read it", 1)
        self._headers[name] = po.header, po.metadata
        entries: dict[tuple[str, str, bool], Entry] = {}
        for item, line in zip(po, lines[len(lines) - len(po) :], strict=True):
            machine = _MACHINE_NOTE.search(item.comment)
            entry = Entry(
                english=item.msgid,
                korean=unicodedata.normalize("NFC", item.msgstr),
                context=item.msgctxt or "",
                fuzzy=item.fuzzy,
                machine=machine[1] if machine else "",
                previous=item.previous_msgid or "",
                obsolete=bool(item.obsolete),
                comment=item.tcomment,
                notes=_MACHINE_NOTE.sub("", item.comment).strip(),
                flags=tuple(flag for flag in item.flags if flag != "fuzzy"),
                file=name,
                line=line,
            )
            first = entries.setdefault((entry.english, entry.context, entry.obsolete), entry)
            if first.korean != entry.korean:
                raise CatalogError(
                    f"line {first.line} translates the same English: remove one", line
                )
        return list(entries.values())


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CatalogError(f"the file is over {MAX_BYTES // 10**6} MB", 1)
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise CatalogError("the file is not UTF-8: save it as UTF-8", line) from error
    except OSError as error:
        raise CatalogError(f"the file cannot be read ({error.strerror})", 1) from error


def _lines_of_translations(text: str) -> list[int]:
    """List the line of each msgstr, refusing what polib would misread without a word."""
    found, awaiting = [], 0
    for number, line in enumerate(text.splitlines(), 1):
        if _CONFLICT.match(line):
            raise CatalogError("a merge conflict is unresolved", number)
        match = _WELL_FORMED.fullmatch(line.strip())
        if not match:
            raise CatalogError('expected one string in straight quotes, with \\" inside', number)
        if match[1] == "msgid" and awaiting:
            break
        if match[1] == "msgstr" and not awaiting:
            raise CatalogError("this msgstr has no msgid", number)
        if match[1] == "msgstr":
            found.append(number)
        awaiting = {"msgid": number, "msgstr": 0}.get(match[1], awaiting)
    if awaiting:
        raise CatalogError("this msgid has no msgstr", awaiting)
    return found
