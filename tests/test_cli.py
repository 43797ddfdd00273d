"""`check`, `status`, and the manners of the command line."""

import json

import pytest
from bs4 import BeautifulSoup

from mkdocs_ko_translate.cli import cli


@pytest.fixture
def violating(site, model):
    site.page("# Title\n\nEmpty the queue of <b> & co.\n".replace("<b>", "&lt;i&gt;"))
    model.korean = {"Empty the queue of &lt;i> & co.": "&lt;i> 등의 큐를 비웁니다."}
    site.build()
    site.options["glossary"] = {"keep": ["Unused"], "translate": {"queue": "대기열"}}
    model.calls.clear()
    return site


def test_a_finding_has_its_place_rule_texts_and_fix(violating, model):
    (finding,) = json.loads(violating.cli("check", "--format", "json", status=1))["findings"]
    assert finding == {
        "file": "docs/index.md",
        "line": 3,
        "rule": "fixed-term",
        "severity": "error",
        "message": "'queue' must be '대기열'",
        "english": "Empty the queue of <i> & co.",
        "korean": "<i> 등의 큐를 비웁니다.",
        "fix": "Use the glossary's Korean, or add the rendering under `accept` or the phrase under "
        "`except`.",
        "page": "index.md",
        "subject": "queue",
    }
    line, _total = violating.cli("check", "--format", "github", status=1).splitlines()
    assert line.startswith(
        "::error file=docs/index.md,line=3,title=fixed-term::docs/index.md:3: 'queue' must be"
    )
    assert not model.calls


def test_a_severity_can_be_lowered(violating):
    violating.options["checks"] = {"fixed-term": "warning"}
    assert "0 errors, 1 warning" in violating.cli("check")


def test_the_html_report_escapes_text_and_is_never_published(violating):
    violating.cli("check", "--format", "html", "-o", "report.html", status=1)
    report = BeautifulSoup(violating.read("report.html"), "html.parser")
    assert not report.select("i, script, link, img")
    assert all(text in report.text for text in ("<i> 등의 큐", "index.md", "unused"))
    for path in ("docs/report.html", "site/report.html"):
        assert "would be published" in violating.run(
            "ko-translate", "check", "--format", "html", "-o", path, status=2
        )


def test_folders_are_checked_without_a_config_and_korean_word_order_passes(site):
    site.write("en/a.md", "Call `open()` before [the **last** step](x.md).\n\nWait 5 days.\n")
    site.write(
        "ko/a.md", "[**마지막** 단계](x.md) 전에 `open()`을 호출합니다.\n\n6일 동안 기다립니다.\n"
    )
    site.save = lambda: None
    findings = json.loads(
        site.cli("check", "--source", "en", "--target", "ko", "--format", "json", status=1)
    )
    assert {(f["file"], f["line"], f["rule"]) for f in findings["findings"]} == {
        ("ko/a.md", 3, "numbers")
    }


def test_a_persons_page_is_checked(site):
    site.page("Run `make` first.\n")
    site.page("먼저 `cmake`를 실행합니다.\n", "index.ko.md")
    assert "docs/index.ko.md:1: error [slots] `make` is missing" in site.cli("check", status=1)


@pytest.mark.parametrize(
    "command", [[], *([name] for name in cli.commands), ["glossary", "suggest"]]
)
def test_help_has_an_example(site, command):
    assert "Example: ko-translate " + " ".join(command) in site.cli(*command, "--help")


def test_a_terminal_that_is_not_utf8_gets_escapes(violating):
    output = violating.run("ko-translate", "check", status=1, env={"PYTHONIOENCODING": "cp1252"})
    assert "\\ub300\\uae30\\uc5f4" in output


@pytest.mark.parametrize(
    "arguments",
    [["translate", "nowhere.md"], ["status", "-f", "none.yml"], ["check", "--source", "docs"]],
)
def test_a_command_that_cannot_run_exits_with_2(violating, arguments):
    assert "Error: " in violating.run("ko-translate", *arguments, status=2)
