"""A reviewer may restyle emphasis and repoint links. A model may not, and nobody adds a script."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_ko_translate.checks.fault import errors_in
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.markup.carry_over import carry_over
from mkdocs_ko_translate.markup.inline import english_of, from_markdown, to_markdown
from mkdocs_ko_translate.markup.renderer import COMMON_EXTENSIONS, Renderer
from mkdocs_ko_translate.storage.catalog import Entry, FileChange, save

RENDERER = Renderer(COMMON_EXTENSIONS)
LINK = "Read [the guide](https://a.example/en) first."
ALLOWED = {
    "dropped": ("It is *never* kept.", "보관하지 않습니다.", "보관하지 않습니다."),
    "changed": (
        "It is *always* kept.",
        "**항상** 보관합니다.",
        "<strong>항상</strong> 보관합니다.",
    ),
    "added": ("Keep it.", "<b>꼭</b> *보관*하세요.", "<strong>꼭</strong> <em>보관</em>하세요."),
    "link": (
        LINK,
        "[**안내서**](https://a.example/글_(예)?a=1&b=2)를 읽으세요.",
        '<a href="https://a.example/글_(예)?a=1&amp;b=2"><strong>안내서</strong></a>를 읽으세요.',
    ),
    "two links, swapped": (
        "See [this](https://a.example/en/one){ .big } or [that](https://b.example/en/two).",
        "[저것](https://b.example/ko/two)이나 [이것](https://a.example/ko/one){ .big }을 보세요.",
        '<a href="https://b.example/ko/two">저것</a>이나 '
        '<a class="big" href="https://a.example/ko/one">이것</a>을 보세요.',
    ),
    "link around code": (
        "Call [`fetch`](https://a.example/en/) now.",
        "[`fetch`](https://a.example/ko/)를 호출하세요.",
        '<a href="https://a.example/ko/"><code>fetch</code></a>를 호출하세요.',
    ),
}


def rendered(english, korean, *, by_person=True):
    """Give the HTML, or None if the Korean is refused."""
    document = RENDERER.document(english)
    segment = document.segments[0]
    tagged = from_markdown(segment, korean, by_person=True)
    faults = errors_in(Policy().judge(segment, tagged, by_person=by_person).faults)
    if any(fault.rule in ("slots", "structure", "markup") for fault in faults):
        return None
    return document.render({segment: tagged}.get)


@pytest.mark.parametrize(("english", "korean", "html"), ALLOWED.values(), ids=ALLOWED)
def test_only_a_person_may(english, korean, html):
    assert rendered(english, korean) == f"<p>{html}</p>"
    assert rendered(english, korean, by_person=False) is None
    segment = RENDERER.document(english).segments[0]
    again = to_markdown(segment, from_markdown(segment, korean, by_person=True))
    assert rendered(english, again).replace("%28", "(").replace("%29", ")") == f"<p>{html}</p>"


@pytest.mark.parametrize(
    "korean",
    [
        "안내서를 읽으세요.",
        "[안내서](javascript:alert(1))를 읽으세요.",
        "[안내서](data:text/html,x)를 읽으세요.",
        "[안내서](//b.example)를 읽으세요.",
        "![안내서](https://b.example/x.png)를 읽으세요.",
        "[안내서](https://a.example/en)와 [글](https://b.example)을 읽으세요.",
        '[안내서](https://a.example/en)를 <b onclick="x()">꼭</b> 읽으세요.',
        "*[안내서*](https://b.example)를 읽으세요.",
        "<b1 https://b.example>안내서</b1 https://b.example>를 읽으세요.",
        " ",
    ],
)
def test_a_person_may_not(korean):
    assert rendered(LINK, korean) is None


DEFINITIONS = "\n\n[one]: 1.md\n[two]: 2.md\n"
OWN_LINK = "[글](https://a.example/ko)과 `a`"


@pytest.mark.parametrize(
    ("old", "new", "korean", "carried"),
    [
        ("Use [a](1) or [b](2).", "Use [a](2) or [b](1).", "[나](2), [가](1)", "[나](1), [가](2)"),
        ("Use [a](1) or [b](1).", "Use [a](2) or [b](2).", "[나](1), [가](1)", "[나](2), [가](2)"),
        ("Use [a](1) or [b](1).", "Use [a](1) or [b](2).", "[나](1), [가](1)", None),
        ("Use [a][one], not [b][one].", "Use [a][one], not [b][two].", "[나][one] [가][one]", None),
        (
            "Use [one], not [two].",
            "Use [one](3), not [two](4).",
            "[둘][two] [하나][one]",
            "[둘](4) [하나](3)",
        ),
        ("Use `a`, `a` and `a`.", "Use `a`, `b` and `a`.", "`a`, `a`, `a`", None),
        ("Use `a` with `b`.", "Use `b` with `c`.", "`b`와 `a`", "`c`와 `b`"),
        ("Use `a` with `b`.", "Use `c` with `b`.", "그것과 `b`", None),
        ("Use ![a](1) or ![a](1).", "Use ![a](1) or ![a](2).", "![a](1), ![a](1)", None),
        (
            "Use ![a](1.png) now.",
            'Use <img src="1.png"> now.',
            "![a](1.png) 사용",
            '<img src="1.png"> 사용',
        ),
        ("Use **`a`** now.", "Use __`b`__ now.", "**`a`** 사용", "__`b`__ 사용"),
        ("Use ***both*** now.", "Use ___both___ now.", "***둘*** 사용", "_**둘**_ 사용"),
        ("Use *this* now.", "Use <i>this</i> now.", "지금 사용", "지금 사용"),
        ("From 1.0 to 1.0.", "From 1.0 to 2.0.", "1.0에서 1.0까지", None),
        ("From _1.0_ to 2.0.", "From *2.0* to 3.0.", "_1.0_에서 2.0까지", "*2.0*에서 3.0까지"),
        (
            "See https://a.example/1 now.",
            "See <https://b.example> now.",
            "https://a.example/1 참고",
            "<https://b.example> 참고",
        ),
        ("Use [this](1) or that.", "Use this or [that](1).", "[이것](1)이나 저것", None),
        ("Use [this](1).", "Use *this*.", "[이것](1) 사용", None),
        ("Use `this`.", "Use 1.0.", "`this` 사용", None),
        (
            'Ask <a href="1" translate="no">Kim</a>.',
            "Ask [Kim](1).",
            '<a href="1" translate="no">Kim</a> 문의',
            None,
        ),
        (
            "See [it](https://a.example/1), `a`.",
            "See [it](https://a.example/2), `a`.",
            OWN_LINK,
            None,
        ),
        (
            "See [it](https://a.example/10), `a`.",
            "See [it](https://a.example/1), `a`.",
            OWN_LINK,
            None,
        ),
        (
            "See [it](https://a.example/1), `a`.",
            "See [it](https://a.example/1), `b`.",
            OWN_LINK,
            OWN_LINK.replace("`a`", "`b`"),
        ),
        (
            'See <a href="https://a.example/1">it</a>, `a`.',
            "See [it](https://a.example/1), `a`.",
            OWN_LINK,
            OWN_LINK,
        ),
    ],
)
def test_korean_carries_over_only_where_each_piece_is_certain(old, new, korean, carried):
    before, after = (RENDERER.document(text + DEFINITIONS).segments[0] for text in (old, new))
    assert carry_over(after, english_of(before), korean, by_person=True) == carried


PIECES = """[ ]( ) https://b.example/ " ' onclick=x <script> <b> </b> <a href=" > </a> * ** &quot;
    { } &#34; &lt; javascript: \\ `
    글 [글](https://b.example/ <a\thref="https://b.example/""".split(" ")


@given(st.lists(st.sampled_from(PIECES), max_size=6), st.lists(st.sampled_from(PIECES), max_size=4))
def test_nothing_that_a_reviewer_writes_becomes_a_script(inside, after):
    html = rendered(LINK, f"[글](https://b.example/{''.join(inside)}){''.join(after)}")
    for tag in BeautifulSoup(html or "", "html.parser").find_all(True):
        assert tag.name in ("p", "a", "em", "strong") and set(tag.attrs) <= {"href"}
        assert tag.get("href", "https://").startswith("https://")


def test_it_reaches_the_site_the_report_and_the_export(site):
    site.config["markdown_extensions"] = ["attr_list", "fenced_code"]
    site.options, site.config["theme"] = {"provider": "none"}, "readthedocs"
    sentence = "Replace\n\n```\nold\n```\n\nwith\n\n```\nnew\n```"
    english = "\n\n".join(case[0] for case in ALLOWED.values())
    site.page(
        f"---\ntitle: A title\n---\n{english}\n\n![A cat](https://a.example/c.png)\n\n{sentence}\n"
    )
    others = {
        "A title": "**제목**",
        "A cat": "**고양이**",
        "Replace": " ",
        "with": "위 코드를 바꾸세요.",
    }
    entries = [Entry(*case[:2]) for case in (*ALLOWED.values(), *others.items())]
    save(site.root / "translations/ko", {"index.po": FileChange([], entries)})
    site.build(strict=True)
    expected = [case[2] for case in ALLOWED.values()]
    paragraphs = [p.decode_contents() for p in site.content().select("p")]
    assert paragraphs[:6] == expected and paragraphs[7:] == ["", others["with"]]
    assert site.content().img["alt"] == "고양이" and ">제목</a>" in site.read("site/ko/index.html")
    assert site.cli("check").count("a link leads to https://") == 4
    site.cli("export", "out")
    exported = BeautifulSoup(
        RENDERER.html(site.read("out/docs/index.md").split("---")[2]), "html.parser"
    )
    shown = [
        p.decode_contents().strip().replace("%28", "(").replace("%29", ")") for p in exported("p")
    ]
    assert shown[-9:-3] == expected and shown[-2:] == ["", others["with"]]
