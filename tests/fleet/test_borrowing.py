"""The ready-made rules of placing and the fair sampler, in a game that is not Sea Battle."""

from collections import Counter
from random import Random

import pytest

import referee
from referee.grid import Cell
from referee.testing import assert_conforms
from tests.fleet import oracle
from tests.fleet.skirmish import Skirmish

OFF_THE_LEFT = referee.HouseRule("offshore", "No ship is in the first column.")
OFF_THE_LEFT.check("offshore", "No ship is in the first column.", on="place")(
    lambda view, place: "too near" if place.cells[0].column == 1 else None
)


def started(apart=False, **terms):
    return referee.start("skirmish", plugins=[Skirmish(apart)], **terms)


@pytest.mark.parametrize(
    ("action", "apart", "rules"),
    [
        ("place Boat C1 down", False, []),
        ("place boat C1 down", True, ["keep-apart"]),
        ("place boat B1-C1", False, ["no-overlap"]),
        ("place boat D3-E3", False, ["on-the-field"]),
        ("place boat C2-D3", False, ["ship-shape"]),
        ("place boat D1-D3", False, ["ship-length"]),
        ("place hook C3 D3 D2", False, ["ship-in-fleet"]),
    ],
)
def test_each_fault_in_a_placement_names_its_rule(action, apart, rules):
    match = started(apart)
    match.play("red", "place hook A1-B1 A2")
    broken = [each.rule for each in match.judge("red", action).violations]
    assert broken == [f"skirmish/{rule}" for rule in rules]


@pytest.mark.parametrize(
    ("apart", "house_rules", "shots"),
    [
        (False, [], ["B1", "C3"]),
        (False, [], ["D3", "B2", "D2"]),
        (True, [], []),
        (False, [OFF_THE_LEFT], ["C1"]),
    ],
)
def test_every_layout_that_fits_is_as_likely_as_any_other(apart, house_rules, shots):
    match, cells = started(apart, house_rules=house_rules), list(map(Cell.parse, shots))
    ships = ["hook A1-B1 A2", "boat D2-D3"] if not house_rules else ["hook B1-C1 B2", "boat D2-D3"]
    for seat in match.seats:
        for ship in ships:
            match.play(seat, f"place {ship}")
    for shot in shots:
        for seat in match.seats:
            match.play(seat, f"fire {shot}")
    told = [shot.answer[0].result for shot in match.view(None).public["blue"].salvos]
    fitting = [
        layout
        for layout in oracle.layouts(4, 3, ["XX/X.", "XX"], apart)
        if oracle.results(layout, cells) == told
        and not (house_rules and any(x == 1 for ship in layout for x, _ in ship))
    ]
    rng, seen = Random(1), Counter()
    for _ in range(4 * len(fitting)):
        world = match.sample("red", rng)
        for berths in (world.view(seat).private.berths for seat in ("blue", "green")):
            seen[frozenset(berths["hook"].cells), frozenset(berths["boat"].cells)] += 1
    assert len(fitting) > 4
    assert oracle.is_even(seen, fitting)


def test_a_seat_that_is_still_placing_never_has_its_whole_fleet():
    match, rng = started(), Random(0)
    assert {len(match.sample("red", rng).view("blue").private.berths) for _ in range(20)} == {0, 1}


def test_the_game_conforms():
    assert_conforms("skirmish", plugins=[Skirmish(apart=True)], games=2, twins=4)
