"""What each page says of its own Korean, in either host and in the preview."""

import pytest
from playwright.sync_api import expect

from tests.support.model import pseudo_korean as ko
from tests.support.reviewer import MATERIAL, Reviewer
from tests.support.server import serving
from tests.support.site import Site, wait_for
from tests.support.zensical import ZensicalSite

MACHINE = "이 페이지는 기계 번역되었습니다."
PARTLY_MACHINE = "이 페이지의 일부는 기계 번역되었으며 아직 검토되지 않았습니다."
ENGLISH = "이 페이지는 아직 번역이 준비되지 않아 영어로 표시됩니다."
PARTLY_ENGLISH = "번역이 준비되지 않은 부분은 영어로 표시됩니다."
OWN = "자동 번역입니다."

# A page's notice by default, with the site's own words, and with `publish: reviewed`.
NOTICES = {
    "machine": (MACHINE, OWN, ENGLISH),
    "half": (PARTLY_MACHINE, OWN, PARTLY_ENGLISH),
    "reviewed": (None, None, None),
    "grown": (f"{MACHINE} {PARTLY_ENGLISH}", f"{OWN} {PARTLY_ENGLISH}", ENGLISH),
    "reviewed-grown": (PARTLY_ENGLISH, PARTLY_ENGLISH, PARTLY_ENGLISH),
    "new": (ENGLISH, ENGLISH, ENGLISH),
    "manual": (None, None, None),
    "private": (None, None, None),
    # These show the first lines of a post, which are reviewed in 2023 and not in 2024.
    "blog/archive/2023": (None, None, None),
    "blog/archive/2024": (MACHINE, OWN, ENGLISH),
}


def approve(site, page, count=None):
    catalog = site.po(f"{page}.po")
    for entry in catalog[:count]:
        entry.fuzzy = False
    catalog.save()


@pytest.mark.parametrize("host", [Site, ZensicalSite])
def test_the_notice_tells_the_truth_about_each_page(tmp_path, model, host):
    site = host(tmp_path, model)
    site.config |= {"theme": MATERIAL, "markdown_extensions": ["admonition"]}
    site.plugins = ["blog"] if host is Site else {"blog": {}}
    site.options["exclude"] = ["private.md"]
    for name in ("machine", "half", "reviewed", "grown", "reviewed-grown", "manual", "private"):
        site.page(f"# The {name} page\n\n!!! note\n    Some {name} words.\n", f"{name}.md")
    site.page("# 직접 쓴 글\n", "manual.ko.md")
    site.page("# Latest news\n", "blog/index.md")
    for year in (2023, 2024):
        post = f"---\ndate: {year}-03-01\n---\n# A post\n\nFirst words.\n\n<!-- more -->\n\nRest.\n"
        site.page(post, f"blog/posts/{year}.md")
    site.cli("translate")
    for page, count in (("half", 1), ("reviewed", 9), ("reviewed-grown", 9), ("blog/posts/2023", 2)):
        approve(site, page, count)
    for name in ("grown", "reviewed-grown"):
        site.page(site.read(f"docs/{name}.md") + "\nA later line.\n", f"{name}.md")
    site.page("# Quite new\n\n!!! note\n    Only its stock title is Korean.\n", "new.md")

    for column, options in enumerate([{}, {"notice": OWN}, {"publish": "reviewed"}]):
        site.options = {"provider": "none", "exclude": ["private.md"]} | options
        site.cli("build") if host is ZensicalSite else site.build(clean=False)
        notices = {
            name: site.html(f"ko/{name}/index.html").select_one(".ko-translate-notice")
            for name in NOTICES
        }
        assert {name: found and found.span.text for name, found in notices.items()} == {
            name: texts[column] for name, texts in NOTICES.items()
        }


def test_the_previews_notice_follows_the_reviewer_without_a_reload(site, tab):
    site.config["theme"] = MATERIAL
    site.page("# Home page\n\nSome words.\n")
    site.cli("translate")
    notice = tab.locator(".ko-translate-notice")
    with serving(site) as server:
        reviewer = Reviewer(tab, f"{server.url}ko/")
        expect(notice).to_contain_text(MACHINE)
        tab.evaluate("window.isSameLoad = true")
        approve(site, "index", 1)
        expect(notice).to_contain_text(PARTLY_MACHINE)
        reviewer.open(ko("Some words."))
        reviewer.save("고친 문장입니다.")
        expect(notice).to_be_hidden()
        wait_for(lambda: 'role="note" hidden' in server.get())
        site.correct("Some words.", "다시 고친 문장입니다.", approve=False)
        expect(notice).to_be_visible()
        expect(notice).to_contain_text(PARTLY_MACHINE)
        assert tab.evaluate("window.isSameLoad")
