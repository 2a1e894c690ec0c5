"""The web example served from a thread, and its page as a player handles it."""

import runpy
import sys
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait
from werkzeug.serving import WSGIRequestHandler, make_server

import referee

EXAMPLE = Path(__file__).parents[2] / "examples" / "web"
with patch.object(sys, "path", [str(EXAMPLE), *sys.path]):
    create_app = runpy.run_path(str(EXAMPLE / "app.py"))["create_app"]


def reached(game, phase=None, when=None):
    """A match played at random up to a phase, and a seat that has a move in it."""
    match, seat = _reached(game, phase, when)
    return match.fork(referee.Seeded(2)), seat


@cache
def _reached(game, phase, when):
    # A random game can end before it gets there.
    for seed in range(1, 20):
        match, rng = referee.start(game, chance=referee.Seeded(seed)), Random(seed)
        while match.outcome is None:
            seat = rng.choice(match.waiting)
            in_phase = phase in (None, match.view(seat).turn.phase)
            if in_phase and match.has_move(seat) and (when is None or when(match, seat)):
                return match, seat
            if action := match.random_action(seat, rng):
                match.play(seat, action)
    raise AssertionError(f"no game of {game} gets there")


def after(game, *lines, **terms):
    """A match after some lines of the form `seat: action`."""
    match = referee.start(game, chance=referee.Seeded(1), **terms)
    for line in lines:
        match.play(*line.split(": "))
    return match


def played(match):
    return [move.action for move in match.record().moves]


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class Site:
    """Each seat's link is its name. `losing` says which half of a request for Play gets lost."""

    def __init__(self, match, computers=()):
        people = {seat: seat for seat in (*match.seats, "table") if seat not in computers}
        self.app, self.losing = create_app(match, people, computers), None

    def __call__(self, environ, respond):
        if not (self.losing and environ["PATH_INFO"].endswith("/play")):
            return self.app(environ, respond)
        if self.losing == "answer":
            list(self.app(environ, lambda *_: None))
        respond("502 Bad Gateway", [])
        return []


@contextmanager
def opened(browser, match, seat, computers=()):
    site = Site(match, computers)
    server = make_server("127.0.0.1", 0, site, threaded=True, request_handler=Quiet)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield Page(browser, f"http://127.0.0.1:{server.port}/{seat}/", site)
    finally:
        browser.get("about:blank")
        server.shutdown()
        thread.join()


class Page:
    def __init__(self, browser, link, site=None):
        self.browser, self.site, self.run = browser, site, browser.execute_script
        browser.get(link)
        self.wait("document.getElementById('heading').textContent")

    def until(self, condition):
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: condition())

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
        self.run("performance.clearResourceTimings(); window.since = performance.now()")
        self.wait("""performance.getEntriesByType('resource')
            .some((entry) => entry.name.endsWith('/state') && entry.startTime > since)""")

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

    def tap(self, *selectors):
        """Scroll to the first of these that is there, and click where it is."""
        script = """
            const found = [...arguments].map((s) => document.querySelector(s)).find(Boolean);
            found.scrollIntoView({block: 'center', inline: 'center'});
            const {x, y, width, height} = found.getBoundingClientRect();
            return [x + width / 2, y + height / 2];"""
        self.click_at(*self.run(script, *selectors))

    def click_at(self, x, y, count=1):
        for type in "mousePressed", "mouseReleased":
            event = {"type": type, "x": x, "y": y, "button": "left", "clickCount": count}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        self.settle()

    def press(self, id):
        self.tap(f'[id="{id}"]')

    def click(self, *cells):
        for cell in cells:
            self.tap(f"[data-active] [data-cell='{cell}']", f"[data-cell='{cell}']")

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def type(self, id, text):
        self.run("document.getElementById(arguments[0]).focus()", id)
        self.keys(text)
