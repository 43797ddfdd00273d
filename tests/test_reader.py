"""What a Korean reader meets around the text: the theme's words, and where links lead."""

import gzip
import re
from pathlib import Path

import pytest

from mkdocs_ko_translate.site.audit.leftovers import english_left, english_left_in_site
from mkdocs_ko_translate.site.korean.links import edit_url_of
from tests.support.model import pseudo_korean as ko

FULL_MATERIAL = """
site_url: https://example.com/project/
site_description: About the tool
repo_url: https://github.com/example/demo
edit_uri: edit/main/docs/
copyright: '© 2026 <a href="#__consent">Change cookie settings</a>'
validation: {absolute_links: ignore, nav: {absolute_links: ignore, not_found: ignore}}
nav:
  - index.md
  - Long reads: [guide.md, tags.md]
  - News: [blog/index.md]
  - By path: /project/guide/
  - By address: https://example.com/project/guide/
  - Next door: ../other/
theme:
  name: material
  custom_dir: overrides
  palette:
    - {scheme: default, toggle: {icon: material/brightness-7, name: Go dark}}
    - {scheme: slate, toggle: {icon: material/brightness-4, name: Go light}}
  features: [announce.dismiss, content.action.edit, content.action.view, content.code.copy,
    content.tooltips, navigation.footer, navigation.indexes, navigation.path, navigation.tabs,
    navigation.top, search.share, search.suggest]
extra:
  status: {new: Recently added}
  social: [{icon: fontawesome/brands/github, link: "https://github.com/example", name: Our code}]
  consent:
    title: Cookie consent
    description: We use cookies.
    actions: [accept, reject, manage]
    cookies: {analytics: Visitor counts, custom: {name: Saved choices, checked: false}}
  analytics:
    provider: custom
    feedback:
      title: Was this useful?
      ratings:
        - {icon: material/check, name: It helped, data: 1,
           note: 'Read <a href="/project/guide/">the guide</a> next.'}
markdown_extensions:
  - admonition
  - attr_list
  - footnotes
  - toc: {permalink: true}
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
      emoji_generator: !!python/name:material.extensions.emoji.to_svg
"""
BLOG = {
    "blog_toc": True,
    "authors_profiles": True,
    "pagination_per_page": 1,
    "archive_date_format": "MMMM yyyy",
    "archive_url_date_format": "yyyy/MMM",
    "post_date_format": "MMMM d, yyyy",
}
POST = """
---
date: 2024-03-0{day}
authors: [{author}]
categories: [Big changes]
tags: [Tools/Build tools]
links:
  - {label}: guide.md#first-step
  - Further {label}: [{{Outside {label}: "https://example.org/"}}]
{more}---
# {title}

See [the guide](/project/guide/) and [next door](../../../../../../other/).

<!-- more -->

The rest.
"""


@pytest.fixture
def material(site):
    site.preamble = FULL_MATERIAL
    site.plugins = ["search", {"blog": BLOG}, {"tags": {"tags_hierarchy": True}}]
    banner = 'Read <a href="https://example.com/project/guide/">the guide</a> today.'
    template = '{% extends "base.html" %}{% block announce %}BANNER{% endblock %}'
    site.write("overrides/main.html", template.replace("BANNER", banner))
    site.write("overrides/partials/integrations/analytics/custom.html", "")
    icon = ':material-information:{ title="More facts" }'
    site.page(f"# Welcome\n\nSome words.[^1] {icon}\n\n[^1]: A note.\n")
    site.page(
        "---\nstatus: new\n---\n# Deep guide\n\n## First step\n\n!!! note\n    Mind it.\n",
        "guide.md",
    )
    site.page("# Topics\n\n<!-- material/tags -->\n", "tags.md")
    site.page("# Latest news\n", "blog/index.md")
    authors = (
        f"  {name}: {{name: {name.upper()}, description: {role}, avatar: a.png}}\n"
        for name, role in (("kim", "Main author"), ("lee", "Secret writer"))
    )
    site.page("authors:\n" + "".join(authors), "blog/.authors.yml")
    for day, title in ((1, "First post"), (2, "Second post")):
        post = POST.format(day=day, author="kim", label="reading", title=title, more="")
        site.page(post, f"blog/posts/{day}.md")
    return site


def test_no_english_is_left_on_materials_full_configuration(material, model):
    draft = POST.format(day=3, author="lee", label="Secret", title="Secret", more="draft: true\n")
    material.page(draft, "blog/posts/3.md")
    material.build()
    site = material.root / "site"
    assert set(english_left_in_site(site / "ko")) <= {"Test", "KIM", "KIM¶", "KIM - Test"}
    assert "Secret" not in model.heard
    english = {p.relative_to(site) for p in site.rglob("*.html")}
    assert {Path("ko", p) for p in english if p.parts[0] != "ko"} == {
        p for p in english if p.parts[0] == "ko"
    }

    assert material.html("ko/blog/page/2/index.html").h1.text.strip("¶") == ko("Latest news")
    assert material.html("ko/blog/archive/2024/Mar/index.html").h1.text.strip("¶") == "2024년 3월"
    buttons = material.html().select(".md-consent__controls .md-button")
    assert [button.text for button in buttons] == ["동의", "거부", "설정 관리"]
    assert "읽는 데 1분" in material.read("site/ko/blog/index.html")
    assert material.html("ko/blog/index.html").time.text == "2024년 3월 2일"
    listed = [tag.text for tag in material.content("ko/tags/index.html").select(".md-tag")]
    assert listed == [ko("Tools"), f"{ko('Tools')}/{ko('Build tools')}"]

    for path in (site / "ko").rglob("*.html"):  # nothing but the switcher leads back to English
        page = material.html(path.relative_to(site))
        links = [a["href"] for a in page.select("a[href]:not([hreflang])")]
        assert not [
            link for link in links if re.match("(https://example.com)?/project/(?!ko/)", link)
        ]
    blog = material.html("ko/blog/index.html")
    assert blog.select_one(".md-post__content a[href$='/guide/']")["href"] == "/project/ko/guide/"
    assert blog.select_one(".md-tabs a[href$='/other/']")["href"] == "../../../other/"
    for sitemap in (
        (site / "sitemap.xml").read_bytes(),
        gzip.decompress((site / "sitemap.xml.gz").read_bytes()),
    ):
        assert sitemap.count(b"/project/ko/guide/<") == sitemap.count(b"/project/guide/<") == 1


def test_an_excluded_posts_author_and_links_are_not_sent(material, model):
    post = POST.format(
        day=3, author="lee", label="Secret", title="Secret", more="translate: false\n"
    )
    material.page(post, "blog/posts/3.md")
    material.cli("translate")
    assert "Secret" not in model.heard and "Main author" in model.lines


@pytest.mark.parametrize(
    "theme", [{"name": "mkdocs", "user_color_mode_toggle": True}, "readthedocs"]
)
def test_no_english_is_left_in_mkdocs_own_themes(site, theme):
    site.config |= {"theme": theme, "repo_url": "https://github.com/example/demo"}
    site.config["site_description"], site.plugins = "About the tool", ["search"]
    site.page("# Welcome\n\nSome words.\n")
    site.page("# Guide\n\nMore words.\n", "guide.md")
    site.build()
    assert set(english_left_in_site(site.root / "site/ko")) <= {"Test"}
    assert {"Search", "Welcome"} & set(english_left(site.read("site/index.html")))
    home = site.html("ko/404.html").select_one(".navbar-brand, .icon-home")["href"]
    assert home.rstrip(".") == "/ko/"  # with no `site_url`


def test_materials_logo_is_named_in_korean(site):
    site.config["theme"] = {"name": "material", "logo": "logo.png"}
    site.page("Some words.\n")
    site.build()
    assert site.html().select_one(".md-logo img")["alt"] == "로고"


def test_a_sites_own_korean_for_material_is_kept(site):
    site.config["theme"] = {"name": "material", "custom_dir": "overrides"}
    words = '{% macro t(key) %}{{ {"language": "ko", "nav": "둘러보기"}[key] }}{% endmacro %}'
    site.write("overrides/partials/languages/ko.html", words)
    site.page("Some words.\n")
    site.build()
    assert site.html().select_one(".md-nav--primary")["aria-label"] == "둘러보기"


def test_leftovers_lists_what_the_build_cannot_see(site):
    site.config["hooks"] = ["late.py"]
    site.write(
        "late.py",
        """
        def on_post_page(output, **_):
            return output.replace("</body>", '<button title="Rate it">Send</button></body>')
        """,
    )
    site.page('Some words.\n\n<p translate="no">Big Red Button</p>\n')
    site.page("More words.\n", "more.md")
    assert "Build the site first" in site.run("ko-translate", "leftovers", status=2)
    site.build()
    listing = site.cli("leftovers")
    assert "Rate it\n    site/ko/index.html and 1 more page" in listing and "Send" in listing
    assert "Red" not in listing and "words" not in listing


def test_links_under_the_sites_address_stay_in_korean(site):
    links = {
        "https://example.com/project/guide/#top": "https://example.com/project/ko/guide/#top",
        "http://example.com/project": "http://example.com/project/ko/",
        "/project/guide": "/project/ko/guide",
        "/project/guide/index.html?a=b": "/project/ko/guide/index.html?a=b",
        "/project/ko/guide/": "/project/ko/guide/",
        "/project/2.0/guide/": "/project/2.0/guide/",
        "https://example.com.org/project/": "https://example.com.org/project/",
        "https://example.com/projects/": "https://example.com/projects/",
        "//example.org/project/guide/": "//example.org/project/guide/",
    }
    site.config |= {"site_url": "https://example.com/project/", "hooks": ["llms.py"]}
    anchors = "".join(f'<p><a href="{link}">1</a></p>\n' for link in links)
    anchors += '<p><a href="https://example.com/project/">example.com/project</a></p>\n'
    site.page(f'{anchors}<p><a href="/project/guide/" hreflang="en">2</a></p>\n')
    site.page("Some words.\n", "guide.md")
    site.page(
        "[A](https://example.com/project/guide/) https://example.com/project/x/\n", "llms.txt"
    )
    site.write(
        "llms.py",
        """
        def on_config(config):  # as mkdocs-llmstxt and the rss plugin do
            global address
            address = config.site_url

        def on_post_build(config):
            with open(f"{config.site_dir}/feed.txt", "w") as file:
                file.write(address)
        """,
    )
    site.build()
    assert [a["href"] for a in site.content().select("a")] == [
        *links.values(),
        "https://example.com/project/",
        "/project/guide/",
    ]
    assert site.read("site/ko/feed.txt") == "https://example.com/project/ko/"
    assert site.read("site/ko/llms.txt").split() == [
        "[A](https://example.com/project/ko/guide/)",
        "https://example.com/project/x/",
    ]


def test_the_edit_button_leads_to_where_the_korean_is(site):
    site.config |= {"repo_url": "https://github.com/a/b", "edit_uri": "edit/main/docs/"}
    site.options["exclude"] = ["private.md"]
    for name in ("index", "manual", "private"):
        site.page(f"Some {name} words.\n", f"{name}.md")
    site.page("직접 쓴 글입니다.\n", "manual.ko.md")
    site.cli("translate")
    site.page("Newer words.\n", "new.md")
    site.build()
    for folder, file in {
        "": "translations/ko/index.po",
        "manual/": "docs/manual.ko.md",
        "private/": "docs/private.md",
        "new/": "docs/new.md",
    }.items():
        link = site.html(f"ko/{folder}index.html").select_one("a[href*='/edit/']")
        assert link["href"] == f"https://github.com/a/b/edit/main/{file}"


@pytest.mark.parametrize(
    ("english", "korean"),
    [
        ("https://h/edit/main/site/docs/a b.md", "https://h/edit/main/site/po/a%20b.po"),
        ("https://h/?path=/docs/a%20b.md&mode=edit", "https://h/?path=/po/a%20b.po&mode=edit"),
        ("https://h/?path=docs%2Fa%20b.md", "https://h/?path=po%2Fa%20b.po"),
        ("https://h/edit/mydocs/a b.md", "https://h/edit/mydocs/a b.md"),
        ("https://h/wiki/a b/_edit", "https://h/wiki/a b/_edit"),
    ],
)
def test_edit_addresses_of_other_shapes(english, korean):
    assert edit_url_of(Path("/site/po/a b.po"), english, Path("/site/docs"), "a b.md") == korean
