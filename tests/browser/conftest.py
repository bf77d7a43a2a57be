import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from .servers import Lab, jupyterlab, projector

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("EVALKIT_REQUIRE_BROWSER") else pytest.skip
        give_up("No browser: put chromium on PATH, or set CHROMIUM to a Chrome executable.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder, folder) as address, projector(browser) as page:
        page.goto(address)
        page.locator(".jp-Launcher").wait_for()
        yield Lab(page, folder)


@pytest.fixture
def page(browser):
    with projector(browser) as page:
        yield page
