"""Doubts go to a model once, and its verdict travels with the catalog."""

import shutil

import pytest

from mkdocs_ko_translate.translation.opinions.inquiry import read_exceptions
from tests.support.batch import serve_batch
from tests.support.model import Raw

RIGHT = {
    "Set the timeout first.": "먼저 시간 제한을 설정하세요.",
    "A high volume of mail slows it.": "메일이 많으면 느려집니다.",
}
GLOSSARY = {"translate": {"set": {"ko": "집합", "note": "the data type"}, "volume": "볼륨"}}


@pytest.fixture
def other_senses(site, model):
    site.page("\n\n".join(RIGHT))
    site.options["glossary"] = GLOSSARY
    model.korean = dict(RIGHT)
    model.opinions = {"timeout": "a verb", "mail": "an amount"}
    return site


def test_right_korean_in_another_sense_is_asked_about_once_and_published(other_senses, model):
    site = other_senses
    site.cli("translate")
    translation, question = model.calls
    assert len(question.questions) == 2 and '"set" = 집합 (the data type)' in question.segments
    assert "If there is nothing to report, reply OK." in question.text
    assert translation.lines == list(RIGHT)
    site.correct("Set the timeout first.", "시간 제한부터 설정하세요.")
    shutil.rmtree(site.root / ".cache")
    site.options = {"provider": "none", "glossary": GLOSSARY}
    site.build(strict=True)
    assert site.text() == "시간 제한부터 설정하세요. 메일이 많으면 느려집니다."


def test_a_doubt_that_nobody_has_settled_is_not_published_nor_translated_again(other_senses, model):
    site = other_senses
    model.script.extend([None, Raw(401, "Bad key")])
    assert site.build(clean=False).warnings and site.text() == " ".join(RIGHT)
    site.build()
    assert site.text() == " ".join(RIGHT.values()) and model.lines == list(RIGHT)


def test_a_new_term_costs_a_question_and_not_a_translation_where_it_does_not_apply(
    other_senses, model
):
    site = other_senses
    del site.options["glossary"]
    site.cli("translate")
    site.correct("Set the timeout first.", "시간 제한부터 설정하세요.")
    site.options["glossary"] = GLOSSARY
    site.cli("check", status=1)
    site.cli("translate")
    site.cli("check")
    assert model.lines == list(RIGHT) and len(model.questions) == 2


def test_a_persons_entry_that_breaks_a_term_is_revised_only_on_request(site, model):
    site.page("Mount the volume now.\n")
    site.cli("translate")
    site.correct("Mount the volume now.", "지금 저장 장치를 연결하세요.")
    site.options["glossary"] = GLOSSARY
    model.korean = {"Mount the volume now.": "지금 볼륨을 연결하세요."}
    site.cli("translate", status=1)
    assert len(model.lines) == 1
    site.cli("translate", "--revise")
    assert "지금 저장 장치를 연결하세요." in model.calls[-1].text
    assert [(e.msgstr, e.fuzzy and not e.obsolete) for e in site.po()] == [
        ("지금 볼륨을 연결하세요.", True),
        ("지금 저장 장치를 연결하세요.", False),
    ]


def test_a_confirmed_doubt_is_repaired_with_the_reason(site, model):
    site.page("Do not delete the key file.\n")
    model.korean = {
        "Do not delete the key file.": ["키 파일을 삭제하세요.", "키 파일을 삭제하지 마세요."]
    }
    model.opinions = {"KO: 키 파일을 삭제하세요.": "it says to delete it"}
    site.build()
    assert (
        site.text() == "키 파일을 삭제하지 마세요."
        and "it says to delete it" in model.calls[2].text
    )


@pytest.mark.parametrize("provider", ["ollama", "openai"])
def test_a_term_is_not_forced_in_without_a_verdict_that_can_be_trusted(
    other_senses, model, provider
):
    site = other_senses
    site.options["provider"] = provider
    if provider == "openai":
        model.always = lambda call: "Hard to say." if call.questions else None
    assert len(site.build(clean=False).warnings) == 2 and site.text() == " ".join(RIGHT)
    asked = len(model.calls)
    site.build(clean=False)
    assert sorted(model.lines) == sorted(RIGHT) and len(model.calls) == asked


def test_a_fallback_model_settles_what_a_small_one_could_not(other_senses, model):
    site = other_senses
    site.options |= {
        "provider": "ollama",
        "fallback_model": {"model": "big", "context_tokens": 32000},
    }
    site.build()
    assert site.text() == " ".join(RIGHT.values())


def test_second_opinions_go_through_batch_files(other_senses, model):
    site = other_senses
    site.cli("translate", "--write-requests", "requests.jsonl")
    assert [len(serve_batch(site, model)) for _ in range(2)] == [1, 1]
    assert site.read("requests.jsonl") == ""
    site.cli("check")
    site.build()
    assert site.text() == " ".join(RIGHT.values()) and not model.calls


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Sure!\n\nOK\n\nHope this helps", {}),
        ("1: OK\n2: a verb\n3: no error here", {2: "a verb"}),
        ("- **2**: no negation in the Korean", {2: "no negation in the Korean"}),
        ("<think>1: hm</think>\n3", {3: "reported"}),
        ("<q1>EN: It is OK.</q>", None),
        ("7: a verb", None),
        ("1: Fine-tuning is lost", {1: "Fine-tuning is lost"}),
    ],
)
def test_answers_as_models_write_them(reply, expected):
    assert read_exceptions(reply, 3) == expected
