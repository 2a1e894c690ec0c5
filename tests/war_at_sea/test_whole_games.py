from pathlib import Path
from random import Random

import pytest

import referee
from referee.testing import assert_breaks, assert_conforms, assert_legal, play_out
from referee_war_at_sea import Quota, read_collection
from tests.war_at_sea.matches import choosing, in_turn, rolled

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"options": {"points": 7, "selection": "allies"}},
        {"options": {"arrival": False}, "house_rules": ["unique-capital-ships"]},
        {"options": {"collection": read_collection(EXAMPLES / "war-at-sea" / "collection.csv")}},
    ],
)
def test_the_game_conforms(terms):
    assert assert_conforms("war-at-sea", **terms).finished == 2


@pytest.mark.parametrize("seed", range(20))
def test_random_play_ends_with_every_point_deployed(seed):
    match = play_out(referee.start("war-at-sea", chance=referee.Seeded(seed)), Random(seed))
    shown = [event for event in match.events(None) if hasattr(event, "cards")]
    assert match.outcome.kind == "complete"
    assert match.scores == {e.seat: sum(card.points for card in e.cards) for e in shown}


def test_the_example_record_is_valid_and_complete():
    (report,) = referee.check(EXAMPLES / "records" / "war-at-sea-full.game")
    assert (report.status, report.finished, report.warnings) == ("valid", True, ())
    assert report.scores == {"axis": 187, "allies": 195}


def test_large_sets_of_choices_are_forms_whose_fillings_are_legal():
    match = in_turn(5, '150 x "U 9" (submarine, 1)', dice=[5] * 150)
    (form,) = match.choices("axis").forms
    names, rows = form.fields
    assert (len(names.options), rows.least, rows.most) == (150, 1, 7)
    assert_legal(match, "axis", form.fill(name=names.options[-1], depth=7))


def test_a_house_rule_bends_the_checks_and_the_choices_through_a_question():
    rule = referee.HouseRule("bent", "Bent.", games="war-at-sea")
    rule.adjusts("entry-rows")(lambda rows, view, card, turn: rows and rows + 1)
    rule.adjusts("quota")(lambda quota, view, seat: quota and Quota(10, quota.category))
    match = in_turn(1, "A (cruiser, 9)", dice=[1], house_rules=[rule])
    assert "deploy A row 2" in map(str, match.choices("axis"))
    assert_breaks(rolled(1, 1, house_rules=[rule]), "axis", "lock", "quota", saying="20 points")


def test_unique_capital_ships_allows_one_copy_of_each():
    match = choosing("Iron (battleship, 50)", house_rules=["unique-capital-ships"])
    assert_breaks(match, "axis", "take iron (battleship, 50)", "one-copy")
    assert_breaks(match, "axis", "take 2 x Deck (carrier, 20)", "one-copy")
    assert_legal(match, "axis", "take 2 x Lance (cruiser, 14)")
