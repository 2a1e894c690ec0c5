from pathlib import Path
from random import Random

import pytest

import referee
from referee.testing import assert_breaks, assert_conforms, assert_legal, play_out
from referee_war_at_sea import Quota, read_collection
from tests.war_at_sea.matches import choosing, in_turn, locked, rolled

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
    assert assert_conforms("war-at-sea", twins=4, **terms).finished == 2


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


def test_no_seat_keeps_a_secret_once_both_have_locked():
    assert locked("A (cruiser, 9)").view("axis").private == choosing().view("axis").private


def test_the_scene_has_plain_names_and_points():
    match = locked('"Deck (CV 6)" (carrier, 1)', '2 x "He 5" (aircraft, 13)', dice=[4, 1, 1])
    match.play("axis", 'embark "He 5" on "Deck (CV 6)"')
    _, fleet = match.scene(None).columns[0]
    assert fleet.title == "axis' fleet"
    assert [(piece.name, piece.detail) for piece in fleet.zones[0].pieces] == [
        ("Deck (CV 6)", "carrier, 1 pt"),
        ("He 5 (1)", "aircraft, 13 pts, on Deck (CV 6)"),
        ("He 5 (2)", "aircraft, 13 pts"),
    ]
    match.play("axis", "schedule")
    _, fleet = match.scene(None).columns[0]
    pieces = [(piece.name, piece.detail) for piece in fleet.zones[0].pieces]
    assert pieces[:2] == [("Deck (CV 6)", "row 1"), ("He 5 (1)", "on Deck (CV 6)")]
