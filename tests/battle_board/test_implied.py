"""Which move a typed record is taken to have left out, before the line that it does have."""

import pytest

from referee_battle_board.implied import implied
from tests.battle_board.table import go, in_battle, placing, quietly, searching

STAY = "allied: stay", "central: stay"
DONE = "allied: done", "central: done"


def left_out(match, line):
    seat, text = line.split(": ")
    move = implied(match.view(None), (seat, match.read(seat, text)[0]))
    return move and f"{move[0]}: {move[1]}"


def test_nothing_may_be_left_out_of_the_first_round():
    assert left_out(searching("BB PC1 PC2", "BB"), "allied: done") is None
    assert left_out(placing("BB", "BB"), "table: chart none") is None


@pytest.mark.parametrize(("central", "move"), [("BB PC1 PC2", "allied: search"), ("BB PC1", None)])
def test_the_second_sides_squadron_skips_the_first_only_if_it_could_have_one(central, move):
    match = go(quietly(in_battle("BB PC1 PC2", central), "abort"), *STAY)
    assert left_out(match, "central: scout PC1, PC2") == move


def test_the_fire_of_guns_is_never_left_out():
    assert left_out(in_battle("BB", "BB", surprise=2), "allied: stay") is None


def launching(*placements):
    match = go(placing("BB DD", "BB", surprise=4), *placements, *DONE)
    return quietly(match, "torpedoes")


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("allied: stay", "allied: hold"),
        ("allied: fire line at line", "allied: hold"),
        ("central: fire torpedoes at line", "allied: hold"),
        ("allied: fire torpedoes at screen", None),
    ],
)
def test_torpedoes_outside_the_screen_are_held_unless_their_side_fires_them(line, move):
    assert left_out(launching("allied: place DD screened"), line) == move


def test_the_torpedoes_of_a_screen_are_never_left_out():
    assert left_out(launching(), "allied: stay") is None
