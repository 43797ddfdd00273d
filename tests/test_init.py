"""`ko-translate init`, from a site that has never heard of the plugin to a Korean one."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
import tomli
import yaml
from click.testing import CliRunner, _NamedTextIOWrapper

from mkdocs_ko_translate.cli import cli
from mkdocs_ko_translate.commands import github
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.config_editing import add_plugin, options_as_written
from mkdocs_ko_translate.llm.presets import PRESETS
from tests.conftest import needs
from tests.support.git import git
from tests.support.model import pseudo_korean as ko
from tests.support.site import IS_WINDOWS

GUIDE = """
    # Guide

    We send each job to Lantern, as Germany does. A job stays in Lantern, even in Germany.

    Run `lantern Germany`. Try Lantern-Admin with Click, or `import click` and use Click.

    Click the button.
"""
CLICK = {"Click": {"except": ["Click the"]}}
NOTES = "# Changes\n\n## 1.1.0\n\nJobs are faster.\n\n## v1.0\n\nThe first release of all.\n"


@pytest.fixture
def site(site, monkeypatch):
    for preset in PRESETS.values():
        monkeypatch.delenv(preset.key_env or "NONE", raising=False)
    site.save = lambda: None
    site.write("mkdocs.yml", "site_name: Test  # ours\n")
    site.page("Open the door.\n")
    return site


def files(site):
    paths = (path for path in site.root.rglob("*") if not {".git", "__pycache__"} & {*path.parts})
    return {path: path.read_bytes() for path in paths if path.is_file()}


def options(site, name="mkdocs.yml"):
    return options_as_written(site.root / name)


def own_server(model):
    return "--base-url", model.url, "--model", "test"


def test_init_and_a_build_give_a_korean_site_and_a_second_run_changes_nothing(site, model):
    site.page(GUIDE, "guide.md")
    site.page(NOTES, "changelog.md")
    git(site.root, "init", "-q")
    output = site.cli("init", "--yes", "--github", *own_server(model))
    assert "Test has 3 pages" in output and "Next:\n  ko-translate build\n" in output
    assert "GitHub cannot reach that server" in output and not model.calls
    assert options(site)["exclude"] == ["changelog.md"]
    assert options(site)["glossary"] == {"keep": [CLICK, "Lantern"]}
    assert "not added to glossary.keep: Germany." in output
    before = files(site)
    assert "already has" in site.cli("init", "--yes", "--github", *own_server(model))
    assert files(site) == before

    site.build(strict=True)
    assert site.text() == ko("Open the door.") and (site.root / "site/ko/search").is_dir()
    guide = site.text("ko/guide/index.html")
    assert "Lantern-Admin" in guide and guide.endswith(ko("Click the button."))
    assert "Jobs are faster." in site.text("ko/changelog/index.html")
    assert "faster" not in model.heard
    assert git(site.root, "check-ignore", ".cache/plugin/ko-translate")


def test_a_zensical_site_and_a_program_in_another_folder(site):
    (site.root / "mkdocs.yml").unlink()
    site.write("web/zensical.toml", '[project]\nsite_name = "Test"\ntheme.font = false\n')
    site.write("web/docs/index.md", "# Door\n\nOpen the door.\n")
    site.write(
        "my model.py",
        """
        import re, sys
        last = sys.stdin.read().rpartition("User:")[2]
        print("OK" if "KO:" in last else re.sub(r"(<\\w+>).*(</\\w+>)", r"\\1엽니다.\\2", last))
        """,
    )
    with pytest.raises(InputError, match=r"pass -f with web/zensical\.toml"):
        site.cli("init")
    command = f'"{Path(sys.executable).as_posix()}" "my model.py"'
    output = site.cli("init", "-y", "-f", "web/zensical.toml", "--command", command)
    assert "mkdocs.yml" not in output
    assert options(site, "web/zensical.toml")["command"][1] == "./../my model.py"
    assert "`zensical build` leaves out the Korean" in output
    site.cli(*output.splitlines()[-2].split()[1:])
    assert "엽니다." in site.read("web/site/ko/index.html")


def test_the_prices_are_those_of_status_and_no_key_is_used_unasked(site, monkeypatch):
    site.page("".join(f"Open the {'very ' * n}big door.\n\n" for n in range(150)))
    monkeypatch.setenv("GEMINI_API_KEY", "a-secret-key")
    before = site.cli("status")
    assert "ko-translate init" in before and not options(site)
    output = site.cli("init", "--yes")
    assert options(site) == {"provider": "local"} and "a-secret-key" not in output
    (row,) = re.findall(r"  gemini .*\$([\d.]+) +1 min +GEMINI_API_KEY \(set\)\n", output)
    assert f"${row}" in before and re.search(r"local .* free +2 h", output)
    assert re.search(r"openai .* OPENAI_API_KEY\n", output)
    site.replace("mkdocs.yml", "local", "gemini")
    cost = json.loads(site.cli("status", "--format", "json"))["to_finish"]
    assert float(row) == round(cost["usd"], 2) > 0.02


def test_with_no_terminal_it_shows_the_prices_and_waits_for_nothing(site):
    before = files(site)
    with site.start("ko-translate", "init", stdin=subprocess.PIPE) as process:  # and left open
        output = process.stdout.read()
    assert process.returncode == 2 and "--yes" in output and "OPENAI_API_KEY" in output
    assert files(site) == before


def answer(site, monkeypatch, *answers):
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: True)
    with chdir(site.root):
        return CliRunner().invoke(cli, ["init"], "".join(f"{each}\n" for each in answers))


def test_at_a_terminal_a_person_decides_and_may_make_mistakes(site, monkeypatch):
    site.page(GUIDE, "guide.md")
    site.page(NOTES, "changelog.md")
    before = files(site)
    assert answer(site, monkeypatch, "y", "y").exit_code and files(site) == before
    server = ("server", "localhost", "m", "", "server", "http://127.0.0.1:9/v1", "m", "MY_KEY")
    result = answer(site, monkeypatch, "n", "n", "chatgpt", *server)
    assert "write a whole address" in result.output and "MY_KEY" in result.output.split("Next")[1]
    wanted = {"model": "m", "base_url": "http://127.0.0.1:9/v1", "api_key_env": "MY_KEY"}
    assert options(site) == {"provider": "openai"} | wanted


@pytest.mark.parametrize(
    ("config", "arguments", "cause"),
    [
        ("", ["--provider", "command"], "--command"),
        ("", ["--provider", "server"], "--base-url"),
        ("", ["--model", "gpt-6-luna"], "--provider"),
        ("", ["--command", "llm 'a"], "closing quotation"),
        ("", ["--provider", "openai", "--api-key-env", "sk-123"], "not the key itself"),
        ("plugins: [absent]", [], r'(?s)"absent" plugin is not.*pip install -r docs/requirements'),
        ("hooks: [hook.py]", [], r"(?s)No module named 'absent'.*pip install"),
        ("plugins: !ENV [PLUGINS, []]", [], "Add this yourself"),
        ("plugins:\n- ko-translate:\n  provider: none", ["--provider", "none"], "Invalid Plugins"),
        ("extra: {day: 2020-13-45}", [], "cannot be read: month"),
        ("plugins: [ko-translate]", ["--provider", "openai"], "with another `provider`"),
    ],
)
def test_bad_input_changes_nothing(site, config, arguments, cause):
    site.write("mkdocs.yml", f"site_name: Test\n{config}")
    site.write("hook.py", "import absent\n")
    site.write("docs/requirements.txt", "mkdocs-absent\n")
    before = files(site)
    with pytest.raises(InputError, match=cause):
        site.cli("init", "--yes", "--github", *arguments)
    assert files(site) == before


@pytest.mark.parametrize(
    ("pages", "excluded"),
    [
        ({"news[1].md": NOTES, "a/news[1].md": "Other news.\n"}, [r"/news\[1\].md"]),
        ({"releases/a.md": "# v1.0\n\nSlow.", "releases/b.md": "# 2.0\n\nFast."}, ["/releases/"]),
        ({"history.md": "# History\n\n## 1945\n\nPeace.\n\n## 1950\n\nWar.\n"}, None),
        ({"history.md": "# History\n\n## 1.1 Origins\n\nOne.\n\n## 1.2 Growth\n\nTwo.\n"}, None),
        ({"releases.md": "# Releases\n\n## Tagging\n\nTag.\n\n## Signing\n\nSign.\n"}, None),
        ({"upgrade.md": NOTES.replace("Changes", "Upgrading")}, None),
        ({"index.md": NOTES}, None),
        ({"changes.md": NOTES, "changes.ko.md": "# 변경\n"}, None),
        ({"changes.md": NOTES, "long.md": "Some more words. " * 300}, None),
    ],
)
def test_only_release_notes_are_left_out(site, pages, excluded):
    for name, text in pages.items():
        site.page(text, name)
    site.cli("init", "--yes", "--provider", "none")
    assert options(site).get("exclude") == excluded
    counted = json.loads(site.cli("status", "--format", "json"))["pages"]
    assert (next(iter(pages)) in counted) == (not excluded and "changes.ko.md" not in pages)


def test_a_site_of_release_notes_keeps_them(site):
    site.write("mkdocs.yml", "site_name: Lantern Releases\n")
    site.page(NOTES, "changes.md")
    site.cli("init", "--yes")
    assert "exclude" not in options(site)


def test_no_name_is_kept_that_a_person_wrote_in_hangul(site):
    site.write(
        "mkdocs.yml",
        """
        site_name: Test
        plugins:
          - i18n:
              docs_structure: folder
              languages: [{locale: en, name: English, default: true}, {locale: ko, name: 한국어}]
        """,
    )
    (site.root / "docs/index.md").unlink()
    site.page(GUIDE, "en/index.md")
    site.page("We like Lantern and Click.\n", "en/about.md")
    site.page("랜턴과 Click을 좋아합니다.\n", "ko/about.md")
    assert "Korean for 1 page is kept" in site.cli("init", "--yes", "--provider", "none")
    assert options(site)["glossary"] == {"keep": [CLICK]}


@pytest.mark.parametrize("name", ["mkdocs.yaml", "properdocs.yml"])
def test_other_names_and_an_inherited_list(site, name):
    (site.root / "mkdocs.yml").unlink()
    base = "plugins:\n- search: {lang: !ENV [TONGUE, en]}\n"
    site.write("base.yml", base)
    site.write(name, "INHERIT: base.yml\nsite_name: Test\n")
    site.write(".gitignore", b"site/\r\n*.pyc")
    output = site.cli("init", "--yes", "--provider", "anthropic")
    assert "Copied the inherited plugins" in output and site.read("base.yml") == base
    assert "  - search:\n      lang: !ENV [TONGUE, en]\n  - ko-translate:" in site.read(name)
    assert "ANTHROPIC_API_KEY" in output.partition("Next:")[2]
    ignored = b"site/\r\n*.pyc\r\n/.cache/plugin/ko-translate/\r\n"
    assert (site.root / ".gitignore").read_bytes() == ignored


OURS = "- ko-translate:\n    a: ['No']\n"
FLOW = "{ko-translate: {a: ['No']}}"
LIST = "plugins:\n  - search\n  - ko-translate:\n      a: ['No']\n"
TABLE = '\n[project.plugins.ko-translate]\na = ["No"]\n'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x: 1", f"x: 1\n{LIST}"),
        ("x: |\n  a\n  # b\n# End\n", f"x: |\n  a\n  # b\n{LIST}# End\n"),
        ("---\nx: !!python/name:a.b\n...\n", f"---\nx: !!python/name:a.b\n{LIST}...\n"),
        ("plugins: ~\n# Next\nx: 1\n", f"{LIST}# Next\nx: 1\n"),
        ("plugins: []\n", LIST.replace("  - search\n", "")),
        ("x:\t1\t# a\nplugins:\n- a\t\n", f"x:\t1\t# a\nplugins:\n- a\t\n{OURS}"),
        ("plugins: [a, !ENV B]  # c\n", f"plugins: [a, !ENV B, {FLOW}]  # c\n"),
        ("plugins: [\n  a  # b\n]\n", f"plugins: [\n  a,  # b\n  {FLOW},\n]\n"),
        ("plugins: {a: {},}\n", f"plugins: {{a: {{}}, {FLOW[1:-1]}}}\n"),
        ("plugins:\n- a\n# - b\n\nx: 1\n", f"plugins:\n- a\n{OURS}# - b\n\nx: 1\n"),
        ("x: &x {}\nplugins:\n- a: *x\n", f"x: &x {{}}\nplugins:\n- a: *x\n{OURS}"),
        ("x: &x\n- a\nplugins: *x\n", f"x: &x\n- a\n{OURS}plugins: *x\n"),
        ("plugins: [a]\nplugins:\n- b\n", f"plugins: [a]\nplugins:\n- b\n{OURS}"),
        (
            "\ufeffplugins:\r\n    a:\r\nx: 1\r\n",
            "\ufeffplugins:\r\n    a:\r\n    ko-translate:\r\n      a: ['No']\r\nx: 1\r\n",
        ),
        ("INHERIT: base.yml\n", "INHERIT: base.yml\nplugins:\n  ko-translate:\n    a: ['No']\n"),
        ("[project]\nplugins.a.b = 1", f"[project]\nplugins.a.b = 1\n{TABLE}"),
        ("[project]\r\n[b]\r\n", f"[project]\n[b]\n{TABLE}".replace("\n", "\r\n")),
        ('[project]\nplugins = ["a"]\n', None),
        ("[project]\nplugins = { a = {} }\n", None),
        ("[project]\nplugins = {\n  a = {},  # TOML 1.1\n}\n", None),
    ],
)
def test_the_plugin_is_added_and_no_other_line_changes(tmp_path, before, after):
    config = tmp_path / ("zensical.toml" if before.startswith("[") else "mkdocs.yml")
    config.write_bytes(before.encode())
    (tmp_path / "base.yml").write_text("plugins: {search: {}}")
    assert not add_plugin(config, {"a": ["No"]})
    assert options_as_written(config) == {"a": ["No"]}
    text = config.read_bytes().decode()
    assert text == after if after else "a" in tomli.loads(text)["project"]["plugins"]


def test_a_file_that_powershell_wrote_stays_in_utf_16(tmp_path):
    config = tmp_path / "mkdocs.yml"
    config.write_bytes("x: 가\n".encode("utf-16"))
    add_plugin(config, {"a": ["No"]})
    assert config.read_bytes() == f"x: 가\n{LIST}".encode("utf-16")


@pytest.mark.parametrize(
    ("name", "data", "fix"),
    [
        ("mkdocs.yml", "site_name: 한글\n".encode("cp949"), r"Save it as UTF-8\."),
        ("zensical.toml", 'site_name = "T"\n'.encode("utf-16"), r"Save it as UTF-8\."),
        ("zensical.toml", 'site_name = "T"\n'.encode("utf-8-sig"), "without a byte order mark"),
    ],
)
def test_an_encoding_that_the_host_refuses_is_named_as_the_cause(site, name, data, fix):
    site.write(name, data)
    with pytest.raises(InputError, match=fix):
        site.cli("init", "--yes", "-f", name)


@pytest.mark.parametrize(
    "config",
    [
        '[project]\nsite_name = "T"\ntheme = {\n  font = false,\n}\n',
        'project = { site_name = "T", theme.font = false }\n',
    ],
)
def test_any_toml_that_zensical_reads(site, model, config):
    (site.root / "mkdocs.yml").unlink()
    site.write("zensical.toml", config)
    site.cli("init", "--yes", *own_server(model))
    site.cli("build")
    assert ko("Open the door.") in site.read("site/ko/index.html")


def test_a_plugin_that_is_switched_off_is_said_to_be(site):
    site.write("mkdocs.yml", "site_name: T\nplugins:\n- ko-translate: {enabled: false}\n")
    assert "switches it off" in site.cli("init", "--yes")


@pytest.mark.skipif(IS_WINDOWS, reason="a link needs a privilege")
def test_a_workflow_uses_a_linked_configuration_where_the_link_is(site):
    site.write("shared/site.yml", "site_name: T\n")
    (site.root / "mkdocs.yml").unlink()
    (site.root / "mkdocs.yml").symlink_to("shared/site.yml")
    site.cli("init", "--yes", "--github")
    assert "shared" not in site.read(".github/workflows/ko-check.yml")
    assert options(site)["checks"] == {"missing": "warning"}


def steps_of(site, name):
    text = site.read(f".github/workflows/{name}")
    needs("actionlint", shutil.which("actionlint"))
    done = subprocess.run(["actionlint", "-"], input=text.encode(), capture_output=True)
    assert done.returncode == 0, done.stdout
    (job,) = yaml.safe_load(text)["jobs"].values()
    return job["steps"]


def test_workflows_for_a_site_in_a_subfolder_that_has_the_plugin(site):
    git(site.root, "init", "-qb", "trunk")
    site.write(".gitignore", ".cache\n")
    site.write("pyproject.toml", '[project.optional-dependencies]\ndocs = ["mkdocs-material"]\n')
    site.write("my web/docs/index.md", "Words.\n")
    site.write(
        "my web/mkdocs.yml",
        """
        site_name: Test
        plugins:
          - ko-translate:
              provider: !ENV [KO_PROVIDER, none]
              api_key_env: OUR_KEY
        """,
    )
    with chdir(site.root / "my web"):
        result = CliRunner().invoke(cli, ["init", "--github", "--provider", "gemini"])
    assert "add the secret OUR_KEY" in result.output
    assert options(site, "my web/mkdocs.yml")["checks"] == {"missing": "warning"}
    assert not (site.root / "my web/.gitignore").exists()
    _, _, install, _, restore, run, _ = steps_of(site, "ko-translate.yml")
    assert install["run"] == "pip install '.[docs]'"
    assert restore["with"]["path"] == "my web/.cache/plugin/ko-translate"
    assert run["working-directory"] == "my web" and run["env"]["KO_PROVIDER"] == "gemini"
    assert steps_of(site, "ko-check.yml")[-1]["working-directory"] == "my web"
    assert "- trunk\n" in site.read(".github/workflows/ko-check.yml")


def test_no_workflow_is_replaced_repeated_or_bound_to_fail(site):
    site.write("mkdocs.yml", "site_name: Test\ntheme: {name: material, font: false}\n")
    site.write("mkdocs.yml", site.read("mkdocs.yml") + "markdown_extensions: [pymdownx.keys]\n")
    assert "cannot use this provider" in site.cli("init", "-y", "--github", "--provider", "ollama")
    assert os.listdir(site.root / ".github/workflows") == ["ko-check.yml"]
    install = steps_of(site, "ko-check.yml")[2]["run"]
    assert "mkdocs-material==" in install and "pymdown-extensions==" in install
    site.replace("mkdocs.yml", "ollama", "openai")
    site.write(".github/workflows/ko-check.yml", "# Ours\n")
    site.write(".github/workflows/old.yml", "run: ko-translate translate\n")
    before = files(site)
    site.cli("init", "--github")
    assert files(site) == before


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ("https://me:token@example.com/a/b.git", "https://example.com/a/b.git@{}"),
        ("git@example.com:a/b.git", "https://example.com/a/b.git@{}"),
        ("/somewhere/else", "${{{{ vars.KO_TRANSLATE_REPOSITORY }}}}"),
    ],
)
def test_a_workflow_installs_the_plugin_from_where_its_clone_came(
    site, tmp_path, monkeypatch, origin, source
):
    clone, record = tmp_path / "a clone", tmp_path / "mkdocs_ko_translate-1.dist-info"
    git(tmp_path, "init", "-q", clone.name)
    git(clone, "commit", "-q", "--allow-empty", "-m", "Start")
    git(clone, "remote", "add", "origin", origin)
    record.mkdir()
    (record / "direct_url.json").write_text(json.dumps({"url": clone.as_uri(), "dir_info": {}}))
    monkeypatch.setattr(github, "distribution", lambda name: PathDistribution(record))
    site.cli("init", "--yes", "--github")
    source = source.format(git(clone, "rev-parse", "HEAD").strip())
    wanted = f'pip install "mkdocs-ko-translate @ git+{source}"'
    assert steps_of(site, "ko-check.yml")[-2]["run"] == wanted
