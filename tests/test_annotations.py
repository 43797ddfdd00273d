"""Material's annotation markers are slots, and Korean from before that is kept where it is right."""

from mkdocs_ko_translate.markup.document import Document

PAGE = """
The worker (1) reads the **long** queue (2) every night.
{ .annotate }

1. A process.
2. A list.

!!! note annotate "Mind the limit (1)"

    It holds for (1) each project.

Pick (1) or else (2).
"""
FIRST = "The worker <x1/> reads the <b2>long</b2> queue <x3/> every night."


def test_markers_are_slots_only_where_material_looks_for_them():
    html = '<div class="annotate"><p>Do <b>it (1)</b> (2020)</p></div><p>Or (1) not</p>'
    texts = [segment.text for segment in Document(html).segments]
    assert texts == ["Do <b1>it <x2/></b1> (2020)", "Or (1) not"]


def test_a_reply_that_respells_a_marker_is_repaired(site, model):
    site.config["markdown_extensions"] = ["attr_list", "admonition"]
    site.page(PAGE)
    model.korean[FIRST] = [
        "워커（1）는 매일 밤 <b2>긴</b2> 대기열 2를 읽습니다.",
        "워커<x1/>는 매일 밤 <b2>긴</b2> 대기열<x3/>을 읽습니다.",
    ]
    site.cli("translate")
    site.build()
    assert "워커(1)는 매일 밤 긴 대기열(2)을 읽습니다." in site.text()
    entry = site.po().find("The worker (1) reads the **long** queue (2) every night.")
    assert entry.msgstr == "워커(1)는 매일 밤 **긴** 대기열(2)을 읽습니다."
    site.cli("export", "out")
    assert "워커(1)는 매일 밤 <strong>긴</strong> 대기열(2)을" in site.read("out/docs/index.md")


def test_korean_from_when_markers_were_prose_is_paid_for_again_only_if_it_lost_one(site, model):
    site.config["markdown_extensions"] = ["attr_list", "admonition"]
    model.korean |= {
        "The worker (1) reads the <b1>long</b1> queue (2) every night.": (
            "매일 밤 <b1>긴</b1> 대기열(2)을 워커(1)가 읽습니다."
        ),
        "Mind the limit (1)": "제한 사항 1",
    }
    site.page(PAGE.replace("annotate", "plain"))  # which gives the segments of that time
    site.build()
    model.calls.clear()
    site.page(PAGE)
    site.build()
    assert "매일 밤 긴 대기열(2)을 워커(1)가 읽습니다." in site.text()
    assert model.lines == ["Mind the limit <x1/>"]
