import pytest

from referee import Outcome, to_data
from referee.testing import assert_breaks, assert_legal
from tests.broadside.boards import (
    ARROW_OF,
    CARDS_TO,
    assert_shows,
    begun,
    sea,
    told,
    turn_the_wind,
)

COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

# A row for each way that the wind blows, and a column for each heading.
DEFAULT_GAUGE = """
       N NE  E SE  S SW  W NW
    N  2  3  2  1  0  1  2  3
    NE 3  2  3  2  1  0  1  2
    E  2  3  2  3  2  1  0  1
    SE 1  2  3  2  3  2  1  0
    S  0  1  2  3  2  3  2  1
    SW 1  0  1  2  3  2  3  2
    W  2  1  0  1  2  3  2  3
    NW 3  2  1  0  1  2  3  2
"""
ALLOWED = {
    wind: dict(zip(COMPASS, map(int, numbers), strict=True))
    for wind, *numbers in map(str.split, DEFAULT_GAUGE.strip().splitlines()[1:])
}


@pytest.mark.parametrize("heading", COMPASS)
@pytest.mark.parametrize("wind", COMPASS)
def test_the_gauge_limits_each_heading_in_each_wind(wind, heading):
    open_water = {"map": "oooo.I.../" + "........./" * 8}
    match = sea(f"F{ARROW_OF[heading]}", at="E5", cards=CARDS_TO[wind], options=open_water)
    turn_the_wind(match, wind)
    stars = ALLOWED[wind][heading]
    for distance in range(stars + 1):
        assert match.judge("blue", f"sail frigate-1 {heading} {distance}").legal
    assert_breaks(match, "blue", f"sail frigate-1 {heading} {stars + 1}", "wind-gauge")
    assert to_data(match.view(None))["public"]["gauge"] == ALLOWED[wind]


def test_eight_numbers_run_clockwise_from_the_way_the_wind_blows():
    match = sea("F→", cards=CARDS_TO["SW"], options={"gauge": "1 2 3 4 5 6 7 8"})
    gauge = to_data(turn_the_wind(match, "SW").view("blue"))["public"]["gauge"]
    assert gauge == {"SW": 1, "W": 2, "NW": 3, "N": 4, "NE": 5, "E": 6, "SE": 7, "S": 8}


def test_the_refusal_gives_the_heading_the_wind_and_the_number():
    ruling = assert_breaks(sea("F↑", at="C12"), "blue", "sail frigate-1 NW 2", "wind-gauge")
    assert ruling.violations[0].message == "heading NW with the wind blowing E allows 1 star, not 2"


def test_a_ship_may_turn_where_the_gauge_shows_nought():
    match = sea(". F↖")
    assert_breaks(match, "blue", "sail frigate-1 W 1", "wind-gauge", saying="0 stars")
    assert told(match.play("blue", "sail frigate-1 W 0")) == ["frigate-1 stays on B10, facing W"]
    assert_shows(match, ". F←")


@pytest.mark.parametrize("facing", range(8))
def test_the_brig_turns_two_directions_and_other_ships_one(facing):
    arrow = ARROW_OF[COMPASS[facing]]
    match = sea(f"F{arrow} . B{arrow} . M{arrow} . . L{arrow}")

    def headings(seat, ship):
        return {way for way in COMPASS if match.judge(seat, f"sail {ship} {way} 0").legal}

    one, two = ({COMPASS[(facing + n) % 8] for n in range(-most, most + 1)} for most in (1, 2))
    assert headings("blue", "frigate-1") == headings("blue", "merchant") == one
    assert headings("blue", "brig") == two
    match.play("blue", "end")
    assert headings("red", "line-1") == one


def test_too_sharp_a_turn_is_refused_with_the_headings_that_are_open():
    saying = "faces E and may turn 1 direction, not 2: it can head NE, E or SE"
    assert_breaks(sea("F→"), "blue", "sail frigate-1 S 1", "turning", saying=saying)


def test_a_ship_turns_first_and_then_moves_straight_ahead():
    match = sea("F→ B→")
    match.play("blue", "sail brig S 1")
    match.play("blue", "sail frigate-1 E 2")
    assert_shows(
        match,
        """
        .  .  F→
        .  B↓ .
        """,
    )


def test_a_refusal_names_every_rule_that_is_broken():
    match = sea("x F→")
    rules = "turning", "wind-gauge", "clear-way", "leaving"
    assert_breaks(match, "blue", "sail frigate-1 W 999999999999999999", *rules)


def test_a_ship_gets_one_order_a_turn_even_if_it_did_nothing():
    match = begun(["2H", "2S"])
    match.play("blue", "sail brig E 0")
    assert_breaks(match, "blue", "sail Brig E 1", "one-order")
    assert_legal(match, "blue", "sail merchant E 1")
    match.play("blue", "end")
    assert_breaks(match, "blue", "sail merchant E 1", "core/turn")
    match.play("red", "end")
    assert_legal(match, "blue", "sail brig E 1")


def test_only_your_own_ships_sail():
    assert_breaks(begun(), "blue", "sail line-1 N 1", "own-ship", saying="line-1 is red's")
    assert_breaks(begun(), "blue", "sail frigate E 1", "own-ship", saying="say which")


@pytest.mark.parametrize(
    ("token", "named"), [("x", "land"), ("G↑", "frigate-2"), ("L↑", "line-1"), ("M↑", "merchant")]
)
def test_no_ship_enters_or_passes_an_obstacle(token, named):
    match = sea(
        f"""
        F↘ .  .       .
        .  .  .       .
        .  .  {token} .
        .  .  .       .
        """
    )
    assert_legal(match, "blue", "sail frigate-1 SE 1")
    for distance in (2, 3):
        saying = f"{named} is in the way on C12: frigate-1 has 1 clear star"
        assert_breaks(match, "blue", f"sail frigate-1 SE {distance}", "clear-way", saying=saying)


def test_the_island_is_an_obstacle():
    match = sea("F→", at="D7")
    assert_breaks(match, "blue", "sail frigate-1 E 2", "clear-way", saying="the island")
    assert_legal(match, "blue", "sail frigate-1 E 1")


def test_a_white_dot_is_no_obstacle():
    assert_legal(sea("F→", at="B2"), "blue", "sail frigate-1 E 2")


def test_orders_take_effect_in_the_order_given():
    match = sea("F→ G→ . .")
    assert_breaks(match, "blue", "sail frigate-1 E 2", "clear-way")
    match.play("blue", "sail frigate-2 E 1")
    assert_breaks(match, "blue", "sail frigate-1 E 2", "clear-way", saying="on C10")
    match.play("blue", "sail frigate-1 E 1")
    assert_shows(match, ". F→ G→ .")


def test_a_ship_slips_diagonally_between_two_obstacles():
    match = sea(
        """
        F↘ x
        L↑ .
        """
    )
    assert_legal(match, "blue", "sail frigate-1 SE 1")


@pytest.mark.parametrize(("heading", "cell"), [("S", "G15"), ("SE", "A15"), ("SW", "M15")])
def test_the_merchant_wins_by_leaving_the_south_edge(heading, cell):
    match = sea("M↓", at=cell)
    match.play("blue", f"sail merchant {heading} 1")
    assert match.outcome == Outcome.win("blue", "the merchant has escaped")
    assert_breaks(match, "blue", "end", "core/game-over")


def test_reaching_the_edge_is_not_leaving_since_the_last_step_costs_a_star():
    match = sea("M↓", at="G13")
    assert_breaks(match, "blue", "sail merchant S 3", "wind-gauge")
    match.play("blue", "sail merchant SE 2")
    assert match.outcome is None
    match = sea("M↓", at="G13")
    assert told(match.play("blue", "sail merchant SE 3"))[0].endswith("leaves the board from I15")
    assert match.outcome.winners == ("blue",)


def test_distance_left_over_is_ignored_but_must_be_within_the_gauge():
    match = sea("M↘", at="L15")
    assert_breaks(match, "blue", "sail merchant SE 4", "wind-gauge")
    match.play("blue", "sail merchant SE 3")
    assert match.outcome.winners == ("blue",)


def test_the_merchant_cannot_leave_against_the_wind():
    match = turn_the_wind(sea("M↓", at="G15", cards=CARDS_TO["N"]), "N")
    assert_breaks(match, "blue", "sail merchant S 1", "wind-gauge")
    assert_legal(match, "blue", "sail merchant SW 1")


@pytest.mark.parametrize(
    ("ship", "at", "order", "saying"),
    [
        ("M↓", "M14", "merchant SE 2", "only from the south edge"),
        ("M→", "M15", "merchant E 1", "only from the south edge"),
        ("M↑", "G1", "merchant N 1", "only from the south edge"),
        ("M↖", "A5", "merchant NW 1", "only from the south edge"),
        ("F↓", "G15", "frigate-1 S 1", "only the merchant"),
        ("B↓", "G14", "brig S 2", "only the merchant"),
    ],
)
def test_there_is_no_other_way_off_the_board(ship, at, order, saying):
    assert_breaks(sea(ship, at=at), "blue", f"sail {order}", "leaving", saying=saying)


@pytest.mark.parametrize("token", ["x", "L↑"])
def test_the_merchant_does_not_leave_through_an_obstacle(token):
    assert_breaks(sea(f"M↓\n{token}", at="G14"), "blue", "sail merchant S 2", "clear-way")


def test_the_merchant_escapes_before_any_fire():
    match = sea("L↓ M↓ K↓", at="F15")
    match.play("blue", "sail merchant S 1")
    assert (match.outcome.winners, match.scores) == (("blue",), {"blue": 0, "red": 0})


@pytest.mark.parametrize(("at", "order"), [("M15", "SE 1"), ("A15", "SW 1"), ("K13", "SE 3")])
def test_the_merchant_may_leave_diagonally_from_a_corner(at, order):
    match = sea("M↓", at=at)
    assert f"sail merchant {order}" in map(str, match.choices("blue").actions)
    match.play("blue", f"sail merchant {order}")
    assert match.outcome.winners == ("blue",)
