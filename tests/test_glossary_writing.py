"""Adding to a user's glossary and configuration, in whatever layout they have."""

import codecs

import pytest

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.glossary.files import read_glossary
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.glossary.writing import add_entries, list_in_options

NEW = {Term("No"): [], Term("queue", "큐"): ["2 uses"]}
ADDED = "  # 2 uses\n  queue: 큐\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Ours", f"# Ours\nkeep:\n  - 'No'\ntranslate:\n{ADDED}"),
        (
            "keep:\n- Go  # a language\n\n# Terms\ntranslate:\n  job:\n    ko: 작업\n# End\n",
            "keep:\n- Go  # a language\n- 'No'\n\n# Terms\ntranslate:\n  job:\n    ko: 작업\n"
            f"{ADDED}# End\n",
        ),
        ("translate:  # none\nkeep: []\n", f"translate:  # none\n{ADDED}keep:\n  - 'No'\n"),
        (
            "keep: Go\ntranslate: {job: 작업,}",
            "keep:\n  - Go\n  - 'No'\ntranslate: {job: 작업, queue: 큐}\n",
        ),
        ('{"keep": ["Go"]}', """{"keep": ["Go", 'No'], translate: {queue: 큐}}\n"""),
        (
            "translate:\r\n    - job: 작업\r\n",
            "translate:\r\n    - job: 작업\r\n    # 2 uses\r\n    - queue: 큐\r\n"
            "keep:\r\n  - 'No'\r\n",
        ),
        (
            "\ufeffkeep:\n  - Go:\n      note: >\n        a language\ntranslate:\n  job: 작업",
            "\ufeffkeep:\n  - Go:\n      note: >\n        a language\n  - 'No'\n"
            f"translate:\n  job: 작업\n{ADDED}",
        ),
    ],
)
def test_yaml_is_only_added_to(tmp_path, before, after):
    path = tmp_path / "terms.yml"
    path.write_bytes(before.encode())
    add_entries(path, path.name, NEW)
    assert path.read_bytes().decode() == after


@pytest.mark.parametrize(
    ("mark", "encoding", "before", "added"),
    [
        (b"", "cp949", "비고;한국어;영어\r\n메모;작업;job\r\n", ";;No\r\n;큐;queue\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "job\t작업", "\nNo\t\nqueue\t큐\n"),
        (codecs.BOM_UTF8, "utf-8", "id,english,korean,keep\n", ",No,,yes\n,queue,큐,\n"),
    ],
)
def test_a_table_keeps_its_encoding_separator_and_columns(tmp_path, mark, encoding, before, added):
    path = tmp_path / "terms.csv"
    path.write_bytes(mark + before.encode(encoding))
    add_entries(path, path.name, NEW)
    assert path.read_bytes() == mark + (before + added).encode(encoding)


@pytest.mark.parametrize("name", ["new.yml", "new.csv", "new.tsv"])
def test_a_note_stays_text(tmp_path, name):
    notes = ["a: b # c", "}, x: [y", "!!python/name:os.system", "*a &b", "null", 'it\'s "so", no']
    terms = [Term(f"term {n}", "용어", note=note) for n, note in enumerate(notes)]
    add_entries(tmp_path / name, name, {term: ["one\nkeep: [Two]\x85\x00"] for term in terms})
    assert [term._replace(place="") for term in read_glossary(tmp_path / name, name)] == terms


def test_a_note_is_no_formula(tmp_path):
    add_entries(tmp_path / "new.csv", "new.csv", {Term("sum", "합계", note="=A1"): []})
    assert (tmp_path / "new.csv").read_text(encoding="utf-8").endswith("sum,합계,A1\n")


def test_a_file_that_cannot_hold_the_terms_is_left_alone(tmp_path):
    path = tmp_path / "names.csv"
    path.write_text("english\nGo\n")
    with pytest.raises(InputError, match="so it is unchanged"):
        add_entries(path, path.name, NEW)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["english\nGo\n"]


@pytest.mark.parametrize(
    ("name", "files", "before", "after"),
    [
        (
            "mkdocs.yml",
            0,
            "x: !!python/name:a.b\nplugins:\n  - ko  # ours\n  - tags\n",
            "x: !!python/name:a.b\nplugins:\n  - ko:  # ours\n      glossary:\n        files:\n"
            "          - g.yml\n  - tags\n",
        ),
        ("mkdocs.yml", 0, "plugins: [ko, a]", "plugins: [ko: {glossary: {files: [g.yml]}}, a]\n"),
        (
            "mkdocs.yml",
            0,
            "plugins:\n- ko: {model: !ENV M}\n",
            "plugins:\n- ko: {model: !ENV M, glossary: {files: [g.yml]}}\n",
        ),
        (
            "mkdocs.yml",
            1,
            "plugins:\n  ko:\n    glossary:\n      files: a.csv\n",
            "plugins:\n  ko:\n    glossary:\n      files:\n        - a.csv\n        - g.yml\n",
        ),
        (
            "zensical.toml",
            0,
            '[project.plugins.ko]\r\nmodel = "m"\r\n\r\n# Looks\r\n[project.theme]\r\n',
            '[project.plugins.ko]\r\nmodel = "m"\r\n\r\n[project.plugins.ko.glossary]\r\n'
            'files = ["g.yml"]\r\n\r\n# Looks\r\n[project.theme]\r\n',
        ),
        (
            "zensical.toml",
            1,
            '[project.plugins.ko]\nglossary.files = ["a.csv"]\nn = 1\nglossary.keep = "Go"\n',
            '[project.plugins.ko]\nglossary.files = ["a.csv", "g.yml"]\nn = 1\n'
            'glossary.keep = "Go"\n',
        ),
        (
            "zensical.toml",
            0,
            '[project.plugins.ko]\nglossary.keep = "Go"\nn = 1\nglossary.translate.a = "가"\n',
            '[project.plugins.ko]\nglossary.keep = "Go"\nglossary.files = ["g.yml"]\nn = 1\n'
            'glossary.translate.a = "가"\n',
        ),
        (
            "mkdocs.yml",
            0,
            "\ufeff---\r\nnav:\r\n- [ a.md ]\r\nplugins:\r\n    - ko:\r\n          a: ~\r\n\r\n"
            "# Next\r\nb:   True\r\n",
            "\ufeff---\r\nnav:\r\n- [ a.md ]\r\nplugins:\r\n    - ko:\r\n          a: ~\r\n"
            "          glossary:\r\n            files:\r\n              - g.yml\r\n\r\n"
            "# Next\r\nb:   True\r\n",
        ),
        ("mkdocs.yml", 1, "plugins:\n- ko:\n    glossary:\n      files: !ENV [TERMS]\n", None),
        ("mkdocs.yml", 0, "INHERIT: base.yml\n", None),
        ("mkdocs.yml", 1, "INHERIT: base.yml\nplugins:\n  ko: {}\n", None),
        ("mkdocs.yml", 0, "plugins:\n- ko:\n    glossary: !ENV TERMS\n", None),
        (
            "mkdocs.yml",
            0,
            "x: &x {glossary: {keep: [Go]}}\nplugins:\n- ko:\n    <<: *x\n",
            "x: &x {glossary: {keep: [Go], files: [g.yml]}}\nplugins:\n- ko:\n    <<: *x\n",
        ),
        (
            "mkdocs.yml",
            1,
            "plugins:\n- ko:\n    glossary:\n      files: # why\n        a.csv\n",
            None,
        ),
    ],
)
def test_the_file_is_listed_in_the_options_or_nothing_changes(tmp_path, name, files, before, after):
    config = tmp_path / name
    config.write_bytes(before.encode())
    assert list_in_options(config, "ko", files, "g.yml") == bool(after)
    assert config.read_bytes().decode() == (after or before)
