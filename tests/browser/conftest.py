"""A real server and a real Chromium."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.driving import Server, find_chromium, launch_chromium

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
        yield launch_chromium(playwright)


@pytest.fixture
def server(browser, tmp_path):
    """Not yet started. Fill `server.project`, then `page.goto(server.start() + "/Review")`."""
    with Server(tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def profile(browser):
    """Tests that share a server also share the browser's cache, which saves seconds on each."""
    with browser.new_context(viewport={"width": 1400, "height": 900}) as profile:
        profile.set_default_timeout(PATIENCE_MS)
        yield profile


@pytest.fixture
def context(profile):
    """Fails the test if a page asks another host for anything, or its script throws."""
    requests, errors = [], []
    profile.on("request", lambda request: requests.append(request.url))
    profile.on("weberror", lambda error: errors.append(error.error.stack))
    yield profile
    for page in profile.pages:
        page.close()
    assert [url for url in requests if not url.startswith(Server.OWN_URLS)] == []
    assert errors == []


@pytest.fixture
def page(context):
    return context.new_page()
