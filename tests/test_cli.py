"""`check`, `status`, and the manners of the command line."""

import json

import pytest

from mkdocs_ko_translate.cli import cli
from mkdocs_ko_translate.errors import InputError
from tests.support.model import pseudo_korean as ko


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
    assert finding.pop("fix").startswith("Run `ko-translate translate`")
    assert finding == {
        "file": "docs/index.md",
        "line": 3,
        "rule": "fixed-term",
        "severity": "error",
        "message": "'queue' must be '대기열'",
        "english": "Empty the queue of <i> & co.",
        "korean": "<i> 등의 큐를 비웁니다.",
        "page": "index.md",
        "subject": "queue",
        "effect": "Readers see the English, since the machine's Korean fails a check, "
        "unless the build can ask the model.",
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
    assert "<i>" not in violating.read("report.html")
    for path in ("docs/report.html", "site/report.html"):
        with pytest.raises(InputError, match="would be published"):
            violating.cli("check", "--format", "html", "-o", path)


def test_folders_are_checked_without_a_config_and_korean_word_order_passes(site):
    site.write("en/a.md", "Call `open()` before [the **last** step](x.md).\n\nWait 5 days.\n")
    site.write(
        "ko/a.md", "[**마지막** 단계](x.md) 전에 `open()`을 호출합니다.\n\n6일 동안 기다립니다.\n"
    )
    site.save = lambda: None
    findings = json.loads(site.cli("check", "--source", "en", "--target", "ko", "--format", "json"))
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
    example = " ".join(site.cli(*command, "--help").split()).partition("Example: ")[2]
    assert " ".join(["ko-translate", *command]) in example


def test_help_imports_no_command(site):
    imported = site.run("ko-translate", "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "mkdocs_ko_translate.errors" in imported and "mkdocs_ko_translate.hosts" not in imported


@pytest.mark.parametrize(
    "arguments",
    [
        ["translate", "nowhere.md"],
        ["translate", "mkdocs.yml"],
        ["status", "-f", "none.yml"],
        ["check", "--source", "docs"],
    ],
)
def test_a_command_that_cannot_run_exits_with_2(violating, arguments):
    assert "Error: " in violating.run("ko-translate", *arguments, status=2)


def files_in(report):
    return sorted({finding["file"] for finding in json.loads(report)["findings"]})


def test_check_reads_only_the_pages_that_it_is_given(site):
    site.config |= {"hooks": ["log.py"], "exclude_docs": "part.md\n"}
    site.write("log.py", "def on_pre_page(page, **_):\n    print('READ', page.file.src_uri)\n")
    site.page("A snippet.\n", "part.md")
    for name in ("a.md", "guide/b[1].md", "guide/c.md"):
        site.page(f"# Title\n\nWait 5 days in {name[-4]}.\n", name)
    site.cli("translate")
    for path in site.root.glob("translations/ko/**/*.po"):
        site.write(path, site.read(path).replace(f"5 {ko('days')}", "5 `일`"))
    a, b, c = (f"translations/ko/{name}.po" for name in ("a", "guide/b[1]", "guide/c"))
    for argument, expected in {
        "docs/a.md": [a],
        "a.md": [a],
        b: [b],
        "docs/guide": [b, c],
        "guide/*.md": [b, c],
        "mkdocs.yml": [a, b, c],
        "docs/part.md": [a, b, c],
    }.items():
        output = site.cli("check", argument, "--format", "json", status=1)
        assert files_in(output[output.index("{") :]) == expected, argument
        assert output.count("READ") == len(expected), argument
    with pytest.raises(InputError, match="is not a page"):
        site.cli("check", "docs/none.md")


def test_exceptions_and_what_is_left_in_english_are_listed(site, model):
    site.options |= {"glossary": {"keep": ["Lantern"], "translate": {"queue": "대기열"}}}
    site.options["exclude"] = ["log.md"]
    site.page("Secret.\n", "log.md")
    site.page('People queue at the door.\n\nLantern\n\n<p translate="no">Secret.</p>\n')
    model.korean = {"People queue at the door.": "사람들이 문 앞에 줄을 섭니다."}
    model.opinions = {"queue": "used in another sense"}
    site.cli("translate")
    assert "'queue' is waived: used in another sense" in site.cli("check")
    assert "Still in English: 33.3% by word count (3 of 9)" in site.cli("status")
    report = json.loads(site.cli("check", "--list-english", "--format", "json"))
    assert [each["korean"] for each in report["exceptions"]] == ["사람들이 문 앞에 줄을 섭니다."]
    assert [list(each.values())[:4] for each in report["left_in_english"]] == [
        ["docs/index.md", 0, "opted out", ""],
        ["docs/index.md", 3, "only names and kept terms", "Lantern"],
        ["docs/log.md", 0, "a page that is opted out", ""],
    ]


def test_status_sums_up_a_large_site_and_aligns_wide_names(site):
    for number in range(25):
        site.page("# Title\n\nSome words.\n", f"p{number}.md")
    site.cli("translate")
    site.page("# Title\n\nOther words.\n", "안내Ａ.md")
    table = site.cli("status").split("\n\n")[0].splitlines()[1:]
    assert [row.split("  ")[0] for row in table] == [
        "page",
        "안내Ａ.md",
        "(25 other pages)",
        "total",
    ]
    assert len(table[1]) == len(table[0]) - 3
    assert "p24.md" in site.cli("status", "--pages")


def test_status_follows_every_kind_of_change(site, tmp_path, monkeypatch):
    def status():
        total = json.loads(site.cli("status", "--format", "json"))["total"]
        return total["missing"], total["machine"], total["reviewed"]

    site.config |= {"hooks": ["hook.py"], "markdown_extensions": ["pymdownx.snippets"]}
    outside = tmp_path / "outside.txt"
    outside.write_text("")
    site.write(
        "hook.py",
        f"""
        import os, pathlib

        def on_page_markdown(markdown, **_):
            outside = pathlib.Path({str(outside)!r}).read_text()
            return "\\n\\n".join([markdown, outside, os.environ.get("MORE", "")])
        """,
    )
    site.page('# Title\n\n--8<-- "parts/late.txt"\n')
    site.write("parts/other.txt", "")
    changes = [
        (lambda: None, (1, 0, 0)),
        (lambda: site.write("parts/late.txt", "One thing.\n"), (2, 0, 0)),
        (lambda: site.write("parts/late.txt", "One.\n\nThing.\n"), (3, 0, 0)),
        (lambda: outside.write_text("From outside."), (4, 0, 0)),
        (lambda: monkeypatch.setenv("MORE", "From a variable."), (5, 0, 0)),
        (lambda: site.replace("hook.py", "[markdown,", "['Hooked.', markdown,"), (6, 0, 0)),
        (site.build, (0, 6, 0)),
        (lambda: site.cli("translate"), (0, 6, 0)),
        (lambda: site.correct("Thing.", "물건입니다."), (0, 5, 1)),
        (lambda: site.options.update(exclude=["index.md"]), (0, 0, 0)),
    ]
    for change, counts in changes:
        change()
        assert status() == counts


def test_check_of_one_page_follows_korean_into_another_pages_file(site):
    site.page("# Title\n\nRestart the server.\n", "old.md")
    site.cli("translate")
    site.correct("Restart the server.", "서버를 다시 시작하세요.", "old.po")
    (site.root / "docs/old.md").rename(site.root / "docs/new.md")
    site.page("# Title\n\nOther words.\n", "other.md")
    assert files_in(site.cli("check", "new.md", "--format", "json")) == []
    assert "the catalog has no Korean" in site.cli("check", "other.md", status=1)


@pytest.mark.parametrize("snippet", [".github/SECURITY.md", "parts/late.md"])
def test_check_sees_a_snippet_that_appears_later(site, snippet):
    site.config["markdown_extensions"] = ["pymdownx.snippets"]
    site.write(".github/CODEOWNERS", "")
    site.page(f'# Home page\n\n--8<-- "{snippet}"\n')
    site.cli("translate")
    site.cli("check")
    site.write(snippet, "Report every problem to the team.\n")
    assert "Report every problem to the team." in site.cli("check", status=1)
