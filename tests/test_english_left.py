"""What is still English, as three commands tell it, and the audit of what other plugins write."""

import json

import pytest

from mkdocs_ko_translate.site.audit.leftovers import english_left, english_left_in_site
from tests.support.model import pseudo_korean as ko
from tests.support.zensical import ZensicalSite

CODE = '''
# Retry

Try it again.

```python
def wait():
    """Sleep for one second."""
    # Wait a little, or the server will refuse
    time.sleep(1)  # noqa
```

```mermaid
graph LR
  A[Send the request] --> B{Is it valid}
```

```mermaid
pie title Pets
```
'''


def listed(site, *arguments):
    """Give the texts of each kind."""
    output = site.cli("check", "--list-english", "--format", "json", *arguments, status=None)
    kinds = {}
    for item in json.loads(output)["left_in_english"]:
        kinds.setdefault(item["reason"], []).append(item["english"])
    return kinds


def summary(site):
    return json.loads(site.cli("status", "--format", "json"))["english"]


def add_hook(site, source):
    site.config["hooks"] = ["hook.py"]
    site.write("hook.py", source)


@pytest.fixture
def coded(site):
    site.preamble = """
markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
"""
    site.config["theme"] = {"name": "material", "font": False}
    site.page(CODE)
    return site


def test_three_commands_give_one_answer_that_counts_the_prose_in_code(coded):
    coded.build()
    english = summary(coded)
    assert {kind["reason"]: kind["words"] for kind in english["kinds"]} == {
        "a comment in code": 8,
        "a label in a diagram": 6,
        "a docstring in code": 4,
        "a diagram whose text cannot be translated": 3,
        "only names and kept terms": 1,  # the site's name
    }
    assert english["pages"] == {"index.md": round(21 / 25, 4)}
    report = json.loads(coded.cli("check", "--list-english", "--format", "json"))
    assert report["english"] == english

    status = coded.cli("status")
    table = status[status.index("Still in English") : status.index("`ko-translate check --list")]
    assert "`code.comments`" in table and "Over a fifth English, 1 of 1 page: index.md" in table
    for output in (coded.cli("leftovers"), coded.cli("check", "--list-english")):
        assert table in output
        assert "Wait a little, or the server will refuse\n    docs/index.md:8\n" in output


def test_prose_in_code_is_counted_once_when_its_option_is_on(coded):
    total = summary(coded)["total_words"]
    coded.options["code"] = {"comments": True, "diagrams": True}
    assert summary(coded)["total_words"] == total
    assert "Send the request" in listed(coded)["not translated yet"]
    coded.cli("translate")
    assert set(listed(coded)) == {
        "a docstring in code",
        "a diagram whose text cannot be translated",
    }


def test_each_cause_has_its_kind(site):
    site.config["theme"] = {"name": "material", "font": False}
    site.page("First point.\n\nSecond point.\n\nThird point.\n\nLast point\n")
    site.page("# Guide\n\nRead on.\n", "guide.md")
    site.page("# 안내\n\nRead on.\n", "guide.ko.md")
    site.cli("translate")
    site.correct("First point.", "첫 번째 요점입니다.")
    site.correct("Last point", "The last point.")
    site.correct("Second point.", "두 번째 `요점`입니다.")
    site.page("First point.\n\nSecond point.\n\nThird point.\n\nLast point\n\nNew idea.\n")
    site.options |= {"publish": "reviewed"}
    site.build(clean=False)
    kinds = listed(site)
    assert kinds["its Korean fails a check"] == ["Second point."]
    assert "Third point." in kinds["its Korean is not reviewed yet"]
    assert kinds["its Korean is the same as its English"] == ["Last point"]
    assert kinds["not translated yet"] == ["New idea."]
    assert kinds["in a page that a person translated"] == ["Read on."]
    assert "from the theme, a plugin or a script" not in kinds
    assert listed(site, "guide.md") == {}


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_the_built_site_repeats_nothing_that_the_sources_have(site, model, host):
    site = ZensicalSite(site.root, model) if host == "zensical" else site
    site.options |= {"provider": "none", "checks": {"missing": "warning"}}
    site.page("# Start\n\nRun `make` and see [the guide](guide.md).\n\n## Using `make` well\n")
    site.page("# Guide\n\n![A small cat](https://example.com/cat.png)\n", "guide.md")
    before = listed(site)["not translated yet"]
    site.build()
    kinds = listed(site)
    assert kinds["not translated yet"] == before
    assert not set(before) & set(kinds.get("from the theme, a plugin or a script", ()))
    assert "English in the built site, though it has Korean" not in kinds


def test_a_build_that_is_older_than_the_korean_is_told_apart(site):
    site.page("Open the small door.\n")
    provider, site.options["provider"] = site.options["provider"], "none"
    site.build(clean=False)
    site.options["provider"] = provider
    site.cli("translate")
    assert "Open the small door." in listed(site)["English in the built site, though it has Korean"]
    assert "Build again" in site.cli("status") and summary(site)["share"] <= 1


def test_opted_out_text_is_counted_and_never_quoted(site):
    site.config["markdown_extensions"] = ["attr_list", "toc"]
    site.options |= {"exclude": ["deal.md"], "provider": "none", "checks": {"missing": "warning"}}
    site.page("# Falcon takeover\n\nWe buy Falcon in May.\n\n| Falcon |\n| - |\n", "deal.md")
    site.page('# Start\n\nAsk <span translate="no">Falcon</span>.\n\n## Falcon {translate=no}\n')
    add_hook(
        site,
        """
        from pathlib import Path

        def on_post_build(config):
            Path(config.site_dir, "all.html").write_text("<p>We buy Falcon in</p><p>Falcon</p>")
        """,
    )
    site.build()
    listing = site.cli("leftovers")
    assert "Falcon" not in listing and "Falcon" not in str(listed(site))
    assert "# a page that is opted out\n    docs/deal.md\n" in listing
    words = {kind["reason"]: kind["words"] for kind in summary(site)["kinds"]}
    assert (words["a page that is opted out"], words["opted out"]) == (8, 2)


@pytest.mark.parametrize("name", ["find.js", "find.min.js"])
def test_what_a_sites_script_shows_is_listed(site, name):
    site.page("# Start\n")
    site.page(
        'a.innerHTML="",show(list,"wide");b.textContent=`${count} matches`;'
        'c.innerText=".wide {margin: auto}";d.textContent="No matches";e.innerHTML="<a id="+f',
        name,
    )
    site.build()
    assert listed(site)["from the theme, a plugin or a script"] == ["matches", "No matches"]


def test_the_words_of_a_snippet_hide_no_english(site):
    site.config["exclude_docs"] = "links.md"
    site.page("# Start\n")
    site.page("[Download the kit]: https://example.com/kit\n", "links.md")
    add_hook(site, "def on_post_page(output, **_): return output + '<p>Download</p>'")
    site.build()
    assert "Download" in listed(site)["from the theme, a plugin or a script"]


def test_english_from_a_plugin_that_nobody_has_met_is_listed(site):
    site.config["site_description"] = "All about lanterns"
    site.page("# Paper lanterns\n\nFold the paper twice, and then glue the edge.\n")
    site.page('{"title": "Paper lanterns"}', "schema.json")
    add_hook(
        site,
        """
        from pathlib import Path

        FILES = {
            "news.atom": "<feed><subtitle>All about lanterns</subtitle><entry><summary>"
            "Fold the paper twice, and then gl…</summary></entry></feed>",
            "related.json": '[{"id": "home", "name": "Paper lanterns"}]',
            "extra/index.html": '<b data-hint="Hold to zoom">보기</b><p>Written by 김</p>',
        }

        def on_post_build(config):
            for name, text in FILES.items():
                path = Path(config.site_dir, name)
                path.parent.mkdir(exist_ok=True)
                path.write_text(text, "utf-8")
        """,
    )
    site.build()
    assert ko("All about lanterns") in site.read("site/ko/index.html")
    kinds = listed(site)
    assert sorted(kinds["from the theme, a plugin or a script"]) == ["Hold to zoom", "Written by"]
    copied = kinds["English in the built site, though it has Korean"]
    assert "Fold the paper twice, and then gl…" in copied and copied.count("Paper lanterns") == 1
    assert "Paper lanterns\n    site/ko/related.json\n" in site.cli("leftovers")


@pytest.mark.parametrize(
    ("html", "english"),
    [
        ('<meta property="og:title" content="Big news">', ["Big news"]),
        ('<meta name=viewport content="width=device-width, initial-scale=1">', []),
        ("<a data-md-component=search data-media=None title=Find>", ["Find"]),
        ('<input type="submit" value="Send it"><option value="dark">', ["Send it"]),
        ('<a title="&lt;code&gt;load&lt;/code&gt; in full">', ["in full"]),
        ('<script type="application/json">{"a b": ["Copy it", "x.y"]}</script>', ["Copy it"]),
        ('<script type="application/json">{"broken": "Copy it"</script>', []),
        ("<script>if (a < b) button.textContent = 'Show more'</script>", ["Show more"]),
        ("<svg><text>Web <tspan>server</tspan></text><style>a b</style></svg>", ["Web server"]),
        ("<th>RETURNS</th><td>https://example.com/some/page</td>", ["RETURNS"]),
        ("<p>Visual Studio Code를 엽니다. Last update: 어제</p>", ["Last update"]),
        ('<p translate="no" title="Kept">Kept</p><pre title="Code">x = one</pre>', ["Code"]),
    ],
)
def test_what_a_page_shows(html, english):
    assert english_left(html) == english


@pytest.mark.parametrize(
    ("name", "text", "english"),
    [
        ("a.xml", "<rss><ttl>Never</ttl><title>Big &amp;amp; new</title></rss>", ["Big & new"]),
        ("a.rss", "<rss ><description><![CDATA[<p>Hi <code>ls</code></p>]]></description>", ["Hi"]),
        ("a.xml", '<feed xmlns=""><category term="Tools"/></feed>', ["Tools"]),
        ("a.xml", "<project><description>No feed</description></project>", []),
        ("a.json", '{"version": "jsonfeed.org/1", "language": "ko", "tags": ["news"]}', ["news"]),
        ("a.js", "a.innerHTML = `Step ${count} done`; log('No reader')", ["Step done"]),
    ],
)
def test_what_other_files_show(tmp_path, name, text, english):
    (tmp_path / name).write_text(f"\ufeff{text}", "utf-8")
    (tmp_path / "folder.html").mkdir()
    assert english_left_in_site(tmp_path) == {each: [name] for each in english}


WRITES_ALTERNATES = """
    import json
    from pathlib import Path
    from urllib.parse import quote

    def on_post_build(config):
        links = [each["link"] for each in config.extra["alternate"]]
        if config.site_dir.endswith("ko") == {in_korean}:
            Path(config.site_dir, "empty").write_text("")
            Path(config.site_dir, "menu.json").write_text({spell}(links[0]))
"""


@pytest.mark.parametrize(
    ("in_korean", "spell", "file"),
    [(True, "json.dumps", "site/ko/menu.json"), (False, "quote", "site/menu.json")],
)
def test_a_stand_in_in_any_file_fails_the_build(site, in_korean, spell, file):
    site.config["theme"] = {"name": "material", "font": False}
    site.page("Some words.\n")
    add_hook(site, WRITES_ALTERNATES.format(in_korean=in_korean, spell=spell))
    build = site.build(clean=False)
    assert build.is_aborted and f"another language in {file}. " in build.warnings[-1]


def test_a_site_may_write_about_the_stand_in(site):
    site.plugins = ["search"]
    site.page('# Start\n\nLook for `<a href="#ko-translate:ko">` in the page.\n')
    site.build()
    assert "#ko-translate:ko" in site.read("site/ko/search/search_index.json")
    add_hook(
        site,
        """
        from pathlib import Path

        def on_post_build(config):
            Path(config.site_dir, "all.html").write_text("<a href=#ko-translate:fr>")
        """,
    )
    assert "site/all.html and 1 more file" in site.build(clean=False).warnings[-1]
