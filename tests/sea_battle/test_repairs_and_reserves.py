"""The cookbook's `repair` and `reinforcement`, and the operations that they call."""

from pathlib import Path
from random import Random

import pytest

import referee
import referee_sea_battle as sea
from referee.grid import Cell
from referee.rules import Undecided
from referee.scene import Board
from referee.testing import assert_conforms
from tests.sea_battle.fields import SMALL, SMALL_FLEET, fire, placed, small
from tests.sea_battle.test_operations import acting, cells

FOLDER = Path(__file__).parents[2] / "examples" / "house_rules"
CORVETTES = referee.HouseRule("reserve", "Two.", adds=[sea.ShipClass("corvette", 2, 2, True)])


def under(name):
    terms = {"house_rules": [name], "plugins": [FOLDER / f"{name}.py"], "options": SMALL}
    return placed("battleship", SMALL_FLEET, **terms)


def repaired():
    match = under("repair")
    fire(match, "A1")
    match.play("blue", "repair A1")
    return match


def reinforced():
    match = under("reinforcement")
    fire(match, "A2", "A2", "A3", "A3", "A4", "A4", "B2", "B2", "D4")
    match.play("blue", "reinforce C3-C4")
    return match


def marks(match, seat):
    boards = [p for column in match.scene(seat).columns for p in column if isinstance(p, Board)]
    return [str(mark.cell) for mark in boards[1].marks]


def test_a_repaired_cell_loses_its_mark_and_must_be_hit_again():
    match = repaired()
    assert marks(match, "red") == []
    assert fire(match, "B1") == "hit sloop"
    assert fire(match, "C3", "A1") == "sunk sloop"
    assert marks(match, "red") == ["B1", "A1"]


@pytest.mark.parametrize("cell", ["D4", "C3", "B1"])
def test_a_wreck_a_miss_or_an_unhurt_cell_cannot_be_repaired(cell):
    match = small("battleship", acting(lambda s: sea.repair_hit(s, "blue", Cell.parse(cell))))
    fire(match, "D4", "A1", "C3")
    with pytest.raises(referee.PluginError, match="no hit on a ship afloat"):
        match.play("red", "act")


def test_a_ship_that_is_brought_on_must_be_sunk_too_and_only_its_side_learns_where():
    match = reinforced()
    assert match.events("red")[-1] == sea.Reinforced("blue", "corvette")
    assert [seat for seat in match.seats if "C3" in str(match.events(seat)[-2])] == ["blue"]
    fire(match, "A1", "C1", "B1", "C2")
    assert match.outcome is None
    assert fire(match, "C3", "D1", "C4") == "sunk corvette"
    assert (match.outcome.winners, match.scores["red"]) == (("red",), 3)


def test_a_reserve_that_never_came_is_not_placed_and_need_not_be_sunk():
    assert not small("battleship", CORVETTES).judge("red", "place corvette A3-B3").legal
    match = small("battleship", CORVETTES)
    fire(match, "A1", "A2", "B1", "B2", "D4")
    assert match.outcome.winners == ("red",)


def test_a_ship_that_is_brought_on_fires_for_its_own_side_only():
    rule = acting(lambda step: sea.bring_on(step, "red", "corvette", cells("A3 B3")))
    match = small("sea-battle", CORVETTES, rule)
    match.play("red", "act")
    assert [match.view(None).ask("firepower", side) for side in match.seats] == [5, 3]
    assert list(match.view("red").private.berths)[-1] == "corvette-1"


@pytest.mark.parametrize(("ship", "where"), [("corvette", "C3 C4"), ("sloop", "A3 B3")])
def test_only_a_reserve_is_brought_on_and_only_to_fresh_cells(ship, where):
    rule = acting(lambda step: sea.bring_on(step, "blue", ship, cells(where)))
    match = small("battleship", CORVETTES, rule)
    fire(match, "C3")
    with pytest.raises(referee.PluginError, match=r"bring on|brought on"):
        match.play("red", "act")


def repaired_and_hit_again_under_a_declared_rule():
    rule = referee.HouseRule("pumps", "The first hit mends.", adds=[sea.Declaration("pumps")])

    @rule.reacts(sea.Salvo)
    def pump(step, salvo):
        if (salvo.seat, salvo.number) == ("red", 1):
            sea.repair_hit(step, "blue", salvo.cells[0])

    match = small("battleship", rule)
    assert fire(match, "A1", "C3", "B1", "C4", "A1") == "sunk sloop"
    return match


@pytest.mark.parametrize(
    "changed", [repaired, reinforced, repaired_and_hit_again_under_a_declared_rule]
)
def test_no_hint_or_world_ignores_the_change(changed):
    match = changed()
    roads = match.hint, lambda seat: sea.hint(match, seat), lambda s: match.sample(s, Random(0))
    for road in roads:
        with pytest.raises(Undecided):
            road("red")


@pytest.mark.parametrize("name", ["repair", "reinforcement"])
def test_an_audit_never_calls_an_honest_game_false(name):
    lines = (FOLDER / "records" / f"{name}.game").read_text("utf-8").splitlines()
    text = "\n".join("blue: fleet unknown" if "blue: place" in line else line for line in lines)
    (report,) = referee.check_text(text, plugins=[FOLDER / f"{name}.py"])
    assert report.status in ("consistent", "undecided")


@pytest.mark.parametrize("name", ["repair", "reinforcement"])
def test_the_rule_conforms(name):
    plugins = [FOLDER / f"{name}.py"]
    assert_conforms(
        "battleship", house_rules=[name], plugins=plugins, options=SMALL, games=1, twins=4
    )
