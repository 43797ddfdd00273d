"""An export builds without the plugin, to the same pages."""

import re

import pytest
from markdown import Markdown

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.export.plugins import free_from_git
from tests.support.git import git
from tests.support.model import pseudo_korean as ko
from tests.support.site import content_of, structure


def test_the_cases_build_in_plain_mkdocs_as_with_the_plugin(cases):
    cases.preamble = cases.preamble.replace(
        "- pymdownx.betterem", "- pymdownx.betterem: {smart_enable: all}"
    )
    cases.build()
    assert "left in English" not in cases.cli("export", "out")
    assert "ko-translate" not in cases.read("out/mkdocs.yml")
    cases.run("mkdocs", "build", "--strict", "-f", "out/mkdocs.yml")
    for path in (cases.root / "out/site").rglob("index.html"):
        name = path.relative_to(cases.root / "out/site").as_posix()
        assert structure(content_of(path)) == structure(cases.content(name)), name
        assert (
            content_of(path).get_text().split() == cases.content(f"ko/{name}").get_text().split()
        ), name


def test_an_export_builds_in_zensical(cases):
    cases.cli("export", "out")
    cases.run("zensical", "build", "-f", "out/mkdocs.yml")
    page = content_of(cases.root / "out/site/heading-anchors/index.html")
    assert page.find(id="example_1").text.startswith(ko("Example"))
    assert ko("Support answers") in cases.read("out/site/template-syntax/index.html")


def test_every_byte_outside_the_translated_text_stays(site, model):
    site.config |= {"markdown_extensions": ["admonition"], "nav": [{"Start here": "index.md"}]}
    model.korean = {
        "Old title": "제목",
        "Head": "머리",
        "Use <b1>bold</b1> [x].": "<b1>굵게</b1>를 한~두개 [x] 씁니다.",
        "Start here": "시작",
    }
    source = "\ufeff---\r\ntitle: Old title  # kept\r\n---\r\n## Head ##\r\n\r\n"
    source += "```\r\nHead\r\n```\r\n\r\n> Use **bold**\r\n> [x].\r\n\r\n!!! note\r\n"
    site.page(source.encode())
    site.cli("export", "out")
    assert (site.root / "out/docs/index.md").read_bytes().decode() == (
        '\ufeff---\r\ntitle: "제목"  # kept\r\n---\r\n## 머리 { #head } ##\r\n\r\n'
        "```\r\nHead\r\n```\r\n\r\n"
        '> <strong>굵게</strong>를 한&#126;두개 [x] 씁니다.\r\n\r\n!!! note "참고"\r\n'
    )
    assert "- 시작: index.md" in site.read("out/mkdocs.yml")


def test_text_outside_the_file_is_counted_and_secrets_are_not_expanded(site, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    site.plugins, site.preamble = ["macros"], "extra: {thing: shiny toy, token: !ENV TOKEN}\n"
    site.page("Buy the {{ thing }}.\n\nPlain words.\n")
    assert "1 segment left in English, being outside" in site.cli("export", "out")
    assert re.search("!ENV '?TOKEN", site.read("out/mkdocs.yml"))
    assert site.read("out/docs/index.md") == f"Buy the {{{{ thing }}}}.\n\n{ko('Plain words.')}\n"


def test_a_persons_page_is_exported_with_english_ids(site):
    site.page("# Set up\n\nWords.\n")
    site.page("# 설치\n\n글입니다.\n", "index.ko.md")
    site.cli("export", "out")
    assert site.read("out/docs/index.md") == "# 설치 { #set-up }\n\n글입니다.\n"
    assert not (site.root / "out/docs/index.ko.md").exists()


@pytest.mark.parametrize("exported_before", [False, True])
def test_files_that_it_did_not_write_are_never_overwritten(site, exported_before):
    site.page("Some words.\n")
    if exported_before:
        site.cli("export", "out")
    site.write("out/docs/index.md", "Mine.\n")
    with pytest.raises(InputError, match="would be overwritten"):
        site.cli("export", "out")
    assert site.read("out/docs/index.md") == "Mine.\n"


def test_a_second_export_updates_and_removes_its_own_files(site):
    site.page("Some words.\n")
    gone = site.page("More words.\n", "gone.md")
    site.cli("export", "out")
    gone.unlink()
    site.page("New words.\n")
    site.cli("export", "out")
    assert site.read("out/docs/index.md") == ko("New words.\n")
    assert not (site.root / "out/docs/gone.md").exists()


def test_links_and_images_that_are_their_own_label_keep_their_target(site):
    definitions = "[the guide]: https://a.example\n[a chart]: https://a.example/c.png\n"
    site.page(
        f"- [the guide]\n- Read [the\n  guide] and ![a chart] now.\n\n![a chart]\n\n{definitions}"
    )
    assert "left in English" not in site.cli("export", "out")
    site.run("mkdocs", "build", "-f", "out/mkdocs.yml")
    page = content_of(site.root / "out/site/index.html")
    assert [(a.text, a["href"]) for a in page.select("a")] == [
        (ko("the guide"), "https://a.example")
    ] * 2
    assert [image["alt"] for image in page.select("img")] == [ko("a chart")] * 2


def test_what_plugins_generate_include_and_list_comes_along(site):
    site.plugins = [{"gen-files": {"scripts": ["make.py"]}}, "literate-nav", "section-index"]
    site.plugins.append("include-markdown")
    site.config["theme"] = "material"
    site.config["markdown_extensions"] = ["material.extensions.preview"]
    site.write(
        "make.py",
        """
        import mkdocs_gen_files
        with mkdocs_gen_files.open("guide/made.md", "w") as file:
            file.write("Generated words.")
        """,
    )
    site.write("README.md", "Included words.\n")
    site.page('{% include-markdown "../README.md" %}\n')
    site.page("# Overview\n", "guide/index.md")
    nav = "- [Start](index.md)\n- [Manual](guide/index.md)\n    - [Made](guide/made.md)\n"
    site.page(nav, "SUMMARY.md")
    site.build()
    assert "left in English" not in site.cli("export", "out")
    site.run("mkdocs", "build", "--strict", "-f", "out/mkdocs.yml")
    assert ko("Included words.") in site.read("out/site/index.html")
    made = site.read("out/site/guide/made/index.html")
    assert all(ko(text) in made for text in ("Generated words.", "Start", "Manual", "Made"))


def test_a_blog_post_keeps_its_address(site):
    site.config["theme"], site.plugins = "material", ["blog"]
    site.page("# News\n", "blog/index.md")
    site.page(b"---\r\ndate: 2026-03-05\r\n---\r\n# First post\r\n", "blog/posts/a.md")
    site.cli("export", "out")
    site.run("mkdocs", "build", "--strict", "-f", "out/mkdocs.yml")
    assert ko("First post") in site.read("out/site/blog/2026/03/05/first-post/index.html")


def test_words_that_are_a_directives_argument_stay(site, monkeypatch):
    site.write(
        "directive.py",
        """
        from markdown import Extension
        from markdown.preprocessors import Preprocessor

        class Show(Preprocessor):
            def run(self, lines):
                names = {":show: order": "order"}
                return [names[line] if line.startswith(":show:") else line for line in lines]

        class makeExtension(Extension):
            def extendMarkdown(self, md):
                md.preprocessors.register(Show(), "show", 50)
        """,
    )
    monkeypatch.syspath_prepend(site.root)
    site.config["markdown_extensions"] = ["directive"]
    site.page(":show: order\n\nPlain words.\n")
    assert "1 segment left in English" in site.cli("export", "out")
    assert site.read("out/docs/index.md") == f":show: order\n\n{ko('Plain words.')}\n"


def test_cross_references_nested_emphasis_and_wrapped_code(site):
    site.plugins = ["autorefs"]
    site.config["markdown_extensions"] = ["pymdownx.betterem"]
    site.page(
        "# Title\n\nSee [the top][title] and [max_size][].\n\n## max_size\n\n"
        "**_Tip:_** stay calm.\n\nRun `a_b *c*\n  <d>` now.\n"
    )
    site.build()
    assert "left in English" not in site.cli("export", "out")
    site.run("mkdocs", "build", "--strict", "-f", "out/mkdocs.yml")
    page = content_of(site.root / "out/site/index.html")
    assert page.get_text().split() == site.text().split()
    assert page.a["href"] == "#title" and page.code.text == "a_b *c*\n  <d>"


def test_plugins_that_read_git_or_files_of_their_own_build_in_the_new_folder(site):
    site.config["theme"] = "material"
    site.plugins = [{"git-revision-date-localized": {"locale": "en", "enable_creation_date": True}}]
    site.plugins.append({"macros": {"include_yaml": ["data/shop.yml"]}})
    site.write("data/shop.yml", "city: 서울\n")
    site.page("Some words.\n\n{{ city }}\n")
    site.save()
    for command in ("init", "add .", "commit -m Start"):
        git(site.root, *command.split())
    site.cli("export", "../out")
    for program in ("mkdocs", "zensical"):
        site.run(program, "build", "--strict", "-f", "../out/mkdocs.yml")
        text = content_of(site.root.parent / "out/site/index.html").text
        assert ko("Some words.") in text and "서울" in text and re.search(r"\d+월 \d+일", text)


def test_a_git_plugin_that_cannot_do_without_history_is_left_out():
    raw = {"plugins": ["search", {"git-committers": {"branch": "main"}}, "git-authors"]}
    assert free_from_git(raw) == ["git-committers"]
    assert raw["plugins"][2] == {"git-authors": {"fallback_to_empty": True, "strict": False}}


def test_a_sound_file_is_verified_in_one_rendering(site, monkeypatch):
    site.page("# Title\n\nSee [the **other** page](other.md#part) and ![a chart](other.md).\n")
    site.page("## Part\n\nSome words.\n", "other.md")
    texts, convert = [], Markdown.convert
    monkeypatch.setattr(Markdown, "convert", lambda md, s: texts.append(s) or convert(md, s))
    assert "left in English" not in site.cli("export", "out")
    assert sum("other.md#part" in text for text in texts) == 3  # the build, the file, its Korean
    assert f"![{ko('a chart')}](other.md)" in site.read("out/docs/index.md")
