"""The HTML report and GitHub's annotations agree with the findings that they show."""

import shutil
from contextlib import chdir

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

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


def rows(report, table):
    cells = (
        [cell.get_text().strip() for cell in row("td")] for row in report.select(f"#{table} tr")
    )
    return {row[0]: row[1:] for row in cells if row}


def test_the_html_report_agrees_with_its_findings(faulty, tab):
    faulty.cli("check", "--format", "html", "-o", "report.html", status=1)
    report = BeautifulSoup(faulty.read("report.html"), "html.parser")
    assert rows(report, "terms") == {"worker": ["워커", "1", "1 error"], "job": ["작업", "1", ""]}
    percent, *_, findings = rows(report, "pages")["long page.md"]
    missing = report.select_one("details.missing")
    assert (percent, findings) == ("0%", f"{len(missing('li'))} errors")
    assert len(report.select(".finding")) == len(report.select("details.missing")) == 1
    assert f"The check fails: {len(missing('li')) + 1} errors." in report.find(id="summary").text
    assert "kept.md" in report.select_one("#english ~ details").text
    assert all(report.find(id=link["href"][1:]) for link in report("a"))
    assert "`" not in report.text

    tab.set_viewport_size({"width": 390, "height": 700})
    tab.set_content(faulty.read("report.html"))
    tab.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert tab.evaluate("document.documentElement.scrollWidth") == 390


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
