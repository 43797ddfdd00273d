"""Whatever happens to the English, no correction is lost and nothing is bought twice."""

import random
import shutil
from collections import Counter
from dataclasses import dataclass
from itertools import count
from string import ascii_lowercase

import pytest

DIGITS = "공일이삼사오육칠팔구"


@dataclass
class Paragraph:
    words: str
    target: int = 0
    correction: str = ""

    @property
    def markdown(self):
        return f"Read {self.words} in [the guide](https://a.example/{self.target})."


class Story:
    """Each public method is something that a writer or a reviewer does."""

    def __init__(self, site, rng):
        self.site, self.rng, self.numbers = site, rng, count()
        self.pages = {f"start{n}.md": [self._paragraph() for _ in range(3)] for n in range(3)}
        self.deleted, self.outdated = [], []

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
        paragraph.target = next(self.numbers)
        self._place(paragraph)

    def reword(self):
        paragraph = self.rng.choice(self.pages[self._page()])
        self.outdated.append(paragraph.correction.removeprefix("안내서"))
        paragraph.words, paragraph.correction = f"{paragraph.words} {self._word()}", ""

    def rename(self):
        self.pages[f"new{next(self.numbers)}.md"] = self.pages.pop(self._page())

    def translate_one_page(self):
        self.save()
        self.site.cli("translate", self._page())

    def correct(self):
        self.save()
        self.site.cli("translate")
        page = self._page()
        paragraph = self.rng.choice(self.pages[page])
        mark = "".join(DIGITS[int(digit)] for digit in f"{next(self.numbers):03}")
        paragraph.correction = f"안내서에서 {mark}번 항목의 자세한 내용을 읽습니다."
        korean = paragraph.correction.replace(
            "안내서", f"[안내서](https://a.example/{paragraph.target})"
        )
        name = page.replace(".md", ".po")
        self.site.correct(paragraph.markdown, korean, name, approve=self.rng.random() < 0.5)

    def save(self):
        shutil.rmtree(self.site.root / "docs")
        for name, paragraphs in self.pages.items():
            text = "\n\n".join(paragraph.markdown for paragraph in paragraphs)
            self.site.page(f"---\ntitle: API\n---\n{text}\n", name)

    def _paragraph(self):
        return Paragraph(" ".join(self._word() for _ in range(6)), next(self.numbers))

    def _word(self):
        return "".join(self.rng.choices(ascii_lowercase, k=6))

    def _page(self):
        return self.rng.choice([name for name, paragraphs in self.pages.items() if paragraphs])

    def _take(self):
        paragraphs = self.pages[self._page()]
        return paragraphs.pop(self.rng.randrange(len(paragraphs)))

    def _place(self, paragraph):
        paragraphs = self.rng.choice(list(self.pages.values()))
        paragraphs.insert(self.rng.randint(0, len(paragraphs)), paragraph)


STEPS = "insert move delete restore relink reword rename translate_one_page correct correct".split()


@pytest.mark.parametrize("seed", range(6))
def test_corrections_follow_their_paragraphs(site, model, seed):
    story = Story(site, random.Random(seed))
    for step in ["correct", *story.rng.choices(STEPS, k=20)]:
        getattr(story, step)()
    while story.deleted:
        story.restore()
    story.save()
    site.cli("translate")
    assert max(Counter(model.lines).values()) == 1
    catalog = "".join(path.read_text("utf-8") for path in site.root.rglob("*.po"))
    assert all(correction in catalog for correction in story.outdated)
    shutil.rmtree(site.root / ".cache")
    site.options["provider"] = "none"
    site.build()
    for name, paragraphs in story.pages.items():
        shown = site.content(f"ko/{name.removesuffix('.md')}/index.html").select("p")
        for paragraph, element in zip(paragraphs, shown, strict=True):
            assert element.a["href"] == f"https://a.example/{paragraph.target}"
            assert element.text == paragraph.correction or not paragraph.correction
            assert paragraph.correction or "번 항목" not in element.text
