"""The switcher and search, in a real browser."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

MATERIAL = {"name": "material", "font": False}
INSTANT = MATERIAL | {"features": ["navigation.instant"]}


@contextmanager
def hosted(site):
    """Serve the site under a sub-path, and note what is asked for and not found."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code="-", size="-"):
            server.not_found += [self.path] * (code == 404 and "favicon" not in self.path)

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site.root))
    server.not_found, server.url = [], f"http://127.0.0.1:{server.server_port}/site/"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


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
    with hosted(site) as server:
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
            tab.locator(f"a[data-ko-translate={language}]").click()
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
    with hosted(site) as server:
        for page, lands_on in (("guide/", "guide/"), ("new/", "")):
            tab.goto(f"{server.url}2.0/ko/{page}")
            tab.get_by_label("버전", exact=True).select_option("1.0")
            tab.wait_for_url(f"{server.url}1.0/ko/{lands_on}")
        if isinstance(theme, dict):
            tab.locator("[data-md-component=outdated] a").click()
            tab.wait_for_url(server.url)


@pytest.mark.parametrize("theme", [MATERIAL, "mkdocs", "readthedocs"])
def test_search_finds_words_whatever_their_particle(site, model, tab, theme):
    pages = {
        "one": "설정을 바꿉니다.",
        "two": "대기열(queue)에 넣습니다.",
        "three": "프록시를 거칩니다.",
    }
    for name, korean in pages.items():
        site.page(f"Page {name} words.\n", f"{name}.md")
        model.korean[f"Page {name} words."] = korean
    site.page("Start.\n")
    site.plugins, site.config["theme"] = ["search"], theme
    site.build()
    with hosted(site) as server:
        for query, name in (("설정", "one"), ("queue", "two"), ("프록시는", "three")):
            tab.goto(f"{server.url}ko/{'search.html' * (theme == 'readthedocs')}?q={query}")
            results = tab.locator(".md-search-result__link, #mkdocs-search-results a")
            expect(results).to_have_count(1, timeout=20_000)
            assert f"{name}/" in results.get_attribute("href")
