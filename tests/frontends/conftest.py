import os
import shutil

import pytest

QUIET = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-features=BackForwardCache",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1280,900",
)


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"these tests need {names[0]} on the PATH", pytrace=False)


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    """Two headless browsers that share nothing, and log their traffic."""
    from selenium import webdriver

    started = []
    try:
        for _ in range(2):
            options = webdriver.ChromeOptions()
            options.binary_location = program("chromium", "chromium-browser", "google-chrome")
            for flag in (*QUIET, f"--user-data-dir={tmp_path_factory.mktemp('profile')}"):
                options.add_argument(flag)
            if hasattr(os, "geteuid") and os.geteuid() == 0:
                options.add_argument("--no-sandbox")
            options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
            service = webdriver.ChromeService(program("chromedriver"))
            started.append(webdriver.Chrome(options, service))
        yield started
    finally:
        for browser in started:
            browser.quit()


@pytest.fixture
def two_browsers(browsers):
    """The same two, with a blank page and empty logs."""
    for browser in browsers:
        browser.get("about:blank")
        browser.get_log("performance")
        browser.get_log("browser")
    yield browsers
    for browser in browsers:
        browser.get("about:blank")


@pytest.fixture
def browser(browsers):
    """The first, with empty logs."""
    browsers[0].get_log("performance")
    browsers[0].get_log("browser")
    return browsers[0]
