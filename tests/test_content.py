"""Every construct comes out in Korean with its structure, and private text is never sent."""

import re
import unicodedata

import pytest
import yaml

from mkdocs_ko_translate.markup.document import Document
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import key_of
from tests.support.model import pseudo_korean
from tests.support.site import CASES, structure

EXPECTED = yaml.safe_load((CASES.parent / "cases.yml").read_text(encoding="utf-8"))


def test_each_case_has_the_right_korean_html(cases, model):
    assert {f"{name}.md" for name in EXPECTED} == {path.name for path in CASES.glob("docs/*.md")}
    cases.options["glossary"] = {
        "keep": ["Lantern", "Pod", "Pod Template", "Job", "Rust", "Ledgerkit"]
    }
    cases.preamble = cases.preamble.replace(
        "- pymdownx.betterem", "- pymdownx.betterem: {smart_enable: all}"
    )
    model.korean = {en: ko for case in EXPECTED.values() for en, ko in case["model"].items()}
    cases.build(strict=True)
    assert set(model.korean) <= set(model.lines)
    for name, case in EXPECTED.items():
        page = "index.html" if name == "index" else f"{name}/index.html"
        assert structure(cases.content(f"ko/{page}")) == structure(cases.content(page)), name
        for fragment in case["page"]:
            assert fragment in cases.read(f"site/ko/{page}"), name


CONSTRUCTS = {
    "tables": "| Head one | Head two |\n|---|---|\n| Cell words | More \\| words |",
    "def_list": "Some term\n:   Its meaning.",
    "footnotes": "Main words.[^a]\n\n[^a]: Side words.",
    "nl2br": "Line one\nline two",
    "smarty": 'She said "hello there" -- it\'s fine...',
    "wikilinks": "See [[Other Page]] today.",
    "md_in_html": '<div markdown title="Box title">\n*Inner* words\n</div>',
    "sane_lists": "> Quoted words\n>\n> 1. First thing  \n   broken line",
    "toc": "[TOC]\n\n## Some heading",
    "pymdownx.critic": "We {--drop--} {++add++} {~~old~>new~~} {==mark==}{>>note<<} words.",
    "pymdownx.blocks.admonition": "/// warning\nBody words.\n///\n\n/// note | Own\nMore.\n///",
    "pymdownx.blocks.caption": "Some words.\n\n/// figure-caption\nCaption words.\n///",
    "pymdownx.blocks.tab": "/// tab | Tab title\nTab words.\n///",
    "pymdownx.tasklist": "- [x] Done thing\n- [ ] Open thing",
    "pymdownx.progressbar": '[=50% "Half done"]',
    "attr_list": '<table><tr><th>Head<td aria-label="Raw label">Raw <b>cell</b></table>',
}


@pytest.mark.parametrize("extension", CONSTRUCTS)
def test_no_english_is_left(site, extension):
    site.config["markdown_extensions"] = [extension]
    site.page(CONSTRUCTS[extension])
    site.build()
    content = site.content()
    attributes = [
        tag.get(name, "") for tag in content.find_all(True) for name in ("title", "aria-label")
    ]
    assert not re.findall("[a-z]{2,}", " ".join([content.get_text(), *attributes]))
    assert structure(content).replace("/ko/", "/") == structure(site.content("index.html"))


def test_an_unknown_extension_loses_nothing(site, monkeypatch):
    site.write(
        "odd_extension.py",
        """
        from xml.etree.ElementTree import Element
        from markdown import Extension
        from markdown.inlinepatterns import InlineProcessor

        class Glow(InlineProcessor):
            def handleMatch(self, m, data):
                element = Element("x-glow", colour=m[1])
                element.text = m[2]
                return element, m.start(), m.end()

        class makeExtension(Extension):
            def extendMarkdown(self, md):
                md.inlinePatterns.register(Glow(r"%%(\\w+):(.+?)%%"), "glow", 100)
        """,
    )
    monkeypatch.syspath_prepend(site.root)
    site.config["markdown_extensions"] = ["odd_extension"]
    site.page("Some %%red:shiny words%% here.\n")
    site.cli("translate")
    site.build()
    assert (
        str(site.content().find("x-glow"))
        == f'<x-glow colour="red">{pseudo_korean("shiny words")}</x-glow>'
    )
    assert site.po()[0].msgid == "Some %%red:shiny words%% here."


def test_code_outside_a_code_element_is_never_sent(site, model):
    site.preamble = """markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - {name: flow, class: flow, format: !!python/name:pymdownx.superfences.fence_div_format ''}
"""
    site.page(
        """
        ```flow
        secret start => secret end
        ```

        <div class="jp-CodeMirrorEditor"><div class="clipboard-copy-txt">print secret</div></div>

        <div class="termy"><span data-ty="input">pip install secret</span></div>

        <div id="demo" data-termynal><span data-ty>Installed secret</span></div>

        <i class="material-icons">secret</i>

        Open words.
        """
    )
    site.build()
    assert model.lines == ["Open words."] and site.text().count("secret") == 6


@pytest.mark.parametrize(
    "classes", ["jp-Cell-outputWrapper", "jp-RenderedHTML jp-OutputArea-output", "output_area"]
)
def test_a_notebooks_output_is_code(classes):
    output = (
        "<table><tr><th>customer</th><td>Green Grocer</td></tr></table>"
        "<script>write('</div>')</script><!-- </div> --><h2>Two rows</h2><img alt='A plot'>"
    )
    html = f'<p>Before.</p><div class="{classes}"><div>{output}</div>More.</div><p>After.</p>'
    assert [segment.text for segment in Document(html).segments] == ["Before.", "After."]


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def test_text_is_judged_alike_in_either_form(site):
    headings = (
        "# Résumé façade\n\n## Café résumé naïve setup\n\n## Crème brûlée\n\n## Café Résumé\n"
    )
    site.options["provider"], reports = "none", []
    for text in (headings, decomposed(headings)):
        site.page(text)
        reports.append(site.cli("check", "--list-english"))
    assert reports[0] == reports[1] and "Crème brûlée" in reports[0]


def test_decomposed_text_keeps_its_stored_korean_and_its_code(site):
    english = decomposed("Open the café with `résumé`.")
    site.page(english)
    korean = decomposed("`résumé`로 카페를 엽니다.")
    site.write("translations/ko/index.po", f'msgid "{english}"\nmsgstr "{korean}"\n')
    site.options["provider"] = "none"
    site.build()
    assert site.text() == decomposed("résumé") + "로 카페를 엽니다."
    typed = decomposed("A café") + " or café"
    (segment,) = Document(f"<p>{typed}</p>").segments
    assert segment.text == "A café or café" and key_of(segment) == key_of(Segment(typed))


def test_a_tag_that_a_browser_would_read_on_stays_a_tag():
    html = "<p>Some words.</p></body\n<div>More words.</div>"
    assert Document(html).render(lambda _: "글") == "<p>글</p></body\n<div>글</div>"


def test_slugged_tab_ids_stay_english(site):
    site.preamble = (
        "markdown_extensions:\n  - pymdownx.tabbed:\n"
        "      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}\n"
    )
    site.page('=== "From source"\n    Some words.\n')
    site.build()
    assert (
        str(site.content().label)
        == f'<label for="from-source">{pseudo_korean("From source")}</label>'
    )


@pytest.mark.parametrize(
    "attack",
    [
        "<script>injected()</script>",
        "</title><img src=x onerror=injected()>",
        "[링크](javascript:injected())",
        "*강조*{: onclick='injected()' }",
        '\n--8<-- "mkdocs.yml"\n',
        "{{ config.site_name }}",
        "\n\n# 제목\n\n",
        '" onmouseover="injected()',
        "\x02wzxhzdk:0\x03",
    ],
)
def test_a_models_text_stays_text(site, model, attack):
    site.config |= {"markdown_extensions": ["attr_list", "pymdownx.snippets"], "theme": "material"}
    site.plugins = ["macros"]
    site.page(
        "---\ndescription: About this page\n---\n# A title\n\nSome words ![an image](i.png).\n"
    )
    site.write("docs/i.png", b"")
    model.always = lambda call: model.translate(call, lambda text: f"{text} {attack}")
    site.build(clean=False)
    assert structure(site.content()) == structure(site.content("index.html"))
    for tag in site.html().find_all(True):
        assert not any(name.startswith("on") for name in tag.attrs)
        assert tag.name != "script" or "injected" not in tag.text
    assert "base_url" not in site.text()


def test_what_is_opted_out_is_never_sent(site, model):
    site.options["exclude"] = ["private/", "log.md"]
    site.config |= {"markdown_extensions": ["attr_list", "md_in_html"], "draft_docs": "draft.md\n"}
    site.config["exclude_docs"] = "hidden.md\n"
    for name in ("private/secretfolder/a.md", "log.md", "draft.md", "hidden.md"):
        site.page("# Secret title\n\nSecret words.\n", name)
    site.page("---\ntranslate: false\ndescription: Secret\n---\n# Secret\n", "meta.md")
    site.page(
        """
        # Open <span translate="no">secret</span> title

        See [the log](log.md), <!-- ko-translate: off -->secret aside<!-- ko-translate: on --> too.

        <!-- ko-translate: off -->

        ## Secret heading

        Secret passage ![secret alt](https://example.com/a.png).

        <!-- ko-translate: on -->

        Secret paragraph.
        {: translate="no" }

        <div translate="no" markdown><div>Secret inner.</div>Secret outer.</div>

        <script>secret("words")</script><style>.secret {}</style><!-- secret comment -->

        이미 한국어인 문장은 API를 secret 없이 씁니다.

        Open words.
        """
    )
    site.build()
    assert "secret" not in model.heard.lower() and "private" not in model.heard.lower()
    assert site.text("ko/log/index.html") == "Secret title Secret words."
    assert site.text().lower().count("secret") == site.text("index.html").lower().count("secret")
    assert "Open" not in site.text()


def test_a_page_whose_markers_an_extension_strips_is_not_sent(site, model):
    site.config["markdown_extensions"] = ["pymdownx.striphtml"]
    site.page("<!-- ko-translate: off -->\n\nSecret words.\n\n<!-- ko-translate: on -->\n")
    site.build()
    assert not model.calls


@pytest.mark.parametrize("name", ["guide.ko.md", "ko/guide.md"])
def test_a_persons_page_replaces_the_machines_and_keeps_english_ids(site, model, name):
    site.config |= {"repo_url": "https://github.com/o/r", "validation": {"anchors": "warn"}}
    site.page("See [setup](guide.md#set-up).\n")
    site.page("# Guide\n\n## Set up\n\nEnglish only.\n", "guide.md")
    site.page("# 안내서\n\n## 설치\n\n직접 쓴 [글](#set-up)입니다.\n", name)
    site.build()
    page = "ko/guide/index.html"
    assert site.text(page) == "안내서 설치 직접 쓴 글입니다."
    assert [heading["id"] for heading in site.content(page).select("h1, h2")] == ["guide", "set-up"]
    assert site.html(page).select_one(f"a[href$='/docs/{name}']")
    assert site.html(page).title.text.startswith("안내서")
    assert not site.html(page).select(".ko-translate-notice")
    assert "English only" not in model.heard
    assert len(list((site.root / "site").rglob("index.html"))) == 4


def test_ids_follow_the_headings_that_correspond_when_one_is_missing(site):
    site.page("# Guide\n\n## Install\n\nRun `a`.\n\n## New\n\nRun `b`.\n\n## Use\n\nRun `c`.\n")
    site.page(
        "# 안내\n\n## 설치\n\n`a`를 실행합니다.\n\n## 사용\n\n`c`를 실행합니다.\n", "index.ko.md"
    )
    site.build()
    assert [heading["id"] for heading in site.content().select("h2")] == ["install", "use"]


def test_a_persons_page_that_breaks_the_glossary_is_reported(site):
    site.options["glossary"] = {"translate": {"queue": "대기열"}}
    site.page("# Guide\n\nEmpty the queue.\n")
    site.page("# 안내\n\n큐를 비웁니다.\n", "index.ko.md")
    assert "docs/index.ko.md:3: 'queue' must be '대기열'" in site.build(clean=False).warnings[0]
