"""What step 1 hands on to step 2."""

from referee import HouseRule
from tests.battle_board.table import go, offered, places, placing, searching


def with_scouts_out(surprise, **terms):
    return go(searching("BB BC PC", "BB", **terms), "allied: scout BC, PC", 1, 1 + surprise)


def test_four_points_rejoin_the_scouts_even_if_avoiding_costs_more():
    rule = HouseRule("dear-escape", "Avoiding costs 6.", games="battle-board")
    rule.adjusts("surprise-cost")(lambda cost, view, use: 6 if use == "avoid" else cost)
    assert offered(with_scouts_out(4, house_rules=[rule]), "allied") == ["rejoin", "pass"]


def test_scouts_that_have_rejoined_are_in_the_screen_when_placing_starts():
    match = go(with_scouts_out(4), "allied: rejoin")
    assert places(match, "allied")["PC"] == "screen"


def test_placement_follows_the_search_as_a_step_of_its_own():
    assert placing("BB", "BB").view(None).public.stage == "placement"
