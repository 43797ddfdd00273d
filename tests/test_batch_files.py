"""Requests and responses as files: with any provider, of any shape, and until none are left."""

import json
import re

import pytest

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.translation.sending import batch_files
from tests.support.batch import serve_batch
from tests.support.model import Call, completion, pseudo_korean

TEXT = "First words here."
WRITE = ("translate", "--write-requests", "requests.jsonl")


@pytest.fixture
def large(site):
    site.options |= {"context_tokens": 1024, "proofread": False}
    site.page("\n\n".join(f"Paragraph {n} has quite a few ordinary words." for n in range(40)))
    return site


def requests_of(site):
    return [json.loads(line) for line in site.read("requests.jsonl").splitlines()]


def answered(request, model):
    call = Call(request["url"], {}, request["body"])
    response = {"status_code": 200, "body": completion(call, model.translate(call))}
    return {"custom_id": request["custom_id"], "response": response, "error": None}


def failed(request):
    body = {"error": {"message": "Try later.", "type": "server_error"}}
    return {"custom_id": request["custom_id"], "response": {"status_code": 500, "body": body}}


def read(site, *, status=0, **files):
    """Write each list of lines to a file, read them all, and write the next requests."""
    options = []
    for name, lines in files.items():
        site.write(f"{name}.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines))
        options += ["--read-responses", f"{name}.jsonl"]
    return site.cli(*WRITE, *options, status=status)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"provider": "none"}, "gpt-6-luna"),
        ({"provider": "none", "model": "mine"}, "mine"),
        ({}, "gpt-6-luna"),
        ({"provider": "anthropic"}, "claude-haiku-5-5"),
        ({"provider": "command", "command": ["no-such-program"]}, "gpt-6-luna"),
        ({"provider": "command", "command": ["no-such-program"], "model": "mine"}, "mine"),
    ],
)
def test_any_provider_writes_and_reads_files(site, model, options, name):
    site.page(TEXT)
    site.options = options
    assert f"the model {name}" in site.cli(*WRITE)
    (written,), (edited,) = serve_batch(site, model), serve_batch(site, model)
    assert written.lines == [TEXT] and len(edited.pairs) == 1 and not requests_of(site)
    assert written.body["model"] == name and written.body["messages"][0]["role"] == "system"
    assert not written.body.keys() & {"system", "thinking", "chat_template_kwargs"}
    site.build()
    assert site.text() == pseudo_korean(TEXT)


def test_proofread_and_suggest_need_no_provider_for_files(site, model):
    site.page("The dead letter queue is full.\n\n" + "Empty the dead letter queue now. " * 5)
    site.options["proofread"] = False
    site.cli("translate")
    site.options = {"provider": "none"}
    for command in (["proofread"], ["glossary", "suggest"]):
        site.cli(*command, "--write-requests", "requests.jsonl")
        assert serve_batch(site, model, command=command) and not requests_of(site)


def in_body(body):
    return {"response": {"status_code": 200, "body": body}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"custom_id": None}, "`custom_id` is null"),
        ({"content": "<p1>첫 낱말.</p>"}, "no `response`"),
        ({"response": None, "error": None}, "`response` is null"),
        ({"response": "<p1>첫 낱말.</p>"}, '`response` is "<p1>첫'),
        ({"response": {"choices": []}}, "no `response.body`"),
        ({"response": {"status_code": "200"}}, '`response.status_code` is "200"'),
        (in_body({"text": "첫"}), "no `response.body.choices`"),
        (in_body({"choices": [{"text": "첫"}]}), "no `response.body.choices[0].message`"),
        (in_body({"choices": [{"message": {}}]}), "no `response.body.choices[0].message.content`"),
    ],
)
def test_a_response_of_the_wrong_shape_is_named(site, line, cause):
    site.page(TEXT)
    site.cli(*WRITE)
    (request,) = requests_of(site)
    site.write("in.jsonl", b"\n" + json.dumps({"custom_id": request["custom_id"]} | line).encode())
    with pytest.raises(InputError, match=rf"in\.jsonl, line 2: .*{re.escape(cause)}"):
        site.cli(*WRITE, "--read-responses", "in.jsonl")
    assert requests_of(site) == [request]


def test_a_file_with_a_wrong_line_is_not_taken_and_the_status_is_2(site, model):
    site.page(TEXT)
    site.cli(*WRITE)
    lines = [answered(requests_of(site)[0], model), {"id": 1}]
    site.write("in.jsonl", "\n".join(map(json.dumps, lines)))
    output = site.run("ko-translate", "translate", "--read-responses", "in.jsonl", status=2)
    assert "no `custom_id`" in output and not (site.root / "translations").exists()


@pytest.mark.parametrize(
    "line",
    [
        {"response": {"status_code": 500}},
        {"response": {"status_code": 400, "body": None}, "error": {"message": "As vLLM says it."}},
        in_body({"choices": None}),
        in_body({"choices": [{"finish_reason": "content_filter: RECITATION"}]}),
        in_body({"choices": [{"message": {"refusal": "No."}, "finish_reason": "stop"}]}),
    ],
)
def test_a_services_failure_is_no_wrong_shape(site, line):
    site.page(TEXT)
    site.cli(*WRITE)
    (request,) = requests_of(site)
    assert "None" not in read(site, output=[{"custom_id": request["custom_id"]} | line])
    assert len(requests_of(site)) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_responses_as_windows_saves_them_are_read(site, model, encoding):
    site.page(TEXT)
    site.cli(*WRITE)
    line = json.dumps(answered(requests_of(site)[0], model), ensure_ascii=False)
    site.write("in.jsonl", f"{line}\r\n\r\n".encode(encoding))
    site.cli("translate", "--read-responses", "in.jsonl")
    assert site.po().find(TEXT).msgstr == pseudo_korean(TEXT)
    assert "1 not used" in site.cli("translate", "--read-responses", "in.jsonl")


def test_the_error_file_is_read_beside_the_output(large, model):
    large.cli(*WRITE)
    first, *others = requests_of(large)
    output = read(large, output=[answered(r, model) for r in others], errors=[failed(first)])
    assert "1 × HTTP 500: Try later." in output and "no response" not in output
    assert len(others) > 1 and len(requests_of(large)) == 1


def test_a_response_that_is_in_two_files_costs_one_attempt(site, model):
    site.page(TEXT)
    model.korean = {TEXT: "门을 여세요."}
    for _ in range(2):
        site.cli(*WRITE)
        lines = [answered(request, model) for request in requests_of(site)]
        output = read(site, partial=lines, whole=lines)
        assert "1 not used: read before" in output and len(requests_of(site)) == 1


def test_the_loop_ends_though_the_error_file_is_never_read(large, model):
    large.cli(*WRITE)
    output = read(large, output=[answered(r, model) for r in requests_of(large)[1:]])
    assert "Requests with no response: 1. If the service gave an error file" in output
    for status in (0, 0, 1, 1):
        output = read(large, output=[], status=status)
    assert "--retry-failed" in output and not requests_of(large)
    large.cli(*WRITE, "--retry-failed")
    assert len(requests_of(large)) == 1


def test_requests_may_be_answered_one_a_round(large, model):
    large.cli(*WRITE)
    rounds = 0
    while requests := requests_of(large):
        read(large, output=[answered(requests[0], model)])
        rounds += 1
    assert rounds > 3 and all(entry.msgstr for entry in large.po())


@pytest.mark.parametrize(("limit", "value"), [("MAX_REQUESTS", 2), ("MAX_BYTES", 8000)])
def test_a_file_keeps_within_the_services_limits(large, model, monkeypatch, limit, value):
    monkeypatch.setattr(batch_files, limit, value)
    assert "more wait for a later round" in large.cli(*WRITE)
    lines = []
    while requests := requests_of(large):
        assert len(requests) <= 2 and len(large.read("requests.jsonl").encode()) <= 8000
        lines += [line for call in serve_batch(large, model) for line in call.lines]
    assert len(lines) == len(set(lines)) == 40
