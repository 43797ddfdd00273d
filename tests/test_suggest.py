"""`glossary suggest`, from the first look to an adopted glossary."""

import json
import re
from contextlib import chdir

import pytest
import yaml
from click.testing import CliRunner

from benchmarks.consistency import commonest_terms, report
from mkdocs_ko_translate.cli import cli
from mkdocs_ko_translate.errors import InputError
from tests.support.model import Call, Raw, completion

PAGE = {
    "We send each dead letter to Lantern.": "각 데드 레터를 Lantern에 보냅니다.",
    "A dead letter stays in Lantern.": "데드 레터는 Lantern에 남습니다.",
    "Read the dead letters.": "데드 레터를 읽으세요.",
    "Add a dependency.": "의존성을 추가하세요.",
    "The dependency is small.": "의존성은 작습니다.",
    "Each dependency has a name.": "각 의존성에는 이름이 있습니다.",
    "Remove old dependencies.": "오래된 종속성을 제거하세요.",
    "A dependency can fail.": "종속성이 실패할 수 있습니다.",
}
RULINGS = {
    "Lantern": "keep | a queue: ours # really",
    "dead letter": "데드 레터(dead letter) | an undelivered message",
    "dependency": "의존성 | a package that another needs",
}


def ruling(rulings):
    """Answer about the candidates that have a ruling, and translate anything else."""

    def reply(call):
        if not (items := re.findall(r"<q(\d+)>(.+?) \(uses", call.segments)):
            return None
        lines = [f"{n}: {name} | {rulings[name]}" for n, name in items if name in rulings]
        return "\n".join(lines) or "OK"

    return reply


def suggest(site, *arguments, status=0):
    """Unlike `site.cli`, this does not write mkdocs.yml again, and keeps the streams apart."""
    with chdir(site.root):
        result = CliRunner().invoke(
            cli, ["glossary", "suggest", *arguments], catch_exceptions=False
        )
    assert result.exit_code == status, result.output
    return result


@pytest.fixture
def docs(site, model):
    site.page("\n\n".join(PAGE))
    site.save()
    model.korean, model.always = dict(PAGE), ruling(RULINGS)
    return site


def test_two_commands_adopt_a_glossary_and_pay_once(docs, model):
    before = docs.read("mkdocs.yml")
    first = suggest(docs)
    assert yaml.safe_load(first.stdout) == {
        "keep": [{"Lantern": {"note": "a queue: ours # really"}}],
        "translate": {
            "dependency": {"ko": "의존성", "note": "a package that another needs"},
            "dead letter": {"ko": "데드 레터", "note": "an undelivered message"},
        },
    }
    assert "# 3 uses: We send each dead letter to Lantern." in first.stdout
    assert "If there is nothing to report, reply OK." in model.heard
    assert docs.read("mkdocs.yml") == before

    suggest(docs, "--adopt")
    assert len(model.calls) == 1
    assert docs.read("glossary.yml") == first.stdout
    assert (
        docs.read("mkdocs.yml") == before + "    glossary:\n      files:\n        - glossary.yml\n"
    )
    assert "Added 0 terms" in suggest(docs, "--adopt").stderr


def test_it_counts_renderings_and_what_adopting_redoes(docs, model):
    docs.cli("translate")
    measured = report(commonest_terms(docs.root / "mkdocs.yml", 50))
    assert "6 of 8 uses of 2 terms have the commonest Korean: 75.0%" in measured

    result = suggest(docs, "--adopt", "terms.csv")
    assert "several ways: 의존성 (3), 종속성 (2)" in result.stdout
    assert "would redo 2 of " in result.stderr
    model.calls.clear()
    model.korean = {english: korean.replace("종속성", "의존성") for english, korean in PAGE.items()}
    docs.options["glossary"] = {"files": ["terms.csv"]}
    docs.cli("translate")
    assert model.lines == ["Remove old dependencies.", "A dependency can fail."]


def test_adopting_never_blocks_a_persons_korean(docs):
    docs.cli("translate")
    docs.correct("A dependency can fail.", "종속성은 실패하기도 합니다.")
    assert "(segments in brackets): dependency (1)" in suggest(docs, "--adopt").stderr
    assert list(yaml.safe_load(docs.read("glossary.yml"))["translate"]) == ["dead letter"]


def test_with_no_model_the_candidates_still_load(docs, model):
    output = suggest(docs, "--no-model").stdout
    assert not model.calls
    assert yaml.safe_load(output) == {"keep": ["Lantern"], "translate": {"dependency": "의존성"}}
    assert "# dead letter:  # 3 uses" in output
    assert "dead letter:" not in suggest(docs, "--no-model", "--limit", "1").stdout
    docs.write("terms.yml", output)
    docs.options["glossary"] = {"files": ["terms.yml"]}
    docs.save()
    assert not re.search("dependency|- Lantern", suggest(docs, "--no-model").stdout)


def test_with_no_model_an_everyday_word_is_not_fixed_in_one_sense(docs):
    docs.page("The context of this study is a corpus.")
    assert yaml.safe_load(suggest(docs, "--no-model").stdout)["translate"] == {"corpus": "말뭉치"}


def test_a_site_without_the_plugin_asks_no_model(docs):
    docs.write("mkdocs.yml", "site_name: Test\n")
    result = suggest(docs, "--adopt", status=1)
    assert "No model was asked" in result.stderr and "not in use yet" in result.stderr


def test_a_model_that_cannot_answer_leaves_candidates_and_no_glossary(docs, model):
    model.always = Raw(401, {"error": {"message": "bad key"}})
    assert "- Lantern" in suggest(docs).stdout
    assert "Nothing was adopted" in suggest(docs, "--adopt", status=1).stderr
    assert not (docs.root / "glossary.yml").exists()


@pytest.mark.parametrize("bad", ["<script>용어</script> | x", "死信 | x", "| x"])
def test_unusable_korean_is_not_proposed(docs, model, bad):
    model.always = ruling({"dead letter": bad})
    output = suggest(docs).stdout
    assert yaml.safe_load(output) == {"keep": None, "translate": None}
    assert "# - Lantern" in output and "# dependency: 의존성" in output


def test_a_term_that_starts_like_an_all_clear_is_still_read(docs, model):
    docs.page("Start the fine-tuning now.")
    model.always = ruling({"fine-tuning": "미세 조정 | further training"})
    assert yaml.safe_load(suggest(docs).stdout)["translate"]["fine-tuning"]["ko"] == "미세 조정"


def test_a_small_model_cannot_overrule_the_vocabulary(docs, model):
    docs.options["provider"] = "ollama"
    docs.save()
    model.always = ruling({"dependency": "식민지 | a colony"})
    assert yaml.safe_load(suggest(docs).stdout)["translate"]["dependency"]["ko"] == "의존성"


def test_nothing_opted_out_is_sent(docs, model):
    secret = "We ship Zanzibar, and Zanzibar is late."
    docs.options["exclude"] = ["secret.md"]
    docs.page(secret, "secret.md")
    docs.page(f'A queue <span translate="no">{secret}</span> at https://x.test/zanzibar.', "a.md")
    docs.save()
    suggest(docs)
    assert "queue" in model.heard and "zanzibar" not in model.heard.lower()


def test_batch_files_take_the_place_of_the_network(docs, model):
    assert suggest(docs, "--write-requests", "out.jsonl").stdout == ""
    request = json.loads(docs.read("out.jsonl"))
    call = Call("/chat/completions", {}, request["body"])
    response = {"status_code": 200, "body": completion(call, ruling(RULINGS)(call))}
    docs.write("in.jsonl", json.dumps({"custom_id": request["custom_id"], "response": response}))
    suggest(docs, "--read-responses", "in.jsonl", "--adopt")
    assert "데드 레터" in docs.read("glossary.yml") and not model.calls


@pytest.mark.parametrize(("path", "why"), [("docs/a.yml", "be published"), ("a.xlsx", "ends in")])
def test_a_bad_path_is_refused_before_paying(docs, model, path, why):
    with pytest.raises(InputError, match=why):
        suggest(docs, "--adopt", path)
    assert not model.calls
