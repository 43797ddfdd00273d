"""The catalog's files: what is read, what is written, and what happens when writers meet."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import polib
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mkdocs_ko_translate.storage.catalog import Catalog, Entry, FileChange, fingerprint, save
from mkdocs_ko_translate.storage.catalog_entry import ANOTHER_SENSE
from mkdocs_ko_translate.storage.catalog_format import CatalogFile, as_stored, parse, write
from tests.conftest import needs
from tests.support.git import git
from tests.support.model import pseudo_korean
from tests.support.site import IS_WINDOWS

DATA = Path(__file__).parent / "data"
HEADER = (
    'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nX-Ko-Translate-Format: 1\\n"\n\n'
)
FULL = Entry(
    'Set the "limit" to C:\\tmp.',
    '"한도"를 C:\\tmp로 설정하세요.',
    context="column: Key",
    fuzzy=True,
    machine=fingerprint('"한도"를 C:\\tmp로 설정하세요.'),
    previous="Set the limit.",
    comment="Ask Mina.\n\nShe knows.",
    waived=frozenset({"numbers"}),
    cleared=(("fixed-term:set", "a verb"), ("repeat:API", "understood")),
    is_draft=True,
    is_revision=True,
    proofread=("The Korean says that the limit is a folder, " * 3 + "which it is not.", "Stiff."),
)


def machines(english, korean):
    return Entry(english, korean, fuzzy=True, machine=fingerprint(korean))


def gettext(program, *arguments):
    needs(program, shutil.which(program))
    subprocess.run([program, *arguments], check=True, capture_output=True)


def store(folder, *entries, name="a.po"):
    before = Catalog(folder).files.get(name, [])
    save(folder, {name: FileChange(before, entries)})
    return Catalog(folder).files[name]


@given(st.text(min_size=1), st.text(), st.text(), st.booleans())
def test_any_text_reads_back(english, korean, context, obsolete):
    entry = Entry(english, as_stored(korean, english), context, obsolete=obsolete)
    assert parse(write([entry, FULL], CatalogFile()), "a.po").entries == [entry, FULL]


def test_gettext_and_polib_keep_all_that_an_entry_knows(tmp_path):
    entries = [FULL, Entry("One\u2028two", failed="abc"), machines("Old", "옛것").retired()]
    store(tmp_path, *entries)
    path = tmp_path / "a.po"
    gettext("msgfmt", "--check", "-o", tmp_path / "a.mo", path)
    polib.pofile(str(path), wrapwidth=60).save()
    assert Catalog(tmp_path).files["a.po"] == entries
    for options in (["--width=40"], ["--escape"], ["--indent"], ["--strict"]):
        gettext("msgcat", *options, "-o", path, path)
        assert Catalog(tmp_path).files["a.po"] == entries


@pytest.mark.parametrize(
    "flags",
    [
        "#, fuzzy, ignore-link",
        "#= fuzzy\n#, ignore-link",
        "#,ignore-link fuzzy",
        "#= ignore-link,fuzzy",
    ],
)
def test_flags_are_read_in_each_spelling_and_then_outlast_gettext(tmp_path, flags):
    path = tmp_path / "a.po"
    path.write_text(f'{HEADER}{flags}\nmsgid "A"\nmsgstr "가"\n', "utf-8")
    expected = [Entry("A", "가", fuzzy=True, waived=frozenset({"link"}))]
    assert store(tmp_path, *Catalog(tmp_path).files["a.po"]) == expected
    gettext("msgcat", "-o", path, path)
    assert Catalog(tmp_path).files["a.po"] == expected


def test_a_new_style_flag_is_still_read_after_any_gettext(tmp_path):
    path = tmp_path / "a.po"
    path.write_text(f'{HEADER}#= fuzzy\nmsgid "A"\nmsgstr "\\xea\\xb0\\x80 \\101"\n', "utf-8")
    assert Catalog(tmp_path).files["a.po"] == [Entry("A", "가 A", fuzzy=True)]
    gettext("msgcat", "-o", path, path)
    assert Catalog(tmp_path).files["a.po"] == [Entry("A", "가 A", fuzzy=True)]


ENABLED, DISABLED = (f"The cache is {state} by default." for state in ("enabled", "disabled"))


@pytest.mark.parametrize("options", [[], ["--previous"]])
@pytest.mark.parametrize(
    "old",
    [
        Entry(ENABLED, "켜짐"),
        Entry(ENABLED, "켜짐", fuzzy=True, previous="The cache is on."),
        machines(ENABLED, "켜짐"),
        machines(ENABLED, "켜짐").retired(),
        Entry(DISABLED, "켜짐").superseded(),
    ],
)
def test_msgmerges_guess_is_kept_but_serves_no_other_english(tmp_path, old, options):
    path = tmp_path / "a.po"
    store(tmp_path, old, name="theirs.po")
    store(tmp_path, machines(DISABLED, "꺼짐"))
    gettext("msgmerge", *options, "-o", path, tmp_path / "theirs.po", path)
    [guess] = Catalog(tmp_path).files["a.po"]
    assert guess.korean == "켜짐" and (guess.is_superseded or guess.english == ENABLED)
    assert store(tmp_path, machines(DISABLED, "꺼짐"), guess)[1] == guess
    gettext("msgfmt", "--check", "-o", tmp_path / "a.mo", path)


def test_a_guess_counts_once_it_is_approved_and_an_unapproved_edit_is_no_guess(tmp_path):
    path = tmp_path / "a.po"
    guess = f'#, fuzzy\n#| msgid "{ENABLED}"\nmsgid "{DISABLED}"\nmsgstr "켜짐"\n'
    path.write_text(HEADER + guess, "utf-8")
    assert [(e.english, e.obsolete) for e in Catalog(tmp_path).files["a.po"]] == [(ENABLED, True)]
    path.write_text(HEADER + guess.replace("#, fuzzy\n", ""), "utf-8")
    assert [(e.english, e.obsolete) for e in Catalog(tmp_path).files["a.po"]] == [(DISABLED, False)]
    store(tmp_path, replace(machines(DISABLED, "꺼짐"), previous=ENABLED))
    path.write_text(path.read_text("utf-8").replace("꺼짐", "사용 안 함"), "utf-8")
    [entry] = Catalog(tmp_path).files["a.po"]
    assert (entry.english, entry.obsolete, entry.human_edited) == (DISABLED, False, True)


def test_what_msgcat_could_not_join_is_reported_and_the_rest_is_read(tmp_path):
    path, other = tmp_path / "a.po", tmp_path / "other.po"
    store(tmp_path, Entry("A", "하나"), Entry("B", "나", comment="Mine."))
    store(tmp_path, Entry("A", "둘"), Entry("B", "나", comment="Theirs."), name="other.po")
    other.write_text(other.read_text("utf-8").replace("Version: docs", "Version: 2"), "utf-8")
    gettext("msgcat", "-o", path, path, other)
    for _ in range(2):
        catalog = Catalog(tmp_path)
        assert catalog.files["a.po"][0] == Entry("B", "나", comment="Mine.\nTheirs.")
        assert ["msgcat" in str(error) for error in catalog.broken["a.po"]] == [True]
        store(tmp_path, catalog.files["a.po"][0], Entry("C", "다"))


def test_a_reviewers_edit_voids_only_what_was_about_the_old_korean(tmp_path):
    store(tmp_path, FULL)
    path = tmp_path / "a.po"
    path.write_text(path.read_text("utf-8").replace("설정하세요", "정하세요"), "utf-8")
    [entry] = Catalog(tmp_path).files["a.po"]
    assert (entry.cleared, entry.proofread) == ((("fixed-term:set", "a verb"),), None)
    assert (entry.human_edited, entry.waived) == (True, {"numbers"})


def test_invisible_characters_go_but_emoji_stay_whole():
    text = HEADER + 'msgid "Stop"\nmsgstr "\\b서\u200b버\u200d \u202e중지 👩\u200d💻"\n'
    assert parse(text, "a.po").entries[0].korean == "서버 중지 👩\u200d💻"


def test_untouched_entries_are_written_back_byte_for_byte(tmp_path):
    block = '# Mine\n#: docs/a.md:3\n#, no-c-format\nmsgid ""\n"Long "\n"text"\nmsgstr  "긴 글"\n'
    (tmp_path / "a.po").write_bytes((HEADER + block).replace("\n", "\r\n").encode())
    store(tmp_path, *Catalog(tmp_path).files["a.po"], Entry("New", "새것"))
    assert block.replace("\n", "\r\n").encode() in (tmp_path / "a.po").read_bytes()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('msgid "A"\n\nmsgid "B"\nmsgstr "나"\n', 4, "has no msgstr"),
        ('msgid "A"\nmsgstr "가"\nmsgstr "나"\n', 6, "has no msgid"),
        ('msgctxt "A"\n', 4, "has no msgid"),
        ('msgid "A"\nmsgstr “가”\n', 5, "straight quotes"),
        ('msgid "A"\nmsgstr "가"\n나\n', 6, "straight quotes"),
        ('msgid "A"\nmsgstr "가"\n\nmsgid "A"\nmsgstr "나"\n', 8, "line 5 translates the same"),
        ('msgid "A"\nmsgstr "C:\\377"\n', 5, "not UTF-8"),
        ('msgid ""\nmsgstr "X-Ko-Translate-Format: 3\\n"\n', 1, "upgrade"),
    ],
)
def test_a_malformed_file_is_reported_at_its_line(tmp_path, text, line, cause):
    (tmp_path / "a.po").write_text(HEADER + text, "utf-8")
    [error] = Catalog(tmp_path).broken["a.po"]
    assert (error.line, cause in str(error)) == (line, True)


@pytest.mark.parametrize(
    "block",
    [
        '#, fuzzy\nmsgid "A"\nmsgstr "가 "나" 다"\n',
        'msgid "A"\nmsgstr "가\n',
        'msgid "A"\nmsgstr "가\\"\n',
        'msgid "A"\nmsgstr ""\n"가"\n"나 "다""\n',
        'msgid "A"\nmsgstr "가\n나"\n',
        'msgid "A\nmsgstr "가"\n',
        'msgid "A"\nmsgst "가"\n',
        'msgid "A"\n',
        ', fuzzy\nmsgid "A"\nmsgstr "가"\n',
        '#~ msgid "A"\n#~ msgstr "가"나"\n',
    ],
)
def test_a_malformed_entry_stays_in_its_place_and_spoils_no_other(tmp_path, block):
    path = tmp_path / "a.po"
    first, last = 'msgid "First"\nmsgstr "처음"\n', '#, fuzzy\nmsgid "Last"\nmsgstr "끝"\n'
    path.write_text(f"{HEADER}{first}\n{block}\n{last}", "utf-8")
    catalog = Catalog(tmp_path)
    entries = [Entry("First", "처음"), Entry("Last", "끝", fuzzy=True)]
    assert catalog.files["a.po"] == entries
    assert [entry.english for entry in catalog.unreadable["a.po"]] == ["A"]
    assert store(tmp_path, B, *entries) == [B, *entries]
    assert f"{first}\n{block}\n{last}" in path.read_text("utf-8")
    assert store(tmp_path) == [] and block in path.read_text("utf-8")


@given(
    st.lists(
        st.sampled_from(['msgid "', "msgstr", ' "', '"', "#", "#~ ", "msgctxt ", "\n", "\\", "글"])
    )
)
def test_no_line_that_is_not_understood_is_lost(pieces):
    file = parse(f'{HEADER}msgid "A"\nmsgstr "가"\n\n#.\n{"".join(pieces)}', "a.po")
    assume(file.errors)
    again = parse(write([B, *file.entries, MINE.superseded()], file), "a.po")
    assert again.entries == [B, *file.entries, MINE.superseded()]
    assert "".join([*again.malformed.values(), again.ending]).split() == (
        "".join([*file.malformed.values(), file.ending]).split()
    )


def test_a_remark_below_the_last_entry_outlasts_every_entry(tmp_path):
    path = tmp_path / "a.po"
    store(tmp_path, A)
    path.write_text(path.read_text("utf-8") + "# Ask Mina.", "utf-8")
    for entries in ([A, B], [B], []):
        assert store(tmp_path, *entries) == entries
        assert path.read_text("utf-8").endswith('"\n\n# Ask Mina.\n')


@pytest.mark.skipif(IS_WINDOWS, reason="Windows has no modes, and a link needs a privilege")
def test_a_save_keeps_links_and_modes(tmp_path):
    folder, shared = tmp_path / "ko", tmp_path / "shared"
    store(folder, A, name="b.po")
    store(shared, A)
    (shared / "a.po").chmod(0o660)
    (folder / "a.po").symlink_to("../shared/a.po")
    (folder / "guide").symlink_to("../shared")
    store(folder, MINE)
    assert (folder / "a.po").is_symlink() and (shared / "a.po").stat().st_mode & 0o777 == 0o660
    assert Catalog(folder).files == {"a.po": [MINE], "b.po": [A], "guide/a.po": [MINE]}
    save(folder, {"a.po": FileChange([MINE], [MINE]), "guide/a.po": FileChange([MINE], [])})
    assert Catalog(shared).files == {"a.po": [MINE]}


def test_what_two_branches_both_added_is_settled_for_the_person(tmp_path):
    entries = [machines("A", "기계"), Entry("A", "사람"), Entry("A", "예전", obsolete=True)]
    (tmp_path / "a.po").write_text(write(entries, CatalogFile()), "utf-8")
    assert Catalog(tmp_path).files["a.po"] == [entries[1], entries[2].superseded()]
    (tmp_path / "a.po").write_text(
        write([replace(A, comment="Why?"), MINE], CatalogFile()), "utf-8"
    )
    assert Catalog(tmp_path).files["a.po"] == [replace(MINE, comment="Why?")]


A, MINE, THEIRS = machines("A", "기계"), Entry("A", "내 것"), Entry("A", "남의 것")
REDONE, B = machines("A", "다시"), machines("B", "나")


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ([REDONE], [THEIRS], [THEIRS]),
        ([MINE], [REDONE], [MINE]),
        ([MINE], [THEIRS], [THEIRS, MINE.superseded()]),
        ([B], [THEIRS], [THEIRS, B]),
        ([REDONE], [replace(A, comment="Why?")], [replace(REDONE, comment="Why?")]),
        ([REDONE], [A, B], [REDONE, B]),
    ],
)
def test_two_changes_to_one_entry_lose_no_persons_work(tmp_path, ours, theirs, merged):
    before = store(tmp_path, A)
    store(tmp_path, *theirs)
    save(tmp_path, {"a.po": FileChange(before, ours)})
    assert Catalog(tmp_path).files["a.po"] == merged


def test_writers_at_the_same_moment_all_get_their_entry_in(tmp_path):
    entries = [Entry(f"Text {number}", "글") for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda entry: save(tmp_path, {"a.po": FileChange([], [entry])}), entries))
    assert set(Catalog(tmp_path).files["a.po"]) == set(entries)


def test_a_new_name_for_the_same_file_does_not_delete_it(tmp_path):
    """The link stands for a disk that ignores case."""
    entries = store(tmp_path, MINE, name="FAQ/a.po")
    if not (tmp_path / "faq").exists():
        (tmp_path / "faq").symlink_to("FAQ")
    save(tmp_path, {"faq/a.po": FileChange([], entries), "FAQ/a.po": FileChange(entries, [])})
    assert Catalog(tmp_path, ["faq/a.po"]).files == {"faq/a.po": [MINE]}


DIE_WHILE_SWAPPING = """
import os, pathlib, sys
from mkdocs_ko_translate.storage.catalog import Catalog, FileChange, save

folder, writes = pathlib.Path(sys.argv[1]), [None] * int(sys.argv[2])
sys.addaudithook(lambda name, _: name == "os.rename" and (writes.pop() if writes else os._exit(9)))
a, b = Catalog(folder).files.values()
save(folder, {"a.po": FileChange(a, b), "b.po": FileChange(b, a)})
"""


@pytest.mark.parametrize("writes", range(4))
def test_dying_at_any_write_loses_nothing_and_leaves_git_nothing(tmp_path, writes):
    entries = {*store(tmp_path, MINE), *store(tmp_path, Entry("B", "나"), name="b.po")}
    died = subprocess.run(
        [sys.executable, "-c", DIE_WHILE_SWAPPING, tmp_path, str(writes)], check=False
    )
    assert died.returncode == 9
    assert {entry for file in Catalog(tmp_path).files.values() for entry in file} == entries
    git(tmp_path, "init", "-q")
    assert git(tmp_path, "ls-files", "-o", "--exclude-standard").split() == ["a.po", "b.po"]
    store(tmp_path, THEIRS)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".git", "a.po", "b.po"]


def sample_site(site):
    shutil.copytree(DATA / "format-1/docs", site.root / "docs", dirs_exist_ok=True)
    site.preamble, site.config = (DATA / "format-1/site.yml").read_text(encoding="utf-8"), {}


@pytest.mark.parametrize(
    "stored", ["format-1/translations", "format-1/cache.sql", "format-2/translations"]
)
def test_each_stored_format_opens_whole(site, stored):
    """Each sample was written by the version that brought it in. Never regenerate them: migrate."""
    sample_site(site)
    site.options = {"provider": "none"}
    if stored.endswith("translations"):
        shutil.copytree(DATA / stored, site.root / "translations")
    else:
        path = site.write(".cache/plugin/ko-translate/cache.db", b"")
        with sqlite3.connect(path) as database:
            database.executescript((DATA / stored).read_text(encoding="utf-8"))
    site.build(strict=True)
    assert pseudo_korean("Stored formats") in site.text()


def test_format_2_keeps_each_field():
    entries = Catalog(DATA / "format-2/translations/ko").files["gone.po"]
    full = replace(FULL, cleared=(("fixed-term:set", ANOTHER_SENSE),), is_draft=False)
    assert entries == [full, Entry("Hard", failed="abc"), MINE.superseded(), B.retired()]


def test_format_1_entries_stay_as_they_are_when_their_file_is_rewritten(site):
    sample_site(site)
    shutil.copytree(DATA / "format-1/translations", site.root / "translations")
    before = site.read("translations/ko/index.po")
    site.replace("docs/index.md", "# Stored formats\n", "# Stored formats\n\nNew words.\n")
    site.cli("translate")
    lines = site.read("translations/ko/index.po").splitlines()
    assert [line for line in before.splitlines() if line not in lines] == [
        '"X-Ko-Translate-Format: 1\\n"'
    ]
    entries = Catalog(site.root / "translations/ko").files["index.po"]
    assert [entry.english for entry in entries if not entry.is_format_1] == ["New words."]
    assert not any(entry.human_edited for entry in entries)
