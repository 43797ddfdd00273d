"""The editor: a second read of each draft, which rewrites it or answers its flags."""

import json
import shutil
import time

import pytest

from mkdocs_ko_translate.translation.request.reply import read_edits, says_nothing
from tests.support.batch import serve_batch
from tests.support.model import Cut, Raw, pseudo_korean
from tests.support.site import STOP_SIGNALS, wait_for

PO = "translations/ko/index.po"
ENGLISH = "Do not delete the `key` file."
DRAFT, EDITED = "`key` 파일을 삭제하세요.", "`key` 파일을 삭제하지 마세요."
OTHER_SENSES = {
    "Set the timeout first.": "먼저 시간 제한을 설정하세요.",
    "A high volume of mail slows it.": "메일이 많으면 느려집니다.",
}
GLOSSARY = {"translate": {"set": {"ko": "집합", "note": "the data type"}, "volume": "볼륨"}}
OUTAGE = Raw(503, "Overloaded", {"Retry-After-Ms": "1"})


def shown(markdown):
    return markdown.replace("`", "")


def without_cache(site):
    shutil.rmtree(site.root / ".cache")


@pytest.fixture
def wrong(site, model):
    """A fluent error that raises no flag."""
    site.page(ENGLISH)
    model.korean = {ENGLISH: DRAFT}
    model.rewrites = {f"KO: {DRAFT}": EDITED}
    model.opinions = {f"KO: {DRAFT}": "It said to delete the file."}
    return site


@pytest.fixture
def other_senses(site, model):
    """Right Korean that raises flags."""
    site.page("\n\n".join(OTHER_SENSES))
    site.options["glossary"] = GLOSSARY
    model.korean = dict(OTHER_SENSES)
    model.opinions = {"timeout": "a verb", "mail": "an amount"}
    return site


def test_the_editor_reads_each_new_line_once(wrong, model):
    assert "1 changed by the editor" in wrong.build().log
    assert wrong.text() == shown(EDITED)
    _, request = model.calls
    assert request.segments == f"<p1>EN: {ENGLISH}\nKO: {DRAFT}</p>"
    assert "If there is nothing to report, reply OK." in request.text
    wrong.cli("translate")
    without_cache(wrong)
    wrong.build()
    wrong.cli("proofread")
    assert wrong.text() == shown(EDITED) and len(model.calls) == 2


@pytest.mark.parametrize(
    ("options", "editor"),
    [
        ({"proofread": False}, None),
        ({"provider": "ollama"}, None),
        ({"provider": "ollama", "fallback_model": {"context_tokens": 32000}}, None),
        ({"provider": "ollama", "proofread": True}, "test"),
        ({"provider": "ollama", "proofread_model": {"model": "b", "context_tokens": 32000}}, "b"),
        ({"fallback_model": "big"}, "big"),
    ],
)
def test_who_reads_a_line_that_has_no_flag(site, model, options, editor):
    site.page("Some words.\n")
    site.options |= options
    site.build()
    assert [call.body["model"] for call in model.calls if call.pairs] == [editor] * bool(editor)


def test_with_proofread_off_only_flagged_lines_are_read(other_senses, model):
    other_senses.page("Plain words.\n", "two.md")
    other_senses.options["proofread"] = False
    other_senses.build()
    assert [pair.split("\n")[0] for pair in model.pairs] == [f"EN: {e}" for e in OTHER_SENSES]


@pytest.mark.parametrize(
    "rewrite",
    [
        "파일을 삭제하지 마세요.",
        "`key` 파일을 删除하지 마세요.",
        "`key` 파일을 <script>x()</script> 두세요.",
        "`key` 파일 3개를 삭제하지 마세요.",  # a flag that its second reading does not clear
    ],
)
def test_a_change_that_fails_leaves_the_draft_and_is_reported(wrong, model, rewrite):
    model.rewrites = {f"KO: {DRAFT}": rewrite}
    wrong.build()
    assert wrong.text() == shown(DRAFT) and model.lines == [ENGLISH]
    asked = len(model.calls)
    assert "[meaning] It said to delete the file." in wrong.cli("proofread", status=1)
    assert len(model.calls) == asked


def test_a_change_with_a_flag_is_published_once_that_has_a_reason(site, model):
    site.page("It has 3.3T rows in all.\n")
    model.korean = {"It has 3.3T rows in all.": "행은 모두 3.3T개입니다."}
    model.rewrites = {"3.3T개": "행은 모두 3.3조 개입니다."}
    model.opinions = {"3.3조": "조 is a trillion"}
    site.build()
    assert site.text() == "행은 모두 3.3조 개입니다." and len(model.pairs) == 2


def test_a_reason_waives_a_term_and_travels_with_the_catalog(other_senses, model):
    site = other_senses
    site.cli("translate")
    _, request = model.calls
    assert "set = 집합 (the data type)" in request.text
    assert "1: Flag: 'set' must be '집합'" in request.text and "Flag" not in request.segments
    site.correct("Set the timeout first.", "시간 제한부터 설정하세요.")
    without_cache(site)
    site.options = {"provider": "none", "glossary": GLOSSARY}
    site.build(strict=True)
    assert site.text() == "시간 제한부터 설정하세요. 메일이 많으면 느려집니다."
    listed = json.loads(site.cli("check", "--format", "json"))["exceptions"]
    assert [each["reason"] for each in listed] == [
        "'set' is waived: a verb",
        "'volume' is waived: an amount",
    ]


@pytest.mark.parametrize(
    "answer", ["OK", "1: OK", "1:", "<p1>지금 저장 장치를 다세요.</p>\n1: terse"]
)
def test_without_a_reason_of_its_own_a_flag_goes_to_repair(site, model, answer):
    site.page("Mount the volume now.\n")
    site.options["glossary"] = GLOSSARY
    model.korean = {
        "Mount the volume now.": ["지금 저장 장치를 연결하세요.", "지금 볼륨을 연결하세요."]
    }
    model.editor = lambda call: "OK" if "KO: 지금 볼륨" in call.segments else answer
    site.build()
    assert site.text() == "지금 볼륨을 연결하세요."
    assert "Fix your last try: 'volume' must be '볼륨'" in model.writes[1].text


@pytest.mark.parametrize(
    ("korean", "reason", "is_published"),
    [
        ("Falcon은 시작할 때 파일을 읽습니다.", "the subject is understood", True),
        ("Falcon이 시작하면 팔콘은 파일을 읽습니다.", None, False),
        ("시작할 때 파일을 읽습니다.", "the subject is understood", False),
    ],
)
def test_a_kept_term_must_appear_but_a_repeat_may_go(site, model, korean, reason, is_published):
    english = "When Falcon starts, Falcon reads the file."
    site.page(english)
    site.options["glossary"] = {"keep": ["Falcon"]}
    model.korean = {english: korean}
    model.opinions = {f"KO: {korean}": reason} if reason else {}
    site.cli("translate")
    without_cache(site)
    site.build()
    assert (site.text() == korean) == is_published and "Falcon" in site.text()


@pytest.mark.parametrize(
    ("provider", "title"), [("ollama", "Starlette"), ("openai", "ast.Starred")]
)
def test_a_name_that_nobody_can_vouch_for_stays_in_english(site, model, provider, title):
    site.page(f"# {title}\n\nSome words.\n")
    site.options["provider"] = provider
    model.korean = {title: title}
    site.cli("translate")
    assert model.lines.count(title) == 3 and title in site.cli("check", "--list-english")


def test_a_new_term_costs_a_reading_and_no_translation_where_it_does_not_apply(other_senses, model):
    site = other_senses
    del site.options["glossary"]
    site.cli("translate")
    site.correct("Set the timeout first.", "시간 제한부터 설정하세요.")
    site.options["glossary"] = GLOSSARY
    site.cli("check", status=1)
    model.calls.clear()
    site.cli("translate")
    without_cache(site)
    site.cli("check")
    assert not model.lines and len(model.pairs) == 2


def test_a_persons_entry_is_never_changed_and_is_revised_only_on_request(site, model):
    english, theirs = "Mount the volume now.", "지금 저장 장치를 연결하세요."
    site.page(english)
    site.cli("translate")
    site.correct(english, theirs)
    site.options["glossary"] = GLOSSARY
    model.korean = {english: "지금 볼륨을 연결하세요."}
    model.rewrites = {"KO: 지금 저장": "볼륨을 다세요."}
    model.calls.clear()
    for _ in range(2):
        site.cli("translate", status=1)
    assert len(model.calls) == len(model.pairs) == 1 and site.po().find(english).msgstr == theirs
    site.cli("translate", "--revise")
    assert all(theirs in call.text for call in model.calls[1:]) and len(model.calls) == 3
    assert [(e.msgstr, e.fuzzy and not e.obsolete) for e in site.po()] == [
        ("지금 볼륨을 연결하세요.", True),
        (theirs, False),
    ]


@pytest.mark.parametrize("provider", ["ollama", "openai"])
def test_a_term_is_not_forced_in_without_an_answer_to_trust(other_senses, model, provider):
    site = other_senses
    site.options["provider"] = provider
    if provider == "openai":
        model.editor = "Hard to say."
    assert len(site.build(clean=False).warnings) == 2 and site.text() == " ".join(OTHER_SENSES)
    asked = len(model.calls)
    site.build(clean=False)
    assert sorted(model.lines) == sorted(OTHER_SENSES) and len(model.calls) == asked


def test_a_fallback_model_answers_a_small_ones_flags(other_senses, model):
    site = other_senses
    site.options |= {"provider": "ollama", "fallback_model": {"context_tokens": 32000}}
    site.build()
    assert site.text() == " ".join(OTHER_SENSES.values())


@pytest.mark.parametrize(
    "answer", ["", "Hard to say.", Cut("<p1>`key` 파일을"), "<p1>`key` 파일을", "7: wrong"]
)
def test_a_draft_that_the_editor_will_not_answer_for_stays_unread(wrong, model, answer):
    model.editor = answer
    assert "1 unread by the editor" in wrong.build().log
    wrong.build()
    assert wrong.text() == shown(DRAFT) and len(model.pairs) == 3
    model.editor = None
    wrong.cli("translate", "--retry-failed")
    assert wrong.po().find(ENGLISH).msgstr == EDITED and model.lines == [ENGLISH]


def test_a_rewrite_under_its_neighbours_number_replaces_nothing(site, model):
    drafts = {
        "Stop the server first.": "먼저 서버를 멈추세요.",
        "Delete the old files.": "오래된 파일들을 삭제하세요.",
    }
    site.page("\n\n".join(drafts))
    model.korean = drafts
    answers = ["<p1>오래된 파일을 삭제하세요.</p>", "<p2>오래된 파일을 삭제하세요.</p>"]
    model.editor = lambda call: answers.pop(0)
    site.build()
    assert site.text() == "먼저 서버를 멈추세요. 오래된 파일을 삭제하세요."


def test_words_move_between_fragments_only_if_all_the_changes_pass(site, model):
    site.page("Replace `a` in\n\n```\nx\n```\n\nwith this\n\n```\ny\n```\n")
    model.korean = {"Replace `a` in": "다음의 `a`를", "with this": "이렇게 바꿉니다"}
    model.editor = "<p1>다음을 바꿉니다</p>\n<p2></p>"
    site.build()
    assert [p.text for p in site.content().select("p") if not p.find("code", string="x\n")][:2] == [
        "다음의 a를",
        "이렇게 바꿉니다",
    ]


def test_the_editor_is_shown_no_more_than_the_writer(site, model):
    site.page(
        'Mail ann@intra.example about <span translate="no">Falcon</span> and '
        f"[the plan](https://intra.example/plan) with `{'x' * 61}`.\n"
    )
    site.build()
    assert model.pairs and "intra" in site.text()
    assert not [word for word in ("intra", "Falcon", "x" * 61) if word in model.heard]


@pytest.fixture
def mixed(other_senses, wrong, model):
    """One draft that can be published, and two with a flag."""
    wrong.page("\n\n".join([ENGLISH, *OTHER_SENSES]))
    model.korean = OTHER_SENSES | {ENGLISH: DRAFT}
    model.opinions = {"timeout": "a verb", "mail": "an amount"}
    return wrong


def assert_drafted_then_finished(site, model):
    options, site.options = site.options, {"provider": "none", "glossary": GLOSSARY}
    site.build(clean=False)
    assert site.text() == " ".join([shown(DRAFT), *OTHER_SENSES])
    assert json.loads(site.cli("status", "--format", "json"))["unread"] == 1
    site.options, model.editor = options, None
    site.build()
    assert site.text() == " ".join([shown(EDITED), *OTHER_SENSES.values()])
    assert sorted(model.lines) == sorted([ENGLISH, *OTHER_SENSES])


@pytest.mark.parametrize("trouble", [OUTAGE, Raw(401, "Bad key"), Raw(402, "No credit")])
def test_trouble_with_the_editor_changes_no_state(mixed, model, trouble):
    model.editor = trouble
    for _ in range(4):
        assert "1 unread by the editor" in mixed.cli("translate", status=1)
    assert_drafted_then_finished(mixed, model)


@pytest.mark.parametrize("how", STOP_SIGNALS)
def test_drafts_outlive_a_run_that_is_killed_while_editing(mixed, model, how):
    model.editor = lambda call: time.sleep(60)
    process = mixed.start("ko-translate", "translate")
    wait_for(lambda: model.pairs)
    process.send_signal(how)
    assert "Traceback" not in process.communicate(timeout=30)[0]
    assert_drafted_then_finished(mixed, model)


def test_a_budget_may_end_between_the_writer_and_the_editor(mixed, model):
    mixed.options["budget"] = "1200 tokens"
    assert "budget of" in mixed.cli("translate", status=1) and not model.pairs
    del mixed.options["budget"]
    assert_drafted_then_finished(mixed, model)


@pytest.mark.parametrize("stop", ["outage", "kill", "budget"])
def test_a_repair_goes_on_where_it_was_stopped(site, model, stop):
    english = "Wait 30 seconds."
    site.page(english)
    model.korean = {english: ["37초 기다리세요.", "30초 기다리세요."]}
    if stop == "kill":
        model.script.extend([None, lambda call: time.sleep(60)])
        process = site.start("ko-translate", "translate")
        wait_for(lambda: len(model.writes) == 2)
        process.kill()
        process.communicate()
    else:
        model.script.append(None)
        model.always = OUTAGE
        if stop == "budget":
            usage = {"prompt_tokens": 5000, "completion_tokens": 1}
            model.editor = Raw(200, {"choices": [{"message": {"content": "OK"}}], "usage": usage})
            site.options["budget"] = "5500 tokens"
        site.cli("translate", status=1)
        site.options.pop("budget", None)
    model.always = model.editor = None
    model.calls.clear()
    site.build()
    assert site.text() == "30초 기다리세요." and len(model.calls) == 2
    assert "30 is missing" in model.calls[0].text


def test_the_catalog_alone_remembers_what_is_unread(wrong, model):
    model.editor = OUTAGE
    wrong.cli("translate", status=1)
    without_cache(wrong)
    model.editor = None
    wrong.cli("translate")
    assert wrong.po().find(ENGLISH).msgstr == EDITED and model.lines == [ENGLISH]
    assert "unread" not in wrong.read(PO)


def test_a_draft_that_a_person_approves_is_theirs(wrong, model):
    model.editor = OUTAGE
    wrong.cli("translate", status=1)
    wrong.correct(ENGLISH, DRAFT)
    model.calls.clear()
    wrong.build()
    assert wrong.text() == shown(DRAFT) and not model.calls


def test_the_editor_works_through_batch_files(mixed, model):
    mixed.cli("translate", "--write-requests", "requests.jsonl")
    (written,) = serve_batch(mixed, model)
    assert "1 unread by the editor" in mixed.output and mixed.po().find(ENGLISH).msgstr == DRAFT
    for _ in range(2):
        serve_batch(mixed, model, error={"code": "server_error", "message": "Try later."})
    (edited,) = serve_batch(mixed, model)
    assert len(written.lines) == len(edited.pairs) == 3 and mixed.read("requests.jsonl") == ""
    mixed.cli("check")
    mixed.build()
    assert mixed.text() == " ".join([shown(EDITED), *OTHER_SENSES.values()]) and not model.calls


def test_status_prices_the_editor(site, model):
    site.page("".join(f"Step {n} restarts the server and clears old files.\n\n" for n in range(60)))
    site.options["model"] = "gpt-6-luna"

    def cost():
        return json.loads(site.cli("status", "--format", "json"))["to_finish"]

    both = cost()
    assert "Editing 60 segments with gpt-6-luna" in site.cli("status")
    site.options["proofread"] = False
    alone = cost()
    assert both["tokens"] == alone["tokens"] + both["editor"]["tokens"] > 1.5 * alone["tokens"]
    assert both["usd"] > alone["usd"] > 0 and not model.calls


def test_a_link_follows_its_title_when_the_editor_changes_that(site, model):
    site.page("# Getting started\n", "start.md")
    site.page("Read [Getting started](start.md) first.\n")
    model.korean = {"Read <b1>Getting started</b1> first.": "먼저 <b1>입문 안내</b1>를 읽으세요."}
    model.rewrites = {f"KO: {pseudo_korean('Getting started')}": "시작 방법"}
    site.build()
    assert site.text() == "먼저 시작 방법을 읽으세요."


@pytest.mark.parametrize("name", ["bounds", "negation", "direction"])
def test_a_check_that_has_gone_names_its_successor(site, name):
    site.page("Some words.\n")
    site.options["checks"] = {name: "warning"}
    assert "`proofread`" in site.run("ko-translate", "status", status=2)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Sure!\n\nOK\n\nHope this helps", ({}, {})),
        ("```\n<p2>글</p>\n```\n- **2**: no negation", ({1: "글"}, {1: "no negation"})),
        ("<think>1: hm</think>\np3: a verb", ({}, {2: "a verb"})),
        ("<p1>EN: It is.\nKO: 1: 그렇습니다.</p>", ({0: "1: 그렇습니다."}, {})),
        ("<p1>글</p1>\n<p2>잘린", None),
        ("<p7>글</p>", None),
        ("7: a verb", None),
    ],
)
def test_edits_as_models_write_them(reply, expected):
    assert read_edits(reply, ["p"] * 3) == expected


@pytest.mark.parametrize(
    ("reason", "is_empty", "is_empty_for_a_flag"),
    [
        ("OK.", True, True),
        ("no error here", True, False),
        ("Correct, it is a verb", True, False),
        ("Fine-tuning is lost", False, False),
        ("no negation in the Korean", False, False),
    ],
)
def test_mere_approval_is_no_reason(reason, is_empty, is_empty_for_a_flag):
    assert says_nothing(reason) == is_empty
    assert says_nothing(reason, answers_flags=True) == is_empty_for_a_flag


def test_approving_accepted_korean_opens_no_flag_but_rewording_it_does(site, model):
    site.page("Wait 2 days.\n")
    model.korean, model.opinions = {"Wait 2 days.": "이틀 기다리세요."}, {"Wait": "이틀 is 2 days"}
    site.cli("translate")
    site.correct("Wait 2 days.", "이틀 기다리세요.")
    assert "0 errors, 0 warnings" in site.cli("check")
    site.correct("Wait 2 days.", "사흘 기다리세요.")
    assert "warning [numbers]" in site.cli("check")
