import json
import runpy
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from selenium.webdriver.support.wait import WebDriverWait

import referee

EXAMPLE = Path(__file__).parents[2] / "examples" / "web"
create_app = runpy.run_path(str(EXAMPLE / "app.py"))["create_app"]

KINDS = ("battleship", "cruiser", "destroyer", "submarine")
FLEETS = {"red": ("A1-D4", "H1-J1", "F3-F4", "A10"), "blue": ("A1-D1", "H1-J1", "A2-B2", "E2")}
# Other fleets, for which every salvo below gets the same answer.
TWINS = {"red": ("G1-J4", "A2-C2", "E1-E2", "B10"), "blue": ("F1-I1", "B1-D1", "H2-I2", "C2")}
SALVOS = [
    ("red", [f"{letter}1" for letter in "ABCDEFGHIJ"]),
    ("blue", ["A10", "B10", "C10"]),
    ("red", [f"{letter}2" for letter in "ABCDEFGHI"]),
]


@contextmanager
def served(*arguments):
    command = [sys.executable, EXAMPLE / "app.py", *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = {}
            while "table" not in links:
                seat, link = server.stdout.readline().split(": ")
                links[seat] = link.strip()
            yield links, server
        finally:
            server.terminate()


def until(browser, script):
    WebDriverWait(browser, 30, 0.03).until(lambda _: browser.execute_script(f"return {script}"))


def text(browser, id):
    return browser.find_element("id", id).text


def play(browser, offer=None, cells=()):
    # A page that caught up later would be redrawn under the pointer.
    latest = build_opener(ProxyHandler({})).open(browser.current_url + "state").read().decode()
    until(browser, f"shown === {json.dumps(latest)}")
    assert "your turn" in text(browser, "heading")
    if offer:
        browser.find_element("xpath", f"//*[@id='offers']/button[contains(., '{offer}')]").click()
    for cell in cells:
        browser.find_element("css selector", f"[data-cell='{cell}']").click()
    browser.find_element("id", "play").click()
    until(browser, "!document.getElementById('play').disabled")
    return text(browser, "refusal")


def traffic(browser):
    """The address and the body of every response that the browser has had."""
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    whole = {e["params"]["requestId"] for e in events if e["method"] == "Network.loadingFinished"}
    for event in events:
        if event["method"] == "Network.responseReceived":
            request, url = event["params"]["requestId"], event["params"]["response"]["url"]
            if request in whole and url.startswith("http"):
                reply = browser.execute_cdp_cmd("Network.getResponseBody", {"requestId": request})
                yield url, reply["body"]


def states_of(seat, fleets):
    """All that a seat could be sent in the same game, played with these fleets."""
    match = referee.start("sea-battle")
    client = create_app(match, {"token": seat}).test_client()
    actions = [
        (s, f"place {k} {at}") for s in fleets for k, at in zip(KINDS, fleets[s], strict=True)
    ]
    actions += [(firer, f"fire {' '.join(cells)}") for firer, cells in SALVOS]
    states = {client.get("/token/state").text}
    for action in actions:
        match.play(*action)
        states.add(client.get("/token/state").text)
    assert match.outcome.winners == ("red",)
    return states


def test_two_browsers_play_sea_battle_by_clicking_and_neither_is_sent_a_secret(two_browsers):
    players = dict(zip(("red", "blue"), two_browsers, strict=True))
    with served("sea-battle") as (links, server):
        for seat, browser in players.items():
            browser.get(links[seat])
        for seat, browser in players.items():
            for kind, ends in zip(KINDS, FLEETS[seat], strict=True):
                assert play(browser, kind, ends.split("-")) == ""
        assert "sea-battle/salvo-size" in play(players["red"], "fire", ["J10"])
        for seat, cells in SALVOS:
            assert play(players[seat], "fire", cells) == ""
        for browser in players.values():
            until(browser, "/is over/.test(document.title)")
            assert "red wins" in text(browser, "events")
        received = {seat: list(traffic(browser)) for seat, browser in players.items()}
        server.terminate()
        (report,) = referee.check_text(server.stdout.read())
    assert (report.status, report.winners) == ("valid", ("red",))

    fixed = {file.read_text("utf-8") for file in (EXAMPLE / "static").iterdir()}
    for seat, enemy in (("red", "blue"), ("blue", "red")):
        states = {body for url, body in received[seat] if url.endswith("/state")}
        assert len(states) > 6
        assert states <= states_of(seat, FLEETS | {enemy: TWINS[enemy]})
        assert not states <= states_of(seat, FLEETS | {seat: TWINS[seat]})
        others = {body for url, body in received[seat] if not url.endswith("/state")} - fixed
        refusals = {"sea-battle/salvo-size: you have 10 shots, not 1"} if seat == "red" else set()
        assert others == {"", *refusals}


def test_a_listed_action_is_played_by_clicking_its_cell(two_browsers):
    red, blue = two_browsers
    with served("battleship", "--option", "fleet=<b>raft</b> 1") as (links, _):
        red.get(links["red"])
        blue.get(links["blue"])
        assert play(red, cells=["A1"]) == play(blue, cells=["C3"]) == ""
        assert play(red, cells=["C3"]) == ""
        assert "red fires at C3: sunk <b>raft</b>" in text(red, "events")
        assert red.find_elements("tag name", "b") == []


def test_the_links_are_on_loopback_and_new_each_time():
    with served() as (first, _), served() as (second, _):
        links = [urlsplit(link) for link in (*first.values(), *second.values())]
    assert {link.hostname for link in links} == {"127.0.0.1"}
    assert len({link.path for link in links if len(link.path) > 22}) == 6


@pytest.mark.parametrize("path", ["/", "/red/", "/red/state", "/tokens/state"])
def test_any_other_link_gets_nothing(path):
    client = create_app(referee.start("sea-battle"), {"token": "red"}).test_client()
    assert client.get(path).status_code == 404


def test_the_table_is_shown_no_fleet():
    match = referee.start("sea-battle")
    client = create_app(match, {"token": "table"}).test_client()
    before = client.get("/token/state").text
    match.play("red", "place cruiser A1-A3")
    assert client.get("/token/state").text == before


def test_a_computer_answers_each_move():
    match = referee.start("battleship", options={"width": 3, "height": 3, "fleet": "boat 2"})
    client = create_app(match, {"token": "red"}, ["blue"]).test_client()
    for action in "place boat A1-A2", "fire B2":
        assert client.post("/token/play", data=action).status_code == 200
        assert match.waiting == ("red",)
    assert [move.seat for move in match.record().moves] == ["blue", "red", "red", "blue"]
