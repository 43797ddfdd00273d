"""Corrections last, whatever happens to the English."""

import json
import re
import shutil
import subprocess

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
    assert "두 번(twice)" in model.heard and model.lines[3:] == [model.lines[-1]]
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
    assert len(model.calls) == 4 and "대기열을 비웁니다" in model.writes[1].text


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


@pytest.mark.parametrize("is_reviewed", [True, False])
def test_respelt_markup_needs_no_model(corrected, is_reviewed):
    if not is_reviewed:
        corrected.write(PO, "")
        corrected.cli("translate")
    corrected.build()
    before = corrected.text()
    forget_the_model(corrected)
    link = '<a href="https://a.example" target="_blank">the guide</a>'
    for english in (
        f"Run <code>curl</code> and read {link} <b>twice</b>.",
        "Run ``curl`` and read [the guide] __twice__.\n\n[the guide]: https://a.example",
        ENGLISH,
    ):
        corrected.page(f"# A title\n\n{english}\n\nOther words.\n")
        corrected.cli("translate")
        corrected.build(strict=True)
        assert corrected.text() == before and corrected.content().a["href"] == "https://a.example"
        assert [entry.fuzzy for entry in corrected.po()] == [True, not is_reviewed, True]


def test_a_reviewers_own_link_only_guides_once_the_english_link_changes(corrected, model):
    corrected.replace(PO, "(https://a.example)를", "(https://a.example/ko)를")
    corrected.replace("docs/index.md", "a.example", "b.example")
    corrected.cli("translate")
    [entry] = [e for e in corrected.po() if "b.example" in e.msgid]
    assert entry.fuzzy and "(https://b.example)" in entry.msgstr and "두 번" in model.heard
    assert "a.example/ko" in corrected.po().obsolete_entries()[0].msgstr


def test_a_new_version_carries_over_only_where_the_korean_copied_the_old(site):
    page = "Install 1.0.0 first.\n\nWait 0.5 hours."
    site.page(page)
    site.cli("translate")
    site.correct("Install 1.0.0 first.", "먼저 1.0.0을 설치하세요.")
    site.correct("Wait 0.5 hours.", "반 시간 기다리세요.")
    forget_the_model(site)
    site.page(page.replace("1.0.0", "1.0.2").replace("0.5", "2.5"))
    site.build(clean=False)
    assert site.text() == "먼저 1.0.2를 설치하세요. Wait 2.5 hours."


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


RESTART, RESTART_KO = "Restart the server.", "서버를 다시 시작하세요."
OLD_SERVER = "Restart the old server."


def reviewed(site, text=RESTART, name="index.md", english=RESTART, korean=RESTART_KO):
    site.page(text, name)
    site.cli("translate")
    site.correct(english, korean, name.replace(".md", ".po"))


def test_a_correction_saved_while_the_model_works_is_kept_even_as_its_page_moves(site, model):
    site.page(f"{RESTART}\n")
    site.page("# Queue\n\nEmpty the queue.\n", "old.md")
    site.cli("translate")
    site.page(f"{RESTART}\n\nThen open the dashboard.\n")
    (site.root / "docs/old.md").rename(site.root / "docs/new.md")

    def reviewer_saves(_call):
        site.correct(RESTART, RESTART_KO)
        site.correct("Empty the queue.", "대기열을 비우세요.", "old.po")

    model.script.append(reviewer_saves)
    site.cli("translate")
    assert [(e.msgstr, e.fuzzy) for e in site.po()] == [
        (RESTART_KO, False),
        (pseudo_korean("Then open the dashboard."), True),
    ]
    assert site.po("new.po").find("Empty the queue.").msgstr == "대기열을 비우세요."
    site.cli("translate")
    assert not (site.root / "translations/ko/old.po").exists()


def test_another_programs_files_are_neither_used_nor_touched(site):
    theirs = 'msgid ""\nmsgstr ""\n\n#: app.py:1\nmsgid "Settings"\nmsgstr "환경 설정"\n'
    plural = '\nmsgid "A file"\nmsgid_plural "Files"\nmsgstr[0] "파일"\n'
    files = {"LC_MESSAGES/messages.po": theirs, "app.po": theirs + plural}
    for name, text in files.items():
        site.write(f"translations/ko/{name}", text)
    site.page("# Settings\n")
    site.cli("translate", "--prune")
    assert site.po()[0].msgstr == pseudo_korean("Settings")
    site.page("# Settings\n", "app.md")
    assert "app.po:1" in (output := site.cli("translate", status=1))
    assert "another program's file" in output
    assert {name: site.read(f"translations/ko/{name}") for name in files} == files


def test_a_file_begun_by_hand_needs_no_header(site):
    site.page(RESTART)
    site.write(PO, f'msgid "{RESTART}"\nmsgstr "{RESTART_KO}"\n')
    site.build(strict=True)
    assert site.text() == RESTART_KO


@pytest.mark.parametrize("how", ["draft_docs", "exclude", "front matter", "comment", "page.ko.md"])
def test_prune_spares_corrections_whose_english_is_only_held_back(site, how):
    site.page("Hello there.\n")
    text = f"# Setup\n\n{RESTART}\n"
    reviewed(site, text, "guide.md")
    site.correct("Setup", "준비", "guide.po")
    if how == "draft_docs":
        site.config["draft_docs"] = "guide.md"
    elif how == "exclude":
        site.options["exclude"] = "guide.md"
    elif how == "page.ko.md":
        site.page(f"# 설정\n\n{RESTART_KO}\n", "guide.ko.md")
    else:
        mark = "<!-- ko-translate: off -->" if how == "comment" else "---\ntranslate: false\n---"
        site.page(f"{mark}\n\n{text}", "guide.md")
    site.cli("translate", "--prune")
    assert {"준비", RESTART_KO} <= {entry.msgstr for entry in site.po("guide.po")}


def test_prune_spares_an_excluded_page_that_spells_its_markup_otherwise(site):
    site.page("Hello there.\n")
    english, korean = "Restart the old `web` server now.", "지금 옛 `web` 서버를 다시 시작하세요."
    reviewed(site, english.replace("`web`", "<code>web</code>"), "guide.md", english, korean)
    site.options["exclude"] = "guide.md"
    site.cli("translate", "--prune")
    assert site.po("guide.po").find(english).msgstr == korean


def test_a_correction_passes_to_a_copy_once_the_original_goes(site):
    reviewed(site, f"Hello there.\n\n{RESTART}\n")
    site.page(RESTART, "a.md")
    site.page(RESTART, "b.md")
    site.cli("translate")
    site.page("Hello there.\n")
    site.build(strict=True)
    assert site.text("ko/a/index.html") == site.text("ko/b/index.html") == RESTART_KO
    site.cli("translate", "--prune")
    assert [(e.msgstr, e.fuzzy) for e in (*site.po("a.po"), *site.po("b.po"))] == [
        (RESTART_KO, False)
    ] * 2


@pytest.mark.parametrize("whole_page", [False, True])
def test_a_correction_returns_with_its_english_though_a_copy_has_taken_it(site, whole_page):
    text = f"Hello there.\n\n{RESTART}\n"
    site.page(RESTART, "copy.md")
    reviewed(site, text)
    site.page("Hello there.\n")
    if whole_page:
        (site.root / "docs/index.md").unlink()
    site.cli("translate")
    assert "0 files changed" in site.cli("translate")
    site.page(text)
    site.cli("translate")
    assert site.po().find(RESTART).msgstr == site.po("copy.po").find(RESTART).msgstr == RESTART_KO


@pytest.mark.parametrize("second", ["b", "c"], ids=["equal links", "distinct links"])
def test_an_earlier_correction_does_not_return_in_place_of_a_later(site, model, second):
    english = "Read [this](https://{}.example) and [that](https://{}.example) first."
    korean = "먼저 [이것](https://{}.example)과 [저것](https://{}.example)을 {}."
    earlier = english.format("x", "y")
    site.page(earlier, "copy.md")
    reviewed(site, earlier, "index.md", earlier, korean.format("x", "y", "보세요"))
    site.page("Hello there.\n")
    site.cli("translate")
    later = english.format("b", second)
    reviewed(site, later, "copy.md", later, korean.format("b", second, "정독하세요"))
    site.page("Other words.\n", "copy.md")
    site.cli("translate")
    site.page(english.format("a", second))
    shutil.rmtree(site.root / ".cache")
    model.calls.clear()
    site.build()
    assert "보세요" not in site.text() + model.heard
    assert "정독하세요" in (model.heard if second == "b" else site.text())


@pytest.mark.parametrize("moved_to", ["index.md", "other.md"])
def test_text_that_returns_is_not_bought_again_as_a_similar_correction_moves(site, model, moved_to):
    site.page(OLD_SERVER)
    site.page("Other words.\n", "other.md")
    site.cli("translate")
    site.page("Hello there.\n")
    reviewed(site, name="old.md")
    site.page("Hello there.\n", "old.md")
    site.page(RESTART, moved_to)
    site.page(f"{site.read('docs/index.md')}\n\n{OLD_SERVER}")
    model.calls.clear()
    site.cli("translate")
    assert not model.calls
    assert site.po(moved_to.replace(".md", ".po")).find(RESTART).msgstr == RESTART_KO


def test_a_correction_guides_an_edit_to_known_text_though_a_copy_takes_it(site, model):
    site.page(f"{RESTART}\n\n{OLD_SERVER}", "copy.md")
    reviewed(site, korean="서버를 재기동하세요.")
    site.page(OLD_SERVER)
    site.cli("translate")
    assert "재기동" in model.heard


def test_a_corrected_stock_label_follows_its_page(site):
    site.page("| Kept |\n|---|\n| Yes |\n", "new.md")
    site.write("translations/ko/old.po", 'msgid ""\nmsgstr "X-Ko-Translate-Format: 2\\n"\n')
    site.write(
        "translations/ko/old.po",
        site.read("translations/ko/old.po") + 'msgid "Yes"\nmsgstr "보관함"\n',
    )
    site.cli("translate", "--prune")
    assert site.po("new.po").find("Yes").msgstr == "보관함"


def test_a_finding_has_the_line_that_its_entry_has_after_the_run(site):
    reviewed(site, "Wait 5 seconds.", english="Wait 5 seconds.", korean="`5`초 기다리세요.")
    site.page("New words.\n\nWait 5 seconds.")
    output = site.cli("translate", status=1)
    line = site.read(PO).splitlines().index('msgstr "`5`초 기다리세요."') + 1
    assert f"{PO}:{line}" in output


def test_a_corrected_word_does_not_pass_to_another_meaning(site, model):
    site.page("# Issues\n\nSome words.\n\nOpen\n", "b.md")
    site.write(PO, 'msgid "Open"\nmsgstr "열기"\n')
    site.page("Open\n")
    site.cli("translate")
    model.korean = {"Open": "미해결"}
    site.cli("translate", "b.md", "--refresh")
    site.page("Other words.\n")
    site.cli("translate")
    assert site.po("b.po").find("Open").msgstr == "미해결"


STEPS = ["Restart the server when the update ends.", "Clear the old files from the disk."]
STEPS_KO = ["업데이트가 끝나면 서버를 재기동하세요.", "디스크에서 묵은 파일을 지우세요."]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({" ".join(STEPS): " ".join(STEPS_KO)}, STEPS),
        (dict(zip(STEPS, STEPS_KO, strict=True)), [" ".join(STEPS)]),
        (
            {"Select **Toolbars**.": "**도구 모음**을 고르세요."},
            ["Click **Toolbars** at the lower left of the window."],
        ),
        ({RESTART: "서버를 재기동하세요."}, ["Now reboot that machine."]),
    ],
    ids=["split", "joined", "reworded", "rewritten"],
)
def test_a_correction_guides_what_its_english_becomes(site, model, before, after):
    site.page("\n\n".join(["# Menu", *before, "The end."]))
    site.cli("translate")
    for english, korean in before.items():
        site.correct(english, korean)
    site.page("\n\n".join(["# Menu", *after, "The end."]))
    model.calls.clear()
    site.cli("translate")
    assert all(korean.split()[1][:2] in model.heard for korean in before.values())
    assert {site.po().find(new).previous_msgid or new for new in after} == {" ".join(before)}
    assert [e.msgstr for e in site.po().obsolete_entries()] == list(before.values())


def test_a_models_revision_is_the_machines_but_never_forgets_the_persons_wording(site, model):
    old, new = "Restart the server after the update.", "Restart the server after each update."
    reviewed(site, old, english=old, korean="업데이트 후 서버를 재기동하세요.")
    site.page(new)
    model.korean = {new: "업데이트할 때마다 서버를 재기동하세요."}
    site.cli("translate")
    for arguments in (["--refresh"], ["--prune"], ["--refresh"]):
        model.calls.clear()
        site.cli("translate", *arguments)
        assert all("재기동" in call.text for call in model.calls)
    site.options["glossary"] = {"translate": {"update": "갱신"}}
    model.korean = {new: "갱신할 때마다 서버를 재기동하세요."}
    site.cli("translate")
    assert "재기동" in model.heard
    assert [(e.msgstr, e.fuzzy) for e in site.po()] == [(model.korean[new], True)]


def test_revising_an_entry_that_breaks_a_new_rule_keeps_the_persons_wording(site, model):
    reviewed(site, korean="서버를 재기동하세요.")
    site.options["glossary"] = {"translate": {"server": "호스트"}}
    model.korean = {RESTART: "호스트를 재기동하세요."}
    site.cli("translate", status=1)
    assert "0 left in English" in site.cli("translate", "--revise")
    assert "서버를 재기동" in model.heard
    expected = [("호스트를 재기동하세요.", True, False), ("서버를 재기동하세요.", False, True)]
    assert [(e.msgstr, e.fuzzy, bool(e.obsolete)) for e in site.po()] == expected
    assert "0 files changed" in site.cli("translate")


def test_machine_text_with_a_comment_stays_the_machines_when_it_returns(site, model):
    site.page(RESTART)
    site.cli("translate")
    site.replace(PO, "#. machine", "# Is this right?\n#. machine")
    site.page("# Gone\n")
    site.cli("translate")
    site.po().save()  # as a program does that drops the `#.` lines of obsolete entries
    site.page(RESTART)
    site.cli("translate")
    model.korean = {RESTART: RESTART_KO}
    site.cli("translate", "--refresh")
    assert site.po()[0].msgstr == RESTART_KO and "# Is this right?\n" in site.read(PO)


def test_a_broken_file_never_brings_back_the_korean_that_was_corrected(site):
    reviewed(site, name="old.md")
    site.page("Hello there.\n")
    site.replace("translations/ko/old.po", RESTART_KO, f'"{RESTART_KO}')
    site.build(clean=False)
    assert site.text("ko/old/index.html") == RESTART
    (site.root / "docs/old.md").rename(site.root / "docs/new.md")
    site.build(clean=False)
    assert site.text("ko/new/index.html") == RESTART


@pytest.mark.parametrize("old", ["서버를 다시", "the server."], ids=["msgstr", "msgid"])
def test_only_a_malformed_entry_falls_back_to_english(site, model, old):
    reviewed(site, f"Hello there.\n\n{RESTART}\n")
    site.replace(PO, old, f'"{old}')
    broken = site.read(PO).split("\n\n")[-1]
    shutil.rmtree(site.root / ".cache")
    model.calls.clear()
    site.build(clean=False)
    assert site.text() == f"{pseudo_korean('Hello there.')} {RESTART}" and not model.calls
    site.page(f"Hello there.\n\nNew words.\n\n{RESTART}\n")
    output = site.cli("translate", "--prune", status=1)
    line = next(n for n, text in enumerate(site.read(PO).split("\n"), 1) if f'"{old}' in text)
    assert f"{PO}:{line}:" in output and broken in site.read(PO) and RESTART not in model.lines
    site.replace(PO, f'"{old}', old)
    site.cli("translate")
    assert [entry.msgstr for entry in site.po()][1:] == [pseudo_korean("New words."), RESTART_KO]


def test_a_failure_is_not_bought_again_where_there_is_no_cache(site, model):
    site.page("Run `make` now.\n")
    model.always = lambda call: model.translate(call, lambda _: "지금 실행하세요.")
    site.cli("translate", status=1)
    shutil.rmtree(site.root / ".cache")
    model.calls.clear()
    site.build(clean=False)
    assert not model.calls
    model.always = None
    site.cli("translate", "--retry-failed")
    assert "failed" not in site.read(PO)


POSTPROCESSORS = {
    "appends": "f'{text}<!-- {len(text)} -->'",
    "prepends": "f'<p><a href=\"#\">{len(text)}</a></p>{text}'",
    "escapes": "text.encode('ascii', 'xmlcharrefreplace').decode()",
}


@pytest.mark.parametrize("name", POSTPROCESSORS)
def test_a_postprocessor_leaves_the_messages_as_they_were(corrected, monkeypatch, name):
    corrected.write(
        f"{name}_extension.py",
        f"""
        import markdown

        class Last(markdown.postprocessors.Postprocessor):
            def run(self, text):
                return {POSTPROCESSORS[name]}

        class Extension(markdown.Extension):
            def extendMarkdown(self, md):
                md.postprocessors.register(Last(md), "last", 0)
        """,
    )
    monkeypatch.syspath_prepend(corrected.root)
    corrected.config["markdown_extensions"] = [f"{name}_extension:Extension"]
    corrected.cli("translate")
    assert [e.msgid for e in corrected.po() if e.msgstr == CORRECTION and not e.obsolete] == [
        ENGLISH
    ]


def test_a_message_that_format_1_spelled_in_html_is_still_found(site):
    site.page("Run `make` and read [the guide](https://a.example) **twice**.")
    link = r"<a href=\"https://a.example\">"
    site.write(
        PO,
        f'msgid "Run `make` and read {link}the guide</a> <strong>twice</strong>."\n'
        f'msgstr "`make`를 실행하고 {link}안내서</a>를 <strong>두 번</strong> 읽으세요."\n',
    )
    site.cli("translate")
    assert [(e.msgstr, e.fuzzy) for e in site.po()] == [
        ("`make`를 실행하고 [안내서](https://a.example)를 **두 번** 읽으세요.", False)
    ]


def test_sentences_that_are_filled_with_their_english_are_reported(site):
    site.page("# Getting started\n\nInstall the tool first.\n\nThen open the dashboard.\n")
    site.cli("translate")
    for entry in site.po():
        site.correct(entry.msgid, entry.msgid)
    output = site.cli("check", "--list-english")
    assert len(re.findall(r"index.po:\d+: warning \[untranslated\]", output)) == 2
    listed = output.partition("# its Korean is the same as its English")[2].partition("\n\n")[0]
    assert listed.count("index.po:") == 3
    site.replace(PO, 'msgid "Install', '#, ignore-untranslated\nmsgid "Install')
    assert "0 errors, 1 warning" in site.cli("check")


def test_an_entity_that_the_page_spells_out_stays_so_through_the_catalog(site, model):
    site.page("Type &amp;copy; for that sign.")
    model.korean = {"Type &amp;copy; for that sign.": "그 기호는 &amp;copy; 라고 입력합니다."}
    site.cli("translate")
    site.build()
    assert "&copy;" in site.text() and "©" not in site.text()
