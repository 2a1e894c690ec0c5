"""The conformance check says what it never exercised."""

from referee import HouseRule
from referee.testing import assert_conforms
from tests.sea_battle.fields import SMALL


def report(rule=None, twins=2, **terms):
    rules = [rule] if rule else []
    return assert_conforms(
        "battleship", house_rules=rules, options=SMALL, games=1, twins=twins, **terms
    )


def test_a_shape_that_is_legal_and_never_made():
    rule = HouseRule("bent-ships", "A ship may have any shape.")
    rule.replaces("ship-shape", "Any shape.")(lambda view, place: None)
    done = report(rule)
    assert "untried: place: random play never used cells that are not in one line" in str(done)
    assert "battleship/ship-shape: no move that was tried broke it" in done.untried
    assert not [line for line in report().untried if "place:" in line or "ship-shape" in line]


def test_rules_actions_and_events_that_a_short_game_never_reaches():
    rule = HouseRule("echo", "Reacts to a shot.")
    rule.reacts("salvo")(lambda step, salvo: None)
    late = {
        "fire: random play never played it",
        "battleship/fresh-target: no move met it",
        "battleship/fleet-sunk: it never ended a game",
        "echo, reacting to salvo: it never ran",
        "salvo: this event never happened",
    }
    assert late <= set(report(rule, steps=0).untried)
    assert not late & set(report(rule, twins=10).untried)


def test_a_secret_that_was_never_varied():
    line = "place: no twins differed in it, so it was not checked for leaks"
    assert line in report(twins=0).untried


def test_an_ending_that_no_twins_reached():
    line = "secrets: none lasted to the end of a game, so no ending was checked for leaks"
    assert line in report(steps=3).untried
    assert line not in report(twins=10).untried
