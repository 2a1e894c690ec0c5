"""The web example plays nothing that the player did not mean, and drops nothing that they did."""

from itertools import product
from random import Random

import pytest
from selenium.webdriver import Keys

from tests.frontends.web_page import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, opened
from tests.frontends.web_site import GAMES, after, cruisers, other, played, reached, under_sail

with_mouse_and_touch = pytest.mark.parametrize("window", [LAPTOP, PHONE], ids=["mouse", "touch"])

ON_BOARDS = {
    "sea-battle": "firing",
    "battleship": "firing",
    "morskoi-boi": "firing",
    "naval-panic": "moving",
    "broadside": "sailing",
    "hexsail": "plotting",
    "patrol": "moving",
}
PHASES = ON_BOARDS | {"battle-board": "muster", "war-at-sea": "selecting"}


def play_on(match, until):
    rng = Random(1)
    while not until():
        actor = rng.choice(match.waiting)
        if action := match.random_action(actor, rng):
            match.play(actor, action)


# Nothing moves or appears under the pointer

AT_THE_FOOT = """
    const cell = document.getElementById(arguments[0]);
    cell.scrollIntoView({block: 'end', inline: 'center'});"""


@pytest.mark.parametrize(
    ("game", "window"),
    [
        *((game, PHONE) for game in ON_BOARDS),
        *product(["sea-battle", "naval-panic", "broadside"], [LAPTOP, PHONE_ON_ITS_SIDE]),
    ],
    ids=str,
)
def test_clicks_typing_and_turns_leave_all_in_its_place(browser, game, window):
    match, seat = reached(game, ON_BOARDS[game])
    before = played(match)
    with opened(browser, match, seat, window) as page:
        assert page.in_sight(".legal")
        lowest = page.each(".legal", "id")[-1]
        page.run(AT_THE_FOOT, lowest)
        spot, places = page.spot(f"[id='{lowest}']"), page.places()
        page.click_at(*spot)
        assert (page.each(".lit", "id"), page.places()) == ([lowest], places)
        page.pause()
        page.click_at(*spot)
        assert (page.cells("lit"), played(match), page.places()) == (set(), before, places)

        page.press("action")
        page.keys("zzz", Keys.ENTER)
        assert page.text("refusal") and page.places() == places
        play_on(match, lambda: seat not in match.waiting)
        page.until(lambda: "your turn" not in page.text("heading"))
        page.settle()
        assert page.places() == places


@with_mouse_and_touch
@pytest.mark.parametrize("game", ["battle-board", "war-at-sea"])
def test_without_a_board_the_boxes_stay_too(browser, game, window):
    match, seat = reached(game)
    with opened(browser, match, seat, window) as page:
        places = page.places()
        page.type("action", f"zzz{Keys.ENTER}")
        play_on(match, lambda: match.view(seat).turn.phase != PHASES[game])
        page.catch_up()
        assert page.places() == places


@pytest.mark.parametrize("game", ["battleship", "broadside"])
def test_the_board_stays_when_the_turn_comes_back(browser, game):
    match, seat = reached(game, ON_BOARDS[game])
    with opened(browser, match, seat, PHONE) as page:
        places = page.places()
        for is_due in False, True:
            play_on(match, lambda is_due=is_due: (seat in match.waiting) == is_due)
            page.catch_up()
            assert page.places() == places


@with_mouse_and_touch
def test_a_button_that_has_just_come_is_not_pressed(browser, window):
    match = under_sail()
    with opened(browser, match, "blue", window) as page:
        spot = page.spot("[id='actions:end']")
        match.play("blue", "end")
        page.catch_up()
        match.play("red", "end")
        page.catch_up()
        before = played(match)
        page.click_at(*spot)
        assert played(match) == before
        page.pause()
        page.click_at(*spot)
        assert played(match) == [*before, "end"]


def test_a_touch_as_the_window_scrolls_picks_nothing(browser):
    match = after("battleship", "red: place boat A1", options={"fleet": "boat 1"})
    with opened(browser, match, "red", PHONE) as page:
        spot = page.spot("[data-owner=red] [data-cell=E5]")
        match.play("blue", "place boat A1")
        page.catch_up()
        assert len(page.in_sight("[data-owner=blue] .legal")) >= 90
        page.click_at(*spot)
        assert page.cells("lit") == set()


# One press is one action


def two_look_ups(match, seat):
    if seat != "table":
        return False
    twin = match.fork()
    twin.play("table", twin.choices("table").forms[0].fill())
    return twin.waiting == ("table",)


@with_mouse_and_touch
def test_a_second_press_of_play_looks_up_no_zeros(browser, window):
    match, _ = reached("battle-board", when=two_look_ups, chart="ask")
    moves = len(played(match))
    with opened(browser, match, "table", window) as page:
        page.type(page.each("#fields input", "id")[-1], f"{Keys.END}{Keys.BACKSPACE}00")
        spot = page.spot("#play")
        page.click_at(*spot)
        page.click_at(*spot, count=2)
        assert len(played(match)) == moves + 1 and match.waiting == ("table",)
        page.press("play")
        page.type(page.each("#fields input", "id")[0], Keys.ENTER)
        assert len(played(match)) == moves + 1
        page.tap("#finishes button")
        assert len(played(match)) == moves + 2


@with_mouse_and_touch
@pytest.mark.parametrize(
    ("game", "phase"),
    [("naval-panic", "draft"), ("war-at-sea", "selecting"), ("broadside", "sailing")],
)
def test_a_double_press_of_a_button_is_one_action(browser, game, phase, window):
    match, seat = reached(game, phase)
    moves = len(played(match))
    with opened(browser, match, seat, window) as page:
        spot = page.spot("#actions button")
        page.click_at(*spot)
        # A browser counts a slow double click as two single ones.
        for count in 2, 1:
            page.click_at(*spot, count=count)
        assert len(played(match)) == moves + 1


def test_a_key_that_is_held_down_is_one_action(browser):
    match = after("naval-panic")
    enter = {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"}
    with opened(browser, match, "entente") as page:
        page.run("document.getElementById('actions:draw').focus()")
        for is_repeat in False, True, True:
            page.pause()
            page.command("Input.dispatchKeyEvent", enter | {"autoRepeat": is_repeat})
            page.settle()
    assert played(match) == ["draw"]


@pytest.mark.parametrize(
    ("game", "losing"), [("sea-battle", "request"), *((game, "answer") for game in GAMES)]
)
def test_a_failed_request_is_told_and_its_retry_plays_once(browser, game, losing):
    match, seat = reached(game)
    action = str(match.random_action(seat, Random(1)))
    with opened(browser, match, seat, PHONE) as page:
        page.site.losing = losing
        page.type("action", action + Keys.ENTER)
        assert "did not confirm" in page.text("notice")
        assert len(played(match)) == (losing == "answer")
        page.site.losing = None
        # By now the page has a new token, with which some of these would be legal again.
        page.catch_up()
        assert page.text("play") == "Try again"
        page.press("play")
        assert (played(match), page.action, page.text("refusal")) == ([action], "", "")
        assert page.text("notice").startswith("That was played") == (losing == "answer")


def test_a_retry_after_another_move_is_stale_and_not_played(browser):
    match = cruisers("battleship")
    with opened(browser, match, "red") as page:
        page.site.losing = "request"
        page.click("E5")
        page.press("play")
        page.site.losing = None
        match.play("red", "fire E6")
        match.play("blue", "fire E6")
        page.catch_up()
        page.press("play")
        assert (page.rules, page.action, page.text("notice")) == (["core/stale"], "fire E5", "")


def test_a_selection_outlasts_a_lost_connection(browser):
    match = cruisers()
    with opened(browser, match, "red") as page:
        page.click("A5", "A6", "A7")
        browser.set_network_conditions(offline=True, latency=0, throughput=-1)
        try:
            page.press("play")
            page.until(lambda: "does not answer" in page.text("heading"))
            assert "did not confirm" in page.text("notice")
        finally:
            browser.delete_network_conditions()
        page.until(lambda: "your turn" in page.text("heading"))
        page.press("play")
        assert played(match)[-1] == "fire A5 A6 A7"


# What is shown is never discarded unasked


def is_kept_unless_agreed(page, match, button, action):
    def shown():
        filled = page.each("#fields input:not([type=checkbox]), #fields :checked", "value")
        return page.action, page.cells("lit"), filled, played(match)

    before = shown()
    page.press(button)
    assert len(page.questions) == 1 and shown() == before
    page.agree()
    page.press(button)
    assert played(match) == [*before[-1], *filter(None, [action])] and shown() != before


@with_mouse_and_touch
@pytest.mark.parametrize("clicks", [["E4", "F5"], ["E4"]])
def test_ending_a_turn_asks_about_a_course(browser, clicks, window):
    match = under_sail()
    with opened(browser, match, "blue", window) as page:
        page.click(*clicks)
        is_kept_unless_agreed(page, match, "actions:end", "end")
        assert ("sail brig SE 1" if len(clicks) == 2 else "sail E4") in page.questions[0]


def has_ships_to_tick(match, seat):
    choices = match.choices(seat)
    return choices.forms and choices.forms[0].fields[0].most > 1


@with_mouse_and_touch
def test_done_asks_about_a_ticked_ship(browser, window):
    match, seat = reached("battle-board", "placement", has_ships_to_tick)
    with opened(browser, match, seat, window) as page:
        page.tap("#fields [type=checkbox]")
        is_kept_unless_agreed(page, match, "actions:done", "done")


def has_one_ship_to_pick(match, seat):
    return any(len(form.fields[0].options) == 1 for form in match.choices(seat).forms[:1])


def test_a_lone_ship_is_not_shown_as_picked_until_it_is(browser):
    match, seat = reached("battle-board", "placement", has_one_ship_to_pick)
    with opened(browser, match, seat) as page:
        assert page.each("#fields select", "value") == [""]
        page.type("field:ships", Keys.DOWN)
        is_kept_unless_agreed(page, match, "actions:done", "done")


def test_dropping_a_card_asks_about_half_a_card(browser):
    match = after("war-at-sea", "axis: roll", "allies: roll", "axis: take Ox (cruiser, 9)")
    with opened(browser, match, "axis") as page:
        page.type("field:card", "Elk")
        is_kept_unless_agreed(page, match, "actions:drop Ox", "drop Ox")


def test_a_button_asks_about_typed_words(browser):
    match = after("naval-panic")
    with opened(browser, match, "entente") as page:
        page.type("action", "pass")
        is_kept_unless_agreed(page, match, "actions:draw", "draw")


@pytest.mark.parametrize("button", ["offers:place cruiser …", "cell:0:E5"])
def test_an_offer_and_a_cell_ask_about_typed_words(browser, button):
    match = after("battleship")
    with opened(browser, match, "red") as page:
        page.type("action", "place destroyer J1")
        is_kept_unless_agreed(page, match, button, None)


@pytest.mark.parametrize("game", ["sea-battle", "melee"])
def test_another_offer_asks_about_half_a_ship(browser, game):
    match = after(game)
    with opened(browser, match, match.seats[0]) as page:
        page.click("A1", owner=match.seats[0])
        is_kept_unless_agreed(page, match, page.each("#offers button", "id")[1], None)


def test_a_typed_action_asks_about_a_selection(browser):
    match = under_sail()
    with opened(browser, match, "blue") as page:
        page.click("E4")
        page.type("action", "end")
        is_kept_unless_agreed(page, match, "play", "end")


def test_a_selection_that_the_game_overtakes_is_told_of(browser):
    match = cruisers()
    with opened(browser, match, "red") as page:
        page.click("A5", "A6")
        match.play(other(match, "red"), "resign")
        page.until(lambda: "“fire A5 A6” was not played" in page.text("notice"))


def test_what_is_filled_in_outlasts_a_change_to_the_form(browser):
    match = after("war-at-sea", "axis: roll", "allies: roll")
    with opened(browser, match, "axis") as page:
        page.type("field:card", "Elk")
        most = page.each("[name=points]", "max")
        match.play("axis", "take Ox (cruiser, 9)")
        page.catch_up()
        assert page.each("[name=points]", "max") != most
        assert page.each("[name=card]", "value") == ["Elk"]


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
ARROWS = """return [...arrows.children]
    .filter((each) => getComputedStyle(each).visibility === 'visible').map((e) => e.textContent)"""


def well_on(match, seat):
    return len(played(match)) > 30 and match.view(seat).turn.phase != "draft"


@pytest.mark.parametrize("game", GAMES)
def test_on_a_phone_the_last_event_and_play_are_in_sight_and_all_is_legible(browser, game):
    match, seat = reached(game, when=well_on if game != "sea-battle" else None)
    with opened(browser, match, seat, PHONE) as page:
        assert page.run("return document.documentElement.scrollWidth") == 390
        assert page.run(SMALLEST_LETTERS) >= 9
        assert page.in_sight("#play, #status, #events") == ["status", "events", "play"]
        last = [str(event) for event in match.events(seat)[-1:]]
        assert page.each("#events > :first-child", "textContent") == last


@pytest.mark.parametrize(("game", "seat"), [("broadside", "red"), ("naval-panic", "central")])
def test_a_cut_off_board_says_so_and_keeps_its_coordinates(browser, game, seat):
    match, _ = reached(game, ON_BOARDS[game], lambda _, due: due == seat)
    with opened(browser, match, seat, PHONE) as page:
        assert page.in_sight(".legal")
        for script, arrows in ("scrollTo(0, 0)", "▶▼"), ("scrollTo(100, 150)", "▲▶▼◀"):
            page.run(f"document.getElementById('window').{script}")
            page.until(lambda arrows=arrows: "".join(page.run(ARROWS)) == arrows)
        assert "G" in page.in_sight("[data-axis=columns] text")
        assert "9" in page.in_sight("[data-axis=rows] text")
        if game == "broadside":
            assert page.in_sight("#wind") and str(match.view(seat).public.wind) in page.text("wind")
