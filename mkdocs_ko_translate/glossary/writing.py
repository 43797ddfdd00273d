"""Add entries to a glossary file, and the file to the site's options, disturbing neither."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from mkdocs_ko_translate.additions import (
    BOM,
    LayoutError,
    add_to_toml,
    add_to_yaml,
    edit_file,
    edited,
    newline_of,
)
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
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.raw_yaml import OneLine, Tagged, dump_items, dump_yaml
from mkdocs_ko_translate.segment import printable

Entries = Mapping[Term, Sequence[str]]
"""Terms, each with the comments to put above it where the format has comments."""


def yaml_entry(term: Term) -> str:
    """Write an entry on one line, quoted wherever a mkdocs.yml would read it as something else.

    >>> yaml_entry(Term("no", "아니요", note="a: b"))
    "'no': {ko: 아니요, note: 'a: b'}"
    """
    entry = entry_data(term)
    return dump_items([entry] if isinstance(entry, str) else entry)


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
    return f"# {printable(text)}"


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
        data = f"{BOM}english{separator}korean{separator}note\r\n".encode()
    encoding = encoding_of(data, name).removesuffix("_sig")
    try:
        if suffix in YAML_SUFFIXES:
            data = edited(data, lambda text: _with_yaml_entries(text, entries), encoding)
        else:
            data = edited(data, lambda text: _with_rows(text, name, entries), encoding)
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

    It cannot where the options are set elsewhere, such as in an inherited file.
    """

    def change_tree(tree: Any) -> None:
        options = _mapping_at(_holder_of(plugin, tree.get("project", tree).get("plugins")), plugin)
        change(_mapping_at(options, option))

    add_to = add_to_toml if config.suffix.lower() == ".toml" else add_to_yaml
    try:
        edit_file(config, lambda text: add_to(text, change_tree))
    except LayoutError:
        return False
    return True


def _holder_of(plugin: str, plugins: Any) -> Any:
    """Give the mapping that has the plugin as a key. `plugins` may be that, or a list."""
    entries = plugins if isinstance(plugins, list) else [plugins]
    for number, entry in enumerate(entries):
        if entry == plugin:
            entries[number] = {plugin: {}}
        if isinstance(entries[number], dict) and plugin in entries[number]:
            return entries[number]
    raise LayoutError("the plugin is not named in this file")


def _mapping_at(parent: Any, key: str) -> Any:
    if parent.get(key) is None:
        parent[key] = {}
    if not isinstance(parent[key], dict):
        raise LayoutError(f"`{key}` is set elsewhere")
    return parent[key]


def _append(parent: Any, key: str, item: Any) -> int:
    """Add to a list, for which a lone value may stand, and give its new length."""
    value = parent.get(key)
    if isinstance(value, Tagged) and isinstance(value.node, yaml.SequenceNode):
        raise LayoutError(f"`{key}` is set elsewhere")  # by `!ENV [NAME]`, which may be a list
    if isinstance(value, list):
        value.append(item)
    else:
        parent[key] = [value, item] if value else [item]
    return len(parent[key])


def _with_yaml_entries(text: str, entries: Entries) -> str:
    def add_terms(tree: Any) -> None:
        for term in sorted(entries, key=lambda term: bool(term.korean)):
            entry = _on_one_line(term)
            if not term.korean:
                _append(tree, "keep", entry)
            elif isinstance(tree.get("translate"), list):
                tree["translate"].append(entry)
            else:
                _mapping_at(tree, "translate").update(entry)

    comments = {dump_yaml([_on_one_line(term)])[2:-1]: lines for term, lines in entries.items()}
    newline, lines = newline_of(text), []
    for line in add_to_yaml(text, add_terms).splitlines(keepends=True):
        indent = line.removesuffix(line.lstrip())
        for comment in comments.get(line.strip().removeprefix("- "), ()):
            lines.append(indent + yaml_comment(comment) + newline)
        lines.append(line)
    return "".join(lines)


def _on_one_line(term: Term) -> Any:
    entry = entry_data(term)
    return entry if isinstance(entry, str) else {term.english: OneLine(entry[term.english])}


def _with_rows(text: str, name: str, entries: Entries) -> str:
    separator, columns = table_layout(text, name)
    rows = io.StringIO()
    writer = csv.writer(rows, delimiter=separator, lineterminator=newline_of(text))
    for term in entries:
        cells = {
            "english": term.english,
            "ko": term.korean,
            "keep": "" if term.korean else "yes",
            "note": term.note.lstrip("=+-@ "),  # a spreadsheet would run it as a formula
        }
        writer.writerow(cells.get(column, "") for column in columns)
    return text + rows.getvalue()
