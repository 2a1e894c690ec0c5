"""What a house rule does through the game's operations, or by hand, leaves the state whole."""

import pytest
from attrs import evolve, frozen

import referee
import referee_sea_battle as sea
from referee.grid import Cell, Heading
from referee.rules import Action
from referee.scene import Outlines
from referee.testing import assert_conforms
from tests.sea_battle.fields import SMALL, SMALL_FLEET, fire, placed, small, verdict

FOUR = ["ann", "bo", "cy", "di"]


def cells(names):
    return tuple(map(Cell.parse, names.split()))


@frozen
class Act(Action):
    words = "act"


def acting(effect):
    rule = referee.HouseRule("acting", "Does something.")
    rule.action(Act, during=sea.FIRING, anytime=True)(lambda step, action: effect(step))
    return rule


def reacting(event, reaction):
    rule = referee.HouseRule("reacting", "Does something at once.")
    rule.reacts(event, at_once=True)(reaction)
    return rule


def of_four(rule):
    match = referee.start("battleship", seats=FOUR, house_rules=[rule], options=SMALL)
    for seat in FOUR[:2]:
        for ship in SMALL_FLEET:
            match.play(seat, f"place {ship}")
    return match


@pytest.mark.parametrize("mover", ["bo", "di"])
def test_a_ship_moved_by_hand_is_hit_where_it_lies_whichever_partner_moved_it(mover):
    def steam(step):
        layout, old = step.private, step.private.berths["sloop"]
        assert layout.at(Cell(1, 1)) == (old,)
        new = evolve(old, cells=step.settings.grid.set_of(c.step(Heading.S) for c in old.cells))
        step.private = evolve(layout, berths=layout.berths.set("sloop", new))

    match = of_four(acting(steam))
    match.play(mover, "act")
    assert match.view("bo").private == match.view("di").private
    assert tuple(match.view("bo").private.cells) == cells("A2 B2 D4")
    assert match.play("ann", "fire A1")[0].answer == (sea.Call("miss"),)
    match.play("bo", "fire C3")
    assert match.play("cy", "fire A2")[0].answer == (sea.Call("hit", "sloop"),)


@pytest.mark.parametrize("game", ["battleship", "sea-battle", "morskoi-boi"])
def test_sinking_ships_scores_and_ends_the_game(game):
    def scuttle(step):
        sunk = step.public["blue"].sunk
        sea.sink_ship(step, "blue", "skiff" if sunk else "Sloop")

    match = small(game, acting(scuttle))
    match.play("red", "act")
    assert (len(match.view(None).public["blue"].sunk), match.waiting) == (1, ("red",))
    assert sea.FleetSunk("blue") in match.play("red", "act")
    assert match.outcome.winners == ("red",)


def test_a_moved_ship_is_told_to_its_side_only_and_cannot_shed_its_damage():
    match = of_four(acting(lambda step: sea.move_ship(step, "di", "sloop", cells("A3 B3"))))
    match.play("ann", "act")
    moved = sea.Moved("di", "sloop", cells("A3 B3"))
    assert [seat for seat in FOUR if moved in match.events(seat)] == ["bo", "di"]
    match.play("ann", "fire A3")
    with pytest.raises(referee.PluginError, match="never fired at"):
        match.play("ann", "act")


def test_a_rule_may_place_the_fleets_at_the_opening():
    rule = referee.HouseRule("moored", "The ships start in harbour.")

    @rule.opens()
    def moor(step):
        for side in step.setup.sides:
            sea.place_ship(step, side, "sloop", cells("A1 B1"))
            sea.place_ship(step, side, "skiff", cells("D4"))

    match = referee.start("battleship", house_rules=[rule], options=SMALL)
    assert fire(match, "D4") == "sunk skiff"


def test_a_reaction_sees_the_salvo_landed_and_what_it_changes_stands():
    def chain(step, salvo):
        assert step.public["blue"].salvos.last == salvo
        if salvo.number == 1:
            sea.sink_ship(step, "blue", "sloop")
            sea.give_turn(step, "red")

    match = small("battleship", reacting(sea.Salvo, chain))
    assert fire(match, "A1") == "hit sloop"
    assert (match.view(None).public["blue"].sunk, match.waiting) == (("sloop",), ("red",))


def test_a_last_ship_lifted_at_once_leaves_the_side_placing():
    def refuse(step, event):
        if event.ship == "skiff":
            sea.lift_ship(step, event.seat, "skiff")

    match = small("battleship", reacting(sea.Placed, refuse))
    assert (match.view(None).turn.phase, match.waiting) == (sea.PLACING, ("red", "blue"))


def test_turns_to_miss_add_up():
    match = small("battleship", acting(lambda step: sea.miss_turn(step, "blue")))
    match.play("red", "act")
    match.play("red", "act")
    fire(match, "A2", "A3", "A4", "B2")
    assert [waters.shots for waters in match.view(None).public.values()] == [1, 3]


def test_a_salvo_that_a_rule_withholds_is_recorded_and_read_back():
    rule = referee.HouseRule("duds", "No shot goes off.")
    rule.instead("fire-at")(lambda usual, step, seat, cells: False)
    match = small("battleship", rule)
    assert fire(match, "A1") == "none"
    assert next(referee.check_text(str(match.record()), plugins=[rule])).status == "valid"


RAFTS = referee.HouseRule(
    "rafts", "Two rafts a side.", games="battleship", adds=[sea.ShipClass("Life Raft", 1, 2)]
)


def test_an_added_class_is_placed_offered_drawn_and_audited():
    fleet = [*SMALL_FLEET, "life raft A3", "life raft 2 C3"]
    match = placed("battleship", fleet, house_rules=[RAFTS], options=SMALL)
    assert fire(match, "C3") == "sunk life raft-2"
    panels = [panel for column in match.scene(None).columns for panel in column]
    ships = [panel for panel in panels if isinstance(panel, Outlines)][1].ships
    assert [ship.name for ship in ships if ship.sunk] == ["life raft-2"]
    assert_conforms(RAFTS, twins=4, options=SMALL, games=1)
    text = (
        "game: battleship\nhouse rule: rafts\nred: fleet unknown\nblue: fleet unknown\n"
        "red: fire A1 -> {} life raft\n"
    )
    for call, status in ("sunk", "consistent"), ("hit", "misreported"):
        assert next(referee.check_text(text.format(call), plugins=[RAFTS])).status == status


def test_the_fleet_option_may_give_an_added_class_another_number_but_not_another_size():
    def fleet(listed):
        match = referee.start("battleship", house_rules=[RAFTS], options={"fleet": listed})
        return [ship.name for ship in match.view(None).settings.fleet]

    assert fleet("sloop 2, life raft 1") == ["sloop", "life raft"]
    with pytest.raises(referee.BadSetup, match="gives the life raft 1 cell, not 2"):
        fleet("life raft 2")


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("4,7", "read-as-numbers"),
        ("4 7", "read-as-numbers"),
        ("D1 G1", "wrong-shot-count"),
        ("D 1, G 1", "wrong-shot-count"),
        ("34 57", "wrong-shot-count"),
        ("4 7 9", "wrong-shot-count"),
    ],
)
def test_a_pair_of_numbers_is_said_to_have_been_read_as_two_cells(typed, code):
    match = placed("battleship")
    (broken,) = match.judge("red", f"fire {typed}").violations
    assert broken.code == code
    if code == "read-as-numbers":
        assert (broken.facts["numbers"], broken.facts["cells"]) == ([4, 7], ["D1", "G1"])
        assert "4 and 7 were read as cell numbers" in str(verdict(match, f"red: fire {typed}"))


def test_a_ship_placed_again_once_firing_has_begun_leaves_the_turn_alone():
    match = small("battleship", acting(lambda s: sea.place_ship(s, "red", "skiff", cells("D3"))))
    assert match.play("red", "act") == (sea.Placed("red", "skiff", cells("D3")),)
    assert match.waiting == ("red",)


def when_red_is_ready(deed):
    rule = referee.HouseRule("late", "Does something to a fleet that is complete.")
    rule.reacts(sea.FleetReady)(lambda step, ready: deed(step))
    match = referee.start("battleship", house_rules=[rule], options=SMALL)
    match.play("red", "place sloop A1-B1")
    return match.play("red", "place skiff D4")


def test_a_fleet_is_ready_only_once():
    events = when_red_is_ready(lambda step: sea.place_ship(step, "red", "skiff", cells("D3")))
    assert events.count(sea.FleetReady("red")) == 1


def test_no_ship_is_lifted_from_a_fleet_that_is_ready():
    with pytest.raises(referee.PluginError, match="red has finished placing"):
        when_red_is_ready(lambda step: sea.lift_ship(step, "red", "skiff"))


def test_a_fleet_goes_down_though_every_hit_is_called_a_miss():
    rule = referee.HouseRule("denial", "Every shot is answered as one at C3 would be.")
    rule.instead("answer-salvo")(lambda usual, step, side, shots: usual(step, side, cells("C3")))
    match = small("battleship", rule)
    assert fire(match, "A1", "A2", "B1", "B2", "D4") == "miss"
    assert match.outcome.winners == ("red",)


def test_a_sunk_fleet_stays_down_and_sinks_only_once():
    def barrage(step):
        for salvo in "A1 B1 D4", "C3":
            sea.fire_at(step, "red", cells(salvo))

    rule = referee.HouseRule("ceaseless", "Nothing ends it.", waives="fleet-sunk")
    match = small("battleship", acting(barrage), rule)
    assert match.play("red", "act").count(sea.FleetSunk("blue")) == 1
    assert not match.view(None).public["blue"].afloat


def test_a_fleet_that_a_reaction_keeps_afloat_is_not_called_sunk():
    def salvage(step, salvo):
        step.public = step.public.set("blue", evolve(step.public["blue"], afloat=True))

    match = small("battleship", reacting(sea.Salvo, salvage))
    fire(match, "A1", "A2", "B1", "B2")
    assert sea.FleetSunk("blue") not in match.play("red", "fire D4")
