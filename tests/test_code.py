"""Code is published as the English has it under both hosts, or the build says that it is not."""

import time

import pytest

from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.site.code_elements import code_in
from mkdocs_ko_translate.site.korean.text import curl_quotes
from mkdocs_ko_translate.site.manual_pages import relink
from tests.support.zensical import ZensicalSite

# What the finishing of a page looks for.
QUOTED = [
    'aria-label="Toggle navigation"',
    '<img src="a.png" alt="logo">',
    "Index로 돌아가기",
    'href="#ko-translate:ko"',
    '__md_scope=new URL("..",location)',
    '<a href="/project/guide/">',
    "Manual",
]


@pytest.fixture(params=["mkdocs", "material", "zensical"])
def any_site(request, site, model):
    if request.param == "zensical":
        site = ZensicalSite(site.root, model)
    else:
        site.config["theme"] = {"name": request.param}
    site.config["markdown_extensions"] = ["fenced_code", "attr_list"]
    site.config["site_url"] = "https://example.com/project/"
    return site


def code_of(site, name):
    return sorted(code.text for code in site.html(name).select("code"))


def test_code_and_opted_out_text_that_quote_the_theme_stay_as_they_are(any_site):
    site, private = any_site, 'Write aria-label="Toggle theme" or "#ko-translate:en" there.'
    site.config["nav"] = [{"Manual": ["index.md", "guide.md"]}]
    site.config["copyright"] = "".join(f"<code>{text}</code>" for text in QUOTED if "<" not in text)
    script = "find('[aria-label=\"Toggle theme\"]', 1 > 0)"
    sections = "".join(f"## Using `{text}`\n\n```\n{text}\n```\n\n" for text in QUOTED)
    site.page(f"# Start\n\n{sections}{private}\n{{: translate=no }}\n\n<script>{script}</script>")
    site.page("# Guide\n\n## First step\n", "guide.md")
    own = '<h2 id="_2">[a](index.ko.md) [b](../index.md)'
    site.page(f"# 안내\n\n## 첫 단계\n\n`{own}`\n\n```\n{own}\n```\n", "ko/guide.md")
    site.build()
    assert code_of(site, "ko/index.html") == code_of(site, "index.html")
    assert set(QUOTED) <= set(code_of(site, "index.html"))
    assert private in site.text() and script in site.read("site/ko/index.html")
    assert [code.text.strip() for code in site.content("ko/guide/index.html")("code")] == [own] * 2


def test_a_fault_of_our_own_in_code_fails_the_build(any_site, monkeypatch):
    any_site.page("Run `make all` and then `make all` again.\n")
    render = Document.render
    monkeypatch.setattr(Document, "render", lambda *a: render(*a).replace("make all", "모두", 1))
    if isinstance(any_site, ZensicalSite):
        output = any_site.build(status=1)
    else:
        (output,) = any_site.build(clean=False).warnings
    assert "site/ko/index.html has changed or lost the code `make all`" in output


@pytest.mark.parametrize(
    ("event", "old", "new", "output"),
    [
        ("page_content", "    pass", "pass", "both"),
        ("post_page", "<kbd>Enter</kbd>", "엔터", "both"),
        ("post_page", "in the footer", "바닥글", "both"),
        ("post_page", "pass", "통과", "korean"),
    ],
)
def test_a_hook_that_changes_the_korean_code_fails_the_build(site, event, old, new, output):
    site.options["output"] = output
    site.config |= {"hooks": ["hook.py"], "copyright": "<code>in the footer</code>"}
    site.write(
        "hook.py",
        f"""
        def on_{event}(html, config, **_):
            is_korean = config.theme.get("language") == "ko"
            return html.replace({old!r}, {new!r}) if is_korean else html
        """,
    )
    site.page("Press <kbd>Enter</kbd> now.\n\n```\nif a:\n    pass\n```\n")
    (warning,) = site.build(clean=False).warnings
    assert "has changed or lost the code" in warning


def test_code_that_differs_on_purpose_raises_no_alarm(site):
    site.config |= {"theme": {"name": "material", "custom_dir": "overrides"}, "hooks": ["hook.py"]}
    site.plugins = ["macros", "blog", "encryptcontent"]
    banner = "{% block announce %}<code>{{ config.theme.language }}</code>{% endblock %}"
    site.write("overrides/main.html", '{% extends "base.html" %}' + banner)
    site.write("hook.py", "def on_post_page(html, **_): return html.replace('VERSION', '1.2')")
    site.page("Install `tool==VERSION` at `{{ now() }}`.\n\nA <code> tag is open before `this`.\n")
    password = "password: Ab1-" + "long" * 10
    site.page(f"---\n{password}\ntranslate: true\n---\nRun `make`.\n", "locked.md")
    site.page("# News\n", "blog/index.md")
    site.page("---\ndate: 2026-03-01\n---\n# Post\n\n```\n# A comment\n```\n", "blog/posts/a.md")
    site.page("---\ndate: 2026-03-01\n---\n# 글\n\n```\n# 주석\n```\n", "blog/posts/a.ko.md")
    assert "changed or lost" not in site.build(clean=False).log
    assert "tool==1.2" in site.text() and "# 주석" in site.text("ko/blog/index.html")


def test_code_in_a_title_keeps_its_straight_quotes():
    title = '"새" <code class="a">"x"</code>'
    assert curl_quotes(title) == '“새” <code class="a">&quot;x&quot;</code>'


def test_a_link_after_code_or_a_stray_backtick_is_still_a_link():
    markdown = "```a``` [a](a.ko.md) `\n\n[b](b.ko.md) `c`\n\n~~~\n`\n~~~\n[d](d.ko.md) `e`"
    assert relink(markdown) == markdown.replace(".ko.md", ".md")


@pytest.mark.parametrize("opener", ["<code>", "<pre><kbd>", "<!--", "<script>", "<code "])
def test_elements_that_are_left_open_take_linear_time(opener):
    started = time.process_time()
    assert not code_in(f"{opener}word " * 50_000)
    assert time.process_time() - started < 2
