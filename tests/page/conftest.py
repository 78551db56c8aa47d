"""The page, in real browsers. The tests of a module share one Redis, worker and server."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.environment import program
from tests.support.processes import LEXMILL, RedisServer, Service, address_of

PATIENCE_MS = float(os.environ.get("TEST_PAGE_SECONDS", 90)) * 1000  # a solver may have to be compiled

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(executable_path=program("chromium", "apt-get install chromium"))
        else:  # this channel drives a stock Firefox
            path = program("firefox-esr", "apt-get install firefox-esr")
            folder = tmp_path_factory.mktemp("downloads")
            firefox = playwright.firefox.launch(channel="moz-firefox", executable_path=path, downloads_path=folder)
            firefox.downloads = folder
            yield firefox


@pytest.fixture(scope="module")
def site():
    """The addresses of a server and of its Redis."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        redis = RedisServer(folder)
        stack.callback(redis.kill)
        for command in (["worker", "--processes", 1], ["serve", "--port", 0]):
            service = Service([*LEXMILL, *command, "--redis", redis.url], Path(folder, f"{command[0]}.log"))
            stack.callback(service.kill)
            service.wait_for_log("Ready for work" if command[0] == "worker" else "")
        yield address_of(service), redis.url


@pytest.fixture
def visit(browser, site):
    """Opens a view. The test fails on any script error, policy breach, dialog or request to another site."""
    faults, context = [], browser.new_context()
    context.set_default_timeout(PATIENCE_MS)

    def open_view(view, address=site[0], size=(1280, 800), before=None):
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on(
            "console",
            lambda message: "Content" in message.text and "Security" in message.text and faults.append(message.text),
        )
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        if before:
            before(page)
        page.goto(f"{address}/#{view}")
        return page

    yield open_view
    context.close()
    assert faults == []
