"""The translation memory and the pipeline on their own, with no site and no server."""

import json
from contextlib import closing

import httpx
import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.llm.presets import choose_model
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import Translation, digest, key_of
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.pipeline import Pipeline
from mkdocs_ko_translate.translation.runner import ModelRunner
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.work import ProgressListener, RunStats

MODEL = choose_model("openai", name="test", base_url="http://127.0.0.1:1/v1")
DOOR = Segment("Open the door. Close the window.", page="index.md")
WARNING = Segment("Do not delete the log.", page="index.md")


@pytest.fixture
def memory(tmp_path):
    settings = Settings(
        Policy([Term("log", "로그")]), (MODEL,), tmp_path / "cache", tmp_path / "po", editor=MODEL
    )
    with closing(
        TranslationMemory(settings, Catalog(tmp_path / "po"), {"index.md": [DOOR, WARNING]})
    ) as memory:
        yield memory


def test_a_miss_notices_the_cache_by_itself_and_takes_the_newest_that_passes(memory):
    assert memory.lookup(DOOR).state == "missing" and len(memory.jobs([DOOR, DOOR])) == 1
    for korean in (
        "문을 여세요. 창을 닫으세요.",
        "문을 여세요. 창문을 닫으세요.",
        "门을 여세요. 창을 닫으세요.",
    ):
        memory.cache.accept(key_of(DOOR), Translation(korean))
    assert memory.lookup(DOOR).korean == "문을 여세요. 창문을 닫으세요." and not memory.jobs([DOOR])


@pytest.mark.parametrize(
    ("english", "korean", "is_published"),
    [
        ("Do not delete the log.", "로그를 삭제하세요.", True),
        ("Use phi-3-mini today.", "오늘 phi-3-미니를 쓰세요.", True),
        ("It stops at once", "바로 멈춘다", True),
        ("Read the log.", "로그인을 읽으세요.", True),
        ("It takes 2 days.", "이틀 걸립니다.", True),
        # These were errors then too, so the glossary or the style has been changed.
        ("Do not delete the log.", "기록을 삭제하지 마세요.", False),
        ("It stops at once.", "바로 멈춘다.", False),
    ],
)
def test_what_format_1_published_stays_and_costs_nothing(memory, english, korean, is_published):
    segment = Segment(english, kind="item")
    memory.cache.set_json(key_of(segment), {"korean": [korean]})
    assert (memory.lookup(segment).korean == korean) == is_published
    assert bool(memory.jobs([segment])) != is_published
    better = Translation("로그 phi-3-mini를 2일 씁니다.")
    memory.cache.accept(key_of(segment), better)  # which writes the record in today's format
    assert memory.cache.get(key_of(segment)).accepted[1] == Translation(korean, is_format_1=True)


def test_a_term_that_format_2_found_in_another_sense_stays_waived(memory):
    segment, korean = Segment("Put a log on the fire."), "불에 장작을 넣으세요."
    memory.cache.set_json(key_of(segment), {"korean": [korean], "format_1": []})
    assert memory.lookup(segment).korean is None
    question = "sense:" + digest(segment.text, 'Term "log" = 로그')
    memory.cache.set_json(question, {"exception": "firewood", "model": "test"})
    assert memory.lookup(segment).korean == korean and not memory.jobs([segment])


@pytest.mark.parametrize(
    ("failure", "is_published"),
    [
        ({"is_doubted": True, "is_usable": True}, True),
        ({"attempts": 4, "is_usable": True, "faults": [["protected", "a name"]]}, True),
        ({"attempts": 4, "is_usable": True, "faults": [["negation", "it is lost"]]}, False),
    ],
)
def test_a_reply_that_format_2_held_back_is_a_draft_unless_its_meaning_was_wrong(
    memory, failure, is_published
):
    failures = {"key": failure | {"reply": "로그를 삭제하세요."}}
    memory.cache.set_json(key_of(WARNING), {"korean": [], "format_1": [], "failures": failures})
    assert memory.lookup(WARNING).is_unread == is_published


def test_each_new_pipeline_goes_on_with_the_next_step_of_repair(memory):
    asked = []
    while jobs := memory.jobs([DOOR]):
        pipeline = Pipeline(memory, lambda model: model.batch_tokens, RunStats())
        pipeline.add(jobs)
        writer, _ = pipeline.stages
        request = writer.next_request()
        asked.append((len(request.memo["keys"]), "Fix your last try" in str(request.prompt)))
        lines = (f"<p{n + 1}>门을 {'또 ' if n else ''}여세요.</p>" for n in range(asked[-1][0]))
        writer.take_reply(request.memo, Reply("".join(lines), True, None))
    assert asked == [(1, False), (1, True), (1, True), (2, False), (2, True)]
    assert memory.lookup(DOOR).state == "failed"


def test_a_transport_takes_the_place_of_the_network(memory):
    def answer(request):
        assert "Open the door." in json.loads(request.content)["messages"][-1]["content"]
        message = {"content": "<p1>문을 여세요. 창문을 닫으세요.</p>"}
        return httpx.Response(200, json={"choices": [{"message": message}]})

    runner = ModelRunner(httpx.MockTransport(answer))
    assert runner.translate(memory, memory.jobs([DOOR]), ProgressListener()) is None
    assert memory.published([DOOR]) == {DOOR: "문을 여세요. 창문을 닫으세요."}
