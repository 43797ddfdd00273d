"""What differs on Windows. These run there as they are, and elsewhere with its ways simulated."""

import os
from pathlib import Path

import pytest

from tests.support.model import pseudo_korean as ko
from tests.support.site import IS_WINDOWS

PO = "translations/ko/index.po"


def test_the_catalog_is_saved_while_another_program_reads_it(site, monkeypatch):
    site.page("Apples are red.\n\nThis long sentence will soon be gone from the page.\n")
    site.cli("translate")
    site.page("Pears are green.\n")
    replace = os.replace

    def refuse_the_open_file(source, target):
        if str(target).endswith(".po"):
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    if not IS_WINDOWS:
        monkeypatch.setattr(os, "replace", refuse_the_open_file)
    with (site.root / PO).open("rb"):
        site.cli("translate", "--prune")
    assert [(e.msgid, e.msgstr) for e in site.po()] == [
        ("Pears are green.", ko("Pears are green."))
    ]
    assert [path.name for path in (site.root / PO).parent.glob(".*")] == []


@pytest.mark.parametrize("code_page", ["cp949", "cp1252"])
def test_output_to_a_pipe_is_utf_8_in_any_code_page(site, code_page):
    site.options["glossary"] = {"translate": {"queue": "대기열"}}
    site.page("Empty the queue.\n", "안내.md")
    site.cli("translate")
    site.correct("Empty the queue.", "큐를 비웁니다.", "안내.po")
    environment = {"PYTHONIOENCODING": code_page}
    output = site.run("ko-translate", "check", "--format=github", status=1, env=environment)
    assert "file=translations/ko/안내.po" in output
    assert "큐를 비웁니다." in output


@pytest.fixture
def other_drive(tmp_path, monkeypatch):
    """A folder with no relative path to or from it. Few machines have a second drive to use."""
    drive, relpath = tmp_path / "drive", os.path.relpath

    def within_one_drive(path, start=os.curdir):
        if Path(path).is_relative_to(drive) != Path(start).is_relative_to(drive):
            raise ValueError("path is on mount 'D:', start on mount 'C:'")
        return relpath(path, start)

    monkeypatch.setattr(os.path, "relpath", within_one_drive)
    drive.mkdir()
    return drive


def test_the_docs_may_be_on_another_drive(site, model, other_drive):
    site.page("Apples are red.", "index.md")
    site.page("Pears are secret.", "private.md")
    site.config["docs_dir"] = str((site.root / "docs").rename(other_drive / "docs"))
    site.options["exclude"] = ["private.md"]
    site.build()
    assert site.text() == ko("Apples are red.") and "Pears" not in model.heard


def test_the_cache_and_an_export_may_be_on_another_drive(site, other_drive):
    site.page("Apples are red.")
    site.plugins = [{"mkdocstrings": {"handlers": {"python": {"paths": ["src"]}}}}]
    site.options["cache_dir"] = str(other_drive / "cache")
    site.cli("init", "--yes", "--github")
    assert "ko-translate check" in site.read(".github/workflows/ko-check.yml")
    site.cli("export", other_drive / "out")
    assert (site.root / "src").as_posix() in site.read(other_drive / "out/mkdocs.yml")
