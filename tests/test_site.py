"""The site around the pages, and life with other plugins."""

import json
import subprocess

import pytest

from tests.support.model import pseudo_korean as ko

THEMES = ["material", "mkdocs", "readthedocs"]


@pytest.fixture
def small(site):
    site.config["site_url"] = "https://example.com/project/"
    site.page("# Welcome\n\nSome words.\n")
    site.page("# Deep guide\n\n## First step\n\nMore words.\n", "guide/deep.md")
    return site


@pytest.mark.parametrize("theme", THEMES)
def test_the_theme_is_korean(small, theme):
    small.plugins = ["search"]
    small.config |= {"theme": theme, "site_description": "About the tool"}
    small.config["nav"] = ["index.md", {"User manual": [{"Go deeper": "guide/deep.md"}]}]
    small.build()
    page = small.html("ko/guide/deep/index.html")
    assert page.html["lang"] == "ko" and small.html("index.html").html["lang"] == "en"
    assert all(ko(text) in page.text for text in ("User manual", "Go deeper", "Welcome"))
    assert ko("First step") in page.select_one("a[href='#first-step']").text
    assert not any(
        word in page.body.text for word in ("Search", "Previous", "manual", "Built with")
    )
    assert "검색" in str(page) and "word-break: keep-all" in str(page)
    assert small.html().select_one("meta[name=description]")["content"] == ko("About the tool")
    assert "찾을 수 없습니다" in small.read("site/ko/404.html") and "ot found" in small.read(
        "site/404.html"
    )
    assert (
        page.select_one("link[rel=canonical]")["href"]
        == "https://example.com/project/ko/guide/deep/"
    )
    for name in ("guide/deep/index.html", "ko/guide/deep/index.html"):
        assert {
            link["hreflang"]: link["href"] for link in small.html(name).select("link[hreflang]")
        } == {
            "en": "https://example.com/project/guide/deep/",
            "ko": "https://example.com/project/ko/guide/deep/",
            "x-default": "https://example.com/project/guide/deep/",
        }
    assert "/project/ko/guide/deep/" in small.read("site/ko/sitemap.xml")
    assert small.read("site/search/search_index.json").isascii()
    assert ko("More words") in json.dumps(
        json.loads(small.read("site/ko/search/search_index.json")), ensure_ascii=False
    )


def test_the_notice_links_to_the_english_and_can_be_changed(small):
    small.build()
    assert (
        small.html("ko/guide/deep/index.html").select_one(".ko-translate-notice a")["href"]
        == "../../../guide/deep/"
    )
    small.options["notice"] = "<b>자동 번역"
    small.build()
    assert small.html().select_one(".ko-translate-notice").text.startswith("<b>자동 번역")
    small.options["notice"] = False
    small.build()
    assert not small.html().select(".ko-translate-notice")


def test_links_that_mkdocs_does_not_resolve_still_work(small):
    small.config["validation"] = {"absolute_links": "ignore", "unrecognized_links": "ignore"}
    small.write("docs/guide/a.png", b"png")
    small.page(
        '[In](/project/guide/deep/), [out](../other/), [up](/blog/) <img src="guide/a.png">\n'
    )
    small.build()
    assert [a["href"] for a in small.content().select("a")] == [
        "/project/ko/guide/deep/",
        "../../other/",
        "/blog/",
    ]
    assert (small.root / "site/ko" / small.content().img["src"]).read_bytes() == b"png"


def test_output_korean_builds_at_the_root(small):
    small.options["output"] = "korean"
    small.build()
    assert small.text("index.html") == ko("Welcome Some words.")
    assert not (small.root / "site/ko").exists()
    assert "https://example.com/project/guide/deep/" in small.read("site/sitemap.xml")


def test_a_warning_that_both_builds_raise_is_given_once(small):
    small.config["markdown_extensions"] = ["mkdocs_autorefs:AutorefsExtension"]
    small.config["nav"] = ["index.md", "gone.md"]
    small.page("See [this](missing.md).\n")
    assert len(small.build(clean=False).warnings) == 2


def test_blog_and_tags(small, model):
    small.config["theme"] = "material"
    small.plugins = ["blog", "tags"]
    small.page("# News\n", "blog/index.md")
    small.page("# Topics\n\n<!-- material/tags -->\n", "tags.md")
    post = "---\ndate: 2026-03-05\ncategories: [Big changes]\ntags: [getting started]\n{}---\n"
    small.page(
        post.format("") + "# First post\n\nThe lead.\n\n<!-- more -->\n\nThe rest.\n",
        "blog/posts/a.md",
    )
    small.page(post.format("title: Second post\n") + "No heading here.\n", "blog/posts/b.md")
    small.page(post.format("draft: true\n") + "# Secret draft\n", "blog/posts/c.md")
    small.build()
    english = {p.relative_to(small.root / "site") for p in (small.root / "site").rglob("*.html")}
    assert {f"ko/{p}" for p in english if p.parts[0] != "ko"} == {
        str(p) for p in english if p.parts[0] == "ko"
    }
    index = small.html("ko/blog/index.html").main.text
    assert all(
        ko(text) in index for text in ("First post", "The lead", "Second post", "Big changes")
    )
    assert index.count(ko("First post")) == small.html("blog/index.html").main.text.count(
        "First post"
    )
    assert ko("The rest") not in index and "lead" not in index
    assert ko("The rest") in small.text("ko/blog/2026/03/05/first-post/index.html")
    tags = small.html("ko/tags/index.html").main.text
    assert ko("getting started") in tags and ko("First post") in tags and "started" not in tags
    assert "Secret" not in model.heard


def test_a_tags_pages_are_listed_in_the_english_order(small, model):
    small.config["theme"], small.plugins = "material", ["tags"]
    small.page("<!-- material/tags -->\n")
    model.korean = {"Apples": "사과", "Beans": "강낭콩"}
    for title in model.korean:
        small.page(f"---\ntags: [food]\n---\n# {title}\n", f"{title}.md")
    small.build()
    assert [link.text.strip() for link in small.content().select("li a")] == ["사과", "강낭콩"]


def test_the_sites_own_templates(small, model):
    small.config["theme"] = {"name": "material", "custom_dir": "overrides"}
    small.write(
        "overrides/main.html",
        """
        {% extends "base.html" %}
        {% macro style() %}wide and dark{% endmacro %}
        {% block announce %}
          Try {{ config.site_name }} and <a href="{{ "guide/deep/" | url }}">read more</a> today.
          {% if 1 < 2 > 1 %}<p class="{{ style() }}" title="Big news">Open {brace}</p>{% endif %}
          <p translate="no">Secret words.</p>
          <p>Last words.</p>
        {% endblock %}
        """,
    )
    model.korean = {
        "Try <x1/> and <b2>read more</b2> today.": "<b2>자세히</b2> 보고 <x1/>을 쓰세요."
    }
    model.korean["Last words."] = "마지막 { 글입니다."
    small.build()
    banner = small.html().select_one(".md-banner__inner")
    assert " ".join(banner.decode_contents().split()) == (
        '<a href="guide/deep/">자세히</a> 보고 Test을 쓰세요. '
        f'<p class="wide and dark" title="{ko("Big news")}">Open {{brace}}</p> '
        '<p translate="no">Secret words.</p> <p>Last words.</p>'
    )
    assert not any(word in model.heard for word in ("Secret", "dark", "brace"))
    assert "read more" in small.read("site/index.html")
    small.cli("export", "out")
    assert '<a href="{{ "guide/deep/" | url }}">자세히</a>' in small.read("out/overrides/main.html")


def test_a_page_with_a_password_is_sent_only_on_request(small, model):
    small.plugins = ["encryptcontent"]
    password = "password: Ab1-" + "long" * 10
    small.page(f"---\n{password}\n---\nSecret words.\n", "locked.md")
    small.page(f"---\n{password}\ntranslate: true\n---\nShared words.\n", "shared.md")
    small.build(clean=False)
    assert "Secret" not in model.heard and "Shared words." in model.lines
    assert ko("Shared words") not in small.read("site/ko/shared/index.html")


def test_macros_hooks_and_redirects(small):
    small.plugins = ["macros", {"redirects": {"redirect_maps": {"old.md": "guide/deep.md"}}}]
    small.config |= {"extra": {"product": "shiny thing"}, "hooks": ["hook.py"]}
    small.write(
        "hook.py",
        """
        seen = []

        def on_page_markdown(markdown, page, config, **_):
            seen.append(page.url)
            return f"{markdown}\\n\\nHooked {len(seen)} in {config.theme.get('language', 'en')}."
        """,
    )
    small.page("Buy the {{ product }}.\n")
    small.build()
    assert small.text() == ko("Buy the shiny thing. Hooked 1 in ko.")
    assert "../guide/deep/" in small.read("site/ko/old/index.html")


def test_mkdocstrings(small, model):
    small.config["theme"] = "material"
    small.plugins = [{"mkdocstrings": {"handlers": {"python": {"paths": ["src"]}}}}]
    small.write(
        "src/shop.py",
        '''
        def order(amount: int) -> None:
            """Place an `order` today.

            Args:
                amount: How many to buy.
            """
        ''',
    )
    small.page(
        "# Reference\n\nCall [shop.order][] or [the function][shop.order].\n\n::: shop.order\n"
    )
    small.cli("translate")
    small.options["provider"] = "none"
    small.build()
    assert ko("How many to buy.") in small.text() and "Parameters" not in small.text()
    assert [a.text for a in small.content().select("a.autorefs")] == [
        "shop.order",
        ko("the function"),
    ]
    assert small.content().find(id="shop.order") and "amount: int" not in model.heard
    assert small.po().find("Place an `order` today.")


def test_a_cross_references_tooltip_is_korean_and_only_where_the_english_has_one(small):
    small.plugins = [{"autorefs": {"link_titles": True}}]
    small.page("See [this][first-step] and [First step][first-step].\n")
    small.build()
    assert [a.get("title") for a in small.content().select("a")] == [ko("First step"), None]


def test_a_plugin_that_must_be_last_still_is(small):
    small.config["hooks"] = ["last.py"]
    small.write(
        "last.py",
        """
        def on_post_build(config):
            config.theme.get_env()
            assert list(config.plugins)[-1] == "last.py"
        """,
    )
    small.build(strict=True)


def test_text_in_the_config_that_material_shows(small, model):
    note = 'Tell <a href="https://example.com/?page={url}">the authors</a> more.'
    ratings = [
        {"icon": "material/check", "name": "It helped", "data": 1, "note": note},
        {"icon": "material/close", "name": "It did not", "data": 0, "note": "We regret that."},
    ]
    model.korean = {"We regret that.": "아쉽게 { 생각합니다."}
    small.config["theme"] = "material"
    small.config["extra"] = {
        "consent": {"title": "Cookie consent", "description": "We use cookies."},
        "analytics": {"feedback": {"title": "Was this useful?", "ratings": ratings}},
    }
    small.build()
    page = small.read("site/ko/index.html")
    texts = ("Cookie consent", "We use cookies.", "Was this useful?", "It helped", "the authors")
    assert all(ko(text) in page and text in small.read("site/index.html") for text in texts)
    assert "We regret that." in page and "example.com/?page=/" in page


def test_awesome_nav(small):
    small.plugins = ["awesome-nav"]
    small.write("docs/guide/.nav.yml", "title: Long reads\n")
    small.build()
    assert ko("Long reads") in small.html().text


def git(site, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    done = subprocess.run(
        ["git", *identity, *arguments],
        cwd=site.root,
        check=True,
        capture_output=True,
        encoding="utf-8",
    )
    return done.stdout


@pytest.fixture
def repository(small):
    small.save()
    git(small, "init", "-q")
    git(small, "config", "user.name", "Test")
    git(small, "config", "user.email", "test@example.com")
    git(small, "add", ".")
    git(small, "commit", "-qm", "Start", "--date", "2026-03-05T12:00:00Z")
    return small


@pytest.mark.parametrize("locale", [{}, {"locale": "en"}, {"locale": "en_US"}])
def test_git_revision_date(repository, locale):
    repository.config["theme"] = "material"
    options = {"enable_parallel_processing": False} | locale
    repository.plugins = [{"git-revision-date-localized": options}]
    repository.build()
    assert "2026년 3월 5일" in repository.text() and "March 5, 2026" in repository.text(
        "index.html"
    )


def test_gh_deploy(repository, tmp_path):
    git(repository, "init", "-q", "--bare", str(tmp_path / "remote"))
    git(repository, "remote", "add", "origin", str(tmp_path / "remote"))
    repository.run("mkdocs", "gh-deploy")
    assert ko("Some words") in git(
        repository, "-C", str(tmp_path / "remote"), "show", "gh-pages:ko/index.html"
    )


def test_mike(repository):
    repository.config["theme"] = "material"
    repository.run("mike", "deploy", "1.0")
    page = git(repository, "show", "gh-pages:1.0/ko/guide/deep/index.html")
    assert '"canonical" href="https://example.com/project/1.0/ko/guide/deep/"' in page
    assert 'hreflang="en" href="https://example.com/project/1.0/guide/deep/"' in page


def test_command_line_options_and_inherit_carry_over(small):
    small.save()
    small.write("other/child.yml", "INHERIT: ../mkdocs.yml\ndocs_dir: ../docs\n")
    options = ["--no-directory-urls", "--theme", "readthedocs", "--site-dir", small.root / "out"]
    small.run("mkdocs", "build", "--strict", "-f", "other/child.yml", *options)
    page = small.read("out/ko/guide/deep.html")
    assert "wy-nav" in page and ko("More words") in page


def test_a_dirty_build_picks_up_new_korean(small):
    small.cli("translate")
    small.build()
    small.correct("Some words.", "고친 문장입니다.")
    small.run("mkdocs", "build", "--dirty")
    assert "고친 문장입니다." in small.text() and ko("Deep guide") in small.html().text


def test_properdocs(small):
    small.config["theme"] = "material"
    log = small.run("properdocs", "build", "--strict", "-f", "mkdocs.yml")
    assert ko("Some words") in small.text() and log.count("Documentation built") == 1


def test_a_config_on_standard_input_is_refused(small):
    process = small.start("mkdocs", "build", "-f", "-", stdin=subprocess.PIPE)
    assert "`-f -` cannot work" in process.communicate(small.read("mkdocs.yml"))[0]
