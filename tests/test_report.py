"""The HTML report and GitHub's annotations agree with the findings that they show."""

import json
import shutil
from contextlib import chdir

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from playwright.sync_api import expect

from mkdocs_ko_translate.cli import cli


@pytest.fixture
def faulty(site, model):
    """One term of two is wrong on a page, and another page's Korean is in the cache only."""
    site.options["glossary"] = {"translate": {"worker": "워커", "job": "작업"}}
    model.korean["A worker runs each job."] = "워커가 각 작업을 실행합니다."
    site.page("A worker runs each job.\n")
    site.page("\n\n".join(f"Paragraph {n} has words." for n in range(16)), "long page.md")
    site.page("---\ntranslate: false\n---\nKept as it is.\n", "kept.md")
    site.cli("translate")
    site.correct("A worker runs each job.", "일꾼이 각 작업을 실행합니다.")
    (site.root / "translations/ko/long page.po").unlink()
    return site


def open_report(tab, site, *arguments, status=1):
    site.cli("check", "--format", "html", "-o", "report.html", *arguments, status=status)
    tab.goto("about:blank")
    tab.set_content(site.read("report.html"))
    expect(tab.locator("#summary")).to_be_visible()
    while (closed := tab.locator("details:not([open]) > summary")).count():
        closed.first.click()
        expect(tab.locator("details[open] > summary:only-child")).to_have_count(0)
    return BeautifulSoup(tab.content(), "html.parser").main


def rows(report, table):
    cells = (
        [cell.get_text().strip() for cell in row("td")] for row in report.select(f"#{table} tr")
    )
    return {row[0]: row[1:] for row in cells if row}


def test_the_html_report_agrees_with_its_findings(faulty, tab):
    faulty.options["glossary"]["keep"] = ["Nowhere"]
    tab.set_viewport_size({"width": 390, "height": 700})
    report = open_report(tab, faulty)
    assert rows(report, "terms") == {
        "worker": ["워커", "1", "1 error"],
        "job": ["작업", "1", ""],
        "Nowhere": ["(kept)", "unused", ""],
    }
    assert list(rows(report, "pages"))[:2] == ["index.md", "long page.md"]
    percent, *_, total = rows(report, "pages")["long page.md"]
    findings = json.loads(faulty.cli("check", "--format", "json", status=1))["findings"]
    assert (percent, total) == ("0%", f"{len(findings) - 1} errors")
    assert f"The check fails: {len(findings)} errors." in report.find(id="summary").text
    for finding, box in zip(findings, report.select("#findings .finding"), strict=True):
        for name in ("file", "message", "english", "korean", "fix", "effect"):
            assert finding[name].replace("`", "") in box.text
    assert "kept.md" in report.find(id="english").text
    assert "`" not in report.text
    assert tab.evaluate("document.documentElement.scrollWidth") == 390

    tab.locator("#findings").get_by_role("button", name="Open").first.click()
    expect(tab.locator("textarea")).to_have_value("일꾼이 각 작업을 실행합니다.")


def test_the_html_report_covers_some_pages_and_findings_about_no_text(faulty, tab):
    faulty.page("# 고아\n", "gone.ko.md")
    faulty.write("translations/ko/long page.po", 'msgid "a"\nmsgstr "b\n')
    report = open_report(tab, faulty)
    assert {"docs/gone.ko.md", "translations/ko/long page.po"} < set(rows(report, "pages"))
    assert "this Korean page has no English page" in report.find(id="findings").text
    assert list(rows(open_report(tab, faulty, "index.md"), "pages")) == ["index.md"]


def test_the_html_report_of_two_folders_has_findings_and_nothing_to_edit(site, tab):
    site.write("en/a.md", 'Wait 5 days for &lt;i&gt; <b translate="no">Falcon</b>.\n')
    site.write("ko/a.md", '&lt;i&gt; <b translate="no">Falcon</b>을 며칠 기다립니다.\n')
    report = open_report(tab, site, "--source", "en", "--target", "ko", status=0)
    assert "Wait 5 days for <i> ⟦1⟧." in report.find(id="findings").text
    assert rows(report, "pages")["a.md"] == ["100%", "1", "0", "0", "0", "1 warning"]
    assert "Falcon" not in site.read("report.html") and not report("i")
    expect(tab.locator(".tabs button")).to_have_text(["Findings"])


def test_proofreading_is_reported_in_the_same_page(faulty, tab):
    faulty.cli("proofread", "--format", "html", "-o", "report.html")
    tab.set_content(faulty.read("report.html"))
    expect(tab.locator("#pages")).to_contain_text("long page.md")


def test_annotations_name_their_place_from_the_repositorys_root_and_give_a_total(faulty):
    (faulty.root.parent / ".git").mkdir()
    first, *others, total = faulty.cli("check", "--format", "github", status=1).splitlines()
    line = faulty.read("translations/ko/index.po").split("일꾼")[0].count("\n") + 1
    file = "my site/translations/ko/index.po"
    assert first.startswith(f"::error file={file},line={line},title=fixed-term::{file}:{line}: ")
    assert any("::my site/docs/long page.md:3: " in other for other in others)
    assert total.startswith(f"::notice title=ko-translate::{len(others) + 1} errors in all. GitHub")

    shutil.rmtree(faulty.root.parent / ".git")
    with chdir(faulty.root.parent):
        output = CliRunner().invoke(cli, ["check", "-f", "my site/mkdocs.yml"]).output
    assert "`ko-translate translate -f 'my site/mkdocs.yml'`" in output
