import pytest

import referee
from referee.grid import Cell
from referee.testing import assert_breaks, assert_legal
from referee_sea_battle import Place
from tests.sea_battle.fields import SEA_BATTLE, placed


@pytest.fixture
def match():
    return referee.start("sea-battle")


@pytest.mark.parametrize(
    ("rule", "refused", "allowed"),
    [
        ("on-the-field", "cruiser I1-K1", "cruiser H1-J1"),
        ("on-the-field", "cruiser A9-A11", "cruiser A8-A10"),
        ("on-the-field", "cruiser A0-A2", "cruiser A1-A3"),
        ("on-the-field", "submarine 101", "submarine 100"),
        ("on-the-field", "submarine 0", "submarine 1"),
        ("on-the-field", "cruiser A1-A999999999999", "cruiser A1-A3"),
        ("ship-in-fleet", "carrier A1-A3", "cruiser A1-A3"),
        ("ship-length", "cruiser A1-A4", "cruiser A1-A3"),
        ("ship-length", "cruiser A1-A2", "destroyer A1-A2"),
        ("ship-length", "destroyer A1", "submarine A1"),
        ("ship-shape", "cruiser A1 A2 B2", "cruiser A1 B2 C3"),
        ("ship-shape", "cruiser A1 A2 A4", "cruiser A1 A3 A2"),
        ("ship-shape", "cruiser A1 A1 A2", "cruiser C1 B2 A3"),
        ("ship-shape", "cruiser A1-B3", "cruiser A1-C3"),
        ("ship-shape", "destroyer A1 A3", "destroyer A1 A2"),
        ("ship-shape", "cruiser A1 C1 E1", "cruiser A1 B1 C1"),
    ],
)
def test_each_rule_refuses_a_placement_and_allows_the_nearest(match, rule, refused, allowed):
    assert_breaks(match, "red", f"place {refused}", f"sea-battle/{rule}")
    assert_legal(match, "red", f"place {allowed}")


@pytest.mark.parametrize("cells", ["G10-J10", "J7-J10", "G7-J10", "A10-D7", "J1-G4"])
def test_a_ship_may_lie_against_the_last_row_or_column(match, cells):
    assert_legal(match, "red", f"place battleship {cells}")


@pytest.mark.parametrize("cells", ["9 10 11", "9-11", "I1 J1 A2", "J1 A1 B1", "A9 A10 A1"])
def test_a_ship_does_not_wrap_round_the_edge(match, cells):
    assert_breaks(match, "red", f"place cruiser {cells}", "ship-shape")


def test_row_10_is_not_row_1(match):
    match.play("red", "place submarine A10")
    assert_legal(match, "red", "place destroyer A1-B1")
    assert_breaks(match, "red", "place destroyer A10-B10", "no-overlap")


def test_no_extra_ship_is_placed(match):
    match.play("red", "place cruiser A1-A3")
    assert_breaks(match, "red", "place cruiser C1-C3", "ship-in-fleet", saying="placed already")
    assert_breaks(placed(), "red", "place submarine E10", "core/turn")


def test_ships_may_touch_and_cross_but_not_share_a_cell(match):
    match.play("red", "place battleship A1-D4")
    assert_breaks(match, "red", "place cruiser A3-C1", "no-overlap", saying="battleship is on B2")
    assert_legal(match, "red", "place destroyer A2-B1")
    assert_legal(match, "blue", "place cruiser A3-C1")


def test_a_refusal_names_every_rule_broken(match):
    match.play("red", "place submarine J1")
    assert_breaks(match, "red", "place cruiser H1-K1", "on-the-field", "ship-length", "no-overlap")


@pytest.mark.parametrize(
    "typed",
    [
        "place cruiser A1-C3",
        "PLACE Cruiser c3 – a1",
        "place  cruiser\u00a0C3 to A1",
        "place cruiser A 1, B-2; c3",
        "place cruiser A-1-C-3",
        "place cruiser A1-B2-C3",
        "place cruiser 1 12 23",
        "place cruiser 23 to 1",
        'place "cruiser" A1-C3',
        Place("cruiser", ["C3", "A1", Cell(2, 2)]),
    ],
)
def test_a_placement_reads_however_it_is_typed(match, typed):
    match.play("red", typed)
    assert match.record().moves[0].action == "place cruiser A1-C3"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("place cruiser A1 2 3", "never both"),
        ("place cruiser", "expected a cell"),
        ("place cruiser A1 to", "'to' is left over"),
        ("place cruiser В1-В3", "option: columns"),
        ("plaice cruiser A1-A3", "did you mean 'place cruiser A1-A3'"),
    ],
)
def test_what_cannot_be_read_says_why(match, typed, cause):
    with pytest.raises(referee.Unreadable, match=cause):
        match.judge("red", typed)


def test_both_sides_place_at_once_and_the_first_seat_fires_when_all_are_down(match):
    for ship in reversed(SEA_BATTLE):
        assert match.waiting == ("red", "blue")
        match.play("blue", f"place {ship}")
    assert match.waiting == ("red",)
    assert_breaks(match, "red", "fire 1 2 3 4 5 6 7 8 9 10", "core/turn")
    for ship in SEA_BATTLE:
        match.play("red", f"place {ship}")
    assert_legal(match, "red", "fire 1 2 3 4 5 6 7 8 9 10")


def test_a_ship_is_lifted_until_the_fleet_is_complete(match):
    assert_breaks(match, "red", "lift cruiser", "ship-in-fleet", saying="not on the field")
    match.play("red", "place cruiser A1-A3")
    match.play("red", "place submarine J1")
    match.play("red", "lift cruiser")
    assert_legal(match, "red", "place cruiser A2-A4")
    assert_breaks(match, "red", "place cruiser H1-J1", "no-overlap")
    assert_breaks(placed(), "red", "lift cruiser", "core/turn")


def test_a_placement_that_leaves_no_room_is_legal():
    match = referee.start("battleship", options={"width": 4, "height": 1, "fleet": "a 2, b 2"})
    match.play("red", "place a B1-C1")
    assert [str(action) for action in match.choices("red").actions] == ["lift a", "resign"]


def test_copies_are_numbered_in_placing_order():
    match = referee.start("sea-battle", options={"fleet": "cruiser 3, cruiser 3, boat 1"})
    assert match.play("red", "place cruiser 1 2 3")[0].ship == "cruiser-1"
    assert_legal(match, "red", "lift cruiser")
    assert_breaks(match, "red", "place cruiser-1 A3-C3", "ship-in-fleet")
    assert match.play("red", "place Cruiser 2 A3-C3")[0].ship == "cruiser-2"
    assert_breaks(match, "red", "lift cruiser", "ship-in-fleet", saying="cruiser-1 or cruiser-2")
    assert_breaks(match, "red", "place cruiser A5-C5", "ship-in-fleet")
    assert_legal(match, "red", "lift cruiser 2")


@pytest.mark.parametrize("game", ["battleship", "morskoi-boi"])
def test_the_relatives_have_no_diagonals(game):
    match = referee.start(game)
    assert_breaks(
        match, "red", "place cruiser A1-C3", f"{game}/ship-shape", saying="across or down"
    )
    assert_breaks(match, "red", "place cruiser A3-C1", f"{game}/ship-shape")
    assert_legal(match, "red", "place cruiser A1-C1")
    assert_legal(match, "red", "place cruiser A1-A3")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"fleet": "ark 11"}, "too long"),
        ({"width": 2, "height": 2, "fleet": "a 2, b 2, c 1"}, "takes 5 cells"),
        ({"fleet": "cruiser"}, "a name and a number"),
        ({"fleet": "a 1, a 2"}, "both 1 and 2"),
        ({"fleet": "a 0"}, "at least 1"),
        ({"fleet": "a 1, a 1, a-1 1"}, "both be called"),
        ({"width": 100, "fleet": ", ".join(["a 1"] * 501)}, "limit of 500"),
        ({"width": 101}, "1 to 100"),
        ({"width": True}, "whole number"),
        ({"widht": 5}, "did you mean 'width'"),
        ({"first": "bleu"}, "did you mean 'blue'"),
        ({"columns": "ABC"}, "3 columns"),
        ({"columns": "AБВГДЕЖЗИК"}, "two alphabets"),
        ({"shots": 5}, "needs the house rule shot-limit"),
    ],
)
def test_bad_options_are_refused_at_the_start(options, cause):
    with pytest.raises(referee.BadSetup, match=cause):
        referee.start("sea-battle", options=options)


def test_a_fleet_that_just_fits_is_accepted():
    match = referee.start("sea-battle", options={"width": 1, "height": 3, "fleet": {"ark": 3}})
    assert_legal(match, "red", "place ark A1-A3")


def test_columns_run_on_after_z():
    match = referee.start("sea-battle", options={"width": 28})
    assert_legal(match, "red", "place cruiser Z1-AB1")
    assert_breaks(match, "red", "place cruiser AA1-AC1", "on-the-field")


def test_declared_columns_name_the_cells_everywhere():
    match = referee.start("morskoi-boi", options={"columns": "АБВГДЕЖЗИК"})
    assert match.play("red", "place boat в1")[0].cells == (Cell(3, 1),)
    match.play("red", Place("boat", (Cell(10, 10),)))
    assert [move.action for move in match.record().moves] == ["place boat В1", "place boat К10"]
    assert_breaks(match, "red", "place boat Л5", "on-the-field")
    with pytest.raises(referee.Unreadable, match="alphabet"):
        match.judge("red", "place boat B5")
