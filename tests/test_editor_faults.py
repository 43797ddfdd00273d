"""Ways in which the editor could lose text, save the wrong thing, or mislead, in a real browser."""

import re

from playwright.sync_api import expect

from tests.support.model import Raw
from tests.support.model import pseudo_korean as ko
from tests.support.reviewer import MATERIAL, Reviewer, entries
from tests.support.server import serving
from tests.support.site import wait_for

PO = "translations/ko/index.po"
PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True}


def test_typed_text_stays_with_its_own_sentence(site, tab):
    site.page("Apples are red.\n\nThe sky is wide.\n\nRivers run fast.\n")
    site.page("Other words.\n", "other.md")
    site.cli("translate")
    with serving(site) as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.open(ko("Apples"))
        reviewer.keys.type(" 사과")
        reviewer.keys.press("Escape")
        expect(reviewer.troubles).to_contain_text("kept under Unsaved")
        reviewer.keys.press("Control+z")
        reviewer.open(ko("Apples"))
        expect(reviewer.box).to_have_value(ko("Apples are red.") + " 사과")
        reviewer.save("사과는 빨갛습니다.")
        expect(reviewer.english).to_contain_text("The sky")
        for keys in ("Control+z", "Control+z", "Control+Shift+z"):
            reviewer.keys.press(keys)
            expect(reviewer.box).to_have_value(ko("The sky is wide."))

        reviewer.box.fill("하늘은 넓습니다.")
        reviewer.press("Discard")
        expect(reviewer.box).to_have_value(ko("The sky is wide."))
        reviewer.keys.press("Control+z")
        expect(reviewer.box).to_have_value("하늘은 넓습니다.")
        later = Reviewer(tab.context.new_page(), server.url + "ko/other/")
        tab.close()
        later.press("Unsaved (1)")
        later.press("index.md: 하늘은 넓습니다.")
        expect(later.tab).to_have_url(server.url + "ko/")
        expect(later.box).to_have_value("하늘은 넓습니다.")

        later.keys.down("Control")
        later.keys.down("Enter")
        expect(later.english).to_contain_text("Rivers")
        for _ in range(3):
            later.keys.down("Enter")  # which the browser marks as a repeat
        later.keys.up("Enter")
        later.keys.up("Control")
        expect(later.tab.get_by_role("link", name="Whole site (3 left)")).to_have_attribute(
            "href", "/__ko-translate__/review/"
        )
        assert entries(site)["Rivers run fast."][1] == ["fuzzy"]
        assert not reviewer.errors + later.errors


def test_a_draft_whose_english_is_deleted_takes_no_other_entry(site, tab):
    on, off = "Turn on the retry option.", "Turn off the retry option."
    site.page(f"{on}\n\n{off}\n")
    site.cli("translate")
    site.correct(off, "재시도 옵션을 끕니다.")
    with serving(site, "--livereload") as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.open(ko(on))
        reviewer.box.fill("재시도 옵션을 켭니다.")
        site.page(f"{off}\n")
        expect(reviewer.editor).to_contain_text("is gone")
        for _ in range(2):
            with tab.expect_response("**/save"):
                reviewer.keys.press("Control+Enter")
            expect(reviewer.editor).not_to_contain_text("Saving")
        expect(reviewer.box).to_have_value("재시도 옵션을 켭니다.")
        assert entries(site) == {off: ("재시도 옵션을 끕니다.", [])}
        assert '#~ msgstr "재시도 옵션을 켭니다."' in site.read(PO)


def test_undo_and_everywhere_say_what_they_touch(site, tab):
    site.page("Same words.\n\nApples are red.\n")
    site.page("Same words.\n", "other.md")
    site.cli("translate")
    site.correct("Same words.", "남이 검토한 글입니다.", "other.po")
    with serving(site) as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.open(ko("Same words"))
        reviewer.editor.get_by_label("Everywhere").check()
        reviewer.save("같은 말입니다.")
        expect(reviewer.editor).to_contain_text("other.md남이 검토한 글입니다.")
        assert entries(site)["Same words."][1] == ["fuzzy"]
        reviewer.press("Replace them too")
        expect(reviewer.english).to_contain_text("Apples")
        assert entries(site, "other.po")["Same words."] == ("같은 말입니다.", [])
        reviewer.save("사과는 빨갛습니다.")
        expect(reviewer.editor).to_be_hidden()

        second = Reviewer(tab.context.new_page(), server.url + "ko/")
        second.open("사과는")
        second.save("사과는 붉습니다.")
        expect(second.segment("붉습니다")).to_be_visible()
        before = site.read(PO)
        reviewer.keys.press("Alt+z")
        expect(reviewer.troubles).to_contain_text("Not undone")
        assert site.read(PO) == before

        tab.goto(server.url + "ko/other/")
        reviewer.press("Undo in index.md")
        expect(reviewer.troubles).to_contain_text("Undone: “Same words.” (index.md)")
        expect(reviewer.segment("남이 검토한 글입니다.")).to_be_visible()
        reviewer.press("Unsaved (1)")
        expect(tab.locator(".ko-translate-labels")).to_contain_text("같은 말입니다.")


def test_a_waiver_is_seen_removed_and_kept_only_while_it_is_needed(site, tab):
    site.options["glossary"] = {"translate": {"queue": "대기열"}}
    site.page("Empty the queue.\n")
    site.cli("translate")
    with serving(site) as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        tick = reviewer.editor.get_by_label("Waive this check here")

        def save_and_reopen(korean):
            reviewer.save(korean)
            expect(reviewer.editor).to_be_hidden()
            reviewer.open(korean)
            return "ignore-fixed-term" in site.read(PO)

        reviewer.open("대기열")
        reviewer.box.fill("큐를 비웁니다.")
        tick.check()
        assert not save_and_reopen("대기열을 비웁니다.")
        reviewer.box.fill("큐를 비웁니다.")
        tick.check()
        assert save_and_reopen("큐를 비웁니다.")
        expect(tick).to_be_checked()
        tick.uncheck()
        reviewer.save("큐를 다 비웁니다.")
        expect(reviewer.editor).to_contain_text("Not saved")
        assert not save_and_reopen("대기열을 다 비웁니다.")


def test_tabs_excerpts_tooltips_and_navigation_labels_are_within_reach(site, tab):
    site.plugins = ["blog"]
    site.config |= {
        "theme": MATERIAL | {"features": ["content.tooltips"]},
        "markdown_extensions": [{"pymdownx.tabbed": {"alternate_style": True}}],
        "nav": ["index.md", {"Deep water": ["blog/index.md"]}],
    }
    site.page("""
        # Start

        See [the blog](blog/index.md "All our news") today.

        === "One"

            Apples are red.

        === "Two"

            The sky is wide.
        """)
    site.page("# Blog\n", "blog/index.md")
    post = "---\ndate: 2024-03-01\n---\n# A post\n\nOpening words.\n\n<!-- more -->\n\nThe rest.\n"
    site.page(post, "blog/posts/a.md")
    site.cli("translate")
    site.correct("Archive", "지난 글", "mkdocs.yml.po")
    with serving(site, "--livereload") as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        tab.locator("article p a").hover()
        expect(tab.get_by_role("tooltip")).to_be_visible()
        tab.locator("footer").hover()
        reviewer.open(ko("Apples"))
        expect(reviewer.segment(ko("The sky"))).to_be_hidden()
        reviewer.keys.press("Alt+ArrowDown")
        expect(reviewer.segment(ko("The sky"))).to_be_visible()

        reviewer.press("Approve page")
        expect(reviewer.counts).to_contain_text("0 machine")
        reviewer.keys.press("Control+Enter")
        expect(reviewer.english).to_have_text("Deep water")

        tab.goto(server.url + "ko/blog/")
        expect(reviewer.counts).to_be_visible()
        reviewer.segment(ko("Opening words")).click()
        reviewer.save("여는 말입니다.")
        expect(tab.locator(".md-post__content")).to_contain_text("여는 말입니다.")
        assert entries(site, "blog/posts/a.po")["Opening words."] == ("여는 말입니다.", [])
        expect(tab.locator(".md-sidebar--primary")).to_contain_text("지난 글")

        site.options["glossary"] = {"files": ["glossary.yml"]}
        site.save()
        expect(reviewer.troubles).to_contain_text("glossary.yml does not exist")
        site.write("glossary.yml", "keep: [Widget]\n")
        expect(reviewer.troubles).to_be_hidden()
        assert not reviewer.errors


def test_a_korean_phone_shows_the_editor_and_each_trouble_while_it_lasts(site, model, browser):
    row = " | ".join(["`a_very_long_name_of_a_setting`"] * 6)
    site.page(f"First words.\n\n{row}\n{'--- | ' * 5}---\n{row}\n")
    model.always = Raw(503, {"error": {"message": "Down."}}, {"Retry-After": "999"})
    is_on_screen = """(dock) => {
        const { left, right, top, bottom } = dock.getBoundingClientRect();
        const { offsetLeft: x, offsetTop: y, width, height } = visualViewport;
        return left > x - 1 && right < x + width + 1 && top > y && bottom < y + height + 1;
    }"""
    with serving(site) as server, browser.new_context(locale="ko-KR", **PHONE) as context:
        context.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
        context.add_init_script("Storage.prototype.setItem = () => { throw Error('full') }")
        reviewer = Reviewer(tab := context.new_page(), server.url + "ko/")
        expect(reviewer.troubles).to_contain_text("지금은 번역을 받아 올 수 없습니다")
        assert not re.search("[A-Za-z]", reviewer.troubles.inner_text())
        reviewer.open("First words")
        assert tab.evaluate("innerWidth") > 390
        assert tab.locator(".ko-translate-dock").evaluate(is_on_screen)

        expect(tab.locator(".ko-translate-save")).to_be_disabled()
        expect(reviewer.editor).not_to_contain_text("승인")
        tab.route("**/save", lambda route: route.abort())
        tab.route("**/news?*", lambda route: route.abort())
        reviewer.save("첫 말입니다.")
        expect(reviewer.editor).to_contain_text("서버가 응답하지 않습니다")
        tab.unroute_all()
        model.always = None
        expect(reviewer.editor).not_to_contain_text("서버가 응답하지 않습니다")
        expect(reviewer.troubles).to_be_hidden()
        wait_for(lambda: server.count("Translating 1 segment with test"))
        expect(reviewer.box).to_have_value("첫 말입니다.")
        assert not tab.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
        assert not reviewer.errors


def test_a_tab_that_hears_late_of_another_neither_revives_nor_drops_its_drafts(site, tab):
    site.page("Apples are red.\n\nThe sky is wide.\n\nRivers run fast.\n")
    site.cli("translate")
    with serving(site) as server:
        first = Reviewer(tab, server.url + "ko/")
        first.open(ko("Apples"))
        first.box.fill("사과는 빨갛습니다.")
        slow_tab = tab.context.new_page()
        slow_tab.add_init_script(
            "addEventListener('storage', (event) => event.stopImmediatePropagation())"
        )
        slow = Reviewer(slow_tab, server.url + "ko/")
        expect(slow_tab.get_by_role("button", name="Unsaved (1)")).to_be_visible()

        first.keys.press("Control+Enter")
        expect(first.english).to_contain_text("The sky")
        first.box.fill("하늘은 넓습니다.")
        expect(slow.segment("사과는")).to_be_visible()
        slow.open(ko("Rivers"))
        slow.box.fill("강은 빠르게 흐릅니다.")

        later = Reviewer(tab.context.new_page(), server.url + "ko/")
        later.press("Unsaved (2)")
        drafts = later.tab.locator(".ko-translate-labels")
        expect(drafts).to_contain_text("하늘은 넓습니다.")
        expect(drafts).to_contain_text("강은 빠르게 흐릅니다.")
