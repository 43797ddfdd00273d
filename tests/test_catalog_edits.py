"""One English with several Koreans, and corrections saved from the preview."""

from contextlib import chdir, contextmanager
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.markup.renderer import Renderer
from mkdocs_ko_translate.storage.catalog import Entry
from mkdocs_ko_translate.storage.catalog_format import CatalogFile, parse, write
from mkdocs_ko_translate.translation.catalog.contexts import PageUses
from mkdocs_ko_translate.translation.catalog.edits import (
    Correction,
    save_corrections,
    shown_korean,
    undo,
)
from mkdocs_ko_translate.translation.catalog.update import one_each, page_entries

PO = "translations/ko/index.po"
TABLES = """
## Keys

| Action | Key |
| --- | --- |
| Play | Space |

## Disk

| Resource | Limit |
| --- | --- |
| Space | Large |
"""


@contextmanager
def memory_of(site):
    site.save()
    with chdir(site.root), open_workspace(SiteChoice()) as workspace:
        yield workspace.memory


def uses(memory, text, page="index.md"):
    return [segment for segment in memory.pages[page] if segment.text == text]


def correction(memory, segment, korean, **options):
    return Correction(segment, korean, shown_korean(memory, segment), **options)


def spaces(site):
    site.build(clean=False)
    return [cell.text for cell in site.content().select("td")][1:3]


@pytest.fixture
def tables(site, model):
    site.page(TABLES)
    model.korean = {"Space": "공간"}
    site.cli("translate")
    assert "msgctxt" not in site.read(PO)
    return site


@pytest.mark.parametrize("context", ["keys", "Play", "column: Key", "section: Keys"])
def test_a_reviewers_context_picks_one_use(tables, context):
    added = f'\nmsgctxt "{context}"\nmsgid "Space"\nmsgstr "스페이스 키"\n'
    tables.write(PO, tables.read(PO) + added)
    tables.cli("translate", "--prune")
    assert added in tables.read(PO) and spaces(tables) == ["스페이스 키", "공간"]
    assert "0 files changed" in tables.cli("translate")


def test_a_context_that_names_nothing_is_kept_and_explained(tables):
    added = '\nmsgctxt "hardware"\nmsgid "Space"\nmsgstr "스페이스 키"\n'
    tables.write(PO, tables.read(PO) + added)
    tables.cli("translate", "--prune")
    assert added in tables.read(PO) and spaces(tables) == ["공간", "공간"]
    assert '"column: Key", "column: Resource"' in tables.cli("check")


def test_the_models_two_koreans_get_a_context(site, model):
    site.page(TABLES)
    model.korean = {"Space": ["스페이스 키", "공간"]}
    site.cli("translate")
    found = [(entry.msgctxt, entry.msgstr) for entry in site.po() if entry.msgid == "Space"]
    assert found == [(None, "스페이스 키"), ("column: Resource", "공간")]


@pytest.mark.parametrize("use", [0, 1])
def test_here_only_survives_new_headers_and_a_new_page_name(tables, use):
    with memory_of(tables) as memory:
        save_corrections(memory, [correction(memory, uses(memory, "Space")[use], "여기만")])
    expected = ["여기만", "공간"][:: -1 if use else 1]
    assert spaces(tables) == expected and "0 files changed" in tables.cli("translate")
    tables.page(TABLES.replace("| Key |", "| Button |").replace("Resource", "Kind"))
    assert spaces(tables) == expected
    tables.cli("translate")
    (tables.root / PO).rename(tables.root / "translations/ko/before.po")
    tables.cli("translate", "--prune")
    assert spaces(tables) == expected


def test_each_of_many_like_uses_can_have_its_own_korean(site):
    site.page("Try it.\n\nTry it.\n\nTry it.\n\n## More\n\nTry it.\n")
    site.cli("translate")
    wanted = {2: "셋째입니다.", 0: "첫째입니다.", 3: "넷째입니다.", 1: "둘째입니다."}
    for index, korean in wanted.items():
        with memory_of(site) as memory:
            save_corrections(memory, [correction(memory, uses(memory, "Try it.")[index], korean)])
    site.cli("translate", "--prune")
    site.build()
    assert [p.text for p in site.content().select("p")] == [wanted[n] for n in range(4)]


def test_a_context_goes_once_the_korean_is_the_same_again(tables):
    with memory_of(tables) as memory:
        save_corrections(memory, [correction(memory, uses(memory, "Space")[0], "여백")])
    tables.replace(PO, 'msgstr "공간"', 'msgstr "여백"')
    tables.replace(PO, "#, fuzzy\n", "")
    tables.cli("translate")
    assert [(e.msgctxt, e.msgstr) for e in tables.po() if e.msgid == "Space"] == [(None, "여백")]


def test_a_save_creates_the_file_and_undo_removes_it(site):
    site.page("Wait 5 seconds.\n")
    site.build()
    with memory_of(site) as memory:
        [segment] = uses(memory, "Wait 5 seconds.")
        saved = save_corrections(
            memory, [correction(memory, segment, "잠시\n기다리세요.", waive=["numbers"])]
        )
    assert [e.msgstr for e in site.po()] == ["잠시 기다리세요."]
    assert "# ignore-numbers\n" in site.read(PO)
    site.build()
    assert site.text() == "잠시 기다리세요."
    undo(saved)
    assert not (site.root / PO).exists()


def test_approving_changes_one_line_and_undo_spares_later_edits(tables):
    before = tables.read(PO)
    with memory_of(tables) as memory:
        [play] = uses(memory, "Play")
        saved = save_corrections(memory, [correction(memory, play, shown_korean(memory, play))])
    assert tables.read(PO) == before.replace('#, fuzzy\nmsgid "Play"', 'msgid "Play"')
    tables.correct("Large", "큼")
    undo(saved)
    assert (tables.po().find("Play").fuzzy, tables.po().find("Large").msgstr) == (True, "큼")


def test_everywhere_reaches_other_pages_and_keeps_what_it_replaces(tables):
    tables.page("Space\n", "two.md")
    tables.cli("translate")
    tables.correct("Space", "우주", "two.po")
    with memory_of(tables) as memory:
        first = uses(memory, "Space")[0]
        saved = save_corrections(memory, [correction(memory, first, "여백", everywhere=True)])
    assert (len(saved.entries), saved.conflicts, spaces(tables)) == (3, [], ["여백", "여백"])
    assert [(e.msgstr, bool(e.obsolete)) for e in tables.po("two.po")[1:]] == [
        ("여백", False),
        ("우주", True),
    ]


def test_a_conflict_loses_neither_and_can_be_overruled(tables):
    with memory_of(tables) as memory:
        [play] = uses(memory, "Play")
        mine = correction(memory, play, "재생")
        tables.correct("Play", "연주")
        [conflict] = save_corrections(memory, [mine]).conflicts
        assert (conflict.cause, conflict.korean) == ("korean", "연주")
        assert tables.po().find("Play").msgstr == "연주" and "재생" in tables.read(PO)
        assert not save_corrections(memory, [Correction(play, "재생", conflict.korean)]).conflicts
    assert [e.msgstr for e in tables.po() if e.msgid == "Play"] == ["재생"]


def test_text_typed_for_english_that_has_changed_guides_the_model(site, model):
    site.page("Empty the queue before you stop.\n")
    site.cli("translate")
    with memory_of(site) as memory:
        [old] = uses(memory, "Empty the queue before you stop.")
        typed = correction(memory, old, "멈추기 전에 대기열을 비웁니다.")
    site.page("Empty the long queue before you stop.\n")
    with memory_of(site) as memory:
        assert [conflict.cause for conflict in save_corrections(memory, [typed]).conflicts] == [
            "english"
        ]
    site.cli("translate")
    assert "대기열을 비웁니다" in model.heard and typed.korean in site.read(PO)


def test_a_malformed_entry_stops_only_its_own_use_and_its_own_correction(tables):
    added = '\nmsgctxt "keys"\nmsgid "Space"\nmsgstr "스페이스 "키""\n'
    tables.write(PO, tables.read(PO) + added)
    tables.cli("translate", "--prune", status=1)
    assert spaces(tables) == ["Space", "공간"]
    with memory_of(tables) as memory:
        save_corrections(memory, [correction(memory, uses(memory, "Play")[0], "재생")])
        with pytest.raises(InputError, match="expected one string"):
            save_corrections(memory, [correction(memory, uses(memory, "Space")[0], "여백")])
    assert added in tables.read(PO) and 'msgstr "재생"' in tables.read(PO)


def test_two_koreans_for_one_english_both_follow_its_new_code(site):
    page = "## Keys\n\nPress `a`.\n\n## Fruit\n\nPress `a`.\n"
    site.page(page)
    site.cli("translate")
    for use, korean in enumerate(["`a`를 누르세요.", "`a`를 짜세요."]):
        with memory_of(site) as memory:
            segment = uses(memory, "Press <x1/>.")[use]
            save_corrections(memory, [correction(memory, segment, korean)])
    site.page(page.replace("`a`", "`b`"))
    site.cli("translate")
    assert paragraphs(site) == ["b를 누르세요.", "b를 짜세요."]


def sentence(start):
    return f"{start}\n\n```\none\n```\n\nwith\n\n```\nother\n```\n\n"


def paragraphs(site):
    site.build(clean=False)
    return [p.text.strip() for p in site.content().select("p")]


def test_a_fragments_correction_stays_in_its_sentence(site, model):
    model.korean = {"Replace": "교체", "Start it": "시작", "Join": "연결", "with": "함께"}
    site.page(sentence("Replace") + sentence("Start it"))
    site.cli("translate")
    site.correct("with", "다음으로 바꿉니다")
    assert paragraphs(site) == ["교체", "다음으로 바꿉니다", "시작", "함께"]
    site.page(sentence("Join") + sentence("Replace") + sentence("Start it"))
    site.cli("translate")
    assert paragraphs(site) == ["연결", "함께", "교체", "다음으로 바꿉니다", "시작", "함께"]
    assert "0 files changed" in site.cli("translate")


@pytest.mark.parametrize(("start", "meanwhile"), [("교체", "다음으로"), (" ", "with")])
def test_an_entry_that_sentences_shared_stands_in_unless_words_moved(site, model, start, meanwhile):
    site.page(sentence("Replace") + sentence("Start it"))
    pairs = {"Replace": start, "with": "다음으로", "Start it": "시작"}
    site.write(PO, "\n".join(f'msgid "{en}"\nmsgstr "{ko}"\n' for en, ko in pairs.items()))
    options, site.options = site.options, {"provider": "none"}
    options["checks"] = site.options["checks"] = {"missing": "warning"}
    assert paragraphs(site)[-3:] == ["다음으로", "시작", meanwhile]
    assert ("[missing]" in site.cli("check")) == (meanwhile == "with")
    site.options, model.korean = options, {"with": "함께"}
    site.cli("translate")
    assert paragraphs(site)[-3:] == ["다음으로", "시작", "함께"]


BLOCKS = ["## Space", "## Keys", "Space", "Other words.", "| Key |\n|-|\n| Space |", "- Space"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(BLOCKS), min_size=2, max_size=8), st.data())
def test_after_any_corrections_each_use_reads_back_its_own(blocks, data):
    segments = Renderer(["tables"]).document("\n\n".join(["Space", *blocks])).segments
    page = PageUses(segments)
    stored = {segment: Entry(segment.text, "처음") for segment in segments}
    for _ in range(4):
        use = data.draw(st.sampled_from(page.of["Space"]))
        korean = data.draw(st.sampled_from(["처음", "하나", "둘"]))
        wanted = stored | {use: replace(stored[use], korean=korean, file="")}
        text = write(one_each(page_entries(page, wanted).values()), CatalogFile())
        stored = page.assign(parse(text, "index.po").entries)
        assert [stored[s].korean for s in segments] == [wanted[s].korean for s in segments]
