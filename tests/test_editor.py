"""The preview's editor, in a real browser beside a real `mkdocs serve`."""

import difflib
import json
import re
import shutil
import threading
from importlib.resources import files

import httpx
from playwright.sync_api import expect

from mkdocs_ko_translate.checks.rules import CHECKS
from tests.support.model import pseudo_korean as ko
from tests.support.reviewer import MATERIAL, Reviewer, entries
from tests.support.server import serving
from tests.support.site import wait_for

SUBJECTS = "apples pears plums grapes lemons melons peaches cherries figs dates".split()


def page_data(html):
    return json.loads(re.search(r"layer\.start\((.*?)\)\)</script>", html)[1])


def test_ten_corrections_by_keyboard_outlast_a_restart_and_translate(site, model, tab):
    site.config["theme"] = MATERIAL
    english = [f"We keep the {subject} in `store_{subject}` here." for subject in SUBJECTS]
    korean = [f"{ko(subject)}은 `store_{subject}`에 둡니다." for subject in SUBJECTS]
    site.page("\n\n".join([*english, "This one is left alone."]))
    site.cli("translate")
    before, calls = site.read("translations/ko/index.po"), len(model.calls)
    with serving(site) as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        tab.evaluate("window.isFirstLoad = true")
        reviewer.keys.press("Control+Enter")
        for subject, text in zip(SUBJECTS, korean, strict=True):
            expect(reviewer.english).to_contain_text(subject)
            reviewer.keys.press("Control+a")
            reviewer.keys.type(text)
            reviewer.keys.press("Control+Enter")
            expect(reviewer.segment(text.replace("`", ""))).to_have_attribute(
                "data-state", "reviewed"
            )
        reviewer.keys.press("Escape")
        expect(reviewer.segment(ko("left alone"))).to_be_focused()
        assert tab.evaluate("window.isFirstLoad") and not reviewer.errors
    after = site.read("translations/ko/index.po")
    diff = [
        line for line in difflib.ndiff(before.split("\n"), after.split("\n")) if line[0] in "+-"
    ]
    assert [line for line in diff if line[0] == "+"] == [f'+ msgstr "{text}"' for text in korean]
    removed = [line for line in diff if line[0] == "-"]
    assert all(re.match("- (msgstr|#, fuzzy|#. machine|#. proofread)", line) for line in removed)
    site.cli("translate")
    assert (site.read("translations/ko/index.po"), len(model.calls)) == (after, calls)
    with serving(site) as server:
        html = server.get()
        assert all(f"<code>store_{subject}</code>에 둡니다." in html for subject in SUBJECTS)
    site.build()
    assert "__ko-translate__" not in site.read("site/ko/index.html")


def test_checks_waivers_guards_and_an_input_method(site, model, tab):
    site.config["theme"] = MATERIAL | {"features": ["navigation.instant"]}
    site.options["glossary"] = {"translate": {"queue": "대기열"}}
    site.page("# Start\n\nEmpty the queue with `drain`, as [the guide](other.md) says.\n")
    site.page("# Guide\n\nPlain words.\n", "other.md")
    link = "[안내서](other.md)대로 "
    with serving(site, "--livereload") as server:
        wait_for(lambda: server.count("up to date"))
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.segment("drain").locator("code").click()
        expect(reviewer.editor).to_contain_text("queue → 대기열")

        reviewer.save(f"{link}큐를 비웁니다.")
        expect(reviewer.editor).to_contain_text("Not saved")
        expect(reviewer.editor).to_contain_text("drain is missing")
        assert "`" not in reviewer.editor.inner_text()
        assert not (site.root / "translations").exists()

        reviewer.box.evaluate(f"box => box.setSelectionRange({len(link)}, {len(link)})")
        reviewer.press("Put back")
        typed = f"{link}`drain`큐를 비웁니다."
        reviewer.keys.press("ArrowLeft")
        reviewer.keys.type("x")
        reviewer.keys.press("Backspace")
        expect(reviewer.box).to_have_value(typed)

        reviewer.keys.press("Control+End")
        ime = tab.context.new_cdp_session(tab)
        ime.send("Input.imeSetComposition", {"text": "끝", "selectionStart": 1, "selectionEnd": 1})
        for key in ("Enter", "Escape"):
            event = {"key": key, "ctrlKey": True, "isComposing": True, "bubbles": True}
            reviewer.box.dispatch_event("keydown", event)
        assert not re.search("Saving|Not saved", reviewer.editor.inner_text())
        ime.send("Input.insertText", {"text": "끝"})
        expect(reviewer.box).to_have_value(typed + "끝")

        text = f"{link}`drain`으로 큐를 비웁니다. 1 \\<img src=x onerror=alert()> &amp;"
        reviewer.save(text)
        expect(reviewer.editor).to_contain_text("is markup that the English lacks")
        text = f"{link}`drain`으로 큐를 비웁니다(가 < 나 & 다)."
        reviewer.box.fill(text)
        expect(reviewer.editor.locator("[data-severity=error]")).to_have_count(1)
        reviewer.editor.get_by_label("Waive this check here").check()
        reviewer.keys.press("Control+Enter")
        expect(reviewer.segment("drain")).to_have_text(
            "안내서대로 drain으로 큐를 비웁니다(가 < 나 & 다)."
        )
        assert list(entries(site).values()) == [(text, [])]
        assert "\n# ignore-fixed-term\n" in site.read("translations/ko/index.po")

        reviewer.segment("drain").get_by_role("link").click()
        expect(tab).to_have_url(server.url + "ko/other/")
        expect(tab.locator(".ko-translate-dock")).to_have_count(1)
        reviewer.open(ko("Plain words"))
        model.korean["Plain words."] = "평범한 말입니다."
        reviewer.press("Ask the model again")
        expect(reviewer.box).to_have_value("평범한 말입니다.")
        expect(reviewer.segment("평범한 말입니다.")).to_have_attribute("data-state", "machine")
        reviewer.save("**평범한** 말입니다.")
        expect(reviewer.segment("평범한 말입니다.").locator("strong")).to_have_text("평범한")
        assert not reviewer.errors


def test_labels_alt_text_repeats_approval_and_undo(site, tab):
    site.config |= {"theme": MATERIAL, "nav": ["index.md", {"Deep water": ["other.md"]}]}
    site.options["publish"] = "reviewed"
    site.page("# Start page\n\nSame words.\n\nSame words.\n\n![A blue boat](boat.svg)\n")
    site.page("# Other page\n\nSame words.\n", "other.md")
    site.page('<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50"/>', "boat.svg")
    with serving(site, "--livereload") as server:
        wait_for(lambda: server.count("up to date"))
        reviewer = Reviewer(tab, server.url + "ko/")
        expect(reviewer.counts).to_contain_text("4 unpublished")
        expect(reviewer.segment(ko("Start page"))).to_have_attribute("data-unpublished", "true")
        same = tab.locator("article p .ko-translate-segment")
        navigation = tab.locator(".md-sidebar--primary")

        reviewer.open(ko("Same words"))
        reviewer.save("여기만 바꿉니다.")
        expect(same).to_have_text(["여기만 바꿉니다.", ko("Same words.")])
        reviewer.editor.get_by_label("Everywhere (3 places)").check()
        reviewer.save("모두 바꿉니다.")
        reviewer.press("Replace them too")
        expect(same).to_have_text(["모두 바꿉니다."] * 2)
        assert entries(site, "other.po") == {"Same words.": ("모두 바꿉니다.", [])}
        reviewer.press("Undo")
        expect(same).to_have_text(["여기만 바꿉니다.", ko("Same words.")])
        assert not (site.root / "translations/ko/other.po").exists()
        reviewer.press("Unsaved (1)")
        reviewer.press("모두 바꿉니다.")
        reviewer.press("Discard")

        tab.locator("article img").click()
        reviewer.save("파란 배")
        expect(tab.locator("article img")).to_have_attribute("alt", "파란 배")
        navigation.get_by_text(ko("Other page")).first.dispatch_event("click", {"altKey": True})
        reviewer.save("다른 페이지")
        expect(navigation).to_contain_text("다른 페이지")
        reviewer.press("Labels")
        reviewer.press(ko("Deep water"))
        reviewer.save("깊은 물")
        expect(navigation).to_contain_text("깊은 물")

        reviewer.press("Approve page")
        expect(reviewer.counts).to_contain_text("4 reviewed")
        assert not reviewer.errors
    site.build()
    assert site.text() == f"{ko('Start page')} 여기만 바꿉니다. {ko('Same words.')}"
    assert all(
        word in site.read("site/ko/index.html") for word in ("깊은 물", "다른 페이지", "파란 배")
    )


def test_a_proofreaders_note_shows_as_text_until_the_korean_changes(site, model, tab):
    note = "It says <img src=x> a procedure."
    site.page("Put it behind a proxy.\n\nThis one is right.\n")
    model.korean = {"Put it behind a proxy.": "프로시저 뒤에 둡니다."}
    model.opinions, model.rewrites = {"프로시저": note}, {"프로시저": "프록시 뒤에 둡니다."}
    site.options["proofread"] = False
    site.cli("translate")
    site.cli("proofread", status=1)
    shutil.rmtree(site.root / ".cache")  # a reviewer has only the catalog
    with serving(site) as server:
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.open("프로시저")
        expect(reviewer.editor).to_contain_text(note)
        expect(reviewer.editor).to_contain_text("프록시 뒤에 둡니다.")
        reviewer.save("프록시 뒤에 둡니다.")
        expect(reviewer.english).to_contain_text("This one is right.")
        expect(reviewer.editor).not_to_contain_text("Proofreader")
        reviewer.keys.press("Escape")
        reviewer.open("프록시")
        expect(reviewer.english).to_contain_text("behind a proxy")
        expect(reviewer.editor).not_to_contain_text("Proofreader")


def test_changes_made_meanwhile_lose_neither_side(site, model, tab):
    site.page("The first thing is here.\n\nThe second thing stands on the table.\n")
    site.cli("translate")
    with serving(site, "--livereload") as server:
        tab.route("**/news?*", lambda route: route.abort())  # so that the save is first to find out
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.open(ko("first thing"))
        site.correct("The first thing is here.", "남이 고친 글입니다.")
        reviewer.save("내가 고친 글입니다.")
        expect(reviewer.editor).to_contain_text("changed elsewhere")
        expect(reviewer.editor).to_contain_text("남이 고친 글입니다.")
        expect(reviewer.box).to_have_value("내가 고친 글입니다.")
        assert entries(site)["The first thing is here."][0] == "남이 고친 글입니다."
        assert "내가 고친 글입니다." in site.read("translations/ko/index.po")
        reviewer.press("Save mine instead")
        expect(reviewer.segment("내가 고친 글입니다.")).to_be_visible()

        site.replace("docs/index.md", "the table", "the floor")
        reviewer.save("둘째는 탁자 위에 있습니다.")
        expect(reviewer.editor).to_contain_text("This English has changed")
        assert "둘째는 탁자 위에 있습니다." in site.read("translations/ko/index.po")
        tab.unroute("**/news?*")
        expect(reviewer.english).to_contain_text("the floor")
        expect(reviewer.editor).to_contain_text("The English changed while you were editing")
        tab.reload()
        expect(reviewer.box).to_have_value("둘째는 탁자 위에 있습니다.")
        reviewer.save("둘째는 바닥에 있습니다.")
        expect(reviewer.editor).to_contain_text("Save again if your text fits the new English")
        reviewer.keys.press("Control+Enter")
        expect(reviewer.segment("둘째는 바닥에 있습니다.")).to_be_visible()
        assert not reviewer.errors


def test_a_draft_outlasts_korean_that_arrives_and_a_rebuild(site, model, browser):
    site.page("First words.\n\nSecond words.\n")
    gate = threading.Event()
    model.always = lambda call: gate.wait(60) and None
    phone = {"locale": "ko-KR", "viewport": {"width": 390, "height": 700}}
    site.config["theme"] = MATERIAL
    with serving(site, "--livereload") as server, browser.new_context(**phone) as context:
        tab = context.new_page()
        reviewer = Reviewer(tab, server.url + "ko/")
        expect(reviewer.counts).to_contain_text("번역 대기")
        reviewer.open("First words")
        reviewer.keys.type("쓰는 중")
        gate.set()
        expect(reviewer.segment(ko("Second words"))).to_be_visible()
        site.replace("docs/index.md", "Second", "Third")
        wait_for(lambda: ko("Third words") in server.get())
        reviewer.keys.type("입니다")
        expect(reviewer.box).to_have_value("쓰는 중입니다")
        reviewer.keys.press("Escape")
        expect(reviewer.segment(ko("Third words"))).to_be_visible()

        expect(reviewer.counts).to_be_visible()
        tab.evaluate("scrollTo(0, 1e6)")
        footer, dock = (tab.locator(s).bounding_box() for s in ("footer", ".ko-translate-dock"))
        assert footer["y"] + footer["height"] <= dock["y"] + 1
        assert tab.locator(".ko-translate-panel").evaluate("panel => panel.scrollWidth") == 390
        reviewer.press("숨기기")
        expect(tab.locator(".ko-translate-segment[tabindex]")).to_have_count(0)
        expect(reviewer.counts).to_be_hidden()


def test_only_the_previews_own_pages_can_save(site, model, tab):
    site.page("First words.\n")
    with serving(site) as server:
        data = page_data(wait_for(server.get))
        card = next(card for card in data["view"]["cards"] if not card["isLabel"])
        body = {
            "corrections": [{"id": card["id"], "page": card["page"], "korean": "고친 글입니다."}]
        }
        url, origin = server.url + "__ko-translate__/save", server.url.rstrip("/")
        good = {"X-Ko-Translate-Token": data["token"], "Origin": origin}

        def post(headers, body=body):
            return httpx.post(url, content=json.dumps(body), headers=headers, trust_env=False)

        rebound = {"Host": "other.test", "Origin": "http://other.test"}
        for change in ({"X-Ko-Translate-Token": ""}, {"Origin": "http://127.0.0.1:1"}, rebound):
            assert post(good | change).status_code == 403
        assert post({"X-Ko-Translate-Token": data["token"]}).status_code == 403
        framed = {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "cross-site"}
        for headers in (rebound, framed):
            page = httpx.get(server.url + "ko/", headers=headers, trust_env=False)
            assert page_data(page.text)["token"] == ""

        tab.goto(model.url)  # another origin, which has even learnt the token
        tab.evaluate(
            """([url, headers, body]) => Promise.allSettled(["cors", "no-cors"].map(
                (mode) => fetch(url, {method: "POST", mode, headers, body})))""",
            [url, {"X-Ko-Translate-Token": data["token"]}, json.dumps(body)],
        )
        wait_for(lambda: server.count("code 403") == 6)
        for bad in ([], {"corrections": [1]}, {"corrections": [{"id": 1}]}):
            assert post(good, bad).status_code == 400
        assert not (site.root / "translations").exists()
        assert post(good).json()["outcome"] == "saved"
        assert entries(site) == {"First words.": ("고친 글입니다.", [])}


def test_a_shared_server_needs_the_link_from_the_terminal(site, tab):
    site.page("First words.\n")
    with serving(site, host="0.0.0.0") as server:
        wait_for(lambda: server.count("up to date"))
        link = re.search(r"http://\S+token=(\S+)", "".join(server.lines))
        assert link[1] not in server.get()
        reviewer = Reviewer(tab, server.url + "ko/")
        reviewer.open(ko("First words"))
        expect(reviewer.box).not_to_be_editable()
        tab.goto(link[0])
        expect(tab).to_have_url(server.url + "ko/")
        reviewer.open(ko("First words"))
        reviewer.save("고친 글입니다.")
        expect(reviewer.segment("고친 글입니다.")).to_be_visible()
        tab.get_by_role("link", name="Whole site").click()
        expect(tab.get_by_label("Korean for: First words.")).to_be_editable()


def test_the_editor_can_explain_every_check_in_korean():
    script = files("mkdocs_ko_translate.preview").joinpath("assets/strings.js").read_text("utf-8")
    explained = re.findall(
        r'^  "?([\w-]+)"?: \[', script.partition("KOREAN_FAULTS")[2], re.MULTILINE
    )
    assert set(explained) == set(CHECKS)
