"""Each finding says what readers see, and the remedy that it names does mend it."""

import json
import re
import shlex

import pytest
import yaml

from tests.support.review import Review

QUEUE, WRONG, RIGHT = "Empty the queue first.", "먼저 큐를 비웁니다.", "먼저 대기열을 비웁니다."


def findings(site, command="check"):
    output = site.cli(command, "--format", "json", "-o", "found.json", status=None)
    assert "Traceback" not in output
    return json.loads(site.read("found.json"))["findings"]


def quoted(finding, start):
    """Give what the fix has in backticks."""
    return next(text for text in re.findall("`(.*?)`", finding["fix"]) if text.startswith(start))


def run(site, finding, command):
    words = shlex.split(quoted(finding, f"ko-translate {command}"))
    site.cli(*words[1:])
    return words[2:]


def published(site):
    site.build(clean=False)
    return site.text()


@pytest.fixture(params=["machine", "reviewer", "manual"])
def author(request):
    return request.param


@pytest.fixture
def against_glossary(site, model, author):
    site.page(QUEUE)
    model.korean = {QUEUE: WRONG}
    if author == "manual":
        site.page(WRONG, "index.ko.md")
    site.cli("translate")
    if author == "reviewer":
        site.correct(QUEUE, WRONG)
    site.options["glossary"] = {"translate": {"queue": {"ko": "대기열", "note": "a: list"}}}
    model.korean, model.rewrites = {QUEUE: RIGHT}, {QUEUE: RIGHT}
    return site


def test_the_effect_is_what_a_build_shows(against_glossary, author):
    site = against_glossary
    site.options["provider"] = "none"
    (finding,) = findings(site)
    is_shown = author == "manual"
    assert finding["effect"].startswith(
        f"Readers see {'this Korean' if is_shown else 'the English'}"
    )
    assert published(site) == (WRONG if is_shown else QUEUE)
    assert ("No model is set up" in finding["fix"]) != is_shown
    assert f"  now: {finding['effect']}\n" in site.cli("check", status=1)


@pytest.mark.parametrize(("author", "options"), [("machine", []), ("reviewer", ["--revise"])])
def test_the_command_mends_an_error(against_glossary, options):
    (finding,) = findings(against_glossary)
    assert run(against_glossary, finding, "translate") == options
    assert (findings(against_glossary), published(against_glossary)) == ([], RIGHT)


@pytest.mark.parametrize("author", ["machine", "reviewer"])
def test_a_reviewer_mends_an_error(against_glossary):
    (finding,) = findings(against_glossary)
    assert quoted(finding, "ko-translate review")
    Review(against_glossary).correct(QUEUE, RIGHT)
    against_glossary.cli("import", "review.po")
    assert findings(against_glossary) == []


def test_the_yaml_mends_an_error_and_keeps_the_rest_of_the_entry(against_glossary):
    (finding,) = findings(against_glossary)
    entry = yaml.safe_load(quoted(finding, "queue:"))
    against_glossary.options["glossary"] = {"translate": entry}
    assert entry["queue"]["note"] == "a: list"
    assert (findings(against_glossary), published(against_glossary)) == ([], WRONG)


@pytest.mark.parametrize("author", ["reviewer"])
def test_a_glossary_in_a_table_gets_a_cell(against_glossary):
    site = against_glossary
    site.options["glossary"] = {"files": ["terms.csv"]}
    site.write("terms.csv", "english,korean\nqueue,대기열\n")
    (finding,) = findings(site)
    assert "terms.csv, line 2" in finding["fix"]
    site.write("terms.csv", f"english,korean,except\nqueue,대기열,{quoted(finding, 'the')}\n")
    assert findings(site) == []


@pytest.mark.parametrize("author", ["reviewer"])
@pytest.mark.parametrize("severity", ["error", "warning"])
def test_the_waiver_mends_a_reviewers_entry(against_glossary, severity):
    site = against_glossary
    site.options["checks"] = {"fixed-term": severity}
    (finding,) = findings(site)
    assert ("--revise" in finding["fix"]) == ("the English" in finding["effect"])
    assert ("--revise" in finding["fix"]) == (severity == "error")
    site.replace("translations/ko/index.po", "# english", f"{quoted(finding, '#')}\n# english")
    assert (findings(site), published(site)) == ([], WRONG)


def test_lost_markup_is_revised_and_cannot_be_waived(site):
    site.page("Run `make` now.")
    site.cli("translate")
    site.correct("Run `make` now.", "지금 실행하세요.")
    (finding,) = findings(site)
    assert "ignore-" not in finding["fix"]
    run(site, finding, "translate --revise")
    assert findings(site) == []


@pytest.mark.parametrize("author", ["machine"])
def test_a_refresh_mends_a_warning_about_the_machine(against_glossary):
    site = against_glossary
    site.options["checks"] = {"fixed-term": "warning"}
    (finding,) = findings(site)
    assert (finding["effect"], published(site)) == (
        "Readers see this Korean, which is the machine's.",
        WRONG,
    )
    site.options["publish"] = "reviewed"
    assert "only reviewed" in findings(site)[0]["effect"] and published(site) == QUEUE
    assert run(site, finding, "translate") == ["--refresh", "index.md"]
    assert findings(site) == []


def test_what_the_model_gave_up_on_is_retried(site, model):
    site.page(QUEUE)
    model.always = "I cannot."
    site.cli("translate", status=1)
    model.always = None
    assert run(site, findings(site)[0], "translate") == ["--retry-failed"]
    assert findings(site) == []


def test_missing_text_is_translated(site):
    site.page("Hello there.")
    site.cli("translate")
    site.page(QUEUE)
    (finding,) = findings(site)
    assert finding["effect"].startswith("Readers see the English, since it has no Korean")
    site.build()
    assert "cache" in findings(site)[0]["effect"]
    run(site, finding, "translate")
    assert findings(site) == []


def test_an_outdated_page_is_accepted(site):
    site.page(QUEUE)
    site.page(RIGHT, "index.ko.md")
    site.cli("translate")
    site.page("Empty the queue now.")
    (finding,) = findings(site)
    assert "older English" in finding["effect"]
    run(site, finding, "accept")
    assert findings(site) == []


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_proofread_offers_its_fix_only_where_that_works(site, model, is_reviewed):
    site.page(QUEUE)
    site.options["proofread"] = False
    site.cli("translate")
    if is_reviewed:
        site.correct(QUEUE, WRONG)
    model.opinions, model.rewrites = {QUEUE: "The Korean says to fill it."}, {QUEUE: RIGHT}
    (finding,) = findings(site, "proofread")
    assert finding["fix"].endswith(f"Proposed: {RIGHT}")
    assert ("`ko-translate proofread --fix`" in finding["fix"]) != is_reviewed
    if not is_reviewed:
        run(site, finding, "proofread")
        assert published(site) == RIGHT
