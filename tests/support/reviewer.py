"""The preview's editor, as a person uses it."""

from playwright.sync_api import expect

MATERIAL = {"name": "material", "font": False}


class Reviewer:
    """A person at one tab."""

    def __init__(self, tab, url):
        self.tab, self.keys, self.errors = tab, tab.keyboard, []
        self.box = tab.locator(".ko-translate-box")
        self.editor = tab.locator(".ko-translate-editor")
        self.english = tab.locator(".ko-translate-english")
        self.counts = tab.locator(".ko-translate-counts")
        self.troubles = tab.locator(".ko-translate-troubles")
        tab.on("pageerror", self._note_error)
        tab.goto(url)
        expect(self.counts).to_be_visible()

    def _note_error(self, error):
        if "__ko-translate__" in error.stack:  # a theme's own scripts may miss their CDN
            self.errors.append(error)

    def segment(self, words):
        return self.tab.locator(".ko-translate-segment", has_text=words)

    def open(self, words):
        self.segment(words).first.press("Enter")
        expect(self.box).to_be_focused()

    def press(self, name):
        self.tab.locator(".ko-translate-dock").get_by_role("button", name=name).click()

    def save(self, korean):
        self.box.fill(korean)
        self.keys.press("Control+Enter")


def entries(site, name="index.po"):
    return {e.msgid: (e.msgstr, e.flags) for e in site.po(name) if not e.obsolete}
