"""Whatever happens to the English, no correction is lost and nothing is bought twice."""

import random
import re
import shutil
import subprocess
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from string import ascii_lowercase

import pytest

from tests.conftest import needs
from tests.support.git import git
from tests.support.model import pseudo_korean

DIGITS = "공일이삼사오육칠팔구"


def gettext(program, *arguments):
    needs(program, shutil.which(program))
    subprocess.run([program, *arguments], check=True, capture_output=True)


def commit(site):
    site.save()
    git(site.root, "add", "--all", ".")
    git(site.root, "commit", "--allow-empty", "--message", "Work")


def start_repository(site):
    site.write(".gitignore", ".cache\nsite\n")
    git(site.root, "init", "--initial-branch", "main")
    commit(site)


def correct(site, page, english, korean, *, approve=True):
    """Edit one entry as in a text editor, which leaves the rest of the file alone."""
    name = f"translations/ko/{page.replace('.md', '.po')}"
    blocks = site.read(name).split("\n\n")
    english, korean = (text.replace('"', r"\"") for text in (english, korean))
    unwrapped = (block.replace('"\n"', "") for block in blocks)
    [index] = [n for n, block in enumerate(unwrapped) if f'\nmsgid "{english}"' in f"\n{block}"]
    head, _, old = blocks[index].rpartition("msgstr ")
    head = head.replace("#, fuzzy\n", "") if approve else head
    blocks[index] = f'{head}msgstr "{korean}"' + old[len(old.rstrip()) :]
    site.write(name, "\n\n".join(blocks).encode())


SPELLINGS = [
    ("[{}](https://a.example/{})", "*{}*", "`{}`"),
    ('<a href="https://a.example/{1}" class="out">{0}</a>', "<em>{}</em>", "<code>{}</code>"),
    ("[{}][to-{}]", "_{}_", "``{}``"),
]


@dataclass
class Paragraph:
    """It has two links and two code spans, whose order the reviewer's Korean reverses."""

    words: str
    links: list
    code: list
    spelling: int = 0
    mark: str = ""
    """The word that shows the reviewer's correction, if there is one."""

    @property
    def markdown(self):
        text = f"Read {self.words} in {{}} with {{}}, {{}} in {{}} with {{}}."
        return text.format(*self._slots("the guide", "then", "the notes"))

    @property
    def msgid(self):
        return re.sub("</?code>", "`", self.markdown)

    @property
    def korean(self):
        text = f"{{3}}의 {{4}} {{2}} {{0}}의 {{1}}에서 {self.mark} 항목의 자세한 내용을 읽습니다."
        return re.sub("</?code>", "`", text.format(*self._slots("안내서", "다음", "메모")))

    def _slots(self, first, between, second):
        link, emphasis, code = SPELLINGS[self.spelling]
        return (
            link.format(first, self.links[0]),
            code.format(f"c{self.code[0]}"),
            emphasis.format(between),
            link.format(second, self.links[1]),
            code.format(f"c{self.code[1]}"),
        )

    def check(self, element):
        """Its Korean is for these very words, with each link and code span on its own."""
        words = ["안내서", "메모"] if self.mark else map(pseudo_korean, ["the guide", "the notes"])
        shown = {a.text: (a["href"], a.find_next("code").text) for a in element("a")}
        assert shown == {
            text: (f"https://a.example/{link}", f"c{code}")
            for text, link, code in zip(words, self.links, self.code, strict=True)
        }
        assert (self.mark or pseudo_korean(f"Read {self.words} in")) in element.text


class Story:
    """Each public method is something that a writer or a reviewer does."""

    def __init__(self, site, model, rng):
        self.site, self.model, self.rng, self.numbers = site, model, rng, count()
        self.pages = {f"start{n}.md": [self._paragraph() for _ in range(4)] for n in range(3)}
        self.deleted, self.outdated, self.revised, self.excluded = [], [], [], {}
        self.translate()
        start_repository(site)

    def insert(self):
        self._place(self._paragraph())

    def move(self):
        self._place(self._take())

    def delete(self):
        self.deleted.append(self._take())

    def restore(self):
        self._place(self.deleted.pop() if self.deleted else self._paragraph())

    def relink(self):
        paragraph = self._take()
        self.rng.choice([paragraph.links, paragraph.code])[self.rng.randrange(2)] = next(
            self.numbers
        )
        self._place(paragraph)

    def respell(self):
        for paragraph in self.pages[self._page()]:
            paragraph.spelling = self.rng.randrange(len(SPELLINGS))

    def change_one_of_two_equal_slots(self):
        self.translate()
        page = self._page()
        paragraph = self.rng.choice(self.pages[page])
        slots = self.rng.choice([paragraph.links, paragraph.code])
        slots[:] = [next(self.numbers)] * 2
        self.translate()
        self._correct(page, paragraph)
        slots[self.rng.randrange(2)] = next(self.numbers)
        self.outdated.append(paragraph.mark)
        self.revised.append(paragraph.words)
        paragraph.mark = ""
        self.translate()

    def msgcat(self):
        self._each_file("msgcat", self.rng.choice(["--width=50", "--escape", "--no-wrap"]))

    def msgattrib(self):
        options = ["--set-fuzzy --previous", "--clear-previous", "--clear-obsolete"]
        self._each_file("msgattrib", *self.rng.choice(options).split())

    def msgmerge(self):
        """A reviewer sends back a file, after some of its English has changed."""
        page, paragraph = self._corrected()
        ours = self.site.root / "translations/ko" / page.replace(".md", ".po")
        theirs = shutil.copy(ours, self.site.root.parent / "theirs.po")
        for changed in (paragraph, self.rng.choice(self.pages[page])):
            self._reword(changed)
        self.translate()
        gettext("msgmerge", *self.rng.choice([[], ["--previous"]]), "-o", ours, theirs, ours)
        self.check()

    def reword(self):
        self._reword(self.rng.choice(self.pages[self._page()]))

    def rename(self):
        self.pages[f"new{next(self.numbers)}.md"] = self.pages.pop(self._page())

    def copy_then_delete(self):
        page, paragraph = self._corrected()
        self.pages[f"copy{next(self.numbers)}.md"] = [deepcopy(paragraph)]
        self.translate()
        self.pages[page].remove(paragraph)

    def split(self):
        page, paragraph = self._corrected()
        words = paragraph.words.split()
        self.outdated.append(paragraph.mark)
        halves = (words[: len(words) // 2], words[len(words) // 2 :])
        at = self.pages[page].index(paragraph)
        self.pages[page][at : at + 1] = [
            Paragraph(
                " ".join([*half, self._word()]),
                paragraph.links[:],
                paragraph.code[:],
                paragraph.spelling,
            )
            for half in halves
        ]
        self.model.calls, earlier = [], self.model.calls
        self.translate()
        assert paragraph.mark in self.model.heard
        self.model.calls = earlier + self.model.calls

    def exclude(self):
        page, _ = self._corrected()
        if sum(map(bool, self.pages.values())) > 2:
            self.excluded[page] = self.pages.pop(page)

    def include(self):
        self.pages |= self.excluded
        self.excluded = {}

    def prune(self):
        self.translate("--prune")
        self.deleted, self.outdated = [], []

    def translate_one_page(self):
        self.translate(self._page())

    def correct(self):
        self._corrected()

    def correct_during_a_run(self):
        self.translate()
        page = self._page()
        paragraph = self.rng.choice(self.pages[page])
        self.rng.choice([self.insert, self.rename, self.move])()
        self.insert()
        self.model.script.append(lambda _call: self._correct(page, paragraph))
        self.translate()

    def merge(self):
        """A reviewer and a writer work on different paragraphs of one page, on two branches."""
        page = max(self.pages, key=lambda name: len(self.pages[name]))
        self.pages[page] += [self._paragraph()]
        self.translate()
        ours, theirs = self.rng.sample(self.pages[page], 2)
        commit(self.site)
        git(self.site.root, "checkout", "-B", "other")
        before = deepcopy(theirs)
        if self.rng.random() < 0.5:
            self._correct(page, theirs)
        else:
            self._reword(theirs)
            self.translate()
        commit(self.site)
        git(self.site.root, "checkout", "main")
        theirs.words, words = before.words, theirs.words
        self._reword(ours)
        self.translate()
        commit(self.site)
        git(self.site.root, "merge", "--no-edit", "other")
        theirs.words = words

    def translate(self, *arguments):
        shutil.rmtree(self.site.root / "docs")
        for name, paragraphs in (self.pages | self.excluded).items():
            text = "\n\n".join(paragraph.markdown for paragraph in paragraphs)
            labels = re.findall(r"\[to-(\d+)\]", text)
            definitions = "".join(f"[to-{n}]: https://a.example/{n}\n" for n in labels)
            self.site.page(f"---\ntitle: API\n---\n{definitions}\n{text}\n", name)
        names = sorted(self.excluded)
        self.site.config["draft_docs"] = "\n".join(names[::2])
        self.site.options["exclude"] = "\n".join(names[1::2])
        self.site.cli("translate", *arguments)

    def check(self):
        self.site.build()
        for name, paragraphs in self.pages.items():
            shown = self.site.content(f"ko/{name.removesuffix('.md')}/index.html").select("p")
            for paragraph, element in zip(paragraphs, shown, strict=True):
                paragraph.check(element)

    def _each_file(self, program, *options):
        for path in self.site.root.rglob("*.po"):
            gettext(program, *options, "-o", path, path)

    def _corrected(self):
        self.translate()
        page = self._page()
        paragraph = self.rng.choice(self.pages[page])
        self._correct(page, paragraph)
        return page, paragraph

    def _correct(self, page, paragraph):
        mark = "".join(DIGITS[int(digit)] for digit in f"{next(self.numbers):03}")
        paragraph.mark = f"{mark}번"
        correct(self.site, page, paragraph.msgid, paragraph.korean, approve=self.rng.random() < 0.5)

    def _reword(self, paragraph):
        self.outdated.append(paragraph.mark)
        paragraph.words, paragraph.mark = f"{paragraph.words} {self._word()}", ""

    def _paragraph(self):
        links, code = ([next(self.numbers), next(self.numbers)] for _ in range(2))
        words = " ".join(self._word() for _ in range(8))
        return Paragraph(words, links, code, self.rng.randrange(len(SPELLINGS)))

    def _word(self):
        return "".join(self.rng.choices(ascii_lowercase, k=6))

    def _page(self):
        if not any(self.pages.values()):
            self.insert()
        return self.rng.choice([name for name, paragraphs in self.pages.items() if paragraphs])

    def _take(self):
        paragraphs = self.pages[self._page()]
        return paragraphs.pop(self.rng.randrange(len(paragraphs)))

    def _place(self, paragraph):
        paragraphs = self.rng.choice(list(self.pages.values()))
        paragraphs.insert(self.rng.randint(0, len(paragraphs)), paragraph)


STEPS = """
    insert move delete restore relink reword rename translate_one_page correct correct
    copy_then_delete split exclude include prune correct_during_a_run merge
    respell respell change_one_of_two_equal_slots msgcat msgattrib msgmerge
""".split()


@pytest.mark.parametrize("seed", range(5))
def test_corrections_follow_their_paragraphs(site, model, seed):
    story = Story(site, model, random.Random(seed))
    for step in ["correct", *story.rng.sample(STEPS, len(STEPS))]:
        getattr(story, step)()
    while story.deleted:
        story.restore()
    story.include()
    story.translate()
    asked = Counter(re.sub("`.*?`", "", line) for line in model.lines)
    for line, times in asked.items():
        assert times <= 1 + sum(f"Read {words} in" in line for words in story.revised)
    story._each_file("msgcat", "--no-wrap")
    catalog = "".join(path.read_text("utf-8") for path in site.root.rglob("*.po"))
    assert all(mark in catalog for mark in story.outdated)
    shutil.rmtree(site.root / ".cache")
    site.options["provider"] = "none"
    story.check()


TEXTS = ["Open the door.", "Close the window.", "Restart the server.", "Empty the queue."]
KOREAN = ["문을 여세요.", "창을 닫으세요.", "서버를 다시 시작하세요.", "대기열을 비우세요."]


@pytest.mark.parametrize("pair", [(0, 3), (1, 2), (2, 3), (0, 1)])
def test_the_catalog_merges_where_the_markdown_does(site, pair):
    site.page("\n\n".join(TEXTS) + "\n")
    site.cli("translate")
    for english, korean in zip(TEXTS, KOREAN, strict=True):
        correct(site, "index.md", english, korean)
    start_repository(site)
    for index in pair:
        git(site.root, "checkout", "-b", f"branch{index}", "main")
        site.replace("docs/index.md", TEXTS[index], TEXTS[index].replace(".", " again."))
        site.cli("translate")
        commit(site)
    git(site.root, "merge", "--no-edit", f"branch{pair[0]}")
    assert "0 files changed" in site.cli("translate")
    assert [entry.msgstr for entry in site.po()].count(KOREAN[pair[0]]) == 1
    assert {entry.msgstr for entry in site.po()} >= set(KOREAN)


def test_an_obsolete_entry_does_not_come_between_a_paragraph_and_its_change(site):
    site.page("\n\n".join(TEXTS) + "\n")
    site.cli("translate")
    correct(site, "index.md", TEXTS[1], KOREAN[1])
    site.replace("docs/index.md", "the window", "the old window")
    site.cli("translate")
    start_repository(site)
    for word in ("door", "window"):
        git(site.root, "checkout", "-b", word, "main")
        site.replace("docs/index.md", word, f"red {word}")
        site.cli("translate")
        commit(site)
    git(site.root, "merge", "--no-edit", "door")
    assert "0 files changed" in site.cli("translate")


def test_a_teams_loop(site, model):
    """A contributor has no model, a bot translates on main, and a reviewer corrects on a branch."""
    bot = site.options | {"checks": {"missing": "warning"}}
    keyless = {"provider": "none", "checks": bot["checks"]}
    site.page("\n\n".join(TEXTS).replace("the window", "teh window") + "\n")
    site.cli("translate")
    site.options = keyless
    start_repository(site)

    def passes_ci():
        shutil.rmtree(site.root / ".cache", ignore_errors=True)
        model.calls.clear()
        site.build(strict=True)
        assert not model.calls
        return site.cli("check")

    git(site.root, "checkout", "-b", "review")
    correct(site, "index.md", TEXTS[2], KOREAN[2])
    commit(site)
    git(site.root, "checkout", "-b", "typo", "main")
    site.replace("docs/index.md", "teh", "the")
    commit(site)
    assert "missing" in passes_ci() and TEXTS[1] in site.text()
    git(site.root, "checkout", "main")
    git(site.root, "merge", "typo")
    site.options, model.korean = bot, {TEXTS[1]: KOREAN[1]}
    site.cli("translate")
    assert model.lines == [TEXTS[1]]
    site.options = keyless
    commit(site)
    git(site.root, "merge", "--no-edit", "review")
    assert "missing" not in passes_ci()
    assert f"{KOREAN[1]} {KOREAN[2]}" in site.text()
    site.options = keyless | {"glossary": {"translate": {"server": "호스트"}}}
    assert site.build(strict=True, clean=False).is_aborted and site.cli("check", status=1)
