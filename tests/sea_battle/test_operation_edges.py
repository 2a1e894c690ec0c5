"""What the operations refuse, and what they tell."""

import pytest

import referee
from referee import HouseRule, PluginError
from referee.grid import Cell
from referee_sea_battle import Fire, lift_ship, miss_turn, move_ship, repair_hit
from referee_sea_battle.scene import scene
from tests.sea_battle.fields import SMALL, fire, small


def before_shot_at(cell, deed):
    rule = HouseRule("mine", "Does something before one shot.", games="battleship")

    @rule.before(Fire)
    def act(step, action):
        if step.seat == "red" and action.cells == (Cell.parse(cell),):
            deed(step)

    return small("battleship", rule)


def moving(ship, cells):
    """Red hits the sloop on A1 and misses on A3. Blue's ship moves before red's shot at C2."""
    berth = [Cell.parse(cell) for cell in cells.split()]
    match = before_shot_at("C2", lambda step: move_ship(step, "blue", ship, berth))
    fire(match, "A1", "A2", "A3", "A3")
    return match


def kinds(events):
    return [type(event).__name__ for event in events]


def test_a_ship_that_has_moved_is_hit_where_it_now_is():
    assert fire(moving("skiff", "C2"), "C2") == "sunk skiff"


@pytest.mark.parametrize(("ship", "cells"), [("sloop", "C3 D3"), ("skiff", "A3"), ("skiff", "")])
def test_a_ship_moves_only_from_and_to_fresh_cells(ship, cells):
    match = moving(ship, cells)
    with pytest.raises(PluginError, match="never fired at"):
        fire(match, "C2")


def test_no_ship_is_lifted_once_firing_has_begun():
    match = before_shot_at("C2", lambda step: lift_ship(step, "red", "skiff"))
    with pytest.raises(PluginError, match="has finished placing"):
        fire(match, "C2")


def test_lifting_and_completing_a_fleet_are_told():
    match = referee.start("battleship", options=SMALL)
    lines = "place skiff D4", "lift skiff", "place skiff D3", "place sloop A1-B1"
    told = [kinds(match.play("red", line)) for line in lines]
    assert told == [["Placed"], ["Lifted"], ["Placed"], ["Placed", "FleetReady"]]


def test_each_missed_turn_is_told_and_is_missed_once():
    match = before_shot_at("C2", lambda step: [miss_turn(step, "blue") for _ in range(2)])
    for cell in ("C2", "C3"):
        events = match.play("red", f"fire {cell}")
        assert "blue misses a turn" in map(str, events)
        assert "FiresAgain" not in kinds(events)
    fire(match, "C4")
    assert match.waiting == ("blue",)


@pytest.mark.parametrize(("cell", "again"), [("A1", True), ("A2", False)])
def test_another_shot_after_a_hit_is_told(cell, again):
    events = small("morskoi-boi").play("red", f"fire {cell}")
    assert ("FiresAgain" in kinds(events)) is again


@pytest.mark.parametrize("seat", ["red", "blue", "table"])
@pytest.mark.parametrize(
    "deed",
    [
        lambda step: move_ship(step, "blue", "skiff", [Cell.parse("C2")]),
        lambda step: repair_hit(step, "blue", Cell.parse("A1")),
    ],
)
def test_a_scene_is_the_same_with_the_memo_of_other_steps(deed, seat):
    match = before_shot_at("C2", deed)
    views, memo = [match.view(seat)], {}
    for cell in "A1", "A2", "A3", "A3", "C2", "C3", "B3":
        fire(match, cell)
        views.append(match.view(seat))
    for view in *views, *views[::-2]:
        assert scene(view, memo=memo) == scene(view)
