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
    "cache": ("Cache", "It holds contents.", "캐시", "콘텐츠를 멀티스레드로 담습니다."),
    "shell": ("Command line", "It checks the catalog.", "명령줄", "카탈로그를 검사합니다."),
    "words": ("Commands", "One on each row.", "명령", "한 줄에 하나씩 게시하여 내보냅니다."),
    "export": ("Export", "It makes a copy.", "내보내기", "사본을 만듭니다."),
    "layout": ("Directory", "See its contents.", "디렉터리", "디렉터리의 내용을 꽤 얻었습니다."),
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
    "캐쉬를": ["cache"],
    "쓰레드": ["cache"],
    "캐쉬콘텐츠": ["cache"],
    "디렉토리": ["folder", "layout"],  # as it was typed, and then the other spelling
    "디렉터리": ["layout", "folder"],
    "감사": [],
    "개시": [],
    "명령 줄": ["shell", "words"],
    "미들 웨어": ["middle", "mention"],
    "내보내는 방법": ["export", "words"],
    "내보내려면": ["export", "words"],
    "만들어서": ["export"],
    "alemfdnpdj": ["middle", "mention"],  # 미들웨어
    "ALEMFDNPDJ": ["middle", "mention"],
    "Rho djedjTtmqslek": ["layout"],  # 꽤 얻었습니다
    "ㅊㅁㅅ미ㅐㅎ": ["shell"],  # catalog
    "API eorlduf": ["file"],  # API 대기열
    "hierarchy": ["folder"],  # in a section that the manual page lacks
    "xylophone": [],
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
    site.page("# Folders\n\n## Nesting\n\nThey form a hierarchy.\n", "folder.md")
    site.page("# 폴더\n\n디렉토리라고도 합니다.\n", "folder.ko.md")  # a model's would be respelled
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


# A query, and what is marked in its first result and on that result's page.
MARKED = {
    "표": ["표", "표"],
    "캐쉬": ["캐시"],
    "고르려면": ["골라"],
    "zotl": ["캐시"],
    "기본 값": ["기본값"],
    "cache": ["캐시"],
    "glossary": ["용어집"],
    "YAML은": ["YAML"],
}


@pytest.mark.parametrize("theme", ["material", "zensical"])
def test_the_words_that_matched_are_marked_in_a_result_and_on_its_page(site, model, tab, theme):
    features = ["search.highlight", "navigation.instant"]
    if theme == "zensical":
        site = ZensicalSite(site.root, model)
        site.config["theme"]["features"] = features
    else:
        site.plugins, site.config["theme"] = ["search"], MATERIAL | {"features": features}
    site.page("# Start\n")
    site.page("# Glossary\n\nPick a table, and show the cache's default in YAML.\n", "terms.md")
    korean = "표를 골라 도표와 캐시의 기본값을 `YAML`로 표시합니다. 이 표 참고."
    site.page(f"# 용어집\n\n{korean}\n", "terms.ko.md")
    site.build()
    with hosted(site.root) as server:
        box = SearchBox(tab, f"{server.url}ko/", theme)
        links = {}
        for query, words in MARKED.items():
            links[query] = box.search(query)[0]
            result = tab.locator(".md-search-result__item, a[role=option]").first
            expect(result.locator("mark")).to_have_text(words)
        on_page = tab.locator("[data-md-component=content] mark")
        result.evaluate("result => (result.querySelector('a') ?? result).click()")
        expect(on_page).to_have_text(["YAML"])
        for query, words in MARKED.items():
            tab.goto(links[query], wait_until="networkidle")
            expect(on_page).to_have_text(words)
