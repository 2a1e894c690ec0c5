import json
import subprocess
import sys
from contextlib import contextmanager
from random import Random
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

import referee
from referee.grid import Cell
from tests.frontends.web_page import EXAMPLE, Page, after, create_app, opened, played, reached

GAMES = [game["name"] for game in referee.games()]
FLEET_GAMES = ["sea-battle", "battleship", "morskoi-boi"]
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


def other(match, seat):
    return next(each for each in match.seats if each != seat)


def cruisers(game="sea-battle"):
    """Red is to fire again, and has fired at J1."""
    shots = ["red: fire J1 J2 J3", "blue: fire J1 J2 J3"]
    if game != "sea-battle":
        shots = ["red: fire J1", "blue: fire J1"]
    places = [f"{seat}: place cruiser A1-C1" for seat in ("red", "blue")]
    return after(game, *places, *shots, options={"fleet": "cruiser 3"})


def under_sail():
    """Blue is to sail in Broadside, with the wind blowing east."""
    blue = ["frigate-1 C2", "frigate-2 E2", "merchant C4", "brig E4"]
    places = [f"blue: place {each}" for each in blue]
    return after("broadside", *places, "red: place line-1 A14 N", "red: place line-2 C14 N")


def moves(match, seat):
    """Naval Panic's legal moves, as the squares that each ship can reach."""
    ends = {}
    for action in match.choices(seat).actions:
        if action.keyword() == "move":
            ends.setdefault(str(action.start), []).append(str(action.end))
    return ends


def two_can_move(match, seat):
    return len(moves(match, seat)) > 1


# Illegal clicks


@pytest.mark.parametrize("game", FLEET_GAMES)
def test_a_cell_already_fired_at_is_kept_and_refused(browser, game):
    match, cells = cruisers(game), ["J1", "A5", "A6"] if game == "sea-battle" else ["J1"]
    before = played(match)
    with opened(browser, match, "red") as page:
        assert "J1" not in page.cells("legal") and "A5" in page.cells("legal")
        for cell in cells:
            page.click(cell)
            assert page.rules == [f"{game}/fresh-target"]
        page.press("play")
        assert page.rules == [f"{game}/fresh-target"]
        assert (page.cells("lit"), page.cells("fault")) == (set(cells), {"J1"})
        assert page.each("[data-owner=red] :is(.lit, .fault, .legal)", "id") == []
        assert played(match) == before

        page.click("J1", "A7")
        assert page.rules == [] and page.cells("fault") == set()
        lit = page.cells("lit")
        page.press("play")
        assert set(played(match)[-1].split()[1:]) == lit == {"A7", *cells[1:]}


@pytest.mark.parametrize("game", FLEET_GAMES)
def test_a_ship_with_an_end_on_another_breaks_the_rule_of_overlap(browser, game):
    match = after(game, "red: place battleship A1-D1")
    with opened(browser, match, "red") as page:
        page.press("offers:place cruiser …")
        page.click("B1")
        assert f"{game}/no-overlap" in page.rules and f"{game}/ship-length" not in page.rules
        page.click("B1", "B3")
        assert page.rules == []
        assert {"D3", "B5"} <= page.cells("legal") and not {"B1", "B4"} & page.cells("legal")
        page.click("B1")
        assert page.rules[0] == f"{game}/no-overlap" and "B1" in page.cells("fault")
        assert page.cells("lit") == {"B1", "B2", "B3"}
        page.click("F5", "G7")
        assert page.rules == [f"{game}/ship-shape"]
        page.click("F7")
        page.press("play")
        assert played(match)[-1] == "place cruiser F5-F7"


def test_a_square_outside_the_home_rows_is_refused(browser):
    match, seat = reached("naval-panic", "line-up")
    with opened(browser, match, seat) as page:
        page.click("H10")
        page.press("play")
        assert (page.rules, page.cells("fault")) == (["naval-panic/home-rows"], {"H10"})
        square = min(page.cells("legal"))
        page.click(square)
        page.press("play")
        assert played(match)[-1].endswith(f" {square}")


def test_a_wrong_star_is_refused_for_either_fleet(browser):
    match = after("broadside")
    with opened(browser, match, "blue") as page:
        assert page.cells("legal") == {"C2", "E2", "C4", "E4"}
        page.click("A1")
        assert (page.rules, page.cells("fault")) == (["broadside/starting-star"], {"A1"})
        for star in "C2", "E2", "C4", "E4":
            page.click(star)
            page.press("play")
    with opened(browser, match, "red") as page:
        page.click("A1")
        assert (page.rules, page.cells("fault")) == (["broadside/starting-star"], {"A1"})
        page.click("A14")
        page.type("field:heading", "SE")
        page.press("play")
        assert played(match)[-1] == "place line-1 A14 SE"


def test_ships_sail_by_clicks_and_each_wrong_course_gets_its_own_rule(browser):
    match = under_sail()
    with opened(browser, match, "blue") as page:
        assert page.each("#actions button", "value") == ["end"]
        assert page.cells("legal") == {"C2", "E2", "C4", "E4"}
        for clicks, rule in [
            (["A14"], "own-ship"),
            (["E4", "L4"], "wind-gauge"),
            (["C4", "C5"], "turning"),
        ]:
            page.click(*clicks)
            assert (page.rules, page.cells("lit")) == ([f"broadside/{rule}"], set(clicks))
        page.click("C2", "D9")
        assert "no straight line" in page.text("refusal") and page.action == ""
        page.click("E4", "F5")
        page.press("play")
        assert played(match)[-1] == "sail brig SE 1"
        page.click("F5")
        assert page.rules == ["broadside/one-order"]
        page.click("C2")
        page.press("finishes:sail frigate-1 NE 0")
        page.press("actions:end")
        assert played(match)[-2:] == ["sail frigate-1 NE 0", "end"]


def test_a_click_on_the_other_board_chooses_nothing(browser):
    with opened(browser, cruisers(), "red") as page:
        page.tap("[data-owner=red] [data-cell=E5]")
        assert "orange frame" in page.text("refusal")
        assert (page.cells("lit"), page.action) == (set(), "")


# A changed selection


def test_a_change_of_mind_never_plays_the_first_move(browser):
    match, seat = reached("naval-panic", "moving", two_can_move)
    before, ((first, ends), (second, others), *_) = played(match), moves(match, seat).items()
    with opened(browser, match, seat) as page:
        assert page.cells("legal") == set(moves(match, seat))
        page.click(first)
        assert page.cells("legal") == set(ends)
        page.click(ends[0])
        assert page.action == f"move {first} {ends[0]}"
        page.click(second)
        page.press("play")
        assert (page.cells("lit"), played(match)) == ({second}, before)

        far = f"{Cell.parse(second).letter}10"
        wrong = far if far not in others else f"{far[:-1]}1"
        page.click(wrong)
        page.press("play")
        broken = [each.rule for each in match.judge(seat, f"move {second} {wrong}").violations]
        assert page.rules == broken != []
        assert (page.cells("lit"), played(match)) == ({second, wrong}, before)

        page.click(others[0])
        page.press("play")
        assert played(match) == [*before, f"move {second} {others[0]}"]


def test_typing_or_picking_another_offer_puts_out_the_lit_cells(browser):
    match = after("battleship")
    with opened(browser, match, "red") as page:
        page.click("A1", "A2", "A3", "A4", "A5")
        assert (page.action, page.rules) == ("place carrier A1 A2 A3 A4 A5", [])
        page.press("offers:place cruiser …")
        assert (page.cells("lit"), page.action) == (set(), "")
        page.click("C1", "C3")
        page.run("document.getElementById('action').select()")
        page.type("action", "place destroyer J1 J2")
        assert page.cells("lit") == set()
        page.press("play")
        assert played(match) == ["place destroyer J1-J2"]


# Buttons


def test_draw_takes_one_click_and_nothing_harmful_takes_its_place(browser):
    match = after("naval-panic", "entente: draw")
    match.play("entente", match.choices("entente").actions[0])
    with opened(browser, match, "central") as page:
        draw = page.find("actions:draw").rect
        spot = draw["x"] + 9, draw["y"] + 9
        page.click_at(*spot)
        page.click_at(*spot, count=2)
        assert played(match)[2:] == ["draw"]
        page.press(page.each("#actions button", "id")[0])
        before = played(match)
        assert before[-1].startswith("pass")

        page.click_at(*spot)
        page.press("play")
        assert (played(match), match.outcome) == (before, None)


@pytest.mark.parametrize(("seat", "action"), [("red", "resign"), ("table", "forfeit red")])
def test_ending_the_game_is_confirmed_and_the_result_is_text(browser, seat, action):
    match = after("battleship")
    with opened(browser, match, seat) as page:
        page.find(f"endings:{action}").click()
        browser.switch_to.alert.dismiss()
        page.settle()
        assert match.outcome is None
        page.find(f"endings:{action}").click()
        browser.switch_to.alert.accept()
        page.until(lambda: "is over" in page.text("heading"))
        assert "blue wins" in page.text("status") and match.outcome.reason in page.text("status")


# Forms, and another seat's moves


@pytest.mark.parametrize(
    ("game", "phase", "id"),
    [
        ("battle-board", "muster", "field:ship"),
        ("war-at-sea", "selecting", "field:card"),
        *((game, None, "action") for game in GAMES),
    ],
)
def test_typing_goes_on_while_another_seat_acts(browser, game, phase, id):
    match, actor = reached(game, phase, (lambda m, s: m.choices(s).forms) if phase else None)
    with opened(browser, match, other(match, actor)) as page:
        page.press(id)
        page.keys("Iron ")
        news = len(match.events(other(match, actor)))
        while len(match.events(other(match, actor))) == news:
            match.play(actor, match.random_action(actor, Random(len(played(match)))))
        page.catch_up()
        page.keys("Duke")
        assert (page.focus, page.find(id).get_property("value")) == (id, "Iron Duke")


def test_a_half_placed_ship_outlasts_the_other_fleet(browser):
    match = after("sea-battle", options={"fleet": "cruiser 3"})
    with opened(browser, match, "red") as page:
        page.click("A1")
        match.play("blue", "place cruiser A1-C1")
        page.catch_up()
        page.click("A3")
        assert page.action == "place cruiser A1 A2 A3"


def test_the_muster_form_makes_a_damaged_ship(browser):
    match = after("battle-board")
    with opened(browser, match, "central") as page:
        page.type("field:ship", "Adler")
        page.press("play")
        assert "attack" in page.text("refusal")
        for name, text in {"attack": "4", "defence": "5", "damaged": "true"}.items():
            page.type(f"field:{name}", text)
        page.type("field:ship", Keys.ENTER)
        assert page.find("field:ship").get_property("value") == ""
    meant = after("battle-board", "central: muster Adler (BB, attack 4, defence 5, damaged)")
    assert match.view("central").public == meant.view("central").public


def test_fields_with_a_default_may_be_left_empty(browser):
    match = after("war-at-sea", "axis: roll", "allies: roll")
    with opened(browser, match, "axis") as page:
        for name, text in {"card": "<b>Wolf</b>", "type": "submarine", "points": "11"}.items():
            page.type(f"field:{name}", text)
        page.press("play")
        assert '"<b>Wolf</b>" (submarine, 11)' in page.text("events")
        assert page.each("b", "id") == []


@pytest.mark.parametrize(
    ("game", "phase"),
    [
        *((game, "firing") for game in FLEET_GAMES),
        ("naval-panic", "moving"),
        ("broadside", "sailing"),
        ("battle-board", "firing"),
        ("war-at-sea", "arriving"),
    ],
)
def test_a_refusal_out_of_turn_goes_when_the_opponent_moves(browser, game, phase):
    match, actor = reached(game, phase, lambda match, _: len(match.waiting) == 1)
    action = match.random_action(actor, Random(1))
    with opened(browser, match, other(match, actor)) as page:
        assert match.view(actor).turn.prompt in page.text("status")
        page.type("action", f"{action}{Keys.ENTER}")
        assert page.rules == ["core/turn"]
        match.play(actor, action)
        page.until(lambda: page.text("refusal") == "")


@pytest.mark.parametrize("game", FLEET_GAMES)
def test_a_click_out_of_turn_is_judged_too(browser, game):
    match = cruisers(game)
    salvo = "fire E5 E6 E7" if game == "sea-battle" else "fire E5"
    with opened(browser, match, "red") as page:
        page.type("action", salvo + Keys.ENTER)
        page.click("H8")
        page.press("play")
        assert (page.rules, page.cells("lit")) == (["core/turn"], set())
        match.play("blue", salvo)
        page.until(lambda: "your turn" in page.text("heading"))
        page.settle()
        assert page.text("refusal") == page.action == ""


# A failed request


@pytest.mark.parametrize(
    ("game", "losing"), [("sea-battle", "request"), *((game, "answer") for game in GAMES)]
)
def test_a_failed_request_is_told_and_its_retry_plays_once(browser, game, losing):
    match, seat = reached(game)
    action = str(match.random_action(seat, Random(1)))
    with opened(browser, match, seat) as page:
        page.site.losing = losing
        page.type("action", action + Keys.ENTER)
        assert "did not confirm" in page.text("failure")
        assert len(played(match)) == (losing == "answer")
        page.site.losing = None
        if losing == "answer":
            # By now the page has a new token, with which some of these would be legal again.
            page.catch_up()
            page.press("play")
        else:
            page.tap("#failure button")
        assert played(match) == [action]
        assert page.text("failure") == page.action == ""
        assert page.rules == ["core/stale"] * (losing == "answer")


def test_a_selection_outlasts_a_lost_connection(browser):
    match = cruisers()
    with opened(browser, match, "red") as page:
        page.click("A5", "A6", "A7")
        browser.set_network_conditions(offline=True, latency=0, throughput=-1)
        try:
            page.press("play")
            page.until(lambda: "does not answer" in page.text("heading"))
            assert "did not confirm" in page.text("failure")
        finally:
            browser.delete_network_conditions()
        page.until(lambda: "your turn" in page.text("heading"))
        page.press("play")
        assert played(match)[-1] == "fire A5 A6 A7"


# The keyboard


def tab_to(page, start):
    for _ in range(40):
        if page.focus.startswith(start):
            return
        page.keys(Keys.TAB)
    pytest.fail(f"Tab never reaches {start}")


def arrows(page, cell):
    here, there = Cell.parse(page.focus.split(":")[2]), Cell.parse(cell)
    across, down = there.column - here.column, there.row - here.row
    page.keys(Keys.RIGHT * across + Keys.LEFT * -across + Keys.DOWN * down + Keys.UP * -down + " ")


@pytest.mark.parametrize("game", [*FLEET_GAMES, "naval-panic", "broadside"])
def test_a_board_is_played_from_the_keyboard(browser, game):
    match, seat = reached(game, {"naval-panic": "moving", "broadside": "sailing"}.get(game))
    twin = match.fork()
    with opened(browser, match, seat) as page:
        board = page.each("[data-cell].legal", "id")[0].rpartition(":")[0]
        tab_to(page, f"{board}:")
        for _ in range(2):
            arrows(page, min(page.cells("legal")))
        action, focus = page.action, page.focus
        page.keys(Keys.ENTER)
        twin.play(seat, action)
        assert played(match) == played(twin)
        assert page.focus == focus


def test_forms_and_buttons_are_played_from_the_keyboard(browser):
    match = after("battle-board")
    with opened(browser, match, "allied") as page:
        tab_to(page, "field:ship")
        page.keys("Lion", Keys.TAB, "BC", Keys.TAB, "4", Keys.TAB, "3", Keys.ENTER)
        tab_to(page, "actions:ready search 2")
        page.keys(Keys.ENTER)
    assert played(match) == ["muster Lion (BC, attack 4, defence 3)", "ready search 2"]


def test_the_focus_stays_among_the_buttons_in_a_draft(browser):
    match = after("naval-panic")
    with opened(browser, match, "entente") as page:
        tab_to(page, "actions:draw")
        page.keys(Keys.ENTER)
        assert page.focus.startswith("actions:")


# A phone

SMALLEST_LETTERS = """
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), sizes = [];
    while (walker.nextNode()) {
        const holder = walker.currentNode.parentElement, matrix = holder.getScreenCTM?.();
        if (!walker.currentNode.data.trim() || holder.matches('title')) continue;
        const scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
        sizes.push(parseFloat(getComputedStyle(holder).fontSize) * scale);
    }
    return Math.min(...sizes) * visualViewport.scale;
"""


def well_on(match, seat):
    return len(played(match)) > 30 and match.view(seat).turn.phase != "draft"


@pytest.mark.parametrize("game", GAMES)
def test_on_a_phone_panels_stack_and_lettering_is_legible(browser, game):
    phone = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
    match, seat = reached(game, when=well_on if game != "sea-battle" else None)
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        with opened(browser, match, seat) as page:
            assert page.run("return document.documentElement.scrollWidth") == 390
            assert page.run(SMALLEST_LETTERS) >= 9
            assert len(set(page.each(".panel", "offsetLeft"))) == 1
            assert page.run("return play.getBoundingClientRect().bottom") <= 800
            wide = [each for each in page.each(".panel", "scrollWidth") if each > 366]
            assert len(wide) == (game in ("naval-panic", "broadside"))
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


# The whole program, its secrets and its house rules


def states_of(seat, fleets):
    """Every state that a seat could be sent in the same game, played with these fleets."""
    match = referee.start("sea-battle")
    client = create_app(match, {"link": seat}).test_client()
    actions = [
        (s, f"place {k} {at}") for s in fleets for k, at in zip(KINDS, fleets[s], strict=True)
    ]
    actions += [(firer, f"fire {' '.join(cells)}") for firer, cells in SALVOS]
    states = {client.get("/link/state").text}
    for action in actions:
        match.play(*action)
        states.add(client.get("/link/state").text)
    assert match.outcome.winners == ("red",)
    return states


def test_two_browsers_play_sea_battle_by_clicking_and_neither_is_sent_a_secret(two_browsers):
    with served("sea-battle") as (links, server):
        pages = {s: Page(b, links[s]) for s, b in zip(("red", "blue"), two_browsers, strict=True)}
        turns = [(seat, ends.split("-")) for seat in FLEETS for ends in FLEETS[seat]]
        for seat, cells in [*turns, *SALVOS]:
            pages[seat].catch_up()
            pages[seat].click(*cells)
            pages[seat].press("play")
            assert pages[seat].text("refusal") == ""
        for page in pages.values():
            page.until(lambda page=page: "red wins" in page.text("status"))
        received = {seat: list(traffic(page.browser)) for seat, page in pages.items()}
        server.terminate()
        (report,) = referee.check_text(server.stdout.read())
    assert (report.status, report.winners) == ("valid", ("red",))

    fixed = {file.read_text("utf-8") for file in (EXAMPLE / "static").iterdir()}
    for seat, enemy in (("red", "blue"), ("blue", "red")):
        states = {body for url, body in received[seat] if url.endswith("/state")}
        assert len(states) > 6
        assert states <= states_of(seat, FLEETS | {enemy: TWINS[enemy]})
        assert not states <= states_of(seat, FLEETS | {seat: TWINS[seat]})
        rest = {url.rpartition("/")[2] for url, body in received[seat] if body not in fixed}
        assert rest == {"state", "judge", "play"}


def test_names_stay_text(browser):
    raft = "<b>raft</b>"
    match = after("battleship", f"blue: place {raft} C3", options={"fleet": f"{raft} 1"})
    with opened(browser, match, "red") as page:
        assert page.text("offers") == f"place {raft} …"
        page.type("action", f"place <i>junk</i> A1{Keys.ENTER}")
        assert "<i>junk</i>" in page.text("refusal") and page.each("b, i", "id") == []
        for cell in "A1", "C3":
            page.click(cell)
            page.press("play")
        assert f"red fires at C3: sunk {raft}" in page.text("events")
        assert page.each("b", "id") == []


def test_a_house_rule_is_clicked_and_drawn_in_a_game_against_the_computer(browser):
    plugin = EXAMPLE.parent / "house_rules" / "sonar.py"
    terms = "--plugin", plugin, "--house-rule", "sonar", "--option", "fleet=boat 2"
    with served("battleship", "--computer", "blue", *terms) as (links, _):
        page = Page(browser, links["red"])
        page.click("A1", "A2")
        page.press("play")
        page.press("offers:sonar …")
        page.click("E5")
        page.press("play")
        assert "sonar: steps to a ship" in page.text("scene")
        assert page.each("#events li", "textContent")[0].startswith("blue")
        assert "your turn" in page.text("heading")


def test_the_links_are_on_loopback_and_new_each_time():
    with served() as (first, _), served() as (second, _):
        links = [urlsplit(link) for link in (*first.values(), *second.values())]
    assert {link.hostname for link in links} == {"127.0.0.1"}
    assert len({link.path for link in links if len(link.path) > 22}) == 6
