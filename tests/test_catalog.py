"""Corrections last, whatever happens to the English."""

import json
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pytest

from tests.conftest import needs
from tests.support.model import pseudo_korean

ENGLISH = "Run `curl` and read [the guide](https://a.example) **twice**."
CORRECTION = "[안내서](https://a.example)를 **두 번(twice)**은 읽고 `curl`을 실행하세요."
SHOWN = "안내서를 두 번(twice)은 읽고 curl을 실행하세요."
PO = "translations/ko/index.po"


@pytest.fixture
def corrected(site):
    site.page(f"# A title\n\n{ENGLISH}\n\nOther words.\n")
    site.cli("translate")
    site.correct(ENGLISH, CORRECTION)
    return site


def forget_the_model(site):
    shutil.rmtree(site.root / ".cache")
    site.options = {"provider": "none"}


def test_the_round_trip(corrected):
    site = corrected
    site.replace("docs/index.md", "Run `curl` and", "A new paragraph.\n\nRun `curl`\nand")
    site.cli("translate")
    (site.root / "docs/index.md").rename(site.root / "docs/renamed.md")
    forget_the_model(site)
    site.build(strict=True)
    assert SHOWN in site.text("ko/renamed/index.html")
    site.cli("translate")
    assert [path.name for path in (site.root / "translations/ko").iterdir()] == ["renamed.po"]
    entry = site.po("renamed.po").find(ENGLISH)
    assert (entry.msgstr, entry.fuzzy) == (CORRECTION, False)


def test_files_are_readable_stable_and_valid(cases):
    needs("msgfmt", shutil.which("msgfmt"))
    cases.cli("translate")
    files = sorted((cases.root / "translations/ko").glob("*.po"))
    before = [path.read_bytes() for path in files]
    assert "0 files changed" in cases.cli("translate")
    assert [path.read_bytes() for path in files] == before
    for path in files:
        subprocess.run(["msgfmt", "--check", "-o", cases.root / "out.mo", path], check=True)
    assert [entry.msgid for entry in cases.po("reference-links.po")][1:3] == [
        "Read the [upgrade guide] and the [changelog][] before you begin.",
        "Release history",
    ]
    assert cases.po("keys-icons-attrs.po").find(
        "Click :material-download: to save, and wait for :white_check_mark: to appear."
    )
    cases.build()
    first = {path: path.read_bytes() for path in (cases.root / "site/ko").rglob("*.html")}
    forget_the_model(cases)
    cases.build(strict=True)
    assert {path: path.read_bytes() for path in first} == first
    cases.cli("check")


def test_one_edited_sentence_is_a_diff_of_one_entry(corrected):
    before = set(corrected.read(PO).split("\n\n"))
    corrected.replace("docs/index.md", "Other words.", "Other fine words.")
    corrected.cli("translate")
    after = set(corrected.read(PO).split("\n\n"))
    assert (len(before - after), len(after - before)) == (1, 1)


def test_changed_english_is_revised_from_the_reviewers_wording(corrected, model):
    corrected.replace("docs/index.md", "**twice**.", "**twice** today.")
    corrected.cli("check", status=1)
    corrected.cli("translate")
    assert "두 번(twice)" in model.calls[-1].text and len(model.calls[-1].lines) == 1
    po = corrected.po()
    entry = po.find(ENGLISH.replace("**.", "** today."))
    assert (entry.fuzzy, entry.previous_msgid) == (True, ENGLISH)
    assert [entry.msgstr for entry in po.obsolete_entries()] == [CORRECTION]
    corrected.replace("docs/index.md", "**twice** today.", "**twice**.")
    corrected.cli("translate")
    assert corrected.po().find(ENGLISH).msgstr == CORRECTION


def test_a_revision_is_not_bought_again_once_the_catalog_is_gone(site, model):
    site.page("Empty the queue before you stop.\n")
    site.cli("translate")
    site.correct("Empty the queue before you stop.", "멈추기 전에 대기열을 비웁니다.")
    site.page("Empty the long queue before you stop.\n")
    site.build()
    shutil.rmtree(site.root / "translations")
    site.build()
    assert len(model.calls) == 2 and "대기열을 비웁니다" in model.calls[1].text


def test_a_changed_url_or_code_span_needs_no_model(corrected):
    forget_the_model(corrected)
    corrected.replace("docs/index.md", "`curl`", "`httpie`")
    corrected.replace("docs/index.md", "a.example", "b.example")
    corrected.cli("translate")
    entry = corrected.po()[1]
    assert (entry.msgstr, entry.fuzzy) == (
        "[안내서](https://b.example)를 **두 번(twice)**은 읽고 `httpie`를 실행하세요.",
        False,
    )


def test_a_correction_follows_its_paragraph_to_another_page(corrected):
    corrected.replace("docs/index.md", ENGLISH, "")
    corrected.cli("translate", "index.md")
    corrected.page(ENGLISH, "two.md")
    corrected.cli("translate")
    assert corrected.po("two.po").find(ENGLISH).msgstr == CORRECTION
    assert CORRECTION not in corrected.read(PO)


def test_the_same_english_may_differ_between_pages(corrected):
    corrected.page(ENGLISH, "two.md")
    corrected.cli("translate")
    corrected.build()
    assert SHOWN in corrected.text() and SHOWN not in corrected.text("ko/two/index.html")


def test_refresh_redoes_only_what_nobody_touched_and_only_prune_drops(corrected, model):
    corrected.correct("Other words.", "손본 문장입니다.", approve=False)
    model.calls.clear()
    model.korean = {"A title": "새 제목"}
    corrected.cli("translate", "--refresh")
    assert model.lines == ["A title"]
    assert [entry.msgstr for entry in corrected.po()] == ["새 제목", CORRECTION, "손본 문장입니다."]
    corrected.page("# A title\n")
    corrected.cli("translate")
    assert len(corrected.po().obsolete_entries()) == 2
    corrected.cli("translate", "--prune")
    assert len(corrected.po()) == 1


def test_publish_reviewed_holds_back_machine_entries(corrected):
    corrected.options["publish"] = "reviewed"
    corrected.build(strict=True)
    assert corrected.text() == f"A title {SHOWN} Other words."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("읽고 `curl`을", "읽고", "`curl` is missing"),
        ("(https://a.example)를", "(javascript:x)를", "is missing"),
        ("실행하세요.", "<script>x()</script>하세요.", "markup that the English lacks"),
        ('실행하세요."', "실행하세요.", "expected one string"),
        ("실행하세요", '"실행"하세요', "expected one string"),
        ('msgstr "[안내서]', '<<<<<<< HEAD\nmsgstr "[안내서]', "merge conflict"),
    ],
)
def test_a_broken_edit_gets_file_line_and_cause(corrected, model, old, new, cause):
    line = next(n for n, text in enumerate(corrected.read(PO).splitlines(), 1) if "안내서" in text)
    corrected.replace(PO, old, new)
    broken = corrected.read(PO)
    model.calls.clear()
    for output in (
        corrected.build(clean=False).log,
        corrected.cli("check", status=1),
        corrected.cli("translate", status=1),
    ):
        assert f"{PO}:{line}" in output and cause in output
    assert corrected.read(PO) == broken and not model.calls
    assert corrected.content().a["href"] == "https://a.example" and not corrected.content().script


def test_a_catalog_saved_on_windows_reads_the_same(corrected):
    corrected.write(PO, b"\xef\xbb\xbf" + corrected.read(PO).replace("\n", "\r\n").encode())
    assert "0 files changed" in corrected.cli("translate")
    corrected.build()
    assert SHOWN in corrected.text()


def test_status_counts_and_estimates_without_sending(corrected, model):
    corrected.options["model"] = "gpt-6-luna"
    corrected.page("New words here.\n", "two.md")
    model.calls.clear()
    status = json.loads(corrected.cli("status", "--format", "json"))
    assert status["pages"]["index.md"] == {"reviewed": 1, "machine": 2, "missing": 0, "failed": 0}
    assert status["total"]["missing"] == status["to_finish"]["segments"] == 2
    assert status["to_finish"]["usd"] > 0 and not model.calls
    assert "To finish: 2 segments" in corrected.cli("status")


def test_import_adopts_what_lines_up_and_spares_corrections(corrected):
    corrected.page(
        "# A title\n\nUse `a` before `b`.\n\nWait 5 seconds.\n\nAn extra paragraph with `c`.\n",
        "two.md",
    )
    corrected.write("old/two.md", "# 제목\n\n`b`보다 `a`를 먼저 쓰세요.\n\n6초 동안 기다리세요.\n")
    corrected.write(
        "old/index.md",
        "# 제목\n\n`curl`과 [글](https://a.example)을 **두 번** 읽으세요.\n\n말입니다.\n",
    )
    output = corrected.cli("import", "--source", "docs", "--target", "old")
    assert "old/two.md:5" in output and "no counterpart" in output
    entry = corrected.po("two.po").find("Use `a` before `b`.")
    assert (entry.msgstr, entry.fuzzy) == ("`b`보다 `a`를 먼저 쓰세요.", False)
    assert corrected.po().find(ENGLISH).msgstr == CORRECTION


@pytest.mark.parametrize("stored", ["catalog", "cache"])
def test_format_1_opens_whole(site, stored):
    """The samples were written by version 0.1.0. Never regenerate them: migrate."""
    sample = Path(__file__).parent / "data" / "format-1"
    shutil.copytree(sample / "docs", site.root / "docs", dirs_exist_ok=True)
    site.preamble, site.config = (sample / "site.yml").read_text(encoding="utf-8"), {}
    site.options = {"provider": "none"}
    if stored == "catalog":
        shutil.copytree(sample / "translations", site.root / "translations")
    else:
        path = site.write(".cache/plugin/ko-translate/cache.db", b"")
        with sqlite3.connect(path) as database:
            database.executescript((sample / "cache.sql").read_text(encoding="utf-8"))
    site.build(strict=True)
    assert pseudo_korean("Stored formats") in site.text()


def test_a_title_and_a_sentence_with_one_english_each_keep_their_correction(site, model):
    site.page("# Save it\n\nSave it\n")
    model.always = lambda call: "<h1>저장</h>\n<p2>저장하세요</p>"
    site.cli("translate")
    site.write(PO, site.read(PO).replace("#, fuzzy\n", ""))
    site.page("# Save it\n")
    site.cli("translate")
    assert [(e.msgstr, bool(e.obsolete)) for e in site.po()] == [
        ("저장", False),
        ("저장하세요", True),
    ]
