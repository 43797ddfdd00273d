"""The review page under `ko-translate serve`."""

from playwright.sync_api import expect

from tests.support.server import serving
from tests.support.site import wait_for
from tests.support.zensical import ZensicalSite


def test_a_replacement_and_its_term_are_saved_on_a_site_under_a_path(site, model, tab):
    site = ZensicalSite(site.root, model)
    site.config["site_url"] = "https://example.com/project/"
    site.page("Empty the queue.\n")
    site.cli("translate")
    site.correct("Empty the queue.", "큐를 비웁니다.")
    with serving(site, root="project/") as server:
        tab.goto(f"{server.url}__ko-translate__/review/")
        tab.get_by_role("button", name="Replace").click()
        tab.get_by_label("Find in the Korean").fill("큐")
        tab.get_by_label("Replace with").fill("대기열")
        tab.get_by_label("English term").fill("queue")
        tab.get_by_label("to the glossary").check()
        tab.get_by_role("button", name="Replace in 1 place").click()
        expect(tab.locator("#message")).to_contain_text("The term is in glossary.yml.")
        assert "대기열을 비웁니다." in server.get()
        wait_for(lambda: '"terms": []' not in server.get("__ko-translate__/review/"), 20)
        tab.reload()
        expect(tab.locator("#rows")).to_contain_text("queue → 대기열")
