import pytest

import referee
from referee import BadSetup, HouseRule, Outcome, PluginError
from referee.fleet import Fleet
from referee.grid import Cell, Heading
from referee.testing import assert_breaks, assert_conforms, assert_legal
from referee_broadside import Sail
from tests.broadside.boards import assert_shows, begun, sea


def limited(picture, turns, **terms):
    return sea(picture, house_rules=["turn-limit"], options={"turns": turns}, **terms)


def adjusting(question, adjust):
    rule = HouseRule("mine", "A change.", games="broadside")
    rule.adjusts(question)(adjust)
    return [rule]


def offered(match, seat):
    return [str(action) for action in match.choices(seat).actions]


def test_red_wins_after_the_fire_of_its_last_turn_and_draws_no_card():
    match = limited("M→ . F↑ L→", 2, cards=["2H", "3H", "4H"])
    for seat in ("blue", "red", "blue"):
        match.play(seat, "end")
    assert match.outcome is None
    match.play("red", "end")
    assert match.outcome == Outcome.win("red", "the merchant is still on the board after 2 turns")
    assert match.scores == {"blue": 4, "red": 0}
    assert match.record().moves[-1].chance == ()


def test_the_merchant_may_leave_in_blues_last_turn():
    match = limited("M↓", 2, at="G15")
    match.play("blue", "end")
    match.play("red", "end")
    match.play("blue", "sail merchant S 1")
    assert match.outcome.winners == ("blue",)


def test_a_merchant_sunk_in_the_last_turn_is_said_to_be_sunk():
    match = limited("M↑ L↗", 1)
    match.play("blue", "end")
    match.play("red", "sail line-1 N 0")
    match.play("red", "end")
    assert match.outcome.reason == "the merchant is sunk"


def test_the_limit_needs_its_house_rule_and_at_least_one_turn():
    with pytest.raises(BadSetup, match="needs the house rule turn-limit"):
        referee.start("broadside", options={"turns": 5})
    with pytest.raises(BadSetup, match="option turns"):
        referee.start("broadside", house_rules=["turn-limit"], options={"turns": 0})


def test_a_sharper_turn_and_a_longer_reach_are_both_judged_and_offered():
    match = sea("F→", house_rules=adjusting("sharpest-turn", lambda turn, view, ship: 2))
    assert "sail frigate-1 S 2" in offered(match, "blue")
    match = sea("F→", house_rules=adjusting("reach", lambda stars, view, ship, way: stars + 1))
    assert "sail frigate-1 E 3" in offered(match, "blue")
    assert_breaks(match, "blue", "sail frigate-1 E 4", "wind-gauge", saying="3 stars")


def test_a_house_rule_lets_the_brig_cross_shoals():
    rules = adjusting(
        "obstacle", lambda found, view, ship, cell: None if ship.kind == "brig" else found
    )
    match = sea("B→ x .\nF→ x .", house_rules=rules)
    assert_legal(match, "blue", "sail brig E 2")
    assert_breaks(match, "blue", "sail frigate-1 E 2", "clear-way")


def test_a_warship_that_is_let_off_the_board_wins_nothing():
    match = sea("F↑ . M↑", at="A1", house_rules=adjusting("may-leave", lambda *given: True))
    match.play("blue", "sail frigate-1 N 1")
    assert match.outcome is None
    assert_breaks(match, "blue", "sail frigate-1 N 0", "afloat", saying="not on the board")


@pytest.mark.parametrize(
    ("question", "adjust", "after"),
    [
        ("damage", lambda masts, view, ship, target: 2, "F↑1 L↑2 G→1"),
        ("damage", lambda masts, view, ship, target: 0, "F↑ L↑ G→"),
        ("armed", lambda fires, view, ship: ship.seat == "blue", "F↑ L↑3 G→"),
        ("under-fire", lambda cells, view, ship: cells[:1], "F↑2 L↑ G→"),
    ],
)
def test_fire_asks_its_questions(question, adjust, after):
    match = sea("F↑ L↑ G→", house_rules=adjusting(question, adjust))
    match.play("blue", "end")
    assert_shows(match, after)


def test_a_house_rule_changes_what_a_card_does():
    match = begun(["QH"], house_rules=adjusting("wind-shift", lambda shift, view, card: 0))
    assert str(match.play("blue", "end")[-1]) == "the wind still blows E"


def test_a_house_rule_brings_its_own_ships():
    squadron = Fleet.read("line 4, line 4, line 4, bomb ketch 1")
    (rule,) = adjusting("fleet", lambda ships, view, seat: squadron if seat == "red" else ships)
    match = begun(house_rules=[rule])
    match.play("red", "place line 3 A15 N")
    match.play("red", "place Bomb Ketch B15 N")
    assert match.waiting == ("blue",)
    assert assert_conforms(rule, games=1, twins=2).finished == 1


def test_two_fleets_cannot_share_a_name():
    rules = adjusting("fleet", lambda ships, view, seat: Fleet.read("brig 2"))
    with pytest.raises(PluginError, match="both fleets a ship called brig"):
        referee.start("broadside", house_rules=rules)


@pytest.mark.parametrize(
    ("waived", "order"),
    [
        ("turning", "sail frigate-1 S 2"),
        ("clear-way", "sail frigate-1 E 1"),
        ("one-order", "sail brig E 0"),
        ("wind-gauge", "sail frigate-1 SE 5"),
    ],
)
def test_choices_widen_when_a_rule_is_waived(waived, order):
    match = sea("F→ B→", house_rules=[HouseRule("lax", "One rule less.", waives=waived)])
    match.play("blue", "sail brig E 0")
    assert order in offered(match, "blue")


def test_a_house_rule_may_narrow_the_starting_stars():
    rule = adjusting("starting-stars", lambda stars, view, seat: stars - [Cell.parse("C2")])
    match = referee.start("broadside", house_rules=rule)
    assert_breaks(match, "blue", "place brig C2", "starting-star", saying="only on E2, C4 or E4")
    assert_legal(match, "blue", "place brig C4")


@pytest.mark.parametrize(("seat", "stars"), [("blue", "south"), ("red", "dots")])
def test_a_side_with_the_others_starting_stars_is_told_just_which_they_are(seat, stars):
    def swapped(usual, view, whose):
        return getattr(view.settings, stars) if whose == seat else view.settings.grid.everywhere

    match = referee.start("broadside", house_rules=adjusting("starting-stars", swapped))
    if seat == "red":
        for column, ship in zip(
            "ABCD", ("frigate-1", "frigate-2", "brig", "merchant"), strict=True
        ):
            match.play("blue", f"place {ship} {column}1")
    ship = "brig" if seat == "blue" else "line-1"
    assert_breaks(match, seat, f"place {ship} A5 E", "starting-star", code="not-a-start")


def test_red_places_first_if_blue_has_no_ships():
    assert_shows(sea("L↑"), "L↑")


def test_where_a_ship_may_be_placed_again_it_moves():
    rule = HouseRule("lax", "One rule less.", waives="placed-once")
    match = referee.start("broadside", house_rules=[rule])
    match.play("blue", "place brig C2")
    match.play("blue", "place brig C4")
    assert_shows(match, "B→", at="C4")


def test_a_ship_whose_sharpest_turn_is_under_nought_may_still_keep_its_heading():
    match = sea("F→", house_rules=adjusting("sharpest-turn", lambda turn, view, ship: -1))
    (fault,) = match.judge("blue", "sail frigate-1 SE 1").violations
    assert fault.facts["allowed"] == ["E"]
    assert_legal(match, "blue", "sail frigate-1 E 1")


def test_a_house_rules_own_obstacle_is_told_in_its_words():
    def reef(found, view, ship, cell):
        return "a reef" if cell == Cell.parse("B10") else found

    match = sea("F→", house_rules=adjusting("obstacle", reef))
    (fault,) = match.judge("blue", "sail frigate-1 E 1").violations
    assert (fault.facts["obstacle"], fault.facts["name"]) == ("other", "a reef")


def test_a_house_rule_may_close_the_way_out():
    match = sea("M↓", at="G15", house_rules=adjusting("may-leave", lambda *_: False))
    assert_breaks(match, "blue", "sail merchant S 1", "leaving", saying="may not leave there")


@pytest.mark.parametrize(("ship", "at", "heading"), [("M↓", "A15", "S"), ("M↘", "L15", "SE")])
def test_the_merchant_leaves_by_the_first_and_the_last_column(ship, at, heading):
    match = sea(ship, at=at)
    match.play("blue", f"sail merchant {heading} 1")
    assert match.outcome.winners == ("blue",)


def test_the_merchant_does_not_leave_sideways_along_the_last_row():
    match = sea("M→", at="M15")
    assert_breaks(match, "blue", "sail merchant E 1", "leaving", saying="only from the south edge")


def test_a_ship_is_ordered_however_its_name_is_spelt():
    assert_legal(sea("F→"), "blue", Sail("Frigate 1", Heading.E, 1))
