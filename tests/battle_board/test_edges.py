"""The edges of the rules: limits, awkward names, and the ends of the chart."""

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from tests.battle_board.table import (
    at_sea,
    go,
    in_battle,
    mustering,
    offered,
    phase,
    placing,
    prompt,
    quietly,
    searching,
    ships,
    told,
)

COLUMNS = "surface 1 vs 1+: 0/0/0; surface 2-19 vs 1+: 0/0/0; surface 20+ vs 1+: 0/0/0"
THREE_COLUMNS = f"{COLUMNS}; submarine 1+ vs 1+: 0/0/0; ASW 1+ vs 1+: 0/0/0"


def test_a_list_may_name_five_hundred_ships_and_no_more():
    match = mustering("500 x T (DD, attack 1, defence 5)")
    names = [f"T {number}" for number in range(1, 501)]
    assert_legal(match, "allied", f"dismiss {', '.join(names)}")
    assert_legal(match, "allied", f"dismiss and {', '.join(names)}")
    (violation,) = match.judge("allied", f"dismiss {', '.join(names)}, T 1").violations
    assert "501 names are past the limit" in violation.message


def test_one_ship_is_not_two_joined_by_and():
    assert_breaks(at_sea("BB B", "BB"), "allied", "initiate with BB and B", "known-ships")


def test_a_name_without_its_number_is_refused_for_two_ships_that_differ():
    match = mustering("U 1 (SUB, attack 1, defence 5); U 2 (SUB, attack 2, defence 5)", ships("B"))
    go(match, "allied: ready search 3", "central: ready search 3")
    assert_breaks(match, "allied", "initiate with U", "known-ships")


def test_copies_may_share_the_name_of_a_ship_since_they_are_numbered():
    assert_legal(mustering(ships("DD")), "allied", "muster 2 x DD (DD, attack 1, defence 5)")


def test_a_side_that_is_asked_something_else_cannot_scout():
    assert_breaks(placing("PC1 PC2", "BB"), "allied", "scout PC1, PC2", "core/turn")


def test_rejoining_is_offered_only_to_a_side_with_scouts_out():
    match = go(searching("PC1 PC2 BB", "BB"), "allied: scout PC1, PC2", 1, 5)
    assert "'rejoin' for 4" in prompt(match)
    assert "rejoin" not in prompt(go(searching("BB", "BB"), 1, 5))


def test_a_search_number_of_zero_finds_only_with_scouts_and_adds_no_surprise():
    match = go(searching("PC1 PC2 BB", "BB", searches=(0, 0)), "allied: scout PC1, PC2", 2, 3)
    assert phase(match) == "placement"
    assert "search 0 + enemy roll 3 = 3" in told(match)


def test_a_single_factor_cannot_be_shifted_past_the_end_of_the_chart():
    match = quietly(in_battle("DD", "DD", surprise=6, chart=THREE_COLUMNS), "screens")
    assert_legal(match, "allied", "fire screen at screen, shift up 2")
    assert_breaks(match, "allied", "fire screen at screen, shift up 3", "shift-on-the-chart")


def test_nobody_is_asked_to_shift_a_fire_that_is_at_the_end_of_the_chart():
    match = in_battle("BB", "B", surprise=2, chart=THREE_COLUMNS)
    assert offered(match, "allied") == ["shift down 1", "pass"]
    assert_breaks(match, "allied", "shift down 2", "shift-on-the-chart", "surprise-points")


@pytest.mark.parametrize(("points", "shifts"), [(5, 0), (6, 1)])
def test_torpedoes_are_paid_for_before_their_shifts(points, shifts):
    match = quietly(in_battle("DD", "BB DD", surprise=points), "torpedoes")
    assert ("shift up" in prompt(match)) == bool(shifts)
    assert len(offered(match, "allied")) == 2 + shifts


def test_a_damaged_ship_that_sinks_needs_no_port():
    match = in_battle("BB", "B!", **{"world map": "yes"})
    go(match, "table: chart 1 sunk", "table: chart none", 1)
    (report,) = referee.check_text(str(match.record()))
    assert (report.status, list(report.warnings)) == ("valid", [])


def test_a_ship_that_aborted_to_port_comes_back_face_down():
    match = in_battle("BB", "B", house_rules=["abort-to-port"])
    go(match, "table: chart 1 abort", "table: chart none", 1)
    (ship,) = match.rematch().view(None).public.forces["central"].ships.values()
    assert ship.face_down
