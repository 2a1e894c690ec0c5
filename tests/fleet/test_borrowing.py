"""The ready-made rules of placing and the fair sampler, in a game that is not Sea Battle."""

from collections import Counter
from random import Random

import pytest

import referee
from referee.grid import Cell
from referee.rules import Form
from referee.testing import assert_breaks, assert_conforms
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


def waiving(*rules):
    return [referee.HouseRule(f"free-{rule}", "A rule is dropped.", waives=rule) for rule in rules]


def blanks(match):
    """The prompt and the one field of each of red's forms, by the kind of ship."""
    forms = [choice for choice in match.choices("red") if isinstance(choice, Form)]
    return {form.template.split()[1]: (form.prompt, *form.fields) for form in forms}


@pytest.mark.parametrize(
    ("action", "code", "saying"),
    [
        ("place boat A1 C1", "gap", "write A1-C1"),
        ("place boat A1 B3", "not-a-line", "across or down"),
        ("place boat A1 B1 D1", "not-a-line", "A1, B1 and D1"),
        ("place boat D3-E3", "off-the-field", "E3 is off the field, which runs from A1 to D3"),
        ("place boat E1-F1", "off-the-field", "E1 and F1 are off"),
    ],
)
def test_a_refusal_tells_what_is_wrong_with_the_cells(action, code, saying):
    verdict = started(house_rules=waiving("ship-length")).judge("red", action)
    assert [each.code for each in verdict.violations] == [code]
    assert saying in str(verdict)


@pytest.mark.parametrize(
    ("fleet", "code"),
    [("boat 2, raft 1", "placed-already"), ("boat 2, boat 2, raft 1", "all-copies-placed")],
)
def test_a_ship_too_many_is_refused(fleet, code):
    match = started(options={"fleet": fleet})
    for row in range(1, fleet.count("boat") + 1):
        match.play("red", f"place boat A{row}-B{row}")
    assert [each.code for each in match.judge("red", "place boat A3-B3").violations] == [code]


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("place boat A3-A4", "skirmish/on-the-field"),
        ("place raft A1", "skirmish/ship-in-fleet"),
        ("place boat A1 B3", "skirmish/ship-shape"),
        ("place boat A1-A2", "offshore/offshore"),
    ],
)
def test_a_house_rule_is_asked_only_about_a_placement_that_makes_sense(action, rule):
    verdict = started(house_rules=[OFF_THE_LEFT]).judge("red", action)
    assert [each.rule for each in verdict.violations] == [rule]


def test_a_placement_is_a_secret_action():
    assert Skirmish().placing.verb().secret is True


def test_a_shaped_ship_keeps_its_shape_when_lengths_are_free():
    match = started(house_rules=waiving("ship-length"))
    assert match.judge("red", "place boat A1-D1").legal
    assert_breaks(match, "red", "place hook A1-B1 A2-B2", "ship-shape")


@pytest.mark.parametrize(
    ("waived", "ship", "expected"),
    [
        ([], "hook", ("3 cells in the shape XX/X.", "cells", 3, 3)),
        ([], "boat", ("2 cells in a line", "line", 2, 2)),
        ([], "raft", ("1 cell", "line", 1, 1)),
        (["ship-length"], "boat", ("2 cells in a line", "line", 1, 12)),
    ],
)
def test_a_form_asks_for_what_the_rules_in_force_ask(waived, ship, expected):
    options = {"fleet": "hook XX/X., boat 2, raft 1"}
    prompt, cells = blanks(started(options=options, house_rules=waiving(*waived)))[ship]
    assert (prompt, cells.kind, cells.least, cells.most) == expected


@pytest.mark.parametrize(
    ("apart", "waived", "offered"),
    [
        (False, [], "C1 D1 B2 C2 D2 A3 B3 C3 D3"),
        (True, [], "D1 D2 C3 D3"),
        (True, ["keep-apart"], "C1 D1 B2 C2 D2 A3 B3 C3 D3"),
    ],
)
def test_a_form_offers_the_cells_that_other_ships_leave(apart, waived, offered):
    match = started(apart, house_rules=waiving(*waived))
    match.play("red", "place hook A1-B1 A2")
    assert set(blanks(match)["boat"][1].options) == set(offered.split())


@pytest.mark.parametrize(("waived", "is_offered"), [([], False), (["ship-length"], True)])
def test_a_lone_cell_is_offered_only_if_a_ship_may_be_that_short(waived, is_offered):
    match = started(house_rules=waiving(*waived))
    match.play("red", "place hook B1-B2 A2")
    assert match.judge("red", "place boat A1").legal == is_offered
    assert ("A1" in blanks(match)["boat"][1].options) == is_offered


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
