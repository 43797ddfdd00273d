"""Random sequences of keys, saves, undos, reloads and source edits, in a real browser.

For more seeds, set EDITOR_SEEDS to their number.
"""

import os
import random
import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.reviewer import Reviewer
from tests.support.server import serving
from tests.support.site import wait_for

SUBJECTS = "apples pears plums grapes lemons melons".split()
ADVERBS = "now today first again soon later twice once".split()
STEPS = 60
DRAFTS = """() => Object.entries(localStorage)
    .filter(([key]) => key.startsWith("ko-translate-drafts"))
    .map(([, draft]) => JSON.parse(draft))
    .map((draft) => [draft.english, draft.korean])"""


def subject_of(english):
    return next(subject for subject in SUBJECTS if subject in english)


class Walk:
    """A reviewer who acts at random, on sentences that differ in one word."""

    def __init__(self, site, server, tab, seed):
        self.site, self.server, self.tab = site, server, tab
        self.reviewer = Reviewer(tab, server.url + "ko/")
        self.random = random.Random(seed)
        self.sentences = first_sentences()
        self.adverbs = list(ADVERBS)
        self.typed = {}  # each word that must be kept, and the subject that it was typed for
        self.saved = set()
        self.words = (f"말{chr(code)}끝" for code in range(ord("가"), ord("힣"), 29))

    def step(self):
        steps = [self.open, self.close, self.undo_typing, self.undo, self.reload, self.edit_source]
        if self.reviewer.box.is_visible():
            steps += [self.type] * 4 + [self.save] * 3 + [self.skip]
        else:
            steps += [self.open] * 4
        step, before = self.random.choice(steps), self.entries()
        print(step.__name__)
        may_change = step() or set()
        after = self.entries()
        assert {subject_of(english) for english, *_ in before ^ after} <= may_change
        texts = [*self.tab.evaluate(DRAFTS), *((english, korean) for english, korean, _ in after)]
        for word, subject in self.typed.items():
            assert {subject_of(en) for en, korean in texts if word in korean} == {subject}, word
        assert not self.reviewer.errors

    def entries(self):
        return {(e.msgid, e.msgstr, e.fuzzy) for e in self.site.po() if "retry" in e.msgid}

    def open_subject(self):
        return subject_of(self.reviewer.english.inner_text())

    def open(self):
        self.reviewer.segment("").nth(self.random.randrange(len(self.sentences))).press("Enter")

    def close(self):
        self.tab.keyboard.press("Escape")

    def skip(self):
        self.reviewer.box.press(self.random.choice(["Alt+ArrowDown", "Alt+ArrowUp"]))
        if "retry" not in self.reviewer.english.inner_text():
            self.close()

    def type(self):
        self.typed[word := next(self.words)] = self.open_subject()
        self.reviewer.box.press("Control+End")
        self.tab.keyboard.insert_text(f" {word}")

    def undo_typing(self):
        """This may take back what was typed into the open box, and nothing else."""
        before = "".join(self.reviewer.box.evaluate_all("all => all.map((box) => box.value)"))
        self.tab.keyboard.press("Control+z")
        after = "".join(self.reviewer.box.evaluate_all("all => all.map((box) => box.value)"))
        for word in set(re.findall("말.끝", before)) - set(re.findall("말.끝", after)):
            self.typed.pop(word, None)

    def save(self):
        subject = self.open_subject()
        self.reviewer.box.press("Control+Enter")
        expect(self.reviewer.editor).not_to_contain_text("Saving")
        self.saved.add(subject)
        if "retry" not in self.reviewer.english.inner_text():
            self.close()
        return {subject}

    def undo(self):
        if self.tab.locator(".ko-translate-undo").is_disabled():
            return None
        with self.tab.expect_response("**/undo"):
            self.tab.keyboard.press("Alt+z")
        expect(self.tab.locator(".ko-translate-undo")).not_to_have_attribute("aria-busy", "true")
        return {subject_of(self.reviewer.troubles.inner_text())} & self.saved

    def reload(self):
        def load():
            with suppress(Error):  # the page may be reloading by itself
                self.tab.goto(self.server.url + "ko/")
                return True

        wait_for(load)
        expect(self.reviewer.counts).to_be_visible()

    def edit_source(self):
        """Reword or delete a sentence, and perhaps save before the page has heard of it."""
        if len(self.sentences) < 3 or not self.adverbs:
            return None
        is_open = self.reviewer.box.is_visible()
        subject = self.random.choice(list(self.sentences))
        if is_open and self.open_subject() in self.sentences and self.random.random() < 0.7:
            subject = self.open_subject()
        if is_open:
            self.type()  # so that the page does not reload by itself
        old = self.sentences.pop(subject)
        if self.random.random() < 0.6:
            self.sentences[subject] = f"{old[:-1]} {self.adverbs.pop()}."
        self.site.page("\n\n".join(self.sentences.values()))
        may_change = self.save() if is_open and self.random.random() < 0.5 else None
        self.tab.goto("about:blank")
        wait_for(lambda: old not in self.server.get(""))
        wait_for(lambda: '"state": "pending"' not in self.server.get().replace('":"', '": "'))
        self.reload()
        return may_change


def first_sentences():
    return {subject: f"Turn on the retry option for {subject}." for subject in SUBJECTS}


@pytest.mark.parametrize("seed", range(int(os.environ.get("EDITOR_SEEDS", "1"))))
def test_no_sequence_loses_typed_text_or_changes_another_entry(site, tab, seed):
    site.page("\n\n".join(first_sentences().values()))
    site.cli("translate")
    site.correct(first_sentences()["pears"], "배에는 재시도 옵션을 켭니다.")
    with serving(site, "--livereload") as server:
        walk = Walk(site, server, tab, seed)
        for _ in range(STEPS):
            walk.step()
        assert walk.typed and walk.saved
