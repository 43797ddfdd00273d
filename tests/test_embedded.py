"""The real llama.cpp runtime, on a model too small to write Korean."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from scripts.make_gguf import make_gguf
from tests.conftest import needs
from tests.support.model import Model
from tests.support.site import STOP_SIGNALS, structure, wait_for


@pytest.fixture(scope="module")
def tiny_model():
    path = Path(__file__).parents[1] / ".cache/models/SmolLM2-135M-Instruct-Q8_0.gguf"
    try:
        return str(make_gguf("HuggingFaceTB/SmolLM2-135M-Instruct", path))
    except OSError as error:
        return needs(f"SmolLM2-135M from Hugging Face ({error})", is_there=False)


def test_nothing_that_a_weak_model_says_damages_a_page(site, tiny_model):
    site.options = {"model": tiny_model, "glossary": {"keep": ["Lantern"]}}
    site.page("# Quick start\n\nRun `make` and read [the guide](https://a.example) of Lantern 2.\n")
    result = site.build(clean=False)
    assert not result.is_aborted and "; 0 tokens" not in result.log
    assert all("stays in English" in warning for warning in result.warnings)
    assert structure(site.content()) == structure(site.content("index.html"))
    assert "Lantern" in site.text() and "2" in site.text()


@pytest.mark.parametrize("how", STOP_SIGNALS)
def test_an_interrupted_build_leaves_no_child(site, tiny_model, how):
    def states(*selection):
        found = subprocess.run(
            ["ps", "-o", "pid=,stat=", *selection], capture_output=True, text=True
        )
        return [line.split()[0] for line in found.stdout.splitlines() if "Z" not in line]

    site.options = {"model": tiny_model}
    site.page("\n\n".join(f"Paragraph {n} has words." for n in range(200)))
    build = site.start("mkdocs", "build")
    next(line for line in build.stdout if "Translating" in line)
    (child,) = wait_for(
        lambda: subprocess.run(
            ["pgrep", "-P", str(build.pid)], capture_output=True, text=True
        ).stdout.split()
    )
    build.send_signal(how)
    build.wait(30)
    wait_for(lambda: not states("-p", child))


def test_a_truncated_model_file_is_explained(site, tiny_model):
    with open(tiny_model, "rb") as whole:
        site.write("cut.gguf", whole.read(5_000_000))
    site.options = {"model": "cut.gguf"}
    site.page("Some words.\n")
    assert "cut.gguf cannot be loaded" in site.build(clean=False).warnings[0]


def test_a_refused_download_says_what_to_do(site, tmp_path):
    site.options = {}
    site.page("Some words.\n")
    with Model() as hub:  # it refuses everything but POST
        environment = {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "hub")}
        log = site.run("mkdocs", "build", env=environment)
    assert log.count("WARNING") == 1 and "set `model` to its path" in log
    assert site.text() == "Some words."


class _StallingHub(BaseHTTPRequestHandler):
    """Sends the start of a large file, and then nothing until the client hangs up."""

    def do_HEAD(self):
        self.send_response(200)
        for name, value in (
            ("X-Repo-Commit", "a" * 40),
            ("ETag", '"b"'),
            ("Content-Length", 10**8),
        ):
            self.send_header(name, str(value))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(bytes(1000))
        self.rfile.read()

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("how", STOP_SIGNALS)
def test_an_interrupted_download_is_shown_and_leaves_no_partial_file(site, tmp_path, how):
    site.options = {"model": "owner/repository/file.gguf"}
    site.page("Some words.\n")
    with ThreadingHTTPServer(("127.0.0.1", 0), _StallingHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        build = site.start(
            "mkdocs", "build", env={"HF_ENDPOINT": address, "HF_HUB_CACHE": str(tmp_path / "hub")}
        )
        assert next(line for line in build.stdout if "Downloading the model: 0.0 of 0.1 GB" in line)
        assert list(tmp_path.rglob("*.incomplete"))
        build.send_signal(how)
        wait_for(lambda: not list(tmp_path.rglob("*.incomplete")))
        build.wait(30)
        hub.shutdown()
