"""What differs on Windows. These run there as they are, and elsewhere with its ways simulated."""

import os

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
