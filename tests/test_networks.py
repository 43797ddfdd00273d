"""Gateways, proxies and certificate authorities, all on loopback."""

import json
import os
import select
import shutil
import socket
import socketserver
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from mkdocs_ko_translate.llm import network
from mkdocs_ko_translate.llm.presets import choose_model
from tests.conftest import needs
from tests.support.model import Model, Raw, pseudo_korean

TEXTS = ["First words here.", "Then try the other door again."]
KOREAN = pseudo_korean(" ".join(TEXTS))


@pytest.fixture(autouse=True)
def two(site, monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    site.page("\n\n".join(TEXTS))
    site.options["proofread"] = False


def openai_events(text):
    yield {"choices": [], "prompt_filter_results": []}
    yield {"choices": [{"delta": {"role": "assistant", "content": None}}]}
    for letter in text:
        yield {"choices": [{"delta": {"content": letter}, "finish_reason": None}], "usage": None}
    yield {"choices": [{"delta": {}, "finish_reason": "stop"}]}
    yield {"choices": [], "usage": {"prompt_tokens": 700, "completion_tokens": 77}}
    yield "[DONE]"


def anthropic_events(text):
    yield {"type": "message_start", "message": {"usage": {"input_tokens": 700, "output_tokens": 1}}}
    yield {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "<p1>"}}
    yield {"type": "content_block_start", "content_block": {"type": "text", "text": ""}}
    yield {"type": "ping"}
    for letter in text:
        yield {"type": "content_block_delta", "delta": {"type": "text_delta", "text": letter}}
    usage = {"input_tokens": None, "output_tokens": 77}
    yield {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


EVENTS = {"openai": openai_events, "anthropic": anthropic_events}


def stream(events, form="data: {}\n\n", **headers):
    data = (e if isinstance(e, str) else json.dumps(e, ensure_ascii=False) for e in events)
    return Raw(200, "".join(map(form.format, data)), headers)


@pytest.mark.parametrize("provider", EVENTS)
@pytest.mark.parametrize(
    "form", ["data: {}\n\n", ": keep-alive\r\n\r\nevent: chunk\r\ndata:{}\r\n\r\n", "data: {}\n"]
)
def test_a_stream_that_was_not_asked_for_is_read(site, model, provider, form):
    site.options["provider"] = provider
    model.always = lambda call: stream(EVENTS[provider](model.translate(call)), form)
    assert "777 tokens" in site.build().log
    assert site.text() == KOREAN and len(model.calls) == 1


@pytest.mark.parametrize("provider", EVENTS)
def test_a_stream_that_breaks_off_is_not_taken_for_whole(site, model, provider):
    site.options["provider"] = provider
    half = f"<p1>{pseudo_korean(TEXTS[0])}</p>\n<p2>{pseudo_korean('Then try the door.')}"
    model.script.append(stream(list(EVENTS[provider](half))[: -2 - (provider == "openai")]))
    site.build()
    assert site.text() == KOREAN and model.lines.count(TEXTS[1]) == 2


def test_an_error_in_a_stream_is_an_error(site, model):
    error = {"error": {"code": "insufficient_quota", "message": "No credit."}}
    model.always = stream([*list(openai_events("<p1>첫"))[:4], error])
    (warning,) = site.build(clean=False).warnings
    assert "used up" in warning and "No credit." in warning and len(model.calls) == 1


@pytest.mark.parametrize(
    "events", [["[DONE]"], [{"choices": "none"}], [{"choices": [{"delta": 1}]}]]
)
def test_a_stream_with_no_reply_is_asked_for_again(site, model, events):
    model.script.append(stream(events))
    site.build()
    assert model.lines == TEXTS * 2


def test_a_long_stream_is_read_and_not_waited_for_after_its_end(site, model):
    thought = {"choices": [{"delta": {"reasoning_content": "Hm"}}], "id": "x" * 300}
    never_ends = {"Content-Length": 10**7}
    model.always = lambda call: stream(
        [*[thought] * 8000, *openai_events(model.translate(call))], **never_ends
    )
    site.options["timeout"] = 30
    site.build()
    assert site.text() == KOREAN and len(model.calls) == 1


@pytest.mark.parametrize(
    ("name", "effort"),
    [
        ("gpt-5-pro", "high"),
        ("gpt-5-pro-2025-10-06", "high"),
        ("gpt-5.2-pro", "medium"),
        ("gpt-5.5-pro", "medium"),
        ("gpt-5-chat-latest", None),
        ("o1-mini", None),
        ("gpt-4.1", None),
        ("gpt-5.4-mini", None),
        ("gpt-5-mini", "low"),
        ("o3-pro", "low"),
        ("gpt-6-rosalind", "low"),
        ("gpt-6.2-sol", "low"),
        ("gpt-6.3-astra", "low"),
        ("gpt-5.5", "none"),
        ("gpt-5.6-sol", "none"),
        ("gpt-6-sol", "none"),
        ("gpt-6.1-terra", "none"),
    ],
)
def test_a_model_is_asked_for_an_effort_that_it_takes(name, effort):
    model = choose_model("openai", name=name)
    assert model.extra_fields().get("reasoning_effort") == effort
    assert bool(model.reasoning_tokens) == (effort not in (None, "none"))


UNSUPPORTED = "Unsupported value: 'reasoning_effort' does not support this with this model."


@pytest.mark.parametrize(
    ("provider", "field", "sent"),
    [
        ("openai", "reasoning_effort", ["none", "low"]),
        ("gemini", "reasoning_effort", ["minimal", "low", None]),
        ("anthropic", "thinking", [{"type": "disabled"}, None]),
    ],
)
def test_an_effort_that_is_refused_is_raised_and_then_left_out(site, model, provider, field, sent):
    site.options |= {"provider": provider, "model": None}
    refusal = Raw(400, {"error": {"message": UNSUPPORTED.replace("reasoning_effort", field)}})
    model.always = lambda call: None if call.body.get(field) == sent[-1] else refusal
    model.script.extend([model.always] * (len(sent) - 1) + [""])  # so that more requests follow
    site.build()
    efforts = [call.body.get(field) for call in model.calls]
    assert efforts == [*sent, sent[-1], sent[-1]] and site.text() == KOREAN


def test_the_users_own_effort_is_never_changed(site, model):
    site.options["body"] = {"reasoning_effort": "none"}
    model.always = Raw(400, {"error": {"message": UNSUPPORTED}})
    (warning,) = site.build(clean=False).warnings
    assert UNSUPPORTED in warning and len(model.calls) == 1


@contextmanager
def listening(handle):
    """Give the port of a TCP server that calls `handle` with each connection."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), lambda sock, *_: handle(sock)) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def socks_proxy(port, asked):
    """SOCKS 5, which notes each name that it is asked for and leads all of them to one port."""

    def handle(client):
        client.recv(257)
        client.sendall(b"\5\0")
        asked.append(client.recv(262)[5:-2].decode())
        with socket.create_connection(("127.0.0.1", port)) as server, suppress(ConnectionError):
            client.sendall(b"\5\0\0\1" + bytes(6))
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                (server if source is client else client).sendall(data)

    return listening(handle)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A company's authority, and the certificate that it has given a gateway."""
    needs("openssl", shutil.which("openssl"))
    folder = tmp_path_factory.mktemp("certificates")
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    for rest in (
        "-subj /CN=Company -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=gateway -keyout gateway.key -out gateway.pem -CA ca.pem -CAkey ca.key "
        "-addext subjectAltName=DNS:gateway.test,IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{new} {rest}".split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def gateway(site, certificates):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificates / "gateway.pem", certificates / "gateway.key")
    server = Model()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    site.options["base_url"] = server.url.replace("http:", "https:")
    with server:
        yield server


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_socks_proxy_is_used(site, gateway, certificates, monkeypatch, scheme):
    site.options["base_url"], asked = "https://gateway.test/v1", []
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "ca.pem"))
    with socks_proxy(gateway.server_port, asked) as port:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{port}")
        site.build()
    assert asked == ["gateway.test"] and site.text() == KOREAN


@pytest.mark.parametrize(
    ("scheme", "cause"), [("socks5", "Check the proxy"), ("socks", "cannot be used")]
)
def test_a_proxy_that_does_not_work_is_named(site, monkeypatch, scheme, cause):
    site.options["base_url"] = "https://gateway.test/v1"
    with listening(lambda client: client.recv(99) and client.sendall(b"HTTP/1.1 400")) as port:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:password@127.0.0.1:{port}")
        (warning,) = site.build(clean=False).warnings
    assert cause in warning and "password" not in warning


def test_an_unknown_authority_is_refused_until_the_environment_names_it(
    site, gateway, certificates, monkeypatch
):
    (warning,) = site.build(clean=False).warnings
    assert "the system's store" in warning and not gateway.calls
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "no.pem"))
    assert "SSL_CERT_FILE cannot be used" in site.build(clean=False).warnings[0]
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "ca.pem"))
    site.build()
    assert site.text() == KOREAN


def test_a_failure_of_the_systems_store_is_a_message(site, gateway, monkeypatch):
    def fail(connection):
        raise OSError("Invalid parameter")

    monkeypatch.setattr(ssl.SSLObject, "do_handshake", fail)
    (warning,) = site.build(clean=False).warnings
    assert "Invalid parameter" in warning and not gateway.calls


def test_plain_http_needs_no_certificates(site, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(site.root / "no.pem"))
    site.build()
    assert site.text() == KOREAN


@pytest.mark.skipif(sys.platform != "linux", reason="simulates the store that OpenSSL reads")
@pytest.mark.parametrize("with_truststore", [False, True])
def test_an_authority_in_the_systems_store_is_trusted(
    site, gateway, certificates, monkeypatch, with_truststore
):
    def load_store(context):
        context.load_verify_locations(certificates / "ca.pem")

    monkeypatch.setattr(ssl.SSLContext, "set_default_verify_paths", load_store)
    monkeypatch.setattr(network, "_ASKS_THE_SYSTEM", with_truststore)
    site.build()
    assert site.text() == KOREAN
