"""A Zensical site in a real browser: the switcher, search, and the preview with its editor."""

import re
from contextlib import suppress

import httpx
import pytest
import yaml
from playwright.sync_api import expect

from mkdocs_ko_translate.site.project import NAME
from tests.support.browser import SearchBox, follow_from_section, hosted
from tests.support.model import pseudo_korean as ko
from tests.support.reviewer import Reviewer
from tests.support.server import Server, serving
from tests.support.site import wait_for
from tests.support.zensical import ZensicalSite


@pytest.fixture
def site(tmp_path, model):
    return ZensicalSite(tmp_path / "my site", model)


@pytest.mark.parametrize("features", [[], ["navigation.instant"]])
def test_the_switcher_keeps_page_and_section_both_ways(site, tab, features):
    tab.emulate_media(reduced_motion="reduce")
    site.config["theme"]["features"] = features
    site.page("# Home page\n\nRead [the guide](guide/deep.md#second-part).\n")
    site.page("# Deep guide\n\n" + "Words.\n\n" * 40 + "## Second part\n\nEnd.\n", "guide/deep.md")
    with hosted(site.root) as server:
        site.config |= {"site_url": server.url} if features else {}
        site.build()
        tab.goto(server.url, wait_until="networkidle")
        tab.get_by_role("link", name="the guide").click()
        expect(tab.locator("h1")).to_contain_text("Deep guide")
        for language, prefix in (("ko", "ko/"), ("en", "")):
            tab.locator(".md-select button").hover()
            link = tab.locator(f".md-select a[data-ko-translate={language}]")
            follow_from_section(link, "second-part")
            tab.wait_for_url(
                f"{server.url}{prefix}guide/deep/#second-part", wait_until="networkidle"
            )
            expect(tab.locator("html")).to_have_attribute("lang", language)
        assert server.not_found == [] and not tab.locator(".ko-translate-switcher").count()


def test_the_search_dialog_marks_matches_filters_by_tag_and_loads_more(site, model, tab):
    site.plugins, site.config["theme"]["features"] = {"tags": {}}, ["search.highlight"]
    site.page("---\ntags: [Recipes]\n---\n# Start\n\nUse `a < b` & the proxy.\n")
    model.korean = {"Recipes": "요리법"}
    site.page("# 시작\n\n`a < b` & 프록시는 씁니다.\n", "index.ko.md")
    site.page("# Many\n\n" + "".join(f"## Part {n}\n\nA widget.\n\n" for n in range(25)), "many.md")
    site.build()
    with hosted(site.root) as server:
        box = SearchBox(tab, f"{server.url}ko/", "zensical")
        results = tab.get_by_role("option")
        box.search("widget")
        expect(results.nth(9)).to_be_attached()
        results.first.hover()
        wait_for(lambda: tab.mouse.wheel(0, 5000) or results.count() == 25)
        assert len({result.get_attribute("href") for result in results.all()}) == 25
        box.search("a < b")
        expect(results.first.locator("code mark")).to_have_text(["a", "b"])
        box.search("프록시를")
        expect(results.locator("mark")).to_have_text(["프록시"])
        link = results.evaluate("result => result.href")
        tab.get_by_role("button", name="요리법").click()
        tab.get_by_role("combobox").fill("widget")
        expect(tab.get_by_text("검색 결과가 없습니다")).to_be_visible()
        tab.get_by_role("combobox").fill("")
        expect(results.locator("h2")).to_have_text("시작")
        tab.goto(link)
        expect(tab.locator("article mark")).to_have_text("프록시")


def test_the_preview_follows_the_files_and_saves_a_correction(site, tab):
    site.config["markdown_extensions"] = {"pymdownx.snippets": {"check_paths": True}}
    site.page("# Home page\n\nSome words.\n")
    with serving(site) as server:
        tab.goto(f"{server.url}ko/")
        segment = tab.locator(".ko-translate-segment", has_text=ko("Some words."))
        box = tab.locator(".ko-translate-box")
        # The page reloads once for its Korean title, and hears no key until its script has run.
        wait_for(lambda: box.is_visible() or segment.press("Enter"))
        box.fill("고친 문장입니다.")
        tab.keyboard.press("Control+Enter")
        expect(tab.locator("article [data-state=reviewed]")).to_have_text("고친 문장입니다.")
        assert site.po().find("Some words.").msgstr == "고친 문장입니다."
        site.page('--8<-- "gone.txt"\n')
        wait_for(lambda: server.count("cannot render index.md"))
        site.page("# Home page\n\nSome words.\n\nA new line.\n")
        expect(tab.locator("article")).to_contain_text(ko("A new line."))
        assert "A new line." in server.get("") and "고친 문장입니다." in server.get()
    assert not (site.root / "site").exists()
    site.build()
    assert "고친 문장입니다." in site.text()


def test_a_project_that_is_all_docs_is_served_and_built_without_its_by_products(site):
    site.config |= {"docs_dir": ".", "markdown_extensions": {"pymdownx.snippets": {}}}
    site.write("index.md", '--8<-- "docs/part.txt"\n')
    site.write("other.md", "Other words.\n")
    site.write("docs/part.txt", "Old words.\n")
    site.cli("translate")
    for _ in range(2):
        site.build()
    assert not [*site.root.glob("site/**/*.po"), *site.root.glob("site/**/site")]
    with serving(site) as server:
        site.write("docs/part.txt", "New words.\n")
        wait_for(lambda: ko("New words.") in server.get())
        assert ko("Other words.") in server.get("ko/other/")
        assert server.count("Detected file changes") <= 2  # a save is a write and a rename


def test_a_site_that_has_switched_us_off_is_served_by_zensical(site):
    site.options["enabled"] = False
    site.page("Some words.\n")
    server = Server(site)

    def is_served():
        with suppress(httpx.HTTPStatusError):  # Zensical answers before it has built
            return "Some words." in server.get("")

    try:
        wait_for(is_served)
    finally:
        server.process.kill()


def test_on_an_mkdocs_site_the_command_is_mkdocs_own_server(site):
    site.save = lambda: None
    site.write("mkdocs.yml", yaml.safe_dump({"site_name": "A", "plugins": [{NAME: site.options}]}))
    site.page("Some words.\n")
    with serving(site) as server:
        wait_for(lambda: ko("Some words.") in server.get())
        assert "MkDocs" in server.get("")


def test_the_preview_waits_for_a_glossary_and_corrects_a_blogs_names_and_excerpts(site, tab):
    site.plugins = {"blog": {}}
    site.page("# Home page\n")
    site.page("# Blog\n", "blog/index.md")
    post = "---\ndate: 2024-03-01\n---\n# A post\n\nOpening words.\n\n<!-- more -->\n\nThe rest.\n"
    site.page(post, "blog/posts/a.md")
    site.cli("translate")
    with serving(site) as server:
        reviewer = Reviewer(tab, server.url + "ko/blog/")
        reviewer.segment(ko("Opening words")).click()
        expect(reviewer.english).to_have_text("Opening words.")
        reviewer.press("Labels")
        reviewer.press(ko("Archive"))
        reviewer.save("지난 글")
        expect(tab.locator(".md-sidebar--primary")).to_contain_text("지난 글")
        wait_for(lambda: re.search(r">\s*지난 글\s*<", server.get("ko/blog/")))

        site.options["glossary"] = {"files": ["glossary.yml"]}
        site.save()
        expect(reviewer.troubles).to_contain_text("glossary.yml does not exist")
        site.write("glossary.yml", "keep: [Widget]\n")
        expect(reviewer.troubles).to_be_hidden()
