"""The Korean build is spared a parse only where the parse would give the very same."""

import gc
import re
import shutil

import pytest
from markdown.blockparser import BlockParser
from material.plugins.search.plugin import Parser

from mkdocs_ko_translate.hosts.mkdocs.compat.parse_sharing import ParseSharing
from mkdocs_ko_translate.hosts.mkdocs.compat.search import QuickIndexing
from mkdocs_ko_translate.translation.memory import TranslationMemory
from tests.support.site import CASES

EXTENSIONS = """
markdown_extensions:
  - toc: {permalink: true, slugify: !!python/object/apply:pymdownx.slugs.slugify {}}
  - pymdownx.snippets: {base_path: !relative $config_dir}
  - pymdownx.superfences
"""

HOOK = """
import pathlib, markdown

class Own(markdown.Extension):
    def extendMarkdown(self, md):
        pass

def on_page_markdown(markdown, page, config, files):
    is_korean = config.theme.get("language") == "ko"
    CHANGE
    return markdown
"""


@pytest.fixture
def parsed(monkeypatch):
    """The text of each parse, in either build."""
    texts, parse = [], BlockParser.parseDocument

    def noting(self, lines):
        texts.append("\n".join(lines))
        return parse(self, lines)

    monkeypatch.setattr(BlockParser, "parseDocument", noting)
    return texts


def test_the_site_is_the_same_as_with_two_parses(site, parsed, monkeypatch):
    shutil.copytree(CASES, site.root, dirs_exist_ok=True)
    site.preamble, site.config = site.read("mkdocs.yml"), {}
    site.plugins = ["search", {"blog": {"pagination_per_page": 1}}, "tags"]
    site.page("# Field *notes* &amp; <b>news</b>\n", "blog/index.md")
    site.page("# The `#!py 1` [first](index.md) ![post](a.png) -- ever\n", "titled.md")
    for day, heading in enumerate(["# A spring day", "## A summer day", ""], 1):
        post = f"---\ndate: 2024-01-0{day}\n---\n{heading}\n\nRead [this](../../titled.md).\n"
        site.page(post, f"blog/posts/{day}.md")

    def build():
        parsed.clear()
        warnings = site.build(clean=False).warnings
        paths = (p for p in site.root.glob("site/ko/**/*") if p.suffix in (".html", ".json"))
        return warnings, {path: path.read_text("utf-8") for path in paths}

    shared = build()
    characters = sum(map(len, parsed))
    monkeypatch.setattr(ParseSharing, "join", lambda self, config: None)
    assert build() == shared
    assert sum(map(len, parsed)) > 1.8 * characters


@pytest.mark.parametrize(
    ("change", "parses", "shown"),
    [
        ("", 1, 'href="b/"'),
        ("markdown += '\\n\\n`ko`' if is_korean else ''", 2, "<code>ko</code>"),
        ("pathlib.Path('part.txt').write_text(f'`{is_korean}`')", 2, "<code>True</code>"),
        ("config.mdx_configs['toc']['permalink'] = 'K' if is_korean else 'E'", 2, ">K</a>"),
        ("config.mdx_configs['toc']['slugify'] = lambda *_: str(is_korean)", 2, 'id="True"'),
        ("config.markdown_extensions.append(Own())", 2, 'href="b/"'),
    ],
)
def test_a_page_is_parsed_again_where_it_might_differ(site, parsed, change, parses, shown):
    site.preamble, site.config["hooks"] = EXTENSIONS, ["hook.py"]
    site.write("hook.py", HOOK.replace("CHANGE", change))
    site.write("part.txt", "`part`")
    site.page('# Garden\n\nSee [the beds](b.md).\n\n--8<-- "part.txt"\n')
    site.page("# Beds\n", "b.md")
    site.build()
    assert sum("Garden" in text for text in parsed) == parses
    assert shown in site.read("site/ko/index.html")


def test_links_follow_a_file_that_the_korean_build_moves(site):
    site.config["hooks"] = ["hook.py"]
    site.write(
        "hook.py",
        """
        def on_files(files, config):
            if config.site_dir.endswith("ko"):
                files.get_file_from_path("a.png").dest_uri = "moved.png"
        """,
    )
    site.write("docs/a.png", b"one")
    site.page("# Garden\n\n![](a.png)\n")
    site.build()
    assert site.content().img["src"] == "moved.png"


def test_anchors_are_validated_as_after_a_parse(site):
    """A person's page lacks the anchor, and the page that links to it is not parsed again."""
    site.config["validation"] = {"anchors": "warn"}
    site.page('# Garden\n\n<a id="gate"></a>See [the shed](b.md#shed).\n')
    site.page('# Beds\n\n<a id="shed"></a>Go to [the gate](index.md#gate).\n', "b.md")
    site.page("# 화단\n\n[대문](index.md#gate)으로 갑니다.\n", "b.ko.md")
    assert re.findall(r"anchor '(#\w+)'", site.build(clean=False).log) == ["#shed"]


@pytest.mark.parametrize("options", [{}, {"anchor_linenums": True, "line_spans": "line"}])
def test_search_has_the_same_index_without_the_tags_of_code(site, monkeypatch, options):
    site.plugins = ["search"]
    site.config["theme"] = "material"
    site.config["markdown_extensions"] = [{"pymdownx.highlight": options}, "pymdownx.superfences"]
    code = '```py hl_lines="1"\nif a < "b":  # & c\n\n    pass\n```\n\n```py linenums="1"\nx\n```'
    site.page(f"# Code\n\n{code}\n\n```\n \n```\n\nRead <span>this</span>\n<a>too</a>.")
    site.page(f"# More\n\n<div data-search-exclude>\n\n{code}\n\nSecret.</div>", "more.md")
    tags, handle = [], Parser.handle_starttag
    monkeypatch.setattr(Parser, "handle_starttag", lambda *tag: (tags.append(tag), handle(*tag)))

    def build():
        tags.clear()
        site.build()
        return site.read("site/ko/search/search_index.json"), len(tags)

    quick_index, quick_tags = build()
    monkeypatch.delattr(QuickIndexing, "on_config")
    index, all_tags = build()
    assert quick_index == index
    assert quick_tags < all_tags


def test_a_finished_build_leaves_the_process_as_it_was(site):
    def memories():
        gc.collect()
        return {id(each) for each in gc.get_objects() if type(each) is TranslationMemory}

    before, threshold = memories(), gc.get_threshold()
    site.page("# Title\n\nSome text.")
    site.build()
    assert memories() <= before
    assert gc.get_threshold() == threshold
