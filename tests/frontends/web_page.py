"""The web example's page, as a player handles it."""

import json
import threading
import time
from contextlib import contextmanager
from typing import NamedTuple

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait
from werkzeug.serving import make_server

from tests.frontends.web_site import Quiet, Site, club_of


class Window(NamedTuple):
    width: int
    height: int
    touch: bool = False


DESK, LAPTOP = Window(1280, 900), Window(1366, 650)
PHONE, PHONE_ON_ITS_SIDE = Window(390, 720, touch=True), Window(720, 360, touch=True)
DOUBLE_TAP = 0.45  # seconds within which the browser counts two touches as one double tap


@contextmanager
def opened(browser, match, seat, window=DESK):
    club, links = club_of(match)
    site = Site(club)
    server = make_server("127.0.0.1", 0, site, threaded=True, request_handler=Quiet)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield Page(browser, f"http://127.0.0.1:{server.port}/{links[seat]}/", window, site)
    finally:
        # To leave the page would take longer than to silence it.
        browser.execute_script("window.fetch = () => new Promise(() => {})")
        if window != DESK:
            browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
        server.shutdown()
        thread.join()


# The page's clock moves only when the player pauses, so haste does not depend on the machine.
# Questions are noted, and get the answer in `agrees`.
STAND_INS = """
    window.clock = performance.now();
    performance.now = () => clock;
    window.questions = [];
    window.agrees = false;
    window.realConfirm = confirm;
    window.confirm = (question) => questions.push(question) && agrees;
"""


class Page:
    last_touch = None

    def __init__(self, browser, link, window=DESK, site=None):
        self.browser, self.site, self.run = browser, site, browser.execute_script
        self.window, self.command = window, browser.execute_cdp_cmd
        if window != DESK:
            size = {"width": window.width, "height": window.height, "mobile": window.touch}
            self.command("Emulation.setDeviceMetricsOverride", size | {"deviceScaleFactor": 1})
        browser.get(link)
        self.take_over()

    def take_over(self):
        self.wait("document.getElementById('heading').textContent")
        self.run(STAND_INS)

    def pause(self):
        self.run("clock += 1000")

    def agree(self):
        self.run("agrees = true")

    @property
    def questions(self):
        return self.run("return questions")

    def until(self, condition):
        WebDriverWait(self.browser, 20, 0.05).until(lambda _: condition())

    def wait(self, condition):
        """Wait until a script's condition holds, and no request is on its way."""
        self.browser.execute_async_script(f"""const [done] = arguments;
            const look = () =>
                document.body.dataset.jobs === '0' && {condition} ? done() : setTimeout(look, 5);
            look();""")

    def settle(self):
        self.wait("true")

    def catch_up(self):
        """Wait until the page has drawn the answer to a request that it made after now."""
        self.run("""performance.clearResourceTimings();
            window.since = Performance.prototype.now.call(performance)""")
        self.wait("""performance.getEntriesByType('resource')
            .some((entry) => entry.name.includes('/state?') && entry.startTime > since)""")

    def find(self, id):
        return self.browser.find_element("id", id)

    def text(self, id):
        return self.run("return document.getElementById(arguments[0]).textContent", id)

    def each(self, selector, value):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => e.{value})"
        return self.run(script, selector)

    def cells(self, kind):
        return set(self.each(f"[data-cell].{kind}", "dataset.cell"))

    @property
    def action(self):
        return self.find("action").get_property("value")

    @property
    def rules(self):
        return self.each("#refusal small", "textContent")

    @property
    def focus(self):
        return self.run("return document.activeElement.id")

    def spot(self, *selectors):
        """The middle of the first of these that is there, scrolled into sight if it is hidden."""
        script = """
            const found = [...arguments].map((s) => document.querySelector(s)).find(Boolean);
            const middle = () => {
                const {x, y, width, height} = found.getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            };
            if (document.elementFromPoint(...middle()) !== found) {
                found.scrollIntoView({block: 'center', inline: 'center'});
                dispatchEvent(new Event('scroll'));
            }
            clock += 1000;
            return middle();"""
        return self.run(script, *selectors)

    def tap(self, *selectors):
        self.click_at(*self.spot(*selectors))

    def click_at(self, x, y, count=1):
        """A click or a touch, with no pause before it."""
        if self.window.touch:
            if count == 1 and self.last_touch == (x, y):
                time.sleep(DOUBLE_TAP)
            self.last_touch = x, y
            self.run(
                "window.tapped = false; addEventListener('click', () => (tapped = true), true)"
            )
            for type, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
                self.command("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
            return self.wait("tapped")
        for type in "mousePressed", "mouseReleased":
            event = {"type": type, "x": x, "y": y, "button": "left", "clickCount": count}
            self.command("Input.dispatchMouseEvent", event)
        return self.settle()

    def press(self, id):
        self.tap(f"[id={json.dumps(id, ensure_ascii=False)}]")

    def click(self, *cells, owner=None):
        board = "[data-active]" if owner is None else f"[data-owner='{owner}']"
        for cell in cells:
            self.tap(f"{board} [data-cell='{cell}']", f"[data-cell='{cell}']")

    def keys(self, *keys):
        self.pause()
        ActionChains(self.browser, duration=0).send_keys(*keys).perform()
        self.settle()

    def type(self, id, text):
        self.run("document.getElementById(arguments[0]).focus()", id)
        self.keys(text)

    def places(self):
        """Where each box of the page is, and the first cell of each board."""
        return self.each(
            "body > :not(script), [data-cell]:first-child", "getBoundingClientRect().toJSON()"
        )

    def in_sight(self, selector):
        """The ids of those that a click in their middle would reach."""
        script = """return [...document.querySelectorAll(arguments[0])].filter((each) => {
            const {x, y, width, height} = each.getBoundingClientRect();
            return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).map((each) => each.id || each.textContent)"""
        return self.run(script, selector)

    def rematch(self):
        link = self.browser.current_url
        self.pause()
        self.find("rematch:rematch").click()
        self.until(lambda: self.browser.current_url != link)
        self.take_over()
