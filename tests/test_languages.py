"""Korean beside a site's other languages, by the steps of docs/languages.md."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from mkdocs_ko_translate.site.english.other_languages import find_other_languages
from tests.support.browser import hosted
from tests.support.model import pseudo_korean as ko

MANUAL = (Path(__file__).parents[1] / "docs/languages.md").read_text(encoding="utf-8")
LAYOUTS = {
    "suffix": {"en": "{}.md", "ja": "{}.ja.md", "ko": "{}.ko.md"},
    "suffix on all": {"en": "{}.en.md", "ja": "{}.ja.md", "ko": "{}.ko.md"},
    "folder": {"en": "en/{}.md", "ja": "ja/{}.md", "ko": "ko/{}.md"},
    "folder, English at the root": {"en": "{}.md", "ja": "ja/{}.md", "ko": "ko/{}.md"},
}
PAGES = {
    "index": {
        "en": "# Welcome\n\nRead [the guide](guide.md).\n\n![](logo.png)\n",
        "ja": "# ようこそ\n\nまず API の[ガイド](guide.md)を読みます。\n",
        "ko": "# 환영합니다\n\n[안내서](guide.md)를 읽으세요.\n\n![](logo.png)\n",
    },
    "guide": {
        "en": "# Guide\n\n## Setup\n\nInstall the tool.\n",
        "ja": "# ガイド\n\n## Setup\n\nツールを入れます。\n",
    },
    "new": {"en": "# News\n\nIt is faster now.\n"},
}


def write_i18n_site(site, layout, theme="material"):
    """Write the manual's example, with pages in three languages."""
    example = yaml.safe_load(re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1])
    i18n = example["plugins"][1]["i18n"] | {"docs_structure": layout.split()[0].strip(",")}
    i18n["languages"][0]["nav"] = [
        {"Home": "index.md"},
        {"Manual": ["guide.md", {"Latest": "new.md"}]},
    ]
    i18n["languages"][2]["nav"] = [{"Home": "index.md"}, {"설명서": ["guide.md"]}]
    site.plugins = ["search", {"i18n": i18n}]
    site.config |= {
        "theme": {"name": theme, "font": False},
        "site_url": "https://example.com/site/",
    }
    site.config["validation"] = {"omitted_files": "ignore"}
    names = LAYOUTS[layout]
    for name, texts in PAGES.items():
        for language, text in texts.items():
            site.page(text, names[language].format(name))
    for language, name in names.items():
        site.page(language, name.format("logo").replace(".md", ".png"))
    return i18n


def hreflangs(page):
    return [(link["hreflang"], link["href"]) for link in page.select("link[hreflang]")]


def without_language_links(page):
    ours = "link[hreflang], .md-select__list, .ko-translate-links, .ko-translate-links + script"
    for element in page.select(ours):
        element.decompose()
    return page.prettify()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_site_moves_over_from_static_i18n(site, model, tab, layout):
    write_i18n_site(site, layout)
    site.write("before.yml", yaml.safe_dump(site.config | {"plugins": site.plugins}))
    site.build(config_file="before.yml", site_dir="site/before")
    japanese = [f"ja/{name}index.html" for name in ("", "guide/", "new/")]
    before = [without_language_links(site.html(f"before/{name}")) for name in japanese]

    site.build(strict=True)
    assert [without_language_links(site.html(name)) for name in japanese] == before
    assert not re.search("[ぁ-ヶ]|Welcome|Manual|Home", model.heard)
    assert not (site.root / "site/ko/ja").exists() and not (site.root / "site/ko/ko").exists()
    assert site.text() == "환영합니다 안내서를 읽으세요."
    assert site.read(f"site/ko/{site.content().img['src']}") == "ko"
    assert site.text("ko/guide/index.html") == ko("Guide Setup Install the tool.")
    assert site.html().html["lang"] == "ko"
    menu = site.html().select_one(".md-nav--primary").text
    assert all(title in menu for title in ("홈", "설명서", ko("Latest")))
    root = "https://example.com/site/"
    for prefix in ("", "ja/", "ko/"):
        assert hreflangs(site.html(f"{prefix}guide/index.html")) == [
            ("en", f"{root}guide/"),
            ("ja", f"{root}ja/guide/"),
            ("ko", f"{root}ko/guide/"),
            ("x-default", f"{root}guide/"),
        ]
        assert site.read("site/sitemap.xml").count(f"<loc>{root}{prefix}guide/<") == 1
    assert "hreflang" not in site.read("site/ko/sitemap.xml")

    tab.emulate_media(reduced_motion="reduce")  # or each click waits for the menu to slide open
    with hosted(site.root) as server:
        tab.goto(f"{server.url}guide/#setup")
        for code in ("ja", "ko", "en", "ko", "ja", "en"):
            tab.locator(".md-select button").hover()
            assert tab.locator(".md-select a").all_inner_texts() == ["English", "日本語", "한국어"]
            tab.locator(f".md-select a[hreflang={code}]").click()
            tab.wait_for_url(f"{server.url}{code}/guide/#setup".replace("/en/", "/"))
            assert tab.locator("html").get_attribute("lang") == code


@pytest.mark.parametrize("layout", LAYOUTS)
def test_its_korean_can_be_imported(site, model, layout):
    i18n = write_i18n_site(site, layout)
    row = {"folder": "docs/en/", "folder, English at the root": "English in"}.get(layout, ".ko.md")
    command = re.search(rf"^\|[^|]*{re.escape(row)}[^|]*\| `ko-translate ([^`]*)`", MANUAL, re.M)
    site.cli(*shlex.split(command[1]))
    shutil.rmtree(site.root / "docs/ko", ignore_errors=True)
    (site.root / "docs/index.ko.md").unlink(missing_ok=True)
    del i18n["languages"][2]
    site.build(strict=True)
    assert site.text() == "환영합니다 안내서를 읽으세요."
    assert all(
        title in site.html().select_one(".md-nav--primary").text for title in ("홈", "설명서")
    )
    assert not {"Welcome", "Manual", "Home"} & set(model.lines)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_its_export_is_the_korean_site_alone(site, layout):
    i18n = write_i18n_site(site, layout)
    i18n["languages"][2] |= {"site_name": "시험", "theme": {"palette": {"primary": "red"}}}
    site.page("shared", "images/a.png")
    for language, name in (("en", "new"), ("ko", "index")):
        path = site.root / "docs" / (file := LAYOUTS[layout][language].format(name))
        site.page(f"{path.read_text('utf-8')}\n![]({'../' * file.count('/')}images/a.png)\n", file)
    site.cli("export", "out")
    site.build(config_file="out/mkdocs.yml", site_dir="../site", strict=True)
    docs = site.root / "out/docs"
    assert {path.relative_to(docs).as_posix() for path in docs.rglob("*.*")} == {
        *("index.md", "guide.md", "new.md"),
        *("logo.png", "images/a.png", "assets/korean.css"),
    }
    assert site.text("index.html") == "환영합니다 안내서를 읽으세요."
    assert site.text("new/index.html") == ko("News It is faster now.")
    assert site.read("site/logo.png") == "ko"
    page = site.html("index.html")
    assert (page.html["lang"], page.body["data-md-color-primary"]) == ("ko", "red")
    menu = page.select_one(".md-nav--primary").text
    assert all(title in menu for title in ("시험", "홈", "설명서", ko("Latest")))


def test_a_korean_pages_links_are_read_from_where_it_lies(site):
    write_i18n_site(site, "folder, English at the root")
    site.page("png", "images/a.png")
    site.page('# 안내\n\n![](../images/a.png) <img src="../../images/a.png">\n', "ko/guide.md")
    site.build(strict=True)
    images = site.content("ko/guide/index.html").select("img")
    assert [site.read(f"site/ko/guide/{image['src']}") for image in images] == ["png", "png"]


def test_pages_that_only_some_languages_have(site):
    i18n = write_i18n_site(site, "folder", theme="mkdocs")
    i18n["fallback_to_default"] = False
    i18n["languages"][2]["site_name"] = "시험"
    i18n["languages"].append({"locale": "null", "name": "Help us", "fixed_link": "https://x.org/"})
    site.page("# 告知\n\n日本だけです。\n", "ja/local.md")
    site.page("en", "ja/logo.png")
    site.build(strict=True)

    def links(name):
        return [a["href"] for a in site.html(name).select(".ko-translate-switcher a")]

    assert links("ko/new/index.html") == [
        "../../new/",
        "../../ja/",
        "../../ko/new/",
        "https://x.org/",
    ]
    assert links("ja/local/index.html")[:3] == ["../../", "../../ja/local/", "../../ko/"]
    assert [code for code, _ in hreflangs(site.html("new/index.html"))] == ["en", "ko", "x-default"]
    assert site.html().select_one(".navbar-brand").text == "시험"


def test_static_i18n_without_english_as_its_default(site, model):
    i18n = write_i18n_site(site, "folder")
    i18n["build_only_locale"] = "ja"
    site.build()
    assert "ようこそ" in site.text("index.html") and not model.calls
    del i18n["build_only_locale"]
    i18n["languages"][0]["default"], i18n["languages"][1]["default"] = False, True
    assert "Set `default: true` on `en`" in site.build(clean=False).log


def test_folders_of_other_languages_with_no_plugin(site, model):
    site.config["theme"] = "material"
    own = [
        ("English (US)", "/", "en-US"),
        ("日本語", "/ja/", "ja"),
        ("Français", "https://x.fr/", "fr"),
    ]
    site.config["extra"] = {
        "alternate": [dict(zip(("name", "link", "lang"), e, strict=True)) for e in own]
    }
    site.config["nav"] = ["index.md", "guide.md", "it/index.md", {"Japan": ["ja/index.md"]}]
    site.page("# Welcome\n\nAlso in [Japanese](ja/guide.md).\n")
    site.page("# Guide\n\nInstall the tool.\n", "guide.md")
    site.page("# Anleitung\n\nDies ist die Anleitung für das Werkzeug.\n", "guide.de.md")
    site.page("# IT\n\nReset passwords.\n", "it/index.md")
    site.page("# ようこそ\n\nAPI を使います。\n", "ja/index.md")
    site.page("# Untranslated\n\nStill waiting.\n", "ja/guide.md")
    site.build(strict=True)
    assert not re.search("を使|Anleitung|waiting|Japan\\b", model.heard)
    assert "Reset passwords." in model.lines
    assert not (site.root / "site/ko/ja").exists() and not (site.root / "site/ko/guide.de").exists()
    assert site.content().a["href"] == "../ja/guide/"
    assert site.html().select_one(".md-nav a[href='../ja/']").text.strip() == "ようこそ"
    for name in ("ko/guide/index.html", "ja/guide/index.html"):
        assert [(a.text.strip(), a["href"]) for a in site.html(name).select(".md-select a")] == [
            ("English (US)", "../../guide/"),
            ("日本語", "../../ja/guide/"),
            ("한국어", "../../ko/guide/"),
            ("Français", "https://x.fr/"),
        ]


@pytest.mark.parametrize(
    ("name", "text", "is_other"),
    [
        ("zh-Hans/index.md", "# 欢迎\n\n使用 `pip install tool` 安装。", True),
        ("i18n/pt_BR/index.md", "Este guia mostra como você instala a ferramenta.", True),
        ("ru/extra.md", "Установите пакет.", True),
        ("index.fr.md", "Ce guide est pour les débutants.", True),
        ("ml/index.md", "Train with α and β, as in Müller et al.", False),
        ("js/index.md", "# JavaScript\n\n```js\nconst 名前 = 'の' // これは例です\n```", False),
        ("ui/index.md", "The word 設定 on the button means settings.", False),
        ("ko/index.md", "안녕하세요.", False),
    ],
)
def test_a_name_alone_does_not_make_another_language(name, text, is_other):
    assert (name in find_other_languages(["index.md", name], lambda _: text)) == is_other
