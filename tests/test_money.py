"""Nothing is bought twice, and a budget holds."""

import re
import shutil
import time

import pytest

from mkdocs_ko_translate.llm.presets import choose_model
from tests.support.batch import serve_batch
from tests.support.model import Cut, Raw, completion


@pytest.fixture
def sixty(site):
    site.page("".join(f"Step {n} restarts the server and clears old files.\n\n" for n in range(60)))
    return site


def test_a_refresh_under_a_budget_goes_on_where_it_stopped(sixty, model):
    sixty.cli("translate")
    model.calls.clear()
    model.always = lambda call: model.translate(call, lambda text: f"새 {text}")
    sixty.options["budget"] = "2500 tokens"
    assert "Run again to go on" in sixty.cli("translate", "--refresh", status=1)
    assert 0 < len(model.lines) < 60
    del sixty.options["budget"]
    sixty.cli("translate", "--refresh")
    assert len(model.lines) == len(set(model.lines)) == 60
    assert all(entry.msgstr.startswith("새") for entry in sixty.po())
    sixty.cli("translate", "--refresh")
    assert len(model.lines) == 120


@pytest.mark.parametrize("field", ["completion_tokens", "total_tokens"])
def test_hidden_reasoning_counts_and_the_budget_holds(sixty, model, field):
    billed = []

    def reasoning(call):
        body = completion(call, model.translate(call))
        usage = body["usage"]
        usage["total_tokens"] = sum(usage.values()) + 2000
        usage[field] += 2000 if field == "completion_tokens" else 0
        billed.append(usage["total_tokens"])
        return Raw(200, body)

    model.always = reasoning
    sixty.options["budget"] = "5000 tokens"
    output = sixty.cli("translate", status=1)
    assert 2000 < sum(billed) <= 5000 and f"{sum(billed):,} tokens" in output


def test_a_request_that_timed_out_is_not_free(site, model):
    site.page("Some words.\n")
    site.options |= {"timeout": 0.3, "budget": "900 tokens"}
    model.always = lambda call: time.sleep(2)
    output = site.cli("translate", status=1)
    assert "budget of" in output and "; 0 tokens" not in output and len(model.calls) == 1


@pytest.mark.parametrize(
    ("provider", "name", "reasons"),
    [
        ("openai", "gpt-6-luna", False),
        ("openai", "o4-mini", True),
        ("anthropic", "claude-haiku-5-5", False),
        ("anthropic", "claude-sonnet-5-6", True),
        ("gemini", None, True),
        ("upstage", None, False),
        ("vllm", "deepseek-r1", True),
    ],
)
def test_only_a_model_that_reasons_has_room_for_it(provider, name, reasons):
    assert bool(choose_model(provider, name=name).reasoning_tokens) == reasons


def test_a_model_that_turns_out_to_reason_gets_room_from_then_on(site, model):
    def thinks(call):
        if call.body["max_completion_tokens"] > 2000:
            return None
        body = completion(call, Cut(""))
        body["usage"]["completion_tokens_details"] = {"reasoning_tokens": 99}
        return Raw(200, body)

    model.always = thinks
    for text in ("Some words.\n", "Other words.\n"):
        site.page(text)
        site.build()
    assert [call.body["max_completion_tokens"] > 2000 for call in model.writes] == [
        False,
        True,
        True,
    ]


def test_a_failure_is_not_bought_again_where_only_the_catalog_is_kept(site, model):
    site.page("Wait 30 seconds.\n")
    model.always = lambda call: "<p1>기다립니다 这是.</p>"
    site.cli("translate", status=1)
    shutil.rmtree(site.root / ".cache")
    model.calls.clear()
    assert "stays in English" in site.build(clean=False).log and not model.calls
    model.always = None
    site.cli("translate", "--retry-failed")
    site.build()


def test_a_few_seconds_of_overload_do_not_end_the_run(site, model):
    site.page("Some words.\n")
    model.always = lambda call: Raw(529, "Overloaded") if call.at < model.calls[0].at + 5 else None
    site.build()


def test_openrouters_in_flight_limit_is_no_lack_of_credit(site, model):
    site.page("Some words.\n")
    model.script.append(Raw(402, {"error": {"metadata": {"reason": "in_flight_budget_exhausted"}}}))
    site.build()


def test_a_placeholder_key_that_is_a_word_stays_in_the_korean(site, model, monkeypatch):
    monkeypatch.setenv("MY_KEY", "ollama")
    site.options["api_key_env"] = "MY_KEY"
    site.page("Install ollama first.\n")
    model.korean = {"Install ollama first.": "먼저 ollama를 설치하세요."}
    site.build()
    assert site.text() == "먼저 ollama를 설치하세요."


def test_a_batch_services_errors_are_shown_and_end_the_loop(site, model):
    site.page("Some words.\n")
    site.cli("translate", "--write-requests", "requests.jsonl")
    error = {"code": "batch_expired", "message": "The window has closed."}
    for status in (0, 0, 1):
        assert serve_batch(site, model, error=error, status=status)
        assert "1 × The window has closed." in site.output
    assert site.read("requests.jsonl") == ""
    site.build()  # the text is not held to blame
    assert model.lines == ["Some words."]


def test_korean_cleared_before_the_budget_ends_is_stored_and_can_be_refreshed(site, model):
    site.page("".join(f"Wait for more than {n} rows before it restarts.\n\n" for n in range(2, 42)))
    model.always = lambda call: model.translate(call, lambda text: re.sub(r"\d+", r"\g<0>0", text))
    model.opinions = {"rows": "the figure is understood"}
    site.options["budget"] = "3500 tokens"
    while not model.pairs:
        output = site.cli("translate", status=1)
    assert f"{len(model.pairs)} segments translated, 0 reused" in output
    del site.options["budget"]
    site.cli("translate")
    model.calls.clear()
    site.cli("translate", "--refresh")
    assert len(model.lines) == 40


def test_a_name_that_was_mangled_once_is_shown_as_code(site, model):
    site.page("We use phi-3-mini here.\n")
    model.korean = {"We use phi-3-mini here.": "여기서는 phi-3-미니를 씁니다."}
    site.build()
    assert model.lines == ["We use phi-3-mini here.", "We use `phi-3-mini` here."]
    assert "phi-3-mini" in site.text() and not site.content().select("code")
