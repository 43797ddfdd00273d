"""The review page in a browser: as a file, and under `mkdocs serve`."""

import json
import random
import re
from contextlib import contextmanager
from dataclasses import replace

import httpx
import polib
import pytest
from playwright.sync_api import expect

from mkdocs_ko_translate.errors import InputError
from mkdocs_ko_translate.storage.catalog import Catalog, FileChange, save
from tests.support.server import serving
from tests.support.site import wait_for

KOREAN = {
    "Queues": "큐",
    "Empty the queue.": "큐를 비웁니다.",
    "Send it to the **queue** now.": "지금 **큐**로 보냅니다.",
    "The [queue](https://example.com/큐) is named `큐`.": (
        "[큐](https://example.com/큐)는 이름이 `큐`입니다."
    ),
    "A queue is slow.": "큐가 느립니다.",
    "We like barbecue.": "바비큐를 좋아합니다.",
    "Wait 5 days.": "5일 동안 기다립니다.",
}
REVIEW = "__ko-translate__/review/"


@pytest.fixture
def queues(site):
    """One text is reviewed, one fails, and the rest are the machine's."""
    first, *others, last = KOREAN
    site.config["nav"] = [{"Getting ahead": ["index.md", "waiting.md"]}]
    site.page("\n\n".join([f"# {first}", *others]))
    site.page(f"# Waiting\n\n{last}\n", "waiting.md")
    site.cli("translate")
    for english in [first, *others]:
        site.correct(english, KOREAN[english], approve=english == "A queue is slow.")
    site.correct(last, "5日 동안 기다립니다.", "waiting.po")
    site.options = {"provider": "none", "checks": {"script": "error"}}
    return site


class Reviewer:
    """Someone with a browser, who has been sent the file."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(**options)
        self.tab, self.requests, self.errors = self.context.new_page(), [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.tab.on("pageerror", lambda error: self.errors.append(error))
        self.tab.on("console", lambda line: "Security" in line.text and self.errors.append(line))

    def open(self, site, name="review.html"):
        site.cli("review", "-o", name)
        self.tab.goto((site.root / name).as_uri())

    def row(self, english):
        shown = self.tab.locator(".english").get_by_text(english, exact=True)
        return self.tab.locator("#rows .row").filter(has=shown)

    def box(self, english):
        return self.row(english).locator("textarea")

    def expect_status(self, english, status):
        expect(self.row(english)).to_have_attribute("data-status", status)

    def approve(self, english, korean=None):
        if korean:
            self.box(english).fill(korean)
        self.box(english).press("Control+Enter")

    def go_to(self, view):
        self.tab.locator(".tabs").get_by_text(view).click()

    def find(self, wanted, replacement, english=""):
        self.go_to("Replace")
        for name, text in {
            "wanted": wanted,
            "replacement": replacement,
            "english": english,
        }.items():
            self.tab.locator(f"input[name={name}]").fill(text)

    def save(self, site):
        with self.tab.expect_download() as download:
            self.tab.keyboard.press("Control+s")
        download.value.save_as(site.root / "review.po")
        return polib.pofile(str(site.root / "review.po"))


@pytest.fixture
def reviewer(browser, request):
    reviewer = Reviewer(browser, **getattr(request, "param", {}))
    yield reviewer
    reviewer.context.close()
    assert not reviewer.errors


def texts_of(po):
    return {entry.msgid: entry.msgstr for entry in po}


def test_a_path_that_would_be_published_is_refused(queues):
    for path in ("docs/review.html", "site/review.html"):
        with pytest.raises(InputError, match="would be published"):
            queues.cli("review", "-o", path)


def test_the_file_is_reviewed_by_keyboard_and_saved_with_no_request(queues, reviewer):
    tab, typed = reviewer.tab, '"큐"를 \\ </script><img src=x> 비웁니다.'
    reviewer.open(queues)
    expect(tab.locator("#progress")).to_have_text("1 of 9 reviewed")
    tab.keyboard.press("Control+Enter")
    expect(reviewer.box("Wait 5 days.")).to_be_focused()
    reviewer.row("Wait 5 days.").get_by_label("ignore “script”").check()
    reviewer.approve("Wait 5 days.", "5日 기다립니다.")
    expect(reviewer.box("Waiting")).to_be_focused()

    for _ in range(4):  # all but the first are repeats of a held key
        tab.keyboard.down("Control")
        tab.keyboard.down("Enter")
    tab.keyboard.up("Enter")
    tab.keyboard.up("Control")
    expect(reviewer.box("Getting ahead")).to_be_focused()
    keyboard = reviewer.context.new_cdp_session(tab)
    keyboard.send("Input.imeSetComposition", {"text": "한", "selectionStart": 1, "selectionEnd": 1})
    tab.keyboard.press("Control+Enter")
    expect(reviewer.box("Getting ahead")).to_be_focused()
    keyboard.send("Input.insertText", {"text": "한"})
    reviewer.row("Getting ahead").get_by_text("Discard").click()
    tab.keyboard.press("Alt+ArrowDown")

    reviewer.box("Empty the queue.").fill(typed)
    tab.reload()
    expect(reviewer.box("Empty the queue.")).to_have_value(typed)
    expect(tab.locator("#progress")).to_have_text("4 of 9 reviewed")
    po = reviewer.save(queues)
    waiting = queues.po("waiting.po").find("Waiting").msgstr
    assert po.metadata["X-Ko-Translate-Review"] == "1"
    assert texts_of(po) == {
        "Empty the queue.": typed,
        "Waiting": waiting,
        "Wait 5 days.": "5日 기다립니다.",
    }
    assert po.find("Wait 5 days.").tcomment == 'seen "5日 동안 기다립니다."\nignore-script'
    assert set(reviewer.requests) == {(queues.root / "review.html").as_uri()}
    policy = tab.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none';") and "connect-src" not in policy


def test_filters_and_the_order_put_first_what_needs_a_person(queues, reviewer):
    queues.replace(
        "translations/ko/index.po", 'msgid "Queues"', '#| msgid "Old queues"\nmsgid "Queues"'
    )
    reviewer.open(queues)
    tab, shown = reviewer.tab, reviewer.tab.locator("#rows .english")
    assert shown.all_inner_texts()[:2] == ["Wait 5 days.", "Queues"]
    expect(reviewer.row("Queues")).to_contain_text("It was: Old queues")
    expect(tab.locator("button.page .name")).to_have_text(
        ["waiting.md", "(navigation)", "index.md"]
    )
    tab.get_by_label("Words").fill("QUEUE 느립")
    expect(shown).to_have_text(["A queue is slow."])
    tab.locator("select[name=status]").select_option("left")
    expect(tab.locator("#count")).to_have_text("Nothing matches.")
    tab.get_by_label("Words").fill("")
    tab.locator("select[name=finding]").select_option("script")
    expect(shown).to_have_text(["Wait 5 days."])
    tab.locator("select[name=finding]").select_option("")
    tab.get_by_role("button", name=re.compile("^waiting.md")).click()
    expect(shown).to_have_text(["Waiting", "Wait 5 days."])
    reviewer.approve("Wait 5 days.")
    expect(reviewer.box("Getting ahead")).to_be_focused()


def test_replacing_mends_particles_and_spares_code_and_link_targets(queues, reviewer):
    reviewer.open(queues)
    tab = reviewer.tab
    reviewer.find("큐", "Redis")
    expect(tab.get_by_role("button", name="Replace in 5 places")).to_be_disabled()
    tab.locator("select[name=sound]").select_option(label="Redis를, Redis로")
    expect(tab.locator("#reviewed-places ins")).to_have_text("Redis가")

    reviewer.find("큐", "대기열")
    expect(tab.locator("#reviewed-places")).to_contain_text("A queue is slow.")
    expect(tab.locator("#places .row", has_text="barbecue").locator("input")).not_to_be_checked()
    reviewer.find("큐", "대기열", "queue")
    tab.locator("#places .row", has_text="Queues").locator("input").uncheck()
    tab.get_by_label("Add queue → 대기열 to the glossary").check()
    tab.get_by_role("button", name="Replace in 4 places").click()
    po = reviewer.save(queues)
    assert [entry.msgstr for entry in po] == [
        "대기열을 비웁니다.",
        "지금 **대기열**로 보냅니다.",
        "[대기열](https://example.com/큐)은 이름이 `큐`입니다.",
        "대기열이 느립니다.",
        "대기열",
    ]
    assert (po[-1].msgctxt, po[-1].msgid) == ("glossary", "queue")
    tab.get_by_role("button", name="Undo replacing in 4 texts").click()
    expect(tab.get_by_role("button", name="Save PO file (0)")).to_be_disabled()


def test_work_follows_only_the_same_english_into_a_newer_file(queues, reviewer):
    reviewer.open(queues)
    typed = {
        "Empty the queue.": "큐를 모두 비웁니다.",
        "We like barbecue.": "바비큐가 좋습니다.",
        "A queue is slow.": "큐는 느립니다.",
        "Queues": "여러 큐",
    }
    for english, korean in typed.items():
        reviewer.box(english).fill(korean)
    reviewer.approve("Send it to the **queue** now.")
    queues.replace("docs/index.md", "Empty the queue.", "Never empty the queue.")
    queues.replace("docs/index.md", "We like", "It rains.\n\nWe like")
    queues.correct("A queue is slow.", "큐가 더딥니다.")
    queues.correct("Queues", "여러 큐")
    queues.correct("Send it to the **queue** now.", "**큐**로 보냅니다.", approve=False)

    reviewer.open(queues, "newer.html")
    expect(reviewer.box("Never empty the queue.")).to_have_value("")
    expect(reviewer.box("We like barbecue.")).to_have_value(typed["We like barbecue."])
    expect(reviewer.row("A queue is slow.")).to_contain_text("큐가 더딥니다.")
    reviewer.expect_status("A queue is slow.", "stale")
    reviewer.expect_status("Send it to the **queue** now.", "machine")
    reviewer.tab.get_by_text("Other work of yours (1)").click()
    other_work = reviewer.tab.locator("#other-work")
    other_work.get_by_text("Discard").click()
    expect(other_work).to_be_hidden()
    reviewer.tab.get_by_text("Undo discarding").click()
    expect(other_work.get_by_text(typed["Empty the queue."])).to_be_visible()
    po = reviewer.save(queues)
    del typed["Queues"]
    assert texts_of(po) == typed
    assert po.find("A queue is slow.").tcomment == 'seen "큐가 느립니다."'

    queues.config["site_name"] = "Another site"
    reviewer.open(queues, "other.html")
    expect(reviewer.tab.get_by_role("button", name="Save PO file (0)")).to_be_disabled()


@pytest.mark.parametrize(
    "reviewer", [{"locale": "ko-KR", "viewport": {"width": 360, "height": 700}}], indirect=True
)
def test_a_korean_phone_without_storage_is_warned_and_can_still_save(queues, reviewer):
    tab = reviewer.tab
    tab.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    reviewer.open(queues)
    expect(tab.locator("#warning")).to_contain_text("작업을 보관할 수 없습니다")
    reviewer.approve("Queues", "대기열")
    assert texts_of(reviewer.save(queues)) == {"Queues": "대기열"}
    for view in ("검토", "바꾸기", "검사 결과"):
        reviewer.go_to(view)
        assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_notes_on_meaning_and_excepted_terms_are_shown_with_their_text(queues, reviewer):
    queues.options["glossary"] = {"translate": {"barbecue": "고기구이"}}
    catalog = Catalog(queues.root / "translations/ko")
    before = catalog.files["index.po"]
    changes = {
        "Empty the queue.": {"proofread": ("It lacks an urge. FIX: 큐를 비우세요.",)},
        "We like barbecue.": {"cleared": (("fixed-term:barbecue", "it is a dish here"),)},
    }
    after = [replace(entry, **changes.get(entry.english, {})) for entry in before]
    save(catalog.folder, {"index.po": FileChange(before, after)})
    reviewer.open(queues)
    shown = reviewer.tab.locator("#rows .english").all_inner_texts()
    assert shown[:3] == ["Wait 5 days.", *changes]
    expect(reviewer.row("We like barbecue.")).to_contain_text("it is a dish here")
    expect(reviewer.row("Empty the queue.")).to_contain_text("It lacks an urge.")
    reviewer.box("Empty the queue.").fill("큐를 다 비웁니다.")
    reviewer.row("Empty the queue.").get_by_text("Use it").click()
    expect(reviewer.box("Empty the queue.")).to_have_value("큐를 비우세요.")
    reviewer.tab.locator(".undo").click()
    expect(reviewer.box("Empty the queue.")).to_have_value("큐를 다 비웁니다.")
    reviewer.go_to("Findings")
    expect(reviewer.tab.locator("#exceptions")).to_contain_text("'barbecue' is waived")


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_reloads_and_newer_files_lose_and_move_no_typed_text(site, reviewer, seed):
    chance, tab, typed = random.Random(seed), reviewer.tab, {}
    texts = [f"Turn {way} the {part} option." for way in ("on", "off") for part in ("retry", "log")]
    site.page("\n\n".join(texts))
    site.cli("translate")
    reviewer.open(site)
    for step in range(30):
        action = chance.choice(["type", "type", "key", "key", "reload", "edit"])
        english = chance.choice(texts)
        if action == "type":
            typed[english] = f"{step}번째 수정"
            reviewer.box(english).fill(typed[english])
        elif action == "key":
            keys = ["Control+Enter", "Alt+ArrowDown", "Alt+ArrowUp", "Escape", "Enter"]
            reviewer.box(english).press(chance.choice(keys))
        elif action == "reload":
            tab.reload()
        else:
            texts[texts.index(english)] = f"Turn on the option {step}."
            chance.shuffle(texts)
            site.page("\n\n".join(texts))
            reviewer.open(site)
    corrected = [e for e in reviewer.save(site) if e.tcomment != f'seen "{e.msgstr}"']
    assert texts_of(corrected) == typed


def test_a_review_from_the_file_is_imported_after_the_english_has_changed(queues, reviewer):
    reviewer.open(queues)
    reviewer.find("큐", "대기열", "queue")
    reviewer.tab.get_by_label("to the glossary").check()
    reviewer.tab.get_by_role("button", name="Replace in 5 places").click()
    reviewer.go_to("Review")
    reviewer.approve("Getting ahead", "앞서 나가기")
    reviewer.approve("We like barbecue.")
    reviewer.approve("Waiting", '"기다림"')
    reviewer.row("Wait 5 days.").get_by_label("ignore “script”").check()
    expect(reviewer.tab.locator("#progress")).to_have_text("9 of 9 reviewed")
    saved = [entry for entry in reviewer.save(queues) if entry.msgctxt != "glossary"]

    queues.replace("docs/index.md", "Empty the queue.", "Never empty the queue.")
    queues.replace("docs/index.md", "We like", "It rains.\n\nWe like")
    output = queues.cli("import", "review.po")
    assert "6 corrected, 2 approved, 1 for English that has changed" in output
    stored = [e for name in ("index", "waiting", "mkdocs.yml") for e in queues.po(f"{name}.po")]
    assert texts_of(entry for entry in stored if not entry.fuzzy) == texts_of(saved)
    assert [entry.msgid for entry in stored if entry.obsolete] == ["Empty the queue."]
    assert "queue: 대기열" in queues.read("glossary.yml")
    queues.options["glossary"] = {"files": ["glossary.yml"]}
    queues.build(clean=False)
    assert "Never empty the queue." in queues.text() and "비웁니다" not in queues.text()
    assert "5日 동안" in queues.text("ko/waiting/index.html")

    reviewer.open(queues)
    expect(reviewer.tab.locator("#progress")).to_have_text("8 of 10 reviewed")
    assert texts_of(reviewer.save(queues)) == {"Empty the queue.": "대기열을 비웁니다."}


def test_opted_out_words_go_back_into_what_the_page_saved(site, reviewer):
    english = 'Ask <span translate="no">{}</span> for help.'.format
    site.page(f"{english('Kim')}\n\n{english('Lee')}\n")
    site.cli("translate")
    reviewer.open(site)
    reviewer.tab.locator("textarea").last.fill("⟦1⟧에게 물어보세요.")
    reviewer.save(site)
    assert "1 corrected" in site.cli("import", "review.po")
    reviewed = texts_of(entry for entry in site.po() if not entry.fuzzy)
    assert reviewed == {english("Lee"): '<span translate="no">Lee</span>에게 물어보세요.'}


def test_no_opted_out_text_is_in_the_file(site):
    span = '<span translate="no">{}</span>'.format
    long_name = span("Zqlong " + "and so on " * 10)
    site.config["markdown_extensions"] = ["attr_list"]
    site.config["hooks"] = ["hook.py"]
    copied = "Zqcopy will be sold in the autumn"
    site.write(
        "hook.py", f"def on_page_markdown(m, **_): return m.replace('{{{{ secret }}}}', '{copied}')"
    )
    site.page(f"---\ntranslate: false\n---\n{copied}\n", "copied.md")
    site.options["glossary"] = {"translate": {"button": "버튼"}}
    site.page(
        f"""
        # Start

        Press the {span("Zqbutton")} button.

        Ask {span("Zqlost")} for help.

        Read {long_name} twice.

        Run `zqcode`{{.notranslate}} now <!-- Zqcomment --> and wait.

        See <!-- ko-translate: off -->Zqswitch<!-- ko-translate: on --> for more.

        We will buy the firm Zqprevious in the spring of next year.

        It says {{ secret }} and goes on.

        The old plan for the coming year was to sell Zqmoved at a good price.
        """
    )
    site.page("# Zqtitle\n\nZqpage is secret.\n", "secret.md")
    site.page(f"# Manual\n\nWait 5 days for {span('Zqmanual')}.\n", "manual.md")
    site.page(f"# 설명서\n\n{span('Zqmanual')}을 기다립니다.\n", "manual.ko.md")
    site.page("---\ntranslate: false\n---\nWait 5 days for the button Zqwhole.\n", "whole.md")
    site.page("Zqwhole을 기다립니다.\n", "whole.ko.md")
    site.cli("translate")
    site.correct(f"Ask {span('Zqlost')} for help.", "Zqlost에게 도움을 청합니다.")
    site.correct(f"Read {long_name} twice.", "두 번 읽습니다.")
    site.replace("docs/index.md", "Zqmoved at", "it at")
    site.cli("translate", status=1)
    assert "#| msgid" in site.read("translations/ko/index.po")
    site.replace("docs/index.md", "Zqprevious", span("Zqprevious"))
    site.replace("docs/secret.md", "Zqpage", "Zqpage or Zqmoved")
    site.replace("docs/manual.md", "Wait", f"New {span('Zqnewer')} words.\n\nWait")
    site.options["exclude"] = ["secret.md"]

    site.cli("review")
    site.cli("check", "--format", "html", "-o", "report.html", status=1)
    assert {"Zqlost", "Zqlong", "Zqnewer", "Zqmanual"} <= set(
        re.findall(r"Zq\w+", site.cli("check", status=1), re.ASCII)
    )
    for name in ("review.html", "report.html"):
        data = json.loads(re.search(r'id="start">(.*)</script>', site.read(name))[1])["data"]
        assert not re.findall(r"(?i)zq[a-z]{4,}", json.dumps(data))
        english = {row["english"] for page in data["pages"] for row in page["rows"]}
        assert {"Press the ⟦1⟧ button.", "Run ⟦1⟧ now ⟦2⟧ and wait."} <= english


def test_under_the_preview_saves_go_through_the_checks_into_the_catalog(queues, reviewer):
    tab = reviewer.tab
    with serving(queues) as server:
        tab.goto(server.url + REVIEW.removesuffix("/"))
        reviewer.approve("Wait 5 days.", "5日쯤 기다립니다.")
        expect(tab.locator("#message")).to_contain_text("Nothing was saved")
        tab.reload()
        reviewer.expect_status("Wait 5 days.", "unsaved")
        reviewer.row("Wait 5 days.").get_by_label("ignore “script”").check()
        reviewer.approve("Wait 5 days.", KOREAN["Wait 5 days."])
        reviewer.expect_status("Wait 5 days.", "reviewed")
        entry = queues.po("waiting.po").find("Wait 5 days.")
        assert (entry.msgstr, "ignore" in entry.tcomment) == (KOREAN["Wait 5 days."], False)
        tab.get_by_role("button", name="Undo “Wait 5 days.”").click()
        reviewer.expect_status("Wait 5 days.", "unsaved")
        assert queues.po("waiting.po").find("Wait 5 days.").msgstr.startswith("5日")

        queues.correct("We like barbecue.", "바비큐가 좋습니다.")
        reviewer.approve("We like barbecue.", "바비큐를 즐깁니다.")
        reviewer.expect_status("We like barbecue.", "stale")
        expect(reviewer.box("We like barbecue.")).to_have_value("바비큐를 즐깁니다.")
        assert queues.po().find("We like barbecue.").msgstr == "바비큐가 좋습니다."

        def add_term(term, **headers):
            url = f"{server.url}__ko-translate__/glossary"
            return httpx.post(url, json=term, headers=headers, trust_env=False).json()

        token = re.search(r'"token": "([^"]+)"', server.get(REVIEW))[1]
        own = {"X-Ko-Translate-Token": token, "Origin": server.url.removesuffix("/")}
        term = {"english": "queue", "korean": "대기열"}
        assert add_term(term, Origin=own["Origin"]) == {"outcome": "forbidden"}
        assert add_term(term, **own | {"Origin": "null"}) == {"outcome": "forbidden"}
        assert "Correct them first" in add_term(term, **own)["problem"]
        assert "no rendering" in add_term({"english": "queue"}, **own)["problem"]
        stranger = httpx.get(server.url + REVIEW, headers={"Host": "a.invalid"}, trust_env=False)
        assert token not in stranger.text and not (queues.root / "glossary.yml").exists()

        reviewer.find("큐", "대기열", "queue")
        tab.get_by_label("to the glossary").check()
        tab.get_by_role("button", name="Replace in 5 places").click()
        expect(tab.locator("#message")).to_have_text(
            "Changed 5 texts. The term is in glossary.yml."
        )
        assert queues.po().find("A queue is slow.").msgstr == "대기열이 느립니다."
        assert "queue: 대기열" in queues.read("glossary.yml")
        assert "glossary.yml" in queues.read("mkdocs.yml")

        tab.route(
            f"**/{REVIEW}",
            lambda route: route.fulfill(body=stranger.text, content_type="text/html"),
        )
        tab.reload()
        expect(tab.locator("#warning")).to_contain_text("You can only read here")
        expect(reviewer.box("Queues")).not_to_be_editable()


def test_a_slow_server_disturbs_nothing_that_is_done_meanwhile(queues, reviewer):
    tab, failing = reviewer.tab, reviewer.row("Wait 5 days.")

    @contextmanager
    def delaying(action):
        requests = []
        tab.route(f"**/{action}", lambda route: requests.append(route), times=1)
        yield
        wait_for(lambda: tab.wait_for_timeout(1) or requests)  # routes arrive only during a call
        requests[0].continue_()

    def expect_to_type_on(english, message):
        expect(tab.locator("#message")).to_have_text(message)
        expect(reviewer.box(english)).to_be_focused()
        expect(reviewer.box(english)).to_have_value("쓰는 중")

    with serving(queues) as server:
        tab.goto(server.url + REVIEW)
        failing.get_by_label("ignore “script”").check()
        tab.keyboard.press("Control+Enter")
        reviewer.expect_status("Wait 5 days.", "reviewed")
        assert "Error" not in failing.inner_text()

        with delaying("undo"):
            tab.locator(".undo").dblclick()
            reviewer.box("Waiting").fill("쓰는 중")
        expect_to_type_on("Waiting", "Undone.")
        expect(failing.get_by_label("ignore “script”")).to_be_checked()
        expect(failing).to_contain_text("Error")

        with delaying("save"):
            reviewer.find("큐", "대기열")
            tab.get_by_role("button", name="Replace in 5 places").click()
            reviewer.go_to("Review")
            reviewer.box("Queues").fill("쓰는 중")
        expect_to_type_on("Queues", "Changed 5 texts.")
        expect(reviewer.box("Empty the queue.")).to_have_value("대기열을 비웁니다.")
        tab.locator(".undo").click()
        reviewer.expect_status("Empty the queue.", "machine")
        expect(reviewer.box("Empty the queue.")).to_have_value(KOREAN["Empty the queue."])
        assert queues.po().find("Empty the queue.").msgstr == KOREAN["Empty the queue."]
