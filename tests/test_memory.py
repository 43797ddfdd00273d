"""The translation memory and the repair queue on their own, with no site and no server."""

import json
from contextlib import closing

import httpx
import pytest

from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.glossary.terms import Term
from mkdocs_ko_translate.llm.presets import choose_model
from mkdocs_ko_translate.llm.wire import Reply
from mkdocs_ko_translate.segment import Segment
from mkdocs_ko_translate.storage.cache import key_of
from mkdocs_ko_translate.storage.catalog import Catalog
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.repair import RepairQueue
from mkdocs_ko_translate.translation.runner import ModelRunner
from mkdocs_ko_translate.translation.settings import Settings
from mkdocs_ko_translate.translation.stats import ProgressListener

MODEL = choose_model("openai", name="test", base_url="http://127.0.0.1:1/v1")
DOOR = Segment("Open the door. Close the window.", page="index.md")
WARNING = Segment("Do not delete the log.", page="index.md")


@pytest.fixture
def memory(tmp_path):
    settings = Settings(
        Policy([Term("log", "로그")]), (MODEL,), tmp_path / "cache", tmp_path / "po"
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
        memory.cache.add_korean(key_of(DOOR), korean)
    assert memory.lookup(DOOR).korean == "문을 여세요. 창문을 닫으세요." and not memory.jobs([DOOR])


@pytest.mark.parametrize(
    ("korean", "is_published"),
    [("로그를 삭제하세요.", True), ("기록을 삭제하지 마세요.", False)],
)
def test_korean_of_format_1_stays_published_with_its_doubts_as_warnings(
    memory, korean, is_published
):
    """A term that is absent was an error then too."""
    memory.cache.set_json(key_of(WARNING), {"korean": [korean]})
    result = memory.lookup(WARNING)
    assert (result.korean == korean) == is_published == (not memory.jobs([WARNING]))
    assert {fault.severity for fault in result.faults} == {"warning" if is_published else "error"}
    assert memory.jobs([WARNING], deferred=True)[0].doubted.korean == korean


@pytest.mark.parametrize(
    ("english", "korean", "meanwhile"),
    [
        ("Use phi-3-mini today.", "오늘 phi-3-미니를 쓰세요.", "machine"),
        ("It stops at once", "바로 멈춘다", "machine"),
        ("It stops at once.", "바로 멈춘다.", "missing"),  # so the style has been changed
        ("TL;DR", None, "exempt"),
        ("Plan B. If the 2024 release fails, wait.", None, "exempt"),
        ("New words.", None, "missing"),
    ],
)
def test_what_format_1_showed_stays_until_translate_replaces_it(memory, english, korean, meanwhile):
    segment = Segment(english, kind="item")
    memory.cache.set_json("format", {"version": 1})
    memory.cache.set_json(key_of(segment), {"korean": [korean] if korean else []})
    result = memory.lookup(segment)
    assert (result.state, bool(result.job)) == (meanwhile, meanwhile == "missing")
    assert result.korean == (korean if meanwhile == "machine" else None)
    assert len(memory.jobs([segment], deferred=True)) == 1
    if result.korean:
        assert {fault.severity for fault in result.faults} == {"warning"}
        better = korean.replace("미니", "mini").replace("멈춘다", "멈춥니다")
        memory.cache.add_korean(key_of(segment), better)
        assert memory.lookup(segment).korean == better


def test_each_new_queue_goes_on_with_the_next_step_of_repair(memory):
    asked = []
    while jobs := memory.jobs([DOOR]):
        queue = RepairQueue(memory, MODEL)
        queue.add(jobs)
        request = queue.next_request()
        asked.append((len(request.memo["keys"]), "Fix your last try" in str(request.prompt)))
        lines = (f"<p{n + 1}>门을 {'또 ' if n else ''}여세요.</p>" for n in range(asked[-1][0]))
        queue.take_reply(request.memo, Reply("".join(lines), True, None))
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
