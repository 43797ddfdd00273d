"""Zensical as a host: the build, the commands, and what we rely on inside it."""

import json
import shutil
import signal
import sys
import textwrap
from contextlib import chdir, closing
from functools import partial
from pathlib import Path

import pytest
import zensical
import zensical.config
import zensical.extensions.autorefs
import zensical.markdown.render

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts import choice
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.zensical.build import publish_english
from mkdocs_ko_translate.hosts.zensical.compat.runtime import REQUIREMENT
from mkdocs_ko_translate.hosts.zensical.korean_pass import build_korean
from mkdocs_ko_translate.hosts.zensical.origin import load_site
from mkdocs_ko_translate.preview.marks import Overlay
from mkdocs_ko_translate.site.audit.leftovers import english_left_in_site
from mkdocs_ko_translate.site.english.site_text import SiteText
from mkdocs_ko_translate.site.korean.text import KoreanText
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from tests import test_opting_out as opting_out
from tests.support.git import git
from tests.support.model import Model
from tests.support.model import pseudo_korean as ko
from tests.support.site import STOP_SIGNALS, content_of, structure, wait_for
from tests.support.zensical import ZensicalSite

ROOT = Path(__file__).parents[1]
URL = "https://docs.example/project/"
POST = (
    "---\ndate: 2026-03-0{}\ncategories: [{}]\nauthors: [ann]\n{}---\n# {}\n\n{}\n\n<!-- more -->\n"
)


@pytest.fixture
def toml_site(tmp_path, model):
    return ZensicalSite(tmp_path / "toml site", model)


def words(element):
    return " ".join(element.get_text().split())


@pytest.fixture(scope="module", params=["plain", "minified"])
def full(request, tmp_path_factory):
    """A site with all that a reader gets around the pages, built once."""
    with Model() as model:
        site = ZensicalSite(tmp_path_factory.mktemp("full"), model)
        site.model = model
        features = [
            "navigation.tabs",
            "navigation.footer",
            "navigation.path",
            "navigation.instant.progress",
            "content.action.edit",
        ]
        toggle = {"icon": "lucide/sun", "name": "Switch the colours"}
        site.config |= {
            "site_url": URL,
            "repo_url": "https://github.com/a/b",
            "site_description": "All about lanterns",
            "theme": {"font": False, "custom_dir": "overrides", "features": features},
        }
        site.config["theme"]["logo"] = "photo.png"
        site.config["theme"]["palette"] = [{"toggle": toggle}, {"toggle": toggle}]
        site.plugins = {
            "tags": {"tags_hierarchy": True},
            "autorefs": {},
            "git-revision-date-localized": {},
        }
        site.plugins["blog"] = {"post_date_format": "MMMM d, yyyy", "pagination_per_page": 1}
        site.plugins["minify"] = {"minify_html": request.param == "minified"}
        site.options["exclude"] = ["merger-plans/"]
        banner = "{% extends 'base.html' %}{% block announce %}Read our news.{% endblock %}"
        site.write("overrides/main.html", banner)
        site.page(
            "---\ntags: [Basics]\n---\n# Zebra care\n\nSee [this part][using-ls],"
            " [the tags](/project/tags/) and [a file](../other/file.txt) ![A photo](photo.png).\n"
        )
        site.page("---\ntags: [Basics]\n---\n# Apple care\n\n## Using `ls`\n", "user-guide/one.md")
        site.page(
            "---\ntags: [Tools/Saws]\ntitle: Own title\ndescription: Own words.\n---\nText.\n",
            "user-guide/two.md",
        )
        site.page("Bare text.\n", "user-guide/no-heading.md")
        site.page("# Tag list\n\n<!-- material/tags -->\n", "tags.md")
        site.page("# Set up\n\n## First step\n", "manual.md")
        site.page("# 설치\n\n## 첫 단계\n\n![사진](../photo.png)\n", "ko/manual.md")
        site.page("---\ntags: [Takeover]\n---\n# Hidden bid\n", "merger-plans/bid.md")
        site.page("# Latest news\n", "blog/index.md")
        site.page(
            "authors: {ann: {name: Ann, description: Keeps bees, avatar: a.png}}",
            "blog/.authors.yml",
        )
        site.page(POST.format(1, "Big events", "", "First post", "Lead words."), "blog/posts/a.md")
        site.page(
            POST.format(2, "Layoffs", "translate: false\n", "Cuts", "Quiet."), "blog/posts/b.md"
        )
        site.page(
            POST.format(3, "Sketches", "draft: true\n", "Unborn", "Early."), "blog/posts/c.md"
        )
        site.page(b"english", "photo.png")
        site.page(b"korean", "ko/photo.png")
        site.write(".gitignore", "site/\n")
        model.korean = {"Zebra care": "가 돌보기", "Apple care": "하 돌보기"}
        site.save()
        for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
            git(site.root, *command)
        site.build()
        yield site


def test_nothing_that_may_be_translated_stays_in_english(full):
    left = english_left_in_site(full.root / "site/ko")
    opted_out = {
        "Hidden bid",
        "Merger plans",
        "Takeover",
        "Cuts",
        "Quiet.",
        "Layoffs",
        "Permanent link",
    }
    names = {"Test", "GitHub", "Ann", "2026"}
    assert {text.removesuffix(" - Test").rstrip("¶") for text in left} - names == opted_out
    assert not [
        p for p in full.root.glob("site/**/*.html") if "ko-translate:" in p.read_text("utf-8")
    ]
    assert ko("All about lanterns") in full.read("site/ko/index.html")


def test_nothing_opted_out_is_sent_or_changed_and_git_sees_nothing_new(full):
    for secret in (
        "Hidden",
        "Merger",
        "Takeover",
        "Cuts",
        "Quiet",
        "Layoffs",
        "Unborn",
        "Sketches",
    ):
        assert secret.lower() not in full.model.heard.lower()
    assert git(full.root, "status", "--porcelain") == ""
    assert not list(full.root.glob("site/**/ko-translate*"))


def test_both_languages_have_the_same_pages_and_structure(full):
    english, korean = full.root / "site", full.root / "site/ko"
    names = {p.relative_to(korean) for p in korean.rglob("*.html")}
    assert names == {
        p.relative_to(english) for p in english.rglob("*.html") if korean not in p.parents
    }
    for name in ("tags", "user-guide/one", "blog/2026/03/01/first-post"):
        pages = [content_of(folder / name / "index.html") for folder in (english, korean)]
        for page in pages:
            page.select_one(".md-source-file").decompose()
        assert structure(pages[0]) == structure(pages[1]), name


def test_titles_contents_and_links(full):
    page = full.html("ko/user-guide/one/index.html")
    assert page.html["lang"] == "ko" and page.title.text == "하 돌보기 - Test"
    entry = page.select_one('.md-nav--secondary a[href="#using-ls"]')
    assert words(entry) == f"{ko('Using')} ls" and entry.code.text == "ls"
    assert {link["hreflang"]: link["href"] for link in page.select("link[hreflang]")} == {
        "en": f"{URL}user-guide/one/",
        "ko": f"{URL}ko/user-guide/one/",
        "x-default": f"{URL}user-guide/one/",
    }
    assert page.select_one(".ko-translate-notice a")["href"] == "../../../user-guide/one/"
    reference, absolute, outside = full.content().p.select("a")
    assert reference["title"].startswith(ko("Using"))
    assert (absolute["href"], outside["href"]) == ("/project/ko/tags/", "../../other/file.txt")
    assert f"<loc>{URL}ko/tags/</loc>" in full.read("site/sitemap.xml")
    assert (full.read("site/photo.png"), full.read("site/ko/photo.png")) == ("english", "korean")


def test_a_persons_page_keeps_the_english_ids_and_is_what_the_edit_button_opens(full):
    page = full.html("ko/manual/index.html")
    assert page.select_one("h2#first-step").text.startswith("첫 단계")
    assert words(page.select_one('.md-nav--secondary a[href="#first-step"]')) == "첫 단계"
    assert page.select_one("a[rel=edit]")["href"].endswith("/docs/ko/manual.md")
    assert page.article.img["src"] == "../photo.png"
    assert page.title.text == "설치 - Test" and not page.select(".ko-translate-notice")


def test_the_blog_and_the_search_index(full):
    view = full.html("ko/blog/page/2/index.html")
    assert words(view.time) == "2026년 3월 1일"
    assert words(view.select_one("a.md-meta__link")) == ko("Big events")
    assert ko("Lead words.") in view.article.text and not view.article.select(
        ".ko-translate-notice"
    )
    items = {
        item["location"]: item for item in json.loads(full.read("site/ko/search.json"))["items"]
    }
    assert items["user-guide/one/"]["path"] == [ko("User guide"), "하 돌보기"]
    assert (
        items["user-guide/one/"]["tags"] == [items["tags/#tag:basics"]["title"]] == [ko("Basics")]
    )


def test_a_site_from_mkdocs_buys_nothing_again(cases, model):
    cases.preamble = cases.preamble.replace("!relative $config_dir/", "")  # which Zensical lacks
    cases.cli("translate")
    calls = len(model.calls)
    for kept in ("translations", ".cache"):  # either is enough
        shutil.copytree(cases.root, old := cases.root.with_name("old"))
        shutil.rmtree(cases.root / ({"translations", ".cache"} - {kept}).pop())
        assert "0 left in English" in cases.cli("build", "--host", "zensical")
        for path in (cases.root / "site/ko").rglob("index.html"):
            name = path.relative_to(cases.root / "site/ko").as_posix()
            if name != "relative-assets/index.html":  # Zensical leads its raw <img> off the site
                assert structure(content_of(path)) == structure(cases.content(name)), name
        shutil.rmtree(cases.root)
        old.rename(cases.root)
    assert len(model.calls) == calls


def test_docstrings_macros_and_snippets_are_translated_and_never_stale(toml_site):
    site = toml_site
    site.config["markdown_extensions"] = {"pymdownx": {"snippets": {}}, "attr_list": {}}
    site.config["extra"] = {"thing": "shiny toy"}
    site.plugins = {"macros": {}, "mkdocstrings": {"handlers": {"python": {"paths": ["src"]}}}}
    site.write("src/lamp.py", 'def glow():\n    """Give some light."""\n')
    site.write("part.txt", "Included words.\n")
    language = "{{ 'Other words.' if config.theme.language == 'ko' else 'Usual words.' }}"
    site.page(f"Buy the {{{{ thing }}}}.\n\n{language}\n")
    site.page('--8<-- "part.txt"\n\nCall [it][lamp.glow].\n', "parts.md")
    site.page("::: lamp.glow\n    options: {show_root_heading: true}\n", "api.md")
    site.build()
    assert ko("Buy the shiny toy. Other words.") in site.text()
    assert ko("Give some light.") in site.text("ko/api/index.html")
    assert site.content("ko/parts/index.html").p.text == ko("Included words.")
    assert site.html("ko/parts/index.html").select_one("a.autorefs")["href"] == "../api/#lamp.glow"
    assert (site.root / "site/ko/objects.inv").read_bytes() == (
        site.root / "site/objects.inv"
    ).read_bytes()
    site.write("part.txt", "Newer words.\n")
    site.cli("translate")
    site.correct("Give some light.", "빛을 냅니다.", "api.po")
    site.build()
    assert "빛을 냅니다." in site.text("ko/api/index.html")
    assert ko("Newer words.") in site.text("ko/parts/index.html")
    site.run("zensical", "build")
    assert "Give some light." in site.text("api/index.html")
    assert "ko-translate" not in site.read("site/api/index.html")


def test_a_repeated_build_is_the_same_and_shows_each_change(toml_site):
    def built():
        site.build()
        files = (path for path in site.root.glob("site/**/*") if path.is_file())
        return {path: path.read_bytes() for path in files}

    site = toml_site
    site.config["site_url"], site.config["theme"]["custom_dir"] = URL, "overrides"
    banner = '{% block announce %}{% include config.theme.language ~ ".svg" %}{% endblock %}'
    site.write("overrides/main.html", '{% extends "base.html" %}' + banner)
    for name in ("overrides/en.svg", "overrides/ko.svg", "docs/ko/photo.png"):
        site.write(name, "<svg>1</svg>")
    site.page("More words.\n")
    site.page("첫 글입니다.\n", "index.ko.md")
    assert built() == built()
    for name, text, page in [
        ("docs/index.ko.md", "새 글입니다.", "index.html"),
        ("overrides/ko.svg", "<svg>2</svg>", "index.html"),
        ("docs/ko/photo.png", "<svg>3</svg>", "photo.png"),
    ]:
        site.write(name, text)
        site.build()
        assert text in site.read(f"site/ko/{page}")


def test_the_ways_of_opting_out_hold_here_too(toml_site, model):
    # The first three need a hook or more files. Zensical refuses the front matter of the others.
    site, others = toml_site, ("linked", "typed", "snippet", "unspaced", "slip", "rule")
    site.config["markdown_extensions"] = [*opting_out.EXTENSIONS, "pymdownx.snippets"]
    site.config["exclude_docs"] = "parts/\n"
    site.options["exclude"] = ["internal/"]
    site.plugins = {"meta": {}}
    pages = {name: text for name, text in opting_out.PASSAGES.items() if name not in others}
    for name, text in pages.items():
        site.write(f"docs/{name}.md", opting_out.marked(name, text).encode() + b"\n")
    site.page("# Project secrettitle\n\nA secretlong plan.\n", "internal/a.md")
    site.page("---\ntranslate: false\n---\n\nA secretpart here.\n", "parts/b.md")
    site.page("translate: false\n", "secretteam/.meta.yml")
    site.page("The secretteam page.\n", "secretteam/a.md")
    site.cli("translate")
    assert opting_out.secrets_in(model.heard) == set()
    assert all(f"public{name}" in model.heard for name, text in pages.items() if "PUBLIC" in text)
    site.plugins["encryptcontent"] = {"global_password": opting_out.PASSWORD}
    site.page("A secretlocked page.\n")
    site.cli("translate")
    assert opting_out.secrets_in(model.heard) == set()


def test_every_command_works(toml_site, model):
    site = toml_site
    site.page("# Start here\n\nSome **bold** words.\n")
    site.page("Other words.\n", "more.md")
    site.write("old/more.md", "다른 말입니다.\n")
    assert json.loads(site.run("ko-translate", "status", "--format", "json"))
    site.cli("import", "--source", "docs", "--target", "old")
    site.cli("translate")
    assert "Other words." not in model.lines
    assert "0 errors" in site.cli("check")
    site.cli("proofread")
    site.cli("glossary", "suggest")
    site.correct("Some **bold** words.", "")
    assert "index.md:3" in site.cli("check", status=1)
    assert not (site.root / "site").exists()
    site.cli("export", "out")
    site.run("zensical", "build", "--strict", "-f", "out/mkdocs.yml")
    page = content_of(site.root / "out/site/index.html")
    assert page.select_one("h1#start-here").text.startswith(ko("Start here")) and page.strong


def test_zensicals_clean_option_loses_no_paid_reply(toml_site, model):
    toml_site.page("Some words.\n")
    toml_site.build()
    toml_site.run("zensical", "build", "--clean")
    assert not (toml_site.root / ".cache/plugin").exists()
    toml_site.build()
    assert model.lines.count("Some words.") == 1
    shutil.rmtree(toml_site.root / ".cache")  # which a person does to start afresh
    toml_site.build()
    assert model.lines.count("Some words.") == 2


def test_a_first_build_does_not_keep_a_file_open_for_each_page(toml_site):
    resource = pytest.importorskip("resource")
    for number in range(80):
        toml_site.page(f"# Part {number}\n\nSome words.\n", f"part{number}.md")
    limit = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (48, 48))
    process = toml_site.start("ko-translate", "build", "--strict", preexec_fn=limit)
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0, output
    assert ko("Some words") in toml_site.text("ko/part79/index.html")


def test_korean_alone_and_other_languages(toml_site):
    site = toml_site
    site.config |= {"use_directory_urls": False, "nav": ["index.md", "ja/index.md"]}
    site.config["extra"] = {"alternate": [{"name": "日本語", "link": "/ja/", "lang": "ja"}]}
    site.page("Some words, and [more](ja/index.md).\n")
    site.page("# はじめに\n\nこれは日本語のページです。\n", "ja/index.md")
    site.build()
    page = site.html()
    assert not (site.root / "site/ko/ja").exists()
    assert page.select_one("a[data-ko-translate=ja]")["href"] == "../ja/index.html"
    assert site.content().p.a["href"] == "../ja/index.html"
    assert [a["href"] for a in page.select(".md-nav a") if "はじめに" in a.text] == [
        "../ja/index.html"
    ]
    site.options["output"] = "korean"
    site.build()
    assert ko("Some words") in site.text("index.html") and not (site.root / "site/ko").exists()


def test_strict_fails_on_zensicals_warnings_before_paying_and_on_ours(toml_site, model):
    toml_site.page("See [this](gone.md).\n")
    toml_site.build(status=1)
    assert not model.calls
    toml_site.page("Some words.\n")
    toml_site.options = {"provider": "none"}
    assert "left in English" in toml_site.build(status=1)
    toml_site.cli("build")
    toml_site.config["strict"] = True
    toml_site.cli("build", status=1)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("zensical.toml", "[project]\nsite_name = 'A'", r"Add `\[project.plugins.ko-translate\]`"),
        ("zensical.toml", "[project\n", "zensical.toml cannot be read.*line 1"),
        ("zensical.toml", "[project.plugins.ko-translate]", "Missing required setting: site_name"),
        ("zensical.toml", "[project.plugins.ko-translate]\nexclud = []", "'exclud'.*exclude"),
        ("docs/index.md", "---\ntranslate: maybe\n---\nWords.", "index.md: `translate` is 'maybe'"),
        ("docs/index.md", '--8<-- "gone.txt"', "cannot render index.md.*gone.txt"),
    ],
)
def test_a_mistake_gets_one_clear_error(toml_site, name, text, message):
    toml_site.config["markdown_extensions"] = {"pymdownx.snippets": {"check_paths": True}}
    toml_site.page("Words.\n")
    toml_site.save()
    toml_site.write(name, text)
    toml_site.save = lambda: None
    with pytest.raises(InputError, match=message):
        toml_site.build()


TOML = "[project]\nsite_name = 'A'\n[project.plugins.ko-translate]\nprovider = 'none'\n"
YAML = "site_name: A\nplugins:\n  - ko-translate: {provider: none}\n"
MISSPELT_TABLES = """
    project.plugins.ko_translate project.plugin.ko-translate project.plugins.KoTranslate
    project.plugins.ko-tranlsate project.plugins.mkdocs-ko-translate project.plugins.ko.translate
    project.ko-translate plugins.ko-translate projects.plugins.ko-translate tool.ko-translate
    project.theme.plugins.ko-translate project.plugins.search.ko-translate
    project.extra.ko-translate
""".split()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("zensical.toml", f"{TOML}[{table}]\nexclude = ['a.md']") for table in MISSPELT_TABLES),
        ("zensical.toml", f"{TOML}[project.plugins.ko_translate.glossary]\nkeep = ['A']"),
        ("zensical.toml", "[project]\nsite_name = 'A'\n[project.plugins.ko_translate]"),
        ("mkdocs.yml", f"{YAML}  - ko_translate: {{exclude: [a.md]}}"),
        ("mkdocs.yml", f"{YAML}plugin:\n  - ko-translate: {{exclude: [a.md]}}"),
        ("mkdocs.yml", f"{YAML}ko-translate: {{exclude: [a.md]}}"),
        ("mkdocs.yml", "site_name: A\nplugins: [search, ko-translat]"),
    ],
)
def test_options_that_zensical_would_ignore_stop_the_run(site, name, text):
    site.write(name, text)
    with pytest.raises(InputError, match=r"would be ignored\. Did you mean .*ko-translate"):
        load_site(site.root / name, needs_plugin=False)


def test_only_what_is_meant_for_us_is_refused(site):
    others = """
        - translate: {default_language: en}
        nav: [{ko-translate: [ko-translate.md]}]
        extra: {translate: {style: bold}, ko_translate: {version: 1}}
    """
    site.write("mkdocs.yml", f"{YAML}  {textwrap.dedent(others).lstrip()}")
    assert not load_site(site.root / "mkdocs.yml").project.settings.models
    site.write("mkdocs.yml", f"{YAML}  - ko-translate: {{exclude: [a.md]}}")
    with pytest.raises(InputError, match="twice"):
        load_site(site.root / "mkdocs.yml")


@pytest.mark.parametrize("how", STOP_SIGNALS)
def test_a_stopped_build_says_so_and_leaves_nothing_for_git(toml_site, how):
    site = toml_site
    site.plugins = {"macros": {}}
    site.write(
        "main.py",
        """
        import pathlib, time
        def define_env(env):
            pathlib.Path("../started").touch()
            while not pathlib.Path("../stopped").exists():
                time.sleep(0.05)
        """,
    )
    site.page("Some words.\n")
    site.write(".gitignore", "site/\n__pycache__/\n")
    site.save()
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(site.root, *command)
    process = site.start("ko-translate", "build")
    wait_for((site.root.parent / "started").exists)
    process.send_signal(how)
    (site.root.parent / "stopped").touch()
    output = process.communicate(timeout=60)[0]
    assert process.returncode == (130 if how == signal.SIGINT else -how), output
    assert git(site.root, "status", "--porcelain") == ""


OURS, MKDOCS = "[project.plugins.ko-translate]", "theme: material\nplugins: [ko-translate]"
SLIP = "[project.plugins.ko_translate]"


@pytest.mark.parametrize(
    ("files", "flag", "has_material", "expected"),
    [
        ({"zensical.toml": OURS}, None, True, ("zensical.toml", "zensical")),
        ({"zensical.toml": OURS, "mkdocs.yml": MKDOCS}, None, True, ("zensical.toml", "zensical")),
        ({"zensical.toml": OURS, "mkdocs.yml": MKDOCS}, "mkdocs", True, ("mkdocs.yml", "mkdocs")),
        ({"zensical.toml": SLIP, "mkdocs.yml": MKDOCS}, None, True, ("zensical.toml", "zensical")),
        ({"zensical.toml": "", "mkdocs.yml": MKDOCS}, None, True, ("mkdocs.yml", "mkdocs")),
        ({"mkdocs.yml": MKDOCS}, "zensical", True, ("mkdocs.yml", "zensical")),
        ({"mkdocs.yml": MKDOCS}, None, False, ("mkdocs.yml", "zensical")),
        ({"mkdocs.yml": "theme: {variant: classic}"}, None, True, ("mkdocs.yml", "zensical")),
        ({"mkdocs.yml": "theme: !ENV THEME"}, None, False, ("mkdocs.yml", "mkdocs")),
        ({"mkdocs.yml": "site_name: A"}, None, False, ("mkdocs.yml", "mkdocs")),
    ],
)
def test_the_host_is_chosen_from_what_is_there(
    tmp_path, monkeypatch, files, flag, has_material, expected
):
    monkeypatch.setattr(choice, "find_spec", lambda name: name != "material" or has_material)
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with chdir(tmp_path):
        path, host = SiteChoice(host=flag).resolve()
    assert (path.name, host) == expected


def test_with_no_address_the_korean_404_page_has_the_korean_search(toml_site):
    toml_site.page("Some words.\n")
    toml_site.build()
    page = toml_site.html("ko/404.html")
    config = json.loads(page.select_one("#__config").text)
    addresses = [config["base"], config["search"], page.select_one("script[src]")["src"]]
    assert [address for address in addresses if not address.startswith("/ko/")] == []
    assert page.select_one("a[data-ko-translate=en]")["href"] == "/"


def test_a_site_that_has_switched_us_off_is_built_in_english(toml_site, model):
    site = toml_site
    site.page("Some words.\n")
    site.build()
    calls, site.options["enabled"] = len(model.calls), False
    site.page("Other words.\n")
    site.build()
    assert site.text("index.html").endswith("Other words.")
    assert "ko-translate" not in site.read("site/index.html")
    assert not (site.root / "site/ko").exists()
    with pytest.raises(InputError, match=r"switched off .* zensical.toml"):
        site.cli("translate")
    site.page("See [this](gone.md).\n")
    site.build(status=1)
    site.options["enabled"] = "false"
    with pytest.raises(InputError, match="Write true or false"):
        site.build()
    assert len(model.calls) == calls


def test_each_message_comes_once_and_names_no_file_that_the_site_lacks(toml_site):
    site = toml_site
    site.config |= {"markdown_extensions": ["mdx_include"], "site_description": "About lamps"}
    site.options = {"provider": "none"}
    site.page("Some words.\n")
    output = site.run("ko-translate", "build")
    assert output.count("Building site with Zensical") == 1
    output += site.cli("status") + site.cli("check")
    site.options["glossary"] = {"files": ["gone.yml"]}
    output += site.run("ko-translate", "check", status=2)
    assert "mkdocs.yml" not in output.replace("mkdocs.yml.po", "")


def test_arguments_that_we_do_not_know_are_passed_on(toml_site, monkeypatch):
    """The stand-in for a later core calls our replacements with more than today's does."""
    toml_site.page("Some words.\n")
    toml_site.plugins = {"autorefs": {}}
    calls = {
        (zensical.config, "parse_config"): 1,
        (zensical.markdown.render, "render"): 6,
        (zensical.extensions.autorefs, "get_autorefs_page_data"): 1,
    }
    build, received = zensical.build, {}

    def later_function(function, count):
        def later(*arguments, **options):
            received[function.__name__] = arguments[count:], options
            return function(*arguments[:count])

        return later

    def with_more(function):
        return lambda *arguments: function(*arguments, "more", new=True)

    def later_build(*arguments):
        with monkeypatch.context() as patch:
            for module, name in calls:
                patch.setattr(module, name, with_more(getattr(module, name)))
            build(*arguments)

    for (module, name), count in calls.items():
        monkeypatch.setattr(module, name, later_function(getattr(module, name), count))
    monkeypatch.setattr(zensical, "build", later_build)
    toml_site.build()
    assert ko("Some words.") in toml_site.text()
    assert received == {name: (("more",), {"new": True}) for _, name in calls}


def test_a_build_that_the_preview_gives_up_does_not_make_the_blog_panic(toml_site, capfd):
    class GivenUp(BaseException):
        pass

    def give_up():
        raise GivenUp

    site = toml_site
    site.plugins = {"blog": {}}
    site.page("# Latest news\n", "blog/index.md")
    site.page("---\ndate: 2026-03-01\n---\n# A post\n", "blog/posts/a.md")
    site.save()
    origin = load_site(site.root / "zensical.toml")
    english = publish_english(origin, site.root / "site")
    text, settings = SiteText(english.site, spelled=False), origin.project.settings
    memory = TranslationMemory(settings, Catalog(settings.catalog_dir), text.segments)
    with closing(memory), pytest.raises(GivenUp):
        build_korean(english, KoreanText(text, memory), site.root / "ko", Overlay(None, give_up))
    assert "panicked" not in capfd.readouterr().err


def test_on_an_mkdocs_site_the_command_is_mkdocs_own_build(site):
    site.page("Some words, and [a link](gone.md).\n")
    assert "Aborted with 1 warning" in site.run("ko-translate", "build", "--strict", status=1)
    assert ko("Some words") in site.text()


def test_it_needs_no_material(toml_site):
    toml_site.page("Some words.\n")
    toml_site.write("no_material/material.py", "raise ImportError('Material is not installed')")
    path = [toml_site.root / "no_material", ROOT]
    toml_site.run("ko-translate", "build", env={"PYTHONPATH": ":".join(map(str, path))})
    assert ko("Some words.") in toml_site.text()


def test_a_zensical_that_we_do_not_know_fails_loudly(toml_site, monkeypatch):
    assert f'"{REQUIREMENT}"' in (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    oldest = REQUIREMENT.partition(",")[0].replace(">=", "==")  # which is what `test` runs on
    assert oldest in (ROOT / "requirements.lock").read_text(encoding="utf-8").split()
    toml_site.page("Some words.\n")
    render, build = zensical.markdown.render.render, zensical.build

    def build_past_our_hook(*arguments):
        zensical.markdown.render.render = render
        build(*arguments)

    def build_another_worker(*arguments):
        build(*arguments)
        for worker in toml_site.root.glob("site/**/workers/search.*.js"):
            worker.write_text("onmessage = () => {}")

    changes = {
        "another worker": lambda m: m.setattr(zensical, "build", build_another_worker),
        "0.2.0 is not supported": lambda m: m.setattr(zensical, "version", lambda: "0.2.0"),
        "no `markdown.render.render`": lambda m: m.delattr(zensical.markdown.render, "render"),
        "without calling `render`": lambda m: m.setattr(zensical, "build", build_past_our_hook),
        "not installed": lambda m: m.setitem(sys.modules, "zensical", None),
    }
    for message, change in changes.items():
        with monkeypatch.context() as patch, pytest.raises(InputError, match=message):
            change(patch)
            toml_site.build()


def test_the_example_builds_from_its_catalog_with_no_model(site):
    skipped = shutil.ignore_patterns(".cache", ".ko-translate", "site")
    shutil.copytree(ROOT / "examples/zensical", site.root / "example", ignore=skipped)
    config = ("-f", "example/zensical.toml")
    assert "0 errors" in site.cli("check", *config)
    assert "0 segments translated" in site.cli("build", "--strict", *config)
    assert "대기열" in site.read("example/site/ko/index.html")
