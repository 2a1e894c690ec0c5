from itertools import count

import pytest
from attrs import frozen

import referee
from referee import Unreadable
from referee.fleet import copies_meant
from referee.grid import Cell
from referee.rules import Action, Field, Form, Words, list_or_forms


def setup_of(game, **terms):
    return referee.start(game, **terms).view(None).setup


NUMBERED = setup_of("battleship")


@frozen
class Moor(Action):
    words = "moor {ship} {cell} at {berth}"
    ship: str
    cell: Cell
    berth: int


def test_each_of_two_seats_is_the_opponent_of_the_other():
    setup = setup_of("broadside", seats=["ann", "bob"])
    assert (setup.opponent("ann"), setup.opponent("bob")) == ("bob", "ann")


def test_in_a_game_of_teams_only_a_side_has_an_opponent():
    setup = setup_of("naval-panic", seats=["ann", "bob", "cy", "di"])
    assert setup.opponent(setup.side_of("cy")) == "central"
    with pytest.raises(LookupError, match="cy has no one opponent: the sides are entente, central"):
        setup.opponent("cy")


def test_a_bare_name_means_the_copies_that_meet_the_first_wish_that_any_meets():
    copies = (1, 2, 3, 4)
    assert copies_meant(copies, lambda n: n > 2, lambda n: n == 1) == [3, 4]
    assert copies_meant(copies, lambda n: n > 4, lambda n: n % 2) == [1, 3]
    assert copies_meant(copies, lambda n: n > 4) == [1, 2, 3, 4]
    assert copies_meant((), bool) == []


def test_up_to_400_actions_are_listed_and_no_more_are_made():
    forms = [Form(Moor, "moor a B2 at {berth}", "a berth", (Field("berth", "number"),))]
    listed = [Moor("a", Cell(2, 2), berth) for berth in range(400)]
    assert list(list_or_forms(iter(listed), forms)) == listed
    assert list(list_or_forms([], forms)) == []
    berths = count()
    assert list(list_or_forms((Moor("a", Cell(2, 2), n) for n in berths), forms)) == forms
    assert next(berths) == 401


def test_a_failed_attempt_does_not_bind_the_next_to_cell_numbers():
    # With the name "tug", the 2 is read as a cell before the attempt fails.
    assert Moor.read(Words("tug 2 B7 at 3", NUMBERED)) == Moor("tug 2", Cell(2, 7), 3)


def test_cells_read_before_the_name_still_bind_every_attempt():
    words = Words("B7 tug 12", NUMBERED)
    words.cell()
    with pytest.raises(Unreadable, match="never both"):
        words.try_names(lambda name: words.cell())
    assert words.ahead == "tug 12"


def test_names_are_tried_in_the_order_given():
    words = Words("old grey wolf", NUMBERED)
    assert words.try_names(str.upper, names=words.names()[1::-1]) == "OLD GREY"
    assert words.ahead == "wolf"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "expected the ship$"),
        ("big tug B7 at x", "expected the berth as a whole number, not 'x'"),
        ("big tug B7 at 3 4", "'4' is left over"),
    ],
)
def test_the_attempt_that_got_furthest_gives_the_error(text, error):
    with pytest.raises(Unreadable, match=error):
        Moor.read(Words(text, NUMBERED))


def test_a_blank_name_reads_back():
    blank = Moor("", Cell(2, 7), 3)
    assert Moor.read(Words(str(blank).removeprefix("moor"), NUMBERED)) == blank
