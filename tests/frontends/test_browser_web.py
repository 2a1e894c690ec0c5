import json
from itertools import permutations
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.expected_conditions import alert_is_present

import referee
from referee.grid import Cell
from tests.frontends.web_page import LAPTOP, PHONE, Page, opened
from tests.frontends.web_site import (
    EXAMPLE,
    Client,
    after,
    cruisers,
    other,
    played,
    reached,
    served,
    under_sail,
)

FLEET_GAMES = ["sea-battle", "morskoi-boi"]
KINDS = ("battleship", "cruiser", "destroyer", "submarine")
FLEETS = {"red": ("A1-D4", "H1-J1", "F3-F4", "A10"), "blue": ("A1-D1", "H1-J1", "A2-B2", "E2")}
# Other fleets, for which every salvo below gets the same answer.
TWINS = {"red": ("G1-J4", "A2-C2", "E1-E2", "B10"), "blue": ("F1-I1", "B1-D1", "H2-I2", "C2")}
SALVOS = [
    ("red", [f"{letter}1" for letter in "ABCDEFGHIJ"]),
    ("blue", ["A10", "B10", "C10"]),
    ("red", [f"{letter}2" for letter in "ABCDEFGHI"]),
]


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
        page.type("field:heading", "SE")
        page.click("A1")
        assert (page.rules, page.cells("fault")) == (["broadside/starting-star"], {"A1"})
        page.click("A14")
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
        assert "blue's board" in page.text("refusal")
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
        assert (page.action, page.rules) == ("place carrier A1-A5", [])
        page.agree()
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
        spot = page.spot("[id='actions:draw']")
        page.click_at(*spot)
        page.click_at(*spot, count=2)
        assert played(match)[2:] == ["draw"]
        page.press(page.each("#actions button, #finishes button", "id")[0])
        before = played(match)
        assert before[-1].startswith("pass")

        page.click_at(*spot)
        page.press("play")
        assert (played(match), match.outcome) == (before, None)


@pytest.mark.parametrize(("seat", "action"), [("red", "resign"), ("table", "forfeit red")])
def test_ending_the_game_is_confirmed_and_the_result_is_text(browser, seat, action):
    match = after("battleship")
    with opened(browser, match, seat) as page:
        page.press(f"endings:{action}")
        assert match.outcome is None and action in page.questions[0]
        page.run("confirm = realConfirm")
        page.find(f"endings:{action}").click()
        page.until(lambda: alert_is_present()(browser))
        browser.switch_to.alert.accept()
        page.until(lambda: "is over" in page.text("heading"))
        assert "blue wins" in page.text("status") and match.outcome.reason in page.text("status")


# Forms, and another seat's moves


@pytest.mark.parametrize(
    ("game", "phase", "id"),
    [
        ("battle-board", "muster", "field:ship"),
        ("war-at-sea", "selecting", "field:card"),
        ("sea-battle", None, "action"),
        ("naval-panic", None, "action"),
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
        assert page.action == "place cruiser A1-A3"


def test_the_muster_form_makes_a_damaged_ship(browser):
    match = after("battle-board")
    with opened(browser, match, "central") as page:
        page.type("field:ship", "Adler")
        page.press("play")
        assert page.text("refusal").startswith("still to choose: kind")
        for name, text in {"kind": "BC", "attack": "4", "defence": "5", "damaged": "true"}.items():
            page.type(f"field:{name}", text)
        page.type("field:ship", Keys.ENTER)
        assert page.find("field:ship").get_property("value") == ""
    meant = after("battle-board", "central: muster Adler (BC, attack 4, defence 5, damaged)")
    assert match.view("central").public == meant.view("central").public


def test_a_card_is_taken_in_plain_words(browser):
    match = after("war-at-sea", "axis: roll", "allies: roll")
    with opened(browser, match, "axis") as page:
        card = {"card": "<b>Wolf</b>, (II)", "type": "submarine", "points": "11", "year": "1939"}
        for name, text in card.items():
            page.type(f"field:{name}", text)
        assert page.action == 'take "<b>Wolf</b>, (II)" (submarine, 11, year 1939)'
        page.press("play")
        assert '"<b>Wolf</b>, (II)" (submarine, 11' in page.text("events")
        assert page.each("b", "id") == []


@pytest.mark.parametrize(
    ("game", "phase"),
    [
        ("sea-battle", "firing"),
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


def test_a_click_out_of_turn_is_refused(browser):
    match, salvo = cruisers(), "fire E5 E6 E7"
    with opened(browser, match, "red") as page:
        page.type("action", salvo + Keys.ENTER)
        page.click("H8")
        page.press("play")
        assert "nothing for you to play" in page.text("refusal") and not page.cells("lit")
        match.play("blue", salvo)
        page.until(lambda: "your turn" in page.text("heading"))
        page.settle()
        assert page.text("refusal") == page.action == ""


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


@pytest.mark.parametrize("game", ["morskoi-boi", "naval-panic", "broadside", "patrol"])
def test_a_board_is_played_from_the_keyboard(browser, game):
    phases = {"naval-panic": "moving", "broadside": "sailing", "patrol": "moving"}
    match, seat = reached(game, phases.get(game))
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
        page.run("document.getElementById('offers:ready …').focus()")
        page.keys(Keys.ENTER)
        tab_to(page, "finishes:ready search 2")
        page.keys(Keys.ENTER)
    assert played(match) == ["muster Lion (BC, attack 4, defence 3)", "ready search 2"]


def test_the_focus_stays_among_the_buttons_in_a_draft(browser):
    match = after("naval-panic")
    with opened(browser, match, "entente") as page:
        tab_to(page, "actions:draw")
        page.keys(Keys.ENTER)
        assert page.focus.startswith("actions:")


# The whole program, its secrets and its house rules


def states_of(seat, fleets):
    """Every state that a seat could be sent before the end, in this game with these fleets."""
    match = referee.start("sea-battle")
    client = Client(match, seat)
    actions = [
        (s, f"place {k} {at}") for s in fleets for k, at in zip(KINDS, fleets[s], strict=True)
    ]
    actions += [(firer, f"fire {' '.join(cells)}") for firer, cells in SALVOS]
    states, cursors = [], {""}
    for action in actions:
        cursors.add(client.state()["cursor"])
        states += map(client.state, cursors)
        match.play(*action)
    assert match.outcome.winners == ("red",)
    return set(map(json.dumps, states))


def test_two_browsers_play_sea_battle_by_clicking_and_neither_is_sent_a_secret(
    two_browsers, tmp_path
):
    with served(tmp_path, "sea-battle") as (links, server):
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
        sent = [json.loads(body) for url, body in received[seat] if "/state?" in url]
        states = {json.dumps(state) for state in sent if not state["over"]}
        assert len(states) > 6
        assert states <= states_of(seat, FLEETS | {enemy: TWINS[enemy]})
        assert not states <= states_of(seat, FLEETS | {seat: TWINS[seat]})
        rest = {Path(urlsplit(url).path).name for url, body in received[seat] if body not in fixed}
        assert rest == {"state", "judge", "play"}


def test_names_stay_text(browser):
    raft = "<b>raft</b>"
    match = after("battleship", f"blue: place {raft} C3", options={"fleet": f"{raft} 1"})
    with opened(browser, match, "red") as page:
        assert page.text("offers") == f"place {raft} …"
        page.type("action", f"place <i>junk</i> A1{Keys.ENTER}")
        assert "<i>junk</i>" in page.text("refusal") and page.each("b, i", "id") == []
        page.agree()
        for cell in "A1", "C3":
            page.click(cell)
            page.press("play")
        assert f"red fires at C3: sunk {raft}" in page.text("events")
        assert page.each("b", "id") == []


def test_a_house_rule_is_clicked_and_drawn_in_a_game_against_the_computer(two_browsers, tmp_path):
    plugin = EXAMPLE.parent / "house_rules" / "sonar.py"
    terms = "--plugin", plugin, "--house-rule", "sonar", "--option", "fleet=boat 2"
    with served(tmp_path, "battleship", "--computer", "blue", *terms) as (links, _):
        page = Page(two_browsers[0], links["red"])
        page.click("A1", "A2")
        page.press("play")
        page.press("offers:sonar …")
        page.click("E5")
        page.press("play")
        assert "sonar: steps to a ship" in page.text("scene")
        assert page.each("#events li", "textContent")[0].startswith("blue")
        assert "your turn" in page.text("heading")


def test_a_page_finds_its_match_and_its_rematch_after_a_restart(two_browsers, tmp_path):
    terms = "battleship", "--option", "fleet=boat 1"
    with served(tmp_path, *terms) as (links, _):
        red, blue = map(Page, two_browsers, (links["red"], links["blue"]))
        for page, cell in (red, "A1"), (blue, "B2"), (red, "B2"):
            page.catch_up()
            page.click(cell)
            page.press("play")
        blue.until(lambda: "is over" in blue.text("heading"))
        red.rematch()
        red.click("C3")
        red.press("play")
    red.until(lambda: "does not answer" in red.text("heading"))

    with served(tmp_path, port=urlsplit(links["red"]).port) as (again, _):
        assert again["red"] == red.browser.current_url != links["red"]
        red.until(lambda: red.text("heading") == "red: waiting")
        blue.rematch()
        assert blue.browser.current_url == again["blue"]
        blue.click("D4")
        blue.press("play")
        red.until(lambda: "firing" in red.text("status"))
        assert red.text("events").count("red places the boat on C3") == 1


def test_the_links_are_on_loopback_and_new_for_each_match(tmp_path):
    with served(tmp_path) as (first, _), served(tmp_path, "sea-battle") as (second, _):
        links = [urlsplit(link) for link in (*first.values(), *second.values())]
    assert {link.hostname for link in links} == {"127.0.0.1"}
    assert len({link.path for link in links if len(link.path) > 22}) == 6


# Hexes, shapes and rivals


def test_ships_on_hexes_are_ordered_and_fired_by_clicks(browser):
    match = after("hexsail")
    with opened(browser, match, "red", PHONE) as page:
        assert page.each("[data-cell]", "tagName") == ["path"] * 72
        assert page.cells("legal") == {"B3", "B5"} and page.text("wind").endswith(" NE")
        page.click("H4")
        assert page.rules == ["hexsail/own-ship"]
        page.click("B3")
        page.press("finishes:plot victory FF")
        assert played(match) == ["plot victory FF"]

    def bears(match, seat):
        return any(match.judge(seat, text).legal for text in broadsides(match))

    match, seat = reached("hexsail", "firing", bears)
    legal = [text for text in broadsides(match) if match.judge(seat, text).legal]
    _, ship, _, target = legal[0].split()
    with opened(browser, match, seat, LAPTOP) as page:
        page.click(*(str(match.view(seat).public.ships[name].cell) for name in (ship, target)))
        page.press("play")
        assert played(match)[-1] == legal[0]


def broadsides(match):
    return [f"fire {a} at {b}" for a, b in permutations(match.view(None).public.ships, 2)]


def test_pieces_are_posted_by_clicks(browser):
    match = after("patrol")
    with opened(browser, match, "red") as page:
        page.press("offers:post mine …")
        assert page.cells("legal") == {f"{letter}1" for letter in "ABCDEF"}
        page.click("C1")
        page.press("play")
    assert played(match) == ["post mine C1"]


def test_a_shaped_ship_is_placed_by_clicks(browser):
    match = after("battleship", options={"fleet": "carrier XXX/.X., boat 2"})
    with opened(browser, match, "red") as page:
        page.click("B2", "C2", "D2")
        assert (page.text("count"), page.rules) == ("3 of 4 picked", [])
        assert page.cells("legal") == {"C1", "C3"}
        page.click("E2")
        assert page.rules == ["battleship/ship-shape"]
        page.click("E2", "C1")
        page.press("play")
    assert played(match) == ["place carrier B2 C1 C2 D2"]


def three_boats(game):
    terms = {"house_rules": ["free-for-all"]} if game != "melee" else {}
    places = [f"{seat}: place boat A1-A2" for seat in ("Al", "Bo", "Cy")]
    return after(game, *places, seats=["Al", "Bo", "Cy"], options={"fleet": "boat 2"}, **terms)


@pytest.mark.parametrize(
    ("game", "shot", "window"),
    [("battleship", "fire B2 at Cy", PHONE), ("melee", "fire Cy B2", LAPTOP)],
)
def test_a_click_on_a_rivals_board_fires_at_that_rival(browser, game, shot, window):
    match = three_boats(game)
    with opened(browser, match, "Al", window) as page:
        page.press("offers:fire … at Cy")
        assert page.in_sight("[data-owner=Cy] .legal")
        page.click("C3", owner="Al")
        assert "Bo's or Cy's board" in page.text("refusal")
        page.click("B2", owner="Bo")
        page.click("B2", owner="Cy")
        assert page.each(".lit", "closest('svg').dataset.owner") == ["Cy"]
        page.press("play")
    assert played(match)[-1] == shot


def test_a_seat_that_is_out_is_told_so(browser):
    match = three_boats("battleship")
    with opened(browser, match, "Bo") as page:
        match.play("table", "forfeit Bo")
        page.until(lambda: page.text("heading") == "Bo: you are out")
        assert page.each("#bar button, #endings button", "id") == []


# Words


def test_loose_words_get_offers_and_nothing_is_played_on_a_guess(browser):
    match = cruisers("battleship")
    before = played(match)
    with opened(browser, match, "red", PHONE) as page:
        page.type("action", f"shoot b7!{Keys.ENTER}")
        assert (page.in_sight("#meant button"), played(match)) == (["meant:fire B7"], before)
        page.press("meant:fire B7")
        assert (played(match), page.action, page.questions) == ([*before, "fire B7"], "", [])


def test_a_salvo_shows_how_many_cells_are_picked(browser):
    with opened(browser, cruisers(), "red", PHONE) as page:
        page.click("A5", "A6")
        assert page.in_sight("#count") and page.text("count") == "2 of 3 picked"
