"""A house rule that waives one rule opens what that rule barred, and nothing else."""

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from tests.battle_board.table import (
    fired,
    force,
    go,
    in_battle,
    offered,
    phase,
    quietly,
    searching,
    told,
)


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


def costing(points):
    rule = referee.HouseRule("cheap", "Shifts cost less.", games="battle-board")

    @rule.adjusts("surprise-cost")
    def cheaper(answer, view, use):
        return points if use == "shift" else answer

    return [rule]


def test_secondary_guns_have_no_factors_for_a_line_even_if_a_screen_may_pick():
    match = in_battle("BB", "B DD", surprise=2, house_rules=without("screen-fire"))
    assert_breaks(quietly(match, "screens"), "allied", "fire screen at line", "something-to-hit")


@pytest.mark.parametrize(("rule", "scouts"), [("scout-classes", "BB, DD"), ("squadron-size", "PC")])
def test_a_waived_rule_of_scouting_lets_such_a_squadron_go(rule, scouts):
    match = searching("BB DD PC", "B", house_rules=without(rule))
    assert_legal(match, "allied", f"scout {scouts}")


def test_a_third_squadron_adds_nothing_to_the_search():
    match = searching("PC1 PC2 PC3 PC4 PC5 PC6", "B", house_rules=without("two-squadrons"))
    go(match, *(f"allied: scout PC{n}, PC{n + 1}" for n in (1, 3, 5)), 7, 7)
    assert "roll 7 - scouts 4 = 3" in told(match)


def test_scouting_stays_in_step_one_when_squadrons_are_unlimited():
    match = searching("PC1 PC2", "B", house_rules=without("two-squadrons"))
    go(match, "allied: scout PC1, PC2", 3, 3)
    assert_breaks(match, "allied", "scout PC1, PC2", "core/turn")


def test_a_side_at_a_limit_that_is_waived_still_scouts_only_in_step_one():
    (rule,) = without("two-squadrons")
    rule.adjusts("most-squadrons")(lambda most, view, seat: 1)
    match = go(searching("PC1 PC2 PC3 PC4", "B", house_rules=[rule]), "allied: scout PC1, PC2")
    assert_breaks(go(match, 3, 3), "allied", "scout PC3, PC4", "core/turn")


def test_screened_ships_without_their_rule_are_offered_as_a_target():
    match = in_battle("BB", "B convoy", house_rules=without("screened-ships"))
    assert "fire line at screened" in offered(match, "allied")


def test_lines_that_need_not_fire_are_asked():
    match = in_battle("BB", "B", house_rules=without("exchange-fire"))
    assert (phase(match), fired(match)) == ("firing", [])
    assert offered(match, "allied") == ["fire line at line", "hold"]


def test_submarines_keep_to_the_zones_that_a_house_rule_leaves_them():
    rule = referee.HouseRule("big-game", "Submarines hunt the line.", games="battle-board")

    @rule.adjusts("targets")
    def only_the_line(answer, view, seat, guns):
        return ("line",) if guns == "submarines" else answer

    match = in_battle("SUB", "B AC", surprise=2, house_rules=[rule])
    assert_breaks(match, "allied", "fire submarines at screen", "submarines")
    assert fired(in_battle("SUB", "AC", house_rules=[rule])) == []


def test_a_shift_at_one_point_goes_as_far_as_the_points():
    match = in_battle("BB", "B", surprise=2, house_rules=costing(1))
    assert offered(match, "allied")[-1] == "fire line at line, shift up 2"
    assert go(match, "allied: fire line at line").waiting == ("table",)


def test_free_shifts_up_and_down_stay_on_the_chart_together():
    # 20 factors are in the fifth of the practice chart's columns.
    match = in_battle("BB", "B", chart="practice", house_rules=costing(0))
    go(match, "allied: fire line at line, shift up 2")
    assert_legal(match, "central", "shift down 6")
    assert_breaks(match, "central", "shift down 7", "shift-on-the-chart")


def test_a_combat_goes_on_past_an_end_that_is_waived():
    match = go(searching("BB", "B", house_rules=without("failed-search")), 9, 9)
    assert phase(match) == "placement"


def test_a_combat_goes_on_past_a_waived_avoidance_which_is_still_paid_for():
    match = go(searching("BB", "B", house_rules=without("avoided")), 1, 6, "allied: avoid")
    assert (phase(match), force(match, "allied").surprise) == ("placement", 1)


def test_a_combat_goes_on_past_a_waived_withdrawal():
    match = quietly(in_battle("BB", "B", house_rules=without("withdrawal")), "abort")
    assert go(match, "allied: withdraw").waiting == ("central",)


def test_screened_ships_that_only_a_house_rule_bars_are_not_said_to_be_covered():
    rule = referee.HouseRule("sub-hunt", "Guns go at submarines.", games="battle-board")
    rule.adjusts("targets")(lambda answer, view, seat, guns: ("submarines",))
    match = in_battle("BB", "convoy SUB", surprise=2, house_rules=[rule])
    assert_breaks(match, "allied", "fire line at screened", "screened-ships", code="wrong-zone")
