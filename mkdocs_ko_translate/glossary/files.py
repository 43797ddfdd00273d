"""Glossaries kept in YAML, CSV or TSV files."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from mkdocs_ko_translate.errors import InputError, MissingFileError
from mkdocs_ko_translate.glossary import strict_yaml
from mkdocs_ko_translate.glossary.terms import (
    Term,
    make_term,
    refuse_unknown,
    terms_from_yaml,
    truth,
)

MAX_BYTES = 20_000_000
YAML_SUFFIXES = (".yml", ".yaml")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
_HEADERS = {
    "english": "en english term terms source 영어 영문 원문 용어 원어",
    "ko": "ko korean target translation 한국어 한글 국문 번역 번역어 대역어",
    "keep": "keep donottranslate 유지 원문유지 번역안함",
    "accept": "accept accepted alternatives alternative 허용 대체어 동의어",
    "avoid": "avoid forbidden 금지 금지어 지양",
    "except": "except exception exceptions 예외 제외",
    "bilingual": "bilingual 병기",
    "note": "note notes comment comments description definition 비고 설명 메모 참고",
    "pronunciation": "pronunciation reading 발음",
}
_COLUMN_OF = {name: column for column, names in _HEADERS.items() for name in names.split()}
_HANGUL = re.compile("[가-힣]")

_TableRow = tuple[int, list[str]]


def read_glossary(path: Path, name: str) -> list[Term]:
    """`name` is the path as the user wrote it."""
    if not path.is_file():
        message = f"{name} does not exist. Paths start from the folder of the site's configuration."
        raise MissingFileError(message, path)
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{name} is over {MAX_BYTES // 10**6} MB. Split it into smaller files.")
    suffix = path.suffix.lower()
    if suffix not in YAML_SUFFIXES + TABLE_SUFFIXES:
        raise InputError(f"{name}: save the glossary as .yml, .csv or .tsv.")
    return parse_glossary(path.read_bytes(), suffix, name)


def parse_glossary(data: bytes, suffix: str, name: str) -> list[Term]:
    text = unicodedata.normalize("NFC", data.decode(encoding_of(data, name)).removeprefix("\ufeff"))
    if not text.strip():  # a failed export must not switch the policy off
        raise InputError(f"{name} is empty. Save it again, or remove it from `files`.")
    return list(_from_yaml(text, name) if suffix in YAML_SUFFIXES else _from_table(text, name))


def encoding_of(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # slow to import, and only files need it

    # Korean Excel writes CP949 for "CSV" and UTF-16 for "Unicode text".
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=1.0).best()
    if best is None:
        raise InputError(f"{name} is not UTF-8, UTF-16 or CP949. Save it as UTF-8.")
    return best.encoding


def table_layout(text: str, name: str) -> tuple[str, list[str]]:
    """Give a table's separator, and the field that each column holds."""
    separator, rows = _rows(text, name)
    return separator, _split_header(rows, name)[0]


def _from_yaml(text: str, name: str) -> Iterator[Term]:
    section = strict_yaml.load(text, name) or {}
    if not isinstance(section, dict):
        raise InputError(f"{name}: list the terms under `keep:` and `translate:`.")
    refuse_unknown(section, ("keep", "translate"), name)
    return terms_from_yaml(section, name)


def _split_header(rows: list[_TableRow], name: str) -> tuple[list[str], list[_TableRow]]:
    header = next((i for i, (_, cells) in enumerate(rows[:20]) if _is_header(cells)), None)
    if header is not None:
        return _columns(rows[header][1]), rows[header + 1 :]
    if all(not cell or _HANGUL.search(cell) for _, cells in rows[:1] for cell in cells[1:]):
        return ["english", "ko"], rows
    raise InputError(
        f"{name}, line {rows[0][0]}: these column names are unknown. "
        "Name the columns `english` and `korean`."
    )


def _from_table(text: str, name: str) -> Iterator[Term]:
    columns, rows = _split_header(_rows(text, name)[1], name)
    for line, cells in rows:
        place = f"{name}, line {line}"
        if any(cells[len(columns) :]):
            raise InputError(
                f"{place}: more cells than columns. Put a cell with a comma in quotes."
            )
        if not _is_header(cells):  # it comes again where two files were joined
            yield _term_of(dict(zip(columns, cells, strict=False)), place)


def _rows(text: str, name: str) -> tuple[str, list[_TableRow]]:
    """Split by the separator that gives a header, or else the most cells."""
    text = re.sub(r"\Asep=.", "", text)  # Excel's hint

    def split(sample: str, separator: str) -> list[_TableRow]:
        reader = csv.reader(
            io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True
        )
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        return [row for row in rows if any(row[1]) and not row[1][0].startswith("# ")]

    def merit(separator: str) -> tuple[int, int]:
        rows = [cells for _, cells in split(text[:4000], separator)]
        header = next(filter(_is_header, rows), [])
        return len(header), sum(len(cells) > 1 for cells in rows)

    try:
        separator = max(",\t;|", key=merit)
        rows = split(text, separator)
    except csv.Error as error:
        raise InputError(f"{name}: {error}. Look for a quote that is not closed.") from error
    for line, cells in rows if text.count('"') % 2 else ():
        if any(cell.count("\n") > 1 for cell in cells):
            raise InputError(f"{name}, before line {line}: a quote is not closed.")
    return separator, rows


def _columns(cells: list[str]) -> list[str]:
    return [
        _COLUMN_OF.get(re.sub(r"\(.*\)|(?<=\w)[ _]?(?:terms?|용어)$|[\W_]", "", cell.lower()), "")
        for cell in cells
    ]


def _is_header(cells: list[str]) -> bool:
    if len(cells[0]) > 30:
        return False
    columns = _columns(cells)
    if len(cells) == 1:
        return columns == ["english"]
    # `source,원문` and `translation,번역` are entries: a header names two different columns.
    return "english" in columns and len(set(columns) - {""}) > 1


def _term_of(cells: dict[str, str], place: str) -> Term:
    english, keep = cells.pop("english", ""), truth(cells.pop("keep", ""))
    fields: dict[str, object] = {key: value for key, value in cells.items() if key and value}
    for key in {"accept", "avoid", "except"} & fields.keys():
        fields[key] = re.split(r"[,;|\n]", cells[key])
    if fields.get("ko") == english:
        del fields["ko"]
    if "??" in cells.get("ko", ""):
        raise InputError(f"{place}: the Korean was saved as question marks. Save it as CSV UTF-8.")
    return make_term(english, fields, place, keep=keep is True or "ko" not in fields)
