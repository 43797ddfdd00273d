import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.model import Model
from tests.support.site import CASES, Site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["NO_MKDOCS_2_WARNING"] = "1"
os.environ["PYTHONIOENCODING"] = "utf-8"  # tests and pytest-xdist read their children as UTF-8
# A background job ignores Ctrl-C, and so would the servers that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def model():
    with Model() as server:
        yield server


@pytest.fixture
def site(tmp_path, model):
    return Site(tmp_path / "my site", model)


@pytest.fixture
def cases(site):
    """The site of small pages that each break some translation tool."""
    shutil.copytree(CASES, site.root, dirs_exist_ok=True)
    site.preamble, site.config = site.read("mkdocs.yml"), {}
    return site


def needs(what, is_there):
    """A missing program skips a test on a contributor's machine, and fails it in CI."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    needs("Chromium", path)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def tab(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()
