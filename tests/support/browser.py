"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH. On Debian: apt-get install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@contextmanager
def visit(browser, path, **options):
    """Open a file, offline. A request, a dialog or any error in the console fails the test."""
    context = browser.new_context(offline=True, **options)
    context.set_default_timeout(120_000)
    page, faults = context.new_page(), []
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    try:
        page.goto(path.as_uri())
        yield page
    finally:
        context.close()
    assert not faults, faults
