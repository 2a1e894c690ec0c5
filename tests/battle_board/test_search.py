"""Step 1, and the uses of surprise that come before the battle."""

import pytest

from referee import TableDice
from referee.testing import assert_breaks, assert_legal
from referee_battle_board import Initiate
from tests.battle_board.table import (
    at_sea,
    force,
    go,
    mustering,
    offered,
    phase,
    places,
    prompt,
    searching,
    ships,
    told,
)

DOWN = "Tired (BB, attack 8, defence 3, face down)"
CRUISERS = "BB " + " ".join(f"PC{number}" for number in range(1, 9))


def ready(allied, central):
    return go(mustering(allied, central), "allied: ready search 3", "central: ready search 3")


def test_the_initiator_flips_a_face_up_unit_of_its_own():
    match = ready(f"{DOWN}; {ships('DD')}", ships("BB"))
    assert_breaks(match, "allied", "initiate with Tired", "flip-a-unit")
    assert_breaks(match, "allied", "initiate with BB", "known-ships")
    go(match, "allied: initiate with DD", 1, 1)
    assert force(match, "allied").ships["dd"].face_down


def test_a_ship_under_repair_cannot_be_flipped():
    match = at_sea("BB", "BB", **{"allied repair pool": ships("B")})
    assert_breaks(match, "allied", "initiate with B", "flip-a-unit", saying="repair pool")


def test_a_side_without_a_face_up_unit_cannot_initiate():
    match = ready(DOWN, ships("BB"))
    assert match.waiting == ("central",)
    assert_breaks(match, "allied", "initiate with Tired", "core/turn", saying="no face-up unit")


def test_the_combat_is_complete_if_neither_side_initiates():
    match = go(at_sea("BB", "BB"), "allied: pass")
    assert_legal(match, "central", "initiate with BB")
    assert go(match, "central: pass").outcome.kind == "complete"
    assert ready(DOWN, DOWN).outcome.reason == "neither side initiated"


def test_the_initiator_scouts_and_rolls_first():
    match = searching("PC1 PC2", "PC1 PC2", first="central")
    assert_breaks(match, "allied", "scout PC1, PC2", "core/turn")
    go(match, "central: search", "allied: search")
    assert match.chance_request.why == "central's search"


@pytest.mark.parametrize("kind", ["BB", "B", "BC", "AC", "PC", "DD", "CV", "SUB", "transport"])
def test_only_pc_ac_and_bc_may_scout(kind):
    match = searching(f"PC1 PC2 {kind}", "BB")
    if kind in ("PC", "AC", "BC"):
        assert_legal(match, "allied", f"scout PC1 and {kind}")
    else:
        assert_breaks(match, "allied", f"scout PC1 and {kind}", "scout-classes")


@pytest.mark.parametrize(("scale", "least"), [("fa", 2), ("dif", 4)])
def test_a_squadron_has_a_least_size_at_each_scale(scale, least):
    match, names = searching(CRUISERS, "BB", scale=scale), CRUISERS.split()[1:]
    assert_legal(match, "allied", f"scout {', '.join(names[:least])}")
    assert_breaks(match, "allied", f"scout {', '.join(names[: least - 1])}", "squadron-size")


def test_one_ship_counts_once_and_in_one_squadron():
    match = searching(CRUISERS, "BB")
    assert_breaks(match, "allied", "scout PC1, pc 1", "known-ships", saying="more than once")
    go(match, "allied: scout PC1, PC2")
    assert_breaks(match, "allied", "scout PC2, PC3", "one-place", saying="PC2 is scouting")


def test_a_third_squadron_is_refused():
    match = go(searching(CRUISERS, CRUISERS), "allied: scout PC1, PC2", "allied: scout PC3, PC4")
    assert match.waiting == ("central",)
    assert_breaks(match, "allied", "scout PC5, PC6", "two-squadrons")


def test_a_side_that_cannot_make_a_squadron_is_not_asked():
    assert searching("PC1 PC2 AC", "BC DD", scale="dif").chance_request is not None


@pytest.mark.parametrize("number", range(5))
@pytest.mark.parametrize("squadrons", [0, 1, 2])
def test_a_search_succeeds_at_or_under_the_number_with_two_off_a_squadron(number, squadrons):
    match = searching(CRUISERS, "BB", searches=(number, 0))
    orders = ["allied: scout PC1, PC2", "allied: scout PC3, PC4"][:squadrons]
    go(match, *[*orders, "allied: search"][:2])
    found = [n for n in range(1, 11) if not go(match.fork(TableDice()), n, 10).outcome]
    assert found == list(range(1, number + 2 * squadrons + 1))


def test_one_success_is_enough_and_two_failures_end_the_combat():
    assert go(searching("BB", "BB"), 4, 3).outcome is None
    assert go(searching("BB", "BB"), 4, 4).outcome.reason == "both searches failed"


def test_a_face_of_zero_is_ten():
    assert "central finds nothing: roll 10" in told(go(searching("BB", "BB"), 1, 0))


@pytest.mark.parametrize(
    ("searches", "rolls", "points"),
    [((3, 3), (1, 1), (0, 0)), ((3, 3), (2, 10), (8, 0)), ((1, 4), (5, 2), (0, 6))],
)
def test_surprise_is_the_own_number_plus_the_enemy_roll(searches, rolls, points):
    match = go(searching("BB", "BB", searches=searches), *rolls)
    assert (force(match, "allied").surprise, force(match, "central").surprise) == points


def test_the_scouts_bonus_does_not_count_toward_surprise():
    match = go(searching("PC1 PC2", "BB"), "allied: scout PC1, PC2", 5, 5)
    assert "roll 5 - scouts 2 = 3 against search number 3" in told(match)
    assert "nobody has surprise" in told(match)


def test_four_points_bring_the_scouts_back_at_once_with_a_bc_in_the_line():
    match = go(searching("BB BC PC", "BB"), "allied: scout BC, PC", 1, 6)
    assert offered(match, "allied") == ["rejoin", "avoid", "pass"]
    go(match, "allied: rejoin")
    assert places(match, "allied") == {"BB": "unplaced", "BC": "line", "PC": "screen"}
    assert (force(match, "allied").surprise, force(match, "allied").squadrons) == (1, 0)
    assert phase(match) == "placement"


def test_three_points_buy_neither_rejoining_nor_avoiding():
    match = go(searching("BB BC PC", "BB"), "allied: scout BC, PC", 1, 4)
    assert phase(match) == "placement"
    assert_breaks(match, "allied", "rejoin", "core/turn")
    assert_breaks(match, "allied", "avoid", "core/turn")


def test_four_points_avoid_the_combat():
    match = go(searching("BB", "BB"), 5, 1)
    assert match.waiting == ("central",)
    assert prompt(match).startswith("round 1, step 1, search: with 4 surprise points")
    assert_breaks(match, "allied", "avoid", "core/turn")
    assert_breaks(match, "central", "rejoin", "scouts-to-rejoin")
    assert go(match, "central: avoid").outcome.reason == "central avoided the combat"


def test_two_ships_are_not_taken_for_the_one_that_is_flipped():
    match = at_sea("BB DD", "B")
    assert_breaks(match, "allied", Initiate("BB and DD"), "known-ships", code="unknown-ship")


@pytest.mark.parametrize(("scale", "saying"), [("fa", "2 ships at FA"), ("dif", "4 ships at DiF")])
def test_a_squadron_that_is_too_small_is_told_its_scale(scale, saying):
    match = searching("PC1 PC2 PC3 PC4", "B", scale=scale)
    assert_breaks(match, "allied", "scout PC1", "squadron-size", saying=saying)


def test_a_ship_that_may_not_scout_is_named_with_its_class():
    match = searching("DD1 PC1 PC2", "B")
    assert_breaks(match, "allied", "scout DD1, PC1", "scout-classes", saying="DD1 (DD)")
