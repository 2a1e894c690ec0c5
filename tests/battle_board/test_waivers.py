"""A house rule that waives one rule opens what that rule barred, and nothing else."""

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from tests.battle_board.table import go, in_battle, offered, quietly


def without(rule):
    return [referee.HouseRule("loose", "One rule fewer.", games="battle-board", waives=rule)]


def test_results_in_any_order_are_still_only_those_that_the_chart_gave():
    match = in_battle("BB", "B BC", house_rules=without("worst-first"))
    go(match, "table: chart 1 sunk, 1 abort", "table: chart none")
    assert_legal(match, "central", "assign abort B")
    assert_breaks(match, "central", "assign damaged B", "result-given")
    go(match, "central: assign abort B", 10)
    assert_breaks(match, "central", "assign abort B", "result-given")


@pytest.mark.parametrize(
    ("rule", "stage", "guns"),
    [("line-fire", "lines", "line"), ("screen-fire", "screens", "screen")],
)
def test_guns_that_may_pick_their_zone_are_asked_which(rule, stage, guns):
    match = quietly(in_battle("BB DD", "B DD", house_rules=without(rule)), stage)
    assert set(offered(match, "allied")) == {f"fire {guns} at line", f"fire {guns} at screen"}


def test_torpedoes_that_may_pick_their_zone_are_offered_against_a_lone_screen():
    match = in_battle("DD", "DD", surprise=4, house_rules=without("night-torpedoes"))
    assert offered(quietly(match, "torpedoes"), "allied") == ["fire torpedoes at screen", "hold"]
