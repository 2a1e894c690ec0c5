"""The computer opponent, hints, and the example bot."""

import runpy
from pathlib import Path
from random import Random

import pytest

import referee
from referee import HouseRule, PluginError, Unreadable
from referee.grid import Cell
from referee.rules import Undecided
from referee.testing import play_out
from tests.match import treasure
from tests.match.treasure import Bury, Dig, buried

BOT = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "bot.py"))
QUICK = 200_000


def one_cell_left(*rules, **more):
    match = buried(*rules, **more)
    for cell in "A1", "B1", "C1", "A2", "B2":
        match.play("ann", f"dig {cell}")
        match.play("bob", "dig B2")
    return match


def test_playouts_find_the_winning_move():
    match = one_cell_left()
    assert {str(match.computer_action("ann", Random(seed))) for seed in range(3)} == {"dig C2"}


def test_matches_that_look_the_same_get_the_same_move():
    one, other = (
        [match.computer_action("ann", Random(seed), budget=QUICK) for seed in range(8)]
        for match in (buried(bob="C2"), buried(bob="B1"))
    )
    assert one == other
    assert len(set(one)) > 1


def test_the_games_own_opponent_is_asked_first_and_handed_no_secret():
    handed = []

    def opponent(world):
        handed.append((world.seat, str(world.private), world.private_of("bob")))
        return Dig("A1")

    assert one_cell_left(opponent=opponent).computer_action("ann", Random(1)) == Dig("A1")
    assert handed == [("ann", "A1", None)]


@pytest.mark.parametrize(
    "opponent",
    [
        lambda w: None,
        lambda w: Bury("A1"),
        lambda w: Dig(Cell(9, 9)),
        lambda w: w.budget.spend(10**9),
    ],
)
def test_playouts_take_over_from_an_opponent_without_a_legal_action(opponent):
    match = one_cell_left(opponent=opponent)
    assert str(match.computer_action("ann", Random(1))) == "dig C2"


@pytest.mark.parametrize("opponent", [lambda world: 1 / 0, lambda world: "dig A1"])
def test_a_broken_opponent_is_blamed(opponent):
    with pytest.raises(PluginError, match="the opponent"):
        buried(opponent=opponent).computer_action("ann", Random(1))


def test_where_sampling_is_refused_it_plays_at_random():
    match = one_cell_left(sampler=None)
    actions = {match.computer_action("ann", Random(seed)) for seed in range(10)}
    assert len(actions) > 2
    assert all(match.judge("ann", action) for action in actions)


def test_a_seat_with_nothing_to_play_gets_none():
    assert buried().computer_action("bob", Random(1)) is None
    assert play_out(buried(), Random(1)).computer_action("ann", Random(1)) is None
    paused = referee.start("war-at-sea", chance=referee.TableDice())
    paused.play("axis", "roll")
    assert paused.computer_action("axis", Random(1)) is None


def test_a_budget_bounds_the_playouts():
    rule, digs = HouseRule("counted", "Counts."), []
    rule.before("dig")(lambda step, dig: digs.append(dig))
    match, counts = buried(rule), []
    for budget in 1, QUICK, 10 * QUICK:
        digs.clear()
        assert match.judge("ann", match.computer_action("ann", Random(1), budget=budget))
        counts.append(len(digs))
    assert 0 == counts[0] < counts[1] < counts[2] < 700


def test_a_crash_in_a_playout_does_not_stop_the_game():
    rule = HouseRule("brittle", "Fails on one cell.")
    rule.before("dig")(lambda step, dig: 1 / 0 if str(dig.cell) == "C1" else None)
    assert buried(rule).computer_action("ann", Random(1), budget=QUICK) is not None


def test_a_hint_is_made_from_what_the_seat_knows():
    match = buried(hint=lambda world: (str(world.private), world.private_of("bob")))
    assert match.hint("ann") == ("A1", None)
    with pytest.raises(Unreadable, match="a hint is for a seat: ann or bob"):
        match.hint("table")
    with pytest.raises(Undecided, match="treasure has no hints"):
        buried().hint("ann")


def test_a_hint_is_refused_once_a_house_rule_has_told_what_it_cannot_read():
    rule = HouseRule("row", "Digging tells the row of bob's chest.")
    rule.reacts("dug")(lambda step, e: step.say(f"{step.private_of('bob').row}", reveals=True))
    rule.samples()(lambda world: True)
    match = buried(rule, hint=lambda world: "anywhere")
    assert match.hint("ann") == "anywhere"
    match.play("ann", "dig A1")
    with pytest.raises(Undecided, match="row has looked at a secret"):
        match.hint("ann")


def test_the_example_bot_beats_random_play():
    games = [BOT["play"](treasure.start(), "bob", Random(seed)) for seed in range(60)]
    # Bob digs second, so at random he would win 5 games in 11.
    assert sum(match.outcome.winners == ("bob",) for match in games) > 33
