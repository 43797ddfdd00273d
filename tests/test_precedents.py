"""New text follows the wording of the site's reviewers, and the terms that the site uses."""

import shutil

import pytest
import yaml

MACHINE = {
    "Add a dependency first.": "먼저 의존성을 추가하세요.",
    "The dependency is small.": "의존성은 작습니다.",
    "Each dependency has a name.": "각 의존성에는 이름이 있습니다.",
    "Remove the old dependencies.": "오래된 의존성을 제거하세요.",
    "Open the sluice slowly. Then wait.": "수문을 천천히 여세요. 그리고 기다리세요.",
    "Paint the fence.": "울타리를 칠하세요.",
}
NEW = "Pin one dependency for now."


@pytest.fixture
def reviewed(site, model):
    model.korean = dict(MACHINE)
    site.page("\n\n".join(MACHINE))
    site.cli("translate")
    model.calls.clear()
    return site


def reword(site, count, *, approve=True):
    for english, korean in list(MACHINE.items())[:count]:
        site.correct(english, korean.replace("의존성", "종속 항목"), approve=approve)


def notes(call):
    return "\n".join(message["content"] for message in call.body["messages"][1:-1])


@pytest.mark.parametrize(
    ("count", "has_cache", "approve"), [(2, True, False), (4, True, True), (2, False, True)]
)
def test_a_term_that_reviewers_changed_reaches_both_models(
    reviewed, model, count, has_cache, approve
):
    reword(reviewed, count, approve=approve)
    if not has_cache:
        shutil.rmtree(reviewed.root / ".cache")
    reviewed.page(NEW, "new.md")
    reviewed.build()
    assert len(model.calls) == 2
    for call in model.calls:
        assert "reviewers' terms, in the technical sense only: dependency = 종속 항목" in notes(
            call
        )
        assert "의존성" not in call.text and "울타리" not in call.text


def test_one_correction_is_shown_in_place_of_the_machines_usual_term(reviewed, model):
    reword(reviewed, 1)
    reviewed.page(NEW, "new.md")
    reviewed.build()
    assert '"Add a dependency first." = "먼저 종속 항목을 추가하세요."' in notes(model.calls[0])
    assert "의존성" not in model.heard


def test_an_approved_sentence_that_shares_a_rare_word_is_shown(reviewed, model):
    for english, korean in list(MACHINE.items())[4:]:
        reviewed.correct(english, korean)
    reviewed.page("Close both sluices at night.", "new.md")
    reviewed.build()
    assert '"Open the sluice slowly." = "수문을 천천히 여세요."' in notes(model.calls[0])
    assert "기다리세요" not in model.heard and "울타리" not in model.heard


def test_the_sites_usual_term_is_shown_to_an_editor_only_where_a_draft_lacks_it(reviewed, model):
    for page, korean, is_shown in (("a", "의존성", False), ("b", "종속성", True)):
        model.calls.clear()
        model.korean[f"Pin dependency {page}."] = f"{korean} {page}를 고정하세요."
        reviewed.page(f"Pin dependency {page}.", f"{page}.md")
        reviewed.build()
        writer, editor = map(notes, model.calls)
        assert "dependency = 의존성" in writer
        assert ("dependency = 의존성" in editor) == is_shown


def test_a_correction_sends_nothing_and_changes_no_key(reviewed, model):
    reviewed.page(NEW, "new.md")
    reviewed.build()
    model.calls.clear()
    reword(reviewed, 4)
    reviewed.build()
    reviewed.cli("translate")
    assert not model.calls


@pytest.mark.parametrize("how", ["excluded", "passage", "deleted", "named"])
def test_reviewed_text_that_is_private_now_is_not_shown(reviewed, model, how):
    reword(reviewed, 4)
    if how == "excluded":
        reviewed.options["exclude"] = ["index.md"]
    elif how == "passage":
        reviewed.page(f"<!-- ko-translate: off -->\n\n{reviewed.read('docs/index.md')}")
    elif how == "deleted":
        reviewed.page("Nothing here.")
    else:
        reviewed.page('We call it <span translate="no">종속 항목</span>.', "names.md")
    reviewed.page(NEW, "new.md")
    reviewed.build()
    assert NEW in model.heard and "종속" not in model.heard


def test_pairs_keep_to_their_allowance(site, model):
    words = [f"{a}{b}ster" for a in "bcdfghjklm" for b in "aeiou"]
    site.page("\n\n".join(f"Feed the {word} twice." for word in words))
    site.cli("translate")
    po = site.po()
    for entry in po:
        entry.fuzzy = False
    po.save()
    site.page(f"We have {', '.join(words)}.", "new.md")
    site.build()
    assert 2 < notes(model.writes[-1]).count('"Feed the') < 10


def test_a_small_model_gets_the_reviewers_term_in_place_of_the_vocabularys(reviewed, model):
    reword(reviewed, 4)
    reviewed.options["provider"] = "ollama"
    reviewed.page(NEW, "new.md")
    reviewed.build()
    assert "dependency = 종속 항목" in model.heard
    assert "의존성" not in model.heard and "Add a dependency" not in model.heard


def suggested(site, *arguments):
    output = site.cli("glossary", "suggest", *arguments)
    glossary = output[output.index("keep:") : output.index("Proposed:")]
    return yaml.safe_load(glossary)["translate"], output


@pytest.mark.parametrize("arguments", [["--no-model"], []])
def test_suggest_proposes_what_reviewers_keep_changing(reviewed, model, arguments):
    reword(reviewed, 2)
    terms, output = suggested(reviewed, *arguments)
    assert terms == {"dependency": "종속 항목"}
    assert "Reviewers changed 의존성 to 종속 항목 2 times" in output
    assert not any(question.startswith("dependency") for question in model.questions)


def test_corrections_that_leave_a_term_alone_are_no_change_to_it(reviewed):
    for english, korean in list(MACHINE.items())[:3]:
        reviewed.correct(english, f"참고로 {korean}")
    terms, output = suggested(reviewed, "--no-model")
    assert terms == {"dependency": "의존성"} and "Reviewers" not in output
