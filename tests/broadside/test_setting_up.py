import pytest

import referee
from referee import Unreadable
from referee.grid import Cell, Heading
from referee.testing import assert_breaks, assert_legal, position
from referee_broadside import Place, Sail
from tests.broadside.boards import SET_UP, assert_shows, begun


def after(placements, header=""):
    lines = SET_UP.strip().splitlines()[:placements]
    return position("\n".join(["game: broadside", header, *lines, ""]))


def legal_stars(match, seat, ship, heading=None):
    cells = (Cell(column, row) for column in range(1, 16) for row in range(18))
    return {str(cell) for cell in cells if match.judge(seat, Place(ship, cell, heading)).legal}


def test_blue_sets_up_then_red_and_then_blue_sails():
    assert [after(n).waiting[0] for n in range(7)] == ["blue"] * 4 + ["red"] * 2 + ["blue"]
    assert_breaks(after(3), "red", "place line-1 G12 N", "core/turn")
    assert_breaks(after(3), "blue", "sail brig E 1", "core/turn")
    assert_breaks(after(5), "red", "end", "core/turn")
    assert_breaks(after(6), "blue", "place brig C2", "core/turn")
    assert_breaks(after(6), "red", "sail line-1 N 1", "core/turn")


def test_ships_start_with_all_their_masts_and_the_wind_blows_east():
    match = begun()
    assert_shows(
        match,
        """
        B→ .  F→ .  .  .  .  .  .
        .  .  .  .  .  .  .  .  .
        M→ .  G→ .  .  .  .  .  .
        """
        + ".\n" * 7
        + ".  .  .  .  L↑ .  .  .  K↖",
        at="C2",
    )
    assert match.view("red").public.wind is Heading.E


def test_blue_starts_on_the_white_dots_and_nowhere_else():
    assert legal_stars(after(0), "blue", "merchant") == {"C2", "E2", "C4", "E4"}
    assert_breaks(after(0), "blue", "place brig D3", "starting-star", saying="not a white dot")


def test_red_starts_on_any_star_south_of_the_whole_island():
    south = {f"{column}{row}" for column in "ABCDEFGHIJKLM" for row in range(10, 16)}
    assert legal_stars(after(4), "red", "line-2", Heading.W) == south
    assert_breaks(after(4), "red", "place line-1 A9 N", "starting-star", saying="ends in row 9")


def test_the_southernmost_tip_of_the_island_is_what_counts():
    match = after(4, "option: map = ...../..o.o/I..../..o.o/.I.../..x../....o")
    stars = {"A6", "B6", "D6", "E6", "A7", "B7", "C7", "D7", "E7"}
    assert legal_stars(match, "red", "line-1", Heading.N) == stars
    assert_breaks(match, "red", "place line-1 C6 N", "free-star", saying="land is there")
    assert_breaks(match, "red", "place line-1 B5 N", "free-star", "starting-star")


@pytest.mark.parametrize("cell", ["N12", "A16", "A0", "ZZ999999"])
def test_a_star_off_the_board_is_illegal_and_not_unreadable(cell):
    assert_breaks(after(4), "red", f"place line-1 {cell} N", "on-the-board", saying="A1 to M15")


def test_no_star_holds_two_ships():
    assert_breaks(after(1), "blue", "place brig E2", "free-star", saying="frigate-1 is there")
    assert_breaks(after(5), "red", "place line-2 G12 S", "free-star")
    assert_legal(after(5), "red", "place line-2 H12 S")


def test_a_ship_is_placed_once():
    assert_breaks(after(3), "blue", "place brig C4", "placed-once", saying="to place: merchant")
    assert_legal(after(3), "blue", "place merchant C4")


@pytest.mark.parametrize("heading", Heading)
def test_blue_faces_east_and_red_any_way(heading):
    assert_legal(after(4), "red", f"place line-1 G12 {heading}")
    if heading is Heading.E:
        assert_legal(after(0), "blue", "place brig C2 E")
    else:
        assert_breaks(after(0), "blue", f"place brig C2 {heading}", "starting-heading")


def test_red_must_say_which_way_it_faces():
    assert_breaks(after(4), "red", "place line-1 G12", "starting-heading", saying="which way")


@pytest.mark.parametrize(
    ("action", "saying"),
    [
        ("place line-1 C2 E", "line-1 is red's"),
        ("place frigate-3 C2", "unknown ship"),
        ("place merchent C2", "did you mean 'merchant'?"),
    ],
)
def test_only_your_own_ships_are_placed(action, saying):
    assert_breaks(after(0), "blue", action, "own-ship", saying=saying)


@pytest.mark.parametrize(
    "typed",
    ["PLACE Line 1 g 12 north-east", "place line_1, G-12, NE", "place line1 G12 facing north east"],
)
def test_a_placement_reads_as_people_type_it(typed):
    match = after(4)
    match.play("red", typed)
    assert match.record().moves[-1].action == "place line-1 G12 NE"


def test_typed_actions_have_one_spelling():
    assert Place("Brig", "c2") == Place("brig", Cell(3, 2), Heading.E)
    assert str(Place("Frigate 1", "c2", "E")) == "place frigate-1 C2"
    assert str(Sail("LINE 2", "SW", 0)) == "sail line-2 SW 0"


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("place", "the ship's name"),
        ("place brig", "expected a cell"),
        ("place line 1 G12 NNE", "unknown heading 'NNE'"),
        ("place line-1 G12 N 3", "'3' is left over"),
        ("sail brig E", "the distance"),
        ("sail brig E -1", "the distance"),
        ("sail brig E 1.5", "the distance"),
        ("sail brig 2", "heading"),
        ("end brig", "left over"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, saying):
    with pytest.raises(Unreadable, match=saying):
        after(0).judge("blue", typed)


def test_the_first_seat_plays_blue_whatever_it_is_called():
    match = referee.start("broadside", seats=["red", "blue"])
    assert_legal(match, "red", "place merchant C2")
    assert begun(seats=["Ann", "Bo"]).scores == {"Ann": 0, "Bo": 0}


def test_to_place_a_kind_is_to_place_its_next_ship():
    match = referee.start("broadside")
    placed = [match.play("blue", f"place frigate {cell}")[0].ship for cell in ("C2", "E4")]
    assert placed == ["frigate-1", "frigate-2"]
    assert_breaks(match, "blue", "place frigate C4", "placed-once")
    match = referee.resume("game: broadside\nblue: place frigate-1 C2\n")
    assert match.play("blue", "place frigate C4")[0].ship == "frigate-2"
    old = referee.resume("game: broadside\nrevisions: broadside 1\n")
    assert_breaks(old, "blue", "place frigate C2", "own-ship", saying="say which")
