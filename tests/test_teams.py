"""Contributors without a model, the manual's workflows, and manual pages that go out of date."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from mkdocs_ko_translate.commands.github import TRANSLATE, Workflows
from tests.conftest import needs
from tests.support.git import git
from tests.support.model import Raw
from tests.support.model import pseudo_korean as ko

DOCS = Path(__file__).parents[1] / "docs"
# It answers as `gh` does, from a file, and keeps each body that it is given.
GH = """#!/bin/sh
case "$2" in
    list)
        fork='{"headRefName": "ko-translate/fork", "isCrossRepository": true}'
        own='{"headRefName": "'$(cat "$GH_STATE/open")'", "isCrossRepository": false}'
        echo "[$fork, $own]" ;;
    create) echo "$4" > "$GH_STATE/open"; cat > "$GH_STATE/create.md"; echo Created ;;
    comment) cat > "$GH_STATE/comment.md"; echo Commented ;;
esac
"""


def workflows(pages="*.md"):
    texts = (path.read_text(encoding="utf-8") for path in sorted(DOCS.glob(pages)))
    blocks = (block for text in texts for block in re.findall(r"(?s)```ya?ml.*?\n(.*?)```", text))
    return [block for block in blocks if re.search(r"(?m)^jobs:", block)]


def test_the_manuals_workflows_pass_actionlint():
    needs("actionlint", shutil.which("actionlint"))
    assert len(workflows()) >= 2
    for text in workflows():
        done = subprocess.run(["actionlint", "-"], input=text.encode(), capture_output=True)
        assert done.returncode == 0, done.stdout


def test_the_cache_is_saved_whatever_happens_and_under_a_new_key():
    text = Workflows().text(TRANSLATE)
    *_, restore, run, save = yaml.safe_load(text)["jobs"]["translate"]["steps"]
    assert (run["run"], save["if"]) == ("ko-translate pull-request", "always()")
    assert save["with"].items() < restore["with"].items() and "run_attempt" in save["with"]["key"]
    assert len(text.splitlines()) <= 35


def commit(site, message):
    git(site.root, "add", ".")
    git(site.root, "commit", "-qm", message)


class Actions:
    """Runs the command of one of the manual's workflows, each time in a new clone."""

    def __init__(self, folder):
        self.folder, self.remote, self.runs = folder, folder / "remote", 0
        (folder / "gh").write_text(GH)
        (folder / "gh").chmod(0o755)
        (folder / "open").touch()

    def run(self, name):
        self.runs += 1
        self.clone = self.folder / f"run{self.runs}"
        git(self.folder, "clone", "-q", str(self.remote), str(self.clone))
        (workflow,) = (w for w in map(yaml.safe_load, workflows("teams.md")) if w["name"] == name)
        (job,) = workflow["jobs"].values()
        (step,) = (s for s in job["steps"] if s.get("run", "").startswith("ko-translate "))
        return self.command(step["run"])

    def command(self, line):
        env = os.environ | {
            "PATH": f"{self.folder}:{Path(sys.executable).parent}:{os.environ['PATH']}",
            "GH_STATE": str(self.folder),
            "GIT_CONFIG_GLOBAL": os.devnull,  # a runner has no identity
        }
        done = subprocess.run(
            shlex.split(line), cwd=self.clone, env=env, capture_output=True, encoding="utf-8"
        )
        self.output = done.stdout + done.stderr
        assert "Traceback" not in self.output
        return not done.returncode

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8").strip()


def test_the_teams_loop(site, model, tmp_path):
    actions = Actions(tmp_path)
    site.options["checks"] = {"missing": "warning"}
    site.page("# Guide\n\nStart teh server.\n\nOpen the door.\n\nPaint a wall.\n\nRead the log.\n")
    site.cli("translate")
    site.save = lambda: None
    git(site.root, "init", "-qb", "main")
    git(tmp_path, "init", "-qb", "main", "--bare", "remote")
    git(site.root, "remote", "add", "origin", str(actions.remote))
    commit(site, "Start")
    model.calls.clear()

    git(site.root, "switch", "-qc", "review")
    site.correct("Read the log.", "로그를 읽으세요.")
    commit(site, "A reviewer's correction")
    git(site.root, "switch", "-q", "main")
    site.replace("docs/index.md", "teh", "the")
    commit(site, "A contributor's edit")
    git(site.root, "push", "-q", "origin", "main")
    assert actions.run("ko-check") and not model.calls

    model.opinions = {"Start the server.": "It says to stop the server."}
    assert actions.run("ko-translate")
    body, branch = actions.read("create.md"), actions.read("open")
    assert re.search(r"1 segment translated.* [\d,]+ tokens", body) and "stop the server" in body

    # While that pull request is open, it gets a correction and the English moves on.
    git(site.root, "fetch", "-q")
    git(site.root, "switch", "-q", branch)
    site.correct("Start the server.", "서버를 시작하세요.")
    commit(site, "Mend what proofreading found")
    git(site.root, "push", "-q", "origin", branch)
    git(site.root, "switch", "-q", "main")
    site.page("Close the window.\n", "more.md")
    commit(site, "Another page")
    git(site.root, "push", "-q", "origin", "main")
    model.always = Raw(401, {"error": {"message": "The key has expired."}})
    assert not actions.run("ko-translate") and "did not finish" in actions.output
    model.always = None
    model.calls.clear()
    assert actions.run("ko-translate") and "translated" in actions.read("comment.md")
    assert sorted(model.lines) == ["Close the window.", "More"]

    git(site.root, "fetch", "-q")
    for other in (f"origin/{branch}", "review"):
        git(site.root, "merge", "-q", "--no-edit", other)
    site.replace("mkdocs.yml", "missing: warning", "missing: error")
    site.cli("check")
    site.build(strict=True)
    assert site.text() == ko(
        "Guide 서버를 시작하세요. Open the door. Paint a wall. 로그를 읽으세요."
    )


@pytest.fixture
def actions(site, tmp_path):
    actions = Actions(tmp_path)
    site.page("Open the door.\n")
    site.save()
    git(site.root, "init", "-qb", "main")
    git(tmp_path, "init", "-qb", "main", "--bare", "remote")
    git(site.root, "remote", "add", "origin", str(actions.remote))
    commit(site, "Start")
    git(site.root, "push", "-q", "origin", "main")
    return actions


def test_a_first_pull_request_is_opened_once_and_a_conflict_loses_nothing(site, actions):
    assert actions.run("ko-translate"), actions.output
    branch = actions.read("open")
    assert git(actions.clone, "status", "--short", "--branch") == "## main...origin/main\n"
    tip = git(actions.remote, "rev-parse", branch)
    assert "translations/ko/index.po" in git(actions.remote, "show", "--name-only", branch)
    assert actions.run("ko-translate") and "no new Korean" in actions.output

    site.write("translations/ko/index.po", 'msgid "Open the door."\nmsgstr "문을 여세요."\n')
    commit(site, "Korean of our own")
    git(site.root, "push", "-q", "origin", "main")
    assert not actions.run("ko-translate") and f"Merge main into {branch}" in actions.output
    assert git(actions.clone, "status", "--short", "--branch") == "## main...origin/main\n"
    assert git(actions.remote, "rev-parse", branch) == tip


def test_a_pull_request_takes_no_uncommitted_korean_off_the_disk(site, actions, model):
    path = site.write("translations/ko/index.po", 'msgid "Open the door."\nmsgstr "여세요."\n')
    actions.clone = site.root
    assert not actions.command("ko-translate pull-request")
    assert "commit these changes first" in actions.output and path.exists() and not model.calls


@pytest.mark.parametrize("provider", ["none", "anthropic"])
def test_english_may_run_ahead_but_the_policy_still_binds(site, model, monkeypatch, provider):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    model.korean = {"Empty the queue.": "큐를 비웁니다."}
    site.page("Empty the queue.\n")
    site.cli("translate")
    shutil.rmtree(site.root / ".cache")
    site.page("Empty the queue.\n\nSome new words.\n")
    site.options = {"provider": provider}
    site.cli("check", status=1)
    assert site.build(clean=False, strict=True).is_aborted
    site.options["checks"] = {"missing": "warning"}
    assert "warning [missing]" in site.cli("check")
    assert "1 segment left in English" in site.build(strict=True).log
    site.options["checks"] = {"missing": "off"}
    assert "missing" not in site.cli("check")
    site.options["glossary"] = {"translate": {"queue": "대기열"}}
    site.cli("check", status=1)
    assert "'queue' must be" in site.build(clean=False, strict=True).warnings[0]


def findings(site, *arguments, status=0):
    report = json.loads(site.cli("check", "--format", "json", *arguments, status=status))
    return [(each["file"], each["line"], each["rule"]) for each in report["findings"]]


@pytest.fixture
def manual(site):
    site.page("# Guide\n\nThe cache is enabled by default.\n\nEmpty it\nat night.\n", "guide.md")
    site.page("# 안내\n\n캐시는 기본으로 켜져 있습니다.\n\n밤에 비웁니다.\n", "guide.ko.md")
    site.cli("translate")
    return site


def test_a_manual_page_is_out_of_date_until_it_is_accepted_again(manual):
    def notices():
        manual.build(strict=True)
        return [each.text for each in manual.html("ko/guide/index.html").select("[role=note]")]

    manual.replace("docs/guide.md", "it\nat", "it at")
    assert (findings(manual), notices()) == ([], [])
    manual.replace("docs/guide.md", "enabled", "disabled")
    manual.cli("translate")
    assert findings(manual) == [("docs/guide.md", 3, "outdated")]
    assert "1 out of date: guide.md" in manual.cli("status")
    assert "영어 원문이 바뀌어" in notices()[0]
    assert "guide.md.accepted" in manual.cli("accept", "docs/guide.ko.md")
    assert (findings(manual), notices()) == ([], [])
    manual.replace("docs/guide.md", "\n\nEmpty it at night.", "")
    assert findings(manual) == [("docs/guide.md", 1, "outdated")]
    assert "No manual translation" in manual.run("ko-translate", "accept", "mkdocs.yml", status=2)
    (manual.root / "docs/guide.ko.md").unlink()
    manual.cli("translate")
    assert not list(manual.root.glob("translations/ko/*.accepted"))


def test_only_a_snippet_that_the_manual_page_translates_can_outdate_it(site):
    site.config["markdown_extensions"] = ["pymdownx.snippets"]
    site.write("note.txt", "It is on.\n")
    for name, korean in (("shares", '--8<-- "note.txt"\n'), ("translates", "켜져 있습니다.\n")):
        site.page('--8<-- "note.txt"\n', f"{name}.md")
        site.page(korean, f"{name}.ko.md")
    site.cli("accept")
    site.write("note.txt", "It is off.\n")
    assert json.loads(site.cli("status", "--format", "json"))["outdated"] == ["translates.md"]


def test_acceptances_merge_where_the_markdown_does(manual):
    git(manual.root, "init", "-qb", "main")
    commit(manual, "Start")
    for branch, old, new in (("one", "enabled", "on"), ("two", "night", "noon")):
        git(manual.root, "switch", "-qc", branch, "main")
        manual.replace("docs/guide.md", old, new)
        manual.cli("accept")
        commit(manual, branch)
    git(manual.root, "merge", "-q", "--no-edit", "one")
    assert findings(manual) == []


def test_an_orphan_is_a_finding_and_stops_nothing(site):
    site.page("Some words.\n")
    for name in ("ko/gone.md", "left.ko.md"):
        site.page("# 남은 글\n", name)
    assert "docs/ko/gone.md:1: this Korean page has no English page" in site.cli("status")
    site.cli("translate")
    assert findings(site) == [("docs/left.ko.md", 1, "orphan"), ("docs/ko/gone.md", 1, "orphan")]
    (warning,) = site.build(clean=False).warnings
    assert "docs/ko/gone.md has no English page" in warning
    report = site.cli("check")
    assert report.count("Readers cannot see it") == report.count("as a page of its own") == 1
    assert "남은 글" in site.text("left.ko/index.html")
    assert site.text() == ko("Some words.") and not list(site.root.glob("site/**/gone"))
