"""The Sunk, Damaged and Abort boxes."""

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from tests.battle_board.table import force, go, in_battle, mustering, phase, places, told

FAIL, PASS = 5, 6


def hit(results, central="B1 B2 DD", **terms):
    """Central's line has taken these results, and allied's none."""
    match = in_battle("BB", central, **terms)
    if terms.get("surprise"):
        orders = "allied: fire line at line", f"table: chart {results}", "allied: pass"
        return go(match, *orders, "table: chart none")
    return go(match, f"table: chart {results}", "table: chart none")


@pytest.mark.parametrize("to_port", [False, True])
@pytest.mark.parametrize(
    ("result", "rolls", "fate"),
    [
        ("sunk", [FAIL], "sunk"),
        ("sunk", [PASS, FAIL], "damaged"),
        ("sunk", [PASS, PASS, FAIL], "aborted"),
        ("sunk", [PASS, PASS, PASS], "back"),
        ("damaged", [FAIL], "damaged"),
        ("damaged", [PASS, FAIL], "aborted"),
        ("damaged", [PASS, PASS], "back"),
        ("abort", [FAIL], "aborted"),
        ("abort", [PASS], "back"),
    ],
)
def test_every_path_through_the_three_boxes(result, rolls, fate, to_port):
    match = hit(f"1 {result}", house_rules=["abort-to-port"] * to_port)
    go(match, f"central: assign {result} B1", *rolls)
    assert match.chance_request is None
    ship = force(match, "central").ships["b1"]
    assert (ship.place, ship.damaged) == {
        "sunk": ("sunk this turn", False),
        "damaged": ("repair pool", True),
        "aborted": ("port" if to_port else "repair pool", False),
        "back": ("line", False),
    }[fate]


def test_sinkings_come_first_and_then_damage():
    match = hit("1 sunk, 1 damaged, 1 abort")
    assert_breaks(match, "central", "assign damaged B1", "worst-first")
    go(match, "central: assign sunk B1", PASS, PASS, PASS)
    assert_breaks(match, "central", "assign abort B1", "worst-first")
    assert_breaks(match, "central", "assign sunk B1", "worst-first")
    # It is back in the line, so it may take another.
    assert_legal(match, "central", "assign damaged B1")


def test_a_result_goes_to_the_owners_ship_in_the_zone_that_was_fired_on():
    match = hit("2 sunk", "B1 B2 B3 DD")
    assert_breaks(match, "central", "assign sunk DD", "zone-fired-on")
    assert_breaks(match, "central", "assign sunk BB", "known-ships")
    assert_breaks(match, "allied", "assign sunk B1", "core/turn")
    go(match, "central: assign sunk B1", FAIL)
    assert_breaks(match, "central", "assign sunk B1", "zone-fired-on", saying="B1 is sunk")


def test_the_last_ship_takes_its_results_unasked_and_the_rest_lapse():
    match = go(hit("3 sunk, 1 abort"), "central: assign sunk B1", FAIL, FAIL)
    assert "central's line: 1 sunk, 0 damaged, 1 abort" in told(match)
    assert places(match, "central")["DD"] == "screen"


@pytest.mark.parametrize(("first", "second"), [("allied", "central"), ("central", "allied")])
def test_the_initiator_fires_and_assigns_first(first, second):
    match = in_battle("B1 B2", "B1 B2", first=first)
    go(match, "table: chart 1 abort", "table: chart 1 damaged")
    assert_breaks(match, second, "assign abort B1", "core/turn")
    go(match, f"{first}: assign damaged B1", FAIL)
    assert_legal(match, second, "assign abort B1")


def test_three_points_choose_the_target_of_one_result():
    match = hit("2 sunk", "B1 B2 B3 DD", surprise=5)
    assert_breaks(match, "central", "assign sunk B1", "core/turn")
    assert_breaks(match, "allied", "target sunk DD", "zone-fired-on")
    go(match, "allied: target sunk B2", FAIL)
    assert places(match, "central")["B2"] == "sunk this turn"
    assert (force(match, "allied").surprise, match.waiting) == (2, ("central",))


@pytest.mark.parametrize(("words", "then"), [("pass", "targeting"), ("pass all", "assigning")])
def test_the_firer_passes_on_one_result_or_on_all(words, then):
    match = go(hit("2 abort", surprise=3), f"allied: {words}", "central: assign abort B1", PASS)
    assert phase(match) == then


def test_a_name_without_its_number_will_do_only_if_the_copies_are_alike():
    line = "2 x Greif (BB, attack 8, defence 4); 2 x Adler (B, attack 5, defence 5)"
    match = mustering(line, f"{line}; Adler 3 (B, attack 5, defence 6)")
    go(match, "allied: ready search 3", "central: ready search 3", "allied: initiate with Greif")
    go(match, 1, 1, "allied: done", "central: done", "table: chart 1 sunk", "table: chart none")
    assert_breaks(match, "central", "assign sunk Adler", "known-ships", saying="say which")
    assert places(go(match, "central: assign sunk Greif", 1), "central")["Greif 1"] != "line"


def test_only_the_table_reads_the_chart_and_only_when_asked():
    match = in_battle("BB", "B")
    assert_breaks(match, "allied", "chart 9 sunk", "core/turn")
    assert_breaks(match, "table", "chart 100 sunk", "chart-limit")
    with pytest.raises(referee.Unreadable, match="sunk results are given twice"):
        match.judge("table", "chart 1 sunk, 1 sunk")
    go(match, "table: chart 0 aborts and 0 sunk", "table: chart none")
    assert_breaks(match, "table", "chart 1 sunk", "core/turn")
