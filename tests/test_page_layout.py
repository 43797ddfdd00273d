"""What a reader sees of a Korean page and keeps on leaving it, measured in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SearchBox, hosted
from tests.support.model import Model
from tests.support.site import Site
from tests.support.zensical import ZensicalSite

THEMES = ["material", "zensical", "mkdocs", "readthedocs"]
WITH_TABS = THEMES[:2]
FEATURES = ["content.action.edit", "content.action.view", "content.tabs.link"]
FEATURES += ["content.code.select", "navigation.instant"]
SENTENCE = (
    "파일에서 `site_url`을 지정하면 [다국어 사이트를 구성하는 방법](index.md)에 따라 `load()`는"
    " **캐시(cache)**를 읽고 [`get()`](index.md)으로 [요청(request)](index.md)을 보내며"
    " ++ctrl+c++를 누르면 `--strict`에서 ==강조하여 표시합니다==."
)
FILLER = "Some words.\n\n" * 30
TABS = '=== "First way"\n    One thing.\n\n=== "Second way"\n    Another thing.\n\n'

# Gives each place where a line starts inside a word, at any of many widths.
BROKEN_WORDS = """(block) => {
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT), letters = [];
  while (texts.nextNode()) {
    for (let at = 0; at < texts.currentNode.length; at++) {
      const range = new Range();
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + 1);
      letters.push(range);
    }
  }
  const box = (at) => [...letters[at].getClientRects()].pop();
  const text = block.textContent, found = new Set();
  for (let width = 240; width < 440; width += 4) {
    block.style.width = `${width}px`;
    for (const { index } of text.matchAll(/(?<=\\S)[가-힣]/g)) {
      if (box(index).left < box(index - 1).left) found.add(text.slice(index - 3, index + 1));
    }
  }
  return [...found];
}"""


@pytest.fixture(scope="module")
def home(request, tmp_path_factory):
    """The address of a site with a long navigation, which is built once for each theme."""
    theme = request.param
    with Model() as model:
        host = ZensicalSite if theme == "zensical" else Site
        site = host(tmp_path_factory.mktemp(theme), model)
        extensions = ["pymdownx.keys", "pymdownx.mark", "pymdownx.superfences"]
        extensions.append({"pymdownx.tabbed": {"alternate_style": True}})
        extensions.append({"pymdownx.highlight": {"line_spans": "__span"}})
        site.config |= {
            "theme": {"name": theme, "font": False, "highlightjs": False, "features": FEATURES},
            "markdown_extensions": extensions,
            "repo_url": "https://git.example/a/b",
            "edit_uri": "edit/main/docs/",
        }
        site.plugins = {} if theme == "zensical" else ["search"]
        site.page("# Home page\n\n```python\nprint(1)\n```\n")
        site.page(f"# Guide\n\n{TABS}{FILLER}## Last part\n\n{FILLER}", "guide.md")
        site.page(f"# More tabs\n\n{TABS}", "more.md")
        site.page("# Lines\n", "lines.md")
        site.page(f"# 줄바꿈\n\n{SENTENCE}\n", "lines.ko.md")
        for number in range(40 if theme == "readthedocs" else 0):
            site.page("# Filler page\n", f"page-{number}.md")
        with hosted(site.root) as server:
            site.config["site_url"] = server.url
            site.build()
            yield server.url


def in_themes(*themes):
    return pytest.mark.parametrize("home", themes, indirect=True)


def switch(tab, language):
    """Follow the switcher with no help from Playwright, which would scroll to it."""
    tab.locator(f"a[data-ko-translate={language}]").dispatch_event("click")
    expect(tab.locator("html")).to_have_attribute("lang", language)
    tab.wait_for_load_state("networkidle")


def scroll_to(tab, top):
    tab.evaluate(
        """(top) => {
          window.hasScrolled = false;
          scrollTo({ top, behavior: "instant" });
          addEventListener("scroll", () => (hasScrolled = true));
        }""",
        top,
    )
    tab.wait_for_function("hasScrolled")


@in_themes(*THEMES)
def test_lines_break_between_words_and_a_particle_stays_with_its_word(home, tab):
    tab.goto(f"{home}ko/lines/")
    assert tab.locator("p", has_text="파일에서").evaluate(BROKEN_WORDS) == []
    expect(tab.get_by_role("link", name="요청(request)", exact=True)).to_be_visible()


@in_themes(*THEMES)
def test_a_reader_who_scrolled_back_stays_at_the_top(home, tab):
    tab.emulate_media(reduced_motion="reduce")
    for top in (0, 40):
        tab.goto(f"{home}guide/#last-part", wait_until="networkidle")
        expect(tab.locator("#last-part")).to_be_in_viewport()
        scroll_to(tab, top)
        switch(tab, "ko")
        assert tab.url == f"{home}ko/guide/"
    tab.goto("about:blank")
    tab.goto(f"{home}ko/guide/#last-part", wait_until="networkidle")
    scroll_to(tab, 0)
    tab.locator(".ko-translate-notice a").click()
    tab.wait_for_url(f"{home}guide/")


@in_themes(*WITH_TABS)
def test_search_results_break_between_words(home, tab, request):
    theme = request.node.callspec.params["home"]
    box = SearchBox(tab, f"{home}ko/", theme)
    if theme == "material":
        tab.locator("[data-md-component=search-query]").click()
    box.search("다국어")
    result = tab.locator(".md-search-result__article, a[role=option]").first
    expect(result).to_be_visible()
    assert result.get_by_text("파일에서").evaluate(BROKEN_WORDS) == []


@in_themes(*WITH_TABS)
@pytest.mark.parametrize("width", [1280, 390])
def test_no_icon_covers_the_notice(home, tab, width):
    tab.set_viewport_size({"width": width, "height": 700})
    tab.goto(f"{home}ko/guide/")
    notice = tab.locator(".ko-translate-notice").bounding_box()
    icons = [icon.bounding_box() for icon in tab.locator(".md-content__button").all()]
    assert len(icons) == 2
    for icon in icons:
        is_beside = icon["x"] >= notice["x"] + notice["width"]
        assert is_beside or icon["y"] >= notice["y"] + notice["height"]


@in_themes(*WITH_TABS)
def test_a_linked_tab_holds_on_other_pages_of_the_other_language(home, tab):
    labels, second = tab.locator(".tabbed-labels label"), tab.locator("#__tabbed_1_2")
    tab.goto(f"{home}guide/", wait_until="networkidle")
    labels.last.click()
    tab.wait_for_function("__md_get('__tabs')?.[0] === 'Second way'")
    tab.goto(f"{home}ko/", wait_until="networkidle")
    tab.locator(".md-nav__link[href$='more/']").click()  # which loads no new document
    expect(second).to_be_checked()
    tab.goto(f"{home}ko/guide/", wait_until="networkidle")
    expect(second).to_be_checked()
    labels.first.click()
    tab.wait_for_function("JSON.parse(localStorage['/site/.__tabs'])[0] === 'First way'")
    tab.goto(f"{home}more/", wait_until="networkidle")
    expect(second).not_to_be_checked()


@in_themes(*WITH_TABS)
def test_the_tab_that_an_address_opened_stays_open_out_of_view(home, tab):
    tab.emulate_media(reduced_motion="reduce")
    tab.goto(f"{home}guide/#__tabbed_1_2", wait_until="networkidle")
    scroll_to(tab, 100_000)
    tab.evaluate("localStorage.clear()")  # as on a site whose tabs are not linked
    switch(tab, "ko")
    assert tab.url == f"{home}ko/guide/#last-part"
    expect(tab.locator("#__tabbed_1_2")).to_be_checked()


@in_themes(*WITH_TABS)
def test_the_themes_script_speaks_korean(home, tab):
    tab.goto(f"{home}ko/")
    expect(tab.locator("[data-md-type=select]")).to_have_attribute("title", "줄 선택 켜고 끄기")
    words = tab.evaluate("JSON.parse(document.querySelector('#__config').text).translations")
    assert [text for text in words.values() if text.isascii()] == []


@in_themes("readthedocs")
@pytest.mark.parametrize("width", [1280, 390])
def test_the_switcher_stays_in_view_above_a_long_navigation(home, tab, width):
    tab.set_viewport_size({"width": width, "height": 600})
    tab.goto(f"{home}ko/page-20/")
    tab.wait_for_function("document.querySelector('.wy-side-scroll').scrollTop > 200")
    if width < 768:
        tab.locator(".wy-nav-top .fa-bars").click()
    switcher, current = tab.locator(".ko-translate-switcher"), tab.locator(".wy-menu a.current")
    expect(switcher).to_be_in_viewport(ratio=0.9)
    above = switcher.bounding_box()
    assert current.bounding_box()["y"] >= above["y"] + above["height"]
