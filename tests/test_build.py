"""The main job: one build, two languages, and nothing paid for twice."""

import pickle
import re
import sqlite3
import sys

import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.segment import Segment
from tests.support.model import pseudo_korean


def test_english_is_untouched_and_korean_is_under_ko(site, model):
    site.page("# Start\n\nRun `make` **now**.\n\n```sh\necho secret code\n```\n")
    model.korean = {
        "Start": "시작",
        "Run `make` <b1>now</b1>.": "<b1>지금</b1> `make`를 실행합니다.",
    }
    result = site.build()
    assert site.text("index.html") == "Start Run make now. echo secret code"
    assert str(site.content().p) == "<p><strong>지금</strong> <code>make</code>를 실행합니다.</p>"
    assert str(site.content().h1) == '<h1 id="start">시작</h1>'
    assert "secret" not in model.heard
    assert re.search(
        r"2 segments translated, 0 reused, 0 left in English; [\d,]+ tokens; [\d.]+ s", result.log
    )


def test_a_second_build_needs_no_request_no_key_and_no_http_code(site, model):
    site.page("# Start\n\nSome words here.\n")
    site.build()
    first = site.content()
    site.options |= {"model": "another", "api_key_env": "NOT_SET"}
    log = site.run("python", "-X", "importtime", "-m", "mkdocs", "build", "--strict")
    assert (len(model.calls), site.content()) == (2, first)
    assert not re.search(r"\| +(httpx|polib|markdown_it|genai_prices|tenacity)$", log, re.MULTILINE)
    assert site.read(".cache/plugin/ko-translate/.gitignore") == "*\n"


def test_a_glossary_that_is_saved_during_a_build_binds_the_next(site, model):
    site.config["hooks"], site.options["glossary"] = ["save.py"], {"files": ["terms.yml"]}
    site.write("terms.yml", "keep: [Lantern]\n")
    site.write(
        "save.py",
        """
        from pathlib import Path

        def on_nav(nav, **_):
            Path("terms.yml").write_text("translate: {queue: 대기열}", "utf-8")
        """,
    )
    site.page("Empty the queue.\n")
    model.korean = {"Empty the queue.": ["큐를 비우세요.", "대기열을 비우세요."]}
    for korean in ("큐를 비우세요.", "대기열을 비우세요."):
        site.build()
        assert site.text() == korean


def test_data_that_a_hook_reads_on_import_is_never_stale(site):
    site.config["hooks"] = ["hooks/banner.py"]
    site.write("hooks/words.py", "KOREAN = open('hooks/words.txt').read()")
    site.write(
        "hooks/banner.py",
        """
        import words

        def on_post_page(output, config, **_):
            return output + words.KOREAN if config.theme.get("language") == "ko" else output
        """,
    )
    site.page("Some words.\n")
    for words in ("OLD", "NEW"):
        site.write("hooks/words.txt", words)
        site.run("mkdocs", "build")
        assert site.read("site/ko/index.html").endswith(words)


def test_only_new_words_cost_anything(site, model):
    page = site.page(
        "# A title\n\nSee [the guide](https://a.example) and `one`\ntoday.\n\nOld text.\n"
    )
    site.build()
    page.unlink()
    site.page(
        "# A title\n\nSee [the\nguide](https://b.example) and `two` today.\n\nNew text.\n", "b.md"
    )
    model.calls.clear()
    site.build()
    assert model.lines == ["New text."]
    assert site.content("ko/b/index.html").a["href"] == "https://b.example"


def test_repeated_text_is_sent_once_with_its_context(site, model):
    site.page("# First page\n\n## Set up\n\nThe same words.\n\n- A point\n")
    site.page("# Second page\n\nThe same words.\n", "two.md")
    site.build()
    assert model.lines.count("The same words.") == 1
    assert "<h2>Set up</h>" in model.heard and "<li4>A point</li>" in model.heard
    site.replace("docs/index.md", "A point", "Another point")
    site.build()
    assert "1: from First page > Set up" in model.calls[-1].text


def test_a_failure_is_repaired_with_the_reason_and_then_with_slots(site, model):
    site.options["glossary"] = {"keep": ["Lantern", "Unused"], "translate": {"queue": "대기열"}}
    site.page("# Title\n\nLantern reads the queue.\n\nFine words.\n")
    model.korean = {"<x1/> reads the <x2/>.": "<x1/>가 <x2/>를 읽습니다."}
    log = site.build().log
    assert log.count("Translating") == 1 and "Repairing 1 segment" in log
    first, second, third = model.writes
    assert "only: Lantern" in first.text and "queue = 대기열" in first.text
    assert "Unused" not in model.heard
    assert second.lines == ["Lantern reads the queue."] and "Fix your last try" in second.text
    assert third.lines == ["<x1/> reads the <x2/>."]
    assert "Lantern이 대기열을 읽습니다." in site.text()


def test_a_hopeless_segment_stays_english_and_is_paid_for_once(site, model):
    site.page("# Title\n\nWait `30` or 30 seconds.\n")
    model.always = lambda call: (
        "<p1>`30` 또는 60초 기다립니다.</p>" if "Wait" in call.segments else None
    )
    result = site.build(clean=False, strict=True)
    assert result.is_aborted and len(result.warnings) == 1
    assert 'docs/index.md:3: "Wait 30 or 30 seconds." stays in English: ' in result.log
    assert "30 is missing" in result.log
    assert "Wait 30 or 30 seconds." in site.text()
    model.calls.clear()
    assert len(site.build(clean=False).warnings) == 1
    assert not model.calls
    model.always = None
    site.cli("translate", "--retry-failed")
    site.build()


@pytest.mark.parametrize(
    ("english", "wrong", "asked", "answer", "shown"),
    [
        (
            "T5 has 16 million rows.",
            "T5에는 16만 행이 있습니다.",
            "T5 has <x1/> rows.",
            "T5에는 행이 <x1/>개 있습니다.",
            "T5에는 행이 16 million개 있습니다.",
        ),
        (
            "Use the text-to-image tool.",
            "텍스트-to-이미지 도구를 사용하세요.",
            "Use the <x1/> tool.",
            "<x1/> 도구를 사용하세요.",
            "text-to-image 도구를 사용하세요.",
        ),
        ("Never WRITE TO IT.", None, "Never write to it.", "쓰지 마세요.", "쓰지 마세요."),
        ("Functions/Methods", None, "functions / methods", "함수/메서드", "함수/메서드"),
    ],
)
def test_what_a_model_keeps_getting_wrong_is_put_another_way(
    site, model, english, wrong, asked, answer, shown
):
    site.page(english)
    model.korean = {english: wrong or english, asked: answer}
    site.build()
    assert site.text() == shown and model.lines == [english, english, asked]


def test_the_model_is_told_how_korean_counts_a_large_amount(site, model):
    site.page("It has 175 billion weights.\n")
    model.korean = {"It has 175 billion weights.": "가중치는 1,750억 개입니다."}
    site.build()
    assert ["175 billion = 1750억" in call.text for call in model.calls] == [True, True]


def test_a_lost_piece_is_named_as_its_author_wrote_it(site, model):
    site.page("Ask Li et al. (2020) about `make` today.\n")
    model.always = "<p1>오늘 물어봅니다.</p>"
    assert "Li et al. (2020) is missing [slots]; make is missing" in site.build(clean=False).log


def test_a_title_copied_from_the_requests_examples_is_refused(site, model):
    site.options["provider"] = "ollama"
    site.page("# Retry policy\n")
    site.build()
    examples = [m["content"] for m in model.calls[0].body["messages"] if m["role"] == "assistant"]
    titles = re.findall(r"<(?:h|li)\d>(.*?)</", "".join(examples))
    assert titles
    for title in titles:
        assert [f.rule for f in Policy().judge(Segment("Retry policy"), title).flags] == ["chatter"]


def test_a_retry_reaches_the_sentence_that_failed_on_its_own(site, model):
    site.page("Open the door. Close the window.\n")
    model.korean = {"Open the door. Close the window.": "no", "Close the window.": "no"}
    assert "stays in English" in site.build(clean=False).log
    del model.korean["Close the window."]
    site.cli("translate", "--retry-failed")
    site.build()
    assert model.lines.count("Open the door.") == 1


def test_easing_a_rule_publishes_the_reply_that_was_already_paid_for(site, model):
    site.page("It works well.\n")
    model.korean = {"It works well.": "잘 동작해요."}
    assert "[register]" in site.build(clean=False).log
    model.calls.clear()
    site.options["checks"] = {"register": "off"}
    site.build()
    assert site.text() == "잘 동작해요." and not model.writes


def test_a_date_alone_costs_nothing(site, model):
    site.page("## March 5, 2026\n\n_24 July 2025_\n")
    site.build()
    assert site.text() == "2026년 3월 5일 2025년 7월 24일" and not model.calls


def test_a_glossary_edit_costs_only_what_breaks_it_and_undoing_it_is_free(site, model):
    site.page("# Title\n\nAdd a dependency.\n\nRemove the dependency.\n\nOther words.\n")
    model.korean = {
        "Add a dependency.": ["종속성을 추가합니다.", "의존성을 추가합니다."],
        "Remove the dependency.": "의존성을 제거합니다.",
    }
    site.build()
    model.calls.clear()
    site.options["glossary"] = {"translate": {"dependency": "의존성"}}
    site.build()
    assert model.lines == ["Add a dependency."] and "종속성" not in site.text()
    site.options["glossary"] = {
        "translate": {"dependency": {"ko": "종속성", "accept": "의존성을 제거"}}
    }
    model.calls.clear()
    site.build()
    assert not model.calls and "종속성을 추가합니다." in site.text()


def test_bilingual_terms_are_glossed_once_a_page_at_no_cost(site, model):
    site.page("Fine-tuning helps.\n\nUse fine tuning.\n")
    site.page("Use fine tuning.\n", "two.md")
    model.korean = {
        "Fine-tuning helps.": "미세 조정은 유용합니다.",
        "Use fine tuning.": "미세 조정을 씁니다.",
    }
    site.build()
    site.options["glossary"] = {
        "translate": {"fine-tuning": {"ko": "미세 조정", "bilingual": True}}
    }
    site.build()
    assert site.text() == "미세 조정(fine-tuning)은 유용합니다. 미세 조정을 씁니다."
    assert site.text("ko/two/index.html") == "미세 조정(fine-tuning)을 씁니다."
    assert len(model.calls) == 2


def test_style_and_instructions_reach_the_model_and_the_checker(site, model):
    site.page("It works well.\n")
    site.options |= {"style": "해요체", "instructions": "Be brief."}
    model.korean = {"It works well.": ["잘 동작합니다.", "잘 동작해요."]}
    site.build()
    assert site.text() == "잘 동작해요."
    assert all(word in model.calls[0].text for word in ("해요체", "Be brief."))


def test_a_name_may_stay_but_an_ordinary_title_may_not(site, model):
    site.page("# Starlette\n\n## Installation\n\nSome words.\n")
    model.korean = {"Starlette": "Starlette", "Installation": "Installation"}
    model.opinions = {"Starlette": "a name", "Uvicorn": "a name"}
    (warning,) = site.build(clean=False).warnings
    assert '"Installation" stays in English' in warning
    site.page("# Uvicorn\n")
    model.korean = {"Uvicorn": "Uvicorn"}
    site.build()


def test_a_paragraph_is_split_only_when_it_must_be_and_only_at_sentence_ends(site, model):
    sentences = [
        f"Step {n} uses **bold words. Even here** as in Li et al. (2020) today." for n in range(30)
    ]
    site.page(" ".join(sentences))
    site.options["context_tokens"] = 2048
    site.build()
    assert len(model.lines) > 3
    assert all(line.startswith("Step ") and line.endswith("today.") for line in model.lines)
    assert re.findall(r"\d+(?= )", site.text()) == [str(n) for n in range(30)]
    assert site.text().count("Li et al. (2020)") == 30


def test_text_past_the_limit_is_refused_unsent(site, model):
    site.page("many words " * 5000)
    assert "over 50,000 characters" in site.build(clean=False).warnings[0]
    assert not model.calls


def test_the_cache_never_unpickles(site, model, tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "sprung"), "w")

    site.page("Some words.\n")
    site.build()
    with sqlite3.connect(site.root / ".cache/plugin/ko-translate/cache.db") as database:
        database.execute("UPDATE Cache SET mode = 4, value = ?", (pickle.dumps(Trap()),))
        policy = database.execute(
            "SELECT value FROM Settings WHERE key = 'eviction_policy'"
        ).fetchone()
    site.build()
    assert not (tmp_path / "sprung").exists() and policy == ("none",)
    assert site.text() == pseudo_korean("Some words.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"exlude": ["a.md"]}, "option 'exlude': it is unknown. Did you mean 'exclude'?"),
        ({"provider": "opnai"}, "option 'provider': Expected one of"),
        ({"concurrency": 0}, "option 'concurrency': 0 is out of range"),
        ({"base_url": "localhost:80"}, "option 'base_url': write a whole address"),
        ({"provider": "local"}, "Add `provider: openai`"),
        ({"api_key_env": "sk-abc123"}, "not the key itself"),
        ({"budget": 2.5}, "option 'budget': 2.5 has no unit"),
        ({"checks": {"number": "off"}}, "Did you mean 'numbers'?"),
        ({"checks": {"slots": False}}, "option 'checks.slots': pages would break"),
        ({"protect": {"citation": False}}, "Did you mean 'citations'?"),
        ({"cache_dir": "site/cache"}, "option 'cache_dir': it lies in `site_dir`"),
        ({"fallback_model": {"modle": "x"}}, "Did you mean 'model'?"),
        ({"glossary": {"keep": ["A", False]}}, "keep item 2: YAML read this as False"),
        ({"glossary": {"keep": [3.10]}}, "YAML read this as 3.1, not as text. Put it in quotes"),
        ({"glossary": {"keep": ["Pod"], "translate": {"Pod": "파드"}}}, "'Pod' is kept in English"),
        ({"glossary": {"files": ["none.csv"]}}, "none.csv does not exist"),
    ],
)
def test_a_mistake_in_the_options_is_one_line(site, options, message):
    site.page("Words.\n")
    site.options |= options
    result = site.build(clean=False)
    (line,) = result.warnings
    assert result.is_aborted and message in line and "\n" not in line and "sk-abc" not in line


@pytest.mark.parametrize(
    "options",
    [
        "exclude: [a.md]\n      exclude: [b.md]",
        "glossary:\n        translate: {queue: 큐, queue: 대기열}",
    ],
)
def test_a_key_that_yaml_would_drop_is_pointed_out(site, options):
    site.page("Some words.\n")
    config = f"site_name: A\nsite_name: B\nplugins:\n  - ko-translate:\n      {options}\n"
    site.write("twice.yml", config.encode())
    result = site.build(clean=False, config_file="twice.yml")
    (output,) = result.warnings
    assert result.is_aborted
    assert "twice.yml, line 6: " in output and "is given twice with different values" in output


def test_without_the_local_extra_the_site_builds_and_says_what_to_do(site, model, monkeypatch):
    site.page("Old words.\n")
    site.build()
    site.page("Old words.\n\nNew words.\n")
    site.options = {}
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    (warning,) = site.build(clean=False).warnings
    assert 'pip install ".[local]"' in warning and "index.md" in warning
    assert site.text() == f"{pseudo_korean('Old words.')} New words."


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf# Title\r\n\r\nSome\r\nwords.\r\n"])
def test_files_as_people_save_them(site, content):
    site.page(content, "안내 문서.md")
    site.build()
    assert site.text("ko/안내 문서/index.html") == (
        pseudo_korean("Title Some words.") if content else ""
    )
