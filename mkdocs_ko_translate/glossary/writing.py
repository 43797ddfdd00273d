"""Add entries to a glossary file, and the file to the site's options, disturbing neither."""

from __future__ import annotations

import codecs
import csv
import io
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.files import replace_file
from mkdocs_ko_translate.glossary.files import (
    TABLE_SUFFIXES,
    YAML_SUFFIXES,
    encoding_of,
    parse_glossary,
    read_glossary,
    table_layout,
)
from mkdocs_ko_translate.glossary.round_trip import LayoutError, edit_toml, edit_yaml, load_yaml
from mkdocs_ko_translate.glossary.terms import Term

Entries = Mapping[Term, Sequence[str]]
"""Terms, each with the comments to put above it where the format has comments."""

_BOM = "\ufeff"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def yaml_entry(term: Term) -> str:
    """Write an entry on one line, quoted wherever a mkdocs.yml would read it as something else.

    >>> yaml_entry(Term("no", "아니요", note="a: b"))
    "'no': {ko: 아니요, note: 'a: b'}"
    """
    entry = entry_data(term)
    text: str = yaml.safe_dump(
        [entry] if isinstance(entry, str) else entry,
        default_flow_style=True,
        allow_unicode=True,
        sort_keys=False,
        width=sys.maxsize,
    )
    return text.strip()[1:-1]


def entry_data(term: Term) -> str | dict[str, Any]:
    every_field = {
        "ko": term.korean,
        "accept": list(term.accept),
        "avoid": list(term.avoid),
        "except": list(term.exceptions),
        "bilingual": term.bilingual,
        "note": term.note,
        "pronunciation": term.pronunciation,
    }
    fields = {name: given for name, given in every_field.items() if given}
    value = fields if fields.keys() - {"ko"} else term.korean
    return {term.english: value} if value else term.english


def yaml_comment(text: str) -> str:
    return "# " + "".join(filter(str.isprintable, " ".join(text.split())))


def terms_in(path: Path, name: str) -> list[Term]:
    """Read a file that is to be added to, and that need not exist yet."""
    if path.suffix.lower() not in YAML_SUFFIXES + TABLE_SUFFIXES:
        raise InputError(f"{name}: give the glossary a name that ends in .yml, .csv or .tsv.")
    return read_glossary(path, name) if path.exists() and path.stat().st_size else []


def add_entries(path: Path, name: str, entries: Entries) -> None:
    """Append in the file's own encoding and layout. `name` is the path as the user knows it."""
    suffix = path.suffix.lower()
    expected = {(term.english, term.korean) for term in (*terms_in(path, name), *entries)}
    data = path.read_bytes() if path.exists() else b""
    if not data and suffix in TABLE_SUFFIXES:  # Excel takes it for UTF-8 only if it has the mark
        separator = "," if suffix == ".csv" else "\t"
        data = f"{_BOM}english{separator}korean{separator}note\r\n".encode()
    encoding, mark, text = decoded(data, encoding_of(data, name).removesuffix("_sig"))
    try:
        if suffix in YAML_SUFFIXES:
            text = _with_yaml_entries(text, entries)
        else:
            text = _with_rows(text, name, entries)
        # CP949 has all of Hangul, but not every mark in a model's note.
        data = (mark + text).encode(encoding, errors="replace")
        if {(term.english, term.korean) for term in parse_glossary(data, suffix, name)} != expected:
            raise LayoutError("they would not be read back")
    except InputError as error:
        raise InputError(
            f"The terms do not fit the layout of {name}, so it is unchanged. "
            "Give --adopt the name of a new file."
        ) from error
    replace_file(path, data)


def list_in_options(config: Path, plugin: str, files: int, name: str) -> bool:
    """Add `name` to the plugin's `glossary.files`, which has `files` items. Say if that worked."""

    def add_file(glossary: Any) -> None:
        if _append(glossary, "files", name) != files + 1:
            raise LayoutError("the list is set elsewhere")

    return edit_option(config, plugin, "glossary", add_file)


def edit_option(config: Path, plugin: str, option: str, change: Callable[[Any], None]) -> bool:
    """Change an option that is a mapping, and say if that worked.

    It cannot where the options are set elsewhere: in an inherited file, or through a merge key.
    """

    def change_tree(tree: Any) -> None:
        options = _mapping_at(_holder_of(plugin, tree.get("project", tree).get("plugins")), plugin)
        change(_mapping_at(options, option))

    encoding, mark, text = decoded(config.read_bytes())
    edit = edit_toml if config.suffix.lower() == ".toml" else edit_yaml
    try:
        replace_file(config, (mark + edit(text, change_tree)).encode(encoding))
    except LayoutError:
        return False
    return True


def _holder_of(plugin: str, plugins: Any) -> Any:
    """Give the mapping that has the plugin as a key. `plugins` may be that, or a list."""
    entries = plugins if isinstance(plugins, list) else [plugins]
    for number, entry in enumerate(entries):
        if entry == plugin:
            entries[number] = CommentedMap({plugin: {}})
            if isinstance(entries, CommentedSeq) and number in entries.ca.items:
                comment = entries.ca.items.pop(number)[0]  # or it would part the dash from the name
                entries[number].ca.items[plugin] = [None, None, comment, None]
        if isinstance(entries[number], dict) and plugin in entries[number]:
            return entries[number]
    raise LayoutError("the plugin is not named in this file")


def _mapping_at(parent: Any, key: str) -> Any:
    if parent.get(key) is None:
        parent[key] = {}
    # A key of our own would hide the one that `<<` merges in.
    if not isinstance(parent[key], dict) or getattr(parent[key], "merge", None):
        raise LayoutError(f"`{key}` is set elsewhere")
    return parent[key]


def _append(parent: Any, key: str, item: Any) -> int:
    """Add to a list, for which a lone value may stand, and give its new length."""
    value = parent.get(key)
    if isinstance(value, CommentedSeq) and value.tag.value:
        raise LayoutError(f"`{key}` is set elsewhere")  # by `!ENV [NAME]`, which is no list
    if isinstance(value, list) and value:
        value.append(item)
    else:
        parent[key] = [value, item] if value else [item]
    return len(parent[key])


def _with_yaml_entries(text: str, entries: Entries) -> str:
    def add_terms(tree: Any) -> None:
        for term in sorted(entries, key=lambda term: bool(term.korean)):
            entry = load_yaml(yaml_entry(term))
            if not term.korean:
                _append(tree, "keep", entry)
            elif isinstance(tree.get("translate"), list):
                tree["translate"].append(entry)
            else:
                _mapping_at(tree, "translate").update(entry)

    comments = {yaml_entry(term): lines for term, lines in entries.items()}
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = []
    for line in edit_yaml(text, add_terms).splitlines(keepends=True):
        indent = line.removesuffix(line.lstrip())
        for comment in comments.get(line.strip().removeprefix("- "), ()):
            lines.append(indent + yaml_comment(comment) + newline)
        lines.append(line)
    return "".join(lines)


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


def decoded(data: bytes, usual: str = "utf-8") -> tuple[str, str, str]:
    """Give a file's encoding, its byte order mark if it has one, and the text after that."""
    encoding = _UTF_16.get(data[:2]) or usual
    text = data.decode(encoding)
    return encoding, _BOM if text.startswith(_BOM) else "", text.removeprefix(_BOM)
