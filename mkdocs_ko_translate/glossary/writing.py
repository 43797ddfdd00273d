"""Add entries to a glossary file, and the file to the site's options, disturbing neither."""

from __future__ import annotations

import codecs
import csv
import io
import json
import re
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.files import encoding_of, read_glossary, table_layout
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.yaml_edit import Item, extend, inline

Entries = Mapping[Term, Sequence[str]]
"""Terms, each with the comments to put above it where the format has comments."""

_BOM = "\ufeff"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_YAML_SUFFIXES = (".yml", ".yaml")


def yaml_item(term: Term, comments: Sequence[str] = ()) -> Item:
    fields = {name: text for name, text in (("ko", term.korean), ("note", term.note)) if text}
    value = fields if term.note else term.korean
    return Item(inline(term.english) + (f": {inline(value)}" if value else ""), comments)


def terms_in(path: Path, name: str) -> list[Term]:
    """Read a file that is to be added to, and that need not exist yet."""
    if path.suffix.lower() not in (*_YAML_SUFFIXES, ".csv", ".tsv", ".txt"):
        raise InputError(f"{name}: give the glossary a name that ends in .yml, .csv or .tsv.")
    return read_glossary(path, name) if _has_content(path) else []


def add_entries(path: Path, name: str, entries: Entries) -> None:
    """Append in the file's own encoding and layout. `name` is the path as the user knows it."""
    is_yaml = path.suffix.lower() in _YAML_SUFFIXES
    before = terms_in(path, name)
    if _has_content(path):
        data = path.read_bytes()
        encoding = _UTF_16.get(data[:2]) or encoding_of(data, name).removesuffix("_sig")
        text = data.decode(encoding)
    else:  # Excel takes a table for UTF-8 only if it has the mark
        separator = "," if path.suffix.lower() == ".csv" else "\t"
        header = separator.join(["english", "korean", "note"])
        encoding, text = "utf-8", "" if is_yaml else f"{_BOM}{header}\r\n"
    mark, text = _split_bom(text)
    text = _with_yaml_entries(text, entries) if is_yaml else _with_rows(text, name, entries)

    def is_right(draft: Path) -> bool:
        found = {(term.english, term.korean) for term in read_glossary(draft, name)}
        return found == {(term.english, term.korean) for term in (*before, *entries)}

    # CP949 has all of Hangul, but not every mark in a model's note.
    if not _replace_if(is_right, path, (mark + text).encode(encoding, errors="replace")):
        raise InputError(
            f"The terms do not fit the layout of {name}, so it is unchanged. "
            "Give --adopt the name of a new file."
        )


def list_in_options(config: Path, plugin: str, files: int, name: str) -> bool:
    """Add `name` to the plugin's `glossary.files`, which has `files` items. Say if that worked.

    It cannot where they are set elsewhere: in an inherited file, or through a merge key.
    """
    mark, text = _split_bom(config.read_bytes().decode())
    is_toml = config.suffix.lower() == ".toml"

    def is_right(draft: Path) -> bool:
        options = _options_in(draft.read_text(encoding="utf-8-sig"), plugin, is_toml)
        glossary = options.get("glossary")
        # A key of our own would hide the one that `<<` merges in.
        if not isinstance(glossary, dict) or "<<" in (*options, *glossary):
            return False
        listed = glossary.get("files", [])
        return len(listed) == files + 1 and name in listed

    if _options_in(text, plugin, is_toml) is None:
        return False
    if is_toml:
        text = _with_toml_file(text, plugin, name)
    else:
        keys = ["plugins", plugin, "glossary", "files"]
        text = extend(text, keys, [Item(inline(name))], is_list=True)
    return _replace_if(is_right, config, (mark + text).encode())


def _split_bom(text: str) -> tuple[str, str]:
    return _BOM if text.startswith(_BOM) else "", text.removeprefix(_BOM)


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _options_in(text: str, plugin: str, is_toml: bool) -> Any:
    """Give the plugin's options as this one file has them, or None if it does not name it."""
    tree: Any = tomllib.loads(text) if is_toml else yaml.load(text, yaml.BaseLoader)
    plugins = tree.get("project", tree).get("plugins") or []
    for entry in plugins if isinstance(plugins, list) else [plugins]:
        if entry == plugin:
            return {}
        if isinstance(entry, dict) and plugin in entry:
            return entry[plugin] or {}
    return None


def _with_toml_file(text: str, plugin: str, name: str) -> str:
    """Add the key under the glossary's table or else the plugin's. A list is left to the user."""
    for table, key in ((r"\.glossary", "files"), ("", "glossary.files")):
        header = rf"""^\[(?:project\.)?plugins\.["']?{re.escape(plugin)}["']?{table}\].*?(\r?\n)"""
        if found := re.search(header, text, re.MULTILINE):
            line = f"{key} = [{json.dumps(name, ensure_ascii=False)}]{found[1]}"
            return text[: found.end()] + line + text[found.end() :]
    return text


def _with_yaml_entries(text: str, entries: Entries) -> str:
    for section, is_kept in (("keep", True), ("translate", False)):
        terms = (term for term in entries if is_kept != bool(term.korean))
        if items := [yaml_item(term, entries[term]) for term in terms]:
            text = extend(text, [section], items, is_list=is_kept)
    return text


def _with_rows(text: str, name: str, entries: Entries) -> str:
    separator, columns = table_layout(text, name)
    newline = "\r\n" if "\r\n" in text else "\n"
    rows = io.StringIO()
    writer = csv.writer(rows, delimiter=separator, lineterminator=newline)
    for term in entries:
        cells = {
            "english": term.english,
            "ko": term.korean,
            "keep": "" if term.korean else "yes",
            "note": term.note.lstrip("=+-@ "),  # a spreadsheet would run it as a formula
        }
        writer.writerow(cells.get(column, "") for column in columns)
    return text + ("" if text.endswith("\n") else newline) + rows.getvalue()


def _replace_if(is_right: Callable[[Path], bool], path: Path, data: bytes) -> bool:
    """Replace the file in one step, and only once its new content has been read back."""
    target = path.resolve()  # a link stays a link
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(data)
        try:
            if not is_right(draft):
                return False
        except (InputError, yaml.YAMLError, tomllib.TOMLDecodeError):
            return False
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    return True
