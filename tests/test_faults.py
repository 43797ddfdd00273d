"""Models and providers that misbehave, through real HTTP on loopback."""

import asyncio
import re
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mkdocs_ko_translate.llm.client import Throttle
from mkdocs_ko_translate.llm.endpoint import endpoint_for
from mkdocs_ko_translate.llm.presets import PRESETS, choose_model
from mkdocs_ko_translate.storage.cache import Cache, Translation
from tests.support.batch import serve_batch
from tests.support.model import Cut, Model, Raw, completion, pseudo_korean
from tests.support.site import STOP_SIGNALS, wait_for

TEXTS = [
    "First words here.",
    "Wait for 30 seconds. Then try the other door again.",
    "Last words here.",
]
KEY = "sk-very-secret-0123456789"
CACHE = ".cache/plugin/ko-translate"


@pytest.fixture(params=["openai", "anthropic"])
def three(site, request):
    site.options["provider"] = request.param
    site.page("\n\n".join(TEXTS))
    return site


@pytest.fixture
def large(site):
    site.options["context_tokens"] = 1024
    site.page(
        "\n\n".join(f"Paragraph {n} has quite a few ordinary words in it." for n in range(120))
    )
    return site


def error(status, headers=None, **fields):
    return Raw(status, {"error": {"message": "Something is off.", **fields}}, headers or {})


def change_second(change):
    def answer(model, call):
        first, second, third = model.translate(call).split("\n")
        return "\n".join([first, f"<p2>{change(second[4:-4])}</p>", third])

    return answer


# Each answers the first request, and gives the lines that must be asked for again.
REPLIES = {
    "chatter": (lambda m, c: f"Sure! Here you go:\n\n{m.translate(c)}\n\nHope this helps!", []),
    "fence": (lambda m, c: f"```xml\n{m.translate(c)}\n```", []),
    "think": (lambda m, c: f"<think>\n<p1>no</p>\n</think>\n{m.translate(c)}", []),
    "reordered": (lambda m, c: "\n".join(reversed(m.translate(c).split("\n"))), []),
    "cut off": (lambda m, c: Cut(m.translate(c)[:-8]), [2]),
    "cut off unannounced": (lambda m, c: m.translate(c)[:-8], [2]),
    "empty": (lambda m, c: "", [0, 1, 2]),
    "echo": (lambda m, c: c.segments, [0, 1, 2]),
    "script": (change_second(lambda t: t + "<script>x()</script>"), [1]),
    "number": (change_second(lambda t: t.replace("30", "37")), [1]),
    "dropped sentence": (change_second(lambda t: t.split(". ")[0] + "."), [1]),
    "chinese": (change_second(lambda t: t + " 这是"), [1]),
    "loop": (change_second(lambda t: t + " 설정" * 40), [1]),
    "refusal": (
        change_second(
            lambda t: "죄송하지만 30초 요청은 도와드릴 수 없습니다. 다른 것을 물어보세요."
        ),
        [1],
    ),
}


@pytest.mark.parametrize("fault", REPLIES)
def test_good_segments_are_kept_and_the_rest_asked_for_again(three, model, fault):
    answer, again = REPLIES[fault]
    model.script.append(lambda call: answer(model, call))
    three.build()
    assert three.text() == pseudo_korean(" ".join(TEXTS))
    assert sorted(model.lines[3:]) == sorted(TEXTS[n] for n in again)
    assert all(call.body != model.calls[0].body for call in model.calls[1:])


@pytest.mark.parametrize(
    "answer",
    [
        error(500),
        error(529),
        error(200, code=502),
        Raw(200, {"choices": None}),
        Raw(200, "<html>Bad gateway"),
        Raw(0),
        Raw(200, "x" * 3_000_000),
        lambda call: time.sleep(3),
    ],
    ids=["500", "529", "error in 200", "no choices", "not json", "dropped", "huge", "slow"],
)
def test_passing_trouble_is_retried(three, model, answer):
    three.options["timeout"] = 2
    model.script.append(answer)
    three.build()
    assert three.text() == pseudo_korean(" ".join(TEXTS)) and len(model.calls) > 1


@pytest.mark.parametrize("reason", ["eos", "eos_token", "end", "end_turn", "STOP"])
def test_a_reply_is_whole_under_any_servers_word_for_its_end(site, model, reason):
    def answer(call):
        body = completion(call, model.translate(call))
        body["choices"][0]["finish_reason"] = reason
        return Raw(200, body)

    site.page(TEXTS[0])
    model.always = model.editor = answer
    model.rewrites = {TEXTS[0]: "첫 문장입니다."}
    site.build()
    assert site.text() == "첫 문장입니다." and len(model.calls) == 2


def test_a_repair_does_not_show_the_address_that_a_reply_lost(site, model):
    site.page("Open https://intranet.example/plans?key=12ab and sign in.")
    model.script.append("<p1>열고 로그인하세요.</p>")
    site.build()
    assert "Fix your last try" in model.heard and "intranet" not in model.heard
    assert "https://intranet.example/plans?key=12ab" in site.text()


def test_a_repair_names_a_tag_as_the_model_saw_it(site, model):
    site.page("Run `a`, and see [this](https://a.example) and [that](https://b.example).")
    model.script.append("<p1>`a`를 실행하고 <b1>이것과 <b2>저것</b2></b1>을 보세요.</p>")
    site.build()
    assert "<b2> is a link inside another link" in model.writes[1].text


def test_the_editor_sees_a_name_whole_though_a_flag_is_spelled_like_a_part_of_it(site, model):
    site.page("Pass -m to load phi-3-mini.")
    model.script.append("<p1>phi-3-mini를 불러오려면 `-m`을 넘기세요.</p>")
    site.build()
    assert model.pairs[0].endswith("KO: phi-3-mini를 불러오려면 `-m`을 넘기세요.")


def test_a_key_in_the_address_stays_out_of_messages(site, model):
    site.options["base_url"] = f"{model.url}?api-version=preview&api_key={KEY}"
    site.page(TEXTS[0])
    model.always = lambda call: Raw(404, f"Cannot POST {call.path}")
    output = site.cli("translate", status=1)
    assert "api-version=preview&api_key=[key]" in output and KEY not in output


def test_one_refused_segment_does_not_take_its_batch_with_it(three, model):
    model.always = lambda call: (
        error(400, code="content_filter") if "Wait" in call.segments else None
    )
    (warning,) = three.build(clean=False).warnings
    assert "Wait for 30" in warning
    assert three.text() == " ".join([pseudo_korean(TEXTS[0]), TEXTS[1], pseudo_korean(TEXTS[2])])


def test_a_rate_limit_pauses_every_worker(large, model):
    model.delay = 0.05
    model.script.append(error(429, {"Retry-After": "1"}))
    large.build()
    limited = model.calls[0].at
    assert not [call for call in model.calls if limited + 0.6 < call.at < limited + 1]
    assert len([call for call in model.calls if call.at > limited + 1]) > 5


def test_concurrency_halves_at_a_rate_limit_and_recovers():
    async def widths():
        throttle, active, seen = Throttle(8), [], []

        async def request():
            async with throttle.turn():
                active.append(None)
                seen.append(len(active))
                await asyncio.sleep(0)
                active.pop()
            throttle.recover()

        throttle.back_off(0)
        await asyncio.gather(*(request() for _ in range(100)))
        return seen

    with ThreadPoolExecutor() as pool:  # the browser's loop may be running in this thread
        seen = pool.submit(asyncio.run, widths()).result()
    assert (max(seen[:8]), max(seen)) == (4, 8)


def test_concurrency_settles_under_the_providers_limit(large, model):
    model.delay = 0.05
    model.always = lambda call: (
        error(429, {"Retry-After-Ms": "50"}) if model.in_flight > 2 else None
    )
    large.build()
    refused = len(model.lines) - 120
    assert refused < 120 and "Paragraph" not in large.text()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (error(401), "API key is wrong"),
        (Raw(400, [{"error": {"details": [{"reason": "API_KEY_INVALID"}]}}]), "API key is wrong"),
        (error(404, code="model_not_found"), "model was not found"),
        (error(429, code="insufficient_quota"), "quota or credit is used up"),
        (error(400, message="Your credit balance is too low."), "quota or credit is used up"),
        (error(402), "quota or credit is used up"),
        (error(429, {"Retry-After": "3600"}), "pause of 3600 s"),
        (error(400, message="Unknown field"), "Unknown field"),
        (Raw(307, "", {"Location": "/elsewhere"}), "redirects"),
    ],
)
def test_lasting_trouble_stops_the_run_with_one_message(large, model, answer, cause):
    model.always = answer
    (warning,) = large.build(clean=False).warnings
    assert cause in warning and len(model.calls) <= 8
    assert "Paragraph 1 has" in large.text()
    model.always = None
    large.build()


def test_a_server_that_keeps_failing_is_given_up_on(large, model):
    model.always = error(503, {"Retry-After-Ms": "10"})
    (warning,) = large.build(clean=False).warnings
    assert "keeps failing" in warning and len(model.calls) <= 50


def test_a_dead_server_is_named_and_what_is_stored_is_published(three):
    three.build()
    three.page("\n\n".join([*TEXTS, "New words."]))
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        three.options["base_url"] = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        (warning,) = three.build(clean=False).warnings
    assert "cannot be reached" in warning and pseudo_korean(TEXTS[0]) in three.text()


def test_the_fallback_model_gets_only_what_failed(three, model):
    three.options["fallback_model"] = "strong"
    model.always = lambda call: (
        model.translate(call).replace(pseudo_korean("Wait"), "等待")
        if call.body["model"] == "test"
        else None
    )
    three.build()
    assert [call.lines for call in model.writes if call.body["model"] == "strong"] == [[TEXTS[1]]]


@pytest.mark.parametrize("provider", sorted(PRESETS.keys() - {"local", "command"}))
def test_each_preset_speaks_its_wire_format(site, model, provider, monkeypatch):
    monkeypatch.setenv(PRESETS[provider].key_env or "UNUSED", KEY)
    site.options = {"provider": provider, "base_url": model.url}
    site.page("Some words.\n")
    site.build()
    (call,) = model.writes
    assert KEY not in str(call.headers)
    assert call.path == ("/v1/messages" if provider == "anthropic" else "/v1/chat/completions")
    length = "max_completion_tokens" if provider in ("openai", "azure", "clova") else "max_tokens"
    assert call.body[length] > 0 and call.body["model"]
    assert ("temperature" in call.body) == (provider in ("ollama", "llama.cpp", "vllm"))
    expected = {
        "openai": {"reasoning_effort": "none"},
        "anthropic": {"thinking": {"type": "disabled"}},
        "gemini": {"reasoning_effort": "minimal"},
        "ollama": {"reasoning_effort": "none"},
        "upstage": {"reasoning_effort": "none"},
        "vllm": {"chat_template_kwargs": {"enable_thinking": False}},
    }
    assert expected.get(provider, {}).items() <= call.body.items()


def test_a_conventional_key_goes_with_the_providers_own_address(monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "https://mine.example/")
    endpoint = endpoint_for(choose_model("azure"))
    assert (endpoint.base_url, endpoint.key) == ("https://mine.example/openai/v1", KEY)


def test_body_fields_and_headers_can_be_changed(site, model):
    site.options |= {
        "provider": "vllm",
        "body": {"top_p": 0.5, "temperature": None},
        "headers": {"X-Team": "docs"},
    }
    site.page("Some words.\n")
    site.build()
    call, _ = model.calls
    assert (call.body["top_p"], "temperature" in call.body, call.headers["x-team"]) == (
        0.5,
        False,
        "docs",
    )


def test_a_server_that_refuses_the_length_field_is_asked_without_it(large, model):
    refusal = error(400, message="'max_completion_tokens' is too large for this model's context")
    model.always = lambda call: refusal if "max_completion_tokens" in call.body else None
    large.build()
    assert sum("max_completion_tokens" in call.body for call in model.writes) <= 8


def test_requests_fit_ollamas_context(large, model):
    large.options = {"provider": "ollama", "base_url": model.url}
    large.build()
    assert all(len(call.text) / 3 + call.body["max_tokens"] < 4096 for call in model.calls)


@pytest.mark.parametrize("echo", ["in an error", "in a reply"])
def test_the_key_is_sent_clean_and_never_shown(three, model, echo):
    three.options["api_key_env"] = "MY_KEY"
    model.always = (
        error(401, message=f"Bad key {KEY}")
        if echo == "in an error"
        else lambda call: model.translate(call, lambda t: t + KEY)
    )
    log = three.run("mkdocs", "build", "--verbose", env={"MY_KEY": KEY + "\n"})
    assert model.calls[0].headers["authorization"] == f"Bearer {KEY}"
    assert KEY not in log
    assert not [
        path
        for path in three.root.rglob("*")
        if path.is_file() and KEY.encode() in path.read_bytes()
    ]


def test_a_missing_key_is_named_and_nothing_is_sent(three, model):
    three.options["api_key_env"] = "NOT_SET"
    assert "NOT_SET" in three.build(clean=False).warnings[0] and not model.calls


def test_loopback_is_never_proxied(three, monkeypatch):
    with Model() as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        three.build()
        assert not proxy.calls


@pytest.mark.parametrize("budget", ["2000 tokens", "$0.0005"])
def test_a_budget_stops_the_run_and_the_next_goes_on(large, model, budget):
    large.options |= {"model": "gpt-6-luna", "budget": budget}
    result = large.build(clean=False)
    assert re.search(
        r"Translating 120 segments with gpt-6-luna: about [\d,]+ tokens, about \$0\.00", result.log
    )
    assert "budget of" in result.warnings[0] and 0 < len(model.lines) < 120
    del large.options["budget"]
    large.build()
    assert len(model.lines) == 120


@pytest.mark.parametrize("how", STOP_SIGNALS)
def test_an_interrupted_build_pays_again_only_for_what_was_in_flight(large, model, how):
    large.options["concurrency"] = 2
    model.script.extend([None] * 4 + [lambda call: time.sleep(120)] * 2)
    process = large.start("mkdocs", "build")
    wait_for(lambda: len(model.calls) == 6)
    process.send_signal(how)
    assert "Traceback" not in process.communicate(timeout=30)[0]
    answered = {line for call in model.calls[:4] for line in call.lines}
    model.calls.clear()
    large.build()
    assert answered.isdisjoint(model.lines) and len(answered) + len(model.lines) == 120


def test_two_builds_share_a_cache_and_pay_once(large, model):
    model.delay = 0.2
    builds = [large.start("mkdocs", "build", "--strict", "-d", name) for name in ("a", "b")]
    assert [build.wait(120) for build in builds] == [0, 0]
    assert len(model.lines) == 120


def test_threads_that_open_a_new_cache_together_do_not_lock_each_other_out(tmp_path):
    def work(cache, name):
        for number in range(20):
            cache.get(name)
            cache.accept(name, Translation(f"글 {number}"))
        return len(cache.get(name).accepted)

    for attempt in range(10):
        with closing(Cache(tmp_path / str(attempt))) as cache, ThreadPoolExecutor() as pool:
            assert list(pool.map(work, [cache] * 4, "abcd")) == [20] * 4


def test_a_corrupt_cache_is_reported_and_left_alone(three, model):
    path = three.write(f"{CACHE}/cache.db", b"not a database" * 500)
    (warning,) = three.build(clean=False).warnings
    assert "is corrupt" in warning and not model.calls
    assert path.read_bytes() == b"not a database" * 500


def test_a_read_only_cache_is_read_and_nothing_is_bought(three, model, monkeypatch):
    three.build()
    three.page("\n\n".join([*TEXTS, "New words."]))
    connect = sqlite3.connect

    def read_only(path, **options):  # file modes would not stop root
        if CACHE not in path.replace("\\", "/"):
            return connect(path, **options)
        address = path.removeprefix("file:").partition("?")[0]
        return connect(f"file:{address}?mode=ro", **options | {"uri": True})

    monkeypatch.setattr(sqlite3, "connect", read_only)
    (warning,) = three.build(clean=False).warnings
    assert "cannot be written" in warning and len(model.calls) == 2
    assert pseudo_korean(TEXTS[0]) in three.text()


def test_a_full_disk_stops_the_run_and_destroys_nothing(large, model, monkeypatch):
    connect = sqlite3.connect

    def nearly_full(path, **options):
        connection = connect(path, **options)
        connection.execute("PRAGMA max_page_count = 12")  # SQLite's own "disk is full"
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", nearly_full)
        (warning,) = large.build(clean=False).warnings
    assert "disk is full" in warning and "Paragraph" in large.text()
    model.calls.clear()
    large.build()
    assert len(model.lines) < 120


def test_batch_files_go_through_the_same_checks(site, model):
    site.page("\n\n".join(TEXTS))
    site.cli("translate", "--write-requests", "requests.jsonl")
    (call,) = serve_batch(site, model, change=lambda text: text.replace("30", "9"))
    assert call.lines == TEXTS and "30 is missing" in site.read("requests.jsonl")
    rounds = [serve_batch(site, model) for _ in range(3)]
    assert [(len(c.pairs), c.lines) for (c,) in rounds] == [(3, []), (0, [TEXTS[1]]), (1, [])]
    assert site.read("requests.jsonl") == ""
    site.build()
    assert site.text() == pseudo_korean(" ".join(TEXTS)) and not model.calls
