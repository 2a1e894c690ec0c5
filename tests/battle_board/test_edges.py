"""The edges of the rules: limits, awkward names, and the ends of the chart."""

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from referee_battle_board import Muster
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


def happened(match, name):
    return [event for event in match.events(None) if type(event).__name__ == name]


def test_a_barred_fire_with_no_factors_and_a_shift_is_refused_for_its_zone():
    match = in_battle("BB", "B DD", surprise=2, chart=THREE_COLUMNS)
    go(match, "allied: pass")
    assert_breaks(match, "allied", "fire screen at line, shift up 1", "screen-fire")


@pytest.mark.parametrize("first", ["face down", "in the pool"])
def test_a_name_without_its_number_flips_a_copy_that_can_be_flipped(first):
    one, two = "T 1 (DD, attack 1, defence 5", "T 2 (DD, attack 1, defence 5)"
    if first == "face down":
        match = mustering(f"{one}, face down); {two}", ships("B"))
    else:
        match = mustering(two, ships("B"), **{"allied repair pool": f"{one})"})
    go(match, "allied: ready search 3", "central: ready search 3", "allied: initiate with T")
    assert "allied initiates, and flips T 2" in told(match)


def test_a_name_without_its_number_gives_a_result_to_a_copy_that_is_still_there():
    match = mustering(ships("BB"), "3 x T (B, attack 1, defence 5)")
    go(match, "allied: ready search 3", "central: ready search 3", "allied: initiate with BB")
    go(match, 3, 3, "allied: done", "central: done", "table: chart 2 sunk", "table: chart none")
    go(match, "central: assign sunk T", 1, "central: assign sunk T", 1)
    assert [event.ship for event in happened(match, "Tested")] == ["T 1", "T 2"]


@pytest.mark.parametrize(("copies", "longest"), [(1, 60), (2, 55)])
def test_a_name_leaves_room_for_the_number_of_a_copy(copies, longest):
    assert_legal(mustering(), "allied", Muster("N" * longest, "BB", 99, 10, copies))
    assert_breaks(mustering(), "allied", Muster("N" * (longest + 1), "BB", 1, 1, copies), "counter")


def test_a_name_holds_no_control_code():
    with pytest.raises(referee.BadSetup, match="no control code"):
        mustering("A\x07B (BB, attack 1, defence 1)")


def test_a_chart_may_give_ninety_nine_results():
    assert_legal(in_battle("BB", "B"), "table", "chart 99 abort")


def test_each_test_says_where_the_ship_goes_and_old_damage_stays():
    match = go(in_battle("BB", "B!"), "table: chart 1 sunk", "table: chart none", 6, 6, 5)
    assert [(event.failed, event.to) for event in happened(match, "Tested")] == [
        (False, "damaged"),
        (False, "abort"),
        (True, "repair pool"),
    ]
    assert match.view(None).public.forces["central"].ships["b"].damaged


def test_surprise_is_announced_for_the_side_that_has_it():
    match = go(searching("BB", "B", searches=(2, 0)), 1, 2)
    assert [event.search for event in happened(match, "Searched")] == [2, 0]
    assert str(happened(match, "Surprised")[0]) == (
        "allied has 3 surprise points: allied's search 2 + enemy roll 2 = 4, "
        "against central's search 0 + enemy roll 1 = 1"
    )


def test_morale_that_the_players_set_at_one_is_not_called_a_default():
    match = go(in_battle("BB", "B", morale="B 1"), "table: chart 1 sunk", "table: chart none", 1)
    assert not any(event.assumed for event in happened(match, "MoraleLost"))
