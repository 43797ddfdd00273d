"""Merging a reviewer's PO file after the site has moved on."""

import random
import re
import shutil
import subprocess

import polib
import pytest

from mkdocs_ko_translate.errors import InputError
from tests.conftest import needs
from tests.support.git import git
from tests.support.review import Review, texts_of

STOP, STOP_KO = "Stop the server before you upgrade.", "업그레이드하기 전에 서버를 멈추세요."
LOGS, LOGS_KO = "Old logs are deleted every night.", "오래된 로그는 밤마다 지워집니다."
RUN, RUN_KO = "Run `make all` to build it.", "`make all` 명령으로 빌드하세요."
OTHER_KO = "여기에서 따로 고친 문장입니다."


@pytest.fixture
def docs(site):
    site.page(f"# Start\n\n{STOP}\n\n{RUN}\n\n{LOGS}\n")
    site.page("# Guide\n\nEmpty the queue first.\n\nEach queue has a name.\n", "guide.md")
    site.cli("translate")
    return site


def catalog(site):
    folder = site.root / "translations/ko"
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in folder.rglob("*.po")}


def merge(site, *arguments, status=0):
    """Import twice, since the second time must change nothing."""
    output = site.cli("import", *arguments or ["review.po"], status=status)
    once = catalog(site)
    site.cli("import", *arguments or ["review.po"], status=status)
    assert catalog(site) == once
    return output


def reviewed(site):
    return [(t["english"], t["korean"]) for t in texts_of(site) if t["state"] == "reviewed"]


def obsolete(site, name="index.po"):
    return [entry.msgstr for entry in site.po(name).obsolete_entries()]


def copy(site, name="sent.po", of="index.po"):
    shutil.copy(site.root / "translations/ko" / of, site.root / name)
    return polib.pofile(str(site.root / name))


def edit(po, english, korean=None, *, fuzzy=False):
    entry = po.find(english)
    entry.msgstr, entry.fuzzy = korean or entry.msgstr, fuzzy
    po.save()
    return entry


def test_corrections_and_approvals_change_only_their_own_lines(docs, model):
    Review(docs).correct(STOP, STOP_KO).correct(LOGS)
    before, calls = catalog(docs), len(model.calls)
    assert "1 corrected, 1 approved" in merge(docs)
    after = catalog(docs)
    assert after["guide.po"] == before["guide.po"]
    changed = set(after["index.po"].split("\n\n")) - set(before["index.po"].split("\n\n"))
    assert {re.search('msgid "(.*)"', block)[1] for block in changed} == {STOP, LOGS}
    assert [english for english, _ in reviewed(docs)] == [STOP, LOGS]
    docs.cli("translate")
    assert (catalog(docs), len(model.calls)) == (after, calls)


def test_a_conflict_keeps_both_and_overwrite_swaps_them(docs):
    Review(docs).correct(STOP, STOP_KO).correct(LOGS, LOGS_KO)
    docs.correct(STOP, OTHER_KO)
    output = merge(docs, status=1)
    assert "[conflict]" in output and "`ko-translate import review.po --overwrite`" in output
    docs.cli("translate")
    assert (reviewed(docs), obsolete(docs)) == ([(STOP, OTHER_KO), (LOGS, LOGS_KO)], [STOP_KO])
    merge(docs, "review.po", "--overwrite")
    assert (reviewed(docs), obsolete(docs)) == ([(STOP, STOP_KO), (LOGS, LOGS_KO)], [OTHER_KO])


def test_reviewed_korean_that_the_reviewer_saw_is_corrected(docs):
    docs.correct(STOP, OTHER_KO)
    Review(docs).correct(STOP, STOP_KO)
    merge(docs)
    assert (reviewed(docs), obsolete(docs)) == ([(STOP, STOP_KO)], [])


def test_two_files_that_disagree_lose_nothing(docs):
    Review(docs, "a.po").correct(STOP, STOP_KO)
    Review(docs, "b.po").correct(STOP, OTHER_KO)
    assert re.search(r"b.po:\d+: error \[conflict\]", merge(docs, "a.po", "b.po", status=1))
    assert (reviewed(docs), obsolete(docs)) == ([(STOP, STOP_KO)], [OTHER_KO])


@pytest.mark.parametrize("korean", ["빌드하세요.", RUN_KO + "<script>alert(1)</script>", ""])
def test_korean_that_fails_is_kept_and_displaces_nothing(docs, korean):
    docs.build()
    published = docs.text()
    Review(docs).correct(RUN, korean)
    assert "1 refused by a check" in merge(docs, status=1)
    docs.build()
    assert docs.text() == published and obsolete(docs) == [korean or " "]


def test_only_a_waiver_that_is_needed_is_taken(docs):
    docs.options["glossary"] = {"translate": {"log": "기록"}}
    Review(docs).correct(LOGS, LOGS_KO)
    assert "`# ignore-fixed-term`" in merge(docs, status=1)
    docs.replace("review.po", "# seen", "# ignore-fixed-term\n# ignore-numbers\n# seen")
    merge(docs)
    assert (reviewed(docs), obsolete(docs)) == ([(LOGS, LOGS_KO)], [])
    assert "ignore-numbers" not in catalog(docs)["index.po"]


def test_korean_for_reworded_english_guides_and_is_not_published(docs, model):
    Review(docs).correct(STOP, STOP_KO)
    docs.replace("docs/index.md", "before you", "after you")
    assert "[changed]" in merge(docs)
    assert (reviewed(docs), obsolete(docs)) == ([], [STOP_KO])
    docs.cli("translate")
    assert STOP_KO in model.heard and (reviewed(docs), obsolete(docs)) == ([], [STOP_KO])


@pytest.mark.parametrize("is_translated", [False, True])
@pytest.mark.parametrize("name", ["review.po", "sent.po"])
@pytest.mark.parametrize(("page", "code"), [("start", "make all"), ("index", "make site")])
def test_a_correction_follows_a_renamed_page_or_new_code(docs, page, code, name, is_translated):
    wanted = {"Start": "첫걸음", STOP: STOP_KO, RUN: RUN_KO}
    review, po = Review(docs), copy(docs)
    for english, korean in wanted.items():
        review.correct(english, korean)
        edit(po, english, korean)
    docs.replace("docs/index.md", "make all", code)
    (docs.root / "docs/index.md").rename(docs.root / f"docs/{page}.md")
    if is_translated:
        docs.cli("translate")
    assert "3 corrected" in merge(docs, name)
    docs.cli("translate")
    assert reviewed(docs) == [
        tuple(text.replace("make all", code) for text in pair) for pair in wanted.items()
    ]
    assert catalog(docs).keys() - {"mkdocs.yml.po"} == {"guide.po", f"{page}.po"}
    assert obsolete(docs, f"{page}.po") == []


def test_korean_does_not_pass_to_a_sentence_that_was_always_there(site):
    site.page("# Start\n\nRun `a` now.\n\nRun `b` now.\n\nThe end.\n")
    site.cli("translate")
    Review(site).correct("Run `a` now.", "지금 `a` 명령을 실행하세요.")
    site.replace("docs/index.md", "Run `a` now.\n\n", "")
    assert "[changed]" in merge(site)
    assert reviewed(site) == []


def test_one_of_two_uses_is_found_again_or_left_alone(site):
    site.page("## Keys\n\nSpace\n\n## Disks\n\nSpace\n")
    site.cli("translate")
    Review(site).correct("Space", "스페이스 키")
    site.page("## Disks\n\nSpace\n")
    assert "[unsure]" in merge(site)
    assert (reviewed(site), obsolete(site)) == ([], ["스페이스 키"])
    site.page("## Disks\n\nSpace\n\n## Keys\n\nPress one.\n\nSpace\n")
    merge(site)
    assert [t["above"] for t in texts_of(site) if t["korean"] == "스페이스 키"] == ["Press one."]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (STOP_KO, '따옴표 " 하나'),
        ('msgctxt "index.md#', 'msgctxt "../../index.md#'),
        ('msgctxt "index.md#', 'msgctxt "index.md'),
        ('# seen "', '# seen "\\'),
    ],
)
def test_a_malformed_entry_is_reported_and_the_rest_taken(docs, old, new):
    Review(docs).correct(STOP, STOP_KO).correct(LOGS, LOGS_KO)
    text = docs.read("review.po").replace(old, new, 1)
    docs.write("review.po", b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    line = int(re.search(r"review.po:(\d+): error \[malformed\]", merge(docs, status=1))[1])
    assert STOP in text.split("\n")[line - 2]
    assert reviewed(docs) == [(LOGS, LOGS_KO)] and not (docs.root / "index.po").exists()


@pytest.mark.parametrize("data", [b"", b"# Notes\n\nSome text.\n", 'msgid "가"'.encode("cp949")])
def test_a_file_that_cannot_be_read_stops_the_whole_import(docs, data):
    Review(docs).correct(STOP, STOP_KO)
    docs.write("bad.po", data)
    with pytest.raises(InputError, match=r"bad\.po.*Nothing was imported"):
        docs.cli("import", "review.po", "bad.po")
    assert reviewed(docs) == []


def test_a_broken_catalog_file_is_left_alone(docs):
    Review(docs).correct(STOP, STOP_KO).correct("Guide", "길잡이")
    broken = docs.write("translations/ko/index.po", "<<<<<<< ours\n" + catalog(docs)["index.po"])
    assert "[unwritable]" in merge(docs, status=1)
    assert reviewed(docs) == [("Guide", "길잡이")] and STOP_KO not in broken.read_text("utf-8")


def test_a_copy_through_msgcat_brings_edits_and_remarks_and_undoes_nothing(docs):
    needs("gettext", shutil.which("msgcat"))
    po = copy(docs)
    po.find("Start").tcomment += "\nIs this a verb?"
    edit(po, STOP, STOP_KO, fuzzy=True)
    edit(po, RUN)
    subprocess.run(["msgcat", "-w", "20", "-o", "ko (1).po", "sent.po"], cwd=docs.root, check=True)
    docs.correct(LOGS, LOGS_KO)
    merge(docs, "ko (1).po")
    po = docs.po()
    assert [english for english, _ in reviewed(docs)] == [RUN, LOGS]
    assert (po.find(STOP).msgstr, po.find(STOP).fuzzy) == (STOP_KO, True)
    assert "Is this a verb?" in po.find("Start").tcomment and po.find("Start").fuzzy


def test_git_shows_which_side_changed_a_reviewed_entry(docs):
    def commit():
        for command in ("init", "add translations", "commit -m Korean"):
            git(docs.root, *command.split())

    commit()
    docs.correct(STOP, OTHER_KO)
    docs.correct(LOGS, "예전에 고친 문장입니다.")
    commit()
    edit(copy(docs), STOP, STOP_KO)
    docs.correct(LOGS, LOGS_KO)
    commit()
    assert merge(docs, "sent.po") == "Entries: 1 corrected\n"
    assert (reviewed(docs), obsolete(docs)) == ([(STOP, STOP_KO), (LOGS, LOGS_KO)], [OTHER_KO])


def test_without_git_a_difference_between_two_people_is_a_conflict(docs):
    docs.correct(STOP, OTHER_KO)
    edit(copy(docs), STOP, STOP_KO)
    assert "[conflict]" in merge(docs, "sent.po", status=1)
    assert (reviewed(docs), obsolete(docs)) == ([(STOP, OTHER_KO)], [STOP_KO])


def test_a_copy_that_fits_two_pages_needs_its_name_or_the_option(docs):
    docs.page(docs.read("docs/index.md"), "twin.md")
    docs.cli("translate")
    edit(copy(docs), STOP, STOP_KO)
    with pytest.raises(InputError, match=r"could be for index\.md or twin\.md.*--page"):
        docs.cli("import", "sent.po")
    merge(docs, "sent.po", "--page", "docs/twin.md")
    assert STOP_KO not in catalog(docs)["index.po"] and STOP_KO in catalog(docs)["twin.po"]
    merge(docs, (docs.root / "sent.po").rename(docs.root / "index.po"))
    assert STOP_KO in catalog(docs)["index.po"]


def test_a_term_is_added_once_no_reviewed_korean_breaks_it(docs):
    docs.correct("Each queue has a name.", "큐마다 이름이 있습니다.", "guide.po")
    review = Review(docs).ask_for("queue", "대기열")
    review.correct("Empty the queue first.", "먼저 대기열을 비우세요.")
    assert "would block 1 segment" in merge(docs) and not (docs.root / "glossary.yml").exists()
    review.correct("Each queue has a name.", "대기열마다 이름이 있습니다.")
    docs.cli("import", "review.po")
    assert "queue: 대기열" in docs.read("glossary.yml") and "glossary.yml" in docs.read(
        "mkdocs.yml"
    )
    docs.options["glossary"] = {"files": ["glossary.yml"]}
    glossary = docs.read("glossary.yml")
    merge(docs)
    Review(docs).ask_for("queue", "큐")
    assert "'queue' is translated as '대기열'" in merge(docs, status=1)
    assert docs.read("glossary.yml") == glossary


@pytest.mark.parametrize("arguments", [[], ["--source", "docs"], ["mkdocs.yml", "--as-machine"]])
def test_the_two_kinds_of_import_do_not_mix(site, arguments):
    assert "either PO files" in site.cli("import", *arguments, status=2)


NOUNS = "apple bridge candle desert engine forest garden harbor island jungle kettle ladder".split()
TWIN = "See the table below."


def random_edit(rng, pages):
    """A page is a list of sections, each a heading and paragraphs, which the twin may end."""
    name = rng.choice(sorted(pages))
    section = rng.choice(pages[name])
    place = rng.choice([n for n, text in enumerate(section) if n and text != TWIN] or [None])
    action = rng.choice(["reword", "code", "delete", "move", "insert", "rename", "twin", "swap"])
    if action == "rename":
        pages[f"page{rng.randrange(10**6)}.md"] = pages.pop(name)
    elif action == "swap":
        pages[name].reverse()
    elif action == "twin":
        section.remove(TWIN) if TWIN in section else section.append(TWIN)
    elif action == "insert" or not place:
        section.insert(1, f"A new {' '.join(rng.sample(NOUNS, 4))} is here.")
    elif action == "reword":
        section[place] = "Never " + section[place].lower()
    elif action == "code":
        section[place] = section[place].replace("`run", "`rerun")
    elif action == "delete":
        del section[place]
    else:
        rng.choice(pages[rng.choice(sorted(pages))]).insert(1, section.pop(place))


def write_pages(site, pages):
    shutil.rmtree(site.root / "docs")
    for name, sections in pages.items():
        site.page("\n\n".join(text for section in sections for text in section), name)


def meanings(site):
    """Give each text with what its Korean must have been written for: a twin's is its section."""
    heading = ""
    for text in texts_of(site):
        heading = text["english"] if text["english"].startswith("Part") else heading
        yield text, heading if text["english"] == TWIN else text["english"].replace("`re", "`")


@pytest.mark.parametrize("seed", [0, 1, 47, 130])
def test_after_random_edits_nothing_is_lost_or_lands_on_other_english(site, model, seed):
    rng = random.Random(seed)
    nouns = iter(rng.sample([f"{a} {b}" for a in NOUNS for b in NOUNS if a != b], 40))
    pages = {
        name: [
            [
                f"## Part {next(nouns)}",
                f"Use the {next(nouns)}.",
                f"Try `run` on {next(nouns)}.",
                TWIN,
            ]
            for _ in range(2)
        ]
        for name in ("a.md", "b.md")
    }
    write_pages(site, pages)
    site.cli("translate")
    review, written_for = Review(site), {}

    def korean_for(english, meaning):
        word = "고친" + "".join(rng.sample("가나다라마바사아자차카타파하", 5))
        written_for[word] = meaning
        return " ".join([word, *re.findall("`.*`", english), "문장입니다."])

    for text, meaning in meanings(site):
        if text["page"] and rng.random() < 0.6:
            use = [t["address"] for t in review.texts if t["english"] == text["english"]]
            korean = korean_for(text["english"], meaning)
            review.correct(text["english"], korean, use=use.index(text["address"]))
    theirs, sent = set(written_for), copy(site, of="b.po")
    for english in (section[1] for section in pages["b.md"]):
        edit(sent, english, korean_for(english, english))
    english = pages["a.md"][0][rng.choice([1, 2])]
    site.correct(english, korean_for(english, english), "a.po")
    for _ in range(rng.randrange(8)):
        random_edit(rng, pages)
    write_pages(site, pages)
    if rng.random() < 0.5:
        site.cli("translate")
    calls = len(model.calls)

    files = ["review.po"] * bool(theirs) + ["sent.po"]
    site.cli("import", *files, status=None)
    once = catalog(site)
    site.cli("import", *files, status=None)
    assert (catalog(site), len(model.calls)) == (once, calls)
    for is_translated in (False, True):
        if is_translated:
            site.cli("translate")
        stored = "".join(catalog(site).values())
        assert [word for word in written_for if word not in stored] == []
        for text, meaning in meanings(site):
            word = text["korean"].partition(" ")[0]
            # Korean may serve as the machine's for a new use of the very same English.
            if word in written_for and (text["state"] == "reviewed" or text["english"] != TWIN):
                assert written_for[word] == meaning
