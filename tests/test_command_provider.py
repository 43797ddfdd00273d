"""`provider: command`, with real processes: stand-ins, and `llm` against the loopback model."""

import os
import shutil
import signal
import sys
import textwrap
import threading
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from mkdocs_ko_translate.errors import InputError
from tests.support import program
from tests.support.model import Raw, pseudo_korean
from tests.support.server import serving
from tests.support.site import STOP_SIGNALS, wait_for

TEXTS = ["First words — here.", "Then try the other door again."]
KOREAN = pseudo_korean(" ".join(TEXTS))
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or modes")


@pytest.fixture
def site(site, model):
    shutil.copy(program.__file__, site.root)
    site.options = {"provider": "command", "command": [sys.executable, "program.py", model.url]}
    site.page("\n\n".join(TEXTS))
    return site


def run_instead(site, code):
    """Make `code` the program. `answer()` prints a right reply."""
    start = "import os, subprocess, sys, time\nfrom program import ask\n"
    start += "def answer(): print(ask(*sys.argv[1:]), flush=True)\n"
    site.write("other.py", start + textwrap.dedent(code))
    site.options["command"][1] = "other.py"


class Grandchild:
    """A process that the program starts, and that holds a lock for as long as it lives."""

    def __init__(self, site, *, detached=False):
        self._path, self._started = site.root / "alive.lock", site.root / "started"
        life = f"""
            import filelock, os, time
            with filelock.FileLock({str(self._path)!r}):
                open({str(self._started)!r}, "w").close()
                while os.path.exists({str(self._started)!r}):
                    time.sleep(0.05)
        """
        self.code = textwrap.dedent(f"""
            life = {textwrap.dedent(life)!r}
            subprocess.Popen([sys.executable, "-c", life], start_new_session={detached})
            while not os.path.exists({str(self._started)!r}):
                time.sleep(0.05)
        """)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._started.unlink(missing_ok=True)

    def has_started(self):
        return self._started.exists()

    def has_ended(self):
        try:
            with FileLock(self._path, blocking=False):
                return self.has_started()
        except Timeout:
            return False


def test_a_program_writes_and_edits_in_an_empty_folder_with_no_shell(site, model):
    arguments = ["$HOME; echo *", "", "docs", "한글 > x"]
    site.options["command"] += arguments
    log = site.build().log
    assert site.text() == KOREAN and "price unknown" in log
    write, edit = model.calls
    assert write.segments == f"<p1>{TEXTS[0]}</p>\n<p2>{TEXTS[1]}</p>" and len(edit.pairs) == 2
    assert "Korean technical writer" in write.body["messages"][0]["content"]
    assert (write.body["arguments"], write.body["files"]) == (arguments, [])
    assert write.body["folder"] != edit.body["folder"] and not Path(write.body["folder"]).exists()
    site.build()
    assert len(model.calls) == 2


def test_the_real_llm_translates_and_its_error_is_shown(site, model, tmp_path, monkeypatch):
    monkeypatch.setenv("LLM_USER_PATH", str(tmp_path))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    (tmp_path / "extra-openai-models.yaml").write_text(
        f"- {{model_id: loop, model_name: test, api_base: '{model.url}'}}"
    )
    site.options["command"] = ["llm", "-m", "loop", "--no-log", "--no-stream"]
    site.options["proofread"] = False
    site.build()
    assert site.text() == KOREAN and model.lines == TEXTS

    site.page("New words.")
    model.always = Raw(400, {"error": {"message": "No such luck."}})
    (warning,) = site.build(clean=False).warnings
    assert "llm ended with status 1" in warning and "No such luck." in warning


def test_a_shim_is_found_on_the_path_by_its_bare_name(site, model, monkeypatch):
    if sys.platform == "win32":
        monkeypatch.setenv("PYTHON", sys.executable)  # a path may not fit the file's code page
        site.write("bin/shim.cmd", '@"%PYTHON%" "%~dp0..\\program.py" %*\r\n')
    else:
        line = f'"{sys.executable}" "{site.root / "program.py"}"'
        site.write("bin/shim", f'#!/bin/sh\n{line} "$@"\n').chmod(0o755)
    monkeypatch.setenv("PATH", str(site.root / "bin"), prepend=os.pathsep)
    site.options["command"] = ["shim", model.url, "two words"]
    site.build()
    assert site.text() == KOREAN and model.calls[0].body["arguments"] == ["two words"]


@posix
@pytest.mark.parametrize("name", ["./tools/gateway", "tools/gateway", "~/tools/gateway"])
def test_paths_are_relative_to_the_configuration(site, model, name, monkeypatch):
    monkeypatch.setenv("HOME", str(site.root))
    site.write("tools/gateway", f"#!{sys.executable}\n{site.read('program.py')}").chmod(0o755)
    site.options |= {"command": [name, model.url, "./docs"], "proofread": False}
    site.save()
    site.write("elsewhere/mkdocs.yml", "site_name: Other")
    root, site.root = site.root, site.root / "elsewhere"
    site.cli("translate", "-f", "../mkdocs.yml")
    assert Path(model.calls[0].body["arguments"][0]).resolve() == root / "docs"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-program", "The program no-such-program was not found"),
        pytest.param("program.py", "Make it executable", marks=posix),
        pytest.param("./broken", "broken cannot be started", marks=posix),
        (["./shim.cmd", "a&b"], "in a shell"),
    ],
)
def test_a_program_that_cannot_run_is_named(site, command, cause):
    for name in ("broken", "shim.cmd"):
        site.write(name, "#!/no/such/interpreter\n").chmod(0o755)
    site.options["command"] = command
    (warning,) = site.build(clean=False).warnings
    assert cause in warning and site.text() == " ".join(TEXTS)


FAILURES = {
    "status": (
        r"sys.exit('noise\n' * 50000 + '\x1b[31m로그인\x1b[0m\x07 first, ' + os.environ['MY_KEY'])",
        "ended with status 1: ",
        "noise 로그인 first, [key])",
    ),
    "error as a reply": ("print('Not logged in'); sys.exit(3)", "status 3: Not logged in"),
    "half a reply": ("print('<p1>첫 낱말.</p>'); sys.exit('Lost')", "status 1: Lost"),
    "nothing": ("print(); print('Hm.', file=sys.stderr)", "printed nothing: Hm."),
    "no end": ("while True: print('y' * 999)", "printed over 2 MB"),
    "cp949": ("sys.stdout.buffer.write('<p1>첫 낱말.</p>'.encode('cp949'))", "not UTF-8"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_gives_one_message_and_counts_against_no_text(site, model, failure, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-very-secret-0123456789")
    code, *causes = FAILURES[failure]
    site.page(TEXTS[1])
    run_instead(site, code)
    (warning,) = site.build(clean=False).warnings
    assert all(cause in warning for cause in causes) and len(warning) < 1000
    run_instead(site, "answer()")
    site.build()
    assert model.lines == [TEXTS[1]]


def test_a_program_that_keeps_failing_is_soon_given_up_and_what_it_did_is_kept(site, model):
    site.options |= {"context_tokens": 1024, "concurrency": 2}
    site.page("\n\n".join(f"Paragraph {n} has some ordinary words." for n in range(60)))
    model.script.append(None)
    model.always = Raw(500)
    (warning,) = site.build(clean=False).warnings
    assert "HTTP Error 500" in warning and len(model.calls) <= 9
    assert pseudo_korean(model.calls[0].lines[0]) in site.text()


def test_one_failure_is_tried_again(site, model):
    model.script.append(Raw(500))
    site.build()
    assert model.lines == TEXTS * 2


def test_a_program_that_never_reads_a_long_request_runs_into_the_timeout(site):
    site.page(TEXTS[1])
    site.options["timeout"] = 0.5
    site.options["instructions"] = "😀" * 20_000  # more than a pipe holds
    run_instead(site, "time.sleep(600)")
    (warning,) = site.build(clean=False).warnings
    assert "ran past the `timeout` of 0.5 s" in warning


def test_the_pipes_are_utf_8_whatever_the_locale(site, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp949")
    run_instead(site, r"print('\ufeff\x1b[1m' + ask(sys.argv[1]).replace('\n', '\x1b[0m\r\n'))")
    site.build()
    assert site.text() == KOREAN


def test_a_reply_that_quotes_a_key_is_dropped(site, model, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", key := "sk-very-secret-0123456789")
    model.script.append(lambda call: model.translate(call, lambda text: text + key))
    site.build()
    assert site.text() == KOREAN


@pytest.mark.parametrize("detached", [False, pytest.param(True, marks=posix)])
def test_a_grandchild_that_holds_the_pipe_does_not_hold_the_reply(site, detached):
    site.options["proofread"] = False
    with Grandchild(site, detached=detached) as grandchild:
        run_instead(site, grandchild.code + "answer()")
        site.build()
        assert site.text() == KOREAN
        assert detached or wait_for(grandchild.has_ended)


@pytest.mark.parametrize("how", [*STOP_SIGNALS, signal.SIGTERM])
def test_the_program_and_its_children_end_with_the_build(site, how):
    with Grandchild(site) as grandchild:
        run_instead(site, grandchild.code + "time.sleep(600)")
        process = site.start("mkdocs", "build")
        wait_for(grandchild.has_started)
        process.send_signal(how)
        assert "Traceback" not in process.communicate(timeout=60)[0]
        wait_for(grandchild.has_ended)


@posix
def test_a_server_translates_with_a_program_and_ends_it(site):
    run_instead(site, "answer()")
    with Grandchild(site) as grandchild:
        with serving(site) as server:
            wait_for(lambda: pseudo_korean(TEXTS[1]) in server.get())
            wait_for(lambda: server.count("up to date"))
            run_instead(site, grandchild.code + "time.sleep(600)")
            site.page("New words.")
            wait_for(grandchild.has_started)
        wait_for(grandchild.has_ended)


def test_as_many_run_at_once_as_concurrency_says(site, model):
    site.options |= {"context_tokens": 1024, "concurrency": 3}
    site.page("\n\n".join(f"Paragraph {n} has some ordinary words." for n in range(30)))
    all_three = threading.Barrier(3, timeout=60)

    def meet(call):
        all_three.wait()

    model.script.extend([meet] * 3)
    site.build()
    assert model.most_in_flight == 3 and len(model.calls) > 3


def test_a_budget_is_in_tokens(site, model):
    site.page("\n\n".join(f"Paragraph {n} has some ordinary words." for n in range(120)))
    site.options["budget"] = "$2"
    assert "give `budget` in tokens" in site.cli("translate", status=1) and not model.calls
    site.options["budget"] = "3000 tokens"
    assert "budget of 3,000 tokens" in site.cli("translate", status=1)
    assert 0 < len(model.lines) < 120


def test_programs_are_the_fallback_and_the_editor_of_a_server(site, model):
    command = site.options["command"]
    site.options = {
        "provider": "openai",
        "base_url": model.url,
        "fallback_model": {"command": [*command, "strong"]},
        "proofread_model": {"provider": "command", "command": [*command, "editor"]},
    }
    model.always = lambda call: (
        None if "arguments" in call.body else model.translate(call, lambda text: text + " 这是")
    )
    site.build()
    ran = [call for call in model.calls if "arguments" in call.body]
    assert {(*c.body["arguments"], bool(c.pairs)) for c in ran} == {
        ("strong", False),
        ("editor", True),
    }
    assert site.text() == KOREAN


def test_models_of_one_program_are_told_apart_by_name(site, model):
    site.cli("translate")
    with pytest.raises(InputError, match=r"--model needs '\{model\}'"):
        site.cli("proofread", "--model", "best")
    model.calls.clear()
    site.page("Other words.")
    site.options["command"].append("--model={model}")
    site.options |= {"model": "cheap", "fallback_model": "strong"}
    site.cli("translate")
    site.cli("proofread", "--model", "best")
    names = [call.body["arguments"] for call in model.calls]
    assert names == [["--model=cheap"], ["--model=strong"], ["--model=best"]]


def test_other_arguments_earn_failed_text_another_try_and_are_never_shown(site, model):
    site.page(TEXTS[1])
    site.options["command"].append("--key=hidden")
    model.always = "<p1>这是</p>"
    assert "hidden" not in site.cli("translate", status=1) + site.read("translations/ko/index.po")
    model.always = None
    site.options["command"].append("--better")
    site.cli("translate")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": None}, "list the program and each argument"),
        ({"command": "llm -m x"}, "list the program and each argument"),
        ({"command": ["llm", "-o", "temperature", 0.2]}, "Put it in quotes"),
        ({"command": ["llm", "{model}"]}, "set `model`"),
        ({"provider": "local"}, "only with `provider: command`"),
        ({"body": {"top_p": 1}}, "'body': a command would not get it"),
        ({"fallback_model": "strong"}, "would not learn this name"),
        ({"proofread_model": {"provider": "command"}}, "'proofread_model.command'"),
    ],
)
def test_options_that_cannot_work_are_refused(site, options, cause):
    site.options |= options
    with pytest.raises(InputError) as refusal:
        site.cli("status")
    assert cause in str(refusal.value)
