"""A Korean build is skipped only where it would write the very same site."""

import re

import pytest

from tests.support.model import Raw

HOOK = """
import pathlib

def on_page_markdown(markdown, config, **_):
    if config.theme.get("language") != "ko":
        return markdown
    print("KOREAN BUILD")
    extra = pathlib.Path("korean.txt")
    MORE
    return markdown + (extra.read_text() if extra.exists() else "")
"""


CLOCK = """
def on_env(env, **_):
    import time
    env.globals["clock"] = time.time_ns
"""


@pytest.fixture
def build(site, capsys, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    site.config |= {"hooks": ["hook.py"], "site_url": "https://example.com/"}
    site.options["glossary"] = {"files": ["terms.yml"]}
    site.write("terms.yml", "keep: [Lantern]\n")
    site.write("hook.py", HOOK.replace("MORE", ""))
    site.write("docs/a.png", b"one")
    site.page("# Garden\n\nEmpty the queue.\n")

    def build(**options):
        """Say whether the Korean build ran, and give the files of the site."""
        site.build(**options)
        files = {p: p.read_bytes() for p in site.root.glob("site/**/*") if p.is_file()}
        files = {path: re.sub(rb"Build Date.*", b"", data) for path, data in files.items()}
        return "KOREAN BUILD" in capsys.readouterr().out, files

    return build


def test_each_change_builds_anew_and_no_change_gives_the_same_files(site, build, monkeypatch):
    changes = [
        lambda: None,
        lambda: site.page("# Garden\n\nEmpty the queue.\n\nMore words.\n"),
        lambda: site.write("docs/a.png", b"two"),
        lambda: site.write("docs/ko/a.png", b"kor"),
        lambda: site.cli("translate"),
        lambda: site.correct("Empty the queue.", "큐를 비우세요."),
        lambda: site.write("terms.yml", "keep: [Lantern, Beacon]\n"),
        lambda: site.write("korean.txt", "\n\n한국어에만 있습니다.\n"),
        lambda: site.write("korean.txt", "\n\n한국어에만 있는 글입니다.\n"),
        lambda: site.options.update(notice=False),
        lambda: monkeypatch.setenv("ANY", "thing"),
        lambda: site.write(".cache/plugin/ko-translate/last-build/korean.zip", b"broken"),
    ]
    for number, change in enumerate(changes):
        change()
        has_run, files = build()
        assert has_run, number
        assert build() == (False, files), number
    assert "0 segments translated, 2 reused, 0 left in English; 0 tokens" in site.build().log


@pytest.mark.parametrize(
    "more",
    [
        "pathlib.Path('docs/.log').write_text('')",
        "import logging; logging.getLogger('mkdocs.hook').warning('Only in Korean')",
        "import os; os.system('true')",
    ],
)
def test_a_build_that_does_more_than_write_its_site_is_always_run(site, build, more):
    site.write("hook.py", HOOK.replace("MORE", more))
    assert [build(clean=False)[0] for _ in range(3)] == [True] * 3


def test_a_build_that_left_work_for_the_model_is_run_again(site, build, model):
    site.options["checks"] = {"missing": "warning"}
    model.always = Raw(401, "No key.")
    build()
    model.always = None
    assert build()[0] and "Empty" not in site.text()


def test_no_copy_is_kept_in_ci(site, build, monkeypatch):
    monkeypatch.setenv("CI", "true")
    assert [build()[0] for _ in range(2)] == [True] * 2
    assert not list(site.root.glob(".cache/**/last-build"))


def test_a_time_in_the_theme_is_never_stale(site, build):
    site.config["theme"] = {"name": "mkdocs", "custom_dir": "overrides"}
    site.write("hook.py", HOOK.replace("MORE", "") + CLOCK)
    site.write("overrides/main.html", "<html><body>{{ page.content }}{{ clock() }}</body></html>")
    assert [build()[0] for _ in range(2)] == [True] * 2
