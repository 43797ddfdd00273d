"""Comments, docstrings and diagram labels come out in Korean, and their code as it was."""

import ast
import re
import textwrap

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String
from pymdownx.superfences import fence_code_format

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.export.page import PageExport
from mkdocs_ko_translate.markup import code_blocks
from mkdocs_ko_translate.markup.code_blocks import ALL_CODE
from mkdocs_ko_translate.markup.inline import english_of
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.segment import TAG, escape
from tests.support.model import pseudo_korean as ko
from tests.support.reviewer import MATERIAL, Reviewer
from tests.support.server import serving
from tests.support.zensical import ZensicalSite

MERMAID = {"name": "mermaid", "class": "mermaid", "format": fence_code_format}
FENCES = Renderer(
    ["pymdownx.superfences", "attr_list", "md_in_html", "admonition"],
    {"pymdownx.superfences": {"custom_fences": [MERMAID]}},
)
ALL_ON = dict.fromkeys(ALL_CODE, True)
MERMAID_YAML = """\
markdown_extensions:
  - md_in_html
  - attr_list
  - pymdownx.superfences:
      custom_fences:
        - {name: mermaid, class: mermaid, format: !!python/name:pymdownx.superfences.fence_code_format ''}
"""  # noqa: E501


def document(language, code, renderer=FENCES):
    return renderer.document(f"```{language}\n{textwrap.dedent(code).strip()}\n```", code=ALL_CODE)


def english(page):
    return [english_of(segment) for segment in page.segments if segment.is_in_code]


def code_of(html):
    soup = BeautifulSoup(html, "html.parser")
    for number in soup.select(".linenos"):
        number.decompose()
    return soup.find("pre").get_text()


def pseudo(segment):
    return ko(segment.text)


FOUND = {
    "wrapped lines": (
        "python",
        """
        # Wait a little, or the server
        # will refuse `get(url)` and max_tries.
        #
        # - First this
        #   and its rest
        # - Then that
        a = 1  # The first
        b = 2  # The second,
               # which goes on
        """,
        [
            "Wait a little, or the server will refuse `get(url)` and max_tries.",
            "First this and its rest",
            "Then that",
            "The first",
            "The second, which goes on",
        ],
    ),
    "directives and output": (
        "python",
        """
        #!/usr/bin/env python
        # -*- coding: utf-8 -*-
        # fmt: off
        import a  # noqa: F401 is what we want
        b = 1  # type: ignore[misc]
        c = 2  # Keep it small  # pylint: disable=all
        d = 3  # (1)!
        e = 4  # Hidden by the marker (2)!
        f = 5  # Raise this (3)
        # --8<-- [start:main]
        print(f)
        #> this is what it prints
        # Then we go on
        """,
        ["Keep it small", "Raise this", "Then we go on"],
    ),
    "dead code": (
        "python",
        """
        # Or do it by hand
        # from tools import the_thing
        # result = fetch("all of the things")
        # client.send(
        #     one, two and three
        # )
        # /// script
        # needs a new version
        # ///
        # k = how many to keep
        """,
        ["Or do it by hand", "k = how many to keep"],
    ),
    "licence": (
        "js",
        "/*\n * Copyright (c) 2020 Someone\n *\n * Use it as you like.\n */\n\n// Start here",
        ["Start here"],
    ),
    "docstrings": (
        "python",
        '''
        """About the module."""
        def add(a, b: dict[str, int]) -> None:  # Plain enough
            r"""Add two numbers, and
            give the sum.

            Args:
                a (int): The first one,
                    which is small.

            >>> add(1, 2)
            the sum is three

            Parameters
            ----------
            b : dict of str
                The other one.
            """
            print(a)
            """
            This is shown output
            """
        def raw():
            b"""Bytes take no Hangul."""
        ''',
        [
            "About the module.",
            "Plain enough",
            "Add two numbers, and give the sum.",
            "The first one, which is small.",
            "The other one.",
        ],
    ),
    "jsdoc": (
        "js",
        """
        /**
         * Send it to the server.
         * @param {string} url - Where it goes
         * @returns {Promise<void>} When it is done
         * @type {import('a').B}
         * @example
         * send it like this
         */
        // eslint-disable-next-line no-console because we can
        /* @__PURE__ */ go() // => the value that it gives
        """,
        ["Send it to the server.", "Where it goes", "When it is done"],
    ),
    "go": (
        "go",
        "//go:build linux\n// +build linux\n\n// Run the job\nf()\n// Output:\n// the job is done",
        ["Run the job"],
    ),
    "cgo": ("go", '// int the answer is here\nimport "C"', []),
    "another encoding": ("python", "# coding: ascii\n\n# Say it here", []),
    "dockerfile": (
        "docker",
        "# syntax=docker/dockerfile:1\n# escape=`\n# Start small\nFROM alpine",
        ["Start small"],
    ),
    "terminal": (
        "console",
        "// Try it first\n$ ls  # List them all\n# apt install the thing\nAll of it is here",
        ["Try it first", "List them all"],
    ),
    "c": ("c", "#include <a.h>\n#define A 1 /* The only one */", ["The only one"]),
    "html": ("html", "<!-- more -->\n<!-- Put it\n     right here -->", ["Put it right here"]),
    "yaml": (
        "yaml",
        "# Pick a name\n# name: my site\nname: a # not that",
        ["Pick a name", "not that"],
    ),
    "no space after the marker": (
        "yaml",
        "#cloud-config\n\n#SBATCH --time 1\n\n#keep this one short",
        ["keep this one short"],
    ),
    "ruby": ("ruby", "=begin\nSay it here\n=end", ["Say it here"]),
    "haskell": ("haskell", "{-# LANGUAGE GADTs #-}\n-- Say it here", ["Say it here"]),
    "no language": ("", "# Not known to be a comment", []),
    "unknown language": ("nonsense", "# Not known to be a comment", []),
    "flowchart": (
        "mermaid",
        """
        graph LR
          %% a [comment here]
          A[Ask for it] -->|if so| B{Is it valid?} -- or not --> C(["Stop (now)"]) --> Plain
          subgraph g [The group]
            D[/One<br>two/] -.-> E@{ shape: rect, label: "New shape" }
          end
          style A fill:#f9f
          click A "/guide/"
        """,
        [
            "Ask for it",
            "if so",
            "Is it valid?",
            "or not",
            "Stop (now)",
            "The group",
            "One<br>two",
            "New shape",
        ],
    ),
    "sequence": (
        "mermaid",
        """
        sequenceDiagram
          participant A as The client
          loop Every minute
            A->>+Server: Are you there?
          end
          Note over A,Server: All is well
        """,
        ["The client", "Every minute", "Are you there?", "All is well"],
    ),
    "state": (
        "mermaid",
        'stateDiagram-v2\nstate "At rest" as s\n[*] --> s:::bad : Start it\nclassDef bad fill:red',
        ["At rest", "Start it"],
    ),
    "class": (
        "mermaid",
        'classDiagram\nA "1" --> "0..*" B : owns some\nA : +int age\nnote for A "Rarely used"',
        ["owns some", "Rarely used"],
    ),
    "another diagram": ("mermaid", 'pie\n  "Dogs and cats" : 3', []),
}


@pytest.mark.parametrize(("language", "code", "expected"), FOUND.values(), ids=FOUND)
def test_only_prose_is_taken(language, code, expected):
    page = document(language, code)
    assert english(page) == expected
    assert page.render(lambda segment: segment.text) == page.html
    before, after = code_of(page.html).split("\n"), code_of(page.render(pseudo)).split("\n")
    changed = {old for old, new in zip(before, after, strict=True) if old != new}
    assert changed == {"".join(line) for segment in page.segments for line in segment.lines}


HIGHLIGHTERS = {
    "table": ("pymdownx.highlight", {"linenums": True, "anchor_linenums": True, "line_spans": "s"}),
    "inline": ("pymdownx.highlight", {"linenums": True, "linenums_style": "inline"}),
    "pymdownx": ("pymdownx.highlight", {"linenums": True, "linenums_style": "pymdownx-inline"}),
    "browser": ("pymdownx.highlight", {"use_pygments": False}),
    "codehilite": ("codehilite", {"linenums": True}),
    "plain fences": ("fenced_code", {}),
}


@pytest.mark.parametrize(("extension", "options"), HIGHLIGHTERS.values(), ids=HIGHLIGHTERS)
def test_every_highlighter_keeps_its_markup_and_its_lines(extension, options):
    fences = "pymdownx.superfences" if "pymdownx" in extension else "fenced_code"
    renderer = Renderer([fences, extension], {extension: options})
    code = "/* Keep a < b & c here,\n * or else it fails (1)\n */\nint a = 1 < 2;"
    page = document('c hl_lines="2"' if "linenums" in options else "c", code, renderer)
    html = page.render(lambda _: "여기서는 a &lt; b & c를 지키세요. 아니면 실패합니다")
    expected = "/* 여기서는 a < b & c를 지키세요.\n * 아니면 실패합니다 (1)\n */\nint a = 1 < 2;"
    assert code_of(html).strip() == expected
    assert re.findall("<[^>]*>", html) == re.findall("<[^>]*>", page.html)


def test_a_line_that_comes_back_word_for_word_keeps_its_place():
    page = document("sh", "# Install it first\n# pip install thing\n# and then run it")
    html = page.render(lambda _: "먼저 설치합니다 pip install thing 그런 다음에 바로 실행합니다")
    assert (
        code_of(html) == "# 먼저 설치합니다\n# pip install thing\n# 그런 다음에 바로 실행합니다\n"
    )


def test_a_notebook_has_its_cells_translated_and_never_their_output():
    cell = FENCES.html("```python\n# Load the data\n```")
    editor = f'<div class="jp-CodeMirrorEditor"><span hidden="">Copied!</span>{cell}</div>'
    html = f'{editor}<div class="jp-OutputArea">{cell}</div>'
    assert english(FENCES.document(html, code=ALL_CODE)) == ["Load the data"]


@pytest.mark.parametrize(
    ("language", "code", "korean"),
    [
        ("c", "// Do it here\nint a;", "여기서 실행 \\"),
        ("c", "// Do it here\nint a;", "여기서 실행??/"),
        ("c", "/* Do it here*/", "여기서 */ 실행"),
        ("rust", "/* Do it here */", "여기서 /* 실행"),
        ("java", "// Do it here", "여기서 \\u000a 실행"),
        ("php", "<?php // Do it here", "여기서 ?> 실행"),
        ("xml", "<!-- Do it here -->", "여기서 -- 실행"),
        ("xml", "<!--Do it here-->", "여기서 실행-"),
        ("python", '"""Do it here"""', '여기서 "실행"'),
        ("python", "# Do it here", "여기서 coding: ascii"),
        ("python", "# Do it here", "type: 여기서 실행"),
        ("python", "# Do it here", "여기서 실행 (1)"),
        ("mermaid", "graph LR\nA[Do it here]", "direction TB 실행"),
        ("mermaid", "graph LR\nA--Do it here-->B", "x 실행"),
    ],
)
def test_korean_that_a_compiler_would_mind_is_refused_even_from_a_person(language, code, korean):
    (segment,) = document(language, code).segments
    errors = Policy().judge(segment, escape(korean), by_person=True).errors
    assert "could change the code" in errors[0].message
    assert Policy().judge(segment, "여기서 실행(선택 사항), 'a-b' 참고?").passes


def test_html_in_a_label_keeps_its_order():
    (segment,) = document("mermaid", "graph LR\nA[Ask <b>right now</b>]").segments
    assert Policy().judge(segment, "<x1/>지금<x2/> 요청").passes
    assert not Policy().judge(segment, "<x2/>지금<x1/> 요청").passes


HOSTILE = [
    *"\"'`\\\n\r\u2028()[]{}<>|#;:&%*/-=?!$@ ",
    *('"""', "'''", "*/", "/*", "-->", "?>", "</script>", "]]", "#}", "*)", "=end", "\\u", "한글"),
]
BLOCKS = [
    ("python", 'def f():\n    """Do it\n    right here"""\n    return 1  # Give `one` back\n'),
    ("c", "/* Do it\n * right here*/ int a; // And this\nint b;"),
    ("html", "<!-- Do it here --><script>\n// And this\na = 1\n</script>"),
    ("lua", "--[[ Do it here ]] a = 1 -- And this\nb = 2"),
    ("ocaml", "(* Do it here *) let a = 1"),
    ("jinja", "{# Do it here #}{{ a }}"),
    ("sh", "# Do it here\necho a # And this\necho b"),
]
PAGES = {language: document(language, code) for language, code in BLOCKS}


def tokens_outside_prose(language, code):
    tokens = get_lexer_by_name(language).get_tokens(code)
    return [(kind, text) for kind, text in tokens if kind not in Comment and kind not in String.Doc]


@settings(max_examples=400)
@given(st.sampled_from(BLOCKS), st.booleans(), st.data())
def test_no_reply_changes_code(block, is_checked, data):
    """The proof must hold by itself, and the checks must leave it nothing to find."""
    page, korean = PAGES[block[0]], {}
    for segment in page.segments:
        pieces = map(escape, data.draw(st.lists(st.sampled_from(HOSTILE), max_size=5)))
        reply = "".join(data.draw(st.permutations([*pieces, "글", *TAG.findall(segment.text)])))
        if not (is_checked and Policy().judge(segment, reply, by_person=True).errors):
            korean[segment] = reply
    before, after = code_of(page.html), code_of(page.render(korean.get))
    assert tokens_outside_prose(block[0], after) == tokens_outside_prose(block[0], before)
    assert after.count("\n") == before.count("\n")
    if is_checked:
        assert all(html for _, html in page.render_code(korean.get))
    if is_checked and block[0] == "python":
        assert ast.dump(ast.parse(after).body[0].body[1]) == "Return(value=Constant(value=1))"


@settings(max_examples=200)
@given(st.lists(st.sampled_from([piece for piece in HOSTILE if piece.isprintable()]), max_size=6))
def test_no_reply_ends_a_label(pieces):
    page = document("mermaid", "graph LR\nA[Ask for it] -- if so --> B{Is it} -->|or not| C")
    after = code_of(page.render(lambda _: escape("".join(pieces) + "글")))
    label = r"(?:[\w,.?! /-]|#\d+;)*글"
    assert re.fullmatch(
        rf"graph LR\nA\[{label}\] -- {label} --> B\{{{label}\}} -->\|{label}\| C", after
    )
    assert after.count("--") == 3


def test_a_dotted_arrow_takes_no_full_stop():
    page = document("mermaid", "graph LR\nA -. try again .-> B[Stop it.]")
    after = code_of(page.render(lambda _: "합니다."))
    assert after == "graph LR\nA -. 합니다#46; .-> B[합니다.]"


def test_export_puts_korean_into_indented_and_quoted_fences():
    block = "```c\n\t// Do it\n\t// right here\nint a; // Once more\nint a; // Once more\n```\n"
    diagram = "```mermaid\ngraph LR\nA[Ask] --> B[Ask]\n```\n"
    source = f"!!! note\n\n{textwrap.indent(block, '    ')}\n{textwrap.indent(diagram, '> ')}"
    korean = {"Do it right here": "여기서 실행", "Once more": "한 번 더", "Ask": "요청(1)"}
    export = PageExport(source.replace("\n", "\r\n"), FENCES)
    expected = source.replace("Do it", "여기서").replace("right here", "실행")
    expected = expected.replace("Once more", "한 번 더").replace("Ask", "요청#40;1#41;")
    assert export.in_korean(lambda s: korean.get(s.text), str) == expected.replace("\n", "\r\n")


PAGE = '''
# Retry

Try it like this:

```python
def call(secret_token):
    """Call the server."""
    # Wait a little, or the server
    # will refuse the call
    sleep(1)
    # yum update now
```

```mermaid
graph LR
  A[Send the request] --> B
  click A "/project/guide/"
  click B href "https://example.com/project/guide/#top" _blank
  click C "https://other.example/project/guide/"
```
'''


@pytest.fixture
def coded(site):
    site.preamble = MERMAID_YAML
    site.config |= {"theme": MATERIAL, "site_url": "https://example.com/project/"}
    site.plugins = ["search"]
    site.page(PAGE)
    site.page("# Guide\n", "guide.md")
    return site


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_the_switches_from_off_to_on(coded, model, host):
    site = coded
    if host == "zensical":
        site = ZensicalSite(coded.root, model)
        site.config["site_url"] = coded.config["site_url"]
    model.korean["yum update now"] = "yum update now"

    def blocks():
        site.build()
        return [pre.get_text() for pre in site.content()("pre")]

    code, diagram = blocks()
    assert code == site.content("index.html").pre.get_text() and "Wait" not in model.heard
    assert re.findall('"(.*)"', diagram) == [
        "/project/ko/guide/",
        "https://example.com/project/ko/guide/#top",
        "https://other.example/project/guide/",
    ]
    model.calls.clear()
    site.options["code"] = {"comments": True, "diagrams": True}
    korean, korean_diagram = blocks()
    words = "Wait a little, or the server will refuse the call"
    assert sorted(model.lines) == ["Send the request", words, "yum update now"]
    assert "Try it like this" in model.heard and "secret_token" not in model.heard
    lines = korean.split("\n")
    assert " ".join(line.removeprefix("    # ") for line in lines[2:4]) == ko(words)
    assert lines[:2] + lines[4:] == code.split("\n")[:2] + code.split("\n")[4:]
    assert korean_diagram == diagram.replace("Send the request", ko("Send the request"))
    index = "site/ko/search.json" if host == "zensical" else "site/ko/search/search_index.json"
    assert ko("refuse") in site.read(index).encode().decode("raw_unicode_escape") + site.read(index)

    model.calls.clear()
    site.options["code"] = ALL_ON
    site.cli("translate")
    site.correct("Call the server.", "서버를 호출합니다.")
    assert '"""서버를 호출합니다."""' in blocks()[0]
    assert model.lines == ["Call the server."]
    site.cli("check")
    site.cli("export", "out")
    assert blocks()[0] in site.read("out/docs/index.md")


def test_dead_code_alone_is_paid_for_once(coded, model):
    coded.options["code"] = ALL_ON
    coded.page("")
    coded.build()  # for the site's other text
    model.calls.clear()
    coded.page("```sh\n# yum update now\n```")
    model.korean["yum update now"] = "yum update now"
    coded.build()
    coded.build()
    assert model.lines == ["yum update now"]


def test_a_reply_that_would_end_a_docstring_is_repaired(coded, model):
    coded.options["code"] = ALL_ON
    model.korean["Call the server."] = ['서버를 """ 호출합니다.', "서버를 호출합니다."]
    coded.build()
    assert '"""서버를 호출합니다."""' in coded.text() and "could change the code" in model.heard


def test_a_block_that_fails_the_proof_stays_in_english_with_a_warning(coded, model, monkeypatch):
    monkeypatch.setattr(code_blocks, "_TRAP", re.compile("(?!)"))  # as for a trap that is not known
    coded.options["code"] = ALL_ON
    model.korean["Call the server."] = '서버를 """ 호출합니다.'
    (warning,) = coded.build(clean=False).warnings
    assert 'index.md: the code block with "Call the server." stays in English' in warning
    assert coded.content().pre == coded.content("index.html").pre


def test_opt_outs_hold_in_code(coded, model):
    coded.options |= {"code": ALL_ON, "exclude": ["private.md"]}
    coded.preamble += "  - pymdownx.snippets\n"

    def fence(name, info="python"):
        return f"```{info}\n# Tell the {name} about it\n```\n\n"

    coded.page(fence("sixth"), "private.md")
    coded.page(
        fence("public")
        + fence("first", "{ .python .notranslate }")
        + fence("second", '{ .python translate="no" }')
        + f"<!-- ko-translate: off -->\n\n{fence('third')}<!-- ko-translate: on -->\n\n"
        + f'<div translate="no" markdown>\n{fence("fourth")}</div>\n\n'
        + f'<div class="termy" markdown><div translate="no" markdown>\n{fence("fifth")}</div></div>'
        + '\n\n--8<-- "docs/private.md"\n'
    )
    coded.build()
    assert re.findall(r"Tell the (\w+)", " ".join(model.lines)) == ["public"]
    assert set(re.findall(r"Tell the (\w+)", model.heard)) == {"public"}


def test_export_translates_the_comments_of_an_included_file(coded):
    coded.options["code"] = ALL_ON
    coded.preamble += "  - pymdownx.snippets\n"
    source = "\ufeff# Not on any page\r\nif a:\r\n\tgo()  # Start it\r\nstop()"
    coded.write("example.py", source.encode())
    coded.page('```python\n--8<-- "example.py:2"\n```\n')
    coded.cli("translate")
    coded.cli("export", "out")
    (copy,) = (coded.root / "out").rglob("example.py")
    assert copy.read_bytes().decode() == source.replace("Start it", ko("Start it"))


def test_a_source_listing_of_mkdocstrings(coded, model):
    coded.options["code"] = {"comments": True}
    coded.plugins = [{"mkdocstrings": {"handlers": {"python": {"paths": ["."]}}}}]
    coded.write("listed.py", 'def go():\n    """Go on."""\n    return 1  # The only answer\n')
    coded.page("::: listed.go\n")
    coded.build()
    assert f'"""Go on.""" return 1 # {ko("The only answer")}' in coded.text()


def test_a_comment_is_corrected_in_the_preview(coded, tab):
    coded.options["code"] = ALL_ON
    coded.cli("translate")
    with serving(coded, root="project/") as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.open(ko("refuse"))
        reviewer.save("잠시 기다리세요. 아니면 서버가 거부합니다")
        expect(reviewer.segment(ko("refuse"))).to_have_attribute("data-state", "reviewed")
        reviewer.keys.press("Escape")
        lines = "    # 잠시 기다리세요.\n    # 아니면 서버가 거부합니다\n"
        expect(tab.locator(".highlight code")).to_contain_text(re.compile(re.escape(lines)))
        reviewer.press("Labels")
        expect(tab.locator(".ko-translate-labels")).to_contain_text(ko("Send the request"))
