"""Moving between the languages, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import follow_from_section, hosted

MATERIAL = {"name": "material", "font": False}
INSTANT = MATERIAL | {"features": ["navigation.instant"]}


@pytest.mark.parametrize(
    ("theme", "has_url", "directories"),
    [
        (MATERIAL, True, True),
        (INSTANT, True, True),
        (MATERIAL, False, False),
        ("mkdocs", False, True),
        ("readthedocs", True, False),
    ],
)
def test_the_switcher_keeps_page_and_section_both_ways(site, tab, theme, has_url, directories):
    site.page("# Home page\n\nRead [the guide](guide/deep.md#second-part).\n")
    site.page(
        "# Deep guide\n\n" + "Some words.\n\n" * 40 + "## Second part\n\nThe end.\n",
        "guide/deep.md",
    )
    with hosted(site.root) as server:
        site.config |= {"theme": theme, "use_directory_urls": directories} | (
            {"site_url": server.url} if has_url else {}
        )
        site.build()
        page = "guide/deep/" if directories else "guide/deep.html"
        tab.goto(server.url, wait_until="networkidle")
        tab.get_by_role("link", name="the guide").click()
        expect(tab.locator("h1")).to_contain_text("Deep guide")
        for language, prefix in (("ko", "ko/"), ("en", "")):
            if isinstance(theme, dict):
                tab.locator(".md-select button").hover()
            follow_from_section(tab.locator(f"a[data-ko-translate={language}]"), "second-part")
            tab.wait_for_url(f"{server.url}{prefix}{page}#second-part", wait_until="networkidle")
            expect(tab.locator("html")).to_have_attribute("lang", language)
        assert server.not_found == []


@pytest.mark.parametrize("theme", [MATERIAL | {"custom_dir": "overrides"}, "mkdocs"])
def test_under_mike_a_korean_page_has_the_version_menu(site, tab, theme):
    site.plugins, site.config["theme"] = ["mike"], theme
    site.config["extra"] = {"version": {"provider": "mike", "default": "2.0"}}
    banner = """<a href="{{ '../' ~ base_url }}">Go to the latest.</a>"""
    template = '{% extends "base.html" %}{% block outdated %}BANNER{% endblock %}'
    site.write("overrides/main.html", template.replace("BANNER", banner))
    site.page("Start.\n")
    site.page("Some words.\n", "guide.md")
    site.build(site_dir="site/1.0")
    site.page("New words.\n", "new.md")
    site.build(site_dir="site/2.0")
    versions = [{"version": name, "title": name, "aliases": []} for name in ("2.0", "1.0")]
    site.write("site/versions.json", json.dumps(versions))
    with hosted(site.root) as server:
        for page, lands_on in (("guide/", "guide/"), ("new/", "")):
            tab.goto(f"{server.url}2.0/ko/{page}")
            tab.get_by_label("버전", exact=True).select_option("1.0")
            tab.wait_for_url(f"{server.url}1.0/ko/{lands_on}")
        if isinstance(theme, dict):
            tab.locator("[data-md-component=outdated] a").click()
            tab.wait_for_url(server.url)


LONG_PAGE = "# Guide\n\n" + "".join(
    f"## Part {name}\n\n" + "Some words and [a link](#guide).\n\n" * 25 for name in "abc"
)


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs"])
def test_the_switcher_is_part_of_the_themes_navigation(site, tab, theme):
    site.config["theme"], site.plugins = theme, ["search"]
    site.page(LONG_PAGE)
    site.page("More words.\n", "more.md")
    site.build()
    errors = []
    tab.on("pageerror", lambda error: "hljs" in str(error) or errors.append(error))
    korean = tab.locator(":is(.navbar, .wy-nav-side) a[data-ko-translate=ko]")
    with hosted(site.root) as server:
        tab.goto(f"{server.url}#part-b")  # from here, Tab goes through the rest of the page first
        # A theme may scroll there smoothly.
        tab.wait_for_function("document.querySelector('#part-b').getBoundingClientRect().top < 120")
        while not korean.evaluate("link => link === document.activeElement"):
            tab.keyboard.press("Tab")
        expect(korean).to_have_css("outline-offset", "-2px")  # where nothing can clip it
        tab.keyboard.press("Enter")
        tab.wait_for_url(f"{server.url}ko/#part-b")

        tab.goto(f"{server.url}more/#100%")
        korean.click()
        tab.wait_for_url(f"{server.url}ko/more/#100%")
        if theme == "readthedocs":
            tab.goto(f"{server.url}search.html?q=words")
            korean.click()
            tab.wait_for_url(f"{server.url}ko/search.html?q=words")

        tab.set_viewport_size({"width": 390, "height": 700})
        tab.goto(server.url)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390
        if theme == "readthedocs":
            tab.locator(".wy-nav-top .fa-bars").click()
        korean.click()
        tab.wait_for_url(f"{server.url}ko/")
    assert errors == []


@pytest.mark.parametrize("features", [[], ["navigation.instant"]])
def test_material_remembers_a_readers_choices_in_both_languages(site, tab, features):
    toggle = {"icon": "material/brightness-4", "name": "Switch mode"}
    palette = [{"scheme": scheme, "toggle": dict(toggle)} for scheme in ("default", "slate")]
    options = {
        "palette": palette,
        "features": ["announce.dismiss", *features],
        "custom_dir": "overrides",
    }
    site.config["theme"] = MATERIAL | options
    consent = {"title": "Cookies", "description": "We use them.", "actions": ["accept", "reject"]}
    site.config["extra"] = {"consent": consent}
    banner = (
        '{% extends "base.html" %}{% block announce %}Big <a href="../x/">news</a>.{% endblock %}'
    )
    site.write("overrides/main.html", banner)
    site.page("Some words.\n")
    site.page("More words.\n", "guide.md")
    site.build()
    announcement = tab.locator("[data-md-component=announce]")
    with hosted(site.root) as server:
        for first, then in (("", "ko/"), ("ko/", "")):
            tab.goto(f"{server.url}{first}guide/")
            with tab.expect_navigation():
                tab.locator(".md-consent [type=reset]").click()
            tab.wait_for_load_state("networkidle")
            tab.locator("label[for=__palette_1]").click()
            tab.locator(".md-banner__button").click()
            tab.goto(f"{server.url}{then}guide/", wait_until="networkidle")
            expect(tab.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
            expect(announcement).to_be_hidden()
            assert tab.evaluate("__md_get('__consent')") == {}
            tab.evaluate("localStorage.clear()")
        tab.evaluate("__md_set('__announce', __md_hash('An older announcement'))")
        tab.goto(f"{server.url}ko/guide/")
        expect(announcement).to_be_visible()


def test_a_missing_korean_address_gets_the_korean_404_and_links_stay_whole(site, tab):
    site.page('Some *stressed words* by <em translate="no">E. coli</em>. [Korean](/site/ko/)\n')
    with hosted(site.root) as server:
        site.config |= {"theme": INSTANT, "site_url": server.url}
        site.config["validation"] = {"absolute_links": "ignore"}
        site.build()
        for address, language in (("ko/no/such/?a=1#b", "ko"), ("korea/", "en")):
            tab.goto(server.url + address, wait_until="commit")
            expect(tab.locator("html")).to_have_attribute("lang", language)
            expect(tab).to_have_url(server.url + address)
        tab.goto(server.url, wait_until="networkidle")
        tab.get_by_role("link", name="Korean").click()  # which is in the root sitemap
        expect(tab.locator(".md-header")).to_have_count(1)
        expect(tab.get_by_label("언어설정")).to_be_visible()
        hangul, latin = tab.locator("article em").all()
        expect(hangul).to_have_css("font-style", "normal")
        expect(hangul).to_have_css("font-weight", "600")
        expect(latin).to_have_css("font-style", "italic")
