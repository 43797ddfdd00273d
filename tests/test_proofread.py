"""A maintainer who reads no Korean learns what it says."""

import json
import shutil
import subprocess

import pytest

from tests.support.batch import serve_batch

ENGLISH = "Put the `api` behind a proxy."
WRONG, FIX = "`api`를 프로시저 뒤에 둡니다.", "`api`를 프록시 뒤에 둡니다."
SAYS = 'It says "behind a procedure".'


@pytest.fixture
def wrong(site, model):
    site.page(f"# A title\n\n{ENGLISH}\n")
    model.korean = {ENGLISH: WRONG}
    model.opinions, model.rewrites = {"프로시저": SAYS}, {"프로시저": FIX}
    site.options["proofread"] = False
    return site


def test_errors_are_reported_in_english_and_bought_once(wrong, model):
    wrong.cli("translate")
    wrong.options["proofread_model"] = "strong"
    output = wrong.cli("proofread", status=1)
    assert f"error [meaning] {SAYS}" in output and FIX in output and "index.po:" in output
    first_report = output[output.index("translations/ko") :]
    assert first_report in wrong.cli("proofread", status=1)  # at the lines that the file has now
    assert model.calls[-1].body["model"] == "strong" and len(model.pairs) == 2
    shutil.rmtree(wrong.root / ".cache")
    wrong.cli("proofread", "--format", "json", "-o", "report.json", status=1)
    assert [f["message"] for f in json.loads(wrong.read("report.json"))["findings"]] == [SAYS]
    assert len(model.pairs) == 2


def test_a_fix_goes_through_the_checks_and_spares_a_persons_entry(wrong, model):
    wrong.page(f"{ENGLISH}\n", "two.md")
    wrong.page("Use a `b` gateway.\n", "three.md")
    model.korean["Use a `b` gateway."] = "`b` 가이드를 사용합니다."
    model.opinions["가이드"] = "It says guide."
    model.rewrites["가이드"] = "게이트웨이를 <script>사용합니다."
    wrong.cli("translate")
    wrong.correct(ENGLISH, WRONG, "two.po")
    output = wrong.cli("proofread", "--fix", status=1)
    assert "1 fixed" in output and "two.po:" in output and "three.po:" in output
    assert (wrong.po().find(ENGLISH).msgstr, wrong.po().find(ENGLISH).fuzzy) == (FIX, True)
    assert wrong.po("two.po").find(ENGLISH).msgstr == WRONG
    assert "script" not in wrong.po("three.po").find("Use a `b` gateway.").msgstr


def test_since_reads_only_what_changed(wrong, model):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *arguments], cwd=wrong.root, check=True)

    model.korean = {ENGLISH: FIX}
    wrong.cli("translate")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Translate")
    wrong.correct(ENGLISH, WRONG)
    before = wrong.read("translations/ko/index.po")
    output = wrong.cli("proofread", "--since", "HEAD", "--format", "github", status=1)
    assert "::error file=translations/ko/index.po" in output and len(model.pairs) == 1
    assert wrong.read("translations/ko/index.po") == before
    assert "git cannot read 'nowhere'" in wrong.run(
        "ko-translate", "proofread", "--since", "nowhere", status=2
    )


def test_better_wording_alone_is_no_error_and_is_used_on_request(wrong, model):
    model.opinions = {}
    wrong.cli("translate")
    assert "better wording for 1 segment" in wrong.cli("proofread")
    shutil.rmtree(wrong.root / ".cache")
    assert "1 fixed" in wrong.cli("proofread", "--fix")
    wrong.cli("proofread")
    assert wrong.po().find(ENGLISH).msgstr == FIX and len(model.calls) == 2


def test_proofreading_goes_through_batch_files(wrong, model):
    wrong.cli("translate")
    wrong.cli("proofread", "--write-requests", "requests.jsonl")
    serve_batch(wrong, model, command=["proofread"], status=1)
    assert SAYS in wrong.output and wrong.read("requests.jsonl") == "" and not model.pairs
