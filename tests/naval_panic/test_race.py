import pytest

import referee
from referee import Illegal
from referee.testing import assert_breaks, assert_legal
from tests.naval_panic.charts import FOUR, at_sea, offered, play, rolled, told

CROWD = """
    1 . . . . . . . D U
    4 . . . . . . . M m
    8 d . . . . . . . .
"""


@pytest.mark.parametrize(
    ("letter", "ship", "lowest", "highest"),
    [
        ("N", "mine-layer", 1, 4),
        ("M", "merchant", 1, 6),
        ("U", "u-boat", 1, 8),
        ("D", "destroyer", 0, 9),
        ("A", "armored-cruiser", 1, 12),
        ("L", "light-cruiser", 1, 20),
    ],
)
def test_each_type_rolls_its_own_die(letter, ship, lowest, highest):
    match = at_sea(f"1 {letter}")
    request = play(match.fork(referee.TableDice()), f"entente: roll {ship}").chance_request
    assert list(request.possible) == list(range(lowest, highest + 1))
    with pytest.raises(Illegal, match=f"shows {lowest} to {highest}"):
        rolled(match, ship, highest + 1)


def test_a_seat_names_a_type_that_its_side_has_on_the_board():
    match = at_sea("1 D U \n 9 l")
    assert_breaks(match, "entente", "roll light-cruiser", "type-afloat", saying="no light-cruiser")
    assert_breaks(match, "central", "roll light-cruiser", "core/turn")
    assert_breaks(match, "entente", "move A1 A2", "core/turn")
    assert offered(match, "entente") == {"roll destroyer", "roll u-boat"}


def test_after_the_roll_any_own_ship_of_that_type_must_move():
    match = rolled(at_sea("1 D . D U \n 9 d"), "destroyer", 2)
    assert_legal(match, "entente", "move A1 A3")
    assert_legal(match, "entente", "move C1 C3")
    assert_breaks(match, "entente", "move D1 D3", "type-rolled", saying="the u-boat on D1")
    assert_breaks(match, "entente", "move A9 A11", "own-ship", saying="is an enemy")
    assert_breaks(match, "entente", "move B1 B3", "own-ship", saying="no ship on B1")
    assert_breaks(match, "entente", "roll u-boat", "core/turn", saying="a destroyer 2 spaces")


def test_a_ship_goes_forward_diagonally_or_sideways_by_the_exact_count():
    match = rolled(at_sea("9 . . . . . . . D"), "destroyer", 3)
    assert offered(match, "entente") == {
        f"move H9 {to}" for to in ("H12", "E12", "K12", "E9", "K9")
    }
    assert_breaks(match, "entente", "move H9 H6", "never-back", saying="toward row 20")
    assert_breaks(match, "entente", "move H9 K6", "never-back")
    assert_breaks(match, "entente", "move H9 I12", "straight-line", saying="row or diagonal")
    assert_breaks(match, "entente", "move H9 H11", "exact-count", saying="2 spaces from H9")
    assert_breaks(match, "entente", "move H9 H9", "exact-count", saying="cannot stay")


def test_central_sails_the_other_way():
    match = rolled(at_sea("3 . . u", turn="central"), "u-boat", 3)
    assert offered(match, "central") == {"move C3 off", "move C3 F3"}
    assert_breaks(match, "central", "move C3 C6", "never-back", saying="toward row 1")


def test_no_ship_passes_another_or_stops_on_one():
    match = rolled(at_sea(CROWD), "destroyer", 7)
    ruling = assert_breaks(match, "entente", "move H1 H8", "clear-course")
    assert (
        ruling.violations[0].message == "a destroyer that rolled 7 cannot pass the merchant on H4"
    )
    assert_breaks(match, "entente", "move H1 A8", "free-square", saying="central has a destroyer")
    assert offered(match, "entente") == {"move H1 O8", "move H1 A1"}


def test_a_u_boat_passes_under_friend_and_foe_but_stops_on_neither():
    assert_legal(rolled(at_sea(CROWD), "u-boat", 5), "entente", "move I1 I6")
    assert_legal(rolled(at_sea(CROWD), "u-boat", 5), "entente", "move I1 D1")
    assert_breaks(rolled(at_sea(CROWD), "u-boat", 3), "entente", "move I1 I4", "free-square")
    assert_breaks(rolled(at_sea(CROWD), "u-boat", 1), "entente", "move I1 H1", "free-square")


def test_other_ships_cannot_pass_a_u_boat():
    match = rolled(at_sea(CROWD), "destroyer", 2)
    assert_breaks(match, "entente", "move H1 J1", "clear-course", saying="the u-boat on I1")


def test_a_diagonal_move_slips_between_two_ships():
    assert_legal(rolled(at_sea("1 D M \n 2 M ."), "destroyer", 2), "entente", "move A1 C3")


def test_a_zero_passes_the_turn_and_says_why():
    match = rolled(at_sea("1 D"), "destroyer", 0)
    assert match.waiting == ("central",)
    assert referee.to_data(match.events(None)[-1]) == {
        "event": "turn-passed",
        "seat": "entente",
        "ship": "destroyer",
        "count": 0,
        "reason": "zero",
        "text": "entente's turn passes: a roll of 0 moves no destroyer",
    }


def test_a_count_that_no_ship_of_the_type_can_move_passes_the_turn():
    match = rolled(at_sea("10 D . . . . . . L"), "light-cruiser", 12)
    assert match.waiting == ("central",)
    assert match.events(None)[-1].reason == "no-move"
    assert told(match)[-1].endswith("no light-cruiser of its side can move exactly 12 spaces")


def test_port_is_one_space_past_the_far_row_and_takes_the_exact_count():
    sea = at_sea("1 M \n 18 . . . . . . . D")
    for count in (2, 4):
        match = rolled(sea, "destroyer", count)
        assert_breaks(match, "entente", "move H18 off", "exact-count", saying="3 spaces from H18")
    match = rolled(sea, "destroyer", 3)
    assert_breaks(match, "entente", "move H18 H21", "on-the-board", saying="written 'off'")
    assert play(match, "entente: move H18 off").scores == {"entente": 1, "central": 0}
    assert match.waiting == ("central",)


def test_port_may_be_entered_diagonally_but_not_outward_from_a_corner():
    inside = rolled(at_sea("19 . . D \n 20 . . m m"), "destroyer", 2)
    assert_legal(inside, "entente", "move C19 off")
    corner = rolled(at_sea("19 . D \n 20 . m m"), "destroyer", 2)
    saying = "cannot pass the merchant on B20 or the merchant on C20"
    assert_breaks(corner, "entente", "move B19 off", "clear-course", saying=saying)


@pytest.mark.parametrize(
    ("picture", "start"),
    [
        ("19 D \n 20 . m", "A19"),
        ("19 ..............D \n 20 .............m.", "O19"),
        ("19 ..D \n 20 ..mm", "C19"),
        ("19 ............D \n 20 ...........mm", "M19"),
    ],
)
def test_the_outer_columns_lead_into_port(picture, start):
    assert_legal(rolled(at_sea(picture), "destroyer", 2), "entente", f"move {start} off")


def test_no_ship_leaves_by_the_side():
    match = rolled(at_sea("9 . . . . . . . . . . . . . . D"), "destroyer", 1)
    assert_breaks(match, "entente", "move O9 off", "exact-count")
    for end in ("P9", "P20", "O0"):
        ruling = assert_breaks(match, "entente", f"move O9 {end}", "on-the-board")
        assert "'off'" not in ruling.violations[0].message


def test_turns_go_clockwise_and_partners_move_one_fleet():
    match = at_sea("1 D \n 20 d", seats=FOUR)
    for seat, move in zip(FOUR, ("A1 A2", "A20 A19", "A2 A3", "A19 A18"), strict=True):
        assert match.waiting == (seat,)
        match = play(rolled(match, "destroyer", 1), f"{seat}: move {move}")
    assert match.waiting == ("ann",)


def test_a_bending_move_turns_freely_but_enters_no_square_twice():
    channel = at_sea("1 . D . . m \n 2 m m m m m", path="bending")
    match = rolled(channel, "destroyer", 2)
    assert offered(match, "entente") == {"move B1 D1"}
    assert_breaks(match, "entente", "move B1 B1", "exact-count")
    assert_breaks(match, "entente", "move B1 C1", "exact-count", saying="repeating a square")
    assert_breaks(match, "entente", "move B1 B3", "clear-course", saying="no clear path")
    assert rolled(channel, "destroyer", 3).waiting == ("central",)
    around = rolled(at_sea(CROWD, path="bending"), "destroyer", 7)
    assert_legal(around, "entente", "move H1 H8")
    assert_legal(around, "entente", "move H1 H2")


def test_a_bending_move_never_goes_back_even_where_a_straight_one_may():
    free = referee.HouseRule("astern", "Ships may go back.", waives="never-back")
    straight, bending = (
        rolled(at_sea("5 . D", path=path, house_rules=[free]), "destroyer", 2)
        for path in ("straight", "bending")
    )
    assert_legal(straight, "entente", "move B5 B3")
    assert_breaks(bending, "entente", "move B5 B3", "exact-count")


def test_a_bending_move_may_use_up_its_count_on_the_way_to_port():
    sea = at_sea("20 . . D m", path="bending")
    assert_legal(rolled(sea, "destroyer", 3), "entente", "move C20 off")
    assert rolled(sea, "destroyer", 4).waiting == ("central",)


@pytest.mark.parametrize(
    ("options", "in_port", "winner"),
    [
        ({}, (0, 5), "entente"),
        ({"winner": "most-in-port"}, (0, 5), "central"),
        ({"winner": "most-in-port"}, (4, 5), "entente"),
        ({"winner": "most-in-port"}, (5, 5), "entente"),
    ],
)
def test_a_race_ends_when_a_side_has_cleared_the_board(options, in_port, winner):
    match = rolled(at_sea("20 D", in_port=in_port, **options), "destroyer", 1)
    assert play(match, "entente: move A20 off").outcome.winners == (winner,)


def test_a_tie_in_port_goes_to_central_if_central_finished():
    sea = at_sea("1 d", turn="central", in_port=(3, 2), winner="most-in-port")
    assert play(rolled(sea, "destroyer", 1), "central: move A1 off").outcome.winners == ("central",)
