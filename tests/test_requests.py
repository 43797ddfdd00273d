"""What the model is shown, and what of its reply is trusted."""

import re
import shutil

import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.translation.request.instructions import for_writer
from mkdocs_ko_translate.translation.request.reply import read_reply
from tests.support.model import LINE, pseudo_korean

TABLE = """
| Option | Meaning | Unit |
| --- | --- | --- |
| `size` | How much fits | Space |
| Paper | | Points |
"""


def notes(call):
    return "\n".join(message["content"] for message in call.body["messages"][1:-1])


def test_a_page_is_shown_in_order_with_its_code_spans_blocks_and_rows(site, model):
    site.page(f"# Setup\n\nRun `make <all>` here:\n\n```\nblock secret\n```\n{TABLE}")
    site.build()
    (call,) = model.writes
    assert call.segments.splitlines() == [
        "<h1>Setup</h>",
        "<p2>Run `make &lt;all>` here:</p>",
        "<code/><tr/>",
        *["<h3>Option</h>", "<h4>Meaning</h>", "<h5>Unit</h>"],
        *["<tr/><td/>", "<td6>How much fits</td>", "<td7>Space</td>"],
        *["<tr/>", "<td8>Paper</td>", "<td/>", "<td9>Points</td>"],
    ]
    assert "6: in the row `size` | * | *" in notes(call) and "secret" not in model.heard
    assert site.content().code.text == "make <all>"


def test_code_is_restored_from_the_source_and_long_or_opted_out_code_is_not_shown(site, model):
    long = "x" * 61
    site.page(f'Use `a b`, `{long}` or <code translate="no">hush</code> with `c` and `c`.\n')
    model.korean = {
        "Use `a b`, <x1/> or <x2/> with `c` and `c`.": "`c`와 `c`에 `a  b`, <x1/>, <x2/>를 씁니다."
    }
    site.build()
    assert [code.text for code in site.content().select("code")] == ["c", "c", "a b", long, "hush"]
    assert len(model.writes) == 1 and "hush" not in model.heard and long not in model.heard


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("Lantern에서 limit 값을 설정합니다.", "Lantern에서 limit 값을 설정합니다."),
        ("`Lantern`에서 `limit` 값을 설정합니다.", "Lantern에서 limit 값을 설정합니다."),
    ],
)
def test_backticks_that_are_lost_or_added_cost_no_repair(site, model, reply, shown):
    site.page("Set the `limit` value in Lantern.\n")
    model.korean = {"Set the `limit` value in Lantern.": reply}
    site.build()
    assert (site.text(), site.content().code.text, len(model.writes)) == (shown, "limit", 1)


def test_a_citation_does_not_run_into_the_name_before_it(site, model):
    site.page("We use LoRA Hu et al. (2021) here.\n")
    model.korean = {"We use LoRA `Hu et al. (2021)` here.": "LoRA`Hu et al. (2021)`를 씁니다."}
    site.build()
    assert site.text().startswith("LoRA Hu et al. (2021)") and len(model.lines) == 1


def test_the_models_particle_stands_until_the_code_changes(site, model):
    site.page("Call `mut` now.\n")
    model.korean = {"Call `mut` now.": "지금 `mut`를 호출합니다."}
    site.build()
    assert site.text() == "지금 mut를 호출합니다."
    site.page("Call `open` now.\n")
    site.build()
    assert site.text() == "지금 open을 호출합니다." and len(model.writes) == 1


def test_an_edit_comes_with_its_surroundings_and_buys_nothing_else(site, model):
    site.page(
        f"# Setup\n\n## Limits\n\nThe tool does not:\n\n- sing\n- dance\n\nLast words.\n{TABLE}"
    )
    site.build()
    model.calls.clear()
    site.replace("docs/index.md", "- dance", "- dance\n- cook")
    site.replace("docs/index.md", "Points", "Inches")
    site.build()
    (call,) = model.writes
    assert call.lines == ["cook", "Inches"]
    for expected in (
        "1-2: from Setup > Limits",
        '1: in a list after "The tool does not:"',
        f'1: after "dance", translated "{pseudo_korean("dance")}"',
        '1: before "Last words."',
        "2: in a table with the columns Option | Meaning | Unit",
        "2: in the row Paper |  | *",
    ):
        assert expected in notes(call)


def test_a_sentence_through_code_blocks_reads_whole_and_a_piece_may_be_empty(site, model):
    block = "\n\n```\nx\n```\n\n"
    site.page(f"Replace{block}with{block}and save it.\n\nStart{block}with{block}Done.\n")
    model.script.append(
        "<p1></p>\n<p2>위 코드를</p>\n<p3>위와 같이 바꾸고 저장합니다.</p>\n"
        "<p4>시작할 때는</p>\n<p5>함께 씁니다</p>\n<p6>끝입니다.</p>"
    )
    site.cli("translate")
    assert "1, 2, 3, 4, 5: these sentences run through a code block" in notes(model.calls[0])
    shutil.rmtree(site.root / ".cache")
    site.options = {"provider": "none"}
    site.build(strict=True)
    assert [p.text.strip() for p in site.content().select("p")] == [
        *["", "위 코드를", "위와 같이 바꾸고 저장합니다."],
        *["시작할 때는", "함께 씁니다", "끝입니다."],
    ]


def test_a_cell_has_a_korean_for_each_column_and_a_new_header_does_not_buy_it_again(site, model):
    site.page("| Key |\n|---|\n| Space |\n\n| Resource |\n|---|\n| Space |\n| Memory |\n")
    model.korean = {"Space": ["스페이스", "공간"]}
    site.build()
    assert [cell.text for cell in site.content().select("td")][:2] == ["스페이스", "공간"]
    site.replace("docs/index.md", "Resource", "Asset")
    site.build()
    assert model.lines.count("Memory") == 1


def test_a_link_with_a_pages_title_has_that_titles_korean(site, model):
    site.page("# Getting started\n", "start.md")
    site.page("Read [Getting started](start.md) first.\n")
    model.korean = {
        "Getting started": "시작 방법",
        "Read <b1>Getting started</b1> first.": "먼저 <b1>입문 안내</b1>를 읽으세요.",
    }
    site.build()
    assert site.text() == "먼저 시작 방법을 읽으세요."
    site.page("Then see [Getting started](start.md) again.\n")
    site.build()
    assert 'is the title of a page: "시작 방법"' in notes(model.writes[-1])


def test_linked_tabs_have_one_korean_even_after_a_correction(site):
    site.config["markdown_extensions"] = [{"pymdownx.tabbed": {"alternate_style": True}}]
    for name in ("index.md", "two.md"):
        site.page('=== "Command line"\n\n    Some words.\n', name)
    site.cli("translate")
    site.correct("Command line", "명령줄", "two.po")
    site.build()
    assert site.content().label.text == site.content("ko/two/index.html").label.text == "명령줄"


def test_a_term_on_its_own_goes_to_the_model(site, model):
    site.options["glossary"] = {"translate": {"request": "요청"}}
    site.page("Other tools:\n\n- [requests](https://a.example)\n")
    model.korean = {"requests": "requests"}
    model.opinions = {"EN: requests": "a library"}
    site.build()
    assert site.content().a.text == "requests"


def test_the_vocabulary_hints_a_small_model_unless_the_glossary_rules_or_it_is_off(site, model):
    site.page("Pass a parameter for the directory.\n")
    site.options["glossary"] = {"translate": {"parameter": "파라미터"}}

    def request(**options):
        site.options |= options
        site.cli("translate", "--write-requests", "requests.jsonl")
        return site.read("requests.jsonl")

    assert "디렉터리" not in request()
    small = request(provider="ollama")
    assert "Usual terms: directory = 디렉터리" in small and "매개변수" not in small
    assert "디렉터리" not in request(vocabulary=False)


@pytest.mark.parametrize("style", ["합니다체", "해요체", "한다체"])
def test_each_style_has_examples_that_pass_its_own_checks(style):
    examples = re.findall("EN: (.*)\nNot: .*\nBut: (.*)", for_writer(style, is_small=False).task)
    assert len(examples) > 1
    for english, korean in examples:
        assert Policy(style=style).judge(Segment(english), korean).passes


@pytest.mark.parametrize(
    ("start", "place"),
    [
        ("", "Deploy guide > Limits"),
        ("---\ntitle: Going live\n---\n", "Going live > Limits"),
        ("---\ntitle: Going live\n---\n# Shipping\n\n", "Shipping > Limits"),
    ],
)
def test_a_page_is_named_by_its_title_and_never_by_a_subheading(site, model, start, place):
    site.page(f"{start}## Before\n\nOld words.\n\n## Limits\n\nOne rule.\n", "deploy-guide.md")
    site.build()
    site.replace("docs/deploy-guide.md", "One rule", "Two rules")
    site.build()
    assert f"1: from {place}\n" in notes(model.writes[-1])


def test_an_entry_of_an_api_reference_comes_with_its_name_and_type(site, model):
    entries = {"`verify`": "Custom check.", "`keys`": "Several.", '`hush` {translate="no"}': "One."}
    site.config["markdown_extensions"] = ["attr_list"]
    page = "".join(f"## {name}\n\nType: `Function`\n\n{text}\n\n" for name, text in entries.items())
    private = "<!-- ko-translate: off -->\n## `quiet`\n<!-- ko-translate: on -->"
    site.page(f"# Options\n\n{page}{private}\nEnd.")
    site.build()
    assert "2-3: from `verify`\n4: from `keys`\n" in notes(model.writes[0])
    assert '4: after "Type: `Function`"' in notes(model.writes[0])
    assert "End." in model.heard and "hush" not in model.heard and "quiet" not in model.heard


@pytest.mark.parametrize(
    ("block", "marker", "extensions"),
    [
        ("![](a.svg)", "<image/>", []),
        ("[![](a.svg)](a.svg)", "<image/>", []),
        ("$$\nw = 1\n$$", "<formula/>", ["pymdownx.arithmatex"]),
        ("$$w = 1$$", "<formula/>", [{"pymdownx.arithmatex": {"generic": True}}]),
        ("$$w = 1$$", "<formula/>", []),
    ],
)
def test_a_sentence_through_an_image_or_a_formula(site, model, block, marker, extensions):
    site.config["markdown_extensions"] = extensions
    site.write("docs/a.svg", "<svg/>")
    site.page(f"Instead of using this scheme:\n\n{block}\n\nwe count words.\n")
    model.script.append("<p1></p>\n<p2>위 방식을 쓰는 대신 단어를 셉니다.</p>")
    site.cli("translate")
    for call in model.calls:
        assert f"</p>\n{marker}\n<p2>" in call.segments
        assert "1, 2: these sentences run through" in notes(call)
    shutil.rmtree(site.root / ".cache")
    site.build(strict=True)
    assert "Instead" not in site.text() and site.text().endswith(
        "위 방식을 쓰는 대신 단어를 셉니다."
    )

    # The same words in another sentence get Korean of their own.
    site.page(site.read("docs/index.md") + f"\nTake\n\n{block}\n\nwe count words.\n")
    site.build(strict=True)
    assert model.writes[-1].lines == ["Take", "we count words."]


@pytest.mark.parametrize("lost", [".cache", "translations"])
def test_whole_korean_still_serves_each_use_beside_an_image(site, model, lost):
    site.write("docs/a.svg", "<svg/>")
    site.page("We have\n\nand so on.\n\nWe have\n\nas above.\n")
    site.cli("translate")
    site.correct("We have", "다음과 같습니다.")
    shutil.rmtree(site.root / lost)
    model.calls.clear()
    site.replace("docs/index.md", "We have\n", "We have\n\n![](a.svg)\n")
    for _ in range(2):
        site.build(strict=True)
        assert site.text().count("다음과 같습니다.") == (2 if lost == ".cache" else 0)
        site.cli("translate")
    assert not model.calls


@pytest.mark.parametrize(
    ("site_name", "english", "wrong", "right"),
    [
        ("Typer", "Typer is fast.", "타이퍼는 빠릅니다.", "Typer는 빠릅니다."),
        ("Typer Docs: build CLIs", "Use Typer.", "타이퍼를 쓰세요.", "Typer를 쓰세요."),
        ("Typer", "Typer", "타이퍼", "Typer"),
        ("Test", '"area"', '"영역"', '"area"'),
        ("Test", 'Use "area" or “linear”.', '"영역"이나 "linear" 사용', '"area"나 "linear" 사용'),
    ],
)
def test_the_sites_name_and_quoted_values_stay(site, model, site_name, english, wrong, right):
    site.config["site_name"] = site_name
    site.page(english)
    model.korean = {english: [wrong, right]}
    site.build()
    assert site.text() == right


def test_a_quoted_word_or_the_sites_name_may_be_prose(site, model):
    site.config["site_name"] = "Click"
    site.page('Click it for "magic".')
    model.korean = {'Click it for "magic".': '"마법"을 보려면 누르세요.'}
    model.opinions = {"magic": "a verb, and an everyday word"}
    site.build()
    assert site.text() == '"마법"을 보려면 누르세요.' and len(model.writes) == 1
    assert "Keep in English, in the technical sense only: Click" in notes(model.writes[0])


def test_a_long_page_is_split_at_headings_and_short_pages_stay_whole(site, model):
    def section(name, count):
        return f"## Part {name}\n\n" + "".join(
            f"Step {name}{n} has a few plain words.\n\n" for n in range(count)
        )

    site.options["context_tokens"] = 4000
    site.page("".join(section(name, 9) for name in "ABCDEF"))
    for name in "GHI":
        site.page(section(name, 5), f"{name}.md")
    site.build()
    assert len(model.writes) > 2
    for name in "ABCDEFGHI":
        assert sum(f" {name}" in call.segments for call in model.writes) == 1


@pytest.mark.parametrize(
    "private",
    [
        'We sell this plan to <span translate="no">Falcon Corp</span> and other customers.',
        "We sell this plan to <!-- ko-translate: off -->Falcon<!-- ko-translate: on --> and more.",
        "We sell this plan to <https://intra.example/Falcon> and other customers.",
        "We sell this plan to [them](https://intra.example/Falcon) and other customers.",
    ],
)
def test_what_was_withheld_is_not_sent_as_the_old_wording(site, model, private):
    site.page(private)
    site.cli("translate")
    site.page("We sell this plan to banks and other customers.\n")
    site.build()
    assert "banks" in model.heard and "Falcon" not in model.heard


@pytest.mark.parametrize("how", ["span", "excluded"])
def test_what_is_opted_out_later_is_not_sent_again(site, model, how):
    site.page("We sell this plan to Falcon and other customers.\n", "deals.md")
    site.cli("translate")
    model.calls.clear()
    if how == "span":
        site.replace("docs/deals.md", "Falcon", '<span translate="no">Falcon</span>')
    else:
        site.options["exclude"] = ["deals.md"]
        site.page("We sell this plan to banks and other customers.\n")
    site.build()
    assert model.calls and "Falcon" not in model.heard


def test_a_reply_that_skips_a_line_and_numbers_on_shifts_nothing(site, model):
    steps = ["Back up the data.", "Stop the server.", "Delete the old files.", "Start it again."]

    def skip_the_first(call):
        kept = LINE.findall(model.translate(call))[1:]
        return "\n".join(f"<{tag}{n}>{text}</{tag}>" for n, (tag, _, text) in enumerate(kept, 1))

    site.page("".join(f"1. {step}\n" for step in steps))
    model.script.append(skip_the_first)
    site.build()
    assert site.text() == pseudo_korean(" ".join(steps))


@pytest.mark.parametrize(
    ("reply", "is_complete", "trusted"),
    [
        ("<p1>가</p><p2>`a` 나</p><p3>라</p>", True, [0, 1]),  # the third or the fourth is lost
        ("<p1>`a` 나</p><p2>다</p><p3>라</p>", True, []),
        ("<p1>가</p><p3>다</p><p4>라</p>", True, [0, 2, 3]),  # a gap shows what is lost
        ("<p1>가</p><p2>가</p><p3>`a` 나</p><p4>다</p><p5>라</p>", True, []),  # one was split
        ("<p1>가</p><p2>`a` 나</p><p2>다</p><p4>라</p>", True, [0, 3]),  # one number twice
        ("<p1>`a` 나</p><p2>다</p><p3>라</p><p4>라</p>", True, []),  # padded to the right length
        ("<p1>가</p><p2>`a` 나</p><p3>다", False, [0, 1]),
        ("<p1>`a` 나</p><p2>다</p><p3>라", False, []),
        ("<p1>가</p><p2>`a` 나</p><p3>라</p><p4>", False, [0, 1]),
        ("<p1>가</p><p2>`a` 나</p><p3>라</p><p4></p>", True, [0, 1]),
    ],
)
def test_a_short_replys_numbers_are_trusted_only_as_far_as_they_are_proven(
    reply, is_complete, trusted
):
    sent = [("p", "One"), ("p", "Two `a`"), ("p", "Three"), ("p", "Four and last")]
    assert sorted(read_reply(reply, sent, is_complete=is_complete)) == trusted


def test_a_paragraph_that_starts_with_a_wide_space_can_be_split(site, model):
    site.page("&emsp;Open the door. Close the window.\n")
    model.always = lambda call: "<p1>no</p>" if "door. Close" in call.segments else None
    site.build()
    assert site.text() == pseudo_korean("Open the door. Close the window.")
