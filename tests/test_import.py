"""Adopting an old translation, and checking one in place."""

import json

import pytest

from tests.support.model import pseudo_korean


def adopt(site, *options, target="old"):
    return site.cli("import", "--source", "docs", "--target", target, *options)


def entries(site, name="index.po"):
    return {e.msgid: (e.msgstr, e.fuzzy) for e in site.po(name) if e.msgstr and not e.obsolete}


def test_what_lines_up_is_adopted_and_corrections_are_spared(site):
    site.page("Other words.\n")
    site.cli("translate")
    site.correct("Other words.", "손본 문장입니다.")
    site.write("old/index.md", "옛 문장입니다.\n")
    site.page(
        """
        ---
        description: What it is for.
        ---
        # A title

        Use `a` before `b`, as [the *start* page](index.md) and [this](https://a.example/en) say.

        An extra paragraph with `c`.
        """,
        "two.md",
    )
    korean = (
        "[이곳](https://a.example/ko)과 [시작 페이지](index.md)대로 `b`보다 `a`를 **먼저** 쓰세요."
    )
    site.write("old/two.md", f"---\ndescription: 용도를 설명합니다.\n---\n# 제목\n\n{korean}\n")
    output = adopt(site)
    assert "old/two.md:" in output and "no counterpart" in output
    assert list(entries(site, "two.po").values()) == [
        ("용도를 설명합니다.", False),
        ("제목", False),
        (korean, False),
    ]
    assert entries(site) == {"Other words.": ("손본 문장입니다.", False)}


@pytest.mark.parametrize(
    ("english", "korean"),
    [
        (
            ["Back up the database.", "Stop the server.", "Delete the old files."],
            ["서버를 중지하세요.", "이전 파일을 삭제하세요.", "컴퓨터를 재부팅하세요."],
        ),
        (
            ["Take a deep breath.", "Run `make`.", "Smile.", "Wave."],
            ["손을 씻으세요.", "숨을 깊이 쉬세요.", "`make`를 실행하세요.", "웃으세요."],
        ),
        (["Smile at them.", "Wave at them.", "Go away."], ["손을 흔드세요.", "떠나세요."]),
        (["Install the package."], ["비밀번호를 변경하세요."]),
    ],
    ids=["shifted", "shifted around code", "one missing", "replaced"],
)
def test_what_may_belong_to_other_english_is_not_adopted(site, english, korean):
    site.page("# Steps\n\n" + "".join(f"1. {step}\n" for step in english))
    site.write("old/index.md", "# 절차\n\n" + "".join(f"1. {step}\n" for step in korean))
    assert "may belong to other English" in adopt(site)
    assert entries(site) == {"Steps": ("절차", False)}


def test_a_pair_that_fails_a_check_is_a_starting_point(site, model):
    site.page("Wait 5 seconds for the worker.\n")
    site.write("old/index.md", "일꾼을 6초 동안 기다리세요.\n")
    assert "old/index.md:1" in adopt(site)
    assert entries(site) == {
        "Wait 5 seconds for the worker.": ("일꾼을 6초 동안 기다리세요.", True)
    }
    site.build()
    assert "일꾼을" in model.heard and site.text() == pseudo_korean(
        "Wait 5 seconds for the worker."
    )


def test_a_link_that_the_english_lacks_is_shown_as_it_was_written(site):
    site.page("# Help\n\nRead [the guide](https://a.example).\n")
    site.write("old/index.md", "# 도움말\n\n[안내서](other.md)를 읽으세요.\n")
    assert "old/index.md:3" in adopt(site)
    assert list(entries(site).values())[1] == ("[안내서](other.md)를 읽으세요.", True)


def test_one_english_keeps_its_two_koreans(site):
    table = "| {} | {} |\n|---|---|\n| {} | {} |\n\n"
    site.page(
        table.format("Button", "Does", "Open", "Shows it")
        + table.format("State", "Means", "Open", "Not fixed")
    )
    site.write(
        "old/index.md",
        table.format("버튼", "동작", "열기", "보여 줌")
        + table.format("상태", "의미", "미해결", "안 고침"),
    )
    adopt(site)
    site.build()
    assert [cell.text for cell in site.content().select("td:first-child")] == ["열기", "미해결"]


def test_as_machine_lets_a_new_term_redo_the_entry(site, model):
    site.page("Restart the server.\n\nOpen the door.\n")
    site.write("old/index.md", "서버를 다시 시작하세요.\n\n문을 여세요.\n")
    assert "(100.0%)" in adopt(site, "--as-machine")
    site.options["glossary"] = {"translate": {"server": "호스트"}}
    model.korean = {"Restart the server.": "호스트를 다시 시작하세요."}
    site.cli("translate")
    assert list(entries(site).values()) == [
        ("호스트를 다시 시작하세요.", True),
        ("문을 여세요.", True),
    ]


def test_korean_among_the_docs_beside_other_languages(site):
    english = "Pass an [`Agent`][pkg.Agent] to [the runner][pkg.run.Runner] when you start."
    korean = "시작할 때 [러너][pkg.run.Runner]에 [`Agent`][pkg.Agent]를 전달하세요."
    site.page(english)
    site.page(korean, "ko/index.md")
    site.page("開始するときに、エージェントをランナーに渡してください。", "ja/index.md")
    report = site.cli("check", "--source", "docs", "--target", "docs/ko", "--format", "json")
    assert json.loads(report)["findings"] == []
    adopt(site, target="docs/ko")
    assert entries(site) == {english: (korean, False)}
    site.page(korean.replace("pkg.Agent", "pkg.Other").replace("`Agent`", "`Other`"), "ko/index.md")
    assert "is missing" in site.cli("check", "--source", "docs", "--target", "docs/ko", status=1)
