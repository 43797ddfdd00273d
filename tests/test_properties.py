"""For generated Markdown and any reply, the page stays safe. Seeded in conftest.py."""

import re

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.export.page import PageExport
from mkdocs_ko_translate.markup.inline import from_markdown, to_markdown
from mkdocs_ko_translate.markup.renderer import COMMON_EXTENSIONS, Renderer
from mkdocs_ko_translate.segment import TAG, escape
from mkdocs_ko_translate.translation.request.masking import tidy
from mkdocs_ko_translate.translation.request.reply import read_reply
from tests.support.site import structure

PYMDOWN = [
    f"pymdownx.{name}"
    for name in ("caret", "keys", "magiclink", "mark", "tilde", "smartsymbols", "arithmatex")
]
RENDERER = Renderer(
    [*COMMON_EXTENSIONS, "abbr", *PYMDOWN], {"pymdownx.betterem": {"smart_enable": "all"}}
)

PIECES = (
    """
    words|more text|**bold**|_slant_|***both***|**a *b* c**|`co*de`|[link](a.md "A title")|[guide]
    |[`x`](b.md)|![alt text](i.png)|<b>raw</b>|<kbd>K</kbd>|==marked==|~~gone~~|++ctrl+c++|$x_1$|CSV
    |https://example.com/a|[go](a.md){ .button }|a \\* b|1 < 2 & 3|[plain]|**[deep `y`](c.md)**
""".replace("\n    ", "")
    .strip()
    .split("|")
)
sentences = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(
    lambda p: f"Say {' '.join(p)} now"
)
blocks = st.sampled_from(
    ["{}", "## {}", "- {}", "> {}", "!!! note\n    {}", "| A |\n|---|\n| {} |", "Term\n:   {}"]
)
pages = st.lists(st.builds(str.format, blocks, sentences), min_size=1, max_size=3).map(
    lambda parts: "\n\n<!-- -->\n\n".join(parts) + "\n\n[guide]: g.md\n*[CSV]: Some values\n"
)
korean_words = st.lists(
    st.sampled_from(
        [
            *'을 은 설정 1~3개 5$와 ! (설명) (c) 2024. # * _ [ ] {.a} < & | \\ == ++ " : `'.split(),
            " ",
        ]
    ),
    max_size=3,
).map(lambda parts: escape("".join(parts)))


@st.composite
def reordered(draw, text):
    """Shuffle the slots at each level, with any Korean between them."""
    slots = list(re.finditer(r"<x\d+/>|<b(\d+)>(.*?)</b\1>", text))
    parts = [
        f"<b{m[1]}>{draw(reordered(m[2]))}</b{m[1]}>" if m[1] else m[0]
        for m in draw(st.permutations(slots))
    ]
    return tidy(
        draw(korean_words)
        + "".join(f"가{draw(korean_words)}".join(["", part]) for part in parts)
        + "나"
    )


def shape(html):
    return structure(BeautifulSoup(f"<div>{html}</div>", "html.parser").div)


@settings(max_examples=150)
@given(pages, st.data())
def test_any_order_of_slots_and_any_korean_keep_the_structure(page, data):
    document = RENDERER.document(page)
    korean = {segment: data.draw(reordered(segment.text)) for segment in document.segments}
    assert shape(document.render(korean.get)) == shape(document.html)
    assert document.render(lambda segment: None) == document.html


@settings(max_examples=150)
@given(pages, st.data())
def test_the_catalogs_notation_loses_nothing(page, data):
    document = RENDERER.document(page)
    by_text = {segment.text: data.draw(reordered(segment.text)) for segment in document.segments}
    korean = {segment: by_text[segment.text] for segment in document.segments}
    read_back = {
        segment: from_markdown(segment, to_markdown(segment, text))
        for segment, text in korean.items()
    }
    assert document.render(read_back.get) == document.render(korean.get)


@settings(max_examples=60)
@given(pages, st.data())
def test_an_export_keeps_the_structure(page, data):
    export = PageExport(page, RENDERER)
    korean = {segment: data.draw(reordered(segment.text)) for segment in export.document.segments}
    html = RENDERER.html(export.in_korean(korean.get, str))
    assert shape(html) == shape(export.document.html)
    assert "Say" not in html and "나" in html


NAMES = "C++ C++17 C# f() $HOME v2.1 3.11.7 T5 API s by 2, B 5 MB 40% a_b a.py GPT-3.5 .env - ( )"


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*NAMES.split(), " ", " ", " ", "**"]), min_size=1, max_size=6))
def test_the_policy_never_asks_for_more_than_the_english_has(pieces):
    """Or else no translation could pass."""
    for segment in RENDERER.document(f"Use {''.join(pieces)}").segments:
        assert {fault.rule for fault in Policy().judge(segment, segment.text).faults} <= {
            "untranslated"
        }


JUNK = "<p1> </p> <x1/> <x2/> <x3/> <b1> </b1> <b2> </b2> <x9/> "
JUNK += "<script> &lt;i&gt; &#60;u 설정 합니다. \" ' \n \x02 \ud800 \ufffc"
replies = st.lists(st.sampled_from(JUNK.split(" ")) | st.text(max_size=4), max_size=10).map("".join)


@settings(max_examples=300)
@given(pages, replies, st.booleans())
def test_any_reply_gives_a_safe_page_or_english(page, reply, keeps_tags):
    document = RENDERER.document(page)
    lenient = Policy(
        severities=dict.fromkeys(
            Policy().severities.keys() - {"slots", "structure", "markup"}, "off"
        )
    )

    def accepted(segment, reply=reply, keeps_tags=keeps_tags):
        tags = "가".join(TAG.findall(segment.text)) * keeps_tags
        korean = tidy(
            read_reply(f"<p1>가{reply}{tags}</p>", [("p", "")], is_complete=True).get(0, "")
        )
        return None if lenient.judge(segment, korean).faults else korean

    def tags_of(html):
        return sorted(
            (tag.name, *sorted(tag.attrs))
            for tag in BeautifulSoup(html, "html.parser").find_all(True)
        )

    assert all(accepted(segment, "설정", True) for segment in document.segments)
    assert tags_of(document.render(accepted).encode().decode()) == tags_of(document.html)
