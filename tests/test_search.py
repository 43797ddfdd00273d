"""Korean search, in each theme's own search box."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import SearchBox, hosted
from tests.support.zensical import ZensicalSite

MATERIAL = {"name": "material", "font": False, "features": ["search.highlight", "search.suggest"]}
# Each page's English title and text, and their Korean (model-written).
PAGES = {
    "path": ("Path parameters", "Declare them.", "경로 매개변수", "상태 코드와 함께 선언합니다."),
    "env": ("Settings", "Read the environment.", "설정", "환경변수를 읽습니다."),
    "middle": ("Middleware", "It helps debugging.", "미들웨어", "디버깅에 도움이 됩니다."),
    "mention": ("Order", "It runs last.", "순서", "소프트웨어란 미들웨어를 거쳐 실행됩니다."),
    "form": ("Input", "Send the form and key.", "입력", "폼과 키를 보냅니다."),
    "cookie": ("Storage", "Platforms keep cookies.", "저장", "플랫폼은 쿠키를 문서에 둡니다."),
    "gate": ("Network", "The gateway has accuracy.", "네트워크", "게이트웨이는 정확도가 높습니다."),
    "exact": ("Count", "It counts exactly.", "개수", "정확히 셉니다."),
    "task": ("Jobs", "They run in the background.", "작업", "백그라운드에서 의존성을 처리합니다."),
    "file": (
        "Files",
        "Upload via the API queue.",
        "파일",
        "API를 써서 대기열(queue)에 업로드합니다.",
    ),
}
QUERIES = {
    "경로매개변수": ["path"],
    "상태코드": ["path"],
    "환경 변수": ["env"],
    "변수": ["path", "env"],
    "파일업로드": ["file"],
    "미들웨어란": ["middle", "mention"],
    "미들웨어를": ["middle", "mention"],
    "미들웨어였잖아": ["middle", "mention"],
    "디버깅하기": ["middle"],
    "폼으로": ["form"],
    "키가": ["form"],
    "게이트웨이를": ["gate"],
    "정확도를": ["gate"],
    "정확도": ["gate"],
    "백그라우": ["task"],
    "의존서": ["task"],
    "미들웽": ["middle", "mention"],
    "미들ㅇ": ["middle", "mention"],
    "미들우": ["middle", "mention"],
    "\u1106\u1175\u1103\u1173\u11af": ["middle", "mention"],  # as macOS decomposes it
    "API는": ["file"],
    "queue": ["file"],
    "gateways": ["gate"],
    "path parameter": ["path"],
    "미들웨어 -소프트웨어": ["middle"],
    '"상태 코드"': ["path"],
    "고양이": [],
    "([*\\": [],
}


@pytest.mark.parametrize("theme", [MATERIAL, "mkdocs", "readthedocs", "zensical"])
def test_a_query_lists_the_right_pages_and_no_others(site, model, tab, theme):
    if theme == "zensical":
        site = ZensicalSite(site.root, model)
    else:
        site.plugins, site.config["theme"] = ["search"], theme
    for name, (title, text, korean_title, korean) in PAGES.items():
        site.page(f"# {title}\n\n{text}\n", f"{name}.md")
        model.korean |= {title: korean_title, text: korean}
    site.page("Start.\n")
    site.build()
    with hosted(site.root) as server:
        box = SearchBox(tab, f"{server.url}ko/", theme)
        found = {query: [link.split("/")[5] for link in box.search(query)] for query in QUERIES}
    assert found == QUERIES


def test_materials_own_features_keep_working(site, model, tab):
    site.plugins, site.config["theme"] = ["search", "tags", "offline"], MATERIAL
    site.page("# Start\n\nRead the status code.\n")
    boosted = "---\ntags: [Recipes]\nsearch: {boost: 9}\n---\n"
    site.page("---\nsearch: {exclude: true}\n---\nThe unlisted page.\n", "hidden.md")
    model.korean = {"Recipes": "요리법", "Start": "시작하기"}
    model.korean["Read the status code."] = "상태 코드를 읽습니다."
    site.page(f"{boosted}# More\n\nRead the status code.\n\n    <img src=x>\n", "more.md")
    site.build()
    index = site.read("site/ko/search/search_index.json")
    assert "unlisted" not in index and "상태 코드" in index  # no escapes, at half the size
    offline = site.read("site/ko/search/search_index.js")
    assert json.loads(offline.partition("=")[2]) == json.loads(index)
    with hosted(site.root) as server:
        box = SearchBox(tab, f"{server.url}ko/index.html", "material")
        for query in ("요리법을", "recipes"):
            assert [link.partition("?")[0] for link in box.search(query)] == [
                f"{server.url}ko/more.html"
            ]
        tab.get_by_placeholder("검색").press_sequentially(" ")
        box.search("시작")
        tab.get_by_placeholder("검색").press("End")
        expect(tab.locator(".md-search__suggest")).to_have_text("시작하기")
        first, second = box.search("상태코드")
        assert "more.html" in first and "index.html" in second
        results = tab.locator(".md-search-result__item")
        expect(results.first.locator("mark")).to_have_text("상태 코드")
        expect(results.first).to_contain_text("<img src=x>")
        expect(results.first.locator(".md-tag")).to_have_text("요리법")
        tab.goto(first)
        expect(tab.locator("article mark").first).to_contain_text("상태")
