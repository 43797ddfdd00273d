"""The live preview, with a real `mkdocs serve`."""

import threading
import time
from itertools import pairwise

import httpx
import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.support.model import Raw
from tests.support.model import pseudo_korean as ko
from tests.support.server import serving
from tests.support.site import wait_for


def test_korean_follows_the_english_and_then_all_is_quiet(site, model, tab):
    site.config["theme"] = {"name": "material", "font": False}
    site.page("# A title\n\nFirst </script> words.\n".replace("</script>", "`</script>`"))
    gate = threading.Event()
    model.always = lambda call: gate.wait(60) and None
    with serving(site, "--livereload", "--strict") as server:
        tab.goto(server.url + "ko/")
        paragraph = tab.locator("article p .ko-translate-segment")
        expect(paragraph).to_have_attribute("data-state", "pending")
        expect(tab.locator(".ko-translate-counts")).to_contain_text("2 pending")
        with tab.expect_event("framenavigated"):  # once a build has the title in Korean too
            gate.set()
        expect(paragraph).to_have_attribute("data-state", "machine", timeout=30_000)
        expect(paragraph).to_contain_text(ko("First"), timeout=30_000)
        paragraph.focus()
        expect(tab.locator(".ko-translate-peek")).to_have_text("First </script> words.")
        site.replace("docs/index.md", "First", "Second")
        expect(paragraph).to_contain_text(ko("Second"), timeout=30_000)
        loads = []
        # Not "load", which may still be due for the page that already shows the Korean.
        tab.on("framenavigated", lambda frame: loads.append(frame))
        server.get("ko/404.html")  # which waits for the Korean site to be built
        tab.wait_for_timeout(1500)
        assert (server.count("Building documentation..."), len(model.calls), len(loads)) == (
            2,
            4,
            0,
        )
    site.build()
    assert "ko-translate-segment" not in site.read("site/ko/index.html") and len(model.calls) == 4


def test_a_draft_is_shown_at_once_and_the_edit_when_it_comes(site, model, tab):
    site.page("Do not delete it.\n")
    model.korean = {"Do not delete it.": "지우세요."}
    model.rewrites = {"KO: 지우세요": "지우지 마세요."}
    gate = threading.Event()
    model.editor = lambda call: gate.wait(60) and None
    with serving(site, "--livereload") as server:
        tab.goto(server.url + "ko/")
        paragraph = tab.locator("p .ko-translate-segment")
        expect(paragraph).to_have_text("지우세요.", timeout=30_000)
        gate.set()
        expect(paragraph).to_have_text("지우지 마세요.", timeout=30_000)


def test_the_open_page_goes_first(site, model):
    site.options["concurrency"] = 1
    for name in "abcdefgh":
        site.page(
            "\n\n".join(f"Page {name}{name} has paragraph {n} with words." for n in range(30)),
            f"{name}.md",
        )
    site.page("Start.\n")
    gate = threading.Event()
    model.always = lambda call: gate.wait(60) and None
    with serving(site, "--livereload") as server:
        wait_for(lambda: model.calls)
        server.get("ko/h/")
        gate.set()
        wait_for(lambda: len(model.calls) > 1)
        assert "Page hh has paragraph 1 " in model.calls[1].segments


@pytest.mark.parametrize("options", [["--livereload"], ["--livereload", "--dirty"]])
def test_a_burst_of_saves_pays_for_the_text_that_stayed(site, model, options):
    site.page("First words.\n")
    site.page("Other words.\n", "other.md")
    with serving(site, *options) as server:
        wait_for(lambda: ko("First words") in server.get())
        rebuilds, saves = server.count("Reloading"), [time.monotonic()]
        while server.count("Reloading") < rebuilds + 3 and len(saves) < 600:
            site.page(last := f"Draft {len(saves)} words.")
            time.sleep(0.1)
            saves.append(time.monotonic())
        wait_for(lambda: ko(last) in server.get())
        # Where a busy machine held the writer up, the draft before the pause did stay.
        pauses = sum(after - before > 0.6 for before, after in pairwise(saves))
        drafts = [line for line in model.lines if "Draft" in line]
        assert drafts[-1] == last and len(drafts) <= 1 + pauses
        assert ko("Other words") in server.get("ko/other/")


def test_glossary_catalog_and_config_edits_need_no_restart(site, model):
    site.options["glossary"] = {"files": ["terms.csv"]}
    site.write("terms.csv", "en,ko\n")
    site.page("Empty the queue.\n\nUnreviewed words.\n")  # a wholly reviewed page has no notice
    with serving(site, "--livereload") as server:
        wait_for(lambda: ko("Empty the queue") in server.get())
        site.write("terms.csv", "en,ko\nqueue,대기열\n")
        wait_for(lambda: "대기열." in server.get())
        site.cli("translate")
        site.correct("Empty the queue.", "대기열을 비웁니다.")
        wait_for(lambda: "대기열을 비웁니다." in server.get())
        site.options["notice"] = "새 알림"
        site.save()
        wait_for(lambda: "새 알림" in server.get())


def test_a_provider_that_is_down_is_reported_once_and_the_preview_goes_on(site, model):
    model.always = Raw(401, {"error": {"message": "<b>No."}})
    site.page("First words.\n")
    with serving(site, "--livereload", "--strict") as server:
        wait_for(lambda: "API key is wrong" in server.get())
        site.page("Second words.\n")
        wait_for(lambda: "Second words" in server.get() and len(model.calls) == 2)
        assert server.count("API key is wrong") == 1 and "<b>No." not in server.get()


def test_without_live_reload_korean_still_arrives(site):
    """There is no `on_serve` then, so this rests on compat/dev_server.py."""
    site.page("First words.\n")
    with serving(site, "--no-livereload") as server:
        wait_for(lambda: ko("First words") in server.get())
        assert not server.count("hides its server")


@pytest.mark.parametrize("first_read", ["Draft words.\n", ""])
def test_a_save_during_a_dirty_rebuild_is_not_missed(site, model, first_read):
    """The page's HTML is then newer than the save. An empty read is a save caught halfway."""
    site.config["hooks"] = ["saver.py"]
    site.write(
        "saver.py",
        """
        from pathlib import Path

        def on_page_content(html, page, **_):
            if "First" not in html and "Final" not in html:
                Path(page.file.abs_src_path).write_text("Final words.")
        """,
    )
    site.page("First words.\n")
    with serving(site, "--livereload", "--dirty") as server:
        wait_for(lambda: ko("First words") in server.get())
        site.page(first_read)
        wait_for(lambda: ko("Final words") in server.get())
        assert "Final words" in server.get("") and "Draft words." not in model.lines


def test_text_that_only_the_korean_build_has_is_translated_once(site, model, tab):
    site.config["hooks"] = ["edition.py"]
    site.write(
        "edition.py",
        """
        from time import time_ns

        def on_page_markdown(markdown, config, **_):
            if config.theme.get("language") == "ko":
                return f"{markdown}\\n\\nOnly here.\\n\\nBuilt at {time_ns()} today."
        """,
    )
    site.page("First words.\n")
    with serving(site, "--livereload") as server:
        tab.goto(server.url + "ko/")
        expect(tab.get_by_role("main")).to_contain_text(ko("Only here."), timeout=60_000)
        tab.wait_for_timeout(2000)
        assert sum("Built at" in line for line in model.lines) == 1


def test_the_readers_place_is_kept_as_korean_arrives_and_text_is_added_above(site, model, tab):
    site.config["theme"] = {"name": "material", "font": False}
    words = "with ever so many words in it " * 12
    text = "\n\n".join(f"Paragraph {number} {words}" for number in range(40))
    site.page(text)
    gate = threading.Event()
    model.always = lambda call: gate.wait(60) and None
    is_in_place = """(count) => {
        const all = [...document.querySelectorAll("article p [data-state=machine]")];
        return all.length === count && Math.abs(all.at(-20).getBoundingClientRect().top - 10) < 2;
    }"""
    with serving(site, "--livereload") as server:
        tab.goto(server.url + "ko/")
        paragraph = tab.locator("article p [data-state=pending]").nth(20)
        paragraph.evaluate("element => scrollBy(0, element.getBoundingClientRect().top - 10)")
        gate.set()
        tab.wait_for_function(is_in_place, arg=40)
        site.page(f"New {words}\n\nNewer {words}\n\n{text}")
        tab.wait_for_function(is_in_place, arg=42)


def test_a_saved_pages_korean_does_not_wait_for_the_korean_site(site, tab):
    site.config["hooks"] = ["slow.py"]
    site.write(
        "slow.py",
        """
        import time
        from pathlib import Path

        def on_env(env, config, **_):
            while config.theme.get("language") == "ko" and Path("hold").exists():
                time.sleep(0.05)
        """,
    )
    site.config["theme"] = {"name": "material", "font": False}
    site.page("# A title\n\nFirst words.\n")
    with serving(site, "--livereload") as server:
        wait_for(lambda: server.count("up to date"))
        assert ko("First words") in server.get()
        hold = site.write("hold", "")
        site.page("# A title\n\nSecond words.\n\n## New part\n")
        wait_for(lambda: ko("Second words") in server.get())
        tab.goto(server.url + "ko/")
        expect(tab.locator("article h2")).to_have_text(ko("New part"))
        hold.unlink()
        expect(tab.locator(".md-sidebar--secondary")).to_contain_text(ko("New part"))


def test_two_tabs_on_a_large_site_leave_nothing_untranslated(site, model, tab):
    site.options["concurrency"] = 2
    site.config["theme"] = {"name": "material", "font": False}
    names = [letter * 3 for letter in "abcdefghijkl"]
    for name in names:
        paragraphs = (f"Page {name} has paragraph {number} with words." for number in range(25))
        site.page("\n\n".join(paragraphs), f"{name}.md")
    site.page("Start.\n")
    gate = threading.Event()
    model.always, model.delay = lambda call: gate.wait(60) and None, 0.1
    with serving(site, "--livereload") as server:
        wait_for(lambda: model.calls)
        tabs = {"kkk": tab, "lll": tab.context.new_page()}
        for name, each in tabs.items():
            each.goto(f"{server.url}ko/{name}/")
        gate.set()

        def browse():
            """Each page that is opened pauses the run, which must not pass for its end."""
            assert all(server.get(f"{name}/") for name in ("aaa", "jjj", "kkk"))
            return server.count("up to date")

        wait_for(browse)
        bought = len(model.lines)
        for each in tabs.values():
            expect(each.locator("article [data-state=machine]")).to_have_count(25)
    assert len(set(model.lines)) == bought >= 25 * len(names)
    site.build()
    assert len(model.lines) == bought


def test_each_trouble_is_shown_each_time_and_the_preview_recovers(site, model, tab):
    site.page("First words.\n")
    site.cli("translate")
    troubles, sound = tab.locator(".ko-translate-troubles"), site.read("translations/ko/index.po")
    with serving(site, "--livereload") as server:
        tab.goto(server.url + "ko/")
        for times in (1, 2):
            site.write("translations/ko/index.po", sound + 'msgid "Unclosed\n')
            expect(troubles).to_contain_text("translations/ko/index.po:")
            wait_for(lambda: server.count("index.po:") == times)  # noqa: B023
            site.write("translations/ko/index.po", sound)
            expect(troubles).to_be_hidden()
            wait_for(lambda: ko("First words") in server.get())

        model.always = Raw(503, {"error": {"message": "Down."}}, {"Retry-After": "999"})
        with FileLock(next(site.root.rglob("translating.lock"))):
            site.page("Second words.\n")
            expect(troubles).to_contain_text("Waiting for another run")
        expect(troubles).to_contain_text("will try again by itself")
        model.always = None
        expect(tab.get_by_role("main")).to_contain_text(ko("Second words"))
        expect(troubles).to_be_hidden()


def test_a_korean_build_that_fails_is_explained_and_the_next_save_mends_it(site, tab):
    site.config["hooks"] = ["fussy.py"]
    site.write(
        "fussy.py",
        """
        def on_page_markdown(markdown, config, **_):
            if config.theme.get("language") == "ko" and "Bad" in markdown:
                raise ValueError("<b>Not this page")
        """,
    )
    site.page("Bad words.\n")
    with serving(site, "--livereload") as server:
        tab.goto(server.url + "ko/")
        expect(tab.locator("body")).to_contain_text("ValueError: <b>Not this page")
        site.page("Good words.\n")
        expect(tab.get_by_role("main")).to_contain_text(ko("Good words"))
        site.page("Bad again.\n")
        expect(tab.locator(".ko-translate-troubles")).to_contain_text("could not be built")
        assert server.count("The Korean site could not be built") == 2


def test_a_manual_page_that_is_deleted_just_after_a_build_stops_nothing(site):
    site.config["hooks"] = ["delete.py"]
    site.write(
        "delete.py",
        """
        from pathlib import Path

        def on_post_build(config):
            Path("docs/index.ko.md").unlink(missing_ok=True)
        """,
    )
    site.page("First words.\n")
    site.page("처음 말입니다.\n", "index.ko.md")
    with serving(site, "--livereload") as server:
        site.page("Second words.\n")
        wait_for(lambda: server.count("up to date"))
        assert ko("Second words") in server.get()


def test_the_korean_site_is_served_as_a_host_would(site):
    site.config["site_url"] = "https://example.org/docs/"
    site.page("First words.\n")
    site.page("Other words.\n", "안내/other page.md")
    with serving(site, root="docs/") as server:
        wait_for(lambda: ko("Other words") in server.get("ko/안내/other page/"))

        def get(path):
            return httpx.get(server.url + path, follow_redirects=True, trust_env=False)

        assert ko("Other words") in get("ko/안내/other page").text
        assert ko("First words") in get("ko").text
        assert get("ko/css/base.css").headers["Content-Type"] == "text/css"
        assert 'lang="ko"' in get("ko/nothing/").text
        for path in ("ko/nothing/", "ko/%00", "__ko-translate__/preview/assets/%2e%2e/app.py"):
            assert get(path).status_code == 404


def test_a_project_that_is_all_docs_is_built_and_served_without_its_by_products(site):
    site.config["docs_dir"], site.plugins = ".", ["same-dir"]
    site.write("index.md", "Old words.\n")
    site.write("guide/index.md", "Other words.\n")
    site.run(
        "ko-translate", "translate"
    )  # same-dir changes MkDocs for good, so not in this process
    for _ in range(2):
        site.run("mkdocs", "build", "--strict")
    assert site.text("ko/guide/index.html") == ko("Other words.")
    assert not [*site.root.glob("site/**/*.po"), *site.root.glob("site/**/site")]
    site.run("ko-translate", "export", site.root.with_name("export"))
    exported = {path.name for path in site.root.with_name("export").glob("docs/*")}
    assert "guide" in exported and exported.isdisjoint({"site", "translations", ".cache"})
    with serving(site, "--livereload") as server:
        wait_for(lambda: server.count("Serving on"))
        for number, name in enumerate(("index.md", "guide/index.md")):
            site.write(name, f"New words on page {number}.\n")
            address = f"ko/{name.removesuffix('index.md')}"
            wait_for(lambda: ko(f"New words on page {number}.") in server.get(address))  # noqa: B023
        rebuilds = server.count("Detected file changes")
        site.correct("Old words.", "고친 문장입니다.")
        time.sleep(2)  # MkDocs polls twice a second
        assert server.count("Detected file changes") == rebuilds
