import math
from fractions import Fraction
from itertools import product

import pytest

import referee
from referee import to_data
from referee.testing import assert_breaks, assert_legal
from referee_war_at_sea import Card, Dropped, Locked, Reroll, RerollGranted, Take
from tests.war_at_sea.matches import choosing, locked, rolled

SHEET = """
60D 50D 40D 40S 40T  -
50D 40D 50S 50T  -  40A
40D 50S 60T  -  50A 40C
40S 50T  -  60A 50C 60C
40T  -  50A 50C 40B 50B
 -  40A 40C 60C 50B 60B
"""
CELLS = dict(zip(product(range(1, 7), repeat=2), SHEET.split(), strict=True))
# Each kind of card, and the quotas that it counts toward.
KINDS = {
    "battleship": "B",
    "carrier": "A",
    "cruiser": "C",
    "destroyer": "D",
    "torpedo-boat": "D",
    "submarine": "S",
    "aircraft": "A",
    "auxiliary": "",
    "shore-battery": "",
    "cruiser, torpedo": "CT",
    "aircraft, torpedo, land-based": "AT",
}


@pytest.mark.parametrize("dice", [dice for dice, cell in CELLS.items() if cell != "-"])
@pytest.mark.parametrize("points", [125, 200, 101])
def test_each_cell_is_met_at_its_quota_and_not_one_point_under(dice, points):
    needed = math.ceil(Fraction(int(CELLS[dice][:2]), 100) * points)
    start = rolled(*dice, points=points)
    assert_breaks(start, "axis", "roll", "one-roll")
    for kind, counts_for in KINDS.items():
        match = start.fork()
        match.play("axis", f"take Bulk ({kind}, {needed - 1})")
        under = match.judge("axis", "lock")
        match.play("axis", f"take Last ({kind}, 1)")
        assert [found.rule for found in under.violations] == ["war-at-sea/quota"]
        assert match.judge("axis", "lock").legal == (CELLS[dice][2] in counts_for)
        missing = "1 point is" if CELLS[dice][2] in counts_for else f"{needed} points are"
        assert under.violations[0].message.startswith(f"{missing} missing")


@pytest.mark.parametrize("dice", [dice for dice, cell in CELLS.items() if cell == "-"])
def test_a_free_cell_allows_any_fleet_or_another_roll_until_a_card_is_taken(dice):
    match = rolled(*dice)
    assert_legal(match, "axis", "roll")
    match.play("axis", "take Mule (auxiliary, 3)")
    assert_legal(match, "axis", "lock")
    match.play("axis", "drop Mule")
    assert_breaks(match, "axis", "roll", "one-roll", saying="taken a card")


def test_a_second_roll_binds():
    match = rolled(1, 6, 1, 1)
    match.play("axis", "roll")
    assert_breaks(match, "axis", "roll", "one-roll", saying="60% destroyer stands")
    assert_breaks(match, "axis", "lock", "quota", saying="120 points are missing")


def test_the_sheets_two_examples():
    dice = referee.Scripted([4, 2, 1, 1])
    match = referee.start("war-at-sea", options={"points": 125}, chance=dice)
    assert "50% torpedo: at least 63 points" in str(match.play("axis", "roll")[-1])
    assert "60% destroyer: at least 75 points" in str(match.play("allies", "roll")[-1])
    match.play("axis", "take 2 x Lance (cruiser, 31, torpedo)")
    match.play("allies", "take 7 x Watchman (destroyer, 10)")
    assert_breaks(match, "axis", "lock", "quota", saying="1 point is missing")
    assert_breaks(match, "allies", "lock", "quota", saying="5 points are missing")
    match.play("axis", "take Gadfly (torpedo-boat, 1, torpedo)")
    match.play("allies", "take Gnat (Motor Torpedo Boat, 5)")
    assert_legal(match, "axis", "lock")
    assert_legal(match, "allies", "lock")


def test_the_quota_is_a_share_of_the_agreed_points_and_not_of_those_spent():
    match = rolled(6, 6)
    match.play("axis", "take Iron (battleship, 52)")
    assert_breaks(match, "axis", "lock", "quota", saying="68 points are missing")


@pytest.mark.parametrize(
    ("selection", "rollers"),
    [("both", ["axis", "allies"]), ("none", []), ("axis", ["axis"]), ("Allies", ["allies"])],
)
def test_selection_says_who_rolls_before_taking_or_locking(selection, rollers):
    match = referee.start("war-at-sea", options={"selection": selection})
    for seat in match.seats:
        if seat in rollers:
            assert_legal(match, seat, "roll")
            assert_breaks(match, seat, "take Mule (auxiliary, 3)", "roll-first")
            assert_breaks(match, seat, "lock", "roll-first")
        else:
            assert_breaks(match, seat, "roll", "one-roll")
            assert_legal(match, seat, "take Mule (auxiliary, 3)")


def test_a_seat_cannot_have_a_name_that_selection_would_mistake():
    with pytest.raises(referee.BadSetup, match="selection"):
        referee.start("war-at-sea", seats=["None", "blue"])


def test_a_fleet_may_reach_the_points_but_not_pass_them_and_a_drop_frees_them():
    match = choosing("3 x Iron (battleship, 60)")
    assert_legal(match, "axis", "take 2 x Wolf (submarine, 10)")
    assert_breaks(match, "axis", "take 3 x Sub (submarine, 7)", "points", saying="1 over")
    match.play("axis", "drop Iron")
    assert_legal(match, "axis", "take Great (battleship, 80)")
    assert_breaks(match, "axis", "drop Iron 3", "in-fleet", saying="2 copies")
    assert_breaks(match, "axis", "drop Irom", "in-fleet", saying="did you mean 'Iron'")


def test_a_dropped_card_no_longer_counts_toward_the_quota():
    match = rolled(6, 6)
    match.play("axis", "take 2 x Iron (battleship, 60)")
    match.play("axis", "drop Iron 1")
    assert_breaks(match, "axis", "lock", "quota", saying="60 points are missing")


@pytest.mark.parametrize(
    ("card", "rule"),
    [
        ("Free (cruiser, 0)", "card-facts"),
        ("Odd (cruiser, 5, 2 squadrons)", "card-facts"),
        ("Odd (carrier, 5, land-based)", "card-facts"),
        ("Odd (destroyer, 5, 7 rows)", "card-facts"),
        ("Odd (submarine, 5, 0 rows)", "card-facts"),
        ("grey-wolf (submarine, 9)", "same-card"),
        ("Grey Wolf (submarine, 11, torpedo)", "same-card"),
        ("500 x Gnat (aircraft, 1)", "fleet-size"),
        ("999999999 x Gnat (aircraft, 1)", "points"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(card, rule):
    assert_breaks(choosing("Grey Wolf (submarine, 11)", points=900), "axis", f"take {card}", rule)


def test_the_table_grants_a_new_roll_which_the_seat_must_then_make():
    match = rolled(1, 1, 6, 6)
    match.play("axis", "take 2 x Iron (battleship, 60)")
    assert_breaks(match, "axis", "reroll axis", "core/turn")
    assert_breaks(match, "table", "reroll allies", "new-roll")
    match.play("table", "reroll axis")
    assert_breaks(match, "axis", "lock", "roll-first")
    match.play("axis", "roll")
    assert_breaks(match, "axis", "roll", "one-roll")
    match.play("axis", "lock")
    assert_breaks(match, "table", "reroll axis", "new-roll", saying="locked")


def test_a_locked_list_cannot_change():
    match = choosing("Iron (battleship, 60)")
    match.play("axis", "lock")
    for action in ("take Mule (auxiliary, 3)", "drop Iron", "lock", "schedule"):
        assert_breaks(match, "axis", action, "core/turn")


def test_an_empty_fleet_draws_a_warning():
    (warning,) = assert_legal(choosing(), "axis", "lock").warnings
    assert warning.rule == "war-at-sea/empty-fleet"


def all_seen(match, seat):
    offers = list(match.choices(seat)) if seat else []
    seen = [match.view(seat), match.events(seat), match.scores, match.warnings, offers]
    return to_data([*seen, match.scene(seat)])


@pytest.mark.parametrize("observer", ["allies", None])
def test_no_list_is_visible_before_both_lock(observer):
    one = choosing("Iron (battleship, 60)")
    other = choosing("3 x Wolf (submarine, 11)", "Mule (auxiliary, 3)")
    other.play("axis", "drop Wolf")
    assert all_seen(one, observer) == all_seen(other, observer)
    for match in (one, other):
        match.play("axis", "lock")
    assert all_seen(one, observer) == all_seen(other, observer)
    assert one.judge("allies", "drop Iron") == other.judge("allies", "drop Iron")
    one.play("allies", "lock")
    assert "axis shows 60 points: Iron (battleship, 60)" in map(str, one.events(observer))


def test_without_arrival_the_game_is_complete_once_both_lock():
    match = locked("Iron (battleship, 60)", arrival=False, points=100)
    assert (match.outcome.kind, match.outcome.winners) == ("complete", ())
    assert (match.scores, match.warnings) == ({"axis": 0, "allies": 0}, ())
    assert match.view(None).turn.phase == "selecting"


def test_a_fleet_may_have_500_cards_and_no_more():
    match = choosing("499 x A (cruiser, 1)", points=600)
    assert_legal(match, "axis", "take A (cruiser, 1)")
    assert_breaks(match, "axis", "take 2 x A (cruiser, 1)", "fleet-size")


def test_a_new_roll_is_for_a_seat_of_the_match():
    assert_breaks(rolled(1, 1), "table", Reroll("nobody"), "new-roll", saying="nobody")


def test_a_free_roll_stands_where_a_house_rule_allows_no_other():
    rule = referee.HouseRule("once", "One roll.", games="war-at-sea")
    rule.adjusts("may-roll-again")(lambda may, view, seat: False)
    match = rolled(1, 6, house_rules=[rule])
    assert_breaks(match, "axis", "roll", "one-roll", code="free-roll-stands")


def test_without_a_quota_no_points_are_owed_whatever_a_house_rule_makes_of_them():
    rule = referee.HouseRule("steep", "Quotas are 10 points more.", games="war-at-sea")
    rule.adjusts("quota-points")(lambda points, view, seat: points + 10)
    assert_legal(rolled(1, 6, house_rules=[rule]), "axis", "lock")


def test_a_free_roll_that_the_table_granted_may_be_rolled_again_though_cards_are_kept():
    match = rolled(1, 1, 1, 6)
    match.play("axis", "take Iron (battleship, 60)")
    assert RerollGranted("axis") in match.play("table", "reroll axis")
    match.play("axis", "roll")
    assert_legal(match, "axis", "roll")


def test_a_drop_is_told_to_its_owner_and_a_lock_to_all():
    match = choosing("2 x Iron (battleship, 60)")
    assert Dropped("axis", Card("Iron", "battleship", 60), 60) in match.play("axis", "drop Iron")
    match.play("axis", "lock")
    assert Locked("axis") in match.events("allies")


@pytest.mark.parametrize(("option", "rule"), [({"side": "axis"}, "side"), ({"year": 1941}, "year")])
def test_a_cards_side_and_year_are_its_own_or_the_collections_or_else_draw_a_warning(option, rule):
    owned = "Ox (cruiser, 9, nation France, year 1942); Elk (cruiser, 9)"
    match = choosing(collection=owned, **option)
    assert_breaks(match, "axis", "take Elk (cruiser, 9, nation France, year 1942)", rule)
    assert not assert_breaks(match, "axis", Take(Card("Ox", "cruiser", 9)), rule).warnings
    (warning,) = assert_legal(match, "axis", "take Elk (cruiser, 9)").warnings
    assert warning.code == "origin-unknown"


@pytest.mark.parametrize("seat", ["axis", "allies"])
@pytest.mark.parametrize(
    ("nations", "codes"),
    [(["Italy"], []), (["France"], []), (["Italy", "France"], ["mixed-sides"])],
)
def test_without_the_option_side_only_a_mixed_fleet_draws_a_warning(seat, nations, codes):
    match = choosing()
    for nation in nations:
        match.play(seat, f"take Pride of {nation} (cruiser, 9, nation {nation})")
    assert [each.code for each in assert_legal(match, seat, "lock").warnings] == codes
