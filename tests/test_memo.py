"""A build does not judge the same Korean again, unless any input of the verdict has changed."""

import inspect
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import mkdocs_ko_translate
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.storage.cache import Cache

CACHE = ".cache/plugin/ko-translate"
KOREAN = "make로 큐를 비웁니다."


@pytest.fixture
def built(site, model):
    site.page("Empty the queue with `make`.\n")
    model.korean = {"Empty the queue with `make`.": "`make`로 큐를 비웁니다."}
    site.build()
    assert site.text() == KOREAN
    return site


@pytest.fixture
def judged(monkeypatch):
    """The Korean that the checks have been run on."""
    texts, real = [], Policy.judge

    def judge(policy, segment, korean, **options):
        texts.append(korean)
        return real(policy, segment, korean, **options)

    monkeypatch.setattr(Policy, "judge", judge)
    return texts


def test_only_new_korean_is_judged(built, model, judged):
    built.page("Close the door.\n\nEmpty the queue with `make`.\n")
    model.korean["Close the door."] = "문을 닫습니다."
    built.build()
    assert set(judged) == {"문을 닫습니다."} and built.text() == f"문을 닫습니다. {KOREAN}"


def test_the_key_has_every_option_of_the_policy():
    assert Policy().options.keys() == inspect.signature(Policy).parameters.keys()


@pytest.mark.parametrize(
    "options",
    [
        {"glossary": {"translate": {"queue": "대기열"}}},
        {"glossary": {"keep": ["queue"]}},
        {"style": "한다체"},
    ],
)
def test_other_options_hold_back_what_passed_before(built, options):
    built.options = {"provider": "none"} | options
    built.build(clean=False)
    assert built.text() == "Empty the queue with make."


def test_other_code_gets_its_own_particle(built):
    built.page("Empty the queue with `vim`.\n")
    built.build()
    assert built.text() == "vim으로 큐를 비웁니다."


def test_an_edited_entry_is_judged_and_a_warning_is_repeated(built):
    built.cli("translate")
    built.build()
    built.correct("Empty the queue with `make`.", "큐를 비웁니다.")
    for _ in range(2):
        assert "`make`" in built.build(clean=False).warnings[0]


def test_another_version_of_the_plugin_judges_for_itself(built, tmp_path):
    package = Path(mkdocs_ko_translate.__file__).parent
    copy = shutil.copytree(package, tmp_path / "newer" / package.name)
    with (copy / "korean/spelling.py").open("a", encoding="utf-8") as source:
        source.write("\n\ndef close_sentence(text):\n    return text.replace('큐를', '대기열을')\n")
    built.run("mkdocs", "build", env={"PYTHONPATH": str(copy.parent)})
    assert built.text() == "make로 대기열을 비웁니다."


@pytest.mark.parametrize("damage", [lambda memo: list(memo), lambda memo: dict.fromkeys(memo, 7)])
def test_a_damaged_memo_is_as_good_as_none(built, judged, damage):
    with closing(Cache(built.root / CACHE)) as cache:
        cache.set_json("memo", damage(cache.get_json("memo")))
    built.build()
    assert judged and built.text() == KOREAN


def test_the_memo_does_not_grow_with_each_edit(built):
    sizes = []
    for number in range(8):
        built.page(f"Empty the queue with `make{number}`.\n")
        built.build()
        with closing(Cache(built.root / CACHE)) as cache:
            sizes.append(len(cache.get_json("memo")))
    assert 0 < sizes[-1] == sizes[-3]


def test_a_build_from_the_catalog_alone_makes_no_cache(built):
    built.cli("translate")
    shutil.rmtree(built.root / CACHE)
    built.build()
    assert built.text() == KOREAN and not (built.root / CACHE / "cache.db").exists()
