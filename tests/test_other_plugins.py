"""What other plugins write beside the pages, or take from the Markdown and the config."""

import json
import re
import shutil
from ctypes.util import find_library
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from bs4 import BeautifulSoup

from mkdocs_ko_translate.site.compat import cards
from tests.conftest import needs
from tests.support.browser import hosted as static_host
from tests.support.model import pseudo_korean as ko
from tests.support.site import Site
from tests.support.zensical import ZensicalSite

URL = "https://example.com/project/"


@pytest.fixture
def material(site):
    site.config |= {"site_url": URL, "theme": {"name": "material", "font": False}}
    site.page("# Welcome\n\nSome words.\n")
    return site


@pytest.fixture(params=[Site, ZensicalSite], ids=["mkdocs", "zensical"])
def hosted(request, tmp_path, model):
    site = request.param(tmp_path / "my site", model)
    site.config["site_url"] = URL
    if request.param is Site:
        site.config |= {"theme": {"name": "material", "font": False}}
        site.config["markdown_extensions"] = ["attr_list", {"toc": {"permalink": True}}]
    site.page("# Welcome\n\nSome words.\n")
    return site


def use(site, **plugins):
    is_table = isinstance(site.plugins, dict)
    site.plugins = plugins if is_table else [{name: plugins[name]} for name in plugins]


def sent(model):
    return "\n".join(call.text for call in model.calls)


# Feeds

FEED = {
    "use_git": False,
    "match_path": "blog/posts/.*",
    "date_from_meta": {"as_creation": "date", "as_update": "date"},
    "categories": ["categories", "tags"],
}
LONG = "The first sentence goes on. " + "Then a [link](../../index.md) and **more words**. " * 8
TEASER = "One **part**.\n\n<!-- more -->\n\nRest."
POSTS = {
    "teaser": ("categories: [Releases]\ntags: [Fast uploads]", TEASER),
    "long": ("", f"{LONG}\n\nThe last paragraph."),
    "described": ("description: A short account.", "Body of it."),
    "own": ("rss: {feed_description: Words for the feed.}", "Body of it."),
    "private": ("translate: false\ncategories: [Mergers]", "Secret plans."),
    "passage": ("", 'Open words.\n\n<p translate="no">Hidden terms.</p>\n\nClosing words.'),
    "manual": ("", "English start.\n\n<!-- more -->\n\nEnglish end."),
}


def items_of(site):
    """Give each item's summary and categories, once both formats are seen to agree."""
    channel = ElementTree.fromstring(site.read("site/ko/feed_rss_created.xml")).find("channel")
    items = {}
    for item in channel.iter("item"):
        categories = [category.text for category in item.iter("category")]
        items[item.findtext("link")] = item.findtext("description").split(), categories
    feed = json.loads(site.read("site/ko/feed_json_created.json"))
    assert items == {i["url"]: (i["content_html"].split(), i["tags"] or []) for i in feed["items"]}
    assert feed["description"] == channel.findtext("description") == ko("News of the service")
    return {url.split("/")[-2]: (" ".join(words), tags) for url, (words, tags) in items.items()}


def test_a_feed_has_the_sites_korean_and_costs_nothing(hosted, model):
    hosted.config["site_description"] = "News of the service"
    hosted.page("# News\n", "blog/index.md")
    for name, (meta, text) in POSTS.items():
        post = f"---\ndate: 2026-03-05\nslug: {name}\n{meta}\n---\n# Post\n\n{text}\n"
        hosted.page(post, f"blog/posts/{name}.md")
    manual = "# 글\n\n한국어로 쓴 시작입니다.\n\n<!-- more -->\n\n끝입니다.\n"
    hosted.page(manual, "blog/posts/manual.ko.md")
    use(hosted, blog={}, tags={})
    hosted.build()
    model.calls.clear()
    use(hosted, blog={}, tags={}, rss=FEED | {"url_parameters": {"from": "feed"}})
    hosted.build()
    assert [line for call in model.calls for line in call.lines] == ["Words for the feed."]
    assert not re.search("Secret|Mergers|Hidden", sent(model))

    items = items_of(hosted)
    title = f'<h1 id="post">{ko("Post")}</h1>'
    summary, categories = items["teaser"]
    assert summary == f"{title} <p>{ko('One')} <strong>{ko('part')}</strong>.</p>"
    assert sorted(categories) == sorted([ko("Releases"), ko("Fast uploads")])
    cut = items["long"][0]
    assert cut.startswith(f"{title} <p>{ko('The first sentence goes on.')}")
    assert re.search(r"\.\.\.(</\w+>)+$", cut)
    assert 1 < cut.count("<strong>") == cut.count("</strong>") < 8
    assert items["described"][0] == ko("A short account.")
    assert items["own"][0] == ko("Words for the feed.")
    summary, categories = items["private"]
    assert summary.endswith(">Post</h1> <p>Secret plans.</p>")
    assert categories == ["Mergers"]
    texts = list(BeautifulSoup(items["passage"][0], "html.parser").stripped_strings)
    assert texts == [ko("Post"), ko("Open words."), "Hidden terms.", ko("Closing words.")]
    assert items["manual"][0].endswith("글</h1> <p>한국어로 쓴 시작입니다.</p>")
    assert "<strong>part" in hosted.read("site/feed_json_created.json")


def test_files_that_only_look_like_feeds_are_copied_as_they_are(site):
    samples = {
        "list.json": '["https://jsonfeed.org/version/1.1"]',
        "broken.json": '{"version": "https://jsonfeed.org/version/1.1", ...}',
        "other.xml": "<rss><link>/</link><item><description><![CDATA[<p>A]]></description></item>",
    }
    site.page("# Welcome\n")
    for name, text in samples.items():
        site.page(text, name)
    site.build()
    assert {name: site.read(f"site/ko/{name}") for name in samples} == samples


# Social cards


def font(name):
    path = next(Path("/usr/share/fonts").rglob(name), None)
    needs(f"the font {name}", path)
    return path


def supply(site, family, path):
    """Put a font where the plugin would download it to, under the name that is asked for."""
    data = cards._renamed(path.read_bytes(), family, "Regular")
    site.write(f".cache/plugin/social/fonts/{family}/Regular.ttf", data)


@pytest.fixture
def social(hosted, model):
    """Its two pages have Korean titles of one length, which boxes would draw alike."""
    needs("Cairo", find_library("cairo"))
    supply(hosted, "Roboto", font("DejaVuSans.ttf"))
    use(hosted, social={})
    model.korean = {"First": "가나다", "Second": "라마바"}
    hosted.page("# First\n", "first.md")
    hosted.page("# Second\n", "second.md")
    return hosted


def pictures(site, folder):
    paths = (f"site/{folder}assets/images/social/{name}.png" for name in ("first", "second"))
    return [(site.root / path).read_bytes() for path in paths]


def test_cards_are_drawn_in_an_installed_font_with_hangul(social, monkeypatch):
    monkeypatch.setattr(cards, "FONT_FOLDERS", [str(font("NanumGothic.ttf").parent)])
    social.page("---\ntranslate: false\n---\n# Secret plans\n", "private.md")
    social.build()
    english, korean = pictures(social, ""), pictures(social, "ko/")
    assert len({*english, *korean}) == 4
    tags = social.html("ko/first/index.html")
    assert tags.find(property="og:title")["content"] == "가나다 - Test"
    assert tags.find(property="og:image")["content"] == f"{URL}ko/assets/images/social/first.png"
    private = social.html("ko/private/index.html")
    assert private.find(property="og:title")["content"] == "Secret plans - Test"

    cached = {p: p.stat().st_mtime_ns for p in (social.root / ".cache/plugin").rglob("*.png")}
    social.build()
    assert (pictures(social, ""), pictures(social, "ko/")) == (english, korean)
    assert {path: path.stat().st_mtime_ns for path in cached} == cached


def test_with_no_such_font_the_cards_are_english_until_the_site_names_one(social, monkeypatch):
    monkeypatch.setattr(cards, "FONT_FOLDERS", [])
    result = social.build()
    assert "font_family: Noto Sans KR" in getattr(result, "log", result)
    english = pictures(social, "")
    assert pictures(social, "ko/") == english
    social.options["output"] = "korean"
    social.build()
    assert pictures(social, "") == english

    supply(social, "Own Sans", font("NanumGothic.ttf"))
    use(social, social={"cards_layout_options": {"font_family": "Own Sans"}})
    result = social.build()
    assert "font_family" not in getattr(result, "log", result)
    assert len({*english, *pictures(social, "")}) == 4


def test_english_cards_that_an_earlier_release_overwrote_are_drawn_again(material):
    needs("Cairo", find_library("cairo"))
    material.plugins = [{"social": {"cards": False}}]
    material.build()
    supply(material, "Roboto", font("DejaVuSans.ttf"))
    material.plugins, card = ["social"], "assets/images/social/index.png"
    material.build()
    english = (material.root / "site" / card).read_bytes()
    shutil.rmtree(material.root / ".cache/plugin/social/ko")
    material.write(f".cache/plugin/social/{card}", b"boxes")
    material.build()
    assert (material.root / "site" / card).read_bytes() == english


# Pages that a plugin renders


@pytest.mark.parametrize("theme", ["material", "readthedocs"])
def test_a_print_page_is_finished_like_any_other(material, theme):
    material.config["theme"] = {"name": theme, "font": False, "custom_dir": "overrides"}
    block = "{% block footer %}<p>Rate this page</p>{% endblock %}"
    material.write("overrides/main.html", '{% extends "base.html" %}' + block)
    material.config["site_author"] = "Acme"
    material.page("# Deep\n\nMore words.\n", "deep.md")
    material.plugins = [{"redirects": {"redirect_maps": {"old.md": "deep.md"}}}]
    material.save()
    options = dict.fromkeys(["add_to_navigation", "add_cover_page", "add_print_site_banner"], True)
    printing = yaml.safe_dump([{"print-site": options | {"print_page_title": "Print the manual"}}])
    material.write("mkdocs.yml", material.read("mkdocs.yml") + printing)
    material.save = lambda: None  # print-site has to be the last plugin
    material.build()
    for folder, up in (("", "../"), ("ko/", "../../")):
        name = f"{folder}print_page/index.html"
        assert "#ko-translate:" not in material.read(f"site/{name}")
        links = {a["hreflang"]: a["href"] for a in material.html(name).select("a[hreflang]")}
        assert links == {"en": f"{up}print_page/", "ko": f"{up}ko/print_page/"}
        assert material.html(name).find("link", hreflang="ko")["href"] == f"{URL}ko/print_page/"
        assert "ko-translate" not in material.read(f"site/{folder}old/index.html")
    assert material.html().select_one("a[href='print_page/']").text.strip() == ko(
        "Print the manual"
    )
    page = material.read("site/ko/print_page/index.html")
    assert all(ko(text) in page for text in ("More words.", "Table of Contents", "Rate this page"))
    soup = material.html("ko/print_page/index.html")
    assert soup.select_one("#print-site-cover-page td").text == "작성자"
    banner = soup.select_one("#print-site-banner").text.replace("mkdocs-print-site-plugin", "")
    assert set(re.findall("[A-Za-z]+", banner)) == {"PDF", "HTML"}


@pytest.mark.parametrize("quote", ['"', ""])
def test_a_full_address_leads_to_whatever_the_korean_site_has_there(hosted, quote):
    use(hosted, rss={"use_git": False}, redirects={"redirect_maps": {"old.md": "index.md"}})
    links = {
        f"{URL}feed_rss_created.xml": f"{URL}ko/feed_rss_created.xml",
        "/project/old/#welcome": "/project/ko/old/#welcome",
        "/project/ko/old/": "/project/ko/old/",
        "/project/../old/": "/project/../old/",
        f"{URL}coverage/": f"{URL}coverage/",
        URL + "long" * 100: URL + "long" * 100,
    }
    items = "".join(f"- <a href={quote}{link}{quote}>Read it</a>\n" for link in links)
    hosted.page(f"# Welcome\n\n{items}\n<{URL}feed_rss_created.xml>\n")
    hosted.build()
    assert [a["href"] for a in hosted.content().select("li a")] == list(links.values())
    spelt_out = hosted.content().select("p a")[-1]
    assert spelt_out["href"] == spelt_out.text == f"{URL}feed_rss_created.xml"


def test_a_site_that_a_hook_copies_in_is_left_alone(material):
    material.write("sub/mkdocs.yml", "site_name: Sub\ntheme: {name: material, font: false}\n")
    material.write("sub/docs/index.md", "# Another site\n")
    material.run("mkdocs", "build", "-f", "sub/mkdocs.yml")
    copy = "shutil.copytree('sub/site', config.site_dir + '/sub')"
    material.write("hook.py", f"import shutil\ndef on_post_build(config):\n    {copy}\n")
    material.config["hooks"] = ["hook.py"]
    material.build()
    for folder in ("site/sub", "site/ko/sub"):
        assert material.read(f"{folder}/index.html") == material.read("sub/site/index.html")


def test_only_the_plain_text_among_a_plugins_options_is_sent(material, model):
    material.write(
        "hook.py",
        """
        from mkdocs.plugins import BasePlugin
        from mkdocs.structure.files import File
        from mkdocs.structure.pages import Page

        def on_config(config):
            config.plugins["cover"] = BasePlugin()
            config.plugins["cover"].config = {
                "cover_subtitle": "For new staff",
                "page_title": "{site} secret",
                "title": "secret-choice",
                "nav_section_title": "Secret section",
                "api_key": "Secret key",
            }

        def on_nav(nav, config, files):
            nav.items.append(Page("All on one page", File("all.md", None, "", True), config))
        """,
    )
    material.config["hooks"] = ["hook.py"]
    material.page("---\nnotes: {description: Secret note}\n---\n# Welcome\n")
    material.build()
    assert "For new staff" in sent(model)
    assert "secret" not in sent(model).lower()
    assert ko("All on one page") in material.read("site/ko/index.html")


def test_section_index_reads_the_sites_translated_templates(material):
    material.config["theme"]["custom_dir"], material.plugins = "overrides", ["section-index"]
    block = "{% block announce %}Join the meeting{% endblock %}"
    material.write("overrides/main.html", '{% extends "base.html" %}' + block)
    material.build()
    assert ko("Join the meeting") in material.read("site/ko/index.html")


# Attributes and labels


def test_a_lightboxs_captions(hosted, model):
    use(hosted, glightbox={"auto_caption": True})
    hosted.page(b"", "shot.png")
    hosted.page(
        """
        ![The window](shot.png){ data-title="After login" data-description="Your projects." }

        ![The dialog](shot.png){ data-description=".own-caption" }

        ![The vault](shot.png){ data-title="Secret room" translate="no" }
        """
    )
    hosted.build()
    captions = [
        (a["data-title"], a.get("data-description")) for a in hosted.html().select(".glightbox")
    ]
    assert captions == [
        (ko("After login"), ko("Your projects.")),
        (ko("The dialog"), ".own-caption"),
        ("Secret room", None),
    ]
    lines = [line for call in model.calls for line in call.lines]
    assert sorted(lines) == sorted({*lines} - {"Secret room", "The vault", ".own-caption"})


def test_the_words_around_a_notebooks_cell(material, model):
    material.page(
        """
        <div class="jp-CodeMirrorEditor"><clipboard-copy aria-label="Copy to Clipboard">
        <span class="notice" hidden="">Copied!</span></clipboard-copy><pre>say("Copied!")</pre>
        </div><div class="jp-OutputArea">
        <img alt="No description has been provided for this image"></div>
        """
    )
    material.build()
    content = material.content()
    button = content.find("clipboard-copy")
    assert (button["aria-label"], button.text.strip()) == ("클립보드로 복사", "복사했습니다")
    assert (content.img["alt"], content.pre.text) == ("설명이 없는 이미지", 'say("Copied!")')


def test_the_backlinks_of_an_api_page(hosted):
    options = {"backlinks": "flat", "show_root_heading": True}
    use(hosted, mkdocstrings={"handlers": {"python": {"paths": ["."], "options": options}}})
    hosted.write("pictures.py", 'def resize():\n    """Resize a picture."""\n')
    hosted.page("# Reference\n\n::: pictures.resize\n")
    hosted.page("# Guide\n\n## Steps\n\nCall [it][pictures.resize].\n", "guide.md")
    hosted.config["nav"] = ["index.md", {"First steps": ["guide.md"]}]
    hosted.build()
    shown = list(hosted.html().select_one(".doc-backlinks").stripped_strings)
    assert shown == ["참조하는 곳:", ko("First steps"), ko("Guide"), ko("Steps")]


def test_the_labels_of_an_api_page(hosted, model):
    handler = {"paths": ["."], "options": {"docstring_section_style": "spacy"}}
    use(hosted, mkdocstrings={"handlers": {"python": handler}})
    hosted.write(
        "pictures.py",
        '''
        def resize(mode: str = "nearest") -> bytes:
            """Resize a picture.

            Args:
                mode: How to sample.

            Returns:
                The new picture.

            Raises:
                ValueError: If it is empty.
            """
        ''',
    )
    hosted.page("::: pictures.resize\n\n<table><tr><td>DEFAULT</td><td>RETURNS</td></tr></table>\n")
    hosted.build()
    content = hosted.content()
    headers = [cell.get_text(strip=True) for cell in content.select("th")]
    assert headers == ["매개변수", "설명", "반환값", "설명", "예외", "설명"]
    assert [label.text for label in content.select("td b")] == ["타입:", "기본값:"]
    assert [cell.text for cell in content.select("td")][-2:] == ["DEFAULT", "RETURNS"]


# Files from outside the docs


@pytest.fixture
def monorepo(material):
    material.plugins = ["monorepo"]
    material.config |= {"repo_url": "https://git.example.com/a/b", "edit_uri": "edit/main/docs/"}
    material.config["theme"]["features"] = ["content.action.edit"]
    material.config["nav"] = ["index.md", {"Billing": "!include ./teams/pay/mkdocs.yml"}]
    nav = "[{Invoices: index.md}, {Refunds: refunds.md}, {Secret: secret.md}]"
    material.write("teams/pay/mkdocs.yml", f"site_name: billing\nnav: {nav}\n")
    material.write("teams/pay/docs/index.md", "# Invoices\n\n![A chart](chart.png)\n")
    material.write("teams/pay/docs/chart.png", b"picture")
    material.write("teams/pay/docs/refunds.md", "# Refunds\n")
    material.write("teams/pay/docs/refunds.ko.md", "# 환불\n")
    material.write("teams/pay/docs/secret.md", "---\ntranslate: false\n---\n# Secret\n")
    return material


def test_a_monorepos_edit_buttons_open_the_korean(monorepo):
    monorepo.cli("translate")
    monorepo.build()
    for page, file in {
        "": "translations/ko/index.po",
        "billing/": "translations/ko/billing/index.po",
        "billing/refunds/": "teams/pay/docs/refunds.ko.md",
        "billing/secret/": "teams/pay/docs/secret.md",
    }.items():
        button = monorepo.html(f"ko/{page}index.html").select_one("a.md-content__button")
        assert button["href"] == f"https://git.example.com/a/b/edit/main/{file}"


@pytest.mark.parametrize("more", [[], ["blog"]])
def test_a_monorepos_export_has_every_page(monorepo, more, tmp_path):
    monorepo.plugins += more
    if more:
        monorepo.page("# News\n", "blog/index.md")
        monorepo.config["nav"].append("blog/index.md")
    output = monorepo.cli("export", "../out")
    assert f"Exported {4 + len(more)} pages" in output
    assert "left in English" not in output
    shutil.rmtree(monorepo.root / "teams")
    monorepo.run("mkdocs", "build", "--strict", "-f", "../out/mkdocs.yml")
    page = monorepo.read("../out/site/billing/index.html")
    assert all(ko(text) in page for text in ("Invoices", "A chart", "Billing"))
    nav = yaml.safe_load(monorepo.read("../out/mkdocs.yml"))["nav"][1][ko("Billing")]
    assert [title for entry in nav for title in entry] == [ko("Invoices"), "환불", "Secret"]
    assert "환불" in monorepo.read("../out/site/billing/refunds/index.html")
    names = {path.name for path in (tmp_path / "out/docs/billing").iterdir()}
    assert names == {"index.md", "chart.png", "refunds.md", "secret.md"}


def test_an_export_names_the_pages_that_it_cannot_hold(material):
    material.write("README.md", "# Read me\n")
    material.write(
        "hook.py",
        """
        from pathlib import Path
        from mkdocs.structure.files import File

        def on_files(files, config):
            file = File("about.md", None, config.site_dir, True)
            file.abs_src_path = str(Path(__file__).with_name("README.md"))
            files.append(file)
        """,
    )
    material.config["hooks"] = ["hook.py"]
    output = material.cli("export", "out", status=1)
    assert "Exported 1 page " in output
    assert "from outside the docs: about.md" in output


def test_an_export_asks_for_a_font_with_hangul(material):
    material.plugins = [{"social": {"cards": False, "cards_layout_options": {"color": "red"}}}]
    material.cli("export", "out")
    assert re.search(r"color: red\s+font_family: Noto Sans KR", material.read("out/mkdocs.yml"))


# Versions


def test_a_link_through_an_alias_stays_in_korean(hosted, monkeypatch):
    monkeypatch.setenv("MIKE_DOCS_VERSION", "1.0")
    use(hosted, mike={})
    links = {
        f"{URL}latest/guide/#step": f"{URL}latest/ko/guide/#step",
        "/project/stable/": "/project/stable/ko/",
        f"{URL}1.0/guide/": f"{URL}1.0/ko/guide/",
        f"{URL}0.9/guide/": f"{URL}0.9/guide/",
        f"{URL}coverage/": f"{URL}coverage/",
        f"{URL}latest/guide.pdf": f"{URL}latest/guide.pdf",
    }
    hosted.page("# Guide\n", "guide.md")
    hosted.page("".join(f"- [Read it]({link})\n" for link in links))
    hosted.build()
    assert [a["href"] for a in hosted.content().select("li a")] == list(links.values())


def test_in_a_browser_a_link_leads_to_korean_in_just_the_versions_that_have_it(material, tab):
    material.plugins = ["mike"]
    material.config["extra"] = {"version": {"provider": "mike"}}
    with static_host(material.root) as server:
        material.config["site_url"] = server.url
        links = [f"{server.url}{name}/guide/" for name in ("1.0", "stable")]
        material.page("".join(f"- [Read it]({link})\n" for link in links))
        material.page("# Guide\n", "guide.md")
        material.run("mkdocs", "build", "-d", "site/2.0", env={"MIKE_DOCS_VERSION": "2.0"})
        for name in ("1.0/guide", "1.0/ko/guide", "stable/guide"):
            material.write(f"site/{name}/index.html", "A page")
        aliases = {"2.0": [], "1.0": [], "0.9": ["stable"]}
        versions = [{"version": v, "title": v, "aliases": aliases[v]} for v in aliases]
        material.write("site/versions.json", json.dumps(versions))
        tab.goto(f"{server.url}2.0/ko/")
        tab.wait_for_selector(f"article a[href='{server.url}1.0/ko/guide/']")
        tab.wait_for_selector(f"article a[href='{server.url}stable/guide/']")
        assert f"{server.url}stable/ko/guide/" in material.read("site/2.0/ko/index.html")
